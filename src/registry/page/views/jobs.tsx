import type { Job } from "../../../catalog/record.ts";
import type { PageJob } from "../../page-data/replies.ts";
import { NO_ENTRY } from "../address.ts";
import type { State } from "../state.ts";
import { EffectBadges } from "./effects.tsx";
import { Copyable, Link } from "./parts.tsx";

const LABELS: Record<Job, string> = {
  install: "Install",
  build: "Build",
  test: "Test",
  "test-one": "Test one file",
  lint: "Lint",
  format: "Format",
  typecheck: "Check types",
  dev: "Run locally",
  migrate: "Migrate",
};

function JobItem({ job: { job, run, cwd, after, effects, source, identifier, command } }: { job: PageJob }) {
  const facts = [cwd && `Run it in ${cwd}.`, after && `First run ${after.join(", then ")}.`, `From ${source}`];
  return (
    <li>
      <b>{identifier ? <Link to={{ ...NO_ENTRY, entry: identifier, command }}>{LABELS[job]}</Link> : LABELS[job]}</b>
      <div>
        <Copyable text={run} label={`Copy ${run}`} />
        <EffectBadges effects={effects} />
        <small>{facts.filter(Boolean).join(" ")}</small>
      </div>
    </li>
  );
}

/** How the chosen repository is installed, built and tested. */
export function Jobs({ state: { pages } }: { state: State }) {
  const { repository, rows } = pages[0]?.reply?.jobs ?? {};
  if (!rows?.length) return null;
  return (
    <details id="jobs" open>
      <summary>Everyday jobs of {repository}</summary>
      <ul>
        {rows.map((job) => (
          <JobItem key={[job.job, job.cwd, job.run].join()} job={job} />
        ))}
      </ul>
    </details>
  );
}
