/** Evidence that a mail is a newsletter or a routine report. A kind that is missing here costs a question. */

import { headerOf, type Mail } from "../parse.js";
import { anyOf, plain } from "./phrases.js";
import { listIdOf } from "./sender.js";

const MAX_OPENING_LENGTH = 400;
/** A notice says one thing, so even with its small print it is shorter than this. */
const EDITORIAL_LENGTH = 3000;

const PERIODICAL =
  "newsletters?|digests?|round-?up|briefing|magazine|headlines|nieuwsbrief|nyhetsbrev|infolettre|rundbrief";
/** A subject that says what the mail is. */
const ANNOUNCED = anyOf(PERIODICAL, String.raw`(?:edition|episode|vol\.?) #?\d{1,4}`, String.raw`\d\d ?% off`);
const RECURRING = anyOf(PERIODICAL, "this (?:week|month|issue)|weekly");
/** In a sender's name or address. */
const PUBLISHER = anyOf(
  PERIODICAL,
  "news|bulletins?|boleti[nm]|letters?|weekly|daily|monthly|editors?|editorial|redaktion|redactie|redaction|blog|stories|offers|deals|promo(?:tion)?s?|marketing",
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
/** Such as the end of a card's number. A publisher's issues are numbered so too, and a year is none. */
const SHORT_CODE = /\b(?!19|20)\d{4}\b/;
/** Addresses, and the lines that every mailing has about itself. */
const FURNITURE =
  /\S*(?:@|:\/\/)\S*|[^.!?\n]*(?:subscri[bp]\w* to|unsubscri|browser|signed up|this (?:e-?)?mail because|preferences)[^.!?\n]*/gi;

function isDiscussion(mail: Mail): boolean {
  const posts = headerOf(mail, "list-post");
  return posts ? /mailto:/i.test(posts) : Boolean(headerOf(mail, "mailing-list") || headerOf(mail, "x-beenthere"));
}

function isCampaign(mail: Mail): boolean {
  // Alone, Precedence only asks for no automatic replies.
  return listIdOf(mail) !== null || Boolean(headerOf(mail, "precedence") && headerOf(mail, "list-unsubscribe"));
}

function isPersonal(words: string): boolean {
  return READER.test(words) || PARTICULARS.test(words);
}

/** Whether it was written for many readers. Firms send notices with a newsletter's headers, so its words must agree. */
export function isBroadcast(mail: Mail, subject: string): boolean {
  const title = plain(subject);
  if (isDiscussion(mail) || ANNOUNCED.test(title)) return true;
  const { name = "", address = "" } = mail.from[0] ?? {};
  // The last two labels name the firm, and say nothing about the desk.
  const desk = plain(address.slice(0, 300).replace(/[^.@]+\.[^.@]+$/, "")).replace(/[_\d]/g, " ");
  const isPublisher = PUBLISHER.test(`${desk} ${plain(name.slice(0, 300))}`);
  if (mail.body.length >= EDITORIAL_LENGTH) {
    const isListed = isCampaign(mail) || headerOf(mail, "list-unsubscribe") !== "";
    return isPublisher || (isListed && !SERVICE.test(desk) && !isPersonal(title));
  }
  const opening = plain(mail.body.slice(0, MAX_OPENING_LENGTH).replace(FURNITURE, " "));
  if (isPublisher)
    return RECURRING.test(title) || (!isPersonal(title) && (RECURRING.test(opening) || !isPersonal(opening)));
  const words = `${title} ${opening}`;
  return isCampaign(mail) && !SERVICE.test(desk) && !isPersonal(words) && !SHORT_CODE.test(words);
}

/** Whether a program says that something went well, or answers for someone who is away. */
export function isRoutine(mail: Mail, subject: string): boolean {
  const title = plain(subject);
  const isBounce = /^multipart\/report/i.test(headerOf(mail, "content-type"));
  if (!isBounce && /^auto-replied/i.test(headerOf(mail, "auto-submitted"))) return true;
  return ALL_WELL.test(title) && !NEGATED.test(title) && !/\p{Sc}/u.test(title);
}
