import { expect } from "vitest";
import { MINUTE } from "../../src/common/duration.js";
import { minuteOf } from "../../src/common/wall-clock.js";
import { nextTimeOfDay } from "../../src/engine/questions/canvassing.js";
import type { FakeMessage, FakeUser } from "../fakes/slack.js";
import { startOffice } from "../support/office.js";

/** Four people in #team. Sentences can say @Ben and #team. */
export async function team() {
  const o = await startOffice();
  const [cy, dee] = [o.slack.addUser("Cy"), o.slack.addUser("Dee")];
  const members = [o.ana, o.ben, cy, dee];
  const channel = o.slack.addChannel("team", { members });
  const marked = (text: string) =>
    members
      .reduce((said, { id, name }) => said.replaceAll(`@${name}`, `<@${id}>`), text)
      .replaceAll("#team", `<#${channel.id}|team>`);
  return {
    ...o,
    cy,
    dee,
    channel,
    /** Gives the preview. */
    async turnOn(sentence: string) {
      const draft = await o.say(marked(sentence));
      const { text } = draft;
      expect(draft.labels, text).toContain("Turn on");
      await o.click(draft, "Turn on");
      return text;
    },
    until: (time: string, zone = "Europe/Amsterdam") =>
      o.errand.pass(nextTimeOfDay(o.clock.now(), minuteOf(time) * MINUTE, zone) - o.clock.now()),
    async reply(user: FakeUser, to: FakeMessage, text: string) {
      await o.slack.dm(user, text, to.ts);
      await o.errand.drain();
    },
  };
}
