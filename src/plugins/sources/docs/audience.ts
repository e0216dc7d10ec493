const SECTION_FOR_CONTRIBUTORS = [
  /\b(develop\w*|contribut\w*|hacking|test(s|ing)?|build(ing)?|compil\w+|lint\w*|format\w*)\b/i,
  /\b(from source|local(ly)?|benchmark\w*|code (style|quality))\b/i,
];
const SECTION_FOR_USERS =
  /\b(usage|quick ?start|examples?|your (own|project|app)|plugins?|packag(ers|ing)|troubleshoot\w*)\b/i;
const SECTION_FOR_MAINTAINERS = /releas|deploy|packager/i;

/** How far a file is written for contributors: not at all at 0, and at 1 only under their headings. */
export function audienceOfFile(path: string): number {
  const isShallow = path.split("/").length < 4;
  if (/(^|\/)(AGENTS|CLAUDE|GEMINI|copilot-instructions)\.md$/i.test(path)) return 5;
  if (isShallow && /(^|\/)(CONTRIBUT|HACKING|DEVELOP|BUILD(ING)?\b|TESTING\b)[^/]*$/i.test(path)) return 4;
  const isAmongGuides = /(^|\/)(contribut\w*|develop(ment|ers?|ing)[\w-]*|dev|hacking|internals)(\/|\.\w+$)/i.test(
    path,
  );
  if (isAmongGuides && !/plugin|extension/i.test(path)) return 3;
  const isTranslated = /README[._-][a-z]{2}([_-]\w+)?\./i.test(path);
  return isShallow && !isTranslated && /(^|\/)README[^/]*$/i.test(path) ? 1 : 0;
}

export type Readers = "contributors" | "maintainers" | "users" | "unknown";

/** Whom the section under these titles speaks to, in a file with this audience. */
export function readersOfSection(titles: string[], audience: number): Readers {
  const own = titles.slice(titles.length > 1 ? 1 : 0).join(" ");
  if (audience < 1 || (audience === 1 && SECTION_FOR_USERS.test(own))) return "users";
  if (audience === 1 && !SECTION_FOR_CONTRIBUTORS.some((pattern) => pattern.test(own)))
    return SECTION_FOR_MAINTAINERS.test(own) ? "users" : "unknown";
  return SECTION_FOR_MAINTAINERS.test(own) ? "maintainers" : "contributors";
}
