-- AlterTable
ALTER TABLE "finding" ADD COLUMN     "expectedLabel" TEXT,
ADD COLUMN     "givenLabel" TEXT;

CREATE INDEX "finding_labelled" ON "finding" ("runId") WHERE "expectedLabel" IS NOT NULL;
