import { find, isAt, says } from "../../language/patterns.js";
import { Scan } from "../../language/scan.js";
import { tokenize } from "../../language/tokens.js";
import { isGlue } from "../../language/words.js";

const HERE = "[in|to|into] here, [in|to|into|on] this channel|dm|chat";
const SENDING =
  "post|send|report|remind|tell|say|put|share|announce|ping|nudge|notify|alert|move|digest|summary|instead";

/** Spells out "here" and "this channel" as the channel that they were said in, or else as the person. */
export function withHere(text: string, channel: string | undefined): string {
  const tokens = tokenize(text);
  const topic = find("remind|nudge|ping|tell ... to|that|about ?<word>", tokens);
  const isAnswer = tokens.every((token, at) => isGlue(token) || isAt(tokens, at, "channel|dm|chat"));
  return new Scan(tokens).takeAll(HERE).reduceRight((result, { start, end, tokens: found }) => {
    const isBare = found.length === 1;
    const hasPreposition = !isBare && found[0]?.word !== "this";
    // In "remind me to come here" it is part of the message.
    const isMessage = topic && start >= topic.end && (!channel || !hasPreposition || !tokens.slice(end).every(isGlue));
    const sentence = tokens.slice(tokens.findLastIndex(({ kind }, at) => kind === "stop" && at < start) + 1, end + 1);
    const isSent = says(sentence, SENDING) || (tokens[end]?.kind !== "stop" && says(tokens, SENDING));
    // In "ask how they like working here", it is part of the question.
    const lastOrder = sentence.slice(sentence.findLastIndex((token) => says([token], `${SENDING}|ask|poll`)));
    const isAsked = isAt(lastOrder, 0, "ask|poll ... what|how|why|who|whether|if");
    const isPlace = !isBare || (isSent && !isAsked && !isAt(tokens, end, "is|are|goes|<colon>"));
    if (!isAnswer && (isMessage || !isPlace)) return result;
    const leads = !isAnswer && (isBare || hasPreposition);
    const preposition = hasPreposition ? found[0]?.value : "in";
    const self = tokens[start - 1]?.word === "me" ? "" : leads ? "to me" : "me";
    const place = channel ? `${leads ? `${preposition} ` : ""}${channel}` : self;
    return result.slice(0, found[0]?.start) + place + result.slice(found.at(-1)?.end);
  }, text);
}
