import { MINUTE, SECOND } from "../../common/duration.js";
import type { JsonObject } from "../../common/json.js";
import type { Bindings } from "../../store/schema.js";
import type { CatalogAction } from "../../workflow/catalog/index.js";
import { Shares } from "./shares.js";

export const BUSY_WAIT_MS = SECOND;
const MAX_STAGGER_MS = 5 * MINUTE;

/** Names what a call waits on: an account of a service, a tool server or a host. Undefined if it stays in Errand. */
export function connectionOf(
  { action, input }: { action: CatalogAction; input: JsonObject },
  { accounts }: Bindings,
): string | undefined {
  if (action.pure) return undefined;
  const { name } = action.integration;
  const host = typeof input.url === "string" ? URL.parse(input.url)?.host : undefined;
  return `${name}/${action.serverInput ? input[action.serverInput] : (accounts[name] ?? host ?? "")}`;
}

/** Bounds the calls under way on each connection, so that a slow service cannot occupy every worker. */
export class Traffic {
  /** Connections that left a write in doubt, and have not been seen to work since. */
  readonly failing = new Set<string>();
  private readonly calls: Shares;
  private readonly turnedAway = new Map<string, { connection: string; until: number }>();
  private readonly nextTurns = new Map<string, number>();

  constructor(
    places: number,
    private readonly now: () => number,
  ) {
    this.calls = new Shares(places);
  }

  /** Workflows that just found no room. Starting more of their runs would only park those too. */
  get stalled(): string[] {
    for (const [workflowId, { until }] of this.turnedAway)
      if (until <= this.now() || until > this.now() + BUSY_WAIT_MS) this.turnedAway.delete(workflowId);
    return [...this.turnedAway.keys()];
  }

  /**
   * Lengthens a pause so that calls which met one rate limit come back a second apart. Coming back together, all but
   * a few would meet it again, however long they had waited.
   */
  stagger(line: string, pauseMs: number): number {
    const now = this.now();
    for (const [each, at] of this.nextTurns) if (at <= now) this.nextTurns.delete(each);
    const extraMs = Math.max((this.nextTurns.get(line) ?? 0) - now - pauseMs, 0);
    const afterMs = pauseMs + (extraMs > MAX_STAGGER_MS ? 0 : extraMs);
    this.nextTurns.set(line, now + afterMs + SECOND);
    return afterMs;
  }

  enter(connection: string, workflowId: string): boolean {
    if (this.calls.take(connection)) return true;
    this.turnedAway.set(workflowId, { connection, until: this.now() + BUSY_WAIT_MS });
    return false;
  }

  leave(connection: string): void {
    this.calls.giveBack(connection);
    for (const [workflowId, wanted] of this.turnedAway) {
      if (wanted.connection === connection) this.turnedAway.delete(workflowId);
    }
  }
}
