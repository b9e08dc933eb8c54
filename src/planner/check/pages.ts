/** What is to be watched at an address, where the words leave that open. */

import { HOUR } from "../../common/duration.js";
import { asText, isEmpty } from "../../common/json.js";
import { says } from "../../language/patterns.js";
import { plainText } from "../../language/tokens.js";
import { readSchedule } from "../../language/when/index.js";
import { nextFires } from "../../schedule/next-fire.js";
import { anyOf, type Chore, type Node, nodesOf, type Test } from "../tree.js";
import { ask, type Checking, eitherOf } from "./asking.js";

const OF_PAGE =
  "change~|edit~|modify~|differ~|different|page|text|wording|stock|<quote>, new job|opening|role|position|vacancy|listing|event";
const A_POST = "a|any|new post|article|entry|episode|story [there] [that] mention~|contain~|say~";
const NEWS = {
  field: "feed or page",
  text: "Should I send each new post from that site's feed, or tell you whenever the page itself changes?",
  choices: ["Each new post", "Any change to the page"],
};

/** "Anything new" on a site may be its posts, and a watch on the page would send only the lines that changed. */
export function settleNews(chore: Chore, checking: Checking): void {
  const { lexicon, request } = checking;
  const [watch, another] = chore.steps;
  if (watch?.kind !== "recipe" || another || chore.when.kind !== "schedule") return;
  const tokens = lexicon.read(request.text);
  const isOfPosts = watch.name === "page-watch/1" && watch.params.until !== "gone" && says(tokens, A_POST);
  const isNews = watch.name === "page-watch" && says(tokens, "new|publish~") && !says(tokens, OF_PAGE);
  if (!isOfPosts && !isNews) return;
  const isFeed = isOfPosts || ask(checking, NEWS, eitherOf(checking, "change|page", "post|feed|article|new"));
  if (!isFeed) return;
  const { spans } = watch;
  const params = { url: watch.params.url ?? null };
  const words = isOfPosts ? [watch.params.words ?? []].flat() : [];
  const test = anyOf(...words.map((value): Test => ({ field: "text", op: "contains", value })));
  const steps: Node[] = test ? [{ kind: "where", test, steps: watch.steps, otherwise: [], spans: [] }] : watch.steps;
  if (readSchedule(chore.when.text, request).kind === "none")
    Object.assign(chore, { when: { kind: "event", source: "feed.entry", params, spans }, steps });
  else chore.steps = [{ kind: "read", source: "feed.new_entries", params, spans }, ...steps];
}

const LIST_OF_POSTS = /\/(?:blogs?|posts|articles)\/?$|\/\/blog\.[^/]+\/?$/i;
const DIGEST = {
  field: "posts or page",
  text: "Should I sum up the new posts in that site's feed, or the page as it stands?",
  choices: ["The new posts", "The page"],
};

/** A blog's front page says much the same every week, so a digest of it is one of its new posts. */
export function settleDigest({ when, steps }: Chore, checking: Checking): void {
  const { lexicon, request } = checking;
  const [read, summary] = steps;
  if (when.kind !== "schedule" || read?.kind !== "read" || read.source !== "web.fetch" || read.written) return;
  if (summary?.kind !== "derive" || summary.verb !== "ai.summarize") return;
  const tokens = lexicon.read(request.text);
  const isBlog = LIST_OF_POSTS.test(asText(read.params.url));
  const isDigest = says(tokens, "digest|roundup|round-up, round up");
  if (says(tokens, "page") || (!isBlog && !isDigest)) return;
  const isOfPosts = eitherOf(checking, "page", "post|feed|article|new");
  if ((isBlog && isDigest) || ask(checking, DIGEST, isOfPosts)) read.source = "feed.new_entries";
}

/** With no field, a watch reads the price, which JSON has only where the words speak of one. */
export function settleWatchedField({ steps }: Chore, checking: Checking): void {
  for (const { name, params } of nodesOf(steps, "recipe")) {
    const isJson = says(checking.lexicon.read(asText(params.url)), "<json>");
    if (name !== "value-watch" || !isJson || params.field || params.money) continue;
    const question = { field: "watched field", text: "Which field of the JSON should I watch?", choices: [] };
    params.field = ask(checking, question, (answer) => plainText(answer).replace(/^["“`]|["”`]$/g, "")) ?? null;
  }
}

const LIMITS = ["above", "below", "at_least", "at_most"];
/** These speak of the moment at which a value gets there. */
const CROSSING = "once|first, go~|get~|drop~|fall~|dip~|sink~|rise~|climb~|cross~|pass~|hit~|reach~ ... <number>";
const WHILE_PAST = {
  field: "while past",
  text: "Should I tell you each time that I find it so, or only when it first gets there?",
  choices: ["Each time", "Only at first"],
};

/** A forecast that is read every evening is news each time, where a balance that stays low is not. */
export function settleWhilePast({ when, steps }: Chore, checking: Checking): void {
  const { lexicon, request } = checking;
  const watches = nodesOf(steps, "recipe").filter(({ name, params }) => name === "value-watch" && !params.back);
  if (watches.length === 0) return;
  const tokens = lexicon.read(request.text);
  const fires = when.kind === "schedule" && when.timing ? nextFires(when.timing, request.now, 2) : [];
  const isDaily = (fires[1] ?? 0) - (fires[0] ?? 0) > 20 * HOUR;
  // "As long as" is read as "if".
  const isSaid = says(tokens, "(for if, while) it stay~|is|remain~");
  const isOpen = isDaily && !says(tokens, CROSSING);
  for (const { params } of watches) {
    const read = eitherOf(checking, "first|once", "each|every|always");
    const hasLimit = LIMITS.some((limit) => !isEmpty(params[limit]));
    if (isSaid || (isOpen && hasLimit && !params.money && ask(checking, WHILE_PAST, read))) params.while_past = true;
  }
}
