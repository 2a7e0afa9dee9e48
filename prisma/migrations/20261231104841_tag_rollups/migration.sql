-- DropIndex
DROP INDEX "run_createdAt_idx";

-- AlterTable
ALTER TABLE "person_rollup" DROP CONSTRAINT "person_rollup_pkey",
ADD COLUMN     "tag" TEXT NOT NULL DEFAULT '',
ADD CONSTRAINT "person_rollup_pkey" PRIMARY KEY ("tag", "minutes", "period", "projectId", "personId", "source", "pricing", "reported");

-- AlterTable
ALTER TABLE "series_rollup" DROP CONSTRAINT "series_rollup_pkey",
ADD COLUMN     "tag" TEXT NOT NULL DEFAULT '',
ADD CONSTRAINT "series_rollup_pkey" PRIMARY KEY ("tag", "minutes", "period", "projectId");

-- AlterTable
ALTER TABLE "usage_rollup" DROP CONSTRAINT "usage_rollup_pkey",
ADD COLUMN     "tag" TEXT NOT NULL DEFAULT '',
ADD CONSTRAINT "usage_rollup_pkey" PRIMARY KEY ("tag", "minutes", "period", "projectId", "model", "stage", "purpose", "source", "pricing", "local", "reported", "discarded");

-- CreateTable
CREATE TABLE "common_tag" (
    "tag" TEXT NOT NULL,

    CONSTRAINT "common_tag_pkey" PRIMARY KEY ("tag")
);

-- CreateTable
CREATE TABLE "tag_rollup" (
    "name" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "minutes" INTEGER NOT NULL,
    "period" TIMESTAMPTZ(3) NOT NULL,
    "projectId" UUID NOT NULL,
    "model" TEXT NOT NULL,
    "purpose" TEXT NOT NULL,
    "calls" INTEGER NOT NULL,
    "inputTokens" BIGINT NOT NULL,
    "outputTokens" BIGINT NOT NULL,
    "unknownCalls" INTEGER NOT NULL,
    "clientCalls" INTEGER NOT NULL,
    "costUsd" DECIMAL(40,15) NOT NULL,
    "uncostedCalls" INTEGER NOT NULL,
    "freeCalls" INTEGER NOT NULL,
    "unpricedCalls" INTEGER NOT NULL,

    CONSTRAINT "tag_rollup_pkey" PRIMARY KEY ("name","minutes","period","value","projectId","model","purpose")
);

-- CreateTable
CREATE TABLE "live_rollup" (
    "tag" TEXT NOT NULL,
    "minutes" INTEGER NOT NULL,
    "period" TIMESTAMPTZ(3) NOT NULL,
    "projectId" UUID NOT NULL,
    "model" TEXT NOT NULL,
    "calls" INTEGER NOT NULL,
    "inputTokens" BIGINT NOT NULL,
    "outputTokens" BIGINT NOT NULL,
    "unknownCalls" INTEGER NOT NULL,
    "clientCalls" INTEGER NOT NULL,
    "costUsd" DECIMAL(40,15) NOT NULL,
    "uncostedCalls" INTEGER NOT NULL,
    "freeCalls" INTEGER NOT NULL,
    "unpricedCalls" INTEGER NOT NULL,
    "failedCalls" INTEGER NOT NULL,
    "timedCalls" INTEGER NOT NULL,
    "within10" INTEGER NOT NULL,
    "within25" INTEGER NOT NULL,
    "within50" INTEGER NOT NULL,
    "within100" INTEGER NOT NULL,
    "within150" INTEGER NOT NULL,
    "within220" INTEGER NOT NULL,
    "within330" INTEGER NOT NULL,
    "within500" INTEGER NOT NULL,
    "within700" INTEGER NOT NULL,
    "within1000" INTEGER NOT NULL,
    "within1400" INTEGER NOT NULL,
    "within2000" INTEGER NOT NULL,
    "within2800" INTEGER NOT NULL,
    "within4000" INTEGER NOT NULL,
    "within5600" INTEGER NOT NULL,
    "within8000" INTEGER NOT NULL,
    "within11000" INTEGER NOT NULL,
    "within16000" INTEGER NOT NULL,
    "within23000" INTEGER NOT NULL,
    "within32000" INTEGER NOT NULL,
    "within45000" INTEGER NOT NULL,
    "within64000" INTEGER NOT NULL,
    "within120000" INTEGER NOT NULL,
    "within300000" INTEGER NOT NULL,

    CONSTRAINT "live_rollup_pkey" PRIMARY KEY ("tag","minutes","period","projectId","model")
);

-- CreateTable
CREATE TABLE "result_rollup" (
    "tag" TEXT NOT NULL,
    "minutes" INTEGER NOT NULL,
    "period" TIMESTAMPTZ(3) NOT NULL,
    "projectId" UUID NOT NULL,
    "model" TEXT NOT NULL,
    "verdict" TEXT NOT NULL,
    "cause" TEXT NOT NULL,
    "runs" INTEGER NOT NULL,

    CONSTRAINT "result_rollup_pkey" PRIMARY KEY ("tag","minutes","period","projectId","model","verdict","cause")
);

-- CreateIndex
CREATE INDEX "run_purpose_createdAt_idx" ON "run"("purpose", "createdAt");

-- Partial, so that a call or a run without tags is in none of them. A short pending list keeps searches quick.
CREATE INDEX "call_tags_idx" ON "call" USING gin ("tags" jsonb_path_ops) WITH (gin_pending_list_limit = 64) WHERE "tags" IS NOT NULL;
CREATE INDEX "run_tags_idx" ON "run" USING gin ("tags" jsonb_path_ops) WITH (gin_pending_list_limit = 64) WHERE "tags" IS NOT NULL;
CREATE INDEX "run_tagged_idx" ON "run"("id") WHERE "tags" IS NOT NULL;
CREATE INDEX "call_live_idx" ON "call"("startedAt") WHERE "purpose" = 'live';
