import { humanize, listOf } from "../../common/words.js";
import { outlineOf, type StepNode } from "../analysis/outline.js";
import { pathsIn, refOf, splitPath } from "../values/values.js";
import { actionAt, eventOf, isIndex, listAt, type Origin, originOf, type Scope, scopeAround } from "./origin.js";

/** A value's name. Parts of one owner are said together: "the mail's sender and subject". */
export type Name = { phrase: string } | { owner: string; part: string };

const MAX_DEPTH = 3;
const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

const RUN_WORDS = new Map([
  ["now", "the time"],
  ["today", "today's date"],
  ["scheduled_for", "the scheduled time"],
  ["last_success_at", "the last run"],
  ["index", "its place in the list"],
]);

const FIELD_WORDS = new Map([
  ["url", "link"],
  ["feed", "source"],
  ["state", "status"],
  ["due", "due date"],
  ["identifier", "number"],
  ["sender_name", "sender's name"],
  ["email_summary", "opening lines"],
  ["received_at", "time of arrival"],
  ["happened_at", "date"],
  ["unsubscribe_at", "unsubscribe link"],
  ["approved_days", "number of days since approval"],
  ["list_id", "mailing list"],
  ["channel_name", "channel"],
  ["attendee_names", "guests"],
  ["attendees", "guests"],
  ["docs", "attached files"],
  ["notes_url", "notes link"],
  ["changed_by", "last editor"],
  ["to", "recipients"],
  ["cc", "copied recipients"],
  ["row", "number"],
  ["age_days", "age in days"],
  ["age_hours", "age in hours"],
  ["added", "added rows"],
  ["changed", "changed rows"],
  ["added_or_changed", "added or changed rows"],
  ["removed", "removed rows"],
]);

/** Fields that read badly as a part of something. */
const FIELD_PHRASES = new Map([
  ["reacted_by", "the person who reacted"],
  ["by", "the person who answered"],
  ["option", "the answer"],
  ["answers.text", "the answer"],
  ["answers.name", "who answered"],
  ...["first", "second", "third", "fourth", "fifth", "sixth"].map((nth, at): [string, string] => [
    `answers.answer_${at + 1}`,
    `the ${nth} answer`,
  ]),
  ["turn", "whose turn it is"],
  ["next", "who is next"],
  ["news", "what I found"],
  ["shown", "the value"],
  ["folder", "the folder"],
  ["files", "the files"],
  ["change", "the change"],
]);

/** The parts by which most things are shown. */
const AS_USUAL = "title,text,link";

/** These only point at their owner. */
const HANDLES = ["id", "ts", "thread_id", "result"];
/** These hold a row's cells by header. */
const CELLS = ["values", "answers"];

/** The item at hand, or that of an outer loop, which a step holds for an inner one. */
const LOOP_ITEM = /^([\w-]+\.)?item\b/;

export function plural(noun: string): string {
  return /s$/.test(noun) ? noun : `${noun.replace(/([^aeiou])y$/, "$1ie")}s`;
}

/** A field of something as a person calls it. Empty when the keys stand for the thing itself. */
export function partOf(keys: string[], noun: string, scope?: Scope): string {
  const fields = keys.filter((key, at) => !isIndex(key) && !(at === 0 && key === "result"));
  const [last = "", before = ""] = fields.toReversed();
  if (CELLS.includes(keys.at(-2) ?? "") && CELLS.includes(before))
    return `${last} ${before === "values" ? "column" : "answer"}`;
  if (fields.length === 1 && noun && HANDLES.includes(last)) return "";
  if (fields.length === 1 && last === "person" && /member|person/.test(noun)) return "";
  const titleCalled = last === "title" && scope?.catalog.itemKinds.get(noun)?.titleCalled;
  if (titleCalled) return titleCalled;
  const words = (key: string): string => humanize(key.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase());
  // Stripe and others wrap every field so.
  const own = fields.length > 2 && fields[0] === "data" && fields[1] === "object" ? fields.slice(2) : fields;
  return own.map((key) => ((noun || key === "url") && FIELD_WORDS.get(key)) || words(key)).join(" ");
}

