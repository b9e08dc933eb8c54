import { senderOf } from "../judging/sender.js";
import { headerOf, type Mail, type Named } from "../parse.js";
import { labelKey } from "../thread-input.js";
import { type Condition, cannotSearch, type Query, type Term } from "./query.js";

export interface Candidate {
  receivedAt: number;
  folder: string;
  /** With "unread" and "starred" among them. */
  labels: string[];
  /** Parsed only if the query looks inside. */
  mail(): Promise<Mail>;
}

type Test = (candidate: Candidate) => boolean | Promise<boolean>;

interface Searcher {
  /** The provider, as the start of a sentence. */
  title: string;
  now: number;
  ownAddress: string | null;
}

/** Stops at the first test that gives `decisive`: false for "all of", true for "any of". */
function combine(tests: Test[], decisive: boolean): Test {
  return async (candidate) => {
    for (const test of tests) if ((await test(candidate)) === decisive) return decisive;
    return !decisive;
  };
}

function carries(name: string): Test {
  return ({ labels }) => labels.some((label) => labelKey(label) === labelKey(name));
}

function holds(text: string, value: string): boolean {
  return text.toLowerCase().replace(/\s+/g, " ").includes(value);
}

function names(people: Named[]): string {
  return people.map(({ name, address }) => `${name} ${address}`).join(" ");
}

/** A whole address must match whole, so that from:ann@example.com leaves joann@example.com alone. */
function person(field: "from" | "to" | "cc", value: string, ownAddress: string | null): Test | undefined {
  const wanted = value === "me" ? ownAddress?.toLowerCase() : value;
  if (!wanted) return undefined;
  const isAddress = /^\S+@\S+\.\S+$/.test(wanted);
  return async (candidate) => {
    const mail = await candidate.mail();
    const people = field === "from" ? [...mail.from, await senderOf(mail, ownAddress)] : mail[field];
    return isAddress ? people.some(({ address }) => address.toLowerCase() === wanted) : holds(names(people), wanted);
  };
}

function termTest(term: Term, { now, ownAddress }: Searcher): Test | undefined {
  const value = term.value.toLowerCase();
  const within =
    (textOf: (mail: Mail) => string, wanted = value): Test =>
    async (candidate) =>
      holds(textOf(await candidate.mail()), wanted);
  switch (term.kind) {
    case "words":
      return within((mail) => `${mail.subject} ${names(mail.from)} ${names(mail.to)} ${mail.body}`);
    case "from":
    case "to":
    case "cc":
      return person(term.kind, value, ownAddress);
    case "subject":
      return within((mail) => mail.subject);
    case "list":
      return within((mail) => headerOf(mail, "list-id"), value.replace("@", "."));
    case "filename":
      return within((mail) => mail.attachments.map(({ filename }) => filename).join(" "));
    case "attachment":
      return async ({ mail }) => (await mail()).attachments.some(({ related }) => !related);
    case "label":
      return carries(value);
    case "mark":
      return term.mark === "read" ? ({ labels }) => !labels.includes("unread") : carries(term.mark);
    case "folder":
      return ({ folder }) => term.folder === "anywhere" || term.folder === folder;
    case "age":
    case "date": {
      const at = term.kind === "age" ? now - term.ms : term.at;
      return ({ receivedAt }) => (term.side === "after" ? receivedAt >= at : receivedAt < at);
    }
    case "unknown":
      return undefined;
  }
}

/** Evaluates a search where no server does. What it cannot follow is refused at once, before any mail is read. */
export function matcherFor(query: Query, searcher: Searcher): Test {
  function testFor(condition: Condition): Test {
    if (condition.kind === "not") {
      const excluded = testFor(condition.of);
      return async (candidate) => !(await excluded(candidate));
    }
    if ("of" in condition) return combine(condition.of.map(testFor), condition.kind === "any");
    const test = condition.kind === "malformed" ? undefined : termTest(condition, searcher);
    if (!test) throw cannotSearch(searcher.title, query, condition);
    return test;
  }
  return combine(query.conditions.map(testFor), false);
}
