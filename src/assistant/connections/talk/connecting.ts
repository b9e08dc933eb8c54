import { listOf } from "../../../common/words.js";
import { SIGN_IN_FIX, shortScope } from "../../../workflow/catalog/accounts.js";
import { showForm } from "../../conversation/forms.js";
import type { Turn } from "../../conversation/turn.js";
import type { Block, Button } from "../../messages/card.js";
import { needsSignIn } from "../../workflows/cards/issue.js";
import { type ConsentProvider, consentProviders, servedBy } from "../accounts.js";
import { type ConnectionEntry, type Disconnection, WouldStop } from "../connections.js";
import { alongside } from "../nicknames.js";
import { beginConsent, finishConsent, listConnections, removeAccount } from "../operations.js";
import { describeSignIn, LINK_MINUTES } from "../sign-in.js";
import { passwordBlock } from "./passwords.js";

const PASTE_HINT = "If your browser then ends on a page that does not load, copy that page's whole address.";

function stateOf({ connected, account, nickname, fix }: ConnectionEntry): string {
  if (connected) return nickname ? `${account} (${nickname})` : (account ?? "connected");
  if (account && fix) return fix.replace(SIGN_IN_FIX, "Connect it again.");
  return fix && !needsSignIn(fix) ? `not connected. ${fix}` : "not connected.";
}

function entryBlock({ context }: Turn, entry: ConnectionEntry, hasSeveral: boolean): Block {
  const { service, title, account, removable } = entry;
  const buttons: Button[] =
    removable && account
      ? [{ label: "Disconnect", about: account, press: { do: "disconnect", account, provider: service } }]
      : [];
  if (account && removable && hasSeveral && alongside(context, service).length > 0)
    buttons.push({ label: "Nickname", about: account, press: { do: "nickname", account, provider: service } });
  return { lines: [[{ strong: title }, `: ${stateOf(entry)}`]], buttons };
}

export async function linkBlock(turn: Turn, { name, title }: ConsentProvider, words: string[]): Promise<Block> {
  // Cut to the input's limits, so that a stray word is refused as no service, and not for its length.
  const services = [...new Set(words)].slice(0, 20).map((word) => word.slice(0, 40));
  const { url, scopes } = await turn.carryOut(beginConsent, { provider: name, services });
  const pastes = !turn.context.settings.hasPublicUrl;
  return {
    lines: [[{ link: url, label: `Connect a ${title} account` }], ...(pastes ? [PASTE_HINT] : [])],
    note: `This link is yours alone, and works once within ${LINK_MINUTES} minutes. It asks for ${listOf(scopes.map(shortScope))}.`,
    buttons: pastes ? [{ label: "Paste the address", press: { do: "paste_address" } }] : [],
  };
}

/** `services` names the services to ask for, in place of those that the person's workflows use. */
export async function showConnections(turn: Turn, services: string[] = [], said = ""): Promise<void> {
  const { context } = turn;
  const entries = await turn.carryOut(listConnections, {});
  const hasSeveral = entries.filter(({ removable }) => removable).length > 1;
  const blocks = [...entries.map((entry) => entryBlock(turn, entry, hasSeveral)), ...passwordBlock(turn, said)];
  turn.memory.mayPastePassword = true;
  const providers = consentProviders(context.catalog).filter(({ consent }) => consent.isSetUp);
  const fitting = providers.filter((each) =>
    services.every((word) => servedBy(context.catalog, each).some(({ name }) => name === word)),
  );
  for (const provider of fitting.length > 0 ? fitting : providers)
    blocks.push(await linkBlock(turn, provider, services));
  turn.show({ summary: "Your connections", blocks }, { secret: true });
}

export async function takeAddress(turn: Turn, address: string | undefined): Promise<void> {
  if (address === undefined) {
    return showForm(turn, {
      title: "Finish connecting",
      submit: "Connect",
      fields: [{ name: "address", label: "The address that your browser ended on" }],
      press: { do: "paste_address" },
    });
  }
  const summary = describeSignIn(await turn.carryOut(finishConsent, { address }));
  turn.show({ summary, blocks: [{ lines: [summary] }] }, { secret: true });
}

export async function disconnect(turn: Turn, request: Disconnection): Promise<void> {
  const { account, provider } = request;
  try {
    const { revocation } = await turn.carryOut(removeAccount, request);
    turn.say(`Disconnected ${account}. ${revocation.note}`);
  } catch (error) {
    if (!(error instanceof WouldStop)) throw error;
    turn.say(`Disconnecting ${account} stops ${error.names}. Go ahead?`, [
      {
        label: "Disconnect anyway",
        press: { do: "disconnect", account, ...(provider && { provider }), confirm: true },
        style: "danger",
      },
      { label: "Keep it", press: { do: "connect" } },
    ]);
  }
}
