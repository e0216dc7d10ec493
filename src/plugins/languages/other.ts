import { analyseHeader } from "../../analysis/text/plain.ts";
import type { LanguagePlugin } from "../plugin.ts";

export const otherLanguages: LanguagePlugin = {
  name: "other",
  about: {
    group: "Other languages",
    title: "Perl, and any other shebang",
    reads: "The script's comments and embedded manual",
  },
  language: {
    scripting: {
      extensions: { ".pl": ["perl"] },
      interpreters: /^(perl|php)[\d.]*$/,
      summarise: () => ({ acts: true }),
    },
    read: async ({ file }) => analyseHeader(file.text),
  },
};
