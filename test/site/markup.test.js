// Diffs, tabs, callouts, diagrams and formulas, in the ways that generators write them.
import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { expect, test } from "vitest";
import { bodyOf, contentOfHtml } from "../support/pages.js";

const markdownOf = (source) => bodyOf(contentOfHtml(`<main><h1>Bins</h1>${source}</main>`));
const fenced = (language, code) => `\`\`\`${language}\n${code}\n\`\`\``;
const lines = (tag, kept, old, added, between = "\n") =>
  [
    [kept, "a:"],
    [old, "- b"],
    [added, "- c"],
  ]
    .map(([names, code]) => `<${tag} class="${names}">${code}</${tag}>`)
    .join(between);

test.each([
  [
    "spans",
    `<pre class="language-yaml"><code>${lines("span", "line", "line diff remove", "line diff add")}</code></pre>`,
  ],
  ["divs", `<pre><code>${lines("div", "ec-line", "ec-line highlight del", "ec-line highlight ins", "")}</code></pre>`],
  ["one class", `<pre>${lines("span", "token-line", "code-diff-remove-line", "code-diff-add-line", "<br>")}</pre>`],
])("a diff keeps its marks: %s", (_, source) => {
  expect(markdownOf(source)).toBe(fenced("diff", " a:\n-- b\n+- c"));
});

test.each([
  [
    "edits in code",
    "<pre>a\n<del>b\nc</del>\n<ins>d</ins>\nx(<del>1</del><ins>2</ins>)</pre>",
    fenced("diff", " a\n-b\n-c\n+d\n-x(1)\n+x(2)"),
  ],
  [
    "a quiz",
    '<input type="radio"><label>Yes</label><input type="radio"><label>No</label><div>Think</div>',
    "Yes No\n\nThink",
  ],
  ["prices", "<p>From $$ to $$$", "From $$ to $$$"],
  [
    "a class that only ends in share",
    '<div class="market-share"><a href="https://a.example/">Figures</a></div>',
    "[Figures](https://a.example/)",
  ],
  [
    "a diff with signs of its own",
    '<pre class="language-diff"><span class="line add">+a</span>\n b</pre>',
    fenced("diff", "+a\n b"),
  ],
  [
    "a word's tooltip",
    '<pre><span class="line">use <span><div>it<div role="tooltip">T</div></div></span>()</span></pre>',
    fenced("", "use it()"),
  ],
  [
    "Mermaid in a pre",
    '<pre class="mermaid"><code>graph TD\n  A --&gt; B</code></pre>',
    fenced("mermaid", "graph TD\n  A --> B"),
  ],
  [
    "Mermaid in a div",
    '<div class="mermaid">\n    graph TD\n      A[x<br>y] --> B\n  </div>',
    fenced("mermaid", "graph TD\n  A[x<br>y] --> B"),
  ],
  [
    "TeX in text",
    "<p>So \\(a_1 * b\\) and $x^2_i$ cost $5 or $10.",
    "So `\\(a_1 * b\\)` and `$x^2_i$` cost $5 or $10.",
  ],
  ["TeX on its own", "<p>$$\n\\int_0^1 x\\,dx\n$$", fenced("math", "\\int_0^1 x\\,dx")],
  [
    "TeX by class",
    '<p><span class="math inline">a_1</span><div class="arithmatex">\\[b^*\\]</div>',
    `\`$a_1$\`\n\n${fenced("math", "b^*")}`,
  ],
  ["TeX in a script", '<p>If <script type="math/tex">a_1</script>', "If `$a_1$`"],
  [
    "rendered TeX",
    '<p><span class="katex"><math display="block"><annotation encoding="application/x-tex">a_1</annotation></math><span aria-hidden="true">a1</span></span>',
    fenced("math", "a_1"),
  ],
])("the Markdown of %s", (_, source, expected) => {
  expect(markdownOf(source)).toBe(expected);
});

