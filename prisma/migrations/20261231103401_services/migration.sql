-- CreateTable
CREATE TABLE "service" (
    "name" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "settings" TEXT NOT NULL,
    "sealedHeaders" TEXT,

    CONSTRAINT "service_pkey" PRIMARY KEY ("name")
);
