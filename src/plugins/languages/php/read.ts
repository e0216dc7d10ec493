import { posix } from "node:path";
import type { Analysis } from "../../../analysis/analysis.ts";
import { Command, type Draft } from "../../../analysis/command/command.ts";
import type { Host, LoadedFile } from "../../../analysis/host.ts";
import { matchesOf } from "../../../analysis/text/matching.ts";
import type { Effect } from "../../../catalog/record.ts";
import { once } from "../../../util/memo.ts";
import { ancestors } from "../../../util/paths.ts";
import { lineAt } from "../../../util/text.ts";
import type { ReadRequest } from "../../language.ts";
import { afterBrackets, analyseText, codeOf, type Lexicon } from "../shared/outline.ts";
import { type Forest, grammar, type SyntaxNode } from "../shared/tree-sitter.ts";
import { argumentsOfSignature } from "./signature.ts";
import { addInput, addParameter, argumentsOf, textOf } from "./symfony.ts";

const withPhp = grammar("php");

const PHP: Lexicon = {
  texts:
    /(\/\/.*|#(?!\[).*|\/\*[\s\S]*?(?:\*\/|$))|<<<["']?(\w+)[\s\S]*?(?:\n[ \t]*\2\b|$)|"(?:\\[\s\S]|[^"\\])*"?|'(?:\\[\s\S]|[^'\\])*'?/g,
  env: /\b(?:getenv|env)\(["'](\w+)["']/g,
  effects: {
    calls: {
      "deletes-files": ["unlink", "rmdir", "File::delete", "File::deleteDirectory", "Storage::delete"],
      "destroys-data": ["->truncate", "::truncate", "->forceDelete", "Schema::drop", "Schema::dropIfExists"],
      "uses-network": ["Http", "curl_exec"],
    },
    spawn: /\b(shell_exec|passthru|Process::run)\(/g,
  },
};
const FRAMEWORK_BASE = /^(Illuminate\\Console|Symfony\\Component\\Console\\Command)\\Command$/;
const DECLARES = /\b(add(Option|Argument)|set(Description|Definition)|Input(Option|Argument))\b/;
const CALLS_COMMAND = /(?:->|::)(?:call|callSilent|callSilently|find)\(\s*["']([\w:-]+)(?![^;]*--pretend)["']/g;
/** The framework gives these to every command. */
const COMMON: Draft[] = [
  { flags: ["-q", "--quiet"], help: "Print nothing." },
  { flags: ["-v", "--verbose"], help: "Print more." },
  { flags: ["-n", "--no-interaction"], help: "Ask no questions." },
  { flags: ["--ansi"], help: "Print in colour." },
];
const ENV = { help: "The environment to run in.", takesValue: true, type: "string" } as const;
/** An application's console adds these. */
const BY_CONSOLE: Record<string, Draft[]> = {
  artisan: [{ flags: ["--env"], ...ENV }],
  "bin/console": [
    { flags: ["-e", "--env"], ...ENV },
    { flags: ["--no-debug"], help: "Turn debugging off." },
  ],
};

/** The file without the bodies of methods that declare nothing, which are most of it. */
function declaringPart(text: string): string {
  const code = codeOf(text, PHP);
  let [result, from, end] = ["", 0, 0];
  for (const { 0: opening, index } of matchesOf(code, /\bfunction\b[^{;]{0,3000}\{/g)) {
    if (index < end) continue;
    const open = index + opening.length - 1;
    end = afterBrackets(code, open);
    if (/^function (configure|__construct)/.test(opening) || DECLARES.test(code.slice(open, end))) continue;
    result += `${text.slice(from, open)}{}`;
    from = end;
  }
  return result + text.slice(from);
}

/** The full name of a file's base class, and its file where namespaces follow folders. */
function baseOf({ path, text }: LoadedFile, host: Host): { name: string; file?: LoadedFile } | undefined {
  const written = text.match(/^[\w ]*class \w+\s+extends\s+([\w\\]+)/m)?.[1];
  if (!written) return undefined;
  const namespace = text.match(/^namespace ([\w\\]+)/m)?.[1] ?? "";
  const used = [...text.matchAll(/^use ([\w\\]+)(?: as (\w+))?;/gm)].find(
    ([, full, alias]) => (alias ?? full?.split("\\").at(-1)) === written,
  );
  const name = written.startsWith("\\") ? written.slice(1) : (used?.[1] ?? `${namespace}\\${written}`);
  const [from, to] = [namespace.split("\\"), name.split("\\")];
  const relative = posix.relative(`/${from.join("/")}`, `/${to.join("/")}.php`);
  return { name, file: from[0] === to[0] ? host.load(posix.join(posix.dirname(path), relative)) : undefined };
}

function addSignature(command: Command, node: SyntaxNode | null | undefined): void {
  const signature = textOf(node);
  if (signature === undefined) command.miss("its signature is worked out as it runs");
  for (const draft of argumentsOfSignature(signature ?? "")) command.add(draft);
}

function addClass(command: Command, file: LoadedFile, host: Host, forest: Forest, depth = 0): void {
  const base = baseOf(file, host);
  const hasOwnSetUp = /function configure\(/.test(file.text) && !file.text.includes("parent::configure(");
  if (base?.file && depth < 5) {
    const inherited = hasOwnSetUp ? new Command(command.parser) : command;
    addClass(inherited, base.file, host, forest, depth + 1);
  } else if (base && !FRAMEWORK_BASE.test(base.name))
    command.miss(`it extends ${base.name}, whose arguments are not in the project`);
  const source = declaringPart(file.text);
  const tree = forest.parse(source);
  if (tree.hasError) command.miss("its file could not be parsed");
  if (/function get(Options|Arguments)\(|implements .*\bIsolatable|#\[MapInput/.test(source))
    command.miss("the framework adds arguments for it");
  const nodes = tree.descendantsOfType([
    "property_element",
    "attribute",
    "member_call_expression",
    "object_creation_expression",
  ]);
  // The calls of a chain all start at one place, and end in the order that they run.
  for (const node of nodes.sort((a, b) => a.endIndex - b.endIndex)) {
    const name = (node.childForFieldName("name") ?? node.firstNamedChild)?.text.split("\\").at(-1) ?? "";
    const [first, second] =
      node.type === "property_element" ? [node.namedChildren[1]] : argumentsOf(node, ["name", "description"]);
    if (name === "$signature" || name === "Signature") addSignature(command, first);
    else if (/^(\$description|\$defaultDescription|setDescription|Description)$/.test(name))
      command.description = textOf(first);
    else if (name === "AsCommand") command.description = textOf(second);
    else if (/^(add|Input)(Option|Argument)$/.test(name) && !first?.text.startsWith("new "))
      addInput(command, node, name.endsWith("Option"));
    else if (node.type === "attribute" && /^(Option|Argument)$/.test(name))
      addParameter(command, node, name === "Option");
    else if (name === "setDefinition" && !/^(\[|array\(|new )/.test(first?.text ?? ""))
      command.miss("its definition is made elsewhere");
    else if (
      /^(add|configure)\w+/.test(name) &&
      /^\$this\b/.test(node.text) &&
      !/^add(Usage|Option|Argument)$/.test(name) &&
      !source.includes(`function ${name}(`)
    )
      command.miss(`${name} may add arguments`);
  }
}

function addClosure(command: Command, tree: SyntaxNode, name: string | undefined): void {
  for (const call of tree.descendantsOfType("scoped_call_expression")) {
    const [signature] = argumentsOf(call, ["signature"]);
    if (!call.text.startsWith("Artisan::command(") || textOf(signature)?.trim().split(/\s/)[0] !== name) continue;
    addSignature(command, signature);
    if (/^(purpose|describe)$/.test(call.parent?.childForFieldName("name")?.text ?? "") && call.parent)
      command.description = textOf(argumentsOf(call.parent, ["description"])[0]);
  }
}

/** The harm of the framework's commands that a command or one of its base classes calls, such as `migrate:fresh`. */
function effectsOfConsoleCalls(file: LoadedFile, request: ReadRequest, depth = 0): Effect[] {
  const code = once(() => codeOf(file.text, PHP));
  const own = matchesOf(file.text, CALLS_COMMAND).flatMap(({ 1: name = "", index }) => {
    const uses = Object.keys(BY_CONSOLE).map((program) => request.vocabulary.tools.lookUp([program, name]));
    const destroys = uses.some((use) => use?.effects.includes("destroys-data")) && code()[index] === file.text[index];
    const path = depth ? file.path : undefined;
    return destroys ? { effect: "destroys-data" as const, line: lineAt(file.text, index), path } : [];
  });
  const base = depth < 5 ? baseOf(file, request.host)?.file : undefined;
  return base ? [...own, ...effectsOfConsoleCalls(base, request, depth + 1)] : own;
}

export function readPhp(request: ReadRequest): Promise<Analysis> {
  const { file, host, entry } = request;
  const holdsClosures = posix.basename(file.path) === "console.php";
  return withPhp((forest) => {
    const root = new Command("php-console");
    if (holdsClosures) addClosure(root, forest.parse(declaringPart(file.text)), entry);
    else addClass(root, file, host, forest);
    const folders = [...ancestors(posix.dirname(file.path))];
    const added = Object.entries(BY_CONSOLE).flatMap(([name, drafts]) =>
      folders.some((folder) => host.kindOf(posix.join(folder, name))) ? drafts : [],
    );
    for (const draft of [...COMMON, ...added])
      if (!root.declares(draft)) root.add({ takesValue: false, type: "boolean", common: true, ...draft });
    const analysis = analyseText(file.text, PHP);
    // A file of closures holds several commands, and which of them makes a call is not followed.
    const called = holdsClosures ? [] : effectsOfConsoleCalls(file, request);
    return {
      ...analysis,
      root,
      behaviour: { ...analysis.behaviour, effects: [...analysis.behaviour.effects, ...called] },
    };
  });
}
