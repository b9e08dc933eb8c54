import { execFileSync } from "node:child_process";

/** The product's own build, with two more entry points, through which the harness gives it a clock and the fakes. */
export function setup() {
  execFileSync(process.execPath, ["scripts/build.mjs", "build", "src/app.ts", "src/config.ts"], { stdio: "inherit" });
}
