/** Settles which column, key or person each name in a chore stands for. */

import { asText, isEmpty, type Json, type JsonObject } from "../../common/json.js";
import { listOf, quote } from "../../common/words.js";
import { plainText, withNames } from "../../language/tokens.js";
import { handleIn, handleKey } from "../../workflow/catalog/people.js";
import type { ItemKind } from "../../workflow/catalog/wording.js";
import { labelOf } from "../compile/calls.js";
import { fieldCalled, openPath } from "../compile/scope.js";
import { type Chore, type Do, fieldTestsIn, type Node, ONLY_NEW, REFERENCE, type Read, type Test } from "../tree.js";
import { ask, type Checking } from "./asking.js";
import { columnCalled, columnsOf, settleColumn, wordsIn } from "./columns.js";
import { leaveOutSettled } from "./outstanding.js";
import { placeAnswers } from "./rows/answers.js";
import { contentsAt, likelyFor, settleByCells } from "./rows/cells.js";
import { type Origin, withOrigins } from "./sources.js";
import { factCalled, fieldMeant, settleWebhookField, settleWebhookTest } from "./webhook-fields.js";

type FieldTests = ReturnType<typeof fieldTestsIn>;

const WHO = /^(from|who|sender|author|user|person|name|email|by)\b/i;

function testsOf(node: Node): (Test | undefined)[] {
  return node.kind === "where" ? [node.test] : node.kind === "judge" ? node.categories.map(({ test }) => test) : [];
}

/** GitHub knows people by login, which is asked for once. */
function loginOf(name: string, who: string, checking: Checking): string | undefined {
  const { request, lasting } = checking;
  const id = name === "me" ? request.slackId : /^<@(\w+)/.exec(name)?.[1];
  const isOwner = name === "me" || id === request.slackId;
  const [key = ""] =
    Object.entries(request.remembered ?? {}).find(
      ([each, said]) => said === id && handleIn(each)?.service === "github",
    ) ?? [];
  const known = (isOwner ? request.remembered?.github_login : undefined) ?? handleIn(key)?.name;
  if (known) return known;
  const text = `What is ${isOwner ? "your GitHub login" : `the GitHub login of ${who}`}? I only ask once.`;
  const read = (answer: string): string | undefined => /^@?([\w-]{1,39})\.?$/.exec(plainText(answer).trim())?.[1];
  const login = ask(checking, { field: isOwner ? "github_login" : `login of ${who}`, text, choices: [] }, read);
  if (login && isOwner) lasting.github_login = login;
  else if (login && id) lasting[handleKey({ service: "github", name: login })] = id;
  return login;
}

/** Mail knows people by address, so "me", "my boss" and a Slack mention are looked up or asked about. */
export async function settlePeople(chore: Chore, checking: Checking): Promise<void> {
  const { lexicon, request, context } = checking;
  for (const { node, origin } of withOrigins(chore, lexicon)) {
    for (const test of testsOf(node).flatMap(fieldTestsIn)) {
      const field = origin?.source.gives.fields[test.field];
      const name = asText(test.value);
      const isKnownInSlack = field?.slackPath && name !== "me";
      if (field?.type !== "who" || isKnownInSlack || !/^(me$|<@)/i.test(name)) continue;
      if (field.slackPath && request.slackId) {
        test.value = `<@${request.slackId}>`;
        continue;
      }
      const who = withNames(name)
        .replace(/^<.*/, "that person")
        .replace(/^(my|our) /i, "your ");
      if (!field.slackPath && field.paths?.includes(field.namePath ?? "")) {
        const login = loginOf(name, who, checking);
        test.value = login ? handleKey({ service: "github", name: login }) : name;
        continue;
      }
      const text = name === "me" ? "What is your mail address?" : `What address does mail from ${who} come from?`;
      const read = (answer: string): string | undefined =>
        lexicon.read(answer).find(({ kind }) => kind === "address" || kind === "domain")?.value;
      const found = name === "me" ? request.email : name.startsWith("<@") ? await context.addressOf?.(name) : undefined;
      test.value = found ?? ask(checking, { field: `address of ${who}`, text, choices: [] }, read) ?? name;
    }
  }
}

