import fc from "fast-check";

// A long fuzz raises FUZZ_RUNS, and tries other seeds.
fc.configureGlobal({ seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 200) });
