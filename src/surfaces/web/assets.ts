import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { Refusal } from "../../common/errors.js";
import { packagePath } from "../../package-files.js";

const TYPES = new Map([
  ["css", "text/css; charset=utf-8"],
  ["js", "text/javascript; charset=utf-8"],
  ["svg", "image/svg+xml"],
]);

/** A library's file is served from where npm put it. The cipher's files import one another by these names. */
const LIBRARY_FILES = new Map([
  ["morphdom.js", "morphdom/dist/morphdom-esm.js"],
  ...["chacha.js", "_arx.js", "_poly1305.js", "utils.js"].map((name) => [name, `@noble/ciphers/${name}`] as const),
]);

function fileOf(name: string): string {
  const inLibrary = LIBRARY_FILES.get(name);
  return inLibrary ? createRequire(import.meta.url).resolve(inLibrary) : packagePath(`public/${name}`);
}

export async function serveAsset(name: string): Promise<Response> {
  const type = TYPES.get(/^[\w-]+\.([a-z]+)$/.exec(name)?.[1] ?? "");
  const text = type && (await readFile(fileOf(name), "utf8").catch(() => undefined));
  if (!type || !text) throw new Refusal("not_found", "There is no such file.");
  return new Response(text, { headers: { "content-type": type, "cache-control": "no-cache" } });
}
