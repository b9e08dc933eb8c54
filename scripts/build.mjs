// Node spends longer finding hundreds of small modules than running them, so Errand's own code is joined into a few
// files. Dependencies stay where npm puts them, and `npm run typecheck` checks the types.
import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
// Modules named after the folder become entry points too.
const [outdir = `${root}dist`, ...modules] = process.argv.slice(2);

rmSync(outdir, { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: ["src/cli.ts", "src/integrations/code/worker.ts", ...modules],
  entryNames: "[name]",
  outdir,
  bundle: true,
  splitting: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node20",
  logLevel: "warning",
});
