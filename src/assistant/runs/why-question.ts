import { Refusal } from "../../common/errors.js";
import { searchable } from "../../common/searchable.js";

/** What a question such as "Why did you archive the newsletter from Acme?" names. */
export interface Why {
  /** Words that pick out the item: "acme". */
  terms: string[];
  /** Words of a category: "newsletter". */
  kinds: string[];
  /** The ways that the record words what was done: "archived". */
  done: string[] | undefined;
  /** It is about having been asked. */
  asked: boolean;
  negated: boolean;
}

const MAX_TERMS = 30;
const FILLER = new Set(
  `a an the that this those these my our your any all it its them one ones of from by about on in into to for with as at
   and re regarding called titled named subject sender sent mail mails email emails e-mail message messages thread threads
   item items thing things stuff something anything do did get got been put move moved make made create created open opened
   mark marked alone out inbox today yesterday morning earlier just again latest last me is was were be you first before
   think thought treat treated sort sorted classify classified consider considered decide decided`.split(/\s+/),
);
const ASKING = /^(ask(ed|ing)?|unsure)$/;
const NEGATION = /^(not|never|didnt|wasnt|werent)$/;

/** How people say what was done, where the record words it otherwise. Any other action is found by its own words. */
const ACTIONS: [RegExp, string[]][] = [
  [/^((auto-?)?archiv(e|ed|ing))$/, ["archived"]],
  [/^(hid(e|den)?|removed?|deleted?)$/, ["archived", "trash", "as spam", "snoozed"]],
  [/^snoozed?$/, ["snoozed"]],
  [/^(trash(ed)?|bin(ned)?)$/, ["trash"]],
  [/^(spam|junk(ed)?)$/, ["as spam"]],
  [/^(label(l?ed)?|tag(ged)?)$/, ["labelled"]],
  [/^star(red)?$/, ["starred"]],
  [/^read$/, ["as read"]],
  [/^unread$/, ["as unread"]],
  [/^(draft(ed)?|reply|replied|answer(ed)?)$/, ["draft", "answered in"]],
  [/^(filed?|tickets?)$/, ["filed"]],
  [/^forward(ed)?$/, ["forwarded"]],
  [/^(skip(ped)?|ignored?|leave|left|keep|kept)$/, ["skipped", "left"]],
];

function actionOf(word: string): string[] | undefined {
  return ACTIONS.find(([pattern]) => pattern.test(word))?.[1];
}

/** Terms match parts of words, so dropping an "s" covers both plurals and "Acme's". */
function singular(word: string): string {
  return word.replace(/(?<=\p{L}{3})s$/u, "");
}

export function wordsIn(text: string): string[] {
  const words = searchable(text).match(/[\p{L}\p{N}]([\p{L}\p{N}@._+-]*[\p{L}\p{N}])?/gu) ?? [];
  if (words.length > MAX_TERMS) throw new Refusal("too_large", `Search with up to ${MAX_TERMS} words.`);
  return words;
}

export function readWhy(phrase: string, negated: boolean, categories: string[]): Why {
  const words = wordsIn(phrase);
  const kindWords = new Set(
    ["newsletter", ...categories].flatMap((name) =>
      searchable(name)
        .split(/[\s_-]+/)
        .map(singular),
    ),
  );
  const named = words
    .filter((word) => !FILLER.has(word) && !actionOf(word) && !ASKING.test(word) && !NEGATION.test(word))
    .map(singular);
  const asked = words.some((word) => ASKING.test(word));
  return {
    terms: named.filter((word) => !kindWords.has(word)),
    kinds: named.filter((word) => kindWords.has(word)),
    done: asked ? undefined : words.map(actionOf).find(Boolean),
    asked,
    negated: negated || words.some((word) => NEGATION.test(word)),
  };
}
