import { basename } from "node:path";
import { join as joinWords, quote } from "shlex";
import { toFlags } from "../scan/freshness/earlier-scan.ts";
import type { ScanOptions } from "../scan/options.ts";
import { usageError } from "../util/errors.ts";
import { sha256 } from "../util/hash.ts";
import { commandFor } from "./installation.ts";

export interface Job {
  /** The same for one workspace, so that a second run replaces the first. */
  name: string;
  command: string[];
  seconds: number;
  /** The options that the catalog was written with. */
  options: ScanOptions;
}

export function jobFor(workspace: string, seconds: number, options: ScanOptions = {}): Job {
  const command = [...commandFor("ard-catalogize"), "--workspace", workspace, ...toFlags(options), "--quiet"];
  if (/\p{Cc}/u.test(command.join(""))) throw usageError("a path with a control character cannot be scheduled");
  if (seconds < 60) throw usageError("--every must be at least 1m", "For less, use ard-catalogize --watch.");
  const folder = basename(workspace)
    .replace(/[^\w-]+/g, "-")
    .slice(0, 40);
  return {
    name: `ard-reindex-${folder}-${sha256(workspace).slice(0, 8)}`,
    command,
    seconds: Math.round(seconds),
    options,
  };
}

export const LINGERING_NOTICE =
  "A user timer runs only while you are logged in, unless you turn on lingering: loginctl enable-linger";

export function systemdUnits({ name, command, seconds }: Job): Record<string, string> {
  // The program's own path is the one word in which systemd expands no variable.
  const words = command.map((word, index) => {
    const quoted = `"${word.replace(/["\\]/g, "\\$&").replaceAll("%", "%%")}"`;
    return index ? quoted.replaceAll("$", "$$$$") : quoted;
  });
  const unit = `[Unit]\nDescription=Keep an ARD catalog fresh (${name})\n\n`;
  return {
    [`${name}.service`]: `${unit}[Service]\nType=oneshot\nNice=10\nExecStart=${words.join(" ")}\n`,
    [`${name}.timer`]: `${unit}[Timer]\nOnActiveSec=10s\nOnUnitActiveSec=${seconds}s\n\n[Install]\nWantedBy=timers.target\n`,
  };
}

function cronTimes(seconds: number): string {
  const [minutes, hours] = [seconds / 60, seconds / 3600];
  if (Number.isInteger(minutes) && minutes < 60 && 60 % minutes === 0) return `*/${minutes} * * * *`;
  if (Number.isInteger(hours) && 24 % hours === 0) return hours === 24 ? "0 3 * * *" : `0 */${hours} * * *`;
  if (hours === 7 * 24) return "0 3 * * 1";
  throw usageError("cron cannot keep that interval", "Choose one that divides an hour or a day, such as 15m or 6h.");
}

/** To cron, a bare `%` ends the command, and a backslash escapes even inside quotes. */
const cronWord = (word: string) =>
  word
    .split(/([%\\])/)
    .map((part, index) => (index % 2 ? (part === "%" ? "\\%" : '"\\\\\\\\"') : part && quote(part)))
    .join("");

export const cronLine = ({ name, command, seconds }: Job) =>
  `${cronTimes(seconds)} ${command.map(cronWord).join(" ")} # ${name}`;

export function launchdAgent({ name, command, seconds }: Job): string {
  const string = (text: string) =>
    `<string>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;")}</string>`;
  return `<?xml version="1.0" encoding="UTF-8"?>
<!-- launchd loads this at login from ~/Library/LaunchAgents. -->
<plist version="1.0">
<dict>
  <key>Label</key>${string(name)}
  <key>ProgramArguments</key>
  <array>
${command.map((word) => `    ${string(word)}`).join("\n")}
  </array>
  <key>StartInterval</key><integer>${seconds}</integer>
  <key>RunAtLoad</key><true/>
  <key>Nice</key><integer>10</integer>
</dict>
</plist>`;
}

/** npm 12 refuses git URLs, so git fetches the toolkit and npm installs a tarball. */
function githubWorkflow({ seconds, options }: Job, outputs: string[]): string {
  if (seconds < 300) throw usageError("GitHub runs a workflow every 5m at most", "Give a longer --every.");
  const flags = toFlags(options);
  // GitHub fills in such an expression before the shell sees the quotes around it.
  if (flags.some((word) => word.includes("$" + "{{")))
    throw usageError("the catalog's flags cannot go into a workflow");
  const scan = [
    joinWords(["ard-catalogize", ...flags]),
    ...(options.baseUrl ? [] : ['--base-url "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/$GITHUB_REF_NAME/"']),
  ];
  return `# Save this as .github/workflows/ard-reindex.yml, and set the variable ARD_TOOLKIT_GIT_URL in the repository.
# End that URL with #COMMIT or #TAG to pin the toolkit.
name: Keep the ARD catalog fresh
on:
  schedule:
    - cron: "${cronTimes(seconds)}"
  workflow_dispatch:
permissions:
  contents: write
jobs:
  reindex:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - name: Install ard-toolkit
        run: |
          url="\${TOOLKIT#git+}"
          git clone -- "\${url%%#*}" "$RUNNER_TEMP/ard-toolkit"
          cd "$RUNNER_TEMP/ard-toolkit"
          case "$url" in *#*) git checkout "\${url#*#}" -- ;; esac
          npm ci --ignore-scripts
          npm pack
          npm install -g --ignore-scripts ./ard-toolkit-*.tgz
        env:
          TOOLKIT: \${{ vars.ARD_TOOLKIT_GIT_URL }}
      - run: |
          ${scan.join(" ")}
      - run: |
          git add --force -- ${joinWords(outputs)}
          git diff --cached --quiet && exit
          git -c user.name=github-actions -c user.email=github-actions@github.com commit -m "Update the ARD catalog"
          git push`;
}

/** `outputs` are the catalog's files, relative to the workspace. */
export const FORMATS: Record<string, (job: Job, outputs: string[]) => string> = {
  systemd: (job) =>
    Object.entries(systemdUnits(job))
      .map(([file, text]) => `# ~/.config/systemd/user/${file}\n${text}\n`)
      .concat(`# ${LINGERING_NOTICE}`)
      .join(""),
  cron: cronLine,
  launchd: launchdAgent,
  github: githubWorkflow,
};
