import { ActionError } from "../common/errors.js";
import type { Directory, Member } from "../integrations/slack/directory.js";
import { findPeople } from "../integrations/slack/recipients.js";
import { answersAboutPeople } from "../store/people/users.js";
import type { Store } from "../store/store.js";
import { handleKey, type Identify, identifyNobody, type Locate, locateByAddress } from "../workflow/catalog/people.js";

function unlessForbidden(error: unknown): undefined {
  if (error instanceof ActionError && error.code === "scope_missing") return undefined;
  throw error;
}

/** Goes by what the owner said, then by what an admin said, and then by mail address. A name alone proves nothing. */
export function peopleDirectory(store: Store, directory: Directory | undefined): Identify {
  if (!directory) return identifyNobody;
  return async (handle, address, owner) => {
    const key = handleKey(handle);
    const said = (await store.tx((tx) => answersAboutPeople(tx, owner.id)))[key];
    const byAddress = async (): Promise<Member | undefined> => {
      const email = await address();
      return email ? directory.memberByEmail(email.toLowerCase()).catch(unlessForbidden) : undefined;
    };
    const member = await (said ? directory.member(said) : byAddress());
    return member && !member.deactivated && !member.bot
      ? { contact: member.id, name: member.name, email: member.email }
      : { contact: key, name: null, email: null };
  };
}

/** The same directory, read from Slack's side. */
export function peopleLocator(store: Store, directory: Directory | undefined): Locate {
  if (!directory) return locateByAddress;
  return async (written, owner) => {
    const said = Object.entries(await store.tx((tx) => answersAboutPeople(tx, owner.id)));
    return Promise.all(
      (await findPeople(directory, written, owner)).map(async (match) => ({
        ...match,
        email: (await directory.member(match.id))?.email ?? null,
        handles: said.flatMap(([key, id]) => (id === match.id ? key : [])),
      })),
    );
  };
}
