import yargs, { type InferredOptionTypes, type Options } from "yargs";
import { UsageError } from "../core/UsageError.js";

/** The package's version, which the bundler fills in. */
declare const PACKAGE_VERSION: string;
/** The version of this tool. */
export const VERSION = PACKAGE_VERSION;

/** How one command is called. */
export interface Syntax<O extends Record<string, Options>> {
  /** The command's words, such as `ricochet solve`. */
  readonly name: string;
  /** Its operands as help shows them: `BOARD`, an optional `[BOARD]`, or several `FILE...`. */
  readonly operands: readonly string[];
  readonly summary: string;
  readonly options: O;
  /** What follows the name, and what it does. */
  readonly examples: readonly (readonly [string, string])[];
  /** Other commands, and what each does. */
  readonly commands?: readonly (readonly [string, string])[];
  readonly epilogue?: string;
}

/** A flag that takes a text. */
export function valued(describe: string) {
  return { type: "string", requiresArg: true, describe } as const;
}

/** `--level` */
export const LEVEL_OPTION = valued("One level of a collection, by position or title");

/** A flag that is on or off. */
export function switched(describe: string) {
  return { type: "boolean", describe } as const;
}

/** A flag that takes a positive number. */
export function positive(name: string, fallback: number, describe: string) {
  const coerce = (value: string | number) => {
    if (Number(value) > 0 && Number.isFinite(Number(value))) return Number(value);
    throw new Error(`--${name} takes a number above 0, not "${value}"`);
  };
  return { type: "string", requiresArg: true, default: fallback, describe, coerce } as const;
}

/**
 * Parses one command's arguments, or prints its help and exits. Throws a UsageError.
 * Subcommands are not registered with yargs, which would lose a lone `-` and lay out each one's help on every run.
 */
export function parseArguments<const O extends Record<string, Options>>(args: readonly string[], syntax: Syntax<O>) {
  const { name, operands, summary, options } = syntax;
  const usage = [name, ...operands].join(" ");
  const help = `the usage is ${usage}; ${name} --help has options and examples`;
  const parsed = yargs([...args])
    .detectLocale(false)
    .scriptName(name)
    .parserConfiguration({
      "boolean-negation": false,
      "camel-case-expansion": false,
      "dot-notation": false,
      "duplicate-arguments-array": false,
      "parse-positional-numbers": false,
    })
    .usage(`${usage} [options]\n\n${summary}`)
    .options({ ...options, "no-color": switched("Print no colours") })
    .epilogue(epilogueOf(syntax))
    .version(VERSION)
    .alias("help", "h")
    .wrap(100)
    .strictOptions()
    .fail((message, error) => {
      throw new UsageError((message || error.message).replace(/\s*\n\s*/g, " "), help);
    })
    .parseSync();

  const given = parsed._.map(String);
  const missing = operands.filter((operand) => !operand.startsWith("["))[given.length];
  if (missing) throw new UsageError(`${missing.replace("...", "")} is missing`, help);
  const extra = operands.at(-1)?.endsWith("...") ? undefined : given[operands.length];
  if (extra !== undefined) throw new UsageError(`"${extra}" is one argument too many`, help);
  const empty = Object.keys(options).find((flag) => parsed[flag] === "");
  if (empty) throw new UsageError(`--${empty} needs a value`, help);
  if (parsed.output === "-")
    throw new UsageError("--output takes a file, not -", "leave it out to write to standard output");
  return { operands: given as [string, ...string[]], flags: parsed as unknown as InferredOptionTypes<O> };
}

function epilogueOf({ name, commands, examples, epilogue }: Syntax<Record<string, Options>>): string {
  const sections = [
    commands && [
      "Commands, each with a --help of its own:",
      ...commands.map(([usage, what]) => `  ${usage.padEnd(23)}${what}`),
    ],
    ["Examples:", ...examples.map(([rest, what]) => `  ${name} ${rest}\n      ${what}`)],
    epilogue && [epilogue],
  ];
  return sections.flatMap((lines) => (lines ? lines.join("\n") : [])).join("\n\n");
}
