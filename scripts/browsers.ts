// Finding the browsers that the tests and benchmarks drive.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Browser } from "playwright-core";

const BROWSERS = {
  chromium: {
    setting: "HUSTINGS_CHROMIUM",
    debian: ["chromium", "chromium-headless-shell"],
    commands: ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"],
    macOS: "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  },
  firefox: {
    setting: "HUSTINGS_FIREFOX",
    debian: ["firefox-esr", "xvfb", "libgl1", "libegl1", "libgl1-mesa-dri"],
    commands: ["firefox-esr", "firefox"],
    macOS: "/Applications/Firefox.app/Contents/MacOS/firefox",
  },
};

const CHROMIUM_ARGUMENTS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];
/** With these, only WebGL uses the emulated GPU. Compositing the page through it takes five times the CPU time. */
const SOFTWARE_COMPOSITING_ARGUMENTS = ["--disable-gpu-compositing", "--disable-gpu-rasterization"];

export type BrowserName = keyof typeof BROWSERS;

function findOnPath(commands: string[]): string | undefined {
  const directories = (process.env.PATH ?? "").split(delimiter);
  return directories
    .flatMap((directory) => commands.map((command) => join(directory, command)))
    .find((path) => existsSync(path));
}

/** On Linux, Firefox has WebGL only on a display, so it is of no use without Xvfb. */
export function findBrowser(name: BrowserName): string | undefined {
  const { setting, commands, macOS } = BROWSERS[name];
  if (name === "firefox" && process.platform === "linux" && !findOnPath(["Xvfb"])) return undefined;
  return process.env[setting] ?? findOnPath(commands) ?? (existsSync(macOS) ? macOS : undefined);
}

export function formatInstallInstructions(name: BrowserName): string {
  const { setting, debian } = BROWSERS[name];
  return `${name} was not found: install it (on Debian, "sudo apt-get install ${debian.join(" ")}") or set ${setting} to its path`;
}

export function listMissingDebianPackages(): string[] {
  return (["chromium", "firefox"] as const)
    .filter((name) => !findBrowser(name))
    .flatMap((name) => BROWSERS[name].debian);
}

/**
 * Starts Chromium headless, with WebGL in software. `prefersShell` selects its headless shell where that is installed:
 * the same engine without the browser's own interface, which costs about a CPU second for each context.
 * `usesGpuCompositing` is for timings: without it, the page's main thread waits to read back each WebGL frame.
 */
export async function launchChromium({
  prefersShell = false,
  usesGpuCompositing = false,
} = {}): Promise<Browser> {
  const shellPath = prefersShell && !process.env.HUSTINGS_CHROMIUM && findOnPath(["chromium-headless-shell"]);
  const executablePath = shellPath || findBrowser("chromium");
  if (!executablePath) throw new Error(formatInstallInstructions("chromium"));
  const { chromium } = await import("playwright-core");
  return chromium.launch({
    executablePath,
    args: [...CHROMIUM_ARGUMENTS, ...(usesGpuCompositing ? [] : SOFTWARE_COMPOSITING_ARGUMENTS)],
  });
}
