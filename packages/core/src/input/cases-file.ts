import { InputError } from "../input-error";
import { excerpt } from "../text/format";
import type { ReadOptions, Source } from "./source";
import { sourceContents } from "./source-contents";

/** A suite that names a file of cases, with that file's cases in it. Any other source stays as it is. */
export async function withCasesFile(source: Source, options: ReadOptions): Promise<Source> {
  if (source.kind !== "suite") return source;
  const { casesFile, name, settings } = source.contents;
  if (casesFile === undefined) return source;
  if (!options.readBeside)
    throw new InputError(
      `${source.place} takes its cases from "${excerpt(casesFile, 200)}", which is not given.`,
    );
  const file = await options.readBeside(casesFile);
  if (file.kind === "suite")
    throw new InputError(
      `${file.place} is a whole suite, and ${source.place} can take only a list or a table of cases.`,
    );
  const { cases, faults } = sourceContents(file, options, "", settings);
  if (cases.length + faults.length === 0) throw new InputError(`${file.place} holds no cases.`);
  return { ...source, contents: { name, settings, cases, faults } };
}
