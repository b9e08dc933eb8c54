import { deleteSecret, listSecretNames, storeSecret } from "../../../../assistant/connections/secret-operations.js";
import { perform } from "../../../../assistant/operation.js";
import { quote } from "../../../../common/words.js";
import { TextField } from "../../forms.js";
import { page, post } from "../../page.js";
import { Empty, When } from "../../parts.js";
import { SETTINGS, settingsView } from "./frame.js";
import { NamedList } from "./named-list.js";

const REMOVE = `${SETTINGS.Secrets}/remove`;
const LOST = "The value that is saved now can't be brought back.";

export const secretPages = [
  page(SETTINGS.Secrets, async ({ context, caller }) => {
    const secrets = await perform(listSecretNames, context, caller, {});
    return settingsView(
      "Secrets",
      "Keys that workflows use by name. They are stored encrypted, and never shown again.",
      <NamedList
        title="In this workspace"
        entries={secrets.items.map(({ name, updated_at }) => ({
          name,
          note: ["Saved: ", <When at={Date.parse(updated_at)} />],
          hidden: { name },
        }))}
        empty={<Empty title="No secrets">A workflow that needs one will ask for it.</Empty>}
        remove={{ action: REMOVE, label: "Remove" }}
        add={{ action: SETTINGS.Secrets, label: "Save secret", title: "Add or replace a secret" }}
      >
        <TextField name="name" label="Name" placeholder="billing-webhook" required />
        <TextField name="value" label="Value" type="password" required />
      </NamedList>,
    );
  }),
  post(SETTINGS.Secrets, async ({ context, caller, field, confirmed }) => {
    const name = field("name").trim();
    const { items } = await perform(listSecretNames, context, caller, {});
    if (!confirmed && items.some((secret) => secret.name === name))
      return { question: `Replace the secret ${quote(name)}?`, consequence: LOST, yes: "Replace" };
    await perform(storeSecret, context, caller, { name, value: field("value") });
    return { redirect: SETTINGS.Secrets, notice: `Saved the secret ${quote(name)}.` };
  }),
  post(REMOVE, async ({ context, caller, field, confirmed }) => {
    if (!confirmed) return { question: `Remove the secret ${quote(field("name"))}?`, consequence: LOST, yes: "Remove" };
    await perform(deleteSecret, context, caller, { name: field("name") });
    return { redirect: SETTINGS.Secrets, notice: `Removed the secret ${quote(field("name"))}.` };
  }),
];
