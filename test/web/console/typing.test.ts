import { expect, test } from "vitest";
import { userOf } from "../../../src/assistant/people/people.js";
import { viewTyping, withReceipt } from "../../../src/assistant/people/typing.js";
import { HOUR } from "../../../src/common/duration.js";
import { FIRST_ADMIN_ID } from "../../../src/store/people/users.js";
import { startErrand } from "../../support/harness.js";
import { startOffice } from "../../support/office.js";
import { signedIn, visitor, yesOn } from "./visitor.js";

const said = (page: string, name: string) => new RegExp(`data-${name}="([^"]*)"`).exec(page)?.[1];

test("a copy counts as taken only once its form has gone through", async () => {
  const browser = await signedIn(await startErrand());
  const _back = "/console/settings/secrets";
  const save = (_copy: string, name: string) => browser.submit(_back, { _back, _copy, name, value: "x" });
  expect(said(await save("refused", ""), "taken")).toBe("");
  expect(said(await save("first", "key"), "taken")).toBe("first");
  const asked = await save("second", "key");
  expect([said(asked, "taken"), said(asked, "handling")]).toEqual(["first", "second"]);
  expect(said(await browser.read(_back), "handling")).toBe("");
  expect(said(await browser.submit(_back, { _back, ...yesOn(asked) }), "taken")).toBe("first second");
});

test("a copy is held back while its form is handled, but not for ever", async () => {
  const { app, clock } = await startErrand();
  const user = await userOf(app.context, FIRST_ADMIN_ID);
  const slow = async () => {
    const early = await viewTyping(app.context, user);
    clock.advance(HOUR);
    return [early.handling, (await viewTyping(app.context, user)).handling];
  };
  expect(await withReceipt(app.context, user, "slow", slow, () => true)).toEqual([["slow"], []]);
});

test("the key to a person's copies outlasts their session, and nobody else is given it", async () => {
  const { errand, command, ben } = await startOffice();
  const keyIn = async (browser: ReturnType<typeof visitor>) => said(await browser.read("/console"), "cipher-key");
  const key = await keyIn(await signedIn(errand));
  const bens = /http[^|>\s"]+ticket=[\w-]+/.exec(JSON.stringify(await command("console", ben)))?.[0];
  expect(key).toHaveLength(64);
  expect(await keyIn(await signedIn(errand))).toBe(key);
  expect(await keyIn(await signedIn(errand, bens))).not.toBe(key);
  expect(await keyIn(visitor(errand))).toBeUndefined();
});

test("a form from an earlier session gives its text back, and one from another site does not", async () => {
  const browser = await signedIn(await startErrand());
  const fields = { _csrf: "old", message: "Water the ferns", "_label.message": "Message" };
  const answer = async (headers = {}) => (await browser.send("/console/chat", fields, headers)).text();
  expect(await answer()).toMatch(/out of date.*Water the ferns/s);
  expect(await answer({ "sec-fetch-site": "cross-site" })).not.toContain("ferns");
});
