import { type Handle, TRACKERS } from "../../../workflow/catalog/people.js";
import type { Turn } from "../../conversation/turn.js";
import { identifyHandle } from "../handle-operations.js";

const PERSON = "(?<person><(?:@|mailto:)[^<>]+>|@[^@<>]{1,80}?|me)";
/** A GitHub login is one word, and Linear knows people by their full names. */
const NAME = String.raw`@?(?<name>[\p{L}\d_.'’-]{1,60}(?: \p{Lu}[\p{L}.'’-]{0,40}){0,3})`;
const SERVICE = "(?<service>[Gg]it[Hh]ub|[Ll]inear)";
const FORMS = [
  `${NAME} (?:on|in) ${SERVICE} is ${PERSON}`,
  `${PERSON} is ${NAME} (?:on|in) ${SERVICE}`,
  `${PERSON}['’]s ${SERVICE} (?:login|username|handle|name) is ${NAME}`,
].map((form) => new RegExp(`^[“"]?${form}[.!”"]*$`, "u"));

/** Takes "lee-k on GitHub is @Lee". */
export async function tryHandle(turn: Turn, text: string): Promise<boolean> {
  const { name, service, person } = FORMS.map((form) => form.exec(text)?.groups).find(Boolean) ?? {};
  if (!name || !service || !person) return false;
  const handle = { name, service: service.toLowerCase() } as Handle;
  const { slack_id, name: called } = await turn.carryOut(identifyHandle, { ...handle, person });
  if (!slack_id) return false;
  const whose = turn.caller.user.admin ? "everyone's" : "your";
  turn.say(`From now on ${name} on ${TRACKERS[handle.service]} is ${called}, in ${whose} workflows.`);
  return true;
}
