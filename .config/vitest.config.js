import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    setupFiles: ["test/support/setup.ts"],
    // Only a guard against hangs: many tests start processes, and speed belongs to the benchmark.
    testTimeout: 120_000,
    hookTimeout: 240_000,
    coverage: {
      // The rules, notations, solvers and grading. Commands and pages are tested in other processes, which v8 does not see.
      include: ["src/{sokoban,ricochet}/**/*.ts", "src/shared/{text,grading}/**/*.ts"],
      exclude: ["**/{cli,page,ui}/**"],
      reporter: ["text"],
      thresholds: { branches: 95 },
    },
  },
});
