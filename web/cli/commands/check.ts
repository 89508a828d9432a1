import { InputError, sendRequest } from "../../engine/engine.ts";
import type { Command } from "../command.ts";
import { isElection, startCommandEngine } from "../election.ts";
import { enforceStrictMode, printResult, printWarnings, strictOption } from "../output.ts";
import { openDraftBase, readDraftTables, tableOptions } from "../tables.ts";

export const command: Command = {
  operands: "ELECTION [TABLE...]",
  options: { ...tableOptions, ...strictOption },
  async run(invocation) {
    const engine = await startCommandEngine(invocation, 1);
    const hasBase = isElection(invocation.getOperand(0));
    const base = hasBase ? await openDraftBase(engine, invocation.getOperand(0)) : {};
    const tables = await readDraftTables(invocation, invocation.operands.slice(hasBase ? 1 : 0));
    const { value, report, warnings } = await sendRequest(
      engine,
      "draft",
      { ...base, tables },
      { report: true },
    );
    printWarnings(warnings);
    printResult(invocation, value, report);
    const { problems } = value;
    const [first, ...rest] = problems.filter(({ fault }) => fault);
    if (first) throw new InputError(first.text + (rest.length > 0 ? `\n...and ${rest.length} more.` : ""));
    enforceStrictMode(invocation, problems.length);
  },
};
