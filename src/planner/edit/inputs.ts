/** Other values for the inputs that a workflow already has: its folder, its channel, its people. */

import { asText, type Json, type JsonObject } from "../../common/json.js";
import { copyOf, readJson, writeJson } from "../../common/long-numbers.js";
import { isAt } from "../../language/patterns.js";
import { Scan } from "../../language/scan.js";
import { readerOf } from "../../language/values/index.js";
import { listOf } from "../../language/values/lists.js";
import type { InputWording } from "../../workflow/catalog/wording.js";
import { eventOrigin, readOrigin } from "../check/sources.js";
import { takeInputs } from "../grammar/inputs.js";
import { type Do, nodesOf, rewrite } from "../tree.js";
import { EDIT_WORDS, type Editing, type Editor, freshId, isSame, redirect, retitle } from "./editing.js";

const REMOVING = "(take~|leave off|out, remove|drop|without|off|out|skip|exclude|ignore, stop reading|watching)";
const AROUND = `${EDIT_WORDS}, watch|read|include|look|cover|also|too|page, of`;

/** "Add @Lee", "take @Sam off the rota", "replace Ana with Bo". */
export const changePeople: Editor = ({ chore, scan, text }) => {
  const rota = nodesOf(chore.steps, "do").find(({ params }) => Array.isArray(params.people));
  if (!rota || !scan.find(`add|include|replace|swap|${REMOVING}`)) return;
  const people = rota.params.people as Json[];
  const named = scan
    .takeAll(
      "_",
      listOf((tokens, at) =>
        isAt(tokens, at, `add|include|replace|swap|take|${REMOVING}`) ? [] : readerOf("person", text)(tokens, at),
      ),
    )
    .flatMap(({ values }) => values.flat());
  const [old = null, next] = named;
  if (named.length === 0) return;
  if (next && scan.take("replace|swap"))
    rota.params.people = people.map((person) => (isSame(person, old) ? next : person));
  else if (scan.takeAll(REMOVING).length > 0)
    rota.params.people = people.filter((person) => !named.some((each) => isSame(each, person)));
  else rota.params.people = [...people, ...named.filter((each) => !people.some((person) => isSame(each, person)))];
  scan.takeAll("take|include|rota|rotation|roster|list|order|end");
};

/** Reads one more channel or repository beside one that is read already. */
function readAlso(read: Do, params: JsonObject, { chore }: Editing): void {
  const id = freshId("more", chore);
  const copy: Do = { ...copyOf(read), params: { ...read.params, ...params }, written: { id } };
  const own = asText(read.written?.id);
  const lists = nodesOf(chore.steps, "do").find(
    ({ verb, params: given }) => verb === "data.merge_lists" && writeJson(given.lists).includes(`"${own}.items"`),
  )?.params.lists;
  const [old, added] = [
    Object.keys(params).map((name) => asText(read.params[name])),
    Object.values(params).map(asText),
  ];
  if (Array.isArray(lists)) lists.push({ $ref: `${id}.items` });
  const merged = freshId("all", chore);
  const merge: Do = {
    kind: "do",
    verb: "data.merge_lists",
    params: { lists: [own, id].map((each) => ({ $ref: `${each}.items` })) },
    written: { id: merged },
    spans: [],
  };
  const at = chore.steps.indexOf(read) + 1;
  const later = Array.isArray(lists) ? chore.steps.slice(at) : [merge, ...redirect(chore.steps.slice(at), own, merged)];
  chore.steps = [...chore.steps.slice(0, at), copy, ...later];
  retitle(chore, old.join(), `${old.join()}, ${added.join()}`);
}

function dropRead(read: Do, { chore }: Editing): void {
  const own = `${asText(read.written?.id)}.items`;
  const merge = nodesOf(chore.steps, "do").find(
    ({ params }) =>
      Array.isArray(params.lists) && params.lists.length > 1 && writeJson(params.lists).includes(`"${own}"`),
  );
  if (!merge) return;
  merge.params.lists = (merge.params.lists as JsonObject[]).filter(({ $ref }) => $ref !== own);
  const other = asText((merge.params.lists as JsonObject[])[0]?.$ref).replace(/\.items$/, "");
  rewrite(chore.steps, (node) => (node === read ? [] : [node]));
  chore.steps = readJson(writeJson(chore.steps).replaceAll(`"${own.replace(/items$/, "more")}"`, `"${other}.more"`));
}

