import { groupedBy } from "../engine/lists.js";
import { printable, printableLines } from "../engine/text/printable.js";
import type { Case } from "./Report.js";

/** A JUnit XML report, with a suite for each group. Times are all 0, to keep it the same from run to run. */
export function writeJunit(title: string, cases: readonly Case[]): string {
  const groups = groupedBy(cases, ({ group }) => printable(group));
  const lines = ['<?xml version="1.0" encoding="UTF-8"?>', `<testsuites name="${xml(title)}" ${counts(cases)}>`];
  for (const [group, members] of groups) {
    const unique = uniqueNames();
    lines.push(`  <testsuite name="${xml(group)}" ${counts(members)}>`);
    for (const item of members) {
      lines.push(`    <testcase classname="${xml(group)}" name="${xml(unique(printable(item.name)))}" time="0">`);
      lines.push(`      ${body(item)}`, "    </testcase>");
    }
    lines.push("  </testsuite>");
  }
  return `${lines.join("\n")}\n</testsuites>\n`;
}

function body({ status, code, message, details }: Case): string {
  const text = entities(printableLines(details ? `${message}\n\n${details}` : message));
  if (status === "passed") return `<system-out>${text}</system-out>`;
  const tag = status === "failed" ? "failure" : "error";
  return `<${tag} type="${xml(code ?? status)}" message="${xml(message)}">${text}</${tag}>`;
}

function counts(cases: readonly Case[]): string {
  const count = (wanted: Case["status"]) => cases.filter(({ status }) => status === wanted).length;
  return `tests="${cases.length}" failures="${count("failed")}" errors="${count("error")}" time="0"`;
}

/** GitLab drops a case that has the name of another, so twins are numbered. */
function uniqueNames(): (name: string) => string {
  const lastNumber = new Map<string, number>();
  return (name) => {
    let number = lastNumber.get(name) ?? 1;
    let unique = name;
    while (lastNumber.has(unique)) unique = `${name} (${++number})`;
    lastNumber.set(unique, 1).set(name, number);
    return unique;
  };
}

function xml(text: string): string {
  return entities(printable(text));
}

function entities(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;");
}
