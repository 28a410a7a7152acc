import { listed, plural, rounded } from "../../engine/text/words.js";
import {
  type AssignedLevel,
  type Assignment,
  hasPenalty,
  maxScoreOf,
  type Program,
  sizeOfPart,
} from "../assignment/Assignment.js";
import { handInName, packLayout } from "../assignment/assignmentFiles.js";
import { percent } from "../marking/answers.js";
import { writesFile } from "../marking/programs/runs.js";

/** The README of a students' pack. `whole` is the assignment with its hidden levels. */
export function studentsReadme(assignment: Assignment, whole: Assignment): string {
  const { title, program, hasParts, levels } = assignment;
  const kind = hasParts ? "part" : "level";
  const hidden = whole.levels.length - levels.length;
  const hiddenPoints = plural(rounded(maxScoreOf(whole) - maxScoreOf(assignment)), "point");
  const [task, table, ...help] = (hasParts ? onParts : onLevels)(assignment, plural(maxScoreOf(whole), "point"));
  const example = nameOf(assignment, levels[0] as AssignedLevel).replace(/^.*[^\w.-].*$/, '"$&"');
  return `${[
    `# ${title.replace(/\s+/g, " ").replace(/[\\`*_[\]<>&#|~]/g, "\\$&")}`,
    task,
    table,
    hidden > 0 ? `The other ${hiddenPoints} come from ${plural(hidden, `hidden ${kind}`)}.` : [],
    deadlineHelp(assignment),
    "If you hand in again, hand in every file again: a course site may keep only your latest submission.",
    program ? programHelp(program, levels) : [],
    help,
    [
      "To see the mark that you will get, and what to fix, run `./check` (on Windows, `.\\check.cmd`).",
      `For one ${kind} alone, name it: ${code(`./check ${example}`)}.`,
      hasParts ? [] : "To watch your logs, add `--format html --output replay.html` and open that file.",
      "Checking needs Node.js 24, from https://nodejs.org; the last releases of 20 and 22 work too.",
    ]
      .flat()
      .join("\n"),
  ]
    .flat()
    .join("\n\n")}\n`;
}

/** When the work is due, and what late work keeps, as far as the assignment says. */
function deadlineHelp({ deadline }: Assignment): string[] {
  const { due, timezone, shares } = deadline;
  const byDay = shares.map(
    (share, day) =>
      `${percent(share)} ${day + 1 < shares.length ? `on day ${day + 1}` : day > 0 ? `from day ${day + 1} on` : "of its mark"}`,
  );
  const sentences = [
    due ? `It is due on ${due.toFormat("d MMMM yyyy 'at' HH:mm")} (${timezone}).` : [],
    hasPenalty(deadline) ? `Late work keeps ${listed(byDay)}.` : [],
  ].flat();
  return sentences.length > 0 ? [sentences.join(" ")] : [];
}

/** The task, the table of levels, and how to write a log. */
function onLevels(assignment: Assignment, points: string): string[] {
  const { puzzle, rules, notation, program, levels } = assignment;
  const layout = packLayout(assignment);
  const rows = levels.map((level, index) => [
    ...[nameOf(assignment, level), layout.boards[index] ?? "", layout.pages[index] ?? ""].map(code),
    level.points,
    level.par === null ? "none" : plural(level.par, puzzle.unit),
  ]);
  const task = program ? "Write a program that solves each level" : "Write one file of moves for each level";
  const allowed = puzzle.rules.map(
    ({ name }) => ` In this assignment, ${name} are ${rules[name] ? "" : "not "}allowed.`,
  );
  const glyphs = Object.entries(notation?.board ?? {}).map(
    ([meaning, glyphs = ""]) =>
      `${[glyphs]
        .flat()
        .map((glyph) => (glyph === " " ? "a space" : code(glyph)))
        .join(" or ")} for ${meaning.replace(/[A-Z]/, (letter) => ` ${letter.toLowerCase()}`)}`,
  );
  return [
    `${task}, in this folder, for ${points} in all.${allowed.join("")}`,
    tableOf([program ? "Level" : "Hand in", "Board", "Play it in a browser", "Points", "Par"], rows),
    levels.some(({ efficiency }) => efficiency > 0)
      ? `Par is the length of a good solution. One with more ${puzzle.unit}s may earn fewer points.`
      : [],
    program ? [] : `Type the moves yourself, or play a level's page, press "Save log" and move the file here.`,
    rules.skipBlocked
      ? `A ${puzzle.unit} that is blocked changes nothing and is no error, but counts against par.`
      : [],
    rules.stopAtWin ? "The game ends at the first move that solves it, and whatever follows is not played." : [],
    rules.maxSteps
      ? `The game ends after ${plural(rules.maxSteps, puzzle.unit)}, and whatever follows is not played.`
      : [],
    glyphs.length > 0 ? `A board has ${listed(glyphs)}.` : puzzle.boardHelp,
    puzzle.logHelp(rules, notation),
  ].flat();
}

