import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { cacheFolder } from "../../util/cache.ts";
import { reasonOf } from "../../util/errors.ts";
import { statOf } from "../../util/files.ts";

export interface EmbedRequest {
  id: number;
  texts: string[];
}
export type EmbedReply = { id: number; vectors: Float32Array[] } | { id: number; error: string };

type Extractor = (text: string, options: object) => Promise<{ data: Float32Array }>;

const [runtime = "", model = ""] = process.argv.slice(2);

async function load(): Promise<Extractor> {
  const { env, pipeline } = createRequire(import.meta.url)(runtime);
  const isFolder = statOf(model)?.isDirectory() === true;
  Object.assign(env, {
    cacheDir: join(cacheFolder(), "models"),
    allowLocalModels: isFolder,
    allowRemoteModels: !isFolder,
    localModelPath: dirname(model),
  });
  if (process.env.HF_ENDPOINT) env.remoteHost = process.env.HF_ENDPOINT;
  const open = (dtype: string) => pipeline("feature-extraction", isFolder ? basename(model) : model, { dtype });
  // The 8-bit file is a quarter of the size and ranks as well, but not every model has one.
  return open("q8").catch(() => open("fp32"));
}

const extractor = load();
extractor.catch(() => {});

process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
process.on("message", async ({ id, texts }: EmbedRequest) => {
  try {
    const embed = await extractor;
    const vectors: Float32Array[] = [];
    // One at a time: in a batch, a quantized model's vectors depend on their neighbours.
    for (const text of texts)
      vectors.push(Float32Array.from((await embed(text, { pooling: "mean", normalize: true })).data));
    process.send?.({ id, vectors });
  } catch (error) {
    process.send?.({ id, error: reasonOf(error) });
  }
});
