import {
  DEV_SERVER,
  each,
  endless,
  INSTALL,
  linting,
  NETWORK,
  publishing,
  SERVER,
  tearingDown,
  testing,
  watches,
} from "../actions.ts";
import type { Tools } from "../tool.ts";

const CHANGE_CLUSTER = publishing("Change what runs in a cluster");
const DELETE_FROM_CLUSTER = tearingDown("Delete from a cluster");
const DELETE_CLUSTER = tearingDown("Delete a cluster");
const FOLLOWS = watches("-f", "--follow", "-w", "--watch");

export const CLUSTER_TOOLS: Tools = {
  kubectl: {
    aliases: ["oc"],
    sharedEffects: ["uses-network"],
    valued: ["-n", "--namespace", "--context", "--kubeconfig"],
    commands: {
      ...each(
        [
          "apply",
          "create",
          "replace",
          "patch",
          "scale",
          "set",
          "drain",
          "rollout restart",
          "rollout undo",
          "label",
          "annotate",
          "taint",
          "cordon",
          "uncordon",
          "expose",
          "autoscale",
          "run",
        ],
        CHANGE_CLUSTER,
      ),
      delete: DELETE_FROM_CLUSTER,
      ...each(["rollout status", "rollout history", "describe", "diff", "wait", "config", "kustomize"], {}),
      logs: { modes: [FOLLOWS] },
      get: { modes: [watches("-w", "--watch")] },
      ...each(["port-forward", "proxy"], endless("Forward a port to a cluster")),
      login: { secrets: { flags: ["-p"] } },
      exec: { wraps: { after: ["--"], isElsewhere: true } },
    },
  },
  helm: {
    valued: ["-n", "--namespace", "--kube-context", "-f", "--values", "--set"],
    commands: {
      ...each(["install", "upgrade", "rollback"], CHANGE_CLUSTER),
      ...each(["uninstall", "delete", "del", "un"], DELETE_FROM_CLUSTER),
      push: publishing("Publish the chart"),
      lint: linting(),
      unittest: testing(),
      template: { purpose: "Render the chart" },
      package: { purpose: "Package the chart", job: "build" },
      ...each(["dependency build", "dependency update", "dep up"], INSTALL),
      "registry login": { ...NETWORK, secrets: { flags: ["-p"] } },
    },
  },
  helmfile: {
    verbs: { ...each(["apply", "sync"], CHANGE_CLUSTER), ...each(["destroy", "delete"], DELETE_FROM_CLUSTER) },
  },
  kind: {
    commands: {
      "create cluster": { purpose: "Create a local cluster" },
      ...each(["delete cluster", "delete clusters"], DELETE_CLUSTER),
    },
  },
  k3d: { commands: { "cluster create": { purpose: "Create a local cluster" }, "cluster delete": DELETE_CLUSTER } },
  minikube: { commands: { delete: DELETE_CLUSTER, ...each(["tunnel", "dashboard"], SERVER) } },
  kubeadm: { commands: { reset: DELETE_CLUSTER } },
  ...each(["eksctl", "kops"], {
    commands: { delete: DELETE_CLUSTER, ...each(["create", "update", "upgrade"], CHANGE_CLUSTER) },
  }),
  skaffold: {
    commands: {
      ...each(["run", "deploy"], CHANGE_CLUSTER),
      dev: { ...DEV_SERVER, effects: ["keeps-running", "pushes-or-deploys"] },
      delete: DELETE_FROM_CLUSTER,
    },
  },
  tilt: { commands: { up: DEV_SERVER, down: DELETE_FROM_CLUSTER } },
  istioctl: {
    commands: { ...each(["install", "upgrade"], CHANGE_CLUSTER), uninstall: DELETE_FROM_CLUSTER, dashboard: SERVER },
  },
  kapp: { commands: { deploy: CHANGE_CLUSTER, delete: DELETE_FROM_CLUSTER } },
  argocd: { commands: { "app sync": CHANGE_CLUSTER, "app delete": DELETE_FROM_CLUSTER } },
  flux: {
    commands: {
      ...each(["bootstrap", "install", "reconcile"], CHANGE_CLUSTER),
      ...each(["uninstall", "delete"], DELETE_FROM_CLUSTER),
    },
  },
  nomad: {
    commands: { ...each(["run", "job run"], CHANGE_CLUSTER), ...each(["stop", "job stop"], DELETE_FROM_CLUSTER) },
  },
  ...each(["stern", "k9s"], endless("Watch a cluster")),
};
