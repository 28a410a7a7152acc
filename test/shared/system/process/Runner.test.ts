import { chmodSync, existsSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join, relative } from "node:path";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { Runner } from "../../../../src/shared/system/process/Runner.js";
import { execute, optionalProgram, workspace } from "../../../support/cli.js";
import { each } from "../../../support/lab.js";
import { optionalSandbox, sleeper } from "../../../support/sandbox.js";

const IS_LINUX = process.platform === "linux";
const IS_ROOT = IS_LINUX && process.getuid() === 0;
const HAS_SANDBOX = optionalSandbox("the runner under bubblewrap");
const LIMITS = { cpuSeconds: 60, clockSeconds: 100, memoryMib: 2048 };
const OK = { kind: "exit", status: 0 };
const SPIN = "while :; do :; done";

afterEach(() => vi.unstubAllEnvs());

/** A runner, and a program's folder with these files. */
async function open(options, files = {}) {
  const runner = await Runner.open({ commands: [], hidden: [], ...options });
  onTestFinished(runner.close);
  const folder = runner.newFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const start =
    (how) =>
    (command, { limits, ...job } = {}) =>
      runner[how](folder, { command, limits: { ...LIMITS, ...limits }, ...job });
  return { runner, folder, build: start("build"), run: start("run") };
}

/** Starts a server, and gives a program that calls it. */
async function caller() {
  const server = createServer((socket) => socket.end("hello"));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close());
  return {
    "call.js": `require("net").connect(${server.address().port}, "127.0.0.1")
      .on("error", () => console.log("refused")).pipe(process.stdout)`,
  };
}

const MODES = [
  ...(IS_LINUX ? [["with no sandbox", { sandbox: "none" }]] : []),
  ...(HAS_SANDBOX ? [["under bubblewrap", { sandbox: "bwrap" }]] : []),
];

