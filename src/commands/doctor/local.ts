import { accessSync, constants, existsSync } from "node:fs";
import { join } from "node:path";
import { type Config, SETTING_NAMES } from "../../config.js";
import { damageIn } from "../../store/database/integrity.js";
import { DATA_FILES } from "../../wiring/data-folder.js";
import { examine, type Finding } from "./finding.js";

const MIN_LIKENESS = 0.5;

function pairsOf(name: string): Set<string> {
  const word = name.toUpperCase().replace(/^ERRAND_/, "");
  return new Set([...word].map((_, index) => [...word.slice(index, index + 2)].sort().join("")));
}

/** The share of letter pairs, in either order, that two names have in common. */
function likeness(one: string, other: string): number {
  const [left, right] = [pairsOf(one), pairsOf(other)];
  return (2 * [...left].filter((pair) => right.has(pair)).length) / (left.size + right.size);
}

export function strayNames(given: string[]): Finding[] {
  const strays = given.filter((name) => /^ERRAND_/i.test(name) && !SETTING_NAMES.includes(name));
  return strays.map((name) => {
    const [nearest = ""] = SETTING_NAMES.toSorted((a, b) => likeness(name, b) - likeness(name, a));
    const fix =
      likeness(name, nearest) >= MIN_LIKENESS ? `Did you mean ${nearest}?` : "Check its spelling, or remove it.";
    return { check: "Settings", status: "fault", message: `${name} is not a setting, so it is ignored. ${fix}` };
  });
}

export function checkData({ dataDir, secretKey }: Config): Promise<Finding> {
  return examine("Data", () => {
    const database = join(dataDir, DATA_FILES.database);
    if (!existsSync(database)) return `Nothing is stored in ${dataDir} yet.`;
    try {
      for (const path of [dataDir, database]) accessSync(path, constants.R_OK | constants.W_OK);
    } catch {
      throw new Error(`Errand can't write to ${dataDir}. Give this user access to it, or set ERRAND_DATA_DIR.`);
    }
    const damage = damageIn(database);
    if (damage) throw new Error(`${database} is damaged (${damage}). Stop Errand, and restore it from a backup.`);
    if (!secretKey && !existsSync(join(dataDir, DATA_FILES.secretKey))) {
      throw new Error(
        `The data's key is missing. Set ERRAND_SECRET_KEY, or restore ${DATA_FILES.secretKey} in ${dataDir}.`,
      );
    }
    return `The database in ${dataDir} is sound.`;
  });
}
