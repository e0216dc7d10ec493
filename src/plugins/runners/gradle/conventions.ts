import { posix } from "node:path";
import type { Summarised } from "../../plugin.ts";
import type { Script } from "./script.ts";
import type { Catalog } from "./settings.ts";

const dotted = (alias: string) => alias.replace(/[-_]/g, ".");

/** The plugins that a repository writes for itself, and the names under which its scripts ask for any plugin. */
export class Conventions {
  private readonly identifiers = new Map<string, string>();
  private readonly sources = new Map<string, Summarised<Script>>();

  constructor(scripts: Summarised<Script>[], catalogs: Summarised<Catalog>[]) {
    for (const { path, facts } of catalogs) {
      const catalog = posix.basename(path, ".versions.toml");
      for (const [alias, plugin] of facts.plugins) this.identifiers.set(dotted(`${catalog}.plugins.${alias}`), plugin);
    }
    for (const [name, value] of scripts.flatMap(({ facts }) => facts.constants))
      this.identifiers.set(dotted(name), value);
    const byClass = new Map(scripts.map((file) => [posix.parse(file.path).name, file]));
    for (const file of scripts) {
      // A script among the sources is the plugin that has its name.
      const [, name] = file.path.match(/\/src\/main\/.*\/(.+)\.gradle(\.kts)?$/) ?? [];
      if (name) this.sources.set(name, file);
      for (const [plugin, className] of file.facts.implemented) {
        const source = byClass.get(className);
        if (source) this.sources.set(this.identify(plugin), source);
      }
    }
  }

  private identify(reference: string): string {
    return this.identifiers.get(dotted(reference)) ?? reference;
  }

  /** These plugins and all that they apply in turn, with the sources of those that are the repository's own. */
  expand(references: string[]): { plugins: Set<string>; sources: Summarised<Script>[] } {
    const plugins = new Set(references.map((reference) => this.identify(reference)));
    const sources: Summarised<Script>[] = [];
    for (const plugin of plugins) {
      const source = this.sources.get(plugin);
      if (!source) continue;
      sources.push(source);
      for (const reference of source.facts.plugins) plugins.add(this.identify(reference));
    }
    return { plugins, sources };
  }
}
