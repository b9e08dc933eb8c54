import { count } from "../../../common/words.js";
import { describeInstant } from "../../../schedule/wording.js";
import { listGates } from "../../../store/questions/gates.js";
import { runsBetween } from "../../../store/runs/listing.js";
import { questionsByWeek } from "../../../store/runs/weeks.js";
import type { Tx } from "../../../store/store.js";
import { listWorkflows } from "../../../store/workflows/listing.js";
import { findWorkflows, type Workflow } from "../../../store/workflows/workflows.js";
import type { Catalog } from "../../../workflow/catalog/index.js";
import type { Block, Card, Line } from "../../messages/card.js";
import type { Caller } from "../../people/access.js";
import { runAsSeenBy } from "../../people/rights.js";
import { gateBlock } from "../../questions/cards/gate.js";
import { ruleBlocks } from "../../rules/cards/rules.js";
import { rulesSeenBy } from "../../rules/grants.js";
import { summaryOf } from "../../runs/summaries.js";
import { workflowBlock } from "../../workflows/cards/lists.js";
import { INVITATION } from "./help.js";

/** With every part full, this comes to fewer than the 100 blocks that Slack allows. */
const SHOWN = { questions: 5, stopped: 5, workflows: 10, runs: 5, rules: 6, weeks: 8 };
const BAR_LENGTH = 20;

function section(title: string, blocks: Block[], rest?: { amount: number; view: string }): Block[] {
  const more: Block[] = rest?.amount
    ? [
        {
          lines: [`${rest.amount.toLocaleString("en-US")} more.`],
          buttons: [{ label: "See all", press: { do: "more", view: rest.view } }],
        },
      ]
    : [];
  return blocks.length > 0 ? [{ lines: [[{ strong: title }]], heading: true }, ...blocks, ...more] : [];
}

async function waiting(tx: Tx, catalog: Catalog, { user }: Caller): Promise<Block[]> {
  const { items, total } = await listGates(tx, user, { status: "pending", limit: SHOWN.questions });
  const blocks: Block[] = total > 0 ? [] : [{ lines: ["Nothing is waiting for you."] }];
  for (const gate of items) blocks.push(await gateBlock(tx, gate, catalog));
  return section("Waiting for you", blocks, { amount: total - items.length, view: "pending" });
}

async function workflows(tx: Tx, caller: Caller): Promise<Block[]> {
  const { workspaceId } = caller;
  const stopped = await listWorkflows(tx, workspaceId, { status: "needs-attention", limit: SHOWN.stopped });
  const all = await listWorkflows(tx, workspaceId, { limit: SHOWN.workflows });
  const others = all.items.filter(({ id }) => !stopped.items.some((shown) => shown.id === id));
  const blocksOf = async (list: Workflow[]): Promise<Block[]> => {
    const blocks: Block[] = [];
    for (const workflow of list) blocks.push(await workflowBlock(tx, caller, workflow));
    return blocks;
  };
  const own = all.total > 0 ? await blocksOf(others) : [{ lines: [`None yet. Open Messages, above. ${INVITATION}`] }];
  return [
    ...section("Needs attention", await blocksOf(stopped.items), {
      amount: stopped.total - stopped.items.length,
      view: "list",
    }),
    ...section("Your workflows", own, { amount: all.total - others.length - stopped.items.length, view: "list" }),
  ];
}

async function recent(tx: Tx, { workspaceId, user }: Caller): Promise<Block[]> {
  const runs = await runsBetween(tx, workspaceId, { from: 0, to: Number.MAX_SAFE_INTEGER }, SHOWN.runs);
  const names = await findWorkflows(
    tx,
    runs.map(({ workflowId }) => workflowId),
  );
  const blocks: Block[] = [];
  for (const run of runs) {
    const when = describeInstant(run.createdAt, user.timezone, tx.now);
    const hasItems = run.ownerId === user.id && Object.values(run.counts).some((amount) => amount > 0);
    blocks.push({
      lines: [
        [
          { strong: names.get(run.workflowId)?.name ?? "" },
          `, ${when}: ${await summaryOf(tx, runAsSeenBy(user, run))}`,
        ],
      ],
      buttons: hasItems ? [{ label: "Details", press: { do: "details", run: run.id } }] : [],
    });
  }
  return section("Recent runs", blocks);
}

async function rules(tx: Tx, catalog: Catalog, caller: Caller): Promise<Block[]> {
  const { items, total } = await rulesSeenBy(tx, catalog, caller, { limit: SHOWN.rules });
  const blocks = await ruleBlocks(tx, caller.user, items);
  return section("Your rules", blocks, { amount: total - items.length, view: "rules" });
}

async function trend(tx: Tx, { workspaceId }: Caller): Promise<Block[]> {
  const day = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });
  const lines = (await questionsByWeek(tx, workspaceId, SHOWN.weeks)).map((week): Line => {
    const bar = "█".repeat(Math.ceil((week.questionsPer100 * BAR_LENGTH) / 100)).padEnd(BAR_LENGTH, "░");
    const amounts = `${count(week.questions, "question")}, ${count(week.items, "item")}`;
    return [
      { code: bar },
      " ",
      { strong: String(week.questionsPer100) },
      ` in the week of ${day.format(week.startsAt)} (${amounts})`,
    ];
  });
  return section("Questions per 100 items", lines.length > 0 ? [{ lines }] : []);
}

/** Everything at a glance. Of runs it reads only the newest few, by index, and counts none. */
export async function homeCard(tx: Tx, catalog: Catalog, caller: Caller): Promise<Card> {
  const blocks = [
    ...(await waiting(tx, catalog, caller)),
    ...(await workflows(tx, caller)),
    ...(await recent(tx, caller)),
    ...(await rules(tx, catalog, caller)),
    ...(await trend(tx, caller)),
  ];
  return { summary: "Home", blocks };
}
