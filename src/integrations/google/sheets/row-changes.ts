import { filled, type Row } from "./table.js";

/** Keeps pairing linear: a value that many rows share says little about which one is meant. */
const MAX_CANDIDATES = 8;

/** `before` is empty for an added row, and `after` for a removed one. */
export interface RowChange {
  type: "added" | "changed" | "removed";
  row: number;
  /** Where `before` stood. */
  oldRow?: number | undefined;
  before: Row;
  after: Row;
}

type Numbered = { row: number; cells: Row };

function identity(cells: Row): string {
  let end = cells.length;
  while (end > 0 && !cells[end - 1]) end -= 1;
  return JSON.stringify(cells.slice(0, end));
}

function indexBy(rows: Numbered[], keysOf: (entry: Numbered) => string[]): Map<string, Numbered[]> {
  const index = new Map<string, Numbered[]>();
  for (const entry of rows) {
    for (const key of keysOf(entry)) {
      const entries = index.get(key) ?? [];
      index.set(key, entries);
      entries.push(entry);
    }
  }
  return index;
}

/** The rows with no equal among the others, wherever that stands. Equals in the same place are paired first. */
function unmatched(rows: Row[], others: Row[]): Numbered[] {
  const displaced = (side: Row[], other: Row[]): Numbered[] =>
    side
      .map((cells, index) => ({ row: index + 1, cells }))
      .filter(({ row, cells }) => filled(cells) > 0 && identity(cells) !== identity(other[row - 1] ?? []));
  const equals = indexBy(displaced(others, rows), ({ cells }) => [identity(cells)]);
  return displaced(rows, others).filter(({ cells }) => !equals.get(identity(cells))?.pop());
}

/** Above zero when two rows are one, edited: half their cells agree, or the first does and the row has not moved. */
function likeness(old: Numbered, now: Numbered): number {
  const shared = now.cells.filter((cell, column) => cell.trim() && cell === old.cells[column]).length;
  const sizes = [filled(old.cells), filled(now.cells)];
  const sameFirst = Boolean(now.cells[0]) && now.cells[0] === old.cells[0];
  const inPlace = old.row === now.row;
  const alike = shared * 2 >= Math.min(...sizes) || (inPlace && (sameFirst || Math.max(...sizes) === 1));
  return alike ? shared + Number(sameFirst) + Number(inPlace) / 2 : 0;
}

/** Rows are known by content and not by position, so an insertion or a sort changes no other row. */
export function rowChanges(before: Row[], after: Row[]): RowChange[] {
  const gone = new Set(unmatched(before, after));
  const come = unmatched(after, before);
  const clues = ({ row, cells }: Numbered): string[] => [
    `${row}`,
    ...cells.flatMap((cell, column) => (cell ? [`${column}:${cell}`] : [])),
  ];
  const index = indexBy([...gone], clues);
  const pairs = come.flatMap((now) => {
    const groups = clues(now)
      .map((clue) => index.get(clue) ?? [])
      .filter(({ length }) => length <= MAX_CANDIDATES);
    const candidates = [...new Set(groups.sort((a, b) => a.length - b.length).flat())].slice(0, MAX_CANDIDATES);
    return candidates.map((old) => ({ old, now, score: likeness(old, now) }));
  });
  const earlier = new Map<Numbered, Numbered>();
  for (const { old, now, score } of pairs.sort((a, b) => b.score - a.score)) {
    if (score > 0 && !earlier.has(now) && gone.delete(old)) earlier.set(now, old);
  }
  return [
    ...come.map(
      (now): RowChange => ({
        type: earlier.has(now) ? "changed" : "added",
        row: now.row,
        oldRow: earlier.get(now)?.row,
        before: earlier.get(now)?.cells ?? [],
        after: now.cells,
      }),
    ),
    ...[...gone].map(({ row, cells }): RowChange => ({ type: "removed", row, oldRow: row, before: cells, after: [] })),
  ];
}

export function changedColumns({ before, after }: RowChange): number[] {
  const columns = Array.from({ length: Math.max(before.length, after.length) }, (_, column) => column);
  return columns.filter((column) => (before[column] ?? "") !== (after[column] ?? ""));
}
