// What a reader gets from a page beside its running text.
import { expect, test } from "vitest";
import { bodyOf, contentOfHtml } from "../support/pages.js";

const toMarkdown = (source) => bodyOf(contentOfHtml(`<main><h1>Bins</h1>${source}</main>`));
const PAGE = "https://notes.example/post/";
const cell = (content) => `<table><tr><th>A<th>B<tr><td>x<td>${content}</table>`;
const row = (text) => `| A | B |\n| - | - |\n| x | ${text} |`;

test.each([
  ["<p>Click <button>Delete</button>", "Click Delete"],
  ["<p>Then click <button class=copy>Copy</button>", "Then click Copy"],
  ["<p>Open the <b><button aria-label=Menu><svg></svg></button></b>.", "Open the **Menu**."],
  ["<div><button>Accept</button><button>Refuse</button></div>", "Accept Refuse"],
  ["<p>Press <input type=submit value=Send>.", "Press Send."],
  ["<p>「<button>削除</button>」を押す", "「削除」を押す"],
  ['<button aria-expanded="false" aria-controls="a">Why?</button><div id="a" hidden>Heat</div>', "Why?\n\nHeat"],
  ['<div hidden="until-found">Folded</div>', "Folded"],
  ['<p>Press <svg aria-label="Settings"><path/></svg> twice', "Press Settings twice"],
  ["<p>Press <svg width=16 height=16><title>Gear</title></svg>", "Press Gear"],
  ['<p><i class="fa fa-bolt" aria-hidden="true" title="Fast"></i>Worms', "Fast Worms"],
  ['<p>Press <img class="icon" src="/g.png" alt="gear">', "Press ![gear](https://notes.example/g.png)"],
  [cell('<span role="img" aria-label="Supported"><svg></svg></span>'), row("Supported")],
  [cell('<svg aria-hidden="true"></svg><span class="sr-only">No</span>'), row("No")],
  [cell('<span aria-hidden="true">✓</span><span class="sr-only">Yes</span>'), row("Yes")],
  [cell("<button>Copy</button>"), row("Copy")],
  ['<p>See <a href="https://a.example/" aria-label="The code"><svg></svg></a>', "See [The code](https://a.example/)"],
  ['<label>Key:</label><input readonly value="pk_1">', "Key: `pk_1`"],
  ["<p>Port <input type=number disabled value=80>", "Port `80`"],
  ["<textarea readonly>npm i\nnpm test</textarea>", "```\nnpm i\nnpm test\n```"],
  ["<p>Set it to <select><option>Low<option selected>High</select>.", "Set it to High."],
  [cell("y").replace("<tr>", "<caption>Yields</caption><tr>"), `Yields\n\n${row("y")}`],
  ["<menu><li>Dig</menu>", "- Dig"],
  ['<video autoplay aria-label="Turning" src="/t.mp4"></video>', "[Turning](https://notes.example/t.mp4)"],
])("%s keeps its words", (source, expected) => {
  expect(toMarkdown(source)).toBe(expected);
});

test.each([
  '<div><button class="btn">Copy</button><button aria-label="Kopieren"></button></div><p>Text',
  '<p>Text<a href="#a" aria-label="Permalink"><svg></svg></a>',
  '<p><svg aria-hidden="true"><path/></svg>Text<input type="hidden" value="a"><input type="password" value="b">',
  '<select aria-label="Language"><option>Deutsch</select><p>Text <button hidden>Old</button>',
  '<svg width="0" height="0"><symbol><title>Sprite</title></symbol></svg><p>Text',
])("%s holds only the theme's controls", (source) => {
  expect(toMarkdown(source)).toBe("Text");
});

test.each([
  ["<mi>E</mi><mo>=</mo><mi>m</mi><msup><mi>c</mi><mn>2</mn></msup>", "E=mc^2"],
  ["<mfrac><mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow><msqrt><mi>b</mi></msqrt></mfrac>", "\\frac{a+1}{\\sqrt{b}}"],
  ["<munderover><mo>∑</mo><mi>i</mi><mn>10</mn></munderover><msub><mi>x</mi><mi>i</mi></msub>", "∑_i^{10}x_i"],
  ["<semantics><mroot><mi>x</mi><mn>3</mn></mroot><annotation>cbrt</annotation></semantics>", "\\sqrt[3]{x}"],
  ["<mmultiscripts><mi>C</mi><mprescripts/><mn>6</mn><mn>14</mn></mmultiscripts>", "{}_6^{14}C"],
  ["<mtable><mtr><mtd><mn>1</mn></mtd><mtd><mn>0</mn></mtd></mtr></mtable>", "\\begin{matrix}1 & 0\\end{matrix}"],
])("MathML without its TeX: %s", (source, tex) => {
  expect(toMarkdown(`<p>So <math>${source}</math>.`)).toBe(`So \`$${tex}$\`.`);
});

test.each([
  ['<svg viewBox="0 0 9 9"><title>The cycle</title><path/></svg>', `[Diagram: The cycle](${PAGE})`],
  ['<figure id="f"><svg><path/></svg><figcaption>Heat</figcaption></figure>', `[Diagram](${PAGE}#f)\n\nHeat`],
  [
    '<pre class="mermaid"><svg aria-label="Flow"><style>a{}</style><text>Dig</text><text>Sow</text></svg></pre>',
    `[Diagram: Flow (Dig, Sow)](${PAGE})`,
  ],
  ['<div class="mermaid"></div>', `[Diagram](${PAGE})`],
  ['<canvas aria-label="Yield by year"></canvas>', `[Diagram: Yield by year](${PAGE})`],
  ['<iframe title="A tour" src="https://a.example/v"></iframe>', "[Embedded: A tour](https://a.example/v)"],
  ["<p>So <mjx-container><svg></svg></mjx-container>.", `So [Formula](${PAGE}).`],
])("%s leaves its title and a link", (source, expected) => {
  expect(toMarkdown(source)).toBe(expected);
});

test.each(["div", "nav"])("a tab with no panel keeps its label, in a %s", (tag) => {
  const tabs = '<button role="tab" aria-controls="a">npm</button><button role="tab" aria-controls="b">Yarn</button>';
  expect(toMarkdown(`<${tag} role="tablist">${tabs}</${tag}><div id="a">Run it</div>`)).toBe(
    "**Yarn**\n\n**npm**\n\nRun it",
  );
});

test("a link above the title stays, unless it only leads up", () => {
  const above = '<p><a href="/">Home</a></p><p><a href="/v2/">Read the new version</a></p>';
  expect(contentOfHtml(`<main>${above}<h1>Bins</h1><p>Text</main>`)).toMatchObject({
    title: "Bins",
    markdown: expect.stringMatching(/txt>\n\n\[Read the new version\]\(\S+\)\n\nText\n$/),
  });
});
