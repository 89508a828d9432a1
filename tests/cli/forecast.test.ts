import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  assertInputError,
  runCli,
  runCliJson,
  skipUnlessInstalled,
  createTempDirectory,
} from "../support/cli.ts";
import { createEditedExample } from "../support/elections.ts";

const sum = (values) => values.reduce((total, value) => total + value, 0);
const near = (actual, expected, tolerance = 1e-3) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
const forecast = (...args) => runCliJson("forecast", ...args, "--sims", "4000");
const party = (reply, id) => reply.parties.find((found) => found.id === id);
const seat = (reply, id) => reply.seats.find((found) => found.id === id);

test("a forecast has the contract's fields and defaults, and its figures add up", () => {
  const reply = runCliJson("forecast", "example");
  assert.equal(reply.as_of, "2021-03-12");
  assert.equal(reply.sims, 50_000);
  assert.equal(reply.seats.length, 59);
  for (const { vote, seats, majority, most_seats } of reply.parties) {
    assert.ok(0 < vote.p05 && vote.p05 < vote.mean && vote.mean < vote.p95 && vote.p95 < 1);
    assert.ok(seats.p05 <= seats.p50 && seats.p50 <= seats.p95);
    assert.ok(majority <= most_seats + 1e-9);
  }
  near(sum(reply.parties.map(({ seats }) => seats.mean)), 59, 0.01);
  near(sum(reply.parties.map(({ most_seats }) => most_seats)), 1);
  for (const { name, win } of reply.seats) {
    near(sum(Object.values(win)), 1);
    assert.ok(Math.min(...Object.values<number>(win)) > 0, name);
  }
});

test("without --json the report has the same headline, under its title", () => {
  const { status, stdout } = runCli("forecast", "example", "--sims", "4,000");
  assert.equal(status, 0);
  const [title, , headline] = stdout.split("\n");
  assert.match(title, /a hindcast, computed afterwards from what was known on 12 March 2021$/);
  assert.equal(headline, `${forecast("example").headline}.`);
});

test(
  "a preferential election adds the two-party vote, at the top and in each seat",
  skipUnlessInstalled("au-2025"),
  () => {
    const { two_party, seats } = forecast("au-2025");
    for (const { mean, p05, p95 } of [two_party, ...seats.map((each) => each.two_party)]) {
      assert.ok(0 < p05 && p05 < mean && mean < p95 && p95 < 1);
    }
  },
);

for (const args of [["example", "--given", "Riverton=lib"], ["uk-2024"], ["au-2025"]]) {
  // One thread runs the single-threaded build, and more run the other.
  test(
    `${args.join(" ")} is byte-identical on 1, 2 and 7 threads, in both builds`,
    skipUnlessInstalled(args[0]),
    () => {
      const [one, two, seven] = ["1", "2", "7"].map((threads) =>
        runCli("forecast", ...args, "--json", "--sims", "20011", "--threads", threads),
      );
      assert.equal(one.status, 0, one.stderr);
      assert.ok(one.stdout === two.stdout && one.stdout === seven.stdout);
    },
  );
}

test("another seed gives other draws", () => {
  assert.notDeepEqual(forecast("example", "--seed", "2").seats, forecast("example").seats);
});

test("a nonsense result leaves the forecast unchanged", () => {
  const nonsense = createEditedExample({ "result.csv": (text) => text.replaceAll(",alp", ",lib") });
  const [real, altered] = [createEditedExample(), nonsense].map((directory) => ({
    ...forecast(directory),
    election: "",
  }));
  assert.deepEqual(altered, real);
  assert.ok(runCliJson("score", nonsense, "--sims", "1000").wrong > 40);
});

test("a poll after the as-of date changes nothing", () => {
  const later = createEditedExample({ "polls.csv": (text) => `${text}Latecomer,2021-03-01,30,70\n` });
  const asOf = (directory, day) => forecast(directory, "--as-of", day).seats;
  assert.deepEqual(asOf(later, "2021-02-28"), asOf("example", "2021-02-28"));
  assert.notDeepEqual(asOf(later, "2021-03-01"), asOf("example", "2021-03-01"));
});

