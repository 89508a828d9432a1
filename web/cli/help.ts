import { type Command, jsonOption } from "./command.ts";
import { formatColumns } from "./output.ts";
import { commands } from "./registry.ts";

export function formatGeneralHelp(): string {
  return [
    "Hustings forecasts elections, then marks its own work.",
    "Usage: hustings COMMAND [ARGUMENTS]",
    formatColumns(Object.entries(commands).map(([name, { summary }]) => [name, summary])),
    'ELECTION is a built-in id, a directory or a packed file. "hustings COMMAND --help" lists the options.',
  ].join("\n\n");
}

export function formatCommandHelp(name: string, summary: string, command: Command): string {
  const rows = Object.entries({ ...command.options, json: jsonOption }).map(([key, option]) => [
    `--${key}${option.value ? ` ${option.value}` : ""}`,
    option.help + (option.repeat ? " (may be repeated)" : ""),
  ]);
  const usage = ["Usage: hustings", name, command.operands, "[OPTIONS]"].filter(Boolean).join(" ");
  return [`${summary}.`, usage, formatColumns(rows)].join("\n\n");
}
