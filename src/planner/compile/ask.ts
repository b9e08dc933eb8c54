/** Compiles an approval or an offer. */

import { asText, type JsonObject } from "../../common/json.js";
import { capitalize, clip, listOf } from "../../common/words.js";
import { withNames } from "../../language/tokens.js";
import { refOf } from "../../workflow/values/values.js";
import type { Verb } from "../lexicon.js";
import { type Ask, inert, type Node, nodesOf } from "../tree.js";
import { paramsOf } from "./calls.js";
import { callOf } from "./do.js";
import { titleOf } from "./judge.js";
import { OWNER } from "./reads.js";
import { asValue, resolved, type Scope } from "./scope.js";

export function compileAsk({ who, channel, offers }: Ask, scope: Scope, next: Node[]): JsonObject[] {
  const { lexicon, items } = scope;
  const audience = { ...(who.length > 0 && { approvers: who }), ...(channel && { channel }) };
  const actions = capitalize(listOf(nodesOf(offers ?? next, "do").map((node) => titleOf(node, lexicon))) || "go ahead");
  if (offers) {
    const [first, ...then] = offers
      .map((node) => callOf(node, { ...scope, inRule: true }))
      .map(({ action = "", params }) => ({ action, ...(params && { params }) }));
    const option = {
      id: "yes",
      label: clip(actions.replace(/ an? /, " "), 75),
      ...first,
      ...(then.length > 0 && { then }),
    };
    return [
      {
        id: scope.newId("ask"),
        action: "interrupt",
        present: items?.kind.shown ?? [],
        ...audience,
        options: [option, "skip"],
      },
    ];
  }
  const owner = lexicon.verb(OWNER) as Verb;
  const about =
    items || scope.result ? paramsOf({ kind: "do", verb: OWNER, params: {}, spans: [] }, owner, scope).text : undefined;
  const own = nodesOf(next, "do").flatMap(({ text }) => (text ? [resolved(text, scope)] : []));
  const lines = [
    `${inert(withNames(actions))}?`,
    ...own,
    refOf(about) ? `{{${refOf(about)}}}` : asText((about as JsonObject | undefined)?.$template ?? about),
  ];
  return [
    {
      id: scope.newId("approval"),
      action: "approval",
      ...audience,
      params: { message: asValue(lines.filter(Boolean).join("\n")) },
    },
  ];
}
