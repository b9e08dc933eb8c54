import type { JsonObject } from "../../common/json.js";
import { find, isAt } from "../../language/patterns.js";
import { type Token, wordsOf } from "../../language/tokens.js";
import { trimmed } from "../../language/words.js";
import { AGENT_ACTION } from "../../workflow/format/agent-task.js";
import type { Chore } from "../tree.js";
import type { Clause } from "./clauses/index.js";
import type { Words } from "./words.js";

const MAX_STEPS = 10;

/** The channels and links that the person named, and the quoted names beside “label” or “folder”. */
function sourcesIn(tokens: Token[]): JsonObject {
  const valuesAt = (said: string): string[] => [
    ...new Set(tokens.filter((_token, at) => isAt(tokens, at, said)).map(({ value }) => value)),
  ];
  const quotedBy = (noun: string): string[] =>
    tokens.flatMap(({ kind, value }, at) =>
      kind === "quote" && [at - 1, at + 1].some((near) => isAt(tokens, near, noun)) ? value : [],
    );
  const folders = valuesAt("<folder>");
  const links = valuesAt("<link>").filter((link) => !folders.includes(link));
  const named = {
    channels: valuesAt("<channel>"),
    labels: quotedBy("label"),
    folders: [...quotedBy("folder"), ...folders],
    links,
  };
  return Object.fromEntries(Object.entries(named).filter(([, found]) => found.length > 0));
}

/** Open-ended work for a model, such as comparing or ranking. It is offered only when something connected holds its material. */
export function starterFor(
  clauses: Clause[],
  chores: Chore[],
  tokens: Token[],
  { lexicon, text }: Words,
): Chore | undefined {
  const agent = lexicon.verb(AGENT_ACTION);
  if (
    !agent ||
    !clauses.some(
      ({ role, tokens: own }) =>
        role === "order" &&
        isAt(own, 0, agent.said) &&
        !lexicon.verbs.some(({ said, derives }) => derives && said && isAt(own, 0, said)),
    )
  )
    return undefined;
  const readable = lexicon.sources.filter(({ role, of, gives }) => role === "read" && of && find(gives.said, tokens));
  const hasAddress = (tool: string): boolean => tool !== "web" || find("<link>|<domain>", tokens) !== undefined;
  const tools = [...new Set(readable.map(({ of }) => of?.integration.name ?? ""))].filter(hasAddress);
  const steps =
    tools.length === 0
      ? []
      : [
          {
            kind: "opaque" as const,
            spans: tokens,
            written: {
              id: "task",
              action: AGENT_ACTION,
              params: {
                prompt: wordsOf(text, trimmed(tokens)),
                tools,
                ...(Object.keys(sourcesIn(tokens)).length > 0 && { sources: sourcesIn(tokens) }),
                max_steps: MAX_STEPS,
              },
            },
          },
        ];
  if (steps.length === 0) chores.length = 0;
  return steps.length > 0
    ? { when: { kind: "schedule", text, spans: [] }, steps, settings: {}, spans: [], notes: [] }
    : undefined;
}
