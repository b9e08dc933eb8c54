import { DateTime } from "luxon";
import { asText } from "../../common/json.js";
import { type Chore, nodesOf } from "../tree.js";
import type { Checking } from "./asking.js";

/** "Until March 15" is one day. Left without its year, it would start all over on the 16th. */
export function settleYears({ steps }: Chore, { lexicon, request }: Checking): void {
  const today = DateTime.fromMillis(request.now, { zone: request.timezone });
  for (const { verb, params } of nodesOf(steps, "do")) {
    for (const [name, { type }] of Object.entries(lexicon.verb(verb)?.inputs ?? {})) {
      if (type !== "until" || !params[name]) continue;
      params[name] = asText(params[name]).replace(/^\d\d? [a-z]+\b(?! \d{4})/, (said) => {
        const date = DateTime.fromFormat(`${said} ${today.year}`, "d MMMM y", { locale: "en", zone: today.zone });
        return date.isValid ? `${said} ${today.year + Number(date <= today)}` : said;
      });
    }
  }
}
