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

INSERT INTO saga.holders VALUES ('writer/2d7ed51a2764', 845, '2027-01-02 16:00:56.633165+00');
INSERT INTO saga.holders VALUES ('writer/ecd76c387f6b', 850, '2027-01-02 16:00:56.633165+00');
INSERT INTO saga.holders VALUES ('writer/c44a3de7a52f', 855, '2027-01-02 16:00:56.633165+00');
INSERT INTO saga.holders VALUES ('writer/284f224170a7', 876, '2027-01-02 16:00:56.633165+00');


--
-- Data for Name: labels; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.labels VALUES (2, '=web', 'done');
INSERT INTO saga.labels VALUES (37, 'a=c', 'child runs');
INSERT INTO saga.labels VALUES (38, 'a=c', 'child runs#0/0');


--
-- Data for Name: nodes; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.nodes VALUES ('writer/2d7ed51a2764', 'writer', '[["deadly","1"]]', 1577836800, 1577836836.6752791, '67467198-578e-41b2-afee-1ca0a2b23574', 2, 1798905681.925934);
INSERT INTO saga.nodes VALUES ('writer/ecd76c387f6b', 'writer', '[["deadly","1"]]', 1577836800, 1577836836.8831942, '64d1de01-0175-4d75-a29a-b8e2ab65c0c3', 2, 1798905682.133862);
INSERT INTO saga.nodes VALUES ('writer/c44a3de7a52f', 'writer', '[["deadly","1"]]', 1577836800, 1577836837.0884752, '58bea53e-0ef1-445f-ba14-8f98d0fcd90b', 2, 1798905682.33913);
INSERT INTO saga.nodes VALUES ('writer/284f224170a7', 'writer', '[["chain","1"],["settled","1"],["forgotten","1"],["branches","1"],["naps","1"],["waits","1"],["pivots","1"],["forward","1"],["recovers","1"],["posts","1"],["pays","1"],["parent","1"],["secret","sealed"],["brief","1"],["lends","1"],["borrows","1"],["locks","1"],["crosses","1"],["drops_a_lock","1"],["adopts","1"],["detaches","1"],["takes_turns","1"],["watches","1"],["fickle","1"],["rounds","1"],["races","1"],["paced","1"],["hurried","1"],["packs","1"],["unkeyed","1"],["slow","1"],["acts","1"],["circles","1"],["confides","sealed"],["yearly","1"]]', 1577836800, 1577836841.507426, '2365fd2d-03ff-4c7b-93c0-c460bf25fa61', 2, 1798905686.758094);


--
-- Data for Name: saga_journal; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.saga_journal VALUES (2, '4a8708f5-2d1e-48ec-ab37-466db25e01f9');


