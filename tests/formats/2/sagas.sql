--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: saga; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA saga;


--
-- Name: append_v2(jsonb, text[], text, text, text, text, json); Type: PROCEDURE; Schema: saga; Owner: -
--

CREATE PROCEDURE saga.append_v2(IN batch jsonb, IN records text[], IN patience_ms text, IN channel text, IN sender text, IN server text, INOUT lost json)
    LANGUAGE plpgsql
    AS $$ BEGIN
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


--
-- Name: append_within_v2(jsonb, text, uuid); Type: FUNCTION; Schema: saga; Owner: -
--

CREATE FUNCTION saga.append_within_v2(batch jsonb, records text, journal uuid) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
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


--
-- Name: apply(jsonb, text[], text); Type: FUNCTION; Schema: saga; Owner: -
--

CREATE FUNCTION saga.apply(batch jsonb, records text[], patience_ms text) RETURNS text[]
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET jit TO 'off'
    SET lock_timeout TO '0'
    AS $$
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


--
-- Name: be_durable(); Type: FUNCTION; Schema: saga; Owner: -
--

CREATE FUNCTION saga.be_durable() RETURNS void
    LANGUAGE plpgsql
    AS $$ BEGIN
    IF current_setting('synchronous_commit') IN ('off', 'local') THEN
        SET LOCAL synchronous_commit = on;
    END IF;
    IF current_setting('client_min_messages') = 'error' THEN
        SET LOCAL client_min_messages = warning;
    END IF;
END $$;


--
-- Name: lineage(); Type: FUNCTION; Schema: saga; Owner: -
--

CREATE FUNCTION saga.lineage(OUT cluster text, OUT timeline text) RETURNS record
    LANGUAGE plpgsql
    AS $$ BEGIN
    cluster := '"saga".sagas'::regclass::oid;
    timeline := '';
    BEGIN
        cluster := cluster || ' ' || (pg_control_system()).system_identifier;
        timeline := left(pg_walfile_name(pg_current_wal_lsn()), 8);
    EXCEPTION WHEN insufficient_privilege OR feature_not_supported OR undefined_function
                OR object_not_in_prerequisite_state THEN
    END;
END $$;


--
-- Name: require_server(text); Type: FUNCTION; Schema: saga; Owner: -
--

CREATE FUNCTION saga.require_server(expected text) RETURNS void
    LANGUAGE plpgsql
    AS $$ BEGIN
    IF expected NOT IN ('', "saga".server()) THEN
        RAISE SQLSTATE 'SG001' USING MESSAGE = 'the server has restarted, or is another one';
    END IF;
END $$;


--
-- Name: server(); Type: FUNCTION; Schema: saga; Owner: -
--

CREATE FUNCTION saga.server() RETURNS text
    LANGUAGE sql STABLE
    AS $$
    SELECT concat_ws(' ', extract(epoch FROM pg_postmaster_start_time()),
                     '"saga".sagas'::regclass::oid,
                     current_setting('synchronous_standby_names') <> '')
$$;


--
-- Name: skip_used_keys(); Type: FUNCTION; Schema: saga; Owner: -
--

CREATE FUNCTION saga.skip_used_keys() RETURNS void
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
DECLARE
    highest bigint := (SELECT max(saga) FROM "saga".writes);
BEGIN
    PERFORM setval('"saga".keys', highest) FROM "saga".keys
    WHERE highest > last_value - (NOT is_called)::integer;
END $$;


--
-- Name: unpack(jsonb); Type: FUNCTION; Schema: saga; Owner: -
--

CREATE FUNCTION saga.unpack(batch jsonb) RETURNS TABLE(id text, name text, version text, state text, length integer, created double precision, updated double precision, owner text, wake double precision, urgent double precision, mail boolean, unread integer, added integer, purge boolean, labels jsonb, n integer)
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT w->>0, w->>1, w->>2, w->>3, (w->4)::integer, (w->5)::float8, (w->6)::float8,
           w->>7, (w->>8)::float8, (w->>9)::float8, (w->10)::boolean, (w->11)::integer,
           (w->12)::integer, (w->13)::boolean, w->14, n::integer
    FROM jsonb_array_elements(batch) WITH ORDINALITY AS packed (w, n)
$$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: holders; Type: TABLE; Schema: saga; Owner: -
--

CREATE UNLOGGED TABLE saga.holders (
    node text NOT NULL,
    pid integer NOT NULL,
    server_start timestamp with time zone NOT NULL
);


--
-- Name: sagas; Type: TABLE; Schema: saga; Owner: -
--

CREATE TABLE saga.sagas (
    key bigint NOT NULL,
    created double precision NOT NULL,
    updated double precision NOT NULL,
    length integer NOT NULL,
    last_write integer NOT NULL,
    mail boolean NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    version text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    owner text COLLATE pg_catalog."C",
    wake double precision,
    urgent double precision,
    unread integer DEFAULT 0 NOT NULL
)
WITH (fillfactor='45', autovacuum_vacuum_scale_factor='0.01', autovacuum_vacuum_threshold='10000', vacuum_truncate='false');


--
-- Name: keys; Type: SEQUENCE; Schema: saga; Owner: -
--

CREATE SEQUENCE saga.keys
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: keys; Type: SEQUENCE OWNED BY; Schema: saga; Owner: -
--

ALTER SEQUENCE saga.keys OWNED BY saga.sagas.key;


--
-- Name: labels; Type: TABLE; Schema: saga; Owner: -
--

CREATE TABLE saga.labels (
    saga bigint NOT NULL,
    label text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C"
)
WITH (vacuum_truncate='false');


--
-- Name: nodes; Type: TABLE; Schema: saga; Owner: -
--

CREATE TABLE saga.nodes (
    id text NOT NULL,
    name text NOT NULL,
    kinds json NOT NULL,
    started double precision NOT NULL,
    expires double precision NOT NULL,
    term uuid DEFAULT gen_random_uuid() NOT NULL,
    format integer NOT NULL,
    seen double precision NOT NULL
);


--
-- Name: liveness; Type: VIEW; Schema: saga; Owner: -
--

CREATE VIEW saga.liveness AS
 SELECT nodes.id,
    nodes.name,
    nodes.kinds,
    nodes.started,
    nodes.expires,
    nodes.term,
    ((nodes.expires > (EXTRACT(epoch FROM clock_timestamp()))::double precision) AND (NOT (EXISTS ( SELECT
           FROM saga.holders
          WHERE ((holders.node = nodes.id) AND (holders.server_start = pg_postmaster_start_time()) AND (NOT (holders.pid IN ( SELECT (pg_locks.objid)::bigint AS objid
                   FROM pg_locks
                  WHERE ((pg_locks.locktype = 'advisory'::text) AND (pg_locks.classid = ('saga.holders'::regclass)::oid) AND (pg_locks.objsubid = 2)))))))))) AS alive
   FROM saga.nodes;


--
-- Name: saga_journal; Type: TABLE; Schema: saga; Owner: -
--

CREATE TABLE saga.saga_journal (
    format integer NOT NULL,
    id uuid DEFAULT gen_random_uuid() NOT NULL
);


--
-- Name: tallies; Type: TABLE; Schema: saga; Owner: -
--

CREATE TABLE saga.tallies (
    block bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    version text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    slot integer NOT NULL,
    count bigint NOT NULL,
    first_created double precision,
    last_created double precision,
    first_updated double precision,
    unread bigint DEFAULT 0 NOT NULL
)
WITH (fillfactor='70', vacuum_truncate='false');


--
-- Name: writes; Type: TABLE; Schema: saga; Owner: -
--

CREATE TABLE saga.writes (
    saga bigint NOT NULL,
    "position" integer NOT NULL,
    records text NOT NULL
)
WITH (vacuum_truncate='false');


--
-- Data for Name: holders; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.holders VALUES ('writer/a1882baa911b', 21476, '2027-01-02 13:42:46.018878+00');
INSERT INTO saga.holders VALUES ('writer/be6baa59ab72', 21499, '2027-01-02 13:42:46.018878+00');
INSERT INTO saga.holders VALUES ('writer/722e8faa529b', 21519, '2027-01-02 13:42:46.018878+00');
INSERT INTO saga.holders VALUES ('writer/86582ac24271', 21618, '2027-01-02 13:42:46.018878+00');


--
-- Data for Name: labels; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.labels VALUES (2, '=web', 'done');
INSERT INTO saga.labels VALUES (37, 'a=c', 'child runs');
INSERT INTO saga.labels VALUES (38, 'a=c', 'child runs#0/0');


--
-- Data for Name: nodes; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.nodes VALUES ('writer/a1882baa911b', 'writer', '[["deadly","1"]]', 1577836800, 1577836859.6085362, '7bc93c0b-e37c-44b0-97d6-758a3c4470a9', 2, 1798897414.211397);
INSERT INTO saga.nodes VALUES ('writer/be6baa59ab72', 'writer', '[["deadly","1"]]', 1577836800, 1577836860.0210323, '917f6769-8aba-402a-9a88-9804c684af25', 2, 1798897414.623874);
INSERT INTO saga.nodes VALUES ('writer/722e8faa529b', 'writer', '[["deadly","1"]]', 1577836800, 1577836860.4944403, 'a425e3ae-b0de-4320-86fd-9b912466c518', 2, 1798897415.097267);
INSERT INTO saga.nodes VALUES ('writer/86582ac24271', 'writer', '[["chain","1"],["settled","1"],["forgotten","1"],["branches","1"],["naps","1"],["waits","1"],["pivots","1"],["forward","1"],["recovers","1"],["posts","1"],["pays","1"],["parent","1"],["secret","sealed"],["brief","1"],["lends","1"],["borrows","1"],["locks","1"],["crosses","1"],["drops_a_lock","1"],["adopts","1"],["detaches","1"],["takes_turns","1"],["watches","1"],["fickle","1"],["rounds","1"],["races","1"],["paced","1"],["hurried","1"],["packs","1"],["unkeyed","1"],["slow","1"],["acts","1"],["circles","1"],["confides","sealed"],["yearly","1"]]', 1577836800, 1577836872.4919243, 'd11b6007-25a5-4f75-a680-ee6ca6a7d905', 2, 1798897427.094758);


--
-- Data for Name: saga_journal; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.saga_journal VALUES (2, 'd44a43f4-2f02-47f3-b602-53e569f3e648');


