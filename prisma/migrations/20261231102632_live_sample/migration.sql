-- AlterTable
ALTER TABLE "project" ADD COLUMN     "sampleSetAt" TIMESTAMPTZ(3);

CREATE INDEX "run_live_budget_idx" ON "run"("projectId") WHERE "cause" = 'budget' AND "pattern" IS NOT NULL;
CREATE INDEX "run_own_idx" ON "run"("id") WHERE "purpose" = 'work';