/** The task, the table of parts, and what passes a case. */
function onParts(assignment: Assignment, points: string): string[] {
  const { levels, suiteFile } = assignment;
  const rows = levels.map((level) => [code(level.name), sizeOfPart(level), level.points]);
  const what = suiteFile ? `the cases in ${code(packLayout(assignment).suite)}` : "our tests";
  const rule = !suiteFile
    ? "A part earns its points times the share of its tests that pass."
    : levels[0]?.cases?.[0]?.isConsole
      ? `It gets the board's file as its argument, and the case's moves and then \`quit\` are typed, a line each. It must print
the board after each change. After the board of a win it must say "won", "win", "solved" or "congratulations", with the
count of moves. It must quit without a question, and exit 0 whatever is typed. If the file is missing, it must print a
message and no stack trace.`
      : `It gets the board's file and the moves' file as its arguments. It must print the final board and exit 0, or print a
line that starts with \`GameError\` and exit 1. A program that passes no valid case scores 0.`;
  return [
    `Write a program that passes ${what}, in this folder, for ${points} in all.`,
    tableOf(["Part", "Has", "Points"], rows),
    rule,
  ];
}

function nameOf({ program }: Assignment, { name }: AssignedLevel): string {
  return program ? name : handInName(name);
}

function tableOf(header: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  const line = (cells: readonly (string | number)[]) =>
    `| ${cells.map((cell) => String(cell).replaceAll("|", "\\|")).join(" | ")} |`;
  return [line(header), `|${"---|".repeat(header.length)}`, ...rows.map(line)].join("\n");
}

function programHelp(program: Program, levels: readonly AssignedLevel[]): string {
  const { requires = [], build, run, files, timeout, clock, memory, input, output, answer, unsolvable } = program;
  const others = levels.flatMap((level) => (level.timeout ? `${level.timeout} s for ${code(level.name)}` : []));
  const source = input || run.includes("{level}") ? `in the file ${code(input ?? "{level}")}` : "on standard input";
  const place = writesFile(program) ? `the file ${code(output ?? "{output}")}` : "standard output";
  const time = `${timeout} s ${clock === "wall" ? "by the clock" : "of CPU time"}${others.length > 0 ? ` (${listed(others)})` : ""}`;
  const forLevels = [
    `It is run for each level, with ${code(run)}, gets the board ${source}, and must exit 0.`,
    answer
      ? `Its log is what the brackets catch in the last match of ${code(answer.source)} in ${place}.`
      : `It writes its log, and nothing else, to ${place}.`,
    unsolvable ? `If a level has no solution, it writes the line ${code(unsolvable)}.` : [],
  ];
  return [
    requires.length > 0
      ? `It must have ${listed(requires.map(code))}, and the commands run in the folder that does.`
      : [],
    files.length > 0 ? `Our own ${listed(files.map(({ to }) => code(to)))} will replace any of yours.` : [],
    build ? `It is built once, with ${code(build)}.` : [],
    levels[0]?.board ? forLevels.flat() : `It is run ${program.report ? "once" : "for each case"}, with ${code(run)}.`,
    `Each run may take ${time} and ${memory} MiB of memory.`,
  ]
    .flat()
    .map((line) => `- ${line}`)
    .join("\n");
}

/** A Markdown code span, whatever backticks the text has. */
function code(text: string): string {
  const fence = "`".repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  const padding = fence.length > 1 ? " " : "";
  return fence + padding + text.trim().replace(/\s*\n\s*/g, "; ") + padding + fence;
}
