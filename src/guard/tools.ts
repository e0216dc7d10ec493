import type { LinkedCall } from "../scan/assemble/call-graph.ts";
import { outsideEnvironment } from "./environment.ts";
import { wrongManager } from "./managers.ts";
import type { Objection } from "./objection.ts";
import type { Scene } from "./scene.ts";

/** Another package manager than the project's, or a program started outside the project's environment. */
export const wrongTool = (call: LinkedCall, scene: Scene): Objection | undefined =>
  wrongManager(call, scene) ?? outsideEnvironment(call, scene);
