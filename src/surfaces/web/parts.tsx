import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import type { RunState } from "../../assistant/runs/summaries.js";
import type { WorkflowState } from "../../assistant/workflows/state.js";
import { instant } from "../../common/instant.js";
import { capitalize } from "../../common/words.js";
import { describeInstant } from "../../schedule/wording.js";
import { usePageState } from "./page-state.js";
import { withQuery } from "./paths.js";

export type Tone = "good" | "warn" | "bad" | "info" | "plain";

export const STATUSES: Record<WorkflowState | RunState, [label: string, tone: Tone]> = {
  active: ["On", "good"],
  paused: ["Off", "plain"],
  resting: ["Paused", "plain"],
  spent: ["No more runs", "plain"],
  draft: ["Draft", "info"],
  "needs-attention": ["Needs attention", "bad"],
  queued: ["Queued", "plain"],
  running: ["Running", "info"],
  waiting: ["Waiting", "warn"],
  success: ["Done", "good"],
  partial_success: ["Partly done", "warn"],
  failed: ["Failed", "bad"],
  rejected: ["Rejected", "plain"],
  undone: ["Undone", "plain"],
  partly_undone: ["Partly undone", "plain"],
  cancelled: ["Cancelled", "plain"],
};

export function Badge({ tone = "plain", children }: { tone?: Tone; children: Child }): JSX.Element {
  return <span class={`badge ${tone}`}>{children}</span>;
}

export function Status({ of }: { of: WorkflowState | RunState }): JSX.Element {
  const [label, tone] = STATUSES[of];
  return <Badge tone={tone}>{label}</Badge>;
}

/** In the reader's own time zone. */
export function When({ at }: { at: number }): JSX.Element {
  const { caller, now } = usePageState();
  return (
    <time datetime={instant(at)} title={caller.user.timezone}>
      {capitalize(describeInstant(at, caller.user.timezone, now))}
    </time>
  );
}

/** The children are the page's buttons. */
export function PageHead({ title, lead, children }: { title: Child; lead?: Child; children?: Child }): JSX.Element {
  return (
    <header class="page-head">
      <div>
        <h1>{title}</h1>
        {lead && <p class="muted">{lead}</p>}
      </div>
      {children && <div class="actions">{children}</div>}
    </header>
  );
}

interface PanelProps {
  title?: string;
  aside?: Child;
  id?: string;
  class?: string;
  children: Child;
}

export function Panel({ title, aside, id, class: look, children }: PanelProps): JSX.Element {
  return (
    <section class={look ? `panel ${look}` : "panel"} id={id} aria-label={title}>
      {title && (
        <header class="panel-head">
          <h2>{title}</h2>
          {aside}
        </header>
      )}
      {children}
    </section>
  );
}

export function Empty({ title, children }: { title: string; children?: Child }): JSX.Element {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children}
    </div>
  );
}

export function Tabs({ tabs }: { tabs: { href: string; label: string; current: boolean }[] }): JSX.Element {
  return (
    <nav class="tabs" aria-label="Parts of this page">
      {tabs.map(({ href, label, current }) => (
        <a href={href} aria-current={current ? "page" : undefined}>
          {label}
        </a>
      ))}
    </nav>
  );
}

interface LiveProps {
  id: string;
  done?: boolean;
  /** The page that has it, if not this one. */
  from?: string;
  children: Child;
}

/** The console's script fetches the page again every few seconds and updates this, until it comes back `done`. */
export function Live({ id, done, from, children }: LiveProps): JSX.Element {
  return (
    <div id={id} class="stack" data-part="" data-live={done ? undefined : ""} data-from={from}>
      {children}
    </div>
  );
}

/** The children are its rows. An empty heading is for a column of buttons. */
export function Table({ headings, children }: { headings: string[]; children: Child }): JSX.Element {
  return (
    <table class="table">
      <thead>
        <tr>
          {headings.map((heading) => (
            <th scope="col">{heading || <span class="unseen">Actions</span>}</th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

interface PagerProps {
  path: string;
  query?: Record<string, string | undefined>;
  cursor: string;
  next: string | null;
}

export function Pager({ path, query, cursor, next }: PagerProps): JSX.Element | null {
  if (!cursor && !next) return null;
  return (
    <nav class="actions" aria-label="Pages">
      {cursor && (
        <a class="button" href={withQuery(path, { ...query })}>
          First page
        </a>
      )}
      {next && (
        <a class="button" href={withQuery(path, { ...query, cursor: next })}>
          Next page
        </a>
      )}
    </nav>
  );
}
