import type { Runtime } from "../engine/runtime.js";
import type { Directory } from "../integrations/slack/directory.js";
import type { SnsPublisher } from "../integrations/sns/index.js";
import type { Transcriber } from "../model/transcribe.js";
import type { Template } from "../planner/index.js";
import type { Setup } from "./setup/shared-service.js";

interface AssistantSettings {
  /** Slack user ids. The first is the holder of the admin token. */
  admins: string[];
  adminTokenHash: string;
  hasSlack: boolean;
  /** People's browsers can reach this service. */
  hasPublicUrl: boolean;
  /** The slash command, such as `/errand`. */
  command: string;
  maxActiveWorkflows: number;
  minIntervalMs: number;
}

/** When an admin saves settings, its parts are replaced. Read them at each use, and keep none. */
export interface Context extends Runtime {
  settings: AssistantSettings;
  setup: Setup;
  sns: SnsPublisher;
  /** Who is on the Slack team. */
  directory: Directory | undefined;
  transcribe: Transcriber | undefined;
  templates(): Template[];
  /** Where this service is reached, without a trailing slash. */
  publicUrl(): string;
  /** Waits, for a few seconds at most, until a run has ended or parked. `briefly` is for a page that shows progress. */
  follow(runId: string, options?: { briefly: boolean }): Promise<void>;
  /** Polls a workflow's event source, if that is due. */
  pollNow(workflowId: string): Promise<void>;
}
