import { expect, test } from "vitest";
import { maven } from "../../../src/plugins/runners/maven/index.ts";
import { declaredProjects, tasksByCommand } from "../../support/projects.js";
import { testCommands } from "../../support/tasks.js";

const pom = (...parts) => `<project><artifactId>shop</artifactId>${parts.join("")}</project>`;
const modules = (...names) =>
  `<packaging>pom</packaging><modules>${names.map((name) => `<module>${name}</module>`).join("")}</modules>`;
const plugin = (name, more = "") =>
  `<build><plugins><plugin><artifactId>${name}</artifactId>${more}</plugin></plugins></build>`;
const executes = (name, phase) =>
  plugin(name, `<executions><execution><phase>${phase}</phase></execution></executions>`);
const profile = (name, body) => `<profiles><profile><id>${name}</id>${body}</profile></profiles>`;

const MODULAR = {
  mvnw: "",
  "pom.xml": pom(modules("core", "apps"), plugin("spotless-maven-plugin")),
  "core/pom.xml": pom(plugin("flyway-maven-plugin")),
  "apps/pom.xml": pom(modules("web")),
  "apps/web/pom.xml": pom(plugin("spring-boot-maven-plugin")),
};

testCommands(
  "pom.xml",
  [
    ["a plugin's goals", pom(plugin("quarkus-maven-plugin")), ["mvn quarkus:dev +keeps-running"]],
    ["a plugin in a comment gives none", pom(`<!-- ${plugin("quarkus-maven-plugin")} -->`), []],
    [
      "modules are selected from the root, through the wrapper",
      MODULAR,
      [
        ...["package", "test", "verify", "spotless:apply", "spotless:check"].map((goal) => `./mvnw ${goal}`),
        "./mvnw flyway:migrate -pl core",
        "./mvnw flyway:info -pl core",
        "./mvnw flyway:clean -pl core +destroys-data",
        "./mvnw spring-boot:run -pl apps/web +keeps-running",
      ],
    ],
    [
      "a profile that adds work is run up to its phase",
      {
        "pom.xml": pom(modules("sql")),
        "sql/pom.xml": pom(profile("convert", executes("exec-maven-plugin", "generate-sources"))),
      },
      ["mvn compile -pl sql -am -Pconvert"],
    ],
    [
      "profiles that release, set properties or are on anyway are no commands",
      pom(
        profile("sign", executes("maven-gpg-plugin", "verify")),
        profile("fast", "<properties/>"),
        profile("modern", `<activation><jdk>21</jdk></activation>${executes("exec-maven-plugin", "test")}`),
      ),
      [],
    ],
    ["a POM among the sources is no build", { "pom.xml": pom(), "src/it/simple/pom.xml": pom() }, []],
    [
      "a task has the effects of the goals that it calls",
      { "pom.xml": pom(), Makefile: "ship:\n\tmvn -B -s ci.xml deploy\n" },
      ["make ship +pushes-or-deploys +uses-network"],
    ],
    ["a broken POM", "<project>\n<a></project>", ["pom.xml: skipped: not valid XML (line 2)"]],
  ],
  { except: ["mvn package", "mvn test", "mvn verify"] },
);

test("a documented goal is an example of its entry, unless it selects modules", async () => {
  const readme = "# Testing\n\n```sh\nmvn clean test -q\nmvn test -pl core\n```\n";
  const tasks = await tasksByCommand({ ...MODULAR, "README.md": readme });
  expect(tasks["./mvnw test"].examples.map(({ commandLine }) => commandLine)).toEqual(["mvn clean test -q"]);
});

test("a build is one project", async () => {
  const [project, ...others] = await declaredProjects(maven, MODULAR);
  expect(others).toEqual([]);
  expect(project.defaults).toEqual({
    build: "./mvnw package",
    test: "./mvnw test",
    lint: "./mvnw spotless:check",
    format: "./mvnw spotless:apply",
    migrate: "./mvnw flyway:migrate -pl core",
    dev: "./mvnw install -DskipTests -pl apps/web -am && ./mvnw spring-boot:run -pl apps/web",
  });
  expect(project.testOne).toMatchObject({
    run: "./mvnw test -pl <project> -am -Dtest=<name> -Dsurefire.failIfNoSpecifiedTests=false",
    members: { core: "core", "apps/web": "apps/web" },
  });
  expect([project.start("mvn", [], "core"), project.start("node", [], ".")]).toEqual([["../mvnw"], undefined]);
});
