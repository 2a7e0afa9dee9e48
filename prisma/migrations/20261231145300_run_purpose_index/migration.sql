-- The newest live run is found without passing the team's own, as these were already without passing the live ones.
DROP INDEX "run_own_idx";
CREATE INDEX "run_purpose_id_idx" ON "run"("purpose", "id");
