/** Evidence that a mail is a newsletter or a routine report. A kind that is missing here costs a question. */

import { headerOf, type Mail } from "../parse.js";
import { isArticle, isCollection } from "./contents.js";
import { tellsOfTrouble } from "./notices.js";
import { anyOf, plain } from "./phrases.js";
import { listIdOf } from "./sender.js";

const MAX_OPENING_LENGTH = 400;

const PERIODICAL =
  "newsletters?|digests?|round-?up|briefing|magazine|headlines|nieuwsbrief|nyhetsbrev|boleti[nm]|infolettre|rundbrief";
/** A subject that says what the mail is. */
const ANNOUNCED = anyOf(PERIODICAL, String.raw`(?:edition|episode|vol\.?) #?\d{1,4}`, String.raw`\d\d ?% off`);
/** What only an editor or a shop would write. */
const PUBLISHED = anyOf(
  "^this (?:week|month)$|this (?:week|month)(?: in|(?=:))|in this (?:issue|edition|episode)|top (?:stories|posts|picks)",
  "read (?:the|this|her|his|their) (?:full |whole )?(?:story|issue|article|essay|interview)|what's (?:new|on)",
  "(?:shop|listen|watch) now|new (?:arrivals|collection)|free shipping|webinar",
);
/** A notice can say these too, so they count only from a publisher. */
const TOPICAL = anyOf(PERIODICAL, String.raw`this week's|issue #?\d{1,4}`);
/** So do these, where they name the mail ("Spring news") and do not just lead to its point ("News about the rent"). */
const LABEL = anyOf("(?:news|weekly|stories|sale|deals|tips)(?= ?(?:$|[^a-z ]|for |from ))");
/** In a sender's name or address. */
const PUBLISHER = anyOf(
  PERIODICAL,
  "news|bulletins?|letters?|weekly|daily|monthly|editors?|editorial|redaktion|redactie|redaction|blog|stories|offers|deals|promo(?:tion)?s?|marketing",
);
/** Senders that answer for an account or a machine. */
const SERVICE = anyOf(
  "support|help|helpdesk|care|service|alerts?|notices?|notify|notifications?|admin|office|legal|compliance|privacy|orders?|status|robot|bot|system|members?|customers?",
);
/** What a program reports when nothing is needed. */
const ALL_WELL = anyOf(
  "(?:backup|build|job|run|test|check|pipeline|deploy(?:ment)?|sync|import|scan)s?…(?:finished|completed?|succe\\w+|passed)",
  "merged|deployed|shipped|delivered|commented|liked|followed",
  "(?:nightly|daily|weekly|monthly) (?:\\w+ )?(?:report|summary|stats)",
);
const NEGATED = anyOf("not|never|cannot|\\w+n't|fail\\w*|errors?");

/** "You" and "your", in the languages that are written with these letters. */
const READER = anyOf(
  "you|yours?|ihre?[mnrs]?|ihnen|dein(?:e[mnrs]?)?|vous|votre|vos|usted|sus?|tus?|voce|seus?|suas?|tuo|tua|uw|jouw|din|ditt|dina|twoj\\w*",
);
/** An amount, a reference or code, or a time limit. */
const PARTICULARS = /\p{Sc}|\b(?:usd|eur|gbp|chf|kr|zl)\b|\d{5}|\d[.,]\d\d|\b\d+ (?:\w+ )?(?:hours?|days?)\b/u;
/** Addresses, and the lines that every mailing has about itself. */
const FURNITURE =
  /\S*(?:@|:\/\/)\S*|[^.!?\n]*(?:subscri[bp]\w* to|unsubscri|browser|signed up|this (?:e-?)?mail because|preferences)[^.!?\n]*/gi;

function isListed(mail: Mail): boolean {
  // Alone, Precedence only asks for no automatic replies.
  return listIdOf(mail) !== null || headerOf(mail, "list-unsubscribe") !== "";
}

function openingOf({ body }: Mail): string {
  return plain(body.slice(0, MAX_OPENING_LENGTH).replace(FURNITURE, " ")).trim();
}

function isPersonal(words: string): boolean {
  return READER.test(words) || PARTICULARS.test(words);
}

/**
 * Whether its content shows that it was written for many readers. Firms send notices with a newsletter's headers, from a
 * newsletter's address and to discussion lists, so those count for nothing alone.
 */
export function isBroadcast(mail: Mail, subject: string): boolean {
  const title = plain(subject);
  if (tellsOfTrouble(title)) return false;
  if (ANNOUNCED.test(title)) return true;
  const { name = "", address = "" } = mail.from[0] ?? {};
  // The last two labels name the firm, and say nothing about the desk.
  const desk = plain(address.slice(0, 300).replace(/[^.@]+\.[^.@]+$/, "")).replace(/[_\d]/g, " ");
  const isPublisher = PUBLISHER.test(`${desk} ${plain(name.slice(0, 300))}`);
  if (!isPublisher && (!isListed(mail) || SERVICE.test(desk) || isPersonal(title))) return false;
  if (isArticle(mail) || isCollection(mail)) return true;
  const opening = openingOf(mail);
  if (tellsOfTrouble(opening)) return false;
  const says = (signs: RegExp): boolean => signs.test(title) || signs.test(opening);
  if (isPublisher && !isPersonal(title) && says(PUBLISHED)) return true;
  return !isPersonal(`${title} ${opening}`) && (isPublisher ? says(TOPICAL) || LABEL.test(title) : says(PUBLISHED));
}

/** Whether a program says that something went well, or answers for someone who is away. */
export function isRoutine(mail: Mail, subject: string): boolean {
  const title = plain(subject);
  const isBounce = /^multipart\/report/i.test(headerOf(mail, "content-type"));
  if (!isBounce && /^auto-replied/i.test(headerOf(mail, "auto-submitted"))) return true;
  return ALL_WELL.test(title) && !NEGATED.test(title) && !/\p{Sc}/u.test(title) && !tellsOfTrouble(openingOf(mail));
}
