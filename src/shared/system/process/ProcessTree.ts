import { randomInt } from "node:crypto";
import { closeSync, openSync, readdirSync, readFileSync, readSync } from "node:fs";
import { availableParallelism, constants } from "node:os";
import { sumOf } from "../../engine/lists.js";
import { quietly } from "../files/errors.js";

/** What a run's processes use together. */
interface Usage {
  /** So far, with those that have ended. */
  readonly cpuSeconds: number;
  readonly memoryMib: number;
  readonly processes: number;
  readonly threads: number;
}

interface Member {
  readonly pid: number;
  readonly parent: number;
  readonly isAlive: boolean;
  /** Its own CPU time, and that of the children that it has waited for. */
  readonly ticks: number;
  readonly threads: number;
  /** Whether it has told the kernel to discard its ended children, and so their time. */
  readonly ignoresChildren: boolean;
}

/** The unit of times in `/proc`, whatever the kernel's own tick. */
const TICKS_PER_SECOND = 100;
/** A process that is stuck in the kernel cannot die, and must not hold us for ever. */
const KILL_MILLISECONDS = 5000;
/** How often the threads are looked at, to find out whether they are working or waiting. */
const PROBES = 20;

/** The processes of one run, as Linux's `/proc` shows them. Make it just before the run starts. */
export class ProcessTree {
  /**
   * A number for the run to set as its `ulimit -m`. Linux ignores that limit, but shows it, and every descendant
   * inherits it: even an orphan with a session and an environment of its own.
   */
  readonly mark = randomInt(2 ** 40, 2 ** 41);
  /** The processes that are known not to be the run's. They are never read again. */
  #others = new Set(listProcesses());
  /** Parents come before their children. */
  #members = new Map<number, Member>();
  #root: number | undefined;
  #uncollectedTicks = 0;
  #ticks = 0;

  /** Names the process that was started for the run. */
  setRoot(root: number): void {
    this.#root = root;
    this.#others.delete(root);
    const member = readMember(root);
    if (member) this.#members.set(root, member);
  }

  /** Looks at the run. Memory is exact only above `memoryLimitMib`, and may be overstated below it. */
  measure(memoryLimitMib: number): Usage {
    const members = this.#look();
    const alive = members.filter(({ isAlive }) => isAlive);
    this.#ticks = Math.max(this.#ticks, this.#uncollectedTicks + sumOf(members, ({ ticks }) => ticks));
    const memories = alive.map(memoryOf);
    const resident = sumOf(memories, ({ now }) => now);
    // Forked workers share their pages. Counting each page once is slow, so it is done only when it decides.
    const together = resident > memoryLimitMib ? sumOf(alive, proportionalMib) : resident;
    return {
      cpuSeconds: this.#ticks / TICKS_PER_SECOND,
      // A process's peak tells of what happened between two looks.
      memoryMib: Math.max(together, ...memories.map(({ peak }) => peak)),
      processes: alive.length,
      threads: sumOf(alive, ({ threads }) => threads),
    };
  }

