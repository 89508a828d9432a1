// The Worker that holds the engine in a browser. It is bundled once with each build's glue.

import create from "hustings:engine";
import { type LocalEngine, startLocalEngine } from "./emscripten.ts";

export interface WorkerStartMessage {
  /** Bytes, since a sandboxed or file:// page may not hand compiled code to a Worker. */
  code: Uint8Array<ArrayBuffer>;
  threads: number;
  /** For the threads build: this script, for its helpers to run, and the ceiling on shared memory. */
  shared?: { script: string; maximumBytes: number };
}

/** One for each message received, in order. */
export type WorkerReply = { response: string; threads: number; memoryBytes: number } | { crash: string };

const PAGE_BYTES = 65_536;
const INITIAL_PAGES = 512; // INITIAL_MEMORY in cmake/engine.cmake

async function startWorkerEngine({ code, threads, shared }: WorkerStartMessage): Promise<LocalEngine> {
  const module = await WebAssembly.compile(code);
  if (!shared) return startLocalEngine(create, module, 1);
  const maximum = shared.maximumBytes / PAGE_BYTES;
  const wasmMemory = new WebAssembly.Memory({ initial: INITIAL_PAGES, maximum, shared: true });
  return startLocalEngine(create, module, threads, { wasmMemory, mainScriptUrlOrBlob: shared.script });
}

// Helper threads run this script too, and the glue takes their messages.
if (!self.name.startsWith("em-pthread")) {
  let engine: LocalEngine;
  const handleMessage = async (message: WorkerStartMessage | string): Promise<WorkerReply> => {
    if (typeof message !== "string") engine = await startWorkerEngine(message);
    const response = typeof message === "string" ? engine.handleRequest(message) : "";
    return { response, threads: engine.threads, memoryBytes: engine.getMemoryBytes() };
  };
  self.onmessage = async ({ data }: MessageEvent<WorkerStartMessage | string>) => {
    self.postMessage(
      await handleMessage(data).catch((error: unknown): WorkerReply => ({ crash: String(error) })),
    );
  };
}
