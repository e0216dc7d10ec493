import { Option } from "commander";
import { type Definition, examples, jsonOption, wholeNumber } from "../options.ts";
import type { VerifyFlags } from "../verify-run.ts";

export const define: Definition = (command) =>
  command
    .description(
      "Say whether each entry of a catalog, or one signed statement about it (an attestation), can be trusted. It exits 1 on SUSPECT or UNSUPPORTED.",
    )
    .addOption(
      new Option("--catalog <file>", "a catalog, with its sidecar if it has one").conflicts(["url", "attestation"]),
    )
    .addOption(
      new Option("--url <address>", "a site or registry; only this can give an entry VERIFIED").conflicts(
        "attestation",
      ),
    )
    .option(
      "--token <token>",
      "for --url (default: $ARD_REGISTRY_TOKEN, if the address is $ARD_REGISTRY_URL or loopback)",
    )
    .option("--attestation <file>", "a signed attestation")
    .option("--jwks <file-or-url>", "the issuer's keys, for --attestation")
    .option("--max-age-days <days>", "how old an attestation may be", wholeNumber(0, 1e6), 90)
    .option("--quiet", "list flagged entries only")
    .addOption(jsonOption())
    .addHelpText("after", examples("ard-verify --catalog ai-catalog.json", "ard-verify --url https://example.com"))
    .action(async (flags: VerifyFlags) => (await import("../verify-run.ts")).runVerify(flags));
