// Downloads from one server, with a back-off that all concurrent requests share.

import { setTimeout as sleep } from "node:timers/promises";

export interface DownloadOptions {
  /** Timeout for the response headers. */
  responseTimeoutMs: number;
  /** Delay before the first retry when the server sends no Retry-After; it doubles with each attempt. */
  retryDelayMs: number;
  /** Limit on the total back-off of one run. */
  maxBackoffMs: number;
  /** Receives a line whenever the downloads pause. */
  log: (line: string) => void;
}

export class DownloadError extends Error {}

const TRANSFER_TIMEOUT_MS = 120_000;
const MAX_ATTEMPTS = 5;

const isRetryableStatus = (status: number) => status === 408 || status === 429 || status >= 500;
const formatSeconds = (milliseconds: number) => `${String(Math.ceil(milliseconds / 1000))} s`;

/** Returns the delay in milliseconds of a Retry-After header, which holds seconds or an HTTP date. */
export function parseRetryAfter(header: string | null, now = Date.now()): number | undefined {
  if (header === null) return undefined;
  const delayMs = /^\d+$/.test(header) ? 1000 * Number(header) : Date.parse(header) - now;
  return Number.isNaN(delayMs) ? undefined : Math.max(0, delayMs);
}

interface Failure {
  reason: string;
  /** Undefined if no response arrived. */
  status?: number;
  retryAfterMs?: number | undefined;
}

async function requestOnce(url: string, responseTimeoutMs: number): Promise<Buffer | Failure> {
  const responseTimeout = new AbortController();
  const timer = setTimeout(() => {
    responseTimeout.abort();
  }, responseTimeoutMs);
  try {
    const signal = AbortSignal.any([responseTimeout.signal, AbortSignal.timeout(TRANSFER_TIMEOUT_MS)]);
    const response = await fetch(url, { signal });
    clearTimeout(timer);
    if (response.ok) return Buffer.from(await response.arrayBuffer());
    await response.body?.cancel();
    return {
      reason: `its server answered ${String(response.status)}`,
      status: response.status,
      retryAfterMs: parseRetryAfter(response.headers.get("retry-after")),
    };
  } catch {
    clearTimeout(timer);
    return { reason: "its server cannot be reached" };
  }
}

/** Returns a function that downloads a URL, or rejects with DownloadError. */
export function makeDownloader(options: DownloadOptions): (url: string) => Promise<Buffer> {
  let resumeTime = 0;
  let totalBackoffMs = 0;
  let hasResponded = false;
  /** Once set, no further request is sent. */
  let stopReason: string | undefined;

  const scheduleRetry = ({ reason, retryAfterMs }: Failure, attempt: number) => {
    const delayMs = Math.max(retryAfterMs ?? 0, options.retryDelayMs * 2 ** (attempt - 1));
    const extensionMs = Math.max(0, Date.now() + delayMs - Math.max(resumeTime, Date.now()));
    if (attempt === MAX_ATTEMPTS || totalBackoffMs + extensionMs > options.maxBackoffMs) {
      stopReason ??= retryAfterMs
        ? `${reason} and asked for a wait of ${formatSeconds(retryAfterMs)}`
        : reason;
      return;
    }
    if (resumeTime <= Date.now())
      options.log(`A download is retried in ${formatSeconds(delayMs)}: ${reason}.`);
    totalBackoffMs += extensionMs;
    resumeTime = Math.max(resumeTime, Date.now() + delayMs);
  };

  return async (url) => {
    for (let attempt = 1; ; attempt++) {
      while (stopReason === undefined && Date.now() < resumeTime) await sleep(resumeTime - Date.now());
      if (stopReason !== undefined) throw new DownloadError(stopReason);
      const outcome = await requestOnce(url, options.responseTimeoutMs);
      hasResponded ||= Buffer.isBuffer(outcome) || outcome.status !== undefined;
      if (Buffer.isBuffer(outcome)) return outcome;
      if (outcome.status !== undefined && !isRetryableStatus(outcome.status))
        throw new DownloadError(outcome.reason);
      // A server that has never responded means an offline machine, which must not wait.
      if (hasResponded) scheduleRetry(outcome, attempt);
      else stopReason = outcome.reason;
    }
  };
}
