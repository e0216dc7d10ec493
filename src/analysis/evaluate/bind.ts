import type { Machine } from "./machine.ts";
import { getMember, setMember } from "./objects.ts";
import type { Scope } from "./scope.ts";
import { withoutSecret } from "./secrets.ts";
import type { Node, Parameter } from "./syntax.ts";
import { type Args, Dict, isHandle, itemsOf, Unknown, type Value, Word } from "./values.ts";

/** Puts a value into an assignment's target, taking it apart as the target does. */
export function bind(target: Node, value: Value, scope: Scope, declares: boolean, machine: Machine): void {
  const into = (part: Node, item: Value) => bind(part, item, scope, declares, machine);
  switch (target.is) {
    case "name": {
      const isLocal = machine.semantics.isPython ? !scope.outerNames?.has(target.name) : declares;
      if (isHandle(value)) value.bound?.(target.name);
      if (value instanceof Word) value.variable ??= target.name.toLowerCase();
      machine.flow.write(isLocal ? scope : scope.holderOf(target.name), target.name, withoutSecret(target.name, value));
      break;
    }
    case "member":
      if (isHandle(value)) value.bound?.(target.name);
      setMember(machine.evaluate(target.object, scope), target.name, value, machine);
      break;
    case "index":
      setMember(machine.evaluate(target.object, scope), machine.evaluate(target.key, scope), value, machine);
      break;
    case "fallback":
      if (isHandle(value)) value.operate?.("or", machine.evaluate(target.value, scope));
      into(target.target, value ?? machine.evaluate(target.value, scope));
      break;
    case "list": {
      const restAt = target.items.findIndex((item) => item.is === "spread");
      const unpacked = isHandle(value) ? value.unpack?.(target.items.length, restAt) : undefined;
      const items = unpacked ?? itemsOf(value);
      const isWhole =
        (Array.isArray(value) || (value instanceof Dict && value.fields !== undefined)) &&
        !(items.at(-1) instanceof Unknown);
      for (const [position, part] of target.items.entries()) {
        const item = items[position];
        if (part.is === "spread")
          into(part.value, unpacked ? (item ?? null) : isWhole ? items.slice(position) : new Unknown());
        else into(part, item === undefined ? (isWhole ? null : new Unknown()) : item);
      }
      break;
    }
    case "dict": {
      const rest = new Dict().merge(value);
      for (const [keyNode, part] of target.entries) {
        const key = keyNode && machine.evaluate(keyNode, scope);
        if (typeof key === "string") rest.entries.delete(key);
        into(part, typeof key === "string" ? getMember(value, key, machine) : keyNode ? new Unknown() : rest);
      }
      break;
    }
  }
}

export function bindParameters(parameters: Parameter[], args: Args, scope: Scope, machine: Machine): void {
  const values = [...args.values];
  const named = new Dict().merge(args.named);
  for (const { target, fallback, rest } of parameters) {
    const name = target.is === "name" ? target.name : "";
    let value = rest === "positional" ? values.splice(0) : rest === "named" ? named : values.shift();
    if (value === undefined) {
      value = named.entries.get(name);
      named.entries.delete(name);
    }
    if (value === undefined)
      value = fallback
        ? machine.evaluate(fallback, scope)
        : named.open || machine.semantics.isPython
          ? new Unknown()
          : null;
    bind(target, value, scope, true, machine);
  }
}
