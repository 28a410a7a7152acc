import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    setupFiles: ["test/support/setup.ts"],
    // The default spares a core, which on a machine with two doubles the wait.
    maxWorkers: "100%",
    // Only a guard against hangs: many tests start processes, and speed belongs to the benchmark.
    testTimeout: 120_000,
    hookTimeout: 240_000,
    coverage: {
      // The rules, notations, solvers and grading. What is excluded is tested in other processes, which v8 does not see.
      include: ["src/{sokoban,ricochet}/**/*.ts", "src/shared/{text,grading}/**/*.ts"],
      exclude: [
        "**/{cli,page,ui,pack}/**",
        "**/{verifyAssignment,verifyLevel,gradeSingle,singleReport,gradescopeResults}.ts",
      ],
      reporter: ["text"],
      thresholds: {
        "src/{sokoban,ricochet,shared/text}/**": { branches: 95 },
        "src/shared/grading/**": { branches: 89 },
      },
    },
  },
});
