import { type ChildProcess, fork } from "node:child_process";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { ArdError } from "../../util/errors.ts";
import { statOf } from "../../util/files.ts";
import { expandHome } from "../../util/paths.ts";
import type { EmbedReply } from "./embed-worker.ts";
import { DEFAULT_MODEL, findRuntime } from "./runtime.ts";

/** Turns texts into vectors, in a process of its own: the native runtime prints to stdout, and must not stall a server. */
export class Embedder {
  /** The hub name, or the absolute folder. */
  readonly model: string;
  private readonly child: ChildProcess;
  private readonly waiting = new Map<number, (reply: EmbedReply) => void>();
  private lastId = 0;

  constructor(model = DEFAULT_MODEL) {
    const folder = resolve(expandHome(model));
    const isFolder = statOf(folder)?.isDirectory() === true;
    if (!isFolder && !/^\w[\w.-]*\/[\w.-]+$/.test(model))
      throw new ArdError(`--model ${model} is neither a folder nor a hub name`, `Example: --model ${DEFAULT_MODEL}`);
    this.model = isFolder ? folder : model;
    const worker = fileURLToPath(new URL("./embed-worker.js", import.meta.url));
    this.child = fork(worker, [findRuntime(), this.model], {
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      execArgv: [],
    });
    this.child.on("message", (reply: EmbedReply) => this.waiting.get(reply.id)?.(reply));
    this.child.on("exit", () => {
      for (const [id, settle] of this.waiting) settle({ id, error: "its process ended" });
    });
  }

  embed(texts: string[]): Promise<Float32Array[]> {
    const id = ++this.lastId;
    return new Promise((done, fail) => {
      const settle = (reply: EmbedReply) => {
        this.waiting.delete(id);
        if ("vectors" in reply) done(reply.vectors);
        else
          fail(
            new ArdError(
              `cannot use the model ${this.model}: ${reply.error}`,
              "Check --model and the network, or leave --semantic out.",
            ),
          );
      };
      this.waiting.set(id, settle);
      this.child.send({ id, texts }, (error) => error && settle({ id, error: "its process ended" }));
    });
  }

  close(): void {
    this.child.kill("SIGKILL");
  }
}
