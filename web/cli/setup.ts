// The options that say which forecast is meant, shared by every command that makes one.

import { type Engine, InputError, type DeepPartial } from "../engine/engine.ts";
import type {
  DeclaredSeat,
  ElectionInfo,
  ModelName,
  Scenario,
  SeatParty,
  Setup,
} from "../engine/messages.ts";
import { parseReadOptions } from "./read-options.ts";
import { type Invocation, type OptionSpec, parseNumber } from "./command.ts";
import { threadsOption } from "./election.ts";
import {
  parseJointLists,
  parseSeatPins,
  parseSystemChange,
  seatPinOptions,
  systemOptions,
} from "./list-options.ts";
import { localeOptions } from "./locale.ts";
import { printWarnings, requestValue } from "./output.ts";

export const runOptions: Record<string, OptionSpec> = {
  sims: { value: "N", help: "simulations to run (default: 50000)" },
  seed: { value: "N", help: "seed of the random draws (default: 1)" },
  ...threadsOption,
  ...localeOptions,
};

export const modelOptions: Record<string, OptionSpec> = {
  "as-of": {
    value: "DATE",
    help: "use only what was known on this day, as YYYY-MM-DD (default: the eve, or the latest poll's date)",
  },
  "election-day": { value: "DATE", help: "move the election to this day" },
  "held-today": { help: "hold the election the day after the as-of date" },
  model: { value: "full|basic", help: "the full model (the default), or the Basic baseline" },
  blend: { help: "add rival forecasts published by the as-of date as evidence" },
  without: { value: "COMPONENT", repeat: true, help: "switch off one part of the model" },
  "without-poll": { value: "N", help: "leave out one poll, by its number in `hustings polls`" },
};

export const scenarioOptions: Record<string, OptionSpec> = {
  vote: { value: "[REGION:]PARTY=PERCENT", repeat: true, help: "fix a party's national or regional vote" },
  "polls-say": { help: "treat --vote as what the polls say, with their usual error" },
  miss: { value: "ELECTION", help: "let the polls miss as they did at an earlier election" },
  tactical: { value: "X", help: "strength of tactical voting: 0 none, 1 as expected, up to 4" },
  flow: { value: "PARTY=PERCENT", repeat: true, help: "a party's preferences that reach the first bloc" },
  withdraw: { value: "[SEAT=]PARTY", repeat: true, help: "stand a party down in one seat, or everywhere" },
  transfer: {
    value: "FROM:TO=PERCENT",
    repeat: true,
    help: "where a withdrawn party's votes go; the rest stay home",
  },
  adjust: { value: "SEAT:PARTY=POINTS", repeat: true, help: "add to a party's expected vote in one seat" },
  given: { value: "SEAT=PARTY", repeat: true, help: "condition on a seat's winner" },
  declared: { value: "FILE", help: "results and partial counts so far, as seat,party,votes" },
  "declared-lists": { value: "FILE", help: "with two ballots, the list votes so far, by region or seat" },
  replay: { value: "N", help: "declare the first N seats, in their real order" },
  ...systemOptions,
  ...seatPinOptions,
};

export const setupOptions = { ...modelOptions, ...runOptions, ...scenarioOptions };

/** Splits at the last `mark`, since a seat's name may itself hold one. */
function splitAtLast(text: string, separator: string): [before: string, after: string] {
  const at = text.lastIndexOf(separator);
  return [text.slice(0, Math.max(at, 0)).trim(), text.slice(at + 1).trim()];
}

function throwMalformedOption(name: string, text: string, detail = ""): never {
  throw new InputError(`--${name} takes ${scenarioOptions[name]?.value}${detail}, not "${text}".`);
}

/** Reads each "[PLACE:]PARTY=PERCENT" of an option, with the percentage as a fraction. */
function parsePercentages(
  invocation: Invocation,
  name: string,
  minimum: number,
): { place: string; party: string; share: number }[] {
  return invocation.getList(name).map((text) => {
    const [subject, figure] = splitAtLast(text, "=");
    const [place, party] = splitAtLast(subject, ":");
    const percent = parseNumber(figure.replace(/\s*%$/, "").replace(/,(\d{1,2})$/, ".$1"));
    if (!party || Number.isNaN(percent)) throwMalformedOption(name, text);
    if (name === "adjust" || name === "transfer" ? !place : name === "flow" && place)
      throwMalformedOption(name, text);
    if (percent < minimum || percent > 100)
      throwMalformedOption(name, text, ` with a figure from ${minimum} to 100`);
    return { place, party, share: percent / 100 };
  });
}

