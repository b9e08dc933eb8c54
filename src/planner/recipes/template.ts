import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { z } from "zod";
import { messageOf } from "../../common/errors.js";
import type { Json } from "../../common/json.js";
import { yaml } from "../../common/yaml.js";
import { packagePath } from "../../package-files.js";
import type { InputWording } from "../../workflow/catalog/wording.js";

const FOLDER = packagePath("templates");
const fields = z.record(z.string(), z.custom<Json>());
/** Steps of a definition, with the placeholders that fill.ts describes. */
const steps = z.array(fields);

/** A recipe is spoken of as a source (`gives`), an order (`said` alone) or something worked out from items (`derives`). */
const waySchema = z.strictObject({
  said: z.string().default(""),
  implies: z.string().optional(),
  unless: z.string().optional(),
  paraphrases: z.record(z.string(), z.string()).optional(),
  /** Wherever this is said, the whole request is this one order, however many sentences it takes. */
  whole: z.string().optional(),
  /** Within that, the words that send the result to the person whom the recipe chooses, and the path to that person. */
  chosen: z.strictObject({ said: z.string(), path: z.string() }).optional(),
  inputs: z.record(z.string(), z.custom<InputWording>()).optional(),
  gives: z.strictObject({ noun: z.string(), said: z.string(), hints: z.string().optional() }).optional(),
  derives: z.string().optional(),
  /** The noun of the items that it works on, and the event that it needs them to come from. */
  takes: z.string().optional(),
  from: z.string().optional(),
  /** The order may name whom it is for. */
  tells: z.boolean().optional(),
  note: z.string().optional(),
  /** It sorts mail. These are the options for unsure mail, each with its action, and the params to read with. */
  sorts: z.record(z.string(), z.string()).optional(),
  reads: fields.optional(),
  /** A step whose action is `$then` stands for whatever the person wants done with its result. */
  steps: steps.default([]),
});

const templateSchema = z.strictObject({
  title: z.string().min(1).max(75),
  description: z.string().min(1),
  /** The integrations that a draft of it uses, unless the person names another. */
  needs: z.array(z.string()),
  examples: z.array(z.string()).min(1),
  /** For a chore that the grammar builds by itself: its sources, the actions of which it needs one, and those it may have. */
  shape: z
    .strictObject({
      from: z.array(z.string()),
      does: z.array(z.string()).default([]),
      may: z.array(z.string()).default([]),
    })
    .optional(),
  /** For a chore whose good form is richer than its words. */
  ways: z.array(waySchema).default([]),
  /** The draft's name, if not the title. */
  name: z.string().optional(),
  schedule: z
    .strictObject({ question: z.string(), choices: z.array(z.string()) })
    .or(z.strictObject({ default: z.string(), note: z.string() }))
    .optional(),
  settings: fields.optional(),
  /** Steps that follow when the chore's one read has these params, and only its owner is told. */
  adds: z.strictObject({ needs: z.array(z.string()), steps }).optional(),
});

export type Way = z.infer<typeof waySchema>;
export type Template = Omit<z.infer<typeof templateSchema>, "name"> & { name: string; naming: string | undefined };

export function loadTemplates(folder: string = FOLDER): Template[] {
  const files = readdirSync(folder).filter((file) => file.endsWith(".yaml"));
  return files.sort().map((file) => {
    try {
      const template = templateSchema.parse(yaml().parse(readFileSync(join(folder, file), "utf8")));
      return { ...template, name: basename(file, ".yaml"), naming: template.name };
    } catch (error) {
      const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
      throw new Error(`The template ${file} can't be used:\n${cause}`);
    }
  });
}
