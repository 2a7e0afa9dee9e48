import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const everywhere = (pattern: string) => [
  `{apps,packages}/*/src/**/${pattern}`,
  `{bench,examples,scripts}/**/${pattern}`,
];

const compiled = process.env.CROSSCHECK_TEST_MODULES;

// The time limits only end a hung test. No test measures speed.
export default defineConfig({
  test: {
    // By default one core is left idle, which on two is half the machine. Some tests wait for a lease to lapse.
    maxWorkers: Math.min(8, availableParallelism() + 1),
    // Where the source is known not to change, each run and project takes the modules that an earlier one compiled.
    experimental: { fsModuleCache: compiled !== undefined, fsModuleCachePath: compiled },
    projects: [
      {
        // The examples import the library by its published name.
        resolve: { alias: { crosscheck: "@crosscheck/core" } },
        test: {
          name: "unit",
          include: everywhere("*.test.ts"),
          exclude: ["**/*.{db,cli,live}.test.ts", "**/node_modules/**"],
          isolate: false,
          testTimeout: 60_000,
        },
      },
      {
        test: {
          name: "storage",
          include: everywhere("*.db.test.ts"),
          setupFiles: "packages/server/src/testing/set-up-storage-test.ts",
          isolate: false,
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      {
        test: {
          name: "cli",
          include: everywhere("*.cli.test.ts"),
          isolate: false,
          testTimeout: 180_000,
          hookTimeout: 180_000,
        },
      },
      {
        test: {
          name: "faults",
          include: ["faults/*.test.ts"],
          testTimeout: 600_000,
          hookTimeout: 120_000,
        },
      },
      {
        test: {
          name: "live",
          include: everywhere("*.live.test.ts"),
          isolate: false,
          testTimeout: 400_000,
          hookTimeout: 400_000,
        },
      },
    ],
  },
});
