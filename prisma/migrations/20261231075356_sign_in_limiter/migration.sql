-- The columns that rate-limiter-flexible counts in. Tries keep counting until their five minutes are out.
ALTER TABLE "sign_in_try" RENAME COLUMN "count" TO "points";
ALTER TABLE "sign_in_try" RENAME COLUMN "since" TO "expire";
ALTER TABLE "sign_in_try" ALTER COLUMN "points" DROP DEFAULT, ALTER COLUMN "expire" DROP DEFAULT;
UPDATE "sign_in_try" SET "expire" = "expire" + interval '5 minutes';
