import type { JSX } from "hono/jsx/jsx-runtime";
import { perform } from "../../../../assistant/operation.js";
import { type Step, showChecklist } from "../../../../assistant/setup/checklist.js";
import { setUpPath } from "../../../../assistant/setup/paths.js";
import { page } from "../../page.js";
import { Badge, Panel, type Tone } from "../../parts.js";
import { PATHS } from "../../paths.js";
import { SETTINGS, settingsView } from "./frame.js";

const STATES: Record<Step["state"], [label: string, tone: Tone]> = {
  working: ["Working", "good"],
  available: ["Available", "good"],
  failing: ["Not working", "bad"],
  off: ["Not connected", "plain"],
};

export function StateBadge({ state }: Pick<Step, "state">): JSX.Element {
  return <Badge tone={STATES[state][1]}>{STATES[state][0]}</Badge>;
}

function verbFor({ state, fields, forms, sign_ins, accounts }: Step): string | undefined {
  if (fields.length + forms.length + sign_ins.length + accounts.length === 0) return undefined;
  if (state === "failing") return "Fix";
  return state === "off" || (sign_ins.length > 0 && accounts.length === 0) ? "Connect" : "Manage";
}

function StepRow({ step, isNext }: { step: Step; isNext: boolean }): JSX.Element {
  const { service, title, purpose, state, detail, next_step, note } = step;
  const verb = verbFor(step);
  return (
    <li class="row wordy" aria-label={title}>
      <div>
        <strong>{title}</strong> <StateBadge state={state} />
        <p class="note line">{state === "off" ? purpose : detail}</p>
        {next_step && <p class="note line">Next: {next_step}</p>}
        {note && <p class="note line">{note}</p>}
      </div>
      {verb && (
        <a class={isNext ? "button primary" : "button"} href={setUpPath(service)}>
          {verb}
          <span class="unseen"> {title}</span>
        </a>
      )}
    </li>
  );
}

export const connectionsPage = page(SETTINGS.Connections, async ({ context, caller }) => {
  const steps = await perform(showChecklist, context, caller, {});
  const open = steps.filter(verbFor);
  const next = open.find(({ state }) => state === "failing") ?? open.find(({ state }) => state === "off");
  return settingsView(
    "Connections",
    "Connect what your chores need, in any order, and skip the rest. Your mail and calendars are yours alone.",
    <Panel title="Checklist" aside={<a href={PATHS.chat}>Describe a chore</a>}>
      <ul class="rows">
        {steps.map((step) => (
          <StepRow step={step} isNext={step === next} />
        ))}
      </ul>
    </Panel>,
  );
});
