import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliDecompressSync, constants } from "node:zlib";

/** A folder's record.json, which scripts/record-format wrote with that release. */
interface FormatRecord {
  /** The SHA-256 of each migration, by its name. */
  migrations: Record<string, string>;
  /** What was stored and no public route shows. */
  given: {
    apiKey: string;
    secret: string;
    password: string;
    emails: string[];
    endpoint: { name: string; apiKey: string };
    priced: { model: string; price: object };
    rubric: { id: string };
    comment: string;
  };
  /** The id of each run, by what it stands for. */
  runs: Record<string, string>;
  /** The number of rows, by table. */
  rows: Record<string, number>;
  /** The text that was answered, by path under /api/v1. */
  files: Record<string, string>;
  /** The JSON that was answered, by path under /api/v1. */
  answers: Record<string, object>;
}

export interface ReleasedFormat extends FormatRecord {
  version: string;
  pathOf(file: "backup.jsonl.gz" | "suite.yaml" | "report.json"): string;
  unpackDataDirectory(into: string): void;
}

const formats = fileURLToPath(new URL("formats", import.meta.url));

/** For tests: what users of each release have stored. Never write a folder again, and never edit one. */
export const releasedFormats: ReleasedFormat[] = readdirSync(formats).map((version) => {
  const pathOf = (file: string): string => join(formats, version, file);
  const record: FormatRecord = JSON.parse(readFileSync(pathOf("record.json"), "utf8"));
  return {
    ...record,
    version,
    pathOf,
    unpackDataDirectory(into) {
      const params = { [constants.BROTLI_DECODER_PARAM_LARGE_WINDOW]: 1 };
      const input = brotliDecompressSync(readFileSync(pathOf("data-directory.tar.br")), { params });
      execFileSync("tar", ["-xmf", "-", "--no-same-owner"], { input, cwd: into });
    },
  };
});

export const migrationsDir: string = fileURLToPath(new URL("../../../../prisma/migrations", import.meta.url));
