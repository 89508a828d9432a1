import { listBuiltInElections } from "../../library/built-in.ts";
import type { Command } from "../command.ts";
import { formatColumns, printResult } from "../output.ts";

export const command: Command = {
  operands: "",
  options: {},
  run(invocation) {
    const elections = listBuiltInElections().filter(({ listed }) => listed);
    printResult(
      invocation,
      { elections },
      formatColumns(elections.map(({ id, date, name }) => [id, date, name])),
    );
    return Promise.resolve();
  },
};
