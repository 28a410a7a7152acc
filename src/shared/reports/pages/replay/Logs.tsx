// Every mark and message of a replay, one log below another. This is written into the page, to be read with scripts off.

import type { Diagnostic } from "../../../engine/GameError.js";
import type { Result } from "../../../engine/Result.js";
import { lostInFull, SEARCH_CUT_SHORT } from "../../../engine/Result.js";
import { linesNotPlayed } from "../../checkReport.js";
import { Badge } from "../controls.js";
import type { ReplayLog, ReplayPage } from "../PageData.js";

/** The page opens at the log that most needs looking at. These tests for that are tried in order. */
const MOST_WRONG: readonly ((log: ReplayLog) => boolean)[] = [
  ({ status }) => status === "illegal",
  ({ error }) => error !== null,
  ({ result }) => result?.lost !== undefined,
  ({ status }) => status === "unfinished",
  ({ status }) => status !== "solved",
];

/** What follows the `#` in the address of one log of a page. */
export function logId(index: number): string {
  return `log-${index + 1}`;
}

/** The list of the logs, and an article for each. */
export function Logs({ title, total, notes, logs }: ReplayPage) {
  const first = MOST_WRONG.map((test) => logs.findIndex(test)).find((index) => index >= 0) ?? 0;
  return (
    <main data-first={logId(first)}>
      {(total || notes.length > 0) && (
        <section class="card summary">
          {total && <p class="total">{total}</p>}
          {notes.map((note) => (
            <p>{note}</p>
          ))}
        </section>
      )}
      <div class="logs">
        {logs.length > 1 && (
          <nav class="card" aria-label="Logs">
            <div class="search" />
            <ul>
              {logs.map((log, index) => (
                <li>
                  <a href={`#${logId(index)}`}>{labelOf(log)}</a>
                </li>
              ))}
            </ul>
          </nav>
        )}
        <div class="articles">
          {logs.map((log, index) => article(log.name === title ? { ...log, name: "" } : log, index))}
        </div>
      </div>
    </main>
  );
}

/** The spaces keep the words apart where a course site strips the style. */
function labelOf({ name, status, score, result }: ReplayLog) {
  const badges = [status, ...(result?.lost ? ["lost"] : [])].map((word) => [<Badge status={word} />, " "]);
  return [
    name && <span class="name">{name}</span>,
    " ",
    <span class="standing">
      {badges}
      {score && <span class="score">{score}</span>}
    </span>,
  ];
}

/** The script fills in the `player`, and the `faults` beside the messages about them. */
function article(log: ReplayLog, index: number) {
  const { status, error, result, output } = log;
  const lost = result?.lost && lostInFull(result.lost);
  const says = (message: string) => log.outcome.some((line) => line.includes(message));
  const outcome = lost && !says(lost.message) ? log.outcome.toSpliced(1, 0, lost.message) : log.outcome;
  const board = result?.verdict === "unfinished" && !lost && result.board;
  const warnings = result?.warnings.filter((warning) => warning !== error) ?? [];
  const details = [
    error && diagnostic(`error ${error.code}`, "illegal", error, !says(error.message) || !error.place),
    lost && diagnostic("lost", "illegal", lost, false),
    ...warnings.map((warning) => diagnostic(`warning ${warning.code}`, "warning", warning, true)),
    result?.isSearchCutShort && helpOf(SEARCH_CUT_SHORT),
    result && notPlayed(result),
    output && <pre class="output">{output}</pre>,
  ];
  return (
    <article id={logId(index)}>
      <section class={`card verdict is-${status}`}>
        <h2>{labelOf(log)}</h2>
        {outcome.map((line) => (
          <p>{line}</p>
        ))}
        {board && <pre class="still">{board}</pre>}
        <p class="faults" />
      </section>
      <div class="player" />
      {details.some(Boolean) && <section class="card details">{details}</section>}
    </article>
  );
}

/** The lines that were taken for notes, and what a part of the file would come to. */
function notPlayed(result: Result) {
  const lines = linesNotPlayed(result).map(({ line, text }) => `${line} | ${text}`);
  const help = result.error ? undefined : result.help;
  if (lines.length === 0 && !help) return undefined;
  return (
    <div class="diagnostic is-warning">
      {lines.length > 0 && [<h3>Lines that were not played</h3>, <pre>{lines.join("\n")}</pre>]}
      {help && helpOf(help)}
    </div>
  );
}

/** What `drawDiagnostic` draws, in parts that can wrap, and in the colour of a status. */
function diagnostic(heading: string, status: string, details: Omit<Diagnostic, "code">, withMessage: boolean) {
  const { message, place, label, picture, help, sample } = details;
  const [before, text, after] = place?.excerpt ?? [];
  return (
    <div class={`diagnostic is-${status}`}>
      <h3>{place ? `${heading} · ${place.file}, line ${place.line}, column ${place.column}` : heading}</h3>
      {withMessage && <p>{message}</p>}
      {place && (
        <pre class="excerpt">
          {before}
          <mark>{text || " "}</mark>
          {after}
        </pre>
      )}
      {label && <p class="label">{label}</p>}
      {picture && <pre class="still">{picture.lines.join("\n")}</pre>}
      {help && helpOf(help)}
      {sample && <pre>{sample}</pre>}
    </div>
  );
}

function helpOf(help: string) {
  return (
    <p class="help">
      <strong>Help: </strong>
      {help}
    </p>
  );
}
