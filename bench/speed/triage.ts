import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { PACKAGE } from "../chaos/replica.js";
import { triageOf } from "../learning/triage.js";
import { type Defer, median, type Row, repeat, shown, until, withCleanUp } from "./measure.js";
import { scratchFolder, startService } from "./service.js";

const MAILS = 2000;
const TRIALS = 3;
const MAX_RATIO = 2.5;
/** The SpamAssassin corpus numbers its files. The odd ones are kept unseen. */
const MAIL_FILE = /(^|\/)\d*[02468]\.\w+\.txt$|\.eml$/;

/** Spread evenly, so that every part of the corpus has its share. */
function sampleOf(corpus: string) {
  const names = readdirSync(corpus, { recursive: true, encoding: "utf8" })
    .filter((name) => MAIL_FILE.test(name))
    .sort();
  if (names.length < MAILS) throw new Error(`${corpus} holds ${names.length} mails, and ${MAILS} are needed.`);
  return Array.from({ length: MAILS }, (_, index) => join(corpus, names[Math.floor((index * names.length) / MAILS)]));
}

async function trial(defer: Defer, files: string[], parser: string) {
  const inbox = scratchFolder(defer);
  for (const [index, file] of files.entries()) copyFileSync(file, join(inbox, `${index}.eml`));
  const parseMs = Number(execFileSync(process.execPath, [parser, inbox], { encoding: "utf8" }));

  const service = await startService(defer, { ERRAND_MAIL_DIR: inbox, ERRAND_MAIL_ADDRESS: "you@example.com" });
  await service.install(triageOf(MAILS));
  const before = service.cpuMs();
  await service.api("POST", "workflows/triage/run", {});
  await until(
    "the triage",
    () => service.number("select count(*) from runs where status in ('queued', 'running')") === 0,
    100,
  );
  const triageMs = service.cpuMs() - before;
  const archived = readdirSync(join(inbox, "archive")).length;
  const asked = service.number("select count(*) from gates");
  if (archived + asked !== MAILS)
    throw new Error(`Of ${MAILS} mails, ${archived} were archived and ${asked} asked about.`);
  return { parseMs, triageMs, archived, asked, ratio: triageMs / parseMs };
}

/** Both sides are a fresh process of built code, and both load the parser while they are measured. */
export async function triage(): Promise<Row[]> {
  const measure = `First triage of ${shown(MAILS)} real mails, in CPU, against parsing them alone`;
  const target = `at most ${MAX_RATIO} times`;
  const corpus = process.env.MAIL_CORPUS;
  if (!corpus)
    return [{ measure, figure: "Set MAIL_CORPUS to a folder of real mail. See docs/operations.md.", target }];
  const files = sampleOf(corpus);
  const outfile = join(PACKAGE, "parse-alone.js");
  const entryPoints = [fileURLToPath(new URL("parse-alone.ts", import.meta.url))];
  buildSync({ entryPoints, outfile, bundle: true, packages: "external", platform: "node", format: "esm" });
  const trials = await repeat(TRIALS, () => withCleanUp((defer) => trial(defer, files, outfile)));
  const [ratio, triageMs, parseMs] = (["ratio", "triageMs", "parseMs"] as const).map((key) =>
    median(trials.map((each) => each[key])),
  );
  const { archived, asked } = trials[0];
  const figure = `${shown(triageMs / 1000, 1)} s against ${shown(parseMs / 1000, 1)} s, ${shown(ratio, 1)} times; ${shown(archived)} archived, ${shown(asked)} asked about`;
  return [{ measure, figure, target, met: ratio <= MAX_RATIO }];
}