/** What one of the things at an origin is called: "mail", "row". A step that only reshapes a list keeps its noun. */
export function nounOf(origin: Origin, scope: Scope, depth = 0): string {
  if (origin.from === "trigger") return eventOf(scope)?.gives ?? "";
  if (origin.from !== "step" || origin.step.kind !== "action") return "";
  const action = actionAt(origin.step, scope);
  if (action?.gives) return action.gives;
  if (depth >= MAX_DEPTH) return "";
  const around = scopeAround(origin.step, scope);
  const { params } = origin.step;
  const paths = pathsIn(action?.entries ? params?.[action.entries.input] : params).slice(0, 10);
  const [noun = "", other] = new Set(paths.map((path) => nounOf(originOf(path, around), around, depth + 1)));
  return other === undefined && (origin.keys[0] !== "result" || origin.keys.length === 1) ? noun : "";
}

/** Tells a step from others that give the same kind of thing. */
function ordinalOf(step: StepNode, scope: Scope): string {
  const gives = actionAt(step, scope)?.gives;
  const alike = outlineOf(scope.definition).all.filter((other) => gives && actionAt(other, scope)?.gives === gives);
  return alike.length > 1 ? `${ORDINALS[alike.indexOf(step)] ?? "later"} ` : "";
}

function outputFields(step: StepNode, scope: Scope): string[] {
  const output = actionAt(step, scope)?.output;
  return output && "shape" in output ? Object.keys(output.shape as object) : [];
}

/** The entries of a list, in the plural: "rows", "added rows", "attached files". */
export function entriesAt(path: string, scope: Scope): string {
  const origin = originOf(path, scope);
  const keys = origin.keys.at(-1) === "count" ? origin.keys.slice(0, -1) : origin.keys;
  // A summary or a total counts what it was given.
  const step = origin.from === "step" && origin.step.kind === "action" ? origin.step : undefined;
  const given = step && !outputFields(step, scope).includes("items") ? refOf(step.params?.items) : undefined;
  const noun = nounOf(step && given ? originOf(given, scopeAround(step, scope)) : origin, scope);
  return partOf(keys, noun, scope) || plural(noun || "item");
}

/** A whole list: "those rows", or "all the rows" where a filter has since picked some out. */
export function listName(path: string, scope: Scope): string {
  const origin = originOf(path, scope);
  const entries = entriesAt(path, scope);
  if (origin.from === "trigger" && origin.keys.length === 0) return "the items that were sent";
  const bare = (ref = ""): string => ref.replace(/\.items$/, "");
  const isFiltered = outlineOf(scope.definition).all.some(
    (node) => node.kind === "filter" && bare(refOf(listAt(node))) === bare(path),
  );
  if (isFiltered) return `all the ${entries}`;
  const ordinal = origin.from === "step" ? ordinalOf(origin.step, scope) : "";
  if (ordinal) return `the ${ordinal}set of ${entries}`;
  return `${/^trigger\.|(^|\.)item\./.test(path) ? "the" : "those"} ${entries}`;
}

function stepName(path: string, origin: Origin & { from: "step" }, scope: Scope): Name | undefined {
  const { step, keys } = origin;
  const [first] = keys;
  const fields = outputFields(step, scope);
  const hasItems = step.kind !== "action" || fields.includes("items");
  if (hasItems && first === undefined) return { phrase: listName(path, scope) };
  if (isIndex(first)) return undefined;
  if (hasItems && first === "text" && !actionAt(step, scope)?.gives) return { phrase: "the list" };
  if (first === "result" && keys.length === 1) return { phrase: "what the script gives" };
  const noun = nounOf(origin, scope);
  const owner = `the ${ordinalOf(step, scope)}${noun}`;
  const part = partOf(first === "fields" ? keys.slice(1) : keys, noun, scope);
  const isWhole =
    !part || part === noun || ["choice", "value"].includes(part) || (part === "text" && !fields.includes("title"));
  if (noun && isWhole) return { phrase: owner };
  return noun && !hasItems && actionAt(step, scope)?.gives ? { owner, part } : { phrase: `the ${part || "result"}` };
}

