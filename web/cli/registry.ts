import type { Command } from "./command.ts";

interface CommandEntry {
  summary: string;
  /** A command's code is loaded only when it runs. */
  loadCommand(): Promise<{ command: Command }>;
}

const createEntry = (summary: string, loadCommand: CommandEntry["loadCommand"]): CommandEntry => ({
  summary,
  loadCommand,
});

// prettier-ignore
export const commands: Record<string, CommandEntry> = {
  forecast: createEntry("Forecast an election, or ask what if", () => import("./commands/forecast.ts")),
  polls: createEntry("Show the trend of the polls, or how surprising one was", () => import("./commands/polls.ts")),
  allocate: createEntry("Turn votes into seats by the election's law", () => import("./commands/allocate.ts")),
  diff: createEntry("Show what changed since an earlier date, and why", () => import("./commands/diff.ts")),

  score: createEntry("Mark a forecast against the result, baselines and rivals", () => import("./commands/score.ts")),
  odds: createEntry("Turn betting odds into chances, and mark them", () => import("./commands/odds.ts")),
  export: createEntry("Write every simulation and probability as CSV", () => import("./commands/export.ts")),
  backtest: createEntry("Test the model on every past election", () => import("./commands/backtest.ts")),
  fit: createEntry("Estimate an election's parameters from earlier ones", () => import("./commands/fit.ts")),

  new: createEntry("Make an election's directory from your own tables", () => import("./commands/new.ts")),
  update: createEntry("Add tables to an election's directory, and re-read its feeds", () => import("./commands/update.ts")),
  check: createEntry("List every problem in an election or its tables", () => import("./commands/check.ts")),
  pack: createEntry("Compile an election's directory into one file", () => import("./commands/pack.ts")),

  serve: createEntry("Serve the app, or a published directory, on localhost", () => import("./commands/serve.ts")),
  publish: createEntry("Write a static site, or one offline file", () => import("./commands/publish.ts")),
  list: createEntry("List the built-in elections", () => import("./commands/list.ts")),
};
