import assert from "node:assert/strict";
import { test } from "node:test";
import { listBuiltInElections } from "../../web/library/built-in.ts";
import { runCli, runCliJson, skipUnlessInstalled } from "../support/cli.ts";
import { createExampleWithPastPolls } from "../support/elections.ts";
import { findParty, requestForecast, requestWithSetup } from "./engine.ts";

const SETUP = { sims: 512 };

for (const { id } of listBuiltInElections().filter(({ listed }) => listed)) {
  test(`the polls and forecast commands give the same ranges for ${id}`, async () => {
    const { fan, joint } = runCliJson("polls", id, "--sims", "512");
    const forecast = runCliJson("forecast", id, "--sims", "512");
    for (const { party, low, mean, high } of fan) {
      const { vote } = joint[party]
        ? (await requestWithSetup("coalition", id, SETUP, { parties: joint[party].parties })).together
        : findParty(forecast, party);
      assert.deepEqual([low.at(-1), mean.at(-1), high.at(-1)], [vote.p05, vote.mean, vote.p95], party);
      assert.ok(
        low.every((value, i) => value <= mean[i] && mean[i] <= high[i]),
        party,
      );
    }
  });
}

test("an election without parameters learns part of its past polls' error, and says so", async () => {
  const [understated, overstated] = [
    await requestForecast(createExampleWithPastPolls(-3)),
    await requestForecast(createExampleWithPastPolls(3)),
  ];
  const difference = findParty(understated, "alp").vote.mean - findParty(overstated, "alp").vote.mean;
  assert.ok(difference > 0.01 && difference < 0.06, String(difference));
  assert.match(overstated.basis, /adjusted to this election’s past polls/);
});

test("parties that are polled together carry their joint name", skipUnlessInstalled("au-2025"), async () => {
  const { finding, joint, polls } = await requestWithSetup("polls", "au-2025", SETUP);
  assert.deepEqual(joint.lib.parties, ["lib", "nat"]);
  assert.match(finding, /the Coalition/);
  const poll = await requestWithSetup("poll", "au-2025", SETUP, { index: polls.at(-1).index, party: "lib" });
  assert.match(poll.finding, /put the Coalition on/);
});

test("the article's Newspoll is a rare poll", async () => {
  const { polls } = await requestWithSetup("polls", "example", SETUP);
  const { index } = polls.find(({ pollster, end }) => pollster === "Newspoll" && end === "2021-02-18");
  const { steps } = await requestWithSetup("poll", "example", SETUP, { index });
  assert.ok(steps.at(-1).chance < 0.05, String(steps.at(-1).chance));
});

test(
  "setting the polls to what they already say changes nothing",
  skipUnlessInstalled("uk-next"),
  async () => {
    const setup = { ...SETUP, held_today: true };
    const { polling } = await requestWithSetup("horizons", "uk-next", setup);
    const votes = ["lab", "ref"].map((party) => ({ party, share: polling[party] }));
    const before = await requestForecast("uk-next", setup);
    const after = await requestForecast("uk-next", { ...setup, scenario: { votes, votes_are_polls: true } });
    for (const party of ["lab", "ref", "con"])
      assert.ok(
        Math.abs(findParty(after, party).seats.mean - findParty(before, party).seats.mean) < 1,
        party,
      );
  },
);

test("the report on an uncalled election leads with one held now", skipUnlessInstalled("uk-next"), () => {
  const { stdout } = runCli("forecast", "uk-next", "--sims", "512");
  assert.match(stdout.split("\n")[2], /^If the election were held now, /);
  assert.match(stdout, /\nThe long-range forecast, for a vote on [^]*\nOpinion has \d+ months to move/);
});

test(
  "every readable report on an uncalled election is held now, and says so",
  skipUnlessInstalled("uk-next"),
  () => {
    for (const args of [
      ["forecast", "uk-next", "--coalition", "lab,ld"],
      ["forecast", "uk-next", "--seat", "Clacton"],
      ["diff", "uk-next", "--since", "2026-08-14"],
    ]) {
      const getReport = (...options) => runCli(...args, "--sims", "512", ...options).stdout;
      const report = getReport();
      assert.equal(report, getReport("--held-today"));
      const [, day] = /if the election were held now.* --election-day (\S+)\.\n$/.exec(report);
      assert.doesNotMatch(getReport("--election-day", day), /held now/);
    }
  },
);
