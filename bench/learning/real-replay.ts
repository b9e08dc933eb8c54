import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { OWN_ADDRESS, type RealMail } from "./corpus.js";
import { startEngine } from "./engine.js";

const MAILS_A_DAY = 25;

/** It has no category for newsletters, so that only what was learned can spare a question. */
const WORKFLOW = {
  workflow_id: "triage",
  name: "Triage",
  trigger: { type: "manual" },
  steps: [
    { id: "mail", action: "gmail.search_threads", params: { query: "in:inbox", max_results: MAILS_A_DAY } },
    { id: "sort", action: "llm_classify", input_from: "mail", categories: ["ambiguous", "other"] },
    { id: "ask", action: "interrupt", category: "ambiguous", options: ["archive", { id: "keep", label: "Keep" }] },
  ],
};

export interface Person {
  archives(mail: RealMail, position: number): boolean;
  /** Which mistakes they press Wrong on. "noticed" leaves out spam that an origin's rule kept in the inbox. */
  corrects: "all" | "noticed" | "none";
}

export interface Handled {
  position: number;
  by: "person" | "likeness" | "domain" | "origin";
  archived: boolean;
  wrong: boolean;
}

/** What happens once the workflow is on, before the first day. */
export type Beginning = (inbox: string, engine: Awaited<ReturnType<typeof startEngine>>) => Promise<void>;

/** A day's mail is put in a mail folder and triaged. The person answers one by one, and accepts every offer. */
export async function replayMail(mails: RealMail[], person: Person, beginning?: Beginning) {
  const inbox = mkdtempSync(join(tmpdir(), "errand-inbox-"));
  const engine = await startEngine({ ERRAND_MAIL_DIR: inbox, ERRAND_MAIL_ADDRESS: OWN_ADDRESS });
  const { app, call, nextDay, stop } = engine;
  const wishes = mails.map((mail, position) => (person.archives(mail, position) ? "archive" : "keep"));
  const positionOf = (id: string) => Number(/:(\d+)\.eml$/.exec(id)?.[1]);
  const offeredRules = new Map<string, "likeness" | "domain">();
  const offers: { option: string; position: number }[] = [];
  const handled: Handled[] = [];

  async function answerQuestions() {
    for (;;) {
      const [gate] = (await call("GET", "gates?status=pending&limit=1")).items;
      if (!gate) return;
      const position = positionOf(gate.item.id);
      await call("POST", `gates/${gate.id}/decision`, { option: wishes[position] });
      for (const { id, kind, option } of (await call("GET", "rule-offers")).items) {
        const { rule } = await call("POST", `rule-offers/${id}/decision`, { accept: true });
        offeredRules.set(rule.id, kind);
        if (kind === "likeness") offers.push({ option, position });
      }
    }
  }

  async function day(start: number) {
    const batch = mails.slice(start, start + MAILS_A_DAY);
    for (const [index, { raw }] of batch.entries()) writeFileSync(join(inbox, `${start + index}.eml`), raw);
    const { run_id } = await call("POST", "workflows/triage/run", {});
    await app.drain();
    await answerQuestions();
    await app.drain();
    const { items } = await call("GET", `runs/${run_id}/items?limit=500`);
    if (items.length !== batch.length) throw new Error(`Only ${items.length} of ${batch.length} mails were handled.`);
    const mistakes: [id: string, option: string][] = [];
    for (const { id, item_id, rule_id, decided_by } of items) {
      const position = positionOf(item_id);
      const archived = !existsSync(join(inbox, `${position}.eml`));
      const wrong = archived !== (wishes[position] === "archive");
      const by = offeredRules.get(rule_id) ?? (decided_by === "rule" ? "origin" : "person");
      handled.push({ position, by, archived, wrong });
      const corrects = person.corrects === "all" || (person.corrects === "noticed" && (archived || by === "likeness"));
      if (wrong && corrects) mistakes.push([id, wishes[position]]);
    }
    for (const [id, option] of mistakes) await call("POST", `items/${id}/wrong`, { option });
    await app.drain();
    for (const index of batch.keys()) rmSync(join(inbox, `${start + index}.eml`), { force: true });
    nextDay();
  }

  try {
    await call("PUT", "workflows/triage", WORKFLOW);
    await call("POST", "workflows/triage/activate");
    await beginning?.(inbox, engine);
    for (let start = 0; start < mails.length; start += MAILS_A_DAY) await day(start);
    return { handled, offers };
  } finally {
    await stop();
    rmSync(inbox, { recursive: true, force: true });
  }
}
