import { statOf } from "../util/files.ts";
import type { Feed, View } from "./feed.ts";
import type { FileFeed } from "./file-feed.ts";

/** Follows a catalog that nobody named, and scans its git repository for as long as the file is broken or gone. */
export class FallbackFeed implements Feed {
  private readonly file: FileFeed;
  private readonly openRepository: () => Promise<Feed>;
  private repository: Promise<Feed> | undefined;

  constructor(file: FileFeed, openRepository: () => Promise<Feed>) {
    this.file = file;
    this.openRepository = openRepository;
  }

  get longestStartMs(): number | undefined {
    return this.file.longestStartMs;
  }

  async current(): Promise<View> {
    const failure = await this.file.refreshed();
    if (!failure) return this.file.view();
    this.repository ??= this.openRepository();
    const { snapshot, notice } = await (await this.repository).current();
    const why = statOf(this.file.path) && `This answer is from a scan of the repository: ${failure.message}.`;
    return { snapshot, notice: [why, notice].filter(Boolean).join(" ") || undefined };
  }

  close(): void {
    this.file.close();
    void this.repository?.then((feed) => feed.close?.());
  }
}
