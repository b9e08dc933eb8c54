import type { JSX } from "hono/jsx/jsx-runtime";
import { connectFromForm } from "../../../../assistant/connections/operations.js";
import { describeSignIn } from "../../../../assistant/connections/sign-in.js";
import { withLinks } from "../../../../assistant/messages/card.js";
import { perform } from "../../../../assistant/operation.js";
import { type Step, showChecklist } from "../../../../assistant/setup/checklist.js";
import { removeSetup, saveSetup } from "../../../../assistant/setup/operations.js";
import { setUpPath } from "../../../../assistant/setup/paths.js";
import { capitalize } from "../../../../common/words.js";
import { Lines, PressButton, VALUE_PREFIX } from "../../card.js";
import { PostButton, PostForm, Submit, TextField } from "../../forms.js";
import { page, post } from "../../page.js";
import { PageHead, Panel } from "../../parts.js";
import { valuesIn } from "../presses.js";
import { StateBadge } from "./connections.js";
import { draftBanner, draftBehind, draftOr } from "./for-draft.js";
import { SETTINGS } from "./frame.js";

const ROUTE = `${SETTINGS.Connections}/connect/:service`;

function SettingBox({ name, label, hint, secret, required, source, value }: Step["fields"][number]): JSX.Element {
  if (source === "environment") {
    return (
      <p class="field">
        <span class="field-label">{label}</span>
        <span class="field-hint">The environment decides this.</span>
      </p>
    );
  }
  const isKept = secret && source === "stored";
  return (
    <TextField
      name={VALUE_PREFIX + name}
      label={required ? label : `${label} (optional)`}
      hint={isKept ? `One is saved. Leave this empty to keep it. ${hint}` : hint}
      type={secret ? "password" : "text"}
      value={value ?? undefined}
      required={required && !isKept}
    />
  );
}

function SharedSettings({ service, title, link, steps, fields, note, removable }: Step): JSX.Element {
  const path = setUpPath(service);
  return (
    <div class="columns even">
      <Panel title="Where to start" class="guide">
        {link && (
          <a class="button" href={link.url} target="_blank" rel="noopener noreferrer">
            {link.label}
          </a>
        )}
        <ol>
          {steps.map((step) => (
            <li class="line">{step}</li>
          ))}
        </ol>
      </Panel>
      <Panel title="Settings for everyone">
        <div class="stack">
          {note && <p class="note">{note}</p>}
          <PostForm action={path} class="stack">
            {fields.map((field) => (
              <SettingBox {...field} />
            ))}
            {fields.some(({ source }) => source !== "environment") && <Submit look="primary">Try and save</Submit>}
          </PostForm>
          {removable && (
            <PostButton action={`${path}/remove`} hidden={{ title }} look="danger">
              Remove these settings
            </PostButton>
          )}
        </div>
      </Panel>
    </div>
  );
}

function AccountForm({ service, form }: { service: string; form: Step["forms"][number] }): JSX.Element {
  return (
    <div class="columns even">
      <Panel title={form.label}>
        <PostForm action={`${setUpPath(service)}/account`} hidden={{ provider: form.provider }} class="stack">
          {form.fields.map(({ name, label, hint, optional, secret }) => (
            <TextField
              name={VALUE_PREFIX + name}
              label={optional ? `${label} (optional)` : label}
              hint={hint}
              type={secret ? "password" : "text"}
              required={!optional}
            />
          ))}
          <Submit look="primary">Try and connect</Submit>
        </PostForm>
      </Panel>
      {form.help.length > 0 && (
        <Panel title="What your provider needs">
          <div class="rows">
            {form.help.map(({ title, text }) => (
              <details>
                <summary>{title}</summary>
                <Lines lines={[withLinks(text)]} />
              </details>
            ))}
          </div>
        </Panel>
      )}
    </div>
  );
}

/** A sign-in that names no services asks for what the person's drafts need. */
function Accounts({ accounts, sign_ins, isForDraft }: Step & { isForDraft: boolean }): JSX.Element {
  return (
    <Panel title="Your accounts">
      <ul class="rows">
        {accounts.map(({ provider, account, removable }) => (
          <li class="row">
            <strong class="line">{removable ? account : capitalize(account)}</strong>
            {removable ? (
              <PressButton
                button={{ label: "Disconnect", about: account, press: { do: "disconnect", account, provider } }}
              />
            ) : (
              <span class="note">The environment sets this.</span>
            )}
          </li>
        ))}
        {sign_ins.length > 0 && (
          <li class="actions">
            {sign_ins.map(({ provider, title, services }) => (
              <PressButton
                button={{
                  label: `Sign in with ${title}`,
                  press: { do: "sign_in", provider, services: isForDraft ? [] : services },
                }}
              />
            ))}
          </li>
        )}
      </ul>
    </Panel>
  );
}

export const connectPages = [
  page(ROUTE, async (request) => {
    const { context, caller, param, query } = request;
    const [step] = (await perform(showChecklist, context, caller, { service: param("service") })) as [Step];
    const { service, title, purpose, state, detail, next_step, fields, forms, accounts, sign_ins } = step;
    const isOpen = step.removable || fields.some(({ source }) => source !== "environment");
    const hasWays = fields.length + forms.length + sign_ins.length > 0;
    const body = (
      <>
        <PageHead title={[title, " ", <StateBadge state={state} />]} lead={purpose}>
          <a class="button" href={SETTINGS.Connections}>
            All connections
          </a>
        </PageHead>
        {await draftBanner(request)}
        {(state !== "off" || !hasWays) && <p class="line">{[detail, next_step].filter(Boolean).join(" ")}</p>}
        {accounts.length + sign_ins.length > 0 && <Accounts {...step} isForDraft={query("for") !== ""} />}
        {forms.map((form) => (
          <AccountForm service={service} form={form} />
        ))}
        {step.awaited.map((other) => (
          <p class="note">
            Signing in with {other.title} works once an admin has{" "}
            {caller.user.admin ? (
              <a href={setUpPath(other.service, query("for"))}>set up {other.title}</a>
            ) : (
              "set that up"
            )}
            .
          </p>
        ))}
        {step.shared && !isOpen && step.note && <p class="note">{step.note}</p>}
        {step.shared && isOpen && <SharedSettings {...step} />}
      </>
    );
    return { title, section: "settings", body };
  }),
  post(ROUTE, async (request) => {
    const { context, caller, param } = request;
    const service = param("service");
    const { title, detail } = await perform(saveSetup, context, caller, { service, values: valuesIn(request) });
    const signsInNext = context.catalog.providers.has(service);
    const redirect = signsInNext ? setUpPath(service, draftBehind(request)) : draftOr(request, SETTINGS.Connections);
    return { redirect, notice: `Saved the ${title} settings. ${detail}` };
  }),
  post(`${ROUTE}/remove`, async ({ context, caller, param, field, confirmed }) => {
    if (!confirmed) {
      const consequence = `Workflows that need ${field("title")} will stop, for everyone.`;
      return { question: `Remove the ${field("title")} settings?`, consequence, yes: "Remove" };
    }
    const { title } = await perform(removeSetup, context, caller, { service: param("service") });
    return { redirect: SETTINGS.Connections, notice: `Removed the ${title} settings.` };
  }),
  post(`${ROUTE}/account`, async (request) => {
    const { context, caller, field } = request;
    const input = { provider: field("provider"), values: valuesIn(request) };
    const connected = await perform(connectFromForm, context, caller, input);
    return { redirect: draftOr(request, SETTINGS.Connections), notice: describeSignIn(connected) };
  }),
];
