import { nextFires } from "../../schedule/next-fire.js";
import { describeTiming } from "../../schedule/wording.js";
import { describeZone } from "../../schedule/zone-names.js";
import { askingTimingOf, OWN_ZONES } from "../asking/own-clock.js";
import type { Catalog } from "../catalog/index.js";
import { type Definition, SIGNERS, timingOf } from "../format/definition.js";
import { describeComparison } from "./comparisons.js";
import { describeCall } from "./describe.js";
import { flowsOf, type Surroundings } from "./flows.js";
import { asMention, namesIn, withKnownNames } from "./mentions.js";
import { lineSentences, type PreviewLine } from "./sentences.js";
import { describeShares } from "./shares.js";
import { previewLinesOf } from "./steps.js";

/** The contract that a person agrees to. Code writes it from the definition, so it cannot differ from the run. */
export interface Preview {
  when: string;
  reads: string[];
  automatic: string[];
  asks: string[];
  /** Who gets to see something private, one sentence for each audience. */
  shares: string[];
  reports: string | undefined;
}

export function upcomingRuns(definition: Definition, now: number, amount: number): number[] {
  const timing = timingOf(definition);
  return timing ? nextFires(timing, now, amount) : [];
}

/** The time that a person knows the run at `start` by. */
export function shownTime(start: number, definition: Definition): number {
  const asking = askingTimingOf(definition);
  return (asking && nextFires(asking, start - 1, 1)[0]) ?? start;
}

export function describeTrigger(definition: Definition, catalog: Catalog, known?: Surroundings): string {
  const { trigger } = definition;
  const onlyIf = trigger.filter
    ? `, only if ${describeComparison(trigger.filter, { definition, catalog, owner: known?.owner })}`
    : "";
  const asking = askingTimingOf(definition);
  if (asking) return `${describeTiming(asking)}, ${OWN_ZONES}${onlyIf}`;
  switch (trigger.type) {
    case "cron":
    case "schedule":
      return `${describeTiming(trigger)} (${describeZone(trigger.timezone)})${onlyIf}`;
    case "webhook":
      return trigger.verify
        ? `Whenever ${SIGNERS[trigger.verify.scheme]} sends a webhook signed with the secret ${trigger.verify.secret}${onlyIf}`
        : `Whenever something is sent to its webhook address${onlyIf}`;
    case "event": {
      const source = catalog.events.get(trigger.source);
      return `${source ? describeCall(source, trigger.params) : `On ${trigger.source}`}${onlyIf}`;
    }
    case "manual":
      return `Only when you run it${onlyIf}`;
  }
}

function describeReport({ completion }: Definition): string | undefined {
  if (!completion) return undefined;
  if (completion.notify === "console") return "In your terminal or API conversation.";
  if (completion.notify === "sns") return `To the Amazon SNS topic ${completion.channel ?? "that this server uses"}.`;
  if (!completion.channel) return "To you.";
  return `In ${asMention(completion.channel)}, with ${completion.show_titles ? "counts and each item's title" : "counts only"}.`;
}

/** Mentions that the definition does not name are left in, for a card to look up. */
export function previewOf(definition: Definition, catalog: Catalog, known?: Surroundings): Preview {
  const previewLines = previewLinesOf(definition, catalog, known?.owner);
  const names = namesIn(JSON.stringify(definition));
  const named = (text: string): string => withKnownNames(text, names);
  const sentences = (kind: PreviewLine["kind"]): string[] =>
    lineSentences(previewLines.filter((previewLine) => previewLine.kind === kind)).map(named);
  const reports = describeReport(definition);
  return {
    when: named(describeTrigger(definition, catalog, known)),
    reads: sentences("read"),
    automatic: [...sentences("automatic"), ...sentences("untouched")],
    asks: sentences("ask"),
    shares: describeShares(flowsOf(definition, catalog, known)).map(named),
    reports: reports && named(reports),
  };
}
