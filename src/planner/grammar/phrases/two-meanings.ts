/** Words that can mean two things, which the person either settles or is asked about. */

import { find } from "../../../language/patterns.js";
import { nodesOf } from "../../tree.js";
import { objection, type PhraseReader } from "./phrase.js";

/** In "on my plate, i.e. my to-do list", the second name takes the place of the first. */
export const readRestated: PhraseReader = (tokens, { text }) => {
  const at = tokens.findIndex(({ start, end }) => /^i\.?e\.?$/i.test(text.slice(start, end)));
  const first = at > 0 ? find("my|our|the <word> [<comma>] $", tokens.slice(0, at)) : undefined;
  if (!first || !find("^ my|our|the", tokens.slice(at + 1))) return undefined;
  const spans = tokens.slice(first.start, at + 1);
  return { spans, complete: ([chore]) => Boolean(chore?.spans.push(...spans)) };
};

/** On a schedule and with nothing to send, "ping" more often means to see whether a site is up. */
export const readPing: PhraseReader = (tokens) => {
  const ping = find("ping <page>", tokens);
  const url = ping?.tokens.at(-1)?.value;
  return (
    ping && {
      spans: [],
      complete([chore, another]) {
        const [step, next] = chore?.steps ?? [];
        if (another || next || chore?.when.kind !== "schedule" || step?.kind !== "do" || step.text) return false;
        const fixes = {
          "Check that it is up": `tell me if ${url} is down`,
          "Call it as a webhook": `send "ping" to ${url}`,
        };
        chore.steps = [objection(ping.tokens, "Should I check that it is up, or call it as a webhook?", fixes)];
        return true;
      },
    }
  );
};

/** With nothing else to sum up, "an email digest" is a digest of mail, and not one that is sent by mail. */
export const readMailDigest: PhraseReader = (tokens) => {
  const [, article, noun] = find("me|want|like|need an email summary|digest|recap|roundup", tokens)?.tokens ?? [];
  if (!article || !noun || find("summary|digest|recap|roundup of|from|about|with|to", tokens)) return undefined;
  return {
    spans: [],
    standIn: { at: article.start, words: "my" },
    complete([chore, another]) {
      if (!chore || another || chore.when.kind === "event") return false;
      const reads = nodesOf(chore.steps, "read");
      const isOwn = reads.every(({ spans }) =>
        spans.every(({ start }) => start >= article.start && start <= noun.start),
      );
      return reads.length === 1 && isOwn;
    },
  };
};
