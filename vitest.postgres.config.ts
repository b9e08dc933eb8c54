import { defineConfig } from "vitest/config";
import base from "./vitest.config.js";

// Every service that these tests start keeps its data in PostgreSQL. ALL_TESTS=1 takes in the rest of the suite.
const folders = process.env.ALL_TESTS ? "**" : "{store,engine,durability,triggers,waiting}/**";

export default defineConfig({
  test: {
    ...base.test,
    include: [`test/${folders}/*.test.ts`, "test/postgres/*.postgres.ts"],
    // The sweep creates a database for each crash, which takes minutes.
    exclude: process.env.ALL_TESTS ? [] : ["**/crash-sweep.test.ts"],
    globalSetup: "test/support/postgres-setup.ts",
    testTimeout: 300_000,
  },
});
