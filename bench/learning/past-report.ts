import { mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DAY, MINUTE, SECOND } from "../../src/common/duration.js";
import { FolderMailbox } from "../../src/integrations/mail-folder/folder-mailbox.js";
import { PAST } from "../../src/workflow/catalog/past.js";
import { heldOutMail, type RealMail, shuffled } from "./corpus.js";
import { type Beginning, type Person, replayMail } from "./real-replay.js";

const SEEDS = [20_270_104, 7, 8];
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
  const mails = await heldOutMail(corpus);
  const table: Record<string, object> = {};
  const shares: number[] = [];
  for (const [order, seed] of SEEDS.entries()) {
    const mixed = shuffled(mails, seed);
    const past = mixed.slice(0, PAST.mails);
    async function measure(name: string, beginning?: Beginning) {
      const { handled } = await replayMail(mixed.slice(PAST.mails, PAST.mails + FIRST), PERSON, beginning);
      const questions = handled.filter(({ by }) => by === "person").length;
      table[`Order ${order + 1}: ${name}`] = {
        questions,
        "wanted, archived": handled.filter(({ wrong, archived }) => wrong && archived).length,
        "unwanted, kept": handled.filter(({ wrong, archived }) => wrong && !archived).length,
      };
      return questions;
    }
    const without = await measure("no habits");
    await measure(
      "lists and senders only",
      afterPast(past, ({ field }) => field !== "likeness"),
    );
    shares.push(
      (await measure(
        "all habits",
        afterPast(past, () => true),
      )) / without,
    );
  }
  console.log(`\nThe first ${FIRST} real mails, after a past of ${PAST.mails}`);
  console.table(table);
  const met = shares.every((share) => share <= TARGET);
  const figures = shares.map((share) => share.toFixed(2)).join(", ");
  console.log(`Questions, against none accepted: ${figures}. Target ${TARGET} ${met ? "met" : "missed"}.`);
  return met;
}
