-- AlterTable
ALTER TABLE "draft" ADD COLUMN     "transcript" TEXT;
