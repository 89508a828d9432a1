// `npm start`: builds, then serves the app. Its arguments go to `hustings serve`.

import { buildDistribution } from "./build.ts";
import { runScript, runProgram } from "./build/steps.ts";

await runScript(async () => {
  await buildDistribution();
  await runProgram("node", ["dist/cli/hustings.js", "serve", ...process.argv.slice(2)]);
});
