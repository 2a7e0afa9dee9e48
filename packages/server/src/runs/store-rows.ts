import { Prisma } from "@crosscheck/db/database";
import type { Statements } from "@crosscheck/db/statements";
import type { NewRows } from "./event-rows";

const ofDraft = "draft int, position int";

/** For each kind of row, its table and the columns beside the attempt's key. */
const tables: Record<keyof NewRows, [table: string, columns: string]> = {
  events: ["event", "sequence int, type text, data text"],
  drafts: ["draft", "number int, stage text, reply base64, thinking base64, transcript text, search text"],
  files: ["file", `${ofDraft}, path text, "writtenBy" text, size int, sha256 text, content base64`],
  findings: [
    "finding",
    `${ofDraft}, verifier text, status text, message text, "expectedLabel" text, "givenLabel" text`,
  ],
  claims: ["claim", `${ofDraft}, kind text, claimed text, observed text, holds boolean, standing text`],
  scores: [
    "score",
    'draft int, judge text, rubric text, "rubricVersion" int, composite float8, criteria jsonb',
  ],
};

const kinds = Object.keys(tables) as (keyof NewRows)[];

/** A finding that was left to a judge comes again with its answer. */
const answered = Prisma.sql`
    ON CONFLICT ("runId", attempt, draft, position) DO UPDATE SET status = excluded.status, message = excluded.message`;

function insert(kind: keyof NewRows, rows: NewRows): Prisma.Sql {
  const [table, own] = tables[kind];
  const columns = `"runId" uuid, attempt int, ${own}`;
  const parts = columns.split(", ").map((column) => column.split(" "));
  const values = parts.map(([name, type]) => (type === "base64" ? `decode(${name}, 'base64')` : name));
  return Prisma.sql`${Prisma.raw(`${kind} AS (INSERT INTO ${table} (${parts.map(([name]) => name)}) SELECT ${values}`)}
    FROM json_to_recordset(${JSON.stringify(rows[kind])}::json) AS r(${Prisma.raw(columns.replaceAll("base64", "text"))})${kind === "findings" ? answered : Prisma.empty})`;
}

export async function storeRows(tx: Statements, rows: NewRows): Promise<void> {
  if (rows.events.length > 0)
    await tx.$queryRaw`WITH ${Prisma.join(kinds.map((kind) => insert(kind, rows)))} SELECT`;
}
