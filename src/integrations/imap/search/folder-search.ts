import type { SearchObject } from "imapflow";
import { LRUCache } from "lru-cache";
import { ActionError } from "../../../common/errors.js";
import { contentHash } from "../../../common/json.js";
import { count } from "../../../common/words.js";
import type { Search } from "../../../mail/mailbox.js";
import { type Mail, parseMail } from "../../../mail/parse.js";
import { type Candidate, matcherFor } from "../../../mail/search/matching.js";
import type { Condition, Term } from "../../../mail/search/query.js";
import { ARCHIVED_LABEL } from "../../../mail/thread-input.js";
import type { ItemRef } from "../../../workflow/item.js";
import { type Copy, has, inEachFolder } from "../filing/filing.js";
import { sameKeyword } from "../filing/keywords.js";
import { ARCHIVED, type Locator } from "../filing/locator.js";
import { type Folder, Folders } from "../folders.js";
import { inChunks, type Link } from "../link.js";
import type { Session } from "../session.js";
import { receivedAtOf } from "../stamp.js";
import { narrowing, spanOf, termsIn } from "./criteria.js";
import { outlineOf } from "./outline.js";
import { around, bySpans, type Span } from "./spans.js";

const MATCHED_AT_ONCE = 100;
const MAX_OPENED = 5000;
const MAX_VERDICTS = 5000;
const ARCHIVED_KEY = ARCHIVED_LABEL.toLowerCase();
const ABOUT_CONTENT = ["words", "from", "to", "cc", "subject", "list", "filename", "attachment"];

type Test = ReturnType<typeof matcherFor>;
type Hit = Pick<Copy, "folder" | "uid" | "receivedAt">;

/** One search under way. */
interface Plan {
  search: Search;
  terms: Term[];
  folders: Folders;
  criteria: SearchObject;
  /** The conditions on what a message says, whose answer never changes, and the others. */
  content: Test;
  state: Test;
  opened: number;
}

const isAboutContent = ({ kind }: Term): boolean => ABOUT_CONTENT.includes(kind);

/** Has the server narrow a search in each folder that it can concern, and then matches what is left itself. */
export class FolderSearch {
  /** Every poll looks at the same recent mail again. */
  private readonly verdicts = new LRUCache<string, boolean>({ max: MAX_VERDICTS });

  constructor(
    private readonly session: Session,
    private readonly locator: Locator,
  ) {}

  async *list(search: Search): AsyncIterable<ItemRef> {
    const { query, now, signal, after = 0, before = Number.POSITIVE_INFINITY } = search;
    const plan = await this.plan(search);
    const whole = spanOf(query.conditions, { after, before }, now);
    const places =
      this.placesOf({ kind: "all", of: query.conditions }, plan) ??
      plan.folders.real.filter(({ role }) => role !== "trash" && role !== "spam");
    const find = (span: Span): Promise<{ folder: Folder; uids: number[] }[]> =>
      this.session.run(signal, async (link) => {
        this.locator.trim();
        const found = [];
        for (const folder of places) found.push({ folder, uids: await this.uidsIn(link, folder, span, whole, plan) });
        return found;
      });
    const listed = new Set<string>();
    for await (const [span, found] of bySpans(whole, now, find)) {
      const hits = await this.session.run(signal, (link) => this.dated(link, found, span));
      for (const chunk of inChunks(hits, MATCHED_AT_ONCE)) {
        for (const copy of await this.session.run(signal, (link) => this.matching(link, chunk, plan))) {
          if (!listed.has(copy.revision)) yield copy;
          listed.add(copy.revision);
        }
      }
    }
  }

  private async plan(search: Search): Promise<Plan> {
    const { query, now, signal } = search;
    const ownAddress = this.session.account.address;
    const testOf = (wanted: boolean): Test => {
      const conditions = query.conditions.filter((each) => termsIn(each).every(isAboutContent) === wanted);
      return matcherFor({ ...query, conditions }, { title: "Your mail server", now, ownAddress });
    };
    return {
      search,
      terms: query.conditions.flatMap(termsIn),
      criteria: { ...narrowing(query.conditions, ownAddress), deleted: false },
      content: testOf(true),
      state: testOf(false),
      opened: 0,
      folders: await this.session.run(signal, (link) => Folders.of(link, "fresh")),
    };
  }

