-- CreateTable
CREATE TABLE "trace_part" (
    "traceId" UUID NOT NULL,
    "part" INTEGER NOT NULL,
    "spans" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "trace_part_pkey" PRIMARY KEY ("traceId","part")
);

-- CreateTable
CREATE TABLE "span_parcel" (
    "id" UUID NOT NULL,
    "sealed" TEXT NOT NULL,
    "dueAt" TIMESTAMPTZ(3) NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "span_parcel_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "trace_part_createdAt_idx" ON "trace_part"("createdAt");

CREATE INDEX "call_gateway_idx" ON "call"("startedAt") WHERE "source" = 'provider' AND "purpose" = 'live' AND "role" = 'producer';