describe.each(MODES)("%s", (_, mode) => {
  const once = async (command, job, files) => (await open(mode, files)).run(command, job);

  test("a program gets its input, and its output and status come back", async () => {
    const command = (pathOf) =>
      `cat /dev/stdin "${pathOf("in.txt")}"; echo é > /dev/stderr; echo R > ${pathOf("out.txt")}; exit 3`;
    expect(await once(command, { stdin: "one\n", files: { "in.txt": "two" }, outputFile: "out.txt" })).toMatchObject({
      ending: { kind: "exit", status: 3 },
      stdout: "one\ntwo",
      stderr: "é\n",
      output: Buffer.from("R\n"),
    });
  });

  test("each run starts from the build, which may record its path, and leaves nothing", async () => {
    const { build, run, folder } = await open(mode);
    await build(`echo built > data; printf '#!/bin/sh\\ncat %s/data' "$PWD" > go; chmod 100 go; mkdir -m 0 shut
      mkfifo pipe; ln -s data link; touch "$(printf 'caf\\351')"; touch -t 200001010000 old`);
    const command = `./go; cat link; [ data -nt old ] && ls shut "$TMPDIR/x"; echo x | tee link shut/x "$TMPDIR/x" >&2`;
    for (const _ of [1, 2])
      expect(await run(command)).toMatchObject({
        ending: OK,
        stdout: "built\nbuilt\nshut:\n",
      });
    await run("mkdir -p a/b; chmod 0 a/b a");
    expect(readdirSync(dirname(folder)).filter((name) => name.startsWith("run-"))).toEqual([]);
  });

  test.each([
    ["missing", () => "true"],
    ["a link", (path) => `ln -s /etc/passwd ${path}`],
    ["a pipe", (path) => `mkfifo ${path}`],
    ["a folder", (path) => `mkdir ${path}`],
  ])("an output file that is %s is none", async (_, make) => {
    const { ending, output } = await once((pathOf) => make(pathOf("out")), { outputFile: "out" });
    expect([ending, output]).toEqual([OK, undefined]);
  });

  test.each([
    ["kill -SEGV $$", { kind: "signal", signal: "SIGSEGV" }],
    ["kill -XCPU $$", { kind: "cpu" }],
    ["exit 255", { kind: "exit", status: 255 }],
    ["trap : TERM; kill 0; exit 0", OK],
    ["yes", { kind: "output", stream: "stdout" }],
    ["head -c 4194304 /dev/zero", OK],
    ["head -c 4194305 /dev/zero", { kind: "output", stream: "stdout" }],
    ["yes >&2", { kind: "output", stream: "stderr" }],
    [(pathOf) => `truncate -s 5M ${pathOf("out")}`, { kind: "output", stream: "file" }],
    ["truncate -s 600M big", { kind: "disk" }],
    ['truncate -s 300M big "$TMPDIR/big"', { kind: "disk" }],
    ["mkdir shut; truncate -s 300M shut/a shut/b; chmod 0 shut", { kind: "disk" }],
    ["truncate -s 500M big", OK],
    ["for i in $(seq 300); do sleep 50 & done; wait", { kind: "processes" }],
  ])("%s ends as %j", async (command, ending) => {
    expect((await once(command, { outputFile: "out" })).ending).toEqual(ending);
  });

  test("a program that fills the disk is stopped while it runs", async () => {
    const command = "truncate -s 490M a; head -c 80000000 /dev/zero > b; sleep 50; echo late";
    expect(await once(command)).toMatchObject({ ending: { kind: "disk" }, stdout: "" });
  });

  test("a chatty program passes, and the end of its chatter is kept", async () => {
    const { ending, stdout, stderr } = await once("yes | head -c 9000000 >&2; echo last >&2; echo R");
    expect([ending, stdout, stderr.length, stderr.slice(-7)]).toEqual([OK, "R\n", 4 * 2 ** 20, "y\nlast\n"]);
  });

  test.each([
    ["children at once", `(${SPIN}) & (${SPIN}) & wait`],
    ["children that have ended", "for i in $(seq 500); do sh work; done"],
    ["orphans that have ended", "for i in $(seq 500); do (setsid env -i sh work &) | cat; done"],
  ])("CPU time counts %s", async (_, command) => {
    const work = "i=0; while [ $i -lt 10000 ]; do i=$((i + 1)); done";
    const { ending, cpuSeconds } = await once(command, { limits: { cpuSeconds: 0.3 } }, { work });
    expect([ending, cpuSeconds > 0.3]).toEqual([{ kind: "cpu" }, true]);
  });

  test("the clock blames a program that waits, but not one that was kept from working", async () => {
    const { run } = await open(mode);
    // A stopped process gets no CPU time though it has work to do, as on a machine that is far too busy.
    const runs = await Promise.all(
      ["sleep 50", `kill -STOP $$; ${SPIN}`].map((command) => run(command, { limits: { clockSeconds: 1.5 } })),
    );
    expect(runs.map(({ ending }) => ending)).toEqual([{ kind: "clock" }, { kind: "starved", of: "CPU time" }]);
  });

  test("memory is what all the processes hold, and not what they reserve", async () => {
    const { run } = await open(mode, {
      "hog.js": "const a = Buffer.alloc(8e7, 1); setTimeout(() => a, process.argv[2])",
    });
    const limits = { memoryMib: 180 };
    expect((await run("node hog.js 100", { limits })).ending).toEqual(OK);
    const brief = "node --expose-gc -e 'Buffer.alloc(2e8, 1); gc(); setTimeout(() => {}, 50000)'";
    expect((await run(`sleep 0.4; ${brief}`, { limits })).ending).toEqual({ kind: "memory" });
    const three = "for i in 1 2 3; do (setsid env -i $(command -v node) hog.js 50000 &); done; sleep 50";
    expect((await run(three, { limits })).ending).toEqual({ kind: "memory" });
  });

  test.each([
    ["exits", "exit 0", OK],
    ["floods", "yes >&2", { kind: "output", stream: "stderr" }],
    ["kills its parent", "kill -KILL $PPID", expect.anything()],
  ])("no process is left when the program %s, and its answer stands", async (_, last, ending) => {
    const { sleep, alive } = sleeper();
    const escaper = `(setsid env -i sh -c 'echo; exec ${sleep}' &) | head -n 1`;
    expect(await once(`${sleep} & ${escaper}; echo R; ${last}`)).toMatchObject({ ending, stdout: "\nR\n" });
    expect(alive()).toBe(0);
  });

  test("runs that go on at once do not disturb each other", async () => {
    const { run } = await open(mode);
    const inputs = Array.from({ length: 40 }, (_, index) => String(index));
    const runs = await Promise.all(inputs.map((stdin) => run("cat > mine; sleep 0.1; cat mine", { stdin })));
    expect(runs.map(({ stdout }) => stdout)).toEqual(inputs);
  });
});

