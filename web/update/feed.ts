// Downloading a feed, and recognising an incomplete copy.

import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../engine/engine.ts";
import { checkFileSize } from "../files/table.ts";

export interface FeedOptions {
  /** For each attempt, from the request to the last byte. */
  timeoutSeconds: number;
  retryCount: number;
}

const FIRST_RETRY_MS = 500;
const MAX_RETRY_MS = 30_000;
/** A feed with a smaller fraction of the last copy's rows is taken to be truncated. */
const MIN_ROW_FRACTION = 0.9;

class HttpStatusError extends Error {
  readonly response: Response;
  constructor(response: Response) {
    super(`the server answered ${response.status}`);
    this.response = response;
  }
}

async function downloadOnce(url: string, timeoutSeconds: number): Promise<Buffer> {
  const response = await fetch(url, {
    cache: "no-store",
    signal: AbortSignal.timeout(Math.ceil(1000 * timeoutSeconds)),
  });
  if (!response.ok) {
    await response.body?.cancel();
    throw new HttpStatusError(response);
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    checkFileSize("the response", (size += chunk.length));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function describeFailure(error: Error, timeoutSeconds: number): string {
  if (error.name === "TimeoutError") return `there was no complete response within ${timeoutSeconds} s`;
  return error.cause instanceof Error ? `the connection failed (${error.cause.message})` : error.message;
}

/** Retries with exponential backoff, or after Retry-After. Throws an InputError that omits the URL, which may be secret. */
export async function downloadFeed(
  url: string,
  { timeoutSeconds, retryCount }: FeedOptions,
): Promise<Buffer> {
  const parsed = URL.parse(url);
  if (!parsed || !/^https?:$/.test(parsed.protocol) || parsed.username || parsed.password)
    throw new InputError("its feed is not an http or https URL without credentials");
  for (let attempt = 0; ; attempt++) {
    try {
      return await downloadOnce(url, timeoutSeconds);
    } catch (error) {
      const response = error instanceof HttpStatusError ? error.response : undefined;
      const isPermanent = response
        ? response.status < 500 && ![408, 429].includes(response.status)
        : error instanceof InputError;
      if (isPermanent || attempt >= retryCount)
        throw new InputError(describeFailure(error as Error, timeoutSeconds).replace(/\.$/, ""), {
          cause: error,
        });
      const delay = 1000 * Number(response?.headers.get("retry-after")) || FIRST_RETRY_MS * 2 ** attempt;
      await sleep(Math.min(delay, MAX_RETRY_MS));
    }
  }
}

/** Why a table looks truncated, if it does. Both arguments are tab-separated text, as the engine reads it. */
export function findTruncation(text: string, previousText = ""): string | undefined {
  const splitRows = (table: string): string[] => table.split("\n").filter((row) => row.trim() !== "");
  const countCells = (row = ""): number => row.split("\t").length;
  const [rows, previousRows] = [splitRows(text), splitRows(previousText)];
  if (rows.length === 0) return "it is empty";
  const isPrefix = previousText.startsWith(text) && text.trimEnd() !== previousText.trimEnd();
  if (isPrefix || rows.length < MIN_ROW_FRACTION * previousRows.length)
    return `it has ${rows.length} rows and the last copy has ${previousRows.length}, so it looks truncated (if it is not, delete the copy)`;
  const isLastRowShort = countCells(rows.at(-1)) < countCells(rows.at(-2));
  if (!text.endsWith("\n") && (isLastRowShort || previousText.endsWith("\n")))
    return "its last row looks incomplete (if it is not, delete the copy)";
  return undefined;
}
