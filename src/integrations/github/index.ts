import { ActionError } from "../../common/errors.js";
import { setUpFix } from "../../common/set-up-fix.js";
import { type Connection, defineIntegration, type Integration } from "../../workflow/catalog/index.js";
import { type Identify, identifyNobody, type Locate, locateByAddress } from "../../workflow/catalog/people.js";
import { addComment } from "./add-comment.js";
import { type Client, type GitHub, send, userSchema } from "./api.js";
import { createIssue } from "./create-issue.js";
import { GITHUB_LIMITS } from "./limits.js";
import { listChanges } from "./list-changes.js";
import { listIssues } from "./list-issues.js";
import { listPullRequests } from "./list-pull-requests.js";
import { listReleases } from "./list-releases.js";
import { whoIsFor } from "./people.js";
import { fullNameIn, isShown } from "./repositories.js";
import { issueSource, pullRequestSource } from "./sources/changes.js";
import { commentSource } from "./sources/comments.js";
import { failedCheckSource } from "./sources/failed-checks.js";
import { releaseSource } from "./sources/releases.js";

const NO_TOKEN = setUpFix("github", "add a GitHub token");
const NONE_SHARED = setUpFix("github", "list the repositories that everyone may use");

const SET_UP = "Run “npx errand setup github”. Or set GITHUB_TOKEN, and restart Errand.";

export interface GitHubSettings {
  token?: string | undefined;
  apiUrl?: string | undefined;
  sharedRepositories: string[];
  fetch?: typeof fetch;
}

function clientOf({ apiUrl, fetch: given }: GitHubSettings, token: string, only?: string[]): Client {
  return { apiUrl: (apiUrl || "https://api.github.com").replace(/\/+$/, ""), token, only, fetch: given ?? fetch };
}

/** Whose token it is, and which of the shared repositories it does not reach. */
export async function tryGitHub(settings: GitHubSettings): Promise<{ login: string; unknown: string[] }> {
  const github = clientOf(settings, settings.token ?? "");
  const { login } = await send(github, { path: "/user", reply: userSchema });
  const unknown: string[] = [];
  for (const entry of settings.sharedRepositories) if (!(await isShown(github, entry))) unknown.push(entry);
  return { login, unknown };
}

export function githubIntegration(
  settings: GitHubSettings,
  identify: Identify = identifyNobody,
  locate: Locate = locateByAddress,
): Integration {
  const { token } = settings;
  const shared = settings.sharedRepositories.flatMap((entry) => fullNameIn(entry) ?? []);
  return defineIntegration<GitHub>({
    name: "github",
    title: "GitHub",
    limits: GITHUB_LIMITS,
    setUp: SET_UP,
    actions: [createIssue, addComment, listPullRequests, listChanges, listIssues, listReleases],
    events: [pullRequestSource, issueSource, commentSource, failedCheckSource, releaseSource],
    probe: (github) => send(github, { path: "/user", reply: userSchema }),
    connection({ owner }): Connection {
      if (!token) return { connected: false, fix: NO_TOKEN };
      return owner.admin || shared.length > 0 ? { connected: true } : { connected: false, fix: NONE_SHARED };
    },
    open({ owner }): GitHub {
      if (!token) throw new ActionError("connection_lost", `GitHub is not connected. ${NO_TOKEN}`);
      const client = clientOf(settings, token, owner.admin ? undefined : shared);
      return { ...client, whoIs: whoIsFor(client, identify, owner), locate };
    },
  });
}
