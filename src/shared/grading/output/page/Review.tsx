// The review list. It is written into the page too, to be read with scripts off.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { printable } from "../../../engine/text/printable.js";
import { figure, plural } from "../../../engine/text/words.js";
import { download, stored } from "../../../reports/pages/browser.js";
import {
  BLANK,
  choiceValue,
  csvOf,
  type Entry,
  type Form,
  firstEntry,
  fits,
  type Group,
  lackOf,
  type ReviewList,
  rowsOf,
} from "./Form.js";

const SAVE_AS = "decisions.csv";
const HEADINGS = { accept: "As marked", best: "Best case", file: "Count this file" };

/** What has been filled in, and how to change it. An entry of `undefined` puts a form back as it started. */
interface Entries {
  of(form: Form): Entry;
  isTouched(form: Form): boolean;
  set(changes: readonly (readonly [Form, Entry | undefined])[]): void;
}

/** Entries are kept in the browser's storage, which other tabs share, until the question or its decision changes. */
function useEntries(title: string): Entries {
  const [own] = useState(() => new Map<Form, Entry | undefined>());
  const [, setChanges] = useState(0);
  const redraw = () => setChanges((count) => count + 1);
  const keyOf = ({ row, made }: Form) => JSON.stringify([title, row, made]);
  const touched = (form: Form) => {
    if (!own.has(form)) own.set(form, JSON.parse(stored.get(keyOf(form)) ?? "null") ?? undefined);
    return own.get(form);
  };
  useEffect(() => {
    addEventListener("storage", () => {
      own.clear();
      redraw();
    });
  }, []);
  return {
    of: (form) => touched(form) ?? firstEntry(form),
    isTouched: (form) => touched(form) !== undefined,
    set(changes) {
      for (const [form, entry] of changes) {
        own.set(form, entry);
        stored.set(keyOf(form), JSON.stringify(entry ?? null));
      }
      redraw();
    },
  };
}

/** The open questions and the decided ones, and the button that saves the file which `--overrides` takes. */
export function Review({ title, open, decided, shortcuts, kept }: ReviewList) {
  const entries = useEntries(title);
  const [openForms, decidedForms] = [open, decided].map((groups) => groups.flatMap(({ forms }) => forms)) as [
    Form[],
    Form[],
  ];
  const all = [...openForms, ...decidedForms];
  if (all.length === 0) return null;
  const isWhole = (form: Form) => lackOf(form, entries.of(form)) === undefined;
  // A decision that nobody asked for may be cleared, and then leaves no question.
  const asked = all.filter(
    (form) => form.isOpen || (entries.isTouched(form) && (form.causes.length > 0 || entries.of(form).choice)),
  );
  const made = asked.filter(isWhole);
  const hasNewProgram = made.some((form) => form.program && entries.of(form).choice.startsWith("file "));
  const rowsFor = (form: Form) => {
    const entry = entries.of(form);
    if (entries.isTouched(form) && isWhole(form)) return rowsOf(form, entry);
    return entries.isTouched(form) && !entry.choice && !form.isOpen ? [] : form.made;
  };
  const groups = (some: readonly Group[]) =>
    some.map((group) => <GroupView key={group.cause} group={group} entries={entries} />);
  const status =
    made.length < asked.length
      ? ""
      : hasNewProgram
        ? " A program that you chose has yet to be run, and may need another look."
        : " All is decided.";

  return (
    <section class="card review">
      <h2>{openForms.length > 0 ? `To review (${figure(openForms.length)})` : "Nothing to review"}</h2>
      <p class="muted unscripted">
        With scripts off, write "accept" (as marked), "best" or a number as each score in a copy of review.csv. Then
        grade again with --overrides and that copy.
      </p>
      {shortcuts.map((line) => (
        <p key={line} class="shortcut">
          {line}
        </p>
      ))}
      <div class="questions">
        {groups(open)}
        {decidedForms.length > 0 && (
          <details class="decided">
            <summary>Decided before ({figure(decidedForms.length)})</summary>
            {groups(decided)}
          </details>
        )}
      </div>
      <div class="saving">
        <button
          type="button"
          class="primary"
          onClick={() => download(SAVE_AS, csvOf([...all.flatMap(rowsFor), ...kept]))}
        >
          Save decisions
        </button>
        <span role="status">{`${figure(made.length)} of ${plural(asked.length, "decision")} made.${status}`}</span>
        <span class="muted">
          Then grade again with <code>--overrides {SAVE_AS}</code>. That file includes your earlier decisions.
        </span>
      </div>
    </section>
  );
}

function GroupView({ group: { cause, forms }, entries }: { group: Group; entries: Entries }) {
  return (
    <section class="group">
      <h3>{`${cause} (${figure(forms.length)})`}</h3>
      {forms.map((form) => (
        <FormView key={form.row} form={form} others={forms} entries={entries} />
      ))}
    </section>
  );
}

const labelOf = ({ name, row }: Form) => (row.level ? `${name}, ${row.level}` : name);

