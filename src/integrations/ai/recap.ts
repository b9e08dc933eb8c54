import { z } from "zod";
import { humanize, quote } from "../../common/words.js";
import type { Model } from "../../model/model.js";
import { type Action, defineAction } from "../../workflow/catalog/action.js";
import { instructionInput } from "./asking.js";
import { digest, digestSchema, itemsInput, NO_MODEL } from "./digest.js";

const input = z.object({
  items: itemsInput.describe("the items to recap"),
  group_by: z.string().trim().max(100).nullish().describe("the field to group them by, such as person or sender"),
  instructions: instructionInput.nullish().describe("what the recap should dwell on, and how it should read"),
});

export function recap(hasModel: boolean): Action<Model | undefined> {
  return defineAction<Model | undefined, typeof input>({
    name: "ai.recap",
    description: "Tells what happened in up to 200 items, group by group. Without a model it gives a plain list.",
    wording: {
      said: "",
      derives:
        "grouped|split|broken [down] by [assignee|owner], !send|dm|give|message|tell|show|email|remind per|by|each person|dev|developer|engineer|teammate|author|assignee|sender &($, <word> !birthday|bday|anniversary|workiversary|work, <comma>|<stop>|<colon>|<bracket>|<channel>|<person>|<repository>|<number>|<clock>, work ($, <comma>|<stop>, <word> !anniversary)), standup|stand-up [digest|summary|report|update|notes|recap], who did|shipped|merged|closed|finished|completed what, what everyone did|shipped",
      title: "recap",
      rank: 2,
      inputs: {
        group_by: {
          type: "name",
          said: "(grouped|split|broken [down] by, per|by) &(sender|author|channel|status|repository|<name>) _",
          isField: true,
          default: "{{@path.person}}",
        },
      },
      implies: "person, [daily] standup|stand-up",
    },
    input,
    output: digestSchema,
    risk: "read",
    literalInputs: ["instructions"],
    gives: "summary",
    preview({ items = "the items", group_by, instructions }) {
      const what = `${items}${group_by ? `, by ${humanize(group_by)}` : ""}`;
      if (!hasModel) return `Make a plain list of ${what} (${NO_MODEL})`;
      return `Write a recap of ${what}${instructions ? `: ${quote(instructions)}` : ""}`;
    },
    run({ items, group_by, instructions }, model, call) {
      const spellings = group_by ? [group_by, group_by.toLowerCase().replaceAll(" ", "_")] : [];
      const groupBy = spellings.find((field) => items.some((item) => Object.hasOwn(Object(item), field)));
      return digest("recap", { items, groupBy, instructions }, model, call);
    },
  });
}
