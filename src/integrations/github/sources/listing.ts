import { z } from "zod";
import type { EventSource, Watch } from "../../../workflow/catalog/event-source.js";
import { type Happening, type History, latestIn, pollHistory } from "../../../workflow/catalog/high-water.js";
import { type GitHub, readPages } from "../api.js";
import { repositoryInput, repositoryPath } from "../repositories.js";

export const watchInput = z.object({ repository: repositoryInput.describe("the GitHub repository to watch") });

const envelope = z.looseObject({ id: z.number() });
type Envelope = z.infer<typeof envelope>;

/** One of a repository's lists, newest first. */
export interface Listing<Entry> {
  path: string;
  query?: Record<string, string>;
  /** The key that holds the entries, if the reply is not a bare list. */
  within?: string;
  /** The field that says when it happened. An entry without it has not happened yet. */
  time: string;
  /** An entry may happen this long after `created_at`, by which the list is sorted. */
  lagMs?: number;
  entry: z.ZodType<Entry>;
  noun: string;
  /** Tells apart several happenings of one entry. */
  version?(entry: Entry): string;
  event(entry: Entry, repository: string): Happening["event"];
}

export function historyOf<Entry>(listing: Listing<Entry>, github: GitHub, { found, signal }: Watch): History {
  const { within, time, lagMs = 0, query = {} } = listing;
  const repository = found("repository").id;
  const reply = z.preprocess((body) => (within ? Object(body)[within] : body), z.array(envelope));
  const happeningOf = (raw: Envelope): Happening => {
    const at = Date.parse(String(raw[time]));
    const entry = listing.entry.safeParse(raw).data;
    const key = `${repository}${listing.path}/${raw.id}`;
    if (!entry) return { key, at, unreadable: String(raw.html_url ?? `${listing.noun} of ${repository}`) };
    return { key: `${key}/${listing.version?.(entry) ?? ""}`, at, event: listing.event(entry, repository) };
  };
  return async (from) => {
    const { entries, more } = await readPages(
      github,
      { path: `${repositoryPath(github, repository)}${listing.path}`, query, reply, signal },
      (raw) => from === undefined || (Boolean(raw[time]) && Date.parse(String(raw.created_at)) + lagMs < from),
    );
    return { happenings: entries.map(happeningOf).filter(({ at }) => !Number.isNaN(at)), more };
  };
}

export function polling<Input extends z.ZodObject>(
  history: (params: z.output<Input>, github: GitHub, watch: Watch) => History,
): Pick<EventSource<GitHub, Input>, "poll" | "sample"> {
  return {
    poll: (params, github, watch, cursor) => pollHistory("GitHub", history(params, github, watch), watch, cursor),
    sample: (params, github, watch) => latestIn(history(params, github, watch)),
  };
}
