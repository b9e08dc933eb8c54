import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import { SECOND } from "../common/duration.js";
import { listOf } from "../common/words.js";

const MAX_PAGES = 50;
const MAX_HEAP_MB = 256;
/** Unpacked streams lie outside the thread's heap, so the growth of the whole process is watched too. */
const LIMITS = { ms: 20 * SECOND, growthBytes: 768 * 1024 * 1024 };
/** A scanner or a signing service may stamp a line or two on a scan. */
const MAX_STAMP_LENGTH = 200;
const TOO_HEAVY = "takes too much time or memory to read";

/** `problem` ends “It …”. */
export type PdfText = { text: string } | { problem: string };

type Reply = { text?: string; scans?: number[]; lostFont?: boolean } | { error: string };

const READER = `
const { parentPort, workerData: { library, bytes, maxPages, maxLength, maxStamp } } = require("node:worker_threads");
const { getDocumentProxy, getResolvedPDFJS, extractText } = require(library);
// The library leaves out the text of a font that it can't decode, and says so only in a warning.
let lostFont = false;
console.warn = (warning) => (lostFont ||= /loadFont - .* failed/.test(warning));
// What is filled into a form is no part of its pages' text.
const filledIn = async (pdf) =>
  Object.values((await pdf.getFieldObjects()) ?? {})
    .flat()
    .flatMap(({ name, value }) => (value && value !== "Off" ? name + ": " + value : []));
// A picture is a unit square, so its area is the determinant of the transforms in force.
async function pictureShare(page) {
  const { OPS } = await getResolvedPDFJS();
  const { fnArray, argsArray } = await page.getOperatorList();
  const scaleOf = (matrix) => (matrix ? Math.abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]) : 1);
  const saved = [];
  let [scale, area] = [1, 0];
  for (const [at, op] of fnArray.entries()) {
    if (op === OPS.save || op === OPS.paintFormXObjectBegin) saved.push(scale);
    if (op === OPS.restore || op === OPS.paintFormXObjectEnd) scale = saved.pop() ?? 1;
    if (op === OPS.transform) scale *= scaleOf(argsArray[at]);
    if (op === OPS.paintFormXObjectBegin) scale *= scaleOf(argsArray[at][0]);
    if ([OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject].includes(op)) area += scale;
  }
  const [left, bottom, right, top] = page.view;
  return area / ((right - left) * (top - bottom));
}
async function read(pdf) {
  if (pdf.numPages > maxPages) return {};
  const pages = (await extractText(pdf)).text;
  const scans = [];
  for (const [at, text] of pages.entries()) {
    const share = text.length > maxStamp ? 0 : await pictureShare(await pdf.getPage(at + 1));
    if (share > (text.trim() ? 0.5 : 0.1)) scans.push(at + 1);
  }
  return { text: [...pages, ...(await filledIn(pdf))].join("\\n").slice(0, maxLength), scans, lostFont };
}
getDocumentProxy(bytes, { isEvalSupported: false, stopAtErrors: true, verbosity: 1 })
  .then(read)
  .catch((error) => ({ error: error.name }))
  .then((reply) => parentPort.postMessage(reply));
`;

function textIn(reply: Reply): PdfText {
  if ("error" in reply) return { problem: reply.error === "PasswordException" ? "needs a password" : "is damaged" };
  if (reply.text === undefined) return { problem: `has over ${MAX_PAGES} pages` };
  if (reply.lostFont) return { problem: "has text in a font that I can't decode, such as a Chinese or Japanese one" };
  const text = reply.text.replaceAll("\0", "").trim();
  if (!text) return { problem: "holds no text, and may be a scan" };
  const { scans = [] } = reply;
  const pages = `${scans.length > 1 ? "pages" : "page"} ${listOf(scans.map(String))}`;
  return scans.length > 0 ? { problem: `has a scan or picture in place of text on ${pages}` } : { text };
}

/** Ending a thread is the only sure way to stop a parser that a file has sent astray. */
async function readInThread(
  content: Uint8Array,
  maxLength: number,
  signal: AbortSignal,
  limits: typeof LIMITS,
): Promise<PdfText> {
  signal.throwIfAborted();
  const library = createRequire(import.meta.url).resolve("unpdf");
  const workerData = {
    library,
    bytes: new Uint8Array(content),
    maxPages: MAX_PAGES,
    maxLength,
    maxStamp: MAX_STAMP_LENGTH,
  };
  const resourceLimits = { maxOldGenerationSizeMb: MAX_HEAP_MB };
  const worker = new Worker(READER, { eval: true, env: {}, execArgv: [], workerData, resourceLimits });
  const [deadline, most] = [performance.now() + limits.ms, process.memoryUsage.rss() + limits.growthBytes];
  const stopIfOver = (): void => {
    if (signal.aborted || performance.now() > deadline || process.memoryUsage.rss() > most) void worker.terminate();
  };
  const watch = setInterval(stopIfOver, 50);
  worker.once("online", stopIfOver);
  const read = await new Promise<PdfText>((resolve) => {
    worker.once("message", (reply: Reply) => resolve(textIn(reply)));
    worker.on("error", ({ code }: NodeJS.ErrnoException) =>
      resolve({ problem: code === "ERR_WORKER_OUT_OF_MEMORY" ? TOO_HEAVY : "is damaged" }),
    );
    worker.once("exit", () => resolve({ problem: TOO_HEAVY }));
  });
  clearInterval(watch);
  await worker.terminate();
  signal.throwIfAborted();
  return read;
}

let queue: Promise<unknown> = Promise.resolve();

/** One file at a time, so that the limits hold for all runs together. */
export function pdfText(
  content: Uint8Array,
  maxLength: number,
  signal: AbortSignal,
  limits = LIMITS,
): Promise<PdfText> {
  const reading = queue.then(() => readInThread(content, maxLength, signal, limits));
  queue = reading.catch(() => {});
  return reading;
}
