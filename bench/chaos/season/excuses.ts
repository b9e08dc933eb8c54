import { DateTime } from "luxon";
import { DAY, HOUR, SECOND } from "../../../src/common/duration.js";
import { type Duty, finishTime, strikesOf } from "./duties.js";
import type { Told } from "./evidence.js";
import type { Trouble } from "./script.js";
import type { Lull } from "./season.js";
import { type Chore, KINDS, type Kind, marksIn, SLOT_HOURS, VISIT_MS } from "./team.js";
import type { Service } from "./weather.js";

export type Excuse = "reported" | "turned off" | "restored";

/** How long after a trouble its work may still be catching up: a backoff, and then a person's next visit. */
const AFTERMATH_MS = HOUR + VISIT_MS;
const NEEDED_BY: Record<Service, readonly Kind[]> = {
  google: ["triage", "invoices"],
  linear: ["invoices", "alerts", "requests"],
  model: ["triage"],
  slack: KINDS,
};
const SAYS_UNDONE = /fail|missed|couldn't|could not|didn't|did nothing|left out|skipped|gave up/i;
const MISSED = /missed (?:its run on|(\d+) runs from) (\w+ \d+ \w+, \d+:\d\d [AP]M)/;
const UNHEARD = /couldn't read some of what happened from (\w+ \d+ \w+, \d+:\d\d [AP]M) on/;
const COUNTS_SLOTS = /(\d+) runs? failed|: Failed|skipped a run/;
const COUNTS_MORE = /and (\d+) more/;

/** The only reasons for which a duty may go undone. */
export class Excuses {
  /** How many more duties each message can account for by a count alone. */
  private readonly room = new Map<Told, number>();

  constructor(
    private readonly told: Told[],
    private readonly lulls: Lull[],
    private readonly troubles: Trouble[],
  ) {}

  for(duty: Duty): Excuse | undefined {
    const lull = this.lulls.find((each) => this.interrupts(each, duty));
    if (lull && lull.backedUpAt === undefined) return "turned off";
    const toOwner = this.told.filter(({ to }) => to === duty.chore.owner);
    const tellsOfRestore = ({ at, text }: Told): boolean =>
      at + SECOND >= (lull?.from ?? 0) && text.includes("restored from a backup");
    if (lull && toOwner.some(tellsOfRestore)) return "restored";
    const reports = toOwner.filter(({ text }) => text.includes(duty.chore.name));
    const isReported =
      reports.some((told) => names(told, duty) || dates(told, duty) || spans(told, duty)) ||
      reports.some((told) => this.counts(told, duty));
    return isReported ? "reported" : undefined;
  }

  /** When a duty should be done, given the troubles that it met. */
  deadlineOf({ chore, at }: Duty): number {
    let deadline = finishTime(chore, at);
    for (const trouble of this.troubles.toSorted((a, b) => a.at - b.at)) {
      // A triage that a fast clock has set off early does not run again at its own time.
      const until = trouble.until + (trouble.kind === "jump" && chore.kind === "triage" ? Math.max(trouble.by, 0) : 0);
      const meets = trouble.at <= deadline && until >= at && holdsUp(trouble, chore);
      if (meets) deadline = Math.max(deadline, finishTime(chore, until + AFTERMATH_MS));
    }
    return deadline;
  }

  /** It came while its workflow was off, or could still have been under way when that began. */
  private interrupts({ chore, from, until }: Lull, duty: Duty): boolean {
    return chore === duty.chore && duty.at <= until && this.deadlineOf(duty) >= from;
  }

  /** "3 runs failed" stands for three slots of the two days before it, and a list of failures for as many as it leaves out. */
  private counts(told: Told, { chore, at }: Duty): boolean {
    if (told.at + SECOND < at || told.at > at + 2 * DAY) return false;
    const slots = SLOT_HOURS[chore.kind] && COUNTS_SLOTS.exec(told.text);
    const unlisted = SAYS_UNDONE.test(headingOf(told)) ? COUNTS_MORE.exec(told.text)?.[1] : 0;
    const room = this.room.get(told) ?? Number(slots ? (slots[1] ?? 1) : (unlisted ?? 0));
    this.room.set(told, room - 1);
    return room > 0;
  }
}

function holdsUp(trouble: Trouble, chore: Chore): boolean {
  if (trouble.kind === "weather") return NEEDED_BY[trouble.service].includes(chore.kind);
  // Nobody answers a workflow's questions while it is off.
  if (trouble.kind === "off") return trouble.chore === chore;
  return trouble.kind === "stop" || trouble.kind === "jump";
}

function headingOf({ text }: Told): string {
  return text.split("\n")[0] ?? "";
}

/** A question or a digest names items too, so the message has to open by saying that something was not done. */
function names(told: Told, { mark }: Duty): boolean {
  return SAYS_UNDONE.test(headingOf(told)) && marksIn(told.text).includes(mark);
}

/** Slack messages that could not be read are given as all those from a time on, until the report. */
function spans(told: Told, { chore, at }: Duty): boolean {
  const from = chore.kind === "requests" && UNHEARD.exec(told.text)?.[1];
  if (!from) return false;
  const { zone } = chore.owner;
  const { year } = DateTime.fromMillis(at, { zone });
  const start = DateTime.fromFormat(`${year} ${from}`, "yyyy ccc d LLL, h:mm a", { zone, locale: "en-US" });
  return start.toMillis() <= at && at <= told.at;
}

/** A slot is named by its time on the owner's clock, alone or as one of so many from an earlier time on. */
function dates(told: Told, { chore, at }: Duty): boolean {
  const words = (time: number): string =>
    DateTime.fromMillis(time, { zone: chore.owner.zone, locale: "en-US" }).toFormat("ccc d LLL, h:mm a");
  if (!SLOT_HOURS[chore.kind] || !SAYS_UNDONE.test(headingOf(told))) return false;
  const [, runs = 1, first] = MISSED.exec(told.text) ?? [];
  if (!first) return told.text.includes(words(at));
  return strikesOf(chore, SLOT_HOURS[chore.kind], at).slice(-Number(runs)).map(words).includes(first);
}
