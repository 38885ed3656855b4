-- The journal's schema, for PostgreSQL 13 or later. A Runtime applies it by itself if it may.
-- To apply it by hand, for a role `app` that may create nothing:
--
--     psql --single-transaction -v ON_ERROR_STOP=1 -f schema.sql
--
--     GRANT USAGE ON SCHEMA "saga" TO app;
--     GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA "saga" TO app;
--     GRANT USAGE ON ALL SEQUENCES IN SCHEMA "saga" TO app;
--
-- A role that only reads needs USAGE on the schema and SELECT on its tables. For another schema,
-- replace each "saga" in double quotes, and add ?schema= with that name to the URL.
-- Times are seconds since the epoch.

DO $$ BEGIN
    -- IF NOT EXISTS would demand the right to create schemas even where this one is there.
    IF to_regnamespace('"saga"') IS NULL THEN
        CREATE SCHEMA "saga";
    END IF;
END $$;

CREATE TABLE "saga".saga_journal (
    format integer NOT NULL,
    id     uuid    NOT NULL DEFAULT gen_random_uuid()
);

-- One row for each saga. A step changes no indexed column, so its update stays on the page (HOT).
-- That is why no index holds `length` or `updated`.
CREATE TABLE "saga".sagas (
    key         bigint  NOT NULL,  -- rises in the order in which ids were first seen
    created     float8  NOT NULL,
    updated     float8  NOT NULL,
    length      integer NOT NULL,
    last_write  integer NOT NULL,  -- the length before the latest write
    mail        boolean NOT NULL,
    id          text    COLLATE "C" PRIMARY KEY,
    name        text    COLLATE "C" NOT NULL,
    version     text    COLLATE "C" NOT NULL,
    state       text    COLLATE "C" NOT NULL,
    owner       text    COLLATE "C",
    wake        float8,
    urgent      float8,
    unread      integer NOT NULL DEFAULT 0
) WITH (
    -- Sagas that start together share a page and step together. It needs room for each one twice.
    fillfactor = 45,
    -- The polled indexes fill with dead entries at a rate that owes nothing to the table's size.
    autovacuum_vacuum_scale_factor = 0.01,
    autovacuum_vacuum_threshold = 10000,
    vacuum_truncate = false
);
CREATE SEQUENCE "saga".keys OWNED BY "saga".sagas.key;

CREATE INDEX unfinished ON "saga".sagas (state, key)
    WHERE state IN ('running', 'compensating', 'stuck');
CREATE INDEX finished ON "saga".sagas ((key / 4096), name, state, id)
    WHERE state NOT IN ('running', 'compensating', 'stuck');
CREATE INDEX owned ON "saga".sagas (owner) WHERE owner IS NOT NULL;
CREATE INDEX mailed ON "saga".sagas (owner) WHERE mail;
CREATE INDEX waking ON "saga".sagas (name, version, wake)
    WHERE owner IS NULL AND wake IS NOT NULL;
CREATE INDEX pressing ON "saga".sagas (name, version, urgent)
    WHERE owner IS NULL AND urgent IS NOT NULL;

-- One row for each write to a saga's log.
CREATE TABLE "saga".writes (
    saga     bigint  NOT NULL,  -- sagas.key
    position integer NOT NULL,  -- of its first record
    records  text    NOT NULL,  -- one line of JSON each
    PRIMARY KEY (saga, position)
) WITH (vacuum_truncate = false);

-- What sagas can be found by: name=value for each tag, and =caller. No index is unique, since one
-- statement may drop a label and add it again.
CREATE TABLE "saga".labels (
    saga  bigint NOT NULL,  -- sagas.key
    label text   COLLATE "C" NOT NULL,
    id    text   COLLATE "C" NOT NULL   -- since no index of sagas leads from a key to its row
) WITH (vacuum_truncate = false);
CREATE INDEX labelled ON "saga".labels (label, saga);
CREATE INDEX labels_by_saga ON "saga".labels (saga);

-- Sums up the finished and purged sagas in each block of 4096 keys, so that counting reads none of
-- them and a search passes over whole blocks. Only the sum over all slots is a true count. Writers
-- use different slots, since a row that they shared would make each wait for the other's sync.
CREATE TABLE "saga".tallies (
    block         bigint  NOT NULL,
    name          text    COLLATE "C" NOT NULL,
    version       text    COLLATE "C" NOT NULL,
    state         text    COLLATE "C" NOT NULL,
    slot          integer NOT NULL,
    count         bigint  NOT NULL,
    first_created float8,
    last_created  float8,
    first_updated float8,
    unread        bigint  NOT NULL DEFAULT 0,
    PRIMARY KEY (block, name, version, state, slot)
) WITH (fillfactor = 70, vacuum_truncate = false);

