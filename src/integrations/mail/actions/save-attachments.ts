import { createHash } from "node:crypto";
import { z } from "zod";
import { ActionError } from "../../../common/errors.js";
import { contentHash, type Json } from "../../../common/json.js";
import { toWall } from "../../../common/wall-clock.js";
import { count, oneLine } from "../../../common/words.js";
import type { AttachmentStore } from "../../../mail/attachment-store.js";
import type { Mailbox } from "../../../mail/mailbox.js";
import { MAIL_ACCESS, refuseIfUnable } from "../../../mail/mailbox.js";
import { filesIn, parseMail } from "../../../mail/parse.js";
import { threadInput, threadOf, triggeringMessage } from "../../../mail/thread-input.js";
import { MAIL } from "../../../mail/wording/mail-kind.js";
import { dateOf, dayOf } from "../../../schedule/calendar.js";
import { type Action, defineAction } from "../../../workflow/catalog/action.js";
import { listingOf } from "../../../workflow/runs/listing.js";

const MAX_FILES = 200;
/** What people call a kind of file, and the endings that it covers. */
const KINDS = new Map([
  ["jpg", ["jpeg"]],
  ["jpeg", ["jpg"]],
  ["photo", ["image"]],
  ["picture", ["image"]],
  ["word", ["doc", "docx"]],
  ["document", ["pdf", "doc", "docx", "odt"]],
  ["excel", ["xls", "xlsx"]],
  ["spreadsheet", ["xls", "xlsx", "ods", "csv"]],
  ["powerpoint", ["ppt", "pptx"]],
]);

const savedSchema = z.array(z.object({ id: z.string(), name: z.string(), url: z.string() }));

function isWanted(types: string, filename: string, mimeType: string): boolean {
  const words = (types.toLowerCase().match(/[a-z0-9][\w/.+-]*/g) ?? []).flatMap((word) => [
    word,
    word.replace(/s$/, ""),
  ]);
  if (words.length === 0 || words.includes("all") || words.includes("any")) return true;
  return words
    .flatMap((word) => [word, ...(KINDS.get(word) ?? [])])
    .some(
      (word) =>
        filename.toLowerCase().endsWith(`.${word}`) ||
        [mimeType, ...mimeType.split("/")].includes(word.replace(/\/$/, "")),
    );
}

