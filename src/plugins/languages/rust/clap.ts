import { Command, type Draft } from "../../../analysis/command/command.ts";
import { isCredentialName } from "../../../trust/secret-names.ts";
import { remembered } from "../../../util/memo.ts";
import type { Forest, SyntaxNode } from "../shared/tree-sitter.ts";
import { isOn, literalOf, literalsIn, type Member, membersOf, renamed } from "./attributes.ts";
import { type Item, Module } from "./modules.ts";

const [MOST_DEPTH, MOST_TYPES] = [16, 5000];
/** Only a doc comment's first paragraph is kept, and the others take most of the time to parse. */
const LATER_PARAGRAPHS = /^[ \t]*\/\/\/\n(?:[ \t]*\/\/\/.*\n)*/gm;
const NOT_AN_ENUM = /^([iu](\d+|size)|f32|f64|bool|char|String|OsString|PathBuf)$/;

/** Rules between arguments that a record cannot hold. */
const RELATIONS = [
  "requires",
  "requires_if",
  "requires_ifs",
  "requires_all",
  "conflicts_with_all",
  "exclusive",
  "group",
];

/** A field's type, without the `Option`, `Vec` and `Box` around it. */
function shapeOf(written: string): { inner: string; wrappers: string[] } {
  const parts = written.replace(/[\s>]/g, "").split("<");
  const names = parts.map((part) => part.split("::").at(-1) ?? "");
  const at = names.findIndex((name) => !/^(Option|Vec|Box)$/.test(name));
  return { inner: parts[at] ?? "", wrappers: names.slice(0, at).filter((name) => name !== "Box") };
}

function typeOf(inner: string): Draft["type"] {
  if (/^[iu](\d+|size)$/.test(inner)) return "integer";
  return /^f(32|64)$/.test(inner)
    ? "number"
    : inner === "bool"
      ? "boolean"
      : inner.endsWith("PathBuf")
        ? "path"
        : "string";
}

function countOf(written: string | undefined): Draft["nargs"] {
  const [, least, range, most] = written?.replaceAll(" ", "").match(/^(\d*)(\.\.=?)?(\d*)$/) ?? [];
  if (!range) return Number(least) > 1 ? Number(least) : undefined;
  return Number(least) > 0 ? "+" : range + most === "..=1" ? "?" : "*";
}

const typeTextOf = ({ node }: Member) => (node.childForFieldName("type") ?? node).text;
const nameOf = ({ node }: Member) => node.childForFieldName("name")?.text ?? "";
const aliasesOf = ({ settings }: Member) =>
  ["visible_alias", "visible_aliases", "alias", "aliases"].flatMap((key) => literalsIn(settings.get(key)));

/** Builds the command line that clap derives from a type. */
export class Deriver {
  readonly env: string[] = [];
  private readonly forest: Forest;
  private readonly parsed = new Map<Item, Member | undefined>();
  private readonly open: Item[] = [];
  private types = 0;

  constructor(forest: Forest) {
    this.forest = forest;
  }

  /** Adds a struct's arguments or an enum's subcommands. False where the type cannot be read. */
  add(command: Command, item: Item | undefined, isOptional = false): boolean {
    const own =
      item &&
      !this.open.includes(item) &&
      this.open.length < MOST_DEPTH &&
      this.types++ < MOST_TYPES &&
      this.parse(item);
    if (!item || !own || !/\b(Parser|Args|Subcommand|StructOpt)\b/.test(item.derives)) return false;
    if (own.node.hasError) command.miss(`${item.name} could not be parsed`);
    this.open.push(item);
    this.describe(command, own);
    const body = own.node.childForFieldName("body");
    if (own.node.type === "enum_item") {
      command.needsCommand = !isOptional;
      for (const variant of membersOf(body)) this.addVariant(command, variant, own, item.module);
    } else this.addFields(command, body, own, item.module, isOptional);
    this.open.pop();
    return true;
  }

  private parse(item: Item): Member | undefined {
    return remembered(this.parsed, item, () =>
      membersOf(this.forest.parse(item.text.replace(LATER_PARAGRAPHS, ""))).find(({ node }) =>
        /^(struct|enum)_item$/.test(node.type),
      ),
    );
  }

