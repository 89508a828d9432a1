// A small web server for looking at a site on one's own machine.

import { readFile, realpath } from "node:fs/promises";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, sep } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";
import { IMMUTABLE_CACHE_CONTROL, HASHED_DIRECTORY, ISOLATION_HEADERS } from "./headers.ts";
import type { FileContent, Site } from "./site-types.ts";

/** The file at a path such as "assets/a.js", if there is one. */
export type FileSource = (path: string) => Promise<FileContent | undefined>;

const MIME_TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".ttf": "font/ttf",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
};

/** Brotli at about the strength that hosts use as they send. */
const ENCODERS: Record<string, (content: FileContent) => Promise<Buffer>> = {
  br: (content) => promisify(brotliCompress)(content, { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } }),
  gzip: promisify(gzip),
};

export function createSiteSource(site: Site): FileSource {
  return async (path) => site.get(path)?.();
}

/** The files in a directory, read afresh each time: no hidden ones, and none that a link leads out to. */
export function createDirectorySource(directory: string): FileSource {
  return async (path) => {
    if (path.split(/[/\\]/).some((part) => part.startsWith("."))) return undefined;
    try {
      const [top, file] = await Promise.all([realpath(directory), realpath(join(directory, path))]);
      return file.startsWith(top + sep) ? await readFile(file) : undefined;
    } catch {
      return undefined;
    }
  };
}

function getRequestPath({ url = "/" }: IncomingMessage): string | undefined {
  try {
    return decodeURIComponent(url.replace(/\?.*/, "")).replace(/\/$/, "/index.html").slice(1);
  } catch {
    return undefined;
  }
}

async function handleRequest(
  source: FileSource,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const sendError = (status: number, message: string): void =>
    void response.writeHead(status, { "Content-Type": "text/plain" }).end(message);
  // Another site could otherwise point a name of its own at this machine, and read what is served.
  if (!/^(localhost|127\.0\.0\.1)(:\d+)?$/.test(request.headers.host ?? ""))
    return sendError(403, "Use localhost.");
  if (request.method !== "GET" && request.method !== "HEAD")
    return sendError(405, "Only GET and HEAD are served.");
  const path = getRequestPath(request);
  const content = path && (await source(path));
  if (path && content === undefined && (await source(`${path}/index.html`)) !== undefined) {
    const location = request.url?.replace(/^\/*([^?]*)/, "/$1/");
    return void response.writeHead(302, { Location: location }).end();
  }
  if (!path || content === undefined) return sendError(404, "There is no such file.");
  const encoding = Object.keys(ENCODERS).find((name) => request.headers["accept-encoding"]?.includes(name));
  const ready =
    encoding === "br" && path.startsWith(HASHED_DIRECTORY) ? await source(`${path}.br`) : undefined;
  const body = ready ?? (await ENCODERS[encoding ?? ""]?.(content)) ?? content;
  response.writeHead(200, {
    "Content-Type": MIME_TYPES[extname(path)] ?? "text/plain; charset=utf-8",
    "Content-Length": Buffer.byteLength(body),
    "Cache-Control": path.startsWith(HASHED_DIRECTORY) ? IMMUTABLE_CACHE_CONTROL : "no-cache",
    ...(encoding && { "Content-Encoding": encoding }),
  });
  response.end(body);
}

/** Listens on loopback only. Port 0 takes any that is free. */
export function startServer(
  source: FileSource,
  port: number,
  headers = ISOLATION_HEADERS,
): Promise<{ server: Server; url: string }> {
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    handleRequest(source, request, response).catch((error: unknown) => {
      console.error(error);
      response.writeHead(500).end();
    });
  });
  return new Promise((resolve, reject) => {
    server.once("error", reject).listen(port, "127.0.0.1", () => {
      resolve({ server, url: `http://localhost:${(server.address() as AddressInfo).port}/` });
    });
  });
}
