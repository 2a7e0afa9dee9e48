import { type ImportChoices, type ImportPreview, previewImport } from "@crosscheck/core/input/preview-import";
import { readAnySource, refuseLargeFile } from "@crosscheck/core/input/read-source";
import { nameOfFile } from "@crosscheck/core/input/read-suite";
import { sampleLines } from "@crosscheck/core/input/sample-lines";
import type { PromptfooSource, Source } from "@crosscheck/core/input/source";
import { InputError } from "@crosscheck/core/input-error";
import { limits, megabyte } from "@crosscheck/core/limits";
import { EncodingError } from "@crosscheck/core/parse/decode-text";
import type { IdentifiedSuite } from "@crosscheck/core/suites/suite";
import type { SuiteSummary } from "@crosscheck/server/suites/find-suite";
import type { ChangeList } from "@crosscheck/server/suites/list-changes";
import { api, send } from "@/host/api";
import { setPageUser } from "@/host/page-user";

// A large file takes seconds to read, so it is read, kept and sent here, and the page stays alive.

export interface Destination {
  name: string;
  /** Null makes a new suite. */
  into: { id: string; base: number; replace: boolean } | null;
}

export interface Reading {
  /** Null when the file cannot be parsed as it is chosen to be. */
  preview: ImportPreview | null;
  error: string | null;
  /** The path of the file of cases that a suite file names and that is yet to be chosen. */
  wanted?: string;
  /** Set for a promptfoo configuration: the files that it refers to and that are yet to be chosen. */
  missing?: string[];
  /** Null for a file that needs no choice of encoding. */
  sample: ReturnType<typeof sampleLines> | null;
}

let opened: { name: string; bytes: Uint8Array } | null = null;
let parsed: { key: string; source: Promise<Source | PromptfooSource> } | null = null;
let suite: IdentifiedSuite | null = null;
let head: ImportChoices["head"];
let wanted: string | undefined;
let fields: string[] = [];
const handed = new Map<string, Uint8Array>();

function previewOf(source: Source, choices: ImportChoices): ImportPreview {
  const result = previewImport(source, { ...choices, head });
  [suite, fields] = [result.suite, result.preview.fields];
  if (new Blob([JSON.stringify(suite)]).size <= limits.savedMegabytes * megabyte) return result.preview;
  const problem = `The cases are larger than the limit of ${limits.savedMegabytes} MB for a saved suite. Leave columns out, or split the file.`;
  return { ...result.preview, problem };
}

async function promptfooReading(
  { text, place, format }: PromptfooSource,
  choices: ImportChoices,
): Promise<Reading> {
  if (head) throw new InputError(`${place} is a whole suite. Choose a list or a table of cases.`);
  const { previewPromptfoo } = await import("@crosscheck/core/input/promptfoo/preview-promptfoo");
  const read = await previewPromptfoo(text, place, handed);
  if (read instanceof Error)
    return { preview: null, error: read.message, missing: read.missing, sample: null };
  const preview = previewOf({ kind: "suite", place, format, contents: read.contents }, choices);
  return { preview: { ...preview, notes: read.notes }, error: null, missing: [], sample: null };
}

type Existing = Destination & { into: object };

function namedSuite(name: string): IdentifiedSuite {
  if (!suite) throw new Error("Choose a file first.");
  return { ...suite, name };
}

function importInto({ name, into }: Existing, preview: boolean): Promise<ChangeList | SuiteSummary> {
  const json = { ...into, fields, preview, suite: namedSuite(name) };
  return send(api.internal.suites[":id"].import.$post({ param: { id: into.id }, json }));
}

const jobs = {
  /** A second file holds the cases of the suite that the first is. */
  async open(file: File): Promise<null> {
    refuseLargeFile(file.size, file.name);
    opened = { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
    [parsed, wanted] = [null, undefined];
    return null;
  },
  /** Files that a promptfoo configuration refers to. Those of a folder come with their paths. */
  async add(files: [path: string, file: File][]): Promise<null> {
    for (const [path, file] of files) {
      refuseLargeFile(file.size, path);
      handed.set(path, new Uint8Array(await file.arrayBuffer()));
    }
    return null;
  },
  async preview(choices: ImportChoices): Promise<Reading> {
    if (!opened) throw new Error("Choose a file first.");
    const { name, bytes } = opened;
    const { encoding, delimiter } = choices;
    const key = JSON.stringify([encoding, delimiter]);
    const advice = "Choose its encoding, or save it as UTF-8.";
    if (parsed?.key !== key)
      parsed = { key, source: readAnySource(bytes, name, { encoding, delimiter, advice }) };
    const sample = (needed: boolean): Reading["sample"] =>
      needed || encoding ? sampleLines(bytes, encoding ?? "utf-8") : null;
    try {
      const source = await parsed.source;
      if (source.kind === "promptfoo") return await promptfooReading(source, choices);
      if (source.kind === "suite" && source.contents.casesFile !== undefined && !head) {
        head = { name: source.contents.name ?? nameOfFile(name), settings: source.contents.settings };
        wanted = source.contents.casesFile;
      }
      if (wanted !== undefined) return { preview: null, error: null, wanted, sample: null };
      return { preview: previewOf(source, choices), error: null, sample: sample(false) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { preview: null, error: error.message, sample: sample(error instanceof EncodingError) };
    }
  },
  save({ name, into }: Destination): Promise<SuiteSummary> {
    if (!into) return send(api.internal.suites.$post({ json: namedSuite(name) }));
    return importInto({ name, into }, false) as Promise<SuiteSummary>;
  },
  changes: (destination: Existing): Promise<ChangeList> =>
    importInto(destination, true) as Promise<ChangeList>,
};

export type Jobs = typeof jobs;

self.onmessage = ({
  data,
  ports: [reply],
}: MessageEvent<{ job: keyof Jobs; input: never; user: string }>) => {
  setPageUser(data.user);
  jobs[data.job](data.input).then(
    (result) => reply?.postMessage({ result }),
    (error: Error) => reply?.postMessage({ error: error.message }),
  );
};
