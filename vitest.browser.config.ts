import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const built = fileURLToPath(new URL("build/", import.meta.url));

// These need Chromium, so their names keep them out of `npm test`.
export default defineConfig({
  // The harness starts the built service, and Node loads it as it would for a user.
  resolve: { alias: [{ find: /^(?:\.\.\/)+src\/(app|config)\.js$/, replacement: `${built}$1.js` }] },
  test: {
    include: ["test/browser/**/*.browser.ts"],
    globalSetup: "test/browser/build.ts",
    server: { deps: { external: [/\/build\/[^/]+\.js$/] } },
    maxWorkers: 1,
    testTimeout: 120_000,
    hookTimeout: 60_000,
  },
});
