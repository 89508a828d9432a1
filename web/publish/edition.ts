// An election made ready to go into a site or the npm package.

import type { Engine } from "../engine/engine.ts";
import { sendRequest } from "../engine/engine.ts";

export interface Edition {
  full: string;
  lean: string;
  /** The rival forecasts and odds that appear only as their scores. */
  withheld: string[];
}

/**
 * Packs an open election under the licence rule: results, polls and maps go in with their credit, and a
 * rival forecast or odds file that states no licence goes in only as its scores, unless `unlicensed`.
 */
export async function makeEdition(
  engine: Engine,
  election: string,
  { unlicensed = false } = {},
): Promise<Edition> {
  const setup = { election, threads: engine.threads };
  const withheld = unlicensed ? [] : (await sendRequest(engine, "withhold", { setup })).value.withheld;
  const pack = async (lean: boolean): Promise<string> =>
    (await sendRequest(engine, "pack", { election, lean })).value.packed;
  return { full: await pack(false), lean: await pack(true), withheld };
}
