import { z } from "zod";
import { Refusal } from "../../common/errors.js";
import { consentProviders } from "../connections/accounts.js";
import { linkBlock } from "../connections/talk/connecting.js";
import { passwordBlock } from "../connections/talk/passwords.js";
import { onPress, type PressHandler, STALE } from "../conversation/press-handler.js";
import { workflowFor } from "../people/access.js";
import { consoleCard } from "../people/talk/commands.js";
import { providersOf } from "./checklist.js";
import { setUpPath } from "./paths.js";

export const SETUP_PRESSES: Record<string, PressHandler> = {
  sign_in: onPress(
    { provider: z.string(), services: z.array(z.string()).max(20) },
    async (turn, { provider: wanted, services }) => {
      const provider = consentProviders(turn.context.catalog).find(({ name }) => name === wanted);
      if (!provider) throw new Refusal("invalid", STALE);
      const blocks = [await linkBlock(turn, provider, services)];
      turn.show({ summary: `Sign in with ${provider.title}`, blocks }, { secret: true });
    },
    { private: true },
  ),
  set_up: onPress(
    { service: z.string().max(40), workflow: z.string() },
    async (turn, { service, workflow }) => {
      const { context, caller } = turn;
      const { name } = await context.store.tx((tx) => workflowFor(tx, caller.user, workflow));
      const here = passwordBlock(turn, "", providersOf(context, service));
      for (const provider of consentProviders(context.catalog))
        if (provider.consent.isSetUp && providersOf(context, service).some(({ name }) => name === provider.name))
          here.push(await linkBlock(turn, provider, []));
      const label = here.length > 0 ? "Or connect it in the console" : "Connect it in the console";
      const { blocks } = await consoleCard(turn, { label, next: setUpPath(service, workflow) });
      const back = {
        lines: [`Your draft is kept: ${name}.`],
        buttons: [{ label: "Back to the draft", press: { do: "show", workflow } }],
      };
      turn.show({ summary: `Connect what ${name} needs`, blocks: [...here, ...blocks, back] }, { secret: true });
    },
    { private: true },
  ),
};
