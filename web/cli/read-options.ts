// The command line's options for how a table is read.

import { basename } from "node:path";
import { type Invocation, type OptionSpec, parseNumber } from "./command.ts";
import { stripSheetName } from "../files/names.ts";
import { InputError, type DeepPartial } from "../engine/engine.ts";
import type { TableReadOptions } from "../engine/messages.ts";

export const tableReadOptions: Record<string, OptionSpec> = {
  column: {
    value: "HEADING=MEANING",
    repeat: true,
    help: "what a column is: seat, votes, a party, ignore... Begin any of these values with FILE: for one table",
  },
  party: { value: "LABEL=PARTY", repeat: true, help: 'the party that a label means; "*" is all the rest' },
  seat: { value: "LABEL=SEAT", repeat: true, help: "the seat that a label means, or ignore" },
  where: { value: "HEADING=VALUE", repeat: true, help: "read only the rows that have this value" },
  header: { value: "ROW", repeat: true, help: "the row that holds the headings" },
  values: { value: "KIND", repeat: true, help: "what party columns hold: probability, share, votes or odds" },
  shares: { value: "UNIT", repeat: true, help: "percent or fraction" },
  decimal: { value: "MARK", repeat: true, help: "point or comma" },
  dates: { value: "ORDER", repeat: true, help: "dmy or mdy, for dates such as 03/04/2024" },
  year: { value: "YEAR", repeat: true, help: "the first row's year, where dates give none" },
  overlap: { help: "pass over rows whose seats do not match" },
};

/** The names by which an option can refer to a table: its path or file name, with or without its sheet. */
export function listTableNames(path: string): string[] {
  return [path, stripSheetName(path)].flatMap((name) => [name, basename(name)]);
}

/** The values of one option that apply to a table. */
interface ScopedValues {
  shared: string[];
  /** Those that were given as "FILE:VALUE" for this table, without the prefix. */
  own: string[];
}

function selectValues(invocation: Invocation, option: string, path: string): ScopedValues {
  const ownNames = listTableNames(path);
  const allNames = [...ownNames, ...invocation.operands.flatMap(listTableNames)];
  const values: ScopedValues = { shared: [], own: [] };
  for (const value of invocation.getList(option)) {
    const isPrefix = (name: string) => value.startsWith(`${name}:`);
    const ownName = ownNames.find(isPrefix);
    const named = /^([^=]*?\.(?:csv|tsv|txt|json|xls[xmb]?|ods))(#[^=:]*)?:/i.exec(value)?.[1];
    if (ownName !== undefined) values.own.push(value.slice(ownName.length + 1));
    else if (named !== undefined && !allNames.includes(named))
      throw new InputError(`--${option} names "${named}", which is not one of the tables.`);
    else if (named === undefined && !allNames.some(isPrefix)) values.shared.push(value);
  }
  return values;
}

/**
 * The options for the table at `path`. One that names the table overrides one that applies to all. With
 * `canSelectSeat`, a --seat that is no pair is the command's own.
 */
export function parseReadOptions(
  invocation: Invocation,
  path: string,
  { canSelectSeat = false } = {},
): DeepPartial<TableReadOptions> {
  const getPairs = (option: string): Record<string, string> => {
    const { shared, own } = selectValues(invocation, option, path);
    return Object.fromEntries(
      [...shared, ...own]
        .filter((pair) => !(canSelectSeat && option === "seat") || pair.includes("="))
        .map((pair) => {
          const index = pair.lastIndexOf("=");
          if (index < 1)
            throw new InputError(
              `--${option} takes ${tableReadOptions[option]?.value ?? ""}, not "${pair}".`,
            );
          return [pair.slice(0, index).trim(), pair.slice(index + 1).trim()];
        }),
    );
  };
  const getText = (option: string): string | undefined => {
    const { shared, own } = selectValues(invocation, option, path);
    if (shared.length > 1 || own.length > 1) throw new InputError(`--${option} is given twice.`);
    return own[0] ?? shared[0];
  };
  const getInteger = (option: string, minimum: number, maximum: number): number | undefined => {
    const text = getText(option);
    if (text === undefined) return undefined;
    const value = parseNumber(text);
    if (Number.isInteger(value) && value >= minimum && value <= maximum) return value;
    throw new InputError(`--${option} must be a whole number from ${minimum} to ${maximum}, not "${text}".`);
  };
  const keyedOptions = canSelectSeat ? ["column", "where"] : ["column", "where", "seat"];
  return {
    columns: getPairs("column"),
    parties: getPairs("party"),
    seats: getPairs("seat"),
    where: getPairs("where"),
    header: getInteger("header", 0, 1_000_000),
    values: getText("values"),
    shares: getText("shares"),
    decimal: getText("decimal"),
    dates: getText("dates"),
    year: getInteger("year", 1700, 2200),
    overlap: invocation.hasOption("overlap"),
    shared: keyedOptions.some((option) => selectValues(invocation, option, path).shared.length > 0),
    option_syntax: "command_line",
  };
}
