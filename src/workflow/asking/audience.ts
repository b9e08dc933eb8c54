import { describeDuration, parseDuration } from "../../common/duration.js";
import { listOf } from "../../common/words.js";
import { outlineOf } from "../analysis/outline.js";
import type { Match } from "../catalog/action.js";
import { type Lookup, lookupsIn } from "../catalog/finding.js";
import type { Catalog } from "../catalog/index.js";
import type { Definition } from "../format/definition.js";
import type { Audience } from "../format/steps.js";

/** Where a question goes besides its approvers, with every name resolved. */
export interface Route {
  channel?: string | undefined;
  escalation?: { afterMs: number; to: Match[] } | undefined;
}

/** Questions share a card only when this text is the same. */
export function packRoute(route: Route): string {
  return route.channel || route.escalation ? JSON.stringify(route) : "";
}

export function unpackRoute(packed: string): Route {
  return packed ? JSON.parse(packed) : {};
}

/** People and channels are found as the Slack actions find them. Undefined where the catalog has no Slack. */
export function lookupFor(catalog: Catalog, input: "person" | "channel", name: string): Lookup | undefined {
  const action = catalog.actions.get(input === "person" ? "slack.send_dm" : "slack.post_message");
  return action && lookupsIn(action.finds, { [input]: name }, false)[0];
}

/** Every person and channel that a definition's questions name. */
export function audienceLookups(definition: Definition, catalog: Catalog): { lookup: Lookup; path: string }[] {
  return outlineOf(definition).all.flatMap((node) => {
    if (node.kind !== "gate" && node.kind !== "approval") return [];
    const named = [
      ["approvers", "person", node.approvers],
      ["escalate.to", "person", node.escalate?.to],
      ["channel", "channel", node.channel ? [node.channel] : []],
    ] as const;
    return named.flatMap(([field, input, names = []]) =>
      names
        .flatMap((name) => lookupFor(catalog, input, name) ?? [])
        .map((lookup) => ({ lookup, path: `${node.at}.${field}` })),
    );
  });
}

function lengthOf(written: string): string {
  return describeDuration(parseDuration(written) ?? 0);
}

/** What a preview adds after "Ask you to choose". Each sentence comes with a space before it. */
export function describeAudience({ channel, escalate, expires_after }: Audience): string {
  const place = channel && (/^[#<@]|^https:/.test(channel) ? channel : `#${channel}`);
  return [
    place && ` I ask in ${place}, so everyone there sees the questions, with item titles and details.`,
    escalate &&
      ` With no answer after ${lengthOf(escalate.after)}, I also ask ${listOf(escalate.to)}, who can then answer.`,
    expires_after && ` After ${lengthOf(expires_after)} the question expires, and I do nothing.`,
  ].join("");
}
