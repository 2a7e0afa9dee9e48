-- AlterTable
ALTER TABLE "call" ADD COLUMN     "tags" JSONB;

-- AlterTable
ALTER TABLE "run" ADD COLUMN     "tags" JSONB;
