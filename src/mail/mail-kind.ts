import { asText, type JsonObject } from "../common/json.js";
import type { FieldTest, ItemKind, Limit } from "../workflow/catalog/wording.js";

const SENT = "[sent|come~|received|originate~ [in] [to me]]";
const NEVER = "(never|rarely|seldom|barely [even|actually], hardly [ever], no longer, do not [ever|even|actually])";
const READING = "(read|open~, look~ at)";
const ANYONE = "[$someone|sender|address]";

export const MAIL: ItemKind = {
  noun: "mail",
  plural: "mail",
  said: "[gmail|google] email|mail|gmail [message|thread|box|account|inbox], in <colon> inbox, inbox|mailbox|message|thread|conversation|correspondence, ?pdf",
  hints:
    "inbox, subject line, mailing list, i star|label, <address>, ^ <domain>, from|at|if|when|for <domain>, subject|sender|attachment|attached|newsletter|unread|starred, $a emailed",
  answers: { "how much [it|they $be [for], i|we owe|paid, is due|owed] &($, <comma>|and|in|to)": "amount" },
  carries: ["on_behalf_of", "unsubscribe_at"],
  files: {
    action: "gmail.read_pdfs",
    test: { field: "attachment", op: "ends", value: ".pdf" },
    fields: ["pdf_text", "amount"],
  },
  line: "Mail from {{sender}}: {{subject}}\n{{body}}\n{{link}}",
  shown: ["sender", "email_summary"],
  listed: ["sender", "body"],
  described: true,
  titleCalled: "subject",
  personalRules: true,
  fields: {
    sender: {
      type: "who",
      namePath: "sender_name",
      calledInList: "[their|his|her] (email [address], address)",
      called:
        "sender [email] [address|domain], [email] address of [the] sender, from address|field|line, author, domain, who it is|was|came from, who sent|wrote it",
      cues: [
        {
          said: `${SENT} from|by ${ANYONE} (other than, but, except, besides, outside [of], not at|from) _`,
          not: true,
        },
        { said: "$someone (other than, but, except, besides) _ [send~|write~|email~ [me]]", not: true },
        { said: `${SENT} from ${ANYONE} [at|from|with|on|in] [the|an] [domain|address] _ [domain|address]` },
        { said: "(sent|written|attached, i am emailed|contacted, ?mail|email|message|anything|one) by [either] _" },
        { said: "!the &(<owner> email|mail|message) _" },
        { said: "!$a &(<owner> email|mail|message) _", type: "word" },
        { said: "[this|that|it] (does|should not apply to) [mail|email from] _", not: true, first: true },
        { said: "[<comma>] (do [the] same|likewise, [the] same [goes]) for _", type: "sender" },
        { said: "from <colon> [<bracket>] _ [<bracket>]" },
        { said: "from [a|an|any] &<extension> _ [address|domain|sender|email]", op: "ends", type: "name", first: true },
        { said: "sender is at|on|from _, [<comma>] his|her|their address|email|domain is _" },
        {
          said: "?(if|when|whenever|time) _ (send|write|reply [to] [me|us], email|mail (me|us, &($, <comma>|about|and)))",
          type: "word",
          last: true,
        },
        {
          said: "[$someone at|from] _ (send|write|wrote [to] [me|us] [in], email|mail|reply|sent|emailed [to] me|us [in])",
        },
        // In "CVs emailed with…" and "orders sent to…", nobody is named.
        {
          said: "[$someone at|from] _ sent|emailed &($a|$it|<comma>|and|or|about|in|on|something|anything|today|yesterday|this|last)",
        },
        { said: "?(if|when|whenever|time|or) [$someone at|from] _ email|mail|reply", last: true },
        { said: "from _ ?($, with|that|and|about|arrive~|come~|are|is|in|to|as|<comma>)", type: "word" },
        { said: "!to|cc _", type: "sender", last: true },
      ],
    },
    sender_name: {
      type: "text",
      called: "sender|from name, name of [the] sender, name",
      cues: [{ said: "from &(<name> [<name>] at <domain>) _ at", op: "contains", first: true }],
    },
    to: {
      type: "who",
      many: true,
      called: "recipient [address], to address|field|line",
      cues: [
        {
          said: "[[$someone] sent|send|addressed|come~|go~|delivered|write~ [in]] (to|at, ?mail|email|message|arrive~|in for) [the] [address|alias] _ [address|alias|inbox]",
          type: "address",
        },
        {
          said: "[from|on|to|via] the [<name>] [mailing] list [<bracket>|at] _ [<bracket>], [from|on|via] the _ [mailing] list",
          type: "address",
          first: true,
        },
        { said: "([$someone] email|mail|contact, to <colon>) _", type: "address" },
        { said: "sent|emailed to _ [address|alias|inbox]", type: "address", first: true },
        {
          said: "[sent|addressed] [directly] to me directly|only, [sent|addressed] directly to me, addressed to me, i am in the to field|line",
          value: "me",
        },
      ],
    },
    cc: {
      type: "who",
      many: true,
      called: "cc [field|line|list]",
      cues: [
        { said: "_ [$be] (cc|ccd|cced|copied, in|on cc|copy), ccing|copying _" },
        {
          said: "i $be [only|just] (cc|ccd|cced|copied, in|on cc|copy) [on|in], me in|on cc|copy, cc|ccs ?me",
          value: "me",
        },
      ],
    },
    subject: {
      type: "text",
      called: "subject [line], title, heading",
      paths: ["subject"],
      cues: [
        { said: "titled|entitled|headed _", op: "contains" },
        {
          said: "([$holds] no, without [a], [$holds] a|an blank|empty) subject [line] &($, and|or|<comma>)",
          op: "empty",
        },
      ],
    },
    body: {
      type: "text",
      called: "body [text], text, content, snippet, preview, first line",
      paths: ["text"],
      shownAt: "email_summary",
    },
    words: { type: "text", paths: ["subject", "text"], isDefault: true },
    pdf_text: {
      type: "text",
      cues: [
        {
          said: "[whose] [attached] pdf [attachment|file|text] [?from ?<address>|<domain>|<name>] [that|which] (mention~|contain~|say~|include~ [the word|phrase], has|with the word|phrase) _",
          op: "contains",
          first: true,
        },
        {
          said: "[$holds] &<quote> _ [$be|appear~] in|inside $a [attached] pdf [attachment]",
          op: "contains",
          first: true,
        },
      ],
    },
    attachment: {
      type: "text",
      many: true,
      paths: ["attachments"],
      called: "attachment|file name, filename, name of [the] attachment",
      cues: [
        {
          said: "[$holds|as|in] [a|an] [attached] (pdf|.pdf [file|attachment|document|format|form]) [attached]",
          op: "ends",
          value: ".pdf",
        },
        { said: "[$holds] [a|an] (csv|.csv [file|attachment]) [attached]", op: "ends", value: ".csv" },
        { said: "[$holds] [a|an] (zip|.zip [file|attachment]) [attached]", op: "ends", value: ".zip" },
        { said: "[$holds] [a|an] (excel|xlsx|.xlsx [file|attachment]) [attached]", op: "contains", value: ".xls" },
        {
          said: "[$holds] [a|an] (docx|.docx [file|attachment], word file|attachment|document|doc) [attached]",
          op: "contains",
          value: ".doc",
        },
        { said: "[$holds] [a|an] &<extension> _ [file|attachment] [attached]", op: "ends" },
        { said: "[$holds] [a|an] attachment|file $named _", op: "contains" },
        {
          said: "[$holds] [a|an|any|<colon>] attachment, [$holds] [a|an|any] file|something|anything|document [is] attached, attached file, whatever is attached, attached &to",
          op: "empty",
          not: true,
        },
      ],
    },
    starred: {
      type: "flag",
      paths: [],
      onArrival: false,
      cues: [
        {
          said: "[is <colon>] starred|flagged|starring, i|you|we star|flag, [i] [am] add~|put~|get~|with|has [a] star [to|on]",
        },
      ],
    },
    label: {
      type: "text",
      paths: [],
      called: "label|tag",
      cues: [
        {
          said: "(i|you|we [have] label~|tag~|mark~|move~|put|file~ [$a] [email|mail|message|thread|something|anything|it], labelled|tagged) [as|with|to|in|into|under] [the|my] [label] !(a|an) _ [label|folder]",
        },
        {
          said: "[i] add~|apply~|give~|put~|get~|with|has|have|under|in [the|my|a] _ label|folder [$be added|applied] [to|on]",
        },
        {
          said: "([i] [am] add~|apply~|give~|put~|get~, i <word>, i give $a|it [email|mail|message]) [the|my|a] label _ [to|on]",
        },
      ],
    },
    unread: {
      type: "flag",
      paths: [],
      onArrival: true,
      cues: [
        {
          said: `[still] [is <colon>] unread|unopened, not [been] read|opened [yet], i [still] have|did not read|opened|open [it|them] [yet]`,
        },
        {
          said: `?${NEVER} ${READING} [anymore, any more]`,
        },
        {
          said: "read|opened ?(email|mail|message|newsletter|notification|alert|one), i have [already] read|opened, already read, ?is|are read, is <colon> read",
          not: true,
        },
      ],
    },
    important: {
      type: "flag",
      paths: [],
      cues: [
        {
          said: "that|which [really|actually] matter~, marked|flagged [as] important, important &($, <comma>|<stop>|<colon>|<arrow>|email|mail|message|gmail|one|and|or|from|that|with|in|as|are|is|new|unread|then|but|by|stuff)",
          note: "“Important” means that your mail provider marked it so.",
        },
        {
          said: "[marked [as]] unimportant",
          not: true,
          note: "“Unimportant” means that your mail provider did not mark it as important.",
        },
      ],
    },
    newsletter: {
      type: "flag",
      paths: ["bulk"],
      category: "newsletter",
      cues: [
        { said: "newsletter, [from|through] [a] mailing list, bulk, [$holds] [an] unsubscribe link|button|header" },
      ],
    },
    automated: {
      type: "flag",
      category: "automated",
      cues: [
        {
          said: "[automated|automatic] notification, automated [notice], [from] [a] no-reply|noreply [address|sender], [from] bots",
        },
      ],
    },
    colleague: {
      type: "flag",
      paths: ["from_colleague"],
      cues: [
        {
          said: "[from] [a|my|our] colleague|coworker|co-worker|teammate, from my|our team|company|domain, internal, from [$someone] inside|within|in|at the|my|our company|organization|domain|team",
          note: "A colleague is anyone who writes from your own domain.",
        },
        {
          said: "external [sender], (from [$someone], $someone [from], sender is) outside [[of] the|my|our firm|company|organization|domain|team]",
          not: true,
        },
      ],
    },
    received: { type: "date", paths: ["received_at"], called: "date [received], time, when it arrived|came" },
    age: {
      type: "days",
      paths: [],
      cues: [
        {
          said: `i|we [have] ${NEVER} &${READING}`,
          op: "gt",
          value: 14,
          first: true,
          note: "I take mail that you don't read to be mail that is still unread after 14 days.",
        },
        {
          said: "?(not [been] opened|read|open [it|them] [yet], unread|unopened) in|for|after|within [over, more than] [the last|past] _",
          op: "gt",
          last: true,
        },
      ],
    },
    amount: {
      type: "number",
      called: "amount|total|price|sum",
      isGuess: true,
      isDefault: true,
      note: "I go by the largest amount of money that the mail names.",
    },
    link: { type: "text", paths: ["url"], called: "link|url" },
  },
};

