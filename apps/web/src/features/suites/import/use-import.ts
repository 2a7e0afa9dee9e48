import { variablesIn } from "@crosscheck/core/case/template";
import type { ImportChoices, ImportPreview } from "@crosscheck/core/input/preview-import";
import type { SuiteHead } from "@crosscheck/server/suites/find-suite";
import { useEffect, useState } from "react";
import { api, send } from "@/host/api";
import { useAnswer } from "@/host/use-answer";
import type { Reading } from "./import-worker";
import { type Reader, startReader } from "./start-reader";

const findSuite = (name: string): Promise<SuiteHead | null> =>
  send(api.internal.suite.$get({ query: { name } }));

const readRubricVariables = async (id: string): Promise<string[]> =>
  variablesIn(await (await api.internal.rubrics[":id"].file.$get({ param: { id }, query: {} })).text());

export type Readers = Required<Pick<ImportChoices, "readElsewhere" | "ownVerifiers">>;

export interface Import {
  reader: Reader | null;
  preview: ImportPreview | null;
  sample: Reading["sample"];
  error: string | null;
  /** The path of a file of cases that the suite names, until one is given. */
  wanted: string | undefined;
  cases: File | null;
  giveCases(file: File): void;
  /** Set for a promptfoo configuration: the files that it refers to, until they are given. */
  missing: string[] | undefined;
  added: number;
  addFiles(files: File[]): void;
  name: string;
  /** The suite that the cases would join: the one given, or the one that has the name. */
  target: SuiteHead | null;
  /** False while the preview lags behind the choices. */
  current: boolean;
}

interface Opened {
  reader: Reader;
  preview(choices: string): Promise<Reading>;
}

function opening(reader: Reader, file: File | File[]): Opened {
  const read = Array.isArray(file)
    ? reader.ask(
        "add",
        file.map((one): [string, File] => [one.webkitRelativePath || one.name, one]),
      )
    : reader.ask("open", file);
  read.catch(() => {});
  return { reader, preview: (given) => read.then(() => reader.ask("preview", JSON.parse(given))) };
}

/** Reads one file. Its component is keyed by the file. */
export function useImport(
  file: File,
  choices: ImportChoices,
  typedName: string | null,
  into: SuiteHead | null,
  readers: Readers,
): Import {
  const [opened, setOpened] = useState<Opened | null>(null);
  useEffect(() => {
    const reader = startReader();
    setOpened(opening(reader, file));
    return reader.stop;
  }, [file]);

  const [cases, setCases] = useState<File | null>(null);
  function giveCases(given: File): void {
    setOpened(opened && opening(opened.reader, given));
    setCases(given);
  }

  const [added, setAdded] = useState(0);
  function addFiles(given: File[]): void {
    setOpened(opened && opening(opened.reader, given));
    setAdded(added + given.length);
  }

  const [fileName, setFileName] = useState<string | null>(null);
  const name = into?.name ?? typedName ?? fileName;
  const found = useAnswer(into ? null : name, findSuite);
  const target = into ?? found.answer;
  const inherited = target?.settings;
  const rubric = typeof inherited?.rubric === "string" ? inherited.rubric : null;
  const readElsewhere = [...readers.readElsewhere, ...(useAnswer(rubric, readRubricVariables).answer ?? [])];
  const {
    answer: reading,
    error,
    current,
  } = useAnswer(
    JSON.stringify({ ...choices, ...readers, inherited, readElsewhere }),
    opened?.preview ?? null,
  );
  const preview = reading?.preview ?? null;
  if (preview && fileName === null) setFileName(preview.name);
  return {
    reader: opened?.reader ?? null,
    preview,
    sample: reading?.sample ?? null,
    error: error ?? reading?.error ?? found.error,
    wanted: reading?.wanted,
    cases,
    giveCases,
    missing: reading?.missing,
    added,
    addFiles,
    name: name ?? "",
    target,
    current: current && found.current,
  };
}
