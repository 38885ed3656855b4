-- The barrier's one table. SQLite and PostgreSQL both accept these, unless one is named.
--
-- Rows are only ever reached by upserts. An upsert sees the newest row or fails, at every isolation
-- level, and takes none of the predicate locks by which unrelated keys would abort each other.

-- name: create_table
CREATE TABLE IF NOT EXISTS saga_barrier (
    digest TEXT PRIMARY KEY,
    state TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    reply TEXT,
    written BIGINT NOT NULL
)

-- name: create_index
CREATE INDEX IF NOT EXISTS saga_barrier_replies ON saga_barrier (written) WHERE reply IS NOT NULL

-- name: locate_in_sqlite
SELECT (SELECT file FROM pragma_database_list WHERE name = 'main')
FROM sqlite_master WHERE name = 'saga_barrier'

-- name: locate_in_postgresql
SELECT concat_ws(' ', pg_postmaster_start_time(), current_database(), CAST(found AS oid))
FROM to_regclass('saga_barrier') AS found WHERE found IS NOT NULL

-- name: one_creator_in_postgresql
-- IF NOT EXISTS does not see a table that another transaction is still creating.
SELECT pg_advisory_xact_lock(hashtext('saga_barrier'))

-- name: lock
INSERT INTO saga_barrier VALUES (:digest, 'started', :fingerprint, NULL, :now)
ON CONFLICT (digest) DO UPDATE
SET state = CASE saga_barrier.state WHEN 'started' THEN 'broken' ELSE saga_barrier.state END,
    written = excluded.written
RETURNING state, fingerprint, reply

-- name: write
INSERT INTO saga_barrier
VALUES (:step, :step_state, '', NULL, :now), (:id, :state, :fingerprint, :reply, :now)
ON CONFLICT (digest) DO UPDATE SET state = excluded.state, reply = excluded.reply

-- name: purge
UPDATE saga_barrier SET reply = NULL WHERE written < :before AND digest IN (
    SELECT digest FROM saga_barrier WHERE reply IS NOT NULL AND written < :before LIMIT 1000
) RETURNING digest
