import { Refusal } from "../../../common/errors.js";
import { capitalize, clip, listOf, quote } from "../../../common/words.js";
import { readSchedule } from "../../../language/when/index.js";
import { wordsOf } from "../../../learning/subject.js";
import { describeRule } from "../../../learning/wording.js";
import { searchRules } from "../../../store/rules/rules.js";
import { inView, workflowsOf } from "../../conversation/subject.js";
import type { Turn } from "../../conversation/turn.js";
import type { Button } from "../../messages/card.js";
import { GIVING_UP } from "../../workflows/talk/requests.js";
import { readBackCard } from "../cards/rule-proposal.js";
import { ownBucketsIn, type RuleBook, ruleBooks } from "../rule-books.js";
import { draftRule, type StatedRule } from "../rules.js";
import { optionNamed } from "./options.js";
import { sendersNamed } from "./senders.js";
import { cleaned, readRuleRequest, readSender, type WordedRule } from "./wording.js";

const MAX_CHOICES = 10;
const FILLERS = new Set("the a my mail mails email emails messages anything from anyone at with in subject".split(" "));

function booksOf({ context, caller }: Turn): Promise<RuleBook[]> {
  return context.store.tx((tx) => ruleBooks(tx, context.catalog, caller));
}

function fitting(
  books: RuleBook[],
  { deed, noun, stance }: Pick<WordedRule, "deed"> & Partial<WordedRule>,
): RuleBook[] {
  const knowing = books.filter(
    ({ options, onlyWebhooks }) => (!deed || optionNamed(deed, options)) && !(onlyWebhooks && noun === "mail"),
  );
  const offering = knowing.filter(({ options }) => options.some((option) => option === optionNamed(deed, options)));
  // With none that offers it, the first explains what it does offer.
  return stance !== "always" ? knowing : offering.length > 0 ? offering : knowing.slice(0, 1);
}

async function resolveName(turn: Turn, wish: WordedRule): Promise<WordedRule | undefined> {
  const matches = await turn.context.store.tx((tx) => sendersNamed(tx, turn.caller.user, wish.value));
  const [only, another] = matches;
  if (only && !another) return { ...wish, ...only };
  turn.memory.ruleWish = wish;
  const buttons = matches
    .slice(0, MAX_CHOICES)
    .map(
      (match): Button => ({ label: clip(match.value, 70), press: { do: "word_rule", wish: { ...wish, ...match } } }),
    );
  const name = quote(wish.value, 60);
  turn.say(
    only
      ? `Who do you mean by ${name}? Pick one, or type the address.`
      : `I haven't seen a sender called ${name}. What is their address?`,
    buttons,
  );
  return undefined;
}

/** Asks for whatever a wish leaves open, then reads the rule back. */
export async function proposeRule(turn: Turn, worded: WordedRule, bucket?: string): Promise<void> {
  turn.memory.ruleWish = undefined;
  const wish = worded.field === "name" ? await resolveName(turn, worded) : worded;
  if (!wish || wish.field === "name") return;
  const books = fitting(await booksOf(turn), wish).filter((book) => (bucket ?? book.bucket) === book.bucket);
  if (books.length > 1) {
    const buttons = books.slice(-MAX_CHOICES).map(
      (book): Button => ({
        label: clip(listOf(book.workflows.map(({ name }) => name)), 70),
        press: { do: "word_rule", wish, bucket: book.bucket },
      }),
    );
    return turn.say("Which workflow is this rule for?", buttons);
  }
  const { stance, deed, field, value, noun } = wish;
  const { workspaceId } = turn.caller;
  const choice = { option: stance === "always" ? deed : null, ...(stance === "never" && { never: deed }) };
  const stated = { match: { field, value }, covers: noun, ...choice } satisfies StatedRule;
  const { draft, book } = draftRule(turn.caller, books, stated);
  const press = { do: "save_rule", workspace: workspaceId, rule: { ...stated, preference_key: book.bucket } };
  const buttons: Button[] = [
    { label: "Save rule", style: "primary", press },
    { label: "Cancel", press: { do: "keep" } },
  ];
  turn.show(await turn.context.store.tx((tx) => readBackCard(tx, draft, book, buttons)));
}

async function proposeForgetting(turn: Turn, about: string): Promise<void> {
  const words = wordsOf(about)
    .filter((word) => !FILLERS.has(word))
    .map((word) => word.replace(/(?<=..)(ies|es|s)$/, ""));
  const { context, caller } = turn;
  const rules =
    words.length > 0
      ? await context.store.tx(async (tx) =>
          searchRules(tx, caller.workspaceId, words, MAX_CHOICES + 1, await ownBucketsIn(tx, context.catalog, caller)),
        )
      : [];
  const [only, another] = rules;
  if (!only) return turn.say(`None of your rules mentions ${quote(about, 60)}. Say “rules” to see them.`);
  if (!another) {
    return turn.say(`Forget the rule to ${describeRule(only)}?`, [
      { label: "Forget rule", style: "danger", press: { do: "forget", rule: only.id, confirm: true } },
      { label: "Keep it", press: { do: "keep" } },
    ]);
  }
  const books = await booksOf(turn);
  const summary = `Which rule shall I forget?${rules.length > MAX_CHOICES ? " There are more: name its sender in full." : ""}`;
  const blocks = rules.slice(0, MAX_CHOICES).map((rule) => {
    const names = books.find(({ bucket }) => bucket === rule.bucket)?.workflows.map(({ name }) => name) ?? [];
    const where = books.length > 1 && names.length > 0 ? ` in ${listOf(names)}` : "";
    const button = { label: "Forget", about: rule.value + where, press: { do: "forget", rule: rule.id } };
    return { lines: [`${capitalize(describeRule(rule))}${where}.`], buttons: [button] };
  });
  turn.show({ summary, blocks: [{ lines: [summary] }, ...blocks] });
}

/** Takes the reply to "what is their address?". Anything else drops the question. */
async function tryAddress(turn: Turn, text: string): Promise<boolean> {
  const { ruleWish } = turn.memory;
  if (!ruleWish) return false;
  turn.memory.ruleWish = undefined;
  const match = readSender(cleaned(text).replace(/^it(?:['’]?s| is) /i, ""));
  if (match && match.field !== "name") await proposeRule(turn, { ...ruleWish, ...match });
  else if (GIVING_UP.test(text)) turn.say("Okay, nothing changed.");
  else return false;
  return true;
}

/** Takes a message that states or forgets a rule. Words with a time in them, or about a draft, are left to the planner. */
export async function tryRules(turn: Turn, text: string): Promise<boolean> {
  if (await tryAddress(turn, text)) return true;
  const request = turn.memory.request || turn.memory.edit ? undefined : readRuleRequest(text);
  if (!request) return false;
  if (request.kind === "forget") return proposeForgetting(turn, request.about).then(() => true);

  const wish = request.kind === "save" ? request.wish : undefined;
  const timed = wish ? (wish.field === "name" ? wish.value : "") : text;
  if (readSchedule(timed, { now: turn.context.now(), timezone: turn.timezone }).kind !== "none") return false;
  if (inView(turn, await workflowsOf(turn))?.liveVersion === null) return false;
  if (fitting(await booksOf(turn), request.kind === "save" ? request.wish : request).length === 0) return false;
  if (!wish) {
    throw new Refusal(
      "invalid",
      "A rule covers one sender, one domain or one phrase in the subject. Tell me one at a time.",
    );
  }
  await proposeRule(turn, wish);
  return true;
}
