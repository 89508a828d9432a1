// An engine that replaces its Worker when it must, and restores its locale and elections in the new one: after a crash, and
// when the lean build (src/programs/lean_routes.cpp) is sent a request that only the full one has.

import { type Engine, type ErrorResponse, RECORD_SEPARATOR } from "./engine.ts";

const ELECTION_REQUEST = /^\{"op":"(open|close)"/;

/** `startWorker` starts an engine whose `sendJson` rejects once its Worker has stopped. */
export async function superviseEngine(
  startWorker: (isLean: boolean) => Promise<Engine>,
  startsLean: boolean,
): Promise<Engine> {
  let isLean = startsLean;
  let engine = await startWorker(isLean);
  let isClosed = false;
  let localeRequest: string | undefined;
  /** The request that opened each election that is still open, by its key. */
  const openRequests = new Map<string, string>();

  async function replaceWorker(isNextLean: boolean): Promise<void> {
    const next = await startWorker(isNextLean);
    if (localeRequest) await next.sendJson(localeRequest);
    for (const request of openRequests.values()) await next.sendJson(request);
    engine.close();
    [engine, isLean] = [next, isNextLean];
    if (isClosed) engine.close();
  }

  async function handleRequest(request: string): Promise<string> {
    // One retry: a request that crashes the new Worker too fails, and the next request starts another.
    const response = await engine.sendJson(request).catch(async (error: unknown) => {
      if (isClosed) throw error;
      await replaceWorker(isLean);
      return engine.sendJson(request);
    });
    if (request.startsWith('{"op":"use-locale"')) localeRequest = request;
    const op = ELECTION_REQUEST.exec(request)?.[1];
    const { code } = response.startsWith('{"code"') ? (JSON.parse(response) as ErrorResponse) : {};
    if (isLean && code === "unsupported_request") {
      await replaceWorker(false);
      return handleRequest(request);
    }
    if (op && code === undefined) {
      const [json = ""] = request.split(RECORD_SEPARATOR, 1);
      const { election } = (JSON.parse(json) as { args: { election: string } }).args;
      if (op === "open") openRequests.set(election, request);
      else openRequests.delete(election);
    }
    return response;
  }

  let lastResponse: Promise<unknown> = Promise.resolve();
  return {
    threads: engine.threads,
    sendJson(request) {
      const response = lastResponse.then(() => handleRequest(request));
      lastResponse = response.catch(() => undefined);
      return response;
    },
    getMemoryBytes: () => engine.getMemoryBytes(),
    close() {
      isClosed = true;
      engine.close();
    },
  };
}
