// Files in and out of the page.

import { encodeBase64 } from "../site/base64.ts";

const PNG_SCALE = 2;
const REVOKE_AFTER_MS = 60_000;
const MIME_TYPES: Record<string, string> = {
  csv: "text/csv",
  svg: "image/svg+xml",
  json: "application/json",
};

export function saveFile(name: string, parts: BlobPart[]): void {
  const type = MIME_TYPES[name.split(".").at(-1) ?? ""] ?? "application/octet-stream";
  const href = URL.createObjectURL(new Blob(parts, { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MS);
}

/** Puts the fonts inside a chart's SVG, so that it looks the same wherever it is opened. */
export function embedFonts(svg: string, fonts: Map<number, Uint8Array>): string {
  const faces = [...fonts]
    .filter(([weight]) => weight === 400 || svg.includes(`font-weight="${weight}"`))
    .map(([weight, font]) => {
      const data = encodeBase64(font);
      return `@font-face{font-family:Inter;font-weight:${weight};src:url(data:font/ttf;base64,${data})}`;
    });
  return svg.replace("</title>", () => `</title>\n<style>${faces.join("")}</style>`);
}

export async function convertSvgToPng(svg: string, scale = PNG_SCALE): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = image.width * scale;
  canvas.height = image.height * scale;
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error("The picture could not be made.");
  return png;
}

/** Opens the file picker, for a directory if `folder` is set. Resolves to no files if it is cancelled. */
export function pickFiles({ folder = false, accept = "" } = {}): Promise<File[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, accept });
  input.webkitdirectory = folder;
  input.style.display = "none";
  // iOS Safari may never fire `change` on an input that is not in the document.
  document.body.append(input);
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => {
      resolve([...(input.files ?? [])]);
      input.remove();
    };
    input.click();
  });
}

/** What was last dropped on the page. A directory is among the entries only. */
export const lastDrop: { files: File[]; entries: FileSystemEntry[] } = { files: [], entries: [] };

export function watchDrops(onDrop: () => void): void {
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    lastDrop.files = [...event.dataTransfer.files];
    lastDrop.entries = [...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    onDrop();
  });
}
