import { type ChildProcess, execFile } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type JSONRPCMessage, ReadBuffer, type Transport } from "@modelcontextprotocol/client";
import spawn from "cross-spawn";

export interface Launch {
  command: string[];
  cwd?: string;
  /** The whole environment. */
  env?: NodeJS.ProcessEnv;
}

const GRACE_MS = 500;

function nextMessage(lines: ReadBuffer): JSONRPCMessage | null {
  for (;;) {
    try {
      return lines.readMessage();
    } catch {
      // Many servers log to stdout, some in JSON.
    }
  }
}

/** Windows has no process groups, and there the child may be only the cmd.exe that runs `npx.cmd`. */
function endTree(pid: number): Promise<void> {
  // By its bare name, a program in the current folder would be found first.
  const taskkill = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
  return new Promise((done) =>
    execFile(taskkill, ["/pid", String(pid), "/t", "/f"], { windowsHide: true }, () => done()),
  );
}

/** The SDK's stdio transport ends only the process that it started, which for `npx` is not the server. This ends the group. */
export class ChildTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  /** The end of what the server wrote to stderr. */
  log = "";
  private child: ChildProcess | undefined;
  private readonly launch: Launch;

  constructor(launch: Launch) {
    this.launch = launch;
  }

  async start(): Promise<void> {
    const [program = "", ...args] = this.launch.command;
    const { cwd, env } = this.launch;
    // Node itself neither finds nor starts a `.cmd` file.
    const child = spawn(program, args, { cwd, env, detached: process.platform !== "win32" });
    const lines = new ReadBuffer();
    this.child = child;
    child.stdin.on("error", () => {});
    child.stderr.on("data", (chunk) => {
      this.log = (this.log + chunk).slice(-2000);
    });
    child.stdout.on("data", (chunk) => {
      try {
        lines.append(chunk);
      } catch {
        // Past the buffer's limit. A server that says nothing else runs into the time limit.
      }
      for (let message = nextMessage(lines); message; message = nextMessage(lines)) this.onmessage?.(message);
    });
    child.on("close", () => this.onclose?.());
    await once(child, "spawn");
    // On Windows a missing program is found out only after cmd.exe has started.
    child.on("error", (error) => {
      this.log ||= error.message;
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.child?.stdin?.write(`${JSON.stringify(message)}\n`);
  }

  async close(): Promise<void> {
    const { child } = this;
    const pid = child?.pid;
    if (!child || !pid) return;
    const isRunning = () => child.exitCode === null && child.signalCode === null;
    const signal = (name: NodeJS.Signals) => {
      try {
        if (process.platform === "win32") child.kill(name);
        else process.kill(-pid, name);
      } catch {
        // It has gone already.
      }
    };
    if (process.platform === "win32" && isRunning()) await endTree(pid);
    child.stdin?.end();
    signal("SIGTERM");
    if (isRunning()) await Promise.race([once(child, "exit"), sleep(GRACE_MS, undefined, { ref: false })]);
    signal("SIGKILL");
    child.stdout?.destroy();
    child.stderr?.destroy();
    this.child = undefined;
  }
}
