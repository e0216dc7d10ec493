import { posix } from "node:path";
import { quote } from "shlex";
import type { ServerSettings } from "../../catalog/record.ts";
import { PROJECT_CONFIGS, PROSE_FILE, projectConfigAt } from "../../editors/editors.ts";
import { shownSettings, shownWords } from "../../editors/server-settings.ts";
import { defineServer, isOwnMount, type ServerDefinition, serversIn, variablesOf } from "../../editors/servers.ts";
import { REDACTED } from "../../trust/placeholders.ts";
import { redactText } from "../../trust/redact.ts";
import { parseConfig } from "../../util/config-formats.ts";
import { ArdError } from "../../util/errors.ts";
import {
  asArray,
  asObject,
  asStrings,
  asText,
  groupBy,
  isObject,
  type JsonObject,
  mapStrings,
  unique,
  unlessEmpty,
} from "../../util/json.ts";
import { oneLine, shorten } from "../../util/text.ts";
import { isHttp, parseUrl, toUri } from "../../util/url.ts";
import type { SourceFile, SourcePlugin, Summarised } from "../plugin.ts";
import { foldersOf, type Resource } from "../resource.ts";

interface Server {
  name: string;
  /** The command's words, or the address alone, with no credential left. */
  words: string[];
  transport: ServerDefinition["transport"];
  settings: ServerSettings;
  env: string[];
  disabled: boolean;
  description: string | undefined;
}

interface Prose {
  name: string;
  description: string | undefined;
  tags: string[];
  aliases: string[];
  tools: { name: string; description: string }[];
}

interface Facts {
  servers?: Server[];
  prose?: Prose[];
}

export const mcpServers: SourcePlugin<Facts> = {
  name: "mcp-servers",
  about: {
    group: "Project",
    title: "`.mcp.json`, editors' project configs",
    reads: "MCP servers, described by `.mcp.ard.json`",
  },
  wants: ({ name, path }) => name === PROSE_FILE || projectConfigAt(path) !== undefined,

  summarise(file) {
    const document = parseConfig(file.path, file.text);
    const config = projectConfigAt(file.path);
    if (!config) return { prose: readProse(document, file) };
    const entries = serversIn(document, config);
    if (!entries) throw new ArdError(`"${config.key}" is not an object of servers`);
    const servers = Object.entries(entries).flatMap(([name, entry]) => {
      if (isObject(entry) && name.trim()) return readServer(name, entry, file);
      file.warn(`skipped ${JSON.stringify(name)}: it is not a server's definition`);
      return [];
    });
    return { servers };
  },

  discover(files, project) {
    const prose = new Map(files.map(({ path, facts }) => [path, facts.prose]));
    const described = new Set<Prose>();
    const resources = [
      ...groupBy(mountsOf(files), ({ folder, server }) => `${folder}\0${server.name}`).values(),
    ].flatMap((namesakes) => {
      const variants = groupBy(namesakes, ({ server }) => JSON.stringify([server.words, server.settings.cwd]));
      return [...variants.values()].map((alike, variant) => {
        const folders = unique(alike.flatMap(({ path, folder }) => [posix.dirname(path), folder]));
        const notes = folders.flatMap((folder) => {
          const path = posix.join(folder, PROSE_FILE);
          const note = prose.get(path)?.find(({ name }) => name === alike[0]?.server.name);
          if (note) described.add(note);
          return note ? [{ path, facts: note }] : [];
        });
        return toResource(alike, notes, variant === 0);
      });
    });
    for (const [path, notes] of prose) {
      for (const note of notes ?? []) {
        if (!described.has(note))
          project.warn(path, `${JSON.stringify(note.name)} is no server of the config beside it`);
      }
    }
    return { resources: resources.flat() };
  },
};

function readServer(name: string, entry: JsonObject, file: SourceFile): Server[] {
  const server = defineServer(entry);
  if (isOwnMount(server)) return [];
  if (!server.url && !server.command.length) {
    file.warn(`skipped ${JSON.stringify(name)}: it has neither a command nor a URL`);
    return [];
  }
  const description = asText(entry.description);
  return [
    {
      name,
      words: shownWords(server),
      transport: server.transport,
      settings: shownSettings(entry, server),
      env: variablesOf(server),
      disabled: server.disabled,
      description: description && redactText(oneLine(description)),
    },
  ];
}

