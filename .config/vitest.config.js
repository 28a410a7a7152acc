import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    tags: [
      {
        name: "slow",
        description: "Needs npm's registry or the public data, or compiles Java, so only test:all runs it.",
      },
    ],
    setupFiles: ["test/support/setup.ts"],
    // Many tests wait for a process or a limit, so there is work for one more worker than there are cores.
    maxWorkers: availableParallelism() + 1,
    // No test changes a module, so a worker need not load and optimize the source anew for each file.
    isolate: false,
    // Only a guard against hangs: many tests start processes, and speed belongs to the benchmark.
    testTimeout: 120_000,
    hookTimeout: 240_000,
    coverage: {
      // The rules, notations, solvers and grading. What is excluded is tested in other processes, which v8 does not see.
      include: ["src/{sokoban,ricochet}/**/*.ts", "src/shared/{engine/text,grading}/**/*.ts"],
      exclude: [
        "**/{cli,page,ui,pack}/**",
        "**/{verifyAssignment,verifyLevel,gradeSingle,singleReport,gradescopeResults}.ts",
      ],
      reporter: ["text"],
      thresholds: {
        "src/{sokoban,ricochet,shared/engine/text}/**": { branches: 95 },
        "src/shared/grading/**": { branches: 89 },
      },
    },
  },
});
