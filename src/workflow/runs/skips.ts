import { count } from "../../common/words.js";

/** What a run left out. Its sentences hold counts and no content, because a channel may read them in a digest. */
export interface Skips {
  /** Items that an earlier run had taken, and that have not changed since. */
  handled?: number;
  /** Deliveries that an open question is already about. */
  asking?: number;
  /** By step id, what a limit kept out. */
  cuts?: Record<string, string>;
  /** This run takes up what its parent had no room for. */
  carriedOn?: boolean;
  /** A read that stopped at its limit and can be taken further, until the run has decided whether to. */
  backlog?: { stepId: string; read: number; rest: string; ifLeft: string } | undefined;
}

export function describeRepeats(skips: Skips | null): string[] {
  const { handled = 0, asking = 0 } = skips ?? {};
  return [
    handled > 0 && `Skipped ${count(handled, "repeat")} of what I have already taken up.`,
    asking > 0 && `Skipped ${count(asking, "repeat")} of what I am already asking about.`,
  ].filter((sentence) => sentence !== false);
}

export function describeCuts(skips: Skips | null): string[] {
  return [...new Set(Object.values(skips?.cuts ?? {}))];
}
