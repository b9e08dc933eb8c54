import { Refusal } from "../../common/errors.js";
import { toWall } from "../../common/wall-clock.js";
import { listOf, quote } from "../../common/words.js";
import { readZoneName } from "../../language/when/zones.js";
import { isTimezone } from "../../schedule/problems.js";

const MAX_NAME_LENGTH = 64;
const ABBREVIATION = /^([a-z][sd]t|art|[ae]ct)$/i;
const SEASONS = [Date.UTC(2025, 0, 15), Date.UTC(2025, 6, 15)];

/** The zone that a person means by a name, a city or an abbreviation, as in a schedule: BST is London's clock all year. */
export function zoneMeant(written: string, homeZone: string): string {
  const text = written.trim();
  const { zone, zoneDoubt } = (text.length <= MAX_NAME_LENGTH && readZoneName(text, homeZone)) || {};
  if (zone) return zone;
  // Some devices give an old name, such as Japan or EST5EDT, which has only one meaning.
  if (text.length > 3 && isTimezone(text)) return text;
  const message = zoneDoubt?.answers.length
    ? `${zoneDoubt.question} Write ${listOf(zoneDoubt.answers, "or")}.`
    : `${quote(text)} is not a time zone that I know. Use a name such as Europe/Amsterdam.`;
  throw new Refusal("invalid", message, [{ path: "timezone", message }]);
}

export function keepSameTime(one: string, other: string): boolean {
  return SEASONS.every((at) => toWall(at, one) === toWall(at, other));
}

/**
 * A definition's zone is taken as written, which makes BST Bangladesh, and gives EST no summer time. For such a one,
 * this gives the zone that someone in `homeZone` means, if that is clear.
 */
export function misreadZone(written: string, homeZone: string): { meant: string | undefined } | undefined {
  if (!ABBREVIATION.test(written) || !isTimezone(written)) return undefined;
  const meant = readZoneName(written, homeZone)?.zone;
  return meant && keepSameTime(meant, written) ? undefined : { meant };
}

export function misleadingZone(written: string): string | undefined {
  const misread = misreadZone(written, "UTC");
  const example = misread?.meant ?? "Europe/Amsterdam";
  return misread && `The time zone ${quote(written)} has several meanings. Use a name such as ${example}.`;
}
