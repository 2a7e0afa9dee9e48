import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { findProgram } from "./find-program.mjs";
import { attempt, root } from "./run.mjs";

// The headless shell has no window to draw, which spares each test about 0.7 s of processor time.
const names = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
];

/** @type {Record<string, string[][]>} */
const systemPackages = {
  "apt-get": [
    ["update", "-qq"],
    ["install", "-y", "-qq", "chromium"],
  ],
  dnf: [["install", "-y", "chromium"]],
  apk: [["add", "chromium"]],
  pacman: [["-S", "--noconfirm", "chromium"]],
};

/** @type {string} */
export const playwright = join(root, "node_modules/@playwright/test/cli.js");

/**
 * A Chromium that starts: the one in CHROMIUM or on PATH, Playwright's own, or the system's package.
 * When none can be had, names the command to run and ends the process.
 * @returns {Promise<string>}
 */
export async function provideBrowser() {
  const own = (await import("@playwright/test")).chromium.executablePath();
  const find = () =>
    [process.env.CHROMIUM, findProgram(names), own].find(
      (path) => path && spawnSync(path, ["--version"]).status === 0,
    );
  const manager = Object.keys(systemPackages).find((name) => findProgram([name]));
  const steps = manager ? (systemPackages[manager] ?? []) : [];

  if (!find()) attempt(process.execPath, [playwright, "install", "--no-shell", "chromium"]);
  if (!find() && manager && process.getuid?.() === 0) steps.every((args) => attempt(manager, args) === 0);
  const found = find();
  if (found) return found;

  const command = manager
    ? steps.map((args) => `sudo ${manager} ${args.join(" ")}`).join(" && ")
    : "npx playwright install --with-deps chromium";
  console.error(`The browser tests need Chromium. Install it, then run npm test again:\n\n  ${command}\n`);
  process.exit(1);
}
