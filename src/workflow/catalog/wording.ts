/**
 * How people speak of items, sources and actions. Each declares it beside its schema, and the planner's grammar, the
 * model's menu, help and the reference derive from it. Patterns are in the notation of language/notation.ts.
 */

import type { Json, JsonObject } from "../../common/json.js";

/** `name` is quoted or a few plain words, `proper` is quoted or capitalized, `status` may also have a small word inside ("Ready for Review"), `phrase` ends at a preposition, and `words` with its clause. `days` is rounded up and `span` is not. `antecedent` is "his" or the like, for the one person who is mentioned. */
export type ValueType =
  | "words"
  | "phrase"
  | "quote"
  | "name"
  | "activity"
  | "proper"
  | "status"
  | "word"
  | "key"
  | "who"
  | "antecedent"
  | "sender"
  | "address"
  | "channel"
  | "person"
  | "emoji"
  | "link"
  | "repository"
  | "number"
  | "minutes"
  | "days"
  | "span"
  | "day"
  | "date"
  | "moment"
  | "until"
  | "range";

/** `days` takes `[from, to]`, counted from today, and `becomes` holds only when the field has just changed. */
export type FieldOperator =
  "is" | "contains" | "starts" | "ends" | "gt" | "gte" | "lt" | "lte" | "empty" | "days" | "becomes";

export interface FieldTest {
  field: string;
  op: FieldOperator;
  value?: Json;
  /** The field is a column of a sheet or a key of a webhook's body, under the name that the person gave it. */
  open?: true;
  /** Its days are counted without Saturdays and Sundays. */
  working?: true;
}

/** Words that test a field without naming it: "from _", "unread". */
export interface Cue {
  said: string;
  op?: FieldOperator;
  not?: true;
  /** How `_` is read, if not as the field's type. */
  type?: ValueType;
  /** What it is compared with, where the pattern has no `_`. A flag's is true. */
  value?: Json;
  /** The same, where any of several will do. */
  values?: Json[];
  /** It is tried before the other cues, or once all else has had its turn. */
  first?: true;
  last?: true;
  /** An assumption for the preview. */
  note?: string;
}

export interface Field {
  /** `days` is an age. */
  type: "text" | "who" | "number" | "days" | "date" | "flag";
  /** Its names: "subject [line], title". */
  called?: string;
  /** A name that means this field only where one item is in hand: elsewhere "the agenda" is a day's meetings. */
  calledOfOne?: string;
  /** A name that means this field only after another field's: "the name and email". */
  calledInList?: string;
  cues?: Cue[];
  /** What this flag is on an item that has just come, and so what it "still" is after a wait. */
  onArrival?: boolean;
  /** Where the item holds it, if not under the field's key. Any one path may pass a test. With none, only a search can. */
  paths?: string[];
  /** For a count of whole days that have passed: where the item holds the same time in hours. */
  hoursAt?: string;
  /** It is how long one of these tests has held. Beside one, a length of time means this and not the age, `unless` its words say so. */
  timeOf?: { tests: Pick<FieldTest, "field" | "value">[]; unless: string };
  /** Where the item holds a number to sort it by. The highest comes first, unless the request says otherwise. */
  rankAt?: string;
  /** For `who`: where the item holds the person's name, and their Slack id. */
  namePath?: string;
  slackPath?: string;
  /** For `who` in a tracker: where the item lists those who hold this role, as the people directory found them. */
  contactPath?: string;
  /** Where it holds their mail addresses, if not at the first of its paths. */
  addressPath?: string;
  /** What a message shows for it, if not the first of its paths. */
  shownAt?: string;
  /** An assumption for the preview, wherever it is tested. */
  note?: string;
  /** Quoted words, or an amount, that name no field are looked for here. */
  isDefault?: true;
  /** The papers after which a bare number is this one: "an invoice for more than 500". */
  measures?: string;
  /** It is only a guess from the item's own text, so a model that picks out other details picks this one too. */
  isGuess?: true;
  /** It holds a list. */
  many?: true;
  /** Sorting knows this flag as a category of that name, which a model and learned rules can fill too. */
  category?: string;
}

/**
 * Other ways to put something: each pattern, with words for it that the grammar knows. `{1}` stands for what the first
 * `_` matched. One is used only if the chore then reads at least as well, and makes use of whatever declares it.
 */
export type Paraphrases = Record<string, string>;

export interface ItemKind {
  /** As in an item's `kind`. */
  noun: string;
  plural: string;
  said: string;
  /** Words that point to this kind without naming it. */
  hints?: string;
  fields: Record<string, Field>;
  paraphrases?: Paraphrases;
  /** Where an item holds fields that only its owner knows the names of. Empty for the item itself. */
  openAt?: string;
  /** Where an item holds the time by which it is older or newer, if no date field says so. */
  datedAt?: string;
  /** Questions that ask for one of its fields, such as "how much". */
  answers?: Record<string, string>;
  /** Further fields of its items that actions take their inputs from. */
  carries?: string[];
  /** The read that gives an item's `text` with that of its files, and the test by which a chore speaks of those. It also gives `fields`. */
  files?: { action: string; test: FieldTest; fields: string[] };
  /** The action that tells whether the owner still owes one a reply, and the field of its output that says so. */
  replyCheck?: { action: string; field: string };
  /** What its `title` is called in a preview, if not that. */
  titleCalled?: string;
  /** Rules about it stay with the owner, whatever brought it to the workflow. */
  personalRules?: true;
  /** The field that “them” means in “send them a DM”, if not the first that holds a person. */
  them?: string;
  /** Each item is a person, who can be written to. */
  isPerson?: true;
  /** People call its items whatever they like: the “invoices” in the Invoices sheet. */
  anyNoun?: true;
  /** One item in a message, with `{{field}}` for its values. */
  line: string;
  /** What a question shows of it, and a list after its title. */
  shown?: string[];
  listed?: string[];
  /** Whatever else is said of it describes a category, even with no "about". */
  described?: true;
}

