import { once } from "../util/memo.ts";
import { CLOUD_TOOLS } from "./rows/clouds.ts";
import { CLUSTER_TOOLS } from "./rows/clusters.ts";
import { CONTAINER_TOOLS } from "./rows/containers.ts";
import { DATABASE_TOOLS } from "./rows/databases.ts";
import { GENERAL_TOOLS } from "./rows/general.ts";
import { GIT_TOOLS } from "./rows/git.ts";
import { GO_TOOLS } from "./rows/go.ts";
import { NATIVE_TOOLS } from "./rows/native.ts";
import { NODE_TOOLS } from "./rows/node.ts";
import { OTHER_LANGUAGE_TOOLS } from "./rows/other-languages.ts";
import { PHP_TOOLS } from "./rows/php.ts";
import { PYTHON_TOOLS } from "./rows/python.ts";
import { RUBY_TOOLS } from "./rows/ruby.ts";
import { RUST_TOOLS } from "./rows/rust.ts";
import { SYSTEM_TOOLS } from "./rows/system.ts";
import { ToolTable } from "./table.ts";
import type { Tools } from "./tool.ts";

export const BUILT_IN_ROWS: Tools[] = [
  SYSTEM_TOOLS,
  GIT_TOOLS,
  NODE_TOOLS,
  PYTHON_TOOLS,
  RUBY_TOOLS,
  PHP_TOOLS,
  GO_TOOLS,
  RUST_TOOLS,
  NATIVE_TOOLS,
  OTHER_LANGUAGE_TOOLS,
  DATABASE_TOOLS,
  CONTAINER_TOOLS,
  CLUSTER_TOOLS,
  CLOUD_TOOLS,
  GENERAL_TOOLS,
];

/** The table without the rows that plugins add, for code that lies below them. */
export const builtInTools = once(() => new ToolTable(BUILT_IN_ROWS));
