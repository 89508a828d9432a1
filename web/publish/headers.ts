// The response headers that get a site the best from browsers, in the forms that the usual hosts read.
// A site works without any of them, on one thread.

/** COOP and COEP isolate a page of its own. Document-Isolation-Policy does so for a frame, in Chromium. */
export const ISOLATION_HEADERS: Record<string, string> = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
  "Document-Isolation-Policy": "isolate-and-credentialless",
  "Cross-Origin-Resource-Policy": "cross-origin",
  "X-Content-Type-Options": "nosniff",
};

/** The directory whose files are named by their content, and so never change. */
export const HASHED_DIRECTORY = "assets/";
export const IMMUTABLE_CACHE_CONTROL = "public, max-age=31536000, immutable";

export function createHeaderFiles(): Record<string, string> {
  // A sandboxed frame has no origin, so even its own files are cross-origin to it.
  const headers = Object.entries({ ...ISOLATION_HEADERS, "Access-Control-Allow-Origin": "*" });
  const vercel = [
    { source: "/(.*)", headers: headers.map(([key, value]) => ({ key, value })) },
    {
      source: `/${HASHED_DIRECTORY}(.*)`,
      headers: [{ key: "Cache-Control", value: IMMUTABLE_CACHE_CONTROL }],
    },
  ];
  const joinLines = (...all: string[]): string => `${all.join("\n")}\n`;
  return {
    _headers: joinLines(
      "/*",
      ...headers.map(([name, value]) => `  ${name}: ${value}`),
      `/${HASHED_DIRECTORY}*`,
      `  Cache-Control: ${IMMUTABLE_CACHE_CONTROL}`,
    ),
    "vercel.json": joinLines(JSON.stringify({ headers: vercel }, null, 2)),
    ".htaccess": joinLines(
      "AddType application/wasm .wasm",
      "AddType application/manifest+json .webmanifest",
      "<IfModule mod_headers.c>",
      ...headers.map(([name, value]) => `  Header set ${name} "${value}"`),
      '  Header set Cache-Control "no-cache"',
      `  Header set Cache-Control "${IMMUTABLE_CACHE_CONTROL}" "expr=%{REQUEST_URI} =~ m#/${HASHED_DIRECTORY}[^/]+$#"`,
      "</IfModule>",
      "<IfModule mod_deflate.c>",
      "  AddOutputFilterByType DEFLATE text/html text/css text/javascript application/javascript application/json application/wasm font/ttf",
      "</IfModule>",
    ),
  };
}
