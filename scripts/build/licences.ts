// dist/licences.txt: the terms of everything that is compiled or bundled into what ships.

import { globSync, readFileSync } from "node:fs";
import { writeIfChanged } from "./steps.ts";

const BUNDLED = [
  "inter-ui",
  "papaparse",
  "fflate",
  "@e965/xlsx",
  "chardet",
  "topojson-client",
  "@noble/hashes",
  "@formatjs/icu-messageformat-parser",
];

/** These install no licence file of their own. */
const NOTICES = [
  "Eigen: Mozilla Public License 2.0. Source and licence: https://gitlab.com/libeigen/eigen",
  "resvg and resvg-js: Mozilla Public License 2.0. Source and licence: https://github.com/yisibl/resvg-js",
  "JSON for Modern C++: MIT licence, copyright Niels Lohmann. https://github.com/nlohmann/json",
  "fast_float: MIT licence, copyright The fast_float authors. https://github.com/fastfloat/fast_float",
  "xsimd: BSD 3-Clause licence, copyright Johan Mabille, Sylvain Corlay, Wolf Vollprecht, Martin Renou, " +
    "QuantStack and Serge Guelton. https://github.com/xtensor-stack/xsimd",
];

export function writeLicences(): void {
  const directories: Record<string, string> = {
    Hustings: ".",
    "Dear ImGui": ".toolchain/imgui",
    Emscripten: ".toolchain/env/lib/emscripten-*",
    ...Object.fromEntries(BUNDLED.map((name) => [name, `node_modules/${name}`])),
  };
  const texts = Object.entries(directories).flatMap(([name, directory]) =>
    globSync(`${directory}/LICEN[CS]E*`).map(
      (path) => `== ${name} ==\n\n${readFileSync(path, "utf8").trim()}`,
    ),
  );
  writeIfChanged("dist/licences.txt", `${[...texts, "== Others ==", ...NOTICES].join("\n\n")}\n`);
}
