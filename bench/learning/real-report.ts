import { sureOf, tested, UNTAUGHT } from "../../src/learning/likeness/learner.js";
import { pack } from "../../src/learning/likeness/storage.js";
import { originOf } from "../../src/learning/match.js";
import { createVault } from "../../src/store/vault.js";
import { heldOutMail, INSTALL, type RealMail, shuffled } from "./corpus.js";
import { type Handled, type Person, replayMail } from "./real-replay.js";
import { seeded } from "./stream.js";

const SEED = 20_270_104;
/** Much depends on whether a list first comes with spam, so the main figures are a mean. */
const ORDERS = 5;
const TARGETS = { questionsPerOrigin: 0.6, shareHidden: 0.002, scoringMs: 1, growth: 1.25 };
const OPTIONS = [
  { id: "archive", label: "Archive", hidesItem: true },
  { id: "keep", label: "Keep" },
];

/** Its size after every mail was answered once, and after ten rounds of them. */
function costs(mails: RealMail[]) {
  const vault = createVault("any key");
  let learner = UNTAUGHT;
  const sizes = Array.from({ length: 10 }, () => {
    for (const { item, spam } of mails) learner = tested(learner, item, OPTIONS, spam ? "archive" : "keep");
    return vault.seal(pack(learner)).length / 1000;
  });
  const before = process.cpuUsage();
  for (const { item } of mails) sureOf(learner, item, OPTIONS);
  const { user, system } = process.cpuUsage(before);
  return { scoringMs: (user + system) / 1000 / mails.length, once: sizes[0], tenfold: sizes[9] };
}

export async function reportRealMail(): Promise<boolean> {
  const corpus = process.env.MAIL_CORPUS;
  if (!corpus) {
    console.log(`\nReal mail was not measured. Install it outside the project:\n${INSTALL}`);
    return true;
  }
  const mails = await heldOutMail(corpus);
  const origins = new Set(mails.map(({ item }) => originOf(item)?.value ?? item.id)).size;
  const table: Record<string, object> = {};
  async function measure(name: string, person: Person, order = 0) {
    const { handled, offers } = await replayMail(shuffled(mails, SEED + order * 1_000_003), person);
    const amount = (test: (each: Handled) => boolean) => handled.filter(test).length;
    const row = {
      questions: amount(({ by }) => by === "person"),
      "by likeness": amount(({ by }) => by === "likeness"),
      "wanted, archived": amount(({ wrong, archived }) => wrong && archived),
      "of those by likeness": amount(({ wrong, archived, by }) => wrong && archived && by === "likeness"),
      "by a domain": amount(({ wrong, archived, by }) => wrong && archived && by === "domain"),
      "unwanted, kept": amount(({ wrong, archived }) => wrong && !archived),
      "offers at mail": offers.map(({ option, position }) => `${option} ${position}`).join(", "),
    };
    table[name] = row;
    return { questions: row.questions, hidden: row["wanted, archived"], offers: offers.length };
  }
  const random = seeded(SEED + 1);
  const steady = { questions: 0, hidden: 0 };
  for (let order = 0; order < ORDERS; order++) {
    const person: Person = { archives: ({ spam }) => spam, corrects: "noticed" };
    const { questions, hidden } = await measure(`Archives spam, order ${order + 1}`, person, order);
    steady.questions += questions / ORDERS;
    steady.hidden += hidden / ORDERS;
  }
  const thorough = await measure("Also corrects spam on lists", { archives: ({ spam }) => spam, corrects: "all" });
  await measure("Keeps everything from two thirds on", {
    archives: ({ spam }, position) => spam && position < (mails.length * 2) / 3,
    corrects: "noticed",
  });
  const even = await measure("Random", { archives: () => random() < 0.5, corrects: "none" });
  const skewed = await measure("Random, 97% Archive", { archives: () => random() < 0.97, corrects: "none" });
  console.log(
    `\n${mails.length} real mails, ${mails.filter(({ spam }) => spam).length} of them spam, from ${origins} origins`,
  );
  console.table(table);

  const { scoringMs, once, tenfold } = costs(shuffled(mails, SEED));
  const verdicts: [measure: string, figure: number, limit: number][] = [
    ["Questions, against one per origin", steady.questions / origins, TARGETS.questionsPerOrigin],
    ["Wanted mail archived, % of all", (100 * steady.hidden) / mails.length, 100 * TARGETS.shareHidden],
    ["Correcting lists too: questions", thorough.questions / origins, TARGETS.questionsPerOrigin],
    [
      "Correcting lists too: wanted mail archived, %",
      (100 * thorough.hidden) / mails.length,
      100 * TARGETS.shareHidden,
    ],
    ["Offers to the random people", even.offers + skewed.offers, 0],
    ["Scoring one mail, ms", scoringMs, TARGETS.scoringMs],
    [`Stored size at ten times the answers, against ${Math.round(once)} kB`, tenfold / once, TARGETS.growth],
  ];
  const rows = verdicts.map(([name, figure, limit]) => [
    name,
    { figure: Number(figure.toFixed(2)), "at most": limit, met: figure <= limit },
  ]);
  console.table(Object.fromEntries(rows));
  return verdicts.every(([, figure, limit]) => figure <= limit);
}
