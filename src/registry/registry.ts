import type { RequestListener } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { Finder } from "../finder/finder.ts";
import { openBlender } from "../finder/open.ts";
import { listen } from "../net/listen.ts";
import { createApp } from "./app.ts";
import { refuseMalformed } from "./guards.ts";
import { type RegistryFlags, settle } from "./settings.ts";
import { Sources } from "./sources/sources.ts";

/** Starts the registry. `log` gets a line for each request, which never holds a query or a header. */
export async function startRegistry(
  flags: RegistryFlags,
  warn: (message: string) => void,
  log?: (line: string) => void,
) {
  const settings = await settle(flags, warn);
  const sources = new Sources(settings, warn);
  const finder = new Finder(sources, await openBlender(flags));
  const app = createApp(finder, sources, settings, (error) => warn(String(error.stack)));
  const answer = getRequestListener(app.fetch, { hostname: "localhost", errorHandler: refuseMalformed });
  const listener: RequestListener = (request, response) => {
    const started = performance.now();
    if (log)
      response.on("close", () =>
        log(
          `${request.method} ${request.url?.split("?")[0]?.slice(0, 200)} ${response.statusCode} ${Math.round(performance.now() - started)} ms`,
        ),
      );
    void answer(request, response);
  };
  try {
    await sources.start();
    await finder.warmUp();
    const { url, drain } = await listen(listener, flags.host, flags.port);
    return {
      url,
      ...(await sources.health()),
      needsToken: settings.token !== undefined,
      stop: () => drain().then(() => finder.close()),
    };
  } catch (error) {
    finder.close();
    throw error;
  }
}
