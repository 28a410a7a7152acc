import { LETTER, type Spelling } from "../lurd/Spelling.js";

/** What stands before the steps on a line. */
export interface Label {
  /** Without its colon. */
  readonly text: string;
  /**
   * `log` announces one (`Solution:`), `step` goes on with one (`Move 2:`), `part` and `item` may do either
   * (`Part 2:`, `2.`), and `other` says nothing (`BFS:`).
   */
  readonly role: "log" | "step" | "part" | "item" | "other";
}

/** A line as `LABEL STEPS REMARK`. The label and the remark are optional, and the steps may be any text. */
export interface LineParts {
  readonly label: Label | undefined;
  /** The index of the steps. */
  readonly from: number;
  readonly steps: string;
  /** Whether the remark is in brackets, as that of a title may be too. */
  readonly hasAside: boolean;
}

/** What people and programs call a log, as part of a pattern. */
export const LOG_WORD = "solution|savegame|snapshot|path|moves|steps|actions|plan|route|answer|sequence|result|output";
/** What they call a level before its number, as part of a pattern. */
export const LEVEL_WORD = "level|puzzle|map|board|problem|stage";

/** `Solution 2`, `Attempt 3`: what a log is titled. */
export const LOG_TITLE = new RegExp(`\\b(?:${LOG_WORD}|attempt|try)\\b`, "i");

