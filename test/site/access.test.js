// A page that the host keeps from the public is not copied to an open address.
import { join } from "node:path";
import { expect, test } from "vitest";
import { ard } from "../support/commands.js";
import { contentsOf, folderWith, write } from "../support/files.js";
import { published } from "../support/site.js";

const page = (title, text) => `<title>${title}</title><main><p>${text}</main>`;
const SITE = {
  "dist/index.html": page("Home", "Welcome"),
  "dist/blog/open.html": page("Open", "For everyone"),
  "dist/members/index.html": page("Classified", "Classified list"),
  "dist/members/plan.html": page("Classified", "Classified plan"),
};
const MEMBERS = ["members/index.html", "members/plan.html"];
const HANDLER = "export const onRequest = ({ next }) => next();";
const noindex = [{ key: "X-Robots-Tag", value: "noindex" }];

async function publish(files, ...flags) {
  const project = folderWith({ ...SITE, ...files });
  return published(flags, join(project, "dist"), project);
}

const copiesIn = (dist) =>
  JSON.stringify(Object.entries(contentsOf(dist)).filter(([path]) => !/\.html$|webmcp/.test(path)));

test.each([
  ["dist/_headers", "/members/*\r\n  Basic-Auth: ann:pass\r\n"],
  ["dist/_headers", "https://notes.example/members/*\n  x-robots-tag: googlebot: none"],
  [
    "dist/_headers",
    "/*\n  X-Robots-Tag: noindex\n/\n  ! X-Robots-Tag\n/index*\n  ! X-Robots-Tag\n/blog/*\n  ! X-Robots-Tag\n/ard/*\n  ! X-Robots-Tag",
  ],
  ["_headers", "/:section/plan\n  Basic-Auth: a:b\n/members/\n  Basic-Auth: a:b"],
  ["dist/_redirects", "/members/* 200! Role=admin\n/members/* /login 401!"],
  ["dist/_redirects", "/members/*  /members/:splat  200!  Role=admin,editor"],
  ["dist/_redirects", "/ / 200\n/Members/* /404.html 404!"],
  ["dist/_redirects", "/members/* /members/:splat 200! Cookie=paid\n/members/* /join 302!"],
  ["netlify.toml", '[[redirects]]\nfrom = "/members/*"\nforce = true\nstatus = 200\nconditions = { Role = ["admin"] }'],
  ["netlify.toml", '[[headers]]\nfor = "/members/*"\n[headers.values]\nBasic-Auth = "a:b"'],
  ["netlify.toml", '[[edge_functions]]\nfunction = "auth"\npath = "/members/*"'],
  ["netlify/edge-functions/auth.ts", 'export const config: Config = { path: ["/members/*"], onError: fallback };'],
  ["netlify/edge-functions/auth/index.js", 'export const config = { pattern: "^/members(/.*)?$" };'],
  ["netlify/functions/gate.mts", 'export const config = { path: "/members/:rest*" } satisfies Config;'],
  ["functions/members/_middleware.js", HANDLER],
  ["functions/members/[[path]].ts", "export async function onRequestGet() {}"],
  ["wrangler.jsonc", { main: "worker.js", assets: { run_worker_first: ["/members/*", "!/members/*.css"] } }],
  ["dist/.assetsignore", "members"],
  ["middleware.ts", 'export default () => {};\nexport const config = { matcher: "/members/:path*" };'],
  ["vercel.json", { headers: [{ source: "/members/(.*)", headers: noindex }] }],
  [
    "vercel.json",
    { redirects: [{ source: "/members/:rest*", missing: [{ type: "cookie", key: "id" }], destination: "/" }] },
  ],
  ["vercel.json", { routes: [{ src: "/members/.*", status: 401, dest: "/401.html" }] }],
  ["vercel.json", { routes: [{ src: "/members/.*", mitigate: { action: "deny" } }] }],
  ["vercel.json", { proxy: { entrypoint: "src/gate.ts", matcher: "/members/:path*" } }],
  [".vercelignore", "dist/members/"],
  ["firebase.json", { hosting: { public: "dist", ignore: ["**/.*", "members/**"] } }],
  ["firebase.json", { hosting: [{ public: "dist", headers: [{ source: "/members{,/**}", headers: noindex }] }] }],
  ["firebase.json", { hosting: { redirects: [{ regex: "/members/(?P<rest>.*)", destination: "/login" }] } }],
  ["dist/staticwebapp.config.json", { routes: [{ route: "/members*", allowedRoles: ["authenticated"] }] }],
  ["dist/members/.htaccess", "AuthType Basic\nAuthUserFile /etc/users\nRequire valid-user"],
  ["dist/members/.htaccess", "Order deny,allow\r\nDeny from all\r\nAllow from 10.0.0.0/8"],
  [
    "dist/members/.htaccess",
    '<IfModule mod_headers.c>\nHeader always set X-Robots-Tag "noindex, nofollow"\n</IfModule>',
  ],
  ["dist/members/.htaccess", '<FilesMatch "\\.html$">\nRequire ip 10.0\n</FilesMatch>'],
  ["dist/members/.htaccess", "RewriteRule .* gate.php [L]"],
  ["dist/.htaccess", "RewriteRule ^members/ - [F,L]"],
  [
    "dist/.htaccess",
    "RewriteCond %{REQUEST_URI} ^/members\nRewriteCond %{HTTP_COOKIE} !id=\nRewriteRule .* /login [R]",
  ],
  ["dist/.htaccess", "Redirect 403 /members"],
  ["dist/robots.txt", "User-agent: *\nDisallow: /ard/\nDisallow: /members/"],
])("%s keeps its pages out of every copy, and they are named (%#)", async (file, content) => {
  const { dist, skipped, articles } = await publish({ [file]: content });
  const reason = expect.stringMatching(/_headers|_redirects|netlify|functions|wrangler|ignore|middleware|\.\w+$/);
  expect([skipped, articles]).toEqual([MEMBERS.map((path) => ({ path, reason })), 2]);
  expect(copiesIn(dist)).not.toMatch(/classifi/i);
});

