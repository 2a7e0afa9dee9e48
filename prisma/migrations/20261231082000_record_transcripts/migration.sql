ALTER TABLE "claim" ADD COLUMN "standing" TEXT;

ALTER TABLE "run" ADD COLUMN "externalId" TEXT;
CREATE UNIQUE INDEX "run_externalId_key" ON "run"("externalId");

-- Most drafts have no transcript, and never enter the index.
ALTER TABLE "draft" ADD COLUMN "search" TEXT;
CREATE INDEX "draft_search_idx" ON "draft" USING gin ("search" gin_trgm_ops) WHERE "search" IS NOT NULL;
