import { setTimeout as delay } from "node:timers/promises";
import type { Config } from "../config.js";
import { type Client, createApi } from "../surfaces/terminal/api.js";
import { readApiToken, serviceUrl } from "../wiring/data-folder.js";

export function serviceClient(config: Config): Client {
  return {
    api: createApi({ url: serviceUrl(config), token: readApiToken(config), fetch }),
    pause: (ms, signal) => delay(ms, undefined, { signal }),
  };
}
