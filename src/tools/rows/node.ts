import {
  ADD_PACKAGES,
  AUDIT,
  BENCHMARK,
  BUILD_DOCS,
  building,
  bundling,
  CONSOLE,
  COVERAGE,
  DEPLOY,
  DEV_SERVER,
  dryRun,
  each,
  endless,
  ends,
  fixes,
  formats,
  formatting,
  formattingWith,
  GENERATE,
  INSTALL,
  installedBy,
  linting,
  NETWORK,
  onlyChecks,
  PUBLISH,
  publishing,
  REMOVE_PACKAGES,
  SERVE_DOCS,
  SERVER,
  SPELLING,
  tearingDown,
  testing,
  testingFiles,
  typeChecking,
  UPDATE_PACKAGES,
  WATCHER,
  watches,
} from "../actions.ts";
import type { Action, Tool, Tools } from "../tool.ts";

const WATCH = watches("-w", "--watch");
const BROWSER_TESTS: Action = { purpose: "Run the end-to-end tests in a browser" };
const PREVIEW = endless("Preview the built site");
const EXEC: Action = { valued: ["-p", "--package"], wraps: {}, runsCode: { flags: ["-c", "--call"] } };
const FOLDER_FLAGS = ["-C", "--dir", "--prefix", "--cwd"];

const SCRIPT_SHORTHANDS = { "npm:": "npm run ", "pnpm:": "pnpm run ", "yarn:": "yarn run ", "bun:": "bun run " };

const PACKAGE_MANAGER: Tool = {
  runsTasks: true,
  manifests: ["package.json"],
  valued: [...FOLDER_FLAGS, "--filter", "-F", "--workspace"],
  commands: {
    ...each(["install", "i", "ci"], INSTALL),
    add: ADD_PACKAGES,
    ...each(["update", "upgrade", "up"], UPDATE_PACKAGES),
    ...each(["remove", "uninstall"], REMOVE_PACKAGES),
    ...each(["exec", "dlx", "x"], { ...EXEC, wraps: { folderFlags: FOLDER_FLAGS } }),
    ...each(["publish", "npm publish", "dist-tag add", "deprecate"], PUBLISH),
    unpublish: tearingDown("Remove a release from the registry"),
    audit: AUDIT,
  },
};

const siteFramework = (...development: string[]): Record<string, Action> => ({
  ...each(development, DEV_SERVER),
  build: bundling(WATCH),
  preview: PREVIEW,
});

const VITEST_RUN = testingFiles(watches("--watch", "-w", "--ui"), ends("--run", "--watch=false", "--no-watch"));

