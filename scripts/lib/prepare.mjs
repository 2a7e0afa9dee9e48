import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./run.mjs";

/**
 * Installs the dependencies, unless those of this lock file are there already.
 * @returns {void}
 */
export function install() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 20)) {
    console.error(`Crosscheck needs Node 20.20 or later, and this is ${process.versions.node}.`);
    process.exit(2);
  }
  const stamp = join(root, "node_modules/.crosscheck-lock");
  const wanted = () =>
    createHash("sha256")
      .update(readFileSync(join(root, "package-lock.json")))
      .digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted()) return;
  console.log("Installing dependencies…");
  // `install` keeps what an earlier one left, where `ci` would begin again.
  run("npm", [
    existsSync(join(root, "node_modules")) ? "install" : "ci",
    "--include=dev",
    "--loglevel=error",
  ]);
  writeFileSync(stamp, wanted());
}

/**
 * Builds whatever has changed, unless CROSSCHECK_BUILT says that this has just been done.
 * @param {string[]} [turboArgs]
 * @returns {void}
 */
export function build(turboArgs = []) {
  if (process.env.CROSSCHECK_BUILT) return;
  if (!existsSync(join(root, "apps/web/.next/BUILD_ID")))
    console.log("Building, which takes a minute or two the first time…");
  const turbo = join(root, "node_modules/turbo/bin/turbo");
  run(process.execPath, [turbo, "run", "build", "--output-logs=errors-only", ...turboArgs]);
}
