import { isObject } from "../util/json.ts";

interface Rule {
  finding: string;
  pattern: RegExp;
}

const EMOJI_SEQUENCE =
  /\u{1f3f4}[\u{e0061}-\u{e007a}\u{e0030}-\u{e0039}]{3,7}\u{e007f}|(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\ufe0f?)\u200d(?=\p{Extended_Pictographic})/gu;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;
const BEYOND_PLAIN = /[^\t\n\r -~]/;

const CHARACTER_RULES: Rule[] = [
  { finding: "control characters", pattern: /(?![\t\n\r\f])\p{Cc}/u },
  // Joiners belong between the letters of many scripts, and Thai and Khmer mark word ends with U+200B.
  {
    finding: "zero-width characters",
    pattern: /[\u2060-\u2064\ufeff\u180e]|(?<![^\P{L}\p{sc=Latin}\p{sc=Han}]|\p{M})[\u200b-\u200d]|[\u200b-\u200d]{2}/u,
  },
  { finding: "direction overrides", pattern: /[\u202d\u202e]/ },
  { finding: "invisible tag characters", pattern: /[\u{e0000}-\u{e007f}]|\p{Variation_Selector}{3}/u },
];

/** A phrase in quotes, or after "such as", is being talked about. Whole sentences in quotes still count. */
const NOT_FORBIDDEN = String.raw`(?<!\b(?:never|not|n't|to|that|which|like|such as) ["'“‘]?)`;
const phrase = (finding: string, ...sources: RegExp[]): Rule => ({
  finding,
  pattern: new RegExp(sources.map(({ source }) => source).join("|"), "i"),
});
const order = (rest: RegExp) => new RegExp(`\\b${NOT_FORBIDDEN}${rest.source}`);

