-- The barrier's one table. SQLite and PostgreSQL both accept these, unless one is named.
--
-- Rows are only ever reached by upserts. An upsert sees the newest row or fails, at every isolation
-- level, and takes none of the predicate locks by which unrelated keys would abort each other.
--
-- {table} is the table's name, with its schema on PostgreSQL.

-- name: create_table
CREATE TABLE IF NOT EXISTS {table} (
    digest TEXT PRIMARY KEY,
    state TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    reply TEXT,
    written BIGINT NOT NULL
)

-- name: create_index
CREATE INDEX IF NOT EXISTS saga_barrier_replies ON {table} (written) WHERE reply IS NOT NULL

-- name: locate_in_sqlite
SELECT (SELECT file FROM pragma_database_list WHERE name = 'main'), '', 1
FROM sqlite_master WHERE name = 'saga_barrier'

-- name: locate_in_postgresql
-- In any schema: a step and its undo must meet in one table, whatever their search_path.
SELECT concat_ws(' ', pg_postmaster_start_time(), current_database(), pg_class.oid),
    CAST(nspname AS text), pg_table_is_visible(pg_class.oid)
FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
WHERE relname = 'saga_barrier' AND relkind IN ('r', 'p') AND relpersistence <> 't'

-- name: home_in_postgresql
-- By choice not the current schema, which may be a tenant's, and be dropped with that tenant.
SELECT CAST(coalesce(max(nspname), current_schema(), 'public') AS text) FROM pg_namespace
WHERE nspname = 'public' AND has_schema_privilege(oid, 'CREATE')

-- name: one_creator_in_postgresql
-- IF NOT EXISTS does not see a table that another transaction is still creating.
SELECT pg_advisory_xact_lock(hashtext('saga_barrier'))

-- name: lock
INSERT INTO {table} VALUES (:digest, 'started', :fingerprint, NULL, :now)
ON CONFLICT (digest) DO UPDATE
SET state = CASE saga_barrier.state WHEN 'started' THEN 'broken' ELSE saga_barrier.state END,
    written = excluded.written
RETURNING state, fingerprint, reply

-- name: write
INSERT INTO {table}
VALUES (:step, :step_state, '', NULL, :now), (:id, :state, :fingerprint, :reply, :now)
ON CONFLICT (digest) DO UPDATE SET state = excluded.state, reply = excluded.reply

-- name: changes_in_sqlite
SELECT total_changes(), schema_version FROM pragma_schema_version

-- name: changes_in_postgresql
-- The catalogs are among these tables. Partitions count, and their parents have no rows.
SELECT sum(pg_stat_get_xact_tuples_inserted(oid) + pg_stat_get_xact_tuples_updated(oid)
    + pg_stat_get_xact_tuples_deleted(oid))
FROM pg_class WHERE relkind = 'r'

-- name: purge
UPDATE {table} SET reply = NULL WHERE written < :before AND digest IN (
    SELECT digest FROM {table} WHERE reply IS NOT NULL AND written < :before LIMIT 1000
) RETURNING digest
