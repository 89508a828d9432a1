import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { hash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { createDirectorySource, startServer } from "../../web/publish/server.ts";
import { assertInputError, runCliJson, CLI_PATH, createTempDirectory } from "../support/cli.ts";
import { createEditedExample } from "../support/elections.ts";

const read = (...path: string[]) => readFileSync(join(...path), "utf8");
const packedIn = (site: string) =>
  join(
    site,
    "assets",
    readdirSync(join(site, "assets")).find((name) => /^example-/.test(name))!,
  );

test("a site has hashed files, header files, oEmbed, a picture and the forecast's own headline", () => {
  const out = createTempDirectory();
  runCliJson("publish", "example", "--out", out, "--url", "https://example.org/poll");
  const page = read(out, "index.html");
  assert.ok(page.includes(`<h1>${runCliJson("forecast", "example").headline}</h1>`));
  assert.equal(page.match(/<th scope="row">/g)?.length, 59 + 2);
  assert.equal(new Set(page.match(/M-?\d+ -?\d+l9-5/g)).size, 59, "one distinct hexagon per seat");
  assert.match(page, /og:image" content="https:\/\/example.org\/poll\/preview.png"/);
  assert.match(JSON.parse(read(out, "oembed.json")).html, /^<iframe src="https:\/\/example.org\/poll\/"/);
  const picture = readFileSync(join(out, "preview.png"));
  assert.deepEqual([picture.readUInt32BE(16), picture.readUInt32BE(20)], [1200, 630]);
  for (const file of ["_headers", "vercel.json", ".htaccess"]) {
    assert.match(read(out, file), /Opener-Policy[^]*Embedder-Policy[^]*Document-Isolation-Policy/);
  }
  for (const name of readdirSync(join(out, "assets")).filter((each) =>
    /^style-.*css$|\.(wasm|json)$/.test(each),
  )) {
    const digest = hash("sha256", readFileSync(join(out, "assets", name)));
    assert.ok(name.includes(digest.slice(0, 12)), name);
  }
});

test("a rival that states no licence goes in only as its scores, unless asked for", () => {
  const seats = read(createEditedExample(), "result.csv")
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split(",")[0]);
  const directory = createEditedExample({
    "rival.csv": ["seat,alp,lib", ...seats.map((seat) => `${seat},0.75,0.25`)].join("\n"),
    "election.json": (text) => {
      const election = JSON.parse(text);
      for (const [name, licence] of [
        ["Closed", ""],
        ["Open", "CC BY 4.0"],
      ]) {
        election.tables.push({ kind: "rival", file: "rival.csv", name, source: { title: name, licence } });
      }
      return JSON.stringify(election);
    },
  });
  const out = createTempDirectory();
  const marks = (election: string) => runCliJson("score", election, "--sims", "1000");
  runCliJson("publish", directory, "--out", out, "--unlicensed");
  const whole = packedIn(out);
  assert.deepEqual(
    marks(whole).subjects.filter((name) => /Closed|Open/.test(name)),
    ["Closed", "Open"],
  );

  assert.deepEqual(runCliJson("publish", directory, "--out", out).withheld, ["Closed"]);
  assert.ok(!existsSync(whole), "the earlier edition is still there");
  const { subjects, league } = marks(packedIn(out));
  assert.ok(subjects.includes("Open") && !subjects.includes("Closed"));
  // Labor won 53 seats and lost 6: 53 x 0.25^2 + 6 x 0.75^2.
  assert.ok(Math.abs(league.rows.find(({ name }) => name === "Closed").theirs.brier_seats - 6.6875) < 1e-3);
});

test("publishing never replaces or removes a file that it did not write", () => {
  const out = createTempDirectory();
  writeFileSync(join(out, "results.csv"), "mine");
  runCliJson("publish", "example", "--out", out, "--single-file");
  runCliJson("publish", "example", "--out", out, "--single-file");
  assert.deepEqual(
    readdirSync(out).filter((name) => !name.startsWith(".")),
    ["index.html", "results.csv"],
  );

  const occupied = createTempDirectory();
  writeFileSync(join(occupied, "index.html"), "mine");
  assertInputError(["publish", "example", "--out", occupied], /index\.html is in the way/);
  assert.equal(read(occupied, "index.html"), "mine");
  assertInputError(["publish", "example"], /--out DIR/);
});

/** The path goes as it is written, where fetch would tidy it. */
async function statusOf(url: string, path: string, headers = {}) {
  const [response] = await once(
    get({ host: "127.0.0.1", port: new URL(url).port, path, headers }),
    "response",
  );
  return response.resume().statusCode;
}

test("the server listens on loopback, and serves nothing outside its directory", async (t) => {
  const [site, outside] = [createTempDirectory(), createTempDirectory()];
  writeFileSync(join(site, "index.html"), "page");
  writeFileSync(join(site, ".hidden"), "hidden");
  writeFileSync(join(outside, "other.txt"), "other");
  symlinkSync(outside, join(site, "link"));
  const { server, url } = await startServer(createDirectorySource(site), 0);
  t.after(() => server.close().closeAllConnections());
  assert.equal((server.address() as AddressInfo).address, "127.0.0.1");
  assert.equal(await statusOf(url, "/?a=b"), 200);
  const sibling = `${outside.split("/").at(-1)}/other.txt`;
  for (const path of [
    `/../${sibling}`,
    `/%2e%2e%2f${sibling}`,
    `/${outside}/other.txt`,
    "/link/other.txt",
    "/.hidden",
    "/%",
    "/%00",
  ]) {
    assert.equal(await statusOf(url, path), 404, path);
  }
  assert.equal(await statusOf(url, "/", { host: "elsewhere.example" }), 403);
  assertInputError(["serve", site, "--port", new URL(url).port], /already in use/);
});

test("serve prints its address, and sends the isolation headers", async (t) => {
  const child = spawn(process.execPath, [CLI_PATH, "serve", "example", "--port", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  t.after(() => child.kill());
  const [printed] = await once(child.stdout, "data");
  const response = await fetch(/http:\S+/.exec(String(printed))![0]);
  assert.equal(response.headers.get("cross-origin-opener-policy"), "same-origin");
  assert.equal(response.headers.get("cross-origin-embedder-policy"), "require-corp");
  assert.match(await response.text(), /Western Australia/);
});