function parseSeatParties(
  invocation: Invocation,
  name: string,
  { needsSeat }: { needsSeat: boolean },
): SeatParty[] {
  return invocation.getList(name).map((text) => {
    const [seat, party] = splitAtLast(text, "=");
    return party && (seat || !needsSeat) ? { seat, party } : throwMalformedOption(name, text);
  });
}

export function parseDateOption(invocation: Invocation, name: string): string | undefined {
  const text = invocation.getText(name);
  if (text === undefined || new Date(text).toJSON()?.slice(0, 10) === text) return text;
  throw new InputError(`--${name} must be a real date written YYYY-MM-DD, not "${text}".`);
}

function parseModelName(invocation: Invocation): ModelName {
  const name = invocation.getText("model")?.toLowerCase() ?? "full";
  if (name === "full" || name === "basic") return name;
  throw new InputError(`--model must be full or basic, not "${name}".`);
}

function parseTransfers(invocation: Invocation): Scenario["transfers"] {
  if (!invocation.hasOption("transfer")) return undefined;
  const bySource = Map.groupBy(parsePercentages(invocation, "transfer", 0), ({ place }) => place);
  return Object.fromEntries(
    [...bySource].map(([source, rows]) => [
      source,
      Object.fromEntries(rows.map(({ party, share }) => [party, share])),
    ]),
  );
}

function parseScenario(invocation: Invocation): DeepPartial<Scenario> {
  if (invocation.hasOption("polls-say") && !invocation.hasOption("vote"))
    throw new InputError("--polls-say needs at least one --vote.");
  return {
    votes: parsePercentages(invocation, "vote", 0).map(({ place, party, share }) => ({
      region: place,
      party,
      share,
    })),
    votes_are_polls: invocation.hasOption("polls-say"),
    miss: invocation.getText("miss"),
    tactical: invocation.getNumber("tactical", 0, Infinity),
    flows: Object.fromEntries(
      parsePercentages(invocation, "flow", 0).map(({ party, share }) => [party, share]),
    ),
    withdrawn: parseSeatParties(invocation, "withdraw", { needsSeat: false }),
    transfers: parseTransfers(invocation),
    adjustments: parsePercentages(invocation, "adjust", -100).map(({ place, party, share }) => ({
      seat: place,
      party,
      change: share,
    })),
    pins: parseSeatParties(invocation, "given", { needsSeat: true }),
    replay: invocation.getInteger("replay", 0, Infinity),
    system: parseSystemChange(invocation),
    joint_lists: parseJointLists(invocation),
    seat_pins: parseSeatPins(invocation),
  };
}

async function readDeclaredSeats(
  invocation: Invocation,
  engine: Engine,
  election: string,
  option: "declared" | "declared-lists",
): Promise<DeclaredSeat[]> {
  const path = invocation.getText(option);
  if (path === undefined) return [];
  const { readUserFile } = await import("../files/disk.ts");
  const file = await readUserFile(path, parseReadOptions(invocation, path, { canSelectSeat: true }));
  const { declared, held_back } = await requestValue(engine, "declared", {
    election,
    file,
    list_ballot: option === "declared-lists",
  });
  printWarnings(
    held_back.map(({ seat, text }) => `${text} ${seat ? `The result in ${seat}` : "That row"} is left out.`),
  );
  return declared;
}

/** What runOptions say. */
export function parseRunSettings(
  invocation: Invocation,
  engine: Engine,
): Pick<DeepPartial<Setup>, "sims" | "seed" | "threads"> {
  return {
    sims: invocation.getInteger("sims", 1, Infinity),
    seed: invocation.getInteger("seed", 0, 2 ** 32 - 1),
    threads: engine.threads,
  };
}

/** What any of setupOptions say of an open election. */
export async function parseSetup(
  invocation: Invocation,
  engine: Engine,
  { election }: ElectionInfo,
): Promise<DeepPartial<Setup>> {
  return {
    election,
    as_of: parseDateOption(invocation, "as-of"),
    election_day: parseDateOption(invocation, "election-day"),
    held_today: invocation.hasOption("held-today"),
    model: parseModelName(invocation),
    blend: invocation.hasOption("blend"),
    without: invocation.getList("without").flatMap((names) => names.split(",")),
    without_poll: invocation.getInteger("without-poll", 0, Infinity),
    scenario: {
      ...parseScenario(invocation),
      declared: [
        ...(await readDeclaredSeats(invocation, engine, election, "declared")),
        ...(await readDeclaredSeats(invocation, engine, election, "declared-lists")),
      ],
    },
    ...parseRunSettings(invocation, engine),
  };
}
