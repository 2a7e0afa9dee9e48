-- AlterTable
ALTER TABLE "review" ADD COLUMN     "expected" TEXT;
