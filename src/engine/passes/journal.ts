import type { Json } from "../../common/json.js";
import { sizeOf } from "../../common/size.js";
import { type Entry, OPEN_ENTRY_STATUSES } from "../../store/runs/journal.js";
import { type Guarded, guard, unguard, type Vault } from "../../store/vault.js";
import type { Allowance } from "../capacity/allowance.js";
import type { Outcome } from "./outcome.js";

/** Names one entry. */
export type Site = Pick<Entry, "path" | "scope" | "stepId" | "kind">;

export type EntryChanges = Partial<Pick<Entry, "attempts" | "error" | "wakeAt" | "position">> & {
  status: Entry["status"];
  input?: Json;
  output?: Json;
};

export function isFinished(entry: Entry): boolean {
  return !OPEN_ENTRY_STATUSES.includes(entry.status);
}

/** What an entry costs with nothing in it, so that steps without data are bounded too. */
const ENTRY_BYTES = 512;

/** Shared by all passes, so that a long list is decrypted once and not for each answer. Never change a value. */
const trueValues = new WeakMap<Guarded, Json>();

/** The part of a run's journal that one pass has read, and the changes that it has yet to commit. */
export class Journal {
  private readonly entries = new Map<string, Entry>();
  private readonly unsaved = new Map<string, Entry>();
  private nextPosition = 0;
  unsavedBytes = 0;
  /** A step or an item has ended during this pass. */
  advanced = false;

  constructor(
    private readonly runId: string,
    private readonly vault: Vault,
    private readonly now: () => number,
    private readonly allowance: Allowance,
  ) {}

  get unsavedCount(): number {
    return this.unsaved.size;
  }

  load(entries: Entry[]): void {
    for (const entry of entries) {
      if (!this.unsaved.has(entry.path)) this.entries.set(entry.path, entry);
      if (entry.kind !== "item") this.nextPosition = Math.max(this.nextPosition, entry.position + 1);
    }
  }

  get(path: string): Entry | undefined {
    return this.entries.get(path);
  }

  finishedWithPrefix(prefix: string): Entry | undefined {
    return [...this.entries.values()].find((entry) => entry.path.startsWith(prefix) && isFinished(entry));
  }

  /** The true value, decrypted on first use. */
  read(guarded: Guarded | null): Json {
    if (!guarded) return null;
    if (!trueValues.has(guarded)) trueValues.set(guarded, unguard(this.vault, guarded));
    return trueValues.get(guarded) ?? null;
  }

  outputAt(path: string): Json | undefined {
    const output = this.entries.get(path)?.output;
    return output ? this.read(output) : undefined;
  }

  put({ path, scope, stepId, kind }: Site, { input, output, ...changes }: EntryChanges): Entry {
    const earlier = this.entries.get(path);
    const now = this.now();
    const entry: Entry = {
      runId: this.runId,
      path,
      scope,
      stepId,
      kind,
      position: earlier?.position ?? changes.position ?? this.nextPosition++,
      attempts: earlier?.attempts ?? 1,
      input: input === undefined ? (earlier?.input ?? null) : this.keep(input),
      output: output === undefined ? (earlier?.output ?? null) : this.keep(output),
      error: null,
      wakeAt: null,
      startedAt: earlier?.startedAt ?? now,
      finishedAt: OPEN_ENTRY_STATUSES.includes(changes.status) ? null : now,
      ...changes,
    };
    if (!earlier) this.allowance.spend(ENTRY_BYTES + (entry.error?.length ?? 0));
    this.advanced ||= entry.finishedAt !== null;
    this.entries.set(path, entry);
    this.unsaved.set(path, entry);
    return entry;
  }

  /** Records where a step or an item stands, and hands the outcome on. */
  note<Result extends Outcome>(site: Site, outcome: Result): Result {
    this.put(site, changesFor(outcome));
    return outcome;
  }

  takeUnsaved(): Entry[] {
    const entries = [...this.unsaved.values()];
    this.unsaved.clear();
    this.unsavedBytes = 0;
    return entries;
  }

  /** Lets go of the encrypted copies of large values that are on disk, and that this pass holds in the clear. */
  lighten(saved: Map<Entry, Entry>): void {
    const lighter = (whole: Guarded | null, stored: Guarded | null): Guarded | null => {
      const value = whole ? trueValues.get(whole) : undefined;
      if (!stored || value === undefined) return whole;
      trueValues.set(stored, value);
      return stored;
    };
    for (const [entry, row] of saved) {
      if (this.entries.get(entry.path) !== entry) continue;
      const [input, output] = [lighter(entry.input, row.input), lighter(entry.output, row.output)];
      this.entries.set(entry.path, { ...entry, input, output });
    }
  }

  private keep(value: Json): Guarded {
    const { allowance } = this;
    const bytes = sizeOf(value, allowance.valueBytes);
    allowance.assertValueFits(bytes);
    allowance.spend(bytes);
    this.unsavedBytes += bytes;
    const guarded = guard(this.vault, value);
    // A pass that is about to wait for memory keeps only the compressed copy.
    if (allowance.hasRoom()) trueValues.set(guarded, value);
    return guarded;
  }
}

function changesFor(outcome: Outcome): EntryChanges {
  switch (outcome.kind) {
    case "done":
      return { status: outcome.previewed ? "previewed" : "success", output: outcome.output };
    case "parked":
      return { status: outcome.busy ? "retrying" : "waiting", wakeAt: outcome.wakeAt };
    case "failed":
      return { status: "failed", error: outcome.error };
    case "stopped": {
      const status = ({ rejected: "rejected", expired: "expired", already_handled: "skipped" } as const)[outcome.cause];
      return { status, error: outcome.error };
    }
  }
}

/** What a finished entry came to. */
export function replay(journal: Journal, entry: Entry): Outcome {
  const error = entry.error ?? "";
  if (entry.status === "failed") return { kind: "failed", error };
  if (entry.status === "rejected" || entry.status === "expired") return { kind: "stopped", cause: entry.status, error };
  if (entry.status === "skipped" && error) return { kind: "stopped", cause: "already_handled", error };
  return {
    kind: "done",
    // Most callers only need to know that it is done, and an output can be a long encrypted list.
    get output(): Json {
      return journal.read(entry.output);
    },
  };
}