export interface InputWording {
  type?: ValueType;
  /** With a list, an earlier pattern wins. */
  said?: string | string[];
  /** Words that are never its value, although they stand where one could. */
  never?: string;
  /** Patterns with no `_`, each with the value that it stands for. */
  cases?: Record<string, Json>;
  /** Several values make a list, one comma-separated text, or one use of the action or source for each. */
  many?: "list" | "joined" | "each";
  /** The question when it is missing. With one, the input is needed. */
  ask?: string;
  choices?: string[];
  /** It is not asked for when that other input is there. */
  unless?: string;
  /** It is asked for only once something has set it to a blank. */
  optional?: true;
  /** It names what is made. It may be a field ("named after the subject"), and is the item's title by default. */
  title?: true;
  /** It has no meaning beside these params. */
  skipIf?: JsonObject;
  /** Several values may be a choice, in which each names the category that gets it. */
  sorts?: true;
  /** It names a field of the items, or on a source or an action on rows, a column of its sheet. */
  isField?: true;
  /** It is the item at hand, if that is of one of these kinds. */
  fromKind?: string[];
  /** It is whatever the items' source was given under the same name. */
  fromSource?: true;
  default?: Json;
  /** States the default. */
  note?: string;
  /** The answer is about the person, and is kept under this name for their next request. */
  lasting?: string;
  /** With none given, the schedule's time of day is meant for this, and the run comes earlier that day. */
  takesClock?: true;
}

interface Wording {
  /** Tells apart several wordings of one action or source. The first needs none. */
  alias?: string;
  /** Other words that it honours just by being what it is. */
  implies?: string;
  paraphrases?: Paraphrases;
  inputs?: Record<string, InputWording>;
  /** Params that this wording stands for. Null keeps an input from being filled in. */
  fixed?: JsonObject;
  /** For help and the reference. A test keeps it true. */
  example?: string;
}

/** An event source, or an action that reads. */
export interface SourceWording extends Wording {
  gives: ItemKind;
  /** What must be said for it to be meant. Without this, naming its kind of item is enough. */
  said?: string | undefined;
  /** With these words it is not meant, whatever else is said. */
  unless?: string;
  /** Saying that is enough, even with no word for its kind of item. */
  standsAlone?: true;
  /** Its items are the entries of this list in the event. */
  entries?: string;
  /** It gives one thing, such as a document, and not a list. */
  single?: true;
  /** It goes by the date, so with no schedule it is read every day. */
  daily?: true;
  /** It tells of the day ahead, so "at 7:30" is in the morning, unless the request has these words. */
  morningUnless?: string;
  /** The input that says how far back to read. */
  window?: string;
  /** It reads all there is, unless this is said. */
  windowIf?: string;
  /** What stands above its items in a message, with `{input}` for a param. */
  heading?: string | ((params: JsonObject) => string);
  /**
   * The params to change so that the service itself tests that any of `tests` holds, or with `negated` that none does.
   * With `keep` among them, the test is still needed.
   */
  narrow?(tests: FieldTest[], negated: boolean, params: JsonObject): JsonObject | undefined;
}

export interface ActionWording extends Wording {
  /** Opens with the verb. Empty where only a noun asks for it. */
  said: string;
  /** For a name or a button, with `{input}` for a param: "label {label}". */
  title: string;
  /** It works on items of this kind alone. */
  takes?: ItemKind;
  /** Its verbs serve other items too, so it is meant only in a request that names that kind. */
  needsItemNamed?: true;
  /** The input that takes words, fields or an earlier result. */
  carries?: string;
  /** It delivers a message to this kind of recipient, who is named in that input. */
  reaches?:
    | { who: "me" }
    | {
        who: "channel" | "person" | "address";
        input: string /** No other action may stand in for it, nor it for another. */;
        only?: true;
      };
  /** What it creates, which later steps can speak of and link to: "Linear ticket". */
  makes?: string;
  /** What it makes is work for someone, so a second one about the same thing is a duplicate. */
  filesWork?: true;
  /** It works out a text from the items, and these nouns name that text: "summary|digest". */
  derives?: string;
  /** Of several that are said, the lowest words the result. Below zero, it only picks or orders items for the next. */
  rank?: number;
  /** The input that takes more about the item than its title. */
  details?: string;
  /** The action that does the same and leaves it as a draft. */
  unsent?: string;
  /** The input that has it tell the owner what it did, which is set when the chore tells nobody otherwise. */
  reports?: string;
  /** The action that the same words also ask for. */
  also?: string;
  /** The input that takes an item's fields by name, as a sheet's row does. */
  cells?: string;
  /** With `said` before that input's value and no `unless`, another place may be meant. `{value}` stands for the value. */
  doubt?: { input: string; said: string; unless: string; question: string; fixes: Record<string, string> };
}

/** What people ask of a service, and Errand can't do. */
export interface Limit {
  said: string;
  /** A whole sentence, with `{words}` for what matched. */
  why: string;
  /** The nearest things that it can do: a button's label, and the words that take the place of those that matched. */
  instead?: Record<string, string>;
  /** Its words could also be read as something else, so it is looked for in all that is said of such items. */
  about?: ItemKind;
}

/** A tracker's items name colleagues in their fields, and many people share them. */
export function namesColleagues({ fields }: ItemKind): boolean {
  return Object.values(fields).some(({ contactPath }) => contactPath);
}
