import type { JSX } from "hono/jsx/jsx-runtime";
import type { News } from "../../assistant/conversation/console/news.js";
import type { Progress } from "../../assistant/runs/progress.js";
import { count } from "../../common/words.js";
import { CardView } from "./card.js";
import type { Section } from "./page.js";
import { usePageState } from "./page-state.js";
import { Live } from "./parts.js";
import { PATHS, withQuery } from "./paths.js";

interface Mark {
  amount: number;
  /** Follows the number, for a screen reader. */
  word: string;
  /** Announced when the number goes up. */
  sentence: string;
}

function marksOf({ unread, waiting, offers }: News): { [Name in Section]?: Mark } {
  return {
    chat: { amount: unread.length, word: "unread", sentence: `New in Chat: ${unread[0]?.summary ?? "nothing"}` },
    overview: { amount: waiting, word: "waiting", sentence: `Waiting in Overview: ${count(waiting, "question")}` },
    rules: { amount: offers, word: "suggested", sentence: `New in Rules: ${count(offers, "suggestion")}` },
  };
}

export function titleWith({ unread, waiting, offers }: News, title: string): string {
  const total = unread.length + waiting + offers;
  return total > 0 ? `(${total}) ${title}` : title;
}

/** It is there even at nought, so that the script can fill it. */
export function Count({ section }: { section: Section }): JSX.Element | null {
  const mark = marksOf(usePageState().news)[section];
  if (!mark) return null;
  const { amount, word, sentence } = mark;
  return (
    <span id={`count-${section}`} class="count" data-amount={amount} data-news={amount > 0 ? sentence : undefined}>
      {amount > 0 && [amount, <span class="unseen"> {word}</span>]}
    </span>
  );
}

/** The run that a button started. It has an address of its own, since what a button said is shown only once. */
export function ProgressView({ runId, card, done }: Progress): JSX.Element {
  return (
    <Live id="progress" done={done} from={withQuery(PATHS.news, { run: runId })}>
      {card && <CardView card={card} />}
    </Live>
  );
}
