import type { JSX } from "hono/jsx/jsx-runtime";
import { misleadingZone } from "../../../../assistant/people/zone-names.js";
import { describeTime } from "../../../../assistant/workflows/cards/preview.js";
import { timingFromWords } from "../../../../assistant/workflows/drafting/editing.js";
import { viewFindings, viewSurroundings } from "../../../../assistant/workflows/views.js";
import { Refusal } from "../../../../common/errors.js";
import type { JsonObject } from "../../../../common/json.js";
import { humanize } from "../../../../common/words.js";
import { describeTiming } from "../../../../schedule/wording.js";
import { describeZone } from "../../../../schedule/zone-names.js";
import type { Catalog } from "../../../../workflow/catalog/index.js";
import { triggerForm } from "../../../../workflow/editing/fields.js";
import type { Editor } from "../../../../workflow/editing/form.js";
import { allowing } from "../../../../workflow/editing/tree.js";
import { type Definition, type Trigger, timingOf } from "../../../../workflow/format/definition.js";
import { upcomingRuns } from "../../../../workflow/preview/index.js";
import { SelectField, Submit, TextField } from "../../forms.js";
import { type PageRequest, type PostRequest, page, post, type View } from "../../page.js";
import { Panel } from "../../parts.js";
import { withQuery } from "../../paths.js";
import { concerns, FieldList, type Filled, Findings, fill, saidAt, unplaced, within } from "./field-list.js";
import { framed, type Opened, openToEdit, ROUTE } from "./frame.js";
import { asRefusal, EditForm, save, statusOf } from "./saving.js";

const RUNS_SHOWN = 5;
const SCHEDULE_FIELDS = [{ name: "words" }, { name: "timezone" }];

interface Choice {
  value: string;
  label: string;
  about: string;
  start: object;
  tool?: string | undefined;
}

interface Attempt {
  typed?: Record<string, string>;
  filled?: Filled;
  refusal?: Refusal;
  /** How the words were read, before they are saved. */
  read?: { definition: Definition; assumptions: string[] };
}

function choicesIn({ events }: Catalog): Choice[] {
  const plain = (value: string, label: string, about: string): Choice => ({
    value,
    label,
    about,
    start: { type: value },
  });
  return [
    plain("manual", "When I run it", "It runs only when you ask."),
    plain("schedule", "On a schedule", "Say when in your own words."),
    plain("webhook", "When a webhook is called", "Once it is on, its address is on the Flow tab."),
    ...[...events.values()].map(({ name, description, integration }) => ({
      value: name,
      label: `${integration.title}: ${humanize(name.slice(name.indexOf(".") + 1))}`,
      about: description,
      start: { type: "event", source: name },
      tool: integration.builtIn ? undefined : integration.name,
    })),
  ];
}

function chosen({ context, query }: PageRequest, { trigger }: Definition): Choice {
  const current = trigger.type === "event" ? trigger.source : trigger.type.replace("cron", "schedule");
  const choice = choicesIn(context.catalog).find(({ value }) => value === (query("kind") || current));
  if (!choice) throw new Refusal("not_found", "There is no such trigger.");
  const start =
    choice.value === current ? trigger : { ...choice.start, ...(trigger.filter && { filter: trigger.filter }) };
  return { ...choice, start };
}

async function formFor(request: PageRequest, opened: Opened): Promise<(held: JsonObject) => Editor> {
  const { context, caller } = request;
  const trigger = chosen(request, opened.definition).start as Trigger;
  const around = await viewSurroundings(context, caller, opened, { ...opened.definition, trigger });
  return (held) => triggerForm(held, around);
}

function NextRuns({
  definition,
  assumptions,
  now,
  isLive,
}: NonNullable<Attempt["read"]> & { now: number; isLive: boolean }): JSX.Element {
  const [timing, runs] = [timingOf(definition), upcomingRuns(definition, now, RUNS_SHOWN)];
  return (
    <Panel title={isLive ? "Next runs" : "If you turn this on"}>
      <ul class="rows">
        <li class="note">
          {[timing && `${describeTiming(timing)} (${describeZone(timing.timezone)}).`, ...assumptions].join(" ")}
        </li>
        {runs.map((at) => (
          <li>{describeTime(at, definition, now)}</li>
        ))}
        {runs.length === 0 && <li>It has no more runs.</li>}
      </ul>
    </Panel>
  );
}

