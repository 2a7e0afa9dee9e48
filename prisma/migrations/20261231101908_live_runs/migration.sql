-- A new type, since before PostgreSQL 17 a restore could not use an added value in the transaction that added it.
ALTER TYPE "Purpose" RENAME TO "Purpose_old";
CREATE TYPE "Purpose" AS ENUM ('work', 'audit', 'trial', 'referee', 'live');
ALTER TABLE "batch" ALTER "purpose" DROP DEFAULT,
ALTER "purpose" TYPE "Purpose" USING "purpose"::text::"Purpose",
ALTER "purpose" SET DEFAULT 'work';
ALTER TABLE "run" ALTER "purpose" DROP DEFAULT,
ALTER "purpose" TYPE "Purpose" USING "purpose"::text::"Purpose",
ALTER "purpose" SET DEFAULT 'work';
DROP TYPE "Purpose_old";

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
