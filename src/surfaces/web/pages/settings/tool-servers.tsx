import type { JSX } from "hono/jsx/jsx-runtime";
import { LINK_MINUTES } from "../../../../assistant/connections/sign-in.js";
import {
  beginServerInstall,
  beginServerSignIn,
  finishServerSignIn,
  installServer,
  listServers,
  removeServer,
  showServerSignIn,
  signOutOfServer,
} from "../../../../assistant/connections/tool-server-operations.js";
import { RETURN_PATH } from "../../../../assistant/connections/tool-server-sign-in.js";
import { WantsSignIn } from "../../../../assistant/connections/tool-servers.js";
import { perform } from "../../../../assistant/operation.js";
import { Refusal } from "../../../../common/errors.js";
import { count, listOf, oneLine, quote } from "../../../../common/words.js";
import type { ToolServer } from "../../../../workflow/format/tool-server.js";
import { PostButton, PostForm, Submit, TextField } from "../../forms.js";
import { type PostRequest, page, post, type Redirect } from "../../page.js";
import { usePageState } from "../../page-state.js";
import { Badge, Empty, Panel } from "../../parts.js";
import { PATHS } from "../../paths.js";
import { draftBanner, draftBehind, draftOr } from "./for-draft.js";
import { SETTINGS, settingsView } from "./frame.js";

const HERE = SETTINGS["Tool servers"];
const [HOSTED, PROGRAM, REMOVE] = [`${HERE}/hosted`, `${HERE}/program`, `${HERE}/remove`];
const [SIGN_IN, SIGN_OUT] = [`${HERE}/sign-in`, `${HERE}/sign-out`];
const LEAD = "MCP servers give workflows more tools, such as those of Jira or Notion.";

function Server({ name, tools, signed_in }: { name: string; tools: string[]; signed_in?: boolean }): JSX.Element {
  const button = { hidden: { name }, about: name };
  return (
    <li class="row">
      <div>
        <strong>{name}</strong>{" "}
        {signed_in !== undefined && (
          <Badge tone={signed_in ? "good" : "warn"}>{signed_in ? "Signed in" : "Not signed in"}</Badge>
        )}
        <p class="note">
          {signed_in === undefined
            ? "Everyone's workflows use it with the access that the admin gave it."
            : "Each person signs in, and their workflows use their own account."}
        </p>
        {tools.length > 0 && (
          <details>
            <summary class="note">{count(tools.length, "tool")}</summary>
            <p class="note line">{tools.join(", ")}</p>
          </details>
        )}
      </div>
      <div class="actions">
        {signed_in !== undefined && (
          <PostButton action={signed_in ? SIGN_OUT : SIGN_IN} look={signed_in ? undefined : "primary"} {...button}>
            {signed_in ? "Disconnect" : "Sign in"}
          </PostButton>
        )}
        {usePageState().caller.user.admin && (
          <PostButton action={REMOVE} look="danger" {...button}>
            Remove
          </PostButton>
        )}
      </div>
    </li>
  );
}

function InstallForms(): JSX.Element {
  const hint = "What people call it in a chore. A name that is taken replaces that server.";
  return (
    <div class="columns even">
      <Panel title="Install a hosted server">
        <PostForm action={HOSTED} class="stack">
          <TextField name="name" label="Name" placeholder="jira" hint={hint} required />
          <TextField name="url" label="Address" placeholder="https://mcp.example.com/mcp" required sensitive />
          <TextField
            name="key"
            label="API key (optional)"
            type="password"
            hint="Everyone's workflows will share it. Leave it empty to have each person sign in."
          />
          <Submit look="primary">Try and install</Submit>
        </PostForm>
      </Panel>
      <Panel title="Install a program">
        <PostForm action={PROGRAM} class="stack">
          <TextField name="name" label="Name" placeholder="browser" hint={hint} required />
          <TextField
            name="command"
            label="Command"
            hint="It runs on Errand's computer, as Errand's user and without a sandbox. Give full paths."
            mono
            required
          />
          <TextField name="args" label="Arguments (optional)" hint="One on each line." rows={2} mono sensitive />
          <TextField
            name="env"
            label="Variables (optional)"
            type="password"
            hint="NAME=value, one on each line. They are stored encrypted, and never shown again."
            rows={2}
            mono
          />
          <Submit look="primary">Try and install</Submit>
        </PostForm>
      </Panel>
    </div>
  );
}

function linesOf(text: string): string[] {
  return text.split("\n").flatMap((line) => line.trim() || []);
}

function variablesIn(text: string): Record<string, string> {
  const entries = linesOf(text).map((line, index) => {
    const at = line.indexOf("=");
    if (at < 1) throw new Refusal("invalid", `Write variable ${index + 1} as NAME=value. Nothing was saved.`);
    return [line.slice(0, at).trim(), line.slice(at + 1).trim()];
  });
  return Object.fromEntries(entries);
}

function describeTools(tools: string[]): string {
  const named = tools.length > 8 ? [...tools.slice(0, 7), `${tools.length - 7} more`] : tools;
  return tools.length > 0 ? `It has ${count(tools.length, "tool")}: ${listOf(named)}.` : "It has no tools.";
}

