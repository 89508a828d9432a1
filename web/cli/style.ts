// The --style option of `publish` and `serve`.

import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { InputError } from "../engine/engine.ts";
import { isBuiltIn } from "../library/built-in.ts";
import { type HouseStyle, parseStyleFile } from "../style/house-style.ts";
import type { Invocation, OptionSpec } from "./command.ts";

const DEFAULT_STYLE_FILE = "style.json";

export const styleOption: Record<string, OptionSpec> = {
  style: {
    value: "FILE",
    help: `the house style (default: ${DEFAULT_STYLE_FILE} in the first election's directory)`,
  },
};

/** The style that --style names, or else the first election's own, if it has one. */
export async function readStyleOption(invocation: Invocation): Promise<HouseStyle | undefined> {
  const [election] = invocation.operands;
  const defaultPath = election === undefined || isBuiltIn(election) ? "" : join(election, DEFAULT_STYLE_FILE);
  const path = invocation.getText("style") ?? (existsSync(defaultPath) ? defaultPath : undefined);
  if (path === undefined) return undefined;
  const directory = realpathSync(dirname(path));
  return parseStyleFile(path, new TextDecoder().decode(readFileSync(path)), (name) => {
    const file = resolve(directory, name);
    if (!existsSync(file)) throw new InputError(`${name} does not exist.`);
    // A style from someone else must not publish other files.
    if (!realpathSync(file).startsWith(join(directory, sep)))
      throw new InputError(`${name} is outside the style's directory.`);
    return Promise.resolve(readFileSync(file));
  });
}
