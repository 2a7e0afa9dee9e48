-- AlterTable
ALTER TABLE "call" ADD COLUMN     "awaitsRun" BOOLEAN NOT NULL DEFAULT false;

CREATE INDEX "call_awaits_run_idx" ON "call"("id") WHERE "awaitsRun" AND "runId" IS NULL;
