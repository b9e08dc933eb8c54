/** Turns the rules about one lot of items into tests and judgments. */

import { asText } from "../../../common/json.js";
import { clip, humanize, quote } from "../../../common/words.js";
import type { Span } from "../../../language/tokens.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import {
  allOf,
  anyOf,
  type Category,
  fieldTestsIn,
  isExclusion,
  type Judge,
  type Node,
  nodesOf,
  not,
  partsOf,
  rewrite,
  type Test,
} from "../../tree.js";
import type { Subject } from "../items/subject.js";

/** Some of the items, and what is done with them. */
export interface Branch extends Partial<Pick<Subject, "test" | "about" | "category" | "rest">> {
  spans: Span[];
  steps: Node[];
  /** Rules that narrow this one further. */
  within: Branch[];
}

/** What must not be done, to all items or to those of a branch. No verbs means anything at all. */
export interface Ban extends Branch {
  verbs: string[];
}

function wordsFor(test: Test, kind: ItemKind, denied = false): string {
  if ("not" in test) return wordsFor(test.not, kind, !denied);
  if ("all" in test || "any" in test)
    return ("all" in test ? test.all : test.any)
      .map((each) => wordsFor(each, kind, denied))
      .join("all" in test !== denied ? " and " : " or ");
  if (!("field" in test)) return "that passes its test";
  const { field, value, op } = test;
  const name = humanize(field);
  if (value === true) return `that is ${denied ? "not " : ""}${name}`;
  if (op === "empty") return `${denied ? "with" : "with no"} ${name}`;
  const { type, isDefault } = kind.fields[field] ?? {};
  if (type === "who")
    return `${denied ? "not " : ""}${field === "to" || field === "cc" ? field : "from"} ${asText(value)}`;
  if (typeof value === "number") return `with ${name} ${op.startsWith("g") !== denied ? "over" : "under"} ${value}`;
  return `${denied ? "without" : "with"} ${quote(asText(value), 40)}${isDefault ? "" : ` in the ${name}`}`;
}

export function nameOf(test: Test, kind: ItemKind): string {
  return clip(`${kind.plural} ${wordsFor(test, kind)}`, 90);
}

function categoryOf({ test, about, category, rest, steps }: Branch, kind: ItemKind): Category[] {
  if (category && !(test && "all" in test)) return [{ name: category, steps }];
  if (rest && !test) return [{ name: "the rest", description: "anything that fits no other category", steps }];
  if (!about && !category)
    return [
      {
        name: test ? nameOf(test, kind) : `all ${kind.plural}`,
        test: test ?? { not: { field: "id", op: "empty" } },
        steps,
      },
    ];
  const exclusions = partsOf(test).filter(isExclusion);
  const spared = exclusions.map(not).map((each) => ({ name: nameOf(each, kind), test: each, steps: [] }));
  const isNarrowed = category && test && "all" in test && test.all.length > exclusions.length + 1;
  if (isNarrowed) return [{ name: nameOf(test, kind), test, steps }];
  const isUntested = partsOf(test).length > exclusions.length;
  return [
    ...spared,
    {
      // A judge sees no test, so there the name says all of it.
      name: clip(category ?? (test && exclusions.length === 0 ? about?.withTests : about?.name) ?? "", 90),
      ...(about && { description: clip(isUntested ? about.withTests : about.description, 400) }),
      steps,
    },
  ];
}

/** The first category that fits wins, so exact ones come first, and those that are spared before what they are spared from. */
export function inOrder(categories: Category[]): Category[] {
  const merged = new Map<string, Category>();
  for (const category of categories) {
    const key = category.name.toLowerCase();
    const known = merged.get(key);
    const isSame = known && JSON.stringify(known.test) === JSON.stringify(category.test);
    if (isSame) known.steps = [...known.steps, ...category.steps];
    else
      merged.set(
        known ? `${key} ${merged.size}` : key,
        known ? { ...category, name: `${category.name} (${merged.size})` } : category,
      );
  }
  const place = ({ test, steps }: Category): number =>
    test ? (JSON.stringify(test).includes('"field":"id"') ? 3 : Number(steps.length === 0)) : 2;
  return [...merged.values()].sort((a, b) => place(a) - place(b));
}

export function judgeOf(branches: Branch[], kind: ItemKind): Judge {
  const categories = branches.flatMap((branch) => categoryOf({ ...branch, steps: bodyOf(branch, kind) }, kind));
  return { kind: "judge", categories: inOrder(categories), spans: branches.flatMap(({ spans }) => spans) };
}

