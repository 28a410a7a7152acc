import { existsSync } from "node:fs";
import { join } from "node:path";
import { listed } from "../../engine/text/words.js";
import { writeJson } from "../../reports/json.js";
import type { PageData } from "../../reports/pages/PageData.js";
import { writeZip, type ZipEntry } from "../../system/archives/writeZip.js";
import { fileNamer } from "../assignment/assignmentFiles.js";
import type { Student } from "../intake/Student.js";
import type { Roster } from "../intake/sites/applyRoster.js";
import { fillGradebook, gradebookNote } from "../intake/sites/gradebook.js";
import type { Site } from "../intake/sites/Site.js";
import type { Graded, Marks } from "../marking/Marks.js";
import type { ClassMarks } from "./ClassMarks.js";
import { dashboard } from "./dashboard.js";
import { type Feedback, feedbackOf } from "./feedback.js";
import { idAndName } from "./inWords.js";
import { changesSince, requireNoLostDecision } from "./LastRun.js";
import { newStamps, reviewCsv } from "./ledger.js";
import { feedbackFiles, OutFolder, type OutRequest } from "./OutFolder.js";
import { gradesCsv, resultsJson } from "./results.js";
import { feedbackPage, feedbackText } from "./writeFeedback.js";

/** What writing reports takes from the installed tool. */
export interface Tool {
  readonly version: string;
  writePage(page: PageData): string;
}

/** The class whose reports are to be written, and where. */
interface ClassOutput extends Omit<OutRequest, "names"> {
  readonly out: string;
  readonly students: readonly Student[];
  readonly site: Site | undefined;
  readonly roster: Roster | undefined;
}

/** Writes a class's reports into `--out`: each student's feedback as they are marked, and then the tables. */
export class ClassWriter {
  readonly #folder: OutFolder;
  readonly #feedbackNames: Map<string, string>;
  readonly #tables: string[];
  readonly #returns: Returns;

  /** Writes nothing yet. Throws a UsageError if the folder is not ours to write in. */
  constructor(
    private readonly plan: ClassOutput,
    private readonly tool: Tool,
  ) {
    const { students, roster, site } = plan;
    this.#returns = new Returns(plan.assignment.title, (feedback) => tool.writePage(feedbackPage(feedback)));
    const nameOf = fileNamer();
    this.#feedbackNames = new Map(students.map(({ id }) => [id, nameOf(id)]));
    const hasReturns = site?.returns && students.some(({ returnAs }) => returnAs);
    this.#tables = [
      ["index.html", "review.csv", "grades.csv"],
      roster ? "gradebook.csv" : [],
      hasReturns ? "return.zip" : [],
      "results.json",
    ].flat();
    const names = [...this.#tables, ...[...this.#feedbackNames.values()].flatMap(feedbackFiles)];
    this.#folder = new OutFolder(plan.out, { ...plan, names });
  }

  /** The stamp of the work that each row without one was first used on, in earlier runs into this folder. */
  get firstUsed(): Readonly<Record<string, string>> {
    return this.#folder.lastRun.manifest?.firstUsed ?? {};
  }

