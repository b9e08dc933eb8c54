import { reportPast } from "./past-report.js";
import { reportRealMail } from "./real-report.js";
import { type Result, replay } from "./replay.js";
import { stream } from "./stream.js";

const ITEMS = 5000;
const PERIOD = 500;
const ALLOWED_OVER_FLOOR = 1.05;

function tally(results: Result[]) {
  return {
    items: results.length,
    origins: new Set(results.map(({ origin }) => origin)).size,
    questions: results.filter(({ asked }) => asked).length,
    wrong: results.filter(({ wrong }) => wrong).length,
  };
}

async function report(title: string, changes: boolean) {
  const results = await replay(stream(ITEMS, changes));
  const periods = Array.from({ length: ITEMS / PERIOD }, (_, index) => {
    const { questions, wrong } = tally(results.slice(index * PERIOD, (index + 1) * PERIOD));
    return [`to item ${(index + 1) * PERIOD}`, { "questions per 100": (questions * 100) / PERIOD, wrong }];
  });
  const groups = (changes ? ["list", "sender", "changing", "mixed"] : []).map((name) => [
    name,
    tally(results.filter(({ group }) => group === name)),
  ]);
  console.log(`\n${title}`);
  console.table(Object.fromEntries(periods));
  console.table(Object.fromEntries([...groups, ["all", tally(results)]]));
  return tally(results);
}

async function reportGenerated() {
  const { questions, origins, wrong } = await report("A consistent person", false);
  await report("A person whose answers change, and who corrects every wrong action", true);
  const met = questions <= origins * ALLOWED_OVER_FLOOR && wrong === 0;
  console.log(
    `\nConsistent person: ${questions} questions, floor ${origins}, ${wrong} wrong. Target ${met ? "met" : "missed"}.`,
  );
  return met;
}

const PARTS = { generated: reportGenerated, real: reportRealMail, past: reportPast };
const named = process.argv.slice(2);
for (const [name, part] of Object.entries(PARTS)) {
  if ((named.length === 0 || named.includes(name)) && !(await part())) process.exitCode = 1;
}
