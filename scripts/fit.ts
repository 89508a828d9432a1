// `npm run fit [defaults] [ELECTION...]`: refits the default parameters, and then each built-in election on those
// before it. With arguments it refits only those.

import { writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { sendRequest } from "../web/engine/engine.ts";
import { startEngine } from "../web/engine/node.ts";
import { resolveElection, listRealElections } from "../web/library/built-in.ts";
import { listTrainingElections } from "../web/library/training.ts";
import { buildDistribution } from "./build.ts";
import { runScript } from "./build/steps.ts";

/** There is one set of defaults from the elections before each of these years, and a last from all elections. */
const CUTOFF_YEARS = [1980, 1993, 2002, 2006, 2011, 2014, 2016, 2018, 2020, 2023];

/** Builds the engine, which embeds the current defaults, and returns a function that fits on every election. */
async function startFitting() {
  await buildDistribution(["threads"]);
  const engine = await startEngine({ threads: availableParallelism() });
  const ids = [...listRealElections(), ...listTrainingElections()].map(({ id }) => id);
  for (const election of ids)
    await sendRequest(engine, "open", { election, ...(await resolveElection(election)) });
  return {
    async fitParameters(election: string, before?: string): Promise<string> {
      const from = ids.filter((id) => id !== election);
      const request = { election, from, threads: engine.threads, ...(before && { before }) };
      return (await sendRequest(engine, "fit", request)).value.parameters;
    },
    [Symbol.dispose]: () => engine.close(),
  };
}

async function fitDefaults(): Promise<void> {
  using fitting = await startFitting();
  const sets: string[] = [];
  for (const before of [...CUTOFF_YEARS.map((year) => `${year}-01-01`), undefined])
    sets.push(JSON.stringify(JSON.parse(await fitting.fitParameters("", before))));
  writeFileSync("data/default-parameters.json", `[\n${sets.join(",\n")}\n]\n`);
  console.log(`data/default-parameters.json: ${sets.length} sets`);
}

async function fitElections(elections: string[]): Promise<void> {
  using fitting = await startFitting();
  for (const election of elections) {
    const path = `data/${election}/parameters.json`;
    // `hustings fit` would not use the training elections.
    const text = await fitting.fitParameters(election);
    writeFileSync(path, text.replace(`hustings fit ${election}`, `npm run fit ${election}`));
    console.log(path);
  }
}

await runScript(async () => {
  const names = process.argv.slice(2);
  const listed = listRealElections().flatMap(({ id, listed }) => (listed ? [id] : []));
  if (names.length === 0 || names.includes("defaults")) await fitDefaults();
  const elections = names.length === 0 ? listed : names.filter((name) => name !== "defaults");
  if (elections.length > 0) await fitElections(elections);
  // A partial build removes engines that an earlier build of the app needs.
  await buildDistribution();
});
