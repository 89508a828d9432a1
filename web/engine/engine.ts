// What every user of the engine sees, wherever it runs.

import type { Requests } from "./messages.ts";

export interface Engine {
  /** The most threads that a request can use. */
  readonly threads: number;
  /** One request, as JSON or from formatRequest, to its JSON response. Requests are answered in the order sent. */
  sendJson(request: string): Promise<string>;
  /** The size of its WebAssembly memory, which never shrinks. */
  getMemoryBytes(): number;
  close(): void;
}

/** A fault in what the user supplied. Its message names the cause. */
export class InputError extends Error {
  override name = "InputError";
}

/** A message in which any member may be left at its default. */
export type DeepPartial<T> = T extends (infer Item)[]
  ? DeepPartial<Item>[]
  : T extends object
    ? { [Key in keyof T]?: DeepPartial<T[Key]> | undefined }
    : T;

export type Op = keyof Requests;
export type Args<Name extends Op> = DeepPartial<Requests[Name]["args"]>;
export type Reply<Name extends Op> = Requests[Name]["reply"];

export interface EngineResponse<Value> {
  value: Value;
  /** The value as readable text, if that was asked for and the request has such a form. */
  report?: string;
  warnings: string[];
}

export interface ErrorResponse {
  /** As in src/api/error_code.hpp. */
  code: "invalid_input" | "unsupported_request" | "out_of_memory" | "internal";
  error: string;
}

/** Which forms of the reply to give. `value: false` leaves the value out of a response that has a report. */
export interface ReplyForms {
  report?: boolean;
  value?: boolean;
}

/** Precedes each attachment of a request. JSON never contains it. */
export const RECORD_SEPARATOR = "\x1e";
const MIN_ATTACHMENT_LENGTH = 4096;

/** Encodes a request. Long strings follow its JSON as attachments (src/api/dispatch.cpp), which need no parsing. */
export function formatRequest<Name extends Op>(op: Name, args: Args<Name>, forms: ReplyForms = {}): string {
  let attachments = "";
  let stringIndex = -1;
  const json = JSON.stringify({ op, args, ...forms }, (_, value: unknown) => {
    if (typeof value !== "string") return value;
    stringIndex++;
    if (value.length < MIN_ATTACHMENT_LENGTH || value.includes(RECORD_SEPARATOR) || value.includes("\0"))
      return value;
    attachments += `${RECORD_SEPARATOR}${stringIndex}:${value}`;
    return "";
  });
  return json + attachments;
}

/** Sends one request. Throws InputError if the engine rejects it. */
export async function sendRequest<Name extends Op>(
  engine: Engine,
  op: Name,
  args: Args<Name>,
  forms: ReplyForms = {},
): Promise<EngineResponse<Reply<Name>>> {
  const text = await engine.sendJson(formatRequest(op, args, forms));
  const response = JSON.parse(text) as EngineResponse<Reply<Name>> | ErrorResponse;
  if ("error" in response) throw new (response.code === "internal" ? Error : InputError)(response.error);
  return response;
}

/** The date in UTC. A forecast reads no clock, so that a published summary cannot go stale. */
export const getTodayUtc = (): string => new Date().toISOString().slice(0, 10);
