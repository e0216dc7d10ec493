import { defineConfig } from "vitest/config";

const project = (name, test) => ({
  test: {
    name,
    // The build needs no transforming.
    server: { deps: { external: [/\/dist\//] } },
    globalSetup: "test/support/temporary-root.js",
    setupFiles: "test/support/temporary-home.js",
    ...test,
  },
});

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      project("quick", {
        include: ["test/!(tools|heavy)/**/*.test.js"],
        // Test files share the modules that they load, the parsers above all.
        isolate: false,
        provide: { inProcess: true },
        testTimeout: 90_000,
        hookTimeout: 60_000,
      }),
      project("heavy", { include: ["test/heavy/*.test.js"], testTimeout: 240_000, hookTimeout: 240_000 }),
    ],
  },
});
