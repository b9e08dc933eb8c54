/** What a rota needs beyond its words: the owner's place on it, and a day on which turns can change. */

import { DAY } from "../../common/duration.js";
import { asText } from "../../common/json.js";
import { find, isAt, matchAt, says } from "../../language/patterns.js";
import { Scan } from "../../language/scan.js";
import type { Token } from "../../language/tokens.js";
import { nextFires } from "../../schedule/next-fire.js";
import { LEAVE_OUT } from "../grammar/holes.js";
import type { Lexicon } from "../lexicon.js";
import { type Chore, type Hole, nodesOf, type Recipe } from "../tree.js";
import { ask, type Checking } from "./asking.js";

const OWNER = "me|myself|i";
const JOINER = "[<comma>] [and] [then]";
const IN_LIST = `!tell|remind|ping|dm|to (me|myself) ?(${JOINER} <person>), ?(<person> ${JOINER}) (me|myself, i &(take~|share|rotate|alternate|swap|are))`;

const ALL_OF_US =
  "between|among|amongst|through|round|around [the|all] [<number>|<word> of] us|ourselves, we take~ [it in] turns, i share ... with <person>";

export function rotaIn({ steps }: Chore, lexicon: Lexicon): Recipe | undefined {
  return nodesOf(steps, "recipe").find(({ name }) => lexicon.verb(name)?.inputs?.lasts);
}

/** The whole list, in order, of which the token at `at` is one entry. */
function listAround(tokens: Token[], at: number): Token[] {
  const start = tokens.findLastIndex(
    (_token, index) => index < at && !isAt(tokens, index, "<person>|<comma>|and|then"),
  );
  const list: Token[] = [];
  for (let next = matchAt(`${JOINER} <person>|${OWNER}`, tokens, start + 1); next; ) {
    list.push(next.tokens.at(-1) as Token);
    next = matchAt(`${JOINER} <person>${next.end <= at ? `|${OWNER}` : ""}`, tokens, next.end);
  }
  return list;
}

/** The "me" that stands among those who take turns, and not among those who are told. */
function ownerOnList({ params: { people } }: Recipe, tokens: Token[]): Token | undefined {
  const named = tokens.filter(({ kind, value }) => kind === "person" && [people].flat().includes(value));
  const owners = new Scan(tokens).takeAll(IN_LIST).flatMap((match) => match.tokens[0] ?? []);
  return owners.find((owner) => {
    const list = listAround(tokens, tokens.indexOf(owner));
    return named.every(({ value }) => list.some((entry) => entry.value === value));
  });
}

/** "The three of us" counts the owner, but "we" may be a team that they only lead. */
function ownerAsLast({ params }: Recipe, checking: Checking): void {
  const { slackId } = checking.request;
  const { people } = params;
  if (!slackId || !Array.isArray(people) || people.some((person) => String(person).includes(slackId))) return;
  const read = (answer: string): string | undefined =>
    find("no|not|yes|too", checking.lexicon.read(answer))?.tokens[0]?.word;
  const answer = ask(checking, { field: "own turn", text: "Do you take a turn too?", choices: ["Yes", "No"] }, read);
  if (answer === "yes" || answer === "too") people.push(`<@${slackId}>`);
}

/** In "take turns visiting Dad", the last name belongs to the duty, and takes no turn. */
function nameInDuty({ params }: Recipe, tokens: Token[]): void {
  const duty = asText(params.duty).split(" ").at(-1);
  const name = tokens.find((_token, at) => tokens[at - 1]?.value === duty && isAt(tokens, at, "<name>"))?.value;
  if (!name || !Array.isArray(params.people) || !params.people.includes(name) || !says(tokens, "<person>")) return;
  params.people = params.people.filter((person) => person !== name);
  params.duty = `${asText(params.duty)} ${name}`;
}

/** Gives the owner their place in the list, or asks for it where their Slack account is not known. */
export function placeOwner({ steps }: Chore, checking: Checking): Hole[] {
  const { lexicon } = checking;
  const { text, slackId } = checking.request;
  const recipe = nodesOf(steps, "recipe").find(({ name }) => lexicon.verb(name)?.inputs?.people?.many === "list");
  const tokens = lexicon.read(text);
  if (recipe) nameInDuty(recipe, tokens);
  const owner = recipe && ownerOnList(recipe, tokens);
  if (recipe && !owner && says(tokens, ALL_OF_US)) ownerAsLast(recipe, checking);
  if (!owner) return [];
  if (slackId) {
    const list = listAround(tokens, tokens.indexOf(owner));
    recipe.params.people = list.map((token) => (token === owner ? `<@${slackId}>` : token.value));
    return [];
  }
  const question = "To be on this list yourself, answer with an @mention of your own name. Who should stand for “me”?";
  return [{ kind: "hole", role: "recipient", question, fixes: { [LEAVE_OUT]: "" }, spans: [owner] }];
}

const HANDOVER =
  "[<comma>] [and] hand~|change~|switch~|swap~ [over] on|every|each tuesday|wednesday|thursday|friday|saturday|sunday";

/** A turn that is announced daily can last a week, but that week starts on Monday. */
export function lateHandover(chore: Chore, { lexicon, request: { text } }: Checking): Hole[] {
  const tokens = rotaIn(chore, lexicon) ? lexicon.read(text) : [];
  const match = says(tokens, "daily|weekdays, every|each day|morning|evening|weekday") && find(HANDOVER, tokens);
  if (!match) return [];
  const question = "With a daily message, I can change turns only on Mondays. Is that all right?";
  return [
    { kind: "hole", role: "action", question, fixes: { "Change on Mondays": ", a week each" }, spans: match.tokens },
  ];
}

const TURN_LENGTHS = { week: "weekly, each|every week", month: "monthly, each|every month" };

/** "Weekly" turns that are announced twice a week must not move on each time. */
export function settleTurnLength(chore: Chore, { lexicon, request }: Checking): void {
  const { when } = chore;
  const rota = rotaIn(chore, lexicon);
  if (!rota || rota.params.lasts || when.kind !== "schedule" || !when.timing) return;
  const [first = 0, , third = Infinity] = nextFires(when.timing, request.now, 3);
  const tokens = lexicon.read(request.text);
  const [length] = Object.entries(TURN_LENGTHS).find(([, said]) => says(tokens, said)) ?? [];
  if (length && third - first < (length === "week" ? 13 : 50) * DAY) rota.params.lasts = length;
}
