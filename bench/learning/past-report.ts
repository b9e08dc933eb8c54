import { mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DAY, MINUTE, SECOND } from "../../src/common/duration.js";
import { FolderMailbox } from "../../src/integrations/mail-folder/folder-mailbox.js";
import { PAST } from "../../src/workflow/catalog/past.js";
import { heldOutMail, type RealMail } from "./corpus.js";
import { type Beginning, type Person, replayMail } from "./real-replay.js";

const SEED = Number(process.env.SEED ?? 20_270_104);
const FIRST = 200;
const TARGET = 0.5;
const PERSON: Person = { archives: ({ spam }) => spam, corrects: "noticed" };

/** Spam lies in the archive, and the rest in the inbox, read. The person accepts the habits that `wanted` picks. */
function afterPast(past: RealMail[], wanted: (habit: { field: string }) => boolean): Beginning {
  return async (inbox, { app, call, now }) => {
    mkdirSync(join(inbox, "archive"));
    for (const [index, { raw, spam }] of past.entries()) {
      const path = join(inbox, spam ? "archive" : "", `past-${index}.eml`);
      const at = (now() - 10 * DAY + index * MINUTE) / SECOND;
      writeFileSync(path, raw);
      utimesSync(path, at, at);
    }
    const folder = new FolderMailbox(inbox, null);
    for (const { id, inInbox } of await folder.readPast(
      await folder.listPast({ after: 0, before: now() }, past.length),
    ))
      if (inInbox) await folder.setLabel(id, "UNREAD", false);
    await app.drain();
    for (const { id, evidence } of (await call("GET", "rule-offers")).items) {
      for (const [habit, each] of evidence.habits.entries())
        if (wanted(each)) await call("POST", `rule-offers/${id}/decision`, { accept: true, habit });
      if (!evidence.habits.every(wanted)) await call("POST", `rule-offers/${id}/decision`, { accept: false });
    }
    for (const name of readdirSync(inbox)) rmSync(join(inbox, name), { recursive: true });
  };
}

export async function reportPast(): Promise<boolean> {
  const corpus = process.env.MAIL_CORPUS;
  if (!corpus) {
    console.log("\nStarting from the past was not measured, since MAIL_CORPUS is not set.");
    return true;
  }
  const mails = await heldOutMail(corpus, SEED);
  const [past, first] = [mails.slice(0, PAST.mails), mails.slice(PAST.mails, PAST.mails + FIRST)];
  async function measure(beginning?: Beginning) {
    const { handled } = await replayMail(first, PERSON, beginning);
    return {
      questions: handled.filter(({ by }) => by === "person").length,
      "wanted, archived": handled.filter(({ wrong, archived }) => wrong && archived).length,
      "unwanted, kept": handled.filter(({ wrong, archived }) => wrong && !archived).length,
    };
  }
  const without = await measure();
  const origins = await measure(afterPast(past, ({ field }) => field !== "likeness"));
  const all = await measure(afterPast(past, () => true));
  console.log(`\nThe first ${first.length} real mails, after a past of ${past.length}`);
  console.table({ "No habits": without, "Lists and senders only": origins, "All habits": all });
  const share = all.questions / without.questions;
  console.log(
    `Questions, against none accepted: ${share.toFixed(2)}. Target ${TARGET} ${share <= TARGET ? "met" : "missed"}.`,
  );
  return share <= TARGET;
}