/** `; halfway`, `# halfway`, `// halfway` */
export const COMMENT = /^\s*(?:;|#|\/\/)/;

/** `Author: Dull`: the keys whose values are never moves. */
export const PROPERTY =
  /^(?:title|authors?|name|student|id|by|e-?mail|web ?site|url|date[a-z ]*|time|copyright|collection|description|difficulty|format|notation|keys|controls|legend|notes?|comments?)\s*:/i;

const NAMES_LOG = new RegExp(`\\b(?:${LOG_WORD}|lurd)\\b[^:=]*$|\\b(?:${LEVEL_WORD})[\\s_#-]*\\d+[^:=]*$`, "i");
/** `Solution length:`, `Number of moves:` */
const NAMES_FIGURE = /\b(?:length|cost|count|time|number|total)\b[^:=()]*$/i;
const NAMES_STEP = /^(?:step|move|action|push)(?: *#?\d+)?$/i;
/** `Part 2:`, `Moves 3-4:`, `Solution (cont.):` */
const NAMES_PART = /\b(?:part|line|phase|leg|box|crate) *#?\d|\bcont(?:inued|'?d)?\b|\b(?:moves|steps) \d+ ?- ?\d/i;
/** `12:30 path: rRRR`, `path = rRRR` */
const LAST_COLON = /^(.*)(?::|=(?!=*>))\s*/;
const FIRST_COLON = /^(.*?):\s*/;
/** `Solution rRRR`, `Path -> rRRR`, `Level 3 rRRR`; but `Plan D` is a title. */
const WITHOUT_COLON = new RegExp(
  `^((?:[a-z]+ )?(?:${LOG_WORD})(?: \\d+(?:/\\d+)?)?|(?:${LEVEL_WORD}) ?\\d+)(?: is| [-=]?>| -|,)?\\s+(?=\\S.)`,
  "i",
);
/** `Step 2 - R`, `Move 2 -> R`; but `Step 2 right` may be two steps. */
const STEP_AND_DASH = /^((?:step|move|action) *#?\d+) -+>? +/i;
/** `1. rR`, `1) rR`, `1: rR`, `- rR`, and a table's `1,rR` */
const ITEM = /^(\d+)[.):]\s+|^(\d+)[,\t]\s*(?=[a-z]{2,}$)|^[-•] +(?=\S+$)/i;
const LAST_WORD = new RegExp(`([${LETTER}]+)[^${LETTER}]*$`, "i");
/** A comment mark, or a bracket that may hold one without starting a comment. The `#` of `Level #3` starts none. */
const COMMENT_MARK = /\([^()]*\)|\/\/|#(?!\d)|;/g;
/** `(again)`, `[4 moves]` */
const ASIDE = /\s[([]([^()[\]]*[a-z][^()[\]]*)[)\]]\.?$/i;
/** `(x3)` and `(3 times)` repeat steps, and so does `(3 squares)` after one. To pass over them would drop moves. */
const REPEATS = /^(?:[x×] ?\d+|\d+ ?(?:[x×]|times)|twice)$/i;
const DISTANCE = /^(?!1 )\d+ (?:step|square|cell|tile|space)s?$/i;
/** No label or aside is longer. */
const LONGEST = 200;

/** Whether some text is surely not steps, not even mistyped ones. */
type IsProse = (text: string) => boolean;

/** Takes a line apart. */
export function lineParts(line: string, spelling: Spelling, isProse: IsProse): LineParts {
  const body = line.slice(0, commentAt(line, spelling)).trimEnd();
  const { label, from } = labelOf(body.slice(0, LONGEST), spelling, isProse) ?? { from: 0 };
  let steps = body.slice(from);
  // The end of `{"solution": "rR"}`.
  if (label?.text.startsWith("{")) steps = steps.replace(/\},?$/, "");
  const [aside, words = ""] = ASIDE.exec(steps.slice(-LONGEST)) ?? [];
  const before = aside === undefined ? steps : steps.slice(0, -aside.length).trimEnd();
  const isCount = REPEATS.test(words) || (DISTANCE.test(words) && spelling.scan(before).steps === 1);
  const hasAside = aside !== undefined && !isCount && isProse(words);
  return { label, from, steps: hasAside ? before : steps, hasAside };
}

function commentAt(line: string, spelling: Spelling): number {
  let isList: boolean | undefined;
  COMMENT_MARK.lastIndex = 0;
  for (let mark = COMMENT_MARK.exec(line); mark; mark = COMMENT_MARK.exec(line)) {
    if (mark[0] === ";") isList ??= isListed(line, mark.index, spelling);
    if (mark[0] === ";" ? !isList : !mark[0].startsWith("(")) return mark.index;
  }
  return line.length;
}

/** Whether semicolons part steps, as in `r;R` and `r ; R ; R`, and start no comment, as in `r ; right`. */
function isListed(line: string, first: number, spelling: Spelling): boolean {
  const pieces = line.slice(first + 1, first + LONGEST).split(";");
  const isSteps = (piece: string) => {
    const { steps, fault } = spelling.scan(piece.trim());
    return steps > 0 && fault === undefined;
  };
  return (pieces.length > 1 || /\S/.test(line.charAt(first - 1))) && pieces.some(isSteps);
}

function labelOf(start: string, spelling: Spelling, isProse: IsProse): Pick<LineParts, "label" | "from"> | undefined {
  const item = ITEM.exec(start);
  if (item && !start.includes(":", item[0].length)) {
    return { label: { text: item[1] ?? item[2] ?? "", role: "item" }, from: item[0].length };
  }
  for (const pattern of [LAST_COLON, FIRST_COLON, STEP_AND_DASH, WITHOUT_COLON]) {
    const [written, before] = pattern.exec(start) ?? [];
    if (written === undefined || before === undefined) continue;
    const text = before.trimEnd();
    const role = /^lurd: /i.test(written) ? "log" : roleOf(text, spelling, isProse);
    if (role) return { label: { text, role }, from: written.length };
  }
  return undefined;
}

/** What some text before a colon says of the steps after it, or undefined if it is no label. */
function roleOf(text: string, spelling: Spelling, isProse: IsProse): Label["role"] | undefined {
  // The name of a search, as in `A*:` and `IDA*:`.
  if (/a\*\W*$/i.test(text)) return "other";
  // The colon of `rR:RR` is a slip, and so is the second of `Solution: rR:RR`.
  const [, last] = LAST_WORD.exec(text.replace("(LURD)", "")) ?? [];
  if (last === undefined || /[:=]$/.test(text) || spelling.scan(last).fault === undefined) return undefined;
  if (NAMES_STEP.test(text)) return "step";
  if (NAMES_PART.test(text)) return "part";
  if (NAMES_LOG.test(text) && !NAMES_FIGURE.test(text)) return "log";
  return isProse(text) ? "other" : undefined;
}
