import { testCommands, testTasks } from "../../support/tasks.js";

testTasks("compose.yaml", [
  [
    "a service from an image starts in the background",
    "services:\n  db: {image: postgres, ports: ['5433:5432']}\n",
    ["docker compose up -d db … # Start the db service in a container (postgres, on port 5433)."],
  ],
  [
    "another file is named",
    { "compose.ci.yml": "services: {a: {build: .}}\n", "compose.override.yml": "services: {b: {}}\n" },
    ["docker compose -f compose.ci.yml up a … +keeps-running # Start the a service in a container (built here)."],
  ],
]);

const WEB = "services: {web: {image: nginx}}\n";

testCommands("compose.yaml", [
  [
    "the override file adds and amends services",
    { "compose.yaml": WEB, "compose.override.yaml": "services: {web: {build: .}, mail: {image: mailpit}}\n" },
    ["docker compose up web +keeps-running", "docker compose up -d mail", "docker compose up -d"],
  ],
  [
    "included files",
    {
      "compose.yaml": "include: [infra/queue.yaml, {path: compose.db.yaml}]\n",
      "infra/queue.yaml": "services: {broker: {image: rabbitmq}}\n",
      "compose.db.yaml": "services: {db: {image: postgres}}\n",
    },
    ["docker compose up -d broker", "docker compose up -d db", "docker compose up -d"],
  ],
  [
    "an overlay comes after the main file",
    { "compose.yaml": WEB, "compose.prod.yaml": "services: {web: {restart: always}}\n" },
    ["docker compose up -d web", "docker compose -f compose.yaml -f compose.prod.yaml up -d web"],
  ],
  ["an overlay without a main file", { "compose.prod.yaml": "services: {web: {restart: always}}\n" }, []],
  [
    "a task keeps running unless it detaches",
    {
      "compose.yaml": "services: {web: {build: .}}\n",
      Makefile: "a:\n\tdocker compose up web\nb:\n\tdocker compose up -d web\n",
    },
    ["docker compose up web +keeps-running", "make a +keeps-running", "make b"],
  ],
]);
