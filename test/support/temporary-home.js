import fs from "node:fs";
import { join } from "node:path";
import { inject } from "vitest";

// Outside programs act differently where they see that they are in CI: tox then lists packages with pip.
for (const name of Object.keys(process.env))
  if (/^(ARD_|XDG_|CLAUDE_|CODEX_|QODER_|DBUS_|CI$|GITHUB_ACTIONS$|GITLAB_CI$)/.test(name)) delete process.env[name];
process.env.REAL_HOME ??= process.env.HOME;
process.env.TMPDIR = inject("root");
process.env.HOME = fs.mkdtempSync(join(inject("root"), "home-"));
