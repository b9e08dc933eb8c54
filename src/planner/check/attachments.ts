import { asText } from "../../common/json.js";
import { says } from "../../language/patterns.js";
import { type Chore, nodesOf, partsOf } from "../tree.js";
import type { Checking } from "./asking.js";

/** In "when a mail has a PDF, save it", it is the PDF that is saved, and not the logo beside it. */
export function saveOnlyNamedFiles({ steps }: Chore, { lexicon, request }: Checking): void {
  if (says(lexicon.read(request.text), "save~|keep|file|put|store [all] [the|its|their] attachments|everything|files"))
    return;
  for (const where of nodesOf(steps, "where")) {
    const [ending] = partsOf(where.test).flatMap((part) =>
      "field" in part && part.field === "attachment" && part.op === "ends" ? asText(part.value) : [],
    );
    for (const { verb, params, written } of ending ? nodesOf(where.steps, "do") : [])
      if (!written && lexicon.verb(verb)?.inputs?.types) params.types ??= ending?.replace(/^\./, "") ?? null;
  }
}
