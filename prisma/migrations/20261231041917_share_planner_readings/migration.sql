-- AlterTable
ALTER TABLE "run" ADD COLUMN     "planner" TEXT;

-- CreateTable
CREATE TABLE "reading" (
    "batchId" UUID NOT NULL,
    "question" TEXT NOT NULL,
    "reply" TEXT,
    "turn" UUID NOT NULL,
    "heldUntil" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "reading_pkey" PRIMARY KEY ("batchId","question")
);

-- AddForeignKey
ALTER TABLE "reading" ADD CONSTRAINT "reading_batchId_fkey" FOREIGN KEY ("batchId") REFERENCES "batch"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
