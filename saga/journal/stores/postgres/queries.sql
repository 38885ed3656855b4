-- The PostgreSQL store's queries. The tables are in schema.sql.
--
-- Each is sent in one pipeline, after `reading` or `writing`, and so runs as one transaction in one
-- round trip. Nothing relies on a session's settings, which a pooler does not keep.
--
-- %(name)s is a bound parameter, and a semicolon at the end of a line ends a statement. The store
-- fills in each {name} with SQL of its own, such as a column or a direction, and never with data.

-- name: reading
-- This is SET TRANSACTION, without the warning that it gives in a pipeline that has no BEGIN.
SET transaction_isolation = 'read committed';
SELECT set_config('transaction_read_only', 'on', true),
       set_config('statement_timeout', '9s', true),
       set_config('extra_float_digits', '3', true),
       set_config('jit', 'off', true),
       -- Statistics about a queue are always out of date, and must not lead the planner to a scan.
       set_config('enable_seqscan', 'off', true),
       set_config('enable_bitmapscan', 'off', true)

-- name: writing
SET transaction_isolation = 'read committed';
SET transaction_read_only = off;
SELECT set_config('statement_timeout', '9s', true), "saga".be_durable()

-- name: require_server
SELECT "saga".require_server(%(server)s)

-- name: origin
-- A role without pg_read_all_stats sees a row for each standby, though not its state.
SELECT "saga".server(), cluster, timeline, current_setting('synchronous_standby_names') <> '', (
    SELECT count(*) FROM pg_stat_replication AS sender WHERE NOT EXISTS (
        SELECT FROM pg_replication_slots WHERE active_pid = sender.pid AND slot_type = 'logical'
    )
) FROM "saga".lineage()

-- name: cover
-- A commit can be visible though no standby has it, if its wait was cancelled or the server has
-- restarted. A row lock is logged, so this transaction's commit waits for the standby, which then
-- has all that the transaction read. The other settings are those of `reading`.
SELECT set_config('jit', 'off', true), set_config('enable_seqscan', 'off', true),
       set_config('enable_bitmapscan', 'off', true);
SELECT FROM "saga".saga_journal WHERE current_setting('synchronous_standby_names') <> ''
FOR KEY SHARE

-- name: inspect
SELECT current_setting('server_version_num')::integer / 10000,
       current_setting('server_encoding'),
       coalesce(bool_or(relname = 'saga_journal'), false),
       count(relname) > 0 OR EXISTS (
           SELECT FROM pg_proc WHERE pronamespace = to_regnamespace('"saga"')
       )
FROM pg_class WHERE relnamespace = to_regnamespace('"saga"')

-- name: identity
SELECT format, id::text, current_database(), current_setting('fsync')::boolean
FROM "saga".saga_journal

-- name: old_nodes
-- One statement, so that a node which has just migrated the journal is not taken for an old one.
SELECT liveness.id, expires, expires - extract(epoch FROM clock_timestamp())::float8
FROM "saga".liveness, "saga".saga_journal WHERE alive AND format = 1 ORDER BY 1

-- name: append
CALL "saga".append_v2($1, $2, $3, $4, $5, $6, NULL)

-- name: can_append_within
SELECT EXISTS (
    SELECT FROM pg_proc
    WHERE pronamespace = to_regnamespace('"saga"') AND proname = 'append_within_v2'
) AND current_database() = %s::text

-- name: append_within
-- Gives the transaction's id if the write won, '' if it lost, and NULL in another journal.
SELECT CASE "saga".append_within_v2(%s::jsonb, %s::text, %s::uuid)
       WHEN true THEN pg_current_xact_id()::text WHEN false THEN '' END

-- name: announce
-- Lists those of the transactions that have ended. Equal notifications are sent as one.
SELECT id, pg_notify(%(channel)s, '')::text FROM unnest(%(ids)s::text[]) AS id
WHERE pg_visible_in_snapshot(id::xid8, pg_current_snapshot())

-- name: now
SELECT extract(epoch FROM clock_timestamp())::float8

