// A stand-in for launchctl. A file in ~/loaded is a loaded job, and other files in the home folder switch faults on.
const fs = require("node:fs");
const { basename, join } = require("node:path");

const [verb, target, plist] = process.argv.slice(2);
const [, uid, label] = target.split("/");
const inHome = (...path) => join(process.env.HOME, ...path);
const isOn = (fault) => fs.existsSync(inHome(fault));

function fail(status, message) {
  console.error(message);
  process.exit(status);
}

if (!target.startsWith("gui/") || Number(uid) !== process.getuid() || isOn("logged-out")) fail(112, "No such domain");
fs.mkdirSync(inHome("loaded"), { recursive: true });
if (verb === "bootstrap") {
  const job = inHome("loaded", basename(plist, ".plist"));
  if (label || isOn("refuses") || fs.existsSync(job) || fs.statSync(plist).mode & 0o022) fail(5, "Bootstrap failed: 5");
  fs.copyFileSync(plist, job);
} else if (verb === "print" || verb === "bootout") {
  if (label && !fs.existsSync(inHome("loaded", label))) fail(113, "No such service");
  // A job that is being stopped is listed once more.
  if (verb === "bootout") fs.writeFileSync(inHome("stopping"), "");
  else if (label && isOn("stopping")) for (const path of ["stopping", `loaded/${label}`]) fs.rmSync(inHome(path));
} else if (verb !== "enable") fail(64, "Unknown subcommand");
