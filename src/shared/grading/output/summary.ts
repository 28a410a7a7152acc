import { drawHelp } from "../../reports/drawDiagnostic.js";
import type { Paint } from "../../reports/Paint.js";
import { printable } from "../../reports/printable.js";
import { figure, listed, plural } from "../../text/words.js";
import type { Mark } from "../marking/Marks.js";
import { isHarmless, isHidden } from "../submissions/fileKinds.js";
import { fileNameOf } from "../submissions/Item.js";
import { type ClassMarks, commonestFirst, countedIn, identicalLogs, reviewList, unmatchedFiles } from "./ClassMarks.js";
import { idAndName, shareInWords } from "./inWords.js";

/** The terminal shows this many items of the review list; `review.csv` has them all. */
const SHORT_LIST = 10;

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
  const unmatched = unmatchedFiles(marks).filter((path) => !isHidden(path.split("/")) && !isHarmless(fileNameOf(path)));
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
  const review = reviewList(marks);
  if (review.length === 0) return [paint.green("Everyone has a mark, and nothing needs review.")];
  const held = marks.students.filter(({ holds }) => holds.length > 0).length;
  const shown = review.slice(0, SHORT_LIST).flatMap(({ id, name, reason, help }, index, all) => [
    printable(id === null ? `  ${reason}` : `  ${idAndName(id, name ?? id)}: ${reason}`),
    // Help that the next item repeats is said once, below the last of them.
    ...(all[index + 1]?.help === help ? [] : [`    ${drawHelp(help, paint)}`]),
  ]);
  return [
    paint.bold(paint.yellow(`To review (${figure(review.length)}); ${plural(held, "student")} with no total yet:`)),
    ...shown,
    ...(review.length > SHORT_LIST
      ? [`  and ${figure(review.length - SHORT_LIST)} more, in review.csv and index.html`]
      : []),
    "To settle these, open index.html and save your decisions, or fill in a copy of review.csv. Then grade again with --overrides and that file.",
  ];
}
