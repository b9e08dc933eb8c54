import { asText } from "../../common/json.js";
import { says } from "../../language/patterns.js";
import { allNodes, anyOf, bodiesOf, type Chore, fieldTestsIn, nodesOf, not, partsOf, type Test } from "../tree.js";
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

/** In "save the PDFs from Lee, then archive the mail", a mail that has no PDF stays where it is. */
export function hideOnlyWithFiles({ steps }: Chore, { lexicon }: Checking): void {
  for (const body of [steps, ...allNodes(steps).flatMap(bodiesOf)]) {
    const [saving] = body.filter(
      (node) => node.kind === "do" && !node.written && lexicon.verb(node.verb)?.inputs?.types,
    );
    const after = saving ? body.slice(body.indexOf(saving) + 1) : [];
    const hides = after.some((node) => node.kind === "do" && lexicon.verb(node.verb)?.of?.hidesItem);
    const isTested = nodesOf(steps, "where").some(({ test }) =>
      fieldTestsIn(test).some(({ field }) => /attach/.test(field)),
    );
    if (saving?.kind !== "do" || !hides || isTested) continue;
    const endings = asText(saving.params.types).match(/\b[a-z]{3,4}\b/g) ?? [];
    const test =
      anyOf(...endings.map((ending): Test => ({ field: "attachment", op: "ends", value: `.${ending}` }))) ??
      not({ field: "attachment", op: "empty" });
    body.push({ kind: "where", test, steps: body.splice(body.indexOf(saving)), otherwise: [], spans: [] });
  }
}
