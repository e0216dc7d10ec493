/**
 * Well-known tools, by the words that start them, and what each does. A key's last word may be one of several.
 * One that is marked `+` only prepares a checkout.
 */
const TABLE = `
Run the tests: pytest, py.test, unittest, jest, vitest, mocha, ava, tap, jasmine, karma, rspec, phpunit, pest, bats, ctest, prove, busted, ginkgo, gotestsum, nose2, tox, nox, go test, cargo test, cargo nextest run, deno test, bun test, node --test, dotnet test, swift test, mix test, mvn test|verify, sbt test, bazel test, cabal test, stack test, flutter test, dart test, meson test, hatch test, lein test, dune test|runtest, ng test, crystal spec, rails test, zig test, forge test
Run the end-to-end tests in a browser: playwright test, cypress run|open
Measure the tests' coverage: coverage, c8, nyc, cargo llvm-cov|tarpaulin
Run the benchmarks: cargo bench, asv, hyperfine
Review the snapshots: cargo insta review|test|accept
Check the types: tsc, vue-tsc, tsgo, mypy, pyright, basedpyright, ty check, pyrefly, svelte-check, flow, srb, deno check, mix dialyzer, astro check
Lint the code: eslint, ng lint, oxlint, stylelint, flake8, pylint, ruff check, biome check|lint|ci, golangci-lint, staticcheck, go vet, cargo clippy|check, deno lint, rubocop, standardrb, standard, xo, phpcs, phpstan, psalm, shellcheck, swiftlint, ktlint, hadolint, actionlint, yamllint, markdownlint, markdownlint-cli2, clang-tidy, mix credo, hlint, luacheck, dart analyze, flutter analyze, buf lint, helm lint, tflint, terraform validate, knip, prek run, hk check, hatch fmt
Format the code: prettier, oxfmt, black, isort, yapf, ruff format, biome format, gofmt, gofumpt, goimports, go fmt, cargo fmt, rustfmt, deno fmt, dotnet format, mix format, dart format, zig fmt, clang-format, shfmt, stylua, swiftformat, php-cs-fixer, phpcbf, pint, dprint, taplo, terraform fmt, nix fmt, treefmt, blacken-docs
Check the spelling: codespell, cspell, typos, vale
Check for security problems: bandit, brakeman, govulncheck, pip-audit, bundler-audit, cargo audit|deny, zizmor
Build the project: go build, cargo build, dotnet build, swift build, mix compile, mvn package|install|compile, sbt compile, bazel build, cabal build, stack build, zig build, dune build, flutter build, cmake --build, meson compile, ninja, xcodebuild, nix build, make, uv build, poetry build, pdm build, hatch build, maturin build|develop, build
Configure the build: cmake, meson setup
Bundle for production: webpack, rollup, rolldown, esbuild, tsup, tsdown, unbuild, vite build, next build, nuxt build|generate, astro build, ng build
Start the development server: vite, vite dev|serve, next dev, nuxt dev, astro dev, ng serve, webpack serve, nodemon, uvicorn, flask run, fastapi dev, rails server|s, mix phx.server, foreman start
Preview the built site: vite preview
Run the program: go run, cargo run, dotnet run, swift run, flutter run
Build the documentation: sphinx-build, mkdocs build, mdbook build, vitepress build, docusaurus build, typedoc, cargo doc, jekyll build, hugo, doxygen, zola build
Serve the documentation: sphinx-autobuild, mkdocs serve, mdbook serve, vitepress dev, docusaurus start, jekyll serve, hugo server|serve, zola serve
Generate code: go generate, protoc, buf generate, sqlc generate, prisma generate, graphql-codegen, cog
Migrate the database: alembic upgrade, prisma migrate, drizzle-kit migrate|push, knex migrate:latest, mix ecto.migrate|ecto.setup, rails db:migrate, diesel migration, sqlx migrate
Write a database migration: alembic revision, drizzle-kit generate
Build the container image: docker build|buildx, podman build
Start the services in containers: docker compose up, docker-compose up
Delete what was built: rimraf, cargo clean
Publish a release: twine upload, npm publish, cargo publish, changeset publish, goreleaser
Describe a change for the changelog: changeset, towncrier create
+Install the dependencies: npm install|ci|i, pnpm install|i, yarn, yarn install, bun install|i, deno install, uv sync, poetry install, pdm install, pipenv install, pixi install, bundle, bundle install, composer install, go mod download, mix deps.get, dotnet restore, mise install, pip install -e|-r|--editable, uv pip install -e|-r
+Tidy the dependencies: go mod tidy, uv lock, poetry lock
+Install the git hooks: pre-commit install, lefthook install
+Enter the development shell: nix develop, nix-shell, devbox shell
`;

export interface Tool {
  /** The words that name it. */
  words: string[];
  purpose: string;
  isSetUp: boolean;
}

const TOOLS = new Map(
  TABLE.trim()
    .split("\n")
    .flatMap((row) => {
      const [, plus, purpose = "", list = ""] = row.match(/^(\+?)(.*?): (.*)/) ?? [];
      return list.split(", ").flatMap((written) => {
        const start = written.split(" ");
        return (start.pop() ?? "")
          .split("|")
          .map((last): [string, Tool] => [
            [...start, last].join(" "),
            { words: [...start, last], purpose, isSetUp: plus === "+" },
          ]);
      });
    }),
);
/** With a subcommand that the table lacks, these do something else. */
const ONLY_ALONE = /^(yarn|bundle|vite|make|hugo|cmake|changeset|tox|nox)$/;

/** The tool that these words start, from the program's own name on. */
export function toolOf(words: string[]): Tool | undefined {
  const name = words[0]
    ?.replace(/^.*\//, "")
    .replace(/^mvnw$/, "mvn")
    .replace(/^pip3$/, "pip")
    .replace(/@.*/, "");
  // `cargo +nightly fmt`, `mvn -B clean verify`.
  const plain = [
    name,
    ...words
      .slice(1)
      .filter(
        (word, at) =>
          !/^\+/.test(word) &&
          !(name === "mvn" && (word === "clean" || word.startsWith("-"))) &&
          !(word === "-f" || words[at] === "-f"),
      ),
  ];
  for (let length = Math.min(plain.length, 4); length > 0; length--) {
    const tool = TOOLS.get(plain.slice(0, length).join(" "));
    if (tool) return length === 1 && ONLY_ALONE.test(name ?? "") && /^[a-z]/.test(plain[1] ?? "") ? undefined : tool;
  }
  return undefined;
}