  /** Writes one student's feedback. It is returned to them only if their mark stands. */
  writeFeedback(student: Student, graded: Graded): void {
    const note = student.cell && gradebookNote(student.cell, graded.marks);
    const feedback = feedbackOf(this.plan.assignment, graded, { isReviewed: true, gradebookNote: note });
    const [text, page] = feedbackFiles(this.#feedbackNames.get(student.id) as string);
    const content = `${feedbackText(feedback)}\n`;
    this.#folder.write(text, content);
    this.#folder.write(page, this.tool.writePage(feedbackPage(feedback)));
    this.#returns.add(student, graded.marks, { feedback, text: content, page: () => this.#folder.read(page) });
  }

  /** Writes the tables and puts everything in place. Gives what the instructor should know, and what was written. */
  async finish(marks: ClassMarks): Promise<{ notices: string[]; written: string[] }> {
    const { out, roster, site, overrides } = this.plan;
    if (!overrides) requireNoLostDecision(this.#folder.lastRun, marks.students);
    const gradebook = roster && fillGradebook(roster, marks.students);
    const contents: Record<string, () => string | Uint8Array | Promise<Uint8Array>> = {
      "index.html": () => this.tool.writePage(dashboard(marks, this.#feedbackNames)),
      "review.csv": () => reviewCsv(marks),
      "grades.csv": () => gradesCsv(marks),
      "gradebook.csv": () => gradebook?.bytes ?? "",
      "return.zip": () => this.#returns.zip(),
      "results.json": () => writeJson(resultsJson(marks, this.tool.version)),
    };
    const tables = this.#tables.filter((name) => name !== "return.zip" || !this.#returns.isEmpty);
    for (const name of tables) this.#folder.write(name, (await contents[name]?.()) ?? "");
    const removed = this.#folder.finish({ ...this.firstUsed, ...newStamps(marks) });

    const path = join(out, "gradebook.csv");
    const fate = removed.includes("gradebook.csv") ? "was from an earlier run, and is removed" : "is not from this run";
    const notices = [
      changesSince(this.#folder.lastRun, marks.students, overrides !== undefined),
      gradebook?.notices ?? [],
      !gradebook && (removed.includes("gradebook.csv") || existsSync(path))
        ? `${path} ${fate}; add --gradebook to renew it`
        : [],
      site?.returns ? this.#returns.notices(site.returns) : [],
    ];
    return { notices: notices.flat(), written: [...tables, "feedback/"] };
  }

  /** Removes what has been written, and leaves the folder as it was. */
  abandon(): void {
    this.#folder.abandon();
  }
}

/** One student's feedback, in the forms in which it has been written. */
interface Written {
  readonly feedback: Feedback;
  readonly text: string;
  page(): Uint8Array;
}

/** Gathers the feedback that a site takes back in one zip. Nobody's goes back while their mark is held. */
class Returns {
  readonly #files = new Map<string, ZipEntry[1]>();
  /** What each team's first member is told, or null once a member is held or is told something else. */
  readonly #teams = new Map<string, string | null>();
  readonly #leftOut = new Set<string>();

  constructor(
    private readonly title: string,
    private readonly writePage: (feedback: Feedback) => string,
  ) {}

  add({ id, name, uploads, returnAs, team }: Student, { heldBy: holds, isExcused }: Marks, written: Written): void {
    if (isExcused) return;
    if (!returnAs) {
      if (holds.length === 0 && uploads.length > 0) this.#leftOut.add(idAndName(id, name));
    } else if (team !== undefined) {
      // The site gives one file to all the members, so it must be right for each of them.
      const feedback = { ...written.feedback, heading: `${this.title}: ${team}` };
      const text = holds.length > 0 ? null : feedbackText(feedback);
      const first = this.#teams.get(returnAs);
      if (first && text && first !== text) this.#leftOut.add(team);
      const agrees = text !== null && (first === undefined || first === text);
      this.#teams.set(returnAs, agrees ? text : null);
      if (!agrees) this.#files.delete(returnAs);
      else if (!first) this.#files.set(returnAs, this.writePage(feedback));
    } else if (holds.length === 0) {
      this.#files.set(returnAs, returnAs.endsWith(".html") ? written.page : written.text);
    }
  }

  /** Whether nobody has feedback to return. */
  get isEmpty(): boolean {
    return this.#files.size === 0;
  }

  async zip(): Promise<Uint8Array> {
    const entries: ZipEntry[] = [];
    for (const [path, content] of this.#files) {
      const inner = path.endsWith(".zip") ? await writeZip([["feedback.txt", content]]) : undefined;
      entries.push([path, inner ? () => inner : content]);
    }
    return writeZip(entries);
  }

  /** What the instructor should know of the zip. */
  notices({ how }: { readonly how: string }): string[] {
    const rest = `the site could not show ${listed([...this.#leftOut], 4)} their own feedback, so send it from feedback/`;
    return [
      this.isEmpty ? [] : `upload return.zip ${how}; it leaves out whoever is held`,
      this.#leftOut.size > 0 ? rest : [],
    ].flat();
  }
}
