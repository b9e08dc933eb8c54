import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { filesIn, parseMail } from "../../src/mail/parse.js";

const part = (type: string, body: string) => `Content-Type: ${type}\n\n${body}`;
const plain = (body: string) => part("text/plain", body);
const html = (body: string) => part("text/html", body);
const multipart = (type: string, ...parts: string[]) =>
  part(`multipart/${type}; boundary=${type}`, `${parts.map((each) => `--${type}\n${each}\n`).join("")}--${type}--\n`);
const read = (content: string) => parseMail({ raw: Buffer.from(`From: pat@example.org\n${content}`) });

test("a placeholder gives way to the text that a mail program shows", async () => {
  const { body } = await parseMail({ raw: readFileSync(new URL("mail/placeholder-text.eml", import.meta.url)) });
  expect(body).toMatch(/^Payment failed\n\nYour card was declined .* update it\.$/);
});

test.each([
  ["an empty text part", multipart("alternative", plain(" "), html("Pay")), "Pay"],
  ["a text part that says something else", multipart("alternative", plain("Rest. ".repeat(99)), html("Pay")), "Pay"],
  ["HTML without words", multipart("alternative", plain("Pay"), html("<img src=a>&nbsp;&zwnj;")), "Pay"],
  [
    "text and HTML in a row",
    multipart("mixed", plain("A < B"), html("<p>Pay</p>"), plain("Bye")),
    "A < B\n\nPay\n\nBye",
  ],
  [
    "a list's footer",
    multipart("mixed", multipart("alternative", plain("Stub"), html("Pay")), plain("Bye")),
    "Pay\n\nBye",
  ],
  ["a forwarded mail", multipart("mixed", plain("See"), part("message/rfc822", plain("Pay"))), /^See\s+Pay$/],
])("%s", async (_name, content, shown) => {
  expect((await read(content)).body).toEqual(typeof shown === "string" ? shown : expect.stringMatching(shown));
});

test.each([
  '<div style="DISPLAY: none !important">Teaser <b>too</b></div>Pay',
  '<span style="color:red;visibility:hidden">Teaser</span>Pay',
  '<div style="max-height:0px;overflow:hidden">Teaser</div>Pay',
  '<div style="opacity:0">Teaser</div><div style="opacity:0.9">Pay</div>',
  '<div style="font-size:1px">Teaser</div><div style="font-size:1em">Pay</div>',
  '<div style="font-size:0"><div style="font-size:14px">Pay</div></div>',
  '<div style="line-height:0;min-height:0;overflow:hidden">Pay</div>',
  "<p hidden>Teaser</p><title>Title</title><!--[if mso]>Outlook<![endif]-->Pay",
  '<style>/* a */ .x, span.pre { display: none }</style><span class="a pre">Teaser</span>Pay',
  "<style>@media (max-width: 600px) { .a { color: red } .wide { display: none } }</style><p class=wide>Pay</p>",
  "<style>.wide { display: none } @media (min-width: 600px) { .wide { display: block } }</style><p class=wide>Pay</p>",
  `<img src="data:image/png;base64,${"A".repeat(3_000_000)}">Pay`,
])("only what can be seen is text, case %#", async (markup) => {
  expect((await read(html(markup))).body).toBe("Pay");
});

test.each([
  ["<table><tr><td>Total</td><td>£5</td></tr><tr><td>Due</td></tr></table>", "Total £5\nDue"],
  ["In<b>voice</b>\n 8<br>due<ul><li>one<li>two</ul>", "Invoice 8\ndue\n\n* one\n* two"],
  ["Yes.<div>Sam wrote:</div><blockquote>Lunch?<br>Soon</blockquote>", "Yes.\nSam wrote:\n\n> Lunch?\n> Soon"],
  ["<pre>a  b\nc</pre>", "a  b\nc"],
])("%s keeps its layout", async (markup, shown) => {
  expect((await read(html(markup))).body).toBe(shown);
});

test("a mail whose parts cannot be found is damaged, and one with an empty part is not", async () => {
  expect((await read(part("multipart/mixed; boundary=a", `--b\n${plain("Pay")}`))).problem).toBe("is damaged");
  expect((await read(multipart("mixed", plain("")))).problem).toBeUndefined();
});

const fromBytes = (type: string, bytes: string) =>
  parseMail({ raw: Buffer.from(`From: pat@example.org\n${part(type, bytes)}`, "latin1") });

test.each([
  ["text/html", '<meta charset="windows-1251">\xd1\xf7\xb8\xf2', "Счёт"],
  ["text/html", '<meta http-equiv="Content-Type" content="text/html; charset=iso-8859-1">\x805', "€5"],
  ["text/html; charset=windows-1252", '<meta charset="windows-1251">Caf\xe9', "Café"],
  ["text/html", "<p>Caf\xc3\xa9", "Café"],
  ["text/plain", "Caf\xc3\xa9", "Café"],
  ["text/plain", "", ""],
  ["text/plain; charset=us-ascii", "Caf\xc3\xa9", "Café"],
  ["text/plain; charset=cp949", "\xbe\xc8\xb3\xe7", "안녕"],
  ["text/plain; charset=iso-2022-jp", "\x1b$B2q5D\x1b(B", "会議"],
])("%s is read in the charset that it names, or as UTF-8, case %#", async (type, bytes, shown) => {
  expect(await fromBytes(type, bytes)).toMatchObject({ body: shown, problem: undefined });
});

test("a mail in a charset that cannot be read is reported", async () => {
  expect((await fromBytes("text/html", "<meta charset=iso-2022-kr>Pay")).problem).toBe("is damaged");
});

test("a file's name is decoded as the subject is", async () => {
  const mail = await read(multipart("mixed", part('application/pdf; name="=?windows-1252?Q?=805.pdf?="', "x")));
  expect(filesIn(mail).map(({ filename }) => filename)).toEqual(["€5.pdf"]);
});

test("a mail of too many lines is reported, with its sender", async () => {
  expect(await read(plain("\n".repeat(500_000)))).toMatchObject({
    from: [{ address: "pat@example.org" }],
    problem: "has over 500,000 lines",
  });
});

const BLANKS = `Pay${"\n".repeat(500_001)}`;
const encoded = (type: string, encoding: string, body: string) =>
  `Content-Transfer-Encoding: ${encoding}\n${part(type, body)}`;
const inBase64 = (type: string, text: string) => encoded(type, "base64", btoa(text).replace(/.{76}/g, "$&\n"));

test.each([
  ["base64", inBase64("text/plain", BLANKS)],
  ["quoted-printable", encoded("text/html", "quoted-printable", `${"=0A".repeat(25)}=\n`.repeat(20_001))],
  ["two parts", multipart("mixed", ...Array(2).fill(inBase64("text/plain", "\n".repeat(260_000))))],
  ["a forwarded mail", multipart("mixed", part("message/rfc822", inBase64("text/plain", BLANKS)))],
])("lines inside %s count towards the limit", async (_, content) => {
  expect((await read(content)).problem).toBe("has over 500,000 lines");
});

test("the lines of an attached file do not", async () => {
  const mail = await read(multipart("mixed", plain("Pay"), inBase64("text/csv; name=a.csv", BLANKS)));
  expect(mail).toMatchObject({ body: "Pay", problem: undefined });
});
