import { testCommands } from "../../support/tasks.js";

testCommands("Procfile", [
  [
    "a process keeps running, and a release step ends",
    "# old: gone\nworker: bundle exec sidekiq\nrelease: bundle exec rake db:migrate\n",
    ["bundle exec sidekiq +keeps-running", "bundle exec rake db:migrate"],
  ],
  [
    "a variable needs a shell",
    { "api/Procfile.dev": "web: ./serve --port $PORT\n" },
    ["sh -c './serve --port $PORT' @api +keeps-running"],
  ],
  ["a buildpack's program is not on a contributor's machine", "web: vendor/bin/heroku-php-apache2 public/\n", []],
]);
