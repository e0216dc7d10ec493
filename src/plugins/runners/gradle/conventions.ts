import { posix } from "node:path";
import type { Summarised } from "../../plugin.ts";
import type { Script } from "./script.ts";
import type { Catalog } from "./settings.ts";

/** All the plugins that a script comes to have. */
export interface AppliedPlugins {
  plugins: Set<string>;
  /** The sources of those that are the repository's own. */
  conventions: Summarised<Script>[];
  /** Every file that had to be read to tell. */
  evidence: Set<string>;
}

const dotted = (alias: string) => alias.replace(/[-_]/g, ".");

/** The plugins that a repository writes for itself, and the names under which its scripts ask for any plugin. */
export class Conventions {
  private readonly aliases = new Map<string, { plugin: string; path: string }>();
  private readonly sources = new Map<string, { source: Summarised<Script>; declaredIn: string }>();

  constructor(scripts: Summarised<Script>[], catalogs: Summarised<Catalog>[]) {
    for (const { path, facts } of catalogs) {
      const catalog = posix.basename(path, ".versions.toml");
      for (const [alias, plugin] of facts.plugins)
        this.aliases.set(dotted(`${catalog}.plugins.${alias}`), { plugin, path });
    }
    for (const { path, facts } of scripts)
      for (const [name, plugin] of facts.constants) this.aliases.set(dotted(name), { plugin, path });
    const byClass = new Map(scripts.map((file) => [posix.parse(file.path).name, file]));
    for (const file of scripts) {
      // A script among the sources is the plugin that has its name.
      const [, name] = file.path.match(/\/src\/main\/.*\/(.+)\.gradle(\.kts)?$/) ?? [];
      if (name) this.sources.set(name, { source: file, declaredIn: file.path });
      for (const [reference, className] of file.facts.implemented) {
        const source = byClass.get(className);
        if (source)
          this.sources.set(this.aliases.get(dotted(reference))?.plugin ?? reference, { source, declaredIn: file.path });
      }
    }
  }

  /** Follows these plugins to all that they apply in turn. */
  expand(references: string[]): AppliedPlugins {
    const applied: AppliedPlugins = { plugins: new Set(), conventions: [], evidence: new Set() };
    const waiting = new Set(references);
    for (const reference of waiting) {
      const alias = this.aliases.get(dotted(reference));
      const plugin = alias?.plugin ?? reference;
      if (alias) applied.evidence.add(alias.path);
      const own = applied.plugins.has(plugin) ? undefined : this.sources.get(plugin);
      applied.plugins.add(plugin);
      if (!own) continue;
      applied.conventions.push(own.source);
      applied.evidence.add(own.source.path).add(own.declaredIn);
      for (const next of own.source.facts.plugins) waiting.add(next);
    }
    return applied;
  }
}
