import { sumOf } from "../../engine/lists.js";
import { printable } from "../../engine/text/printable.js";
import { figure, listed, plural } from "../../engine/text/words.js";
import { drawHelp } from "../../reports/drawDiagnostic.js";
import type { Paint } from "../../reports/Report.js";
import { fileNameOf } from "../../system/archives/Item.js";
import { isHidden, isMachineMade } from "../intake/fileKinds.js";
import type { Mark } from "../marking/Marks.js";
import type { Posed } from "./ClassMarks.js";
import {
  byCause,
  type ClassMarks,
  commonestFirst,
  countedIn,
  identicalLogs,
  openQuestions,
  shortcuts,
  unmatchedFiles,
} from "./ClassMarks.js";
import { idAndName, shareInWords } from "./inWords.js";

/** The terminal shows so many causes, and so many questions of each; `review.csv` has them all. */
const SHOWN = { causes: 8, questions: 3 };

/** What the terminal shows of a class. `readAs` says in words how the download was read. */
export function summaryText(marks: ClassMarks, readAs: string, paint: Paint): string {
  const students = countedIn(marks);
  const excused = marks.students.length - students.length;
  const counts = [
    plural(students.length, "student"),
    `${figure(students.filter(({ late }) => late).length)} late`,
    ...(excused > 0 ? [`and ${figure(excused)} excused`] : []),
  ];
  const heading = paint.bold(printable(`${marks.assignment.title}: ${counts.join(", ")}; read as ${readAs}`));
  const sections = [
    [heading, ...levelLines(marks).map(printable)],
    fileLines(marks).map(printable),
    reviewLines(marks, paint),
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
}

function levelLines(marks: ClassMarks): string[] {
  const students = countedIn(marks);
  const names = marks.assignment.levels.map(({ name }) => name);
  const width = Math.max(...names.map(({ length }) => length));
  return names.map((name, index) => {
    const level = students.map(({ levels }) => levels[index] as Mark);
    const solved = level.filter(({ status }) => status === "solved").length;
    const [commonest] = commonestFirst(level.flatMap(({ error }) => error?.code ?? []));
    const error = commonest ? `; commonest error ${commonest[0]} (${figure(commonest[1])})` : "";
    return `  ${name.padEnd(width)}  ${figure(solved)} solved (${shareInWords(solved, students.length)})${error}`;
  });
}

function fileLines(marks: ClassMarks): string[] {
  const unmatched = unmatchedFiles(marks).filter(
    (path) => !isHidden(path.split("/")) && !isMachineMade(fileNameOf(path)),
  );
  const identical = identicalLogs(marks).map(({ level, ids }) => `${listed(ids, 3)} on ${level}`);
  const more = identical.length > 3 ? `; and ${figure(identical.length - 3)} more in index.html` : "";
  return [
    unmatched.length > 0 ? `${plural(unmatched.length, "file")} matched no level: ${listed(unmatched, 3)}` : [],
    identical.length > 0
      ? `Identical logs longer than par, at no penalty: ${identical.slice(0, 3).join("; ")}${more}`
      : [],
  ].flat();
}

function reviewLines(marks: ClassMarks, paint: Paint): string[] {
  const open = openQuestions(marks);
  if (open.length === 0) return [paint.green("Everyone has a mark, and nothing needs review.")];
  const held = marks.students.filter(({ heldBy }) => heldBy.length > 0).length;
  const causes = byCause(open);
  const andMore = (count: number) => (count > 0 ? [`and ${figure(count)} more`] : []);
  const shown = causes.slice(0, SHOWN.causes).flatMap(([cause, posed]) => {
    const help = [...new Set(posed[0]?.question.holds.map(({ help }) => help))].join("; ");
    const lines = [
      ...posed.slice(0, SHOWN.questions).flatMap(questionLines),
      ...andMore(posed.length - SHOWN.questions),
    ];
    return [
      paint.bold(printable(`  ${cause} (${figure(posed.length)})`)),
      ...[...lines.map(printable), drawHelp(help, paint)].map((line) => `    ${line}`),
    ];
  });
  return [
    paint.bold(paint.yellow(`To review (${figure(open.length)}); ${plural(held, "student")} with no total yet:`)),
    ...shown,
    ...andMore(sumOf(causes.slice(SHOWN.causes), ([, posed]) => posed.length)).map((line) => `  ${line}`),
    ...shortcuts(marks).map(printable),
    'To settle these, open index.html and save your decisions, or write "accept", "best" or a score in a copy of review.csv. Then grade again with --overrides and that file.',
  ];
}

/** Whom a question is about and why, and the line of their text that it turns on. */
function questionLines({ student, question: { level, holds, mark, best } }: Posed): string[] {
  const who = [student ? idAndName(student.id, student.name) : [], level?.name ?? []].flat().join(", ");
  const scores =
    typeof mark?.score === "number" && typeof best?.score === "number"
      ? [`${mark.score} as marked, ${best.score} at best`]
      : [];
  const { line, lines = [] } = holds.find(({ excerpt }) => excerpt)?.excerpt ?? {};
  const [number, text] = lines.find(([number]) => number === line) ?? [];
  return [
    `${who && `${who}: `}${[...holds.map(({ reason }) => reason), ...scores].join("; ")}`,
    ...(number ? [`  ${number} | ${text}`] : []),
  ];
}
