-- Takes a journal from format 1 to format 2. A Runtime applies it by itself if its role owns the
-- schema's objects. Otherwise stop every saga 0.1 node, and run `saga migrate` as their owner, or:
--
--     psql --single-transaction -v ON_ERROR_STOP=1 -f migration.sql
--
-- It is safe to run again. For another schema, replace each "saga" in double quotes.

SET TRANSACTION ISOLATION LEVEL READ COMMITTED, READ WRITE;
SET LOCAL lock_timeout = '5s';

DO $migration$ DECLARE allowed record; BEGIN
    -- Until the commit, no node can register or renew, and no other migration can begin.
    LOCK TABLE "saga".nodes;
    IF (SELECT format FROM "saga".saga_journal) <> 1 THEN
        RETURN;
    END IF;
    IF EXISTS (SELECT FROM "saga".liveness WHERE alive) THEN
        RAISE object_in_use USING MESSAGE = 'a saga 0.1 node is alive, and must be stopped first';
    END IF;

    -- saga 0.1 can then renew no lease, since it leaves out this column,
    DELETE FROM "saga".nodes;
    DELETE FROM "saga".holders;
    ALTER TABLE "saga".nodes ADD COLUMN format integer NOT NULL;
    -- and write to no saga, since it calls these by their old names.
    ALTER PROCEDURE "saga".append RENAME TO append_v2;
    ALTER FUNCTION "saga".append_within RENAME TO append_within_v2;

    -- A column with a constant default is added without reading or rewriting a row.
    ALTER TABLE "saga".sagas ADD COLUMN unread integer NOT NULL DEFAULT 0;
    ALTER TABLE "saga".tallies ADD COLUMN unread bigint NOT NULL DEFAULT 0;
    DROP FUNCTION "saga".unpack;

-- From here to the grants, all is as in schema.sql, to the letter.
CREATE TABLE "saga".labels (
    saga  bigint NOT NULL,  -- sagas.key
    label text   COLLATE "C" NOT NULL,
    id    text   COLLATE "C" NOT NULL   -- since no index of sagas leads from a key to its row
) WITH (vacuum_truncate = false);
CREATE INDEX labelled ON "saga".labels (label, saga);
CREATE INDEX labels_by_saga ON "saga".labels (saga);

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

CREATE OR REPLACE FUNCTION "saga".apply(batch jsonb, records text[], patience_ms text)
RETURNS text[]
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

CREATE OR REPLACE FUNCTION
"saga".append_within_v2(batch jsonb, records text, journal uuid, channel text)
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

    -- Whoever may use the records may use the labels.
    FOR allowed IN
        SELECT privilege_type, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END AS who
        FROM pg_class, aclexplode(coalesce(relacl, acldefault('r', relowner)))
        WHERE oid = '"saga".writes'::regclass
    LOOP
        EXECUTE format('GRANT %s ON "saga".labels TO %s', allowed.privilege_type, allowed.who);
    END LOOP;

    UPDATE "saga".saga_journal SET format = 2;
    PERFORM "saga".be_durable();
END $migration$;
