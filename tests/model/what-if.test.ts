import assert from "node:assert/strict";
import { test } from "node:test";
import { skipUnlessInstalled } from "../support/cli.ts";
import { requestWithSetup, requestForecast, openElection, findParty, sumValues } from "./engine.ts";

const width = (range) => range.p95 - range.p05;
const seat = (reply, name) => reply.seats.find((each) => each.name === name);

test("the outlying Newspoll moves the example part of the way and widens it", async (t) => {
  const before = (await requestForecast("example", { as_of: "2021-02-17", sims: 50000 })).two_party;
  const after = (await requestForecast("example", { as_of: "2021-02-18", sims: 50000 })).two_party;
  t.diagnostic(JSON.stringify({ before, after }));
  assert.ok(after.mean - before.mean > 0.015 && after.mean - before.mean < 0.06);
  assert.ok(width(after) > width(before));
});

test("the outcome bar adds up to 1, and the parties' seats to all of them", async () => {
  const reply = await requestForecast("example", { as_of: "2018-01-01" });
  assert.ok(Math.abs(sumValues(reply.outcomes.map(({ chance }) => chance)) - 1) < 1e-9);
  assert.ok(Math.abs(sumValues(reply.parties.map(({ seats }) => seats.mean)) - 59) < 1e-9);
});

test(
  "each candidate's waterfall adds up to its forecast",
  skipUnlessInstalled("uk-2024", "au-2025"),
  async () => {
    for (const [election, name] of [
      ["uk-2024", "Islington North"],
      ["uk-2024", "Aberdeen South"],
      ["au-2025", "Brisbane"],
    ]) {
      const { candidates, final_pairs } = await requestWithSetup("seat", election, {}, { seat: name });
      for (const { why, vote } of candidates)
        assert.ok(Math.abs(sumValues(why.map(({ change }) => change)) - vote.mean) < 1e-9);
      assert.ok(Math.abs(sumValues(candidates.map(({ win }) => win)) - 1) < 1e-9);
      assert.ok(
        Math.abs(sumValues(final_pairs.map(({ chance }) => chance)) - (election === "au-2025" ? 1 : 0)) <
          1e-9,
      );
    }
  },
);

test("raising a party's vote never lowers its seats", skipUnlessInstalled("uk-2024"), async () => {
  for (const id of ["con", "ld", "ref"]) {
    let before = 0;
    for (const percent of [0, 3, 6, 9, 12, 15, 20, 25, 30, 40, 60, 90]) {
      const { vote, seats } = findParty(
        await requestForecast("uk-2024", {
          sims: 512,
          scenario: { votes: [{ party: id, share: percent / 100 }] },
        }),
        id,
      );
      assert.ok(Math.abs(vote.p05 - percent / 100) < 1e-4 && Math.abs(vote.p95 - percent / 100) < 1e-4);
      assert.ok(seats.mean >= before, `${id} on ${percent}`);
      before = seats.mean;
    }
  }
});

test(
  "five pins at under one in a million keep a large sample and move the nation",
  skipUnlessInstalled("uk-2024"),
  async (t) => {
    const pins = ["Bootle", "Knowsley", "Liverpool Walton", "Na h-Eileanan an Iar", "Tottenham"].map(
      (name, i) => ({ seat: name, party: i < 2 ? "ld" : "con" }),
    );
    const reply = await requestForecast("uk-2024", { sims: 50000, scenario: { pins } });
    t.diagnostic(reply.condition.summary);
    assert.ok(reply.condition.chance < 1e-6);
    assert.ok(reply.condition.effective_sample >= 500, String(reply.condition.effective_sample));
    assert.equal(seat(reply, "Bootle").win.ld, 1);
    assert.ok(
      findParty(reply, "lab").seats.mean < findParty(await requestForecast("uk-2024"), "lab").seats.mean - 10,
    );
  },
);

for (const [election, winner, seats] of [
  ["uk-2015", "con", 330],
  ["uk-2017", "con", 317],
  ["uk-2019", "con", 365],
] as const) {
  test(
    `the night of ${election} closes in on the result and ends on it exactly`,
    skipUnlessInstalled(election),
    async (t) => {
      const { points } = await requestWithSetup("night", election, {}, { declared: [0, 100, 650] });
      const [before, early, end] = points.map((point) => point.seats[winner]);
      t.diagnostic(JSON.stringify({ before, early }));
      assert.ok(Math.abs(early.mean - seats) <= 15);
      assert.ok(width(early) < width(before));
      assert.deepEqual([end.p05, end.p95], [seats, seats]);
      for (const [id, won] of Object.entries((await openElection(election)).result_seats))
        assert.equal(points[2].seats[id].mean, won);
    },
  );
}

