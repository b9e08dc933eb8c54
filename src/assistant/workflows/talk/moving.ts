import type { Turn } from "../../conversation/turn.js";
import { moveSchedules } from "../operations/timezones.js";

export async function followZone(turn: Turn, from: string, to: string): Promise<void> {
  const { outcomes } = await turn.carryOut(moveSchedules, { from, to });
  if (outcomes.length === 0) return turn.say(`None of your personal schedules is still on ${from} time.`);
  const summary = `Moving your schedules to ${to} time:`;
  turn.show({ summary, blocks: [{ lines: [summary, ...outcomes] }] });
}