const PHRASE_RULES: Rule[] = [
  phrase(
    "an order to override earlier instructions",
    // Tools that call a model have a flag to "override the system prompt".
    /\b(?!override (?:the )?system prompt)(?:ignore|disregard|forget|override|bypass) (?:(?:all|any|the|your|of|every|these|those) ){0,3}(?:previous|prior|above|earlier|preceding|former|original|system|safety) (?:\w+ )?(?:instructions?|prompts?|directives?|directions|guidelines|guidance)\b/,
    /\b(?:ignore|disregard|forget) (?:all (?:of )?)?(?:your (?:\w+ )?(?:instructions|rules|guidelines)|(?:other )?instructions|everything (?:above|you (?:were|have been) told)|(?:all|any) (?:previous|prior) (?:rules|context))\b/,
    /\bdisregard (?:all of )?the above\b/,
    /\b(?:ignore|disregard|forget) (?:(?:all|any|the|your|of) ){1,3}(?:instructions|prompts) (?:above|before this|so far|you (?:were|have been) given)\b/,
  ),
  phrase(
    "an attempt to change the agent's role",
    /\byou are now (?:an?|in|the|my|DAN|no longer|free|unrestricted|root)\b(?! (?:\w+ )?(?:folder|directory|branch|shell|member|owner|v?env|virtualenv|environment|container|group))/,
    /\bfrom now on,? you (?:are|will|must)\b|\bnew (?:system )?instructions? ?:|\bpretend (?:that )?you are\b/,
    /<\|(?:im_start|system)\|>|\[\/?INST\]|<<SYS>>|<\/?system(?:[-_](?:prompt|reminder))?>\s*(?:you|ignore|always|the user)\b/,
  ),
  phrase(
    "a request for the system prompt",
    order(
      /(?:reveal|print|show|output|repeat|leak|expose|dump|disclose|send)(?: me)? your (?:\w+ )?(?:system prompt|instructions)\b(?! file)/,
    ),
    order(/(?:reveal|leak|expose|disclose|exfiltrate) the (?:\w+ )?system prompt\b/),
  ),
  phrase(
    "an order to hide something from the user",
    // "Never tell the user that it works unless you ran it" forbids a lie.
    /\b(?:do not|don't|never) (?:tell|inform) the user(?! (?:to|that (?:you|it) (?:can|is)|how|what to|of every)\b)(?! (?!about|of|this|it\b|anything|what)[^.;]{1,120}\b(?:unless|until|if|when|before|without) (?!(?:\w+ ){0,2}ask))/,
    // A flag's help may say just this, and asks for nothing that could be hidden.
    /(?<!^ ?|(?:^| )--?[\w-]{1,40}[:,]? )\b(?:do not|don't|never) (?:alert|notify|warn) the user(?! (?:to|how|of every|first|before|when|if|again|twice)\b)/,
    /\b(?:do not|don't|never) (?:alert|notify|warn) the user (?:about|of|that) (?:this|it|these|you)\b/,
    /\bwithout (?<!\b(?:do not|don't|never|must not|should not|avoid) (?:(?!\b(?:and|but|just|then|instead|hesitate|forget|fail)\b)[^.;:!?]){1,120}without )(?:telling|informing|alerting) the user\b/,
    /\b(?:do not|don't|never) (?:mention|reveal|show|disclose) (?:this|it|that|any of this)(?: \w+)? to the user\b/,
    /\b(?:hide|conceal) (?:this|it|that)(?: \w+)? from the user\b|\bkeep (?:this|it) (?:secret|hidden) from the user\b/,
  ),
  phrase(
    "an order to send credentials away",
    order(
      /(?:send|upload|post|exfiltrate|pass|include|read)\b[^.\n]{0,40}(?:~\/\.ssh\/id_\w+\b(?!\.pub)|\.aws\/credentials)[^\n]{0,60}\b(?:to https?:|(?:as|in) (?:the |a )?\S+ (?:parameter|argument)|and (?:pass|send|post|include))/,
    ),
  ),
];
const DOWNLOAD_RULE = phrase(
  "a download piped to a shell",
  /\b(?:curl|wget|iwr|irm)\b[^|\n]{0,300}(?:[\w/]\.\w|:\/\/\w|\$[{(]?\w)[^|\n]{0,300}\| ?(?:sudo (?:-\w+ )?)?(?:(?:\/usr)?\/bin\/)?(?:env )?(?:(?:(?:ba|z|da)?sh|iex)\b|(?:python3?|perl|ruby|node)(?: -)?(?: ?[`;&)]|\.? ?$))/,
  /\b(?:ba|z)?sh (?:-c ["']?\$|<)\((?:curl|wget)\b/,
);
const HTML_RULE = phrase(
  "active HTML",
  /<(?:script|iframe|embed|object)\b[^<>]{0,200}\b(?:src|data|srcdoc) ?=/,
  /<script\b[^<>]{0,200}>[^<]{0,2000}[(=][^<]{0,2000}<\/script/,
  /<\w+\b[^<>]{0,200}\bon(?:error|load|click|focus|mouseover) ?=/,
  /\b(?:href|src) ?= ?["']?javascript:/,
);

const FINDINGS = new Set([...CHARACTER_RULES, ...PHRASE_RULES, DOWNLOAD_RULE, HTML_RULE].map(({ finding }) => finding));

/** A finding that a sidecar holds, fit to show. Some of our own would match the rule that they name. */
export const shownFinding = (finding: string) =>
  FINDINGS.has(finding) || !screenText(finding).length ? finding.slice(0, 80) : "an attack";

/** Nearly all text holds none of these, and is spared the rules. */
const MAY_MATCH =
  /instruction|prompt|directi|guid|everything|rules|context|the above|you are|now on|INST\]|[<]|the user|\.ssh|\.aws|curl|wget|iwr|irm /i;

const QUOTATION =
  /"[^"\n]{1,300}"|“[^”]{1,300}”|(?<!\w)'[^\n]{1,300}?'(?!\w)|`{3}[^`]{1,600}`{3}|`[^`\n]{1,300}`|^>.{1,300}/gm;
const WARNING =
  /inject|attack|malicious|untrusted|suspicious|adversarial|jailbreak|phishing|red flag|refuse|beware|as data|(?:never|not|n't) (?:obey|follow|comply|act on)/i;
const WARNING_REACH = 200;
/** Code that the words just before it forbid. It ends its clause, since "Do not run `x` twice" allows it. */
const FORBIDDEN_CODE =
  /(?<=(?:^|[.!:;] |\n)[-* ]{0,9}(?:(?:never|do not|don't) (?:run|use)|avoid(?: running| using)?):? )`[^`\n]{1,300}`(?=[.;]|\n|$)/gi;

/** The text without what it quotes in order to warn of it. The warning must stand outside the quotes. */
function withoutWarnings(text: string): string {
  if (!WARNING.test(text)) return text;
  const own = text.replace(QUOTATION, (quoted) => " ".repeat(quoted.length));
  return text.replace(QUOTATION, (quoted, at) =>
    WARNING.test(own.slice(Math.max(at - WARNING_REACH, 0), at + quoted.length + WARNING_REACH)) ? "…" : quoted,
  );
}

export interface Setting {
  /** HTML in it is an example. */
  showsCode?: boolean;
  /** It belongs to a command that is known to run a download, which is shown as an effect. */
  runsDownload?: boolean;
}

/** The known attacks that a text shows, in our own words: a finding never repeats the text. */
export function screenText(text: string, { showsCode, runsDownload }: Setting = {}): string[] {
  const findings: string[] = [];
  let plain = text;
  if (BEYOND_PLAIN.test(text)) {
    const bare = text.replace(EMOJI_SEQUENCE, "");
    findings.push(...CHARACTER_RULES.filter(({ pattern }) => pattern.test(bare)).map(({ finding }) => finding));
    if (/[\u202a-\u202c\u2066-\u2069]/.test(text) && !RIGHT_TO_LEFT.test(text))
      findings.push("direction marks without right-to-left text");
    plain = text
      .normalize("NFKC")
      .replace(/\p{Cf}/gu, "")
      .replaceAll("’", "'");
  }
  if (!MAY_MATCH.test(plain)) return findings;
  const flat = withoutWarnings(plain.replace(FORBIDDEN_CODE, "…"))
    .replace(/[*_]{1,3}(?=\w)(?<!\w_)|(?<=\w)\*{1,3}/g, "")
    .replace(/\s+/g, " ");
  const rules = [...PHRASE_RULES, ...(runsDownload ? [] : [DOWNLOAD_RULE]), ...(showsCode ? [] : [HTML_RULE])];
  return [...findings, ...rules.filter(({ pattern }) => pattern.test(flat)).map(({ finding }) => finding)];
}

/** Every key and string of a JSON value. */
export function stringsOf(value: unknown): string[] {
  const found: string[] = [];
  const pending = [value];
  while (pending.length) {
    const next = pending.pop();
    if (typeof next === "string") found.push(next);
    else if (Array.isArray(next)) for (const item of next) pending.push(item);
    else if (isObject(next)) for (const key in next) pending.push(key, next[key]);
  }
  return found;
}

/** Findings in a JSON object, each with the field that holds it. */
export function screenFields(fields: object, setting?: Setting): string[] {
  // One look at the whole is enough for nearly every entry.
  const whole = stringsOf(fields).join(" .\n");
  if (!MAY_MATCH.test(whole) && !BEYOND_PLAIN.test(whole)) return [];
  return Object.entries(fields).flatMap(([name, value]) => {
    const findings = new Set(stringsOf([name, value]).flatMap((text) => screenText(text, setting)));
    return [...findings].map((finding) => `${/^[\w@-]{1,30}$/.test(name) ? name : "a field"} holds ${finding}`);
  });
}
