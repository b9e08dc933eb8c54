import { readFileSync } from "node:fs";
import { type Office, startOffice } from "../support/office.js";

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

export const SENTENCE =
  "Every weekday at 8am go through my inbox. Requests from teammates become Linear tickets, archive newsletters, draft a reply to anything from dana@example.com, ask me when unsure, and report in #daily-triage.";

export const NEWSLETTER = {
  from: "news@shop.example",
  subject: "Sale",
  text: "New arrivals are in.",
  headers: { "List-Id": "<news.shop.example>" },
};
export const MANAGER = { from: "dana@example.com", subject: "Budget" };
export const COLLEAGUE = { from: "lee@example.com", subject: "Can you fix login?" };
export const STRANGER = { from: "pat@vendor.example", subject: "Offer" };

export const triageFixture = () => JSON.parse(readFileSync("fixtures/workflows/triage.json", "utf8"));

export function labelsOf({ mailbox }: Office, mail: { labelIds: Set<string> }) {
  return [...mail.labelIds].map((id) => mailbox.labels.get(id));
}

/** Ana has asked for triage at 7:00 her time, an hour before its first run. */
export async function drafted(env: Record<string, string> = {}) {
  const office = await startOffice(env);
  const channel = office.slack.addChannel("daily-triage", { members: [office.ana, office.ben] });
  return { ...office, channel, draft: await office.say(SENTENCE) };
}

export async function triaging(env: Record<string, string> = {}) {
  const office = await drafted(env);
  await office.click(office.draft, "Turn on");
  return {
    ...office,
    /** Delivers mail, lets the next 8:00 come, and gives the messages that Ana got. */
    async morning(...mails: Parameters<Office["mailbox"]["deliver"]>[0][]) {
      const before = office.slack.messages(office.ana).length;
      for (const mail of mails) office.mailbox.deliver(mail);
      office.clock.set((await office.errand.get("/api/workflows/inbox-triage")).next_run_at);
      await office.errand.drain();
      return office.slack.messages(office.ana).slice(before);
    },
  };
}
