// Runs a script of this project with the pinned toolchain and npm packages, installing them first if necessary.
// It imports no npm package, since none may be installed yet.

import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, statSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";

const rootDirectory = join(import.meta.dirname, "..");
const toolchainDirectory = join(rootDirectory, ".toolchain");
const prebuiltCheckout = process.env.HUSTINGS_PREBUILT;
/** npm writes its record of the installed packages at most this long before the lock file. */
const LOCK_FILE_TOLERANCE_MS = 2000;

function runOrExit(program: string, args: string[], env = process.env): void {
  const { status, error } = spawnSync(program, args, { cwd: rootDirectory, env, stdio: "inherit" });
  if (error) console.error(`Could not run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

function getModifiedTime(path: string): number {
  return statSync(join(rootDirectory, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function installPackages(): void {
  const modulesDirectory = join(rootDirectory, "node_modules");
  // A symbolic link leads to another checkout's packages, which `npm ci` would delete.
  if (lstatSync(modulesDirectory, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  const isCurrent =
    getModifiedTime("node_modules/.package-lock.json") >
    getModifiedTime("package-lock.json") - LOCK_FILE_TOLERANCE_MS;
  if (isCurrent && existsSync(join(modulesDirectory, "esbuild"))) return;
  runOrExit("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
}

if (!prebuiltCheckout) runOrExit("bash", ["emsdk-setup.sh"]);
else if (!existsSync(toolchainDirectory))
  symlinkSync(join(prebuiltCheckout, ".toolchain"), toolchainDirectory);
installPackages();
runOrExit(process.execPath, process.argv.slice(2), {
  ...process.env,
  // Emscripten's prefix is last, because it contains an older Node.js than the project requires.
  PATH: [
    join(rootDirectory, "node_modules/.bin"),
    process.env.PATH,
    join(toolchainDirectory, "env/bin"),
  ].join(delimiter),
  EM_BINARYEN_ROOT: join(toolchainDirectory, "binaryen"),
});