  private find(type: string, module: Module): Item | undefined {
    const found = module.resolve(shapeOf(type).inner.replaceAll("r#", "").split("::"));
    return found instanceof Module ? undefined : found;
  }

  private describe(command: Command, member: Member): void {
    command.description ||= literalOf(member.settings.get("about")) ?? member.doc;
    command.aliases.push(...aliasesOf(member));
    if (isOn(member, "allow_external_subcommands")) command.missChildren("it takes any word as a subcommand");
    if (/required/.test(member.settings.get("group") ?? "")) command.miss("it requires one of a group of arguments");
  }

  private addVariant(parent: Command, variant: Member, owner: Member, module: Module): void {
    const { settings, node } = variant;
    if (settings.has("external_subcommand")) return void parent.missChildren("it takes any word as a subcommand");
    if (isOn(variant, "hide")) return;
    const body = node.childForFieldName("body");
    const type = body?.type === "ordered_field_declaration_list" ? body.childForFieldName("type")?.text : undefined;
    if (settings.has("flatten")) {
      if (!this.add(parent, this.find(type ?? "", module), !parent.needsCommand))
        parent.missChildren(`${type} was not found in the project`);
      return;
    }
    const written = settings.get("name");
    const name =
      written === undefined ? renamed(nameOf(variant), owner.settings.get("rename_all")) : literalOf(written);
    const command = parent.attach(new Command("clap"), name);
    this.describe(command, variant);
    if (!type) this.addFields(command, body, variant, module, false);
    else if (!this.add(command, this.find(type, module))) command.miss(`${type} was not found in the project`);
  }

  private addFields(
    command: Command,
    body: SyntaxNode | null,
    owner: Member,
    module: Module,
    isOptional: boolean,
  ): void {
    if (body?.type === "ordered_field_declaration_list") return void command.miss("its fields have no names");
    const drafts = new Map<string, [Draft, Member]>();
    for (const member of membersOf(body)) {
      const [type, { settings }] = [typeTextOf(member), member];
      const isCommand = settings.has("subcommand");
      if (isCommand || settings.has("flatten")) {
        const { description, aliases } = command;
        command.aliases = [];
        if (!this.add(command, this.find(type, module), shapeOf(type).wrappers[0] === "Option"))
          command[isCommand ? "missChildren" : "miss"](`${type} was not found in the project`);
        Object.assign(command, { description, aliases });
      } else if (isOn(member, "last")) {
        // They are given among the further words. That says nothing against the subcommands.
        command.missChildren(`it takes ${nameOf(member)} after a --`);
      } else if (!settings.has("from_global")) {
        const draft = this.argumentOf(command, member, owner, module);
        drafts.set(nameOf(member), [draft, member]);
        if (isOptional) draft.required = false;
        if (owner.settings.get("multiple") === "false") draft.exclusiveGroup = owner;
        command.add(draft);
      }
    }
    for (const [draft, { settings }] of drafts.values()) {
      // One field holds one group, so only a pair that is in no other can be recorded.
      const [rival] = drafts.get(literalOf(settings.get("conflicts_with")) ?? "") ?? [];
      const isPair = rival && !rival.exclusiveGroup && !draft.exclusiveGroup;
      if (isPair) rival.exclusiveGroup = draft.exclusiveGroup = {};
      const isMutual = rival?.exclusiveGroup !== undefined && rival.exclusiveGroup === draft.exclusiveGroup;
      const hasRule = RELATIONS.some((key) => settings.has(key)) || (settings.has("conflicts_with") && !isMutual);
      if (hasRule) command.miss(`whether ${draft.flags?.at(-1) ?? draft.name} may be given depends on other arguments`);
      if (settings.has("trailing_var_arg")) command.stopsAtOperand = true;
      if (command.children.length && !draft.flags && !draft.required) draft.notInherited = true;
    }
    if (isOn(owner, "required")) command.miss("it requires one of a group of arguments");
    if (isOn(owner, "args_conflicts_with_subcommands") || isOn(owner, "subcommand_negates_reqs"))
      for (const [draft, member] of drafts.values()) if (!isOn(member, "global")) draft.notInherited = true;
  }

