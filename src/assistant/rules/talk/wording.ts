import { z } from "zod";
import { plainText } from "../../../language/tokens.js";
import { blanksIn, withoutClosing, withoutOpening } from "../../conversation/wording.js";

/** A rule as a person put it, before a name, an option and a bucket are found for it. */
export const wordedRuleSchema = z.object({
  stance: z.enum(["always", "never", "ask"]),
  /** "archive", "file a ticket". Empty when the stance is to ask. */
  deed: z.string().max(100),
  field: z.enum(["sender", "domain", "list", "subject", "name"]),
  value: z.string().max(300),
  noun: z.enum(["mail", "anything"]),
});
export type WordedRule = z.infer<typeof wordedRuleSchema>;
/** "mixed" has more conditions than the one that a rule can hold. */
export type RuleRequest =
  { kind: "save"; wish: WordedRule } | { kind: "forget"; about: string } | { kind: "mixed"; deed: string };

const MAX_LENGTH = 400;
const OPENING = `hey|hi|ok|okay|so|and|also|actually|please|errand, from now on, in [the] future, going forward,
  (new, add|make a) rule [to], can|could|would you, you can|should, i want you to`;
const CLOSING = `please|thanks|automatically|first|again|anymore, thank you, from now on, in [the] future,
  without asking [me] [first], on your own, any more`;
const FORGET = `(forget|remove|delete|drop|unlearn, get rid of) (
  [the|my|that|your] rule|rules (about|for|on|from|with, that <word>) _about, the|my _about rule|rules,
  what you [have] learned|learnt about _about)`;
const STANCE = "(_always, never [ever], do not ever, do not &auto|automatically|autoarchive) _rest";
const MAIL = "email|emails|mail|mails";
const THINGS = `${MAIL}|anything|everything|message|messages|item|items|entries|pr|prs|issue|issues|stuff,
  pull request|requests`;
const FROM = "[that come|comes, sent] from|by";
const COVERAGE = `_deed [[all|any|the] _things] &((${FROM}, with|whose|containing, that has|have) _) _scope`;
const ASKING = "(ask, check with) [me] [first] [about, before <word>]";
const IN_SUBJECT = `(with|containing, that has|have) [the word|words] _words in the|its|their subject|title [line],
  (whose, with [the|a]) subject|title [line] [contains|containing|includes|has|says|mentions] _words`;
const FIXED = { always: "always", things: THINGS, asking: "ask [me] about" };
const QUOTED = /^["'“‘`](.+)["'”’`]$/;
const DOMAIN = "[\\p{L}\\p{N}-]+(?:\\.[\\p{L}\\p{N}-]+)+";
const ADDRESS = new RegExp(`^(?:[^<>@]*<)?([^\\s<>@*,]+@${DOMAIN})>?$`, "u");
const WHOLE_DOMAIN = new RegExp(
  `^(?:(?:anyone|anybody|everyone|people) (?:at|from) |the domain )?\\*?@?(${DOMAIN})$`,
  "u",
);
const LIST = /^the (?:mailing )?list <?([^\s<>]+)>?$/;
const NAME = /^@?[\p{L}\p{N}[\]'’_-]+(?: [\p{L}'’.-]+){0,2}$/u;
const MORE_CONDITIONS = /,| (?:and|or|unless|except|but|if|with|about) /i;

type Covered = Pick<WordedRule, "field" | "value">;

/** Who a person means: an address, a domain, a list or a name. */
export function readSender(written: string): Covered | undefined {
  const who = (QUOTED.exec(written)?.[1] ?? written).trim();
  for (const [field, pattern] of [
    ["sender", ADDRESS],
    ["domain", WHOLE_DOMAIN],
    ["list", LIST],
  ] as const) {
    const value = pattern.exec(who.toLowerCase())?.[1];
    if (value) return { field, value };
  }
  return NAME.test(who) && !MORE_CONDITIONS.test(who) ? { field: "name", value: who.replace(/^@/, "") } : undefined;
}

function readScope(scope: string): Covered | "mixed" | undefined {
  const words = blanksIn(scope, IN_SUBJECT)?.words;
  if (words) {
    const quoted = QUOTED.exec(words)?.[1];
    const isSeveral = quoted ? /["'”’],? (?:(?:and|or) )?["'“‘]/.test(quoted) : /,| (?:and|or|from) /i.test(words);
    return isSeveral ? "mixed" : { field: "subject", value: quoted ?? words };
  }
  const who = blanksIn(scope, `${FROM} _who`)?.who;
  return who ? (readSender(who) ?? (MORE_CONDITIONS.test(who) ? "mixed" : undefined)) : undefined;
}

export function cleaned(message: string): string {
  return withoutClosing(withoutOpening(plainText(message).replace(/\s+/g, " ").trim(), OPENING), CLOSING);
}

/** Spells out whom or what a rule covers. A rule sees no more of a topic than the subject, and its read-back says so. */
function spelledOut(rule: string): string {
  const { asking, who = "" } = blanksIn(rule, "_asking _who", FIXED) ?? {};
  if (/[.@]/.test(who) && !blanksIn(who, "_ from|with _")) return `${asking} from ${who}`;
  const { deed, things, topic } = blanksIn(rule, "_deed _things about|regarding _topic", FIXED) ?? {};
  return topic && !blanksIn(topic, "_things [_]", FIXED) ? `${deed} ${things} with ${topic} in the subject` : rule;
}

/** Reads a message as a rule to save or forget. Whether its deed is an option anywhere is for the caller to say. */
export function readRuleRequest(message: string): RuleRequest | undefined {
  if (message.length > MAX_LENGTH) return undefined;
  const text = cleaned(message);
  const about = blanksIn(text, FORGET)?.about;
  if (about) return { kind: "forget", about };

  const { always, rest = "" } = blanksIn(text, STANCE, FIXED) ?? {};
  const { deed = "", things = "", scope = "" } = blanksIn(spelledOut(rest), COVERAGE, FIXED) ?? {};
  const match = readScope(scope);
  const asks = blanksIn(deed, ASKING);
  if (!match || (asks && !always)) return undefined;
  const words = asks ? "" : deed.replace(/^auto(?:matically)?[- ]?/i, "").toLowerCase();
  if (match === "mixed") return { kind: "mixed", deed: words };
  const noun = blanksIn(things, MAIL) ? "mail" : "anything";
  const stance = asks ? "ask" : always ? "always" : "never";
  return { kind: "save", wish: { stance, deed: words, noun, ...match } };
}
