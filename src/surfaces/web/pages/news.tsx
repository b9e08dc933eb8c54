import { markChatRead } from "../../../assistant/conversation/console/operations.js";
import { perform } from "../../../assistant/operation.js";
import { viewProgress } from "../../../assistant/runs/progress.js";
import { ProgressView } from "../news.js";
import { page, post } from "../page.js";
import { PATHS } from "../paths.js";

export const newsPages = [
  // The least that a poll can ask for: the counts that every page has, and one run's progress.
  page(PATHS.news, async ({ context, caller, query }) => {
    const progress = query("run") ? await viewProgress(context, caller, query("run")) : undefined;
    return { title: "News", body: progress && <ProgressView {...progress} /> };
  }),
  post(PATHS.news, async ({ context, caller, field, back }) => {
    await perform(markChatRead, context, caller, { up_to: field("up_to") });
    return { redirect: back };
  }),
];
