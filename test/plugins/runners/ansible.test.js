import { expect, test } from "vitest";
import { tasksByCommand } from "../../support/projects.js";
import { testCommands } from "../../support/tasks.js";

const play = (hosts) => `---\n- name: Set up\n  hosts: ${hosts}\n  vars:\n    key: !vault |\n      00\n`;
const DEPLOYS = "+pushes-or-deploys +uses-network";

testCommands("site.yml", [
  [
    "playbooks near a config, less those that another imports",
    {
      "ops/ansible.cfg": "[defaults]\n",
      "ops/setup.yml": "- import_playbook: playbooks/inner.yml\n",
      "ops/playbooks/inner.yml": play("all"),
      "ops/playbooks/reset.yml": play("all"),
      "ops/requirements.yml": "- name: a.role\n",
      "ops/roles/web/tests/site.yml": play("all"),
    },
    [
      `ansible-playbook setup.yml @ops ${DEPLOYS}`,
      `ansible-playbook playbooks/reset.yml @ops ${DEPLOYS} +destroys-data`,
    ],
  ],
  ["a file of that name that is no playbook", "title: A site\nhosts: [a]\n", []],
  [
    "a check of a playbook deploys nothing",
    { "site.yml": play("all"), Makefile: "try:\n\tansible-playbook -i hosts.yml site.yml --check\n" },
    [`ansible-playbook site.yml ${DEPLOYS}`, "make try +uses-network"],
  ],
]);

test.each([
  ["is required", { "site.yml": play("all") }, true],
  ["may come from the config", { "site.yml": play("all"), "ansible.cfg": "[defaults]\ninventory = hosts\n" }, false],
  ["is not needed for this machine", { "site.yml": play("localhost") }, false],
])("the inventory %s", async (_, files, isRequired) => {
  const {
    description,
    arguments: [inventory],
  } = (await tasksByCommand(files))["ansible-playbook site.yml"];
  expect([description, inventory.name, inventory.required ?? false]).toEqual([
    "Run the playbook: Set up.",
    "--inventory",
    isRequired,
  ]);
});
