import { tokenCaution } from "../../../../assistant/conversation/cautions.js";
import { perform } from "../../../../assistant/operation.js";
import { addToken, listTokens, removeToken } from "../../../../assistant/people/operations.js";
import { quote } from "../../../../common/words.js";
import { Checkbox, TextField } from "../../forms.js";
import { page, post } from "../../page.js";
import { Empty, When } from "../../parts.js";
import { SETTINGS, settingsView } from "./frame.js";
import { NamedList } from "./named-list.js";

const REVOKE = `${SETTINGS.Tokens}/revoke`;

export const tokenPages = [
  page(SETTINGS.Tokens, async ({ context, caller }) => {
    const tokens = await perform(listTokens, context, caller, {});
    return settingsView(
      "Tokens",
      "A token lets a script use the HTTP API as you. One for an assistant can only draft and try chores, and read what they did.",
      <NamedList
        title="Your tokens"
        entries={tokens.items.map(({ id, name, for_assistant, last_used_at }) => ({
          name,
          note: [
            for_assistant ? "For an assistant. " : "",
            "Last used: ",
            last_used_at ? <When at={Date.parse(last_used_at)} /> : "never",
          ],
          hidden: { id, name },
        }))}
        empty={<Empty title="No tokens">Make one for each script, so that each can be revoked.</Empty>}
        remove={{ action: REVOKE, label: "Revoke" }}
        add={{ action: SETTINGS.Tokens, label: "Create token", title: "New token" }}
      >
        <TextField name="name" label="Name" placeholder="laptop" required />
        <Checkbox name="for_assistant" label="For a coding or desktop assistant (MCP)" />
      </NamedList>,
    );
  }),
  post(SETTINGS.Tokens, async ({ context, caller, field }) => {
    const wanted = { name: field("name"), for_assistant: field("for_assistant") === "on" };
    const { name, token } = await perform(addToken, context, caller, wanted);
    const summary = `Copy the ${wanted.for_assistant ? "assistant's " : ""}token ${quote(name)} now. It can't be shown again.`;
    return { redirect: SETTINGS.Tokens, cards: [{ summary, blocks: [{ lines: [summary, [{ code: token }]] }] }] };
  }),
  post(REVOKE, async ({ context, caller, field, confirmed }) => {
    if (!confirmed) return tokenCaution(context, caller, field("id"));
    await perform(removeToken, context, caller, { id: field("id") });
    return { redirect: SETTINGS.Tokens, notice: `Revoked the token ${quote(field("name"))}.` };
  }),
];
