import { ActionError } from "../../common/errors.js";
import { asText, type Json, type JsonObject } from "../../common/json.js";
import { listOf, quote } from "../../common/words.js";
import { isBlank } from "../validation/params.js";
import { isLiteral } from "../values/values.js";
import type { Actor, Finder, Match } from "./action.js";

export interface BoundFinder extends Omit<Finder<never>, "search" | "create"> {
  search(name: string | undefined, actor: Actor): Promise<Match[]>;
  create?: ((name: string, actor: Actor) => Promise<Match>) | undefined;
}

/** One name in a step's inputs that has to be looked up. */
export interface Lookup {
  input: string;
  /** Undefined asks for the default. */
  name: string | undefined;
  finder: BoundFinder;
  /** Under which a version remembers the result. */
  key: string;
}

export class SeveralMatches extends ActionError {
  constructor(
    { finder, name }: Lookup,
    readonly matches: Match[],
  ) {
    const labels = listOf(
      matches.slice(0, 8).map(({ label }) => label),
      "or",
    );
    const problem = name
      ? `More than one ${finder.noun} matches ${quote(name)}`
      : `There is more than one ${finder.noun}`;
    super("refused", `${problem}. Which do you mean: ${labels}?`);
  }
}

/** `written` holds a definition's params, whose references cannot be looked up before the run. */
export function lookupsIn(finds: Record<string, BoundFinder>, params: JsonObject, written: boolean): Lookup[] {
  return Object.entries(finds).flatMap(([input, finder]) => {
    const value: Json | undefined = params[input];
    if ((written && !isLiteral(value)) || (isBlank(value) && !finder.findsDefault)) return [];
    const name = isBlank(value) ? undefined : asText(value);
    return [{ input, name, finder, key: `${finder.noun}:${name ?? ""}` }];
  });
}

export async function lookUp(lookup: Lookup, actor: Actor): Promise<Match> {
  const { finder, name } = lookup;
  const matches = await finder.search(name, actor);
  const [match, another] = matches;
  if (another) throw new SeveralMatches(lookup, matches);
  if (match) return match;
  throw new ActionError(
    "resource_gone",
    `I can't find ${name ? `the ${finder.noun} ${quote(name)}` : `any ${finder.noun}`}.`,
  );
}
