import assert from "node:assert/strict";
import { test } from "node:test";
import { assertInputError, runCli, runCliJson } from "../support/cli.ts";
import { createEditedExample, createExampleWithPastPolls } from "../support/elections.ts";
import { assertNear } from "../support/scores.ts";

const SINCE = "2021-03-01";
const OPTIONS = ["--sims", "2000", "--threads", "1"];
const added = ["Acme,2021-03-04,75,25", "Bolt,2021-03-06,70,30", "Cask,2021-03-12,45,55"];
const election = createEditedExample({ "polls.csv": (text) => `${text}${added.join("\n")}\n` });
const forecast = (...options: string[]) => runCliJson("forecast", election, ...OPTIONS, ...options);

test("the change is the difference of two forecasts, and its causes add up to it", () => {
  const [before, after] = [forecast("--as-of", SINCE), forecast()];
  const { parties, causes, seats } = runCliJson("diff", election, "--since", SINCE, ...OPTIONS);
  for (const [index, party] of parties.entries()) {
    assertNear(party.seats_change, after.parties[index].seats.mean - before.parties[index].seats.mean);
    assertNear(party.vote_change, after.parties[index].vote.mean - before.parties[index].vote.mean);
    for (const measure of ["seats_change", "vote_change"])
      assertNear(
        causes.reduce((sum, cause) => sum + cause[measure][party.id], 0),
        party[measure],
      );
  }
  const moves = after.seats.map(({ win }, index) => Math.abs(win.alp - before.seats[index].win.alp));
  assertNear(seats[0].after - seats[0].before, Math.max(...moves));

  assert.equal(causes[0].kind, "time");
  assert.ok(causes.find(({ pollster }) => pollster === "Acme").seats_change.alp > 0);
  const last = causes.at(-1);
  assert.equal(last.pollster, "Cask");
  const without = forecast("--without-poll", String(last.poll));
  assertNear(last.seats_change.alp, after.parties[0].seats.mean - without.parties[0].seats.mean);
});

test("older polls are grouped, the report names each cause, and a later date is rejected", () => {
  const { stdout } = runCli("diff", election, "--since", SINCE, "--polls", "1", ...OPTIONS);
  assert.match(stdout, /Time passing[^]*\d polls to[^]*Cask, 12 March 2021[^]*Total/);
  assertInputError(["diff", election, "--since", "2021-03-13"], /no later than the as-of date, 2021-03-12/);
  assertInputError(["diff", election], /--since DATE/);
});

test("causes measured on fewer simulations still add up, and agree with a whole forecast", () => {
  const { parties, causes } = runCliJson("diff", election, "--since", SINCE);
  assertNear(
    causes.reduce((sum, cause) => sum + cause.seats_change.alp, 0),
    parties[0].seats_change,
  );
  const without = runCliJson("forecast", election, "--without-poll", String(causes.at(-1).poll));
  const error = causes.at(-1).seats_change.alp - (parties[0].seats - without.parties[0].seats.mean);
  assert.ok(Math.abs(error) < 0.05, String(error));
});

test("each step uses the parameters that an election learns from its past polls", () => {
  const learning = createExampleWithPastPolls(3);
  const { parties, causes } = runCliJson("diff", learning, "--since", "2021-02-01", ...OPTIONS);
  const without = runCliJson("forecast", learning, ...OPTIONS, "--without-poll", String(causes.at(-1).poll));
  assertNear(causes.at(-1).seats_change.alp, parties[0].seats - without.parties[0].seats.mean);
});
