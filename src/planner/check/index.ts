/** The one checker. It fills in answers and defaults, and gathers what must still be asked. */

import { quote } from "../../common/words.js";
import { templateOf } from "../recipes/index.js";
import { type Chore, type Hole, nodesOf } from "../tree.js";
import { tellOnlyTested } from "./addressing.js";
import type { Checking } from "./asking.js";
import { hideOnlyWithFiles, saveOnlyNamedFiles } from "./attachments.js";
import { settleDateOrder } from "./date-order.js";
import { doubtsAbout } from "./doubts/index.js";
import { settleFields, settlePeople } from "./fields.js";
import { earlyTests, followItems, followRecipes, misfits } from "./fit.js";
import { checkInputs } from "./inputs.js";
import { narrowSources } from "./narrowing.js";
import { settleOwnMessages } from "./own-message.js";
import { settleDigest, settleNews, settleWatchedField, settleWhilePast } from "./pages.js";
import { setPersistence } from "./persistence.js";
import { lendDay, lendPlaces } from "./places.js";
import { settleRanking } from "./ranking.js";
import { dropRepeatedOrders, dropRepeatedRead } from "./repeats.js";
import { lateHandover, placeOwner, settleTurnLength } from "./rotas.js";
import { beyondRows } from "./rows/beyond.js";
import { explainBySheet } from "./rows/explain.js";
import { nameFigures, settleTotals } from "./rows/figures.js";
import { settleOnceEach, unreadSheet, untestedColumn } from "./rows/lost-words.js";
import {
  asOccasions,
  crossedOnce,
  hopelessTests,
  lookDaily,
  markedOnce,
  noticeForOne,
  secondNotice,
} from "./rows/misread.js";
import { awaitedOnce, settleRepeats, widenNotice } from "./rows/notice.js";
import { settleComparedPeriod, settleThisWeek } from "./rows/weeks.js";
import { checkSchedule, setWindows } from "./schedule.js";
import { settleSenderNouns } from "./senders.js";
import { unsentFacts } from "./webhook-fields.js";
import { settleWorkingDays } from "./working-days.js";
import { settleYears } from "./years.js";

function noteJudges({ steps }: Chore, { context, notes }: Checking): void {
  for (const { categories, offers, quiet, written } of nodesOf(steps, "judge")) {
    const acting = categories.filter((category) => category.steps.length > 0);
    const described = acting.filter(
      ({ description, test, steps: own }) => description && !test && own.some((node) => !node.written),
    );
    const names = described
      .slice(0, 3)
      .map(({ name }) => quote(name, 60))
      .join(", ");
    if (!context.model && described.length > 0)
      notes.push(
        quiet
          ? `With no model I can't tell what counts as ${names}, and I may not ask, so only your rules act on those. Say “ask me when unsure” to teach me.`
          : `With no model I can't tell by myself what counts as ${names}, so I ask, and learn from your answers.`,
      );
    if (written) continue;
    if (!context.model && !offers && described.length === 0 && acting.some(({ name }) => name === "newsletter"))
      notes.push("I go by what a mail shows itself to be. A short or personal mail from a list is left alone.");
    if (offers && acting.length === 0)
      notes.push(
        quiet
          ? "I have no rule to act on and may not ask, so tell me what to do with which mail."
          : "I have no rule to act on yet, so I ask about new mail and learn from your answers.",
      );
    if (acting.length > 1) notes.push("Where two rules fit the same item, only the one listed first applies.");
  }
}

function setReports({ steps, settings }: Chore, { lexicon }: Checking): void {
  const orders = nodesOf(steps, "do");
  if (settings.completion || orders.some(({ verb }) => lexicon.verb(verb)?.reaches)) return;
  for (const { verb, params, written } of orders) {
    const input = lexicon.verb(verb)?.reports;
    if (input && !written) params[input] ??= true;
  }
}

/** Gives the holes that remain, the tree's own and those that the check finds. */
export async function check(chore: Chore, checking: Checking): Promise<Hole[]> {
  const { lexicon, request } = checking;
  dropRepeatedRead(chore);
  dropRepeatedOrders(chore);
  settleNews(chore, checking);
  settleDigest(chore, checking);
  settleWatchedField(chore, checking);
  const template = templateOf(chore, lexicon);
  const [way] = template?.ways ?? [];
  for (const { params } of way?.reads ? nodesOf(chore.steps, "read") : []) Object.assign(params, way?.reads);
  lendPlaces(chore, lexicon);
  lendDay(chore, lexicon);
  followRecipes(chore, lexicon);
  followItems(chore, lexicon);
  const beyond = beyondRows(chore, checking);
  if (beyond) return [beyond];
  lookDaily(chore, checking);
  await explainBySheet(chore, checking);
  nameFigures(chore, checking);
  const uncounted = settleWorkingDays(chore, checking);
  await asOccasions(chore, checking);
  widenNotice(chore, checking);
  settleRepeats(chore, checking);
  checkSchedule(chore, template, checking);
  awaitedOnce(chore, checking);
  settleTurnLength(chore, checking);
  settleWhilePast(chore, checking);
  tellOnlyTested(chore, checking);
  await settlePeople(chore, checking);
  const doubts = [...earlyTests(chore, lexicon), ...placeOwner(chore, checking), ...lateHandover(chore, checking)];
  doubts.push(...unsentFacts(chore, checking));
  settleSenderNouns(chore, checking);
  if (doubts.length === 0) doubts.push(...doubtsAbout(chore, { text: request.text, lexicon }));
  saveOnlyNamedFiles(chore, checking);
  hideOnlyWithFiles(chore, checking);
  narrowSources(chore, lexicon);
  settleOwnMessages(chore, checking);
  setPersistence(chore, checking);
  await settleTotals(chore, checking);
  doubts.push(...(await settleRanking(chore, checking)));
  await checkInputs(chore, checking);
  await settleFields(chore, checking);
  doubts.push(
    ...(await hopelessTests(chore, checking)),
    ...secondNotice(chore, checking),
    ...noticeForOne(chore, checking),
  );
  markedOnce(chore, checking);
  crossedOnce(chore, checking);
  for (const lost of [untestedColumn, settleOnceEach, unreadSheet])
    if (doubts.length === 0) doubts.push(...(await lost(chore, checking)));
  await settleDateOrder(chore, checking);
  settleYears(chore, checking);
  settleThisWeek(chore, checking);
  settleComparedPeriod(chore, checking);
  setWindows(chore, checking);
  setReports(chore, checking);
  noteJudges(chore, checking);
  const own = [...nodesOf(chore.steps, "hole"), ...uncounted, ...doubts];
  return own.length > 0 ? own : misfits(chore, lexicon, request.text);
}
