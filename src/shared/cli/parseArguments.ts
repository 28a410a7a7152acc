import { parseArgs } from "node:util";
import type { InferredOptionTypes, Options } from "yargs";
import { UsageError } from "../engine/GameError.js";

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
export function positive<Fallback extends number | undefined>(name: string, fallback: Fallback, describe: string) {
  const coerce = (given: string | number | string[] | undefined): number | Fallback => {
    if (given === undefined) return fallback;
    const value = [given].flat().at(-1);
    if (Number(value) > 0 && Number.isFinite(Number(value))) return Number(value);
    throw new Error(`--${name} takes a number above 0, not "${value}"`);
  };
  return { type: "string", requiresArg: true, default: fallback, describe, coerce } as const;
}

/** A flag that takes a whole number above 0. */
export function whole<Fallback extends number | undefined>(name: string, fallback: Fallback, describe: string) {
  const option = positive(name, fallback, describe);
  const coerce: typeof option.coerce = (given) => {
    const count = option.coerce(given);
    if (Number.isInteger(count ?? 1)) return count;
    throw new Error(`--${name} takes a whole number, not ${count}`);
  };
  return { ...option, coerce };
}

/** A call's operands and flags. */
interface Call {
  readonly operands: string[];
  readonly flags: Readonly<Record<string, unknown>>;
}

/** Parses one command's arguments, or prints its help and exits. Throws a UsageError. */
export async function parseArguments<const O extends Record<string, Options>>(
  args: readonly string[],
  syntax: Syntax<O>,
) {
  const { name } = syntax;
  const options = { ...syntax.options, "no-color": switched("Print no colours") };
  const usage = [name, ...syntax.operands].join(" ");
  const help = `the usage is ${usage}; ${name} --help has options and examples`;
  const { operands, flags } = plainCall(args, options) ?? (await askYargs(args, { ...syntax, options }, usage, help));

  const missing = syntax.operands.filter((operand) => !operand.startsWith("["))[operands.length];
  if (missing) throw new UsageError(`${missing.replace("...", "")} is missing`, help);
  const extra = syntax.operands.at(-1)?.endsWith("...") ? undefined : operands[syntax.operands.length];
  if (extra !== undefined) throw new UsageError(`"${extra}" is one argument too many`, help);
  const empty = Object.keys(options).find((flag) => [flags[flag]].flat().includes(""));
  if (empty) throw new UsageError(`--${empty} needs a value`, help);
  if (flags.output === "-")
    throw new UsageError("--output takes a file, not -", "leave it out to write to standard output");
  return { operands: operands as [string, ...string[]], flags: flags as InferredOptionTypes<O> };
}

/**
 * Reads a call in which nothing needs converting or explaining, such as `game.txt --format json`. Loading yargs takes
 * longer than checking a game, so it is left for help, for usage errors and for all other calls.
 */
function plainCall(args: readonly string[], options: Readonly<Record<string, Options>>): Call | undefined {
  // To yargs, `--strict false` turns a flag off, `help` asks for help, and quotes around a value are not part of it.
  if (args.some((arg) => /^(?:true|false|help)$|["']$/.test(arg))) return undefined;
  const entries = Object.entries(options);
  const types = entries.map(([flag, { type }]) => [flag, { type: type === "boolean" ? type : "string" }] as const);
  try {
    const { positionals, values } = parseArgs({
      args: [...args],
      options: Object.fromEntries(types),
      allowPositionals: true,
    });
    const isPlain = entries.every(([flag, { demandOption, coerce, array, choices }]) =>
      flag in values ? !coerce && !array && (choices?.includes(values[flag] as string) ?? true) : !demandOption,
    );
    const flags = Object.fromEntries(entries.map(([flag, option]) => [flag, values[flag] ?? option.default]));
    return isPlain ? { operands: positionals, flags } : undefined;
  } catch {
    return undefined;
  }
}

/** Subcommands are not registered with yargs, which would lose a lone `-` and lay out each one's help on every run. */
async function askYargs(
  args: readonly string[],
  syntax: Syntax<Record<string, Options>>,
  usage: string,
  help: string,
): Promise<Call> {
  const { default: yargs } = await import("yargs");
  const flags = yargs([...args])
    .detectLocale(false)
    .scriptName(syntax.name)
    .parserConfiguration({
      "boolean-negation": false,
      "camel-case-expansion": false,
      "dot-notation": false,
      "greedy-arrays": false,
      "parse-positional-numbers": false,
    })
    .usage(`${usage} [options]\n\n${syntax.summary}`)
    .options(syntax.options)
    .epilogue(epilogueOf(syntax))
    .version(VERSION)
    .alias("help", "h")
    .wrap(100)
    .strictOptions()
    .fail((message, error) => {
      throw new UsageError((message || error.message).replace(/\s*\n\s*/g, " "), help);
    })
    .parseSync();
  // Of a flag that is given twice the last counts, unless it takes a list.
  const lasts = Object.entries(syntax.options).map(([flag, { array }]) => [
    flag,
    array ? flags[flag] : [flags[flag]].flat().at(-1),
  ]);
  return { operands: flags._.map(String), flags: Object.fromEntries(lasts) };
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
