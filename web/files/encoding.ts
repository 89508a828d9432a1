// Text that is not UTF-8. This module is loaded on first use.

import { analyse } from "chardet";

const SAMPLE_BYTES = 65_536;

/** What Excel and Windows save. TextDecoder reads the last two as Windows-1252. */
const ENCODINGS = ["UTF-8", "UTF-16LE", "UTF-16BE", "windows-1252", "ISO-8859-1", "ASCII"];

export function decodeLegacyText(bytes: Uint8Array): string {
  const match = analyse(bytes.subarray(0, SAMPLE_BYTES)).find(({ name }) => ENCODINGS.includes(name));
  return new TextDecoder(match?.name).decode(bytes);
}
