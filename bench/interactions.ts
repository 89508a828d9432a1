// The time from each kind of change to its answer on the screen.

import type { Page } from "playwright-core";
import { buildBuiltInPublication } from "../web/cli/publication.ts";
import { type Engine, sendRequest } from "../web/engine/engine.ts";
import { resolveElection } from "../web/library/built-in.ts";
import { createSiteSource, startServer } from "../web/publish/server.ts";
import { makeSite } from "../web/publish/site.ts";
import { createPhonePage, launchBrowser, measureLinkChange, waitUntilIdle } from "./browser.ts";
import { type BenchmarkSection, computeMedian, formatInteger, formatMs, withEngine } from "./measure.ts";

const ELECTIONS = ["example", "uk-next", "uk-2024", "au-2025", "us-2024", "de-2025", "es-2023"];
/** The first change of each kind warms the code, and is not counted. */
const CHANGE_COUNT = 4;
/** The app treats changes closer together than kDragSeconds in src/ui/app/client.cpp as one drag. */
const PAUSE_MS = 300;

/** For each kind of change, the link keys of its `step`th instance. */
type Interactions = Record<string, (step: number) => Record<string, string>>;

async function createInteractions(engine: Engine, election: string): Promise<Interactions> {
  await sendRequest(engine, "open", { election, ...(await resolveElection(election, { lean: true })) });
  const { as_of, parties, seats, lists } = (
    await sendRequest(engine, "forecast", { setup: { election, sims: 1024 } })
  ).value;
  const [largest] = parties.toSorted((a, b) => b.vote.mean - a.vote.mean);
  const closestSeats = seats.toSorted((a, b) => (a.win[a.favourite] ?? 0) - (b.win[b.favourite] ?? 0));
  const toKeys = (scenario: object) => ({ view: "what-if", scenario: JSON.stringify(scenario) });
  return {
    "Vote slider": (step) =>
      toKeys({ votes: [{ party: largest?.id, share: (largest?.vote.mean ?? 0) - step / 200 }] }),
    Date: (step) => ({ "as-of": Temporal.PlainDate.from(as_of).subtract({ days: step }).toString() }),
    Pin: (step) =>
      toKeys(
        lists
          ? { seat_pins: [{ parties: [largest?.id], at_least: Math.round(largest?.seats.mean ?? 0) - step }] }
          : {
              pins: closestSeats
                .slice(step, step + 1)
                .map(({ id, favourite }) => ({ seat: id, party: favourite })),
            },
      ),
    Declaration: (step) =>
      toKeys({
        declared: closestSeats.slice(0, step).map(({ id, favourite, win }) => ({
          seat: id,
          status: "declared",
          votes: Object.fromEntries(
            parties
              .filter((party) => party.id in win)
              .map((party) => [
                party.id,
                Math.round(40_000 * (party.id === favourite ? 0.6 : party.vote.mean)),
              ]),
          ),
        })),
      }),
  };
}

async function measureInteraction(
  page: Page,
  election: string,
  getKeys: Interactions[string],
): Promise<string> {
  const times: [first: number, full: number][] = [];
  for (let step = 1; step <= CHANGE_COUNT; step++) {
    const [time] = await Promise.all([
      measureLinkChange(page, { election, ...getKeys(step) }),
      page.waitForTimeout(PAUSE_MS),
    ]);
    await waitUntilIdle(page);
    if (Number.isNaN(time[0])) return "no answer";
    if (step > 1) times.push(time);
  }
  const formatMedian = (index: 0 | 1): string =>
    formatInteger(computeMedian(times.map((time) => time[index])));
  return `${formatMedian(0)} / ${formatMedian(1)} ms`;
}

export const interactionsSection: BenchmarkSection = {
  title: "Answering a change",
  run: () =>
    withEngine(1, async (engine) => {
      const publication = await buildBuiltInPublication(engine);
      const { server, url } = await startServer(createSiteSource(makeSite(publication)), 0);
      const browser = await launchBrowser();
      const page = await createPhonePage(browser);
      await page.route("**/service-worker.js", (route) => route.abort()); // it would download the whole site meanwhile
      const rows: string[][] = [];
      let kinds: string[] = [];
      for (const election of ELECTIONS.filter((id) => publication.elections.some((it) => it.id === id))) {
        const interactions = await createInteractions(engine, election);
        kinds = Object.keys(interactions);
        await page.goto(`${url}#election=${election}&view=what-if`);
        await page.waitForTimeout(PAUSE_MS);
        await waitUntilIdle(page);
        await page.evaluate(() => (window.longestTaskMs = 0));
        const cells: string[] = [];
        for (const getKeys of Object.values(interactions))
          cells.push(await measureInteraction(page, election, getKeys));
        const longestTaskMs = await page.evaluate(() => window.longestTaskMs);
        rows.push([`\`${election}\``, ...cells, longestTaskMs > 0 ? formatMs(longestTaskMs) : "under 50 ms"]);
      }
      await browser.close();
      server.close().closeAllConnections();
      return {
        method:
          "With threads, at 390 px: from a change of the page's link to the end of the frame that draws the first " +
          "estimate, and of the one that draws all 50,000 simulations. Each is the median of three changes, after one " +
          "that is not counted. The date is changed in the Forecast view, and the rest in What if.",
        headings: ["Election", ...kinds, "Longest main-thread task"],
        rows,
      };
    }),
};
