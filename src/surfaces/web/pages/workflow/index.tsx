import { viewRuns } from "../../../../assistant/runs/views.js";
import { type ConsoleRoute, page } from "../../page.js";
import { Live, Pager } from "../../parts.js";
import { PATHS } from "../../paths.js";
import { RunList } from "../run/run-list.js";
import { catalogPage } from "./catalog.js";
import { framed, open, ROUTE } from "./frame.js";
import { handoverPost } from "./handover.js";
import { optionsPages } from "./options.js";
import { overviewPages } from "./overview.js";
import { stepPages } from "./steps.js";
import { trialPages } from "./trial.js";
import { triggerPages } from "./trigger.js";
import { versionPages } from "./versions.js";
import { webhookPost } from "./webhook.js";
import { wordsPosts } from "./words.js";
import { yamlPages } from "./yaml.js";

const runsPage = page(`${ROUTE}/runs`, async (request) => {
  const { context, caller, query } = request;
  const [opened, cursor] = [await open(request), query("cursor")];
  const { items, nextCursor } = await viewRuns(context, caller, opened.workflow.id, cursor);
  return framed(
    opened,
    "runs",
    <Live id="runs">
      <RunList runs={items} hrefOf={PATHS.run} empty="It has not run yet" />
      <Pager path={`${opened.path}/runs`} cursor={cursor} next={nextCursor} />
    </Live>,
  );
});

export const workflowPages: ConsoleRoute[] = [
  ...overviewPages,
  ...wordsPosts,
  webhookPost,
  handoverPost,
  catalogPage,
  ...stepPages,
  ...triggerPages,
  ...optionsPages,
  ...trialPages,
  runsPage,
  ...versionPages,
  ...yamlPages,
];
