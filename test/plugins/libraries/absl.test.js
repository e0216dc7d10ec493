import { testPrograms } from "../../support/programs.js";

testPrograms("scripts/tool.py", [
  [
    "flags, also those of an imported module",
    {
      "common.py": `from absl import flags
flags.DEFINE_integer("seed", 0, "The seed.")
`,
      "train.py": `from absl import app, flags
import common
flags.DEFINE_string("name", None, "Its name.", short_name="n")
flags.DEFINE_enum("mode", "a", ["a", "b"], "The mode.")
flags.DEFINE_bool("fast", True, "Hurry.")
flags.mark_flag_as_required("name")
def main(_): print(flags.FLAGS.name, flags.FLAGS.mode, flags.FLAGS.fast, flags.FLAGS.seed)
if __name__ == "__main__":
    app.run(main)
`,
    },
    [
      "-n,--name=string! # Its name.",
      "--mode=string [a|b] (a) # The mode.",
      "--fast,--nofast (true) # Hurry.",
      "--seed=integer (0) # The seed.",
      "--flagfile=",
      "--verbosity=",
      "--log_dir=",
      "--logtostderr",
      "--alsologtostderr",
    ],
  ],
]);
