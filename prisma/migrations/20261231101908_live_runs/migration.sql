-- AlterEnum
ALTER TYPE "Purpose" ADD VALUE 'live';

-- AlterTable
ALTER TABLE "project" ADD COLUMN     "retentionDays" INTEGER NOT NULL DEFAULT 14,
ADD COLUMN     "sampleJudge" TEXT,
ADD COLUMN     "samplePercent" DOUBLE PRECISION NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "review_item" ADD COLUMN     "likeKey" TEXT;

-- AlterTable
ALTER TABLE "run" ADD COLUMN     "pattern" TEXT;

CREATE INDEX "review_item_like_idx" ON "review_item"("likeKey") WHERE "likeKey" IS NOT NULL AND "outcome" IS NULL;
CREATE INDEX "run_live_text_idx" ON "run"("projectId", "id") WHERE "pattern" IS NOT NULL;
