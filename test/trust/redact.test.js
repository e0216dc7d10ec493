import { expect, test } from "vitest";
import { redactText } from "../../src/trust/redact.ts";

test.each([
  "load --password   hunter2",
  "login -u admin -p hunter2",
  'curl -d "{\\"password\\": \\"hunter2\\"}"',
  `psql -c "CREATE ROLE a PASSWORD 'hunter2'"`,
  `mysql -e "CREATE USER a IDENTIFIED BY 'hunter2'"`,
  "migrate root:hunter2@tcp(db)/app",
  "aws configure set aws_secret_access_key hunter2",
  "npm config set //example.com/:_authToken hunter2",
  "keytool -storepass hunter2",
  'run {{.PASSWORD | default "hunter2"}}',
  "DB_PASSWORD=ab,hunter2 run",
  'docker run -e "DB_PASSWORD=ab,hunter2" web',
  "docker run -e 'DB_PASSWORD=ab hunter2' web",
  "docker run --env=DB_PASSWORD=ab,hunter2 web",
  'sh -c "DB_PASSWORD=ab,hunter2 run"',
  `ssh web "sh -c 'login -u admin -p hunter2'"`,
  'load "--password" "hunter2"',
  "login --user=admin -p hunter2",
  "sqlcmd -U sa -P hunter2",
  "redis-cli -a hunter2",
  "aws configure set --profile shop aws_secret_access_key hunter2",
  "git config --global github.token hunter2",
  `psql -c "alter user a with password 'hunter2'"`,
  `mysql -e "create user a identified by 'hunter2'"`,
  `mysql -e "SET PASSWORD FOR a = 'hunter2'"`,
  'sqlplus "CREATE USER a IDENTIFIED BY hunter2"',
  'run {{env "PASSWORD" | default "hunter2"}}',
  'run {{env.TOKEN | default(value="hunter2")}}',
  "run #{ENV['TOKEN'] || 'hunter2'}",
  "run $(or $(TOKEN),hunter2)",
  "run ${DB_PASSWORD-hunter2}",
  "run --password ${WORD:-hunter2}",
])("%s loses its secret", (line) => expect(redactText(line, { isCommand: true })).not.toContain("hunter2"));

test.each(["docker run -u app -p 80:80 web", 'load --password "$PASSWORD"', "mkdir -p build"])("%s is kept", (line) =>
  expect(redactText(line, { isCommand: true })).toBe(line),
);
