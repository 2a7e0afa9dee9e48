-- The indexes go first and are built again at the end, which on a large ledger is far quicker than updating them.
DROP INDEX "call_startedAt_idx", "call_pending_idx";

ALTER TABLE "call" DROP CONSTRAINT "call_pkey",
ADD COLUMN "id" UUID,
ADD COLUMN "externalId" TEXT,
ALTER COLUMN "runId" DROP NOT NULL,
ALTER COLUMN "attempt" DROP NOT NULL,
ALTER COLUMN "number" DROP NOT NULL,
ALTER COLUMN "draft" DROP NOT NULL;

-- A UUID of version 7 from the call's time and its place, so that calls of one millisecond are listed as before.
UPDATE "call" c
SET "id" = (lpad(to_hex((extract(epoch FROM c."startedAt") * 1000)::bigint), 12, '0') || '70008' || lpad(to_hex(n.place), 15, '0'))::uuid
FROM (SELECT ctid AS tid, row_number() OVER (ORDER BY "runId", "attempt", "number") AS place FROM "call" ORDER BY ctid) n
WHERE c.ctid = n.tid;

ALTER TABLE "call" ADD CONSTRAINT "call_pkey" PRIMARY KEY ("id"),
ADD CONSTRAINT "call_run_check" CHECK (num_nulls("runId", "attempt", "number", "draft") IN (0, 4));

CREATE UNIQUE INDEX "call_runId_attempt_number_key" ON "call"("runId", "attempt", "number");
CREATE UNIQUE INDEX "call_external_key" ON "call"("source", "externalId") WHERE "externalId" IS NOT NULL;
CREATE INDEX "call_startedAt_idx" ON "call"("startedAt");
CREATE INDEX "call_pending_idx" ON "call"("runId") WHERE status = 'pending';
