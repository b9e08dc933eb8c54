import { z } from "zod";
import { Refusal } from "../../common/errors.js";
import { dutyOf, idOf, standingOf } from "../../integrations/data/on-duty.js";
import { comingTurns, skipped, swapped } from "../../integrations/data/rota.js";
import { send } from "../../store/messages/outbox.js";
import { getUser } from "../../store/people/users.js";
import { listOfSchema, toListing, wholePage } from "../listing.js";
import { asNotice, plainCard } from "../messages/card.js";
import { noInput, operation, presentedOperation } from "../operation.js";
import { may } from "./rights.js";
import { describeRota, nameBook, rotasFor, SLACK_ID, type Standing, saveStanding } from "./rotas.js";
import { anyone, checking } from "./who.js";

const rotaSchema = z.object({
  workflow_id: z.string(),
  duty: z.string(),
  on: z.string().nullable().describe("A Slack id, or a name as it was typed."),
  next: z.array(z.string()),
});

export const listRotas = presentedOperation({
  name: "list_rotas",
  summary: "Says who is on, and who is next, in each rota that you are in or can see.",
  input: noInput,
  result: listOfSchema(rotaSchema),
  who: anyone,
  act: ({ context, caller }) =>
    context.store.tx(async (tx) => {
      const standings: Standing[] = [];
      for (const live of await rotasFor(tx, caller.user)) standings.push({ ...live, rota: await standingOf(tx, live) });
      return standings;
    }),
  present: (standings) =>
    toListing(wholePage(standings), (live) => ({
      workflow_id: live.workflow.slug,
      duty: dutyOf(live),
      on: live.rota.on,
      next: comingTurns(live.rota, live.names, live.names.length),
    })),
});

export const changeRota = operation({
  name: "change_rota",
  summary: "Skips one person's turn, or swaps the turns of two. The owner and those whose turn moves are told.",
  input: z.object({
    id: z.string(),
    people: z.array(z.string()).min(1).max(2),
    next: z.boolean().describe("Leaves the present turn as it is."),
    timezone: z.string(),
  }),
  result: z.object({ message: z.string() }),
  who: checking("manage", async (tx, { user }, { id, people }: { id: string; people: string[] }) => {
    const live = (await rotasFor(tx, user)).find((each) => idOf(each) === id);
    if (!live || people.some((person) => !live.names.includes(person)))
      throw new Refusal("conflict", "That rota has just changed. Ask “who's on?” to see it.");
    if (people[0] === people[1]) throw new Refusal("invalid", "Name two different people to swap.");
    if (may(user, "manage", live.workflow) || people.includes(user.slackId ?? "")) return live;
    throw new Refusal("invalid", "You can swap or skip only your own turn. Ask whoever set up the rota.");
  }),
  async run({ context, caller: { user }, target: live, input: { people, next: isLater, timezone } }) {
    const { workflow, names } = live;
    const [one = "", other] = people;
    const nameOf = await nameBook(context, names);
    const what = other ? `the turns of ${nameOf(one)} and ${nameOf(other)}` : `one turn of ${nameOf(one)}`;
    const standing = await context.store.tx(async (tx) => {
      const before = await standingOf(tx, live);
      const open = isLater ? { ...before, on: null } : before;
      const changed = other ? swapped(open, names, one, other) : skipped(open, names, one);
      const after = isLater ? { ...changed, on: before.on } : changed;
      await saveStanding(tx, live, after);
      const now = describeRota({ ...live, rota: after }, nameOf, timezone, context.now());
      const text = `${user.name} ${other ? "swapped" : "skipped"} ${what}. ${now}`;
      const owner = await getUser(tx, workflow.ownerId);
      const moved = [...people, ...(after.on && after.on !== before.on ? [after.on] : [])];
      for (const channel of new Set([...moved.filter((name) => SLACK_ID.test(name)), owner.slackId])) {
        if (channel && channel !== user.slackId)
          await send(tx, workflow, { notice: asNotice(plainCard(text)), to: { target: "slack", channel } });
      }
      return now;
    });
    return { message: `${other ? "Swapped" : "Skipped"} ${what}. ${standing}` };
  },
});
