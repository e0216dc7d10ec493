// The configs of nginx, Caddy and IIS. Their rules are not followed, so one that keeps anybody out is left to the owner.
import { readProjectRules } from "./config-files.ts";
import { type AccessRule, type Deployment, opaqueRule } from "./rule.ts";

/** For each config, what asks for a login, turns visitors away by their address, or keeps search engines out. */
const RESTRICTIONS: [names: string[], restricts: RegExp][] = [
  [
    ["nginx.conf", "default.conf", "nginx/nginx.conf", "nginx/default.conf"],
    /\b(auth_(basic|request|jwt)\s+(?!off\b)\S|allow\s+[\d:]|x-robots-tag\b.*\b(noindex|none)\b)/i,
  ],
  [["Caddyfile"], /\b(basic_?auth|forward_auth|authorize|remote_ip|client_ip)\b|x-robots-tag\b.*\b(noindex|none)\b/i],
  [["web.config", "Web.config"], /<(authorization|ipSecurity|basicAuthentication|windowsAuthentication)\b/i],
];

export const readOwnServerRules = (deployment: Deployment): AccessRule[] =>
  RESTRICTIONS.flatMap(([names, restricts]) =>
    readProjectRules(deployment, names, ({ name, text }) =>
      restricts.test(text.replace(/^\s*#.*/gm, "")) ? [opaqueRule(name)] : [],
    ),
  );
