import type { Field } from "../../workflow/catalog/wording.js";

const NEVER =
  "(never|rarely|seldom|barely [even|actually], hardly [ever], no longer, do not [ever|even|actually] [bother [to]], not [ever] been, (stopped, given|gave up))";
const READING = "(read~|open~, look~ at)";

/** How people speak of a mail's marks, sort and age. */
export const STATE_FIELDS: Record<string, Field> = {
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
        said: "that|which [really|actually] matter~, ?(which|what email|mail|message) [really|actually] (matter, need~ me), [that|which] need~|deserve~ my attention, that|which need me, marked|flagged [as] important, important &($, <comma>|<stop>|<colon>|<arrow>|email|mail|message|gmail|one|and|or|from|that|with|in|as|are|is|new|unread|then|but|by|stuff)",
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
    cues: [{ said: "newsletter, [from|through] [a] mailing list, bulk, [$holds] [an] unsubscribe link|button|header" }],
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
        said: `i|we [have|am] ${NEVER} &${READING}`,
        op: "gt",
        value: 14,
        first: true,
        note: "I take mail that you don't read to be mail that is still unread after 14 days.",
      },
      {
        said: "?(not [been] opened|read|open [it|them] [yet], unread|unopened) in|for|after|within [over, more than] [the last|past] _",
        op: "gt",
        type: "span",
        last: true,
      },
      {
        said: "[[it|they] [$be] still [sitting] (there|around, in my|the inbox)] after _",
        op: "gt",
        type: "span",
        first: true,
      },
    ],
  },
};
