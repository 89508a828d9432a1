// The engine in a browser: a Worker, with threads where the page is cross-origin isolated.

import type { Engine } from "./engine.ts";
import { superviseEngine } from "./supervisor.ts";
import type { WorkerReply, WorkerStartMessage } from "./worker.ts";

type EngineBuild = `${"single" | "threads"}${"" | "-lean"}`;

/** Where files come from, by their names in dist/. Only the build in use is asked for. */
export interface AssetSource {
  readBytes(name: string): Promise<Uint8Array<ArrayBuffer>>;
  /** The file's address, if the page may start a Worker from it. */
  getWorkerUrl(name: string): string | undefined;
}

const MEGABYTE = 2 ** 20;
/** More helpers than this cost more to start than they save on a forecast. */
const MAX_BROWSER_THREADS = 8;

/** Shared memory is reserved up to its ceiling at once, and iOS rejects a large one. */
function getSharedMemoryLimit(): number {
  return (navigator.maxTouchPoints > 0 ? 256 : 1024) * MEGABYTE;
}

async function getWorkerScriptUrl(files: AssetSource, name: string): Promise<string> {
  return (
    files.getWorkerUrl(name) ??
    URL.createObjectURL(new Blob([await files.readBytes(name)], { type: "text/javascript" }))
  );
}

async function startBuild(files: AssetSource, build: EngineBuild, threads: number): Promise<Engine> {
  const code = files.readBytes(`engine-${build}.wasm`);
  code.catch(() => undefined); // it is awaited below, once the Worker is loading too
  const script = await getWorkerScriptUrl(files, `worker-${build}.js`);
  const worker = new Worker(script);
  const pendingRequests: { resolve(response: string): void; reject(error: Error): void }[] = [];
  let status = { threads, memoryBytes: 0 };
  let terminationError: Error | undefined;

  const terminateWorker = (reason: string): void => {
    terminationError ??= new Error(reason);
    worker.terminate();
    for (const request of pendingRequests.splice(0)) request.reject(terminationError);
  };
  const postRequest = (message: WorkerStartMessage | string): Promise<string> =>
    new Promise((resolve, reject) => {
      if (terminationError) throw terminationError;
      worker.postMessage(message);
      pendingRequests.push({ resolve, reject });
    });
  worker.onerror = (event) =>
    terminateWorker(`The engine stopped: ${event.message || "its script did not load"}.`);
  worker.onmessage = ({ data }: MessageEvent<WorkerReply>) => {
    if ("crash" in data) return terminateWorker(`The engine stopped: ${data.crash}.`);
    status = data;
    pendingRequests.shift()?.resolve(data.response);
  };

  const shared = threads > 1 && { shared: { script, maximumBytes: getSharedMemoryLimit() } };
  try {
    await postRequest({ code: await code, threads, ...shared });
  } catch (error) {
    worker.terminate();
    throw error;
  }
  return {
    threads: status.threads,
    sendJson: postRequest,
    getMemoryBytes: () => status.memoryBytes,
    close: () => terminateWorker("The engine was closed."),
  };
}

/** The threads that this page can use. */
export function getUsableThreadCount(): number {
  return crossOriginIsolated ? Math.min(navigator.hardwareConcurrency, MAX_BROWSER_THREADS) : 1;
}

/**
 * Starts the threads build if it can run here, and otherwise the other. Both give the same numbers. With `lean`,
 * it starts with less than half the download, and loads the rest when a request needs it.
 */
export function startEngine(
  files: AssetSource,
  threads = getUsableThreadCount(),
  { lean = false } = {},
): Promise<Engine> {
  return superviseEngine((isLean) => {
    const size = isLean ? "-lean" : "";
    const startSingleThreaded = (): Promise<Engine> => startBuild(files, `single${size}`, 1);
    return threads > 1 && crossOriginIsolated
      ? startBuild(files, `threads${size}`, threads).catch(startSingleThreaded)
      : startSingleThreaded();
  }, lean);
}
