import { vi } from "vitest";
import { scanOf } from "./plugins.js";

/** The projects that a plugin declares for these files, with each default as its command line, by its job. */
export async function declaredProjects(plugin, files) {
  const discover = vi.spyOn(plugin, "discover");
  try {
    await scanOf(files);
    const { projects = [] } = await discover.mock.results[0].value;
    return projects.map(({ defaults, ...project }) => ({
      ...project,
      defaults: Object.fromEntries(
        defaults.map(({ job, argv, after = [] }) => [job, [...after, argv.join(" ")].join(" && ")]),
      ),
    }));
  } finally {
    discover.mockRestore();
  }
}

/** The records of the tasks, by their command lines. */
export async function tasksByCommand(files) {
  const { records } = await scanOf(files);
  return Object.fromEntries(
    Object.entries(records).flatMap(([key, record]) => (key.startsWith("task:") ? [[record.invoke, record]] : [])),
  );
}
