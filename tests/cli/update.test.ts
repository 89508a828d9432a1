import assert from "node:assert/strict";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertInputError, createTempDirectory, runCli, runCliJson } from "../support/cli.ts";
import { createEditedExample } from "../support/elections.ts";
import { FEED_HEADING, runCliAsync, startLocalFeed } from "../support/feed.ts";
import { hashDirectory, readText } from "../support/files.ts";

const ROWS = ["Acme,2021-03-01,900,61,39\n", "Acme,2021-03-05,800,62,38\n", "Bolt,2021-03-08,700,63,37\n"];

/** Labor's percentage in each poll that the example does not have. */
function listAddedShares(directory: string): number[] {
  const { polls } = runCliJson("polls", directory);
  return polls
    .filter(({ pollster }) => /Acme|Bolt/.test(pollster))
    .map(({ shares }) => Math.round(100 * shares.alp));
}

test("tables add up in place, twice is the same as once, and a corrected poll replaces its first version", () => {
  const directory = createEditedExample();
  const table = join(createTempDirectory(), "polls.csv");
  const update = (...rows: string[]) => {
    writeFileSync(table, FEED_HEADING + rows.join(""));
    return runCliJson("update", directory, table, "--strict").changed;
  };
  const original = readText(directory, "polls.csv");
  assert.equal(update(ROWS[0]), true);
  const once = hashDirectory(directory);
  assert.equal(update(ROWS[0]), false);
  assert.deepEqual(hashDirectory(directory), once);
  update(ROWS[1]);
  assert.deepEqual(listAddedShares(directory), [61, 62]);
  update(ROWS[0], ROWS[1].replace("62,38", "58,42"), ROWS[2]);
  assert.deepEqual(listAddedShares(directory), [61, 58, 63]);
  assert.equal(readdirSync(directory).filter((name) => name.startsWith("polls")).length, 2);
  assert.equal(readText(directory, "polls.csv"), original);
});

test("--strict exits 2 and changes nothing on a warning", () => {
  const directory = createEditedExample();
  const table = join(createTempDirectory(), "late.csv");
  writeFileSync(table, `${FEED_HEADING}${ROWS[0]}Bolt,2021-03-09,700,93,37\n`);
  const before = hashDirectory(directory);
  assertInputError(["update", directory, table, "--strict"], /--strict allows no warnings/);
  assert.deepEqual(hashDirectory(directory), before);
  assert.equal(runCliJson("update", directory, table).warnings.length, 1);
  assert.equal(runCli("check", directory).status, 0);
  assert.equal(runCli("check", directory, "--strict").status, 2);
  const out = join(createTempDirectory(), "site");
  assertInputError(["publish", directory, "--out", out, "--strict"], /--strict allows no warnings/);
  assert.ok(!existsSync(out));
  assertInputError(["update", "example"], /hustings new DIRECTORY --from example/);
});

test("a feed is retried, and its last good copy outlasts each kind of failure", async (t) => {
  const feed = await startLocalFeed(t);
  const update = (...options: string[]) => runCliAsync("update", feed.directory, "--json", ...options);
  const good = FEED_HEADING + ROWS.join("");
  feed.respond = (response) => (feed.requestCount === 1 ? response.writeHead(503).end() : response.end(good));
  assert.equal((await update("--strict")).status, 0);
  assert.equal(feed.requestCount, 2);

  const failures: [respond: typeof feed.respond, message: RegExp][] = [
    [() => undefined, /no complete response within 1 s/],
    [(response) => response.writeHead(404).end(), /answered 404/],
    [
      (response) =>
        response.writeHead(200, { "Content-Length": 999 }).write(FEED_HEADING, () => response.destroy()),
      /connection failed/,
    ],
    [(response) => response.end(FEED_HEADING + ROWS[0]), /looks truncated/],
    [(response) => response.end(`${good}Bolt,2021-03-09,700,63,3`), /last row looks incomplete/],
    [(response) => response.end("<html>\n<body>\nSign in\n</body>\n</html>\n"), /feed\.csv/],
  ];
  for (const [respond, message] of failures) {
    feed.respond = respond;
    const { status, stdout, stderr } = await update("--retries", "0", "--timeout", "1");
    assert.equal(status, 0, stderr);
    assert.match(JSON.parse(stdout).feeds[0].error, message);
    assert.equal(readText(feed.directory, "feed.csv"), good);
  }
  assert.equal((await update("--strict")).status, 2);
});

test("only update reads a feed, a copy inherits it, and a packed file omits its URL", async (t) => {
  const feed = await startLocalFeed(t);
  const [packed, copy] = ["packed.json", "copy"].map((name) => join(createTempDirectory(), name));
  for (const args of [
    ["check", feed.directory],
    ["pack", feed.directory, "--out", packed],
    ["new", copy, "--from", feed.directory],
  ])
    assert.equal((await runCliAsync(...args)).status, 0);
  assert.equal(feed.requestCount, 0);
  assert.doesNotMatch(readText(packed), /private-token/);

  writeFileSync(join(copy, "feed.csv"), FEED_HEADING + ROWS[2]);
  feed.respond = (response) => response.end(FEED_HEADING + ROWS[0]);
  assert.match((await runCliAsync("update", copy)).stderr, /kept as feed-edited\.csv/);
  assert.equal(readText(copy, "feed-edited.csv"), FEED_HEADING + ROWS[2]);
  assert.deepEqual(listAddedShares(copy), [61]);
});
