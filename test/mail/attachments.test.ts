import { expect, test } from "vitest";
import { DAY, MINUTE } from "../../src/common/duration.js";
import { pdfText } from "../../src/mail/pdf-text.js";
import { dataOf, startFakeModel } from "../fakes/model.js";
import { planned } from "../planner/setup.js";
import { using } from "../support/harness.js";
import { startOffice } from "../support/office.js";

function pdf(...pages: string[]) {
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${4 + 2 * at} 0 R`).join(" ")}] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ...pages.flatMap((text, at) => {
      const stream = `BT /F1 12 Tf 50 700 Td (${text}) Tj ET`;
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F1 3 0 R >> >> /Contents ${5 + 2 * at} 0 R >>`,
        `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [at, object] of objects.entries()) {
    table += `${`${file.length}`.padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  return `${file}${table}trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF`;
}

const LOCK = `/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <${"1".repeat(64)}> /U <${"2".repeat(64)}> >>`;
const FORM = `%PDF-1.4
1 0 obj << /Type /Catalog /Pages 2 0 R /AcroForm << /Fields [4 0 R] >> >> endobj
2 0 obj << /Type /Pages /Count 1 /Kids [3 0 R] >> endobj
3 0 obj << /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Annots [4 0 R] >> endobj
4 0 obj << /Type /Annot /Subtype /Widget /FT /Tx /T (Total) /V ($120) /Rect [0 0 90 20] /P 3 0 R >> endobj
trailer << /Root 1 0 R >>`;

const picture = (width: number, height: number, stamp = "") =>
  `${stamp}) Tj ET q ${width} 0 0 ${height} 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q BT (`;
const JAPANESE = `/F2 << /Type /Font /Subtype /Type0 /BaseFont /HeiseiMin-W3 /Encoding /UniJIS-UCS2-H /DescendantFonts [<<
  /Type /Font /Subtype /CIDFontType0 /BaseFont /HeiseiMin-W3 /FontDescriptor << /FontName /HeiseiMin-W3 /Flags 6 >>
  /CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >> >>] >>`;

test.each([
  ["its deadline", { ms: -1, growthBytes: Infinity }],
  ["its memory", { ms: Infinity, growthBytes: -Infinity }],
])("a PDF that is past %s is given up, and the next is read", async (_name, limits) => {
  const [content, { signal }] = [Buffer.from(pdf("One")), new AbortController()];
  expect(await pdfText(content, 100, signal, limits)).toEqual({ problem: "takes too much time or memory to read" });
  expect(await pdfText(content, 100, signal)).toEqual({ text: "One" });
});

test.each([
  [
    "scans among typed pages",
    pdf("One", picture(612, 792), picture(612, 792, "Scanned by Acme")),
    { problem: "has a scan or picture in place of text on pages 2 and 3" },
  ],
  ["a logo and a blank page", pdf(picture(90, 40, "One"), "", picture(90, 40)), { text: "One" }],
  [
    "a Japanese font left out",
    pdf("Total) Tj /F2 12 Tf <8acb6c42> Tj (").replace("/F1 3 0 R", `/F1 3 0 R ${JAPANESE}`),
    { problem: "has text in a font that I can't decode, such as a Chinese or Japanese one" },
  ],
  ["more text than is wanted", pdf(...Array(3).fill("x".repeat(60))), { text: `${"x".repeat(60)}\n${"x".repeat(39)}` }],
  ["a password", pdf("One").replace("/Root", `${LOCK} /Root`), { problem: "needs a password" }],
  ["a form that is filled in", FORM, { text: "Total: $120" }],
  ["no bytes", "", { problem: "is damaged" }],
  ["two pages", pdf("One", "Two"), { text: "One\nTwo" }],
  ["no text", pdf(""), { problem: "holds no text, and may be a scan" }],
  ["51 pages", pdf(...Array(51).fill("x")), { problem: "has over 50 pages" }],
  ["its end cut off", pdf("One").slice(0, 120), { problem: "is damaged" }],
])("a PDF with %s", async (_name, content, result) => {
  expect(await pdfText(Buffer.from(content), 100, new AbortController().signal)).toEqual(result);
});

test.each([
  "When mail from pat@example.org arrives, add the vendor, amount and due date to the Bills sheet",
  "Pull the vendor, amount and due date out of PDFs from pat@example.org and add them to the Bills sheet",
  "When pat@example.org sends a PDF, extract the vendor, amount and due date, and put them in the Bills sheet",
  "Mail from pat@example.org has a PDF. I need the vendor, amount and due date in the Bills sheet",
  "When mail from pat@example.org arrives, pull the vendor, amount and due date out of the PDF into the Bills sheet",
  "When mail from pat@example.org arrives, read the PDF and add to the Bills sheet the vendor, how much it is and when it's due",
  "Every day at 9am, for each mail from pat@example.org, add the vendor, amount and due date to the Bills sheet",
])("“%s” reads the PDFs, and a broken one stops only its own mail", async (sentence) => {
  const model = await using(startFakeModel());
  model.answer((request) => {
    const [, vendor, amount, due] =
      /(\w+) bills (\d+) by (\w+)/.exec(dataOf<{ text?: string }>(request).text ?? "") ?? [];
    return vendor ? { content: { vendor, amount, "due date": due } } : { status: 400 };
  });
  const office = await startOffice({ OPENAI_API_KEY: model.apiKey, OPENAI_BASE_URL: model.url });
  const { errand, google, mailbox, slack, ana, say, click } = office;
  const files = google.files;
  const sheet = files.addSpreadsheet("Bills", [["Vendor", "Amount", "Due date"]]);
  const preview = await say(sentence);
  expect(preview.text).toMatch(/the text of its PDFs.*f it can be read: have the model pick .*amount/s);
  await click(preview, "Turn on");
  await errand.pass(5 * MINUTE);
  for (const [subject, content] of Object.entries({ April: pdf("Acme bills 120 by Friday"), May: "not a PDF" }))
    mailbox.deliver({ subject, text: "See attached.", attachments: [{ name: `${subject}.pdf`, content }] });
  await errand.pass(DAY);
  expect(
    files
      .rows(sheet)
      .slice(1)
      .map((row) => row.join()),
  ).toEqual(["Acme,120,Friday"]);
  expect(slack.messages(ana).at(-1)?.text).toContain("I could not read “May.pdf” in the mail “May”: it is damaged.");
});

test("saved files get distinct names in their month's folder, and are reported", async () => {
  const { errand, google, mailbox, ana, say, click, lastTo } = await startOffice();
  const files = google.files;
  const folder = files.addFolder("Invoices");
  const preview = await say(
    "Save attachments from pat@example.org to the Invoices folder in Drive, in monthly folders",
  );
  expect(preview.text).toContain("in a folder for each month; I send you the links");
  await click(preview, "Turn on");
  await errand.pass(5 * MINUTE);
  for (const content of ["a", "b", "c"]) mailbox.deliver({ attachments: [{ name: "bill.pdf", content }] });
  await errand.pass(5 * MINUTE);
  const months = files.inFolder(folder);
  expect(months.map(({ name }) => name)).toEqual(["2027-01"]);
  const names = files.inFolder(months[0]).map(({ name }) => name);
  expect(names).toEqual(["bill.pdf", "bill 2027-01-04.pdf", "bill 2027-01-04 (2).pdf"]);
  expect(lastTo(ana).text).toMatch(/I saved 1 file to Invoices in Drive:.*bill.*From pat@example.org, in 2027-01/s);
});

test("a path may start with Drive itself", async () => {
  const { errand, google, mailbox, say, click } = await startOffice();
  const duty = google.files.addFolder("Duty");
  const draft = await say("Put attachments from pat@example.org in Drive/Duty");
  expect(draft.text).toContain("attachments to Duty in Drive");
  await click(draft, "Turn on");
  await errand.pass(5 * MINUTE);
  mailbox.deliver({ attachments: [{ name: "bill.pdf", content: "a" }] });
  await errand.pass(5 * MINUTE);
  expect(google.files.inFolder(duty).map(({ name }) => name)).toEqual(["bill.pdf"]);
});

test.each([
  ["the Invoices folder", "Invoices", false],
  ["the “Accounts/Invoices” folder", "Accounts/Invoices", true],
])("a missing folder is made only when its owner says so: %s", async (place, name, isNested) => {
  const { errand, google, mailbox, ana, say, click, lastTo } = await startOffice();
  const { files } = google;
  const accounts = files.addFolder("Accounts");
  await click(await say(`Save attachments from pat@example.org to ${place} in Drive`), "Turn on");
  expect(lastTo(ana).text).toContain(`I can't find the Drive folder “${name}”. Should I create it?`);
  expect(files.inFolder(accounts)).toEqual([]);
  await click(lastTo(ana), "Create it and go on");
  await errand.pass(5 * MINUTE);
  mailbox.deliver({ attachments: [{ name: "bill.pdf", content: "a" }] });
  await errand.pass(5 * MINUTE);
  expect(lastTo(ana).text).toContain("I saved 1 file to Invoices in Drive");
  expect(files.inFolder(accounts).map(({ name }) => name)).toEqual(isNested ? ["Invoices"] : []);
});

test("an amount is picked from the PDF that the chore speaks of, even as its only detail", async () => {
  const { workflow } = await planned("When mail from a@example.org has a PDF, add the amount to the Bills sheet");
  expect(workflow?.steps).toMatchObject([
    { action: "gmail.read_pdfs" },
    { then: [{ params: { fields: ["amount"] } }, {}] },
  ]);
});

test.each([
  'If an attached PDF mentions "renews each year", DM me',
  'Every day at 9am, tell me about mail whose PDF mentions "renews each year"',
  'If a PDF mentions "renews each year" DM me, and archive newsletters',
  'When a PDF from pat@example.org contains "renews each year", DM me',
  "When a PDF from pat@example.org is over $2,000, DM me",
])("“%s” goes by what the PDF says", async (sentence) => {
  const { errand, mailbox, slack, ana, say, click } = await startOffice();
  await click(await say(sentence), "Turn on");
  await errand.pass(5 * MINUTE);
  const before = slack.messages(ana).length;
  for (const [subject, content] of Object.entries({ Lease: pdf("$2,500. It renews", "each year"), Lunch: pdf("$12") }))
    mailbox.deliver({ subject, text: "See attached.", attachments: [{ name: "a.pdf", content }] });
  mailbox.deliver({ subject: "Chat", text: "It renews each year, for $3,000." });
  await errand.pass(DAY);
  const told = slack.messages(ana).slice(before);
  expect(told.flatMap(({ text }) => text.match(/Lease|Lunch|Chat/g) ?? [])).toEqual(["Lease"]);
});

test.each([
  ["If the water bill PDF says more than £80, tell me, otherwise just archive it", /Water/, "water bill PDF"],
  ["If a PDF says that we are late with a payment, tell me", /late/, "says that we are late with a payment"],
])("the judge of “%s” sees what it needs", async (sentence, sign, category) => {
  const model = await using(startFakeModel());
  model.answer((request) => {
    const { items } = dataOf<{ items: { item: number }[] }>(request);
    const verdicts = items.map((each) => ({
      item: each.item,
      category: sign.test(JSON.stringify(each)) ? category : "something else",
      reasoning: "It says so.",
      confidence: 1,
      suggestion: null,
    }));
    return { content: { verdicts } };
  });
  const { errand, mailbox, slack, ana, say, click } = await startOffice({
    OPENAI_API_KEY: model.apiKey,
    OPENAI_BASE_URL: model.url,
  });
  await click(await say(sentence), "Turn on");
  await errand.pass(5 * MINUTE);
  const before = slack.messages(ana).length;
  for (const [subject, text] of Object.entries({
    "Water high": "GBP 95, late",
    "Water low": "GBP 40",
    Sofa: "GBP 900",
  }))
    mailbox.deliver({
      subject,
      text: "See attached.",
      attachments: [
        { name: "a.pdf", content: pdf(...Array(40).fill("These are the terms on which the goods are sold."), text) },
      ],
    });
  await errand.pass(5 * MINUTE);
  const told = slack.messages(ana).slice(before);
  expect(told.flatMap(({ text }) => text.match(/Water \w+|Sofa/g) ?? [])).toEqual(["Water high"]);
});

test.each([
  ["Put contracts into the Contracts folder", "Attachments to Drive", /Save .*attachments.*Contracts/],
  ["Put contracts into the Contracts folder", "The mail itself", /[Ll]abel the mail “Contracts”/],
  ["When mail from a@example.org arrives, keep a copy in Taxes", "Attachments to Drive", /attachments.*Taxes/],
  ["When a bill arrives by email, remind me 3 days before it's due", "Do it when the mail comes", /bill/],
])("“%s” is asked about, and “%s” settles it", async (sentence, answer, step) => {
  const { google, ana, say, click, lastTo } = await startOffice();
  for (const name of ["Contracts", "Taxes"]) google.files.addFolder(name);
  await click(await say(sentence), answer);
  expect(lastTo(ana).text).toMatch(new RegExp(step, "i"));
  await click(lastTo(ana), "Turn on");
});

test("a field goes in the column that is named for it", async () => {
  const { errand, google, mailbox, say, click } = await startOffice();
  const sheet = google.files.addSpreadsheet("Leads", [["Name", "Notes"]]);
  await click(
    await say("When mail from pat@example.org arrives, add its subject to the Name column of the Leads sheet"),
    "Turn on",
  );
  await errand.pass(5 * MINUTE);
  mailbox.deliver({ subject: "Acme" });
  await errand.pass(5 * MINUTE);
  expect(google.files.rows(sheet)[1]?.[0]).toBe("Acme");
});

test.each([
  ["My inbox is a graveyard. Anything over 6 months old, archive it, every Monday", "gmail.archive", "graveyard"],
  ["Clear out my inbox on Sundays: newsletters to the trash, receipts archived", "gmail.trash", "receipts archived"],
  ["When mail from shop.example shows up, get me off their list", "gmail.unsubscribe", "notify_owner"],
])("“%s” gives %s", async (sentence, action, stray) => {
  const steps = JSON.stringify((await planned(sentence)).workflow?.steps);
  expect(steps).toContain(action);
  expect(steps).not.toContain(stray);
});

test("a PDF in a mail of over 20 MB is not read, and its owner is told", async () => {
  const { errand, mailbox, ana, say, click, lastTo } = await startOffice();
  await click(await say('If mail from pat@example.org has a PDF that mentions "renews", DM me'), "Turn on");
  await errand.pass(5 * MINUTE);
  const content = pdf("It renews").padEnd(21 * 1024 * 1024);
  mailbox.deliver({ subject: "Lease", attachments: [{ name: "a.pdf", content }] });
  await errand.pass(5 * MINUTE);
  expect(lastTo(ana).text).toContain("larger than 20 MB");
});

test("details that are picked out reach a message under their names", async () => {
  const model = await using(startFakeModel());
  model.answer(() => ({ content: { vendor: "Acme", amount: "120" } }));
  const office = await startOffice({ OPENAI_API_KEY: model.apiKey, OPENAI_BASE_URL: model.url });
  const { errand, mailbox, ana, say, click, lastTo } = office;
  await click(
    await say("When pat@example.org sends a PDF, pull out the vendor and amount and DM them to me"),
    "Turn on",
  );
  await errand.pass(5 * MINUTE);
  mailbox.deliver({ text: "See attached.", attachments: [{ name: "a.pdf", content: pdf("Acme bills 120") }] });
  await errand.pass(5 * MINUTE);
  expect(lastTo(ana).text).toMatch(/Vendor: Acme\s+Amount: 120/i);
});