const radio = (name) => `<input type="radio" id="${name}"><label for="${name}">${name}</label>`;
const [ONE, TWO] = ["<pre>npm i</pre>", "<pre>yarn</pre>"];

test.each([
  [
    "labels, then blocks",
    `<div class="code-group"><div class="tabs">${radio("npm")}${radio("Yarn")}</div><div class="blocks"><div>${ONE}</div><div>${TWO}</div></div></div>`,
  ],
  [
    "radios, labels, then blocks",
    `<div class="tabbed-set"><input type="radio"><input type="radio"><div><label>npm</label><label>Yarn</label></div><div>${ONE}${TWO}</div></div>`,
  ],
  ["each label before its panel", `<div>${radio("npm")}<div>${ONE}</div>${radio("Yarn")}<div>${TWO}</div></div>`],
  [
    "roles, by order",
    `<ul role="tablist"><li role="tab">npm<li role="tab">Yarn</ul><div><div role="tabpanel">${ONE}</div><div role="tabpanel" hidden>${TWO}</div></div>`,
  ],
  [
    "roles, by id, in a wrapped nav",
    `<div><div><nav role="tablist"><button role="tab" aria-controls="a">npm</button><button role="tab" id="t">Yarn</button></nav></div><div id="a">${ONE}</div><div aria-labelledby="t" aria-hidden="true">${TWO}</div></div>`,
  ],
  [
    "buttons, with hidden siblings",
    `<div><div class="tab-bar"><button>npm</button><button>Yarn</button></div><div>${ONE}</div><div class="hidden" style="display:none">${TWO}</div></div>`,
  ],
  [
    "links",
    `<ul class="nav nav-tabs"><li><a href="#a">npm</a><li><a href="#b">Yarn</a></ul><div><div id="a">${ONE}</div><div id="b">${TWO}</div></div>`,
  ],
])("each panel follows its label: %s", (_, source) => {
  expect(markdownOf(`${source}<p>After`)).toBe(
    `**npm**\n\n${fenced("", "npm i")}\n\n**Yarn**\n\n${fenced("", "yarn")}\n\nAfter`,
  );
});

test.each([
  ['<div class="admonition warning"><p class="admonition-title">Read first</p><p>Hot</div>', "Warning: Read first"],
  ['<div class="tip custom-block"><p class="custom-block-title">TIP</p><p>Hot</div>', "TIP"],
  ['<blockquote class="doc-hint danger"><p>Hot</blockquote>', "Danger"],
  [
    '<div class="markdown-alert markdown-alert-caution"><p class="markdown-alert-title"><svg></svg>Caution<p>Hot</div>',
    "Caution",
  ],
  [
    '<div class="alert alert--info"><div class="admonitionHeading_x1">Mind</div><div class="admonitionContent_x1">Hot</div></div>',
    "Info: Mind",
  ],
  [
    '<aside class="x-aside x-aside--note" aria-label="Psst"><p class="x-aside__title" aria-hidden="true">Psst<p>Hot</aside>',
    "Note: Psst",
  ],
  ['<details class="question"><summary>Why?</summary><p>Hot</details>', "Question: Why?"],
  ['<div class="callout" data-callout="bug">Hot</div>', "Bug"],
])("a callout keeps its kind and its end: %s", (source, label) => {
  expect(markdownOf(`${source}<p>After`)).toBe(`> **${label}**\n>\n> Hot\n\nAfter`);
});

test("text in a label, a formula or a diagram stays text", () => {
  const marks = fc
    .array(fc.constantFrom("&lt;img src=x&gt;", "[a](b)", "```", "`", "$$", "\\(", "\\)", "\n# ", "_", " "))
    .map((parts) => parts.join(""));
  const staysText = (text) => {
    const source = `<p>${text}<div class="math">${text}</div><div class="mermaid">A${text}</div><div class="note"><p class="title">${text}</div>${radio("a")}<div>${text}</div>`;
    expect(JSON.stringify(fromMarkdown(markdownOf(source)))).not.toMatch(/"type":"(html|link|heading)"/);
  };
  fc.assert(fc.property(marks, staysText), { seed: 18, numRuns: 200 });
});

