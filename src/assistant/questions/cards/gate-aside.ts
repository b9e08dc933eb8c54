import type { User } from "../../../store/people/users.js";
import { countOpenIn, openIn } from "../../../store/questions/gate-groups.js";
import type { Tx } from "../../../store/store.js";
import type { Catalog } from "../../../workflow/catalog/index.js";
import type { Block, Card } from "../../messages/card.js";
import { gateFor } from "../../people/access.js";
import { gateBlock } from "./gate.js";
import { groupAt, groupBlock, roughly } from "./gate-group.js";
import { readingCard } from "./gate-reading.js";
import { gatesAmong, inView, PAGE_SIZE } from "./questions.js";

const ONCE = "Just this once: I'll learn nothing from your answer.";
const EACH = "One by one: each answer is for that item alone, and I'll learn nothing from it.";
const EACH_ALIKE = "One by one: each answer is for that item, and I'll learn from it as usual.";

/**
 * A private second look at a question or its group, where answers teach nothing. The cursor is `once` or `each`,
 * the group's token, the question's id, and the ids of the items on show, so that they keep their places.
 * With `read` or `read_once` it is the question's whole text, and a part's number stands in for the token.
 */
export async function asideCard(tx: Tx, catalog: Catalog, user: User, cursor: string, typed: boolean): Promise<Card> {
  const [mode, token = "", id = "", ...ids] = cursor.split(" ");
  const gate = await gateFor(tx, user, id);
  if (mode === "read" || mode === "read_once") {
    const reader = { once: mode === "read_once", viewer: user.id };
    if (gate.status === "pending") return readingCard(gate, catalog, mode, Number(token), reader);
    return { summary: "No answer is needed now.", blocks: [await gateBlock(tx, gate, catalog, reader)] };
  }
  const group = groupAt(gate, token, user);
  const showing = { once: true, viewer: user.id };
  if (mode === "once" || !group) {
    const block =
      (group && (await groupBlock(tx, group, catalog, showing))) ?? (await gateBlock(tx, gate, catalog, showing));
    const heading = gate.status === "pending" ? [{ lines: [ONCE] }] : [];
    return { summary: ONCE, blocks: [...heading, inView(block, { view: "aside", cursor })] };
  }
  const gates = ids.length > 0 ? await gatesAmong(tx, user, ids) : await openIn(tx, group, typed ? 1 : PAGE_SIZE);
  const start = [mode, token, id].join(" ");
  const view = { view: "aside", cursor: typed ? start : [start, ...gates.map((shown) => shown.id)].join(" ") };
  // Here a person says that a guess was wrong, which the learner's record must not miss.
  const [heading, once] = gate.question.alike ? [EACH_ALIKE, false] : [EACH, true];
  const blocks: Block[] = [{ lines: [gates.length > 0 ? heading : "These are all answered."] }];
  for (const shown of gates) blocks.push(inView(await gateBlock(tx, shown, catalog, { ...showing, once }), view));
  const open = gates.filter(({ status }) => status === "pending").length;
  const later = (await countOpenIn(tx, group)) - open;
  const more = { label: "Show more", press: { do: "more", view: "aside", cursor: start } };
  if (later > 0 && !typed) {
    blocks.push({ lines: [`After these: ${roughly(later, "more item")}.`], buttons: open < PAGE_SIZE ? [more] : [] });
  }
  return { summary: heading, blocks };
}
