import {
  DEPLOY,
  DEV_SERVER,
  destroys,
  destructive,
  dryRun,
  each,
  endless,
  ends,
  formatting,
  HARMFUL,
  INSTALL,
  linting,
  NETWORK,
  onlyChecks,
  PUBLISH,
  publishing,
  SERVER,
  tearingDown,
  testing,
  WATCHER,
  watches,
} from "../actions.ts";
import type { Mode, Tool, Tools } from "../tool.ts";
import { LOSES_DATA } from "./databases.ts";

const APPLY = publishing("Change the infrastructure");
const DESTROY = tearingDown("Destroy the infrastructure");
const DELETE = tearingDown("Delete from the cloud");
const CHANGE = publishing("Change something in the cloud");
const MIRROR = "Copy files, and delete those that the source lacks";
const MIRRORS = destroys(MIRROR, "--delete", "-d", "--remove", "--delete-unmatched-destination-objects");
const uploadsTo = (whenTarget: string): Mode => ({
  whenTarget,
  purpose: "Upload to a bucket",
  adds: ["pushes-or-deploys"],
});
const FORWARD = endless("Forward a port to the cloud");
/** Any other word after `vercel` is the folder to deploy. */
const VERCEL_COMMANDS = [
  ...["alias", "bisect", "blob", "build", "cache", "certs", "dns", "domains", "env", "git", "help", "init", "inspect"],
  ...["install", "integration", "link", "list", "login", "logout", "logs", "ls", "open", "project", "projects", "pull"],
  ...["secrets", "switch", "target", "teams", "telemetry", "whoami"],
];
const CLOUD: Tool = { sharedEffects: ["uses-network"] };

