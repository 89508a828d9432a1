// The library under Node, where the engine runs on the calling thread and its helpers.

import { availableParallelism } from "node:os";
import { startEngine } from "../engine/node.ts";
import { readShippedCatalogue, resolveElection } from "./built-in.ts";
import { type Hustings, createHustings, type Options } from "./hustings.ts";

export * from "./common.ts";

export async function start(options: Options = {}): Promise<Hustings> {
  const engine = await startEngine({ threads: options.threads ?? availableParallelism() });
  return createHustings(engine, resolveElection, readShippedCatalogue, options);
}
