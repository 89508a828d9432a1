// Writes the TypeScript types of the engine's messages from their C++ headers, so that they cannot drift.
// The headers keep to a plain form, and anything outside it stops the build.

import { globSync, readFileSync } from "node:fs";
import { writeIfChanged } from "./steps.ts";

const SCALARS: Record<string, string> = { bool: "boolean", "std::string": "string", Date: "IsoDate" };
const NUMBER = /^(double|float|int|unsigned|long long|std::(size_t|u?int\d+_t))$/;

function convertType(cpp: string, number = "number"): string {
  const [, container, item = ""] = /^std::(vector|optional|map)<(?:std::string, )?(.+)>$/.exec(cpp) ?? [];
  if (container === "vector") return `Array<${convertType(item, number)}>`;
  if (container === "optional") return `${convertType(item, number)} | null`;
  if (container === "map") return `Record<string, ${convertType(item, number)}>`;
  if (NUMBER.test(cpp)) return number;
  const name = SCALARS[cpp] ?? cpp;
  if (!/^\w+$/.test(name)) throw new Error(`A message uses ${cpp}, which has no TypeScript form.`);
  return name;
}

function convertComment(cpp: string, indent = ""): string {
  const text = cpp
    .replace(/\s*\/\/\/<?\s*/g, " ")
    .replaceAll("*/", "* /")
    .trim();
  return text && `${indent}/** ${text} */\n`;
}

function convertMember(struct: string, body: string, name: string): string {
  const declaration = new RegExp(
    String.raw`((?:^ */// .*\n)*)^ *(?!using|return)([\w:][\w:<>, ]*?)\s+${name}(?: =[^;]+|\{[^;]*\})?;((?:\s*///<.*)*)`,
    "m",
  );
  const [, before = "", cpp, after = ""] = declaration.exec(body) ?? [];
  if (!cpp) throw new Error(`Cannot find the member ${name} of the message ${struct}.`);
  const optional = /^std::optional<(.+)>$/.exec(cpp)?.[1];
  // An infinite number travels as null.
  const type = convertType(optional ?? cpp, /infinite/i.test(before + after) ? "number | null" : "number");
  return `${convertComment(before + after, "  ")}  ${name}${optional ? "?" : ""}: ${type};\n`;
}

/** The TypeScript for the text of some headers. */
export function generateMessageTypes(headers: string): string {
  const parts = ["/** A day, as YYYY-MM-DD. */\nexport type IsoDate = string;\n"];
  const requests: string[] = [];
  for (const [, doc = "", name, cpp = ""] of headers.matchAll(/((?:^\/\/\/.*\n)*)^using (\w+) = (.+);/gm)) {
    parts.push(`${convertComment(doc)}export type ${name} = ${convertType(cpp)};\n`);
  }
  for (const [, name, list = ""] of headers.matchAll(/enum_names\((\w+)\)\s*\{\s*return\s+"([^"]+)"/g)) {
    parts.push(`export type ${name} = "${list.replaceAll(", ", '" | "')}";\n`);
  }
  for (const [, doc = "", name = "", body = ""] of headers.matchAll(
    /((?:^\/\/\/.*\n)*)^struct (\w+) \{\n([^]*?)^\};/gm,
  )) {
    const fields = /HUSTINGS_FIELDS\(([^)]*)\)/.exec(body)?.[1]?.match(/\w+/g) ?? [];
    const members = fields.map((field) => convertMember(name, body, field)).join("");
    const shape = members ? `interface ${name} {\n${members}}` : `type ${name} = Record<string, never>;`;
    parts.push(`${convertComment(doc)}export ${shape}\n`);
    const [, op, reply = ""] = /kOp = "([^"]+)";\s*using Reply = (.+);/.exec(body) ?? [];
    if (op)
      requests.push(
        `${convertComment(doc, "  ")}  "${op}": { args: ${name}; reply: ${convertType(reply)} };\n`,
      );
  }
  return [
    ...parts,
    `/** Every request, by its op. */\nexport interface Requests {\n${requests.join("")}}\n`,
  ].join("\n");
}

export function writeMessageTypes(): void {
  const headers = globSync(["src/api/messages/*.hpp", "src/base/user_file.hpp", "src/i18n/locale.hpp"])
    .sort()
    .map((path) => readFileSync(path, "utf8"));
  const notice =
    "// Written by scripts/build/message-types.ts from src/api/messages. Edit those, not this.\n\n";
  writeIfChanged("web/engine/messages.ts", notice + generateMessageTypes(headers.join("\n")));
}

if (import.meta.main) writeMessageTypes();
