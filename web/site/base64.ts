// Base64 in ES2022, which lacks Uint8Array.prototype.toBase64.

const CHUNK_BYTES = 0x8000;

export function encodeBase64(bytes: Uint8Array): string {
  let binary = "";
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES)
    binary += String.fromCharCode.apply(
      null,
      bytes.subarray(start, start + CHUNK_BYTES) as unknown as number[],
    );
  return btoa(binary);
}

export function decodeBase64(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

export function encodeDataUrl(type: string, bytes: Uint8Array): string {
  return `data:${type};base64,${encodeBase64(bytes)}`;
}

export function decodeDataUrl(url: string): Uint8Array<ArrayBuffer> {
  return decodeBase64(url.slice(url.indexOf(",") + 1));
}
