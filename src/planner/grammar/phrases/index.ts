import type { Lexicon } from "../../lexicon.js";
import type { Chore } from "../../tree.js";
import { readAsking } from "./asking.js";
import { readCaller, readColumnsLast, readProduct, readShownLast } from "./caller.js";
import { readCompared, readLongFigure } from "./compared.js";
import { readEitherEvent } from "./either-event.js";
import { readEscalation } from "./escalation.js";
import { readFeedExclusion, readFeedPieces } from "./feed-entries.js";
import { readFirstEvent } from "./first-event.js";
import { readAnyHour, readHours } from "./hours.js";
import { readNoReply } from "./no-reply.js";
import { readEarlierNotice, readNotice } from "./notice.js";
import { readHolders, readNudge, readNudgeRequest } from "./nudging.js";
import { readSheetUsed, readWantedThing } from "./openings.js";
import { readDateAsked, readFiling, readPaper } from "./papers.js";
import { readOwing, readPassive } from "./passive.js";
import { readPeriod, readTotalLimit } from "./period.js";
import { type PhraseReader, withStandIn } from "./phrase.js";
import { readPicking } from "./picking.js";
import { readAskedRole, readAssigned, readOnDuty, readOwnRota } from "./roles.js";
import { readDuePost, readSilent, readUnanswered } from "./silence.js";
import { readThanking } from "./thanking.js";
import { readFieldsLast, readLongLabel, readUnclaimed } from "./tickets.js";
import { readMailDigest, readPing, readRestated } from "./two-meanings.js";
import { readUntilDone } from "./until-done.js";
import { readChecking, readOutage, readRecovery } from "./watching.js";

const READERS: PhraseReader[] = [
  readSheetUsed,
  readWantedThing,
  readPassive,
  readOwing,
  readOwnRota,
  readOnDuty,
  readAskedRole,
  readAssigned,
  readEscalation,
  readAsking,
  readUntilDone,
  readUnanswered,
  readDuePost,
  readSilent,
  readNoReply,
  readEarlierNotice,
  readNotice,
  readTotalLimit,
  readPeriod,
  readRestated,
  readPing,
  readMailDigest,
  readEitherEvent,
  readCompared,
  readLongFigure,
  readPicking,
  readThanking,
  readAnyHour,
  readHours,
  readNudgeRequest,
  readFieldsLast,
  readLongLabel,
  readUnclaimed,
  readHolders,
  readNudge,
  readRecovery,
  readChecking,
  readOutage,
  readCaller,
  readShownLast,
  readColumnsLast,
  readProduct,
  readFirstEvent,
  readFeedExclusion,
  readFeedPieces,
  readDateAsked,
  readPaper,
  readFiling,
];

/** Reads each kind of set phrase, and leaves the rest of the text to `read`. */
export function withPhrases(
  text: string,
  lexicon: Lexicon,
  read: (text: string) => Chore[],
  readers = READERS,
): Chore[] {
  const [reader, ...others] = readers;
  if (!reader) return read(text);
  const phrase = reader(lexicon.read(text), { text, lexicon });
  const chores = phrase && withPhrases(withStandIn(text, phrase), lexicon, read, others);
  return chores && phrase.complete(chores) ? chores : withPhrases(text, lexicon, read, others);
}
