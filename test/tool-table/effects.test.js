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
    "graphile-migrate reset --erase",
    "sea-orm-cli migrate fresh",
    'wrangler d1 execute app --local --command "DROP TABLE users"',
    "git checkout -- src",
    "git restore src",
    "git branch -D release",
    "etcdctl del --prefix a",
    "influx bucket delete -n metrics",
    "curl -X DELETE localhost:9200/products",
    "xargs redis-cli del",
    "multipass delete --purge vm",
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
    "vercel ./dist --prod",
    "wrangler d1 migrations apply app --remote",
    "surge dist example.surge.sh",
    "amplify push --yes",
    "rsync -avz dist/ deploy@example.com:/var/www",
    "scp -i id build.tgz example.com:/srv/",
    "rclone copy dist r2:site",
    "ko build ./cmd/app",
    "kubectl label nodes a role=b",
    "aws cloudformation deploy --stack-name a",
    "aws cloudfront create-invalidation --paths /a",
    "nixos-rebuild switch --target-host web",
    "pnpm -r publish",
    "python -m twine upload dist/*",
    "docker buildx build --push .",
    "aws s3 sync dist s3://site",
    "kubectl apply -f k8s",
    "ssh web 'git push'",
  ],
  "keeps-running": [
    "stripe listen --forward-to localhost:3000",
    "cloudflared tunnel run dev",
    "cloudflared tunnel --url localhost:3000",
    "cloud-sql-proxy a:b:c",
    "docker stats",
    "minio server data",
    "templ generate --watch",
    "dlv debug --headless",
    "ssh -N -L 5432:db:5432 bastion",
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
    "vercel --version",
    "vercel build --prod",
    "vercel --token $TOKEN env pull",
    "aws eks update-kubeconfig --name a",
    "aws deploy get-deployment",
    "aws lambda invoke --function-name delete-user out",
    "aws s3 sync --exclude a s3://site .",
    "gcloud deploy releases list",
    "cloudflared tunnel list",
    "docker stats --no-stream",
    "git restore --staged .",
    "git branch -d merged",
    "ko build --push=false .",
    "rsync -a --rsync-path 'sudo rsync' example.com:/a .",
    "scp -P 22 example.com:/a .",
    "ssh -fN -L 5432:db:5432 bastion",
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
  ["go test -c ./a", "Compile the tests", undefined],
  ["nox -s release", undefined, undefined],
])("%s is described as %j", (text, purpose, job) => {
  const { tool } = invocationsOf(text)[0];
  expect([tool.purposes[0], tool.job]).toEqual([purpose, job]);
});
