import { InputError } from "../../engine/engine.ts";
import type { Command } from "../command.ts";
import { openElection, startCommandEngine } from "../election.ts";
import { isHeldNowReport, printHeldNowNote } from "../held-now.ts";
import { requestAndPrint } from "../output.ts";
import { modelOptions, parseDateOption, parseSetup, runOptions } from "../setup.ts";

export const command: Command = {
  operands: "ELECTION",
  options: {
    since: { value: "DATE", help: "the earlier as-of date, as YYYY-MM-DD (required)" },
    polls: { value: "N", help: "the latest polls to list separately (default: 30)" },
    ...modelOptions,
    ...runOptions,
  },
  async run(invocation) {
    const since = parseDateOption(invocation, "since");
    if (since === undefined) throw new InputError("diff needs --since DATE.");
    const max_polls = invocation.getInteger("polls", 0, 1000);
    const engine = await startCommandEngine(invocation);
    const info = await openElection(engine, invocation.getOperand(0), { seats: false });
    const setup = await parseSetup(invocation, engine, info);
    const isHeldNow = isHeldNowReport(invocation, info);
    if (isHeldNow) setup.held_today = true;
    await requestAndPrint(invocation, engine, "diff", { setup, since, max_polls }, "Comparing");
    if (isHeldNow) printHeldNowNote(info);
  },
};
