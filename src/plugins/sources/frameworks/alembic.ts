import { posix } from "node:path";
import type { SourcePlugin } from "../../plugin.ts";
import { pythonTool } from "../../runners/shared/python-tool.ts";
import { toolResource } from "../../runners/shared/tool.ts";

export const alembic: SourcePlugin<true> = {
  name: "alembic",
  about: { group: "Python", title: "Alembic", reads: "Its everyday commands, wherever there is an `alembic.ini`" },
  wants: ({ name }) => name === "alembic.ini",
  isOptional: () => true,
  // Flask-Migrate's file names no scripts, and is not for Alembic's own command.
  summarise: ({ text }) => /^script_location\b/im.test(text) || undefined,
  async discover(files, project) {
    const resources = files.map(async ({ path }) => {
      const cwd = posix.dirname(path);
      const argv = await pythonTool("alembic", cwd, project);
      const description = "Manage the database's migrations.";
      return toolResource(
        { name: "alembic", description, path, cwd, argv, toolWords: ["alembic"], arguments: [] },
        alembic,
      );
    });
    return { resources: await Promise.all(resources) };
  },
};
