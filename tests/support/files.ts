import assert from "node:assert/strict";
import { hash } from "node:crypto";
import { existsSync, globSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

export const readText = (...path: string[]): string => readFileSync(join(...path), "utf8");

/** The digest of each file under `directory`, by relative path. Hidden files are left out. */
export function hashDirectory(directory: string): Record<string, string> {
  const paths = globSync("**", { cwd: directory }).filter((path) => statSync(join(directory, path)).isFile());
  return Object.fromEntries(
    paths.sort().map((path) => [path, hash("sha256", readFileSync(join(directory, path)))]),
  );
}

export function readPageManifest(site: string, page = "index.html") {
  return JSON.parse(/id="hustings-manifest">(.*?)<\/script>/.exec(readText(site, page))[1]);
}

/** Asserts that each page of a site is complete, and that each asset it names has the content that its path promises. */
export function assertSiteIsWhole(site: string): void {
  for (const page of ["index.html", "embed.html"]) {
    assert.match(readText(site, page), /<\/html>\s*$/);
    for (const [name, path] of Object.entries<string>(readPageManifest(site, page).files)) {
      assert.ok(existsSync(join(site, path)), path);
      if (/\.(wasm|json|ttf)$/.test(name))
        assert.ok(path.includes(hash("sha256", readFileSync(join(site, path))).slice(0, 12)), path);
    }
  }
}