/** The field of an item that belongs under a sheet's header. */
function fieldUnder(header: string, kind: ItemKind, own: string[]): string | undefined {
  if (kind.openAt === "") return header;
  if (kind.openAt) return columnCalled(header, own);
  const entries = Object.entries(kind.fields);
  const typed = (type: string): string | undefined => entries.find(([, field]) => field.type === type)?.[0];
  const words = wordsIn(header);
  const named = [words.join(" "), words.at(-1) ?? ""].map((each) => fieldCalled(each, kind)).find(Boolean);
  const whole = words.some(
    (word) =>
      kind.noun.toLowerCase().includes(word) || ["message", "title", "subject", "summary", "note"].includes(word),
  );
  return (
    named ??
    (WHO.test(header)
      ? typed("who")
      : /date|time|when|received/i.test(header)
        ? typed("date")
        : whole
          ? entries.find(([, { isDefault }]) => isDefault)?.[0]
          : undefined)
  );
}

/** The one header that is another word for a field, as "Total" is for a mail's amount. */
function synonymOf(name: string, headers: string[], kind: ItemKind): string | undefined {
  const [only, another] = headers.filter((header) => fieldCalled(wordsIn(header).join(" "), kind) === name);
  return another || columnCalled(name, headers) ? undefined : only;
}

/** Puts an item's fields under the headers that the sheet has. */
async function fillCells(node: Do, input: string, origin: Origin, own: string[], checking: Checking): Promise<void> {
  const headers = isEmpty(node.params.spreadsheet) ? [] : await columnsOf(node.verb, node.params, checking);
  const kind = origin.source.gives;
  const valueIn = (name: string): string =>
    name === "@result" ? "{{@result.url}}" : name.startsWith("@") ? `{{${name}}}` : `{{@item.${name}}}`;
  const cells: JsonObject = {};
  for (const name of node.show ?? []) {
    const header =
      headers.find((each) => (factCalled(each, origin) ?? fieldUnder(each, kind, own)) === name) ??
      synonymOf(labelOf(name), headers, kind) ??
      settleColumn(
        name === "@result" ? "link" : labelOf(name),
        false,
        headers,
        { ...kind, openAt: "values" },
        checking,
      );
    cells[header] = valueIn(name);
  }
  for (const header of node.show ? [] : headers) {
    const name = fieldUnder(header, kind, own);
    const isDate = /^(date|time|timestamp|when|received)/i.test(header);
    const fact = factCalled(header, origin);
    if (fact) cells[header] = valueIn(fact);
    else if (name && kind.openAt === "")
      cells[header] = {
        $ref: `trigger.payload["${header.replaceAll('"', "")}"]`,
        default: isDate ? { $ref: "run.today" } : "",
      };
    else if (name) cells[header] = valueIn(name);
    else if (isDate) cells[header] = { $ref: "run.today" };
  }
  // A sheet can add up a number, and not "$49.00".
  for (const header of Object.keys(cells)) {
    if (!factCalled("amount", origin) || cells[header] !== valueIn("amount")) continue;
    cells[header] = valueIn("amount_value");
    node.show &&= node.show.map((name) => (name === "amount" ? "amount_value" : name));
  }
  if (Object.keys(cells).length > 0) node.params[input] = cells;
}

/** The inputs of a read or an action that name columns. What no word of the person's named is only a hint. */
async function settleColumnInputs(node: Read | Do, { source, params }: Origin, checking: Checking): Promise<void> {
  const { inputs = {} } = (node.kind === "read" ? source : checking.lexicon.verb(node.verb)) ?? {};
  const named = Object.entries(inputs).filter(([name, { isField }]) => isField && !isEmpty(node.params[name]));
  if (named.length === 0 || isEmpty(params.spreadsheet)) return;
  const columns = await columnsOf(source.uses, params, checking);
  for (const [name, input] of named) {
    const settle = (value: Json): string => {
      const unsaid = [input.default, ...Object.values(input.cases ?? {})];
      const isHint = columns.length > 0 && (!input.said || unsaid.includes(value));
      return settleColumn(asText(value), isHint, columns, { ...source.gives, openAt: "values" }, checking);
    };
    const value = node.params[name] ?? null;
    node.params[name] = Array.isArray(value) ? value.map(settle) : settle(value);
  }
}

