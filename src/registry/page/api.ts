import { asObject, asText } from "../../util/json.ts";
import { currentToken } from "./token.ts";

/** A request that gave no usable reply. Its message is for the reader. */
export class Failure extends Error {
  /** Absent where nothing answered. */
  readonly status: number | undefined;

  constructor(message: string, status?: number) {
    super(message);
    this.status = status;
  }

  /** The same request may succeed later, unlike one that the registry has refused. */
  get isTemporary(): boolean {
    return this.status === undefined || this.status >= 500;
  }
}

const asSentence = (text: string) =>
  text.replace(/^[a-z]+(?= )/, (word) => word.charAt(0).toUpperCase() + word.slice(1)).replace(/\.?$/, ".");

export async function get<Reply>(path: string, signal: AbortSignal): Promise<Reply> {
  const token = currentToken();
  const response = await fetch(path, { signal, headers: token ? { authorization: `Bearer ${token}` } : {} }).catch(
    () => {
      throw new Failure("The registry gave no answer. It may be stopped, or you may be offline.");
    },
  );
  const { ok, status } = response;
  const reply = asObject(await response.json().catch(() => undefined));
  if (ok && (reply.revision ?? reply.sources)) return reply as Reply;
  const message = asText(reply.errorCode) && asText(reply.message);
  if (message) throw new Failure(asSentence(message), status);
  // A proxy answers in the registry's place.
  throw new Failure(
    ok
      ? "Something other than the registry answered, such as a login page."
      : `The registry cannot be reached: a server on the way answered with error ${status}.`,
    status === 401 ? status : undefined,
  );
}
