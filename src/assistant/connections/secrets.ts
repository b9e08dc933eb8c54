import { Refusal } from "../../common/errors.js";
import { listOf, quote } from "../../common/words.js";
import { deleteSecret, listSecrets, putSecret } from "../../store/connections/secrets.js";
import { listToolServers } from "../../store/connections/tool-servers.js";
import { audit } from "../../store/people/audit.js";
import type { Tx } from "../../store/store.js";
import { listLive } from "../../store/workflows/workflows.js";
import type { Context } from "../context.js";
import type { Caller } from "../people/access.js";
import { assertMay, assertOpen } from "../people/rights.js";
import { secretsUsedBy } from "../workflows/readiness/readiness.js";

const MAX_SECRET_BYTES = 16 * 1024;

export async function assertMayChange(tx: Tx, { user, workspaceId }: Caller, name: string): Promise<void> {
  await assertOpen(tx, user, workspaceId);
  const secret = (await listSecrets(tx, workspaceId)).find((other) => other.name === name);
  if (secret) await assertMay(tx, user, "manage", { workspaceId, ownerId: secret.ownerId }, "secret");
}

export async function saveSecret(
  { store }: Context,
  { user, workspaceId }: Caller,
  name: string,
  value: string,
): Promise<void> {
  if (!/^[\w.-]{1,100}$/.test(name))
    throw new Refusal("invalid", "A secret's name is up to 100 letters, digits, dots, - or _.");
  if (value === "") throw new Refusal("invalid", "A secret can't be empty.");
  if (Buffer.byteLength(value) > MAX_SECRET_BYTES) throw new Refusal("too_large", "A secret can be up to 16 KiB.");
  await store.tx(async (tx) => {
    await assertMayChange(tx, { user, workspaceId }, name);
    await putSecret(tx, { workspaceId, ownerId: user.id }, name, value);
    await audit(tx, user, workspaceId, "secret", `saved the secret ${quote(name)}`);
  });
}

export function removeSecret(context: Context, { user, workspaceId }: Caller, name: string): Promise<void> {
  return context.store.tx(async (tx) => {
    await assertMayChange(tx, { user, workspaceId }, name);
    const users = (await listLive(tx, workspaceId)).filter(({ definition }) =>
      secretsUsedBy(context, definition).some((secret) => secret.name === name),
    );
    if (users.length > 0) {
      const names = listOf(users.slice(0, 10).map(({ workflow }) => workflow.name));
      throw new Refusal(
        "conflict",
        `The secret ${quote(name)} is used by ${names}. Turn ${users.length > 1 ? "those" : "that"} off first.`,
      );
    }
    const server = (await listToolServers(tx)).find(
      ({ workspaceId: home, server: { env, headers } }) =>
        home === workspaceId &&
        Object.values({ ...env, ...headers }).some((setting) => typeof setting === "object" && setting.secret === name),
    );
    if (server)
      throw new Refusal(
        "conflict",
        `The secret ${quote(name)} is used by the tool server ${server.name}. Remove that first.`,
      );
    if (!(await deleteSecret(tx, workspaceId, name)))
      throw new Refusal("not_found", `There is no secret called ${quote(name)}.`);
    await audit(tx, user, workspaceId, "secret", `removed the secret ${quote(name)}`);
  });
}