  /** How many cores the run could use just now: how many of its threads, on average, are at work or waiting their turn. */
  coresWanted(): number {
    let wanted = 0;
    for (let probe = 0; probe < PROBES; probe++, pause())
      wanted += Math.min(availableParallelism(), sumOf(this.#look(), busyThreads));
    return wanted / PROBES;
  }

  /** Kills all but the root, which stays to collect them, and waits until they are dead. */
  killDescendants(): void {
    for (const deadline = performance.now() + KILL_MILLISECONDS; performance.now() < deadline; pause()) {
      const alive = this.#look().filter(({ pid, isAlive }) => isAlive && pid !== this.#root);
      if (alive.filter(({ pid }) => quietly(() => process.kill(pid, "SIGKILL"))).length === 0) return;
    }
  }

  #look(): Member[] {
    const before = this.#members;
    const [members, others] = [new Map<number, Member>(), new Set<number>()];
    const place = (pid: number): void => {
      if (members.has(pid) || others.has(pid)) return;
      if (pid === 0 || this.#others.has(pid)) return void others.add(pid);
      const member = readMember(pid);
      if (!member) return;
      place(member.parent);
      if (before.has(pid) || members.has(member.parent) || this.#isMarked(pid)) members.set(pid, member);
      else if (others.has(member.parent)) others.add(pid);
    };
    // Parents are read first, so a child that is collected meanwhile is missed once, and never counted twice.
    for (const pid of [...before.keys(), ...listProcesses()]) place(pid);

    for (const { pid, parent, ticks } of before.values()) {
      const isCollected = before.get(parent)?.ignoresChildren === false;
      if (!members.has(pid) && !isCollected) this.#uncollectedTicks += ticks;
    }
    [this.#members, this.#others] = [members, others];
    return [...members.values()];
  }

  #isMarked(pid: number): boolean {
    return readProc(`${pid}/limits`).includes(` ${this.mark * 1024} `);
  }
}

/** How many threads the whole machine has, from a line such as `0.20 0.18 0.12 1/80 11206`. */
export function threadsOnMachine(): number {
  return Number(/\/(\d+)/.exec(readProc("loadavg"))?.[1] ?? 0);
}

/** How many processes the kernel has killed so far because the machine had no memory left. */
export function killsForMemory(): number {
  return Number(/^oom_kill (\d+)/m.exec(quietly(() => readFileSync("/proc/vmstat", "utf8")) ?? "")?.[1] ?? 0);
}

/** The threads that are ready to run (R), wait for the disk (D) or have been stopped (T). The others sleep by choice. */
function busyThreads({ pid }: Member): number {
  const threads = quietly(() => readdirSync(`/proc/${pid}/task`)) ?? [];
  return threads.filter((thread) => /\) [RDT] [^)]*$/.test(readProc(`${pid}/task/${thread}/stat`))).length;
}

function listProcesses(): number[] {
  return readdirSync("/proc").map(Number).filter(Boolean);
}

/** Reads a line such as `42 (my name) S 41 42 ...`, whose fields proc(5) numbers from 1. */
function readMember(pid: number): Member | undefined {
  const line = readProc(`${pid}/stat`);
  if (line === "") return undefined;
  const fields = line.slice(line.lastIndexOf(")") + 2).split(" ");
  const field = (number: number) => Number(fields[number - 3]);
  return {
    pid,
    parent: field(4),
    // A process whose first thread has ended shows as a zombie while its others go on.
    isAlive: fields[0] !== "Z" || field(20) > 1,
    ticks: field(14) + field(15) + field(16) + field(17),
    threads: field(20),
    ignoresChildren: (field(33) & (1 << (constants.signals.SIGCHLD - 1))) !== 0,
  };
}

/** Resident memory, in MiB. */
function memoryOf({ pid }: Member): { now: number; peak: number } {
  let status = readProc(`${pid}/status`);
  // A first thread that has ended shows no memory, so another is asked.
  if (!status.includes("\nVmRSS:")) {
    status = readProc(`${pid}/task/${quietly(() => readdirSync(`/proc/${pid}/task`).at(-1))}/status`);
  }
  return { now: mibIn(status, "VmRSS") ?? 0, peak: mibIn(status, "VmHWM") ?? 0 };
}

function proportionalMib(member: Member): number {
  return mibIn(readProc(`${member.pid}/smaps_rollup`), "Pss") ?? memoryOf(member).now;
}

/** Reads a line such as `VmRSS:    2048 kB`. */
function mibIn(text: string, name: string): number | undefined {
  const at = text.indexOf(`\n${name}:`);
  return at < 0 ? undefined : Number.parseInt(text.slice(at + name.length + 2), 10) / 1024;
}

const page = Buffer.alloc(4096);

/** The start of a file in `/proc`, or nothing. `readFileSync` would allocate 64 KiB for each, as they have no size. */
function readProc(path: string): string {
  const file = quietly(() => openSync(`/proc/${path}`, "r"));
  if (file === undefined) return "";
  const length = quietly(() => readSync(file, page)) ?? 0;
  closeSync(file);
  return page.toString("latin1", 0, length);
}

/** Waits a moment, and lets nothing else run meanwhile. */
function pause(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
}
