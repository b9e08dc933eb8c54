import type { Json, JsonObject } from "../common/json.js";
import type { Model } from "../model/model.js";
import type { Account } from "../workflow/catalog/accounts.js";
import type { Column } from "../workflow/catalog/action.js";
import type { Catalog } from "../workflow/catalog/index.js";
import type { Definition } from "../workflow/format/definition.js";
import type { Template } from "./recipes/template.js";

export interface PlanRequest {
  /** As it arrived, with any Slack markup. */
  text: string;
  timezone: string;
  now: number;
  /** What the person typed or clicked, by the `field` of the question. */
  answers?: Record<string, string>;
  /** Answers to the same question before that one, oldest first. A schedule can arrive in parts. */
  earlier?: Record<string, string[]>;
  /** What they said about themselves in earlier requests, so that it is not asked again. */
  remembered?: Record<string, string>;
  /** The person's own address, for "email me". */
  email?: string | null;
  slackId?: string | null;
}

export type Tool = { server: string; tool: string; description?: string; input?: JsonObject };

export interface PlanContext {
  catalog: Catalog;
  templates: Template[];
  /** The person's own accounts, by integration. */
  accounts?: Record<string, Account[]>;
  /** Asked only when the reading without it leaves something open. */
  model?: Model | undefined;
  /** Where the model's advice on this request is left. Pass it again with the answers, and the model is not asked twice. */
  memo?: { advice?: Json };
  /** The headers of the sheet that an action's or a source's params name. Empty when they can't be had. */
  columnsOf?(name: string, params: JsonObject): Promise<string[]>;
  /** What the cells under those headers hold, for an action that reads them. */
  contentsOf?(name: string, params: JsonObject): Promise<Column[]>;
  /** The mail address of someone in Slack, by mention or name. */
  addressOf?(person: string): Promise<string | undefined>;
  /** The tools of the installed tool servers, which only a model can choose from. */
  tools?: Tool[];
  /** Those with their descriptions and inputs. It may start the servers, so it waits until the model is asked. */
  describeTools?(): Promise<Tool[]>;
  /** Ends the wait for the model, in place of the usual 20 seconds. */
  signal?: AbortSignal;
}

export interface Question {
  field: string;
  text: string;
  choices: string[];
}

export interface Plan {
  kind: "template" | "composed" | "starter" | "none";
  template: string | null;
  /** Null when it is not a chore, or when too little of it is known yet. */
  workflow: Definition | null;
  questions: Question[];
  assumptions: string[];
  /** The person's own words that the draft does not honour. */
  notUnderstood: string[];
  /** What the person said about themselves, to keep for their next request. */
  lasting?: Record<string, string>;
  /** The plans of further chores in the same message. Question fields are unique across it, and share one `answers`. */
  more?: Plan[];
  /**
   * A request for now. Its workflow has a manual trigger and tells the owner. With `answers.schedule` the same text
   * gives the repeating draft, or, when that answer is empty, the question when to run.
   */
  oneOff?: true;
}
