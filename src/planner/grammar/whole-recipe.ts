import { asText } from "../../common/json.js";
import { find, says } from "../../language/patterns.js";
import { Scan } from "../../language/scan.js";
import { isPunctuation, type Token } from "../../language/tokens.js";
import { isCapitalized, isGlue, isLight, JOINERS, splitAt } from "../../language/words.js";
import type { Verb } from "../lexicon.js";
import type { Chore, Do } from "../tree.js";
import { takeInputs } from "./inputs.js";
import { deliver } from "./orders/delivery.js";
import { type Recipient, takeRecipients } from "./orders/recipients.js";
import type { Words } from "./words.js";

const MATTERS =
  "<number>|<channel>|<person>|<address>|not|unless|except|skip|if|until|till|start~|two|three|pair|random|randomly|email|$weekday|morning|afternoon|evening";
const ALL_ON_IT = "tell|dm|message|ping|remind|notify|let (us both|all, both|all|each of us)";
const TELLING = "announce~|post~|tell~|say~|let|know|remind~|reminder|note|message|dm|ping|name|set|keep|team|everyone";

/** Names, numbers and conditions, and any phrase that has two words of its own. A single stray word is passed over. */
function unreadIn(scan: Scan, { implies = "" }: Verb): Token[] {
  const { tokens } = scan;
  const known = new Scan(tokens).takeAll(`${TELLING}, ${implies}`).flatMap((match) => match.tokens);
  const isOwn = (token: Token): boolean => !isGlue(token) && !isLight(token) && !known.includes(token);
  const phrases = splitAt(tokens, (token) => !scan.isFree(token) || isPunctuation(token) || JOINERS.has(token.word));
  const loose = phrases.flatMap((phrase) => (phrase.filter(isOwn).length > 1 ? phrase.filter(isOwn) : []));
  const isName = (token: Token, at: number): boolean =>
    isCapitalized(token) && at > 0 && tokens[at - 1]?.kind !== "stop";
  return tokens.filter(
    (token, at) => scan.isFree(token) && (says([token], MATTERS) || isName(token, at) || loose.includes(token)),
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
  const params = takeInputs(scan, verb.inputs, text);
  const channels = scan.takeAll("[in|to|on] <channel>").flatMap((match) => match.tokens.slice(-1));
  const everyone = scan.take(ALL_ON_IT) && Array.isArray(params.people) ? params.people.map(asText) : [];
  const recipients: Recipient[] = [
    ...[...new Set(channels.map(({ value }) => value))].map((name) => ({ who: "channel" as const, name })),
    ...everyone.map((name) => ({ who: "person" as const, name })),
    ...(everyone.length > 0 ? [{ who: "me" as const, name: "" }] : []),
  ];
  if (recipients.length === 0) recipients.push(...takeRecipients(scan, undefined, text, false));
  const order: Do = { kind: "do", verb: verb.name, params: {}, spans: [] };
  const steps =
    isForChosen && recipients.length === 0
      ? []
      : deliver(order, recipients, { lexicon, kind: undefined, byMail: false, passesOn: false });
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
