import { expect, test } from "vitest";
import { contentOf } from "../../src/site/pages/content.ts";
import { readMarkdownPage } from "../../src/site/pages/markdown-page.ts";
import { disallowedBy } from "../../src/site/pages/robots.ts";
import { ADDRESSES, bodyOf, contentOfHtml as html } from "../support/pages.js";

function markdown(source) {
  const draft = readMarkdownPage("post.md", source);
  return typeof draft === "string"
    ? draft
    : { ...draft, ...contentOf(draft, draft.title ?? "File", draft.body.children, ADDRESSES) };
}

test.each([
  [
    "anchors",
    '<h2><a name="a"></a>Mix<a href="#a">\uf0c1</a><a href="#a"><i class="sr-only">Link</i></a></h2>',
    "## Mix",
  ],
  [
    "navigation",
    '<div role="navigation">Up</div><div class="navheader">Next</div><p>Text<footer>Edit</footer>',
    "Text",
  ],
  ["a quotation's footer", "<blockquote><footer>Ann</footer></blockquote>", "> Ann"],
  ["footnotes", '<footer class="footnotes">Note <a href="#r">↩\ufe0e</a></footer>', "Note"],
  ["a language's label", '<div class="language-sh"><span class="lang">sh</span><pre>ls</pre></div>', "```sh\nls\n```"],
  [
    "code in divs",
    '<div class="fragment"><div class="line">a[0]</div>\n<div class="line">  b</div></div>',
    "```\na[0]\n  b\n```",
  ],
  [
    "a layout table",
    "<table><tr><td><h2>Run</h2><tr><td>&nbsp;<tr><td><pre>a\nb</pre></table>",
    "## Run\n\n```\na\nb\n```",
  ],
  ["an empty table", "<table><tr><td></table>Text", "Text"],
  ["shared definitions", "<dl><dt>all\n<dt>every<dd>Each one</dl>", "- all, every\n\n  Each one"],
  ["signatures", '<dl><dt class="sig"><em>class </em>Bin(<em>*args</em>)</dl>', "- `class Bin(*args)`"],
  ["emphasis", "<em>a </em>bin, <b>「水」</b>を, <b>kept</b>", "a bin, 「水」を, **kept**"],
  ["powers", "10<sup>6</sup> on the 1<sup>st</sup>", "10^6 on the 1st"],
  ["formulas", '<math><mi>x</mi><annotation encoding="application/x-tex">x_1</annotation></math>', "`$x_1$`"],
  [
    "a warning's label",
    '<aside aria-label="Danger"><p aria-hidden="true">Danger<p>Hot</aside>',
    "> **Danger**\n>\n> Hot",
  ],
  ["labels", "<label>npm</label><label>yarn</label>", "npm yarn"],
  ["a link's last space", '<a href="https://a.example/">Worms </a>eat', "[Worms](https://a.example/) eat"],
  [
    "a theme's bar",
    '<input type="checkbox"><header><label for="m"><img alt="Menu" src="m.svg"></label><h3>Bins</h3></header><p>Text',
    "Text",
  ],
  ["a task list", '<ul><li><input type="checkbox" checked disabled> Dig</ul>', "- [x] Dig"],
  ["icons", '<p><img class="ui-icon" alt="" src="c.svg"> Noon <img class="emoji" alt="🌱" src="e.png">', "Noon 🌱"],
  ["utility classes", '<p class="hidden">No<p class="hidden md:block">Yes', "Yes"],
  [
    "a pager, and a wrapper that only sounds like one",
    '<div class="with-sidebar"><p>Text<ul class="post-pager"><li><a href="/b">Next one</a></ul></div>',
    "Text",
  ],
])("the Markdown of %s", (_, source, expected) => {
  expect(bodyOf(html(`<main>${source}</main>`))).toBe(expected);
});

test.each([
  ['<div class="title">Bins</div><p>Text', "Bins"],
  ["<p>Text", "File"],
  ['<title>Bins</title><h1><a href="/">Notes</a></h1><p>Text', "Bins"],
  ["<title>Bins</title><p>Worms eat scraps.<h1>Later</h1>", "Bins"],
  [
    "<title>Bins | Notes</title><div>Bins</div><h1>A section</h1><p>Text<meta property=og:site_name content=Notes>",
    "Bins",
  ],
  ["<title>Ten tricks for bins</title><h1>Bins</h1><p>Text", "Bins"],
  ['<title>Bins | Notes</title><h1><a href="/post/index.html">Bins</a></h1><p>Text', "Bins"],
])("the title of %s", (source, title) => {
  expect(html(source).title).toBe(title);
});

test("a lone card is not the page, and neither links nor an unset value describe it", () => {
  const links = '<p><a href="/a">All of the functions</a> | <a href="/b">All of the types and members</a>';
  const page = html(`<meta name="description" content="None">${links}<p>Worms eat scraps.</p><article>Card</article>`);
  expect(page).toMatchObject({ declared: undefined, openings: ["Worms eat scraps.", "Card"] });
});

test("Markdown with JSON frontmatter, a date in words, remarks or nothing", () => {
  expect(markdown('{\n  "draft": true\n}\nSecret')).toBe("draft");
  expect(markdown('{"title": "Bins"}\nText').title).toBe("Bins");
  expect(markdown("---\npubDate: Jul 08 2022\n---\nText").publishedAt).toBe("2022-07-08T00:00:00.000Z");
  expect(bodyOf(markdown("<!-- remark -->\n\n<script>a()</script>\n\n`<!-- code -->`"))).toBe("`<!-- code -->`");
  expect(markdown("")).toBe("no text");
});

test("the rules of robots.txt for every crawler", () => {
  const isDisallowed = disallowedBy(
    "User-agent: a\nDisallow: /\n\nUser-agent: *\r\nUser-agent: b\nDisallow: /own/ # why\nAllow: /own/open\nDisallow: /*.htm$\nDisallow: /水\nDisallow:",
  );
  const paths = ["/", "/own/a", "/own/open.html", "/a.htm", "/a.html", "/%E6%B0%B4/"];
  expect(paths.filter(isDisallowed)).toEqual(["/own/a", "/a.htm", "/%E6%B0%B4/"]);
});