/** "Make it half an hour" is about the one length of time that the event has, such as how long before a meeting. */
export const changeLead: Editor = ({ chore, scan, text, lexicon }) => {
  const { params = {}, source } = eventOrigin(chore, lexicon) ?? {};
  const name = Object.keys(params).find((each) => source?.inputs?.[each]?.type === "minutes");
  const trial = new Scan(scan.tokens, scan.taken);
  const [minutes] = trial.take("_", readerOf("minutes", text))?.values ?? [];
  trial.takeAll(`${EDIT_WORDS}, give|need|notice|warning`);
  if (!name || minutes === undefined || trial.unread().length > 0 || scan.find("more|another|by|add|push|move")) return;
  params[name] = minutes;
  scan.use(trial.used());
};

/** Takes up the edit if it says nothing but new values for one source or action. */
export const changeInputs: Editor = (editing) => {
  const { chore, scan, text, lexicon, adds } = editing;
  const event = eventOrigin(chore, lexicon);
  const link: Record<string, InputWording> = { url: { type: "link", said: "_" } };
  const ways = (uses: string): Record<string, InputWording>[] =>
    [...lexicon.sources, ...lexicon.verbs].flatMap((entry) =>
      entry.uses === uses && entry.inputs ? [entry.inputs] : [],
    );
  const holders = [
    ...(event ? ways(event.source.uses).map((inputs) => ({ params: event.params, inputs, node: undefined })) : []),
    ...nodesOf(chore.steps, "do").flatMap((node) =>
      (typeof node.params.url === "string" ? [link] : ways(node.verb)).map((inputs) => ({
        params: node.params,
        inputs,
        node,
      })),
    ),
  ];
  const removes = scan.find(REMOVING) !== undefined;
  for (const { params, inputs, node } of holders) {
    const trial = new Scan(scan.tokens, scan.taken);
    const gone = trial.take("(instead of, rather than, not) &<channel>|<repository> _", readerOf("name", text));
    const found = takeInputs(trial, inputs, text);
    const isPlace =
      trial
        .used()
        .some((token) => token.kind === "channel" && isAt(scan.tokens, scan.tokens.indexOf(token) - 1, "to|in|into")) &&
      !trial.find("watch|read|look|summarize");
    // "Summarize #eng", with no word of change, is a chore of its own.
    if (node && readOrigin(node, lexicon) && scan.find(`${EDIT_WORDS}, ${REMOVING}, also|too|include|only|just|not`))
      trial.takeAll("summarize|summary|digest");
    const made = node && lexicon.verb(node.verb)?.makes?.toLowerCase().split(" ").at(-1);
    if (made) trial.take(`[file|put|create] [the] ${made} [should] [go|be]`);
    if (Object.keys(found).length > 0) trial.takeAll(Object.keys(found).join("|"));
    for (const said of [AROUND, REMOVING, "before|after"]) trial.takeAll(said);
    const [name, value] = Object.entries(found)[0] ?? [];
    if (
      !name ||
      value === undefined ||
      trial.unread().length > 0 ||
      isPlace ||
      (gone && !isSame(params[name] ?? "", gone.values[0] ?? ""))
    )
      continue;
    const isRead = node && readOrigin(node, lexicon) && inputs[name]?.many === "each" && chore.steps.includes(node);
    if (removes && !(isRead && isSame(params[name] ?? "", value))) continue;
    if (adds && !isRead && params[name] !== undefined && typeof value !== "boolean") continue;
    scan.use(trial.used());
    if (removes && node) dropRead(node, editing);
    else if (adds && isRead) for (const each of [value].flat()) readAlso(node, { [name]: each }, editing);
    else {
      retitle(chore, asText(params[name]), asText(value));
      if (name.startsWith("minutes_")) for (const key of ["minutes_before", "minutes_after"]) delete params[key];
      Object.assign(params, found);
    }
    return;
  }
};
