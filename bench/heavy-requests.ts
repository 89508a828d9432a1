// The requests that ask most of the engine, each timed alone.

import { sendRequest, type Engine } from "../web/engine/engine.ts";
import { resolveElection, isBuiltIn } from "../web/library/built-in.ts";
import { writeSyntheticElection } from "./synthetic.ts";
import {
  formatInteger,
  formatMs,
  type BenchmarkSection,
  measureMs,
  measureMedian,
  withEngine,
} from "./measure.ts";

const UPSETS = Object.entries({
  Bootle: "ld",
  Knowsley: "ld",
  "Liverpool Walton": "con",
  "Na h-Eileanan an Iar": "con",
  Tottenham: "con",
}).map(([seat, party]) => ({ seat, party }));

/** Opening the election again leaves no fit to reuse. */
async function measureRefit(engine: Engine, polls: number): Promise<string[]> {
  const source = await resolveElection(writeSyntheticElection(10, polls, 7));
  const time = await measureMedian(async () => {
    await sendRequest(engine, "open", { election: "it", ...source });
    return measureMs(() => sendRequest(engine, "horizons", { setup: { election: "it" } }));
  }, 3000);
  return [`The trend and the vote model, on ${formatInteger(polls)} polls of 7 parties`, formatMs(time)];
}

async function measureUnlikelyPins(engine: Engine): Promise<string[]> {
  await sendRequest(engine, "open", { election: "it", ...(await resolveElection("uk-2024")) });
  let summary = "";
  const time = await measureMedian(
    (seed) =>
      measureMs(async () => {
        const setup = { election: "it", seed, scenario: { pins: UPSETS } };
        const { condition } = (await sendRequest(engine, "forecast", { setup })).value;
        summary = `1 in ${formatInteger(1 / (condition?.chance ?? NaN))}, effective sample ${formatInteger(condition?.effective_sample ?? NaN)}`;
      }),
    5000,
  );
  return [`Five pins in \`uk-2024\` (${summary})`, formatMs(time)];
}

/** With no result yet, scoring is nothing but the expected scores. */
async function measureExpectedScores(engine: Engine): Promise<string[]> {
  await sendRequest(engine, "open", { election: "it", ...(await resolveElection("uk-next")) });
  const time = await measureMedian(async (seed) => {
    const setup = { election: "it", seed };
    await sendRequest(engine, "forecast", { setup });
    return measureMs(() => sendRequest(engine, "score", { setup }));
  }, 4000);
  return ["The expected scores of `uk-next`, after its forecast", formatMs(time)];
}

export const heavyRequestsSection: BenchmarkSection = {
  title: "Demanding requests",
  run: () =>
    withEngine(1, async (engine) => ({
      method: "Under Node on one thread, with 50,000 simulations where it simulates.",
      headings: ["Request", "Time"],
      rows: [
        await measureRefit(engine, 600),
        await measureRefit(engine, 6000),
        ...(isBuiltIn("uk-2024") ? [await measureUnlikelyPins(engine)] : []),
        ...(isBuiltIn("uk-next") ? [await measureExpectedScores(engine)] : []),
      ],
    })),
};
