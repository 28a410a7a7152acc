import type { View } from "./View.js";

/** The folders that a run may write to. */
export interface Places {
  /** Where it starts. */
  readonly work: string;
  /** Its input and output files. */
  readonly files: string;
  readonly tmp: string;
}

/** Where a sandboxed program finds them. They never change, so a build may record its own path. */
export const INSIDE: Places = { work: "/sandbox/work", files: "/sandbox/files", tmp: "/tmp" };

/**
 * The start of a command line that runs the rest in a sandbox; every flag is in bubblewrap 0.6. With `isReadOnly`, the
 * working folder is one that the view shows. With `changesUser`, which only root can do, the keeper has just the rights
 * for that, and the program none.
 */
export function bubblewrap(view: View, places: Places, isReadOnly: boolean, changesUser: boolean): string[] {
  return [
    "bwrap",
    ["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"],
    ["--die-with-parent", "--new-session", "--cap-drop", "ALL"],
    changesUser ? ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"] : ["--unshare-user-try"],
    ["--proc", "/proc", "--dev", "/dev"],
    // All that is writable is on disk, where it is measured. A tmpfs would be memory that nobody counts.
    ["--bind", places.tmp, INSIDE.tmp, "--bind", places.tmp, "/dev/shm", "--bind", places.files, INSIDE.files],
    view.flags(changesUser),
    isReadOnly ? ["--chdir", places.work] : ["--bind", places.work, INSIDE.work, "--chdir", INSIDE.work],
    ["--remount-ro", "/dev", "--remount-ro", "/", "--"],
  ].flat();
}