/** Gives the placeholders that an item has no field for. */
export async function settleFields(chore: Chore, checking: Checking): Promise<void> {
  const { lexicon } = checking;
  const known = new Map<Origin["node"], string[]>();
  const dated: string[] = [];
  for (const { node, origin } of withOrigins(chore, lexicon)) {
    if (node.kind === "do") await placeAnswers(node, chore, checking);
    if (!origin || (node.written && node.kind !== "judge")) continue;
    const kind = origin.source.gives;
    const hasColumns = Boolean(kind.openAt) && !isEmpty(origin.params.spreadsheet);
    if (!known.has(origin.node))
      known.set(origin.node, hasColumns ? await columnsOf(origin.source.uses, origin.params, checking) : []);
    const columns = known.get(origin.node) ?? [];
    const settle = (name: string): string => {
      if (name.startsWith("@") || Object.hasOwn(kind.fields, name)) return name;
      if (kind.openAt === "") return settleWebhookField(fieldMeant(name, chore, checking), origin, checking);
      if (kind.openAt !== undefined) return settleColumn(name, false, columns, kind, checking);
      const names = Object.keys(kind.fields).filter((key) => kind.fields[key]?.called);
      const text = `I know no ${quote(name)} of a ${kind.noun}. Which do you mean: its ${listOf(names, "or").replaceAll("_", " ")}?`;
      return (
        fieldCalled(name, kind) ??
        (name === "person" ? fieldUnder(name, kind, []) : undefined) ??
        ask(checking, { field: `field ${name}`, text, choices: [] }, (answer) => fieldCalled(answer, kind)) ??
        name
      );
    };
    const inText = (text: string): string =>
      text.replace(REFERENCE, (whole, root: string, name: string) =>
        root === "result" ? whole : `{{@${root}.${settle(name)}}}`,
      );
    const tests = (): FieldTests => testsOf(node).flatMap(fieldTestsIn);
    const contents = tests().some(({ open }) => open) ? await contentsAt(origin, checking) : [];
    if (node.kind === "where") checking.notes.push(...leaveOutSettled(node, columns, contents, checking.request.text));
    if (node.kind === "where")
      node.test = settleByCells(node.test, contents, asText(origin.params.spreadsheet), checking);
    for (const test of tests()) {
      if (test.open && !factCalled(test.field, origin))
        test.field = settleColumn(
          test.field,
          test.guessed === true,
          columns,
          kind,
          checking,
          likelyFor(test, contents),
        );
      if (test.open && test.op === "days") dated.push(test.field);
      if (test.open && kind.openAt && typeof test.value === "string") test.value = inText(test.value);
      if (test.open && kind.openAt === "") settleWebhookTest(test, origin, checking);
    }
    if (node.kind === "read" || node.kind === "do") await settleColumnInputs(node, origin, checking);
    if (node.kind === "where" && node.steps[0]?.kind === "derive" && node.steps[0].verb === ONLY_NEW)
      node.steps[0].params.by = [
        ...new Set(fieldTestsIn(node.test).flatMap(({ op, field }) => (op === "days" ? openPath(field, kind) : []))),
      ];
    if (node.kind !== "do" && node.kind !== "derive") continue;
    for (const [name, value] of Object.entries(node.params))
      if (typeof value === "string") node.params[name] = inText(value);
    if (node.kind !== "do") continue;
    if (node.text) node.text = inText(node.text);
    if (node.show) node.show = [...new Set(node.show.map(settle))];
    // "The deadlines for the next 30 days" are rows, since bare dates would say nothing.
    if (node.show?.length === 1 && dated.includes(node.show[0] ?? "") && lexicon.verb(node.verb)?.reaches)
      delete node.show;
    const { cells } = lexicon.verb(node.verb) ?? {};
    if (cells && !node.params[cells]) await fillCells(node, cells, origin, columns, checking);
  }
}
