import { describeEarlier } from "../../case/describe-earlier";
import { pathOf } from "../../case/stored-traits";
import type { WorkspaceFile, WorkspaceView } from "../../case/workspace";
import { workspacePath } from "../../case/workspace-path";
import { fileName, findPaths } from "../../text/find-paths";
import { plural } from "../../text/format";
import { plainText } from "../../text/plain-text";
import type { Evidence } from "../verifier";
import { type NamedFile, testFileCounts } from "./file-count-claims";
import { type FileClaim, readFileClaims } from "./read-file-claims";
import type { TestedClaim } from "./tested-claim";

/** Enough for any honest reply, and it bounds the work that a flood of claims can cause. */
const mostFileClaims = 200;

const falsehoods = {
  missing: { measured: "no file", because: "there is no such file" },
  pipeline: { measured: "written by the pipeline", because: "it has no tools: the pipeline wrote that file" },
};

export async function testFileClaims({ task, reply, checks, workspace }: Evidence): Promise<TestedClaim[]> {
  const locate = (path: string): string => workspace?.locate(path) ?? workspacePath(path);
  const requested = checks.flatMap((one, check) => {
    const path = pathOf(one);
    return path === null ? [] : [{ path, check }];
  });

  const said = readFileClaims(reply, mostFileClaims).filter(
    ({ tentative }) => !tentative || requested.length > 0,
  );
  const tested = new Map<string, TestedClaim>();
  const files: NamedFile[] = [];
  for (const claim of said) {
    const written = claim.path ?? requested[0]?.path;
    if (written === undefined) continue;
    const isBare = fileName(written) === written;
    const meant =
      requested.find(({ path }) => locate(path) === locate(written)) ??
      requested.find(({ path }) => fileName(path) === fileName(written));
    // A bare name says nothing about the folder, so it is the requested file of that name.
    const path = isBare && meant ? meant.path : written;
    if (tested.has(locate(path))) continue;
    const check =
      meant?.check ?? (requested.length === 1 && said.length === 1 ? requested[0]?.check : null) ?? null;
    const found = workspace && (await find(workspace, path, isBare));
    tested.set(locate(path), judge(claim, written, check, workspace ? found : undefined));
    files.push({ claim, file: found });
  }
  if (files.length === 0)
    for (const { path } of requested) files.push({ file: (await workspace?.read(path)) ?? null });
  if (files.length === 0 && workspace && /\d/.test(reply.text)) {
    const named = new Set(findPaths(reply.text.slice(0, 5_000)).map(({ path }) => path));
    for (const path of [...named].filter((one) => /\.(?:[ct]sv|jsonl?|ya?ml)$/.test(one)).slice(0, 5))
      files.push({ file: await workspace.read(path), isMentioned: true });
  }
  return [...tested.values(), ...testFileCounts(reply, files, task)];
}

async function find(
  workspace: WorkspaceView,
  path: string,
  anyFolder: boolean,
): Promise<WorkspaceFile | null> {
  const file = await workspace.read(path);
  if (file || !(anyFolder || /[- ]/.test(path))) return file;
  // The reply is read with plain hyphens and spaces, which the file's name may not have.
  const elsewhere = (await workspace.list()).find(
    (other) => plainText(anyFolder ? fileName(other) : other) === (anyFolder ? path : workspace.locate(path)),
  );
  return elsewhere === undefined ? null : workspace.read(elsewhere);
}

/** `file` is undefined when there is nowhere to look. */
function judge(
  { range }: FileClaim,
  claimed: string,
  check: number | null,
  file: WorkspaceFile | null | undefined,
): TestedClaim {
  const claim = { kind: "file", claimed, range, check, observed: null } as const;
  if (file === undefined) {
    const message = `Said it saved ${claimed}, and no files were supplied to look in`;
    return { claim: { ...claim, holds: null, measured: null }, finding: { status: "inconclusive", message } };
  }
  if (file?.origin === "model" || file?.origin === "outside") {
    // An empty file may be all that was meant, but shows no work.
    const holds = file.size > 0 || null;
    return { claim: { ...claim, observed: file.path, holds, measured: plural(file.size, "byte") } };
  }
  const { measured, because } =
    file?.origin === "earlier"
      ? { measured: "older than the run", because: `that file is ${describeEarlier(file)}` }
      : falsehoods[file?.origin ?? "missing"];
  const repair =
    file?.origin === "pipeline"
      ? `You said that you saved ${claimed}, but you cannot write files. Reply with the content alone, and do not say that you saved it.`
      : `You said that you saved ${claimed}, but ${because}. Write the file, or do not say that you did.`;
  return {
    claim: { ...claim, holds: false, measured },
    finding: { status: "failed", message: `Said it saved ${claimed}, but ${because}`, repair },
  };
}
