import type { EffectName, Job } from "../catalog/record.ts";

/** A checked `ard.config.yaml`. It is spelt out, not inferred from the schema, since the library's types reach it. */
export interface Config {
  dirs?: string[];
  output?: string;
  host?: string;
  exclude?: string[];
  ignore?: boolean;
  baseUrl?: string;
  entries?: Record<
    string,
    {
      hide?: boolean;
      description?: string;
      tags?: string[];
      queries?: string[];
      run?: string;
      cwd?: string;
      effects?: EffectName[];
    }
  >;
  commands?: Record<string, { run: string; cwd?: string; description?: string; job?: Job; effects?: EffectName[] }>;
  expect?: { query: string; entry: string }[];
  site?: {
    url?: string;
    name?: string;
    description?: string;
    license?: string;
    citation?: string;
    target?: string;
    exclude?: string[];
    skills?: string;
    data?: Record<string, string>;
    originTrial?: string;
    content?: string;
    drop?: string[];
    queries?: string[];
    htmlPointer?: boolean;
    negotiation?: boolean;
    assumePublic?: boolean;
    public?: string[];
  };
}
