-- AlterTable
ALTER TABLE "batch" ADD COLUMN     "git" JSONB,
ADD COLUMN     "rerunOf" UUID,
ADD COLUMN     "variants" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- AlterTable
ALTER TABLE "run" ADD COLUMN     "variant" TEXT;
