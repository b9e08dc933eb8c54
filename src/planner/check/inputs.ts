/** A missing value is a question, and a default is a stated assumption. */

import { asText, isEmpty, type Json, type JsonObject } from "../../common/json.js";
import { says } from "../../language/patterns.js";
import { Scan } from "../../language/scan.js";
import { plainText, type Token, withNames } from "../../language/tokens.js";
import { readerOf } from "../../language/values/index.js";
import { listOf } from "../../language/values/lists.js";
import { isGlue, NEGATIONS, trimmed } from "../../language/words.js";
import type { InputWording } from "../../workflow/catalog/wording.js";
import { isTitled } from "../compile/calls.js";
import { combined, isSkipped, takeInputs } from "../grammar/inputs.js";
import { withPlaceholders } from "../grammar/orders/content.js";
import { deliver } from "../grammar/orders/delivery.js";
import { recipientsIn } from "../grammar/orders/recipients.js";
import type { Verb } from "../lexicon.js";
import { recipeNamed } from "../recipes/index.js";
import { type Chore, type Do, isToItem, type Node, nodesOf, rewrite } from "../tree.js";
import { ask, type Checking } from "./asking.js";
import { eventOrigin, type Origin, withOrigins } from "./sources.js";

const FREE_FORM = ["name", "proper", "words", "quote"];

/** An answer may be the bare value, or say it as a request would: "the Budget sheet". */
export function fromAnswer(answer: string, input: InputWording, { lexicon }: Checking): Json | undefined {
  const tokens = trimmed(lexicon.read(answer));
  const { type = "words", lasting } = input;
  const isUnsure =
    tokens.some(({ word, value }) => NEGATIONS.has(word) && value.toLowerCase() === value) ||
    tokens.some(({ word }) => word === "idk");
  if (type !== "words" && isUnsure) return undefined;
  const scan = new Scan(tokens);
  if (type === "link" && !says(tokens, "<page>|<domain>")) return undefined;
  const { value } = takeInputs(scan, { value: input }, answer);
  if (value !== undefined && scan.unread().length === 0) return value;
  if (!input.type && input.cases && input.choices) return value || undefined;
  const said = tokens.filter((token) => !isGlue(token));
  if (lasting)
    return said.length === 1 && !says(said, "<repository>")
      ? said[0]?.value.replace(/^(?:https?:\/\/[^/]+\/|@)/, "")
      : undefined;
  if (type === "channel" && said.length === 1 && said[0]?.kind === "word") return `#${said[0].word}`;
  const bare = new Scan(tokens);
  const values = bare.take("_", listOf(readerOf(type, answer)))?.values.flat();
  if (values && bare.unread().length === 0 && (input.many || values.length === 1)) return combined(values, input);
  return FREE_FORM.includes(type) && answer.length <= 200 ? plainText(answer) : undefined;
}

function fillInputs(
  params: JsonObject,
  inputs: Record<string, InputWording>,
  skip: (name: string, input: InputWording) => boolean,
  checking: Checking,
): void {
  const { request, notes, lasting: kept } = checking;
  for (const [name, input] of Object.entries(inputs)) {
    const { ask: text, choices = [], note, lasting, optional, unless = "", isField } = input;
    if (lasting && !isEmpty(params[name])) kept[lasting] = asText(params[name]);
    if (
      !isEmpty(params[name]) ||
      skip(name, input) ||
      isSkipped(input, params) ||
      (optional && params[name] === undefined) ||
      params[unless] !== undefined
    )
      continue;
    const remembered = lasting && !request.answers?.[lasting] ? request.remembered?.[lasting] : undefined;
    if (remembered)
      notes.push(
        `You are ${remembered} on GitHub, as you told me before. If not, ask again and add “my GitHub login is …”.`,
      );
    const asked =
      text && !remembered
        ? ask(checking, { field: lasting ?? name, text, choices }, (answer) => fromAnswer(answer, input, checking))
        : undefined;
    const value = remembered ?? asked ?? input.default;
    if (value !== undefined) params[name] = isField && asked ? `{{@path.${asText(value)}}}` : value;
    if (lasting && asked) kept[lasting] = asText(asked);
    if (note && !text) notes.push(note);
  }
}

async function addressOf(name: string, checking: Checking): Promise<string | undefined> {
  const { request, context, lexicon } = checking;
  const known = name === "me" ? request.email : name && (await context.addressOf?.(name));
  const who = withNames(name).replace(/^<.*/, "that person").replace(/^my /i, "your ");
  const text =
    name === "me"
      ? "What is your mail address?"
      : name
        ? `What is the mail address of ${who}?`
        : "Which address should it go to?";
  const read = (answer: string): string | undefined =>
    lexicon
      .read(answer)
      .filter(({ kind }) => kind === "address")
      .map(({ value }) => value)
      .join(", ") ||
    (/^me$/i.test(answer) && request.email) ||
    undefined;
  return (
    known ||
    ask(
      checking,
      { field: name ? `address of ${who}` : "to", text, choices: !name && request.email ? ["Me"] : [] },
      read,
    )
  );
}

