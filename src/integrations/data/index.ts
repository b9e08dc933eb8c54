import { z } from "zod";
import type { JsonObject } from "../../common/json.js";
import { humanize, listOf } from "../../common/words.js";
import type { Store } from "../../store/store.js";
import { defineAction } from "../../workflow/catalog/action.js";
import { builtInIntegration, type Integration } from "../../workflow/catalog/index.js";
import { brief } from "./brief.js";
import { crossed } from "./crossed.js";
import { list } from "./list.js";
import { merge } from "./merge.js";
import { onDuty } from "./on-duty.js";
import { onlyNew } from "./only-new.js";
import { rotate } from "./rotate.js";
import { total } from "./total.js";
import { watchWords } from "./watch-words.js";
import { weighChanges } from "./weigh-changes.js";

const set = defineAction({
  name: "data.set",
  description: "Outputs its parameters, so that later steps can refer to them by name.",
  risk: "read",
  pure: "copies",
  input: z.looseObject({}),
  openInput: true,
  output: z.looseObject({}),
  preview: (shown) => `Note down ${listOf(Object.keys(shown).map(humanize)) || "nothing"}`,
  run: (input) => input as JsonObject,
});

export function dataIntegration(store: Store): Integration {
  return builtInIntegration(
    {
      name: "data",
      title: "Data",
      takesWholeText: true,
      actions: [set, merge, list, onlyNew, crossed, brief, total, rotate, onDuty(store), watchWords, weighChanges],
    },
    undefined,
  );
}
