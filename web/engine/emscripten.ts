// The edge of an Emscripten module: starting it from compiled code, and passing text in and out.

type InstanceCallback = (instance: WebAssembly.Instance, module: WebAssembly.Module) => void;
export type InstantiateWasm = (imports: WebAssembly.Imports, receive: InstanceCallback) => object;

export interface EngineSettings {
  instantiateWasm: InstantiateWasm;
  wasmMemory?: WebAssembly.Memory;
  mainScriptUrlOrBlob?: string;
}

interface EngineExports {
  wasmMemory: WebAssembly.Memory;
  PThread?: { terminateAllThreads(): void };
  _hustings_call(request: number): number;
  _hustings_warm(threads: number): number;
  _malloc(bytes: number): number;
  _free(address: number): void;
}

export type EngineFactory = (settings: EngineSettings) => Promise<EngineExports>;

/** An engine on this very thread. */
export interface LocalEngine {
  /** The requested thread count, capped at the engine's limit. */
  readonly threads: number;
  handleRequest(request: string): string;
  getMemoryBytes(): number;
  /** Ends its helper threads. */
  stopThreads(): void;
}

/** Emscripten's `instantiateWasm` hook for code that is already compiled. It has no way to fail but `failed`. */
export function createInstantiateHook(
  module: WebAssembly.Module,
  onError?: (error: unknown) => void,
): InstantiateWasm {
  return (imports, receive) => {
    void WebAssembly.instantiate(module, imports)
      .then((instance) => receive(instance, module))
      .catch(onError);
    return {};
  };
}

function callEngine(engine: EngineExports, request: string): string {
  const getHeap = (): Uint8Array => new Uint8Array(engine.wasmMemory.buffer);
  const bytes = new TextEncoder().encode(request);
  const address = engine._malloc(bytes.length + 1);
  if (address === 0) {
    return JSON.stringify({ code: "out_of_memory", error: "There is not enough memory for that request." });
  }
  getHeap().set(bytes, address);
  getHeap()[address + bytes.length] = 0;
  const start = engine._hustings_call(address);
  engine._free(address);
  // A copy, because TextDecoder rejects shared memory.
  return new TextDecoder().decode(getHeap().slice(start, getHeap().indexOf(0, start)));
}

/** Starts the engine, and its helper threads if `threads` is above 1. */
export async function startLocalEngine(
  create: EngineFactory,
  module: WebAssembly.Module,
  threads: number,
  settings: Omit<EngineSettings, "instantiateWasm"> = {},
): Promise<LocalEngine> {
  const engine = await new Promise<EngineExports>((resolve, reject) => {
    create({ ...settings, instantiateWasm: createInstantiateHook(module, reject) }).then(resolve, reject);
  });
  return {
    threads: engine._hustings_warm(threads),
    handleRequest: (request) => callEngine(engine, request),
    getMemoryBytes: () => engine.wasmMemory.buffer.byteLength,
    stopThreads: () => engine.PThread?.terminateAllThreads(),
  };
}
