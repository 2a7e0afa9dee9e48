-- AlterTable
ALTER TABLE "endpoint" ADD COLUMN     "sealedHeaders" TEXT;
