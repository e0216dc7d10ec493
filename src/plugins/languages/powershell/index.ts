import type { Plugin } from "../../plugin.ts";

export const powerShell: Plugin = {
  name: "powershell",
  about: { group: "Other languages", title: "PowerShell", reads: "`param` blocks and comment-based help" },
  dialect: { joinsWithColon: true },
  readsLanguage: "powershell",
  read: async (job) => (await import("./read.ts")).readPowerShell(job),
};
