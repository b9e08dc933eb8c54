import { expect, test } from "vitest";
import { DAY, HOUR, SECOND } from "../../../src/common/duration.js";
import { firstPages, type Search } from "../../../src/mail/mailbox.js";
import { parseMail } from "../../../src/mail/parse.js";
import { labelRemoved, movedBack } from "../../../src/mail/reversals.js";
import { parseQuery } from "../../../src/mail/search/query.js";
import type { ItemRef } from "../../../src/workflow/item.js";
import { formatMail, type NewMail } from "../../fakes/google/mailbox.js";
import { START } from "../../google/setup.js";
import type { Harness } from "./harnesses.js";

const { signal } = new AbortController();

/** What every mailbox must do. */
export function mailboxContract(start: () => Promise<Harness>) {
  async function open() {
    const { mailbox, deliver, sent } = await start();
    const list = (query: string, bounds: Partial<Search> = {}) =>
      firstPages(mailbox.list({ query: parseQuery(query), after: undefined, now: START, signal, ...bounds }), 10);
    async function subjectOf(ref: ItemRef) {
      const stored = await mailbox.read(ref, signal);
      return stored && (await parseMail(stored)).subject;
    }
    return {
      mailbox,
      sent,
      list,
      found: async (...search: Parameters<typeof list>) =>
        (await Promise.all((await list(...search)).map(subjectOf))).join(""),
      async receive(mail: NewMail, at = START - HOUR) {
        const raw = formatMail({ to: "you@example.com", ...mail });
        const remove = await deliver(raw, at);
        const [ref] = await list("in:inbox", { after: at, before: at + SECOND });
        if (!ref) throw new Error("The mail that was delivered is not listed.");
        return { ref, id: ref.id, raw, remove };
      },
    };
  }

  test("mail is read whole, with its time of arrival, and stays unread", async () => {
    const { mailbox, receive, found } = await open();
    const { ref, id, raw } = await receive({ subject: "a", text: "Grüße" });
    const stored = await mailbox.read(ref, signal);
    expect(stored).toMatchObject({ raw: Buffer.from(raw), receivedAt: START - HOUR, outgoing: false });
    const incoming = [await mailbox.lastIncoming(id, signal)];
    for await (const source of mailbox.incoming(id, undefined, signal)) incoming.push(source);
    expect(incoming.map((source) => /^Subject: a/im.test(`${source?.raw}`))).toEqual([true, true]);
    expect(await found("is:unread")).toBe("a");
    expect(await mailbox.address(signal)).toBe("you@example.com");
  });

  test("mail that is moved back or loses its label is told from mail that stays or is deleted", async () => {
    const { mailbox, receive } = await open();
    const changes = [];
    for (const [at, subject] of ["back", "bare", "stays", "binned"].entries()) {
      const receivedAt = START - (at + 1) * HOUR;
      const { ref, id } = await receive({ subject }, receivedAt);
      await mailbox.setLabel(id, "Paid bills", true, signal);
      await mailbox.archive(id, signal);
      changes.push({ item: ref, receivedAt, output: { label: "Paid bills" }, madeAt: START, stoodAt: START, subject });
    }
    const all = changes;
    const [back = "", bare = "", , binned = ""] = all.map(({ item }) => item.id);
    async function reversed(reversal: typeof movedBack) {
      const fates = await reversal.find(all, mailbox, { now: START, signal });
      return all.filter((change) => fates.get(change) === "reversed").map(({ subject }) => subject);
    }
    expect([await reversed(movedBack), await reversed(labelRemoved)]).toEqual([[], []]);
    await mailbox.unarchive(back);
    await mailbox.setLabel(bare, "Paid bills", false, signal);
    await mailbox.discard(binned, "trash", START, signal);
    expect([await reversed(movedBack), await reversed(labelRemoved)]).toEqual([["back"], ["bare"]]);
  });

  test("a search lists the newest first, from `after` up to but not including `before`", async () => {
    const { receive, found } = await open();
    for (const [subject, hours] of Object.entries({ b: 2, a: 1, c: 3 }))
      await receive({ subject }, START - hours * HOUR);
    expect(await found("in:inbox")).toBe("abc");
    expect(await found("in:inbox", { after: START - 2 * HOUR })).toBe("ab");
    expect(await found("in:inbox", { before: START - 2 * HOUR })).toBe("c");
  });

  test("the past gives headers alone, newest first, with what was done, and nothing from the bins", async () => {
    const { mailbox, receive } = await open();
    const ids: Record<string, string> = {};
    for (const [index, subject] of [..."abcde"].entries())
      ids[subject] = (await receive({ subject, text: "Private words" }, START - (index + 1) * DAY)).id;
    await mailbox.setLabel(ids.b, "UNREAD", false, signal);
    await mailbox.setLabel(ids.b, "STARRED", true, signal);
    await mailbox.discard(ids.c, "trash", START, signal);
    await mailbox.archive(ids.d, signal);
    const period = { after: START - 4 * DAY, before: START - DAY };
    const places = await mailbox.listPast(period, 10, signal);
    const past = await mailbox.readPast(places, signal);
    expect(past).toMatchObject([
      { id: ids.b, inInbox: true, read: true, starred: true, labels: [] },
      { id: ids.d, inInbox: false, starred: false },
    ]);
    expect(past[1].read).not.toBe(true);
    expect(`${past[0].headers}`).toMatch(/^Subject: b/im);
    expect(`${past[0].headers}`).not.toContain("Private");
    expect(await mailbox.listPast(period, 1, signal)).toEqual(places.slice(0, 1));

    await mailbox.setLabel(ids.b, "bills", true, signal);
    const labelled = await mailbox.readPast(await mailbox.listPast(period, 10, signal), signal);
    expect(labelled.filter(({ labels }) => labels.includes("bills")).map(({ id }) => id)).toContain(ids.b);
  });

  test("the search syntax means the same", async () => {
    const { receive, found } = await open();
    await receive({ subject: "a", from: "ann@example.org", text: "quarterly plan" });
    await receive({ subject: "b", from: "bob@example.net", attachments: [{ name: "bill.pdf" }] }, START - 3 * DAY);
    const expected = {
      "from:ANN@example.org": "a",
      "-from:ann@example.org": "b",
      "from:ann@example.org OR from:bob@example.net older_than:2d": "b",
      "to:you@example.com newer_than:2d": "a",
      '"quarterly plan"': "a",
      "subject:b has:attachment filename:pdf": "b",
      "is:starred OR in:sent": "",
    };
    for (const [query, subjects] of Object.entries(expected)) expect(await found(query), query).toBe(subjects);
  });

  test("archiving and its undo can be repeated, and the mail keeps its id", async () => {
    const { mailbox, receive, list, found } = await open();
    const { ref, id } = await receive({ subject: "a" });
    expect([await mailbox.archive(id, signal), await mailbox.archive(id, signal)]).toEqual([true, true]);
    expect([await found("in:inbox"), await found("in:inbox", { alsoArchived: true })]).toEqual(["", "a"]);
    expect(await mailbox.threadState([id], signal)).toEqual([{ id, inInbox: false, answered: false, gone: false }]);
    expect(await mailbox.newestInInbox(ref, START - HOUR, signal)).toBeUndefined();
    await mailbox.unarchive(id);
    await mailbox.unarchive(id);
    expect(await list("in:inbox")).toEqual([ref]);
    expect(await mailbox.newestInInbox(ref, START - HOUR, signal)).toBe(ref.revision);
  });

  test("mail that is archived under a label, as a snooze does, comes back once", async () => {
    const { mailbox, receive, list } = await open();
    const { ref, id } = await receive({});
    await mailbox.setLabel(id, "Errand/Snoozed", true);
    await mailbox.archive(id, signal);
    expect([await list("in:inbox"), await mailbox.hasLabel(id, "Errand/Snoozed", signal)]).toEqual([[], true]);
    await mailbox.unarchive(id);
    await mailbox.setLabel(id, "Errand/Snoozed", false);
    expect([await list("in:inbox"), await mailbox.hasLabel(id, "Errand/Snoozed", signal)]).toEqual([[ref], false]);
  });

  test.each(["trash", "spam"] as const)("mail goes to the %s whole, and back to where it was", async (bin) => {
    const { mailbox, receive, list, found } = await open();
    const { ref, id, raw } = await receive({ subject: "a" });
    await receive({ subject: "b" }, START - DAY);
    await mailbox.setLabel(id, "Bills", true);
    for (const inbox of ["ab", "b"]) {
      const discarded = (await mailbox.discard(id, bin, START - HOUR, signal)) ?? [];
      expect(await mailbox.discard(id, bin, START - HOUR, signal)).toEqual([]);
      expect([await found("in:inbox", { alsoArchived: true }), await found("label:bills")]).toEqual(["b", ""]);
      expect(await mailbox.threadState([id], signal)).toMatchObject([{ inInbox: false, gone: true }]);
      expect((await mailbox.read(ref, signal))?.raw).toEqual(Buffer.from(raw));
      await mailbox.restore(id, bin, discarded);
      await mailbox.restore(id, bin, discarded);
      expect([await found("in:inbox"), await mailbox.hasLabel(id, "Bills", signal)]).toEqual([inbox, true]);
      await mailbox.archive(id, signal);
    }
    await mailbox.discard(id, bin, START, signal);
    await mailbox.restore(id, bin, []);
    expect(await list("in:inbox")).toContainEqual(ref);
  });

  test.each([
    ["Bills", "label:bills"],
    ["STARRED", "is:starred"],
    ["UNREAD", "is:unread"],
  ])("%s is put on one thread, found and taken off", async (name, query) => {
    const { mailbox, receive, found } = await open();
    const { id } = await receive({ subject: "a" });
    await mailbox.setLabel((await receive({ subject: "b" }, START - DAY)).id, name, false);
    for (const on of [true, true, false, false]) {
      expect(await mailbox.setLabel(id, name, on)).toBe(true);
      expect([await mailbox.hasLabel(id, name, signal), await found(query)]).toEqual([on, on ? "a" : ""]);
    }
  });

  test("names that differ by case, spaces and hyphens are one label", async () => {
    const { mailbox, receive } = await open();
    const { id } = await receive({});
    await mailbox.setLabel(id, "To Do", true);
    expect(await mailbox.hasLabel(id, "to-do", signal)).toBe(true);
    await mailbox.setLabel(id, "to-do", false);
    expect(await mailbox.hasLabel(id, "To Do", signal)).toBe(false);
  });

  test("deleted mail is gone, and only bringing it back is an error", async () => {
    const { mailbox, receive } = await open();
    const { ref, id, remove } = await receive({});
    await mailbox.setLabel(id, "Bills", true);
    await remove();
    expect([await mailbox.read(ref, signal), await mailbox.lastIncoming(id, signal)]).toEqual([undefined, undefined]);
    expect(await mailbox.archive(id, signal)).toBe(false);
    for (const name of ["Bills", "UNREAD", "Never used"]) {
      expect(await mailbox.hasLabel(id, name, signal), name).toBe(false);
      for (const on of [false, true]) expect(await mailbox.setLabel(id, name, on), name).toBe(false);
    }
    expect(await mailbox.threadState([id], signal)).toEqual([{ id, inInbox: false, answered: false, gone: true }]);
    expect(await mailbox.discard(id, "trash", START, signal)).toBeUndefined();
    await expect(mailbox.restore(id, "trash", [])).rejects.toMatchObject({ code: "refused" });
    await expect(mailbox.unarchive(id)).rejects.toMatchObject({ code: "refused" });
  });

  test("a draft stays out of the inbox, keeps its version, and can be deleted twice", async () => {
    const { mailbox, found } = await open();
    const { id, version } = await mailbox.saveDraft(Buffer.from(formatMail({ subject: "d" })), undefined, signal);
    expect([await mailbox.draftVersion(id), await found("in:inbox")]).toEqual([version, ""]);
    await mailbox.deleteDraft(id);
    await mailbox.deleteDraft(id);
    expect(await mailbox.draftVersion(id)).toBeUndefined();
  });

  test("mail is sent once, or refused for the reason that the mailbox gave beforehand", async () => {
    const { mailbox, sent, found } = await open();
    const raw = formatMail({ from: "you@example.com", to: "kim@example.org", subject: "s" });
    const sending = mailbox.send(Buffer.from(raw), undefined, signal);
    if (!sent) return expect(sending).rejects.toMatchObject({ message: mailbox.cannot?.["gmail.send"] });
    await sending;
    expect([await sent(), await found("in:sent")]).toEqual([["s"], "s"]);
    expect(await mailbox.hasWrittenTo("kim@example.org", signal)).toBe(true);
    expect(await mailbox.hasWrittenTo("lee@example.org", signal)).toBe(false);
  });
}
