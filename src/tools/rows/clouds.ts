import {
  DEPLOY,
  DEV_SERVER,
  destroys,
  destructive,
  dryRun,
  each,
  formatting,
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
import type { Action, Tool, Tools } from "../tool.ts";

const APPLY = publishing("Change the infrastructure");
const DESTROY = tearingDown("Destroy the infrastructure");
const DELETE = tearingDown("Delete from the cloud");
const UPLOAD: Action = {
  modes: [destroys("Copy files, and delete those that the source lacks", "--delete", "-d", "--remove")],
};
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
    commands: { ...each(["up", "update"], APPLY), ...each(["destroy", "down", "stack rm"], DESTROY), preview: NETWORK },
  },
  ...each(["cdk", "cdktf"], {
    commands: { deploy: APPLY, destroy: DESTROY, watch: { ...APPLY, effects: ["pushes-or-deploys", "keeps-running"] } },
  }),
  ...each(["serverless", "sls", "sst"], {
    commands: { deploy: DEPLOY, remove: DESTROY, ...each(["offline", "dev"], DEV_SERVER) },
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
    valued: ["--profile", "--region", "--endpoint-url", "--query", "--output", "--name", "--stack-name"],
    secrets: { harmlessFlags: ["--key", "--secret-id", "--key-id"] },
    commands: {
      ...each(["s3 rm", "s3 rb"], { ...DELETE, effects: ["destroys-data", "deletes-files", "pushes-or-deploys"] }),
      ...each(["s3 sync", "s3 cp", "s3 mv"], {
        ...UPLOAD,
        modes: [
          { whenTarget: "s3://*", purpose: "Upload to a bucket", adds: ["pushes-or-deploys"] },
          ...(UPLOAD.modes ?? []),
        ],
      }),
      "logs tail": { modes: [watches("--follow")] },
    },
    verbs: {
      ...each(["delete-*", "batch-delete-*", "terminate-*", "purge-*"], DELETE),
      ...each(["deploy", "create-deployment", "create-stack", "update-*", "put-*", "publish-*"], DEPLOY),
    },
  },
  gcloud: {
    ...CLOUD,
    verbs: { ...each(["delete", "rm"], DELETE), ...each(["deploy", "submit", "replace"], DEPLOY) },
    commands: each(["storage cp", "storage rsync"], {
      modes: [{ whenTarget: "gs://*", purpose: "Upload to a bucket", adds: ["pushes-or-deploys"] }],
    }),
  },
  gsutil: {
    ...CLOUD,
    commands: {
      ...each(["rm", "rb"], DELETE),
      ...each(["cp", "rsync", "mv"], {
        modes: [
          { whenTarget: "gs://*", purpose: "Upload to a bucket", adds: ["pushes-or-deploys"] },
          ...(UPLOAD.modes ?? []),
        ],
      }),
    },
  },
  bq: { ...CLOUD, commands: { rm: DELETE } },
  az: {
    ...CLOUD,
    secrets: { flags: ["-p"] },
    commands: each(["deployment group create", "deployment sub create"], APPLY),
    verbs: {
      ...each(["delete", "delete-batch", "purge"], DELETE),
      ...each(["deploy", "up", "upload", "upload-batch"], DEPLOY),
    },
  },
  azd: { ...CLOUD, commands: { ...each(["up", "deploy", "provision"], DEPLOY), down: DESTROY } },
  ...each(["doctl", "hcloud", "linode-cli", "openstack"], { ...CLOUD, verbs: each(["delete", "rm"], DELETE) }),
  rclone: {
    ...CLOUD,
    modes: [dryRun("-n")],
    commands: {
      ...each(["delete", "purge"], DELETE),
      sync: destructive("Copy files, and delete those that the source lacks"),
    },
  },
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
    secrets: { flags: ["-t"] },
    commands: { ...each(["", "deploy", "promote"], DEPLOY), dev: DEV_SERVER, ...each(["remove", "rm"], DELETE) },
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
  wrangler: { verbs: { ...each(["deploy", "publish"], DEPLOY), dev: DEV_SERVER, tail: WATCHER, delete: DELETE } },
  ...each(["railway", "eb", "deployctl", "convex"], {
    ...CLOUD,
    commands: { ...each(["up", "deploy"], DEPLOY), terminate: DESTROY },
  }),
  vault: { ...CLOUD, commands: { login: { secrets: { lastOperand: true } } } },
};
