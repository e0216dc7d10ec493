import { expect, test } from "vitest";
import { copyOf } from "../../support/files.js";
import { argumentsOf, argvOf, interfacesOf } from "../../support/interfaces.js";
import { scanOf } from "../../support/plugins.js";

test("the fixture is listed in full", async () => {
  expect(await interfacesOf(copyOf("plugins/go"))).toMatchInlineSnapshot(`
    {
      "go run ./cmd/depot": [
        "Keep track of the parcels in a depot",
        "-c,--config=string (depot.yaml)",
        "parcel send --to=string!",
        "parcel send -w,--weight=integer (2)",
        "parcel send --tracked=boolean (true)",
        "parcel send --label=string…",
        "parcel send <id>!",
      ],
      "go run ./tools/labels": [
        "Labels prints a sheet of address labels.",
        "-n=integer (1)",
        "-border=boolean (true)",
        "-font=string (mono)",
        "<args>…",
      ],
    }
  `);
});

test.each([
  [
    "pflag",
    'pflag.CountP("verbose", "v", "")\npflag.StringSlice("tag", []string{"a"}, "")\npflag.Parse()',
    ["-v,--verbose", "--tag=string… (a)"],
  ],
  ["a name that is worked out", 'flag.String(os.Getenv("N"), "", "")\nflag.Parse()', ["…"]],
  [
    "flag sets under a switch",
    'switch os.Args[1] {\ncase "up":\nfs := flag.NewFlagSet("up", 0)\nfs.Int("n", -1, "")\nfs.Parse(os.Args[2:])\n}',
    ["up -n=integer (-1)", "…"],
  ],
  [
    "a command that is handed to another module",
    'c := &cobra.Command{Use: "x"}\nother.Bind(c.Flags())\nc.Execute()',
    ["…"],
  ],
  [
    "subcommands in a list",
    'c := &cobra.Command{Use: "x"}\nfor _, n := range []string{"a", "b"} {\nc.AddCommand(&cobra.Command{Use: n + " FILE...", Args: cobra.MinimumNArgs(1)})\n}\nc.Execute()',
    ["a <file>!…", "b <file>!…"],
  ],
  ["a secret default", 'flag.String("api-token", "s3cr3t-Value-991", "")\nflag.Parse()', ["-api-token=string"]],
  [
    "a function that calls itself",
    'var walk func()\nwalk = func() { walk(); walk() }\nwalk()\nflag.Bool("x", false, "")\nflag.Parse()',
    ["-x"],
  ],
])("%s", async (_, source, expected) => {
  const imports = ["flag", "os", "github.com/spf13/cobra", "github.com/spf13/pflag", "example.org/other"];
  const main = `package main\n\n${imports.map((path) => `import "${path}"\n`).join("")}\nfunc main() {\n${source}\n}\n`;
  expect(await argumentsOf({ "go.mod": "module x\n", "main.go": main }, "go run .")).toEqual(expected);
});

test("a command line", async () => {
  const { records } = await scanOf(copyOf("plugins/go"));
  const record = Object.values(records).find(({ invoke }) => invoke.includes("depot"));
  expect(argvOf(record, { id: "-1", to: "Ann", tracked: false }, "parcel send").join(" ")).toBe(
    "go run ./cmd/depot parcel send --to Ann --tracked=false -- -1",
  );
});

test("a subcommand does not take its parent's local flags", async () => {
  const main = `package main\nimport "github.com/spf13/cobra"\nfunc main() {
    c := &cobra.Command{Use: "x", Run: run}
    c.Flags().Bool("own", false, "")
    c.AddCommand(&cobra.Command{Use: "sub"})
    c.Execute()\n}\n`;
  const [record] = Object.values((await scanOf({ "go.mod": "module x\n", "main.go": main })).records);
  expect(argvOf(record, { own: true })).toContain("--own");
  expect(() => argvOf(record, { own: true }, "sub")).toThrow("unknown");
});

test.each([
  'var password string\nflag.StringVar(&password, "p", "hunter2", "login")',
  'apiToken := flag.String("t", "hunter2", "login")',
  'flag.String("s", getenv("STRIPE_KEY", "hunter2"), "account")',
])("the default in %s is a secret", async (code) => {
  const helper = "func getenv(key, fallback string) string { return fallback }";
  const { records } = await scanOf({
    "go.mod": "module a\n",
    "main.go": `package main\nimport "flag"\n${helper}\nfunc main() {\n${code}\nflag.Parse()\n}\n`,
  });
  expect(records["cli:a"].arguments.map((argument) => argument.default)).toEqual([undefined]);
});
