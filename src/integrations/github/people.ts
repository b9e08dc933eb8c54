import { z } from "zod";
import { remembered } from "../../common/remembered.js";
import type { Finder, Person } from "../../workflow/catalog/action.js";
import { type Assignee, type Colleague, handleKey, type Identify } from "../../workflow/catalog/people.js";
import { type Client, type GitHub, readPages, send, type User, unlessNotFound, userSchema } from "./api.js";

const LOGIN = /^(?:@|(?:https?:\/\/)?[\w.-]+\.[a-z]+\/)?([\w-]{1,39})\/?$/i;

/** GitHub's own name for a deleted account. */
export function loginOf(user: User | null | undefined): string {
  return user?.login ?? "ghost";
}

export function isBot(user: User | null | undefined): boolean {
  return user?.type === "Bot" || loginOf(user).endsWith("[bot]");
}

/** A mistyped login would otherwise give an empty list, day after day. */
export const loginFinder: Finder<GitHub> = {
  noun: "GitHub login",
  async search(written = "", github) {
    const login = LOGIN.exec(written.trim())?.[1];
    const user = login && (await send(github, { path: `/users/${login}`, reply: userSchema }).catch(unlessNotFound));
    return user ? [{ id: user.login, label: user.login }] : [];
  },
};

const profileSchema = z.object({ email: z.string().nullish() });

/** Looks each login up once. A profile shows only an address that GitHub has verified. */
export function whoIsFor(client: Client, identify: Identify, owner: Person): GitHub["whoIs"] {
  const addressOf = async (login: string): Promise<string | null> => {
    const request = { path: `/users/${encodeURIComponent(login)}`, reply: profileSchema };
    return (await send(client, request).catch(unlessNotFound))?.email ?? null;
  };
  return remembered((name) => identify({ service: "github", name }, () => addressOf(name), owner));
}

/** Bots and deleted accounts are nobody to write to. */
export function colleaguesAmong(
  users: (User | null | undefined)[] | null | undefined,
  github: GitHub,
): Promise<Colleague[]> {
  return Promise.all((users ?? []).flatMap((user) => (user && !isBot(user) ? github.whoIs(user.login) : [])));
}

/** Each costs a request. */
const MAX_PROFILES = 100;

/** Their login among those who can be assigned in the repository at `path`. */
export async function assignableLogin(
  { id, handles }: Assignee,
  path: string,
  github: GitHub,
  signal: AbortSignal,
): Promise<string | undefined> {
  const { entries } = await readPages(github, { path: `${path}/assignees`, reply: z.array(userSchema), signal });
  const said = entries.find(({ login }) => handles.includes(handleKey({ service: "github", name: login })));
  if (said) return said.login;
  for (const { login } of entries.slice(0, MAX_PROFILES)) {
    signal.throwIfAborted();
    if ((await github.whoIs(login)).contact === id) return login;
  }
  return undefined;
}
