import { z } from "zod";
import { asText } from "../../common/json.js";
import { quote } from "../../common/words.js";
import { inRole } from "../../workflow/catalog/people.js";
import type { Rereading } from "../../workflow/catalog/rereading.js";
import { type GitHub, send, unlessNotFound } from "./api.js";
import { failingChecks } from "./pull-checks.js";
import { pullItem } from "./pull-item.js";
import { pullSchema, waitingFor } from "./pulls.js";
import { repositoryPath } from "./repositories.js";

const reply = pullSchema.extend({ state: z.string() });

export const pullRereading: Rereading<GitHub> = {
  fields: [
    ...["title", "text", "draft", "labels", "assignees", "review_state", "awaits_review", "needs_me"],
    ...["requested_reviewers", "awaited_reviewers", "requested_teams", "idle_days", "idle_hours"],
    ...["waiting_days", "waiting_hours", "checks_failing"],
    ...Object.keys({ ...inRole("assignees", []), ...inRole("reviewers", []) }),
  ],
  narrows: () => true,
  async read(earlier, params, github, look) {
    const { signal } = look;
    const [repository, number] = [asText(earlier.repository), Number(earlier.number)];
    const path = `${repositoryPath(github, repository)}/pulls/${number}`;
    const pull = await send(github, { path, reply, signal }).catch(unlessNotFound);
    if (pull?.state !== "open") return { unmet: ["it is no longer open"] };
    const login = asText(params.reviewer).trim() && look.found("reviewer").id;
    const inQueue = async (): Promise<boolean> =>
      (await look.shared(repository, () => waitingFor(github, login, signal, repository))).entries.some(
        (waiting) => waiting.number === number,
      );
    const isNamed = Boolean(pull.requested_reviewers?.some((user) => user.login === login));
    const needsMe = isNamed || (Boolean(login && pull.requested_teams?.length) && (await inQueue()));
    const commit = { repository, sha: pull.head.sha };
    const failing = "checks_failing" in earlier ? await failingChecks(github, commit, signal, new Set()) : undefined;
    const candidate = { ...pull, repository, reviewer: login, needsMe, load: () => pull };
    const item = await pullItem(candidate, github, look, failing);
    const unwanted = [params.without_labels ?? []].flat().map((label) => asText(label).toLowerCase());
    const labels = pull.labels.filter(({ name }) => unwanted.includes(name.toLowerCase()));
    const unmet = [
      ...(pull.draft && !params.include_drafts ? ["it is now a draft"] : []),
      ...(asText(params.repository).trim() || item.needs_me ? [] : ["it no longer waits for that review"]),
      ...labels.map(({ name }) => `it is now labelled ${quote(name)}`),
    ];
    return { item, unmet };
  },
};
