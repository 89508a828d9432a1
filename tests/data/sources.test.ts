import assert from "node:assert/strict";
import { existsSync, mkdirSync, mkdtempDisposableSync, readdirSync, writeFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import { parseRetryAfter } from "../../scripts/data/download.ts";
import {
  getDefaultFetchOptions,
  makeFetcher,
  MissingSourceError,
  type FetchOptions,
} from "../../scripts/data/fetch.ts";
import { listElectionIds, buildDirectories } from "../../scripts/data/directories.ts";
import { readSourceLock } from "../../scripts/data/source-lock.ts";
import { skipUnlessInstalled } from "../support/cli.ts";

// The SHA-256 of "abc" is the first example in FIPS 180.
const PIN = {
  title: "Letters",
  publisher: "Nobody",
  licence: "",
  repository: "owner/repo",
  commit: "c0ffee",
  path: "a directory/abc #1.csv",
  sha256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
  same_as_upstream: true,
};
const LOCK = { "abc.csv": PIN, "retyped.csv": { ...PIN, same_as_upstream: false } };

async function startMockServer(t: TestContext, handleRequest: RequestListener) {
  const temporary = mkdtempDisposableSync(join(tmpdir(), "hustings-sources-"));
  const root = temporary.path;
  const requests: string[] = [];
  const logLines: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url ?? "");
    handleRequest(request, response);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => {
    server.closeAllConnections();
    server.close();
    temporary.remove();
  });
  const upstream = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const options: FetchOptions = {
    cache: join(root, "cache"),
    mirror: join(root, "mirror"),
    upstream,
    responseTimeoutMs: 5000,
    retryDelayMs: 1,
    maxBackoffMs: 10_000,
    log: (line) => logLines.push(line),
  };
  mkdirSync(options.mirror);
  return { root, options, requests, logLines };
}

test("every file in the lock is pinned to a commit and a hash, and credited", () => {
  const pins = Object.entries(readSourceLock());
  assert.ok(pins.length > 100);
  for (const [name, pin] of pins) {
    assert.match(pin.sha256, /^[0-9a-f]{64}$/, name);
    assert.ok(pin.title && pin.publisher, name);
    if (pin.same_as_upstream)
      assert.match(`${pin.repository} ${pin.commit}`, /^[\w.-]+\/[\w.-]+ [0-9a-f]{40}$/, name);
  }
});

test("a file in the mirror is not downloaded", async (t) => {
  const { options, requests } = await startMockServer(t, (_, response) => response.end("abc"));
  writeFileSync(join(options.mirror, "abc.csv"), "abc");
  assert.equal(String(await makeFetcher(LOCK, options)("abc.csv")), "abc");
  assert.deepEqual(requests, []);
});

test("a changed mirror file is ignored in favour of a download, which is then cached by its hash", async (t) => {
  const { options, requests } = await startMockServer(t, (_, response) => response.end("abc"));
  writeFileSync(join(options.mirror, "abc.csv"), "abd");
  for (const fetch of [makeFetcher(LOCK, options), makeFetcher(LOCK, options)]) {
    assert.equal(String(await fetch("abc.csv")), "abc");
  }
  assert.deepEqual(requests, ["/owner/repo/c0ffee/a%20directory/abc%20%231.csv"]);
  assert.deepEqual(readdirSync(options.cache), [PIN.sha256]);
});

test("a download with another hash is rejected and not cached", async (t) => {
  const { options } = await startMockServer(t, (_, response) => response.end("abd"));
  await assert.rejects(makeFetcher(LOCK, options)("abc.csv"), /abc.csv .* another hash/);
  assert.equal(existsSync(options.cache), false);
});

test("a request with no response times out", async (t) => {
  const { options } = await startMockServer(t, () => undefined);
  await assert.rejects(
    makeFetcher(LOCK, { ...options, responseTimeoutMs: 50 })("abc.csv"),
    MissingSourceError,
  );
});

