import type { Diagnostic } from "../../core/Diagnostic.js";
import { type Content, type Markup, tag } from "../markup.js";
import type { ReplayLog, ReplayPage } from "../PageData.js";

/** The page opens at the first log that passes the first of these tests that any log passes. */
const MOST_WRONG: readonly ((log: ReplayLog) => boolean)[] = [
  ({ status }) => status === "illegal",
  ({ error }) => error !== null,
  ({ recording }) => recording?.fault !== undefined,
  ({ status }) => status === "unfinished",
  ({ status }) => status !== "solved",
];

/** Every mark and message, one log below another. The script shows one at a time, and adds its player. */
export function replayMarkup({ title, total, notes, logs }: ReplayPage): Markup {
  const first = MOST_WRONG.map((test) => logs.findIndex(test)).find((index) => index >= 0) ?? 0;
  const links = logs.map((log, index) => tag("a", { href: `#log-${index + 1}` }, labelOf(log)));
  const summary = [total && tag("p", { class: "total" }, total), ...notes.map((note) => tag("p", {}, note))];
  return tag(
    "main",
    { "data-first": `log-${first + 1}` },
    summary.some(Boolean) && tag("section", { class: "card summary" }, summary),
    tag(
      "div",
      { class: "logs" },
      logs.length > 1 &&
        tag(
          "nav",
          { class: "card", "aria-label": "Logs" },
          tag(
            "ul",
            {},
            links.map((link) => tag("li", {}, link)),
          ),
        ),
      tag(
        "div",
        { class: "articles" },
        logs.map((log, index) => article(log.name === title ? { ...log, name: "" } : log, index)),
      ),
    ),
  );
}

/** The spaces keep the words apart where a course site strips the style. */
function labelOf({ name, status, score }: ReplayLog): Content[] {
  return [
    name && tag("span", { class: "name" }, name),
    " ",
    tag("span", { class: `badge is-${status}` }, status),
    " ",
    score && tag("span", { class: "score" }, score),
  ];
}

function article(log: ReplayLog, index: number): Markup {
  const { status, outcome, error, warnings, board } = log;
  const details = [
    error && diagnostic(error, "error", outcome),
    ...warnings.filter((warning) => warning !== error).map((warning) => diagnostic(warning, "warning", outcome)),
  ];
  return tag(
    "article",
    { id: `log-${index + 1}` },
    tag(
      "section",
      { class: `card verdict is-${status}` },
      tag("h2", {}, labelOf(log)),
      outcome.map((line) => tag("p", {}, line)),
      board && tag("pre", { class: "still" }, board),
    ),
    details.some(Boolean) && tag("section", { class: "card details" }, details),
  );
}

/** What `drawDiagnostic` draws, in parts that can wrap. Its message is left out if `said` has it already. */
function diagnostic(
  { code, message, place, label, picture, help, sample }: Diagnostic,
  kind: "error" | "warning",
  said: readonly string[],
): Markup {
  const [before, text, after] = place?.excerpt ?? [];
  return tag(
    "div",
    { class: `diagnostic is-${kind === "error" ? "illegal" : "warning"}` },
    tag("h3", {}, `${kind} ${code}`, place && ` · ${place.file}, line ${place.line}, column ${place.column}`),
    !said.some((line) => line.includes(message)) && tag("p", {}, message),
    place && tag("pre", { class: "excerpt" }, before, tag("mark", {}, text || " "), after),
    label && tag("p", { class: "label" }, label),
    picture && tag("pre", { class: "still" }, picture.lines.join("\n")),
    help && tag("p", { class: "help" }, tag("strong", {}, "Help: "), help),
    sample && tag("pre", {}, sample),
  );
}
