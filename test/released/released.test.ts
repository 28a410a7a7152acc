import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { execute, ROOT, workspace } from "../support/cli.js";
import { asProgram, factsOf } from "./runs.js";

const VERSIONS = readdirSync(import.meta.dirname).filter((name) => /^\d/.test(name));

describe.each(VERSIONS)("what worked with %s", (version) => {
  const stored = (name) => join(import.meta.dirname, version, name);

  // Fields and columns may be added, and no other change passes.
  test.for(Object.entries(JSON.parse(readFileSync(stored("facts.json"), "utf8"))))("%s", ([command, facts]) => {
    expect(factsOf(command, ROOT, stored("inputs"), workspace().folder)).toMatchObject(facts);
  });

  test("a program written against it still passes the type checker", () => {
    const { folder } = workspace({ "program.mts": readFileSync(stored("inputs/program.mts")) });
    asProgram(ROOT, folder, "program.mts");
    const flags = "program.mts --noEmit --strict --module nodenext".split(" ");
    expect(execute(join(ROOT, "node_modules/.bin/tsc"), flags, { cwd: folder })).toMatchObject({ status: 0 });
  });

  test("every export, member, flag and code is still there", () => {
    /** Such as "sokoban index Game play", "flags ricochet solve --timeout" and "codes syntax". */
    const namesIn = (path) =>
      readFileSync(path, "utf8")
        .split(/^== /m)
        .flatMap((section) => {
          const [heading, ...lines] = section.trim().split("\n");
          let owner = "";
          return lines.flatMap((line) => {
            const [command, flags] = line.split(": --");
            if (heading === "flags") return flags.split(" --").map((flag) => `${command} --${flag}`);
            const name =
              /^(?: {4})?(?:(?:export|declare|abstract|class|interface|type|function|const|static|readonly|get) )*([\w-]+)/.exec(
                line,
              )?.[1];
            if (/^\w/.test(line)) owner = name;
            return name ? `${heading} ${owner} ${name}` : [];
          });
        });
    const today = new Set(namesIn(join(ROOT, "docs/api.txt")));
    const classes = readFileSync(join(ROOT, "docs/api.txt"), "utf8").matchAll(/class (\w+) extends (\w+)/g);
    for (const [, heir, base] of classes) for (const name of today) today.add(name.replace(` ${base} `, ` ${heir} `));
    const released = namesIn(stored("api.txt"));
    expect(released).toContain("sokoban index Game play");
    expect(released.filter((name) => !today.has(name))).toEqual([]);
  });

  test("a folder of marks that it wrote can be graded into again", () => {
    const { check, path, read } = workspace();
    cpSync(stored("inputs/sokoban/lab"), path("."), { recursive: true });
    cpSync(stored("marks"), path("marks"), { recursive: true });
    const totals = () => JSON.parse(read("marks/results.json")).students.map(({ id, score }) => [id, score]);
    const before = totals();
    expect(check("grade assignment.yaml submissions --gradebook gradebook.csv --out marks").status).toBe(0);
    expect(totals()).toEqual(before);
  });
});
