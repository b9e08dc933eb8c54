import { z } from "zod";
import { MINUTE } from "../../common/duration.js";
import { instant } from "../../common/instant.js";
import { asText, contentHash, type JsonObject } from "../../common/json.js";
import { quote } from "../../common/words.js";
import { textInput } from "../../workflow/catalog/action.js";
import { defineEventSource, type Watch } from "../../workflow/catalog/event-source.js";
import { type Happening, type History, latestIn, pollHistory } from "../../workflow/catalog/high-water.js";
import { ROLES } from "../../workflow/catalog/people.js";
import { ticketRereading } from "../../workflow/catalog/ticket-rereading.js";
import type { SourceWording } from "../../workflow/catalog/wording.js";
import { itemSchema, toItem } from "../../workflow/item.js";
import type { Linear } from "./api.js";
import { PAGE_INFO, pageOf, readPages } from "./pages.js";
import { TEAM_OF_TICKETS } from "./team-wording.js";
import { teamFilter, teamFinder } from "./teams.js";
import {
  CHANGE_MARK,
  CHANGES,
  type Change,
  changeMark,
  HISTORY_FIELDS,
  type Step,
  stepsOf,
  trackedSchema,
} from "./ticket-history.js";
import { TICKET_FIELDS, ticketItem } from "./ticket-item.js";
import { OPEN_TICKET } from "./ticket-kind.js";
import { linearTracker } from "./tracker.js";

/** Changes that are further apart than this are not in one entry. */
const FOLDING_MS = 10 * MINUTE;
const CREATED = "created|filed|opened|raised|logged";
const ARRIVING =
  "new, ($someone, <person>) create~|file~|open~|raise~|log~|submit~, creates|files|opens|raises|logs|submits &(a|an), come~ in, arrive~, land~ in <team>, ticket|issue $be added";
/** In the order in which they win when several fit. */
const WORDS: Record<Change, { phrase: string; said: string }> = {
  any: { phrase: "is created or changes", said: "created|opened|filed or|and [is] updated|changed|edited" },
  reopened: { phrase: "is reopened", said: "reopen~|re-opened" },
  rescheduled: { phrase: "gets a new due date", said: "rescheduled" },
  created: { phrase: "is created", said: `${CREATED}, ${ARRIVING}` },
  completed: {
    phrase: "is completed",
    said: "[move~|mark~] [to|as] !from|of|leaves complete~|finish~|close~|resolve~|fixed|solved|done|shipped",
  },
  prioritized: {
    phrase: "gets a priority",
    said: "priority change~, change~ [its|the] priority, get~ a new|different priority, reprioritize~|reprioritise~, !label|labelled|tagged escalated, (become~|mark~|bump~|set|made|change~|go~|turn~|move~|switch~|flip~) [up] [to|as] &(urgent|p0|p1, top|highest|high|medium|low priority)",
  },
  labeled: { phrase: "gets a label", said: "label~|labelled|tag~" },
  assigned: { phrase: "is assigned", said: "assign~|reassign~" },
  moved: {
    phrase: "enters a status",
    said: "move~|go~|leave~|enter~|start~|mark~|cancel~|cancelled|blocked, change~|switch~|flip~ &(to|into), status|state change~, change~ [the|its] status|state, drag~",
  },
  changed: { phrase: "changes", said: "change~|update~|edit~" },
};

const input = z.object({
  team: textInput(500).nullish().describe("the Linear team to watch; every team open to you if left out"),
  change: z.enum(CHANGES).default("created").describe("what must happen to it"),
  label: textInput(100).nullish().describe("with labeled, the label that it must get"),
});

const listing = {
  text: `query Updated($filter: IssueFilter, $first: Int!, $after: String) {
    issues(filter: $filter, first: $first, after: $after, orderBy: updatedAt) {
      nodes { ${TICKET_FIELDS} ${HISTORY_FIELDS} }
      ${PAGE_INFO}
    }
  }`,
  data: pageOf(z.looseObject({ id: z.string(), identifier: z.string(), updatedAt: z.string() })),
  // More would pass Linear's limit on the complexity of one query.
  pageSize: 25,
  maxPages: 40,
};