test.each([
  ["dist/_headers", "https://:project.pages.dev/*\n  X-Robots-Tag: noindex\n/members/*\n  X-Robots-Tag: nofollow"],
  ["dist/_headers", "/*\n  Basic-Auth: all:staff"],
  ["dist/_redirects", "/members/* /index.html 200\n/* /404.html 404\n/ /de/ 302! Language=de"],
  [
    "dist/_redirects",
    "/members/plan.html /members/plan 301!\n/members /members/ 301\nhttps://old.example/* /:splat 301!",
  ],
  ["netlify.toml", '[[redirects]]\nfrom = "/members/*"\nto = "/elsewhere"'],
  ["netlify/functions/fallback.mjs", 'export const config = { path: "/*", preferStatic: true };'],
  ["functions/api/_middleware.js", HANDLER],
  ["functions/members/plan.js", "export const onRequestPost = () => {};"],
  ["functions/index.js", "exports.hello = functions.https.onRequest(() => {});"],
  ["wrangler.toml", 'main = "worker.js"\n[assets]\ndirectory = "dist"'],
  ["vercel.json", { redirects: [{ source: "/members/:name.html", destination: "/members/:name" }] }],
  [
    "vercel.json",
    { headers: [{ source: "/members/(.*)", has: [{ type: "host", value: "x.example" }], headers: noindex }] },
  ],
  ["vercel.json", { routes: [{ handle: "filesystem" }, { src: "/members/.*", status: 404 }] }],
  ["firebase.json", { hosting: { ignore: ["**/.*"], rewrites: [{ source: "/members/**", function: "app" }] } }],
  ["dist/.htaccess", '<FilesMatch "^\\.ht">\nRequire all denied\n</FilesMatch>\n# Require valid-user'],
  [
    "dist/.htaccess",
    "RewriteCond %{REQUEST_FILENAME} !-f\nRewriteRule . /index.php [L]\nRewriteRule ^(.*)\\.html$ /$1 [R=301]",
  ],
  ["dist/members/.htaccess", "<LimitExcept GET>\nRequire valid-user\n</LimitExcept>\nRequire all granted"],
])("%s keeps no page from anyone whom our copies would reach (%#)", async (file, content) => {
  expect(await publish({ [file]: content })).toMatchObject({ skipped: [], articles: 4 });
});

