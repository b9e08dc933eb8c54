import { createContext, useContext } from "hono/jsx";
import type { News } from "../../assistant/conversation/console/news.js";
import type { Caller } from "../../assistant/people/access.js";
import type { Typing } from "../../assistant/people/typing.js";
import type { Progress } from "../../assistant/runs/progress.js";
import type { Flash } from "./page.js";

/** What every component may know about the request that it is drawn for. */
export interface PageState {
  caller: Caller;
  csrf: string;
  /** Tells a double click from a second press on a later page. */
  round: string;
  /** The page that forms return to. */
  here: string;
  now: number;
  flash: Flash;
  workspaces: { id: string; name: string; archived: boolean }[];
  news: News;
  typing: Typing;
  /** Of the run that the last button started. */
  progress: Progress | undefined;
}

export const PageStateContext = createContext<PageState | undefined>(undefined);

export function usePageState(): PageState {
  const pageState = useContext(PageStateContext);
  if (!pageState) throw new Error("A component was drawn outside the console's layout.");
  return pageState;
}
