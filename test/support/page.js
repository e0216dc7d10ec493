import { request as forward } from "node:http";
import { eventually } from "./commands.js";
import { serve } from "./http.js";
import { browse } from "./tools.js";

export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

/** Opens the registry's page. `texts` waits for the texts of what a selector finds. */
export async function pageAt(url, options) {
  const browser = await browse(options);
  const { page } = browser;
  page.setDefaultTimeout(30_000);
  await page.goto(url);
  const texts = (selector) => eventually(() => page.locator(selector).allTextContents());
  return {
    ...browser,
    texts,
    rows: () => texts("#results strong"),
    press: (name) => page.getByRole("button", { name }).first().click(),
  };
}

/** A proxy before a registry. Its `meddle` may answer in the registry's place, or call `pass` later or never. */
export async function proxyTo(url) {
  const proxy = { target: url };
  function route(request, response) {
    const pass = () =>
      request.pipe(
        forward(proxy.target + request.url, { method: request.method, headers: request.headers }, (reply) =>
          reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
        ).on("error", () => response.destroy()),
      );
    return proxy.meddle ? proxy.meddle({ request, response, pass }) : pass();
  }
  return Object.assign(proxy, await serve(new Proxy({}, { get: () => route })));
}
