import type { Json } from "../../common/json.js";
import { sizeOf } from "../../common/size.js";
import { dueItems, type Entry, entriesIn, openItems } from "../../store/runs/journal.js";
import type { Site } from "./journal.js";
import { done, type Outcome } from "./outcome.js";
import type { Pass } from "./pass.js";
import { itemScope, type Scope } from "./scope.js";

const STRETCH = 50;

export interface ItemTurn {
  scope: Scope;
  value: Json;
  /** This run has not worked on the item before. */
  first: boolean;
}

export interface FanOut {
  /** Read once. From then on the journal holds the list, so a resumed run sees the same one. */
  list(): Json[];
  /** Called before each stretch of items with those that are new, so that they can share a commit. */
  prepare?(items: { path: string; value: Json }[]): Promise<void>;
  /** A failure ends the whole step. Any other outcome concerns this item alone. */
  takeTurn(turn: ItemTurn): Promise<Outcome>;
}

/** Works through a list, with one journal entry for each item, so that an item that waits holds up no other. */
export async function fanOut(pass: Pass, scope: Scope, site: Site, work: FanOut): Promise<Outcome> {
  const { journal, run } = pass;
  const listed = journal.get(site.path);
  // A retry that sorts more items leaves this mark on the lists that they may join.
  if (listed?.attempts === 0) {
    const known = await pass.commit((tx) => entriesIn(tx, run.id, site.path));
    enlist(pass, site, await pass.withRoom(work.list), known.length);
  }
  const due = listed
    ? await pass.commit((tx) => dueItems(tx, run.id, site.path))
    : enlist(pass, site, await pass.withRoom(work.list));
  journal.load(due);

  for (const [index, entry] of due.entries()) {
    pass.renewBudget();
    await pass.checkpoint();
    if (work.prepare && index % STRETCH === 0) {
      const fresh = due.slice(index, index + STRETCH).filter(({ attempts }) => attempts === 0);
      await work.prepare(fresh.map(({ path, input }) => ({ path, value: journal.read(input) })));
    }
    pass.visitItem();
    const first = entry.attempts === 0;
    if (!first || run.rootRunId) await pass.loadScope(entry.path);
    journal.put(entry, { status: "running", attempts: 1, wakeAt: 0 });
    const value = journal.read(entry.input);
    const outcome = await work.takeTurn({
      scope: itemScope(pass, scope, entry.path, value, entry.position),
      value,
      first,
    });
    if (journal.note(entry, outcome).kind === "failed") return outcome;
  }

  pass.renewBudget();
  const open = await pass.commit((tx) => openItems(tx, run.id, site.path));
  if (open) return { kind: "parked", ...open };
  const entries = await pass.runtime.store.tx((tx) => entriesIn(tx, run.id, site.path));
  const items: Json[] = [];
  let bytes = 0;
  for (const { output } of entries.filter(({ status }) => status === "success")) {
    items.push(journal.read(output));
    bytes += sizeOf(items.at(-1));
    pass.allowance.assertValueFits(bytes);
  }
  return done({ items, count: items.length });
}

function enlist(pass: Pass, site: Site, list: Json[], from = 0): Entry[] {
  pass.journal.put(site, { status: "running", attempts: 1 });
  return list
    .slice(from)
    .map((input, index) =>
      pass.journal.put(
        { path: `${site.path}/${from + index}`, scope: site.path, stepId: site.stepId, kind: "item" },
        { status: "running", attempts: 0, wakeAt: 0, position: from + index, input },
      ),
    );
}
