import { Option } from "commander";

export const examples = (...lines: string[]) =>
  `\nExample${lines.length > 1 ? "s" : ""}:\n${lines.map((line) => `  ${line}`).join("\n")}`;

export const jsonOption = () => new Option("--json", "print JSON");
