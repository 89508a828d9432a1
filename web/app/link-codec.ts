// JSON in a URL fragment: deflated, with a checksum, in base64url.

import { zlibSync } from "fflate";
import { InputError } from "../engine/engine.ts";
import { decodeBase64, encodeBase64 } from "../site/base64.ts";

/** The most characters of data in one link. Browsers take far more, but mail clients and CMSs may not. */
export const MAX_LINK_DATA_LENGTH = 16_000;
/** No JSON that is longer compresses enough. */
const MAX_JSON_LENGTH = 100 * MAX_LINK_DATA_LENGTH;
const FORMAT = 1;

/** Undefined if the result would exceed MAX_LINK_DATA_LENGTH. */
export function encodeLinkValue(value: object): string | undefined {
  const json = JSON.stringify({ ...value, format: FORMAT });
  if (json.length > MAX_JSON_LENGTH) return undefined;
  const base64 = encodeBase64(zlibSync(new TextEncoder().encode(json), { level: 9 }));
  const text = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return text.length <= MAX_LINK_DATA_LENGTH ? text : undefined;
}

export async function decodeLinkValue<Value extends object>(text: string): Promise<Value> {
  let value: Value & { format: number };
  try {
    if (text.length > MAX_LINK_DATA_LENGTH) throw new RangeError(`data has ${text.length} characters.`);
    const compressed = new Blob([decodeBase64(text.replaceAll("-", "+").replaceAll("_", "/"))]);
    // Unlike fflate, the platform's decompressor verifies the checksum.
    value = (await new Response(
      compressed.stream().pipeThrough(new DecompressionStream("deflate")),
    ).json()) as typeof value;
    if (value.format <= FORMAT) return value;
  } catch (error) {
    throw new InputError(
      "This link is damaged: its data is cut short or garbled. Check that the whole of it was copied.",
      { cause: error },
    );
  }
  throw new InputError("This link was made by a newer version of Hustings, and cannot be opened here.");
}
