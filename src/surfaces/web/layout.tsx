import { raw } from "hono/html";
import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import { describeZone } from "../../schedule/zone-names.js";
import { CardView, FormView } from "./card.js";
import { PostButton, PostForm, SelectField, Submit } from "./forms.js";
import { Count, ProgressView, titleWith } from "./news.js";
import type { Section, View } from "./page.js";
import { type PageState, PageStateContext, usePageState } from "./page-state.js";
import { PATHS } from "./paths.js";

const NAVIGATION: { section: Section; label: string; icon: string }[] = [
  { section: "chat", label: "Chat", icon: "M4 5h16v11H10l-4 4v-4H4z" },
  { section: "overview", label: "Overview", icon: "M4 4h7v9H4zM15 4h5v5h-5zM15 13h5v7h-5zM4 17h7v3H4z" },
  { section: "library", label: "Library", icon: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1" },
  { section: "rules", label: "Rules", icon: "M4 5h16l-6 8v6l-4-2v-4z" },
  { section: "settings", label: "Settings", icon: "M4 7h9M17 7h3M4 17h3M11 17h9M13 4v6h4V4zM7 14v6h4v-6z" },
];

function Document({ title, styles = [], scripts = [], body }: View): JSX.Element {
  return (
    <>
      {raw("<!doctype html>")}
      <html lang="en">
        <head>
          <meta charset="utf-8" />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <title>{`${title} · Errand`}</title>
          <link rel="icon" href={PATHS.asset("icon.svg")} />
          {["base.css", "components.css", ...styles].map((name) => (
            <link rel="stylesheet" href={PATHS.asset(name)} />
          ))}
          {["console.js", "live.js", "typing.js", ...scripts].map((name) => (
            <script type="module" src={PATHS.asset(name)} />
          ))}
        </head>
        <body>{body}</body>
      </html>
    </>
  );
}

function Brand(): JSX.Element {
  return (
    <a class="brand" href={PATHS.overview}>
      <img src={PATHS.asset("icon.svg")} alt="" width="26" height="26" />
      Errand
    </a>
  );
}

function Sidebar({ current }: { current: Section | undefined }): JSX.Element {
  const { caller, workspaces } = usePageState();
  const options = workspaces.map(({ id, name, archived }) => ({
    value: id,
    label: archived ? `${name} (archived)` : name,
  }));
  return (
    <header class="sidebar">
      <Brand />
      {workspaces.length > 1 && (
        <PostForm action={PATHS.workspace} class="switcher">
          <SelectField name="to" label="Workspace" value={caller.workspaceId} options={options} />
          <Submit>Switch</Submit>
        </PostForm>
      )}
      <nav id="navigation" aria-label="Main">
        {NAVIGATION.map(({ section, label, icon }) => (
          <a href={PATHS[section]} aria-current={section === current ? "page" : undefined}>
            <svg viewBox="0 0 24 24" aria-hidden="true">
              <path d={icon} />
            </svg>
            {label}
            <Count section={section} />
          </a>
        ))}
      </nav>
      <div class="account">
        <span>{caller.user.name}</span>
        <PostButton action={PATHS.signOut} look="quiet">
          Sign out
        </PostButton>
      </div>
    </header>
  );
}

/** What came of the last button or form. */
export function Replies({ action }: { action?: string }): JSX.Element | null {
  const { flash, progress } = usePageState();
  const { notice, problem, cards = [], form, link } = flash;
  if (!notice && !problem && cards.length === 0 && !form && !progress) return null;
  return (
    <div
      id="replies"
      class={problem ? "flash bad" : notice ? "flash good" : "flash"}
      role={problem ? "alert" : "status"}
      tabindex={-1}
    >
      {(problem ?? notice) && <p class="line">{problem ?? notice}</p>}
      {progress && <ProgressView {...progress} />}
      {cards.map((card) => (
        <CardView card={card} action={action} />
      ))}
      {link && <a href={link.href}>{link.label}</a>}
      {form && <FormView form={form} action={action} />}
    </div>
  );
}

/** public/typing.js lists here what was typed on other pages and not saved. */
function Unsaved(): JSX.Element {
  const { caller, flash, typing } = usePageState();
  return (
    <section
      id="unsaved"
      aria-label="Not saved yet"
      data-person={caller.user.id}
      data-cipher-key={typing.key}
      data-sent={flash.sent}
      data-handling={typing.handling.join(" ")}
      data-taken={typing.taken.join(" ")}
    />
  );
}

export async function renderPage(view: View, pageState: PageState): Promise<string> {
  const body = (
    <PageStateContext.Provider value={pageState}>
      <a class="skip" href="#main">
        Skip to content
      </a>
      <Sidebar current={view.section} />
      <main id="main">
        <a class="zone note" href={PATHS.timezone}>
          Times are in {describeZone(pageState.caller.user.timezone)}
        </a>
        {view.section !== "chat" && <Replies />}
        <Unsaved />
        {view.body}
      </main>
      <p id="announcer" class="unseen" aria-live="polite" />
      <p id="trouble" aria-live="polite" />
    </PageStateContext.Provider>
  );
  return (<Document {...view} title={titleWith(pageState.news, view.title)} body={body} />).toString();
}

/** For someone who is not signed in. */
export async function renderSignedOut(title: string, content: Child): Promise<string> {
  const body = (
    <main class="signed-out">
      <Brand />
      <div class="panel stack">
        <h1>{title}</h1>
        {content}
        <p id="typing-kept" hidden>
          What you typed is kept in this browser, apart from passwords. It comes back when you are in the console again.
        </p>
      </div>
    </main>
  );
  return (<Document title={title} body={body} />).toString();
}
