import { sha256 } from "../../util/hash.ts";
import type { Output } from "../output.ts";
import { PATHS, type Section, type TextShard } from "../tools/site.ts";

/** Small, as a search fetches one for each result; but not one to a page, as hosts limit the number of files. */
const SHARD_CHARACTERS = 24_000;

interface Holder {
  article: { slug: string };
  textShard?: string;
}

/** Writes the pages' plain text as it comes, which snippets are cut from. A shard is named by its content. */
export class TextShards {
  private readonly output: Output;
  private waiting: [Holder, Section[]][] = [];
  private size = 0;

  constructor(output: Output) {
    this.output = output;
  }

  /** The page gets its `textShard` once that is full, or on `flush`. */
  add(page: Holder, sections: Section[]): void {
    const size = sections.reduce((sum, { text }) => sum + text.length, 0);
    if (this.size + size > SHARD_CHARACTERS) this.flush();
    this.waiting.push([page, sections]);
    this.size += size;
  }

  flush(): void {
    if (!this.waiting.length) return;
    const shard: TextShard = Object.fromEntries(
      this.waiting.map(([{ article }, sections]) => [article.slug, sections]),
    );
    const text = JSON.stringify(shard);
    const name = sha256(text).slice(0, 12);
    this.output.write(PATHS.textShard(name), text);
    for (const [page] of this.waiting) page.textShard = name;
    [this.waiting, this.size] = [[], 0];
  }
}
