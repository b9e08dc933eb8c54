import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import { SECOND } from "../common/duration.js";

const MAX_PAGES = 50;
const MAX_SECONDS = 20;
const MAX_HEAP_MB = 256;
/** Unpacked streams lie outside the thread's heap, so the growth of the whole process is watched too. */
const MAX_GROWTH_BYTES = 768 * 1024 * 1024;
const TOO_HEAVY = "takes too much time or memory to read";

/** `problem` ends “It …”. */
export type PdfText = { text: string } | { problem: string };

type Reply = { pages: number; text?: string } | { error: string };

const READER = `
const { parentPort, workerData: { library, bytes, maxPages, maxLength } } = require("node:worker_threads");
const { getDocumentProxy, extractText } = require(library);
// What is filled into a form is no part of its pages' text.
const filledIn = async (pdf) =>
  Object.values((await pdf.getFieldObjects()) ?? {})
    .flat()
    .flatMap(({ name, value }) => (value && value !== "Off" ? name + ": " + value : []));
const textOf = async (pdf) => [...(await extractText(pdf)).text, ...(await filledIn(pdf))].join("\\n");
getDocumentProxy(bytes, { isEvalSupported: false, stopAtErrors: true, verbosity: 0 })
  .then(async (pdf) => ({
    pages: pdf.numPages,
    text: pdf.numPages > maxPages ? undefined : (await textOf(pdf)).slice(0, maxLength),
  }))
  .catch((error) => ({ error: error.name }))
  .then((reply) => parentPort.postMessage(reply));
`;

function textIn(reply: Reply): PdfText {
  if ("error" in reply) return { problem: reply.error === "PasswordException" ? "needs a password" : "is damaged" };
  if (reply.text === undefined) return { problem: `has over ${MAX_PAGES} pages` };
  const text = reply.text.replaceAll("\0", "").trim();
  return text ? { text } : { problem: "holds no text, and may be a scan" };
}

/** Ending a thread is the only sure way to stop a parser that a file has sent astray. */
async function readInThread(content: Uint8Array, maxLength: number, signal: AbortSignal): Promise<PdfText> {
  signal.throwIfAborted();
  const library = createRequire(import.meta.url).resolve("unpdf");
  const workerData = { library, bytes: new Uint8Array(content), maxPages: MAX_PAGES, maxLength };
  const resourceLimits = { maxOldGenerationSizeMb: MAX_HEAP_MB };
  const worker = new Worker(READER, { eval: true, env: {}, execArgv: [], workerData, resourceLimits });
  const [deadline, most] = [performance.now() + MAX_SECONDS * SECOND, process.memoryUsage.rss() + MAX_GROWTH_BYTES];
  const watch = setInterval(() => {
    if (signal.aborted || performance.now() > deadline || process.memoryUsage.rss() > most) void worker.terminate();
  }, 50);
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
export function pdfText(content: Uint8Array, maxLength: number, signal: AbortSignal): Promise<PdfText> {
  const reading = queue.then(() => readInThread(content, maxLength, signal));
  queue = reading.catch(() => {});
  return reading;
}