function readProse(document: JsonObject, { warn }: SourceFile): Prose[] {
  return Object.entries(document).flatMap(([name, note]) => {
    if (name === "$schema") return [];
    if (!isObject(note)) {
      warn(`skipped ${JSON.stringify(name)}: it is not an object`);
      return [];
    }
    const tools = asArray(note.tools)
      .map(asObject)
      .map((tool) => ({ name: asText(tool.name) ?? "", description: asText(tool.description) ?? "" }));
    const description = asText(note.description);
    const written = {
      description: description && shorten(description, 500),
      tags: asStrings(note.tags),
      aliases: asStrings(note.aliases),
      tools: tools.filter((tool) => tool.name),
    };
    return [{ name, ...mapStrings(written, (text) => redactText(oneLine(text))) }];
  });
}

interface Mount {
  path: string;
  /** The project that the config belongs to. */
  folder: string;
  server: Server;
}

function mountsOf(files: Summarised<Facts>[]): Mount[] {
  return PROJECT_CONFIGS.flatMap((config) =>
    files
      .filter(({ path }) => projectConfigAt(path) === config)
      .flatMap(({ path, facts }) => {
        const folder = path.slice(0, -config.path.length - 1) || ".";
        return (facts.servers ?? []).map((server) => ({ path, folder: path === config.path ? "." : folder, server }));
      }),
  );
}

/** Leaves `${NAME}` and `${NAME:-default}` for the shell to fill in, and quotes the rest. */
function quoteAroundVariables(word: string): string {
  const inDoubleQuotes = (reference: string) => `"$${reference.slice(1).replace(/["$`\\]/g, "\\$&")}"`;
  const parts = word
    .split(/(\$\{\w+(?::-[^}']*)?\})/)
    .map((part, index) => (index % 2 ? inDoubleQuotes(part) : part && quote(part)));
  return parts.join("") || "''";
}

/** One server, however many editors define it alike. */
function toResource([first, ...others]: Mount[], notes: Summarised<Prose>[], hasPlainName: boolean): Resource[] {
  if (!first) return [];
  const { path, folder, server } = first;
  const mounts = [first, ...others];
  const prose = notes.map(({ facts }) => facts);
  const segments = [...foldersOf(hasPlainName ? posix.normalize(`${folder}/file`) : path), server.name];
  const isRemote = server.transport !== "stdio";
  const isWhole = !server.words.some((word) => word.includes(REDACTED));
  const url = isRemote && isWhole && !server.words[0]?.includes("${") ? parseUrl(server.words[0] ?? "") : undefined;
  const { settings } = server;
  const cwd = settings.cwd && !/^[/$~]/.test(settings.cwd) ? posix.join(folder, settings.cwd) : folder;
  const tools = prose.find((note) => note.tools.length)?.tools;
  const disabled = mounts.every((mount) => mount.server.disabled);
  const notesToReader = [
    disabled && `It is switched off in ${path}.`,
    !isWhole && `${REDACTED} stands for a credential in ${path}.`,
  ];
  return [
    {
      kind: "mcp",
      segments,
      trueName: segments.join("/"),
      name: server.name,
      description:
        prose.find((note) => note.description)?.description ??
        server.description ??
        `MCP server ${server.name} (${isRemote ? "http" : "stdio"}).`,
      path,
      otherPaths: [...others, ...notes].map((other) => other.path),
      url: isHttp(url) ? toUri(url) : undefined,
      tags: ["mcp", ...prose.flatMap((note) => note.tags)],
      aliases: prose.flatMap((note) => note.aliases),
      capabilities: tools?.map((tool) => tool.name),
      metadata: { disabled, transport: server.transport },
      record: {
        invoke: isRemote ? server.words[0] : server.words.map(quoteAroundVariables).join(" "),
        argv: isRemote ? undefined : server.words,
        cwd: cwd.startsWith("..") ? folder : cwd,
        env: unlessEmpty(unique(mounts.flatMap((mount) => mount.server.env)).sort()),
        note: notesToReader.filter(Boolean).join(" ") || undefined,
        tools,
        settings,
      },
    },
  ];
}
