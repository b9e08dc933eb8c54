import type { InputWording, ItemKind } from "../../workflow/catalog/wording.js";
import { MESSAGE_KIND } from "./messages.js";

export const MESSAGE: ItemKind = {
  noun: MESSAGE_KIND,
  plural: "messages",
  said: "[slack] message|post|thread|discussion|conversation|chatter|activity [on|in slack], slack [channel], ?<channel>",
  hints: "slack, <channel>, from|by <person>",
  line: "{{author}} in {{channel}}: {{text}}\n{{link}}",
  shown: ["author", "text"],
  fields: {
    author: {
      type: "who",
      paths: ["sender"],
      namePath: "author",
      slackPath: "author_id",
      shownAt: "author",
      called:
        "author|sender|poster, [the] person who posted|wrote|sent|asked [it], who|whoever posted|wrote|sent|said|asked [it]",
      cues: [
        { said: "[sent|posted|written] from|by $someone (other than, but|except) _", not: true },
        { said: "[sent|posted|written] from|by _" },
        { said: "to|on [one of] my ?(message|post)", value: "me" },
        { said: "?(if|when|whenever|time) i ?(post|write|say|ask|share)", value: "me" },
        { said: "(?(if|when|whenever|time), ^) _ ?(post|write|say|send|ask|mention|share)", type: "word" },
        { said: "_ ?(post~|write~|say~|send~|ask~|mention~|share~)" },
      ],
    },
    reactor: {
      type: "who",
      paths: ["reacted_by"],
      namePath: "reacted_by",
      slackPath: "reacted_by_id",
      called: "[the] person who reacted, who|whoever reacted",
      cues: [{ said: "_ ?(react~|add~|put~)" }, { said: "i ?(react~|add~|put~)", value: "me" }],
    },
    text: {
      type: "text",
      called: "[message] text|content|body",
      isDefault: true,
      cues: [
        { said: "[$holds] a link|url", op: "contains", value: "http" },
        { said: "question mark", op: "contains", value: "?" },
      ],
    },
    channel: { type: "text", paths: ["channel_name"], called: "channel name" },
    received: { type: "date", paths: ["received_at"], called: "date|time|timestamp" },
    link: { type: "text", paths: ["url"], called: "link|url|permalink" },
  },
};

export const NEWCOMER: ItemKind = {
  noun: "new member",
  plural: "newcomers",
  said: "[new] member|joiner|newcomer|hire|starter|teammate|employee|user|person",
  isPerson: true,
  line: "{{name}} joined {{channel}}.",
  fields: {
    person: {
      type: "who",
      paths: ["sender"],
      namePath: "name",
      slackPath: "person",
      shownAt: "name",
      called: "who [joined]",
    },
    name: { type: "text", called: "name" },
    email: { type: "text", paths: ["sender"], called: "email [address]" },
    channel: { type: "text", paths: ["channel_name"], called: "channel name" },
  },
};

export const POSTING =
  "post~|write~|say~|send~|type~|share~|put~|drop~|said|discuss~|happen~|miss~|talk~ [about], go~ on, the team|staff, slack|channel|history|noisy|busy";

export function channelInput(ask?: string): InputWording {
  return {
    type: "channel",
    said: "[in|of|from|on|to|into|for] [the] [channel] _ [channel]",
    many: "each",
    ...(ask && { ask }),
  };
}
