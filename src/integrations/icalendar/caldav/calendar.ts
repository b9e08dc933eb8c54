import type { Calendar, CalendarEvent } from "../../../calendar/calendar.js";
import { DAY } from "../../../common/duration.js";
import { ActionError, beforeWriting } from "../../../common/errors.js";
import { instant } from "../../../common/instant.js";
import { quote } from "../../../common/words.js";
import { type Opening, READ_ONLY_SERVER } from "../account.js";
import { type CalendarFile, eventsBetween, firstEventIn, readBytes, readText, writeBlock } from "../format/index.js";
import { MAX_BYTES } from "../format/limits.js";
import type { Download } from "../kept.js";
import { failureOf, NothingThere, TurnedDown, tooLarge } from "../requests.js";
import { type CalendarHome, type Collection, collectionsAt, whereBlocksGo } from "./collections.js";
import type { Dav } from "./dav.js";

type Found = Pick<Download, "files" | "bytes">;

const GONE = [404, 410];
const WEEK = 7 * DAY;
/** A server does not know the owner's zone, and places a series as if its occurrences had not been moved. */
const MARGIN_WEEKS = 4;
/** Ways to ask for series with moved occurrences, tried in turn: the first may bring too much, and some servers refuse both. */
const MOVED = [
  '<c:prop-filter name="RECURRENCE-ID"/>',
  '<c:prop-filter name="RECURRENCE-ID"><c:param-filter name="RANGE"/></c:prop-filter>',
  "",
];

function queryFor(condition: string): string {
  const filter = `<c:comp-filter name="VCALENDAR"><c:comp-filter name="VEVENT">${condition}</c:comp-filter></c:comp-filter>`;
  return `<d:prop><d:getetag/><c:calendar-data/></d:prop><c:filter>${filter}</c:filter>`;
}

/** Whole weeks, so that one look after another asks the same. Repeats are expanded here: not every server does it rightly. */
function around(from: number, to: number): string {
  const written = (week: number): string => instant(week * WEEK).replace(/[-:]|\.\d+/g, "");
  return `<c:time-range start="${written(Math.floor(from / WEEK) - MARGIN_WEEKS)}" end="${written(Math.ceil(to / WEEK) + MARGIN_WEEKS)}"/>`;
}

/** Half the margin leaves room for zones, and for an event's length. */
function hasFarMove({ events }: CalendarFile): boolean {
  const moves = [...events.values()].flat().map(({ start, replaces = start }) => start.wall - replaces.wall);
  return moves.some((move) => Math.abs(move) > (MARGIN_WEEKS * WEEK) / 2);
}

export function openCalDav(dav: Dav, home: CalendarHome, { kept, key, now, reader }: Opening): Calendar {
  async function own(signal?: AbortSignal): Promise<Collection[]> {
    const collections = (await collectionsAt(dav, home, signal)).filter(({ isShared }) => !isShared);
    if (collections.length === 0) throw new NothingThere(`You have no calendar at ${dav.host} any more.`);
    return collections;
  }

  async function unlessKept({ url, version }: Collection, name: string, fetch: () => Promise<Found>): Promise<Found> {
    const slot = `${key} ${url} ${name}`;
    const known = kept.get(slot);
    if (version && known?.etag === version) return known;
    const fresh = await fetch();
    if (version) kept.set(slot, { ...fresh, at: now(), etag: version });
    return fresh;
  }

  async function read({ url, name }: Collection, condition: string, signal: AbortSignal): Promise<Found> {
    const { resources, bytes } = await dav.query(url, queryFor(condition), signal);
    const texts = resources.flatMap(({ properties }) => properties.get("calendar-data")?.text || []);
    // Some servers list the calendar itself among its events.
    if (texts.length < resources.filter(({ href }) => !href.endsWith("/")).length)
      throw new ActionError("unavailable", `${dav.host} listed events of ${quote(name)} without their content.`);
    return { files: texts.length > 0 ? await readText(texts.join("\n")) : [], bytes };
  }

  /** The series that a search by time may miss, since they have moved past the margin. */
  async function farMoved(collection: Collection, signal: AbortSignal): Promise<Found> {
    for (const condition of MOVED) {
      try {
        const all = await read(collection, condition, signal);
        const files = all.files.filter(hasFarMove);
        return { files, bytes: files.length && Math.ceil((all.bytes * files.length) / all.files.length) };
      } catch (error) {
        if (!(error instanceof ActionError) || error instanceof TurnedDown || error.code === "rate_limited")
          throw error;
        // Any server can list all events, so there only a calendar too large to read is passed over.
        if (!condition && error.code !== "refused") throw error;
      }
    }
    return { files: [], bytes: 0 };
  }

  /** On every calendar, since a person may have moved the block. */
  async function locate(
    id: string,
    collections: Collection[],
    signal?: AbortSignal,
  ): Promise<{ url: string; event: CalendarEvent | undefined } | undefined> {
    for (const collection of collections.filter(({ isWritable }) => isWritable)) {
      const url = `${collection.url}${encodeURIComponent(id)}.ics`;
      const reply = await dav.send({ url, signal });
      if (GONE.includes(reply.status)) continue;
      if (reply.status !== 200) throw failureOf(reply);
      const event = await firstEventIn(await readBytes(reply.body, reply.headers.get("content-type")), reader);
      return { url, event: event && { ...event, id } };
    }
    return undefined;
  }

  return {
    probe: () => own(),
    async between(from, to, signal) {
      let files: CalendarFile[] = [];
      let bytes = 0;
      const period = around(from, to);
      for (const collection of await own(signal)) {
        const near = await unlessKept(collection, period, () => read(collection, period, signal));
        const far = await unlessKept(collection, "moved", () => farMoved(collection, signal));
        bytes += near.bytes + far.bytes;
        if (bytes > MAX_BYTES) throw tooLarge(dav.host);
        files = files.concat(near.files, far.files);
      }
      return eventsBetween(files, from, to, reader);
    },
    async add(block, signal) {
      const collections = await own(signal).catch(beforeWriting);
      const earlier = await locate(block.key, collections, signal).catch(beforeWriting);
      if (earlier?.event) return earlier.event;
      const target = whereBlocksGo(collections, home);
      if (!target) throw new ActionError("scope_missing", READ_ONLY_SERVER);
      const body = writeBlock(block, now());
      const headers = { "content-type": "text/calendar; charset=utf-8", "if-none-match": "*" };
      const reply = await dav.send({ url: `${target.url}${block.key}.ics`, method: "PUT", headers, body, signal });
      if (reply.status === 403)
        throw new ActionError(
          "scope_missing",
          `${dav.host} does not let you add to ${quote(target.name)}. Connect a calendar that you can change.`,
        );
      // 412 says that another try has put it there.
      if (reply.status >= 300 && reply.status !== 412) throw failureOf(reply);
      return (await firstEventIn(await readText(body), reader)) as CalendarEvent;
    },
    find: async (id) => (await locate(id, await own()))?.event,
    async remove(id) {
      const found = await locate(id, await own());
      const reply = found && (await dav.send({ url: found.url, method: "DELETE" }));
      if (reply && reply.status >= 300 && !GONE.includes(reply.status)) throw failureOf(reply);
    },
  };
}