  private choicesOf(inner: string, { settings }: Member, module: Module): string[] | undefined {
    const parser = settings.get("value_parser") ?? settings.get("possible_values");
    if (parser && /^&?\[|PossibleValuesParser/.test(parser))
      return literalsIn(parser).length ? literalsIn(parser) : undefined;
    const item = parser || NOT_AN_ENUM.test(inner) ? undefined : this.find(inner, module);
    const own = item && /\b(ValueEnum|ArgEnum)\b/.test(item.derives) ? this.parse(item) : undefined;
    return (
      own &&
      membersOf(own.node.childForFieldName("body")).map(
        (each) => literalOf(each.settings.get("name")) ?? renamed(nameOf(each), own.settings.get("rename_all")),
      )
    );
  }

  private argumentOf(command: Command, member: Member, owner: Member, module: Module): Draft {
    const { settings, doc } = member;
    const { inner, wrappers } = shapeOf(typeTextOf(member));
    const name =
      literalOf(settings.get("id") ?? settings.get("name")) ??
      renamed(nameOf(member), owner.settings.get("rename_all"));
    const spell = (key: string, dashes: string, fallback: string) => {
      const written = settings.get(key);
      const text = written === "" ? fallback : literalOf(written);
      if (written && text === undefined) command.miss("the name of a flag is a constant");
      return text ? [dashes + text] : [];
    };
    const flags = [...spell("short", "-", name.charAt(0)), ...spell("long", "--", name)];
    if (flags.length) flags.push(...aliasesOf(member).map((alias) => `--${alias}`));
    if ([...settings.keys()].some((key) => key.startsWith("required_")))
      command.miss(`whether ${name} is required depends on other arguments`);
    const variables = settings.has("env") ? [literalOf(settings.get("env")) ?? nameOf(member).toUpperCase()] : [];
    this.env.push(...variables);
    const help = literalOf(settings.get("help")) ?? doc.split(/\n\s*\n/)[0];
    const valueNames = [...variables, ...[nameOf(member)].filter(isCredentialName)];
    const common = { help, valueNames, hidden: isOn(member, "hide") || undefined };
    const action = settings.get("action")?.split("::").at(-1);
    if (action === "Count" || settings.get("parse") === "from_occurrences")
      return { ...common, flags, takesValue: false, type: "count" };
    if (
      flags.length &&
      (/^(SetTrue|SetFalse|Help\w*|Version)$/.test(action ?? "") ||
        (inner === "bool" && !wrappers.length && action !== "Set"))
    )
      return { ...common, flags, takesValue: false, type: "boolean" };

    const type = settings.get("value_parser")?.match(/^(?!.*value_parser!)./s) ? "string" : typeOf(inner);
    const choices = this.choicesOf(inner, member, module);
    const written = settings.get("default_value") ?? settings.get("default_value_t");
    const variant = renamed(written?.split("::").at(-1) ?? "", undefined);
    const given =
      literalOf(written) ??
      (/^(-?[\d._]+|true|false)$/.test(written ?? "")
        ? written?.replaceAll("_", "")
        : choices?.find((each) => each === variant));
    const isList = wrappers.includes("Vec");
    const hasFallback = [...settings.keys()].some((key) => /^(default_value|env$|required_)/.test(key));
    const required = isOn(member, "required") || (!wrappers.length && !hasFallback);
    const fallback =
      given && (type === "integer" || type === "number")
        ? Number(given)
        : type === "boolean" && given
          ? given === "true"
          : given;
    const details = { ...common, type, choices, required, default: fallback };
    const nargs = countOf(settings.get("num_args"));
    if (!flags.length)
      return {
        ...details,
        name: name.toLowerCase(),
        nargs: isList ? (required ? "+" : "*") : required ? undefined : "?",
      };
    return {
      ...details,
      flags,
      takesValue: true,
      repeats: isList || undefined,
      nargs: nargs ?? (wrappers.join() === "Option,Option" ? "?" : undefined),
      joined: isOn(member, "require_equals") || undefined,
    };
  }
}
