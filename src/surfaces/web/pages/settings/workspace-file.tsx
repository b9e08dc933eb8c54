import type { JSX } from "hono/jsx/jsx-runtime";
import { perform } from "../../../../assistant/operation.js";
import { callerIn } from "../../../../assistant/people/access.js";
import { holderOf } from "../../../../assistant/people/held.js";
import type { ImportReport } from "../../../../assistant/workspaces/file/index.js";
import { exportFile, importFile } from "../../../../assistant/workspaces/file-operations.js";
import { workspacesOf } from "../../../../assistant/workspaces/workspaces.js";
import { Refusal } from "../../../../common/errors.js";
import { count } from "../../../../common/words.js";
import { MAX_FILE_BYTES } from "../../../../workflow/workspace-file/schema.js";
import { BlockView } from "../../card.js";
import { Checkbox, PostForm, SelectField, Submit, TextField } from "../../forms.js";
import { page, post } from "../../page.js";
import { Empty, Panel } from "../../parts.js";
import { withQuery } from "../../paths.js";
import { SETTINGS, settingsView } from "./frame.js";
import { importedCards, planBlocks } from "./import-cards.js";

const TITLE = "Export and import";
const HOME = SETTINGS[TITLE];
const [DOWNLOAD, PLAN, APPLY] = [`${HOME}/export`, `${HOME}/plan`, `${HOME}/apply`];
const maxBytes = MAX_FILE_BYTES + 2 ** 20;
/** The file waits here while its plan is read, so that Back and Reload send nothing. */
const uploads = holderOf<{ name: string; workspaceId: string; base64: string }>("upload");
const FORMATS = [
  { value: "yaml", label: "One YAML document" },
  { value: "zip", label: "A zip, with a file for each skill and agent" },
];

function Plan({ report, upload }: { report: ImportReport; upload: string }): JSX.Element {
  const { changes, plan } = report;
  const removals = changes.filter(({ action }) => action === "remove").length;
  return (
    <>
      <Panel title="The plan">
        {changes.length === 0 && <Empty title="The workspace already matches this file" />}
        <div class="rows">
          {planBlocks(report).map((block) => (
            <BlockView block={block} />
          ))}
        </div>
      </Panel>
      <PostForm action={APPLY} hidden={{ plan, upload, _back: HOME }} class="actions">
        {changes.length > 0 && (
          <Submit look={removals > 0 ? "danger" : "primary"}>
            {removals > 0 ? `Import, and remove ${count(removals, "thing")}` : "Import"}
          </Submit>
        )}
        <a class="button quiet" href={HOME}>
          Cancel
        </a>
      </PostForm>
    </>
  );
}

export const workspaceFilePages = [
  page(HOME, async ({ context, caller }) => {
    const { notes } = await perform(exportFile, context, caller, {});
    return settingsView(
      TITLE,
      "The whole workspace as one file, without its credentials.",
      <div class="columns">
        <Panel title="Import">
          <PostForm action={PLAN} class="stack" upload>
            <p>An import makes the workspace match the file, so it can also remove things. You see the plan first.</p>
            <TextField
              type="file"
              name="file"
              label="Workspace file"
              hint="YAML, JSON or a zip, up to 10 MB."
              required
            />
            <Submit look="primary">Show the plan</Submit>
          </PostForm>
        </Panel>
        <Panel title="Export">
          <form method="get" action={DOWNLOAD} class="stack">
            <input type="hidden" name="workspace" value={caller.workspaceId} />
            <SelectField name="format" label="Format" options={FORMATS} />
            <Checkbox name="rules" label="Include rules, which name senders" />
            {notes.map((note) => (
              <p class="note">{note}</p>
            ))}
            <Submit>Download</Submit>
          </form>
        </Panel>
      </div>,
    );
  }),
  page(DOWNLOAD, async ({ context, caller, query }) => {
    const format = query("format") === "zip" ? "zip" : "yaml";
    const { content, encoding } = await perform(exportFile, context, callerIn(caller.user, query("workspace")), {
      format,
      rules: query("rules") === "on",
    });
    const disposition = `attachment; filename="workspace.${format}"`;
    return new Response(Buffer.from(content, encoding), {
      headers: { "content-type": `application/${format}`, "content-disposition": disposition },
    });
  }),
  {
    ...post(PLAN, async ({ context, caller, file }) => {
      const chosen = file("file");
      if (!chosen) throw new Refusal("invalid", "Choose a workspace file first.");
      const bytes = Buffer.from(await chosen.arrayBuffer());
      // A faulty file is refused on the form.
      await perform(importFile, context, caller, { file: bytes, dry_run: true });
      const held = { name: chosen.name, workspaceId: caller.workspaceId, base64: bytes.toString("base64") };
      return { redirect: withQuery(PLAN, { upload: await uploads.hold(context, caller.user, held) }) };
    }),
    maxBytes,
  },
  page(PLAN, async ({ context, caller: { user }, query }) => {
    const held = await uploads.read(context, user, query("upload"));
    if (!held) return { redirect: HOME };
    const input = { file: Buffer.from(held.base64, "base64"), dry_run: true };
    const report = await perform(importFile, context, callerIn(user, held.workspaceId), input);
    const into = workspacesOf(user).find(({ id }) => id === held.workspaceId)?.name;
    return settingsView(
      TITLE,
      `Nothing has changed yet. This is what importing ${held.name} into ${into} would do.`,
      <Plan report={report} upload={query("upload")} />,
    );
  }),
  post(APPLY, async ({ context, caller: { user }, field }) => {
    const held = await uploads.take(context, user, field("upload"));
    if (!held) throw new Refusal("conflict", "Nothing was imported: that plan is out of date. Choose the file again.");
    const input = { file: Buffer.from(held.base64, "base64"), plan: field("plan"), confirm: true };
    const report = await perform(importFile, context, callerIn(user, held.workspaceId), input);
    return { redirect: HOME, cards: importedCards(report) };
  }),
];
