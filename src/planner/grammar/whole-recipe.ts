import { asText } from "../../common/json.js";
import { find, isAt, matchAt, says } from "../../language/patterns.js";
import { Scan } from "../../language/scan.js";
import { isPunctuation, type Token } from "../../language/tokens.js";
import { isCapitalized, isGlue, isLight, JOINERS, splitAt } from "../../language/words.js";
import type { Verb } from "../lexicon.js";
import type { Chore, Do, Node } from "../tree.js";
import { takeInputs } from "./inputs.js";
import { deliver } from "./orders/delivery.js";
import { type Recipient, takeRecipients } from "./orders/recipients.js";
import type { Words } from "./words.js";

const MATTERS =
  "<number>|<channel>|<person>|<address>|not|unless|except|skip|if|until|till|start~|two|three|pair|random|randomly|email|$weekday|morning|afternoon|evening";
const ALL_ON_IT = "tell|dm|message|ping|remind|notify|let (us both|all, both|all|each of us)";
const TELLING =
  "announce~|post~|tell~|say~|let|know|remind~|reminder|note|message|dm|ping|name|set|keep|team|everyone|heads|nudge";
const WHOM = "me|<person>|<channel>|<address>";
const ADDRESSED = `((tell~|dm~|message|ping|notify|remind|inform|alert|send|email|mail|share|cc|copy) [it|that|this, a copy] [to|with] [both], let &(... know), ?(and|<comma>|<stop>) give|drop|shoot &(me|<person> a), keep &(me|<person> posted|informed|updated), to &me|<address>, !<person> <comma> plus &me) ${WHOM}`;
const FURTHER = `(<comma> [and], and|plus) [also] [to|in|with] ${WHOM}`;

/** Each list of recipients that opens with `said`, with the words that lead into it. */
function takeTold(scan: Scan, said: string): Token[][] {
  const { tokens } = scan;
  // In "in #help, me, @Bo and @Cy", the owner opens the list of those who take turns.
  const opensList = (at: number): boolean =>
    isAt(tokens, at, "me [<comma>] [and|then] <person>") &&
    !scan.isFree(tokens.slice(at).find(({ kind }) => kind === "person"));
  return scan.takeAll(said).map((first) => {
    const told = [...first.tokens];
    let more = matchAt(FURTHER, tokens, first.end, scan);
    for (; more && !opensList(more.end - 1); more = matchAt(FURTHER, tokens, more.end, scan)) told.push(...more.tokens);
    scan.use(told);
    return told;
  });
}

function recipientsAmong(told: Token[]): Recipient[] {
  const named = told.filter((_token, at) => isAt(told, at, WHOM));
  return named.map(({ kind, value }) =>
    kind === "word" ? { who: "me", name: "" } : { who: kind as Recipient["who"], name: value },
  );
}

/** Names, numbers and conditions, and any phrase that has two words of its own. A single stray word is passed over. */
function unreadIn(scan: Scan, { implies = "" }: Verb): Token[] {
  const { tokens } = scan;
  const known = new Scan(tokens).takeAll(`${TELLING}, ${implies}`).flatMap((match) => match.tokens);
  const isOwn = (token: Token): boolean => !isGlue(token) && !isLight(token) && !known.includes(token);
  const phrases = splitAt(tokens, (token) => !scan.isFree(token) || isPunctuation(token) || JOINERS.has(token.word));
  // "And loop me in" asks for something, however few its words.
  const order = scan.find("?(and|<comma>|<stop> [also]) <word> !(and|then|with|between|among) me");
  const forOwner = order && !isAt(tokens, order.end, "[<comma>] [and] <person>") ? order.tokens : [];
  const loose = phrases.flatMap((phrase) => (phrase.filter(isOwn).length > 1 ? phrase.filter(isOwn) : []));
  const isName = (token: Token, at: number): boolean =>
    isCapitalized(token) && at > 0 && tokens[at - 1]?.kind !== "stop";
  return tokens.filter(
    (token, at) =>
      scan.isFree(token) && (says([token], MATTERS) || isName(token, at) || [...loose, ...forOwner].includes(token)),
  );
}

/** A recipe that people spread over several sentences, such as a rotation. */
export function wholeRecipe(tokens: Token[], { lexicon, text }: Words): Chore | undefined {
  const verb = lexicon.verbs.find(({ recipe }) => recipe?.whole && says(tokens, recipe.whole));
  if (!verb || says(tokens, "<quote>|when|whenever, remind me")) return undefined;
  // The owner gets their place in a list later, and must not cut it in two.
  const owner = find(
    "?<person> <comma>|and|then me|myself &([<comma>] [and] [then] <person>), ?for me <comma> &<person>",
    tokens,
  )?.tokens;
  const scan = new Scan(tokens.filter((token) => !owner?.includes(token)));
  const { chosen } = verb.recipe ?? {};
  const isForChosen = chosen && scan.take(chosen.said);
  const ownerToo = isForChosen && matchAt("and|plus [also] me", scan.tokens, isForChosen.end)?.tokens;
  if (ownerToo) scan.use(ownerToo);
  // Those who are told may be the list itself, unless there is another.
  const addressed = takeTold(new Scan(scan.rest()), ADDRESSED).flat();
  const others = tokens.filter((token) => !addressed.includes(token));
  const told = says(others, "<person>|me [<comma>] [and|then] <person>|me") ? takeTold(scan, ADDRESSED) : [];
  const params = takeInputs(scan, verb.inputs, text);
  const everyone = scan.take(ALL_ON_IT) && Array.isArray(params.people) ? params.people.map(asText) : [];
  told.push(...takeTold(scan, ADDRESSED), ...takeTold(scan, "[in|to|on] <channel>"));
  told.sort(([one], [other]) => (one?.start ?? 0) - (other?.start ?? 0));
  const isMailed = (words: Token[]): boolean => isAt(words, 0, "email|mail");
  const mailed = told.filter(isMailed).flatMap(recipientsAmong);
  const recipients: Recipient[] = [
    ...told.filter((words) => !isMailed(words)).flatMap(recipientsAmong),
    ...everyone.map((name) => ({ who: "person" as const, name })),
    ...(everyone.length > 0 || ownerToo ? [{ who: "me" as const, name: "" }] : []),
  ];
  if (told.length + recipients.length === 0) recipients.push(...takeRecipients(scan, undefined, text, false));
  const order: Do = { kind: "do", verb: verb.name, params: {}, spans: [] };
  const send = (to: Recipient[], byMail: boolean): Node[] =>
    deliver(order, [...new Map(to.map((each) => [each.name, each])).values()], {
      lexicon,
      kind: undefined,
      byMail,
      passesOn: false,
    });
  const steps = [
    ...(recipients.length > 0 || !(isForChosen || mailed.length > 0) ? send(recipients, false) : []),
    ...(mailed.length > 0 ? send(mailed, true) : []),
  ];
  if (isForChosen) steps.push({ ...order, verb: "slack.send_dm", params: { person: { $ref: chosen.path } } });
  const unread = unreadIn(scan, verb);
  const spans = tokens.filter((token) => !unread.includes(token));
  return {
    when: { kind: "schedule", text, spans: [] },
    steps: [{ kind: "recipe", name: verb.name, params, steps, spans }],
    settings: {},
    spans: [],
    notes: [],
  };
}
