// Floors under the figures in docs/accuracy.md, and the rule that nothing is fitted with hindsight.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { sendRequest } from "../../web/engine/engine.ts";
import { listBuiltInElections, listRealElections } from "../../web/library/built-in.ts";
import { listTrainingElections } from "../../web/library/training.ts";
import { skipUnlessInstalled } from "../support/cli.ts";
import { engine, requestForecast, openElection, sumValues } from "./engine.ts";

const UK = ["uk-2015", "uk-2017", "uk-2019", "uk-2024"];
const stored = (id) => JSON.parse(readFileSync(`data/${id}/parameters.json`, "utf8"));

/** Scored here, not by the engine. Seats are Great Britain's, and all minor candidates count as one. */
async function brier(election, setup = {}) {
  const info = await openElection(election);
  const named = new Set(
    info.parties.filter(({ polled, kind }) => polled && kind === "party").map(({ id }) => id),
  );
  const category = (id) => (named.has(id) ? id : "");
  const { seats } = await requestForecast(election, { sims: 10000, ...setup });
  return sumValues(
    seats.map(({ id, win }, s) => {
      if (id.startsWith("N")) return 0;
      const errors = new Map([[category(info.seats[s].winner), -1]]);
      for (const [party, chance] of Object.entries<number>(win))
        errors.set(category(party), (errors.get(category(party)) ?? 0) + chance);
      return sumValues([...errors.values()].map((error) => error ** 2)) / 2;
    }),
  );
}

test("over four British elections the model beats Basic by 15%", skipUnlessInstalled(...UK), async () => {
  let full = 0;
  let basic = 0;
  for (const election of UK) {
    full += await brier(election);
    basic += await brier(election, { model: "basic" });
  }
  // A plain transition swing on the final polls, computed independently in NumPy, scores 193.
  assert.ok(full <= 193, String(full));
  assert.ok(full <= 0.85 * basic, `${full} against ${basic}`);
});

test(
  "the backtest agrees with that scoring, and its count names the real winners",
  skipUnlessInstalled("uk-2015", "au-2022", "au-2025"),
  async () => {
    const backtest = async (election, sims) =>
      (await openElection(election), await sendRequest(engine, "backtest", { election, sims })).value;
    assert.ok(
      Math.abs(
        (await backtest("uk-2015", 1000)).rows[0].brier_seats - (await brier("uk-2015", { sims: 1000 })),
      ) < 1e-6,
    );
    let named = 0;
    for (const election of ["au-2022", "au-2025"])
      named += (await backtest(election, 256)).checks
        .find(({ id }) => id === "final_pairs")
        .rows.find(({ id }) => id === "recounted").values[1];
    assert.ok(named >= 0.96 * (151 + 150), String(named));
  },
);

test("every built-in election's parameters come from before it", () => {
  for (const { id, date, listed } of listBuiltInElections()) {
    if (listed && id !== "example") assert.ok(stored(id).fitted_through < date, id);
  }
});

test(
  "the stored parameters are what fitting gives, with later elections on offer",
  skipUnlessInstalled("us-2016", "us-2020", "us-2024"),
  async (t) => {
    const from = [...listRealElections(), ...listTrainingElections()]
      .filter(({ family }) => family.split("-")[0] === "us")
      .map(({ id }) => id);
    const expected = stored("us-2020");
    const isMissing = (name) => name.endsWith(", seats") && !from.includes(name.split(",")[0]);
    if (expected.fitted_on.some(isMissing)) return t.skip("no data for its training elections");
    for (const election of from) await openElection(election);
    const { value } = await sendRequest(engine, "fit", { election: "us-2020", from });
    assert.deepEqual({ ...JSON.parse(value.parameters), command: expected.command }, expected);
  },
);

test(
  "given the true national vote, the ranges hold 10 of 12 British totals, with an interval score of at most 70",
  skipUnlessInstalled(...UK),
  async () => {
    const totals = [];
    for (const election of UK) {
      await openElection(election);
      const request = { election, true_vote: true, components: false, sims: 2048 };
      const { value } = await sendRequest(engine, "backtest", request);
      totals.push(...value.totals.filter(({ party }) => ["con", "lab", "ld"].includes(party)));
    }
    assert.equal(totals.length, 12);
    assert.ok(totals.filter(({ in_90 }) => in_90).length >= 10, JSON.stringify(totals));
    assert.ok(sumValues(totals.map((total) => total.interval_score)) / 12 <= 70, JSON.stringify(totals));
  },
);

test(
  "the national two-party result is the commission's",
  skipUnlessInstalled("au-2022", "au-2025"),
  async () => {
    // The AEC's figure for 2022 is 52.13%, and for 2025 55.22%.
    assert.ok(Math.abs((await openElection("au-2022")).result_two_party - 0.5213) < 0.001);
    assert.ok(Math.abs((await openElection("au-2025")).result_two_party - 0.5522) < 0.001);
  },
);
