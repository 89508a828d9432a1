// clang-tidy over the C++. Nearly all its time on one file goes on the standard library's and GoogleTest's
// headers, so it checks the build's own unity sources, which include those once for each layer.

import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { configurePreset } from "../build/compile.ts";
import { captureProgram, runProgram } from "../build/steps.ts";

interface TranslationUnit {
  path: string;
  /** The files that it compiles: itself, or those that a unity source includes. */
  sources: string[];
}

async function listTranslationUnits(preset: string): Promise<TranslationUnit[]> {
  await configurePreset(preset, { force: true });
  const database = JSON.parse(readFileSync(`build/${preset}/compile_commands.json`, "utf8")) as {
    file: string;
  }[];
  return database.map(({ file: path }) => {
    const included = readFileSync(path, "utf8").matchAll(/^#include "(\/.+\.cpp)"/gm);
    return { path, sources: [path, ...included.map(([, source = ""]) => source)] };
  });
}

/** Parsing GoogleTest is half of clang-tidy's time on a test program. Returns the arguments that load it precompiled. */
async function precompileTestHeaders(flags: string[]): Promise<string[]> {
  const outputPath = resolve("build/native/precompiled.pch");
  // These must agree with cmake/compiler.cmake, or clang-tidy rejects the file.
  const options = [
    "-std=c++23",
    "-D_GLIBCXX_ASSERTIONS",
    `-isystem${resolve(".toolchain/env/include")}`,
    ...flags,
  ];
  const input = ["-xc++-header", "-fpch-instantiate-templates", "tests/support/precompiled.hpp"];
  await runProgram("clang++-22", [...options, ...input, "-o", outputPath], { quiet: true });
  return ["-include-pch", outputPath];
}

/** The argument lists that check `paths`, largest first. Only the WebAssembly build compiles some entry points. */
export async function listTidyArguments(paths: string[]): Promise<string[][]> {
  if (paths.length === 0) return [];
  const libgcc = await captureProgram("g++", ["-print-libgcc-file-name"]);
  const sysroot = `${(await captureProgram("em-config", ["CACHE"])).output.trim()}/sysroot`;
  const flagsByPreset = {
    native: [`--gcc-install-dir=${dirname(libgcc.output.trim())}`, "-Wno-c23-extensions"],
    wasm: ["--target=wasm32-unknown-emscripten", `--sysroot=${sysroot}`, `-isystem${sysroot}/include/compat`],
  };
  const unchecked = new Set(paths.map((path) => resolve(path)));
  const argumentLists: string[][] = [];
  let testFlags: string[] | undefined;
  for (const [preset, flags] of Object.entries(flagsByPreset)) {
    const units = (await listTranslationUnits(preset)).toSorted(
      (a, b) => b.sources.length - a.sources.length,
    );
    for (const { path, sources } of units) {
      if (sources.filter((source) => unchecked.delete(source)).length === 0) continue;
      const isTestProgram = path.includes("_test.dir/Unity/");
      const unitFlags = isTestProgram ? (testFlags ??= await precompileTestHeaders(flags)) : [];
      argumentLists.push([
        "--quiet",
        `-p=build/${preset}`,
        ...[...flags, ...unitFlags].map((flag) => `--extra-arg=${flag}`),
        path,
      ]);
    }
  }
  return argumentLists;
}
