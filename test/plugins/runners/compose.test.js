import { testTasks } from "../../support/tasks.js";

testTasks("compose.yaml", [
  [
    "a service",
    "services:\n  db: {image: postgres, ports: ['5433:5432']}\n",
    ["docker compose up db … +keeps-running # Start the db service in a container (postgres, on port 5433)."],
  ],
  [
    "another file is named",
    { "compose.ci.yml": "services: {a: {build: .}}\n", "compose.override.yml": "services: {b: {}}\n" },
    ["docker compose -f compose.ci.yml up a … +keeps-running # Start the a service in a container (built here)."],
  ],
]);