--
-- Data for Name: sagas; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.sagas VALUES (1, 1577836821.3005872, 1577836821.3005872, 1, 0, false, '$saga/standing', '', '', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (2, 1577836821.5009723, 1577836821.5166204, 7, 5, false, 'done', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (3, 1577836821.5287657, 1577836821.5649981, 10, 8, false, 'failed', 'chain', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (4, 1577836821.59289, 1577836821.624722, 17, 12, false, 'failed in a branch', 'branches', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (5, 1577836821.6605618, 1577836821.7171688, 13, 11, false, 'cancelled', 'waits', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (6, 1577836821.7083957, 1577836821.7580473, 18, 16, false, 'undone by hand', 'chain', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (7, 1577836821.752751, 1577836821.8006108, 11, 10, false, 'answered by hand', 'settled', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (8, 1577836821.8033, 1577836821.8407636, 14, 12, false, 'refused by hand', 'settled', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (9, 1577836821.8370078, 1577836821.8722858, 10, 8, false, 'ended by hand', 'settled', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (10, 1577836821.9012797, 1577836824.9570034, 13, 11, false, 'timed out', 'waits', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (11, 1577836825.013582, 1577836825.0868914, 6, 5, false, 'purged', 'brief', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (12, 1577836825.3938477, 1577836826.1290717, 14, 11, false, 'mended', 'edited', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (13, 1577836825.4878151, 1577836826.4969993, 10, 8, false, 'stuck on its code', 'edited', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (14, 1577836826.737612, 1577836827.4511123, 10, 8, false, 'stuck on crashes', 'deadly', '1', 'stuck', NULL, 1577836829.5364254, NULL, 0);
INSERT INTO saga.sagas VALUES (15, 1577836827.7366679, 1577836827.7864962, 6, 5, false, 'encrypted', 'secret', 'sealed', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (16, 1577836827.8063507, 1577836827.8204982, 4, 3, false, 'encrypted secret', 'confides', 'sealed', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (17, 1577836827.860329, 1577836827.8702977, 6, 0, false, 'held', 'chain', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (18, 0, 1577836828.202169, 1, 0, false, '$saga/schedules/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (20, 0, 1577836828.500231, 4, 3, false, '$saga/locks/f7/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (19, 1577836828.2444592, 1577836828.5210235, 11, 10, false, 'dropped a lock', 'drops_a_lock', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (21, 1577836828.2934797, 1577836828.5210447, 19, 18, false, 'passed a lock on', 'takes_turns', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (22, 0, 1577836828.7530272, 9, 8, false, '$saga/locks/2c/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (24, 0, 1577836828.4109552, 2, 1, false, '$saga/locks/5d/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (27, 0, 1577836828.753332, 3, 2, false, '$saga/locks/a8/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (25, 1577836828.3926165, 1577836829.403101, 8, 7, false, 'lends#1.0.0/0', 'borrows', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (23, 1577836828.3695433, 1577836829.4444602, 12, 11, false, 'lends', 'lends', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (28, 1577836828.5022874, 1577836829.5127244, 5, 4, false, 'waits for a lock', 'locks', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (29, 1577836829.5255516, 1577836830.0071545, 17, 16, false, 'won a deadlock', 'crosses', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (32, 0, 1577836830.2505193, 8, 7, false, '$saga/locks/a1/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (34, 1577836829.8256164, 1577836829.8357193, 6, 3, false, 'child failed#0/0', 'chain', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (33, 1577836829.821166, 1577836829.8454266, 8, 5, false, 'child failed', 'adopts', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (31, 1577836829.5730243, 1577836830.2613683, 20, 19, false, 'lost a deadlock', 'crosses', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (35, 1577836829.8499403, 1577836829.8619945, 6, 4, false, 'detached', 'detaches', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (36, 1577836829.852733, 1577836829.8620462, 5, 3, false, 'detached#0/0', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (30, 0, 1577836830.000702, 8, 6, false, '$saga/locks/2d/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (26, 1577836828.4394705, 1577836830.4757853, 9, 8, false, 'holds a lock', 'locks', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (43, 1577836831.0117993, 1577836831.018196, 5, 3, false, 'stuck on a child#0/0', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (39, 1577836829.8897607, 1577836830.455683, 12, 9, false, 'child cancelled', 'adopts', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (40, 1577836829.8910646, 1577836830.452846, 11, 10, false, 'child cancelled#0/0', 'chain', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (51, 1577836831.3808987, 1577836831.4482162, 12, 11, false, 'in a race', 'races', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (38, 1577836829.8766336, 1577836830.883799, 4, 3, true, 'child runs#0/0', 'chain', '1', 'running', 'writer/284f224170a7', 1577836829.8766336, NULL, 0);
INSERT INTO saga.sagas VALUES (37, 1577836829.869004, 1577836830.9061592, 6, 5, false, 'child runs', 'adopts', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (41, 1577836830.465844, 1577836830.9865458, 9, 6, false, 'stopped watching', 'watches', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (42, 1577836831.0019462, 1577836831.0600624, 12, 11, false, 'stuck on a child', 'fickle', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (46, 1577836831.1779735, 1577836831.2085738, 8, 7, false, 'reversed', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (47, 1577836831.2024398, 1577836831.2249691, 8, 7, false, 'reversed#reversal', 'chain', '1', 'compensating', 'writer/284f224170a7', 1577836831.2024398, 1577836831.2024398, 0);
INSERT INTO saga.sagas VALUES (44, 1577836831.0565047, 1577836831.1491349, 10, 9, true, 'in a circle', 'circles', '1', 'running', 'writer/284f224170a7', 1577836831.0565047, 1577836831.0565047, 0);
INSERT INTO saga.sagas VALUES (45, 1577836831.0718977, 1577836831.1646228, 11, 10, false, 'stuck in a circle', 'circles', '1', 'stuck', 'writer/284f224170a7', 1577836831.0718977, 1577836831.0718977, 0);
INSERT INTO saga.sagas VALUES (49, 1577836831.2315023, 1577836831.2944615, 1, 0, false, 'in round 2#round-1', 'rounds', '1', 'round', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (48, 1577836831.2315023, 1577836831.356868, 20, 19, false, 'in round 2', 'rounds', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (50, 1577836831.3022583, 1577836831.377728, 12, 11, false, 'cancelled too late', 'rounds', '1', 'running', 'writer/284f224170a7', 1577836831.3022583, NULL, 0);
INSERT INTO saga.sagas VALUES (52, 1577836831.4641087, 1577836831.6119502, 24, 23, false, 'past a race', 'races', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (54, 0, 1577836831.646168, 2, 1, false, '$saga/rates/8bd30c3e44df7e5610da10921f5f62a7/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (53, 1577836831.6296875, 1577836831.6583886, 6, 5, false, 'waits for its rate', 'paced', '1', 'running', NULL, 1577923232.6352415, NULL, 0);
INSERT INTO saga.sagas VALUES (61, 1577836832.4248567, 1577836832.430918, 6, 3, false, 'stuck after an effect', 'acts', '1', 'stuck', 'writer/284f224170a7', 1577836832.4248567, NULL, 0);
INSERT INTO saga.sagas VALUES (55, 1577836831.6534684, 1577836832.1610124, 12, 9, false, 'nested deadline passed', 'hurried', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (56, 1577836832.1768942, 1577836832.1884594, 7, 6, false, 'nested deadline', 'hurried', '1', 'running', NULL, 1577923232.1769733, NULL, 0);
INSERT INTO saga.sagas VALUES (57, 1577836832.209139, 1577836832.209139, 1, 0, false, 'starts later', 'chain', '1', 'running', NULL, 1577923200, NULL, 0);
INSERT INTO saga.sagas VALUES (58, 1577836832.2210248, 1577836832.2533484, 10, 9, false, 'more values', 'packs', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (62, 1577836832.4412127, 1577836832.4855316, 11, 10, false, 'disputed', 'slow', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (59, 1577836832.2565215, 1577836832.3471935, 13, 11, false, 'paused', 'rounds', '1', 'paused', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (60, 1577836832.3529878, 1577836832.4249122, 10, 9, false, 'stuck with no key', 'unkeyed', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (63, 1577836832.4854734, 1577836832.5085638, 10, 9, false, 'sleeping', 'naps', '1', 'running', NULL, 1577923232.4964507, NULL, 0);
INSERT INTO saga.sagas VALUES (64, 1577836832.5168633, 1577836832.5342526, 6, 5, false, 'overdue', 'waits', '1', 'running', NULL, NULL, 1577923232.5168633, 0);
INSERT INTO saga.sagas VALUES (65, 1577836832.5416846, 1577836832.6078098, 11, 10, false, 'waiting', 'waits', '1', 'running', NULL, NULL, 4731436832.541685, 0);
INSERT INTO saga.sagas VALUES (66, 1577836832.6132352, 1577836832.6910985, 10, 9, false, 'stuck on a signal', 'waits', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (67, 1577836832.685888, 1577836832.7875104, 13, 12, false, 'values to send', 'posts', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (68, 1577836832.7985609, 1577836832.8859143, 13, 12, false, 'values to undo', 'posts', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (69, 1577836832.8943424, 1577836832.9169056, 12, 10, false, 'stuck on an undo', 'chain', '1', 'stuck', 'writer/284f224170a7', 1577836832.8943424, 1577836832.8943424, 0);
INSERT INTO saga.sagas VALUES (70, 1577836832.9280884, 1577836832.9412112, 10, 7, false, 'stuck past its pivot', 'pivots', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (78, 1577836833.5741844, 1577836833.5867577, 9, 7, false, 'in an except branch', 'recovers', '1', 'running', 'writer/284f224170a7', 1577836833.5741844, NULL, 0);
INSERT INTO saga.sagas VALUES (71, 1577836832.945374, 1577836832.969948, 10, 9, false, 'stuck on a step', 'settled', '1', 'stuck', 'writer/284f224170a7', 1577836832.945374, NULL, 0);
INSERT INTO saga.sagas VALUES (79, 1577836833.590878, 1577836833.5931287, 5, 3, false, 'in a pipeline', 'forward', '1', 'running', 'writer/284f224170a7', 1577836833.590878, NULL, 0);
INSERT INTO saga.sagas VALUES (72, 1577836832.9709456, 1577836833.4818058, 7, 6, false, 'stuck on its key', 'forgotten', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (73, 1577836833.4812505, 1577836833.4870229, 5, 3, false, 'in mid-step', 'chain', '1', 'running', 'writer/284f224170a7', 1577836833.4812505, NULL, 0);
INSERT INTO saga.sagas VALUES (74, 1577836833.4978886, 1577836833.5008986, 8, 5, false, 'in branches', 'branches', '1', 'running', 'writer/284f224170a7', 1577836833.4978886, NULL, 0);
INSERT INTO saga.sagas VALUES (80, 1577836833.5989454, 1577836833.5995395, 3, 0, false, 'one of a union', 'pays', '1', 'running', 'writer/284f224170a7', 1577836833.5989454, NULL, 0);
INSERT INTO saga.sagas VALUES (75, 1577836833.514032, 1577836833.520828, 7, 5, false, 'past its pivot', 'pivots', '1', 'running', 'writer/284f224170a7', 1577836833.514032, NULL, 0);
INSERT INTO saga.sagas VALUES (76, 1577836833.5280597, 1577836833.5488057, 14, 12, false, 'compensating', 'chain', '1', 'compensating', 'writer/284f224170a7', 1577836833.5280597, 1577836833.5280597, 0);
INSERT INTO saga.sagas VALUES (82, 1577836833.6132376, 1577836833.6249802, 5, 3, false, 'parent#0/0', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (81, 1577836833.6066804, 1577836833.6287394, 5, 4, true, 'parent', 'parent', '1', 'running', 'writer/284f224170a7', 1577836833.6066804, NULL, 0);
INSERT INTO saga.sagas VALUES (77, 1577836833.5567145, 1577836833.640599, 6, 5, true, 'being cancelled', 'chain', '1', 'compensating', 'writer/284f224170a7', 1577836833.5567145, 1577836833.5567145, 0);


--
-- Data for Name: tallies; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.tallies VALUES (0, '', '', 'purged', 35, 1, 1577836821.3005872, 1577836821.3005872, 1577836821.3005872, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'done', 35, 1, 1577836821.5009723, 1577836821.5009723, 1577836821.5166204, 0);
INSERT INTO saga.tallies VALUES (0, 'branches', '1', 'failed', 35, 1, 1577836821.59289, 1577836821.59289, 1577836821.624722, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'failed', 35, 2, 1577836821.5287657, 1577836821.7083957, 1577836821.5649981, 0);
INSERT INTO saga.tallies VALUES (0, 'settled', '1', 'done', 35, 1, 1577836821.752751, 1577836821.752751, 1577836821.8006108, 0);
INSERT INTO saga.tallies VALUES (0, 'settled', '1', 'failed', 35, 2, 1577836821.8033, 1577836821.8370078, 1577836821.8407636, 0);
INSERT INTO saga.tallies VALUES (0, 'waits', '1', 'cancelled', 35, 2, 1577836821.6605618, 1577836821.9012797, 1577836821.7171688, 0);
INSERT INTO saga.tallies VALUES (0, 'brief', '1', 'done', 35, 0, 1577836825.013582, 1577836825.013582, 1577836825.0260098, 0);
INSERT INTO saga.tallies VALUES (0, 'brief', '1', 'purged', 35, 1, 1577836825.013582, 1577836825.013582, 1577836825.0868914, 0);
INSERT INTO saga.tallies VALUES (0, 'edited', '1', 'done', 5, 1, 1577836825.3938477, 1577836825.3938477, 1577836826.1290717, 0);
INSERT INTO saga.tallies VALUES (0, '$saga/', '1', 'purged', 46, 8, 0, 0, 1577836828.202169, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'done', 46, 4, 1577836829.852733, 1577836833.6132376, 1577836829.8620462, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'failed', 46, 1, 1577836829.8256164, 1577836829.8256164, 1577836829.8357193, 0);
INSERT INTO saga.tallies VALUES (0, 'adopts', '1', 'failed', 46, 1, 1577836829.821166, 1577836829.821166, 1577836829.8454266, 0);
INSERT INTO saga.tallies VALUES (0, 'detaches', '1', 'done', 46, 1, 1577836829.8499403, 1577836829.8499403, 1577836829.8619945, 0);
INSERT INTO saga.tallies VALUES (0, 'crosses', '1', 'done', 46, 1, 1577836829.5255516, 1577836829.5255516, 1577836829.8024065, 0);
INSERT INTO saga.tallies VALUES (0, 'crosses', '1', 'failed', 46, 1, 1577836829.5730243, 1577836829.5730243, 1577836829.7973232, 0);
INSERT INTO saga.tallies VALUES (0, 'adopts', '1', 'cancelled', 46, 1, 1577836829.8897607, 1577836829.8897607, 1577836830.455683, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'cancelled', 46, 1, 1577836829.8910646, 1577836829.8910646, 1577836830.428885, 0);
INSERT INTO saga.tallies VALUES (0, 'watches', '1', 'cancelled', 46, 1, 1577836830.465844, 1577836830.465844, 1577836830.9865458, 0);
INSERT INTO saga.tallies VALUES (0, 'rounds', '1', 'round', 46, 1, 1577836831.2315023, 1577836831.2315023, 1577836831.2944615, 0);
INSERT INTO saga.tallies VALUES (0, 'hurried', '1', 'done', 46, 1, 1577836831.6534684, 1577836831.6534684, 1577836832.1610124, 0);
INSERT INTO saga.tallies VALUES (0, 'rounds', '1', 'paused', 46, 1, 1577836832.2565215, 1577836832.2565215, 1577836832.296567, 0);


--
-- Data for Name: writes; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.writes VALUES (1, 0, '{"length":1,"created":1577836821.3005872,"updated":1577836821.3005872,"cluster":"16390 7726240958896239178","timeline":"00000001"}');
INSERT INTO saga.writes VALUES (2, 0, '{"is":"head","at":1577836821.5009723,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"b\"]}","caller":"web","format":2}
{"is":"claim","at":1577836821.5009723,"node":"writer/b1b6d51c85ea","epoch":1,"alerts":true}
{"is":"entered","at":1577836821.5013344,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (2, 3, '{"is":"done","at":1577836821.5097675,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836821.5098925,"position":"1","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (2, 5, '{"is":"done","at":1577836821.5165477,"position":"1","result":"\"did b\""}
{"is":"end","at":1577836821.5166204,"state":"done","result":"[\"did a\",\"did b\"]"}');
INSERT INTO saga.writes VALUES (3, 0, '{"is":"head","at":1577836821.5287657,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836821.5287657,"node":"writer/b1b6d51c85ea","epoch":1,"alerts":true}
{"is":"entered","at":1577836821.528995,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (3, 3, '{"is":"done","at":1577836821.5365026,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836821.536611,"position":"1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (3, 5, '{"is":"failed","at":1577836821.5490096,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836821.5490096,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 1)"}
{"is":"undoing","at":1577836821.5492237,"position":"0"}');
INSERT INTO saga.writes VALUES (3, 8, '{"is":"undone","at":1577836821.5649662,"position":"0"}
{"is":"end","at":1577836821.5649981,"state":"failed"}');
INSERT INTO saga.writes VALUES (4, 0, '{"is":"head","at":1577836821.59289,"name":"branches","version":"1","args":"{\"last\":\"refuses\"}","format":2}
{"is":"claim","at":1577836821.59289,"node":"writer/b1b6d51c85ea","epoch":1,"alerts":true}
{"is":"entered","at":1577836821.5933306,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836821.5933306,"position":"0.1.0.0","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836821.5933306,"position":"0.2.0","name":"sleep","args":"{}","mode":"builtin","wake":1577923221.5933306}');
INSERT INTO saga.writes VALUES (4, 5, '{"is":"done","at":1577836821.6076984,"position":"0.0.0","result":"\"did a\""}
{"is":"done","at":1577836821.6076984,"position":"0.1.0.0","result":"\"did b\""}
{"is":"entered","at":1577836821.607894,"position":"0.0.1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (4, 8, '{"is":"failed","at":1577836821.6169896,"position":"0.0.1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"stopped","at":1577836821.6169896,"position":"0.2.0"}
{"is":"undoing","at":1577836821.6172545,"position":"0.1.0.0"}
{"is":"undoing","at":1577836821.6172545,"position":"0.0.0"}');
INSERT INTO saga.writes VALUES (4, 12, '{"is":"undone","at":1577836821.6245239,"position":"0.1.0.0"}
{"is":"undone","at":1577836821.6245239,"position":"0.0.0"}
{"is":"abort","at":1577836821.6245239,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 0.0.1)"}
{"is":"unwound","at":1577836821.6245239,"position":"0"}
{"is":"end","at":1577836821.624722,"state":"failed"}');
INSERT INTO saga.writes VALUES (5, 0, '{"is":"head","at":1577836821.6605618,"name":"waits","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836821.6605618,"node":"writer/b1b6d51c85ea","epoch":1,"alerts":true}
{"is":"entered","at":1577836821.6608007,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (5, 3, '{"is":"done","at":1577836821.6688066,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836821.668873,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (5, 5, '{"is":"release","at":1577836821.6844609}');
INSERT INTO saga.writes VALUES (5, 6, '{"is":"marker","at":1577836821.698558,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (5, 7, '{"is":"claim","at":1577836821.7081082,"node":"writer/b1b6d51c85ea","epoch":2,"alerts":true}');
INSERT INTO saga.writes VALUES (6, 0, '{"is":"head","at":1577836821.7083957,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo fails\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836821.7083957,"node":"writer/b1b6d51c85ea","epoch":1,"alerts":true}
{"is":"entered","at":1577836821.7086105,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (5, 8, '{"is":"stopped","at":1577836821.7127407,"position":"1"}
{"is":"abort","at":1577836821.7127407}
{"is":"undoing","at":1577836821.7128358,"position":"0"}');
INSERT INTO saga.writes VALUES (6, 3, '{"is":"done","at":1577836821.7170367,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836821.7171304,"position":"1","name":"do","args":"{\"name\":\"undo fails\"}","undo":"undo","undo_args":"{\"name\":\"undo fails\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (5, 11, '{"is":"undone","at":1577836821.717149,"position":"0"}
{"is":"end","at":1577836821.7171688,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (6, 5, '{"is":"done","at":1577836821.723648,"position":"1","result":"\"did undo fails\""}
{"is":"entered","at":1577836821.7237446,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (10, 8, '{"is":"stopped","at":1577836824.9452922,"position":"1"}
{"is":"abort","at":1577836824.9452922}
{"is":"undoing","at":1577836824.9453993,"position":"0"}');
INSERT INTO saga.writes VALUES (6, 7, '{"is":"failed","at":1577836821.726183,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836821.726183,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 2)"}
{"is":"undoing","at":1577836821.7263732,"position":"1"}');
INSERT INTO saga.writes VALUES (6, 10, '{"is":"erred","at":1577836821.7327952,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839188.8888786}
{"is":"stuck","at":1577836821.7327952,"cause":"undo","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (6, 12, '{"is":"alerted","at":1577836821.7380576}');
INSERT INTO saga.writes VALUES (6, 13, '{"is":"resolve","at":1577836821.7445607,"answer":"undone","position":"1","note":"\"refunded by phone\""}
{"is":"undone","at":1577836821.749625,"position":"1"}');
INSERT INTO saga.writes VALUES (6, 15, '{"is":"undoing","at":1577836821.752556,"position":"0"}');
INSERT INTO saga.writes VALUES (7, 0, '{"is":"head","at":1577836821.752751,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836821.752751,"node":"writer/b1b6d51c85ea","epoch":1,"alerts":true}
{"is":"entered","at":1577836821.7529602,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (6, 16, '{"is":"undone","at":1577836821.7580197,"position":"0"}
{"is":"end","at":1577836821.7580473,"state":"failed"}');
INSERT INTO saga.writes VALUES (7, 3, '{"is":"done","at":1577836821.7648284,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836821.7650306,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (7, 5, '{"is":"erred","at":1577836821.7738407,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839100.4472175}
{"is":"stuck","at":1577836821.7738407,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (7, 7, '{"is":"alerted","at":1577836821.788507}');
INSERT INTO saga.writes VALUES (7, 8, '{"is":"resolve","at":1577836821.7907584,"answer":"result","position":"1","result":"\"found it\""}
{"is":"done","at":1577836821.7971966,"position":"1","result":"\"found it\"","unsent":true}');
INSERT INTO saga.writes VALUES (7, 10, '{"is":"end","at":1577836821.8006108,"state":"done","result":"\"found it\""}');
INSERT INTO saga.writes VALUES (8, 0, '{"is":"head","at":1577836821.8033,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836821.8033,"node":"writer/b1b6d51c85ea","epoch":1,"alerts":true}
{"is":"entered","at":1577836821.8035858,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (8, 3, '{"is":"done","at":1577836821.8128657,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836821.8130717,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (8, 5, '{"is":"erred","at":1577836821.8147237,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839407.8708246}
{"is":"stuck","at":1577836821.8147237,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (8, 7, '{"is":"alerted","at":1577836821.8204758}');
INSERT INTO saga.writes VALUES (8, 8, '{"is":"resolve","at":1577836821.828996,"answer":"refused","position":"1"}
{"is":"failed","at":1577836821.8308997,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"refused by a person\",\"args\":[\"refused by a person\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}');
INSERT INTO saga.writes VALUES (8, 10, '{"is":"abort","at":1577836821.8366735,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"refused by a person\",\"args\":[\"refused by a person\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 1)"}
{"is":"undoing","at":1577836821.836793,"position":"0"}');
INSERT INTO saga.writes VALUES (9, 0, '{"is":"head","at":1577836821.8370078,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836821.8370078,"node":"writer/b1b6d51c85ea","epoch":1,"alerts":true}
{"is":"entered","at":1577836821.8372717,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (8, 12, '{"is":"undone","at":1577836821.8407364,"position":"0"}
{"is":"end","at":1577836821.8407636,"state":"failed"}');
INSERT INTO saga.writes VALUES (9, 3, '{"is":"done","at":1577836821.8453357,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836821.845493,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (9, 5, '{"is":"erred","at":1577836821.852792,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577838701.3317099}
{"is":"stuck","at":1577836821.852792,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (9, 7, '{"is":"alerted","at":1577836821.8587978}');
INSERT INTO saga.writes VALUES (9, 8, '{"is":"resolve","at":1577836821.8722858,"answer":"end"}
{"is":"end","at":1577836821.8722858,"state":"failed"}');
INSERT INTO saga.writes VALUES (10, 0, '{"is":"head","at":1577836821.9012797,"name":"waits","version":"1","args":"{}","deadline":1577836824.9012797,"format":2,"own_deadline":true}
{"is":"claim","at":1577836821.9012797,"node":"writer/b1b6d51c85ea","epoch":1,"alerts":true}
{"is":"entered","at":1577836821.9016187,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (10, 3, '{"is":"done","at":1577836821.9049027,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836821.9049997,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (10, 5, '{"is":"release","at":1577836821.9245453}');
INSERT INTO saga.writes VALUES (10, 6, '{"is":"claim","at":1577836824.9249206,"node":"writer/b1b6d51c85ea","epoch":2,"alerts":true}
{"is":"marker","at":1577836824.9249291,"reason":"deadline"}');
INSERT INTO saga.writes VALUES (26, 6, '{"is":"release","at":1577836828.4873588}');
INSERT INTO saga.writes VALUES (10, 11, '{"is":"undone","at":1577836824.9569683,"position":"0"}
{"is":"end","at":1577836824.9570034,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (11, 5, '{"is":"purged","at":1577836825.0868914,"name":"brief","version":"1","created":1577836825.013582,"state":"done","length":6}');
INSERT INTO saga.writes VALUES (12, 0, '{"is":"head","at":1577836825.3938477,"name":"edited","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836825.3938477,"node":"writer/4ea7f67a263e","epoch":1}
{"is":"entered","at":1577836825.3941061,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (12, 3, '{"is":"done","at":1577836825.4572122,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836825.457301,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (12, 5, '{"is":"release","at":1577836825.470337}');
INSERT INTO saga.writes VALUES (13, 0, '{"is":"head","at":1577836825.4878151,"name":"edited","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836825.4878151,"node":"writer/4ea7f67a263e","epoch":1}
{"is":"entered","at":1577836825.4880574,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (13, 3, '{"is":"done","at":1577836825.4967616,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836825.4968207,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (13, 5, '{"is":"release","at":1577836825.5126026}');
INSERT INTO saga.writes VALUES (12, 6, '{"is":"signal","at":1577836825.752695,"name":"first","key":"016f5e674c86cb89a10d02606631ab6e","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (12, 7, '{"is":"claim","at":1577836825.8374562,"node":"writer/951c94215c5b","epoch":2}');
INSERT INTO saga.writes VALUES (12, 8, '{"is":"stuck","at":1577836825.8396106,"cause":"code","why":"\"At position 0 the journal holds do, but in its arguments, `name` was ''a'', and is now ''z''. Serve the code that it began with, and give new code a new version=.\""}
{"is":"release","at":1577836825.8430076}');
INSERT INTO saga.writes VALUES (12, 10, '{"is":"claim","at":1577836826.074082,"node":"writer/4934333782fe","epoch":3}');
INSERT INTO saga.writes VALUES (12, 11, '{"is":"unstuck","at":1577836826.1286316}
{"is":"done","at":1577836826.1289551,"position":"1","result":"\"one\"","signals":["016f5e674c86cb89a10d02606631ab6e"]}
{"is":"end","at":1577836826.1290717,"state":"done","result":"[\"did a\",\"one\"]"}');
INSERT INTO saga.writes VALUES (13, 6, '{"is":"signal","at":1577836826.4169533,"name":"first","key":"016f5e674f276fe234ec7c6d524ccfd5","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (13, 7, '{"is":"claim","at":1577836826.489109,"node":"writer/bb103eead8f1","epoch":2}');
INSERT INTO saga.writes VALUES (13, 8, '{"is":"stuck","at":1577836826.4966664,"cause":"code","why":"\"At position 0 the journal holds do, but in its arguments, `name` was ''a'', and is now ''z''. Serve the code that it began with, and give new code a new version=.\""}
{"is":"release","at":1577836826.4969993}');
INSERT INTO saga.writes VALUES (14, 0, '{"is":"head","at":1577836826.737612,"name":"deadly","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836826.737612,"node":"writer/2d7ed51a2764","epoch":1}
{"is":"entered","at":1577836826.737867,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (14, 3, '{"is":"claim","at":1577836826.9233947,"node":"writer/ecd76c387f6b","epoch":2}');
INSERT INTO saga.writes VALUES (14, 4, '{"is":"again","at":1577836826.9691737,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (14, 5, '{"is":"claim","at":1577836827.1027727,"node":"writer/c44a3de7a52f","epoch":3}');
INSERT INTO saga.writes VALUES (14, 6, '{"is":"again","at":1577836827.1249275,"position":"0","attempt":3}');
INSERT INTO saga.writes VALUES (14, 7, '{"is":"claim","at":1577836827.405178,"node":"writer/658fb96580a8","epoch":4}');
INSERT INTO saga.writes VALUES (14, 8, '{"is":"stuck","at":1577836827.4510462,"cause":"crashes","why":"\"it lost its node 3 times in a row with no progress. Either a step blocks the event loop for longer than the lease, or the process crashes. A blocked node logs that it lost its lease\""}
{"is":"release","at":1577836827.4511123,"wake":1577836829.5364254}');
INSERT INTO saga.writes VALUES (15, 0, '{"is":"head","at":1577836827.7366679,"name":"secret","version":"sealed","args":"!21a6327c:EpgCQAkw82bhlW_cmTD1LK1OzW2eja-HSyatNzvMB8jvNgBCS0CW1Y3fcSQhVbZn94pIQRounwIrKLKlL00=","format":2}
{"is":"claim","at":1577836827.7366679,"node":"writer/40d75d8bfa19","epoch":1}
{"is":"entered","at":1577836827.736949,"position":"0","name":"do","args":"!21a6327c:33Hv7JSlDR8fQsZw1gL9AHwDXYUBwXMRHZqgpBYtPJ1h6nbRlaTRUQKi2OCa5SQzl4g90Zq--jeA0gjSBUQ=","undo":"undo","undo_args":"!21a6327c:10VoAQmJ5vqy43iQoN1nNRtrOXDk8v7N36dyQ908qzyY4n6KmKLLU_j-0vSH4Zwi8qUujVdJw6nPMu8k6fI=","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (15, 3, '{"is":"done","at":1577836827.7731028,"position":"0","result":"!21a6327c:GStMeOLDLeWwZz63aTtOjih7r2uWx3a0OIFjaGnFNG5P-V0RBBnRvn0pvzuR6jfWcJ2zTX-P06YW"}
{"is":"entered","at":1577836827.7731884,"position":"1","name":"receive","args":"!21a6327c:sAiJVfMK9mGCL0dg7SY4lPyCrw3dkb9XZ98KH930uq6GzsWac2hplMq1","undo_args":"!21a6327c:NPCkA9J2Bv-jS5srBoMJLayNM3eASYFGZtgK1vKSt4QANjqzZ5RXMSCm","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (15, 5, '{"is":"release","at":1577836827.7864962}');
INSERT INTO saga.writes VALUES (16, 0, '{"is":"head","at":1577836827.8063507,"name":"confides","version":"sealed","args":"!21a6327c:5X6TwAzrSQJYRbVSb-mb_F9FGDyHye3yxWPX2ACWlFF6IWxM3_dh-p180gmR3940WFGgLA0GxqdvwSGJIJdfxf7YZa-kzM8XOoVpDIBnqI5K6V8J8Mgb-BSh9906kYH795as-xx2IqeixlJ4CqlokRhnhGGLgg==","format":2}
{"is":"claim","at":1577836827.8063507,"node":"writer/40d75d8bfa19","epoch":1}
{"is":"entered","at":1577836827.806548,"position":"0","name":"receive","args":"!21a6327c:h7wWfWY-PFOEc7LasoenEr2hnTz-bKPBowx21j4fRzCpULqONWaVHDkR","undo_args":"!21a6327c:518OGQb7Z7cxZSTiG1xCpoObEEZxftUxGCh3Sr1YCoj36Sbs21OgHPxk","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (16, 3, '{"is":"release","at":1577836827.8204982}');
INSERT INTO saga.writes VALUES (17, 0, '{"is":"head","at":1577836827.860329,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\"]}","format":2}
{"is":"claim","at":1577836827.860329,"node":"writer/662fca128f68","epoch":1}
{"is":"entered","at":1577836827.8646934,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"done","at":1577836827.8649406,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836827.8650215,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"hold","at":1577836827.8702977,"held":true}');
INSERT INTO saga.writes VALUES (18, 0, '{"is":"ticked","at":1577836828.202169,"name":"yearly","schedule":"0 0 1 7 * in UTC","node":"writer/284f224170a7","through":1577836828.2010684}');
INSERT INTO saga.writes VALUES (20, 3, '{"is":"left","at":1577836828.500231,"key":"f7d9f5a90479d6328a5534fdf3f28a19","saga":"dropped a lock","bid":4}');
INSERT INTO saga.writes VALUES (19, 0, '{"is":"head","at":1577836828.2444592,"name":"drops_a_lock","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836828.2444592,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836828.2446563,"position":"0.0","name":"lock","args":"{\"keys\": [\"ramp\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836828.2446563,"position":"0.0","keys":["f7d9f5a90479d6328a5534fdf3f28a19"]}');
INSERT INTO saga.writes VALUES (20, 1, '{"is":"compacted","at":1577836828.256606,"length":2,"entries":[{"is":"queued","at":0,"key":"f7d9f5a90479d6328a5534fdf3f28a19","saga":"dropped a lock","bid":4,"holds":true}]}');
INSERT INTO saga.writes VALUES (19, 4, '{"is":"done","at":1577836828.256648,"position":"0.0"}
{"is":"entered","at":1577836828.2567906,"position":"0.1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (19, 6, '{"is":"failed","at":1577836828.2607784,"position":"0.1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"unwound","at":1577836828.2607784,"position":"0"}
{"is":"entered","at":1577836828.2609684,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (20, 2, '{"is":"left","at":1577836828.262725,"key":"f7d9f5a90479d6328a5534fdf3f28a19","saga":"dropped a lock","bid":4}');
INSERT INTO saga.writes VALUES (19, 9, '{"is":"release","at":1577836828.2769938}');
INSERT INTO saga.writes VALUES (21, 0, '{"is":"head","at":1577836828.2934797,"name":"takes_turns","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836828.2934797,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836828.2937808,"position":"0.0.0","name":"lock","args":"{\"keys\": [\"crane\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836828.2937808,"position":"0.0.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"]}
{"is":"bid","at":1577836828.2937808,"position":"0.0.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"],"branch":"0.0"}
{"is":"entered","at":1577836828.2937808,"position":"0.1.0","name":"lock","args":"{\"keys\": [\"crane\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836828.2937808,"position":"0.1.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"]}
{"is":"bid","at":1577836828.2937808,"position":"0.1.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"],"branch":"0.1"}');
INSERT INTO saga.writes VALUES (22, 0, '{"is":"queued","at":1577836828.3027072,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on","bid":4}
{"is":"queued","at":1577836828.3027422,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on","bid":7}');
INSERT INTO saga.writes VALUES (22, 2, '{"is":"queued","at":1577836828.3126216,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5,"ancestors":["passed a lock on\u00000","passed a lock on"]}
{"is":"queued","at":1577836828.3126547,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.1","bid":8,"ancestors":["passed a lock on\u00000","passed a lock on"]}');
INSERT INTO saga.writes VALUES (21, 8, '{"is":"granted","at":1577836828.3145647,"key":"2c6ac23e4ffdf95f08f369eca6488b58","bids":[4,7]}
{"is":"granted","at":1577836828.3145647,"key":"2c6ac23e4ffdf95f08f369eca6488b58","bids":[5]}
{"is":"done","at":1577836828.3146324,"position":"0.0.0"}
{"is":"entered","at":1577836828.3148172,"position":"0.0.1","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (21, 12, '{"is":"done","at":1577836828.3291903,"position":"0.0.1","result":"\"did a\""}
{"is":"passed","at":1577836828.3291903,"branch":"0.0"}');
INSERT INTO saga.writes VALUES (22, 4, '{"is":"left","at":1577836828.3332348,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (21, 14, '{"is":"granted","at":1577836828.3353236,"key":"2c6ac23e4ffdf95f08f369eca6488b58","bids":[8]}
{"is":"done","at":1577836828.335364,"position":"0.1.0"}
{"is":"entered","at":1577836828.335478,"position":"0.1.1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (22, 5, '{"is":"left","at":1577836828.338822,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (21, 17, '{"is":"release","at":1577836828.3527312}');
INSERT INTO saga.writes VALUES (23, 0, '{"is":"head","at":1577836828.3695433,"name":"lends","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836828.3695433,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836828.3697023,"position":"0","name":"lock","args":"{\"keys\": [\"forklift\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836828.3697023,"position":"0","keys":["5d3d318a749ef73cac182950b442b7d1"]}');
INSERT INTO saga.writes VALUES (24, 0, '{"is":"queued","at":1577836828.376914,"key":"5d3d318a749ef73cac182950b442b7d1","saga":"lends","bid":4}');
INSERT INTO saga.writes VALUES (23, 4, '{"is":"done","at":1577836828.388618,"position":"0"}
{"is":"entered","at":1577836828.3889503,"position":"1.0.0","name":"borrows","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.borrows","child":"await"}
{"is":"entered","at":1577836828.3889503,"position":"1.1.0","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (23, 7, '{"is":"called","at":1577836828.3927674,"by":"1.0.0","id":"lends#1.0.0/0","name":"borrows","version":"1","args":"\"await:ce612b0896f7fd5362c9:ce612b0896f7fd5362c9:ce612b0896f7fd5362c9\""}
{"is":"done","at":1577836828.3927794,"position":"1.1.0","result":"\"did a\""}');
INSERT INTO saga.writes VALUES (25, 0, '{"is":"head","at":1577836828.3926165,"name":"borrows","version":"1","args":"{}","format":2,"called_by":"lends#1.0.0","lenders":["lends\u00001.0","lends\u00001","lends"],"under_lock":true,"namespace":"lends"}
{"is":"claim","at":1577836828.3926165,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836828.3954625,"position":"0","name":"lock","args":"{\"keys\": [\"forklift\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836828.3954625,"position":"0","keys":["5d3d318a749ef73cac182950b442b7d1"]}');
INSERT INTO saga.writes VALUES (23, 9, '{"is":"lent","at":1577836828.402821,"scope":"1.0","keys":["5d3d318a749ef73cac182950b442b7d1"],"is_step":true}');
INSERT INTO saga.writes VALUES (24, 1, '{"is":"queued","at":1577836828.4109552,"key":"5d3d318a749ef73cac182950b442b7d1","saga":"lends#1.0.0/0","bid":4,"ancestors":["lends\u00001.0","lends\u00001","lends"]}');
INSERT INTO saga.writes VALUES (25, 4, '{"is":"done","at":1577836828.4209375,"position":"0"}
{"is":"entered","at":1577836828.421032,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (25, 6, '{"is":"release","at":1577836828.4290888}');
INSERT INTO saga.writes VALUES (26, 0, '{"is":"head","at":1577836828.4394705,"name":"locks","version":"1","args":"{\"waits\":true}","format":2}
{"is":"claim","at":1577836828.4394705,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836828.4396286,"position":"0","name":"lock","args":"{\"keys\": [\"dock\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836828.4396286,"position":"0","keys":["a864ed013d128c9c908c18a4c1c8e871"]}');
INSERT INTO saga.writes VALUES (27, 0, '{"is":"queued","at":1577836828.4686491,"key":"a864ed013d128c9c908c18a4c1c8e871","saga":"holds a lock","bid":4}');
INSERT INTO saga.writes VALUES (26, 4, '{"is":"done","at":1577836828.4717424,"position":"0"}
{"is":"entered","at":1577836828.4718592,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (22, 6, '{"is":"left","at":1577836828.5002894,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (28, 0, '{"is":"head","at":1577836828.5022874,"name":"locks","version":"1","args":"{\"waits\":false}","format":2}
{"is":"claim","at":1577836828.5022874,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836828.504507,"position":"0","name":"lock","args":"{\"keys\": [\"dock\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836828.504507,"position":"0","keys":["a864ed013d128c9c908c18a4c1c8e871"]}');
INSERT INTO saga.writes VALUES (27, 1, '{"is":"queued","at":1577836828.5092504,"key":"a864ed013d128c9c908c18a4c1c8e871","saga":"waits for a lock","bid":4}');
INSERT INTO saga.writes VALUES (22, 7, '{"is":"told","at":1577836828.5016294,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.1","bids":[8]}');
INSERT INTO saga.writes VALUES (19, 10, '{"is":"vacated","at":1577836828.5210235,"bids":[4]}');
INSERT INTO saga.writes VALUES (21, 18, '{"is":"vacated","at":1577836828.5210447,"bids":[5]}');
INSERT INTO saga.writes VALUES (26, 7, '{"is":"granted","at":1577836828.5127087,"key":"a864ed013d128c9c908c18a4c1c8e871","bids":[4]}');
INSERT INTO saga.writes VALUES (22, 8, '{"is":"left","at":1577836828.7530272,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (27, 2, '{"is":"told","at":1577836828.753332,"key":"a864ed013d128c9c908c18a4c1c8e871","saga":"holds a lock","bids":[4]}');
INSERT INTO saga.writes VALUES (25, 7, '{"is":"awaited","at":1577836829.403101,"by":"lends#1.0.0","wants_report":true}');
INSERT INTO saga.writes VALUES (23, 10, '{"is":"heard","at":1577836829.403094,"by":"1.0.0","id":"lends#1.0.0/0","state":"running"}');
INSERT INTO saga.writes VALUES (23, 11, '{"is":"release","at":1577836829.4444602}');
INSERT INTO saga.writes VALUES (28, 4, '{"is":"release","at":1577836829.5127244}');
INSERT INTO saga.writes VALUES (29, 0, '{"is":"head","at":1577836829.5255516,"name":"crosses","version":"1","args":"{\"one\":\"x\",\"other\":\"y\"}","format":2}
{"is":"claim","at":1577836829.5255516,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836829.5256808,"position":"0","name":"lock","args":"{\"keys\": [\"x\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836829.5256808,"position":"0","keys":["2d711642b726b04401627ca9fbac32f5"]}');
INSERT INTO saga.writes VALUES (30, 0, '{"is":"queued","at":1577836829.5448697,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (29, 4, '{"is":"done","at":1577836829.548991,"position":"0"}
{"is":"entered","at":1577836829.5490506,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (29, 6, '{"is":"release","at":1577836829.5606809}');
INSERT INTO saga.writes VALUES (31, 0, '{"is":"head","at":1577836829.5730243,"name":"crosses","version":"1","args":"{\"one\":\"y\",\"other\":\"x\"}","format":2}
{"is":"claim","at":1577836829.5730243,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836829.573137,"position":"0","name":"lock","args":"{\"keys\": [\"y\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836829.573137,"position":"0","keys":["a1fce4363854ff888cff4b8e7875d600"]}');
INSERT INTO saga.writes VALUES (32, 0, '{"is":"queued","at":1577836829.5788245,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (31, 4, '{"is":"done","at":1577836829.5807858,"position":"0"}
{"is":"entered","at":1577836829.580833,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (31, 6, '{"is":"release","at":1577836829.5924275}');
INSERT INTO saga.writes VALUES (29, 7, '{"is":"signal","at":1577836829.5993402,"name":"first","key":"016f5e675b9ed6b04cbccd060752e510","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (31, 7, '{"is":"signal","at":1577836829.6134014,"name":"first","key":"016f5e675ba8b59e9e39b9f7efb9ade4","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (29, 8, '{"is":"claim","at":1577836829.6174092,"node":"writer/284f224170a7","epoch":2}');
INSERT INTO saga.writes VALUES (29, 9, '{"is":"done","at":1577836829.6233413,"position":"1","result":"null","signals":["016f5e675b9ed6b04cbccd060752e510"]}
{"is":"entered","at":1577836829.6234064,"position":"2","name":"lock","args":"{\"keys\": [\"y\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836829.6234064,"position":"2","keys":["a1fce4363854ff888cff4b8e7875d600"]}');
INSERT INTO saga.writes VALUES (32, 1, '{"is":"queued","at":1577836829.624673,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"won a deadlock","bid":12}');
INSERT INTO saga.writes VALUES (31, 8, '{"is":"granted","at":1577836829.6299193,"key":"a1fce4363854ff888cff4b8e7875d600","bids":[4]}');
INSERT INTO saga.writes VALUES (31, 9, '{"is":"claim","at":1577836829.6448565,"node":"writer/284f224170a7","epoch":2}');
INSERT INTO saga.writes VALUES (31, 10, '{"is":"done","at":1577836829.6498141,"position":"1","result":"null","signals":["016f5e675ba8b59e9e39b9f7efb9ade4"]}
{"is":"entered","at":1577836829.6498713,"position":"2","name":"lock","args":"{\"keys\": [\"x\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836829.6498713,"position":"2","keys":["2d711642b726b04401627ca9fbac32f5"]}');
INSERT INTO saga.writes VALUES (30, 1, '{"is":"queued","at":1577836829.6549265,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":13}');
INSERT INTO saga.writes VALUES (29, 12, '{"is":"granted","at":1577836829.6613457,"key":"2d711642b726b04401627ca9fbac32f5","bids":[4]}');
INSERT INTO saga.writes VALUES (32, 2, '{"is":"told","at":1577836829.75039,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bids":[4]}');
INSERT INTO saga.writes VALUES (30, 2, '{"is":"told","at":1577836829.7503996,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bids":[4]}');
INSERT INTO saga.writes VALUES (31, 13, '{"is":"deadlocked","at":1577836829.7921953,"bid":13,"cycle":["''lost a deadlock''","''won a deadlock''","''lost a deadlock''"]}
{"is":"unwound","at":1577836829.7922297,"position":"2"}
{"is":"failed","at":1577836829.7922297,"position":"2","error":"{\"classes\":[\"builtins:TimeoutError\",\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\",\"args\":[\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\"],\"about\":{}}"}');
INSERT INTO saga.writes VALUES (30, 3, '{"is":"left","at":1577836829.7969506,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":13}');
INSERT INTO saga.writes VALUES (31, 16, '{"is":"abort","at":1577836829.7971516,"error":"{\"classes\":[\"builtins:TimeoutError\",\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\",\"args\":[\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\"],\"about\":{},\"near\":[\"builtins:TimeoutError\"]}","where":"lock() (position 2)"}
{"is":"end","at":1577836829.7973232,"state":"failed"}');
INSERT INTO saga.writes VALUES (30, 4, '{"is":"left","at":1577836829.800763,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":13}');
INSERT INTO saga.writes VALUES (32, 3, '{"is":"left","at":1577836829.800763,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (29, 13, '{"is":"granted","at":1577836829.8023083,"key":"a1fce4363854ff888cff4b8e7875d600","bids":[12]}
{"is":"done","at":1577836829.8023489,"position":"2"}
{"is":"end","at":1577836829.8024065,"state":"done","result":"\"y\""}');
INSERT INTO saga.writes VALUES (30, 5, '{"is":"left","at":1577836829.8069909,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (32, 4, '{"is":"left","at":1577836829.8069909,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"won a deadlock","bid":12}');
INSERT INTO saga.writes VALUES (33, 0, '{"is":"head","at":1577836829.821166,"name":"adopts","version":"1","args":"{\"names\":[\"refuses\"]}","format":2}
{"is":"claim","at":1577836829.821166,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836829.821442,"position":"0","name":"chain","args":"{\"names\":[\"refuses\"]}","undo":"undo","undo_args":"{\"name\":\"child\"}","function":"tests.formats.depot:Depot.chain","undo_function":"tests.formats.depot:Depot.undo","child":"await"}');
INSERT INTO saga.writes VALUES (33, 3, '{"is":"called","at":1577836829.825702,"by":"0","id":"child failed#0/0","name":"chain","version":"1","args":"\"await:cbceb4edb3ee1c1aa71b:cbceb4edb3ee1c1aa71b:cbceb4edb3ee1c1aa71b\""}');
INSERT INTO saga.writes VALUES (34, 0, '{"is":"head","at":1577836829.8256164,"name":"chain","version":"1","args":"{\"names\":[\"refuses\"]}","format":2,"called_by":"child failed#0","namespace":"adopts"}
{"is":"claim","at":1577836829.8256164,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836829.8298864,"position":"0","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (34, 3, '{"is":"failed","at":1577836829.8355422,"position":"0","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836829.8355422,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 0)"}
{"is":"end","at":1577836829.8357193,"state":"failed"}');
INSERT INTO saga.writes VALUES (33, 4, '{"is":"heard","at":1577836829.8413377,"by":"0","id":"child failed#0/0","state":"failed"}');
INSERT INTO saga.writes VALUES (33, 5, '{"is":"failed","at":1577836829.8447587,"position":"0","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"notes\":[\"Saga chain (''child failed#0/0'') failed in step do (position 0). That saga is undone.\"],\"cause\":{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]},\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836829.8447587,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"notes\":[\"Saga chain (''child failed#0/0'') failed in step do (position 0). That saga is undone.\"],\"cause\":{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]},\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step chain (position 0)"}
{"is":"end","at":1577836829.8454266,"state":"failed"}');
INSERT INTO saga.writes VALUES (35, 0, '{"is":"head","at":1577836829.8499403,"name":"detaches","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836829.8499403,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836829.850103,"position":"0","name":"chain","args":"{\"names\":[\"a\"]}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.chain","child":"start"}');
INSERT INTO saga.writes VALUES (35, 3, '{"is":"called","at":1577836829.8528163,"by":"0","id":"detached#0/0","name":"chain","version":"1","args":"\"start:76b6ce8cff78a2c7af50:76b6ce8cff78a2c7af50:76b6ce8cff78a2c7af50\"","how":"start"}');
INSERT INTO saga.writes VALUES (36, 0, '{"is":"head","at":1577836829.852733,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"called_by":"detached#0","detached":true,"namespace":"detaches"}
{"is":"claim","at":1577836829.852733,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836829.8608406,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (35, 4, '{"is":"done","at":1577836829.8619385,"position":"0","result":"\"detached#0/0\""}
{"is":"end","at":1577836829.8619945,"state":"done","result":"\"detached#0/0\""}');
INSERT INTO saga.writes VALUES (36, 3, '{"is":"done","at":1577836829.8620074,"position":"0","result":"\"did a\""}
{"is":"end","at":1577836829.8620462,"state":"done","result":"[\"did a\"]"}');
INSERT INTO saga.writes VALUES (37, 0, '{"is":"head","at":1577836829.869004,"name":"adopts","version":"1","args":"{\"names\":[\"hangs\"]}","format":2,"tags":{"a":"c"}}
{"is":"claim","at":1577836829.869004,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836829.8691535,"position":"0","name":"chain","args":"{\"names\":[\"hangs\"]}","undo":"undo","undo_args":"{\"name\":\"child\"}","function":"tests.formats.depot:Depot.chain","undo_function":"tests.formats.depot:Depot.undo","child":"await"}');
INSERT INTO saga.writes VALUES (37, 3, '{"is":"called","at":1577836829.8767085,"by":"0","id":"child runs#0/0","name":"chain","version":"1","args":"\"await:01ee9b770beb37b5255d:01ee9b770beb37b5255d:01ee9b770beb37b5255d\""}');
INSERT INTO saga.writes VALUES (38, 0, '{"is":"head","at":1577836829.8766336,"name":"chain","version":"1","args":"{\"names\":[\"hangs\"]}","format":2,"called_by":"child runs#0","tags":{"a":"c"},"namespace":"adopts"}
{"is":"claim","at":1577836829.8766336,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836829.8807034,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (39, 0, '{"is":"head","at":1577836829.8897607,"name":"adopts","version":"1","args":"{\"names\":[\"hangs\"]}","format":2}
{"is":"claim","at":1577836829.8897607,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836829.8899248,"position":"0","name":"chain","args":"{\"names\":[\"hangs\"]}","undo":"undo","undo_args":"{\"name\":\"child\"}","function":"tests.formats.depot:Depot.chain","undo_function":"tests.formats.depot:Depot.undo","child":"await"}');
INSERT INTO saga.writes VALUES (39, 3, '{"is":"called","at":1577836829.8951967,"by":"0","id":"child cancelled#0/0","name":"chain","version":"1","args":"\"await:a2f001aeca5f0be33101:a2f001aeca5f0be33101:a2f001aeca5f0be33101\""}');
INSERT INTO saga.writes VALUES (40, 0, '{"is":"head","at":1577836829.8910646,"name":"chain","version":"1","args":"{\"names\":[\"hangs\"]}","format":2,"called_by":"child cancelled#0","namespace":"adopts"}
{"is":"claim","at":1577836829.8910646,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836829.8972242,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (39, 4, '{"is":"marker","at":1577836829.9136732,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (40, 3, '{"is":"marker","at":1577836829.9169307,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (40, 4, '{"is":"awaited","at":1577836829.9207096,"by":"child cancelled#0","wants_report":true}');
INSERT INTO saga.writes VALUES (39, 5, '{"is":"heard","at":1577836829.9207032,"by":"0","id":"child cancelled#0/0","state":"stopping"}');
INSERT INTO saga.writes VALUES (32, 5, '{"is":"left","at":1577836830.000637,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"won a deadlock","bid":12}');
INSERT INTO saga.writes VALUES (30, 6, '{"is":"left","at":1577836830.000637,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bid":4}
{"is":"left","at":1577836830.000702,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":13}');
INSERT INTO saga.writes VALUES (29, 16, '{"is":"vacated","at":1577836830.0071545,"bids":[4,12]}');
INSERT INTO saga.writes VALUES (31, 18, '{"is":"vacated","at":1577836830.0071805,"bids":[13]}');
INSERT INTO saga.writes VALUES (32, 6, '{"is":"left","at":1577836830.017108,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (32, 7, '{"is":"left","at":1577836830.2505193,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (31, 19, '{"is":"vacated","at":1577836830.2613683,"bids":[4]}');
INSERT INTO saga.writes VALUES (40, 5, '{"is":"stopped","at":1577836830.4245272,"position":"0","called":true}
{"is":"abort","at":1577836830.4245272}
{"is":"undoing","at":1577836830.4246917,"position":"0"}');
INSERT INTO saga.writes VALUES (39, 6, '{"is":"release","at":1577836830.4255476,"wake":1577837129.9207032}');
INSERT INTO saga.writes VALUES (40, 8, '{"is":"undone","at":1577836830.4288578,"position":"0"}
{"is":"end","at":1577836830.428885,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (39, 7, '{"is":"heard","at":1577836830.4392004,"by":"0","id":"child cancelled#0/0","state":"cancelled"}');
INSERT INTO saga.writes VALUES (39, 8, '{"is":"claim","at":1577836830.4526818,"node":"writer/284f224170a7","epoch":2}');
INSERT INTO saga.writes VALUES (40, 10, '{"is":"reported","at":1577836830.452846}');
INSERT INTO saga.writes VALUES (39, 9, '{"is":"stopped","at":1577836830.455555,"position":"0","called":true}
{"is":"abort","at":1577836830.455555}
{"is":"end","at":1577836830.455683,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (41, 0, '{"is":"head","at":1577836830.465844,"name":"watches","version":"1","args":"{\"saga_id\":\"holds a lock\"}","format":2}
{"is":"claim","at":1577836830.465844,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836830.4660246,"position":"0","name":"watch","args":"{\"saga_id\":\"holds a lock\"}","undo_args":"{}","function":"tests.formats.depot:Depot.watch"}');
INSERT INTO saga.writes VALUES (41, 3, '{"is":"called","at":1577836830.4681878,"by":"0","id":"holds a lock","name":"","version":"","args":"\"join:8875cbdd4f72295bd734:\"","how":"join"}');
INSERT INTO saga.writes VALUES (26, 8, '{"is":"awaited","at":1577836830.4757853,"by":"stopped watching#0","in_its_place":true}');
INSERT INTO saga.writes VALUES (41, 4, '{"is":"marker","at":1577836830.4828665,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (41, 5, '{"is":"heard","at":1577836830.4890766,"by":"0","id":"holds a lock","state":"left","own":false}');
INSERT INTO saga.writes VALUES (38, 3, '{"is":"awaited","at":1577836830.883799,"by":"child runs#0","wants_report":true}');
INSERT INTO saga.writes VALUES (37, 4, '{"is":"heard","at":1577836830.883792,"by":"0","id":"child runs#0/0","state":"running"}');
INSERT INTO saga.writes VALUES (37, 5, '{"is":"release","at":1577836830.9061592}');
INSERT INTO saga.writes VALUES (41, 6, '{"is":"stopped","at":1577836830.9863803,"position":"0","called":true}
{"is":"abort","at":1577836830.9863803}
{"is":"end","at":1577836830.9865458,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (42, 0, '{"is":"head","at":1577836831.0019462,"name":"fickle","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836831.0019462,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836831.002156,"position":"0","name":"call_a_child_only_once","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.call_a_child_only_once"}');
INSERT INTO saga.writes VALUES (42, 3, '{"is":"called","at":1577836831.011985,"by":"0","id":"stuck on a child#0/0","name":"chain","version":"1","args":"\"await:9c29d7d696988e3df523:3b5abe228aa666534dc6:3b5abe228aa666534dc6\""}');
INSERT INTO saga.writes VALUES (43, 0, '{"is":"head","at":1577836831.0117993,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"called_by":"stuck on a child#0","awaited":true,"settles":true,"namespace":"fickle"}
{"is":"claim","at":1577836831.0117993,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836831.0141287,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (43, 3, '{"is":"done","at":1577836831.0180993,"position":"0","result":"\"did a\""}
{"is":"end","at":1577836831.018196,"state":"done","result":"[\"did a\"]"}');
INSERT INTO saga.writes VALUES (42, 4, '{"is":"heard","at":1577836831.0234802,"by":"0","id":"stuck on a child#0/0","state":"done"}');
INSERT INTO saga.writes VALUES (42, 5, '{"is":"erred","at":1577836831.0289922,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839536.0684624}
{"is":"stuck","at":1577836831.0289922,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (42, 7, '{"is":"retried","at":1577836831.041672}
{"is":"again","at":1577836831.0417306,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (42, 9, '{"is":"erred","at":1577836831.04414,"position":"0","error":"{\"classes\":[\"saga.errors:DefinitionError\",\"saga.errors:SagaError\",\"builtins:Exception\"],\"message\":\"it returned without calling the saga chain (''stuck on a child#0/0'') as an earlier attempt did, so it may have done that work twice. Have each attempt call the same sagas with the same arguments\",\"args\":[\"it returned without calling the saga chain (''stuck on a child#0/0'') as an earlier attempt did, so it may have done that work twice. Have each attempt call the same sagas with the same arguments\"],\"attributes\":{\"saga_id\":null},\"about\":{\"saga.errors:DefinitionError\":{\"written\":true},\"saga.errors:SagaError\":{\"written\":true}}}"}
{"is":"stuck","at":1577836831.04414,"cause":"child","why":"\"it returned without calling the saga chain (''stuck on a child#0/0'') as an earlier attempt did, so it may have done that work twice. Have each attempt call the same sagas with the same arguments\"","position":"0"}');
INSERT INTO saga.writes VALUES (44, 0, '{"is":"head","at":1577836831.0565047,"name":"circles","version":"1","args":"{\"other\":\"stuck in a circle\"}","format":2}
{"is":"claim","at":1577836831.0565047,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836831.0566924,"position":"0","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (42, 11, '{"is":"release","at":1577836831.0600624}');
INSERT INTO saga.writes VALUES (44, 3, '{"is":"release","at":1577836831.064303}');
INSERT INTO saga.writes VALUES (45, 0, '{"is":"head","at":1577836831.0718977,"name":"circles","version":"1","args":"{\"other\":\"in a circle\"}","format":2}
{"is":"claim","at":1577836831.0718977,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836831.0720575,"position":"0","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (45, 3, '{"is":"release","at":1577836831.0835426}');
INSERT INTO saga.writes VALUES (44, 4, '{"is":"signal","at":1577836831.101165,"name":"first","key":"016f5e676173b4447cdb2d06b004bc06","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (45, 4, '{"is":"signal","at":1577836831.1090076,"name":"first","key":"016f5e676180965f909917f15f980019","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (44, 5, '{"is":"claim","at":1577836831.1107094,"node":"writer/284f224170a7","epoch":2}');
INSERT INTO saga.writes VALUES (44, 6, '{"is":"done","at":1577836831.1187198,"position":"0","result":"null","signals":["016f5e676173b4447cdb2d06b004bc06"]}
{"is":"entered","at":1577836831.1188548,"position":"1","name":"watch","args":"{\"saga_id\":\"stuck in a circle\"}","undo_args":"{}","function":"tests.formats.depot:Depot.watch"}');
INSERT INTO saga.writes VALUES (44, 8, '{"is":"called","at":1577836831.1284683,"by":"1","id":"stuck in a circle","name":"","version":"","args":"\"join:ee89f96a9496e4061e96:\"","how":"join"}');
INSERT INTO saga.writes VALUES (45, 5, '{"is":"claim","at":1577836831.132905,"node":"writer/284f224170a7","epoch":2}');
INSERT INTO saga.writes VALUES (45, 6, '{"is":"awaited","at":1577836831.136763,"by":"in a circle#1","in_its_place":true}
{"is":"done","at":1577836831.1367886,"position":"0","result":"null","signals":["016f5e676180965f909917f15f980019"]}');
INSERT INTO saga.writes VALUES (45, 8, '{"is":"entered","at":1577836831.1396382,"position":"1","name":"watch","args":"{\"saga_id\":\"in a circle\"}","undo_args":"{}","function":"tests.formats.depot:Depot.watch"}');
INSERT INTO saga.writes VALUES (45, 9, '{"is":"called","at":1577836831.1462233,"by":"1","id":"in a circle","name":"","version":"","args":"\"join:c6f87a1601dc7584db7c:\"","how":"join"}');
INSERT INTO saga.writes VALUES (44, 9, '{"is":"awaited","at":1577836831.1491349,"by":"stuck in a circle#1","in_its_place":true}');
INSERT INTO saga.writes VALUES (45, 10, '{"is":"stuck","at":1577836831.1646228,"cause":"waiting","why":"\"it would wait for ever: ''stuck in a circle'' waits for ''in a circle'' waits for ''stuck in a circle''. Cancel one\"","position":"1"}');
INSERT INTO saga.writes VALUES (46, 0, '{"is":"head","at":1577836831.1779735,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo hangs\"]}","format":2}
{"is":"claim","at":1577836831.1779735,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836831.178253,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (46, 3, '{"is":"done","at":1577836831.188892,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836831.189053,"position":"1","name":"do","args":"{\"name\":\"undo hangs\"}","undo":"undo","undo_args":"{\"name\":\"undo hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (46, 5, '{"is":"done","at":1577836831.190442,"position":"1","result":"\"did undo hangs\""}
{"is":"end","at":1577836831.1905274,"state":"done","result":"[\"did a\",\"did undo hangs\"]"}');
INSERT INTO saga.writes VALUES (46, 7, '{"is":"reversed","at":1577836831.2085738,"by":"reversed#reversal"}');
INSERT INTO saga.writes VALUES (47, 0, '{"is":"head","at":1577836831.2024398,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo hangs\"]}","format":2}
{"is":"entered","at":1577836831.178253,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"done","at":1577836831.188892,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836831.189053,"position":"1","name":"do","args":"{\"name\":\"undo hangs\"}","undo":"undo","undo_args":"{\"name\":\"undo hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"done","at":1577836831.190442,"position":"1","result":"\"did undo hangs\""}
{"is":"reversal","at":1577836831.2024398,"of":"reversed","args":"{}","result":"[]"}');
INSERT INTO saga.writes VALUES (47, 6, '{"is":"claim","at":1577836831.2207088,"node":"writer/284f224170a7","epoch":1}');
INSERT INTO saga.writes VALUES (47, 7, '{"is":"undoing","at":1577836831.2249691,"position":"1"}');
INSERT INTO saga.writes VALUES (49, 0, '{"is":"carried","at":1577836831.2944615,"length":1,"records":[{"is":"head","at":1577836831.2315023,"name":"rounds","version":"1","args":"{\"left\":2}","format":2},{"is":"claim","at":1577836831.2315023,"node":"writer/284f224170a7","epoch":1},{"is":"entered","at":1577836831.2317114,"position":"0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"},{"is":"published","at":1577836831.2317114,"name":"left","value":"2"},{"is":"done","at":1577836831.2317114,"position":"0"},{"is":"entered","at":1577836831.2385476,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"},{"is":"release","at":1577836831.251911},{"is":"signal","at":1577836831.2673876,"name":"first","key":"mail-1","value":"\"a\""},{"is":"claim","at":1577836831.2848017,"node":"writer/284f224170a7","epoch":2},{"is":"done","at":1577836831.2870224,"position":"1","result":"\"a\"","signals":["mail-1"]},{"is":"entered","at":1577836831.2871618,"position":"2","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do"},{"is":"done","at":1577836831.2943158,"position":"2","result":"\"did a\""},{"is":"end","at":1577836831.2944615,"state":"done"}],"round_of":"in round 2"}');
INSERT INTO saga.writes VALUES (50, 0, '{"is":"head","at":1577836831.3022583,"name":"rounds","version":"1","args":"{\"left\":2}","format":2}
{"is":"claim","at":1577836831.3022583,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836831.3046944,"position":"0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"}
{"is":"published","at":1577836831.3046944,"name":"left","value":"2"}
{"is":"done","at":1577836831.3046944,"position":"0"}');
INSERT INTO saga.writes VALUES (48, 13, '{"is":"carried","at":1577836831.308551,"length":14,"records":[{"is":"head","at":1577836831.2315023,"name":"rounds","version":"1","args":"{\"left\":2}","format":2},{"is":"continued","at":1577836831.2944615,"round":2,"name":"rounds","version":"1","args":"{\"left\":1}"},{"is":"published","at":1577836831.2317114,"name":"left","value":"2"}],"epoch":2,"signal_keys":[["first","mail-1",1577836831.2673876]],"passed_over":[]}');
INSERT INTO saga.writes VALUES (50, 5, '{"is":"entered","at":1577836831.3150861,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (50, 6, '{"is":"release","at":1577836831.3288226}');
INSERT INTO saga.writes VALUES (48, 14, '{"is":"claim","at":1577836831.3301852,"node":"writer/284f224170a7","epoch":3}');
INSERT INTO saga.writes VALUES (48, 15, '{"is":"entered","at":1577836831.341083,"position":"2:0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"}
{"is":"published","at":1577836831.341083,"name":"left","value":"1"}
{"is":"done","at":1577836831.341083,"position":"2:0"}');
INSERT INTO saga.writes VALUES (48, 18, '{"is":"entered","at":1577836831.3436894,"position":"2:1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (50, 7, '{"is":"signal","at":1577836831.3484933,"name":"first","key":"016f5e67626eb5a10a7c9d54bd8b1a4c","value":"\"hangs\"","drawn":true}');
INSERT INTO saga.writes VALUES (48, 19, '{"is":"release","at":1577836831.356868}');
INSERT INTO saga.writes VALUES (50, 8, '{"is":"claim","at":1577836831.3651078,"node":"writer/284f224170a7","epoch":2}');
INSERT INTO saga.writes VALUES (50, 9, '{"is":"done","at":1577836831.3681629,"position":"1","result":"\"hangs\"","signals":["016f5e67626eb5a10a7c9d54bd8b1a4c"]}
{"is":"entered","at":1577836831.3682845,"position":"2","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (50, 11, '{"is":"latecancel","at":1577836831.377728}');
INSERT INTO saga.writes VALUES (51, 0, '{"is":"head","at":1577836831.3808987,"name":"races","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836831.3808987,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836831.3813663,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836831.3813663,"position":"0.1.0","name":"receive","args":"{}","mode":"builtin","signal":"third"}');
INSERT INTO saga.writes VALUES (51, 4, '{"is":"done","at":1577836831.386608,"position":"0.0.0","result":"\"did a\""}
{"is":"entered","at":1577836831.3867207,"position":"0.0.1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (51, 6, '{"is":"release","at":1577836831.39866}');
INSERT INTO saga.writes VALUES (51, 7, '{"is":"signal","at":1577836831.4087875,"name":"first","key":"016f5e6762ae5439a36038dba6093f64","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (51, 8, '{"is":"claim","at":1577836831.4234967,"node":"writer/284f224170a7","epoch":2}');
INSERT INTO saga.writes VALUES (51, 9, '{"is":"done","at":1577836831.429196,"position":"0.0.1","result":"\"one\"","signals":["016f5e6762ae5439a36038dba6093f64"]}');
INSERT INTO saga.writes VALUES (51, 10, '{"is":"entered","at":1577836831.4328496,"position":"0.0.2","name":"receive","args":"{}","mode":"builtin","signal":"second"}');
INSERT INTO saga.writes VALUES (51, 11, '{"is":"release","at":1577836831.4482162}');
INSERT INTO saga.writes VALUES (52, 0, '{"is":"head","at":1577836831.4641087,"name":"races","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836831.4641087,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836831.464502,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836831.464502,"position":"0.1.0","name":"receive","args":"{}","mode":"builtin","signal":"third"}');
INSERT INTO saga.writes VALUES (52, 4, '{"is":"done","at":1577836831.4695168,"position":"0.0.0","result":"\"did a\""}
{"is":"entered","at":1577836831.4695883,"position":"0.0.1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (52, 6, '{"is":"release","at":1577836831.484267}');
INSERT INTO saga.writes VALUES (52, 7, '{"is":"signal","at":1577836831.4963305,"name":"first","key":"016f5e676307bcb87a64b13c75dd6c36","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (52, 8, '{"is":"claim","at":1577836831.5086088,"node":"writer/284f224170a7","epoch":2}');
INSERT INTO saga.writes VALUES (52, 9, '{"is":"done","at":1577836831.5170305,"position":"0.0.1","result":"\"one\"","signals":["016f5e676307bcb87a64b13c75dd6c36"]}');
INSERT INTO saga.writes VALUES (52, 10, '{"is":"entered","at":1577836831.5208383,"position":"0.0.2","name":"receive","args":"{}","mode":"builtin","signal":"second"}');
INSERT INTO saga.writes VALUES (52, 11, '{"is":"release","at":1577836831.5368602}');
INSERT INTO saga.writes VALUES (52, 12, '{"is":"signal","at":1577836831.5488245,"name":"third","key":"016f5e67633bb3c965195332fa1c0d69","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (52, 13, '{"is":"claim","at":1577836831.5624068,"node":"writer/284f224170a7","epoch":3}');
INSERT INTO saga.writes VALUES (52, 14, '{"is":"done","at":1577836831.5694928,"position":"0.1.0","result":"null","signals":["016f5e67633bb3c965195332fa1c0d69"]}');
INSERT INTO saga.writes VALUES (52, 15, '{"is":"stopped","at":1577836831.573006,"position":"0.0.2"}
{"is":"undoing","at":1577836831.5732076,"position":"0.0.0"}');
INSERT INTO saga.writes VALUES (52, 17, '{"is":"undone","at":1577836831.5782096,"position":"0.0.0"}
{"is":"unwound","at":1577836831.5782096,"position":"0.0"}
{"is":"entered","at":1577836831.57826,"position":"0","name":"first","mode":"builtin"}
{"is":"unread","at":1577836831.57826,"position":"0.0.1"}
{"is":"done","at":1577836831.57826,"position":"0","result":"1"}');
INSERT INTO saga.writes VALUES (52, 22, '{"is":"entered","at":1577836831.5806797,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"fourth"}');
INSERT INTO saga.writes VALUES (52, 23, '{"is":"release","at":1577836831.6119502}');
INSERT INTO saga.writes VALUES (53, 0, '{"is":"head","at":1577836831.6296875,"name":"paced","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836831.6296875,"node":"writer/284f224170a7","epoch":1}');
INSERT INTO saga.writes VALUES (54, 0, '{"is":"paced","at":1577836831.6352415,"count":1,"until":1577836832.6352415}');
INSERT INTO saga.writes VALUES (53, 2, '{"is":"entered","at":1577836831.639156,"position":"0","name":"do_daily","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.do_daily"}');
INSERT INTO saga.writes VALUES (53, 3, '{"is":"done","at":1577836831.6448963,"position":"0","result":"null"}');
INSERT INTO saga.writes VALUES (54, 1, '{"is":"paced","at":1577836831.646168,"count":1,"line":1578009633.6352415}');
INSERT INTO saga.writes VALUES (53, 4, '{"is":"booked","at":1577836831.6480439,"position":"1","name":"do_daily","until":1577923232.6352415,"ledger":"$saga/rates/8bd30c3e44df7e5610da10921f5f62a7","gap":86400.0}');
INSERT INTO saga.writes VALUES (55, 0, '{"is":"head","at":1577836831.6534684,"name":"hurried","version":"1","args":"{\"seconds\":0.5}","format":2}
{"is":"claim","at":1577836831.6534684,"node":"writer/284f224170a7","epoch":1}
{"is":"deadline","at":1577836831.6535354,"position":"0","due":1577836832.1535354}
{"is":"entered","at":1577836831.656027,"position":"0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (53, 5, '{"is":"release","at":1577836831.6583886,"wake":1577923232.6352415}');
INSERT INTO saga.writes VALUES (55, 4, '{"is":"done","at":1577836831.659781,"position":"0.0","result":"\"did a\""}
{"is":"entered","at":1577836831.6598718,"position":"0.1","name":"sleep","args":"{}","mode":"builtin","wake":1578009631.6598718}');
INSERT INTO saga.writes VALUES (55, 6, '{"is":"expired","at":1577836832.156233,"position":"0"}
{"is":"stopped","at":1577836832.156233,"position":"0.1"}
{"is":"undoing","at":1577836832.1565175,"position":"0.0"}');
INSERT INTO saga.writes VALUES (55, 9, '{"is":"undone","at":1577836832.160933,"position":"0.0"}
{"is":"unwound","at":1577836832.160933,"position":"0"}
{"is":"end","at":1577836832.1610124,"state":"done","result":"\"too long\""}');
INSERT INTO saga.writes VALUES (56, 0, '{"is":"head","at":1577836832.1768942,"name":"hurried","version":"1","args":"{\"seconds\":86400}","format":2}
{"is":"claim","at":1577836832.1768942,"node":"writer/284f224170a7","epoch":1}
{"is":"deadline","at":1577836832.1769733,"position":"0","due":1577923232.1769733}
{"is":"entered","at":1577836832.1772218,"position":"0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (56, 4, '{"is":"done","at":1577836832.1797059,"position":"0.0","result":"\"did a\""}
{"is":"entered","at":1577836832.1798005,"position":"0.1","name":"sleep","args":"{}","mode":"builtin","wake":1578009632.1798005}');
INSERT INTO saga.writes VALUES (56, 6, '{"is":"release","at":1577836832.1884594,"wake":1577923232.1769733}');
INSERT INTO saga.writes VALUES (57, 0, '{"is":"head","at":1577836832.209139,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"starts":1577923200.0}');
INSERT INTO saga.writes VALUES (58, 0, '{"is":"head","at":1577836832.2210248,"name":"packs","version":"1","args":"{\"crate\":{\"at\":{\"$tuple\":[1,2],\"$fields\":\"x y\",\"$class\":\"Point\"},\"path\":{\"$serialized\":\"/a\",\"$class\":\"PurePosixPath\"},\"recent\":{\"$value\":[1],\"$with\":null,\"$class\":\"deque\"},\"$hidden\":{\"_opened\":true},\"$extra\":{\"colour\":\"red\"},\"$class\":\"Crate\"}}","format":2}
{"is":"claim","at":1577836832.2210248,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836832.2226114,"position":"0","name":"stamp","args":"{\"label\":{\"id\":{\"$uuid\":\"bf73833a-f4a7-40ba-8457-c1b8afe05971\"},\"$class\":\"Label\"},\"resources\":[{\"$resource\":\"type\"}],\"password\":\"**********\",\"$derived\":{\"name\":\"5d8d2fe826efcb2a\"}}","undo":"<lambda>","undo_args":"{\"$closure\":{\"name\":\"5d8d2fe826efcb2a\"}}","function":"tests.formats.depot:stamp","undo_function":"tests.formats.depot:Depot.packs.<locals>.<lambda>(undo name self)"}');
INSERT INTO saga.writes VALUES (58, 3, '{"is":"done","at":1577836832.226123,"position":"0","result":"null"}
{"is":"entered","at":1577836832.2265167,"position":"1","name":"decline_for_a_reason","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.decline_for_a_reason"}');
INSERT INTO saga.writes VALUES (58, 5, '{"is":"failed","at":1577836832.2369506,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"no\",\"args\":[\"no\"],\"attributes\":{\"reason\":{\"$error\":{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 5\",\"args\":[\"declined: 5\"],\"attributes\":{\"code\":5,\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"tests.formats.shop:Size\"}}}}},\"about\":{\"saga.errors:Refused\":{\"written\":true},\"tests.formats.shop:Declined\":{\"written\":true},\"tests.formats.shop:Size\":{\"written\":true,\"bases\":[\"enum:Enum\"]}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"entered","at":1577836832.2375977,"position":"2","name":"pack","args":"{\"crate\":{\"at\":{\"$tuple\":[1,2],\"$fields\":\"x y\",\"$class\":\"Point\"},\"path\":{\"$serialized\":\"/a\",\"$class\":\"PurePosixPath\"},\"recent\":{\"$value\":[1],\"$with\":null,\"$class\":\"deque\"},\"$hidden\":{\"_opened\":true},\"$extra\":{\"colour\":\"red\"},\"$class\":\"Crate\"}}","undo_args":"{}","function":"tests.formats.depot:Depot.pack"}');
INSERT INTO saga.writes VALUES (58, 7, '{"is":"done","at":1577836832.2406192,"position":"2","result":"{\"at\":{\"$tuple\":[1,2],\"$fields\":\"x y\",\"$class\":\"Point\"},\"path\":{\"$serialized\":\"/a\",\"$class\":\"PurePosixPath\"},\"recent\":{\"$value\":[1],\"$with\":null,\"$class\":\"deque\"},\"$hidden\":{\"_opened\":true},\"$extra\":{\"colour\":\"red\"},\"$class\":\"Crate\"}"}
{"is":"entered","at":1577836832.2407792,"position":"3","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (58, 9, '{"is":"release","at":1577836832.2533484}');
INSERT INTO saga.writes VALUES (59, 0, '{"is":"head","at":1577836832.2565215,"name":"rounds","version":"1","args":"{\"left\":0}","format":2}
{"is":"claim","at":1577836832.2565215,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836832.2566903,"position":"0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"}
{"is":"published","at":1577836832.2566903,"name":"left","value":"0"}
{"is":"done","at":1577836832.2566903,"position":"0"}');
INSERT INTO saga.writes VALUES (59, 5, '{"is":"entered","at":1577836832.268602,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (59, 6, '{"is":"release","at":1577836832.2792473}');
INSERT INTO saga.writes VALUES (59, 7, '{"is":"pause","at":1577836832.296567,"paused":true}');
INSERT INTO saga.writes VALUES (59, 8, '{"is":"signal","at":1577836832.3065863,"name":"first","key":"016f5e67662b64db6bc517d2f40c2c79","value":"\"a\"","drawn":true}');
INSERT INTO saga.writes VALUES (59, 9, '{"is":"claim","at":1577836832.3254728,"node":"writer/284f224170a7","epoch":2}');
INSERT INTO saga.writes VALUES (59, 10, '{"is":"done","at":1577836832.3286848,"position":"1","result":"\"a\"","signals":["016f5e67662b64db6bc517d2f40c2c79"]}');
INSERT INTO saga.writes VALUES (59, 11, '{"is":"withheld","at":1577836832.3471935,"position":"2","name":"do","value":"{\"is\":\"entered\",\"at\":1577836832.3471935,\"position\":\"2\",\"name\":\"do\",\"args\":\"{\\\"name\\\":\\\"a\\\"}\",\"undo_args\":\"{}\",\"mode\":\"pivot\",\"function\":\"tests.formats.depot:Depot.do\"}","pivot":true}
{"is":"release","at":1577836832.3471935}');
INSERT INTO saga.writes VALUES (60, 0, '{"is":"head","at":1577836832.3529878,"name":"unkeyed","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836832.3529878,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836832.35317,"position":"0","name":"post_with_no_key","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.post_with_no_key"}');
INSERT INTO saga.writes VALUES (60, 3, '{"is":"erred","at":1577836832.3618677,"position":"0","error":"{\"classes\":[\"saga.errors:DefinitionError\",\"saga.errors:SagaError\",\"builtins:Exception\"],\"message\":\"POST shop.test/ carried no key, so its outcome is unknown and a repeat would act again. Give the client event_hooks={\\\"request\\\": [send_key]}, or put request_key() where the API takes its key. If the request only reads, send it with extensions=READ_ONLY.\",\"args\":[\"POST shop.test/ carried no key, so its outcome is unknown and a repeat would act again. Give the client event_hooks={\\\"request\\\": [send_key]}, or put request_key() where the API takes its key. If the request only reads, send it with extensions=READ_ONLY.\"],\"attributes\":{\"saga_id\":null},\"about\":{\"saga.errors:DefinitionError\":{\"written\":true},\"saga.errors:SagaError\":{\"written\":true}}}","until":1577836832.4546654}
{"is":"stuck","at":1577836832.3618677,"cause":"unkeyed","why":"\"DefinitionError: POST shop.test/ carried no key, so its outcome is unknown and a repeat would act again. Give the client event_hooks={\\\"request\\\": [send_key]}, or put request_key() where the API takes its key. If the request only reads, send it with extensions=READ_ONLY.\"","position":"0"}');
INSERT INTO saga.writes VALUES (60, 5, '{"is":"release","at":1577836832.374086}');
INSERT INTO saga.writes VALUES (60, 6, '{"is":"resolve","at":1577836832.3773699,"answer":"result","position":"0","result":"[\"no\",\"text\"]"}');
INSERT INTO saga.writes VALUES (60, 7, '{"is":"claim","at":1577836832.4050715,"node":"writer/284f224170a7","epoch":2}');
INSERT INTO saga.writes VALUES (60, 8, '{"is":"stuck","at":1577836832.4087465,"cause":"misfit","why":"\"The result that was given by hand does not fit, and was dropped. The result of Depot.post_with_no_key: Input should be a valid string. The expected shape is text\"","position":"0"}');
INSERT INTO saga.writes VALUES (60, 9, '{"is":"release","at":1577836832.4249122}');
INSERT INTO saga.writes VALUES (61, 0, '{"is":"head","at":1577836832.4248567,"name":"acts","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836832.4248567,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836832.4250584,"position":"0","name":"act_and_fail","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.act_and_fail"}');
INSERT INTO saga.writes VALUES (61, 3, '{"is":"erred","at":1577836832.430918,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577838895.7088313}
{"is":"stuck","at":1577836832.430918,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}
{"is":"acted","at":1577836832.430918,"position":"0"}');
INSERT INTO saga.writes VALUES (62, 0, '{"is":"head","at":1577836832.4412127,"name":"slow","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836832.4412127,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836832.441392,"position":"0","name":"answer_late","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.answer_late"}');
INSERT INTO saga.writes VALUES (62, 3, '{"is":"erred","at":1577836832.4456077,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577838814.817374}
{"is":"stuck","at":1577836832.4456077,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (62, 5, '{"is":"retried","at":1577836832.456958}
{"is":"again","at":1577836832.4570026,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (62, 7, '{"is":"resolve","at":1577836832.4644532,"answer":"refused","position":"0"}');
INSERT INTO saga.writes VALUES (62, 8, '{"is":"late","at":1577836832.4735255,"position":"0","result":"\"late\""}
{"is":"stuck","at":1577836832.4735498,"cause":"disputed","why":"\"it was resolved as refused, but an attempt that was in flight then returned, and no undo can take that back. Retry it to go on with that result, or take its effect back by hand and resolve it as refused with a new note\"","position":"0"}');
INSERT INTO saga.writes VALUES (62, 10, '{"is":"release","at":1577836832.4855316}');
INSERT INTO saga.writes VALUES (63, 0, '{"is":"head","at":1577836832.4854734,"name":"naps","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836832.4854734,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836832.4856322,"position":"0","name":"now","args":"{}","mode":"builtin"}');
INSERT INTO saga.writes VALUES (63, 3, '{"is":"done","at":1577836832.490823,"position":"0"}
{"is":"entered","at":1577836832.4908817,"position":"1","name":"new_id","args":"{}","mode":"builtin"}');
INSERT INTO saga.writes VALUES (63, 5, '{"is":"done","at":1577836832.4929008,"position":"1","result":"\"966157a7-15bd-40a8-a3c0-4edcb268a404\""}
{"is":"entered","at":1577836832.493168,"position":"2","name":"do","args":"{\"name\":\"966157a7-15bd-40a8-a3c0-4edcb268a404\"}","undo":"undo","undo_args":"{\"name\":\"966157a7-15bd-40a8-a3c0-4edcb268a404\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (63, 7, '{"is":"done","at":1577836832.4963913,"position":"2","result":"\"did 966157a7-15bd-40a8-a3c0-4edcb268a404\""}
{"is":"entered","at":1577836832.4964507,"position":"3","name":"sleep","args":"{}","mode":"builtin","wake":1577923232.4964507}');
INSERT INTO saga.writes VALUES (63, 9, '{"is":"release","at":1577836832.5085638,"wake":1577923232.4964507}');
INSERT INTO saga.writes VALUES (64, 0, '{"is":"head","at":1577836832.5168633,"name":"waits","version":"1","args":"{}","deadline":1577923232.5168633,"format":2,"own_deadline":true}
{"is":"claim","at":1577836832.5168633,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836832.517093,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (64, 3, '{"is":"done","at":1577836832.525922,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836832.5260046,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (64, 5, '{"is":"release","at":1577836832.5342526}');
INSERT INTO saga.writes VALUES (65, 0, '{"is":"head","at":1577836832.5416846,"name":"waits","version":"1","args":"{}","deadline":4731436832.541685,"format":2,"own_deadline":true}
{"is":"claim","at":1577836832.5416846,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836832.5419443,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (65, 3, '{"is":"done","at":1577836832.545485,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836832.545559,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (65, 5, '{"is":"release","at":1577836832.552237}');
INSERT INTO saga.writes VALUES (65, 6, '{"is":"signal","at":1577836832.5692134,"name":"first","key":"mail-1","value":"\"one\""}');
INSERT INTO saga.writes VALUES (65, 7, '{"is":"claim","at":1577836832.5839407,"node":"writer/284f224170a7","epoch":2}');
INSERT INTO saga.writes VALUES (65, 8, '{"is":"done","at":1577836832.5911617,"position":"1","result":"\"one\"","signals":["mail-1"]}
{"is":"entered","at":1577836832.5912433,"position":"2","name":"receive","args":"{}","mode":"builtin","signal":"second"}');
INSERT INTO saga.writes VALUES (65, 10, '{"is":"release","at":1577836832.6078098}');
INSERT INTO saga.writes VALUES (66, 0, '{"is":"head","at":1577836832.6132352,"name":"waits","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836832.6132352,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836832.6134534,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (66, 3, '{"is":"done","at":1577836832.6175508,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836832.617622,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (66, 5, '{"is":"release","at":1577836832.6303113}');
INSERT INTO saga.writes VALUES (66, 6, '{"is":"signal","at":1577836832.644739,"name":"first","key":"016f5e6767834a20b5dcd9ed40282ee2","value":"[\"no\",\"text\"]","drawn":true}');
INSERT INTO saga.writes VALUES (66, 7, '{"is":"claim","at":1577836832.6656244,"node":"writer/284f224170a7","epoch":2}');
INSERT INTO saga.writes VALUES (66, 8, '{"is":"stuck","at":1577836832.6713376,"cause":"signal","why":"\"The signal ''first'' cannot be loaded: it does not fit str (string_type). Send a value of the expected type. It waits for one that fits.\"","position":"1"}');
INSERT INTO saga.writes VALUES (67, 10, '{"is":"done","at":1577836832.7663813,"position":"2","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","signals":["016f5e6767e56d6197a39759e83c89c2"]}
{"is":"entered","at":1577836832.7672987,"position":"3","name":"receive","args":"{}","mode":"builtin","signal":"send"}');
INSERT INTO saga.writes VALUES (67, 12, '{"is":"release","at":1577836832.7875104}');
INSERT INTO saga.writes VALUES (67, 0, '{"is":"head","at":1577836832.685888,"name":"posts","version":"1","args":"{\"parcel\":{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}}","format":2}
{"is":"claim","at":1577836832.685888,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836832.686857,"position":"0","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (66, 9, '{"is":"release","at":1577836832.6910985}');
INSERT INTO saga.writes VALUES (67, 3, '{"is":"done","at":1577836832.6931865,"position":"0","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836832.6954467,"position":"1","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (67, 5, '{"is":"done","at":1577836832.7094767,"position":"1","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836832.7095497,"position":"2","name":"receive","args":"{}","mode":"builtin","signal":"parcel"}');
INSERT INTO saga.writes VALUES (67, 7, '{"is":"release","at":1577836832.7209918}');
INSERT INTO saga.writes VALUES (67, 8, '{"is":"signal","at":1577836832.7436373,"name":"parcel","key":"016f5e6767e56d6197a39759e83c89c2","value":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","drawn":true}');
INSERT INTO saga.writes VALUES (67, 9, '{"is":"claim","at":1577836832.7578576,"node":"writer/284f224170a7","epoch":2}');
INSERT INTO saga.writes VALUES (72, 5, '{"is":"stuck","at":1577836833.47358,"cause":"expired","why":"\"the outcome of do_with_short_memory has been unknown for longer than its key_ttl, so its service may have forgotten the key, and would act twice on a repeat. Its last error was OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (73, 0, '{"is":"head","at":1577836833.4812505,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\",\"c\"]}","format":2}
{"is":"claim","at":1577836833.4812505,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836833.481596,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (72, 6, '{"is":"release","at":1577836833.4818058}');
INSERT INTO saga.writes VALUES (73, 3, '{"is":"done","at":1577836833.4868875,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836833.4870229,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (68, 0, '{"is":"head","at":1577836832.7985609,"name":"posts","version":"1","args":"{\"parcel\":{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}}","format":2}
{"is":"claim","at":1577836832.7985609,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836832.7994208,"position":"0","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (68, 3, '{"is":"done","at":1577836832.809163,"position":"0","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836832.8098843,"position":"1","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (68, 5, '{"is":"done","at":1577836832.814647,"position":"1","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836832.8147264,"position":"2","name":"receive","args":"{}","mode":"builtin","signal":"parcel"}');
INSERT INTO saga.writes VALUES (68, 7, '{"is":"release","at":1577836832.8324914}');
INSERT INTO saga.writes VALUES (68, 8, '{"is":"signal","at":1577836832.8491538,"name":"parcel","key":"016f5e67684a52337e8f61a7b0572ce2","value":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","drawn":true}');
INSERT INTO saga.writes VALUES (68, 9, '{"is":"claim","at":1577836832.8612413,"node":"writer/284f224170a7","epoch":2}');
INSERT INTO saga.writes VALUES (74, 0, '{"is":"head","at":1577836833.4978886,"name":"branches","version":"1","args":"{\"last\":\"hangs\"}","format":2}
{"is":"claim","at":1577836833.4978886,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836833.4983268,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836833.4983268,"position":"0.1.0.0","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836833.4983268,"position":"0.2.0","name":"sleep","args":"{}","mode":"builtin","wake":1577923233.4983268}');
INSERT INTO saga.writes VALUES (74, 5, '{"is":"done","at":1577836833.5007434,"position":"0.0.0","result":"\"did a\""}
{"is":"done","at":1577836833.5007434,"position":"0.1.0.0","result":"\"did b\""}
{"is":"entered","at":1577836833.5008986,"position":"0.0.1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (68, 10, '{"is":"done","at":1577836832.8666782,"position":"2","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","signals":["016f5e67684a52337e8f61a7b0572ce2"]}
{"is":"entered","at":1577836832.867473,"position":"3","name":"receive","args":"{}","mode":"builtin","signal":"send"}');
INSERT INTO saga.writes VALUES (68, 12, '{"is":"release","at":1577836832.8859143}');
INSERT INTO saga.writes VALUES (69, 0, '{"is":"head","at":1577836832.8943424,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo fails\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836832.8943424,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836832.894582,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (69, 3, '{"is":"done","at":1577836832.9009972,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836832.9011421,"position":"1","name":"do","args":"{\"name\":\"undo fails\"}","undo":"undo","undo_args":"{\"name\":\"undo fails\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (69, 5, '{"is":"done","at":1577836832.905081,"position":"1","result":"\"did undo fails\""}
{"is":"entered","at":1577836832.9052022,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (69, 7, '{"is":"failed","at":1577836832.9088726,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836832.9088726,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 2)"}
{"is":"undoing","at":1577836832.9090931,"position":"1"}');
INSERT INTO saga.writes VALUES (69, 10, '{"is":"erred","at":1577836832.9169056,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839462.6684268}
{"is":"stuck","at":1577836832.9169056,"cause":"undo","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (70, 0, '{"is":"head","at":1577836832.9280884,"name":"pivots","version":"1","args":"{\"last\":\"refuses\"}","format":2}
{"is":"claim","at":1577836832.9280884,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836832.9283097,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (70, 3, '{"is":"done","at":1577836832.933768,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836832.9338987,"position":"1","name":"do","args":"{\"name\":\"pivot\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (70, 5, '{"is":"done","at":1577836832.9368489,"position":"1","result":"\"did pivot\""}
{"is":"entered","at":1577836832.9369504,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (70, 7, '{"is":"failed","at":1577836832.9409618,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"stuck","at":1577836832.9409618,"cause":"body","why":"\"the pivot has passed, so nothing can be undone, but the body asks for an end by Refused: sold out, which came from step do (position 2). Deploy code that goes on from there, or resolve it.\""}
{"is":"release","at":1577836832.9412112}');
INSERT INTO saga.writes VALUES (71, 0, '{"is":"head","at":1577836832.945374,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836832.945374,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836832.945656,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (71, 3, '{"is":"done","at":1577836832.9522932,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836832.9532323,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (71, 5, '{"is":"erred","at":1577836832.9609125,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577838900.4472888}
{"is":"stuck","at":1577836832.9609125,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (71, 7, '{"is":"retried","at":1577836832.9663978}
{"is":"again","at":1577836832.9664414,"position":"1","attempt":2}');
INSERT INTO saga.writes VALUES (71, 9, '{"is":"erred","at":1577836832.969948,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839228.4862797}');
INSERT INTO saga.writes VALUES (72, 0, '{"is":"head","at":1577836832.9709456,"name":"forgotten","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836832.9709456,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836832.9726582,"position":"0","name":"do_with_short_memory","args":"{\"name\":\"fails\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do_with_short_memory"}');
INSERT INTO saga.writes VALUES (72, 3, '{"is":"erred","at":1577836832.9849584,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577836833.4726582}
{"is":"stuck","at":1577836832.9849584,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (75, 0, '{"is":"head","at":1577836833.514032,"name":"pivots","version":"1","args":"{\"last\":\"hangs\"}","format":2}
{"is":"claim","at":1577836833.514032,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836833.5142934,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (75, 3, '{"is":"done","at":1577836833.5169106,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836833.5170336,"position":"1","name":"do","args":"{\"name\":\"pivot\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (75, 5, '{"is":"done","at":1577836833.5207086,"position":"1","result":"\"did pivot\""}
{"is":"entered","at":1577836833.520828,"position":"2","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (76, 0, '{"is":"head","at":1577836833.5280597,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo hangs\",\"c\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836833.5280597,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836833.5288024,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (76, 3, '{"is":"done","at":1577836833.532909,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836833.5330603,"position":"1","name":"do","args":"{\"name\":\"undo hangs\"}","undo":"undo","undo_args":"{\"name\":\"undo hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (76, 5, '{"is":"done","at":1577836833.5408502,"position":"1","result":"\"did undo hangs\""}
{"is":"entered","at":1577836833.5410168,"position":"2","name":"do","args":"{\"name\":\"c\"}","undo":"undo","undo_args":"{\"name\":\"c\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (76, 7, '{"is":"done","at":1577836833.5429373,"position":"2","result":"\"did c\""}
{"is":"entered","at":1577836833.5430796,"position":"3","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (76, 9, '{"is":"failed","at":1577836833.544373,"position":"3","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836833.544373,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 3)"}
{"is":"undoing","at":1577836833.544599,"position":"2"}');
INSERT INTO saga.writes VALUES (76, 12, '{"is":"undone","at":1577836833.5487669,"position":"2"}
{"is":"undoing","at":1577836833.5488057,"position":"1"}');
INSERT INTO saga.writes VALUES (77, 0, '{"is":"head","at":1577836833.5567145,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\"]}","format":2}
{"is":"claim","at":1577836833.5567145,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836833.5570197,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (77, 3, '{"is":"done","at":1577836833.5631487,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836833.5633073,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (78, 0, '{"is":"head","at":1577836833.5741844,"name":"recovers","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836833.5741844,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836833.5744736,"position":"0","name":"do","args":"{\"name\":\"declines\"}","undo":"undo","undo_args":"{\"name\":\"it\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (78, 3, '{"is":"erred","at":1577836833.5771694,"position":"0","error":"{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 51\",\"args\":[\"declined: 51\"],\"attributes\":{\"code\":51,\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"tests.formats.shop:Size\"}},\"about\":{\"tests.formats.shop:Declined\":{\"written\":true},\"tests.formats.shop:Size\":{\"written\":true,\"bases\":[\"enum:Enum\"]}}}","until":1577836833.5771694}
{"is":"again","at":1577836833.5772192,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (78, 5, '{"is":"failed","at":1577836833.5851731,"position":"0","error":"{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 51\",\"args\":[\"declined: 51\"],\"attributes\":{\"code\":51,\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"tests.formats.shop:Size\"}},\"about\":{\"tests.formats.shop:Declined\":{\"written\":true},\"tests.formats.shop:Size\":{\"written\":true,\"bases\":[\"enum:Enum\"]}}}"}
{"is":"undoing","at":1577836833.585356,"position":"0"}');
INSERT INTO saga.writes VALUES (78, 7, '{"is":"undone","at":1577836833.5865822,"position":"0"}
{"is":"entered","at":1577836833.5867577,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (79, 0, '{"is":"head","at":1577836833.590878,"name":"forward","version":"1","args":"{}","forward_only":true,"format":2}
{"is":"claim","at":1577836833.590878,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836833.591103,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (79, 3, '{"is":"done","at":1577836833.5930545,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836833.5931287,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (80, 0, '{"is":"head","at":1577836833.5989454,"name":"pays","version":"1","args":"{\"postage\":{\"cents\":5,\"$class\":\"tests.formats.shop:Owed\"}}","format":2}
{"is":"claim","at":1577836833.5989454,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836833.5995395,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (81, 0, '{"is":"head","at":1577836833.6066804,"name":"parent","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836833.6066804,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836833.6069362,"position":"0","name":"call_child","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.call_child"}');
INSERT INTO saga.writes VALUES (81, 3, '{"is":"called","at":1577836833.6134129,"by":"0","id":"parent#0/0","name":"chain","version":"1","args":"\"await:2a0876803e44f1a33198:42b74e1d47d1f53b2d18:42b74e1d47d1f53b2d18\""}');
INSERT INTO saga.writes VALUES (82, 0, '{"is":"head","at":1577836833.6132376,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"called_by":"parent#0","awaited":true,"namespace":"parent"}
{"is":"claim","at":1577836833.6132376,"node":"writer/284f224170a7","epoch":1}
{"is":"entered","at":1577836833.6209784,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (82, 3, '{"is":"done","at":1577836833.6248467,"position":"0","result":"\"did a\""}
{"is":"end","at":1577836833.6249802,"state":"done","result":"[\"did a\"]"}');
INSERT INTO saga.writes VALUES (81, 4, '{"is":"heard","at":1577836833.6287394,"by":"0","id":"parent#0/0","state":"done"}');
INSERT INTO saga.writes VALUES (77, 5, '{"is":"marker","at":1577836833.640599,"reason":"cancel"}');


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


