import type { Issue } from "../../common/errors.js";
import { readJson, writeJson } from "../../common/long-numbers.js";
import type { Counts, RunStatus, WorkflowIssue, WorkflowStatus } from "../../workflow/runs/run.js";

const TIMEOUT_MS = 120_000;
const PAGE_SIZE = 500;
const START_IT = "Start it with “npm start” or “npx errand serve”, in the same folder or with the same settings.";

export interface WorkflowEntry {
  workflow_id: string;
  name: string;
  status: WorkflowStatus;
  next_run_at: string | null;
  next_asking_at?: string;
  issue: WorkflowIssue | null;
  last_run: { status: RunStatus; summary: string } | null;
  timezone: string | null;
}

export interface RunEntry {
  id: string;
  workflow_id: string;
  status: RunStatus;
  summary: string;
  counts: Pick<Counts, "auto" | "interrupt" | "memory">;
  pending_gates: number;
  wake_at: string | null;
}

export interface Page<Entry> {
  items: Entry[];
  total: number;
  next_cursor: string | null;
}

/** The service answered, and said no. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export interface Api {
  get<Answer>(path: string): Promise<Answer>;
  post<Answer>(path: string, body?: object): Promise<Answer>;
  put<Answer>(path: string, body: object): Promise<Answer>;
  delete<Answer>(path: string): Promise<Answer>;
  upload<Answer>(path: string, file: Uint8Array): Promise<Answer>;
  /** Every entry of a list, across its pages. */
  all<Entry>(path: string, filters?: Record<string, string>): Promise<Entry[]>;
}

export interface Service {
  url: string;
  /** There is none until the service has started once. */
  token: string | undefined;
  fetch(request: Request): Promise<Response> | Response;
}

type Body = { error?: { message: string; issues?: Issue[] } };

function refusalIn({ error }: Body, status: number, url: string): string {
  if (status === 401)
    return `Errand at ${url} refused the token. Use its folder, or set ERRAND_API_TOKEN to its token.`;
  if (!error?.message) return `${url} answered with status ${status}. Check ERRAND_HOST and ERRAND_PORT.`;
  const unsaid = (error.issues ?? []).filter(({ message }) => !error.message.includes(message));
  return [error.message, ...unsaid.map(({ path, message }) => `  ${path}${path && ": "}${message}`)].join("\n");
}

export function createApi({ url, token, fetch }: Service): Api {
  async function reach(path: string, init: RequestInit): Promise<Response> {
    if (!token) throw new Error(`Errand has not been started here yet. ${START_IT}`);
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    try {
      return await fetch(new Request(`${url}${path}`, { ...init, headers, signal, redirect: "manual" }));
    } catch (cause) {
      const slow = `Errand at ${url} did not answer in two minutes. Check its log.`;
      throw new Error(signal.aborted ? slow : `Errand is not running at ${url}. ${START_IT}`, { cause });
    }
  }

  async function call<Answer>(path: string, init: RequestInit = {}): Promise<Answer> {
    const response = await reach(path, init);
    const body = (await response
      .text()
      .then(readJson)
      .catch(() => undefined)) as (Answer & Body) | undefined;
    if (!body) throw new Error(`Something other than Errand answers at ${url}. Check ERRAND_HOST and ERRAND_PORT.`);
    if (!response.ok) throw new ApiError(response.status, refusalIn(body, response.status, url));
    return body;
  }

  return {
    get: call,
    post: (path, body = {}) => call(path, { method: "POST", body: writeJson(body) }),
    put: (path, body) => call(path, { method: "PUT", body: writeJson(body) }),
    delete: (path) => call(path, { method: "DELETE" }),
    upload: (path, file) => call(path, { method: "POST", body: new Uint8Array(file) }),
    async all<Entry>(path: string, filters: Record<string, string> = {}): Promise<Entry[]> {
      const entries: Entry[] = [];
      const query = new URLSearchParams({ ...filters, limit: String(PAGE_SIZE) });
      for (;;) {
        const { items, next_cursor } = await call<Page<Entry>>(`${path}?${query}`);
        entries.push(...items);
        if (!next_cursor) return entries;
        query.set("cursor", next_cursor);
      }
    },
  };
}

/** What a command that talks to the service works with. */
export interface Client {
  api: Api;
  /** Gives the service time to work between two looks. */
  pause(ms: number, signal?: AbortSignal): Promise<void>;
}