test.each([
  [
    "a sentence with a link, in a panel",
    '<div class="tabbed-block"><p>Never run it as root: see <a href="#why">why</a>.</p><pre>npm i</pre></div>',
    `Never run it as root: see [why](https://notes.example/post/#why).\n\n${fenced("", "npm i")}`,
  ],
  [
    "a list of links, in a panel",
    '<div class="tab-pane"><ul><li><a href="#a">Heat</a></ul><p>Turn it</div>',
    "- [Heat](https://notes.example/post/#a)\n\nTurn it",
  ],
  [
    "an accordion's answers",
    '<div role="tablist"><p role="tab"><a href="#a">Hot?</a><div id="a">Yes</div></div><p>After',
    "[Hot?](https://notes.example/post/#a)\n\nYes\n\nAfter",
  ],
  [
    "a remark among the labels",
    '<div role="tablist"><a role="tab" href="#a">npm</a><p>Pick one</div><div id="a">Run it</div>',
    "Pick one\n\n**npm**\n\nRun it",
  ],
])("what only looks like tabs' labels stays: %s", (_, source, expected) => {
  expect(markdownOf(source)).toBe(expected);
});

test.each([
  [
    "a section's header with a button",
    '<header><h2>Install</h2><button>Copy link</button></header><header><button aria-label="Menu"></button><h3>Bins</h3></header>',
    "## Install",
  ],
  [
    "a picture of a sidebar",
    '<figure class="sidebar-shot"><img src="/a.png" alt="It"></figure>',
    "![It](https://notes.example/a.png)",
  ],
  [
    "an icon amid a sentence",
    '<p><img class="icon" src="/tip.png">Press <img class="icon" src="/g.png" alt="gear"> twice',
    "Press ![gear](https://notes.example/g.png) twice",
  ],
  ["words on mathematics", '<p class="category-math">Algebra for all', "Algebra for all"],
  ["a token called math", '<pre><span class="token math">a+b</span></pre>', fenced("", "a+b")],
  ["TeX that is quoted as code", "<p><code>\\begin{document}</code>", "`\\begin{document}`"],
  [
    "a callout's title with a link",
    '<div class="note"><p class="title">See <a href="/x">this</a><p>Hot</div>',
    "> **Note**\n>\n> See [this](https://notes.example/x)\n>\n> Hot",
  ],
  [
    "a callout that opens with titled code",
    '<div class="note"><div class="with-title"><pre>a\n b</pre></div></div>',
    "> **Note**\n>\n> ```\n> a\n>  b\n> ```",
  ],
  [
    "a callout laid out as a table",
    '<div class="admonition seealso"><table><tr><td><div class="title">See also</div><td>Worms</table></div>',
    "> **See also**\n>\n> Worms",
  ],
  [
    "the file's name above numbered code",
    '<table class="highlighttable"><tr><th>a.sh<tr><td class="linenos"><pre>1</pre><td><pre>ls</pre></table>',
    `a.sh\n\n${fenced("", "ls")}`,
  ],
])("the author's text is kept as it is: %s", (_, source, expected) => {
  expect(markdownOf(source)).toBe(expected);
});

test("an accordion keeps its questions and its folded answers", () => {
  const source = '<h2><button aria-controls="a">Is it hot?</button></h2><div id="a" hidden>Yes</div>';
  expect(markdownOf(source)).toBe("## Is it hot?\n\nYes");
});

test("a row of tabs leaves no empty list", () => {
  const source = '<p>Run<ul role="tablist"><li><a role="tab" href="#a">npm</a></ul><div id="a">it</div>';
  expect(markdownOf(source)).toBe("Run\n\n**npm**\n\nit");
});
