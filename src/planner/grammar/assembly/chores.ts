/** From lots to chore trees. */

import type { JsonObject } from "../../../common/json.js";
import type { Token } from "../../../language/tokens.js";
import { type Chore, type Node, nodesOf, type Read } from "../../tree.js";
import { actionHole, lostActionHole } from "../holes.js";
import { fannedOut } from "../inputs.js";
import { agesIn } from "../items/description.js";
import { applyBan, type Branch, judgeOf, nodesFor } from "./branches.js";
import type { Assembly, Lot } from "./lots.js";
import { tellMe } from "./steps.js";

/** Sorting goes by what an item says, so a rule about its age is carried out as it stands. */
function isSorted({ sorts, source, branches }: Lot): boolean {
  return Boolean(sorts) && !branches.some(({ test }) => source && agesIn(test, source.gives).length > 0);
}

/** A lot's steps, from its reads on. An event's source is left to the chore. */
export function nodesOfLot(assembly: Assembly, lot: Lot): Node[] {
  const { source, holes, spans } = lot;
  const sorts = isSorted(lot);
  // An approval or a wait that nothing follows has lost its action.
  const lost = lot.branches.flatMap(({ steps, within }) => {
    const last = steps.at(-1);
    return within.length === 0 && (last?.kind === "wait" || (last?.kind === "ask" && !last.offers))
      ? [lostActionHole(last.spans, assembly.words)]
      : [];
  });
  holes.push(...lost);
  if (!source) return [...holes, ...lot.branches.flatMap(({ steps }) => steps)];
  const kind = source.gives;
  const added = lot.bans.flatMap((ban) => applyBan(ban, lot.branches, Boolean(sorts)));
  // A channel and a quotation alone could as well be a message for it.
  const isBare = spans.length > 1 && spans.every((span) => ["channel", "quote"].includes((span as Token).kind));
  // Where other items got orders and these got none, some words were misread.
  const isLeftOver = assembly.lots.some((other) =>
    other.branches.some(({ steps }) => nodesOf(steps, "do").some((node) => node.spans.length > 0)),
  );
  // Mail takes any words as a description, so one with no order may be an order that was missed.
  const isLoose = ({ about, steps }: Branch): boolean => about !== undefined && steps.length === 0 && !lot.watches;
  const isIdle = ({ steps, within }: Branch): boolean => steps.length + within.length === 0;
  // A rule that lost its order stays, so that it is asked about.
  const acting = lot.branches.filter(
    (branch) => !isIdle(branch) || (!sorts && branch.test && lot.branches.some(({ rest }) => rest)),
  );
  const branches = [...(acting.length > 0 || sorts ? acting : lot.branches), ...added];
  for (const branch of sorts || (lot.bans.length > 0 && acting.length > 0) ? [] : branches) {
    if (branch.within.length === 0 && branch.steps.every(({ kind: type }) => type === "derive"))
      branch.steps.push(
        ...(((source.role === "event" || isBare) && !lot.watches) ||
        lot.bans.length > 0 ||
        isLeftOver ||
        lot.sorts ||
        isLoose(branch)
          ? [actionHole(branch.spans, kind, assembly.words)]
          : tellMe(assembly)),
      );
  }
  if (branches.length === 0 && source.recipe) holes.push(actionHole(spans, kind, assembly.words));
  const flat = branches.flatMap((branch) =>
    sorts && !branch.test && !branch.about && !branch.rest && branch.steps.length === 0 ? branch.within : [branch],
  );
  const banned = lot.bans.filter(({ test, about }) => !test && !about).flatMap(({ verbs }) => verbs);
  const offers = assembly.words.lexicon.templates
    .flatMap(({ ways }) => ways)
    .flatMap(({ sorts: offered }) => Object.entries(offered ?? {}));
  const sorted: Node[] = [
    {
      ...judgeOf(flat, kind),
      ...(lot.quiet && { quiet: true }),
      offers: kind.described ? offers.filter(([, verb]) => !banned.includes(verb)).map(([option]) => option) : [],
    },
  ];
  let body = sorts ? sorted : nodesFor(branches, kind);
  if (lot.base) body = [{ kind: "where", test: lot.base, steps: body, otherwise: [], spans: [] }];
  if (source.recipe) return [...holes, { kind: "recipe", name: source.name, params: lot.params, steps: body, spans }];
  if (source.entries || (lot.each && source.role === "read")) {
    const [only] = body;
    if (!source.entries && only?.kind === "where" && body.length === 1)
      only.steps = [{ kind: "each", steps: only.steps, spans: [] }];
    else body = [{ kind: "each", steps: body, spans: [] }];
  }
  // "Look at the Team sheet and post the birthdays" only says where the second read is to look.
  const [next] = body;
  const given = Object.keys(lot.params).filter((name) => source.inputs?.[name]?.ask);
  const lacks = ({ source: name, params }: Read, input: string): boolean =>
    params[input] === undefined && assembly.words.lexicon.source(name)?.inputs?.[input]?.ask !== undefined;
  if (source.role === "read" && next?.kind === "read" && given.length > 0 && given.every((name) => lacks(next, name))) {
    Object.assign(next, { params: { ...lot.params, ...next.params }, spans: [...spans, ...next.spans] });
    return [...holes, ...body];
  }
  const reads = (source.role === "read" ? [lot, ...lot.with] : []).flatMap((each) =>
    fannedOut(each.params, each.source?.inputs).map(
      (params): Node => ({ kind: "read", source: each.source?.name ?? "", params, spans: each.spans }),
    ),
  );
  return [...holes, ...reads, ...body];
}

/** Each event makes a chore of its own. All that is read on the one schedule makes another. */
export function choresOf(assembly: Assembly, text: string): Chore[] {
  const chores: Chore[] = [];
  let timed: Chore | undefined;
  for (const lot of assembly.lots) {
    const { source, report, notes } = lot;
    const sorts = isSorted(lot);
    const settings: JsonObject =
      report || (sorts && source?.role === "read")
        ? { completion: { notify: "slack", ...(report?.channel && { channel: report.channel }) } }
        : {};
    const common = {
      settings,
      spans: [...lot.spans],
      notes,
      ...(sorts &&
        source?.gives.described && {
          template: assembly.words.lexicon.templates.find(({ ways }) => ways.some((way) => way.sorts))?.name,
        }),
    };
    const steps = nodesOfLot(assembly, lot);
    if (source?.role === "event") {
      for (const params of fannedOut(lot.params, source.inputs))
        chores.push(
          structuredClone({
            ...common,
            steps,
            when: { kind: "event", source: source.name, params, spans: lot.spans },
          }) as Chore,
        );
    } else if (
      timed &&
      !source?.recipe &&
      !sorts &&
      !timed.template &&
      !timed.steps.some(({ kind }) => kind === "recipe")
    ) {
      timed.steps.push(...steps);
      timed.notes.push(...notes);
      timed.spans.push(...lot.spans);
    } else {
      const polls = lot.waits && (source?.window !== undefined || !source);
      timed = { ...common, steps, when: { kind: "schedule", text, spans: [], ...(polls && { polls }) } } as Chore;
      const recipe = steps.find((node) => node.kind === "recipe");
      // Each page is watched by a chore of its own.
      const [own, ...others] = source?.recipe ? fannedOut(lot.params, source.inputs) : [];
      const copies = others.map((params) => {
        if (recipe) recipe.params = params;
        return structuredClone(timed as Chore);
      });
      if (recipe && own) recipe.params = own;
      chores.push(timed, ...copies);
    }
  }
  chores[0]?.spans.push(...assembly.spans);
  return chores;
}
