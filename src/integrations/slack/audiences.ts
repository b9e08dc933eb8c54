/** The channels and people that get the answers to a question. */

import { ActionError } from "../../common/errors.js";
import { listOf } from "../../common/words.js";
import { type Audience, MAX_AUDIENCES } from "../../workflow/asking/canvass.js";
import type { Finder, Match, Person } from "../../workflow/catalog/action.js";
import type { SlackApi } from "./api.js";
import { recipientFinder } from "./finders.js";
import { asOneMatch, namesIn } from "./people-list.js";
import { readersOf } from "./posting.js";
import { findRecipient } from "./recipients.js";

const OWNER = "me";

/** A single name is found as for any post, so that the owner can choose between namesakes. */
export const audienceFinder: Finder<SlackApi> = {
  ...recipientFinder,
  async search(written = "", api, actor): Promise<Match[]> {
    const names = namesIn(written);
    if (names.length < 2 && written !== OWNER) return recipientFinder.search(written, api, actor);
    if (names.length > MAX_AUDIENCES)
      throw new ActionError("refused", `I send the answers to at most ${MAX_AUDIENCES} places. Name fewer.`);
    const found: Match[] = [];
    for (const name of names)
      found.push(name === OWNER ? { id: OWNER, label: "you" } : await findRecipient(api.directory, name, actor.owner));
    return [asOneMatch(found)];
  },
};

/** Each is looked up again, because the owner may have left a private channel. One that is named twice counts once. */
export async function audiencesOn(api: SlackApi, list: Match, owner: Person): Promise<Audience[]> {
  const [ids, labels] = [list.id.split(","), list.label.split(", ")];
  const audiences = new Map<string, Audience>();
  for (const [at, id] of ids.entries()) {
    const knownAs = labels.length === ids.length ? labels[at] : list.label;
    if (id === OWNER) audiences.set(owner.slackId ?? id, null);
    else audiences.set(id, await findRecipient(api.directory, id, owner, knownAs));
  }
  return [...audiences.values()];
}

export function readersIn(written = ""): string[] {
  return namesIn(written).flatMap((name) => (name === OWNER ? [] : readersOf(name)));
}

export function describeDelivery(written = OWNER): string {
  if (written === OWNER) return "send you the answers";
  const places = namesIn(written).map((name) =>
    name === OWNER ? "to you" : `${name.includes("@") ? "to" : "in"} ${name}`,
  );
  return `post the answers ${listOf(places)}`;
}
