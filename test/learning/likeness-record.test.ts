import { expect, test } from "vitest";
import { seeded } from "../../bench/learning/stream.js";
import { sureOf, tested, UNTAUGHT } from "../../src/learning/likeness/learner.js";
import { barFor, isProven, MAX_TRIALS, tallyOf } from "../../src/learning/likeness/record.js";
import { MAX_OPTIONS } from "../../src/learning/likeness/weights.js";
import { toItem } from "../../src/workflow/item.js";
import { writer } from "./likeness-setup.js";

const OPTIONS = [
  { id: "archive", label: "Archive", hidesItem: true },
  { id: "keep", label: "Keep" },
  { id: "act", label: "Act" },
];

test.each([0.5, 0.9, 0.98, 1])("answers that are Keep by a chance of %s never prove anything", (share) => {
  const [random, write] = [seeded(99_991), writer()];
  let learner = UNTAUGHT;
  let proofs = 0;
  for (let look = 0; look < 2000; look++) {
    const item = toItem(write(random() < 0.5 ? "pitch" : "work"));
    learner = tested(learner, item, OPTIONS, random() < share ? "keep" : "act");
    proofs += OPTIONS.filter((option) => isProven(tallyOf(learner.trials, option.id), barFor(option))).length;
  }
  expect(proofs).toBe(0);
  expect(learner.trials).toHaveLength(MAX_TRIALS);
});

test("hiding takes a longer record, and naming the usual answer is none", () => {
  const proves = (sure: number, right: number, hidesItem: boolean) =>
    isProven({ answers: 200, chosen: 100, sure, right }, barFor({ hidesItem }));
  expect([proves(30, 30, false), proves(30, 30, true), proves(59, 59, true), proves(59, 58, true)]).toEqual([
    true,
    false,
    true,
    false,
  ]);
  expect(isProven({ answers: 400, chosen: 396, sure: 380, right: 377 }, barFor({}))).toBe(false);
});

test("it tells three options apart, in scripts without spaces too, and hides nothing from someone known", () => {
  const texts = {
    archive: "限时优惠立即购买免费领取",
    keep: "Protokoll der Sitzung vom Montag",
    act: "server down outage alert",
  };
  let learner = UNTAUGHT;
  for (let round = 0; round < 3; round++)
    for (const [option, text] of Object.entries(texts)) learner = tested(learner, toItem({ text }), OPTIONS, option);
  const sure = (fields: object) => sureOf(learner, toItem({ ...fields }), OPTIONS)?.option;
  expect(Object.values(texts).map((text) => sure({ text }))).toEqual(["archive", "keep", "act"]);
  expect(sure({ text: "nothing it has met" })).toBeUndefined();
  for (const signal of ["from_colleague", "from_correspondent", "via_group", "forged", "unreadable"])
    expect(sure({ text: texts.archive, [signal]: true })).toBeUndefined();
  for (const stands_out of ["notice", "reply"]) expect(sure({ text: texts.archive, stands_out })).toBeUndefined();
  expect(sure({ text: texts.act, from_colleague: true })).toBe("act");
  expect(sure({ text: texts.act, sorted_by: "owner" })).toBeUndefined();

  for (let more = 0; more < 20; more++) learner = tested(learner, toItem({ text: "x" }), OPTIONS, `option ${more}`);
  expect(learner.weights).toHaveLength(MAX_OPTIONS);
});
