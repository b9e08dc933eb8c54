import { expect, onTestFinished, test } from "vitest";
import { DAY, MINUTE } from "../../src/common/duration.js";
import { serve } from "../fakes/loopback.js";
import { setUp } from "../google/setup.js";
import { tls } from "../net/tls.js";
import { startOffice } from "../support/office.js";

async function startList(host: string, status = 200) {
  const seen: unknown[] = [];
  const server = await serve(async (request) => {
    const { pathname } = new URL(request.url);
    seen.push([request.method, pathname, request.headers.get("content-type"), await request.text()]);
    return new Response("", { status, headers: { location: "/elsewhere" } });
  }, tls);
  onTestFinished(() => server.close());
  const site = `${host}:${server.port}`;
  const headers = {
    "Authentication-Results": "mx.example.com; dkim=pass header.i=@example.org header.s=a header.b=AbC1",
    "DKIM-Signature": "v=1; d=example.org; s=a; h=From:List-Unsubscribe:\r\n List-Unsubscribe-Post; b=AbC123",
    "List-Unsubscribe": `<mailto:leave@example.org>, <https://${site}/leave>`,
    "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
  };
  return { seen, site, headers };
}

async function unsubscribe({ status = 200, changes = {}, approved = "" }) {
  const { seen, site, headers } = await startList("hooks.example.com", status);
  const { box, run } = await setUp();
  const { threadId } = box.deliver({ headers: { ...headers, ...changes } });
  const told: string[] = [];
  const tellOwner = (text: string) => void told.push(text);
  await run("unsubscribe", { thread_id: threadId, site: approved || site }, { tellOwner }).catch(({ message }) =>
    told.push(message),
  );
  return { seen, told: told.join() };
}

test("one POST of the fixed form unsubscribes", async () => {
  const { seen, told } = await unsubscribe({});
  expect(seen).toEqual([["POST", "/leave", "application/x-www-form-urlencoded", "List-Unsubscribe=One-Click"]]);
  expect(told).toContain("accepted your request to unsubscribe from “pat@example.org”");
});

test.each([
  { "List-Unsubscribe-Post": "no" },
  { "List-Unsubscribe": "<mailto:leave@example.org>" },
  { "Authentication-Results": "mx.example.com; dkim=fail header.d=example.org" },
  { "Authentication-Results": "mx.example.com; dkim=pass header.d=example.net" },
  { "DKIM-Signature": "v=1; d=example.org; h=From:List-Unsubscribe; b=AbC123" },
])("nothing is sent for %o", async (changes) => {
  expect(await unsubscribe({ changes })).toEqual({
    seen: [],
    told: expect.stringContaining("You are still subscribed"),
  });
});

test("a redirect is not followed or taken for success, and only the approved site is contacted", async () => {
  expect(await unsubscribe({ status: 302 })).toMatchObject({
    seen: { length: 1 },
    told: expect.stringContaining("answered 302"),
  });
  expect(await unsubscribe({ approved: "example.net" })).toEqual({
    seen: [],
    told: expect.stringContaining("you did not approve"),
  });
});

test.each(["Unsubscribe me from mail from pat@example.org", "Unsubscribe me from newsletters"])(
  "“%s” asks with the site's name, and a yes still can't reach a private address",
  async (sentence) => {
    const { seen, site, headers } = await startList("127.0.0.1");
    const { errand, mailbox, say, click, lastTo, ana } = await startOffice({ ERRAND_ALLOW_HOSTS: "" });
    await click(await say(sentence), "Turn on");
    await errand.pass(5 * MINUTE);
    mailbox.deliver({ subject: "Offers", headers });
    await errand.pass(5 * MINUTE);
    expect(lastTo(ana).text).toContain(`Unsubscribe you from this mail's list, at ${site}`);
    expect(lastTo(ana).text).toContain("Offers");
    await click(lastTo(ana), "Approve");
    await errand.pass(5 * MINUTE);
    expect(lastTo(ana).text).toMatch(
      /I could not unsubscribe you from “pat@example.org”: Errand will not contact 127/s,
    );
    expect(seen).toEqual([]);
  },
);

test.each([
  "Unsubscribe me from newsletters",
  "Every day at 9am unsubscribe me from newsletters I never open",
  "Every day at 9am find newsletters I haven't opened in 10 days and offer to unsubscribe",
])("“%s” asks once for each list", async (sentence) => {
  const { headers } = await startList("127.0.0.1");
  const { errand, mailbox, slack, say, click, ana } = await startOffice();
  await click(await say(sentence), "Turn on");
  await errand.pass(5 * MINUTE);
  for (const list of ["shoes", "shoes", "books", "shoes"])
    mailbox.deliver({ subject: `Offers on ${list}`, headers: { ...headers, "List-Id": `<${list}.example.org>` } });
  const asked = () => slack.messages(ana).flatMap(({ text }) => text.match(/(?<=Offers on )\w+/g) ?? []);
  await errand.pass(5 * MINUTE);
  if (sentence.startsWith("Every")) {
    expect(asked()).toEqual([]);
    await errand.pass(16 * DAY);
  }
  expect(asked().sort()).toEqual(["books", "shoes"]);
});
