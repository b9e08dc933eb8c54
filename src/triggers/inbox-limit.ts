import { SECOND } from "../common/duration.js";
import { countQueued } from "../store/runs/queue.js";
import type { Tx } from "../store/store.js";
import type { Workflow } from "../store/workflows/workflows.js";

/** Also how far each further replica can take an inbox past its limit. */
const MAX_BETWEEN_COUNTS = 1000;

/** Counts a workflow's queued runs only once the room that the last count found is used up, or once a second if full. */
export class InboxLimit {
  private readonly known = new Map<string, { room: number; fullUntil: number }>();

  constructor(readonly runs: number) {}

  async admits(tx: Tx, workflow: Workflow): Promise<boolean> {
    let inbox = this.known.get(workflow.id);
    if (!inbox || (inbox.room <= 0 && (inbox.fullUntil <= tx.now || inbox.fullUntil > tx.now + SECOND))) {
      const room = Math.min(this.runs - (await countQueued(tx, workflow)), MAX_BETWEEN_COUNTS);
      // Another post may have counted meanwhile, and taken a place that this count did not see.
      const latest = this.known.get(workflow.id);
      inbox = latest && latest !== inbox ? latest : { room, fullUntil: room > 0 ? 0 : tx.now + SECOND };
      this.known.set(workflow.id, inbox);
    }
    inbox.room -= 1;
    return inbox.room >= 0;
  }
}
