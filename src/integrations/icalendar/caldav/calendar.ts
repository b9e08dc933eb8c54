import type { Calendar, CalendarEvent } from "../../../calendar/calendar.js";
import { DAY } from "../../../common/duration.js";
import { ActionError, beforeWriting } from "../../../common/errors.js";
import { instant } from "../../../common/instant.js";
import { quote } from "../../../common/words.js";
import { type Opening, READ_ONLY_SERVER } from "../account.js";
import { type CalendarFile, eventsBetween, firstEventIn, readBytes, readText, writeBlock } from "../format/index.js";
import { MAX_BYTES } from "../format/limits.js";
import type { Download } from "../kept.js";
import { failureOf, NothingThere, tooLarge } from "../requests.js";
import { type CalendarHome, type Collection, collectionsAt, whereBlocksGo } from "./collections.js";
import type { Dav } from "./dav.js";

const GONE = [404, 410];
const WEEK = 7 * DAY;
/** A server does not know the owner's zone, and most do not follow a move of "this and future" occurrences. */
const MARGIN_WEEKS = 4;

/** Whole weeks, so that one look after another asks the same. Repeats are expanded here: not every server does it rightly. */
function queryFor(from: number, to: number): string {
  const written = (week: number): string => instant(week * WEEK).replace(/[-:]|\.\d+/g, "");
  const range = `start="${written(Math.floor(from / WEEK) - MARGIN_WEEKS)}" end="${written(Math.ceil(to / WEEK) + MARGIN_WEEKS)}"`;
  const filter = `<c:comp-filter name="VCALENDAR"><c:comp-filter name="VEVENT"><c:time-range ${range}/></c:comp-filter></c:comp-filter>`;
  return `<d:prop><d:getetag/><c:calendar-data/></d:prop><c:filter>${filter}</c:filter>`;
}

export function openCalDav(dav: Dav, home: CalendarHome, { kept, key, now, reader }: Opening): Calendar {
  async function own(signal?: AbortSignal): Promise<Collection[]> {
    const collections = (await collectionsAt(dav, home, signal)).filter(({ isShared }) => !isShared);
    if (collections.length === 0) throw new NothingThere(`You have no calendar at ${dav.host} any more.`);
    return collections;
  }

  async function read({ url, version, name }: Collection, query: string, signal: AbortSignal): Promise<Download> {
    const slot = `${key} ${url} ${query}`;
    const known = kept.get(slot);
    if (version && known?.etag === version) return known;
    const { resources, bytes } = await dav.query(url, query, signal);
    const texts = resources.flatMap(({ properties }) => properties.get("calendar-data")?.text || []);
    // Some servers list the calendar itself among its events.
    if (texts.length < resources.filter(({ href }) => !href.endsWith("/")).length)
      throw new ActionError("unavailable", `${dav.host} listed events of ${quote(name)} without their content.`);
    const files = texts.length > 0 ? await readText(texts.join("\n")) : [];
    const fresh = { files, bytes, at: now(), etag: version };
    if (version) kept.set(slot, fresh);
    return fresh;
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
      for (const collection of await own(signal)) {
        const found = await read(collection, queryFor(from, to), signal);
        bytes += found.bytes;
        if (bytes > MAX_BYTES) throw tooLarge(dav.host);
        files = files.concat(found.files);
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