test.each([
  ["functions/_middleware.js", HANDLER],
  ["functions/[[path]].js", HANDLER],
  ["dist/_worker.js", "export default {}"],
  ["wrangler.toml", 'main = "worker.js"\n[assets]\nrun_worker_first = true'],
  ["middleware.js", "export default () => {};"],
  ["middleware.ts", 'export const config = { matcher: ["/((?!api|.*\\\\..*).*)"] };'],
  ["middleware.js", "export const config = { matcher: closedPaths };"],
  ["vercel.ts", "export const config = {};"],
  ["netlify/edge-functions/auth.js", 'export const config = { path: "/*" };'],
  ["netlify.toml", "[[redirects"],
  ["dist/.htaccess", '<If "%{REQUEST_URI} =~ /members/">\nRequire valid-user\n</If>'],
  ["dist/.htaccess", "SetEnvIf Request_URI ^/members closed\nDeny from env=closed"],
])("%s may protect any page, so nothing is written without the owner's word (%#)", async (file, content) => {
  const project = folderWith({ ...SITE, [file]: content });
  const before = contentsOf(project);
  const { status, stderr } = await ard(project, ["publish", "dist", "--url", "https://notes.example"]);
  expect([status, contentsOf(project)]).toEqual([1, before]);
  expect(stderr).toContain(file.replace("dist/", ""));
  expect(stderr).toContain("--assume-public");
  expect((await published(["--assume-public", "--exclude", "members"], join(project, "dist"), project)).articles).toBe(
    2,
  );
});

test("the owner's word on the whole site's middleware does not open a folder that has its own", async () => {
  const files = { "functions/_middleware.js": HANDLER, "functions/members/_middleware.js": HANDLER };
  const { skipped, again } = await publish({ ...files, "ard.config.yaml": "site:\n  assumePublic: true\n" });
  expect(skipped).toEqual(MEMBERS.map((path) => ({ path, reason: "behind functions/members/_middleware.js" })));
  expect((await again(["--public", "members/index.html"])).skipped.map(({ path }) => path)).toEqual([
    "members/plan.html",
  ]);
});

test("the owner's _routes.json tells which pages a worker runs for", async () => {
  const files = { "dist/_worker.js": "", "dist/_routes.json": { version: 1, include: ["/members/*"], exclude: [] } };
  expect((await publish(files)).skipped.map(({ path }) => path)).toEqual(MEMBERS);
});

test("rules are found beside the built folder, and under a sub-path, from wherever the command is run", async () => {
  const project = folderWith({
    ...SITE,
    "netlify.toml": '[[edge_functions]]\nfunction = "a"\npath = "/docs/members/*"',
  });
  const { skipped } = await published(["--url", "https://notes.example/docs/"], join(project, "dist"));
  expect(skipped.map(({ path }) => path)).toEqual(MEMBERS);
});

test("a page that becomes protected is taken out of what was published", async () => {
  const { dist, again } = await publish({});
  expect(copiesIn(dist)).toContain("Classified");
  write(dist, { _headers: "/members/*\n  Basic-Auth: a:b\n" });
  await again();
  expect(copiesIn(dist)).not.toMatch(/classifi/i);
  expect(contentsOf(dist)["members/plan.html"]).toBe(SITE["dist/members/plan.html"]);
});

test.each([
  ["nginx.conf", 'server { location /members/ { auth_basic "Members"; } }'],
  ["Caddyfile", ":80 {\n  basic_auth /members/* {\n    ann hash\n  }\n}"],
  ["dist/web.config", '<location path="members"><authorization><deny users="?"/></authorization></location>'],
])("a login in %s stops the run", async (path, text) => {
  const project = folderWith({ ...SITE, [path]: text });
  const { status, stderr } = await ard(project, ["publish", "dist", "--url", "https://notes.example"]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("--assume-public")]);
  expect(copiesIn(join(project, "dist"))).not.toContain("Classified");
});

test("a server's config that keeps nobody out stops nothing", async () => {
  expect((await publish({ "nginx.conf": '# auth_basic "Staging";\nserver { auth_basic off; }' })).articles).toBe(4);
});
