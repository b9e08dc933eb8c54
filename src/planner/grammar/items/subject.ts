/** The items that some words mean, and what is expected of them beforehand. */

import type { JsonObject } from "../../../common/json.js";
import type { Token } from "../../../language/tokens.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import type { Source } from "../../lexicon.js";
import type { Test } from "../../tree.js";

export interface Subject {
  source: Source;
  params: JsonObject;
  test: Test | undefined;
  /** A category that only a model or the person can recognise. `withTests` is for a judge that stands in for the tests too. */
  about: { name: string; description: string; withTests: string } | undefined;
  /** The name of a category that sorting knows by itself. */
  category: string | undefined;
  /** The words name the kind of item, and don't only lean on an earlier clause. */
  named: boolean;
  /** Each row is to come up once, however long it passes the test. */
  once?: boolean;
  /** "Everything else". */
  rest: boolean;
  read: Token[];
  unread: Token[];
  notes: string[];
}

export interface Expecting {
  role: "event" | "read";
  /** The kind that an order takes, or that earlier words were about. */
  kind?: ItemKind | undefined;
  /** The order works on nothing else. */
  isCertain?: boolean;
  /** The source that an earlier clause named. */
  source?: Source | undefined;
  /** The items are only to be told of, so "updates" and "alerts" name no kind of them. */
  telling?: boolean;
  /** The sources that a template reads for what is to be worked out. */
  likely?: string[];
  /** The words follow "watch" or "monitor". */
  watching?: boolean;
}
