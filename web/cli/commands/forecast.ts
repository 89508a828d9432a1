import { type Args, type Engine, InputError, getTodayUtc, sendRequest } from "../../engine/engine.ts";
import { tableReadOptions } from "../read-options.ts";
import type { Command, Invocation } from "../command.ts";
import { startCommandEngine, openElection } from "../election.ts";
import { isHeldNowReport, printHeldNowNote } from "../held-now.ts";
import { splitPartyList } from "../list-options.ts";
import { printResult, requestAndPrint, requestValue } from "../output.ts";
import { printProgress } from "../progress.ts";
import { parseSetup, setupOptions } from "../setup.ts";

/** How to read the table of declared results. */
const declaredOptions = Object.entries(tableReadOptions).filter(([name]) =>
  ["column", "party", "where", "header", "decimal", "overlap"].includes(name),
);

/** With any of these, the report on an uncalled election has no long-range forecast beside it. */
const SINGLE_HORIZON_OPTIONS = ["seat", "coalition", "path", "declared", "declared-lists", "replay"];

/** Fewer simulations than this take too little time to show. */
const MIN_PROGRESS_SIMULATIONS = 250_000;
const PROGRESS_STEP_COUNT = 10;

/** On a terminal, runs most of a long simulation in steps. The engine carries on from those already run. */
async function simulateWithProgress(engine: Engine, setup: Args<"forecast">["setup"]): Promise<void> {
  const total = setup?.sims ?? 0;
  if (!process.stderr.isTTY || total < MIN_PROGRESS_SIMULATIONS) return;
  await sendRequest(engine, "requirements", { setup }); // rejects too large a total before any step is run
  for (let step = 0; step < PROGRESS_STEP_COUNT; step++) {
    const countSimulations = (stepCount: number): number =>
      Math.round((total * stepCount) / PROGRESS_STEP_COUNT);
    printProgress(countSimulations(step), total, "simulations");
    await sendRequest(engine, "forecast", { setup: { ...setup, sims: countSimulations(step + 1) } });
  }
  printProgress(total, total, "");
}

/** Prints the report for `setup`, which has `held_today` set, and then the long-range forecast. */
async function printBothHorizons(
  invocation: Invocation,
  engine: Engine,
  setup: Args<"forecast">["setup"],
): Promise<void> {
  await simulateWithProgress(engine, setup);
  await requestAndPrint(invocation, engine, "forecast", { setup, today: getTodayUtc() });
  const { title, reason } = await requestValue(engine, "horizons", { setup });
  await simulateWithProgress(engine, { ...setup, held_today: false });
  const longRange = await requestValue(engine, "forecast", {
    setup: { ...setup, held_today: false },
    seats: false,
  });
  printResult(
    invocation,
    undefined,
    `\n${title}\n\n${longRange.headline}.\n${longRange.standfirst}\n${reason}`,
  );
}

export const command: Command = {
  operands: "ELECTION",
  options: {
    ...setupOptions,
    seat: {
      value: "SEAT",
      repeat: true,
      help: "show one seat: its candidates, and why. LABEL=SEAT names one in --declared",
    },
    coalition: { value: "PARTY,PARTY", help: "show the chances of these parties together" },
    path: { value: "PARTY", help: "show a party's path to a majority and its tipping-point seats" },
    ...Object.fromEntries(declaredOptions),
  },
  async run(invocation) {
    const hasTable = invocation.hasOption("declared") || invocation.hasOption("declared-lists");
    const [seat, ...otherSeats] = invocation
      .getList("seat")
      .filter((value) => !hasTable || !value.includes("="));
    if (otherSeats.length > 0) throw new InputError("--seat is given twice.");
    const [coalition, party] = ["coalition", "path"].map((name) => invocation.getText(name));
    if ([seat, coalition, party].filter(Boolean).length > 1) {
      throw new InputError("Give only one of --seat, --coalition and --path.");
    }
    const engine = await startCommandEngine(invocation);
    // A lean election opens faster, but has none of the history that a seat's report shows.
    const info = await openElection(engine, invocation.getOperand(0), { lean: !seat, seats: false });
    const setup = await parseSetup(invocation, engine, info);
    if (info.lean && (await requestValue(engine, "requirements", { setup })).full_election)
      await openElection(engine, info.election, { seats: false });
    const parties = coalition === undefined ? undefined : splitPartyList(coalition);
    const isHeldNow = isHeldNowReport(invocation, info);
    if (isHeldNow) setup.held_today = true;
    if (isHeldNow && !SINGLE_HORIZON_OPTIONS.some((name) => invocation.hasOption(name)))
      return printBothHorizons(invocation, engine, setup);
    await simulateWithProgress(engine, setup);
    if (seat) await requestAndPrint(invocation, engine, "seat", { setup, seat });
    else if (parties) await requestAndPrint(invocation, engine, "coalition", { setup, parties });
    else if (party) await requestAndPrint(invocation, engine, "path", { setup, party });
    else await requestAndPrint(invocation, engine, "forecast", { setup, today: getTodayUtc() });
    if (isHeldNow) printHeldNowNote(info);
  },
};
