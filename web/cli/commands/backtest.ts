import type { BacktestReply } from "../../engine/messages.ts";
import { listRealElections } from "../../library/built-in.ts";
import { listTrainingElections } from "../../library/training.ts";
import type { Command, Invocation } from "../command.ts";
import { startCommandEngine, openElection } from "../election.ts";
import { ignoreElectionLocales } from "../locale.ts";
import { requestValue, requestAndPrint } from "../output.ts";
import { printProgress } from "../progress.ts";
import { runOptions, parseRunSettings } from "../setup.ts";

/** The elections to score, and those from which to fit the parameters of `--leave-country-out`. */
function selectElections(invocation: Invocation): { names: string[]; training: string[] } {
  const past = listRealElections().filter((election) => election.past);
  const extra = invocation.hasOption("leave-country-out") ? listTrainingElections() : undefined;
  const scored = extra
    ? [...past, ...extra.filter((election) => !election.polls_only)].sort(
        (a, b) => a.family.localeCompare(b.family) || a.date.localeCompare(b.date),
      )
    : past.filter((election) => election.listed);
  const defaultNames = scored.length > 0 ? scored.map(({ id }) => id) : ["example"];
  const names = [...new Set(invocation.operands.length > 0 ? invocation.operands : defaultNames)];
  const training = extra ? [...new Set([...[...past, ...extra].map(({ id }) => id), ...names])] : [];
  return { names, training };
}

export const command: Command = {
  operands: "[ELECTION...]",
  options: {
    "true-vote": { help: "give every version of the model the true national vote" },
    "leave-country-out": { help: "use default parameters fitted only on other countries' elections" },
    components: { help: "with either of those, also switch off each component in turn" },
    without: { value: "COMPONENT", repeat: true, help: "a component to switch off in every version" },
    orders: { value: "N", help: "random orders of declaration in which to test election night (default: 4)" },
    ...runOptions,
    locale: { value: "TAG", help: "the language of text for readers (default: English)" },
    sims: { value: "N", help: "simulations for each version of the model (default: 10000)" },
  },
  async run(invocation) {
    const engine = await startCommandEngine(invocation);
    // The report may cover elections in several languages.
    ignoreElectionLocales(engine);
    const { names, training } = selectElections(invocation);
    const trueVote = invocation.hasOption("true-vote");
    const isDefaultMode = !trueVote && training.length === 0;
    const settings = {
      ...parseRunSettings(invocation, engine),
      true_vote: trueVote,
      training,
      components: isDefaultMode || invocation.hasOption("components"),
      night_orders: invocation.getInteger("orders", 0, Infinity) ?? (isDefaultMode ? 4 : 0),
      without: invocation.getList("without").flatMap((list) => list.split(",")),
    };
    const dates = new Map<string, string>();
    for (const name of new Set([...names, ...training]))
      dates.set(name, (await openElection(engine, name)).date);

    const stepCount = names.length + (isDefaultMode ? 1 : 0);
    const elections: BacktestReply[] = [];
    const latestByFamily = new Map<string, { election: string; date: string }>();
    for (const election of names) {
      printProgress(elections.length, stepCount, election);
      const reply = await requestValue(engine, "backtest", { election, ...settings });
      elections.push(reply);
      const date = dates.get(election) ?? "";
      if (date > (latestByFamily.get(reply.family)?.date ?? ""))
        latestByFamily.set(reply.family, { election, date });
    }
    if (isDefaultMode) printProgress(names.length, stepCount, "the vote model");
    const histories = isDefaultMode ? [...latestByFamily.values()].map(({ election }) => election) : [];
    if (isDefaultMode && invocation.operands.length === 0) {
      const polled = listTrainingElections().filter((election) => election.polled || election.polls_only);
      for (const { id } of [...listRealElections(), ...polled])
        histories.push((await openElection(engine, id)).election);
    }
    await requestAndPrint(invocation, engine, "backtest-summary", {
      elections,
      histories: [...new Set(histories)],
      threads: engine.threads,
    });
  },
};