function bodyOf({ steps, within }: Branch, kind: ItemKind): Node[] {
  return [...steps, ...nodesFor(within, kind)];
}

/** A list that is summed up needs no judgment where a plain test will do. */
function isJudged({ about, category, steps }: Branch): boolean {
  return about !== undefined || (category !== undefined && nodesOf(steps, "derive").length === 0);
}

function where(test: Test | undefined, steps: Node[], spans: Span[], otherwise: Node[] = []): Node[] {
  return test ? [{ kind: "where", test, steps, otherwise, spans }] : steps;
}

/** In "if the water bill PDF says over £80 …, otherwise …", a judge finds the bills, and both outcomes are about those alone. */
function byTheirFiles([only, another, third]: Branch[], kind: ItemKind): Node[] | undefined {
  const parts = partsOf(only?.test);
  const isAmong = (part: Test): boolean => parts.some((each) => JSON.stringify(each) === JSON.stringify(part));
  const inFiles = parts.filter((part) => fieldTestsIn(part).some(({ field }) => kind.files?.fields.includes(field)));
  if (!only?.about || !kind.files || !isAmong(kind.files.test) || inFiles.length === 0 || third) return undefined;
  if (another && !(another.rest && partsOf(another.test).every(isAmong))) return undefined;
  const name = only.about.name.replace(/ (say|show|state)s?$/i, "");
  const steps = where(allOf(...inFiles), bodyOf(only, kind), another?.spans ?? [], another && bodyOf(another, kind));
  const judge = judgeOf(
    [{ about: { name, description: name, withTests: name }, spans: only.spans, steps, within: [] }],
    kind,
  );
  return where(allOf(...parts.filter((part) => !inFiles.includes(part))), [judge], only.spans);
}

export function nodesFor(branches: Branch[], kind: ItemKind): Node[] {
  const [only, another] = branches;
  const filed = byTheirFiles(branches, kind);
  if (filed) return filed;
  if (only && !another && isJudged(only)) {
    const { test, category } = only;
    const others = category && test ? ("all" in test ? allOf(...test.all.slice(1)) : undefined) : test;
    return where(others, [judgeOf([{ ...only, test: undefined }], kind)], only.spans);
  }
  const isForAll = ({ test, about, rest }: Branch): boolean => !test && !about && !rest;
  const judged = branches.filter((branch) => !isForAll(branch));
  if (judged.some(isJudged))
    return [
      ...branches.filter(isForAll).flatMap((branch) => bodyOf(branch, kind)),
      ...(judged.length > 1 ? [judgeOf(judged, kind)] : nodesFor(judged, kind)),
    ];
  const tested = anyOf(...branches.filter(({ rest }) => !rest).map(({ test }) => test));
  if (only?.test && another?.rest && !another.test && branches.length === 2)
    return where(only.test, bodyOf(only, kind), [...only.spans, ...another.spans], bodyOf(another, kind));
  return branches.flatMap((branch) =>
    where(branch.rest ? allOf(tested && not(tested), branch.test) : branch.test, bodyOf(branch, kind), branch.spans),
  );
}

/** Narrows each branch that would do what a ban forbids. Gives the branches that the ban itself adds. */
export function applyBan(ban: Ban, branches: Branch[], sorts: boolean): Branch[] {
  const isBanned = (node: Node): boolean =>
    node.kind === "do" && (ban.verbs.length === 0 || ban.verbs.includes(node.verb));
  const touched = branches.filter((branch) =>
    [branch, ...branch.within].some(({ steps }) => ban.verbs.length === 0 || nodesOf(steps, "do").some(isBanned)),
  );
  if (ban.about) return touched.length > 0 || sorts ? [{ ...ban, steps: [] }] : [];
  for (const branch of touched) {
    const isSame = !ban.test || JSON.stringify(ban.test) === JSON.stringify(branch.test);
    if (isSame) rewrite(branch.steps, (node) => (isBanned(node) ? [] : [node]));
    else if (ban.test) branch.test = allOf(branch.test, not(ban.test));
  }
  return sorts && ban.test && !branches.some(({ test }) => JSON.stringify(test) === JSON.stringify(ban.test))
    ? [{ ...ban, category: undefined, steps: [] }]
    : [];
}
