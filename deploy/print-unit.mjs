// Print ard-registry.service with the paths of this install and this Node, which may both be in a home folder.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url)).replace(/\/$/, "");
const quote = (path) => `"${path.replace(/["\\]/g, "\\$&").replaceAll("%", "%%")}"`;

// systemd expands variables in a command's arguments, but not in the program's path.
const command = `${quote(process.execPath)} ${quote(join(root, "bin/ard-registry")).replaceAll("$", () => "$$")}`;
// Some builds of Node load libraries from beside it. The dash lets that folder be absent.
const visible = [root, process.execPath, `-${join(process.execPath, "../../lib")}`];

process.stdout.write(
  readFileSync(new URL("ard-registry.service", import.meta.url), "utf8")
    .replace(/^(#.*\n)+/, "")
    .replace("/usr/bin/env ard-registry", () => command)
    .replace("ProtectHome=yes", () => `ProtectHome=tmpfs\nBindReadOnlyPaths=${visible.map(quote).join(" ")}`),
);