function historyOf({ team, change, label }: z.output<typeof input>, linear: Linear, watch: Watch): History {
  const isWanted = ({ changes, addedLabels }: Step): boolean =>
    changes.includes(change) && (!label || addedLabels.some((name) => name.toLowerCase() === label.toLowerCase()));
  const part = change === "completed" || change === "reopened" ? "moved" : change;
  const isWatched = (mark: string, { id }: Step["ticket"]): boolean =>
    label
      ? mark === changeMark(id, "labeled", label)
      : part === "any" || part === "changed" || mark.startsWith(changeMark(id, part, ""));
  const happeningOf = ({ key, at, text, ticket, actor, left, marks }: Step, own: Map<string, number>): Happening => {
    const isCreation = key === ticket.id;
    const madeAt = (mark: string): number => own.get(mark) ?? 0;
    const watched = marks.filter((mark) => isCreation || isWatched(mark, ticket));
    // Linear folds quick changes into one entry. It is news again only for a watched one that the workflow did not make.
    const news = watched.filter((mark) => madeAt(mark) < Date.parse(at) - FOLDING_MS);
    return {
      key: isCreation ? key : `${key}/${contentHash(news.toSorted())}`,
      at: Date.parse(at),
      event: async () => ({
        item: {
          ...(await ticketItem(ticket, linear, watch.now)),
          revision: `${key} ${at}`,
          change,
          previous_state: left,
          text,
          actor: actor?.name ?? "",
          actor_email: actor?.email ?? "",
        },
        mark: news[0] ?? marks.toSorted((a, b) => madeAt(b) - madeAt(a))[0] ?? key,
        ...(!isCreation && { at: Date.parse(at) }),
      }),
    };
  };
  return async (from) => {
    const filter = {
      ...(await teamFilter(Boolean(team?.trim()), linear, watch)),
      ...(from !== undefined && { updatedAt: { gte: instant(from) } }),
    };
    const pages = from === undefined ? { ...listing, maxPages: 1 } : listing;
    const { nodes, more } = await readPages(linear, pages, { filter }, watch.signal);
    const own = new Map((await watch.ownMarks(CHANGE_MARK)).map(({ mark, at }) => [mark, at]));
    const happenings = nodes.flatMap((node): Happening[] => {
      const update = { key: `${node.id}@${node.updatedAt}`, at: Date.parse(node.updatedAt) };
      const ticket = trackedSchema.safeParse(node).data;
      if (!ticket) return [{ ...update, unreadable: node.identifier }];
      return [
        update,
        ...stepsOf(ticket)
          .filter(isWanted)
          .map((step) => happeningOf(step, own)),
      ];
    });
    return { happenings, more };
  };
}

/** The words that point to another change than this one, or to none. */
function rivalsOf(change: Change): string {
  const earlier = (Object.keys(WORDS) as Change[]).slice(0, Object.keys(WORDS).indexOf(change));
  // In "a ticket assigned to me is updated", the first words only say which tickets.
  const describes = (each: Change): boolean => each === "labeled" || each === "assigned";
  return [
    "(no|without, not [been]) update~|change~|move~",
    // No change tells that a date has passed.
    "go~|become~|is overdue, go~|is past .. due|deadline, for [over, more|longer than, at least] <number>|a|two|three day|week",
    ...earlier.map((each) => {
      // So do "a ticket I created" and "a ticket filed by Lee".
      if (each === "created") return `${ARRIVING}, $be ${CREATED}, !i|we ${CREATED} &($, in|with|and|for|on|<comma>)`;
      return describes(each) ? `$be|get~ (${WORDS[each].said})` : WORDS[each].said;
    }),
    ...(describes(change)
      ? [
          `(${WORDS[change].said}) (<word>|<quote>|<person>) ... (${WORDS.moved.said}, ${WORDS.changed.said}, !(and|that|which|it) $be assigned|reassigned)`,
        ]
      : []),
  ].join(", ");
}

function wordingOf(change: Change): SourceWording {
  return {
    ...(change === "created"
      ? { example: "When an urgent Linear ticket is created, ping the assignee" }
      : { alias: `linear.issue.${change}`, fixed: { change } }),
    gives: change === "created" ? { ...OPEN_TICKET, them: "creator" } : OPEN_TICKET,
    inputs: { team: TEAM_OF_TICKETS },
    said: `?(${WORDS[change].said})`,
    unless: rivalsOf(change),
    implies: `${WORDS[change].said}, ${CREATED}, create~|file~|open~|raise~|land~|added, issue|team|linear`,
    narrow: ([test, another], negated, params): JsonObject | undefined =>
      change === "labeled" && test?.field === "label" && test.op === "is" && !another && !negated && !params.label
        ? { label: asText(test.value) }
        : undefined,
  };
}

/** With no change named, a ticket that says something is a new one. */
const MENTIONING: SourceWording = {
  alias: "linear.issue.mentioning",
  gives: OPEN_TICKET,
  inputs: { team: TEAM_OF_TICKETS },
  said: "?(ticket|issue mentions|contains|says|includes)",
  unless: [rivalsOf("changed"), WORDS.changed.said].join(", "),
  implies: "issue|team|linear",
};

export const ticketSource = defineEventSource<Linear, typeof input>({
  name: "linear.issue",
  description: "A Linear ticket is created, or its status, assignee, labels, priority, title or due date changes.",
  wording: [...(Object.keys(WORDS) as Change[]).map(wordingOf), MENTIONING],
  input,
  output: itemSchema,
  vouches: ["id", ...ROLES],
  finds: { team: { ...teamFinder, findsDefault: false } },
  gives: "ticket",
  rereads: ticketRereading(linearTracker),
  preview: ({ team, change = "created", label }) =>
    `Whenever a Linear ticket${team ? ` of ${team}` : ""} ${label ? `gets the label ${quote(label)}` : (WORDS[change as Change]?.phrase ?? change)}`,
  example: toItem({
    kind: "ticket",
    title: "ENG-12 Search ignores accents",
    text: "created by Dana (Todo, unassigned)",
    url: "https://linear.app/example/issue/ENG-12",
    state: "Todo",
    previous_state: "",
    priority: "none",
    person: "Unassigned",
    ...Object.fromEntries(["labels", ...ROLES].map((field) => [field, []])),
  }),
  poll: (params, linear, watch, cursor) => pollHistory("Linear", historyOf(params, linear, watch), watch, cursor),
  sample: (params, linear, watch) => latestIn(historyOf(params, linear, watch)),
});
