// Installs the tools of the build, if npm has not. A global install from a git URL, such as pre-commit makes, leaves them out.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

if (!existsSync("node_modules/esbuild"))
  execSync("npm ci --global=false --prefix=. --include=dev --ignore-scripts", { stdio: "inherit" });
