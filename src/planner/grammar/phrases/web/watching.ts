/** Ways to speak of a watched site or value that look like further orders or conditions. */

import { find, says } from "../../../../language/patterns.js";
import { Scan } from "../../../../language/scan.js";
import { type Chore, nodesOf, type Recipe } from "../../../tree.js";
import { type PhraseReader, spanOver } from "../phrase.js";

const IS_BACK =
  "[it|they|that|things|everything, the <word>] [has|have] [all] ((its|$be, come~, go~, get~) (back [up|online|above|below|under|over, to normal], up|online|working|ok|okay|fine|fixed|normal|resolved) [again], [$be] recover~|return~|restore~, work~|respond~|load~|answer~ again, works|responds|loads) [too, as well] &($, <stop>|<comma>)";
const TELL =
  "(say [so], tell~|dm~|message~|ping~|notify~|alert~|update~ me|us|them|her|him, let me|us|them|her|him know, post|shout [there], follow up, (give|send|post|sound) the all clear)";
const RECOVERY = `(<comma>|<stop> [and], and) [then] [also] [please] [${TELL}] [again] when|once|if ${IS_BACK}`;
const CHANGES = "([has|have] change~, (is|are|gets, has been) changed|updated|edited|modified, updates)";
const CONTENT = "[it|they|anything|something, [the|its] [page] page|site|content|text|wording] [on it|there]";
const OR_CHANGES = `[<comma>] or|and [if|when|whenever|for] ${CONTENT} ${CHANGES} [on it, there] &($, <comma>|<stop>|and|or|then|every|tell|ping|post|dm|message|let|alert|notify|email), ?(<page>|<domain>|it) ${CHANGES} [<comma>] or [if|when it] &(is|go~|stop~|time~|return~|crash~|fail~)`;
const RHYTHM = "every|each|once|twice|hourly|daily|weekly, <number>|three|four times";

function watchesIn(chores: Chore[], ...names: string[]): Recipe[] {
  return chores.flatMap(({ steps }) => nodesOf(steps, "recipe")).filter(({ name }) => names.includes(name));
}

/** "And say when it's up again" is part of the one watch. */
export const readRecovery: PhraseReader = (tokens, { lexicon }) => {
  const match = says(tokens, "<page>|<domain>") ? find(RECOVERY, tokens) : undefined;
  if (!match) return undefined;
  return {
    spans: match.tokens,
    complete(chores): boolean {
      const watches = watchesIn(chores, "site-watch", "value-watch");
      const told = watches
        .flatMap(({ steps }) => nodesOf(steps, "do"))
        .filter(({ verb }) => lexicon.verb(verb)?.reaches);
      const missesMe =
        says(match.tokens, "me") &&
        told.length > 0 &&
        !told.some(({ verb, params }) => verb === "errand.notify_owner" || params.to === "me");
      // Words of one's own would be as wrong for the recovery as a second ticket.
      const isPlain = ({ name, steps }: Recipe): boolean =>
        name === "site-watch" || nodesOf(steps, "do").every((order) => told.includes(order) && !order.text);
      if (missesMe || watches.length === 0 || !watches.every(isPlain)) return false;
      for (const watch of watches) {
        if (watch.name === "value-watch") watch.params.back = true;
        watch.spans.push(...match.tokens);
      }
      return true;
    },
  };
};

/** "…, checking twice a day" only says how often, and to ping a site is to look at it. */
export const readChecking: PhraseReader = (tokens) => {
  if (!says(tokens, "<page>")) return undefined;
  const often = find(`?(<comma>|<bracket>|<stop>|by) [and] [just] checking|polling|looking [it] &(${RHYTHM})`, tokens);
  const ping = says(tokens, "down|fail~|respond~|up|offline|error|unreachable")
    ? find("ping|poll &<page>", tokens)
    : undefined;
  const spans = (often ?? ping)?.tokens.filter(({ kind }) => kind === "word");
  if (!spans) return undefined;
  return {
    spans,
    ...(!often && { standIn: { at: spanOver(spans).start, words: "scan" } }),
    complete(chores): boolean {
      const watches = watchesIn(chores, "site-watch", "value-watch", "page-watch", "value-watch/1", "page-watch/1");
      for (const watch of watches) watch.spans.push(...spans);
      return watches.length > 0;
    },
  };
};

/** In "Is it up? Tell me when that changes" and "It went down. Tell me if it happens again", the first part says what. */
export const readOutage: PhraseReader = (tokens) => {
  const scan = new Scan(tokens);
  const again = scan.take(
    "?(if|when|whenever) that|it|this [ever] (change~, happen~ again, do~ [that|it] again, stop~)",
  );
  const state = scan.take(
    "?<page> ([$be] [still] up|online|reachable [or not|down] [<stop>], [$be|keep~] (go~, been) down|offline ... <stop>)",
  );
  if (!again || !state || state.end > again.start) return undefined;
  const asking = scan.take("^ is, whether, ?(check|see) if")?.tokens.slice(-1) ?? [];
  const vague = again.tokens.filter(({ word }) => !/^(if|when|whenever)$/.test(word));
  const stated = tokens.slice(state.start, state.end).filter((token) => !says([token], "<page>|<stop>"));
  const spans = [...asking, ...stated, spanOver(vague)];
  if (says(stated, "<channel>|<person>|<address>|me")) return undefined;
  return {
    spans,
    standIn: { at: spanOver(vague).start, words: "it fails" },
    complete(chores): boolean {
      const watches = watchesIn(chores, "site-watch");
      for (const watch of watches) watch.spans.push(...spans);
      return watches.length > 0;
    },
  };
};

/** "If it is down or changes" is two watches, each with its own schedule. */
export const readDownOrChanged: PhraseReader = (tokens) => {
  const spans = says(tokens, "<page>|<domain>") ? find(OR_CHANGES, tokens)?.tokens : undefined;
  if (!spans) return undefined;
  return {
    spans,
    complete(chores): boolean {
      const others = chores.filter((chore) => watchesIn([chore], "site-watch", "page-watch/1").length > 0);
      for (const chore of others) chore.spans.push(...spans);
      const copies = structuredClone(others);
      for (const watch of watchesIn(copies, "site-watch", "page-watch/1"))
        Object.assign(watch, { name: "page-watch", params: { url: watch.params.url } });
      chores.push(...copies);
      return copies.length > 0;
    },
  };
};