  /** The folders that hold all that matches, or undefined if it may be anywhere. */
  private placesOf(condition: Condition, plan: Plan): Folder[] | undefined {
    const { folders, search } = plan;
    if (condition.kind === "all" || condition.kind === "any") {
      const each = condition.of.map((part) => this.placesOf(part, plan));
      const known = each.filter((places) => places !== undefined);
      if (condition.kind === "any") return known.length === each.length ? [...new Set(known.flat())] : undefined;
      return known.find((places) => !places.includes(folders.inbox)) ?? known[0];
    }
    if (condition.kind === "folder") {
      const roles = condition.folder === "inbox" && search.alsoArchived ? ["archive", "label"] : [];
      return folders.real.filter(({ role }) => ["anywhere", role].includes(condition.folder) || roles.includes(role));
    }
    if (condition.kind !== "label" || condition.value.toLowerCase() === ARCHIVED_KEY) return undefined;
    if (this.session.account.labels === "keywords") return undefined;
    const folder = folders.named(condition.value);
    return folder ? [folder] : [];
  }

  private async uidsIn(link: Link, folder: Folder, span: Span, whole: Span, plan: Plan): Promise<number[]> {
    const index = this.locator.indexOf(folder);
    if (index.isLevelWith(folder) && index.within(span)?.length === 0) return [];
    if (!(await this.locator.open(link, folder))) return [];
    if (span === whole && !Number.isFinite(span.before)) await index.reachBack(link, span.after);
    const criteria = { ...plan.criteria, ...(await this.keywordCriteria(link, plan)) };
    const near = index.within(span)?.map(({ uid }) => uid);
    if (!near) return link.search({ ...around(span), ...criteria });
    if (near.length === 0) return [];
    const wanted = new Set(near);
    const uids = await link.search({ uid: `${near.reduce((a, b) => Math.min(a, b))}:*`, ...criteria });
    return uids.filter((uid) => wanted.has(uid));
  }

  private async keywordCriteria(link: Link, { search }: Plan): Promise<SearchObject> {
    const label = search.query.conditions.find((each): each is Term => each.kind === "label")?.value.toLowerCase();
    if (label === ARCHIVED_KEY) return link.keepsKeywords ? { keyword: ARCHIVED } : {};
    if (!label || this.session.account.labels !== "keywords") return {};
    const known = (await link.keywords()).filter((flag) => sameKeyword(flag, label));
    return known.length > 0 ? { or: known.map((keyword) => ({ keyword })) } : { not: { all: true } };
  }

  /** Newest first. */
  private async dated(link: Link, found: { folder: Folder; uids: number[] }[], span: Span): Promise<Hit[]> {
    const all = found.flatMap(({ folder, uids }) =>
      uids.map((uid) => ({ folder, uid, receivedAt: this.locator.indexOf(folder).known(uid)?.receivedAt ?? -1 })),
    );
    const undated = all.filter(({ receivedAt }) => receivedAt < 0);
    await inEachFolder(link, undated, async (uids, hits) => {
      const times = new Map(
        (await link.fetch(uids, { internalDate: true })).map((row) => [row.uid, receivedAtOf(row)]),
      );
      for (const hit of hits) hit.receivedAt = times.get(hit.uid) ?? Number.NaN;
    });
    return all
      .filter(({ receivedAt }) => receivedAt >= span.after && receivedAt < span.before)
      .sort((a, b) => b.receivedAt - a.receivedAt || b.uid - a.uid);
  }