test("--vote fixes a share exactly, unless it is what the polls say", () => {
  const exact = party(forecast("example", "--vote", "Labor=52.5%"), "alp").vote;
  for (const share of [exact.mean, exact.p05, exact.p95]) near(share, 0.525);
  const polled = party(forecast("example", "--vote", "alp=52.5", "--polls-say"), "alp").vote;
  assert.ok(polled.p95 - polled.p05 > 0.03);
});

test("--given, --declared, --withdraw and --adjust each reach the seat they name", () => {
  const declared = join(createTempDirectory(), "declared.csv");
  writeFileSync(declared, 'Seat,Party,Votes\r\nAlbany,Labor,"9,000"\r\nAlbany,lib,"11,000"\r\n');
  const usual = seat(forecast("example"), "albany").win.lib;
  assert.equal(seat(forecast("example", "--given", "Albany=lib"), "albany").win.lib, 1);
  assert.equal(seat(forecast("example", "--declared", declared), "albany").win.lib, 1);
  assert.equal(seat(forecast("example", "--withdraw", "Albany=alp"), "albany").win.lib, 1);
  assert.ok(seat(forecast("example", "--adjust", "Albany:lib=+20"), "albany").win.lib > usual + 0.2);
});

test("--seat, --coalition and --path agree with the whole forecast", () => {
  const whole = forecast("example");
  const { candidates } = forecast("example", "--seat", "riverton");
  near(candidates.find((each) => each.party === "alp").win, seat(whole, "riverton").win.alp);
  near(forecast("example", "--coalition", "alp,lib").together.seats.mean, 59);
  assert.equal(forecast("example", "--path", "alp").seats.length, 59);
});

test("--held-today and --election-day move the election", () => {
  assert.equal(forecast("example", "--as-of", "2020-06-01", "--held-today").election_day, "2020-06-02");
  assert.equal(forecast("example", "--election-day", "2021-09-01").election_day, "2021-09-01");
});

test("bad input exits 2 and names the cause", () => {
  const rejections: [string[], RegExp][] = [
    [["frcast"], /no command "frcast"/],
    [["forecast"], /needs ELECTION/],
    [["forecast", "atlantis"], /"atlantis" is not a directory.*example/],
    [["forecast", "example", "more"], /does not expect "more"/],
    [["forecast", "example", "--simz", "5"], /no option --simz/],
    [["forecast", "example", "--sims", "--json"], /--sims needs a value/],
    [["forecast", "example", "--sims", "0"], /--sims must be a whole number/],
    [["forecast", "example", "--threads", "1.5"], /--threads must be a whole number/],
    [["forecast", "example", "--as-of", "2021-02-30"], /--as-of must be a real date/],
    [["forecast", "example", "--model", "best"], /full or basic/],
    [["forecast", "example", "--vote", "alp"], /PARTY=PERCENT/],
    [["forecast", "example", "--vote", "alp=120"], /from 0 to 100/],
    [["forecast", "example", "--vote", "whig=20"], /whig/],
    [["forecast", "example", "--given", "Albny=alp"], /Albny.*Albany/],
    [["forecast", "example", "--declared", "absent.csv"], /absent\.csv/],
    [["forecast", createEditedExample({ "election.json": "{" })], /election\.json/],
    [
      ["forecast", createEditedExample({ "2017.csv": (text) => text.replace("75.2", "lots") })],
      /2017\.csv.*row 3.*lots/,
    ],
  ];
  for (const [args, message] of rejections) assertInputError(args, message);
});

test("a declared result that cannot be read is named, and the others are used", () => {
  const path = join(createTempDirectory(), "so-far.csv");
  writeFileSync(path, "seat,winner\nAlbany,alp\nNowhere At All,alp\n");
  const { stdout, stderr } = runCli("forecast", "example", "--sims", "256", "--declared", path, "--json");
  assert.equal(JSON.parse(stdout).condition.declared, 1);
  assert.match(stderr, /row 3.*Nowhere At All.*is left out/);
});

test("a strength of tactical voting that has no effect is reported", () => {
  assert.match(
    runCli("forecast", "example", "--sims", "256", "--tactical", "2").stderr,
    /no tactical voting/,
  );
});
