import {
  DEPLOY,
  DROP_DATABASE,
  destroys,
  destructive,
  each,
  endless,
  ends,
  linting,
  NETWORK,
  publishing,
  tearingDown,
  WATCHER,
  watches,
} from "../actions.ts";
import type { Action, Tools } from "../tool.ts";

const RUN_VALUED = [
  ...["-e", "--env", "--env-file", "-v", "--volume", "--mount", "-w", "--workdir", "-u", "--user", "-p", "--publish"],
  ...["--name", "--network", "--net", "--entrypoint", "--platform", "-l", "--label", "--gpus", "--add-host", "-h"],
];
const DETACHED = ends("-d", "--detach");
const IN_CONTAINER: Action = {
  valued: RUN_VALUED,
  wraps: { operands: 1, isElsewhere: true },
  secrets: { harmlessFlags: ["-u", "--user", "-p"] },
  modes: [DETACHED],
};
const BUILD_IMAGE: Action = {
  purpose: "Build the container image",
  secrets: { harmlessFlags: ["--secret"] },
  modes: [
    {
      when: ["--push", "*type=registry*"],
      purpose: "Build the container image and push it",
      adds: ["pushes-or-deploys", "uses-network"],
    },
  ],
};
const PUSH_IMAGE = publishing("Push the container image");
const LOGS: Action = { purpose: "Show the containers' logs", modes: [watches("-f", "--follow")] };
const STATS: Action = { ...endless("Show what the containers use"), modes: [ends("--no-stream")] };
const WITH_VOLUMES = destroys("Remove the containers and their volumes", "-v", "--volumes");
const LOGIN: Action = { ...NETWORK, secrets: { flags: ["-p"] } };

export const COMPOSE_VALUED = [
  "-f",
  "--file",
  "-p",
  "--project-name",
  "--profile",
  "--env-file",
  "--project-directory",
];
const COMPOSE: Record<string, Action> = {
  up: {
    ...endless("Start the services in containers"),
    startsServices: true,
    modes: [
      ends("-d", "--detach", "--wait", "--no-start", "--abort-on-container-exit", "--exit-code-from"),
      destroys("Start the services in containers, with new volumes", "-V", "--renew-anon-volumes"),
    ],
  },
  ...each(["down", "rm"], { purpose: "Stop and remove the containers", modes: [WITH_VOLUMES] }),
  ...each(["run", "exec"], IN_CONTAINER),
  stop: { purpose: "Stop the containers" },
  build: BUILD_IMAGE,
  push: PUSH_IMAGE,
  pull: NETWORK,
  logs: LOGS,
  watch: WATCHER,
  stats: STATS,
};

export const CONTAINER_TOOLS: Tools = {
  docker: {
    aliases: ["podman", "nerdctl"],
    valued: [...COMPOSE_VALUED, "-H", "--host", "--context"],
    commands: {
      ...Object.fromEntries(Object.entries(COMPOSE).map(([name, action]) => [`compose ${name}`, action])),
      ...each(["build", "buildx build", "buildx bake", "image build"], BUILD_IMAGE),
      ...each(["push", "image push", "manifest push", "buildx imagetools create"], PUSH_IMAGE),
      // A container that is given a port is a server.
      run: { ...IN_CONTAINER, modes: [watches("-p", "--publish"), DETACHED] },
      exec: IN_CONTAINER,
      pull: NETWORK,
      login: LOGIN,
      logs: LOGS,
      stats: STATS,
      ...each(["rm", "container rm"], { modes: [WITH_VOLUMES] }),
      ...each(["volume rm", "volume remove", "volume prune"], destructive("Delete volumes")),
      "system reset": destructive("Delete all containers, images and volumes"),
      "system prune": {
        purpose: "Delete unused containers and images",
        modes: [destroys("Delete unused containers, images and volumes", "--volumes")],
      },
      ...each(["stack deploy", "service update"], DEPLOY),
      "stack rm": tearingDown("Remove the stack"),
    },
  },
  "docker-compose": { aliases: ["podman-compose"], valued: COMPOSE_VALUED, commands: COMPOSE },
  ...each(["buildah", "oras", "crane"], { commands: { push: PUSH_IMAGE, login: LOGIN } }),
  skopeo: { commands: { copy: PUSH_IMAGE, delete: tearingDown("Delete an image from its registry"), login: LOGIN } },
  hadolint: linting(),
  vagrant: {
    commands: { up: { purpose: "Start the virtual machines" }, destroy: destructive("Delete the virtual machines") },
  },
  ...each(["multipass", "limactl", "colima"], {
    commands: each(["delete", "purge"], destructive("Delete a virtual machine")),
  }),
  ...each(["ddev", "lando"], {
    commands: { ...each(["delete", "destroy"], DROP_DATABASE), exec: { wraps: { isElsewhere: true } } },
  }),
};
