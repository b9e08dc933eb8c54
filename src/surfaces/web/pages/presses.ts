import { cautionFor } from "../../../assistant/conversation/cautions.js";
import { isOnPageList } from "../../../assistant/conversation/console/chat.js";
import { pressPageButton } from "../../../assistant/conversation/console/operations.js";
import { STALE } from "../../../assistant/conversation/press-handler.js";
import { type Press, pressSchema } from "../../../assistant/messages/card.js";
import { perform } from "../../../assistant/operation.js";
import { switchWorkspace } from "../../../assistant/workspaces/viewing-operations.js";
import { Refusal } from "../../../common/errors.js";
import { parseJson } from "../../http/body.js";
import { VALUE_PREFIX } from "../card.js";
import { type PostRequest, post } from "../page.js";
import { PATHS } from "../paths.js";

export function valuesIn({ fields }: PostRequest): Record<string, string> {
  const given = Object.entries(fields).filter(([name]) => name.startsWith(VALUE_PREFIX));
  return Object.fromEntries(given.map(([name, value]) => [name.slice(VALUE_PREFIX.length), value]));
}

/** The button's press, with the values of its form if it has one. */
export function pressIn(request: PostRequest): Press {
  const press = pressSchema.safeParse(parseJson(request.field("press"))).data;
  if (!press) throw new Refusal("invalid", STALE);
  const values = valuesIn(request);
  return Object.keys(values).length > 0 ? { ...press, values } : press;
}

/** A press on a list says which part of the list to show next. */
function pageAfter(press: Press, back: string): string {
  if (!isOnPageList(press)) return back;
  const { cursor } = press;
  const url = new URL(back, "http://localhost");
  if (typeof cursor === "string") url.searchParams.set("cursor", cursor);
  else url.searchParams.delete("cursor");
  return url.pathname + url.search;
}

export const pressPosts = [
  post(PATHS.press, async (request) => {
    const press = pressIn(request);
    const caution = !request.confirmed && (await cautionFor(request.context, request.caller, press));
    if (caution) return caution;
    const { runIds, ...replies } = await perform(pressPageButton, request.context, request.caller, { press });
    const runId = replies.following ?? (replies.cards.length > 0 || press.do === "try" ? runIds.at(-1) : undefined);
    if (runId && press.do === "try") return { redirect: PATHS.run(runId) };
    const link = runId ? { href: PATHS.run(runId), label: "See the run" } : undefined;
    const isGone = press.do === "delete" || press.do === "discard";
    const hasLeft = isGone && request.back.startsWith(PATHS.workflow(String(press.workflow)));
    return { ...replies, link, redirect: hasLeft ? PATHS.library : pageAfter(press, request.back) };
  }),
  post(PATHS.workspace, async ({ context, caller, field }) => {
    await perform(switchWorkspace, context, caller, { name: field("to") });
    return { redirect: PATHS.overview };
  }),
];