--
-- Data for Name: sagas; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.sagas VALUES (1, 1577836842.3340473, 1577836842.3340473, 1, 0, false, '$saga/standing', '', '', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (2, 1577836842.5254414, 1577836842.5589614, 7, 5, false, 'done', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (3, 1577836842.617661, 1577836842.6810043, 10, 8, false, 'failed', 'chain', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (7, 1577836843.2005897, 1577836843.3524244, 10, 9, false, 'answered by hand', 'settled', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (4, 1577836842.7415674, 1577836842.822466, 17, 12, false, 'failed in a branch', 'branches', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (5, 1577836842.8450024, 1577836843.0170522, 13, 11, false, 'cancelled', 'waits', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (6, 1577836842.964078, 1577836843.2216012, 17, 15, false, 'undone by hand', 'chain', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (8, 1577836843.3753612, 1577836843.5753934, 13, 11, false, 'refused by hand', 'settled', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (9, 1577836843.5564995, 1577836843.655279, 9, 7, false, 'ended by hand', 'settled', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (10, 1577836843.6914167, 1577836846.7707496, 13, 11, false, 'timed out', 'waits', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (11, 1577836846.9391544, 1577836847.069089, 6, 5, false, 'purged', 'brief', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (12, 1577836847.4367247, 1577836848.6469395, 14, 11, false, 'mended', 'edited', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (13, 1577836847.5988672, 1577836849.2876985, 10, 8, false, 'stuck on its code', 'edited', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (14, 1577836849.6903927, 1577836850.93916, 10, 8, false, 'stuck on crashes', 'deadly', '1', 'stuck', NULL, 1577836855.4588656, NULL, 0);
INSERT INTO saga.sagas VALUES (15, 1577836851.337892, 1577836851.402898, 6, 5, false, 'encrypted', 'secret', 'sealed', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (16, 1577836851.4494646, 1577836851.4945774, 4, 3, false, 'encrypted secret', 'confides', 'sealed', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (17, 1577836851.5584946, 1577836851.6135948, 6, 0, false, 'held', 'chain', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (18, 0, 1577836852.5298145, 1, 0, false, '$saga/schedules/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (51, 1577836859.7968686, 1577836860.029131, 12, 11, false, 'in a race', 'races', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (52, 1577836860.0665479, 1577836860.5302055, 24, 23, false, 'past a race', 'races', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (20, 0, 1577836853.0238621, 4, 3, false, '$saga/locks/f7/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (19, 1577836852.7133594, 1577836853.1334302, 11, 10, false, 'dropped a lock', 'drops_a_lock', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (38, 1577836856.169602, 1577836857.2466438, 4, 3, true, 'child runs#0/0', 'chain', '1', 'running', 'writer/86582ac24271', 1577836856.169602, NULL, 0);
INSERT INTO saga.sagas VALUES (27, 0, 1577836854.0053618, 3, 2, false, '$saga/locks/a8/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (25, 1577836853.4270139, 1577836854.553148, 8, 7, false, 'lends#1.0.0/0', 'borrows', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (21, 1577836852.9155445, 1577836853.3383076, 19, 18, false, 'passed a lock on', 'takes_turns', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (23, 1577836853.3199735, 1577836854.613023, 12, 11, false, 'lends', 'lends', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (22, 0, 1577836853.5017939, 9, 8, false, '$saga/locks/2c/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (24, 0, 1577836853.5414162, 2, 1, false, '$saga/locks/5d/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (29, 1577836855.0578635, 1577836856.1348515, 17, 16, false, 'won a deadlock', 'crosses', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (28, 1577836853.9529746, 1577836855.0056732, 5, 4, false, 'waits for a lock', 'locks', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (34, 1577836855.9478974, 1577836855.9605887, 6, 3, false, 'child failed#0/0', 'chain', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (35, 1577836856.0589926, 1577836856.1379552, 6, 4, false, 'detached', 'detaches', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (36, 1577836856.113132, 1577836856.1380725, 5, 3, false, 'detached#0/0', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (33, 1577836855.9406843, 1577836856.0040915, 8, 5, false, 'child failed', 'adopts', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (30, 0, 1577836856.0032103, 8, 7, false, '$saga/locks/2d/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (39, 1577836856.2047226, 1577836856.9914374, 12, 9, false, 'child cancelled', 'adopts', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (32, 0, 1577836856.2615368, 8, 7, false, '$saga/locks/a1/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (31, 1577836855.2838535, 1577836856.3392313, 20, 19, false, 'lost a deadlock', 'crosses', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (40, 1577836856.229933, 1577836856.988394, 11, 10, false, 'child cancelled#0/0', 'chain', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (26, 1577836853.7014441, 1577836857.1143765, 9, 8, false, 'holds a lock', 'locks', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (37, 1577836856.159838, 1577836857.3043704, 6, 5, false, 'child runs', 'adopts', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (41, 1577836857.0662396, 1577836857.669058, 9, 6, false, 'stopped watching', 'watches', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (43, 1577836857.8336394, 1577836857.9120824, 5, 3, false, 'stuck on a child#0/0', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (47, 1577836859.0521204, 1577836859.150862, 8, 7, false, 'reversed#reversal', 'chain', '1', 'compensating', 'writer/86582ac24271', 1577836859.0521204, 1577836859.0521204, 0);
INSERT INTO saga.sagas VALUES (42, 1577836857.8074965, 1577836858.0703282, 12, 11, false, 'stuck on a child', 'fickle', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (44, 1577836858.1188653, 1577836858.5796268, 10, 9, true, 'in a circle', 'circles', '1', 'running', 'writer/86582ac24271', 1577836858.1188653, 1577836858.1188653, 0);
INSERT INTO saga.sagas VALUES (45, 1577836858.1787877, 1577836858.787431, 11, 10, false, 'stuck in a circle', 'circles', '1', 'stuck', 'writer/86582ac24271', 1577836858.1787877, 1577836858.1787877, 0);
INSERT INTO saga.sagas VALUES (46, 1577836858.8561692, 1577836859.0874066, 8, 7, false, 'reversed', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (49, 1577836859.1722946, 1577836859.4582179, 1, 0, false, 'in round 2#round-1', 'rounds', '1', 'round', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (48, 1577836859.1722946, 1577836859.6967766, 20, 19, false, 'in round 2', 'rounds', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (50, 1577836859.4885669, 1577836859.7757142, 12, 11, false, 'cancelled too late', 'rounds', '1', 'running', 'writer/86582ac24271', 1577836859.4885669, NULL, 0);
INSERT INTO saga.sagas VALUES (54, 0, 1577836860.6561227, 2, 1, false, '$saga/rates/8bd30c3e44df7e5610da10921f5f62a7/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (53, 1577836860.5871892, 1577836860.7054653, 6, 5, false, 'waits for its rate', 'paced', '1', 'running', NULL, 1577923261.6212356, NULL, 0);
INSERT INTO saga.sagas VALUES (55, 1577836860.704032, 1577836861.2599804, 12, 9, false, 'nested deadline passed', 'hurried', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (56, 1577836861.2961535, 1577836861.392527, 7, 6, false, 'nested deadline', 'hurried', '1', 'running', NULL, 1577923261.3084078, NULL, 0);
INSERT INTO saga.sagas VALUES (57, 1577836861.4224656, 1577836861.4224656, 1, 0, false, 'starts later', 'chain', '1', 'running', NULL, 1577923200, NULL, 0);
INSERT INTO saga.sagas VALUES (58, 1577836861.4550037, 1577836861.5905454, 10, 9, false, 'more values', 'packs', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (59, 1577836861.6330824, 1577836861.9691815, 13, 11, false, 'paused', 'rounds', '1', 'paused', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (60, 1577836861.9942608, 1577836862.2105463, 10, 9, false, 'stuck with no key', 'unkeyed', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (61, 1577836862.2254105, 1577836862.270993, 6, 3, false, 'stuck after an effect', 'acts', '1', 'stuck', 'writer/86582ac24271', 1577836862.2254105, NULL, 0);
INSERT INTO saga.sagas VALUES (65, 1577836862.6704593, 1577836862.8966153, 11, 10, false, 'waiting', 'waits', '1', 'running', NULL, NULL, 4731436862.67046, 0);
INSERT INTO saga.sagas VALUES (62, 1577836862.3387923, 1577836862.49128, 11, 10, false, 'disputed', 'slow', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (63, 1577836862.5171278, 1577836862.5720472, 10, 9, false, 'sleeping', 'naps', '1', 'running', NULL, 1577923262.5572658, NULL, 0);
INSERT INTO saga.sagas VALUES (64, 1577836862.5938835, 1577836862.6448312, 6, 5, false, 'overdue', 'waits', '1', 'running', NULL, NULL, 1577923262.5938835, 0);
INSERT INTO saga.sagas VALUES (68, 1577836863.5640185, 1577836864.0335233, 13, 12, false, 'values to undo', 'posts', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (66, 1577836862.9168806, 1577836863.1850429, 10, 9, false, 'stuck on a signal', 'waits', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (72, 1577836864.3297706, 1577836864.8568113, 7, 6, false, 'stuck on its key', 'forgotten', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (67, 1577836863.2507322, 1577836863.5209384, 13, 12, false, 'values to send', 'posts', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (69, 1577836864.0741994, 1577836864.135927, 12, 10, false, 'stuck on an undo', 'chain', '1', 'stuck', 'writer/86582ac24271', 1577836864.0741994, 1577836864.0741994, 0);
INSERT INTO saga.sagas VALUES (73, 1577836864.8567176, 1577836864.8811216, 5, 3, false, 'in mid-step', 'chain', '1', 'running', 'writer/86582ac24271', 1577836864.8567176, NULL, 0);
INSERT INTO saga.sagas VALUES (70, 1577836864.2254508, 1577836864.242193, 10, 7, false, 'stuck past its pivot', 'pivots', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (74, 1577836864.9049473, 1577836864.908815, 8, 5, false, 'in branches', 'branches', '1', 'running', 'writer/86582ac24271', 1577836864.9049473, NULL, 0);
INSERT INTO saga.sagas VALUES (71, 1577836864.2650564, 1577836864.3137593, 10, 9, false, 'stuck on a step', 'settled', '1', 'stuck', 'writer/86582ac24271', 1577836864.2650564, NULL, 0);
INSERT INTO saga.sagas VALUES (75, 1577836864.9151502, 1577836864.9258404, 7, 5, false, 'past its pivot', 'pivots', '1', 'running', 'writer/86582ac24271', 1577836864.9151502, NULL, 0);
INSERT INTO saga.sagas VALUES (76, 1577836864.9427257, 1577836864.9708636, 14, 12, false, 'compensating', 'chain', '1', 'compensating', 'writer/86582ac24271', 1577836864.9427257, 1577836864.9427257, 0);
INSERT INTO saga.sagas VALUES (78, 1577836865.0208912, 1577836865.064719, 9, 7, false, 'in an except branch', 'recovers', '1', 'running', 'writer/86582ac24271', 1577836865.0208912, NULL, 0);
INSERT INTO saga.sagas VALUES (79, 1577836865.0702603, 1577836865.0856452, 5, 3, false, 'in a pipeline', 'forward', '1', 'running', 'writer/86582ac24271', 1577836865.0702603, NULL, 0);
INSERT INTO saga.sagas VALUES (80, 1577836865.1225455, 1577836865.123028, 3, 0, false, 'one of a union', 'pays', '1', 'running', 'writer/86582ac24271', 1577836865.1225455, NULL, 0);
INSERT INTO saga.sagas VALUES (82, 1577836865.1836157, 1577836865.2049265, 5, 3, false, 'parent#0/0', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (81, 1577836865.1375232, 1577836865.2186084, 5, 4, true, 'parent', 'parent', '1', 'running', 'writer/86582ac24271', 1577836865.1375232, NULL, 0);
INSERT INTO saga.sagas VALUES (77, 1577836864.9860926, 1577836865.2574184, 6, 5, true, 'being cancelled', 'chain', '1', 'compensating', 'writer/86582ac24271', 1577836864.9860926, 1577836864.9860926, 0);


--
-- Data for Name: tallies; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.tallies VALUES (0, '', '', 'purged', 36, 1, 1577836842.3340473, 1577836842.3340473, 1577836842.3340473, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'done', 36, 1, 1577836842.5254414, 1577836842.5254414, 1577836842.5589614, 0);
INSERT INTO saga.tallies VALUES (0, 'branches', '1', 'failed', 36, 1, 1577836842.7415674, 1577836842.7415674, 1577836842.822466, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'failed', 36, 2, 1577836842.617661, 1577836842.964078, 1577836842.6810043, 0);
INSERT INTO saga.tallies VALUES (0, 'settled', '1', 'done', 36, 1, 1577836843.2005897, 1577836843.2005897, 1577836843.3524244, 0);
INSERT INTO saga.tallies VALUES (0, 'settled', '1', 'failed', 36, 2, 1577836843.3753612, 1577836843.5564995, 1577836843.5753934, 0);
INSERT INTO saga.tallies VALUES (0, 'waits', '1', 'cancelled', 36, 2, 1577836842.8450024, 1577836843.6914167, 1577836843.0170522, 0);
INSERT INTO saga.tallies VALUES (0, 'brief', '1', 'done', 36, 0, 1577836846.9391544, 1577836846.9391544, 1577836846.9611018, 0);
INSERT INTO saga.tallies VALUES (0, 'brief', '1', 'purged', 36, 1, 1577836846.9391544, 1577836846.9391544, 1577836847.069089, 0);
INSERT INTO saga.tallies VALUES (0, 'edited', '1', 'done', 60, 1, 1577836847.4367247, 1577836847.4367247, 1577836848.6469395, 0);
INSERT INTO saga.tallies VALUES (0, 'rounds', '1', 'round', 2, 1, 1577836859.1722946, 1577836859.1722946, 1577836859.4582179, 0);
INSERT INTO saga.tallies VALUES (0, '$saga/', '1', 'purged', 2, 8, 0, 0, 1577836852.5298145, 0);
INSERT INTO saga.tallies VALUES (0, 'hurried', '1', 'done', 2, 1, 1577836860.704032, 1577836860.704032, 1577836861.2599804, 0);
INSERT INTO saga.tallies VALUES (0, 'rounds', '1', 'paused', 2, 1, 1577836861.6330824, 1577836861.6330824, 1577836861.7882588, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'done', 2, 4, 1577836856.113132, 1577836865.1836157, 1577836856.1380725, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'failed', 2, 1, 1577836855.9478974, 1577836855.9478974, 1577836855.9605887, 0);
INSERT INTO saga.tallies VALUES (0, 'adopts', '1', 'failed', 2, 1, 1577836855.9406843, 1577836855.9406843, 1577836856.0040915, 0);
INSERT INTO saga.tallies VALUES (0, 'crosses', '1', 'done', 2, 1, 1577836855.0578635, 1577836855.0578635, 1577836855.9133546, 0);
INSERT INTO saga.tallies VALUES (0, 'detaches', '1', 'done', 2, 1, 1577836856.0589926, 1577836856.0589926, 1577836856.1379552, 0);
INSERT INTO saga.tallies VALUES (0, 'crosses', '1', 'failed', 2, 1, 1577836855.2838535, 1577836855.2838535, 1577836855.8829577, 0);
INSERT INTO saga.tallies VALUES (0, 'adopts', '1', 'cancelled', 2, 1, 1577836856.2047226, 1577836856.2047226, 1577836856.9914374, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'cancelled', 2, 1, 1577836856.229933, 1577836856.229933, 1577836856.870094, 0);
INSERT INTO saga.tallies VALUES (0, 'watches', '1', 'cancelled', 2, 1, 1577836857.0662396, 1577836857.0662396, 1577836857.669058, 0);


--
-- Data for Name: writes; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.writes VALUES (1, 0, '{"length":1,"created":1577836842.3340473,"updated":1577836842.3340473,"cluster":"16390 7726205350689585727","timeline":"00000001"}');
INSERT INTO saga.writes VALUES (2, 0, '{"is":"head","at":1577836842.5254414,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"b\"]}","caller":"web","format":2}
{"is":"claim","at":1577836842.5254414,"node":"writer/e7b122f2d3d6","epoch":1}
{"is":"entered","at":1577836842.531148,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (2, 3, '{"is":"done","at":1577836842.5381312,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836842.5383835,"position":"1","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (2, 5, '{"is":"done","at":1577836842.5575042,"position":"1","result":"\"did b\""}
{"is":"end","at":1577836842.5589614,"state":"done","result":"[\"did a\",\"did b\"]"}');
INSERT INTO saga.writes VALUES (3, 0, '{"is":"head","at":1577836842.617661,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836842.617661,"node":"writer/e7b122f2d3d6","epoch":1}
{"is":"entered","at":1577836842.6180105,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (3, 3, '{"is":"done","at":1577836842.6495316,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836842.6497684,"position":"1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (3, 5, '{"is":"failed","at":1577836842.666462,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836842.666462,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 1)"}
{"is":"undoing","at":1577836842.6667862,"position":"0"}');
INSERT INTO saga.writes VALUES (3, 8, '{"is":"undone","at":1577836842.680955,"position":"0"}
{"is":"end","at":1577836842.6810043,"state":"failed"}');
INSERT INTO saga.writes VALUES (4, 0, '{"is":"head","at":1577836842.7415674,"name":"branches","version":"1","args":"{\"last\":\"refuses\"}","format":2}
{"is":"claim","at":1577836842.7415674,"node":"writer/e7b122f2d3d6","epoch":1}
{"is":"entered","at":1577836842.7421649,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836842.7421649,"position":"0.1.0.0","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836842.7421649,"position":"0.2.0","name":"sleep","args":"{}","mode":"builtin","wake":1577923242.7421649}');
INSERT INTO saga.writes VALUES (4, 5, '{"is":"done","at":1577836842.7781348,"position":"0.0.0","result":"\"did a\""}
{"is":"done","at":1577836842.7781348,"position":"0.1.0.0","result":"\"did b\""}
{"is":"entered","at":1577836842.77841,"position":"0.0.1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (4, 8, '{"is":"failed","at":1577836842.8012273,"position":"0.0.1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"stopped","at":1577836842.8012273,"position":"0.2.0"}
{"is":"undoing","at":1577836842.8015947,"position":"0.1.0.0"}
{"is":"undoing","at":1577836842.8015947,"position":"0.0.0"}');
INSERT INTO saga.writes VALUES (4, 12, '{"is":"undone","at":1577836842.822149,"position":"0.1.0.0"}
{"is":"undone","at":1577836842.822149,"position":"0.0.0"}
{"is":"abort","at":1577836842.822149,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 0.0.1)"}
{"is":"unwound","at":1577836842.822149,"position":"0"}
{"is":"end","at":1577836842.822466,"state":"failed"}');
INSERT INTO saga.writes VALUES (5, 0, '{"is":"head","at":1577836842.8450024,"name":"waits","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836842.8450024,"node":"writer/e7b122f2d3d6","epoch":1}
{"is":"entered","at":1577836842.8463178,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (5, 3, '{"is":"done","at":1577836842.852697,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836842.8528275,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (5, 5, '{"is":"release","at":1577836842.873816}');
INSERT INTO saga.writes VALUES (5, 6, '{"is":"marker","at":1577836842.9401255,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (5, 7, '{"is":"claim","at":1577836842.9490726,"node":"writer/e7b122f2d3d6","epoch":2}');
INSERT INTO saga.writes VALUES (6, 0, '{"is":"head","at":1577836842.964078,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo fails\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836842.964078,"node":"writer/e7b122f2d3d6","epoch":1}
{"is":"entered","at":1577836842.9727683,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (5, 8, '{"is":"stopped","at":1577836842.9734635,"position":"1"}
{"is":"abort","at":1577836842.9734635}
{"is":"undoing","at":1577836842.9736378,"position":"0"}');
INSERT INTO saga.writes VALUES (6, 3, '{"is":"done","at":1577836843.0166721,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836843.0169635,"position":"1","name":"do","args":"{\"name\":\"undo fails\"}","undo":"undo","undo_args":"{\"name\":\"undo fails\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (5, 11, '{"is":"undone","at":1577836843.0170105,"position":"0"}
{"is":"end","at":1577836843.0170522,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (6, 5, '{"is":"done","at":1577836843.0590658,"position":"1","result":"\"did undo fails\""}
{"is":"entered","at":1577836843.0593445,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (32, 4, '{"is":"left","at":1577836855.9176471,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"won a deadlock","bid":12}');
INSERT INTO saga.writes VALUES (31, 19, '{"is":"vacated","at":1577836856.3392313,"bids":[4]}');
INSERT INTO saga.writes VALUES (40, 3, '{"is":"marker","at":1577836856.3526692,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (6, 7, '{"is":"failed","at":1577836843.085607,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836843.085607,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 2)"}
{"is":"undoing","at":1577836843.0860572,"position":"1"}');
INSERT INTO saga.writes VALUES (6, 10, '{"is":"erred","at":1577836843.1123478,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577840396.213484}
{"is":"stuck","at":1577836843.1123478,"cause":"undo","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (6, 12, '{"is":"resolve","at":1577836843.1563146,"answer":"undone","position":"1","note":"\"refunded by phone\""}
{"is":"undone","at":1577836843.1710432,"position":"1"}');
INSERT INTO saga.writes VALUES (6, 14, '{"is":"undoing","at":1577836843.1919637,"position":"0"}');
INSERT INTO saga.writes VALUES (7, 0, '{"is":"head","at":1577836843.2005897,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836843.2005897,"node":"writer/e7b122f2d3d6","epoch":1}
{"is":"entered","at":1577836843.2010314,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (6, 15, '{"is":"undone","at":1577836843.2215383,"position":"0"}
{"is":"end","at":1577836843.2216012,"state":"failed"}');
INSERT INTO saga.writes VALUES (7, 3, '{"is":"done","at":1577836843.2236307,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836843.2239063,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (7, 5, '{"is":"erred","at":1577836843.237699,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839645.9460654}
{"is":"stuck","at":1577836843.237699,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (7, 7, '{"is":"resolve","at":1577836843.308466,"answer":"result","position":"1","result":"\"found it\""}
{"is":"done","at":1577836843.330937,"position":"1","result":"\"found it\"","unsent":true}');
INSERT INTO saga.writes VALUES (7, 9, '{"is":"end","at":1577836843.3524244,"state":"done","result":"\"found it\""}');
INSERT INTO saga.writes VALUES (8, 0, '{"is":"head","at":1577836843.3753612,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836843.3753612,"node":"writer/e7b122f2d3d6","epoch":1}
{"is":"entered","at":1577836843.375782,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (8, 3, '{"is":"done","at":1577836843.4028428,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836843.4031017,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (8, 5, '{"is":"erred","at":1577836843.4213786,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839516.654551}
{"is":"stuck","at":1577836843.4213786,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (8, 7, '{"is":"resolve","at":1577836843.4912748,"answer":"refused","position":"1"}
{"is":"failed","at":1577836843.5373623,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"refused by a person\",\"args\":[\"refused by a person\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}');
INSERT INTO saga.writes VALUES (8, 9, '{"is":"abort","at":1577836843.549309,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"refused by a person\",\"args\":[\"refused by a person\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 1)"}
{"is":"undoing","at":1577836843.549501,"position":"0"}');
INSERT INTO saga.writes VALUES (9, 0, '{"is":"head","at":1577836843.5564995,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836843.5564995,"node":"writer/e7b122f2d3d6","epoch":1}
{"is":"entered","at":1577836843.556911,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (8, 11, '{"is":"undone","at":1577836843.575311,"position":"0"}
{"is":"end","at":1577836843.5753934,"state":"failed"}');
INSERT INTO saga.writes VALUES (9, 3, '{"is":"done","at":1577836843.5860775,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836843.5929358,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (9, 5, '{"is":"erred","at":1577836843.621414,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839478.6928723}
{"is":"stuck","at":1577836843.621414,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (9, 7, '{"is":"resolve","at":1577836843.655279,"answer":"end"}
{"is":"end","at":1577836843.655279,"state":"failed"}');
INSERT INTO saga.writes VALUES (10, 0, '{"is":"head","at":1577836843.6914167,"name":"waits","version":"1","args":"{}","deadline":1577836846.6914167,"format":2,"own_deadline":true}
{"is":"claim","at":1577836843.6914167,"node":"writer/e7b122f2d3d6","epoch":1}
{"is":"entered","at":1577836843.6919343,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (10, 3, '{"is":"done","at":1577836843.7013059,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836843.701431,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (10, 5, '{"is":"release","at":1577836843.7238817}');
INSERT INTO saga.writes VALUES (10, 6, '{"is":"claim","at":1577836846.7386904,"node":"writer/e7b122f2d3d6","epoch":2}
{"is":"marker","at":1577836846.7387023,"reason":"deadline"}');
INSERT INTO saga.writes VALUES (10, 8, '{"is":"stopped","at":1577836846.75762,"position":"1"}
{"is":"abort","at":1577836846.75762}
{"is":"undoing","at":1577836846.7578638,"position":"0"}');
INSERT INTO saga.writes VALUES (10, 11, '{"is":"undone","at":1577836846.7707005,"position":"0"}
{"is":"end","at":1577836846.7707496,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (32, 7, '{"is":"left","at":1577836856.2615368,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (11, 5, '{"is":"purged","at":1577836847.069089,"name":"brief","version":"1","created":1577836846.9391544,"state":"done","length":6}');
INSERT INTO saga.writes VALUES (12, 0, '{"is":"head","at":1577836847.4367247,"name":"edited","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836847.4367247,"node":"writer/d694c282ca26","epoch":1}
{"is":"entered","at":1577836847.437076,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (12, 3, '{"is":"done","at":1577836847.5119128,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836847.5120754,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (12, 5, '{"is":"release","at":1577836847.579726}');
INSERT INTO saga.writes VALUES (13, 0, '{"is":"head","at":1577836847.5988672,"name":"edited","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836847.5988672,"node":"writer/d694c282ca26","epoch":1}
{"is":"entered","at":1577836847.5991845,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (13, 3, '{"is":"done","at":1577836847.6110766,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836847.6112084,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (13, 5, '{"is":"release","at":1577836847.6366374}');
INSERT INTO saga.writes VALUES (12, 6, '{"is":"signal","at":1577836848.0923717,"name":"first","key":"016f5e67a3c7ca3f715e727b94850842","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (12, 7, '{"is":"claim","at":1577836848.2452908,"node":"writer/ae926f4f7a7f","epoch":2}');
INSERT INTO saga.writes VALUES (12, 8, '{"is":"stuck","at":1577836848.2479956,"cause":"code","why":"\"At position 0 the journal holds do, but in its arguments, `name` was ''a'', and is now ''z''. Serve the code that it began with, and give new code a new version=.\""}
{"is":"release","at":1577836848.2529538}');
INSERT INTO saga.writes VALUES (12, 10, '{"is":"claim","at":1577836848.5982747,"node":"writer/ac11057ba10c","epoch":3}');
INSERT INTO saga.writes VALUES (12, 11, '{"is":"unstuck","at":1577836848.6461728}
{"is":"done","at":1577836848.646746,"position":"1","result":"\"one\"","signals":["016f5e67a3c7ca3f715e727b94850842"]}
{"is":"end","at":1577836848.6469395,"state":"done","result":"[\"did a\",\"one\"]"}');
INSERT INTO saga.writes VALUES (13, 6, '{"is":"signal","at":1577836849.0969882,"name":"first","key":"016f5e67a7b7268efa312b37bce0fc2f","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (13, 7, '{"is":"claim","at":1577836849.2729387,"node":"writer/1488079a46ab","epoch":2}');
INSERT INTO saga.writes VALUES (13, 8, '{"is":"stuck","at":1577836849.2798724,"cause":"code","why":"\"At position 0 the journal holds do, but in its arguments, `name` was ''a'', and is now ''z''. Serve the code that it began with, and give new code a new version=.\""}
{"is":"release","at":1577836849.2876985}');
INSERT INTO saga.writes VALUES (14, 0, '{"is":"head","at":1577836849.6903927,"name":"deadly","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836849.6903927,"node":"writer/a1882baa911b","epoch":1}
{"is":"entered","at":1577836849.690805,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (14, 3, '{"is":"claim","at":1577836850.0566049,"node":"writer/be6baa59ab72","epoch":2}');
INSERT INTO saga.writes VALUES (14, 4, '{"is":"again","at":1577836850.1071522,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (14, 5, '{"is":"claim","at":1577836850.5297248,"node":"writer/722e8faa529b","epoch":3}');
INSERT INTO saga.writes VALUES (14, 6, '{"is":"again","at":1577836850.5886996,"position":"0","attempt":3}');
INSERT INTO saga.writes VALUES (14, 7, '{"is":"claim","at":1577836850.9094288,"node":"writer/0677a07031ca","epoch":4}');
INSERT INTO saga.writes VALUES (14, 8, '{"is":"stuck","at":1577836850.9390807,"cause":"crashes","why":"\"it lost its node 3 times in a row with no progress. Either a step blocks the event loop for longer than the lease, or the process crashes. A blocked node logs that it lost its lease\""}
{"is":"release","at":1577836850.93916,"wake":1577836855.4588656}');
INSERT INTO saga.writes VALUES (15, 0, '{"is":"head","at":1577836851.337892,"name":"secret","version":"sealed","args":"!21a6327c:C9O5L_XIiwAYx1fITLGRehPvLPk_ROqeQBIMq2imx2NLkwNuo7Qe1UHlj3d4O5QoX_sRdoHcM87vEd0cbGs=","format":2}
{"is":"claim","at":1577836851.337892,"node":"writer/447b2fa36de0","epoch":1}
{"is":"entered","at":1577836851.33822,"position":"0","name":"do","args":"!21a6327c:GXYrmv7bxlSLTJ0PaLC57vJmoJ82wlKZ1lP70DaGPB5kVIpnfyug2Ayqj-TFkhxpLSS6S3pNyn9fF27rQ8Y=","undo":"undo","undo_args":"!21a6327c:iN9xIJswYnnXcBjEdI01hmOCwlj3o5dMRTDnb0PY8xEFXvmaChKRL9RNIAjdK8KeAVBQj-4MwTEA_4LLOUQ=","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (15, 3, '{"is":"done","at":1577836851.3948789,"position":"0","result":"!21a6327c:wRkj8hD0wYy-c4dliLOK_jj4e4tobpFAMo0IOaTdwi5r_zjOWSCae0AqN9G620RbFwX_0pwdFpqd"}
{"is":"entered","at":1577836851.3949912,"position":"1","name":"receive","args":"!21a6327c:pBTLp9VsjoZ2KrACtYGJC3ZPeR83gMiyxfX3IVYj3K2_WilDhtiM9OoZ","undo_args":"!21a6327c:Ok3mp9AilsPTALJ6GiGAWBBWm60Ki1Wy_n--mIDbz1AI0w1xASAdjoN3","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (15, 5, '{"is":"release","at":1577836851.402898}');
INSERT INTO saga.writes VALUES (16, 0, '{"is":"head","at":1577836851.4494646,"name":"confides","version":"sealed","args":"!21a6327c:1v-wusLadc5MokQ2KDhW0QynHTu1RIWUdHAXdG11DWyYzcKgP1Z7qO106Wwo-IWTeHNH_pUoGLkxFAYJQLXgltsmDZVldNFvTXGYN70_7l4oMS0AUBkoMv1IzIwUwMUQiR4_iqk-vp-sOXTSuhx-vBD3RfT22w==","format":2}
{"is":"claim","at":1577836851.4494646,"node":"writer/447b2fa36de0","epoch":1}
{"is":"entered","at":1577836851.4498436,"position":"0","name":"receive","args":"!21a6327c:sQvq0ZRAhea48F30GIgolwC_0e-_EenpyqRgi-YaLDABPgDxJJ_BSGmi","undo_args":"!21a6327c:FcJpfltbVePPJA8yX2Ogux81WACG-IGGMJcqhzkfYjVa3jJPTwW7Ewr9","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (16, 3, '{"is":"release","at":1577836851.4945774}');
INSERT INTO saga.writes VALUES (25, 0, '{"is":"head","at":1577836853.4270139,"name":"borrows","version":"1","args":"{}","format":2,"called_by":"lends#1.0.0","lenders":["lends\u00001.0","lends\u00001","lends"],"under_lock":true,"namespace":"lends"}
{"is":"claim","at":1577836853.4270139,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836853.4645755,"position":"0","name":"lock","args":"{\"keys\": [\"forklift\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836853.4645755,"position":"0","keys":["5d3d318a749ef73cac182950b442b7d1"]}');
INSERT INTO saga.writes VALUES (23, 9, '{"is":"lent","at":1577836853.4963315,"scope":"1.0","keys":["5d3d318a749ef73cac182950b442b7d1"],"is_step":true}');
INSERT INTO saga.writes VALUES (22, 8, '{"is":"left","at":1577836853.5017939,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (24, 1, '{"is":"queued","at":1577836853.5414162,"key":"5d3d318a749ef73cac182950b442b7d1","saga":"lends#1.0.0/0","bid":4,"ancestors":["lends\u00001.0","lends\u00001","lends"]}');
INSERT INTO saga.writes VALUES (25, 4, '{"is":"done","at":1577836853.5894628,"position":"0"}
{"is":"entered","at":1577836853.5896564,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (25, 6, '{"is":"release","at":1577836853.6308627}');
INSERT INTO saga.writes VALUES (17, 0, '{"is":"head","at":1577836851.5584946,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\"]}","format":2}
{"is":"claim","at":1577836851.5584946,"node":"writer/648bdd4ac546","epoch":1}
{"is":"entered","at":1577836851.5588565,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"done","at":1577836851.5591366,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836851.5592651,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"hold","at":1577836851.6135948,"held":true}');
INSERT INTO saga.writes VALUES (18, 0, '{"is":"ticked","at":1577836852.5298145,"name":"yearly","schedule":"0 0 1 7 * in UTC","node":"writer/86582ac24271","through":1577836852.5211127}');
INSERT INTO saga.writes VALUES (19, 0, '{"is":"head","at":1577836852.7133594,"name":"drops_a_lock","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836852.7133594,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836852.71374,"position":"0.0","name":"lock","args":"{\"keys\": [\"ramp\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836852.71374,"position":"0.0","keys":["f7d9f5a90479d6328a5534fdf3f28a19"]}');
INSERT INTO saga.writes VALUES (20, 1, '{"is":"compacted","at":1577836852.815469,"length":2,"entries":[{"is":"queued","at":0,"key":"f7d9f5a90479d6328a5534fdf3f28a19","saga":"dropped a lock","bid":4,"holds":true}]}');
INSERT INTO saga.writes VALUES (19, 4, '{"is":"done","at":1577836852.8156223,"position":"0.0"}
{"is":"entered","at":1577836852.815983,"position":"0.1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (19, 6, '{"is":"failed","at":1577836852.8424542,"position":"0.1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"unwound","at":1577836852.8424542,"position":"0"}
{"is":"entered","at":1577836852.853383,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (20, 2, '{"is":"left","at":1577836852.8628566,"key":"f7d9f5a90479d6328a5534fdf3f28a19","saga":"dropped a lock","bid":4}');
INSERT INTO saga.writes VALUES (19, 9, '{"is":"release","at":1577836852.8848002}');
INSERT INTO saga.writes VALUES (21, 0, '{"is":"head","at":1577836852.9155445,"name":"takes_turns","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836852.9155445,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836852.915993,"position":"0.0.0","name":"lock","args":"{\"keys\": [\"crane\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836852.915993,"position":"0.0.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"]}
{"is":"bid","at":1577836852.915993,"position":"0.0.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"],"branch":"0.0"}
{"is":"entered","at":1577836852.915993,"position":"0.1.0","name":"lock","args":"{\"keys\": [\"crane\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836852.915993,"position":"0.1.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"]}
{"is":"bid","at":1577836852.915993,"position":"0.1.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"],"branch":"0.1"}');
INSERT INTO saga.writes VALUES (20, 3, '{"is":"left","at":1577836853.0238621,"key":"f7d9f5a90479d6328a5534fdf3f28a19","saga":"dropped a lock","bid":4}');
INSERT INTO saga.writes VALUES (22, 0, '{"is":"queued","at":1577836853.0769598,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on","bid":4}
{"is":"queued","at":1577836853.0770168,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on","bid":7}');
INSERT INTO saga.writes VALUES (22, 2, '{"is":"queued","at":1577836853.0968912,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5,"ancestors":["passed a lock on\u00000","passed a lock on"]}
{"is":"queued","at":1577836853.0969505,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.1","bid":8,"ancestors":["passed a lock on\u00000","passed a lock on"]}');
INSERT INTO saga.writes VALUES (21, 8, '{"is":"granted","at":1577836853.105966,"key":"2c6ac23e4ffdf95f08f369eca6488b58","bids":[4,7]}
{"is":"granted","at":1577836853.105966,"key":"2c6ac23e4ffdf95f08f369eca6488b58","bids":[5]}
{"is":"done","at":1577836853.1060815,"position":"0.0.0"}
{"is":"entered","at":1577836853.1062996,"position":"0.0.1","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (19, 10, '{"is":"vacated","at":1577836853.1334302,"bids":[4]}');
INSERT INTO saga.writes VALUES (21, 12, '{"is":"done","at":1577836853.148739,"position":"0.0.1","result":"\"did a\""}
{"is":"passed","at":1577836853.148739,"branch":"0.0"}');
INSERT INTO saga.writes VALUES (22, 4, '{"is":"left","at":1577836853.158438,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (21, 14, '{"is":"granted","at":1577836853.1650894,"key":"2c6ac23e4ffdf95f08f369eca6488b58","bids":[8]}
{"is":"done","at":1577836853.1651518,"position":"0.1.0"}
{"is":"entered","at":1577836853.1653078,"position":"0.1.1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (22, 5, '{"is":"left","at":1577836853.1909015,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (21, 17, '{"is":"release","at":1577836853.2350774}');
INSERT INTO saga.writes VALUES (22, 6, '{"is":"left","at":1577836853.26388,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (23, 0, '{"is":"head","at":1577836853.3199735,"name":"lends","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836853.3199735,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836853.3265686,"position":"0","name":"lock","args":"{\"keys\": [\"forklift\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836853.3265686,"position":"0","keys":["5d3d318a749ef73cac182950b442b7d1"]}');
INSERT INTO saga.writes VALUES (21, 18, '{"is":"vacated","at":1577836853.3383076,"bids":[5]}');
INSERT INTO saga.writes VALUES (22, 7, '{"is":"told","at":1577836853.2746115,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.1","bids":[8]}');
INSERT INTO saga.writes VALUES (24, 0, '{"is":"queued","at":1577836853.3727787,"key":"5d3d318a749ef73cac182950b442b7d1","saga":"lends","bid":4}');
INSERT INTO saga.writes VALUES (23, 4, '{"is":"done","at":1577836853.3930604,"position":"0"}
{"is":"entered","at":1577836853.3934426,"position":"1.0.0","name":"borrows","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.borrows","child":"await"}
{"is":"entered","at":1577836853.3934426,"position":"1.1.0","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (23, 7, '{"is":"called","at":1577836853.42735,"by":"1.0.0","id":"lends#1.0.0/0","name":"borrows","version":"1","args":"\"await:ce612b0896f7fd5362c9:ce612b0896f7fd5362c9:ce612b0896f7fd5362c9\""}
{"is":"done","at":1577836853.427373,"position":"1.1.0","result":"\"did a\""}');
INSERT INTO saga.writes VALUES (29, 13, '{"is":"granted","at":1577836855.9131386,"key":"a1fce4363854ff888cff4b8e7875d600","bids":[12]}
{"is":"done","at":1577836855.9132302,"position":"2"}
{"is":"end","at":1577836855.9133546,"state":"done","result":"\"y\""}');
INSERT INTO saga.writes VALUES (39, 4, '{"is":"marker","at":1577836856.3143053,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (26, 0, '{"is":"head","at":1577836853.7014441,"name":"locks","version":"1","args":"{\"waits\":true}","format":2}
{"is":"claim","at":1577836853.7014441,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836853.701717,"position":"0","name":"lock","args":"{\"keys\": [\"dock\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836853.701717,"position":"0","keys":["a864ed013d128c9c908c18a4c1c8e871"]}');
INSERT INTO saga.writes VALUES (27, 0, '{"is":"queued","at":1577836853.8034518,"key":"a864ed013d128c9c908c18a4c1c8e871","saga":"holds a lock","bid":4}');
INSERT INTO saga.writes VALUES (26, 4, '{"is":"done","at":1577836853.8543527,"position":"0"}
{"is":"entered","at":1577836853.854507,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (26, 6, '{"is":"release","at":1577836853.9112566}');
INSERT INTO saga.writes VALUES (28, 0, '{"is":"head","at":1577836853.9529746,"name":"locks","version":"1","args":"{\"waits\":false}","format":2}
{"is":"claim","at":1577836853.9529746,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836853.9531884,"position":"0","name":"lock","args":"{\"keys\": [\"dock\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836853.9531884,"position":"0","keys":["a864ed013d128c9c908c18a4c1c8e871"]}');
INSERT INTO saga.writes VALUES (27, 1, '{"is":"queued","at":1577836853.973367,"key":"a864ed013d128c9c908c18a4c1c8e871","saga":"waits for a lock","bid":4}');
INSERT INTO saga.writes VALUES (26, 7, '{"is":"granted","at":1577836853.989838,"key":"a864ed013d128c9c908c18a4c1c8e871","bids":[4]}');
INSERT INTO saga.writes VALUES (27, 2, '{"is":"told","at":1577836854.0053618,"key":"a864ed013d128c9c908c18a4c1c8e871","saga":"holds a lock","bids":[4]}');
INSERT INTO saga.writes VALUES (25, 7, '{"is":"awaited","at":1577836854.553148,"by":"lends#1.0.0","wants_report":true}');
INSERT INTO saga.writes VALUES (23, 10, '{"is":"heard","at":1577836854.5531335,"by":"1.0.0","id":"lends#1.0.0/0","state":"running"}');
INSERT INTO saga.writes VALUES (23, 11, '{"is":"release","at":1577836854.613023}');
INSERT INTO saga.writes VALUES (28, 4, '{"is":"release","at":1577836855.0056732}');
INSERT INTO saga.writes VALUES (29, 0, '{"is":"head","at":1577836855.0578635,"name":"crosses","version":"1","args":"{\"one\":\"x\",\"other\":\"y\"}","format":2}
{"is":"claim","at":1577836855.0578635,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836855.0581498,"position":"0","name":"lock","args":"{\"keys\": [\"x\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836855.0581498,"position":"0","keys":["2d711642b726b04401627ca9fbac32f5"]}');
INSERT INTO saga.writes VALUES (30, 0, '{"is":"queued","at":1577836855.1863089,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (29, 4, '{"is":"done","at":1577836855.203291,"position":"0"}
{"is":"entered","at":1577836855.2034042,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (29, 6, '{"is":"release","at":1577836855.2248542}');
INSERT INTO saga.writes VALUES (31, 0, '{"is":"head","at":1577836855.2838535,"name":"crosses","version":"1","args":"{\"one\":\"y\",\"other\":\"x\"}","format":2}
{"is":"claim","at":1577836855.2838535,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836855.2845328,"position":"0","name":"lock","args":"{\"keys\": [\"y\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836855.2845328,"position":"0","keys":["a1fce4363854ff888cff4b8e7875d600"]}');
INSERT INTO saga.writes VALUES (32, 0, '{"is":"queued","at":1577836855.3169622,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (31, 4, '{"is":"done","at":1577836855.3223228,"position":"0"}
{"is":"entered","at":1577836855.322434,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (31, 6, '{"is":"release","at":1577836855.336875}');
INSERT INTO saga.writes VALUES (29, 7, '{"is":"signal","at":1577836855.384224,"name":"first","key":"016f5e67c049d32e799dcec669571180","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (31, 7, '{"is":"signal","at":1577836855.421773,"name":"first","key":"016f5e67c05dbf31088ab3a262b523b8","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (29, 8, '{"is":"claim","at":1577836855.4712257,"node":"writer/86582ac24271","epoch":2}');
INSERT INTO saga.writes VALUES (29, 9, '{"is":"done","at":1577836855.4946387,"position":"1","result":"null","signals":["016f5e67c049d32e799dcec669571180"]}
{"is":"entered","at":1577836855.4947355,"position":"2","name":"lock","args":"{\"keys\": [\"y\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836855.4947355,"position":"2","keys":["a1fce4363854ff888cff4b8e7875d600"]}');
INSERT INTO saga.writes VALUES (32, 1, '{"is":"queued","at":1577836855.5063086,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"won a deadlock","bid":12}');
INSERT INTO saga.writes VALUES (31, 8, '{"is":"granted","at":1577836855.517082,"key":"a1fce4363854ff888cff4b8e7875d600","bids":[4]}');
INSERT INTO saga.writes VALUES (31, 9, '{"is":"claim","at":1577836855.5674016,"node":"writer/86582ac24271","epoch":2}');
INSERT INTO saga.writes VALUES (31, 10, '{"is":"done","at":1577836855.5747013,"position":"1","result":"null","signals":["016f5e67c05dbf31088ab3a262b523b8"]}
{"is":"entered","at":1577836855.57481,"position":"2","name":"lock","args":"{\"keys\": [\"x\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836855.57481,"position":"2","keys":["2d711642b726b04401627ca9fbac32f5"]}');
INSERT INTO saga.writes VALUES (30, 1, '{"is":"queued","at":1577836855.5938494,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":13}');
INSERT INTO saga.writes VALUES (29, 12, '{"is":"granted","at":1577836855.6183674,"key":"2d711642b726b04401627ca9fbac32f5","bids":[4]}');
INSERT INTO saga.writes VALUES (32, 2, '{"is":"told","at":1577836855.7587,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bids":[4]}');
INSERT INTO saga.writes VALUES (30, 2, '{"is":"told","at":1577836855.7587128,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bids":[4]}');
INSERT INTO saga.writes VALUES (31, 13, '{"is":"deadlocked","at":1577836855.8758833,"bid":13,"cycle":["''lost a deadlock''","''won a deadlock''","''lost a deadlock''"]}
{"is":"unwound","at":1577836855.8759482,"position":"2"}
{"is":"failed","at":1577836855.8759482,"position":"2","error":"{\"classes\":[\"builtins:TimeoutError\",\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\",\"args\":[\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\"],\"about\":{}}"}');
INSERT INTO saga.writes VALUES (30, 3, '{"is":"left","at":1577836855.8821604,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":13}');
INSERT INTO saga.writes VALUES (31, 16, '{"is":"abort","at":1577836855.882589,"error":"{\"classes\":[\"builtins:TimeoutError\",\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\",\"args\":[\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\"],\"about\":{},\"near\":[\"builtins:TimeoutError\"]}","where":"lock() (position 2)"}
{"is":"end","at":1577836855.8829577,"state":"failed"}');
INSERT INTO saga.writes VALUES (30, 4, '{"is":"left","at":1577836855.9034622,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":13}');
INSERT INTO saga.writes VALUES (32, 3, '{"is":"left","at":1577836855.9034622,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (30, 5, '{"is":"left","at":1577836855.9176471,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (33, 0, '{"is":"head","at":1577836855.9406843,"name":"adopts","version":"1","args":"{\"names\":[\"refuses\"]}","format":2}
{"is":"claim","at":1577836855.9406843,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836855.9410927,"position":"0","name":"chain","args":"{\"names\":[\"refuses\"]}","undo":"undo","undo_args":"{\"name\":\"child\"}","function":"tests.formats.depot:Depot.chain","undo_function":"tests.formats.depot:Depot.undo","child":"await"}');
INSERT INTO saga.writes VALUES (33, 3, '{"is":"called","at":1577836855.9486823,"by":"0","id":"child failed#0/0","name":"chain","version":"1","args":"\"await:cbceb4edb3ee1c1aa71b:cbceb4edb3ee1c1aa71b:cbceb4edb3ee1c1aa71b\""}');
INSERT INTO saga.writes VALUES (34, 0, '{"is":"head","at":1577836855.9478974,"name":"chain","version":"1","args":"{\"names\":[\"refuses\"]}","format":2,"called_by":"child failed#0","namespace":"adopts"}
{"is":"claim","at":1577836855.9478974,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836855.952755,"position":"0","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (34, 3, '{"is":"failed","at":1577836855.9561129,"position":"0","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836855.9561129,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 0)"}
{"is":"end","at":1577836855.9605887,"state":"failed"}');
INSERT INTO saga.writes VALUES (33, 4, '{"is":"heard","at":1577836855.9855325,"by":"0","id":"child failed#0/0","state":"failed"}');
INSERT INTO saga.writes VALUES (33, 5, '{"is":"failed","at":1577836856.0037184,"position":"0","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"notes\":[\"Saga chain (''child failed#0/0'') failed in step do (position 0). That saga is undone.\"],\"cause\":{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]},\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836856.0037184,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"notes\":[\"Saga chain (''child failed#0/0'') failed in step do (position 0). That saga is undone.\"],\"cause\":{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]},\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step chain (position 0)"}
{"is":"end","at":1577836856.0040915,"state":"failed"}');
INSERT INTO saga.writes VALUES (30, 6, '{"is":"left","at":1577836856.0031097,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":13}');
INSERT INTO saga.writes VALUES (32, 5, '{"is":"left","at":1577836856.0032103,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"won a deadlock","bid":12}');
INSERT INTO saga.writes VALUES (30, 7, '{"is":"left","at":1577836856.0032103,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (35, 0, '{"is":"head","at":1577836856.0589926,"name":"detaches","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836856.0589926,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836856.0595312,"position":"0","name":"chain","args":"{\"names\":[\"a\"]}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.chain","child":"start"}');
INSERT INTO saga.writes VALUES (31, 18, '{"is":"vacated","at":1577836856.109651,"bids":[13]}');
INSERT INTO saga.writes VALUES (35, 3, '{"is":"called","at":1577836856.1133363,"by":"0","id":"detached#0/0","name":"chain","version":"1","args":"\"start:76b6ce8cff78a2c7af50:76b6ce8cff78a2c7af50:76b6ce8cff78a2c7af50\"","how":"start"}');
INSERT INTO saga.writes VALUES (32, 6, '{"is":"left","at":1577836856.11521,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (36, 0, '{"is":"head","at":1577836856.113132,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"called_by":"detached#0","detached":true,"namespace":"detaches"}
{"is":"claim","at":1577836856.113132,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836856.1300795,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (29, 16, '{"is":"vacated","at":1577836856.1348515,"bids":[4,12]}');
INSERT INTO saga.writes VALUES (35, 4, '{"is":"done","at":1577836856.137802,"position":"0","result":"\"detached#0/0\""}
{"is":"end","at":1577836856.1379552,"state":"done","result":"\"detached#0/0\""}');
INSERT INTO saga.writes VALUES (36, 3, '{"is":"done","at":1577836856.137991,"position":"0","result":"\"did a\""}
{"is":"end","at":1577836856.1380725,"state":"done","result":"[\"did a\"]"}');
INSERT INTO saga.writes VALUES (37, 0, '{"is":"head","at":1577836856.159838,"name":"adopts","version":"1","args":"{\"names\":[\"hangs\"]}","format":2,"tags":{"a":"c"}}
{"is":"claim","at":1577836856.159838,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836856.1611135,"position":"0","name":"chain","args":"{\"names\":[\"hangs\"]}","undo":"undo","undo_args":"{\"name\":\"child\"}","function":"tests.formats.depot:Depot.chain","undo_function":"tests.formats.depot:Depot.undo","child":"await"}');
INSERT INTO saga.writes VALUES (37, 3, '{"is":"called","at":1577836856.1697612,"by":"0","id":"child runs#0/0","name":"chain","version":"1","args":"\"await:01ee9b770beb37b5255d:01ee9b770beb37b5255d:01ee9b770beb37b5255d\""}');
INSERT INTO saga.writes VALUES (38, 0, '{"is":"head","at":1577836856.169602,"name":"chain","version":"1","args":"{\"names\":[\"hangs\"]}","format":2,"called_by":"child runs#0","tags":{"a":"c"},"namespace":"adopts"}
{"is":"claim","at":1577836856.169602,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836856.1790993,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (39, 0, '{"is":"head","at":1577836856.2047226,"name":"adopts","version":"1","args":"{\"names\":[\"hangs\"]}","format":2}
{"is":"claim","at":1577836856.2047226,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836856.2127726,"position":"0","name":"chain","args":"{\"names\":[\"hangs\"]}","undo":"undo","undo_args":"{\"name\":\"child\"}","function":"tests.formats.depot:Depot.chain","undo_function":"tests.formats.depot:Depot.undo","child":"await"}');
INSERT INTO saga.writes VALUES (39, 3, '{"is":"called","at":1577836856.2301493,"by":"0","id":"child cancelled#0/0","name":"chain","version":"1","args":"\"await:a2f001aeca5f0be33101:a2f001aeca5f0be33101:a2f001aeca5f0be33101\""}');
INSERT INTO saga.writes VALUES (40, 0, '{"is":"head","at":1577836856.229933,"name":"chain","version":"1","args":"{\"names\":[\"hangs\"]}","format":2,"called_by":"child cancelled#0","namespace":"adopts"}
{"is":"claim","at":1577836856.229933,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836856.2623875,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (40, 4, '{"is":"awaited","at":1577836856.3579056,"by":"child cancelled#0","wants_report":true}');
INSERT INTO saga.writes VALUES (39, 5, '{"is":"heard","at":1577836856.3578906,"by":"0","id":"child cancelled#0/0","state":"stopping"}');
INSERT INTO saga.writes VALUES (39, 6, '{"is":"release","at":1577836856.8470936,"wake":1577837156.3578906}');
INSERT INTO saga.writes VALUES (40, 5, '{"is":"stopped","at":1577836856.8613784,"position":"0","called":true}
{"is":"abort","at":1577836856.8613784}
{"is":"undoing","at":1577836856.8616822,"position":"0"}');
INSERT INTO saga.writes VALUES (40, 8, '{"is":"undone","at":1577836856.8700445,"position":"0"}
{"is":"end","at":1577836856.870094,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (39, 7, '{"is":"heard","at":1577836856.9411933,"by":"0","id":"child cancelled#0/0","state":"cancelled"}');
INSERT INTO saga.writes VALUES (39, 8, '{"is":"claim","at":1577836856.986522,"node":"writer/86582ac24271","epoch":2}');
INSERT INTO saga.writes VALUES (39, 9, '{"is":"stopped","at":1577836856.9911895,"position":"0","called":true}
{"is":"abort","at":1577836856.9911895}
{"is":"end","at":1577836856.9914374,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (40, 10, '{"is":"reported","at":1577836856.988394}');
INSERT INTO saga.writes VALUES (41, 0, '{"is":"head","at":1577836857.0662396,"name":"watches","version":"1","args":"{\"saga_id\":\"holds a lock\"}","format":2}
{"is":"claim","at":1577836857.0662396,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836857.0666232,"position":"0","name":"watch","args":"{\"saga_id\":\"holds a lock\"}","undo_args":"{}","function":"tests.formats.depot:Depot.watch"}');
INSERT INTO saga.writes VALUES (41, 3, '{"is":"called","at":1577836857.0818195,"by":"0","id":"holds a lock","name":"","version":"","args":"\"join:8875cbdd4f72295bd734:\"","how":"join"}');
INSERT INTO saga.writes VALUES (26, 8, '{"is":"awaited","at":1577836857.1143765,"by":"stopped watching#0","in_its_place":true}');
INSERT INTO saga.writes VALUES (41, 4, '{"is":"marker","at":1577836857.140643,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (38, 3, '{"is":"awaited","at":1577836857.2466438,"by":"child runs#0","wants_report":true}');
INSERT INTO saga.writes VALUES (41, 5, '{"is":"heard","at":1577836857.1611283,"by":"0","id":"holds a lock","state":"left","own":false}');
INSERT INTO saga.writes VALUES (37, 4, '{"is":"heard","at":1577836857.246632,"by":"0","id":"child runs#0/0","state":"running"}');
INSERT INTO saga.writes VALUES (37, 5, '{"is":"release","at":1577836857.3043704}');
INSERT INTO saga.writes VALUES (41, 6, '{"is":"stopped","at":1577836857.6687124,"position":"0","called":true}
{"is":"abort","at":1577836857.6687124}
{"is":"end","at":1577836857.669058,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (42, 0, '{"is":"head","at":1577836857.8074965,"name":"fickle","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836857.8074965,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836857.8123014,"position":"0","name":"call_a_child_only_once","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.call_a_child_only_once"}');
INSERT INTO saga.writes VALUES (42, 3, '{"is":"called","at":1577836857.833949,"by":"0","id":"stuck on a child#0/0","name":"chain","version":"1","args":"\"await:9c29d7d696988e3df523:3b5abe228aa666534dc6:3b5abe228aa666534dc6\""}');
INSERT INTO saga.writes VALUES (43, 0, '{"is":"head","at":1577836857.8336394,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"called_by":"stuck on a child#0","awaited":true,"settles":true,"namespace":"fickle"}
{"is":"claim","at":1577836857.8336394,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836857.8580267,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (43, 3, '{"is":"done","at":1577836857.911912,"position":"0","result":"\"did a\""}
{"is":"end","at":1577836857.9120824,"state":"done","result":"[\"did a\"]"}');
INSERT INTO saga.writes VALUES (42, 4, '{"is":"heard","at":1577836857.9476154,"by":"0","id":"stuck on a child#0/0","state":"done"}');
INSERT INTO saga.writes VALUES (42, 5, '{"is":"erred","at":1577836857.9717565,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577838965.681885}
{"is":"stuck","at":1577836857.9717565,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (42, 7, '{"is":"retried","at":1577836858.0227487}
{"is":"again","at":1577836858.0228796,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (42, 9, '{"is":"erred","at":1577836858.029419,"position":"0","error":"{\"classes\":[\"saga.errors:DefinitionError\",\"saga.errors:SagaError\",\"builtins:Exception\"],\"message\":\"it returned without calling the saga chain (''stuck on a child#0/0'') as an earlier attempt did, so it may have done that work twice. Have each attempt call the same sagas with the same arguments\",\"args\":[\"it returned without calling the saga chain (''stuck on a child#0/0'') as an earlier attempt did, so it may have done that work twice. Have each attempt call the same sagas with the same arguments\"],\"attributes\":{\"saga_id\":null},\"about\":{\"saga.errors:DefinitionError\":{\"written\":true},\"saga.errors:SagaError\":{\"written\":true}}}"}
{"is":"stuck","at":1577836858.029419,"cause":"child","why":"\"it returned without calling the saga chain (''stuck on a child#0/0'') as an earlier attempt did, so it may have done that work twice. Have each attempt call the same sagas with the same arguments\"","position":"0"}');
INSERT INTO saga.writes VALUES (42, 11, '{"is":"release","at":1577836858.0703282}');
INSERT INTO saga.writes VALUES (44, 0, '{"is":"head","at":1577836858.1188653,"name":"circles","version":"1","args":"{\"other\":\"stuck in a circle\"}","format":2}
{"is":"claim","at":1577836858.1188653,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836858.1191494,"position":"0","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (44, 3, '{"is":"release","at":1577836858.1525156}');
INSERT INTO saga.writes VALUES (45, 0, '{"is":"head","at":1577836858.1787877,"name":"circles","version":"1","args":"{\"other\":\"in a circle\"}","format":2}
{"is":"claim","at":1577836858.1787877,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836858.1791298,"position":"0","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (45, 3, '{"is":"release","at":1577836858.203982}');
INSERT INTO saga.writes VALUES (44, 4, '{"is":"signal","at":1577836858.2830997,"name":"first","key":"016f5e67cb9e41dbb52b6d4cd4e83975","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (45, 4, '{"is":"signal","at":1577836858.3358908,"name":"first","key":"016f5e67cbb4a9fe6061f000958f3726","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (44, 5, '{"is":"claim","at":1577836858.372975,"node":"writer/86582ac24271","epoch":2}');
INSERT INTO saga.writes VALUES (44, 6, '{"is":"done","at":1577836858.3938913,"position":"0","result":"null","signals":["016f5e67cb9e41dbb52b6d4cd4e83975"]}
{"is":"entered","at":1577836858.3940668,"position":"1","name":"watch","args":"{\"saga_id\":\"stuck in a circle\"}","undo_args":"{}","function":"tests.formats.depot:Depot.watch"}');
INSERT INTO saga.writes VALUES (44, 8, '{"is":"called","at":1577836858.4288466,"by":"1","id":"stuck in a circle","name":"","version":"","args":"\"join:ee89f96a9496e4061e96:\"","how":"join"}');
INSERT INTO saga.writes VALUES (45, 5, '{"is":"awaited","at":1577836858.460691,"by":"in a circle#1","in_its_place":true}');
INSERT INTO saga.writes VALUES (45, 6, '{"is":"claim","at":1577836858.5294137,"node":"writer/86582ac24271","epoch":2}');
INSERT INTO saga.writes VALUES (45, 7, '{"is":"done","at":1577836858.535715,"position":"0","result":"null","signals":["016f5e67cbb4a9fe6061f000958f3726"]}
{"is":"entered","at":1577836858.5358787,"position":"1","name":"watch","args":"{\"saga_id\":\"in a circle\"}","undo_args":"{}","function":"tests.formats.depot:Depot.watch"}');
INSERT INTO saga.writes VALUES (45, 9, '{"is":"called","at":1577836858.5457563,"by":"1","id":"in a circle","name":"","version":"","args":"\"join:c6f87a1601dc7584db7c:\"","how":"join"}');
INSERT INTO saga.writes VALUES (44, 9, '{"is":"awaited","at":1577836858.5796268,"by":"stuck in a circle#1","in_its_place":true}');
INSERT INTO saga.writes VALUES (45, 10, '{"is":"stuck","at":1577836858.787431,"cause":"waiting","why":"\"it would wait for ever: ''stuck in a circle'' waits for ''in a circle'' waits for ''stuck in a circle''. Cancel one\"","position":"1"}');
INSERT INTO saga.writes VALUES (46, 0, '{"is":"head","at":1577836858.8561692,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo hangs\"]}","format":2}
{"is":"claim","at":1577836858.8561692,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836858.8927336,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (46, 3, '{"is":"done","at":1577836858.909749,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836858.9467633,"position":"1","name":"do","args":"{\"name\":\"undo hangs\"}","undo":"undo","undo_args":"{\"name\":\"undo hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (46, 5, '{"is":"done","at":1577836858.9696949,"position":"1","result":"\"did undo hangs\""}
{"is":"end","at":1577836858.9698615,"state":"done","result":"[\"did a\",\"did undo hangs\"]"}');
INSERT INTO saga.writes VALUES (46, 7, '{"is":"reversed","at":1577836859.0874066,"by":"reversed#reversal"}');
INSERT INTO saga.writes VALUES (47, 0, '{"is":"head","at":1577836859.0521204,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo hangs\"]}","format":2}
{"is":"entered","at":1577836858.8927336,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"done","at":1577836858.909749,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836858.9467633,"position":"1","name":"do","args":"{\"name\":\"undo hangs\"}","undo":"undo","undo_args":"{\"name\":\"undo hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"done","at":1577836858.9696949,"position":"1","result":"\"did undo hangs\""}
{"is":"reversal","at":1577836859.0521204,"of":"reversed","args":"{}","result":"[]"}');
INSERT INTO saga.writes VALUES (47, 6, '{"is":"claim","at":1577836859.137512,"node":"writer/86582ac24271","epoch":1}');
INSERT INTO saga.writes VALUES (47, 7, '{"is":"undoing","at":1577836859.150862,"position":"1"}');
INSERT INTO saga.writes VALUES (49, 0, '{"is":"carried","at":1577836859.4582179,"length":1,"records":[{"is":"head","at":1577836859.1722946,"name":"rounds","version":"1","args":"{\"left\":2}","format":2},{"is":"claim","at":1577836859.1722946,"node":"writer/86582ac24271","epoch":1},{"is":"entered","at":1577836859.1804633,"position":"0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"},{"is":"published","at":1577836859.1804633,"name":"left","value":"2"},{"is":"done","at":1577836859.1804633,"position":"0"},{"is":"entered","at":1577836859.1894417,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"},{"is":"release","at":1577836859.219418},{"is":"signal","at":1577836859.2516289,"name":"first","key":"mail-1","value":"\"a\""},{"is":"claim","at":1577836859.4032495,"node":"writer/86582ac24271","epoch":2},{"is":"done","at":1577836859.4199998,"position":"1","result":"\"a\"","signals":["mail-1"]},{"is":"entered","at":1577836859.4411943,"position":"2","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do"},{"is":"done","at":1577836859.4579098,"position":"2","result":"\"did a\""},{"is":"end","at":1577836859.4582179,"state":"done"}],"round_of":"in round 2"}');
INSERT INTO saga.writes VALUES (50, 0, '{"is":"head","at":1577836859.4885669,"name":"rounds","version":"1","args":"{\"left\":2}","format":2}
{"is":"claim","at":1577836859.4885669,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836859.4889648,"position":"0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"}
{"is":"published","at":1577836859.4889648,"name":"left","value":"2"}
{"is":"done","at":1577836859.4889648,"position":"0"}');
INSERT INTO saga.writes VALUES (48, 13, '{"is":"carried","at":1577836859.492081,"length":14,"records":[{"is":"head","at":1577836859.1722946,"name":"rounds","version":"1","args":"{\"left\":2}","format":2},{"is":"continued","at":1577836859.4582179,"round":2,"name":"rounds","version":"1","args":"{\"left\":1}"},{"is":"published","at":1577836859.1804633,"name":"left","value":"2"}],"epoch":2,"signal_keys":[["first","mail-1",1577836859.2516289]],"passed_over":[]}');
INSERT INTO saga.writes VALUES (50, 5, '{"is":"entered","at":1577836859.5239365,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (50, 6, '{"is":"release","at":1577836859.5866854}');
INSERT INTO saga.writes VALUES (48, 14, '{"is":"claim","at":1577836859.5924125,"node":"writer/86582ac24271","epoch":3}');
INSERT INTO saga.writes VALUES (48, 15, '{"is":"entered","at":1577836859.600665,"position":"2:0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"}
{"is":"published","at":1577836859.600665,"name":"left","value":"1"}
{"is":"done","at":1577836859.600665,"position":"2:0"}');
INSERT INTO saga.writes VALUES (48, 18, '{"is":"entered","at":1577836859.6264126,"position":"2:1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (48, 19, '{"is":"release","at":1577836859.6967766}');
INSERT INTO saga.writes VALUES (50, 7, '{"is":"signal","at":1577836859.714295,"name":"first","key":"016f5e67d0e9b91cc35dc89bed8b4b11","value":"\"hangs\"","drawn":true}');
INSERT INTO saga.writes VALUES (50, 8, '{"is":"claim","at":1577836859.7462428,"node":"writer/86582ac24271","epoch":2}');
INSERT INTO saga.writes VALUES (50, 9, '{"is":"done","at":1577836859.7492466,"position":"1","result":"\"hangs\"","signals":["016f5e67d0e9b91cc35dc89bed8b4b11"]}
{"is":"entered","at":1577836859.7494106,"position":"2","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (50, 11, '{"is":"latecancel","at":1577836859.7757142}');
INSERT INTO saga.writes VALUES (51, 0, '{"is":"head","at":1577836859.7968686,"name":"races","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836859.7968686,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836859.79751,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836859.79751,"position":"0.1.0","name":"receive","args":"{}","mode":"builtin","signal":"third"}');
INSERT INTO saga.writes VALUES (51, 4, '{"is":"done","at":1577836859.8174565,"position":"0.0.0","result":"\"did a\""}
{"is":"entered","at":1577836859.8176246,"position":"0.0.1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (51, 6, '{"is":"release","at":1577836859.8324635}');
INSERT INTO saga.writes VALUES (51, 7, '{"is":"signal","at":1577836859.8828962,"name":"first","key":"016f5e67d1d7feff3d075efd71008598","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (51, 8, '{"is":"claim","at":1577836859.961237,"node":"writer/86582ac24271","epoch":2}');
INSERT INTO saga.writes VALUES (51, 9, '{"is":"done","at":1577836859.9670854,"position":"0.0.1","result":"\"one\"","signals":["016f5e67d1d7feff3d075efd71008598"]}');
INSERT INTO saga.writes VALUES (51, 10, '{"is":"entered","at":1577836859.980128,"position":"0.0.2","name":"receive","args":"{}","mode":"builtin","signal":"second"}');
INSERT INTO saga.writes VALUES (51, 11, '{"is":"release","at":1577836860.029131}');
INSERT INTO saga.writes VALUES (52, 0, '{"is":"head","at":1577836860.0665479,"name":"races","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836860.0665479,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836860.0673134,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836860.0673134,"position":"0.1.0","name":"receive","args":"{}","mode":"builtin","signal":"third"}');
INSERT INTO saga.writes VALUES (52, 4, '{"is":"done","at":1577836860.1194737,"position":"0.0.0","result":"\"did a\""}
{"is":"entered","at":1577836860.1196089,"position":"0.0.1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (52, 6, '{"is":"release","at":1577836860.1569784}');
INSERT INTO saga.writes VALUES (52, 7, '{"is":"signal","at":1577836860.2299273,"name":"first","key":"016f5e67d338fa836d1882938f4ea848","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (52, 8, '{"is":"claim","at":1577836860.2766926,"node":"writer/86582ac24271","epoch":2}');
INSERT INTO saga.writes VALUES (52, 9, '{"is":"done","at":1577836860.2876918,"position":"0.0.1","result":"\"one\"","signals":["016f5e67d338fa836d1882938f4ea848"]}');
INSERT INTO saga.writes VALUES (52, 10, '{"is":"entered","at":1577836860.3040915,"position":"0.0.2","name":"receive","args":"{}","mode":"builtin","signal":"second"}');
INSERT INTO saga.writes VALUES (52, 11, '{"is":"release","at":1577836860.3371348}');
INSERT INTO saga.writes VALUES (52, 12, '{"is":"signal","at":1577836860.3832512,"name":"third","key":"016f5e67d3d6dc0d23adaff50a23694d","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (52, 13, '{"is":"claim","at":1577836860.4590364,"node":"writer/86582ac24271","epoch":3}');
INSERT INTO saga.writes VALUES (52, 14, '{"is":"done","at":1577836860.4738235,"position":"0.1.0","result":"null","signals":["016f5e67d3d6dc0d23adaff50a23694d"]}');
INSERT INTO saga.writes VALUES (52, 15, '{"is":"stopped","at":1577836860.479665,"position":"0.0.2"}
{"is":"undoing","at":1577836860.4799147,"position":"0.0.0"}');
INSERT INTO saga.writes VALUES (52, 17, '{"is":"undone","at":1577836860.4876268,"position":"0.0.0"}
{"is":"unwound","at":1577836860.4876268,"position":"0.0"}
{"is":"entered","at":1577836860.4877055,"position":"0","name":"first","mode":"builtin"}
{"is":"unread","at":1577836860.4877055,"position":"0.0.1"}
{"is":"done","at":1577836860.4877055,"position":"0","result":"1"}');
INSERT INTO saga.writes VALUES (52, 22, '{"is":"entered","at":1577836860.4973872,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"fourth"}');
INSERT INTO saga.writes VALUES (52, 23, '{"is":"release","at":1577836860.5302055}');
INSERT INTO saga.writes VALUES (53, 0, '{"is":"head","at":1577836860.5871892,"name":"paced","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836860.5871892,"node":"writer/86582ac24271","epoch":1}');
INSERT INTO saga.writes VALUES (54, 0, '{"is":"paced","at":1577836860.6212356,"count":1,"until":1577836861.6212356}');
INSERT INTO saga.writes VALUES (53, 2, '{"is":"entered","at":1577836860.6361668,"position":"0","name":"do_daily","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.do_daily"}');
INSERT INTO saga.writes VALUES (53, 3, '{"is":"done","at":1577836860.6382577,"position":"0","result":"null"}');
INSERT INTO saga.writes VALUES (54, 1, '{"is":"paced","at":1577836860.6561227,"count":1,"line":1578009662.6212356}');
INSERT INTO saga.writes VALUES (53, 4, '{"is":"booked","at":1577836860.685392,"position":"1","name":"do_daily","until":1577923261.6212356,"ledger":"$saga/rates/8bd30c3e44df7e5610da10921f5f62a7","gap":86400.0}');
INSERT INTO saga.writes VALUES (53, 5, '{"is":"release","at":1577836860.7054653,"wake":1577923261.6212356}');
INSERT INTO saga.writes VALUES (55, 0, '{"is":"head","at":1577836860.704032,"name":"hurried","version":"1","args":"{\"seconds\":0.5}","format":2}
{"is":"claim","at":1577836860.704032,"node":"writer/86582ac24271","epoch":1}
{"is":"deadline","at":1577836860.7081275,"position":"0","due":1577836861.2081275}
{"is":"entered","at":1577836860.7087104,"position":"0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (55, 4, '{"is":"done","at":1577836860.734844,"position":"0.0","result":"\"did a\""}
{"is":"entered","at":1577836860.73502,"position":"0.1","name":"sleep","args":"{}","mode":"builtin","wake":1578009660.73502}');
INSERT INTO saga.writes VALUES (55, 6, '{"is":"expired","at":1577836861.2508633,"position":"0"}
{"is":"stopped","at":1577836861.2508633,"position":"0.1"}
{"is":"undoing","at":1577836861.251263,"position":"0.0"}');
INSERT INTO saga.writes VALUES (55, 9, '{"is":"undone","at":1577836861.2598376,"position":"0.0"}
{"is":"unwound","at":1577836861.2598376,"position":"0"}
{"is":"end","at":1577836861.2599804,"state":"done","result":"\"too long\""}');
INSERT INTO saga.writes VALUES (56, 0, '{"is":"head","at":1577836861.2961535,"name":"hurried","version":"1","args":"{\"seconds\":86400}","format":2}
{"is":"claim","at":1577836861.2961535,"node":"writer/86582ac24271","epoch":1}
{"is":"deadline","at":1577836861.3084078,"position":"0","due":1577923261.3084078}
{"is":"entered","at":1577836861.308943,"position":"0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (56, 4, '{"is":"done","at":1577836861.3275087,"position":"0.0","result":"\"did a\""}
{"is":"entered","at":1577836861.3276696,"position":"0.1","name":"sleep","args":"{}","mode":"builtin","wake":1578009661.3276696}');
INSERT INTO saga.writes VALUES (56, 6, '{"is":"release","at":1577836861.392527,"wake":1577923261.3084078}');
INSERT INTO saga.writes VALUES (57, 0, '{"is":"head","at":1577836861.4224656,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"starts":1577923200.0}');
INSERT INTO saga.writes VALUES (58, 0, '{"is":"head","at":1577836861.4550037,"name":"packs","version":"1","args":"{\"crate\":{\"at\":{\"$tuple\":[1,2],\"$fields\":\"x y\",\"$class\":\"Point\"},\"path\":{\"$serialized\":\"/a\",\"$class\":\"PurePosixPath\"},\"recent\":{\"$value\":[1],\"$with\":null,\"$class\":\"deque\"},\"$hidden\":{\"_opened\":true},\"$extra\":{\"colour\":\"red\"},\"$class\":\"Crate\"}}","format":2}
{"is":"claim","at":1577836861.4550037,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836861.4936411,"position":"0","name":"stamp","args":"{\"label\":{\"id\":{\"$uuid\":\"df92b9de-6bd1-4e16-bd61-b1ef711b5545\"},\"$class\":\"Label\"},\"resources\":[{\"$resource\":\"type\"}],\"password\":\"**********\",\"$derived\":{\"name\":\"5d8d2fe826efcb2a\"}}","undo":"<lambda>","undo_args":"{\"$closure\":{\"name\":\"5d8d2fe826efcb2a\"}}","function":"tests.formats.depot:stamp","undo_function":"tests.formats.depot:Depot.packs.<locals>.<lambda>(undo name self)"}');
INSERT INTO saga.writes VALUES (58, 3, '{"is":"done","at":1577836861.5059252,"position":"0","result":"null"}
{"is":"entered","at":1577836861.5067873,"position":"1","name":"decline_for_a_reason","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.decline_for_a_reason"}');
INSERT INTO saga.writes VALUES (58, 5, '{"is":"failed","at":1577836861.5222092,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"no\",\"args\":[\"no\"],\"attributes\":{\"reason\":{\"$error\":{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 5\",\"args\":[\"declined: 5\"],\"attributes\":{\"code\":5,\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"tests.formats.shop:Size\"}}}}},\"about\":{\"saga.errors:Refused\":{\"written\":true},\"tests.formats.shop:Declined\":{\"written\":true},\"tests.formats.shop:Size\":{\"written\":true,\"bases\":[\"enum:Enum\"]}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"entered","at":1577836861.5232034,"position":"2","name":"pack","args":"{\"crate\":{\"at\":{\"$tuple\":[1,2],\"$fields\":\"x y\",\"$class\":\"Point\"},\"path\":{\"$serialized\":\"/a\",\"$class\":\"PurePosixPath\"},\"recent\":{\"$value\":[1],\"$with\":null,\"$class\":\"deque\"},\"$hidden\":{\"_opened\":true},\"$extra\":{\"colour\":\"red\"},\"$class\":\"Crate\"}}","undo_args":"{}","function":"tests.formats.depot:Depot.pack"}');
INSERT INTO saga.writes VALUES (58, 7, '{"is":"done","at":1577836861.554701,"position":"2","result":"{\"at\":{\"$tuple\":[1,2],\"$fields\":\"x y\",\"$class\":\"Point\"},\"path\":{\"$serialized\":\"/a\",\"$class\":\"PurePosixPath\"},\"recent\":{\"$value\":[1],\"$with\":null,\"$class\":\"deque\"},\"$hidden\":{\"_opened\":true},\"$extra\":{\"colour\":\"red\"},\"$class\":\"Crate\"}"}
{"is":"entered","at":1577836861.5549417,"position":"3","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (58, 9, '{"is":"release","at":1577836861.5905454}');
INSERT INTO saga.writes VALUES (59, 0, '{"is":"head","at":1577836861.6330824,"name":"rounds","version":"1","args":"{\"left\":0}","format":2}
{"is":"claim","at":1577836861.6330824,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836861.6334114,"position":"0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"}
{"is":"published","at":1577836861.6334114,"name":"left","value":"0"}
{"is":"done","at":1577836861.6334114,"position":"0"}');
INSERT INTO saga.writes VALUES (59, 5, '{"is":"entered","at":1577836861.6414392,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (59, 6, '{"is":"release","at":1577836861.6902566}');
INSERT INTO saga.writes VALUES (59, 7, '{"is":"pause","at":1577836861.7882588,"paused":true}');
INSERT INTO saga.writes VALUES (59, 8, '{"is":"signal","at":1577836861.8166,"name":"first","key":"016f5e67d961dc3097f88ef93d2f02dd","value":"\"a\"","drawn":true}');
INSERT INTO saga.writes VALUES (59, 9, '{"is":"claim","at":1577836861.8996217,"node":"writer/86582ac24271","epoch":2}');
INSERT INTO saga.writes VALUES (59, 10, '{"is":"done","at":1577836861.9121048,"position":"1","result":"\"a\"","signals":["016f5e67d961dc3097f88ef93d2f02dd"]}');
INSERT INTO saga.writes VALUES (59, 11, '{"is":"withheld","at":1577836861.9691815,"position":"2","name":"do","value":"{\"is\":\"entered\",\"at\":1577836861.9691815,\"position\":\"2\",\"name\":\"do\",\"args\":\"{\\\"name\\\":\\\"a\\\"}\",\"undo_args\":\"{}\",\"mode\":\"pivot\",\"function\":\"tests.formats.depot:Depot.do\"}","pivot":true}
{"is":"release","at":1577836861.9691815}');
INSERT INTO saga.writes VALUES (60, 0, '{"is":"head","at":1577836861.9942608,"name":"unkeyed","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836861.9942608,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836861.9945695,"position":"0","name":"post_with_no_key","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.post_with_no_key"}');
INSERT INTO saga.writes VALUES (60, 3, '{"is":"erred","at":1577836862.0032823,"position":"0","error":"{\"classes\":[\"saga.errors:DefinitionError\",\"saga.errors:SagaError\",\"builtins:Exception\"],\"message\":\"POST shop.test/ carried no key, so its outcome is unknown and a repeat would act again. Give the client event_hooks={\\\"request\\\": [send_key]}, or put request_key() where the API takes its key. If the request only reads, send it with extensions=READ_ONLY.\",\"args\":[\"POST shop.test/ carried no key, so its outcome is unknown and a repeat would act again. Give the client event_hooks={\\\"request\\\": [send_key]}, or put request_key() where the API takes its key. If the request only reads, send it with extensions=READ_ONLY.\"],\"attributes\":{\"saga_id\":null},\"about\":{\"saga.errors:DefinitionError\":{\"written\":true},\"saga.errors:SagaError\":{\"written\":true}}}","until":1577836862.0651996}
{"is":"stuck","at":1577836862.0032823,"cause":"unkeyed","why":"\"DefinitionError: POST shop.test/ carried no key, so its outcome is unknown and a repeat would act again. Give the client event_hooks={\\\"request\\\": [send_key]}, or put request_key() where the API takes its key. If the request only reads, send it with extensions=READ_ONLY.\"","position":"0"}');
INSERT INTO saga.writes VALUES (60, 5, '{"is":"release","at":1577836862.0406227}');
INSERT INTO saga.writes VALUES (60, 6, '{"is":"resolve","at":1577836862.0507958,"answer":"result","position":"0","result":"[\"no\",\"text\"]"}');
INSERT INTO saga.writes VALUES (60, 7, '{"is":"claim","at":1577836862.1409082,"node":"writer/86582ac24271","epoch":2}');
INSERT INTO saga.writes VALUES (60, 8, '{"is":"stuck","at":1577836862.1531286,"cause":"misfit","why":"\"The result that was given by hand does not fit, and was dropped. The result of Depot.post_with_no_key: Input should be a valid string. The expected shape is text\"","position":"0"}');
INSERT INTO saga.writes VALUES (60, 9, '{"is":"release","at":1577836862.2105463}');
INSERT INTO saga.writes VALUES (61, 0, '{"is":"head","at":1577836862.2254105,"name":"acts","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836862.2254105,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836862.2258046,"position":"0","name":"act_and_fail","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.act_and_fail"}');
INSERT INTO saga.writes VALUES (61, 3, '{"is":"erred","at":1577836862.270993,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839417.7213943}
{"is":"stuck","at":1577836862.270993,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}
{"is":"acted","at":1577836862.270993,"position":"0"}');
INSERT INTO saga.writes VALUES (62, 0, '{"is":"head","at":1577836862.3387923,"name":"slow","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836862.3387923,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836862.3391411,"position":"0","name":"answer_late","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.answer_late"}');
INSERT INTO saga.writes VALUES (62, 3, '{"is":"erred","at":1577836862.3568347,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577840455.4929533}
{"is":"stuck","at":1577836862.3568347,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (62, 5, '{"is":"retried","at":1577836862.3914}
{"is":"again","at":1577836862.3914669,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (62, 7, '{"is":"resolve","at":1577836862.401567,"answer":"refused","position":"0"}');
INSERT INTO saga.writes VALUES (62, 8, '{"is":"late","at":1577836862.4356992,"position":"0","result":"\"late\""}
{"is":"stuck","at":1577836862.4357395,"cause":"disputed","why":"\"it was resolved as refused, but an attempt that was in flight then returned, and no undo can take that back. Retry it to go on with that result, or take its effect back by hand and resolve it as refused with a new note\"","position":"0"}');
INSERT INTO saga.writes VALUES (62, 10, '{"is":"release","at":1577836862.49128}');
INSERT INTO saga.writes VALUES (63, 0, '{"is":"head","at":1577836862.5171278,"name":"naps","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836862.5171278,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836862.517417,"position":"0","name":"now","args":"{}","mode":"builtin"}');
INSERT INTO saga.writes VALUES (63, 3, '{"is":"done","at":1577836862.5245624,"position":"0"}
{"is":"entered","at":1577836862.5246654,"position":"1","name":"new_id","args":"{}","mode":"builtin"}');
INSERT INTO saga.writes VALUES (63, 5, '{"is":"done","at":1577836862.543384,"position":"1","result":"\"6581a33d-082e-4545-9367-a147b0446562\""}
{"is":"entered","at":1577836862.543775,"position":"2","name":"do","args":"{\"name\":\"6581a33d-082e-4545-9367-a147b0446562\"}","undo":"undo","undo_args":"{\"name\":\"6581a33d-082e-4545-9367-a147b0446562\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (63, 7, '{"is":"done","at":1577836862.5571625,"position":"2","result":"\"did 6581a33d-082e-4545-9367-a147b0446562\""}
{"is":"entered","at":1577836862.5572658,"position":"3","name":"sleep","args":"{}","mode":"builtin","wake":1577923262.5572658}');
INSERT INTO saga.writes VALUES (63, 9, '{"is":"release","at":1577836862.5720472,"wake":1577923262.5572658}');
INSERT INTO saga.writes VALUES (64, 0, '{"is":"head","at":1577836862.5938835,"name":"waits","version":"1","args":"{}","deadline":1577923262.5938835,"format":2,"own_deadline":true}
{"is":"claim","at":1577836862.5938835,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836862.594342,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (64, 3, '{"is":"done","at":1577836862.6010985,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836862.601201,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (64, 5, '{"is":"release","at":1577836862.6448312}');
INSERT INTO saga.writes VALUES (65, 0, '{"is":"head","at":1577836862.6704593,"name":"waits","version":"1","args":"{}","deadline":4731436862.67046,"format":2,"own_deadline":true}
{"is":"claim","at":1577836862.6704593,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836862.6707785,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (65, 3, '{"is":"done","at":1577836862.6870658,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836862.6871703,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (65, 5, '{"is":"release","at":1577836862.7097604}');
INSERT INTO saga.writes VALUES (65, 6, '{"is":"signal","at":1577836862.7848184,"name":"first","key":"mail-1","value":"\"one\""}');
INSERT INTO saga.writes VALUES (65, 7, '{"is":"claim","at":1577836862.8584666,"node":"writer/86582ac24271","epoch":2}');
INSERT INTO saga.writes VALUES (65, 8, '{"is":"done","at":1577836862.8738832,"position":"1","result":"\"one\"","signals":["mail-1"]}
{"is":"entered","at":1577836862.874009,"position":"2","name":"receive","args":"{}","mode":"builtin","signal":"second"}');
INSERT INTO saga.writes VALUES (65, 10, '{"is":"release","at":1577836862.8966153}');
INSERT INTO saga.writes VALUES (66, 0, '{"is":"head","at":1577836862.9168806,"name":"waits","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836862.9168806,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836862.928503,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (66, 3, '{"is":"done","at":1577836862.9422455,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836862.9609048,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (66, 5, '{"is":"release","at":1577836862.980666}');
INSERT INTO saga.writes VALUES (66, 6, '{"is":"signal","at":1577836863.0290542,"name":"first","key":"016f5e67de2985337d50b2c50e0bf4c5","value":"[\"no\",\"text\"]","drawn":true}');
INSERT INTO saga.writes VALUES (66, 7, '{"is":"claim","at":1577836863.153945,"node":"writer/86582ac24271","epoch":2}');
INSERT INTO saga.writes VALUES (66, 8, '{"is":"stuck","at":1577836863.161532,"cause":"signal","why":"\"The signal ''first'' cannot be loaded: it does not fit str (string_type). Send a value of the expected type. It waits for one that fits.\"","position":"1"}');
INSERT INTO saga.writes VALUES (66, 9, '{"is":"release","at":1577836863.1850429}');
INSERT INTO saga.writes VALUES (67, 0, '{"is":"head","at":1577836863.2507322,"name":"posts","version":"1","args":"{\"parcel\":{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}}","format":2}
{"is":"claim","at":1577836863.2507322,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836863.251902,"position":"0","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (69, 7, '{"is":"failed","at":1577836864.1253219,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836864.1253219,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 2)"}
{"is":"undoing","at":1577836864.1256423,"position":"1"}');
INSERT INTO saga.writes VALUES (69, 10, '{"is":"erred","at":1577836864.135927,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839489.8397987}
{"is":"stuck","at":1577836864.135927,"cause":"undo","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (67, 3, '{"is":"done","at":1577836863.2675362,"position":"0","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836863.2689822,"position":"1","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (67, 5, '{"is":"done","at":1577836863.2744784,"position":"1","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836863.2745705,"position":"2","name":"receive","args":"{}","mode":"builtin","signal":"parcel"}');
INSERT INTO saga.writes VALUES (67, 7, '{"is":"release","at":1577836863.2883782}');
INSERT INTO saga.writes VALUES (67, 8, '{"is":"signal","at":1577836863.3654623,"name":"parcel","key":"016f5e67df4ee6061fb1dd860b64269c","value":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","drawn":true}');
INSERT INTO saga.writes VALUES (67, 9, '{"is":"claim","at":1577836863.4453616,"node":"writer/86582ac24271","epoch":2}');
INSERT INTO saga.writes VALUES (67, 10, '{"is":"done","at":1577836863.4648943,"position":"2","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","signals":["016f5e67df4ee6061fb1dd860b64269c"]}
{"is":"entered","at":1577836863.4820154,"position":"3","name":"receive","args":"{}","mode":"builtin","signal":"send"}');
INSERT INTO saga.writes VALUES (67, 12, '{"is":"release","at":1577836863.5209384}');
INSERT INTO saga.writes VALUES (68, 10, '{"is":"done","at":1577836863.9854913,"position":"2","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","signals":["016f5e67e109f33ec5ad41e2269660d5"]}
{"is":"entered","at":1577836864.009166,"position":"3","name":"receive","args":"{}","mode":"builtin","signal":"send"}');
INSERT INTO saga.writes VALUES (68, 12, '{"is":"release","at":1577836864.0335233}');
INSERT INTO saga.writes VALUES (68, 0, '{"is":"head","at":1577836863.5640185,"name":"posts","version":"1","args":"{\"parcel\":{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}}","format":2}
{"is":"claim","at":1577836863.5640185,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836863.593438,"position":"0","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (68, 3, '{"is":"done","at":1577836863.6214993,"position":"0","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836863.6333017,"position":"1","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (68, 5, '{"is":"done","at":1577836863.6634536,"position":"1","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836863.6635654,"position":"2","name":"receive","args":"{}","mode":"builtin","signal":"parcel"}');
INSERT INTO saga.writes VALUES (68, 7, '{"is":"release","at":1577836863.704692}');
INSERT INTO saga.writes VALUES (68, 8, '{"is":"signal","at":1577836863.7888312,"name":"parcel","key":"016f5e67e109f33ec5ad41e2269660d5","value":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","drawn":true}');
INSERT INTO saga.writes VALUES (68, 9, '{"is":"claim","at":1577836863.9299932,"node":"writer/86582ac24271","epoch":2}');
INSERT INTO saga.writes VALUES (69, 0, '{"is":"head","at":1577836864.0741994,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo fails\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836864.0741994,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836864.0745707,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (69, 3, '{"is":"done","at":1577836864.0985098,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836864.098709,"position":"1","name":"do","args":"{\"name\":\"undo fails\"}","undo":"undo","undo_args":"{\"name\":\"undo fails\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (69, 5, '{"is":"done","at":1577836864.1095567,"position":"1","result":"\"did undo fails\""}
{"is":"entered","at":1577836864.109756,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (70, 0, '{"is":"head","at":1577836864.2254508,"name":"pivots","version":"1","args":"{\"last\":\"refuses\"}","format":2}
{"is":"claim","at":1577836864.2254508,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836864.2258523,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (70, 3, '{"is":"done","at":1577836864.2356353,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836864.235829,"position":"1","name":"do","args":"{\"name\":\"pivot\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (70, 5, '{"is":"done","at":1577836864.2390523,"position":"1","result":"\"did pivot\""}
{"is":"entered","at":1577836864.2392,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (70, 7, '{"is":"failed","at":1577836864.2418714,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"stuck","at":1577836864.2418714,"cause":"body","why":"\"the pivot has passed, so nothing can be undone, but the body asks for an end by Refused: sold out, which came from step do (position 2). Deploy code that goes on from there, or resolve it.\""}
{"is":"release","at":1577836864.242193}');
INSERT INTO saga.writes VALUES (71, 0, '{"is":"head","at":1577836864.2650564,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836864.2650564,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836864.265463,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (71, 3, '{"is":"done","at":1577836864.2866044,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836864.286873,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (71, 5, '{"is":"erred","at":1577836864.293559,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839217.0477376}
{"is":"stuck","at":1577836864.293559,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (71, 7, '{"is":"retried","at":1577836864.3035154}
{"is":"again","at":1577836864.303586,"position":"1","attempt":2}');
INSERT INTO saga.writes VALUES (71, 9, '{"is":"erred","at":1577836864.3137593,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577840088.1710162}');
INSERT INTO saga.writes VALUES (72, 0, '{"is":"head","at":1577836864.3297706,"name":"forgotten","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836864.3297706,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836864.3300247,"position":"0","name":"do_with_short_memory","args":"{\"name\":\"fails\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do_with_short_memory"}');
INSERT INTO saga.writes VALUES (72, 3, '{"is":"erred","at":1577836864.388505,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577836864.8300247}
{"is":"stuck","at":1577836864.388505,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (72, 5, '{"is":"stuck","at":1577836864.8326757,"cause":"expired","why":"\"the outcome of do_with_short_memory has been unknown for longer than its key_ttl, so its service may have forgotten the key, and would act twice on a repeat. Its last error was OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (72, 6, '{"is":"release","at":1577836864.8568113}');
INSERT INTO saga.writes VALUES (73, 0, '{"is":"head","at":1577836864.8567176,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\",\"c\"]}","format":2}
{"is":"claim","at":1577836864.8567176,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836864.8572135,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (73, 3, '{"is":"done","at":1577836864.8809357,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836864.8811216,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (74, 0, '{"is":"head","at":1577836864.9049473,"name":"branches","version":"1","args":"{\"last\":\"hangs\"}","format":2}
{"is":"claim","at":1577836864.9049473,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836864.9055974,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836864.9055974,"position":"0.1.0.0","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836864.9055974,"position":"0.2.0","name":"sleep","args":"{}","mode":"builtin","wake":1577923264.9055974}');
INSERT INTO saga.writes VALUES (74, 5, '{"is":"done","at":1577836864.9085846,"position":"0.0.0","result":"\"did a\""}
{"is":"done","at":1577836864.9085846,"position":"0.1.0.0","result":"\"did b\""}
{"is":"entered","at":1577836864.908815,"position":"0.0.1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (75, 0, '{"is":"head","at":1577836864.9151502,"name":"pivots","version":"1","args":"{\"last\":\"hangs\"}","format":2}
{"is":"claim","at":1577836864.9151502,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836864.9154918,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (75, 3, '{"is":"done","at":1577836864.9197187,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836864.9198842,"position":"1","name":"do","args":"{\"name\":\"pivot\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (75, 5, '{"is":"done","at":1577836864.9256713,"position":"1","result":"\"did pivot\""}
{"is":"entered","at":1577836864.9258404,"position":"2","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (76, 0, '{"is":"head","at":1577836864.9427257,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo hangs\",\"c\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836864.9427257,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836864.9431689,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (76, 3, '{"is":"done","at":1577836864.9459083,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836864.9460661,"position":"1","name":"do","args":"{\"name\":\"undo hangs\"}","undo":"undo","undo_args":"{\"name\":\"undo hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (76, 5, '{"is":"done","at":1577836864.9540546,"position":"1","result":"\"did undo hangs\""}
{"is":"entered","at":1577836864.9543164,"position":"2","name":"do","args":"{\"name\":\"c\"}","undo":"undo","undo_args":"{\"name\":\"c\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (76, 7, '{"is":"done","at":1577836864.9607856,"position":"2","result":"\"did c\""}
{"is":"entered","at":1577836864.96097,"position":"3","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (76, 9, '{"is":"failed","at":1577836864.9645777,"position":"3","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836864.9645777,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 3)"}
{"is":"undoing","at":1577836864.9648771,"position":"2"}');
INSERT INTO saga.writes VALUES (76, 12, '{"is":"undone","at":1577836864.9708047,"position":"2"}
{"is":"undoing","at":1577836864.9708636,"position":"1"}');
INSERT INTO saga.writes VALUES (77, 0, '{"is":"head","at":1577836864.9860926,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\"]}","format":2}
{"is":"claim","at":1577836864.9860926,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836864.9864788,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (77, 3, '{"is":"done","at":1577836864.9985738,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836864.9987602,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (78, 0, '{"is":"head","at":1577836865.0208912,"name":"recovers","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836865.0208912,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836865.021289,"position":"0","name":"do","args":"{\"name\":\"declines\"}","undo":"undo","undo_args":"{\"name\":\"it\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (78, 3, '{"is":"erred","at":1577836865.027764,"position":"0","error":"{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 51\",\"args\":[\"declined: 51\"],\"attributes\":{\"code\":51,\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"tests.formats.shop:Size\"}},\"about\":{\"tests.formats.shop:Declined\":{\"written\":true},\"tests.formats.shop:Size\":{\"written\":true,\"bases\":[\"enum:Enum\"]}}}","until":1577836865.027764}
{"is":"again","at":1577836865.0278306,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (78, 5, '{"is":"failed","at":1577836865.0410292,"position":"0","error":"{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 51\",\"args\":[\"declined: 51\"],\"attributes\":{\"code\":51,\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"tests.formats.shop:Size\"}},\"about\":{\"tests.formats.shop:Declined\":{\"written\":true},\"tests.formats.shop:Size\":{\"written\":true,\"bases\":[\"enum:Enum\"]}}}"}
{"is":"undoing","at":1577836865.0413167,"position":"0"}');
INSERT INTO saga.writes VALUES (78, 7, '{"is":"undone","at":1577836865.0644486,"position":"0"}
{"is":"entered","at":1577836865.064719,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (79, 0, '{"is":"head","at":1577836865.0702603,"name":"forward","version":"1","args":"{}","forward_only":true,"format":2}
{"is":"claim","at":1577836865.0702603,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836865.0705523,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (79, 3, '{"is":"done","at":1577836865.085512,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836865.0856452,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (80, 0, '{"is":"head","at":1577836865.1225455,"name":"pays","version":"1","args":"{\"postage\":{\"cents\":5,\"$class\":\"tests.formats.shop:Owed\"}}","format":2}
{"is":"claim","at":1577836865.1225455,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836865.123028,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (81, 0, '{"is":"head","at":1577836865.1375232,"name":"parent","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836865.1375232,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836865.1434677,"position":"0","name":"call_child","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.call_child"}');
INSERT INTO saga.writes VALUES (81, 3, '{"is":"called","at":1577836865.1841378,"by":"0","id":"parent#0/0","name":"chain","version":"1","args":"\"await:2a0876803e44f1a33198:42b74e1d47d1f53b2d18:42b74e1d47d1f53b2d18\""}');
INSERT INTO saga.writes VALUES (82, 0, '{"is":"head","at":1577836865.1836157,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"called_by":"parent#0","awaited":true,"namespace":"parent"}
{"is":"claim","at":1577836865.1836157,"node":"writer/86582ac24271","epoch":1}
{"is":"entered","at":1577836865.1949427,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (82, 3, '{"is":"done","at":1577836865.204796,"position":"0","result":"\"did a\""}
{"is":"end","at":1577836865.2049265,"state":"done","result":"[\"did a\"]"}');
INSERT INTO saga.writes VALUES (81, 4, '{"is":"heard","at":1577836865.2186084,"by":"0","id":"parent#0/0","state":"done"}');
INSERT INTO saga.writes VALUES (77, 5, '{"is":"marker","at":1577836865.2574184,"reason":"cancel"}');


--
-- Name: keys; Type: SEQUENCE SET; Schema: saga; Owner: -
--

SELECT pg_catalog.setval('saga.keys', 82, true);


--
-- Name: holders holders_pkey; Type: CONSTRAINT; Schema: saga; Owner: -
--

ALTER TABLE ONLY saga.holders
    ADD CONSTRAINT holders_pkey PRIMARY KEY (node);


--
-- Name: nodes nodes_pkey; Type: CONSTRAINT; Schema: saga; Owner: -
--

ALTER TABLE ONLY saga.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (id);


--
-- Name: sagas sagas_pkey; Type: CONSTRAINT; Schema: saga; Owner: -
--

ALTER TABLE ONLY saga.sagas
    ADD CONSTRAINT sagas_pkey PRIMARY KEY (id);


--
-- Name: tallies tallies_pkey; Type: CONSTRAINT; Schema: saga; Owner: -
--

ALTER TABLE ONLY saga.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (block, name, version, state, slot);


--
-- Name: writes writes_pkey; Type: CONSTRAINT; Schema: saga; Owner: -
--

ALTER TABLE ONLY saga.writes
    ADD CONSTRAINT writes_pkey PRIMARY KEY (saga, "position");


--
-- Name: finished; Type: INDEX; Schema: saga; Owner: -
--

CREATE INDEX finished ON saga.sagas USING btree (((key / 4096)), name, state, id) WHERE (state <> ALL (ARRAY['running'::text, 'compensating'::text, 'stuck'::text]));


--
-- Name: labelled; Type: INDEX; Schema: saga; Owner: -
--

CREATE INDEX labelled ON saga.labels USING btree (label, saga);


--
-- Name: labels_by_saga; Type: INDEX; Schema: saga; Owner: -
--

CREATE INDEX labels_by_saga ON saga.labels USING btree (saga);


--
-- Name: mailed; Type: INDEX; Schema: saga; Owner: -
--

CREATE INDEX mailed ON saga.sagas USING btree (owner) WHERE mail;


--
-- Name: owned; Type: INDEX; Schema: saga; Owner: -
--

CREATE INDEX owned ON saga.sagas USING btree (owner) WHERE (owner IS NOT NULL);


--
-- Name: pressing; Type: INDEX; Schema: saga; Owner: -
--

CREATE INDEX pressing ON saga.sagas USING btree (name, version, urgent) WHERE ((owner IS NULL) AND (urgent IS NOT NULL));


--
-- Name: unfinished; Type: INDEX; Schema: saga; Owner: -
--

CREATE INDEX unfinished ON saga.sagas USING btree (state, key) WHERE (state = ANY (ARRAY['running'::text, 'compensating'::text, 'stuck'::text]));


--
-- Name: waking; Type: INDEX; Schema: saga; Owner: -
--

CREATE INDEX waking ON saga.sagas USING btree (name, version, wake) WHERE ((owner IS NULL) AND (wake IS NOT NULL));


--
-- PostgreSQL database dump complete
--