const DELETING = "(delete|trash|bin|discard, get rid of, throw|toss away|out)";

export const MAIL_LIMITS: Limit[] = [
  {
    said: "i|we [have] send~|sent|write|wrote &($, <comma>|to|out, an|a|any email|mail), from|by me|myself, my own|sent|outgoing email|mail|message",
    why: "I see only the mail that you receive, and not what you send.",
    about: MAIL,
  },
  {
    said: "i|we do|have|did not get~|receive~|hear~, if|when [there is|are] no [new] email|mail|message",
    why: "I can't notice that a mail has not come.",
    about: MAIL,
  },
  {
    said: "^ reply [to] all &(to|with|saying|$)",
    why: "I can reply only to the sender, with a copy to addresses that you name.",
    about: MAIL,
  },
  {
    said: "^ forward ... (without the|its|their, only|just the|its|their) attachment|pdf|file",
    why: "I can forward only the whole mail, with its attachments.",
    about: MAIL,
  },
  {
    said: "^ purge|erase|remove|wipe|destroy",
    why: "I never delete anything for good.",
    instead: { "Move it to the trash": "trash", "Archive it instead": "archive" },
  },
  {
    said: `permanently|irreversibly &($, ${DELETING})`,
    why: "I never delete anything for good.",
    instead: { "Move it to the trash": "" },
    about: MAIL,
  },
  {
    said: `^ ${DELETING} ... (forever, for good, in|from [the|my] spam|junk|trash|bin &($, folder|every|older|that|and|<comma>))`,
    why: "I never delete anything for good. I can move mail to the trash.",
    about: MAIL,
  },
  {
    said: `^ ${DELETING} [all] [$a|my|its|their] [old|large|big|google] [drive|calendar] (attachment|pdf|draft|label|file|folder|event|meeting|contact|task|document|doc) &($, from|in|of|on|that|older|every|when|if|after|and|<comma>|<name>|<quote>)`,
    why: "I can move only whole mails to the trash, and I delete nothing else.",
    about: MAIL,
  },
  {
    said: "^ mark|set|make|flag ... [as] important &($, and|then|<comma>|if|when|unless|all|any|every|anything|everything|mail|email)",
    why: "I can't mark mail as important. I can star or label it.",
  },
  { said: "^ block [me] [from]", why: "I can't {words}.", instead: { "Archive it instead": "archive" } },
  {
    said: "^ mute|pin|unstar|unlabel",
    why: "I can't {words} mail. I can archive, label, star or mark it as read.",
  },
];