CREATE TABLE "saga".nodes (
    id      text   PRIMARY KEY,
    name    text   NOT NULL,
    kinds   json   NOT NULL,
    started float8 NOT NULL,
    expires float8 NOT NULL,
    term    uuid   NOT NULL DEFAULT gen_random_uuid(),  -- new whenever it comes back from the dead
    format  integer NOT NULL  -- in which it writes
);

-- Which session holds the advisory lock that shows a node alive. A restart frees all locks and
-- kills no node, so it voids these rows: a clean one changes `server_start`, and a crash or a
-- failover empties an unlogged table.
CREATE UNLOGGED TABLE "saga".holders (
    node         text        PRIMARY KEY,
    pid          integer     NOT NULL,
    server_start timestamptz NOT NULL
);

CREATE VIEW "saga".liveness AS
SELECT id, name, kinds, started, expires, term,
       expires > extract(epoch FROM clock_timestamp())::float8 AND NOT EXISTS (
    SELECT FROM "saga".holders
    WHERE node = nodes.id AND server_start = pg_postmaster_start_time() AND pid NOT IN (
        SELECT objid::bigint FROM pg_locks
        WHERE locktype = 'advisory' AND classid = '"saga".holders'::regclass AND objsubid = 2
    )
) AS alive
FROM "saga".nodes;

-- Makes this transaction's commit wait for the disk, and leaves a stronger setting as it is.
CREATE FUNCTION "saga".be_durable() RETURNS void LANGUAGE plpgsql AS $$ BEGIN
    IF current_setting('synchronous_commit') = 'off' THEN
        SET LOCAL synchronous_commit = on;
    END IF;
END $$;

-- A batch travels as a JSON array, with an array in this order for each write. The records of write
-- number n travel beside it, as `records[n]`, so that they are never parsed or sorted.
CREATE FUNCTION "saga".unpack(batch jsonb) RETURNS TABLE (
    id text, name text, version text, state text, length integer, created float8, updated float8,
    owner text, wake float8, urgent float8, mail boolean, unread integer, added integer,
    purge boolean, labels jsonb, n integer
) LANGUAGE sql IMMUTABLE AS $$
    SELECT w->>0, w->>1, w->>2, w->>3, (w->4)::integer, (w->5)::float8, (w->6)::float8,
           w->>7, (w->>8)::float8, (w->>9)::float8, (w->10)::boolean, (w->11)::integer,
           (w->12)::integer, (w->13)::boolean, w->14, n::integer
    FROM jsonb_array_elements(batch) WITH ORDINALITY AS packed (w, n)
$$;

-- Applies each write whose saga has the expected length. Returns the ids of the others, or NULL.
-- A session plans this once, perhaps while the tables are empty, so scans are ruled out.
CREATE FUNCTION "saga".apply(batch jsonb, records text[], patience_ms text) RETURNS text[]
LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET jit = off SET lock_timeout = 0 AS $$
DECLARE
    lost text[];
