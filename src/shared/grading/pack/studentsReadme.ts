import { rounded } from "../../core/rounded.js";
import { listed, plural } from "../../text/words.js";
import { type AssignedLevel, type Assignment, maxScoreOf, type Program } from "../assignment/Assignment.js";
import { handInName } from "../assignment/fileNamer.js";
import { packLayout } from "../assignment/packLayout.js";

/** The README of a students' pack. `whole` is the assignment with its hidden levels. */
export function studentsReadme(assignment: Assignment, whole: Assignment): string {
  const { puzzle, title, rules, notation, program, levels } = assignment;
  const layout = packLayout(assignment);
  const nameOf = ({ name }: AssignedLevel) => (program ? name : handInName(name));
  const rows = levels.map((level, index) => {
    const cells = [nameOf(level), layout.boards[index], layout.pages[index]].map((text) =>
      code(text ?? "").replaceAll("|", "\\|"),
    );
    return `| ${cells.join(" | ")} | ${level.points} | ${level.par === null ? "none" : plural(level.par, puzzle.unit)} |`;
  });
  const task = program ? "Write a program that solves each level" : "Write one file of moves for each level";
  const allowed = puzzle.rules.map(
    ({ name }) => ` In this assignment, ${name} are ${rules[name] ? "" : "not "}allowed.`,
  );
  const hidden = whole.levels.length - levels.length;
  const glyphs = Object.entries(notation?.board ?? {}).map(
    ([meaning, glyph = ""]) =>
      `${glyph === " " ? "a space" : code(glyph)} for ${meaning.replace(/[A-Z]/, (letter) => ` ${letter.toLowerCase()}`)}`,
  );

  return `${[
    `# ${title.replace(/\s+/g, " ").replace(/[\\`*_[\]<>&#|~]/g, "\\$&")}`,
    `${task}, in this folder, for ${plural(maxScoreOf(whole), "point")} in all.${allowed.join("")}`,
    [
      `| ${program ? "Level" : "Hand in"} | Board | Play it in a browser | Points | Par |`,
      "|---|---|---|---|---|",
      ...rows,
    ].join("\n"),
    hidden > 0
      ? `The other ${plural(rounded(maxScoreOf(whole) - maxScoreOf(assignment)), "point")} come from ${plural(hidden, "hidden level")}.`
      : [],
    program
      ? programHelp(program, levels)
      : `Type the moves yourself, or play a level's page, press "Save log" and move the file here.`,
    glyphs.length > 0 ? `A board has ${listed(glyphs)}.` : [],
    puzzle.logHelp(rules, notation),
    `To see the mark that you will get, and what to fix, run \`./check\` (on Windows, \`.\\check.cmd\`).
For one level alone, name it: ${code(`./check ${nameOf(levels[0] as AssignedLevel).replace(/^.*[^\w.-].*$/, '"$&"')}`)}.
To watch your logs, add \`--format html --output replay.html\` and open that file.
Checking needs Node.js 24, from https://nodejs.org; the last releases of 20 and 22 work too.`,
  ]
    .flat()
    .join("\n\n")}\n`;
}

function programHelp(
  { requires = [], build, run, files, timeout, memory, answer, unsolvable }: Program,
  levels: readonly AssignedLevel[],
): string {
  const others = levels.flatMap((level) => (level.timeout ? `${level.timeout} s for ${code(level.name)}` : []));
  const place = run.includes("{output}") ? "the file `{output}`" : "standard output";
  return [
    requires.length > 0
      ? `It must have ${listed(requires.map(code))}, and the commands run in the folder that does.`
      : [],
    build ? `It is built once, with ${code(build)}.` : [],
    `It is run for each level, with ${code(run)}, and gets the board ${run.includes("{level}") ? "in the file `{level}`" : "on standard input"}.`,
    files.length > 0 ? `Our own ${listed(files.map(({ to }) => code(to)))} will replace any of yours.` : [],
    `It may take ${timeout} s of CPU time${others.length > 0 ? ` (${listed(others)})` : ""} and ${memory} MiB of memory, and must exit 0.`,
    answer
      ? `Its log is the first group of the last match of ${code(answer.source)} in ${place}.`
      : `It writes its log, and nothing else, to ${place}.`,
    unsolvable ? `If a level has no solution, it writes the line ${code(unsolvable)}.` : [],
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
