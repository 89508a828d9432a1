import { InputError } from "../../engine/engine.ts";
import type { PhiFit } from "../../engine/messages.ts";
import { type Command, type Invocation, parseNumber } from "../command.ts";
import { readScoringInputs, scoringOptions, readTable, printScores } from "../scoring.ts";

/** An infinite phi travels as null. */
function parsePhi(invocation: Invocation): { phi?: number | null; use_best?: boolean } {
  const text = invocation.getText("phi");
  if (text === undefined) return {};
  if (invocation.hasOption("shin")) throw new InputError("Give either --phi or --shin, not both.");
  if (/^best$/i.test(text)) return { use_best: true };
  if (/^(inf|infinite|infinity|∞)$/i.test(text)) return { phi: null };
  const phi = parseNumber(text);
  if (phi >= 1) return { phi };
  throw new InputError(`--phi must be a number of at least 1, "inf" or "best", not "${text}".`);
}

function parsePhiFit(invocation: Invocation): PhiFit {
  const fit = invocation.getText("fit")?.toLowerCase() ?? "log";
  if (fit === "log" || fit === "brier" || fit === "slope") return fit;
  throw new InputError(`--fit must be log, brier or slope, not "${fit}".`);
}

export const command: Command = {
  operands: "ODDS|ELECTION [RESULTS|ELECTION]",
  options: {
    phi: { value: "X|inf|best", help: "chances are proportional to (1/odds)^phi (default: 1)" },
    fit: { value: "log|brier|slope", help: "what the best phi is fitted by (default: log)" },
    shin: { help: "use Shin's method instead of phi" },
    forecast: { value: "FILE", help: "the win probabilities that choose the value bets" },
    edge: { value: "PERCENT", help: "the least expected profit that makes a value bet (default: 0)" },
    name: { value: "NAME", help: "which of the election's odds to mark (default: the first)" },
    ...scoringOptions,
  },
  async run(invocation) {
    const reading = {
      ...parsePhi(invocation),
      fit: parsePhiFit(invocation),
      shin: invocation.hasOption("shin"),
    };
    const edge = (invocation.getNumber("edge", 0, Infinity) ?? 0) / 100;
    const { engine, setup, marking, table: odds } = await readScoringInputs(invocation);
    const path = invocation.getText("forecast");
    const forecast = path === undefined ? undefined : await readTable(invocation, path);
    const name = invocation.getText("name");
    await printScores(invocation, engine, "odds", { setup, name, odds, ...reading, forecast, edge, marking });
  },
};
