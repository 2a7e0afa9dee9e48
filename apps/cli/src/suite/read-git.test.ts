import { execFileSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratchFolder } from "../testing/scratch-folder";
import { readGit } from "./read-git";

it("reads the commit from git, and from CI what git cannot tell", async () => {
  const cwd = await scratchFolder();
  const env = { PATH: process.env.PATH, GIT_CEILING_DIRECTORIES: join(cwd, "..") };
  const git = (line) =>
    execFileSync("git", `-c user.name=a -c user.email=a@example.com ${line}`.split(" "), { cwd, env })
      .toString()
      .trim();
  const ci = { ...env, GITHUB_SHA: "abc1234", GITHUB_HEAD_REF: "", GITHUB_REF_NAME: "fix/tone" };
  expect(await readGit([cwd], env)).toBeNull();
  expect(await readGit([cwd], ci)).toEqual({ commit: "abc1234", branch: "fix/tone", dirty: null });

  await writeFile(join(cwd, "a"), "1");
  for (const line of ["init -q -b trunk", "add a", "commit -q -m one"]) git(line);
  const commit = git("rev-parse HEAD");
  await writeFile(join(cwd, "report.json"), "{}");
  expect(await readGit([cwd], ci)).toEqual({ commit, branch: "trunk", dirty: false });

  git("checkout -q --detach");
  await writeFile(join(cwd, "a"), "22");
  expect(await readGit([cwd], env)).toEqual({ commit, branch: null, dirty: true });
  expect(await readGit([cwd], ci)).toEqual({ commit, branch: "fix/tone", dirty: true });
});