/** Gives the nodes that take the place of one that has no recipient yet. */
async function withRecipient(
  node: Do,
  { reaches, takes }: Verb,
  origin: Origin | undefined,
  checking: Checking,
): Promise<Node[]> {
  if (!reaches || !("input" in reaches)) return [node];
  const named = asText(node.params[reaches.input]);
  if (reaches.who === "address" && !/.@.*\.|\{\{/.test(named))
    node.params[reaches.input] = (await addressOf(named, checking)) ?? "";
  if (named || reaches.who === "address") return [node];
  const question = {
    field: "to",
    text: "Where should it go? Name a channel, mention a person, or say “me”.",
    choices: ["Me"],
  };
  const recipients = ask(checking, question, (answer) => {
    const found = recipientsIn(answer, checking.lexicon);
    return found.length > 0
      ? found
      : /^[a-z][\w-]*$/.test(answer)
        ? [{ who: "channel" as const, name: `#${answer}` }]
        : undefined;
  });
  return recipients
    ? deliver(node, recipients, {
        lexicon: checking.lexicon,
        kind: origin?.source.gives,
        byMail: false,
        passesOn: takes !== undefined,
      })
    : [node];
}

function checkText(node: Do, verb: Verb, origin: Origin | undefined, hasItems: boolean, checking: Checking): void {
  const { carries, inputs = {} } = verb;
  const input = inputs[carries ?? ""];
  // A row holds notes about its person, and is no letter to them.
  const isToRow = isToItem(node) && Boolean(origin?.source.gives.openAt);
  const isNeeded =
    node.text === "" ||
    (node.text === undefined &&
      !node.show &&
      isEmpty(node.params[carries ?? ""]) &&
      (input?.ask !== undefined || isToRow || (!hasItems && !verb.makes?.includes("doc"))));
  if (!carries || !isNeeded) {
    if (carries && input?.note && node.text === undefined && !node.show) checking.notes.push(input.note);
    return;
  }
  const text = input?.ask ?? (isTitled(verb) ? `What should the ${verb.makes} be called?` : "What should it say?");
  const field =
    checking.questions.some((asked) => asked.field.startsWith("message")) && input?.ask
      ? `message to ${node.spans[0]?.start}`
      : "message";
  const words = ask(checking, { field, text, choices: [] }, (answer) => {
    const [only, more] = checking.lexicon.read(answer) as [Token, Token?];
    return only?.kind === "quote" && !more ? only.value : plainText(answer);
  });
  node.text = words === undefined ? "" : withPlaceholders(words, hasItems);
}

export async function checkInputs(chore: Chore, checking: Checking): Promise<void> {
  const { lexicon } = checking;
  const event = chore.when.kind === "event" ? eventOrigin(chore, lexicon) : undefined;
  if (event) fillInputs(event.params, event.source.inputs ?? {}, () => false, checking);
  const replacements = new Map<Node, Node[]>();
  const inRecipe = new Set(nodesOf(chore.steps, "recipe").flatMap(({ steps }) => nodesOf(steps, "do")));
  for (const { node, origin } of withOrigins(chore, lexicon)) {
    if (node.written) continue;
    if (node.kind === "read") fillInputs(node.params, origin?.source.inputs ?? {}, () => false, checking);
    if (node.kind === "derive" || node.kind === "recipe") {
      const { inputs = {}, recipe } = recipeNamed(node.kind === "derive" ? node.verb : node.name, lexicon) ?? {};
      fillInputs(node.params, inputs, () => false, checking);
      if (recipe?.note) checking.notes.push(recipe.note);
    }
    const verb = node.kind === "do" ? lexicon.verb(node.verb) : undefined;
    if (node.kind !== "do" || !verb) continue;
    const isGiven = (name: string, { fromKind }: InputWording): boolean =>
      (name === verb.carries && !verb.inputs?.[name]?.type) ||
      (name === verb.carries && node.text !== undefined) ||
      fromKind?.includes(origin?.source.gives.noun ?? "") === true;
    // Cells are in the sheet that was just read, unless another is named.
    for (const [name, { fromSource }] of Object.entries(verb.inputs ?? {}))
      if ((fromSource || verb.inputs?.range) && origin?.params[name]) node.params[name] ??= origin.params[name];
    fillInputs(node.params, verb.inputs ?? {}, isGiven, checking);
    const nodes = await withRecipient(node, verb, origin, checking);
    for (const each of nodesOf(nodes, "do"))
      checkText(each, verb, origin, origin !== undefined || inRecipe.has(node), checking);
    replacements.set(node, nodes);
  }
  rewrite(chore.steps, (node) => replacements.get(node) ?? [node]);
}