async function install(request: PostRequest, server: ToolServer): Promise<Redirect> {
  const { context, caller, field } = request;
  const { name, tools } = await perform(installServer, context, caller, { name: field("name"), server });
  return {
    redirect: draftOr(request, HERE),
    notice: `Installed ${quote(name)}. ${describeTools(tools.map((tool) => tool.name))}`,
  };
}

/** A link, since the console lets no form lead to another site. */
function toSignIn(reason: string, url: string): Redirect {
  const notice = `${reason} The link is yours alone, and works once within ${LINK_MINUTES} minutes.`;
  return { redirect: HERE, notice, link: { href: url, label: `Sign in at ${new URL(url).host}` } };
}

export const toolServerPages = [
  page(HERE, async (request) => {
    const { context, caller } = request;
    const { items } = await perform(listServers, context, caller, {});
    const { admin } = caller.user;
    return settingsView(
      "Tool servers",
      LEAD,
      <>
        {await draftBanner(request)}
        <Panel title="Installed">
          {items.length === 0 && (
            <Empty title="No tool servers">{admin ? "Install one below." : "An admin can install them."}</Empty>
          )}
          <ul class="rows">
            {items.map((server) => (
              <Server {...server} />
            ))}
          </ul>
        </Panel>
        {admin && <InstallForms />}
      </>,
    );
  }),
  post(HOSTED, async (request) => {
    const { context, caller, field } = request;
    const [url, key] = [field("url").trim(), field("key").trim()];
    if (key) return install(request, { url, headers: { Authorization: key.includes(" ") ? key : `Bearer ${key}` } });
    return install(request, { url }).catch(async (error: unknown) => {
      if (!(error instanceof WantsSignIn)) throw error;
      const link = await perform(beginServerInstall, context, caller, {
        name: field("name"),
        url,
        draft: draftBehind(request),
      });
      return toSignIn("That server asks for a sign-in. It is installed once yours has worked.", link.url);
    });
  }),
  post(PROGRAM, async (request) => {
    const { field } = request;
    return install(request, {
      command: field("command"),
      args: linesOf(field("args")),
      env: variablesIn(field("env")),
    });
  }),
  post(REMOVE, async ({ context, caller, field, confirmed }) => {
    if (!confirmed) {
      const consequence = "Its keys and everyone's sign-ins to it are deleted, and workflows can no longer use it.";
      return { question: `Remove the tool server ${quote(field("name"))}?`, consequence, yes: "Remove" };
    }
    await perform(removeServer, context, caller, { name: field("name") });
    return { redirect: HERE, notice: `Removed ${quote(field("name"))}.` };
  }),
  post(SIGN_IN, async (request) => {
    const { context, caller, field } = request;
    const { url } = await perform(beginServerSignIn, context, caller, {
      name: field("name"),
      draft: draftBehind(request),
    });
    return toSignIn(`Your workflows will use ${quote(field("name"))} as the account that you choose.`, url);
  }),
  post(SIGN_OUT, async ({ context, caller, field, confirmed }) => {
    if (!confirmed) {
      const consequence = "Your workflows that use it stop until you sign in again.";
      return { question: `Disconnect from ${quote(field("name"))}?`, consequence, yes: "Disconnect" };
    }
    const { stopped, revoked } = await perform(signOutOfServer, context, caller, { name: field("name") });
    const notice = [
      `Disconnected from ${quote(field("name"))}.`,
      stopped.length > 0 && `That stops ${listOf(stopped)} until you sign in again.`,
      !revoked && "The service did not confirm it, so remove Errand in your account there too.",
    ];
    return { redirect: HERE, notice: notice.filter(Boolean).join(" ") };
  }),
  page(RETURN_PATH, async ({ context, caller, query }) => {
    const [state, code, error] = [query("state"), query("code"), query("error")];
    const { name, url } = await perform(showServerSignIn, context, caller, { state });
    const cause = error === "access_denied" ? "Access was not allowed" : `It answered ${quote(oneLine(error, 100))}`;
    return settingsView(
      "Tool servers",
      LEAD,
      <Panel title={`Sign in to ${name}`}>
        {code ? (
          <PostForm action={RETURN_PATH} hidden={{ state, code, _back: HERE }} class="stack">
            <p>This lets your workflows use your account at {new URL(url).host}. Nobody else's can.</p>
            <div class="actions">
              <Submit look="primary">Finish signing in</Submit>
            </div>
          </PostForm>
        ) : (
          <p>
            {cause}, so nothing was saved. <a href={HERE}>Start again</a>
          </p>
        )}
      </Panel>,
    );
  }),
  post(RETURN_PATH, async ({ context, caller, field }) => {
    const answer = { state: field("state"), code: field("code") };
    const { name, tools, repaired, draft } = await perform(finishServerSignIn, context, caller, answer);
    const again = repaired.length > 0 ? ` Running again: ${listOf(repaired)}.` : "";
    return {
      redirect: draft ? PATHS.workflow(draft) : HERE,
      notice: `Signed in to ${quote(name)}. ${describeTools(tools)}${again}`,
    };
  }),
];