/** Names what a path reads by what it is, from the step or event that gives it. */
export function namesOf(path: string, scope: Scope | undefined, depth = 0): Name[] {
  if (!scope) return [{ phrase: `the ${partOf(splitPath(path).slice(-1), "")}` }];
  const origin = originOf(path, scope);
  const { keys } = origin;
  const last = keys.at(-1) ?? "";
  if (origin.from === "run") return [{ phrase: RUN_WORDS.get(last) ?? `the run's ${humanize(last)}` }];
  if (origin.from === "written") {
    const inner = depth < MAX_DEPTH && keys.length === 0 ? [...new Set(pathsIn(origin.value))].slice(0, 10) : [];
    if (inner.length > 0) return inner.flatMap((each) => namesOf(each, origin.scope, depth + 1));
    return [{ phrase: `the ${partOf(splitPath(path).slice(1), "") || "item"}` }];
  }
  const noun = nounOf(origin, scope);
  const isColumn = CELLS.includes(keys.at(-2) ?? "");
  const isOurs = (origin.from === "step" || noun !== "") && !isColumn;
  if (last === "count" && !isColumn && (isOurs || !path.startsWith("trigger."))) {
    return [{ phrase: `the number of ${entriesAt(path, scope)}` }];
  }
  const known = isOurs && FIELD_PHRASES.get(keys.filter((key) => !isIndex(key)).join("."));
  if (known) return [{ phrase: known }];
  const own = origin.from === "step" && stepName(path, origin, scope);
  if (own) return [own];
  // Within an entry of a list, the list's own name adds nothing.
  const inner = keys.slice(keys.findLastIndex(isIndex) + 1);
  const isNested = keys.slice(1).some(isIndex);
  // A sender's own “result” is a field like any other.
  const part = origin.from === "trigger" && !noun && inner.join() === "result" ? last : partOf(inner, noun, scope);
  const list = isNested && noun && !isColumn && partOf(keys.slice(0, keys.findLastIndex(isIndex)), noun, scope);
  if (list && part) return [{ owner: `the ${list.replace(/s$/, "")}`, part }];
  if (isColumn || !noun || isNested) {
    const whole =
      keys.length === 0 ? "what was sent" : `the ${isNested ? partOf(keys, noun, scope).replace(/s$/, "") : "item"}`;
    return [{ phrase: part ? `the ${part}` : whole }];
  }
  const position = isIndex(keys[0]) && !LOOP_ITEM.test(path) ? `${ORDINALS[Number(keys[0])] ?? "later"} ` : "";
  return [part ? { owner: `the ${position}${noun}`, part } : { phrase: `the ${position}${noun}` }];
}

export function sayNames(names: Name[]): string {
  const groups = new Map<string, Set<string>>();
  for (const name of names) {
    const [key, part] = "owner" in name ? [`${name.owner}'s `, name.part] : [name.phrase, ""];
    groups.set(key, (groups.get(key) ?? new Set<string>()).add(part));
  }
  const phrases = [...groups].map(([lead, parts]) =>
    [...parts].join() === AS_USUAL ? `${lead.replace(/'s $/, "")} with its link` : `${lead}${listOf([...parts])}`,
  );
  const columns = phrases.map((phrase) => /^the (.+) column$/.exec(phrase)?.[1]);
  if (columns.length > 1 && columns.every((column) => column !== undefined)) return `the ${listOf(columns)} columns`;
  const hasInnerList = phrases.length > 1 && [...groups.values()].some(({ size }) => size > 1);
  return hasInnerList ? `${phrases.slice(0, -1).join(", ")}, and ${phrases.at(-1)}` : listOf(phrases);
}