export const NODE_TOOLS: Tools = {
  node: {
    aliases: ["nodejs"],
    addsEnding: true,
    valued: ["-r", "--require", "--import", "--loader", "--env-file", "--conditions"],
    interprets: { inlineFlags: ["-e", "--eval", "-p", "--print", "--test", "--run", "--check"] },
    oneTest: "<file>",
    modes: [{ when: ["--test"], purpose: "Run the tests", job: "test" }, watches("--watch", "--watch-path")],
  },
  npm: PACKAGE_MANAGER,
  // Where they have no script of a name, they run a dependency's program.
  pnpm: { ...PACKAGE_MANAGER, wraps: { folderFlags: FOLDER_FLAGS } },
  yarn: {
    ...PACKAGE_MANAGER,
    wraps: { folderFlags: FOLDER_FLAGS },
    commands: { ...PACKAGE_MANAGER.commands, "": INSTALL, run: { wraps: {} } },
  },
  bun: {
    ...PACKAGE_MANAGER,
    interprets: { inlineFlags: ["-e", "--eval"] },
    modes: [watches("--watch", "--hot")],
    commands: {
      ...PACKAGE_MANAGER.commands,
      run: { interprets: { inlineFlags: [] } },
      test: testingFiles(),
      build: bundling(),
    },
  },
  npx: { ...EXEC, aliases: ["bunx", "pnpx"] },
  corepack: { isPlumbing: true },
  deno: {
    valued: ["-c", "--config", "--import-map"],
    modes: [watches("--watch", "--watch-hmr")],
    interprets: { inlineFlags: [] },
    commands: {
      run: { interprets: { inlineFlags: [] } },
      ...each(["task", "eval", "doc", "info", "add", "cache", "compile", "upgrade", "init"], {}),
      test: testingFiles(),
      lint: linting(fixes("--fix")),
      fmt: formatting(onlyChecks("--check")),
      check: typeChecking(),
      bench: BENCHMARK,
      install: INSTALL,
      publish: PUBLISH,
      deploy: DEPLOY,
      serve: SERVER,
      repl: CONSOLE,
    },
  },
  ...installedBy("npm", {
    tsx: {
      addsEnding: true,
      aliases: ["ts-node", "ts-node-esm", "vite-node", "jiti", "esno", "zx"],
      valued: ["-r", "--require", "-P", "--project", "--tsconfig", "--env-file"],
      interprets: { inlineFlags: ["-e", "--eval"] },
      modes: [watches("--watch")],
      commands: { watch: { effects: ["keeps-running"], interprets: { inlineFlags: [] } } },
    },
    ...each(["cross-env", "env-cmd"], { valued: ["-f", "-e"], wraps: {} }),
    dotenv: { packages: ["dotenv-cli"], valued: ["-e", "-v", "-c"], wraps: {} },
    dotenvx: { packages: ["@dotenvx/dotenvx"], wraps: { after: ["--"] } },
    concurrently: {
      valued: ["-n", "--names", "-c", "--prefix-colors", "-s", "--success", "-p", "--prefix"],
      runsCode: { operands: "each", shorthands: SCRIPT_SHORTHANDS },
      modes: [ends("-s", "--success")],
    },
    "start-server-and-test": { aliases: ["start-test"], runsCode: { operands: "each" }, modes: [ends("*")] },
    ...each(["nodemon", "ts-node-dev"], { ...DEV_SERVER, runsCode: { flags: ["-x", "--exec"] } }),
    ...each(["chokidar", "onchange", "tsc-watch"], { ...WATCHER, evaluatesWords: true }),
    ...each(
      ["http-server", "serve", "live-server", "livereload", "browser-sync", "sirv", "json-server", "verdaccio"],
      SERVER,
    ),
    turbo: { runsTasks: true, commands: { watch: WATCHER } },
    ...each(["rimraf", "del-cli", "premove"], { purpose: "Delete files", effects: ["deletes-files"] }),
    shx: { wraps: {} },

    vitest: {
      ...VITEST_RUN,
      effects: ["keeps-running"],
      endsInCi: true,
      valued: ["-c", "--config", "--project", "-t", "--dir", "-r", "--root", "--mode"],
      commands: { run: VITEST_RUN, bench: BENCHMARK, list: {} },
    },
    jest: testingFiles(watches("--watch", "--watchAll")),
    ...each(["mocha", "ava", "tap", "jasmine"], testingFiles(watches("--watch"))),
    uvu: testing(),
    karma: { commands: { start: { ...testing(ends("--single-run", "--singleRun")), effects: ["keeps-running"] } } },
    playwright: {
      packages: ["@playwright/test", "playwright"],
      commands: {
        test: { ...BROWSER_TESTS, modes: [watches("--ui")] },
        install: NETWORK,
        "show-report": SERVER,
        codegen: { effects: ["keeps-running"] },
      },
    },
    cypress: { commands: { run: BROWSER_TESTS, open: { ...BROWSER_TESTS, effects: ["keeps-running"] } } },
    ...each(["c8", "nyc"], {
      ...COVERAGE,
      valued: ["-r", "--reporter", "--include", "--exclude"],
      wraps: {},
      commands: { report: COVERAGE },
    }),

    tsc: {
      packages: ["typescript"],
      aliases: ["tsgo"],
      // Only its config says whether it also writes files.
      purpose: "Run the TypeScript compiler",
      modes: [{ when: ["--noEmit", "--noemit"], purpose: "Check the types", job: "typecheck" }, WATCH],
    },
    "vue-tsc": {
      purpose: "Run the TypeScript compiler",
      modes: [{ when: ["--noEmit"], purpose: "Check the types", job: "typecheck" }, WATCH],
    },
    ...each(["svelte-check", "flow"], typeChecking(watches("--watch"))),
    ...each(
      ["eslint", "oxlint", "stylelint", "standard", "xo", "tslint", "markdownlint-cli2"],
      linting(fixes("--fix")),
    ),
    markdownlint: { ...linting(fixes("--fix")), packages: ["markdownlint-cli"] },
    knip: { purpose: "Find unused files, exports and dependencies" },
    biome: {
      packages: ["@biomejs/biome"],
      commands: {
        ...each(["check", "lint", "ci"], linting(fixes("--write", "--fix", "--apply"))),
        format: { purpose: "Check the formatting", job: "lint", modes: [formats("--write", "--fix")] },
      },
    },
    prettier: formattingWith(["--write", "-w"], ["--check", "-c", "--list-different", "-l"]),
    oxfmt: formatting(onlyChecks("--check", "--list-different")),
    dprint: { commands: { fmt: formatting(), check: { purpose: "Check the formatting", job: "lint" } } },
    cspell: SPELLING,

    vite: {
      ...DEV_SERVER,
      valued: ["-c", "--config", "-m", "--mode", "--port"],
      commands: { ...siteFramework("dev", "serve"), optimize: {} },
    },
    vp: {
      packages: ["vite-plus"],
      commands: {
        ...siteFramework("dev"),
        pack: bundling(WATCH),
        test: testingFiles(watches("--watch", "-w", "--ui")),
        "test run": VITEST_RUN,
        "test watch": { ...VITEST_RUN, effects: ["keeps-running"] },
        ...each(["lint", "check"], linting(fixes("--fix"))),
        fmt: formatting(onlyChecks("--check")),
      },
    },
    next: { commands: { ...siteFramework("", "dev"), start: SERVER, lint: linting() } },
    nuxt: {
      aliases: ["nuxi"],
      commands: { ...siteFramework("", "dev"), generate: bundling(), start: SERVER, typecheck: typeChecking() },
    },
    astro: { commands: { ...siteFramework("dev"), check: typeChecking(watches("--watch")) } },
    ...each(["remix", "react-router", "rsbuild", "farm", "vinxi"], { commands: siteFramework("dev", "vite:dev") }),
    gatsby: { commands: { ...siteFramework("develop"), serve: PREVIEW } },
    parcel: { ...DEV_SERVER, commands: { build: bundling(), watch: WATCHER } },
    "react-scripts": {
      aliases: ["craco"],
      commands: {
        ...siteFramework("start"),
        test: {
          ...testingFiles(ends("--watchAll=false", "--watch=false")),
          effects: ["keeps-running"],
          endsInCi: true,
        },
      },
    },
    "vue-cli-service": {
      packages: ["@vue/cli-service"],
      commands: { ...siteFramework("serve"), lint: linting(), "test:unit": testingFiles(WATCH) },
    },
    ng: {
      packages: ["@angular/cli"],
      commands: {
        ...siteFramework("serve", "s"),
        test: {
          ...testing(ends("--watch=false", "--no-watch")),
          oneTest: "--include <file>",
          effects: ["keeps-running"],
        },
        lint: linting(fixes("--fix")),
        e2e: BROWSER_TESTS,
        deploy: DEPLOY,
      },
    },
    nest: { packages: ["@nestjs/cli"], commands: { start: DEV_SERVER, build: building(WATCH) } },
    ember: {
      packages: ["ember-cli"],
      commands: { ...siteFramework("serve", "server", "s"), test: testing(watches("--server", "-s")) },
    },
    ...each(["expo", "react-native"], { commands: { start: DEV_SERVER } }),
    electron: endless("Start the desktop app"),
    storybook: { commands: { dev: endless("Start Storybook"), build: { purpose: "Build Storybook" } } },
    "start-storybook": endless("Start Storybook"),
    webpack: { ...bundling(WATCH), commands: { ...each(["serve", "server", "s"], DEV_SERVER), watch: WATCHER } },
    "webpack-dev-server": DEV_SERVER,
    rspack: { ...bundling(WATCH), commands: each(["serve", "dev"], DEV_SERVER) },
    ...each(["rollup", "rolldown", "tsup", "tsdown", "unbuild", "microbundle", "bunchee"], bundling(WATCH)),
    esbuild: bundling(watches("--watch", "--serve")),
    ...each(["sass", "tailwindcss", "postcss"], { purpose: "Build the style sheets", modes: [WATCH] }),
    ...each(["babel", "swc"], { purpose: "Compile the code", modes: [WATCH] }),
    vitepress: { commands: { ...each(["", "dev", "serve", "preview"], SERVE_DOCS), build: BUILD_DOCS } },
    docusaurus: {
      packages: ["@docusaurus/core"],
      commands: {
        ...each(["start", "serve"], SERVE_DOCS),
        build: BUILD_DOCS,
        deploy: publishing("Publish the documentation"),
      },
    },
    eleventy: { packages: ["@11ty/eleventy"], purpose: "Build the site", modes: [watches("--serve", "--watch")] },
    typedoc: { ...BUILD_DOCS, modes: [WATCH] },
    "graphql-codegen": { ...GENERATE, packages: ["@graphql-codegen/cli"], modes: [WATCH] },

    changeset: {
      packages: ["@changesets/cli"],
      commands: { ...each(["", "add"], { purpose: "Describe a change for the changelog" }), publish: PUBLISH },
    },
    lerna: {
      runsTasks: true,
      commands: {
        publish: PUBLISH,
        version: publishing("Tag new versions and push them", {
          when: ["--no-push"],
          cancels: ["pushes-or-deploys"],
          purpose: "Tag new versions",
        }),
        exec: { wraps: {} },
      },
    },
    ...each(["semantic-release", "release-it", "np"], publishing("Publish a release", dryRun("-d", "--preview"))),
    ...each(["vsce", "ovsx"], { secrets: { flags: ["-p"] }, commands: { publish: PUBLISH } }),
    ...each(["jsr", "pkg-pr-new"], { commands: { publish: PUBLISH } }),
    "gh-pages": publishing("Publish to GitHub Pages"),
    chromatic: { ...NETWORK, secrets: { flags: ["-t"] } },
    eas: { commands: each(["submit", "update"], PUBLISH) },
    pm2: { commands: { ...each(["logs", "monit"], WATCHER), deploy: DEPLOY } },
  }),
};
