// The compiler lists the imports, so type-only and lazy ones count, resolved just as they are for the type check.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { writesInTalk } from "./talk-writes.mjs";

/** Lowest first. A folder imports from itself and from the rows before its own. */
const ROWS = [
  ["common", "package-files.ts"],
  ["schedule"],
  ["workflow"],
  ["language"],
  ["store", "model", "net"],
  ["mail", "calendar"],
  ["integrations", "learning"],
  ["planner", "engine", "triggers"],
  ["assistant"],
  ["surfaces"],
  ["cli.ts", "app.ts", "config.ts", "commands", "wiring"],
];
const TOP_ROW = ROWS.length - 1;
const SPLIT_BY_SUBFOLDER = ["integrations", "surfaces"];
const EXCEPTIONS = ["surfaces/web -> surfaces/http"];
/** A context carries the store, so it can be reached with no import. */
const USES_STORE = /\.store\b|\bstore\.\w+[(<]|\.tx[(<]|[{,]\s*store\s*[,}]/;
const TSC = fileURLToPath(new URL("../node_modules/typescript/bin/tsc", import.meta.url));

/** Each module under `src`, with the modules that it imports. */
function importGraph(project, src) {
  const options = { cwd: project, encoding: "utf8", maxBuffer: 2 ** 28 };
  const { stdout } = spawnSync(process.execPath, [TSC, "-p", ".", "--listFilesOnly", "--explainFiles"], options);
  const nameOf = (path) => relative(src, resolve(project, path)).replaceAll(sep, "/");
  const listed = stdout
    .trim()
    .split(/\r?\n(?=\S)/)
    .map((entry) => ({ file: nameOf(entry.split(/\r?\n/)[0]), entry }))
    .filter(({ file }) => !file.startsWith("../"));
  const graph = new Map(listed.map(({ file }) => [file, new Set()]));
  for (const { file, entry } of listed) {
    for (const [, importer] of entry.matchAll(/ from file '([^']+)'/g)) graph.get(nameOf(importer))?.add(file);
  }
  return graph;
}

function layerOf(file) {
  const [top, sub] = file.split("/");
  const row = ROWS.findIndex((names) => names.includes(top));
  return { row, top, folder: SPLIT_BY_SUBFOLDER.includes(top) ? `${top}/${sub}` : top };
}

function mayImport(from, to) {
  if (to.row < from.row || from.row === TOP_ROW) return true;
  return from.folder === to.folder || EXCEPTIONS.includes(`${from.folder} -> ${to.folder}`);
}

function* problemsOf(file, imports, code) {
  const from = layerOf(file);
  if (from.row < 0) return yield `${file} is in no row. Add its folder to scripts/check-layers.mjs.`;
  const isSurface = from.top === "surfaces";
  if (from.row < TOP_ROW && /\bprocess\.env\b/.test(code)) {
    yield `${file} reads process.env. Add a setting to config.ts and pass it in.`;
  }
  if (isSurface && USES_STORE.test(code)) yield `${file} uses the store. Move that work to assistant/.`;
  if (imports.size === 0 && /^import .* from "\./m.test(code)) yield `The check saw none of the imports of ${file}.`;
  for (const imported of imports) {
    const to = layerOf(imported);
    if (!mayImport(from, to)) yield `${file} imports ${imported}, which is not below it.`;
    if (isSurface && to.top === "store") yield `${file} imports ${imported}. A surface goes through assistant/.`;
  }
}

/** One cycle for each import that leads back to a module on the way to it. */
function cyclesIn(graph) {
  const cycles = [];
  const done = new Set();
  function walk(file, path) {
    if (path.includes(file)) cycles.push([...path.slice(path.indexOf(file)), file]);
    else if (!done.has(file)) {
      for (const imported of graph.get(file)) walk(imported, [...path, file]);
      done.add(file);
    }
  }
  for (const file of [...graph.keys()].sort()) walk(file, []);
  return cycles;
}

const project = resolve(process.argv[2] ?? ".");
const src = join(project, "src");
const graph = importGraph(project, src);
const files = readdirSync(src, { recursive: true })
  .filter((name) => /\.tsx?$/.test(name))
  .map((name) => name.replaceAll(sep, "/"));
const sources = new Map(files.map((file) => [file, readFileSync(join(src, file), "utf8")]));

const problems = [
  ...files.flatMap((file) =>
    graph.has(file) ? [...problemsOf(file, graph.get(file), sources.get(file))] : `The check did not see ${file}.`,
  ),
  ...writesInTalk(sources),
  ...cyclesIn(graph).map((cycle) => `There is a cycle: ${cycle.join(" -> ")}.`),
];
for (const problem of problems) console.error(problem);
if (problems.length > 0) process.exit(1);
const imports = [...graph.values()].reduce((sum, { size }) => sum + size, 0);
console.log(`Layers hold: ${graph.size} modules, ${imports} imports, no cycles.`);
