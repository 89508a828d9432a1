// The command line, timed as whole processes.

import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { isBuiltIn } from "../web/library/built-in.ts";
import { formatManifest, parseManifest } from "../web/update/manifest.ts";
import { writeLongForecast, writeSyntheticElection } from "./synthetic.ts";
import {
  MAIN_ELECTION,
  formatMs,
  CLI_PATH,
  OUTPUT_DIRECTORY,
  type BenchmarkSection,
  measureMs,
  measureInTurns,
  measureMedian,
} from "./measure.ts";

const ROUND_COUNT = 5;

function runCommand(line: string): void {
  execFileSync(process.execPath, [CLI_PATH, ...line.split(" ")], { stdio: ["ignore", "ignore", "pipe"] });
}

/** Times adding one poll to a copy of `election` and publishing it. The copy has no feeds, so no network is used. */
async function measureDailyUpdate(election: string): Promise<string[]> {
  const directory = `${OUTPUT_DIRECTORY}/daily`;
  rmSync(directory, { recursive: true, force: true });
  runCommand(`new ${directory}/election --from ${election}`);
  const manifestPath = `${directory}/election/election.json`;
  const manifest = parseManifest(readFileSync(manifestPath, "utf8"));
  writeFileSync(
    manifestPath,
    formatManifest({ ...manifest, tables: manifest.tables.filter(({ feed }) => !feed) }),
  );
  const [header, ...polls] = readFileSync(`${directory}/election/polls.csv`, "utf8").trim().split(/\r?\n/);
  const time = await measureMedian((attempt) => {
    const table = `${directory}/poll-${attempt}.csv`;
    writeFileSync(table, `${header}\n${polls.at(-1)?.replace(/^[^,]*/, `Pollster ${attempt}`)}\n`);
    return measureMs(() => {
      runCommand(`update ${directory}/election ${table}`);
      runCommand(`publish ${directory}/election --out ${directory}/site`);
    });
  }, 10_000);
  return [
    `\`hustings update\` of a copy of \`${election}\` with one new poll, then \`hustings publish\``,
    formatMs(time),
  ];
}

export const commandSection: BenchmarkSection = {
  title: "The command line",
  async run() {
    const [standard, large] = [writeSyntheticElection(650, 600), writeSyntheticElection(6500, 600)];
    const lines = [
      "forecast example",
      `forecast ${MAIN_ELECTION}`,
      `forecast ${MAIN_ELECTION} --threads 1`,
      `forecast ${MAIN_ELECTION} --sims 1000000`,
      ...["uk-next", "au-2025"].filter(isBuiltIn).map((id) => `forecast ${id}`),
      `forecast ${standard} --vote red=35 --as-of 2030-01-01`,
      `forecast ${standard} --given seat-1=red --given seat-2=red`,
      `forecast ${standard} --declared ${standard}/result.csv`,
      `forecast ${large}`,
      ...["es-2023"].filter(isBuiltIn).map((id) => `forecast ${id} --method hare`),
      `polls ${MAIN_ELECTION}`,
      ...["uk-2024"].filter(isBuiltIn).map((id) => `diff ${id} --since 2024-06-28`),
      `score ${MAIN_ELECTION}`,
      `score ${large}/forecast.csv ${large}/result.csv`,
      `score ${writeLongForecast(1_000_000).join(" ")}`,
      `odds ${standard}/odds.csv ${standard}/result.csv`,
      `check ${standard}`,
      `pack ${large} --out ${OUTPUT_DIRECTORY}/packed.json`,
      `export ${MAIN_ELECTION} --sims 10000 --out ${OUTPUT_DIRECTORY}/export`,
      `publish ${MAIN_ELECTION} --out ${OUTPUT_DIRECTORY}/site`,
      `backtest ${MAIN_ELECTION}`,
    ];
    const times = await measureInTurns(
      lines.map((line) => () => measureMs(() => runCommand(line))),
      ROUND_COUNT,
    );
    const rows = lines.map((line, index) => [
      `\`hustings ${line.replaceAll(`${OUTPUT_DIRECTORY}/`, "")}\``,
      formatMs(times[index] ?? NaN),
    ]);
    if (isBuiltIn("uk-next")) rows.push(await measureDailyUpdate("uk-next"));
    return {
      method: `The whole process under Node ${process.version}, on all cores unless it says otherwise: the least time of ${ROUND_COUNT} turns each, or for the last row a median. The directories are generated elections.`,
      headings: ["Command", "Time"],
      rows,
    };
  },
};
