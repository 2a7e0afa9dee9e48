import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { type GitState, gitStateSchema } from "@crosscheck/core/batches/git-state";

/** Of GitHub, GitLab, Buildkite, CircleCI, Bitbucket, Azure and Jenkins. A pull request's own branch comes first. */
const variables = {
  commit:
    "GITHUB_SHA CI_COMMIT_SHA BUILDKITE_COMMIT CIRCLE_SHA1 BITBUCKET_COMMIT BUILD_SOURCEVERSION GIT_COMMIT",
  branch:
    "GITHUB_HEAD_REF GITHUB_REF_NAME CI_COMMIT_REF_NAME BUILDKITE_BRANCH CIRCLE_BRANCH BITBUCKET_BRANCH SYSTEM_PULLREQUEST_SOURCEBRANCH BUILD_SOURCEBRANCH CHANGE_BRANCH BRANCH_NAME GIT_BRANCH",
};

/** Of the first of the folders that is in a repository. CI's variables tell what git cannot, as on a detached head. */
export async function readGit(folders: string[], env: NodeJS.ProcessEnv): Promise<GitState | null> {
  let status = "";
  for (const folder of folders) status ||= await statusOf(folder, env);
  const known = (field: keyof typeof variables, fromGit: RegExp): string | null =>
    [fromGit.exec(status)?.[1], ...variables[field].split(" ").map((name) => env[name])]
      .map((value) => value?.replace(/^refs\/heads\//, ""))
      .find((value) => gitStateSchema.safeParse({ [field]: value }).success) ?? null;
  const commit = known("commit", /^# branch\.oid (.+)/m);
  const branch = known("branch", /^# branch\.head (?!\(detached\))(.+)/m);
  return commit || branch ? { commit, branch, dirty: status ? /^[12u] /m.test(status) : null } : null;
}

/** Untracked files are left out, since the reports of an earlier run are such. */
function statusOf(cwd: string, env: NodeJS.ProcessEnv): Promise<string> {
  const status = "--no-optional-locks status --porcelain=v2 --branch --no-ahead-behind --untracked-files=no";
  return promisify(execFile)("git", status.split(" "), {
    cwd,
    env,
    timeout: 10_000,
    maxBuffer: 1 << 28,
  }).then(
    ({ stdout }) => stdout,
    () => "",
  );
}