test("a retyped file is never requested from the server", async (t) => {
  const { options, requests } = await startMockServer(t, (_, response) => response.end("abc"));
  await assert.rejects(makeFetcher(LOCK, options)("retyped.csv"), /no upstream copy/);
  assert.deepEqual(requests, []);
});

test("without any data the example is still built, and one line names the rest", async (t) => {
  const { root, options } = await startMockServer(t, (_, response) => response.writeHead(404).end());
  const { builtIds, warning } = await buildDirectories(listElectionIds(), root, options);
  assert.deepEqual(builtIds, ["example"]);
  assert.deepEqual(readdirSync(join(root, "data")), ["example"]);
  assert.match(
    warning,
    /^Left out uk-next, uk-2024, .*wa-2021.* because a source is unavailable: .*answered 404[^\n]*$/,
  );
});

test("Retry-After is read as seconds or as an HTTP date", () => {
  const now = Date.UTC(2015, 9, 21, 7, 27, 30);
  assert.equal(parseRetryAfter("120", now), 120_000);
  assert.equal(parseRetryAfter("Wed, 21 Oct 2015 07:28:00 GMT", now), 30_000);
  assert.equal(parseRetryAfter("soon", now), undefined);
});

test("a download that gets 429 is retried no sooner than Retry-After, and the pause is logged", async (t) => {
  let reopenTime: number | undefined;
  const { options, requests, logLines } = await startMockServer(t, (_, response) => {
    reopenTime ??= Date.now() + 1000;
    if (Date.now() < reopenTime) response.writeHead(429, { "retry-after": "1" }).end();
    else response.end("abc");
  });
  assert.equal(String(await makeFetcher(LOCK, options)("abc.csv")), "abc");
  assert.equal(requests.length, 2);
  assert.deepEqual(logLines, ["A download is retried in 1 s: its server answered 429."]);
});

test("server errors and dropped connections are retried, up to five attempts", async (t) => {
  let failureCount = 4;
  const { options, requests } = await startMockServer(t, (_, response) => {
    if (failureCount-- <= 0) response.end("abc");
    else if (failureCount % 2 === 1) response.writeHead(503).end();
    else response.destroy();
  });
  assert.equal(String(await makeFetcher(LOCK, options)("abc.csv")), "abc");
  failureCount = 6;
  await assert.rejects(makeFetcher(LOCK, { ...options, cache: `${options.cache}-2` })("abc.csv"), /503/);
  assert.equal(requests.length, 10);
});

test(
  "a rate limit leaves the first election complete, and the next build downloads only the rest",
  skipUnlessInstalled("uk-next", "us-2020", "wa-2021"),
  async (t) => {
    const lock = readSourceLock();
    const readPinned = makeFetcher(lock, { ...getDefaultFetchOptions(), upstream: "off" });
    const servedNames: string[] = [];
    let quota = 20;
    const { root, options, requests } = await startMockServer(t, (request, response) => {
      const [name = ""] =
        Object.entries(lock).find(
          ([, pin]) =>
            pin.same_as_upstream &&
            decodeURIComponent(request.url ?? "") === `/${pin.repository}/${pin.commit}/${pin.path}`,
        ) ?? [];
      if (quota-- <= 0) return void response.writeHead(429, { "retry-after": "3600" }).end();
      servedNames.push(name);
      void readPinned(name).then((bytes) => response.end(bytes));
    });
    const ids = listElectionIds().filter((id) => ["us-2020", "uk-next", "wa-2021"].includes(id));

    const first = await buildDirectories(ids, root, options);
    assert.deepEqual(first.builtIds, ["uk-next"]);
    assert.match(first.warning, /answered 429 and asked for a wait of 3600 s.*next build resumes/);
    assert.ok(requests.length <= 22, "only requests already in flight follow the rejection");

    quota = Infinity;
    assert.deepEqual(await buildDirectories(ids, root, options), { builtIds: ids, warning: "" });
    assert.deepEqual(servedNames, [...new Set(servedNames)]);
  },
);
