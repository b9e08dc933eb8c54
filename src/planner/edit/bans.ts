/** What a workflow is to stop doing, for all of its items or for some. */

import { canonical } from "../../common/json.js";
import { actionsOf } from "../../workflow/analysis/options.js";
import type { Origin } from "../check/sources.js";
import { type Ban, type Branch, inOrder, judgeOf } from "../grammar/assembly/branches.js";
import { type Category, type Do, type Judge, type Node, nodesOf, not, rewrite } from "../tree.js";
import { addTest } from "./conditions.js";
import { DROPPING, type Editing, isWrite } from "./editing.js";

export function isNamed({ name }: Category, { category, about }: Branch): boolean {
  const plain = (words = ""): string => words.toLowerCase().replace(/s$/, "");
  return [category, about?.name].some((each) => each && plain(each) === plain(name));
}

export function removeVerbs(nodes: Node[], verbs: string[], { lexicon }: Editing): void {
  const actions = verbs.map((verb) => lexicon.verb(verb)?.uses ?? verb);
  rewrite(nodes, (node) => {
    if (node.kind === "judge" && node.offers) {
      const emptied = node.offers.filter((offer) =>
        typeof offer === "string"
          ? actionsOf(offer, []).some((action) => actions.includes(action))
          : offer.steps.length === 0 && !/^(other|ignore)$/.test(offer.id),
      );
      node.offers = node.offers.filter((offer) => !emptied.includes(offer));
    }
    return node.kind === "do" && actions.includes(node.verb) ? [] : [node];
  });
}

/** "No tickets" and "skip the drafts" name an action by what it makes. */
export function takeNounBans({ chore, scan, lexicon }: Editing): string[] {
  const banned: string[] = [];
  const used = JSON.stringify(chore.steps);
  for (const { name, uses, title, makes } of lexicon.verbs) {
    const words = (makes ?? title)
      .replace(/ ?\{.*/, "")
      .toLowerCase()
      .split(" ");
    const nouns = [words.at(-1), !makes && words[0]].filter((word) => word && /^[a-z]{3,}$/.test(word));
    const noun = `[${words[0]}] ${nouns.map((word) => `${word}~`).join("|")}`;
    if (
      nouns.length > 0 &&
      used.includes(`"${uses}"`) &&
      scan.take(
        `(${DROPPING}, no need for, do not need|want) [more] [the] ${noun} [step|part|bit] &($, and|after|anymore|please|<comma>|<stop>)`,
      )
    )
      banned.push(name);
  }
  return banned;
}

export function applyBan(ban: Ban, judge: Judge | undefined, origin: Origin | undefined, editing: Editing): boolean {
  const { chore } = editing;
  const before = canonical(chore.steps);
  const named = judge?.categories.find((category) => isNamed(category, ban));
  if (named && ban.verbs.length > 0) {
    removeVerbs(named.steps, ban.verbs, editing);
    const emptied = (offer: NonNullable<Judge["offers"]>[number]): boolean =>
      typeof offer !== "string" && offer.label.toLowerCase().startsWith(`${named.name.toLowerCase()}:`);
    for (const offer of judge?.offers?.filter(emptied) ?? [])
      if (typeof offer !== "string") removeVerbs(offer.steps, ban.verbs, editing);
  } else if (named) named.steps = [];
  else if (!ban.test && !ban.about) removeVerbs(chore.steps, ban.verbs, editing);
  else if (judge?.offers?.includes("skip") && origin)
    judge.categories = inOrder([
      ...judgeOf([{ ...ban, category: undefined, steps: [] }], origin.source.gives).categories,
      ...judge.categories,
    ]);
  else if (ban.test && origin) {
    const test = not(ban.test);
    const writes = nodesOf(chore.steps, "do").filter((node) => isWrite(node, editing.lexicon));
    const banned = writes.filter(({ verb }) => ban.verbs.includes(verb));
    if (ban.verbs.length > 0 && banned.length === 0) return false;
    if (judge || banned.length === 0 || banned.length === writes.length) return addTest(test, origin, editing);
    // Its other steps are still done for those items.
    rewrite(chore.steps, (node) =>
      banned.includes(node as Do) ? [{ kind: "where", test, steps: [node], otherwise: [], spans: [] }] : [node],
    );
  }
  return canonical(chore.steps) !== before;
}
