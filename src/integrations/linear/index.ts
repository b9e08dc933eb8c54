import { z } from "zod";
import { ActionError } from "../../common/errors.js";
import { setUpFix } from "../../common/set-up-fix.js";
import { type Connection, defineIntegration, type Integration } from "../../workflow/catalog/index.js";
import {
  type Colleague,
  type Identify,
  identifyNobody,
  type Locate,
  locateByAddress,
} from "../../workflow/catalog/people.js";
import { addComment } from "./add-comment.js";
import { type Client, type Linear, send } from "./api.js";
import { createIssue } from "./create-issue.js";
import { LINEAR_LIMITS } from "./limits.js";
import { listChanges } from "./list-changes.js";
import { listIssues } from "./list-issues.js";
import { TICKET_NAMES } from "./names.js";
import { unknownSharedTeams } from "./teams.js";
import { ticketSource } from "./ticket-source.js";
import { updateIssue } from "./update-issue.js";

const NO_KEY = setUpFix("linear", "add a Linear key");
const NO_TEAMS = setUpFix("linear", "list the Linear teams that everyone may use");

const viewerQuery = {
  text: "query Viewer { viewer { id } }",
  data: z.object({ viewer: z.object({ id: z.string() }) }),
};

const SET_UP = "Run “npx errand setup linear”. Or set LINEAR_API_KEY, and restart Errand.";

export interface LinearSettings {
  apiKey?: string | undefined;
  apiUrl?: string | undefined;
  sharedTeams: string[];
  fetch?: typeof fetch;
}

function clientOf({ apiUrl, sharedTeams, fetch: given }: LinearSettings, apiKey: string): Client {
  const endpoint = `${(apiUrl || "https://api.linear.app").replace(/(\/graphql)?\/*$/, "")}/graphql`;
  return { endpoint, apiKey, sharedTeams, fetch: given ?? fetch };
}

/** Which of the shared teams the key does not reach. */
export async function tryLinear(settings: LinearSettings): Promise<{ unknown: string[] }> {
  return { unknown: await unknownSharedTeams(clientOf(settings, settings.apiKey ?? "")) };
}

export function linearIntegration(
  settings: LinearSettings,
  identify: Identify = identifyNobody,
  locate: Locate = locateByAddress,
): Integration {
  const { apiKey, sharedTeams } = settings;
  return defineIntegration<Linear>({
    name: "linear",
    title: "Linear",
    limits: LINEAR_LIMITS,
    names: TICKET_NAMES,
    setUp: SET_UP,
    actions: [createIssue, updateIssue, addComment, listChanges, listIssues],
    events: [ticketSource],
    probe: (linear) => send(linear, viewerQuery, {}),
    connection({ owner }): Connection {
      if (!apiKey) return { connected: false, fix: NO_KEY };
      return owner.admin || sharedTeams.length > 0 ? { connected: true } : { connected: false, fix: NO_TEAMS };
    },
    open({ owner }): Linear {
      if (!apiKey) throw new ActionError("connection_lost", `Linear is not connected. ${NO_KEY}`);
      const known = new Map<string, Promise<Colleague>>();
      const whoIs: Linear["whoIs"] = ({ name, email }) => {
        const colleague = known.get(email) ?? identify({ service: "linear", name }, async () => email, owner);
        known.set(email, colleague);
        return colleague;
      };
      return { ...clientOf(settings, apiKey), whoIs, locate };
    },
  });
}
