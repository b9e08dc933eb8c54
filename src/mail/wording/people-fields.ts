import type { Field } from "../../workflow/catalog/wording.js";

const SENT = "[sent|come~|received|originate~ [in] [to me]]";
const ANYONE = "[$someone|sender|address]";

/** How people speak of whom a mail is from and to. */
export const PEOPLE_FIELDS: Record<string, Field> = {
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
      {
        said: "(sent|written|attached|emailed|mailed, i am emailed|contacted, ?mail|email|message|anything|one) by [either] _",
      },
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
};
