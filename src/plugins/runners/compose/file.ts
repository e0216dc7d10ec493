import { asArray, asObject, asStrings, asText } from "../../../util/json.ts";
import { parseYaml } from "../../../util/yaml.ts";
import { commandText } from "../shared/task-lines.ts";

/** What one file says of a service. A later file may add to it. */
export interface Service {
  name: string;
  image?: string;
  isBuilt?: true;
  /** It takes its settings from a service elsewhere. */
  isExtension?: true;
  /** It starts only when it, or one of its profiles, is named. */
  hasProfiles?: true;
  port?: string;
  script?: string;
  needs: string[];
}

export interface ComposeFile {
  services: Service[];
  includes: string[];
}

function hostPort(port: unknown): string | undefined {
  const { published } = asObject(port);
  const written = published === undefined ? String(port) : `${published}:0`;
  return /^[\d.:]+$/.test(written) ? written.split(":").at(-2) : undefined;
}

export async function readComposeFile(text: string): Promise<ComposeFile> {
  const { services, include } = await parseYaml(text);
  return {
    services: Object.entries(asObject(services)).map(([name, given]) => {
      const { image, build, ports, command, profiles, extends: base, depends_on: needs } = asObject(given);
      return {
        name,
        image: asText(image)?.replace(/@.*|\$\{[^}]*\}/g, ""),
        isBuilt: build ? true : undefined,
        isExtension: base ? true : undefined,
        hasProfiles: asArray(profiles).length ? true : undefined,
        port: asArray(ports).map(hostPort).find(Boolean),
        script: commandText(command) || undefined,
        needs: Array.isArray(needs) ? asStrings(needs) : Object.keys(asObject(needs)),
      };
    }),
    includes: asArray(include).flatMap((each) => asStrings(asObject(each).path ?? each)),
  };
}
