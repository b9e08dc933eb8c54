import type { Issue } from "../../common/errors.js";

export interface Warning extends Issue {
  /** The draft can be saved, but not turned on. */
  blocks?: boolean;
}

export interface Findings {
  errors: Issue[];
  warnings: Warning[];
}

/** An error or a warning, as a page shows it. */
export interface Finding extends Issue {
  /** It does not keep the workflow from being turned on. */
  isAdvice?: boolean;
}
