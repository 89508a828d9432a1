// npm's `prepare` hook. `npm pack` and an install from a git URL need the package built. A plain
// `npm install` or `npm ci` in the checkout runs this hook too, and should not take minutes.

import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";

const { npm_command: command, INIT_CWD: callerDirectory = "." } = process.env;
const isInCheckout = `${realpathSync(callerDirectory)}/`.startsWith(`${realpathSync(".")}/`);

if (!(isInCheckout && ["install", "ci"].includes(command ?? ""))) {
  // npm prints the tarball's name on stdout, where scripts expect nothing else.
  const { status } = spawnSync(process.execPath, ["scripts/launch.ts", "scripts/package.ts"], {
    stdio: [0, 2, 2],
  });
  process.exitCode = status ?? 1;
}