async function form(
  request: PageRequest,
  opened: Opened,
  { typed = {}, filled, refusal, read }: Attempt = {},
): Promise<View> {
  const { context, caller } = request;
  const { definition, path } = opened;
  const { value: kind, label, about, start } = chosen(request, definition);
  const standing = filled || start !== definition.trigger ? [] : await viewFindings(context, caller, opened);
  const found = refusal?.issues ?? standing.filter((finding) => concerns(finding, { name: "trigger" }));
  const [timing, issues] = [timingOf(definition), within("trigger", found)];
  const { parts } = (await formFor(request, opened))(filled?.value ?? (start as JsonObject));
  const elsewhere = unplaced(issues, parts).filter((issue) => !SCHEDULE_FIELDS.some((field) => concerns(issue, field)));
  const problems = elsewhere.map(({ message }) => message);
  const isSchedule = kind === "schedule";
  const next = read ?? (timing && !refusal && { definition, assumptions: [] });
  const isLive = !read && opened.number === opened.workflow.liveVersion && opened.workflow.status === "active";
  const check = (
    <Submit name="check" value="yes">
      Show next runs
    </Submit>
  );
  const content = (
    <div class="columns">
      <Panel>
        <div class="stack">
          <form method="get" action={`${path}/trigger`} class="toolbar">
            <SelectField name="kind" label="What starts it" value={kind} options={choicesIn(context.catalog)} />
            <Submit>Choose</Submit>
          </form>
          <EditForm
            {...{ opened, refusal, problems }}
            action={withQuery(`${path}/trigger`, { kind })}
            buttons={isSchedule && check}
          >
            <div>
              <h2>{label}</h2>
              <p class="muted">{about}</p>
            </div>
            {!refusal && <Findings found={elsewhere} />}
            {isSchedule && (
              <>
                <TextField
                  name="words"
                  label="When"
                  placeholder="Every weekday at 9am"
                  value={typed.words ?? (timing && describeTiming(timing))}
                  {...saidAt("words", issues)}
                />
                <TextField
                  name="timezone"
                  label="Time zone"
                  value={typed.timezone ?? (timing ? (timing.timezone ?? "UTC") : caller.user.timezone)}
                  {...saidAt("timezone", issues)}
                />
              </>
            )}
            <FieldList {...{ parts, issues, filled }} />
          </EditForm>
        </div>
      </Panel>
      {isSchedule && next && <NextRuns {...next} now={context.now()} isLive={isLive} />}
    </div>
  );
  return framed(opened, "trigger", content, statusOf(refusal));
}

function edit(request: PostRequest, definition: Definition, { value, issues }: Filled): NonNullable<Attempt["read"]> {
  const { value: kind, tool } = chosen(request, definition);
  if (issues.length > 0) throw new Refusal("invalid", "Nothing was saved.", issues);
  const [words, zone, old] = [request.field("words").trim(), request.field("timezone").trim(), timingOf(definition)];
  const isSame = old && words === describeTiming(old) && zone === (old.timezone ?? "UTC") && !misleadingZone(zone);
  if (kind !== "schedule" || isSame)
    return { definition: allowing({ ...definition, trigger: value as Trigger }, tool), assumptions: [] };
  const { timing, assumptions } = timingFromWords(request.context, words, {
    written: zone,
    home: request.caller.user.timezone,
  });
  const kept = Object.entries(value).filter(([name]) => name === "filter" || name === "missed");
  return { definition: { ...definition, trigger: { ...timing, ...Object.fromEntries(kept) } }, assumptions };
}

export const triggerPages = [
  page(`${ROUTE}/trigger`, async (request) => form(request, await openToEdit(request))),
  post(`${ROUTE}/trigger`, async (request) => {
    const [opened, typed] = [await openToEdit(request, request.field("base")), request.fields];
    const filled = fill(request, chosen(request, opened.definition).start, await formFor(request, opened));
    if (filled.pressed) return form(request, opened, { typed, filled });
    try {
      const read = edit(request, opened.definition, filled);
      if (request.field("check")) return form(request, opened, { typed, filled, read });
      const saved = await save(request, opened, read.definition);
      return { ...saved, notice: [saved.notice, ...read.assumptions].join(" ") };
    } catch (error) {
      return form(request, opened, { typed, filled, refusal: asRefusal(error) });
    }
  }),
];