-- name: read
-- A row for each write, since one value may hold only 1 GB. Each log begins with the write that
-- holds the record `start`, or with the first that is kept.
SELECT id, position, records
FROM unnest(%(ids)s::text[], %(starts)s::integer[]) AS wanted (id, start),
LATERAL (SELECT key FROM "saga".sagas WHERE sagas.id = wanted.id OFFSET 0) AS found,
LATERAL (
    SELECT position, records FROM "saga".writes
    WHERE saga = found.key AND position >= (
        SELECT coalesce(max(position), 0) FROM "saga".writes
        WHERE saga = found.key AND position <= start
    ) OFFSET 0
) AS log
ORDER BY key, position

-- name: rows
SELECT {row} FROM "saga".sagas WHERE id = ANY (%(ids)s::text[])

-- name: find
-- Takes a page from each unfinished state, and one from the blocks whose tallies may hold a match.
WITH RECURSIVE start AS (
    SELECT CASE WHEN %(after)s::text IS NULL THEN {edge}
                ELSE (SELECT key FROM "saga".sagas WHERE id = %(after)s) END AS key
), matching AS NOT MATERIALIZED (
    SELECT key, id, name, state FROM "saga".sagas
    WHERE key {beyond} (SELECT key FROM start)
      AND (%(name)s::text IS NULL OR name = %(name)s)
      AND (%(pattern)s::text IS NULL OR id LIKE %(pattern)s)
      AND (%(created_before)s::float8 IS NULL OR created < %(created_before)s::float8)
      AND (%(created_after)s::float8 IS NULL OR created > %(created_after)s::float8)
      AND (%(updated_before)s::float8 IS NULL OR updated < %(updated_before)s::float8)
      {labelled}
), promising AS NOT MATERIALIZED (
    SELECT block, name, state FROM "saga".tallies
    WHERE state = ANY (%(states)s::text[])
      AND (%(name)s::text IS NULL OR name = %(name)s)
      AND (%(created_before)s::float8 IS NULL OR first_created < %(created_before)s::float8)
      AND (%(created_after)s::float8 IS NULL OR last_created > %(created_after)s::float8)
      AND (%(updated_before)s::float8 IS NULL OR first_updated < %(updated_before)s::float8)
), walk (next_block, ids, total) AS (
    SELECT key / 4096, ARRAY[]::text[] COLLATE "C", 0 FROM start
    UNION ALL
    SELECT here.block + {step}, found.ids, total + cardinality(found.ids)
    FROM walk, LATERAL (
        SELECT block FROM promising WHERE block {beyond}= next_block
        ORDER BY block {direction} LIMIT 1
    ) AS here, LATERAL (
        SELECT ARRAY(
            SELECT id FROM (
                SELECT DISTINCT name, state FROM promising WHERE block = here.block
            ) AS g, LATERAL (
                SELECT key, id FROM matching
                WHERE key / 4096 = here.block AND name = g.name AND state = g.state
                  AND state NOT IN ('running', 'compensating', 'stuck')
                OFFSET 0  -- Keeps the planner from merging this lookup into a join of its own.
            ) AS members
            ORDER BY key {direction} LIMIT %(limit)s - total
        ) AS ids OFFSET 0
    ) AS found
    WHERE total < %(limit)s
), page AS (
    SELECT unnest(ids) AS id FROM walk
    UNION ALL
    SELECT id FROM unnest(%(states)s::text[]) AS wanted, LATERAL (
        SELECT id FROM matching
        WHERE state = wanted AND state IN ('running', 'compensating', 'stuck')
        ORDER BY key {direction} LIMIT %(limit)s
    ) AS unfinished
    WHERE wanted IN ('running', 'compensating', 'stuck')
)
SELECT key, {row} FROM "saga".sagas WHERE id = ANY (ARRAY(SELECT id FROM page))
ORDER BY key {direction} LIMIT %(limit)s

-- name: find_by_label
-- Lists of labels' holders are to be merged in their order, and only as far as needed.
SELECT set_config('enable_hashjoin', 'off', true), set_config('enable_nestloop', 'off', true),
       set_config('enable_sort', 'off', true), set_config('max_parallel_workers_per_gather', '0', true);
