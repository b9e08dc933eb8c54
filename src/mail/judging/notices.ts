/** Tells a notice about money owed or an account's safety from the newsletters that are sent with the same headers. */

import { anyOf, plain } from "./phrases.js";

const MAX_OPENING_LENGTH = 1000;

const HELD =
  "(?:account|subscription|membership|plan|trial|domain|certificate|licen[sc]e|card|password|passkey|token|key|access|service|server|policy|mailbox|storage|data|payment|order|contract)s?";
const AT_RISK =
  "(?:suspen(?:ded|sion)|(?:un)?locked|blocked|disabled|deactivat(?:ed|ion)|terminat(?:ed|ion)|cancell?(?:ed|ation)|closed|closure|delet(?:ed|ion)|restricted|frozen|paused|on hold|compromised|exposed|leaked|revoked|expir(?:e[sd]?|ing|y|ation)|laps(?:e[sd]?|ing)|(?:auto-?)?renew(?:s|ed|al)?|declined|overdrawn|(?:switched|turned|shut|cut) (?:off|down))";
const MONEY =
  "(?:payment|charge|card|direct debit|autopay|transaction|payout|renewal|bill|invoice|balance|rent|premium)s?";
const UNPAID =
  "(?:fail(?:ed|ure)|declined|unsuccessful|(?:did not|didn't) go through|(?:over|past[ -])?due|unpaid|bounced|disputed)";
/** What guards an account, and what it spends or uses up. */
const SAFEGUARD =
  "(?:account|password|passkey|passcode|pin|credential|key|token|secret|device|session|permission|recovery|authenticat\\w+|identity|(?:sign|log)(?:ged|ed|ing)?[ -]?(?:in|on)|e-?mail address|phone number)s?";
const SPENDING =
  "(?:card|visa|mastercard|amex|bank|wallet|balance|funds|credit|budget|quota|limit|usage|spend|subscription|trial|bill(?:ed)?|charged?|debit(?:ed)?|paid|owe|transfer|withdrawal|transaction|payout|tax)s?";
const ALTERED =
  "(?:added|removed|changed|updated|reset|created|linked|connected|granted|authori[sz]ed|enabled|used|charged|debited|downgraded|exceeded|reached)";

/** Said to the reader, so they count in the opening of the text too. */
const PHRASES = [
  "action (?:is )?(?:required|needed)|(?:requires?|needs?) (?:your |immediate )+(?:action|attention)",
  `your (?:[\\w.-]+ ){0,3}${HELD}…${AT_RISK}`,
  `your (?:[\\w.-]+ ){0,2}${MONEY}…${UNPAID}`,
  "(?:suspend|lock|close|disable|deactivate|terminate)(?:e?d)? your (?:\\w+ )?(?:account|service|access)",
  "(?:could not|couldn't|unable to|failed to|can't|cannot) (?:process|charge|collect|take|renew) (?:your|the|a)",
  "(?:update|confirm|verify) your (?:payment|billing|card|identity|account|e-?mail)",
  "(?:amount|balance|payment|total) (?:due|owed|outstanding|failed)|outstanding (?:balance|invoice|amount)",
  "your (?:[\\w.-]+ ){0,2}(?:invoice|bill|statement|receipt)s?|you(?: will be|'ll be| were| have been) (?:charged|billed)",
  "(?:new|unusual|suspicious|unrecogni[sz]ed|unauthori[sz]ed) (?:sign[ -]?in|log[ -]?in|log[ -]?on|activity|transaction)s?",
  "(?:sign(?:ed)?[ -]?in|log(?:ged)?[ -]?in|accessed)…(?:your (?:\\w+ )?account from|new (?:device|location|browser))",
  "(?:someone|somebody)…your (?:\\w+ )?(?:account|password)|(?:if this|that) (?:was not|wasn't) you",
  "(?:reset|change) your (?:\\w+ )?password (?:now|immediately)|(?:password|e-?mail address|phone number) (?:was|has been) (?:changed|reset)",
  "(?:verification|security|sign[ -]?in|log[ -]?in|one[ -]time|authentication) (?:pass)?code",
  "(?:breach|incident|unauthori[sz]ed)…your (?:\\w+ )?(?:account|data|information|password)",
  `your (?:[\\w.-]+ ){0,2}(?:${SAFEGUARD}|${SPENDING})…(?:was|were|been) (?:just |successfully )?${ALTERED}`,
  `(?:was|were|been) (?:just |successfully )?${ALTERED}…your (?:[\\w.-]+ ){0,2}(?:${SAFEGUARD}|${SPENDING})`,
  "if you (?:did not|didn't|do not|don't) (?:make|do|add|request|authori[sz]e|initiate|recogni[sz]e)|was (?:this|that|it) you",
];

/** Common in articles, so they count in the subject alone. Accents are gone by then. */
const TOPICS = [
  // Such things are an article's topic until they are the reader's own, or something has been done to them.
  `your?…(?:${SAFEGUARD}|${SPENDING})|(?:${SAFEGUARD}|${SPENDING})…(?:your?|${ALTERED}|alert|warning)`,
  "invoices?|receipts?|billing|overdue|past[ -]due|unpaid|arrears|chargeback|refund(?:ed)?|payments?|overdraft",
  "(?:final|last|renewal|legal|important|termination|suspension) (?:notice|warning|demand)|price (?:change|increase)",
  "(?:security|fraud|account) (?:alert|notice|notification|warning|incident|advisory)|data breach|vulnerability (?:in your|alert)",
  "passwords? (?:reset|change|expir)\\w*|(?:reset|change) your (?:\\w+ )?password|two[ -](?:factor|step)|2fa|mfa|sign[ -]?in attempt",
  `${HELD} (?:\\S+ ){0,4}${AT_RISK}|${MONEY} (?:\\S+ ){0,3}${UNPAID}`,
  "\\w*rechnung|mahnung|zahlung\\w*|gesperrt|sicherheits(?:warnung|hinweis)|passwort|handlungsbedarf|aktion erforderlich",
  "facture|paiement|impayee?|suspendu|alerte de securite|mot de passe|action requise",
  "factura|fatura|fattura|pago|pagamento|suspendida|suspensa|sospeso|contrasena|senha|accion requerida|acao necessaria|azione richiesta",
  "(?:alerta|avviso) d[ei] (?:seguridad|seguranca|sicurezza)",
  "factuur|betaling\\w*|aanmaning|geblokkeerd|wachtwoord|beveiligings\\w+|actie vereist",
];

/** The desks that send such notices, whatever their words and language. */
const DESK =
  /(?:^|[._+@-])(?:billing|invoic(?:es?|ing)|payments?|receipts?|statements?|accounts?|security|fraud|verify|verification|auth|login)[._+@-]/;

const IN_OPENING = anyOf(...PHRASES);
const IN_SUBJECT = anyOf(...PHRASES, ...TOPICS);

/** A wrong yes costs a question, and a wrong no hides the notice, so this leans to yes. */
export function isNotice(subject: string, text: string, sender = ""): boolean {
  // The last two labels name the firm, and say nothing about the desk.
  if (DESK.test(sender.replace(/[^.@]+\.[^.@]+$/, ""))) return true;
  return IN_SUBJECT.test(plain(subject)) || IN_OPENING.test(plain(text.slice(0, MAX_OPENING_LENGTH)));
}

const TROUBLE = anyOf(AT_RISK, UNPAID);

/** Whether `plain` words say that something failed, is owed or is at risk, whatever it is. */
export function tellsOfTrouble(words: string): boolean {
  return TROUBLE.test(words);
}