export const saveAttachments = (store: AttachmentStore): Action<Mailbox> =>
  defineAction({
    name: "gmail.save_attachments",
    description:
      "Saves a thread's attachments to a Drive folder, each file once, leaving out pictures inside the text.",
    wording: {
      said: "keep ... ?(attachment|attached|pdf) ... ?(in|on) [?$a] ... ?(drive|folder|<folder>), save|store|download|upload|copy|put|move|file|back|drop|stick|archive|add|dump|send [up] ... ?(attachment|attached|pdf|file) ... ?(to|in|into|on|under) [?$a] ... ?(drive|folder|<folder>) [?folder], save|store|download|upload|backup|back [up] ... ?(attachment|attached|pdf|drive|folder|<folder>), save|store ?($it, the file) ?(in|to|into <name>), copy|put|move|file|send|add|archive|save ... ?(to|in|into) [?$a] ... ?(drive|<folder>) [?folder], put|move|file|sort|send ... ?(to|in|into|under) ... (?folder ?(in|on) [?$a] [?google] ?drive, ?drive ?folder), keep [a copy [of $it]] ?in ... ?(drive|<folder>)",
      title: "save attachments",
      takes: MAIL,
      makes: "saved files",
      reports: "report",
      inputs: {
        monthly: {
          cases: {
            "[sorted|organized|organised|split|filed] [in|into|with|using] ([a] monthly folder|subfolder, [a|one] [separate|new] !<name> folder|subfolder (per, for each|every) month, (a|one [separate|new], separate|new|in|into|with|using|<comma>) folder|subfolder by month), [sorted|organized|organised|split|filed|grouped] by month": true,
          },
        },
        folder: store.folderWording,
        types: {
          cases: {
            pdf: "pdf",
            "image|photo|picture": "images",
            csv: "csv",
            "xlsx|excel": "xlsx, xls",
            spreadsheet: "xlsx, xls, ods, csv",
            docx: "docx",
            zip: "zip",
          },
          many: "joined",
        },
      },
      paraphrases: {
        "?(attachment|pdf ...) goes|go|belongs|belong &(to|in|into ... folder)": "should be saved",
        "sorted|split|grouped|organized|organised|divided ([up] into months, month by month)": "in monthly folders",
        "need saving|filing|storing &(to|in|into|under)": "should be saved",
      },
      implies: "[the] attachment [of|on|in], attached [to], file, [google] drive, a copy",
      example: "Save attachments from billing@example.com to the Invoices folder in Drive",
    },
    input: z.object({
      thread_id: threadInput.describe("the mail whose attachments to save"),
      folder: z.string().min(1).max(2000).describe("the Drive folder to save them in"),
      types: z
        .preprocess((value) => (Array.isArray(value) ? value.join(", ") : value), z.string().max(500))
        .optional()
        .describe("the kinds of file to save, such as “pdf, xlsx” or “images”"),
      monthly: z
        .boolean()
        .default(false)
        .describe("whether each goes in a folder for its mail's month, such as 2027-01"),
      report: z.boolean().default(false).describe("whether to send you the saved files' links"),
    }),
    output: z.object({ files: savedSchema, count: z.int(), folder: z.string() }),
    risk: "external_write",
    effects: [],
    scopes: [MAIL_ACCESS.read],
    alsoNeeds: store.needs,
    safeToRepeat: true,
    destinations: ["folder"],
    finds: {
      folder: {
        ...store.folders,
        search(name, mailbox: Mailbox, actor) {
          refuseIfUnable(mailbox, "gmail.save_attachments");
          return store.folders.search(name, mailbox, actor);
        },
      },
    },
    fromItem: { thread_id: threadOf },
    gives: "saved file",
    passesOn: "the attachments",
    seenBy: ({ folder = "the folder" }) => `anyone who can open ${folder} in Drive`,
    preview: ({ folder, types }) =>
      `Save the mail's attachments${types ? ` (${types})` : ""} to ${folder ? `${folder.replace(/^(my |google )?drive ?\//i, "")} in ` : ""}Drive`,
    aside: ({ monthly, report }) =>
      [monthly === true && "in a folder for each month", report === true && "I send you the links"]
        .filter(Boolean)
        .join("; ") || undefined,
    done: "saved to Drive",
    didNothing: ({ count }) => count === 0,
    produced: ({ files }) => savedSchema.parse(files).map(({ id }) => `drive:${id}`),
    async run({ thread_id, types = "", monthly, report }, mailbox: Mailbox, call) {
      refuseIfUnable(mailbox, "gmail.save_attachments");
      const { signal } = call;
      const folder = call.found("folder");
      const saved = new Map<string, z.output<typeof savedSchema>[number]>();
      const lines: Json[] = [];
      for await (const source of mailbox.incoming(thread_id, triggeringMessage(thread_id, call), signal)) {
        const mail = await parseMail(source);
        if (mail.problem)
          throw new ActionError("refused", `That mail ${mail.problem}, so save its attachments yourself.`);
        const date = dateOf(dayOf(toWall(source.receivedAt, call.owner.timezone)));
        const place = { folderId: folder.id, subfolder: monthly ? date.slice(0, 7) : undefined, date };
        for (const { filename, contentType: mimeType, content: bytes } of filesIn(mail)) {
          if (!isWanted(types, filename, mimeType)) continue;
          const content = new Uint8Array(bytes);
          const key = contentHash([folder.id, thread_id, filename, createHash("sha256").update(content).digest("hex")]);
          if (saved.has(key)) continue;
          if (saved.size === MAX_FILES)
            throw new ActionError(
              "refused",
              `I saved ${MAX_FILES} files from that mail, which is the most. Save the rest yourself.`,
            );
          const file = { ...place, name: oneLine(filename, 255), mimeType, content, key, signal };
          const { id, name, url } = await store.save(file, call);
          saved.set(key, { id, name, url });
          const origin = [
            `From ${mail.from[0]?.address ?? "an unknown sender"}`,
            place.subfolder && `in ${place.subfolder}`,
          ];
          lines.push({ title: name, url, text: origin.filter(Boolean).join(", ") });
        }
      }
      if (report && saved.size > 0)
        call.tellOwner(`I saved ${count(saved.size, "file")} to ${folder.label} in Drive:`, listingOf(lines));
      return { files: [...saved.values()], count: saved.size, folder: folder.label };
    },
  });
