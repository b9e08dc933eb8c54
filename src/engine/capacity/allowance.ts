import { Room, type Tenant } from "../../common/room.js";
import { describeSize, heapShare, MB } from "../../common/size.js";
import type { Run } from "../../store/runs/runs.js";
import { LimitReached } from "../passes/outcome.js";

const MAX_RUN_BYTES = 256 * MB;
/** A run this small never waits for memory. */
export const SMALL_RUN_BYTES = 128 * 1024;

/** The part of the heap that one worker's runs share. */
export class RunMemory {
  readonly runBytes: number;
  readonly room: Room;

  constructor(heapBytes: number) {
    this.runBytes = Math.min(MAX_RUN_BYTES, heapShare(4, heapBytes));
    this.room = new Room(heapBytes / 32);
  }
}

/** Counts the bytes of one run against its limits, and against what the runs beside it hold. */
export class Allowance {
  readonly valueBytes: number;
  private readonly tenant: Tenant;

  constructor(
    private readonly run: Pick<Run, "bytes">,
    private readonly memory: RunMemory,
  ) {
    this.valueBytes = memory.runBytes / 4;
    this.tenant = memory.room.tenant();
  }

  /** Never refuses, since what a call has done must be recorded. The next step is what the limit stops. */
  spend(bytes: number): void {
    this.run.bytes += bytes;
  }

  assertValueFits(bytes: number): void {
    if (bytes <= this.valueBytes) return;
    const limit = describeSize(this.valueBytes);
    throw new LimitReached(`A step's data passed the limit of ${limit}. Pass on only the fields that are needed.`);
  }

  assertRunFits(): void {
    if (this.run.bytes <= this.memory.runBytes) return;
    const limit = describeSize(this.memory.runBytes);
    throw new LimitReached(`It reached its limit of ${limit} of data. Handle fewer items at once, or smaller fields.`);
  }

  hasRoom(more = 0): boolean {
    const bytes = this.run.bytes + more;
    return bytes <= SMALL_RUN_BYTES || this.tenant.tryGrow(bytes);
  }

  waitForRoom(more: number, signal: AbortSignal): Promise<void> {
    return this.tenant.grow(this.run.bytes + more, signal);
  }

  release(): void {
    this.tenant.leave();
  }
}
