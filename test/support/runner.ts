import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { execute, workspace } from "./cli.js";

/** Runs one step of the action in `actionPath` as GitHub's runner does, with a workspace as the repository. */
export function runStep(actionPath, name, { folder }, given = {}) {
  const { inputs, outputs, runs } = parse(readFileSync(`${actionPath}/action.yml`, "utf8"));
  const step = runs.steps.find((one) => one.name === name);
  const filled = (text) =>
    text.replace(/\$\{\{ (?:inputs\.([\w-]+)|github\.action_path) \}\}/g, (_, input) =>
      input ? (given[input] ?? inputs[input].default ?? "") : actionPath,
    );
  const temp = workspace({ [`${step.run.split(" ")[0]}.sh`]: filled(step.run), output: "", summary: "" });
  const env = {
    ...Object.fromEntries(Object.entries(step.env ?? {}).map(([key, value]) => [key, filled(value)])),
    GITHUB_ACTION_PATH: actionPath,
    GITHUB_OUTPUT: temp.path("output"),
    GITHUB_STEP_SUMMARY: temp.path("summary"),
    RUNNER_TEMP: temp.folder,
  };
  const args = ["--noprofile", "--norc", "-eo", "pipefail", temp.path(`${step.run.split(" ")[0]}.sh`)];
  const run = execute(step.shell, args, { cwd: filled(step["working-directory"] ?? folder), env });
  const said = [...temp.read("output").matchAll(/^([^=\n]+)=(.*)$/gm)].flatMap(([, key, value]) => {
    const output = Object.keys(outputs).find((one) => outputs[one].value.includes(` steps.${step.id}.outputs.${key} `));
    return output ? [[output, value]] : [];
  });
  return { ...run, summary: temp.read("summary"), outputs: Object.fromEntries(said) };
}
