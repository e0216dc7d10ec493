import { expect, test } from "vitest";
import { VOCABULARY } from "../../src/plugins/all.ts";
import { parseShell } from "../../src/shell/parse.ts";
import { tableEffects } from "../../src/shell/step-effects.ts";

const TELLING = ["destroys-data", "keeps-running", "pushes-or-deploys", "runs-download"];
const invocationsOf = (text) => parseShell(text).flatMap((step) => VOCABULARY.invocations(step));
const effectsOf = (text) => {
  const all = invocationsOf(text).flatMap((invocation) => tableEffects(invocation, VOCABULARY));
  return TELLING.filter((effect) => all.includes(effect));
};

const COMMANDS = {
  "destroys-data": [
    "npx prisma migrate reset --force",
    "bin/rails db:drop db:create",
    "php artisan migrate:fresh --seed",
    "uv run python manage.py flush --no-input",
    "poetry run alembic -c a.ini downgrade base",
    "docker compose -f a.yml down -v",
    "docker volume rm data",
    'docker exec db psql -U app -c "DROP DATABASE shop"',
    "echo 'truncate users' | mysql shop",
    "redis-cli -n 2 FLUSHALL",
    "git reset --hard origin/main",
    "git clean -fdx",
    "sh -ec 'dropdb shop'",
    "for db in a b; do dropdb $db; done",
    "./gradlew :db:flywayClean",
  ],
  "destroys-data,pushes-or-deploys": [
    "terraform -chdir=infra destroy -auto-approve",
    "terraform apply -destroy",
    "$(KUBECTL) --context prod delete ns shop",
    "helm uninstall shop",
    "aws --profile prod rds delete-db-instance",
    "gcloud sql instances delete shop",
    "git push --force",
  ],
  "pushes-or-deploys": [
    "pnpm -r publish",
    "python -m twine upload dist/*",
    "docker buildx build --push .",
    "aws s3 sync dist s3://site",
    "kubectl apply -f k8s",
    "ssh web 'git push'",
  ],
  "keeps-running": [
    "vitest",
    "cross-env A=1 next dev",
    "tsc -w",
    "docker compose up",
    "concurrently 'vite' 'tsc'",
    "tail -f log",
    "node --watch a.js",
  ],
  "runs-download": [
    "curl -sSf https://example.com/i | sudo sh -s -- -y",
    'bash -c "$(wget -qO- https://example.com/i)"',
  ],
  "": [
    "npm publish --dry-run",
    "kubectl apply --dry-run=client -f a",
    "kubectl rollout status deploy/a",
    "terraform plan -destroy",
    "prisma migrate status",
    "docker compose down",
    "docker compose up -d",
    "docker compose run -d web rails server",
    "aws s3 cp s3://site/a .",
    "git clean -fdX",
    "vitest run",
    "vite & sleep 1",
    "timeout 5 vite",
    'echo "terraform destroy"',
    "command -v dropdb",
    "curl https://example.com/a | python -m json.tool",
    "ansible-playbook site.yml --check",
  ],
};

test.each(Object.entries(COMMANDS).flatMap(([effects, all]) => all.map((text) => [text, effects])))(
  "%s has the effects %j",
  (text, effects) => expect(effectsOf(text).join()).toBe(effects),
);

test.each([
  ["prettier --check .", "Check the formatting", "lint"],
  ["prettier -w .", "Format the code", "format"],
  ["tsc -b", "Run the TypeScript compiler", undefined],
  ["tsc --noEmit", "Check the types", "typecheck"],
  ["cargo +nightly fmt --all -- --check", "Check the formatting", "lint"],
  ["nox -s release", undefined, undefined],
])("%s is described as %j", (text, purpose, job) => {
  const { tool } = invocationsOf(text)[0];
  expect([tool.purposes[0], tool.job]).toEqual([purpose, job]);
});