  private async matching(link: Link, hits: Hit[], plan: Plan): Promise<Copy[]> {
    const matches: Copy[] = [];
    this.locator.trim();
    await inEachFolder(link, hits, async (uids, [hit]) => {
      const { folder } = hit as Hit;
      const index = await this.locator.open(link, folder);
      const copies = await this.locator.copies(link, folder, (await index?.stamps(link, uids)) ?? []);
      const isUnmarked = !link.keepsKeywords && (await this.holdsArchived(folder));
      // The same message may also lie in another folder that the search names.
      const named = plan.terms.flatMap((term) => this.namedBy(term, plan)).filter((other) => other !== folder);
      const threads = await this.locator.threads(
        link,
        [...new Set(copies.map(({ id }) => id))],
        [...new Set(named)],
        "all",
      );
      await inEachFolder(link, copies, async () => {
        const mailOf = this.reader(link, copies, plan);
        for (const copy of copies) {
          const isTwin = (other: Copy): boolean => other.revision === copy.revision && !has(other, "\\Deleted");
          const twins = (threads.get(copy.id) ?? []).filter(isTwin);
          const candidate = this.candidate([copy, ...twins], isUnmarked, plan, () => mailOf(copy));
          if ((await plan.state(candidate)) && (await this.says(copy, candidate, plan))) matches.push(copy);
        }
      });
    });
    return matches.sort((a, b) => b.receivedAt - a.receivedAt || b.uid - a.uid);
  }

  private async holdsArchived({ role, path }: Folder): Promise<boolean> {
    if (role !== "label") return role === "archive";
    return (await this.session.account.filedIn?.list())?.includes(path) === true;
  }

  private namedBy(term: Term, plan: Plan): Folder[] {
    if (term.kind === "folder") return plan.folders.real.filter(({ role }) => role === term.folder);
    return this.placesOf(term, plan) ?? [];
  }

  private candidate(copies: [Copy, ...Copy[]], isUnmarked: boolean, plan: Plan, mail: () => Promise<Mail>): Candidate {
    const [copy] = copies;
    const isArchived = copy.place !== "inbox" && (isUnmarked || has(copy, ARCHIVED));
    const places = [...copies.map(({ place }) => place), ...(isArchived && plan.search.alsoArchived ? ["inbox"] : [])];
    const carries = ({ value }: Term): boolean => {
      if (value.toLowerCase() === ARCHIVED_KEY) return isArchived;
      if (this.session.account.labels === "keywords") return [...copy.flags].some((flag) => sameKeyword(flag, value));
      const path = plan.folders.named(value)?.path;
      return copies.some(({ folder }) => folder.path === path);
    };
    const labels = plan.terms.filter((term) => term.kind === "label" && carries(term)).map(({ value }) => value);
    return {
      receivedAt: copy.receivedAt,
      folder:
        places.find((place) => plan.terms.some((term) => "folder" in term && term.folder === place)) ?? copy.place,
      labels: [...labels, ...(has(copy, "\\Seen") ? [] : ["unread"]), ...(has(copy, "\\Flagged") ? ["starred"] : [])],
      mail,
    };
  }

  private async says({ revision }: Copy, candidate: Candidate, { search, terms, content }: Plan): Promise<boolean> {
    if (!terms.some(isAboutContent)) return true;
    const key = contentHash([revision, search.query.written]);
    const verdict = this.verdicts.get(key) ?? (await content(candidate));
    this.verdicts.set(key, verdict);
    return verdict;
  }

  /** Fetches nothing until a test asks, and then no more than the search needs. */
  private reader(link: Link, copies: Copy[], plan: Plan): (copy: Copy) => Promise<Mail> {
    const kinds = new Set(plan.terms.map(({ kind }) => kind));
    const query = { headers: true, bodyStructure: kinds.has("attachment") || kinds.has("filename") };
    let outlines: ReturnType<Link["fetch"]> | undefined;
    let last: { copy: Copy; mail: Promise<Mail> } | undefined;

    async function read(copy: Copy): Promise<Mail> {
      if (kinds.has("words") && ++plan.opened > MAX_OPENED) {
        const message = `The search would open over ${count(MAX_OPENED, "mail")}. Narrow it, for example with newer_than:30d.`;
        throw new ActionError("refused", message);
      }
      if (kinds.has("words")) return parseMail((await link.source(copy)) ?? vanished());
      outlines ??= link.fetch(
        copies.map(({ uid }) => uid),
        query,
      );
      return outlineOf((await outlines).find(({ uid }) => uid === copy.uid) ?? vanished());
    }
    return (copy) => {
      if (last?.copy !== copy) last = { copy, mail: read(copy) };
      return last.mail;
    };
  }
}

/** A verdict is kept, so none may be reached on a message that moved while it was being read. */
function vanished(): never {
  throw new Error("The message has been moved.");
}