describe.skipIf(!HAS_SANDBOX)("the sandbox", () => {
  const sandbox = "bwrap";
  /** A workspace that anyone may read, so that only the sandbox can hide it. */
  const openSpace = (files) => {
    const space = workspace(files);
    chmodSync(space.folder, 0o755);
    for (const name of Object.keys(files).filter((name) => /(bin|shims|libexec)\//.test(name)))
      chmodSync(space.path(name), 0o755);
    return space;
  };

  test("shows no other program, no variable and nothing writable of the system", async () => {
    vi.stubEnv("COURSE_TOKEN", "secret");
    const { runner, run } = await open({ sandbox });
    const other = join(runner.newFolder(), "answer");
    writeFileSync(other, "secret");
    const { stdout } = await run(`env; cat ${other} /proc/*/environ
      for folder in / /usr /etc /dev /sandbox; do [ -w $folder ] && echo writable; done; grep CapEff /proc/self/status`);
    expect(stdout).not.toMatch(/secret|writable/);
    expect(stdout).toMatch(/^HOME=\/tmp$[\s\S]*CapEff:\s0+$/m);
  });

  test("runs a program as a user with a name, who is never root", async () => {
    expect((await (await open({ sandbox })).run("whoami; id -u")).stdout).toMatch(/^program\n[1-9]/);
  });

  test("has no network", async () => {
    const files = await caller();
    const call = async (sandbox) => (await (await open({ sandbox }, files)).run("node call.js")).stdout;
    expect([await call("none"), await call("bwrap")]).toEqual(["hello", "refused\n"]);
  });

  test("a tool that the run needs comes with its installation, even from the home folder, and nothing hidden", async () => {
    const secrets = ["notes", ".tool/lib/lab/answer", ".tool/key", ".local/share/key", "lab/bin/answer", "papers/exam"];
    const { path, write, folder } = openSpace({
      ...Object.fromEntries(secrets.map((name) => [name, "secret"])),
      ".tool/shims/shimmed": 'exec "$(dirname "$0")/../libexec/real"',
      ".tool/libexec/real": "echo shimmed",
      "sdk/v1/bin/linked": 'cat "$(dirname "$(readlink -f "$0")")/../share/data"',
      "sdk/v1/share/data": "linked\n",
      "lab/venv/pyvenv.cfg": "",
      "lab/venv/bin/beside": "echo beside",
      "papers/tidy": "",
      ".local/bin/plain": "echo plain",
    });
    symlinkSync("v1", path("sdk/current"));
    symlinkSync(path("sdk/current/bin/linked"), path(".local/bin/linked"));
    symlinkSync(path("papers/tidy"), path(".local/bin/tidy"));
    const folders = [".tool/shims", ".local/bin", "lab/bin", "lab/venv/bin", "bin", "."].map(path);
    vi.stubEnv("HOME", folder);
    vi.stubEnv("PATH", [...folders, process.env.PATH].join(":"));
    const hidden = [".tool/lib/lab", ".tool/lib/out", "lab", "."].map(path);
    const tools = "shimmed; X=1 linked && timeout 9 beside | cat; plain; tidy; answer";
    const { run } = await open({ sandbox, commands: [tools], hidden });
    write(".tool/lib/out/marks", "secret");
    const { stdout } = await run(`${tools}; cat ${[...secrets, ".tool/lib/out/marks"].map(path).join(" ")}`);
    expect(stdout).toBe("shimmed\nlinked\nbeside\nplain\n");
  });

  test.each([
    ["no tool of the run's", {}, "echo ran"],
    ["a tool of the run's", { "course/bin/mark": "echo ran" }, "mark"],
    ["a script named like an interpreter", { "course/bin/python3": "echo ran" }, "python3"],
    ["a Python environment", { "course/pyvenv.cfg": "", "course/bin/python3": "echo ran" }, "python3"],
  ])("a course's folder stays closed when its bin is on PATH, and has %s", async (_, files, command) => {
    const secrets = ["course/marks.csv", "course/solutions/1.txt"];
    const { path } = openSpace({ ...each("secret", ...secrets), "course/bin/other": "", ...files });
    vi.stubEnv("PATH", `${path("course/bin")}:${process.env.PATH}`);
    const { run } = await open({ sandbox, commands: [command] });
    expect((await run(`${command}; cat ${secrets.map(path).join(" ")}`)).stdout).toBe("ran\n");
  });

  test.each([
    ["Node from nvm", ".nvm/versions/node/v24.1.0", "node", ["lib/node_modules/npm/index.js"]],
    ["a conda environment", "conda/envs/lab", "python", ["conda-meta/history", "lib/os.py", "ssl/cert.pem"]],
    ["a JDK", "jdks/21", "java", ["lib/jrt-fs.jar", "conf/net.properties", "release"]],
  ])("%s works from the home folder, though only a student's script calls it", async (_, root, tool, parts) => {
    const { path, folder } = openSpace({
      [`${root}/bin/${tool}`]: `cd "$(dirname "$0")/.." && cat ${parts.join(" ")}`,
      ...each("x", ...parts.map((part) => `${root}/${part}`)),
    });
    vi.stubEnv("HOME", folder);
    vi.stubEnv("PATH", `${path(`${root}/bin`)}:${process.env.PATH}`);
    expect((await (await open({ sandbox })).run(tool)).stdout).toBe("x".repeat(parts.length));
  });

  test.skipIf(!optionalProgram("python3", "Python's packages in the sandbox"))(
    "Python finds the user's packages",
    async () => {
      const { folder, write } = openSpace({});
      vi.stubEnv("HOME", folder);
      write(
        `${relative(folder, execute("python3", ["-m", "site", "--user-site"], { env: { HOME: folder } }).stdout.trim())}/mine.py`,
        "print('R')",
      );
      expect((await (await open({ sandbox })).run("python3 -c 'import mine'")).stdout).toBe("R\n");
    },
  );

  test("a path among the system's can be hidden", async () => {
    const count = async (hidden) => (await (await open({ sandbox, hidden })).run("ls /usr/share/doc | wc -l")).stdout;
    expect([await count([]), await count(["/usr/share/doc"])]).toEqual([
      `${readdirSync("/usr/share/doc").filter((name) => name[0] !== ".").length}\n`,
      "0\n",
    ]);
  });

  test.for([
    ["cc", "a.c", '#include <stdio.h>\nint main() { puts("R"); }', "cc a.c", "./a.out"],
    [
      "javac",
      "A.java",
      'class A { public static void main(String[] a) { System.out.println("R"); } }',
      "javac A.java",
      "java A",
    ],
    ["rustc", "a.rs", 'fn main() { println!("R"); }', "rustc a.rs", "./a"],
    ["python3", "a.py", 'print("R")', "python3 -m venv --without-pip env", "env/bin/python a.py"],
  ])("builds and runs with %s", async ([tool, name, source, making, running], { skip }) => {
    if (!optionalProgram(tool, `a program built with ${tool}`)) skip();
    const { build, run } = await open({ sandbox }, { [name]: source });
    expect(await build(making)).toMatchObject({ ending: OK });
    expect(await run(running, { limits: { memoryMib: 256 } })).toMatchObject({ ending: OK, stdout: "R\n" });
  });
});

describe.skipIf(!IS_LINUX)("a sandbox that cannot start is refused, with what to do", () => {
  test.each([
    [{}, "bubblewrap, which is not installed", /apt install bubblewrap.*--sandbox none/],
    [
      { bwrap: "#!/bin/sh\necho 'bwrap: no namespaces' >&2; exit 1" },
      "cannot start here: bwrap: no namespaces",
      /AppArmor.*sysctl -w.*--sandbox none/,
    ],
  ])("%j", async (files, message, help) => {
    const { folder, path } = workspace(files);
    if (existsSync(path("bwrap"))) chmodSync(path("bwrap"), 0o755);
    vi.stubEnv("PATH", folder);
    await expect(open({ sandbox: "bwrap" })).rejects.toMatchObject({
      message: expect.stringContaining(message),
      help: expect.stringMatching(help),
    });
  });
});

test.skipIf(!IS_ROOT)(
  "an unprivileged program can build, but not reach what is closed or change its build",
  async () => {
    vi.stubEnv("COURSE_TOKEN", "secret");
    const { path, has } = workspace({ answer: "secret" });
    const { build, run, folder } = await open({ sandbox: "none", unprivileged: true });
    await build("umask 077; echo built > data");
    const { stdout } = await run(`echo x > ${folder}/data; cat ${folder}/data data ${path("answer")}
    echo x > ${path("results")}; echo $COURSE_TOKEN; kill -0 $PPID || echo refused > /dev/stdout`);
    expect([stdout, has("results")]).toEqual(["built\nbuilt\n\nrefused\n", false]);
  },
);

test.skipIf(!IS_ROOT)("an unprivileged program has the network while it is built, but not while it runs", async () => {
  const { build, run } = await open({ sandbox: "none", unprivileged: true }, await caller());
  expect([(await build("node call.js")).stdout, (await run("node call.js")).stdout]).toEqual(["hello", "refused\n"]);
});
