import type { Lexicon } from "../../lexicon.js";
import type { Chore } from "../../tree.js";
import { readFirstEvent } from "./first-event.js";
import { readAnyHour, readHours } from "./hours.js";
import { readDateAsked, readFiling } from "./mail/papers.js";
import { readPicking } from "./mail/picking.js";
import { readSheetUsed, readWantedThing } from "./openings.js";
import { readOwing, readPassive, readRoleTold } from "./passive.js";
import { readAsking } from "./people/asking/index.js";
import { readHolders, readNudge, readNudgeRequest } from "./people/nudging.js";
import { readOnDuty, readOwnRota, readRotaInUse } from "./people/on-duty.js";
import { readAskedRole, readAssigned } from "./people/roles.js";
import { readThanking } from "./people/thanking.js";
import { type PhraseReader, withStandIn } from "./phrase.js";
import { readEarlierNotice, readNotice } from "./rows/notice.js";
import { readPeriod, readTotalLimit } from "./rows/period.js";
import { readEitherEvent, readEitherKind } from "./trackers/either-event.js";
import { readNewTicket } from "./trackers/new-ticket.js";
import { readFieldsLast, readHeading, readLongLabel, readUnchanged } from "./trackers/tickets.js";
import { readMailDigest, readPing, readRestated } from "./two-meanings.js";
import { readDeadline } from "./waiting/deadline.js";
import { readEscalation } from "./waiting/escalation.js";
import { readNoReply } from "./waiting/no-reply.js";
import { readDuePost, readSilent } from "./waiting/not-posted.js";
import { readOwnReply } from "./waiting/own-reply.js";
import { readUnanswered } from "./waiting/silence.js";
import { readUntilDone } from "./waiting/until-done.js";
import { readColumnsLast, readProduct } from "./web/caller.js";
import { readFeedExclusion } from "./web/feed-entries.js";
import { readChecking, readDownOrChanged, readOutage, readRecovery } from "./web/watching.js";

const READERS: PhraseReader[] = [
  readSheetUsed,
  readWantedThing,
  readPassive,
  readRoleTold,
  readOwing,
  readRotaInUse,
  readOwnRota,
  readOnDuty,
  readNewTicket,
  readHeading,
  readAskedRole,
  readAssigned,
  readDeadline,
  readEscalation,
  readAsking,
  readOwnReply,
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
  readEitherKind,
  readEitherEvent,
  readPicking,
  readThanking,
  readAnyHour,
  readHours,
  readNudgeRequest,
  readFieldsLast,
  readLongLabel,
  readUnchanged,
  readHolders,
  readNudge,
  readDownOrChanged,
  readRecovery,
  readChecking,
  readOutage,
  readColumnsLast,
  readProduct,
  readFirstEvent,
  readFeedExclusion,
  readDateAsked,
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
  const chores = phrase && withPhrases(withStandIn(text, phrase), lexicon, read, phrase.repeats ? readers : others);
  const readOn = (rest: string): Chore[] => withPhrases(rest, lexicon, read, others);
  return chores && phrase.complete(chores, readOn) ? chores : readOn(text);
}
