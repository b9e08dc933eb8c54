import { MINUTE } from "../../common/duration.js";

/** Measures by the clock, except across a jump of it. */
export class Stopwatch {
  private shown: number;
  private steady = performance.now();

  constructor(private readonly now: () => number) {
    this.shown = now();
  }

  /** The time since the last lap. */
  lap(): number {
    const [shown, steady] = [this.now(), performance.now()];
    const [byClock, elapsed] = [shown - this.shown, Math.round(steady - this.steady)];
    [this.shown, this.steady] = [shown, steady];
    return byClock < 0 || byClock - elapsed > MINUTE ? elapsed : byClock;
  }
}
