import { isObject } from "../../common/json.js";
import { isGlue } from "../../language/words.js";
import { compile, toolsOf } from "../compile/index.js";
import type { Editing } from "./editing.js";

const CHANGING = "use|switch|change|move|make|run|do|read|watch|check|triage|instead|rather|only|should|actually";

/** "Use my work inbox instead of my Gmail." Beside other words, a mention may be part of another change. */
export function changeAccount({ chore, scan, text, lexicon, adds }: Editing): void {
  const mentions = (lexicon.mentions?.(text) ?? []).filter(({ token }) => scan.isFree(token));
  const old = scan.find("(instead of, rather than, not, from) [in] [my|our|the] <word>")?.tokens ?? [];
  const named = mentions.filter(({ token }) => !old.some(({ start }) => start === token.start));
  const definition = named.length > 0 && !adds && compile(chore, lexicon);
  const used = definition ? toolsOf(definition, lexicon.catalog) : [];
  const [wanted, another] = named.filter(({ integration }) => used.includes(integration));
  if (!wanted || another) return;
  const rest = scan.rest().filter((token) => token.start !== wanted.token.start && !old.includes(token));
  if (!rest.every((token) => isGlue(token) || CHANGING.split("|").includes(token.word))) return;
  const { accounts } = chore.settings;
  chore.settings.accounts = { ...(isObject(accounts) && accounts), [wanted.integration]: wanted.accountWord };
  scan.use(scan.rest());
}
