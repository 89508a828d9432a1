// What a command declares, and its arguments once they are read.

import { parseArgs } from "node:util";
import { InputError } from "../engine/engine.ts";

export interface OptionSpec {
  /** What the option takes, such as "DATE". A switch takes nothing. */
  value?: string;
  /** Whether it may be given more than once. */
  repeat?: boolean;
  help: string;
}

export interface Command {
  /** Its operands, such as "FORECAST [RESULTS]" or "[TABLE...]". Their number is checked against this. */
  operands: string;
  /** Every command also takes --json and --help. */
  options: Record<string, OptionSpec>;
  run(invocation: Invocation): Promise<void>;
}

export const jsonOption: OptionSpec = { help: "print one JSON document instead of a report" };

/** A decimal number as people type it: 50000, 50,000, 50_000, 1e6 or 41.5. Otherwise NaN. */
export function parseNumber(text: string): number {
  const plain = text
    .trim()
    .replace(/^([+-]?[1-9]\d{0,2})((?:[,_]\d{3})+)$/, (all) => all.replace(/[,_]/g, ""));
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : NaN;
}

export class Invocation {
  readonly operands: string[] = [];
  readonly #options: Command["options"];
  readonly #values = new Map<string, string[]>();

  constructor(name: string, command: Command, args: string[]) {
    this.#options = command.options;
    const declared = new Map(Object.entries({ ...command.options, json: jsonOption }));
    const options = Object.fromEntries(
      [...declared].map(([key, { value }]) => [key, { type: value ? "string" : "boolean" } as const]),
    );
    const hint = `See "hustings ${name} --help".`;
    for (const token of parseArgs({ args: args, options, strict: false, tokens: true }).tokens) {
      if (token.kind === "positional") this.operands.push(token.value);
      if (token.kind !== "option") continue;
      const option = declared.get(token.name);
      const { rawName, value } = token;
      if (!option) throw new InputError(`${name} has no option ${rawName}. ${hint}`);
      if (option.value && (!value || value.startsWith("--"))) {
        throw new InputError(`${rawName} needs a value: ${rawName} ${option.value}.`);
      }
      if (!option.value && value !== undefined) throw new InputError(`${rawName} takes no value.`);
      if (option.value && !option.repeat && this.hasOption(token.name)) {
        throw new InputError(`${rawName} is given twice.`);
      }
      this.#values.set(token.name, [...this.getList(token.name), value ?? ""]);
    }
    const expected = command.operands.split(" ").filter(Boolean);
    const missing = expected.filter((word) => !word.startsWith("["))[this.operands.length];
    if (missing) throw new InputError(`${name} needs ${missing}. ${hint}`);
    const extra = command.operands.includes("...") ? undefined : this.operands[expected.length];
    if (extra !== undefined) throw new InputError(`${name} does not expect "${extra}". ${hint}`);
  }

  /** An operand that the command requires. */
  getOperand(index: number): string {
    return this.operands[index] ?? "";
  }

  acceptsOption(name: string): boolean {
    return Object.hasOwn(this.#options, name);
  }

  hasOption(name: string): boolean {
    return this.#values.has(name);
  }

  getList(name: string): string[] {
    return this.#values.get(name) ?? [];
  }

  getText(name: string): string | undefined {
    return this.getList(name)[0];
  }

  getNumber(name: string, minimum: number, maximum: number): number | undefined {
    return this.#getBounded(name, minimum, maximum, "a number", Number.isFinite);
  }

  getInteger(name: string, minimum: number, maximum: number): number | undefined {
    return this.#getBounded(name, minimum, maximum, "a whole number", Number.isInteger);
  }

  #getBounded(
    name: string,
    minimum: number,
    maximum: number,
    kind: string,
    isValid: (value: number) => boolean,
  ): number | undefined {
    const text = this.getText(name);
    if (text === undefined) return undefined;
    const value = parseNumber(text);
    if (isValid(value) && value >= minimum && value <= maximum) return value;
    const range = maximum === Infinity ? `of at least ${minimum}` : `from ${minimum} to ${maximum}`;
    throw new InputError(`--${name} must be ${kind} ${range}, not "${text}".`);
  }
}