export function term(operator: string, value: string): string {
  const plain = value.replace(/["“”]/g, "").trim();
  return /^[\w@.+-]+$/.test(plain) ? `${operator}:${plain}` : `${operator}:"${plain}"`;
}

/** A search for a domain would also find it in a display name, so a domain is left to a test on the address. */
export function isSearchedSender({ field, op, value }: FieldTest): boolean {
  return field === "sender" && op === "is" && /^[^<@][^.]*$|.@/.test(asText(value));
}

function termFor(test: FieldTest): string | undefined {
  const { field, op, value } = test;
  if (isSearchedSender(test)) return term("from", asText(value));
  if (field === "label") return term("label", asText(value));
  if (field === "age") return `${op.startsWith("g") ? "older" : "newer"}_than:${asText(value)}d`;
  return MAIL.fields[field]?.paths?.length === 0 ? `is:${field}` : undefined;
}

/** `query`, narrowed to mail that passes any of these tests, or none of them. */
export function narrowedQuery(tests: FieldTest[], negated: boolean, { query }: JsonObject): string | undefined {
  const terms = tests.map(termFor);
  if (terms.includes(undefined)) return undefined;
  return [asText(query), negated ? terms.map((each) => `-${each}`).join(" ") : terms.join(" OR ")].join(" ").trim();
}
