// The engine under Node, on the calling thread.

import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { type EngineFactory, startLocalEngine } from "./emscripten.ts";
import type { Engine } from "./engine.ts";
import { getPackagePath } from "./paths.ts";

/** Starts the build that suits `threads`. Helper threads never keep the process alive. */
export async function startEngine({ threads = 1 }: { threads?: number } = {}): Promise<Engine> {
  const threaded = threads > 1 && existsSync(getPackagePath("dist/engine/engine-threads.cjs"));
  const path = getPackagePath(`dist/engine/engine-${threaded ? "threads" : "single"}`);
  const module = new WebAssembly.Module(readFileSync(`${path}.wasm`));
  const create = createRequire(import.meta.url)(`${path}.cjs`) as EngineFactory;
  const local = await startLocalEngine(create, module, threaded ? threads : 1);
  return {
    threads: local.threads,
    sendJson: (request) => new Promise((resolve) => resolve(local.handleRequest(request))),
    getMemoryBytes: () => local.getMemoryBytes(),
    close: () => local.stopThreads(),
  };
}
