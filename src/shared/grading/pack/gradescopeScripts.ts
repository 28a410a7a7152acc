import { sumOf } from "../../engine/lists.js";
import { figure, plural } from "../../engine/text/words.js";
import type { Assignment } from "../assignment/Assignment.js";
import { packLayout } from "../assignment/packLayout.js";
import { jobsOf } from "../marking/programs/jobsOf.js";
import { BUILD_SECONDS } from "../marking/programs/makeRuns.js";

/** The line of Node whose latest release `setup.sh` installs, if Gradescope's image has none that is new enough. */
const NODE = 24;

/** Gradescope's `setup.sh`. */
export const SETUP_SCRIPT = `#!/usr/bin/env bash
# Gradescope runs this once, to build its image. Install here whatever else students' programs need, such as:
#   apt-get update && apt-get install -y build-essential default-jdk-headless
set -euo pipefail

# The Node that Ubuntu offers may be too old.
if ! node -e 'const [a, b] = process.versions.node.split(".").map(Number); process.exit(a >= 24 || b >= { 20: 19, 22: 12 }[a] ? 0 : 1)' 2>/dev/null; then
  command -v curl >/dev/null || { apt-get update && apt-get install -y curl ca-certificates; }
  case "$(uname -m)" in aarch64 | arm64) arch=arm64 ;; *) arch=x64 ;; esac
  releases=https://nodejs.org/dist/latest-v${NODE}.x
  cd "$(mktemp -d)"
  curl -fsSL "$releases/SHASUMS256.txt" | grep " node-v[0-9.]*-linux-$arch.tar.gz$" >checksum
  archive="$(awk '{ print $2 }' checksum)"
  curl -fsSLO "$releases/$archive"
  sha256sum --check checksum
  tar -xzf "$archive" -C /usr/local --strip-components=1 --no-same-owner
fi
`;

/**
 * Gradescope's `run_autograder`. Each student has a machine of their own there, so programs get no sandbox.
 * It may be only half a core, so they run one at a time.
 */
export function autograderScript(assignment: Assignment): string {
  const { bundle, assignment: settings } = packLayout(assignment);
  const closing = `# Programs run as an unprivileged user, who must neither read the levels nor write the results.
chmod 700 "$root/source" "$root/results" || exit 1
`;
  const flags = `--single${assignment.program ? " --sandbox none --jobs 1" : ""} --format gradescope --output "$results"`;
  return `#!/usr/bin/env bash
# Gradescope runs this for each submission. Set AUTOGRADER_ROOT to rehearse it elsewhere.
root="$(cd "\${AUTOGRADER_ROOT:-/autograder}" && pwd)" || exit 1
results="$root/results/results.json"
mkdir -p "$root/results" && rm -f "$results"
${assignment.program ? closing : ""}node "$root/source/${bundle}" grade "$root/source/${settings}" "$root/submission" ${flags}
# An unsolved level is a mark, not a failure of the autograder.
test -s "$results"
`;
}

/** What the grader itself and the system need beside a program, in MiB. */
const OWN_MEMORY_MIB = 256;

/** What to choose in Gradescope's settings for an assignment's programs, if it has any. */
export function autograderSettings({ program, levels }: Assignment): string | undefined {
  if (!program) return undefined;
  const jobs = levels.flatMap((level) => jobsOf(program, level));
  const runs = sumOf(jobs, ({ limits }) => limits.clockSeconds);
  const minutes = Math.ceil((runs + (program.build ? 2 * BUILD_SECONDS : 0)) / 60) + 1;
  return `In Gradescope's autograder settings, choose at least ${figure(program.memory + OWN_MEMORY_MIB)} MB of memory and a timeout of at least ${plural(minutes, "minute")}. The defaults are 768 MB and 10 minutes, and a timeout there loses every result. If it does not offer so long, lower the assignment's "timeout".`;
}
