-- Hashes of each character of a text's words, and of each two in a row, for searches that are too short for trigrams.
-- The cost tells the planner to use the index and not to work this out for rows.
CREATE FUNCTION letter_pairs(text) RETURNS integer[] LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE COST 100000 AS $$
DECLARE
  words text := lower($1 COLLATE "C");
  letters text[];
BEGIN
  IF octet_length(words) > 1000 THEN
    words := array_to_string(ARRAY(SELECT DISTINCT unnest(string_to_array(words, ' '))), '');
  END IF;
  letters := string_to_array(replace(words, ' ', ''), NULL);
  RETURN ARRAY(SELECT hashtext(unnest(letters || ARRAY(SELECT unnest(letters[:cardinality(letters) - 1]) || unnest(letters[2:])))));
END $$;

-- One text, so that one scan finds all the words. A run enters the index once, when it ends and gets its reason.
-- It also finds the runs of a model that few have.
DROP INDEX "run_search_idx";
CREATE INDEX "run_search_idx" ON "run" USING gin (
  ("task" || E'\n' || coalesce("caseId", '') || E'\n' || coalesce("reason", '')) gin_trgm_ops,
  letter_pairs("task" || E'\n' || coalesce("caseId", '') || E'\n' || coalesce("reason", '')),
  (ARRAY["producer", "judge", "planner"] || string_to_array(substr("scale", strpos("scale", ' by ') + 4), ' + '))
) WITH (gin_pending_list_limit = 1024) WHERE "reason" IS NOT NULL;
CREATE INDEX "draft_letters_idx" ON "draft" USING gin (letter_pairs("search")) WITH (gin_pending_list_limit = 1024) WHERE "search" IS NOT NULL;
-- Its condition differs, so that a search for letters cannot take it and work them out for every transcript.
CREATE INDEX "draft_searched_idx" ON "draft"("runId") WHERE "search" <> '';

CREATE INDEX "call_batch_idx" ON "call"("batchId", "startedAt") WHERE "batchId" IS NOT NULL;
CREATE INDEX "run_outcome_idx" ON "run"("outcome", "id") WHERE "outcome" IS NOT NULL;
CREATE INDEX "review_item_blind_idx" ON "review_item"("runId") WHERE "blind";

-- The overview counts from these two alone, and the judges' figures mostly from the first.
CREATE INDEX "run_finished_idx" ON "run"("createdAt") INCLUDE ("id", "attempt", "projectId", "batchId", "verdict", "cause", "scale", "score")
  WHERE "purpose" = 'work' AND "status" = 'finished';
CREATE INDEX "attempt_later_pass_idx" ON "attempt"("runId", "number", "draft") WHERE "verdict" = 'passed' AND ("draft" > 1 OR "number" > 1);

-- Only later attempts are looked up, so a first one need not be written to it.
DROP INDEX "run_batchId_attempt_idx";
CREATE INDEX "run_later_attempt_idx" ON "run"("batchId", "attempt") WHERE "attempt" > 1;
