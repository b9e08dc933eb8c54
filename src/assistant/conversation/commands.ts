import { Refusal } from "../../common/errors.js";
import { quote } from "../../common/words.js";
import { Scan } from "../../language/scan.js";
import { tokenize } from "../../language/tokens.js";
import type { Workflow } from "../../store/workflows/workflows.js";
import { consentProviders } from "../connections/accounts.js";
import { callbackPath } from "../connections/sign-in.js";
import { showConnections, takeAddress } from "../connections/talk/connecting.js";
import { workflowNamed } from "../people/access.js";
import { consoleCard, tokenCommand } from "../people/talk/commands.js";
import { nextQuestionCard, pendingCard } from "../questions/cards/questions.js";
import { withExpired } from "../questions/cards/waiting.js";
import { showAside } from "../questions/talk/presses.js";
import { rulesCard } from "../rules/cards/rules.js";
import { runsCard, workflowsCard } from "../workflows/cards/lists.js";
import { templatesCard } from "../workflows/cards/templates.js";
import { runNow, showWorkflow, turnOff, turnOn } from "../workflows/talk/actions.js";
import { workspaceCommand } from "../workspaces/talk/commands.js";
import { helpCard, INVITATION } from "./cards/help.js";
import type { Turn } from "./turn.js";
import type { WordedCommand } from "./verbs.js";

type Plain = (turn: Turn) => Promise<void> | void;
type OnWorkflow = (turn: Turn, workflow: Workflow) => Promise<void>;

interface Command extends Partial<WordedCommand> {
  /** With nothing after it. */
  plain?: Plain;
  /** With a workflow's id or name after it. */
  named?: OnWorkflow;
}

export const VIEWS = {
  list: async (turn: Turn, cursor?: string) =>
    turn.show(await turn.context.store.tx((tx) => workflowsCard(tx, turn.caller, cursor))),
  rules: async (turn: Turn, cursor?: string) =>
    turn.show(await turn.context.store.tx((tx) => rulesCard(tx, turn.context.catalog, turn.caller, cursor))),
  aside: showAside,
  pending: async (turn: Turn, cursor?: string) =>
    turn.show(
      await turn.context.store.tx(async (tx) =>
        withExpired(
          tx,
          turn.caller.user,
          await (turn.isLocal ? nextQuestionCard : pendingCard)(tx, turn.context.catalog, turn.caller.user, cursor),
        ),
      ),
    ),
} satisfies Record<string, Plain>;

export async function showRuns(turn: Turn, workflow?: Workflow): Promise<void> {
  turn.show(await turn.context.store.tx((tx) => runsCard(tx, turn.caller, workflow)));
}

export const COMMANDS = new Map<string, Command>([
  ["list", { plain: VIEWS.list }],
  [
    "on",
    { named: (turn, workflow) => turnOn(turn, workflow, { version: workflow.liveVersion ?? workflow.draftVersion }) },
  ],
  ["off", { named: turnOff }],
  ["run", { named: runNow }],
  ["show", { named: showWorkflow }],
  ["runs", { plain: showRuns, named: showRuns }],
  ["pending", { plain: VIEWS.pending }],
  ["rules", { plain: VIEWS.rules }],
  ["templates", { plain: async (turn) => turn.show(await templatesCard(turn.context, turn.caller)) }],
  ["connect", { plain: showConnections }],
  ["console", { plain: async (turn) => turn.show(await consoleCard(turn), { secret: true }) }],
  ["workspace", workspaceCommand],
  ["token", tokenCommand],
  ["help", { plain: (turn) => turn.show(helpCard(turn.context.catalog, turn.commandPrefix)) }],
]);

function split(text: string): { word: string; rest: string } {
  const [word = "", ...rest] = text.trim().split(/\s+/);
  return { word: word.toLowerCase().replace(/[.!?]$/, ""), rest: rest.join(" ") };
}

/** A provider's name, or that of a service with a shared key, asks for nothing in particular. "connect calendar, drive" names two. */
function servicesIn({ context: { catalog } }: Turn, words: string): string[] {
  const scan = new Scan(tokenize(words));
  for (const { accountWording } of catalog.integrations.values()) {
    const { holder, contents, kinds = {} } = accountWording ?? {};
    for (const said of [holder, contents, ...Object.values(kinds).map((kind) => kind.said)]) scan.takeAll(said);
  }
  const aboutAccounts = new Set(scan.used().map(({ value }) => value.toLowerCase()));
  const isPlain = (word: string): boolean =>
    ["", "and", "my", "a", "an", "another", "to"].includes(word) || word.includes("@") || aboutAccounts.has(word);
  return words
    .toLowerCase()
    .split(/[\s,]+/)
    .filter((word) => {
      const integration = catalog.integrations.get(word);
      return integration ? !integration.setUp : !isPlain(word) && !catalog.providers.has(word);
    });
}

function findNamed({ context, caller }: Turn, name: string): Promise<Workflow> {
  return context.store.tx((tx) => workflowNamed(tx, caller, name, true));
}

/** The words after the slash command. */
export async function runCommand(turn: Turn, text: string): Promise<void> {
  const { word, rest } = split(text);
  const command = COMMANDS.get(word || "help");
  if (!command)
    return turn.show(
      helpCard(turn.context.catalog, turn.commandPrefix, `I don't know the command ${quote(word, 40)}. ${INVITATION}`),
    );
  if (command.worded) return command.worded(turn, rest);
  if (word === "connect") return showConnections(turn, servicesIn(turn, rest), rest);
  if (command.named && rest) {
    const workflow = await findNamed(turn, rest);
    turn.focus(workflow);
    return command.named(turn, workflow);
  }
  if (command.plain) return command.plain(turn);
  throw new Refusal(
    "invalid",
    `Which workflow? Say “${turn.commandPrefix}${word} NAME”. “${turn.commandPrefix}list” shows their names.`,
  );
}

/** In a conversation "run" or "on" may just as well open a chore, so it counts only if a workflow's name follows. */
export async function tryCommand(turn: Turn, text: string): Promise<boolean> {
  const { catalog } = turn.context;
  if (consentProviders(catalog).some(({ name }) => text.includes(`${callbackPath(name)}?`)))
    return takeAddress(turn, text).then(() => true);
  const slashed = text.toLowerCase().startsWith(turn.context.settings.command);
  const { word, rest } = split(
    slashed ? text.slice(turn.context.settings.command.length) : text.replace(/^turn\s+(?=on\b|off\b)/i, ""),
  );
  const command = COMMANDS.get(word);
  const connects =
    word === "connect" && servicesIn(turn, rest).every((name) => catalog.integrations.get(name)?.providers);
  const fits =
    command && (!rest || connects || command.accepts?.(rest) || (command.named && (await namesWorkflow(turn, rest))));
  if (!slashed && !fits) return false;
  await runCommand(turn, `${word} ${rest}`);
  return true;
}

function namesWorkflow(turn: Turn, name: string): Promise<boolean> {
  return findNamed(turn, name).then(
    () => true,
    (error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      return error.code === "conflict";
    },
  );
}

export function isCommand(text: string): boolean {
  return COMMANDS.has(split(text).word);
}
