/** "Ask whoever is on call": a rota belongs to its own workflow, so another chore can't reach the one whose turn it is. */

import { find } from "../../../language/patterns.js";
import { nodesOf } from "../../tree.js";
import { objection, type PhraseReader } from "./phrase.js";

const ON_DUTY =
  "?(ask|ping|dm|tell|message|notify|remind|page|alert|nudge|tag) (whoever is, whoevers, the person|one [who is]) (on-call, on call|duty, on the [<word>] rota|rotation|roster)";

export const readOnDuty: PhraseReader = (tokens) => {
  const match = find(ON_DUTY, tokens);
  if (!match) return undefined;
  return {
    spans: [],
    complete([chore]): boolean {
      if (!chore || nodesOf(chore.steps, "recipe").some(({ name }) => name === "rotation")) return false;
      const question =
        "I can't look up who is on duty from this chore. Who should it be? Mention a person or a channel.";
      chore.steps.unshift(objection(match.tokens, question, {}));
      return true;
    },
  };
};
