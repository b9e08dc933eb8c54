import { generate, parse } from "css-tree";
import { LRUCache } from "lru-cache";
import { ActionError } from "../../common/errors.js";
import type { GuardedClient } from "../../net/client.js";
import { MAX_CSS_LENGTH, type Sheet } from "./styles.js";

const MAX_SHEETS = 60;
const MAX_IMPORT_DEPTH = 3;
const AT_ONCE = 6;
const ALL_WITHIN_MS = 30_000;
const LIMITS = { timeoutMs: 10_000, maxReplyBytes: MAX_CSS_LENGTH, maxRedirects: 5 };
const HEADERS = { "user-agent": "Errand", accept: "text/css" };

/** A sheet in the page, whose `url` is then the page's, or with no `css` a link to one. */
export type NamedSheet = { url: string; css?: string; media: string[] };
export type Fetching = { client: GuardedClient; signal: AbortSignal };
type Fetched = { url: string; css: string };

/** Stands in for a sheet while its server fails, or all that it hides would be told as new. */
const lastGood = new LRUCache<string, Fetched>({
  maxSize: 2 * MAX_CSS_LENGTH,
  sizeCalculation: ({ url, css }) => url.length + css.length + 200,
});

class PastLimits extends Error {}

function importsIn({ url, css }: Fetched, media: string[]): NamedSheet[] {
  if (!/@import/i.test(css)) return [];
  // Imports count only before the first rule.
  const head = parse(
    css
      .replace(/\/\*.*?(\*\/|$)/gs, "")
      .split("{", 1)[0]
      ?.slice(0, 20_000) ?? "",
  );
  return (head.type === "StyleSheet" ? head.children.toArray() : []).flatMap((node) => {
    if (node.type !== "Atrule" || !/^import$/i.test(node.name) || node.prelude?.type !== "AtrulePrelude") return [];
    const [target, ...rest] = node.prelude.children.toArray();
    if ((target?.type !== "Url" && target?.type !== "String") || !URL.canParse(target.value, url)) return [];
    const queries = rest.filter(({ type }) => type === "MediaQueryList").map((list) => generate(list));
    return [{ url: new URL(target.value, url).href, media: [...media, ...queries] }];
  });
}

/** Undefined for a sheet that a browser would do without, too. */
async function download(url: string, { client, signal }: Fetching): Promise<Fetched | undefined> {
  const reply = await client.request({ url, headers: HEADERS, ...LIMITS, signal });
  if (reply.status >= 500 || reply.status === 429 || reply.status === 408) {
    throw new ActionError("unavailable", `It answered with an error (HTTP ${reply.status}).`);
  }
  if (reply.status >= 300 || /html/i.test(reply.headers.get("content-type") ?? "")) return undefined;
  if (!reply.body) throw new PastLimits();
  const sheet = { url: reply.url, css: new TextDecoder().decode(reply.body) };
  lastGood.set(url, sheet);
  return sheet;
}

/** A page's sheets with those that they import, in the order in which they apply. Undefined when they pass a limit. */
export async function loadSheets(
  named: NamedSheet[],
  page: URL,
  { client, signal }: Fetching,
): Promise<{ sheets: Sheet[]; isComplete: boolean } | undefined> {
  const inTime = AbortSignal.any([signal, AbortSignal.timeout(ALL_WITHIN_MS)]);
  const fetched = new Map<string, Fetched | undefined>();
  let length = 0;

  async function fetchOnce(url: string): Promise<void> {
    const sheet = await download(url, { client, signal: inTime }).catch((error: unknown) => {
      signal.throwIfAborted();
      if (error instanceof PastLimits) throw error;
      if (error instanceof ActionError && error.code === "refused") return undefined;
      // Many a page still links to another site that is long gone.
      if (lastGood.has(url) || new URL(url).origin !== page.origin) return lastGood.get(url);
      throw new ActionError("unavailable", `${page.host} did not send the styles that say what its page shows.`);
    });
    fetched.set(url, sheet);
    length += sheet?.css.length ?? 0;
    if (length > MAX_CSS_LENGTH) throw new PastLimits();
  }

  let links = 0;
  async function expand(list: NamedSheet[], within: string[]): Promise<Sheet[]> {
    const linked = list.filter(({ css }) => css === undefined).map(({ url }) => url);
    links += linked.length;
    if (links > MAX_SHEETS || (linked.length > 0 && within.length > MAX_IMPORT_DEPTH)) throw new PastLimits();
    const wanted = [...new Set(linked)].filter((url) => !fetched.has(url));
    while (wanted.length > 0) await Promise.all(wanted.splice(0, AT_ONCE).map(fetchOnce));
    const sheets: Sheet[] = [];
    for (const { url, css, media } of list) {
      const sheet = css === undefined ? fetched.get(url) : { url, css };
      if (!sheet || within.includes(url)) continue;
      sheets.push(...(await expand(importsIn(sheet, media), [...within, url])), { css: sheet.css, media });
    }
    return sheets;
  }

  try {
    return { sheets: await expand(named, []), isComplete: [...fetched.values()].every(Boolean) };
  } catch (error) {
    if (error instanceof PastLimits) return undefined;
    throw error;
  }
}
