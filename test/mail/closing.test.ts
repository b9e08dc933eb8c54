import { expect, it } from "vitest";
import { DAY } from "../../src/common/duration.js";
import { isClosing } from "../../src/mail/judging/closing.js";
import { startOffice } from "../support/office.js";

const PEOPLE = "Dana Whitlock dana Ana Ruiz ana";

it.each([
  "Thanks!",
  "Hi Ana,\n\nPerfect, thank you so much for the quick reply.\n\nBest regards,\nDana Whitlock\nHead of Sales\n+1 555 0100",
  "Got it, thanks Bob!\n\nSent from my iPhone",
  "Cheers\n\nOn Mon, 4 Jan 2027 at 09:00, Ana Ruiz <ana@example.com>\nwrote:\n> Does Friday work?",
  "Thank you.\r\n\r\nFrom: Ana Ruiz\r\nSent: Monday\r\n\r\nCan you confirm?",
  "Much appreciated\n-- \nDana\nWhy not visit our shop?",
  "👍",
])("“%s” closes", (text) => expect(isClosing(text, PEOPLE)).toBe(true));

it.each([
  "Thanks! Could you send the invoice too?",
  "Thanks. Please sign by Friday.",
  "Thanks, let me know.",
  "Thanks, is that all",
  "Thanks!\n\nDana\n\nPS the link is broken",
  "Thanks!\nDana\nI still have to get the signed copy from you",
  "Thanks!\n\n> We ship on Monday.\nWhich Monday?",
  "Thanks\nThoughts",
  "Thanks Ana,\n\n> We ship on Monday.\nThat is too late for us.\n> Regards",
  "> Thanks!",
  "",
])("“%s” does not", (text) => expect(isClosing(text, PEOPLE)).toBe(false));

it("leaves the owner's closing thanks out of the mail that waits for an answer", async () => {
  const { errand, mailbox, clock, say, click, lastTo, ana } = await startOffice();
  const daysAgo = (days: number) => clock.now() - days * DAY;
  function reply(subject: string, text: string, first: "deliver" | "write" = "deliver") {
    const { threadId } = mailbox[first]({ subject, receivedAt: daysAgo(8) });
    mailbox.write({ threadId, subject: `Re: ${subject}`, text, receivedAt: daysAgo(7) });
  }
  reply("Settled", "Thanks!\n\n> Here it is. Anything else?");
  reply("Asked", "Thanks! When can you deliver?");
  reply("Chased", "Thanks!", "write");
  await click(await say("Tell me when an email I sent has had no reply for 5 days"), "Turn on");
  await errand.run(undefined, (await errand.get("/api/workflows")).items[0].workflow_id);
  expect(
    lastTo(ana)
      .text.match(/Settled|Asked|Chased/g)
      ?.sort(),
  ).toEqual(["Asked", "Chased"]);
});

it("does not ask whether someone's closing thanks needs a reply", async () => {
  const { errand, mailbox, say, click } = await startOffice();
  await click(await say("Every morning list the emails waiting for my reply"), "Turn on");
  mailbox.deliver({ subject: "Re: Settled", text: "Great, thank you!" });
  mailbox.deliver({ from: "lee@shop.example", subject: "Re: Asked", text: "Thank you! Which size?" });
  await errand.run(undefined, (await errand.get("/api/workflows")).items[0].workflow_id);
  expect(JSON.stringify(await errand.gates())).not.toContain("Settled");
  expect(await errand.gates()).toHaveLength(1);
});