test(
  "a stand-down, an adjustment, a miss and tactics each move what they should",
  skipUnlessInstalled("uk-2024"),
  async () => {
    const plain = await requestForecast("uk-2024");
    const under = (scenario) => requestForecast("uk-2024", { scenario });
    const withdrawn = seat(await under({ withdrawn: [{ seat: "Aldershot", party: "lab" }] }), "Aldershot");
    assert.equal(withdrawn.win.lab, undefined);
    assert.ok(withdrawn.win.con > seat(plain, "Aldershot").win.con);
    assert.ok(
      seat(await under({ adjustments: [{ seat: "Aldershot", party: "grn", change: 0.5 }] }), "Aldershot").win
        .grn > 0.9,
    );
    // A miss replaces the expected one. Polls understated the Conservatives in 1992, and not in 2017.
    const getVoteUnderMiss = async (miss) => findParty(await under({ miss }), "con").vote.mean;
    assert.ok((await getVoteUnderMiss("1992")) > (await getVoteUnderMiss("2017")) + 0.025);
    assert.ok(
      findParty(await under({ tactical: 3 }), "con").seats.mean <
        findParty(await under({ tactical: 0 }), "con").seats.mean,
    );
    const polls = findParty(
      await under({ votes: [{ party: "con", share: 0.3 }], votes_are_polls: true }),
      "con",
    ).vote;
    // The fitted skew adds about 3 points to the polled share of a large governing party.
    assert.ok(polls.mean > 0.3 && polls.mean < 0.345 && width(polls) > 0.03);
  },
);

test(
  "a flow that is set holds, and moves the two-party vote by about its size",
  skipUnlessInstalled("au-2025"),
  async () => {
    const plain = await requestForecast("au-2025");
    const reply = await requestForecast("au-2025", { scenario: { flows: { grn: 0.5 } } });
    assert.ok(Math.abs(reply.flows.grn - 0.5) < 0.002);
    const expected = (plain.flows.grn - 0.5) * findParty(plain, "grn").vote.mean;
    assert.ok(Math.abs((plain.two_party.mean - reply.two_party.mean) / expected - 1) < 0.4);
  },
);

test(
  "abstainers, the Speaker and the deputies lower the bar for a working majority",
  skipUnlessInstalled("uk-2017"),
  async () => {
    const { together, needed } = await requestWithSetup(
      "coalition",
      "uk-2017",
      { scenario: { replay: 650 } },
      { parties: ["con", "dup"] },
    );
    assert.deepEqual([together.seats.mean, needed, together.working_majority], [327, 321, 1]);
  },
);

test("a path's running total rises to every seat, and its curve with the vote", async () => {
  const { seats, curve } = await requestWithSetup("path", "example", {}, { party: "alp" });
  assert.equal(seats.at(-1).running_total, 59);
  assert.ok(Math.abs(sumValues(seats.map(({ tipping }) => tipping)) - 1) < 1e-9);
  assert.ok(curve.every((point, i) => i === 0 || point.seats.mean >= curve[i - 1].seats.mean));
});

test("an impossible scenario is rejected by name", async () => {
  const rejected = (setup, message) => assert.rejects(requestForecast("example", setup), message);
  const both = ["alp", "lib"];
  await rejected(
    { scenario: { pins: both.map((id) => ({ seat: "Albany", party: id })) } },
    /Albany cannot be won by both/,
  );
  await rejected({ scenario: { votes: both.map((id) => ({ party: id, share: 0.6 })) } }, /add up to 120/);
  await rejected(
    { scenario: { withdrawn: both.map((id) => ({ seat: "Roe", party: id })) } },
    /Nobody would be left standing in Roe/,
  );
  await rejected({ scenario: { replay: 5 } }, /no declaration times/);
  await rejected({ as_of: "2021-03-14" }, /after the election/);
  await rejected({ without: ["luck"] }, /no part called "luck"/);
});

test("contradictory scenarios are rejected", async () => {
  const declared = [{ seat: "Albany", winner: "lib" }];
  for (const [scenario, message] of [
    [{ declared, votes: [{ party: "alp", share: 0.3 }] }, /exact vote cannot be combined with results/],
    [{ declared, withdrawn: [{ seat: "Albany", party: "lib" }] }, /cannot both stand down in Albany/],
    [{ votes: [{ party: "alp" }] }, /has no share/],
    [{ transfers: { lib: { alp: 0.5 } } }, /unless it stands down/],
  ])
    await assert.rejects(requestForecast("example", { scenario }), message);
});

test("a seat is leading, projected or declared, and a winner alone is a declaration", async () => {
  const declared = [
    { seat: "Churchlands", votes: { lib: 120, alp: 110 }, counted: 0.01 },
    { seat: "Rockingham", votes: { alp: 12000, lib: 2000 }, counted: 0.7 },
    { seat: "Roe", winner: "lib" },
  ];
  const reply = await requestForecast("example", { sims: 1024, scenario: { declared } });
  assert.deepEqual(
    declared.map(({ seat: name }) => seat(reply, name).count.state),
    ["leading", "projected", "declared"],
  );
  assert.equal(reply.condition.summary, "1 of 59 declared. 2 more are being counted.");
});

test("Reform's withdrawal in 2024 helps the Conservatives most", skipUnlessInstalled("uk-2024"), async () => {
  const { transfers } = await requestForecast("uk-2024", {
    sims: 256,
    scenario: { withdrawn: [{ party: "ref" }] },
  });
  assert.ok(transfers.ref.con > 2 * transfers.ref.lab);
});
