import { testTasks } from "../../support/tasks.js";

const PYTEST = "pytest -k=string -m=string -x,--exitfirst --lf <paths>… … # Run the Python tests.";

testTasks("pytest.ini", [
  ["pytest, once for a folder", { "pytest.ini": "[pytest]\n", "setup.cfg": "[tool:pytest]\n" }, [PYTEST]],
  ["a project without it", { "pyproject.toml": '[project]\nname = "a"\n' }, []],
  [
    "RSpec and PHPUnit",
    { ".rspec": "--color\n", "api/phpunit.xml.dist": "<phpunit/>" },
    ["bundle exec rspec <paths>… … # Run the Ruby tests.", "vendor/bin/phpunit @api <paths>… … # Run the PHP tests."],
  ],
]);
