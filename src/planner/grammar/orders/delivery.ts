/** Chooses the action that reaches each recipient. */

import type { ItemKind } from "../../../workflow/catalog/wording.js";
import type { Lexicon, Verb } from "../../lexicon.js";
import type { Do, Node } from "../../tree.js";
import type { Recipient } from "./recipients.js";

export function reaching(
  who: NonNullable<Verb["reaches"]>["who"],
  { verbs }: Lexicon,
  takes?: ItemKind,
): Verb | undefined {
  const able = verbs.filter(({ reaches }) => reaches?.who === who && !("only" in reaches));
  return able.find((verb) => takes && verb.takes?.noun === takes.noun) ?? able.find((verb) => !verb.takes);
}

interface Delivery {
  lexicon: Lexicon;
  kind: ItemKind | undefined;
  /** The order says to use mail. */
  byMail: boolean;
  /** It passes on the item itself, which a mail address gets as a forward. */
  passesOn: boolean;
}

/** The message, once for each recipient, by the action that reaches them. */
export function deliver(message: Do, recipients: Recipient[], { lexicon, kind, byMail, passesOn }: Delivery): Node[] {
  const inChannel = recipients.some(({ who }) => who === "channel");
  const mentions = recipients.filter(({ who }) => who === "group").map(({ name }) => name);
  const wanted = recipients.filter(({ who }) => who !== "group" && !(who === "unknown" && inChannel));
  return (wanted.length > 0 ? wanted : [{ who: "unknown", name: "" } as Recipient]).flatMap(({ who, name }): Node[] => {
    const field = who === "field" ? kind?.fields[name] : undefined;
    const isMail =
      who === "address" ||
      (who !== "channel" && byMail) ||
      (field !== undefined && !field.slackPath && Boolean(kind?.described));
    const asked = lexicon.verb(message.verb);
    const verb =
      asked?.reaches && "only" in asked.reaches
        ? asked
        : reaching(
            isMail ? "address" : who === "me" ? "me" : who === "channel" || who === "unknown" ? "channel" : "person",
            lexicon,
            passesOn ? kind : undefined,
          );
    if (!verb?.reaches) return [];
    // "Each patient" in small letters says who the rows are, and not which column holds their address.
    const column = isMail && !field && /^\p{Ll}/u.test(name) ? "Email" : name;
    const value =
      who === "field"
        ? `{{@${isMail ? "address" : "slack"}.${column}}}`
        : who === "me"
          ? "me"
          : who === "unknown"
            ? ""
            : name;
    const own = Object.entries(message.params).filter(([input]) => input in (verb.of?.input.shape ?? {}));
    const params = { ...Object.fromEntries(own), ...("input" in verb.reaches && { [verb.reaches.input]: value }) };
    const text = [...(who === "channel" ? mentions : []), message.text ?? []].flat().join(" ");
    const node: Do = {
      ...message,
      verb: verb.name,
      params,
      ...(text && { text }),
      ...(text && !message.text && !message.show && { show: ["@default"] }),
    };
    return (field?.many || field?.contactPath) && !isMail
      ? [{ kind: "each", over: name, spans: [], steps: [node] }]
      : [node];
  });
}
