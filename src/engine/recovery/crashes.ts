import { Room } from "../../common/room.js";
import { CRASHES_BEFORE_SUSPICION } from "../../store/runs/leases.js";
import type { Run } from "../../store/runs/runs.js";
import { failed, type Outcome } from "../passes/outcome.js";
import type { Pass } from "../passes/pass.js";

const MAX_CRASHES = 5;
const SET_ASIDE = `Errand went down ${MAX_CRASHES} times in a row while working on this run, so I set it aside. It may need more memory than Errand has. Try it again with less data, or ask your admin.`;

/**
 * Stops a run that kills its process from doing so for ever. Every run in that process goes down with it, so those
 * under suspicion take turns, and only the one whose turn it was is blamed.
 */
export class CrashGuard {
  private readonly turns = new Room(0);
  private readonly cutOff = new Set<string>();

  /** The pass ended unsaved while the process lived, as in an outage of the database, so its lapsed lease is no crash. */
  excuse(run: Run): void {
    this.cutOff.add(run.id);
  }

  around(pass: Pass, work: () => Promise<Outcome>): Promise<Outcome> {
    if (this.cutOff.delete(pass.run.id)) pass.run.crashes = 0;
    return pass.run.crashes < CRASHES_BEFORE_SUSPICION ? work() : this.inTurn(pass, work);
  }

  private async inTurn(pass: Pass, work: () => Promise<Outcome>): Promise<Outcome> {
    if (pass.run.crashes >= MAX_CRASHES) return failed(SET_ASIDE);
    const turn = this.turns.tenant();
    try {
      await pass.idle((signal) => turn.grow(1, signal));
      // Counted beforehand, because a crash leaves no chance to.
      pass.run.crashes += 1;
      await pass.commit();
      return await work();
    } finally {
      turn.leave();
    }
  }
}
