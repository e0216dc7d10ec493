import { destroys, destructive, dryRun, each, ends, HARMFUL, NETWORK, WATCHER, watches } from "../actions.ts";
import type { Action, Mode, Tool, Tools } from "../tool.ts";

const PLUMBING = [
  ...[":", ".", "[", "basename", "break", "cat", "cd", "chmod", "chown", "continue", "cp", "cut", "date", "diff"],
  ...["dirname", "echo", "exit", "export", "false", "getopts", "grep", "head", "jq", "ln", "local", "ls", "mkdir"],
  ...["mktemp", "mv", "popd", "pushd", "pwd", "read", "readlink", "readonly", "realpath", "return", "set", "shift"],
  ...["shopt", "sort", "source", "tar", "tee", "test", "touch", "tr", "true", "type", "umask", "uname"],
  ...["uniq", "unset", "wait", "wc", "which", "open", "xdg-open", "code", "man", "printf"],
];
const DELETE: Action = { effects: ["deletes-files"] };
const SSH_VALUED = ["-i", "-p", "-o", "-l", "-F", "-J", "-L", "-R", "-D"];
const COPIES_TO_HOST: Mode = {
  whenTarget: "*:*",
  purpose: "Copy files to another machine",
  adds: ["pushes-or-deploys"],
};
const SYSTEM_PACKAGES: Tool = { isPlumbing: true, verbs: each(["install", "update", "upgrade", "add"], NETWORK) };

