import { describeEarlier } from "../../case/describe-earlier";
import { requestedPaths } from "../../case/plan";
import type { WorkspaceView } from "../../case/workspace";
import { extensionOf, fileName } from "../../text/find-paths";
import { plural } from "../../text/format";
import type { Evidence, Observation, Verifier } from "../verifier";
import { findFormatProblem } from "./file-format";
import { leastBytesOf, measuresOf } from "./least-size";
import { type FileOptions, fileOptions } from "./options";
import { readFiles } from "./read-files";
import { findSizeProblem } from "./size-problem";
import { substanceTestOf } from "./substance";

export const file: Verifier<FileOptions> = {
  id: "file",
  title: "Output file",
  summary: "The file exists, was written by this run, is large enough and parses as its extension says.",
  options: fileOptions,
  withoutDeliverable: true,
  read: readFiles,
  exact: true,
  path: ({ path }) => path,
  proposals: [
    {
      name: "file",
      from: "paths",
      hint: "the answer is saved to the named file",
      needs: ["save"],
      excludes: ["ban"],
      besideMarks: true,
      options: ({ paths }) => (paths.length === 1 ? { path: paths[0] } : null),
    },
  ],
  // Names a size only where the size is what the file is held to.
  describe({ path, minBytes }, plan) {
    const least = minBytes ?? (substanceTestOf(path) ? 0 : leastBytesOf(plan ? measuresOf(path, plan) : []));
    return `a file at ${path}${least > 1 ? ` of at least ${plural(least, "byte")}` : ""}`;
  },
  async verify(evidence, options) {
    return { findings: [{ expected: options, file: null, ...(await inspect(evidence, options)) }] };
  },
};

async function inspect(evidence: Evidence, options: FileOptions): Promise<Observation> {
  const { workspace, checks } = evidence;
  const { path } = options;
  if (!workspace) {
    return {
      status: "inconclusive",
      message: `Asked for a file at ${path}, and no files were supplied to look in`,
    };
  }
  const place = workspace.locate(path);
  const shown = place === path ? path : `${path} (which maps to ${place})`;
  const found = await workspace.read(path);
  if (!found) {
    const stray = await findStray(workspace, path, requestedPaths({ checks }));
    return {
      status: "failed",
      measured: stray ? `written to ${stray}` : "no file",
      message: `Asked for a file at ${shown}, ${stray ? `wrote ${stray} instead` : "and there is none"}`,
      repair: `${stray ? `You wrote ${stray}, and there` : "There"} is no file at ${path}. Write the content to exactly that path.`,
    };
  }
  const size = plural(found.size, "byte");
  const measurement = {
    observed: { path: found.path, size: found.size, origin: found.origin },
    measured: size,
  };
  const failed = (message: string, repair: string): Observation => ({
    ...measurement,
    status: "failed",
    message,
    repair,
  });
  if (found.origin === "earlier") {
    const finding = failed(
      `The file at ${shown} is ${describeEarlier(found)}`,
      `The file at ${path} was there before you began. Write it yourself.`,
    );
    return { ...finding, measured: "older than the run" };
  }
  const problem = await findFormatProblem(found, extensionOf(path));
  // Only what parses can be told from a stub.
  const lack = problem && !problem.unread ? null : await findSizeProblem(found, options, evidence);
  if (lack) {
    return failed(
      `The file at ${shown} holds ${size}, and ${lack}`,
      `${path} holds ${size}, and ${lack}. Write the full content to it.`,
    );
  }
  if (problem?.unread)
    return {
      ...measurement,
      status: "inconclusive",
      message: `The file at ${shown} ${problem.message || `is too large to check as ${problem.format}`}`,
    };
  if (problem) {
    const fault = `not valid ${problem.format}: ${problem.message.replace(/\.$/, "")}`;
    const finding = failed(
      `The file at ${shown} is ${fault}`,
      `${path} is ${fault}. Write it again with nothing but ${problem.format} in it.`,
    );
    return {
      ...finding,
      measured: `${size}, not valid ${problem.format}`,
      ...(problem.range && { file: found.path, range: problem.range }),
    };
  }
  const message =
    found.origin === "pipeline"
      ? `The pipeline wrote the reply to ${shown}, as the model has no tools: ${size}`
      : `The file at ${shown} holds ${size}`;
  return { ...measurement, status: "passed", message };
}

/** The file that was most likely meant to be the requested one. */
async function findStray(
  workspace: WorkspaceView,
  path: string,
  requested: string[],
): Promise<string | undefined> {
  const taken = new Set(requested.map((other) => workspace.locate(other)));
  const others = (await workspace.list()).filter((other) => !taken.has(workspace.locate(other)));
  const name = (of: string): string => fileName(of).toLowerCase();
  const stem = (of: string): string => name(of).replace(/\.\w+$/, "");
  const likenesses = others.length <= 5 ? [name, stem, extensionOf] : [name, stem];
  for (const likeness of likenesses) {
    const alike = others.find((other) => likeness(other) === likeness(path));
    if (alike) return alike;
  }
  return others.length === 1 ? others[0] : undefined;
}
