-- The journal's functions and procedures. Both schema.sql and migration.sql include this file.

-- Makes this transaction's commit wait for the disk and for any synchronous standby, and leaves a
-- stronger setting as it is. Only a warning tells of a wait for the standby that was cancelled.
CREATE OR REPLACE FUNCTION "saga".be_durable() RETURNS void LANGUAGE plpgsql AS $$ BEGIN
    IF current_setting('synchronous_commit') IN ('off', 'local') THEN
        SET LOCAL synchronous_commit = on;
    END IF;
    IF current_setting('client_min_messages') = 'error' THEN
        SET LOCAL client_min_messages = warning;
    END IF;
END $$;

-- Changes whenever the journal may be another copy of itself, or be replicated in another way.
CREATE OR REPLACE FUNCTION "saga".server() RETURNS text LANGUAGE sql STABLE AS $$
    SELECT concat_ws(' ', extract(epoch FROM pg_postmaster_start_time()),
                     '"saga".sagas'::regclass::oid,
                     current_setting('synchronous_standby_names') <> '')
$$;

CREATE OR REPLACE FUNCTION "saga".require_server(expected text) RETURNS void LANGUAGE plpgsql AS $$ BEGIN
    IF expected NOT IN ('', "saga".server()) THEN
        RAISE SQLSTATE 'SG001' USING MESSAGE = 'the server has restarted, or is another one';
    END IF;
END $$;

-- Tells the copies of a journal apart. Some hosted services withhold the first two functions.
CREATE OR REPLACE FUNCTION "saga".lineage(OUT cluster text, OUT timeline text) LANGUAGE plpgsql AS $$ BEGIN
    cluster := '"saga".sagas'::regclass::oid;
    timeline := '';
    BEGIN
        cluster := cluster || ' ' || (pg_control_system()).system_identifier;
        timeline := left(pg_walfile_name(pg_current_wal_lsn()), 8);
    EXCEPTION WHEN insufficient_privilege OR feature_not_supported OR undefined_function
                OR object_not_in_prerequisite_state THEN
    END;
END $$;

-- A batch travels as a JSON array, with an array in this order for each write. The records of write
-- number n travel beside it, as `records[n]`, so that they are never parsed or sorted.
CREATE OR REPLACE FUNCTION "saga".unpack(batch jsonb) RETURNS TABLE (
    id text, name text, version text, state text, length integer, created float8, updated float8,
    owner text, wake float8, urgent float8, mail boolean, unread integer, added integer,
    purge boolean, labels jsonb, n integer
) LANGUAGE sql IMMUTABLE AS $$
    SELECT w->>0, w->>1, w->>2, w->>3, (w->4)::integer, (w->5)::float8, (w->6)::float8,
           w->>7, (w->>8)::float8, (w->>9)::float8, (w->10)::boolean, (w->11)::integer,
           (w->12)::integer, (w->13)::boolean, w->14, n::integer
    FROM jsonb_array_elements(batch) WITH ORDINALITY AS packed (w, n)
$$;

-- Logical replication copies rows and no sequence, so after a move the keys would be drawn again.
-- The primary key of `writes` refuses a key that is in use, unless that saga was purged. This runs
-- as its owner, since setval takes a right that the app's role is not given.
CREATE OR REPLACE FUNCTION "saga".skip_used_keys() RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET enable_seqscan = off
SET jit = off AS $$
DECLARE
    highest bigint := (SELECT max(saga) FROM "saga".writes);
BEGIN
    PERFORM setval('"saga".keys', highest) FROM "saga".keys
    WHERE highest > last_value - (NOT is_called)::integer;
END $$;

-- Applies each write whose saga has the expected length. Returns the ids of the others, or NULL.
-- A session plans this once, perhaps while the tables are empty, so scans are ruled out.
CREATE OR REPLACE FUNCTION "saga".apply(batch jsonb, records text[], patience_ms text)
RETURNS text[] LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET jit = off SET lock_timeout = 0 AS $$
DECLARE
    lost text[];
BEGIN
    PERFORM set_config('lock_timeout', patience_ms, true), "saga".skip_used_keys();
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
CREATE OR REPLACE PROCEDURE "saga".append_v2(
    batch jsonb, records text[], patience_ms text, channel text, sender text, server text,
    INOUT lost json
) LANGUAGE plpgsql AS $$ BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        COMMIT;
        SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    END IF;
    PERFORM "saga".require_server(server), "saga".be_durable();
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
CREATE OR REPLACE FUNCTION "saga".append_within_v2(batch jsonb, records text, journal uuid)
RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    w record;
    new_key bigint;
    in_the_way text;
BEGIN
    IF NOT EXISTS (SELECT FROM "saga".saga_journal WHERE id = journal) THEN
        RETURN NULL;
    END IF;
    PERFORM "saga".be_durable();
    SELECT * INTO w FROM "saga".unpack(batch);
    IF w.added <> w.length OR w.state NOT IN ('running', 'compensating', 'stuck') THEN
        RETURN "saga".apply(batch, ARRAY[records], '0') IS NULL;
    END IF;
    -- SERIALIZABLE transactions that all read the highest key would fail each other. So that is
    -- read only if the key proves to be taken, or if it may be a purged saga's.
    new_key := nextval('"saga".keys');
    IF EXISTS (SELECT FROM "saga".tallies WHERE block >= new_key / 4096 AND state = 'purged') THEN
        PERFORM "saga".skip_used_keys();
        new_key := nextval('"saga".keys');
    END IF;
    -- ON CONFLICT would fail a REPEATABLE READ transaction over a row that it cannot see.
    BEGIN
        INSERT INTO "saga".sagas (
            key, id, name, version, state, length, last_write, created, updated,
            owner, wake, urgent, mail
        ) VALUES (
            new_key, w.id, w.name, w.version, w.state, w.length, 0, w.created, w.updated,
            w.owner, w.wake, w.urgent, w.mail
        );
        INSERT INTO "saga".writes VALUES (new_key, 0, records);
        INSERT INTO "saga".labels SELECT new_key, jsonb_array_elements_text(w.labels), w.id;
        RETURN true;
    EXCEPTION WHEN unique_violation THEN
        GET STACKED DIAGNOSTICS in_the_way = TABLE_NAME;
    END;
    IF in_the_way <> 'writes' THEN
        RETURN false;
    END IF;
    PERFORM "saga".skip_used_keys();
    RETURN "saga".append_within_v2(batch, records, journal);
END $$;
