-- AlterTable
ALTER TABLE "call" ADD COLUMN     "responseId" TEXT,
ADD COLUMN     "traceParent" TEXT;

CREATE INDEX "call_response_idx" ON "call"("responseId") WHERE "responseId" IS NOT NULL;
CREATE INDEX "call_trace_idx" ON "call"("traceParent") WHERE "traceParent" IS NOT NULL;