SELECT key, {row} FROM (
    SELECT saga, {id} AS saga_id FROM {holders}
    WHERE saga {beyond} CASE WHEN %(after)s::text IS NULL THEN {edge}
                             ELSE (SELECT key FROM "saga".sagas WHERE id = %(after)s) END
    ORDER BY saga {direction} OFFSET 0
) AS holder, LATERAL (SELECT * FROM "saga".sagas WHERE id = saga_id OFFSET 0) AS sagas
WHERE state = ANY (%(states)s::text[])
  AND (%(name)s::text IS NULL OR name = %(name)s)
  AND (%(pattern)s::text IS NULL OR saga_id LIKE %(pattern)s)
  AND (%(created_before)s::float8 IS NULL OR created < %(created_before)s::float8)
  AND (%(created_after)s::float8 IS NULL OR created > %(created_after)s::float8)
  AND (%(updated_before)s::float8 IS NULL OR updated < %(updated_before)s::float8)
  {labelled}
ORDER BY saga {direction} LIMIT %(limit)s

-- name: holders
(SELECT saga, id AS id{n} FROM "saga".labels WHERE label = %(label{n})s) AS holders{n}

-- name: id_of_holder
-- Where lists are merged, their index alone is read, and it has no id.
(SELECT id FROM "saga".labels WHERE saga = holders0.saga LIMIT 1)

-- name: following_labels
SELECT (SELECT min(label) FROM "saga".labels WHERE label >= asked)
FROM unnest(%(texts)s::text[]) WITH ORDINALITY AS texts (asked, n) ORDER BY n

-- name: holds_ascii
(id LIKE %(sieve{n})s AND lower(id) LIKE %(like{n})s)

-- name: holds_unicode
-- Given an AND, the planner would run the regular expression first.
CASE WHEN id LIKE %(sieve{n})s THEN id ~ %(regex{n})s ELSE false END

-- name: rarest_label
SELECT wanted, (
    SELECT count(*) FROM (SELECT FROM "saga".labels WHERE label = wanted LIMIT %(common)s) AS some_of
) FROM unnest(%(labels)s::text[]) AS wanted ORDER BY 2 LIMIT 1

-- name: has_label
AND EXISTS (SELECT FROM "saga".labels WHERE label = %(label{n})s AND saga = sagas.key OFFSET 0)

-- name: counts
SELECT name, version, state, count(*), min(created), sum({unread})::bigint FROM "saga".sagas
WHERE state IN ('running', 'compensating', 'stuck') GROUP BY name, version, state
UNION ALL
SELECT name, version, state, sum(count)::bigint, CASE state WHEN 'paused' THEN (
    SELECT min(created) FROM unnest(array_agg(DISTINCT block) FILTER (WHERE state = 'paused')) AS b,
    LATERAL (
        SELECT created FROM "saga".sagas
        WHERE key / 4096 = b AND name = tallies.name AND version = tallies.version
          AND state = 'paused' OFFSET 0
    ) AS members
) END, sum({unread})::bigint FROM "saga".tallies
WHERE state <> 'purged' GROUP BY name, version, state HAVING sum(count) > 0

-- name: due_free
SELECT due.* FROM unnest(%(names)s::text[], %(versions)s::text[]) AS kind (n, v), LATERAL (
    SELECT {row} FROM "saga".sagas
    WHERE name = kind.n AND version = kind.v AND owner IS NULL AND {time} <= %(until)s::float8
    ORDER BY {time} LIMIT %(limit)s
) AS due
ORDER BY {time} LIMIT %(limit)s

-- name: due_owned
SELECT {row} FROM "saga".sagas
WHERE owner = %(owner)s AND {time} <= %(until)s::float8
  AND (name, version) IN (SELECT * FROM unnest(%(names)s::text[], %(versions)s::text[]))
ORDER BY {time} LIMIT %(limit)s