export const SYSTEM_TOOLS: Tools = {
  ...each(PLUMBING, { isPlumbing: true }),
  ...each(["awk", "sed", "envsubst", "let", "declare", "typeset", "alias"], { isPlumbing: true, evaluatesWords: true }),
  ...each(["tmux", "screen", "script", "parallel"], { evaluatesWords: true }),
  ...each(["rm", "rmdir", "unlink", "shred"], { ...DELETE, isPlumbing: true }),
  ...each(["apt", "apt-get", "apk", "dnf", "yum", "brew", "zypper"], SYSTEM_PACKAGES),
  scp: { ...NETWORK, valued: ["-i", "-P", "-o", "-F", "-J", "-l", "-c"], modes: [COPIES_TO_HOST] },
  ...each(["sftp", "ftp", "nc", "ncat", "telnet", "ping", "dig"], NETWORK),
  sh: {
    aliases: ["bash", "dash", "zsh", "ksh", "ash"],
    valued: ["-o", "-O", "-eo", "-euo", "-euxo"],
    interprets: { inlineFlags: ["-c", "-s", "-n"] },
    runsCode: { operands: "first", onlyWith: "-c", readsInput: true },
  },
  perl: { interprets: { inlineFlags: ["-e", "-E", "-pe", "-ne"] } },
  pwsh: { aliases: ["powershell"], valued: ["-ExecutionPolicy"], interprets: { inlineFlags: ["-Command", "-c"] } },
  eval: { runsCode: { operands: "joined" } },
  trap: { isPlumbing: true, runsCode: { operands: "first" } },
  sudo: { aliases: ["doas", "pkexec"], effects: ["needs-root"], valued: ["-u", "-g"], wraps: {} },
  su: { effects: ["needs-root"], runsCode: { flags: ["-c"], readsInput: true } },
  env: { valued: ["-u", "-C", "--chdir"], wraps: { folderFlags: ["-C", "--chdir"] } },
  ...each(["time", "exec", "nohup", "stdbuf", "caffeinate", "unbuffer"], { wraps: {} }),
  command: {
    isPlumbing: true,
    wraps: {},
    modes: [{ when: ["-v", "-V"], cancels: [...HARMFUL, "keeps-running", "uses-network", "needs-root"] }],
  },
  nice: { valued: ["-n"], wraps: {} },
  "xvfb-run": { valued: ["-s", "-n", "--server-args"], wraps: {} },
  timeout: { valued: ["-k", "-s"], wraps: { operands: 1 }, modes: [ends("*")] },
  flock: { evaluatesWords: true, wraps: { operands: 1 } },
  xargs: { evaluatesWords: true, valued: ["-I", "-n", "-P", "-L", "-d"], wraps: {} },
  find: {
    isPlumbing: true,
    evaluatesWords: true,
    wraps: { after: ["-exec", "-execdir"] },
    modes: [{ when: ["-delete"], adds: ["deletes-files"] }],
  },
  watch: { ...WATCHER, valued: ["-n"], runsCode: { operands: "joined" } },
  ...each(["watchexec", "entr", "fswatch", "reflex", "modd"], { ...WATCHER, evaluatesWords: true }),
  tail: { isPlumbing: true, modes: [watches("-f", "-F", "--follow")] },
  sleep: { isPlumbing: true, modes: [watches("infinity")] },
  nginx: { modes: [watches("*daemon off*")] },
  journalctl: { modes: [watches("-f", "--follow")] },
  dd: { modes: [destroys("Overwrite a device", "of=/dev/sd*", "of=/dev/nvme*", "of=/dev/disk*", "of=/dev/mmc*")] },
  ...each(["mkfs", "mkfs.ext4", "mkfs.xfs", "mkfs.vfat", "wipefs"], destructive("Erase a file system")),
  curl: {
    ...NETWORK,
    isPlumbing: true,
    downloads: true,
    modes: [destroys("Delete from a server", "DELETE", "-XDELETE", "--request=DELETE")],
  },
  wget: { ...NETWORK, isPlumbing: true, downloads: true },
  ssh: {
    ...NETWORK,
    valued: SSH_VALUED,
    runsCode: { operands: "joined", skip: 1, readsInput: true },
    modes: [watches("-N"), ends("-f")],
  },
  "ssh-keygen": { secrets: { flags: ["-N", "-P"] } },
  sshpass: { valued: ["-p", "-f"], secrets: { flags: ["-p"] }, wraps: {} },
  rsync: {
    valued: [
      "-e",
      "--rsh",
      "--rsync-path",
      "-f",
      "--filter",
      "--exclude",
      "--exclude-from",
      "--include",
      "--files-from",
      "--chown",
    ],
    modes: [
      COPIES_TO_HOST,
      { when: ["*:*"], adds: ["uses-network"] },
      { when: ["--delete*"], adds: ["deletes-files"] },
      dryRun("-n"),
    ],
  },
  htpasswd: { secrets: { lastOperand: { onlyWith: "-b" } } },
  ...each(["zip", "unzip"], { isPlumbing: true, secrets: { flags: ["-P"] } }),
  ...each(["7z", "7za", "rar", "unrar"], { secrets: { joinedFlags: ["-p"] } }),
  ...each(["ldapsearch", "ldapadd", "ldapmodify", "ldapdelete"], { ...NETWORK, secrets: { flags: ["-w"] } }),
  ...each(["mosquitto_pub", "mosquitto_sub", "ipmitool"], { ...NETWORK, secrets: { flags: ["-P"] } }),
  openssl: {
    secrets: { flags: ["-k", "-passin", "-passout"], harmlessFlags: ["-key", "-signkey", "-CAkey"] },
    commands: {
      ...each(["x509", "req", "ca", "crl", "verify", "pkcs7", "pkcs8", "pkcs12", "s_client"], {}),
      ...each(["genrsa", "genpkey", "rsa", "ec", "ecparam", "pkey", "dgst", "enc", "rand"], {}),
    },
  },
  security: { secrets: { flags: ["-p", "-P", "-w"] }, commands: { "find-identity": { secrets: { flags: [] } } } },
  rabbitmqctl: {
    commands: {
      ...each(["add_user", "change_password"], { secrets: { lastOperand: true } }),
      ...each(
        ["reset", "force_reset", "purge_queue", "delete_queue", "delete_vhost"],
        destructive("Delete queued messages"),
      ),
    },
  },
  ngrok: {
    commands: {
      ...each(["http", "tcp", "start"], {
        purpose: "Open a public tunnel",
        effects: ["keeps-running", "uses-network"],
      }),
      ...each(["authtoken", "config add-authtoken"], { secrets: { lastOperand: true } }),
    },
  },
};