export const CLOUD_TOOLS: Tools = {
  terraform: {
    aliases: ["tofu", "terragrunt"],
    verbs: {
      apply: { ...APPLY, modes: [destroys("Destroy the infrastructure", "-destroy")] },
      destroy: DESTROY,
      plan: { ...NETWORK, purpose: "Show what would change in the infrastructure" },
      init: { ...INSTALL, purpose: "Download the providers and modules" },
      validate: linting(),
      fmt: formatting(onlyChecks("-check")),
      test: testing(),
    },
    commands: each(["state rm", "workspace delete"], destructive("Delete from the infrastructure's state")),
  },
  tflint: linting(),
  pulumi: {
    commands: {
      ...each(["up", "update"], APPLY),
      ...each(["destroy", "down", "stack rm"], DESTROY),
      preview: NETWORK,
      "config set": { secrets: { harmlessFlags: ["--secret"], lastOperand: { onlyWith: "--secret" } } },
    },
  },
  ...each(["cdk", "cdktf"], {
    commands: { deploy: APPLY, destroy: DESTROY, watch: { ...APPLY, effects: ["pushes-or-deploys", "keeps-running"] } },
  }),
  ...each(["serverless", "sls", "sst"], {
    commands: { deploy: DEPLOY, "deploy list": NETWORK, remove: DESTROY, ...each(["offline", "dev"], DEV_SERVER) },
  }),
  sam: { commands: { ...each(["deploy", "sync"], DEPLOY), delete: DESTROY, "local start-api": DEV_SERVER } },
  packer: { commands: { build: { ...NETWORK, purpose: "Build the machine image" } } },
  "ansible-playbook": publishing(
    "Run the playbook on its hosts",
    dryRun("--check", "-C", "--syntax-check", "--list-tasks", "--list-hosts"),
  ),
  "ansible-galaxy": {
    commands: { ...each(["install", "collection install"], INSTALL), "collection publish": PUBLISH },
  },
  molecule: { manifests: ["molecule"], commands: { test: testing() } },
  aws: {
    ...CLOUD,
    valued: [
      "--profile",
      "--region",
      "--endpoint-url",
      "--query",
      "--output",
      "--name",
      "--stack-name",
      "--function-name",
      "--exclude",
      "--include",
      "--acl",
      "--cache-control",
      "--content-type",
    ],
    secrets: { harmlessFlags: ["--key", "--secret-id", "--key-id"] },
    commands: {
      ...each(["s3 rm", "s3 rb"], { ...DELETE, effects: ["destroys-data", "deletes-files", "pushes-or-deploys"] }),
      ...each(["s3 sync", "s3 cp", "s3 mv"], { modes: [uploadsTo("s3://*"), MIRRORS] }),
      // `deploy` alone is the name of a service.
      ...each(["cloudformation deploy", "ecs deploy", "deploy push"], DEPLOY),
      "eks update-kubeconfig": {},
      "ssm put-parameter": { ...CHANGE, secrets: { flags: ["--value"] } },
      "ssm start-session": endless("Open a session on a machine in the cloud"),
      "logs tail": { modes: [watches("--follow")] },
    },
    verbs: {
      ...each(["delete-*", "batch-delete-*", "terminate-*", "purge-*"], DELETE),
      ...each(
        [
          "create-deployment",
          "start-deployment",
          "create-stack",
          "update-stack",
          "update-function-code",
          "update-service",
        ],
        DEPLOY,
      ),
      ...each(["create-*", "update-*", "modify-*", "put-*", "publish-*", "run-instances"], CHANGE),
    },
  },
  gcloud: {
    ...CLOUD,
    secrets: { harmlessFlags: ["--secret", "--key"] },
    // `deploy` is also the name of a service.
    modes: [{ when: ["list", "describe"], purpose: "Show what is in the cloud", cancels: HARMFUL }],
    verbs: {
      ...each(["delete", "rm"], DELETE),
      ...each(["deploy", "submit", "replace"], DEPLOY),
      ...each(["create", "update"], CHANGE),
    },
    commands: each(["storage cp", "storage rsync"], { modes: [uploadsTo("gs://*"), MIRRORS] }),
  },
  ...each(["cloud-sql-proxy", "cloud_sql_proxy"], FORWARD),
  gsutil: {
    ...CLOUD,
    valued: ["-h", "-o"],
    commands: {
      ...each(["rm", "rb"], DELETE),
      ...each(["cp", "rsync", "mv"], { valued: ["-x"], modes: [uploadsTo("gs://*"), MIRRORS] }),
    },
  },
  bq: { ...CLOUD, commands: { rm: DELETE, query: { modes: [LOSES_DATA] } } },
  az: {
    ...CLOUD,
    secrets: { flags: ["-p"] },
    commands: {
      // Here `-p` gives a template's parameters.
      ...each(["deployment group create", "deployment sub create"], { ...APPLY, secrets: { flags: [] } }),
      ...each(["deployment group validate", "deployment group what-if"], { secrets: { flags: [] } }),
    },
    verbs: {
      ...each(["delete", "delete-batch", "purge"], DELETE),
      ...each(["deploy", "up", "upload", "upload-batch"], DEPLOY),
      ...each(["create", "update"], CHANGE),
    },
  },
  func: { commands: { ...each(["start", "host start"], DEV_SERVER), "azure functionapp publish": DEPLOY } },
  localstack: { commands: { start: { ...SERVER, modes: [ends("-d", "--detached")] } } },
  azd: { ...CLOUD, commands: { ...each(["up", "deploy", "provision"], DEPLOY), down: DESTROY } },
  doctl: {
    ...CLOUD,
    secrets: { flags: ["-t"] },
    verbs: { ...each(["delete", "rm"], DELETE), "create-deployment": DEPLOY },
  },
  ...each(["hcloud", "neonctl", "linode-cli", "openstack"], { ...CLOUD, verbs: each(["delete", "rm"], DELETE) }),
  rclone: {
    ...CLOUD,
    valued: ["--config", "--exclude", "--include", "--filter", "--transfers"],
    modes: [dryRun("-n")],
    commands: {
      ...each(["delete", "purge"], DELETE),
      ...each(["copy", "copyto", "move"], { modes: [uploadsTo("*:*")] }),
      sync: destructive(MIRROR, { ...uploadsTo("*:*"), purpose: MIRROR }),
      serve: SERVER,
    },
  },
  minio: { commands: { server: SERVER } },
  mc: {
    commands: {
      ...each(["rm", "rb"], DELETE),
      ...each(["alias set", "config host add"], { secrets: { lastOperand: true } }),
    },
  },
  heroku: {
    ...CLOUD,
    commands: {
      ...each(["pg:reset", "pg:backups:restore", "pg:copy"], tearingDown("Replace the hosted database's data")),
      "apps:destroy": DELETE,
      ...each(["container:push", "container:release"], DEPLOY),
      local: DEV_SERVER,
      logs: { modes: [watches("-t", "--tail")] },
      run: { valued: ["-a", "--app"], wraps: { isElsewhere: true } },
    },
  },
  fly: {
    ...CLOUD,
    aliases: ["flyctl"],
    secrets: { flags: ["-t"] },
    verbs: { deploy: DEPLOY, destroy: DELETE, proxy: SERVER },
  },
  vercel: {
    ...CLOUD,
    ...DEPLOY,
    valued: ["-t", "--token", "-S", "--scope", "--cwd"],
    secrets: { flags: ["-t"] },
    modes: [{ when: ["-v", "--version"], purpose: "Show its version", cancels: HARMFUL }],
    commands: {
      ...each(VERCEL_COMMANDS, {}),
      ...each(["deploy", "promote"], DEPLOY),
      dev: DEV_SERVER,
      ...each(["remove", "rm"], DELETE),
    },
  },
  netlify: {
    ...CLOUD,
    aliases: ["ntl"],
    secrets: { flags: ["-a"] },
    commands: { deploy: DEPLOY, dev: DEV_SERVER, "sites:delete": DELETE },
  },
  firebase: {
    ...CLOUD,
    commands: {
      ...each(["deploy", "hosting:channel:deploy"], DEPLOY),
      ...each(["serve", "emulators:start"], DEV_SERVER),
      ...each(["firestore:delete", "database:remove", "functions:delete"], DELETE),
    },
  },
  wrangler: {
    commands: each(["d1 execute", "d1 migrations apply"], {
      modes: [
        { when: ["--remote"], purpose: "Change the hosted database", adds: ["pushes-or-deploys", "uses-network"] },
        LOSES_DATA,
      ],
    }),
    verbs: { ...each(["deploy", "publish"], DEPLOY), dev: DEV_SERVER, tail: WATCHER, delete: DELETE },
  },
  ...each(["railway", "eb", "deployctl", "convex"], {
    ...CLOUD,
    commands: { ...each(["up", "deploy"], DEPLOY), terminate: DESTROY },
  }),
  amplify: { ...CLOUD, commands: { ...each(["push", "publish"], DEPLOY), ...each(["delete", "env remove"], DESTROY) } },
  surge: {
    ...CLOUD,
    ...DEPLOY,
    commands: { ...each(["list", "login", "logout", "token", "whoami"], {}), teardown: DELETE },
  },
  turso: {
    ...CLOUD,
    commands: { ...each(["db destroy", "group destroy"], DELETE), "db shell": { modes: [LOSES_DATA] }, dev: SERVER },
  },
  stripe: { ...CLOUD, commands: each(["listen", "logs tail"], endless("Listen for Stripe's events")) },
  cloudflared: {
    ...CLOUD,
    valued: ["--config", "--url"],
    commands: {
      "tunnel run": endless("Open a public tunnel"),
      tunnel: { modes: [watches("--url")] },
      "service install": { secrets: { lastOperand: true } },
    },
  },
  vault: { ...CLOUD, commands: { server: SERVER, login: { secrets: { lastOperand: true } } } },
};