-- name: next_due
-- Hops through an index from one kind to the next, and looks up the next time of each.
WITH RECURSIVE free AS NOT MATERIALIZED (
    SELECT name, version, {time} FROM "saga".sagas WHERE owner IS NULL AND {time} IS NOT NULL
), kind AS (
    (SELECT name, version FROM free ORDER BY 1, 2 LIMIT 1)
    UNION ALL
    SELECT following.* FROM kind, LATERAL (
        (SELECT name, version FROM free WHERE name = kind.name AND version > kind.version
         ORDER BY 1, 2 LIMIT 1)
        UNION ALL
        (SELECT name, version FROM free WHERE name > kind.name ORDER BY 1, 2 LIMIT 1)
        LIMIT 1
    ) AS following
)
SELECT min((
    SELECT {time} FROM free
    WHERE name = kind.name AND version = kind.version AND {time} > %(after)s::float8
    ORDER BY 1 LIMIT 1
)) FROM kind

-- name: mail
SELECT {row} FROM "saga".sagas WHERE mail AND owner = %(owner)s

-- name: owners
-- Hops through the index from one owner to the next.
WITH RECURSIVE hop AS (
    SELECT min(owner) AS owner FROM "saga".sagas
    UNION ALL
    SELECT (SELECT min(owner) FROM "saga".sagas WHERE owner > hop.owner)
    FROM hop WHERE owner IS NOT NULL
)
SELECT owner FROM hop WHERE owner IS NOT NULL

-- name: renew
INSERT INTO "saga".nodes AS node (id, name, kinds, started, seen, expires, format)
VALUES (%(id)s, %(name)s, %(kinds)s, %(started)s, extract(epoch FROM clock_timestamp())::float8,
        extract(epoch FROM clock_timestamp())::float8 + %(lease)s::float8, 2)
ON CONFLICT (id) DO UPDATE SET
    name = excluded.name, kinds = excluded.kinds, started = excluded.started,
    seen = excluded.seen, expires = excluded.expires,
    term = CASE WHEN (SELECT alive FROM "saga".liveness WHERE id = node.id)
                THEN node.term ELSE excluded.term END
RETURNING term::text

-- name: listen
SELECT set_config(name, '0', false) FROM pg_settings WHERE name = 'idle_session_timeout';
LISTEN {channel}

-- name: hold
UPDATE "saga".nodes SET term = gen_random_uuid()
WHERE id IN (SELECT id FROM "saga".liveness WHERE id = ANY (%(ids)s::text[]) AND NOT alive);
INSERT INTO "saga".holders
SELECT unnest(%(ids)s::text[]), pg_backend_pid(), pg_postmaster_start_time()
WHERE pg_try_advisory_lock('"saga".holders'::regclass::oid::integer, pg_backend_pid())
ON CONFLICT (node) DO UPDATE SET pid = excluded.pid, server_start = excluded.server_start

-- name: forget
-- A node that is cut off just before its renewal's commit leaves its row locked. Waiting for that
-- row would hold up this node's own renewals. To skip it is as if the renewal had come second.
WITH gone AS (SELECT id FROM "saga".nodes WHERE id = %(id)s FOR UPDATE SKIP LOCKED), struck_off AS (
    UPDATE "saga".nodes SET expires = 0 WHERE id IN (TABLE gone) AND %(listed)s::boolean
)
DELETE FROM "saga".nodes WHERE id IN (TABLE gone) AND NOT %(listed)s::boolean;
DELETE FROM "saga".holders WHERE node = %(id)s;
SELECT pg_notify(%(channel)s, %(sender)s)

-- name: nodes
SELECT id, node.name, node.kinds::text, node.started, node.expires, alive, node.{seen}
FROM "saga".nodes AS node JOIN "saga".liveness USING (id) ORDER BY node.started, id

-- name: is_replica
SELECT pg_is_in_recovery()

-- name: nodes_on_replica
-- A replica has neither the unlogged `holders` nor the primary's locks, so the leases decide.
SELECT id, name, kinds::text, started, expires,
       expires > extract(epoch FROM clock_timestamp())::float8, {seen}
FROM "saga".nodes ORDER BY started, id