function FormView({ form, others, entries }: { form: Form; others: readonly Form[]; entries: Entries }) {
  const { row, link, outOf, causes, choices, scored, days } = form;
  const entry = entries.of(form);
  const change = (more: Partial<Entry>) => entries.set([[form, { ...entry, ...more }]]);
  const pick = (choice: string, label: ComponentChildren) => (
    <label class="pick">
      <input type="radio" name="choice" checked={entry.choice === choice} onChange={() => change({ choice })} />
      {label}
    </label>
  );
  // A field of the type "number" would change under the mouse's wheel.
  const field = (label: string, value: string, onInput: (text: string) => void) => (
    <label key={label}>
      <input
        type="text"
        inputMode="decimal"
        value={value}
        onInput={({ currentTarget }) => onInput(currentTarget.value)}
      />{" "}
      {label}
    </label>
  );
  const lack = entry.choice && lackOf(form, entry);

  return (
    <form
      data-id={row.id}
      data-level={row.level}
      aria-label={labelOf(form)}
      onSubmit={(event) => event.preventDefault()}
    >
      <p class="who">
        <a href={link}>{labelOf(form)}</a> {row.id !== form.name && <span class="muted">{row.id}</span>}
      </p>
      {causes.map(({ reason, help, excerpt }) => (
        <div key={reason} class="cause">
          <p>{printable(reason)}</p>
          {excerpt && (
            <pre>
              {excerpt.lines.map(([number, text]) => (
                <span
                  key={number}
                  class={number === excerpt.line ? "meant" : undefined}
                  data-line={number}
                >{`${printable(text)}\n`}</span>
              ))}
            </pre>
          )}
          <p class="next">
            <strong>Next:</strong> {help}
          </p>
        </div>
      ))}
      <div class="choices">
        {choices.map((choice) => {
          const { kind, score, status, outcome, file, replay } = choice;
          return (
            <div key={choiceValue(choice)} class="choice">
              {pick(choiceValue(choice), [
                `${HEADINGS[kind]} `,
                score !== null && <span key="score" class="score">{`${score}/${outOf}`}</span>,
              ])}
              {file && <code>{printable(file)}</code>}
              <p>
                {status && <span class={`badge is-${status}`}>{status}</span>} {printable(outcome ?? "")}{" "}
                {replay && <a href={replay}>Replay</a>}
              </p>
            </div>
          );
        })}
        {scored.length > 0 && (
          <div class="choice typed">
            {pick("score", "Give a score")}
            {scored.map(({ level, points }) =>
              field(`out of ${points}${row.level ? "" : ` on ${level}`}`, entry.scores[level] ?? "", (text) =>
                change({ choice: "score", scores: { ...entry.scores, [level]: text } }),
              ),
            )}
          </div>
        )}
      </div>
      <div class="footer">
        {days &&
          field("days late", entry.days, (text) =>
            change({ days: text.trim(), choice: entry.choice || (row.code === "unclear-lateness" ? "accept" : "") }),
          )}
        <input
          type="text"
          class="reason"
          placeholder="Reason, which the student sees"
          aria-label="Reason"
          value={entry.reason}
          onInput={({ currentTarget }) => change({ reason: currentTarget.value })}
        />
        <button type="button" onClick={() => entries.set([[form, BLANK]])}>
          Clear
        </button>
        {lack && (
          <strong class="lack" role="alert">
            {lack}
          </strong>
        )}
      </div>
      {others.length > 1 && form.isOpen && <SameForAll form={form} others={others} entries={entries} />}
    </form>
  );
}

/** Gives one form's decision to the undecided ones with its cause. It first shows whom that will change, and can be undone. */
function SameForAll({ form, others, entries }: { form: Form; others: readonly Form[]; entries: Entries }) {
  const [isAsking, setAsking] = useState(false);
  const [copied, setCopied] = useState<readonly (readonly [Form, Entry])[]>([]);
  const entry = entries.of(form);
  const act = (label: string, work: () => void) => (
    <button
      type="button"
      onClick={() => {
        setAsking(!isAsking && copied.length === 0);
        work();
      }}
    >
      {label}
    </button>
  );
  if (copied.length > 0) {
    const undo = () => {
      // A form that has been changed since keeps what it has now.
      entries.set(copied.filter(([other, given]) => entries.of(other) === given).map(([other]) => [other, undefined]));
      setCopied([]);
    };
    return (
      <p class="same">
        <span role="status">{`Given to ${plural(copied.length, "other")}.`}</span> {act("Undo", undo)}
      </p>
    );
  }
  if (!entry.choice || lackOf(form, entry)) return null;
  if (!isAsking) return <p class="same">{act("Same for all with this cause", () => {})}</p>;

  const takers = others.filter((other) => other !== form && !entries.of(other).choice && fits(entry, form, other));
  const copy = () => {
    // Each student has days late of their own.
    const changes = takers.map((other) => [other, { ...entry, days: entries.of(other).days }] as const);
    entries.set(changes);
    setCopied(changes);
  };
  return (
    <p class="same">
      <span role="status">
        {takers.length > 0
          ? `This will change: ${takers.map(labelOf).join("; ")}.`
          : "The others are decided, or this choice does not fit them."}
      </span>{" "}
      {takers.length > 0 && act(`Change ${figure(takers.length)}`, copy)} {act("Cancel", () => {})}
    </p>
  );
}