BEGIN
    PERFORM set_config('lock_timeout', patience_ms, true);
    WITH asked AS MATERIALIZED (
        SELECT w.*, coalesce(before.length, 0) AS old_length,
               before.name AS old_name, before.version AS old_version, before.state AS old_state,
               before.unread AS old_unread, coalesce(before.key, nextval('"saga".keys')) AS key
        FROM "saga".unpack(batch) AS w
        LEFT JOIN LATERAL (
            SELECT key, length, name, version, state, unread FROM "saga".sagas
            WHERE id = w.id LIMIT 1
        ) AS before ON true
    ), changed AS (
        INSERT INTO "saga".sagas AS stored (
            key, id, name, version, state, length, last_write, created, updated,
            owner, wake, urgent, mail, unread
        )
        SELECT key, id, name, version, state, length, old_length, created, updated,
               owner, wake, urgent, mail, unread
        FROM asked WHERE old_length + added = length
        ORDER BY id COLLATE "C"  -- Batches that lock rows in one order cannot deadlock.
        ON CONFLICT (id) DO UPDATE SET
            name = excluded.name, version = excluded.version, state = excluded.state,
            length = excluded.length, last_write = excluded.last_write,
            created = excluded.created, updated = excluded.updated, owner = excluded.owner,
            wake = excluded.wake, urgent = excluded.urgent, mail = excluded.mail,
            unread = excluded.unread
        WHERE stored.length = excluded.last_write  -- It was first read with no lock.
        RETURNING key, name, version, state, created, updated, unread
    ), judged AS MATERIALIZED (
        SELECT key, id, n, purge, labels, old_length, old_name, old_version, old_state, old_unread,
               key IN (SELECT key FROM changed) AS won
        FROM asked
    ), logged AS (
        INSERT INTO "saga".writes SELECT key, old_length, records[n] FROM judged WHERE won
    ), purged AS (
        DELETE FROM "saga".writes
        WHERE saga = ANY (ARRAY(SELECT key FROM judged WHERE won AND purge))
    ), unlabelled AS (
        DELETE FROM "saga".labels
        WHERE saga = ANY (ARRAY(SELECT key FROM judged WHERE won AND purge))
    ), labelled AS (
        INSERT INTO "saga".labels
        SELECT key, jsonb_array_elements_text(labels), id FROM judged WHERE won AND labels <> '[]'
    ), tallied AS (
        INSERT INTO "saga".tallies AS tally
        SELECT key / 4096, name, version, state, pg_backend_pid() % 64,
               sum(change), min(created), max(created), min(updated), sum(unread)
        FROM (
            SELECT key, name, version, state, created, updated, 1 AS change, unread FROM changed
            UNION ALL
            SELECT key, old_name, old_version, old_state, NULL, NULL, -1, -old_unread
            FROM judged WHERE won
        ) AS moved
        WHERE state NOT IN ('running', 'compensating', 'stuck')
        GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4
        ON CONFLICT (block, name, version, state, slot) DO UPDATE SET
            count = tally.count + excluded.count, unread = tally.unread + excluded.unread,
            first_created = least(tally.first_created, excluded.first_created),
            last_created = greatest(tally.last_created, excluded.last_created),
            first_updated = least(tally.first_updated, excluded.first_updated)
    )
    SELECT array_agg(id) INTO lost FROM judged WHERE NOT won;
    RETURN lost;
END $$;

-- A node's batch. It commits here, before the server reads from or writes to the client again, so
-- a frozen client holds no lock. Its name has the format, so that no earlier version can write.
CREATE PROCEDURE "saga".append_v2(
    batch jsonb, records text[], patience_ms text, channel text, sender text, INOUT lost json
) LANGUAGE plpgsql AS $$ BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        COMMIT;
        SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    END IF;
    PERFORM "saga".be_durable();
    lost := to_json("saga".apply(batch, records, patience_ms));
    IF channel <> '' THEN
        PERFORM pg_notify(channel, sender);
    END IF;
    -- A timeout that fired while this waited for a standby would pass for success. With one set,
    -- the commit is left to the end of the request, where no timeout applies.
    IF current_setting('statement_timeout') = '0' THEN
        COMMIT;
    END IF;
END $$;

-- One write inside the application's transaction. Says whether it won, or NULL if this is not the
-- journal that was meant.
CREATE FUNCTION "saga".append_within_v2(batch jsonb, records text, journal uuid, channel text)
RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    w record;
BEGIN
    IF NOT EXISTS (SELECT FROM "saga".saga_journal WHERE id = journal) THEN
        RETURN NULL;
    END IF;
    PERFORM "saga".be_durable();
    SELECT * INTO w FROM "saga".unpack(batch);
    IF w.added = w.length AND w.state IN ('running', 'compensating', 'stuck') THEN
        -- ON CONFLICT would fail a REPEATABLE READ transaction over a row that it cannot see.
        BEGIN
            INSERT INTO "saga".sagas (
                key, id, name, version, state, length, last_write, created, updated,
                owner, wake, urgent, mail
            ) VALUES (
                nextval('"saga".keys'), w.id, w.name, w.version, w.state, w.length, 0, w.created,
                w.updated, w.owner, w.wake, w.urgent, w.mail
            );
        EXCEPTION WHEN unique_violation THEN
            RETURN false;
        END;
        INSERT INTO "saga".writes VALUES (currval('"saga".keys'), 0, records);
        INSERT INTO "saga".labels
        SELECT currval('"saga".keys'), jsonb_array_elements_text(w.labels), w.id;
    ELSIF "saga".apply(batch, ARRAY[records], '0') IS NOT NULL THEN
        RETURN false;
    END IF;
    PERFORM pg_notify(channel, '');
    RETURN true;
END $$;

INSERT INTO "saga".saga_journal (format) VALUES (2);
SELECT "saga".be_durable();
