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
])("%s loses its secret", (line) => expect(redactText(line, { isCommand: true })).not.toContain("hunter2"));

test.each(["docker run -u app -p 80:80 web", 'load --password "$PASSWORD"', "mkdir -p build"])("%s is kept", (line) =>
  expect(redactText(line, { isCommand: true })).toBe(line),
);
