import { isTimezone } from "../../schedule/problems.js";
import { describeZone } from "../../schedule/zone-names.js";
import { Cursor } from "./cursor.js";
import type { Facts } from "./facts.js";
import { scheduleTokens } from "./tokens.js";
import { FUNCTION_WORDS, is } from "./vocabulary.js";

/** Abbreviations mean the region's wall clock all year. Names stand alone after a time; places need "time". */
const REGIONS: [zone: string, names: string, places?: string][] = [
  ["UTC", "utc|gmt|z|zulu"],
  // These come first, as "central" and "eastern" alone are American.
  ["Europe/Berlin", "cet, cest, central european|europe", "german|germany|munich"],
  ["Europe/Athens", "eet, eest, eastern european|europe"],
  ["America/Los_Angeles", "pt, pst, pdt, [us] pacific", "sf, san francisco, california, seattle, la, west coast"],
  ["America/Denver", "mt, mst, mdt, [us] mountain"],
  ["America/Chicago", "ct, cst, cdt, [us] central", "texas|austin|dallas"],
  ["America/New_York", "et, est, edt, [us] eastern", "ny, nyc, boston, east coast, miami"],
  ["Europe/London", "bst|uk", "british|england"],
  ["Asia/Kolkata", "india", "indian|kolkata|delhi|mumbai|bangalore|bengaluru|pune|chennai|hyderabad"],
  ["Asia/Tokyo", "jst", "japan"],
  ["Asia/Seoul", "kst", "korea"],
  ["Asia/Singapore", "sgt"],
  ["Asia/Hong_Kong", "hkt", "hk"],
  ["Asia/Shanghai", "china", "beijing"],
  ["Asia/Manila", "pht", "philippine|philippines"],
  ["Australia/Sydney", "aest, aedt, aet, australian eastern"],
  ["Australia/Perth", "awst"],
  ["Pacific/Auckland", "nzt|nzst|nzdt|nz", "new zealand, wellington"],
  ["America/Sao_Paulo", "brt", "brazil, são paulo"],
  ["Africa/Johannesburg", "sast", "south africa, cape town"],
  ["Africa/Lagos", "wat", "nigeria"],
  ["Pacific/Honolulu", "hst", "hawaii"],
  ["Europe/Dublin", "irish", "ireland"],
  ["Asia/Jerusalem", "israel", "tel aviv"],
];
const IST_ZONES = ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"];
/** Abbreviations that have a second meaning for people who live nearer to it. */
const RIVALS: [name: string, homes: RegExp, zones: string[]][] = [
  ["cst", /^(Asia|Australia)\//, ["America/Chicago", "Asia/Shanghai"]],
  ["pst", /Manila/, ["America/Los_Angeles", "Asia/Manila"]],
  ["bst", /Dhaka/, ["Europe/London", "Asia/Dhaka"]],
  ["est", /^Australia\//, ["America/New_York", "Australia/Sydney"]],
];
const TIME = "time [zone], timezone, summer|standard|daylight time";

let cities: Map<string, string> | undefined;

function zoneOfCity(name: string): string | undefined {
  cities ??= new Map(
    Intl.supportedValuesOf("timeZone").flatMap((zone) =>
      [zone, describeZone(zone)].map(
        (named) => [named.replace(/.*\//, "").replaceAll("_", " ").toLowerCase(), named] as const,
      ),
    ),
  );
  return cities.get(name);
}

export function isCity(name: string): boolean {
  return zoneOfCity(name) !== undefined;
}

function askZone(name: string, answers: string[]): Facts {
  return { zoneDoubt: { question: `Which time zone do you mean by ${name}?`, answers } };
}

function readUtcOffset(cursor: Cursor): Facts | undefined {
  const sign = cursor.next();
  const { kind, value, raw, start } = cursor.next();
  if (!["+", "-"].includes(sign.raw) || start !== sign.end || !(value >= 0)) return undefined;
  // The Etc names count westward, so their signs are reversed.
  const zone = `Etc/GMT${sign.raw === "+" ? "-" : "+"}${value}`;
  if (sign.raw === "+" && raw.endsWith("5:30")) return { zone: "Asia/Kolkata" };
  return (kind === "number" || raw.endsWith(":00")) && isTimezone(zone)
    ? { zone }
    : askZone(`UTC${sign.raw}${raw}`, []);
}

export function readZone(cursor: Cursor): Facts | undefined {
  const { followsPhrase, homeZone } = cursor;
  if (cursor.take("my|local|our time, my local time, my timezone, my time zone")) return { zone: homeZone };
  const livesThere = cursor.take("im in, i am in");
  const hasIn = cursor.take("in");
  const first = cursor.peek();
  if (first.kind !== "word") return undefined;
  if (first.raw.includes("/")) return isTimezone(cursor.next().raw) ? { zone: first.raw } : askZone(first.raw, []);
  const isOrdered = cursor.peek(-1).word === "use" && first.raw.length > 2;
  if (!followsPhrase && !livesThere && !isOrdered && cursor.peek(1).word !== "time" && cursor.peek(2).word !== "time")
    return undefined;
  if (cursor.take("ist")) {
    const isHome = [...IST_ZONES, "Asia/Calcutta"].includes(homeZone);
    return isHome ? { zone: homeZone } : askZone("IST", IST_ZONES);
  }
  const rivals = RIVALS.find(([name, homes]) => homes.test(homeZone) && cursor.take(name));
  if (rivals) return askZone(first.raw.toUpperCase(), rivals[2]);
  for (const [zone, names, places = names] of REGIONS) {
    const isNamed = cursor.take(names);
    if (!isNamed && !cursor.take(places)) continue;
    if (!cursor.take(TIME) && (!(followsPhrase || (isOrdered && isNamed)) || (hasIn && !isNamed))) return undefined;
    return (zone === "UTC" && cursor.read(readUtcOffset)) || { zone };
  }
  const pair = zoneOfCity(`${first.word} ${cursor.peek(1).word}`);
  const zone = pair ?? zoneOfCity(first.word);
  cursor.at += pair ? 2 : 1;
  const saysTime = cursor.take(TIME);
  if (zone) return saysTime || livesThere || (followsPhrase && !hasIn) ? { zone } : undefined;
  const isAfterClock = /^(\d|[ap]m$|noon)/.test(cursor.peek(saysTime ? -3 : -2).word);
  const looksLikeZone = saysTime
    ? !FUNCTION_WORDS.has(first.word) && !is(first, "every|next|last")
    : /^[A-Z]{1,2}[SD]T$/.test(first.raw) && first.raw !== "POST";
  return isAfterClock && looksLikeZone ? askZone(`${first.raw}${saysTime ? " time" : ""}`, []) : undefined;
}

/** A text that is a zone and nothing else, read as it would be after a time of day. */
export function readZoneName(text: string, homeZone: string): Facts | undefined {
  if (text.includes("/")) {
    if (!isTimezone(text)) return undefined;
    const spelled = new Intl.DateTimeFormat("en", { timeZone: text }).resolvedOptions().timeZone;
    return { zone: spelled.toLowerCase() === text.toLowerCase() ? spelled : text };
  }
  const cursor = new Cursor(scheduleTokens(text), 0, homeZone);
  cursor.followsPhrase = true;
  const read = readZone(cursor);
  return cursor.at >= cursor.tokens.length ? read : undefined;
}
