/** A workflow's name, and the words of its message. */

import { asText, canonical } from "../../common/json.js";
import { readJson, writeJson } from "../../common/long-numbers.js";
import { capitalize, listOf } from "../../common/words.js";
import { isAt, says } from "../../language/patterns.js";
import { type Token, withNames, wordsOf } from "../../language/tokens.js";
import { readerOf } from "../../language/values/index.js";
import { isGlue, splitAt } from "../../language/words.js";
import { refOf, templateOf } from "../../workflow/values/values.js";
import { withOrigins } from "../check/sources.js";
import { titleOf } from "../compile/judge.js";
import { shortName } from "../compile/name.js";
import { fieldCalled } from "../compile/scope.js";
import { withPlaceholders } from "../grammar/orders/content.js";
import type { Lexicon } from "../lexicon.js";
import { allNodes, type Chore, inert, type Node, nodesOf, rewrite } from "../tree.js";
import { type Editing, type Editor, isWrite, unbound } from "./editing.js";
import { isApproval } from "./pauses.js";

export const rename: Editor = ({ scan, chore, text }) => {
  const match = scan.take(
    "(rename [it|this|that] [to|as], call|name it|this, change|set the|its name|title to) _",
    readerOf("words", text),
  );
  if (match) chore.settings.name = asText(match.values[0]).slice(0, 120);
};

/** Takes the words for a message. `appends` keeps what it says already. */
function newWords({ scan, text }: Editing): { tokens: Token[]; words: string; appends: boolean } | undefined {
  const added = scan.find(
    "add|append|include|put <quote> (to|in|at) [the end of] the|its message|text|reminder|reply|end, also say <quote>",
  );
  const quoted = added?.tokens.find(({ kind }) => kind === "quote");
  if (added && quoted) return { tokens: added.tokens, words: quoted.value, appends: true };
  const saying = `[have|make it, it should, [have|make] the message|text|reminder|reply|post|dm [should]] say,
    change|set|update|make the|its message|text|wording|reply [to] [say] [<colon>]`;
  const match = scan.find(`(${saying}) <quote>`) ?? scan.find(`(${saying}) _`, readerOf("words", text));
  const last = match?.tokens.at(-1);
  const isInTest = says(scan.tokens.slice(0, match?.start), "if|when|unless|except|only|that|reply|also|not");
  if (!match || !last || isInTest) return undefined;
  if (match.values.length === 0) return { tokens: match.tokens, words: last.value, appends: false };
  const marks = /[!?]+$/.exec(text.trim())?.[0] ?? "";
  const words = capitalize(asText(match.values[0]).replace(/,? instead$/i, "")) + marks;
  return { tokens: match.tokens, words, appends: false };
}

export const reword: Editor = (editing) => {
  const { scan, chore, lexicon } = editing;
  const said = newWords(editing);
  const messages = nodesOf(chore.steps, "do").flatMap((node) => {
    const { carries, reaches } = lexicon.verb(node.verb) ?? {};
    return carries && node.params[carries] !== undefined && node.written?.id !== "warn"
      ? [{ params: node.params, carries, reaches }]
      : [];
  });
  const own = messages.filter(({ params, carries }) => typeof params[carries] === "string");
  const sent = messages.filter(({ reaches }) => reaches);
  const targets = [own, sent].find(({ length }) => length > 0) ?? messages;
  const [before = null, ...others] = targets.map(({ params, carries }) => params[carries] ?? null);
  if (!said || before === null || others.some((other) => canonical(other) !== canonical(before))) return;
  scan.use(said.tokens);
  const words = withPlaceholders(said.words, chore.when.kind === "written" && chore.when.trigger.type !== "cron");
  const kept = refOf(before) ? `{{${refOf(before)}}}` : (templateOf(before) ?? asText(before));
  const longer = typeof before === "string" ? `${before}\n${words}` : { $template: `${kept}\n${words}` };
  for (const { params, carries } of targets) params[carries] = said.appends ? longer : words;
};

/** "Only include the name and company" sets what the messages show of each item. */
export const reshow: Editor = ({ scan, chore, text, lexicon }) => {
  const match = scan.find(
    "only|just include|show|list|post|send [me] the|its|their, include|show|list only|just the|its|their",
  );
  const messages = withOrigins(chore, lexicon).filter(
    ({ node }) => isWrite(node, lexicon) && lexicon.verb(node.verb)?.reaches && !lexicon.verb(node.verb)?.takes,
  );
  const kind = messages[0]?.origin?.source.gives;
  if (!match || !kind) return;
  const tokens = scan.tokens.slice(match.end);
  const parts = splitAt(tokens, (token) => isGlue(token) || token.word === "column" || token.word === "columns");
  const isOpen = (part: Token[]): boolean => kind.openAt !== undefined && part.length <= 2 && !says(part, kind.said);
  const show = parts.flatMap(
    (part) => fieldCalled(wordsOf(text, part), kind) ?? (isOpen(part) ? wordsOf(text, part) : []),
  );
  if (
    show.length === 0 ||
    show.length < parts.length ||
    !tokens.every((token) => isAt([token], 0, "<word>|<comma>|<stop>")) ||
    says(tokens, "one|with|where|that|from|in|to|if")
  )
    return;
  scan.use([...match.tokens, ...tokens]);
  rewrite(chore.steps, (node) =>
    node.kind === "do" && messages.some((each) => each.node === node)
      ? [{ ...unbound(node, lexicon.verb(node.verb)?.carries, false), show }]
      : [node],
  );
};

/** Names and requests for approval that list what a workflow does go on saying what is true. */
export function retell(before: Chore, chore: Chore, lexicon: Lexicon): void {
  const actionsIn = (nodes: Node[]): string =>
    withNames(
      listOf(
        nodesOf(nodes, "do")
          .filter((node) => isWrite(node, lexicon))
          .map((node) => titleOf(node, lexicon)),
      ),
    );
  const [name, old, next] = [asText(chore.settings.name), actionsIn(before.steps), actionsIn(chore.steps)];
  if (old && next && old !== next && name.endsWith(`: ${old}`))
    chore.settings.name = shortName(name.slice(0, -old.length) + next);
  const reminding = ({ steps }: Chore): string => {
    const [first] = nodesOf(steps, "do");
    const words = first?.text ?? first?.params[lexicon.verb(first.verb)?.carries ?? ""];
    return typeof words === "string" ? shortName(`Reminder: ${words.split("\n")[0]}`) : name;
  };
  if (name.startsWith("Reminder: ") && name === reminding(before)) chore.settings.name = reminding(chore);
  const asked = ({ steps }: Chore): string => {
    const nodes = allNodes(steps);
    return `${inert(capitalize(actionsIn(nodes.slice(nodes.findIndex(isApproval)).filter(({ kind }) => kind === "do"))))}?`;
  };
  const approval = nodesOf(chore.steps, "opaque").find(isApproval)?.written;
  const [was, is] = [asked(before), asked(chore)].map((words) => writeJson(words).slice(0, -1));
  if (approval?.params && was && is) approval.params = readJson(writeJson(approval.params).replace(was, () => is));
}
