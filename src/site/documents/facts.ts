import type { Article, Site } from "../tools/site.ts";
import type { SiteSection } from "./sections.ts";

export interface Skill {
  name: string;
  description: string;
  url: string;
  digest: string;
}

/** What every document that describes the site is written from, so that they cannot disagree. */
export interface Facts extends Site {
  description: string;
  license: string | undefined;
  citation: string;
  articles: Article[];
  /** The articles again, and apart from them the tag and archive pages. */
  sections: SiteSection[];
  listings: Article[];
  /** The owner's representative queries. */
  queries: string[];
  data: { name: string; value: unknown; records: number }[];
  skills: Skill[];
  tools: string[];
  /** Pages load the WebMCP script. */
  hasScript: boolean;
  /** Absolute addresses. `mcp` is there only where a function is. */
  links: { catalog: string; openapi: string; guide: string; mcp: string | undefined };
}
