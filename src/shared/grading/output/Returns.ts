import { listed } from "../../engine/text/words.js";
import { writeZip, type ZipEntry } from "../../system/archives/writeZip.js";
import type { Student } from "../intake/Student.js";
import type { Marks } from "../marking/Marks.js";
import type { Feedback } from "./feedback.js";
import { feedbackText } from "./feedbackText.js";
import { idAndName } from "./inWords.js";

/** One student's feedback, in the forms in which it has been written. */
interface Written {
  readonly feedback: Feedback;
  readonly text: string;
  page(): Uint8Array;
}

/** Gathers the feedback that a site takes back in one zip. Nobody's goes back while their mark is held. */
export class Returns {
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
