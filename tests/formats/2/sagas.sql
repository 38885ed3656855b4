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

INSERT INTO saga.holders VALUES ('writer/a1e32b4ec294', 10498, '2027-01-02 19:14:42.495568+00');
INSERT INTO saga.holders VALUES ('writer/7c7463d673a2', 10503, '2027-01-02 19:14:42.495568+00');
INSERT INTO saga.holders VALUES ('writer/937b8380db48', 10508, '2027-01-02 19:14:42.495568+00');
INSERT INTO saga.holders VALUES ('writer/0b371f6112a9', 10528, '2027-01-02 19:14:42.495568+00');


--
-- Data for Name: labels; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.labels VALUES (2, '=web', 'done');
INSERT INTO saga.labels VALUES (37, 'a=c', 'child runs');
INSERT INTO saga.labels VALUES (38, 'a=c', 'child runs#0/0');


--
-- Data for Name: nodes; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.nodes VALUES ('writer/a1e32b4ec294', 'writer', '[["deadly","1"]]', 1577836800, 1577836829.399994, 'fadf48fa-c7f5-4a00-8337-6bbff0ffda07', 2, 1798917301.153926);
INSERT INTO saga.nodes VALUES ('writer/7c7463d673a2', 'writer', '[["deadly","1"]]', 1577836800, 1577836829.4757478, '011457e3-5f8d-4adb-a4e2-45294637ed96', 2, 1798917301.229664);
INSERT INTO saga.nodes VALUES ('writer/937b8380db48', 'writer', '[["deadly","1"]]', 1577836800, 1577836829.549286, 'e6a0baa4-5092-4b4d-aef7-6198ab62ba99', 2, 1798917301.303208);
INSERT INTO saga.nodes VALUES ('writer/0b371f6112a9', 'writer', '[["chain","1"],["settled","1"],["forgotten","1"],["branches","1"],["naps","1"],["waits","1"],["pivots","1"],["forward","1"],["recovers","1"],["posts","1"],["pays","1"],["parent","1"],["secret","sealed"],["brief","1"],["lends","1"],["borrows","1"],["locks","1"],["crosses","1"],["drops_a_lock","1"],["adopts","1"],["detaches","1"],["takes_turns","1"],["watches","1"],["fickle","1"],["rounds","1"],["races","1"],["paced","1"],["hurried","1"],["packs","1"],["unkeyed","1"],["slow","1"],["acts","1"],["circles","1"],["confides","sealed"],["yearly","1"]]', 1577836800, 1577836833.260774, '451daf01-8ce8-4498-a30c-bde04e2f3d30', 2, 1798917305.014697);


--
-- Data for Name: saga_journal; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.saga_journal VALUES (2, 'a64e656a-3136-4a64-b488-64b98a9f82b5');


--
-- Data for Name: sagas; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.sagas VALUES (5, 1577836815.8608036, 1577836818.967151, 15, 14, false, 'cancelled', 'waits', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (2, 1577836815.8260915, 1577836815.8308876, 7, 5, false, 'done', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (1, 1577836815.77467, 1577836819.7137218, 2, 1, false, '$saga/standing', '', '', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (3, 1577836815.838144, 1577836815.8435032, 10, 8, false, 'failed', 'chain', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (4, 1577836815.848617, 1577836815.854882, 17, 12, false, 'failed in a branch', 'branches', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (6, 1577836815.8819497, 1577836815.9009707, 18, 16, false, 'undone by hand', 'chain', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (7, 1577836815.8999794, 1577836815.9147928, 11, 10, false, 'answered by hand', 'settled', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (8, 1577836815.9181368, 1577836815.935347, 14, 12, false, 'refused by hand', 'settled', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (9, 1577836815.9342537, 1577836815.9473774, 10, 8, false, 'ended by hand', 'settled', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (12, 1577836819.0651975, 1577836819.2645528, 14, 11, false, 'mended', 'edited', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (10, 1577836815.9548817, 1577836818.9570348, 11, 9, false, 'timed out', 'waits', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (11, 1577836818.9722023, 1577836818.987473, 6, 5, false, 'purged', 'brief', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (13, 1577836819.094946, 1577836819.3511596, 10, 8, false, 'stuck on its code', 'edited', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (14, 1577836819.4124265, 1577836819.6635284, 10, 8, false, 'stuck on crashes', 'deadly', '1', 'stuck', NULL, 1577836823.5682507, NULL, 0);
INSERT INTO saga.sagas VALUES (20, 0, 1577836820.0002267, 4, 3, false, '$saga/locks/f7/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (15, 1577836819.7584443, 1577836819.768837, 6, 5, false, 'encrypted', 'secret', 'sealed', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (16, 1577836819.7783248, 1577836819.7839718, 4, 3, false, 'encrypted secret', 'confides', 'sealed', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (17, 1577836819.7948244, 1577836819.8010507, 6, 0, false, 'held', 'chain', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (18, 0, 1577836819.937622, 1, 0, false, '$saga/schedules/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (19, 1577836819.952678, 1577836820.0050077, 11, 10, false, 'dropped a lock', 'drops_a_lock', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (21, 1577836819.9709008, 1577836820.004994, 19, 18, false, 'passed a lock on', 'takes_turns', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (24, 0, 1577836819.990631, 2, 1, false, '$saga/locks/5d/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (29, 1577836821.0308208, 1577836821.505356, 17, 16, false, 'won a deadlock', 'crosses', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (26, 1577836819.9999006, 1577836821.834, 9, 8, false, 'holds a lock', 'locks', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (22, 0, 1577836820.250718, 10, 9, false, '$saga/locks/2c/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (27, 0, 1577836820.2509968, 3, 2, false, '$saga/locks/a8/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (25, 1577836819.9882467, 1577836820.9909081, 8, 7, false, 'lends#1.0.0/0', 'borrows', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (23, 1577836819.983513, 1577836821.0060115, 12, 11, false, 'lends', 'lends', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (28, 1577836820.0189786, 1577836821.0244558, 5, 4, false, 'waits for a lock', 'locks', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (34, 1577836821.2805216, 1577836821.2832243, 6, 3, false, 'child failed#0/0', 'chain', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (33, 1577836821.2790284, 1577836821.2856252, 8, 5, false, 'child failed', 'adopts', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (35, 1577836821.2889278, 1577836821.292575, 6, 4, false, 'detached', 'detaches', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (36, 1577836821.2902303, 1577836821.292656, 5, 3, false, 'detached#0/0', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (38, 1577836821.301026, 1577836822.302371, 4, 3, true, 'child runs#0/0', 'chain', '1', 'running', 'writer/0b371f6112a9', 1577836821.301026, NULL, 0);
INSERT INTO saga.sagas VALUES (30, 0, 1577836821.501144, 8, 6, false, '$saga/locks/2d/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (37, 1577836821.299571, 1577836822.3108406, 6, 5, false, 'child runs', 'adopts', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (41, 1577836821.8302968, 1577836822.3421984, 9, 6, false, 'stopped watching', 'watches', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (32, 0, 1577836821.7504158, 8, 7, false, '$saga/locks/a1/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (31, 1577836821.0506017, 1577836821.7537918, 20, 19, false, 'lost a deadlock', 'crosses', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (39, 1577836821.3062856, 1577836821.8260293, 10, 6, false, 'child cancelled', 'adopts', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (40, 1577836821.3077495, 1577836821.8269775, 11, 10, false, 'child cancelled#0/0', 'chain', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (43, 1577836822.3489628, 1577836822.3516147, 5, 3, false, 'stuck on a child#0/0', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (42, 1577836822.3470657, 1577836822.3737261, 12, 11, false, 'stuck on a child', 'fickle', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (49, 1577836822.4392626, 1577836822.4665167, 1, 0, false, 'in round 2#round-1', 'rounds', '1', 'round', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (44, 1577836822.369077, 1577836822.40486, 10, 9, true, 'in a circle', 'circles', '1', 'running', 'writer/0b371f6112a9', 1577836822.369077, 1577836822.369077, 0);
INSERT INTO saga.sagas VALUES (45, 1577836822.3782551, 1577836822.4113793, 11, 10, false, 'stuck in a circle', 'circles', '1', 'stuck', 'writer/0b371f6112a9', 1577836822.3782551, 1577836822.3782551, 0);
INSERT INTO saga.sagas VALUES (46, 1577836822.4140272, 1577836822.4294102, 8, 7, false, 'reversed', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (47, 1577836822.4271472, 1577836822.4349988, 8, 7, false, 'reversed#reversal', 'chain', '1', 'compensating', 'writer/0b371f6112a9', 1577836822.4271472, 1577836822.4271472, 0);
INSERT INTO saga.sagas VALUES (48, 1577836822.4392626, 1577836822.4872963, 20, 19, false, 'in round 2', 'rounds', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (53, 1577836822.6281183, 1577836822.6392832, 6, 5, false, 'waits for its rate', 'paced', '1', 'running', NULL, 1577923223.6317167, NULL, 0);
INSERT INTO saga.sagas VALUES (50, 1577836822.4751575, 1577836822.5054064, 12, 11, false, 'cancelled too late', 'rounds', '1', 'running', 'writer/0b371f6112a9', 1577836822.4751575, NULL, 0);
INSERT INTO saga.sagas VALUES (51, 1577836822.506429, 1577836822.544693, 12, 11, false, 'in a race', 'races', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (55, 1577836822.6392415, 1577836823.1420865, 12, 9, false, 'nested deadline passed', 'hurried', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (52, 1577836822.5469508, 1577836822.6249437, 24, 23, false, 'past a race', 'races', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (54, 0, 1577836822.6348212, 2, 1, false, '$saga/rates/8bd30c3e44df7e5610da10921f5f62a7/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (56, 1577836823.1477606, 1577836823.1568255, 7, 6, false, 'nested deadline', 'hurried', '1', 'running', NULL, 1577923223.1478267, 1577923223.1478267, 0);
INSERT INTO saga.sagas VALUES (57, 1577836823.164814, 1577836823.164814, 1, 0, false, 'starts later', 'chain', '1', 'running', NULL, 1577923200, NULL, 0);
INSERT INTO saga.sagas VALUES (59, 1577836823.1943352, 1577836823.2352915, 13, 11, false, 'paused', 'rounds', '1', 'paused', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (58, 1577836823.1676457, 1577836823.1853821, 10, 9, false, 'more values', 'packs', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (60, 1577836823.2391884, 1577836823.2720075, 10, 9, false, 'stuck with no key', 'unkeyed', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (61, 1577836823.2632484, 1577836823.2658336, 6, 3, false, 'stuck after an effect', 'acts', '1', 'stuck', 'writer/0b371f6112a9', 1577836823.2632484, NULL, 0);
INSERT INTO saga.sagas VALUES (75, 1577836824.048446, 1577836824.0505688, 7, 5, false, 'past its pivot', 'pivots', '1', 'running', 'writer/0b371f6112a9', 1577836824.048446, NULL, 0);
INSERT INTO saga.sagas VALUES (66, 1577836823.3707807, 1577836823.398134, 10, 9, false, 'stuck on a signal', 'waits', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (62, 1577836823.273906, 1577836823.304857, 11, 10, false, 'disputed', 'slow', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (63, 1577836823.3005502, 1577836823.3146946, 10, 9, false, 'sleeping', 'naps', '1', 'running', NULL, 1577923223.3041415, NULL, 0);
INSERT INTO saga.sagas VALUES (64, 1577836823.3189156, 1577836823.3269649, 6, 5, false, 'overdue', 'waits', '1', 'running', NULL, NULL, 1577923223.3189156, 0);
INSERT INTO saga.sagas VALUES (65, 1577836823.3354993, 1577836823.365312, 11, 10, false, 'waiting', 'waits', '1', 'running', NULL, NULL, 4731436823.335499, 0);
INSERT INTO saga.sagas VALUES (67, 1577836823.3921406, 1577836823.4384656, 13, 12, false, 'values to send', 'posts', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (70, 1577836823.503607, 1577836823.5075903, 10, 7, false, 'stuck past its pivot', 'pivots', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (78, 1577836824.068961, 1577836824.0726337, 9, 7, false, 'in an except branch', 'recovers', '1', 'running', 'writer/0b371f6112a9', 1577836824.068961, NULL, 0);
INSERT INTO saga.sagas VALUES (68, 1577836823.4441447, 1577836823.4898303, 13, 12, false, 'values to undo', 'posts', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (69, 1577836823.4933019, 1577836823.4978411, 12, 10, false, 'stuck on an undo', 'chain', '1', 'stuck', 'writer/0b371f6112a9', 1577836823.4933019, 1577836823.4933019, 0);
INSERT INTO saga.sagas VALUES (71, 1577836823.5144196, 1577836823.526772, 10, 9, false, 'stuck on a step', 'settled', '1', 'stuck', 'writer/0b371f6112a9', 1577836823.5144196, NULL, 0);
INSERT INTO saga.sagas VALUES (79, 1577836824.0764527, 1577836824.0775373, 5, 3, false, 'in a pipeline', 'forward', '1', 'running', 'writer/0b371f6112a9', 1577836824.0764527, NULL, 0);
INSERT INTO saga.sagas VALUES (73, 1577836824.0336773, 1577836824.035097, 5, 3, false, 'in mid-step', 'chain', '1', 'running', 'writer/0b371f6112a9', 1577836824.0336773, NULL, 0);
INSERT INTO saga.sagas VALUES (72, 1577836823.528378, 1577836824.0379286, 7, 6, false, 'stuck on its key', 'forgotten', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (74, 1577836824.0409117, 1577836824.0425446, 8, 5, false, 'in branches', 'branches', '1', 'running', 'writer/0b371f6112a9', 1577836824.0409117, NULL, 0);
INSERT INTO saga.sagas VALUES (80, 1577836824.0834427, 1577836824.0836565, 3, 0, false, 'one of a union', 'pays', '1', 'running', 'writer/0b371f6112a9', 1577836824.0834427, NULL, 0);
INSERT INTO saga.sagas VALUES (76, 1577836824.05545, 1577836824.060313, 14, 12, false, 'compensating', 'chain', '1', 'compensating', 'writer/0b371f6112a9', 1577836824.05545, 1577836824.05545, 0);
INSERT INTO saga.sagas VALUES (82, 1577836824.0910811, 1577836824.0930347, 5, 3, false, 'parent#0/0', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (81, 1577836824.0897307, 1577836824.0938325, 5, 4, true, 'parent', 'parent', '1', 'running', 'writer/0b371f6112a9', 1577836824.0897307, NULL, 0);
INSERT INTO saga.sagas VALUES (77, 1577836824.0621307, 1577836824.09871, 6, 5, true, 'being cancelled', 'chain', '1', 'compensating', 'writer/0b371f6112a9', 1577836824.0621307, 1577836824.0621307, 0);


--
-- Data for Name: tallies; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.tallies VALUES (0, '', '', 'purged', 41, 1, 1577836815.77467, 1577836815.77467, 1577836815.77467, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'done', 41, 1, 1577836815.8260915, 1577836815.8260915, 1577836815.8308876, 0);
INSERT INTO saga.tallies VALUES (0, 'branches', '1', 'failed', 41, 1, 1577836815.848617, 1577836815.848617, 1577836815.854882, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'failed', 41, 2, 1577836815.838144, 1577836815.8819497, 1577836815.8435032, 0);
INSERT INTO saga.tallies VALUES (0, 'settled', '1', 'done', 41, 1, 1577836815.8999794, 1577836815.8999794, 1577836815.9147928, 0);
INSERT INTO saga.tallies VALUES (0, 'settled', '1', 'failed', 41, 2, 1577836815.9181368, 1577836815.9342537, 1577836815.935347, 0);
INSERT INTO saga.tallies VALUES (0, 'waits', '1', 'cancelled', 41, 2, 1577836815.8608036, 1577836815.9548817, 1577836815.884718, 0);
INSERT INTO saga.tallies VALUES (0, 'brief', '1', 'done', 41, 0, 1577836818.9722023, 1577836818.9722023, 1577836818.9740503, 0);
INSERT INTO saga.tallies VALUES (0, 'brief', '1', 'purged', 41, 1, 1577836818.9722023, 1577836818.9722023, 1577836818.987473, 0);
INSERT INTO saga.tallies VALUES (0, 'edited', '1', 'done', 58, 1, 1577836819.0651975, 1577836819.0651975, 1577836819.2645528, 0);
INSERT INTO saga.tallies VALUES (0, '', '', 'purged', 22, 0, 1577836815.77467, 1577836815.77467, 1577836819.7137218, 0);
INSERT INTO saga.tallies VALUES (0, 'rounds', '1', 'round', 34, 1, 1577836822.4392626, 1577836822.4392626, 1577836822.4665167, 0);
INSERT INTO saga.tallies VALUES (0, '$saga/', '1', 'purged', 34, 8, 0, 0, 1577836819.937622, 0);
INSERT INTO saga.tallies VALUES (0, 'hurried', '1', 'done', 34, 1, 1577836822.6392415, 1577836822.6392415, 1577836823.1420865, 0);
INSERT INTO saga.tallies VALUES (0, 'rounds', '1', 'paused', 34, 1, 1577836823.1943352, 1577836823.1943352, 1577836823.2114916, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'done', 34, 4, 1577836821.2902303, 1577836824.0910811, 1577836821.292656, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'failed', 34, 1, 1577836821.2805216, 1577836821.2805216, 1577836821.2832243, 0);
INSERT INTO saga.tallies VALUES (0, 'adopts', '1', 'failed', 34, 1, 1577836821.2790284, 1577836821.2790284, 1577836821.2856252, 0);
INSERT INTO saga.tallies VALUES (0, 'detaches', '1', 'done', 34, 1, 1577836821.2889278, 1577836821.2889278, 1577836821.292575, 0);
INSERT INTO saga.tallies VALUES (0, 'crosses', '1', 'done', 34, 1, 1577836821.0308208, 1577836821.0308208, 1577836821.2693012, 0);
INSERT INTO saga.tallies VALUES (0, 'crosses', '1', 'failed', 34, 1, 1577836821.0506017, 1577836821.0506017, 1577836821.2662969, 0);
INSERT INTO saga.tallies VALUES (0, 'adopts', '1', 'cancelled', 34, 1, 1577836821.3062856, 1577836821.3062856, 1577836821.8260293, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'cancelled', 34, 1, 1577836821.3077495, 1577836821.3077495, 1577836821.82337, 0);
INSERT INTO saga.tallies VALUES (0, 'watches', '1', 'cancelled', 34, 1, 1577836821.8302968, 1577836821.8302968, 1577836822.3421984, 0);


--
-- Data for Name: writes; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.writes VALUES (2, 0, '{"is":"head","at":1577836815.8260915,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"b\"]}","caller":"web","format":2}
{"is":"claim","at":1577836815.8260915,"node":"writer/2a75db44911c","epoch":1,"alerts":true}
{"is":"entered","at":1577836815.8266053,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (2, 3, '{"is":"done","at":1577836815.8287206,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.828887,"position":"1","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (2, 5, '{"is":"done","at":1577836815.8307922,"position":"1","result":"\"did b\""}
{"is":"end","at":1577836815.8308876,"state":"done","result":"[\"did a\",\"did b\"]"}');
INSERT INTO saga.writes VALUES (3, 0, '{"is":"head","at":1577836815.838144,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836815.838144,"node":"writer/2a75db44911c","epoch":1,"alerts":true}
{"is":"entered","at":1577836815.8384452,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (3, 3, '{"is":"done","at":1577836815.8398166,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.839968,"position":"1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (3, 5, '{"is":"failed","at":1577836815.8419068,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836815.8419068,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 1)"}
{"is":"undoing","at":1577836815.8421667,"position":"0"}');
INSERT INTO saga.writes VALUES (3, 8, '{"is":"undone","at":1577836815.8434696,"position":"0"}
{"is":"end","at":1577836815.8435032,"state":"failed"}');
INSERT INTO saga.writes VALUES (4, 0, '{"is":"head","at":1577836815.848617,"name":"branches","version":"1","args":"{\"last\":\"refuses\"}","format":2}
{"is":"claim","at":1577836815.848617,"node":"writer/2a75db44911c","epoch":1,"alerts":true}
{"is":"entered","at":1577836815.8490763,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836815.8490763,"position":"0.1.0.0","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836815.8490763,"position":"0.2.0","name":"sleep","args":"{}","mode":"builtin","wake":1577923215.8490763}');
INSERT INTO saga.writes VALUES (4, 5, '{"is":"done","at":1577836815.8511097,"position":"0.0.0","result":"\"did a\""}
{"is":"done","at":1577836815.8511097,"position":"0.1.0.0","result":"\"did b\""}
{"is":"entered","at":1577836815.8514168,"position":"0.0.1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (4, 8, '{"is":"failed","at":1577836815.8532302,"position":"0.0.1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"stopped","at":1577836815.8532302,"position":"0.2.0"}
{"is":"undoing","at":1577836815.853619,"position":"0.1.0.0"}
{"is":"undoing","at":1577836815.853619,"position":"0.0.0"}');
INSERT INTO saga.writes VALUES (4, 12, '{"is":"undone","at":1577836815.8546708,"position":"0.1.0.0"}
{"is":"undone","at":1577836815.8546708,"position":"0.0.0"}
{"is":"abort","at":1577836815.8546708,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 0.0.1)"}
{"is":"unwound","at":1577836815.8546708,"position":"0"}
{"is":"end","at":1577836815.854882,"state":"failed"}');
INSERT INTO saga.writes VALUES (5, 0, '{"is":"head","at":1577836815.8608036,"name":"waits","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836815.8608036,"node":"writer/2a75db44911c","epoch":1,"alerts":true}
{"is":"entered","at":1577836815.8610551,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (5, 3, '{"is":"done","at":1577836815.8623297,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.8623974,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (5, 5, '{"is":"release","at":1577836815.8693838}');
INSERT INTO saga.writes VALUES (5, 6, '{"is":"signal","at":1577836815.8739364,"name":"never read","key":"016f5e6726000aeb14b82cfbf9504835","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (5, 7, '{"is":"marker","at":1577836815.8796678,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (5, 8, '{"is":"claim","at":1577836815.8812077,"node":"writer/2a75db44911c","epoch":2,"alerts":true}');
INSERT INTO saga.writes VALUES (6, 0, '{"is":"head","at":1577836815.8819497,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo fails\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836815.8819497,"node":"writer/2a75db44911c","epoch":1,"alerts":true}
{"is":"entered","at":1577836815.8822157,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (5, 9, '{"is":"stopped","at":1577836815.8830416,"position":"1"}
{"is":"abort","at":1577836815.8830416}
{"is":"undoing","at":1577836815.883148,"position":"0"}');
INSERT INTO saga.writes VALUES (6, 3, '{"is":"done","at":1577836815.8845484,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.8846755,"position":"1","name":"do","args":"{\"name\":\"undo fails\"}","undo":"undo","undo_args":"{\"name\":\"undo fails\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (5, 12, '{"is":"undone","at":1577836815.8846962,"position":"0"}
{"is":"end","at":1577836815.884718,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (6, 5, '{"is":"done","at":1577836815.886082,"position":"1","result":"\"did undo fails\""}
{"is":"entered","at":1577836815.886218,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (6, 7, '{"is":"failed","at":1577836815.8874307,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836815.8874307,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 2)"}
{"is":"undoing","at":1577836815.8876722,"position":"1"}');
INSERT INTO saga.writes VALUES (6, 10, '{"is":"erred","at":1577836815.8888676,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839351.4232693}
{"is":"stuck","at":1577836815.8888676,"cause":"undo","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (6, 12, '{"is":"alerted","at":1577836815.8905659}');
INSERT INTO saga.writes VALUES (6, 13, '{"is":"resolve","at":1577836815.8955913,"answer":"undone","position":"1","note":"\"refunded by phone\""}
{"is":"undone","at":1577836815.8977926,"position":"1"}');
INSERT INTO saga.writes VALUES (6, 15, '{"is":"undoing","at":1577836815.899563,"position":"0"}');
INSERT INTO saga.writes VALUES (7, 0, '{"is":"head","at":1577836815.8999794,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836815.8999794,"node":"writer/2a75db44911c","epoch":1,"alerts":true}
{"is":"entered","at":1577836815.900326,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (6, 16, '{"is":"undone","at":1577836815.9009306,"position":"0"}
{"is":"end","at":1577836815.9009707,"state":"failed"}');
INSERT INTO saga.writes VALUES (7, 3, '{"is":"done","at":1577836815.9023814,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.9026425,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (7, 5, '{"is":"erred","at":1577836815.9047697,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577840388.4075816}
{"is":"stuck","at":1577836815.9047697,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (7, 7, '{"is":"alerted","at":1577836815.9064991}');
INSERT INTO saga.writes VALUES (7, 8, '{"is":"resolve","at":1577836815.9113514,"answer":"result","position":"1","result":"\"found it\""}
{"is":"done","at":1577836815.9136252,"position":"1","result":"\"found it\"","unsent":true}');
INSERT INTO saga.writes VALUES (7, 10, '{"is":"end","at":1577836815.9147928,"state":"done","result":"\"found it\""}');
INSERT INTO saga.writes VALUES (8, 0, '{"is":"head","at":1577836815.9181368,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836815.9181368,"node":"writer/2a75db44911c","epoch":1,"alerts":true}
{"is":"entered","at":1577836815.9184532,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (8, 3, '{"is":"done","at":1577836815.919795,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.919956,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (8, 5, '{"is":"erred","at":1577836815.921788,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577838796.6652951}
{"is":"stuck","at":1577836815.921788,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (8, 7, '{"is":"alerted","at":1577836815.9237862}');
INSERT INTO saga.writes VALUES (8, 8, '{"is":"resolve","at":1577836815.9297936,"answer":"refused","position":"1"}
{"is":"failed","at":1577836815.9320903,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"refused by a person\",\"args\":[\"refused by a person\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}');
INSERT INTO saga.writes VALUES (8, 10, '{"is":"abort","at":1577836815.9338048,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"refused by a person\",\"args\":[\"refused by a person\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 1)"}
{"is":"undoing","at":1577836815.9339645,"position":"0"}');
INSERT INTO saga.writes VALUES (9, 0, '{"is":"head","at":1577836815.9342537,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836815.9342537,"node":"writer/2a75db44911c","epoch":1,"alerts":true}
{"is":"entered","at":1577836815.934506,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (8, 12, '{"is":"undone","at":1577836815.9353147,"position":"0"}
{"is":"end","at":1577836815.935347,"state":"failed"}');
INSERT INTO saga.writes VALUES (9, 3, '{"is":"done","at":1577836815.9364302,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.9365852,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (9, 5, '{"is":"erred","at":1577836815.9400566,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839464.495555}
{"is":"stuck","at":1577836815.9400566,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (9, 7, '{"is":"alerted","at":1577836815.9420493}');
INSERT INTO saga.writes VALUES (9, 8, '{"is":"resolve","at":1577836815.9473774,"answer":"end"}
{"is":"end","at":1577836815.9473774,"state":"failed"}');
INSERT INTO saga.writes VALUES (10, 0, '{"is":"head","at":1577836815.9548817,"name":"waits","version":"1","args":"{}","deadline":1577836818.9548817,"format":2,"own_deadline":true}
{"is":"claim","at":1577836815.9548817,"node":"writer/2a75db44911c","epoch":1,"alerts":true}
{"is":"entered","at":1577836815.9550822,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (10, 3, '{"is":"done","at":1577836815.9564593,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.9565184,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (10, 5, '{"is":"marker","at":1577836818.955186,"reason":"deadline"}
{"is":"stopped","at":1577836818.955186,"position":"1"}
{"is":"abort","at":1577836818.955186}
{"is":"undoing","at":1577836818.9553893,"position":"0"}');
INSERT INTO saga.writes VALUES (10, 9, '{"is":"undone","at":1577836818.957001,"position":"0"}
{"is":"end","at":1577836818.9570348,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (5, 14, '{"is":"resolve","at":1577836818.967151,"answer":"signals","note":"\"answered by mail\""}');
INSERT INTO saga.writes VALUES (11, 5, '{"is":"purged","at":1577836818.987473,"name":"brief","version":"1","created":1577836818.9722023,"state":"done","length":6}');
INSERT INTO saga.writes VALUES (12, 0, '{"is":"head","at":1577836819.0651975,"name":"edited","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836819.0651975,"node":"writer/a6dbef8937a4","epoch":1}
{"is":"entered","at":1577836819.0655377,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (12, 3, '{"is":"done","at":1577836819.078388,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836819.0784903,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (12, 5, '{"is":"release","at":1577836819.086254}');
INSERT INTO saga.writes VALUES (13, 0, '{"is":"head","at":1577836819.094946,"name":"edited","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836819.094946,"node":"writer/a6dbef8937a4","epoch":1}
{"is":"entered","at":1577836819.095264,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (13, 3, '{"is":"done","at":1577836819.0974207,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836819.0975223,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (13, 5, '{"is":"release","at":1577836819.104276}');
INSERT INTO saga.writes VALUES (12, 6, '{"is":"signal","at":1577836819.1763268,"name":"first","key":"016f5e6732e7aeb6bdfcf94734bbe46b","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (12, 7, '{"is":"claim","at":1577836819.1933484,"node":"writer/5df885cc9395","epoch":2}');
INSERT INTO saga.writes VALUES (12, 8, '{"is":"stuck","at":1577836819.1945043,"cause":"code","why":"\"At position 0 the journal holds do, but in its arguments, `name` was ''a'', and is now ''z''. Serve the code that it began with, and give new code a new version=.\""}
{"is":"release","at":1577836819.195695}');
INSERT INTO saga.writes VALUES (12, 10, '{"is":"claim","at":1577836819.2532883,"node":"writer/74056531d5d0","epoch":3}');
INSERT INTO saga.writes VALUES (12, 11, '{"is":"unstuck","at":1577836819.26403}
{"is":"done","at":1577836819.2644181,"position":"1","result":"\"one\"","signals":["016f5e6732e7aeb6bdfcf94734bbe46b"]}
{"is":"end","at":1577836819.2645528,"state":"done","result":"[\"did a\",\"one\"]"}');
INSERT INTO saga.writes VALUES (13, 6, '{"is":"signal","at":1577836819.3329911,"name":"first","key":"016f5e6733835d6c3f5063b0fd848aa0","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (13, 7, '{"is":"claim","at":1577836819.3496268,"node":"writer/111fc4f335d2","epoch":2}');
INSERT INTO saga.writes VALUES (13, 8, '{"is":"stuck","at":1577836819.350622,"cause":"code","why":"\"At position 0 the journal holds do, but in its arguments, `name` was ''a'', and is now ''z''. Serve the code that it began with, and give new code a new version=.\""}
{"is":"release","at":1577836819.3511596}');
INSERT INTO saga.writes VALUES (14, 0, '{"is":"head","at":1577836819.4124265,"name":"deadly","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836819.4124265,"node":"writer/a1e32b4ec294","epoch":1}
{"is":"entered","at":1577836819.412648,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (14, 3, '{"is":"claim","at":1577836819.4833288,"node":"writer/7c7463d673a2","epoch":2}');
INSERT INTO saga.writes VALUES (14, 4, '{"is":"again","at":1577836819.4947133,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (14, 5, '{"is":"claim","at":1577836819.5579414,"node":"writer/937b8380db48","epoch":3}');
INSERT INTO saga.writes VALUES (14, 6, '{"is":"again","at":1577836819.5698717,"position":"0","attempt":3}');
INSERT INTO saga.writes VALUES (14, 7, '{"is":"claim","at":1577836819.647208,"node":"writer/d4a85f6d7e76","epoch":4}');
INSERT INTO saga.writes VALUES (14, 8, '{"is":"stuck","at":1577836819.6634634,"cause":"crashes","why":"\"it lost its node 3 times in a row with no progress. Either a step blocks the event loop for longer than the lease, or the process crashes. A blocked node logs that it lost its lease\""}
{"is":"release","at":1577836819.6635284,"wake":1577836823.5682507}');
INSERT INTO saga.writes VALUES (1, 1, '{"length":2,"created":1577836815.77467,"updated":1577836819.7137218,"cluster":"16390 7726290893662836873","timeline":"00000001","encrypted":["confides","secret"]}');
INSERT INTO saga.writes VALUES (15, 0, '{"is":"head","at":1577836819.7584443,"name":"secret","version":"sealed","args":"!21a6327c:R73DITalYNuIFoNngTTXA4IThjGbJ5svvWBn7w3Aw9RWyVdxobVdGYgZRs-_-IoCttMQecA4PVV8is42llg=","format":2}
{"is":"claim","at":1577836819.7584443,"node":"writer/9b78823fe7db","epoch":1}
{"is":"entered","at":1577836819.7587883,"position":"0","name":"do","args":"!21a6327c:R73DITalYNuIFoNngTTXA4IThjGbJ5svcZkUtWbX4LHBYVmbz_jefuAwQE-VBRF1M3FnqvGMx_yFMPyZsxw=:1","undo":"undo","undo_args":"!21a6327c:R73DITalYNuIFoNngTTXA4IThjGbJ5svuXvuguH81rEHIO-jZWkr-UGqNpnmotYjd8skGs2gs21xpUYrGXg=:2","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (15, 3, '{"is":"done","at":1577836819.7612898,"position":"0","result":"!21a6327c:oz_VbxXVutwRLsCteW_hkVZRCLgIwLBUo00-eqnIVGeNVkkE4QJcqbqI3-LBOoHT74bNFUHNQGWt"}
{"is":"entered","at":1577836819.7613785,"position":"1","name":"receive","args":"!21a6327c:oz_VbxXVutwRLsCteW_hkVZRCLgIwLBUenCdzzpClxYAqZn19Y8m-Y4d:1","undo_args":"!21a6327c:oz_VbxXVutwRLsCteW_hkVZRCLgIwLBUIq-r4sTYH8RoR9peGC081nBl:2","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (15, 5, '{"is":"release","at":1577836819.768837}');
INSERT INTO saga.writes VALUES (16, 0, '{"is":"head","at":1577836819.7783248,"name":"confides","version":"sealed","args":"!21a6327c:zrEGPbDyc7vY0eswhJpl3IeNnVYEIGyihDNzZ2iqUe3gAh2oGmQT-RkGGTxssPOHn_O9qeTbEkcrOBO85ItJs9cc6A5qDEIIJPAPUHlgpFUG2OkClsbX3hf4AnSRMCGE5usd5jV53TO4yOROHVV-_W1V_IVVsA==","format":2}
{"is":"claim","at":1577836819.7783248,"node":"writer/9b78823fe7db","epoch":1}
{"is":"entered","at":1577836819.7785244,"position":"0","name":"receive","args":"!21a6327c:zrEGPbDyc7vY0eswhJpl3IeNnVYEIGyiFT6b29gJIj3gsvcLIwDHtR4G:1","undo_args":"!21a6327c:zrEGPbDyc7vY0eswhJpl3IeNnVYEIGyij6ix_IlN5Q_bc3CEnprVQC1e:2","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (16, 3, '{"is":"release","at":1577836819.7839718}');
INSERT INTO saga.writes VALUES (17, 0, '{"is":"head","at":1577836819.7948244,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\"]}","format":2}
{"is":"claim","at":1577836819.7948244,"node":"writer/eaf19880f105","epoch":1}
{"is":"entered","at":1577836819.7950659,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"done","at":1577836819.7952917,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836819.79538,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"hold","at":1577836819.8010507,"held":true}');
INSERT INTO saga.writes VALUES (18, 0, '{"is":"ticked","at":1577836819.937622,"name":"yearly","schedule":"0 0 1 7 * in UTC","node":"writer/0b371f6112a9","through":1577836819.9365973}');
INSERT INTO saga.writes VALUES (19, 0, '{"is":"head","at":1577836819.952678,"name":"drops_a_lock","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836819.952678,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836819.952859,"position":"0.0","name":"lock","args":"{\"keys\": [\"ramp\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836819.952859,"position":"0.0","keys":["f7d9f5a90479d6328a5534fdf3f28a19"]}');
INSERT INTO saga.writes VALUES (20, 1, '{"is":"compacted","at":1577836819.9568663,"length":2,"entries":[{"is":"queued","at":0,"key":"f7d9f5a90479d6328a5534fdf3f28a19","saga":"dropped a lock","bid":4,"holds":true}]}');
INSERT INTO saga.writes VALUES (19, 4, '{"is":"done","at":1577836819.9569075,"position":"0.0"}
{"is":"entered","at":1577836819.9570582,"position":"0.1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (19, 6, '{"is":"failed","at":1577836819.9582067,"position":"0.1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"unwound","at":1577836819.9582067,"position":"0"}
{"is":"entered","at":1577836819.958372,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (20, 2, '{"is":"left","at":1577836819.9590602,"key":"f7d9f5a90479d6328a5534fdf3f28a19","saga":"dropped a lock","bid":4}');
INSERT INTO saga.writes VALUES (19, 9, '{"is":"release","at":1577836819.9683638}');
INSERT INTO saga.writes VALUES (21, 0, '{"is":"head","at":1577836819.9709008,"name":"takes_turns","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836819.9709008,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836819.971126,"position":"0.0.0","name":"lock","args":"{\"keys\": [\"crane\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836819.971126,"position":"0.0.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"]}
{"is":"bid","at":1577836819.971126,"position":"0.0.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"],"branch":"0.0"}
{"is":"entered","at":1577836819.971126,"position":"0.1.0","name":"lock","args":"{\"keys\": [\"crane\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836819.971126,"position":"0.1.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"]}
{"is":"bid","at":1577836819.971126,"position":"0.1.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"],"branch":"0.1"}');
INSERT INTO saga.writes VALUES (22, 0, '{"is":"queued","at":1577836819.9748414,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on","bid":4}
{"is":"queued","at":1577836819.9748766,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on","bid":7}');
INSERT INTO saga.writes VALUES (22, 2, '{"is":"queued","at":1577836819.9757411,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5,"ancestors":["passed a lock on\u00000","passed a lock on"]}
{"is":"queued","at":1577836819.975764,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.1","bid":8,"ancestors":["passed a lock on\u00000","passed a lock on"]}');
INSERT INTO saga.writes VALUES (21, 8, '{"is":"granted","at":1577836819.9765615,"key":"2c6ac23e4ffdf95f08f369eca6488b58","bids":[4,7]}
{"is":"granted","at":1577836819.9765615,"key":"2c6ac23e4ffdf95f08f369eca6488b58","bids":[5]}
{"is":"done","at":1577836819.9766135,"position":"0.0.0"}
{"is":"entered","at":1577836819.9767754,"position":"0.0.1","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (21, 12, '{"is":"done","at":1577836819.9776986,"position":"0.0.1","result":"\"did a\""}
{"is":"passed","at":1577836819.9776986,"branch":"0.0"}');
INSERT INTO saga.writes VALUES (22, 4, '{"is":"left","at":1577836819.9783895,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (21, 14, '{"is":"granted","at":1577836819.9791362,"key":"2c6ac23e4ffdf95f08f369eca6488b58","bids":[8]}
{"is":"done","at":1577836819.9791632,"position":"0.1.0"}
{"is":"entered","at":1577836819.979235,"position":"0.1.1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (22, 5, '{"is":"left","at":1577836819.979878,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (21, 17, '{"is":"release","at":1577836819.9805915}');
INSERT INTO saga.writes VALUES (22, 6, '{"is":"left","at":1577836819.9812322,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (23, 0, '{"is":"head","at":1577836819.983513,"name":"lends","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836819.983513,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836819.9836183,"position":"0","name":"lock","args":"{\"keys\": [\"forklift\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836819.9836183,"position":"0","keys":["5d3d318a749ef73cac182950b442b7d1"]}');
INSERT INTO saga.writes VALUES (24, 0, '{"is":"queued","at":1577836819.9864383,"key":"5d3d318a749ef73cac182950b442b7d1","saga":"lends","bid":4}');
INSERT INTO saga.writes VALUES (23, 4, '{"is":"done","at":1577836819.987205,"position":"0"}
{"is":"entered","at":1577836819.987474,"position":"1.0.0","name":"borrows","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.borrows","child":"await"}
{"is":"entered","at":1577836819.987474,"position":"1.1.0","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (23, 7, '{"is":"called","at":1577836819.9883764,"by":"1.0.0","id":"lends#1.0.0/0","name":"borrows","version":"1","args":"\"await:ce612b0896f7fd5362c9:ce612b0896f7fd5362c9:ce612b0896f7fd5362c9\""}
{"is":"done","at":1577836819.9883862,"position":"1.1.0","result":"\"did a\""}');
INSERT INTO saga.writes VALUES (25, 0, '{"is":"head","at":1577836819.9882467,"name":"borrows","version":"1","args":"{}","format":2,"called_by":"lends#1.0.0","lenders":["lends\u00001.0","lends\u00001","lends"],"under_lock":true,"namespace":"lends"}
{"is":"claim","at":1577836819.9882467,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836819.9892166,"position":"0","name":"lock","args":"{\"keys\": [\"forklift\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836819.9892166,"position":"0","keys":["5d3d318a749ef73cac182950b442b7d1"]}');
INSERT INTO saga.writes VALUES (23, 9, '{"is":"lent","at":1577836819.9899821,"scope":"1.0","keys":["5d3d318a749ef73cac182950b442b7d1"],"is_step":true}');
INSERT INTO saga.writes VALUES (24, 1, '{"is":"queued","at":1577836819.990631,"key":"5d3d318a749ef73cac182950b442b7d1","saga":"lends#1.0.0/0","bid":4,"ancestors":["lends\u00001.0","lends\u00001","lends"]}');
INSERT INTO saga.writes VALUES (25, 4, '{"is":"done","at":1577836819.9912672,"position":"0"}
{"is":"entered","at":1577836819.9913087,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (25, 6, '{"is":"release","at":1577836819.9944713}');
INSERT INTO saga.writes VALUES (26, 0, '{"is":"head","at":1577836819.9999006,"name":"locks","version":"1","args":"{\"waits\":true}","format":2}
{"is":"claim","at":1577836819.9999006,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836820.0000029,"position":"0","name":"lock","args":"{\"keys\": [\"dock\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836820.0000029,"position":"0","keys":["a864ed013d128c9c908c18a4c1c8e871"]}');
INSERT INTO saga.writes VALUES (22, 7, '{"is":"left","at":1577836820.0001857,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (20, 3, '{"is":"left","at":1577836820.0002267,"key":"f7d9f5a90479d6328a5534fdf3f28a19","saga":"dropped a lock","bid":4}');
INSERT INTO saga.writes VALUES (27, 0, '{"is":"queued","at":1577836820.0034623,"key":"a864ed013d128c9c908c18a4c1c8e871","saga":"holds a lock","bid":4}');
INSERT INTO saga.writes VALUES (26, 4, '{"is":"done","at":1577836820.0046487,"position":"0"}
{"is":"entered","at":1577836820.004697,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (21, 18, '{"is":"vacated","at":1577836820.004994,"bids":[5]}');
INSERT INTO saga.writes VALUES (19, 10, '{"is":"vacated","at":1577836820.0050077,"bids":[4]}');
INSERT INTO saga.writes VALUES (22, 8, '{"is":"told","at":1577836820.002258,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.1","bids":[8]}');
INSERT INTO saga.writes VALUES (26, 6, '{"is":"release","at":1577836820.0125282}');
INSERT INTO saga.writes VALUES (28, 0, '{"is":"head","at":1577836820.0189786,"name":"locks","version":"1","args":"{\"waits\":false}","format":2}
{"is":"claim","at":1577836820.0189786,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836820.0191312,"position":"0","name":"lock","args":"{\"keys\": [\"dock\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836820.0191312,"position":"0","keys":["a864ed013d128c9c908c18a4c1c8e871"]}');
INSERT INTO saga.writes VALUES (27, 1, '{"is":"queued","at":1577836820.0202687,"key":"a864ed013d128c9c908c18a4c1c8e871","saga":"waits for a lock","bid":4}');
INSERT INTO saga.writes VALUES (26, 7, '{"is":"granted","at":1577836820.021766,"key":"a864ed013d128c9c908c18a4c1c8e871","bids":[4]}');
INSERT INTO saga.writes VALUES (22, 9, '{"is":"left","at":1577836820.250718,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (27, 2, '{"is":"told","at":1577836820.2509968,"key":"a864ed013d128c9c908c18a4c1c8e871","saga":"holds a lock","bids":[4]}');
INSERT INTO saga.writes VALUES (25, 7, '{"is":"awaited","at":1577836820.9909081,"by":"lends#1.0.0","wants_report":true}');
INSERT INTO saga.writes VALUES (23, 10, '{"is":"heard","at":1577836820.9908988,"by":"1.0.0","id":"lends#1.0.0/0","state":"running"}');
INSERT INTO saga.writes VALUES (23, 11, '{"is":"release","at":1577836821.0060115}');
INSERT INTO saga.writes VALUES (28, 4, '{"is":"release","at":1577836821.0244558}');
INSERT INTO saga.writes VALUES (29, 0, '{"is":"head","at":1577836821.0308208,"name":"crosses","version":"1","args":"{\"one\":\"x\",\"other\":\"y\"}","format":2}
{"is":"claim","at":1577836821.0308208,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836821.0309482,"position":"0","name":"lock","args":"{\"keys\": [\"x\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836821.0309482,"position":"0","keys":["2d711642b726b04401627ca9fbac32f5"]}');
INSERT INTO saga.writes VALUES (30, 0, '{"is":"queued","at":1577836821.0341716,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (29, 4, '{"is":"done","at":1577836821.0352328,"position":"0"}
{"is":"entered","at":1577836821.0353224,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (29, 6, '{"is":"release","at":1577836821.042738}');
INSERT INTO saga.writes VALUES (31, 0, '{"is":"head","at":1577836821.0506017,"name":"crosses","version":"1","args":"{\"one\":\"y\",\"other\":\"x\"}","format":2}
{"is":"claim","at":1577836821.0506017,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836821.0507913,"position":"0","name":"lock","args":"{\"keys\": [\"y\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836821.0507913,"position":"0","keys":["a1fce4363854ff888cff4b8e7875d600"]}');
INSERT INTO saga.writes VALUES (32, 0, '{"is":"queued","at":1577836821.0543544,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (31, 4, '{"is":"done","at":1577836821.0552797,"position":"0"}
{"is":"entered","at":1577836821.0553453,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (31, 6, '{"is":"release","at":1577836821.062386}');
INSERT INTO saga.writes VALUES (29, 7, '{"is":"signal","at":1577836821.0720346,"name":"first","key":"016f5e673a4e5c0fa1cf2ea1fa08da7a","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (31, 7, '{"is":"signal","at":1577836821.0769675,"name":"first","key":"016f5e673a51ac4a14dec0792ff3dd1d","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (29, 8, '{"is":"claim","at":1577836821.0818179,"node":"writer/0b371f6112a9","epoch":2}');
INSERT INTO saga.writes VALUES (29, 9, '{"is":"done","at":1577836821.0833366,"position":"1","result":"null","signals":["016f5e673a4e5c0fa1cf2ea1fa08da7a"]}
{"is":"entered","at":1577836821.0834026,"position":"2","name":"lock","args":"{\"keys\": [\"y\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836821.0834026,"position":"2","keys":["a1fce4363854ff888cff4b8e7875d600"]}');
INSERT INTO saga.writes VALUES (32, 1, '{"is":"queued","at":1577836821.0846984,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"won a deadlock","bid":12}');
INSERT INTO saga.writes VALUES (31, 8, '{"is":"claim","at":1577836821.08724,"node":"writer/0b371f6112a9","epoch":2}
{"is":"granted","at":1577836821.0856342,"key":"a1fce4363854ff888cff4b8e7875d600","bids":[4]}');
INSERT INTO saga.writes VALUES (31, 10, '{"is":"done","at":1577836821.0885715,"position":"1","result":"null","signals":["016f5e673a51ac4a14dec0792ff3dd1d"]}
{"is":"entered","at":1577836821.0886345,"position":"2","name":"lock","args":"{\"keys\": [\"x\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836821.0886345,"position":"2","keys":["2d711642b726b04401627ca9fbac32f5"]}');
INSERT INTO saga.writes VALUES (30, 1, '{"is":"queued","at":1577836821.0903707,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":13}');
INSERT INTO saga.writes VALUES (29, 12, '{"is":"granted","at":1577836821.09165,"key":"2d711642b726b04401627ca9fbac32f5","bids":[4]}');
INSERT INTO saga.writes VALUES (32, 2, '{"is":"told","at":1577836821.2507913,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bids":[4]}');
INSERT INTO saga.writes VALUES (30, 2, '{"is":"told","at":1577836821.2508023,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bids":[4]}');
INSERT INTO saga.writes VALUES (31, 13, '{"is":"deadlocked","at":1577836821.264415,"bid":13,"cycle":["''lost a deadlock''","''won a deadlock''","''lost a deadlock''"]}
{"is":"unwound","at":1577836821.2644472,"position":"2"}
{"is":"failed","at":1577836821.2644472,"position":"2","error":"{\"classes\":[\"builtins:TimeoutError\",\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\",\"args\":[\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\"],\"about\":{}}"}');
INSERT INTO saga.writes VALUES (30, 3, '{"is":"left","at":1577836821.265896,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":13}');
INSERT INTO saga.writes VALUES (31, 16, '{"is":"abort","at":1577836821.2661147,"error":"{\"classes\":[\"builtins:TimeoutError\",\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\",\"args\":[\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\"],\"about\":{},\"near\":[\"builtins:TimeoutError\"]}","where":"lock() (position 2)"}
{"is":"end","at":1577836821.2662969,"state":"failed"}');
INSERT INTO saga.writes VALUES (30, 4, '{"is":"left","at":1577836821.2674325,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":13}');
INSERT INTO saga.writes VALUES (32, 3, '{"is":"left","at":1577836821.2674325,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (29, 13, '{"is":"granted","at":1577836821.2690587,"key":"a1fce4363854ff888cff4b8e7875d600","bids":[12]}
{"is":"done","at":1577836821.2691898,"position":"2"}
{"is":"end","at":1577836821.2693012,"state":"done","result":"\"y\""}');
INSERT INTO saga.writes VALUES (30, 5, '{"is":"left","at":1577836821.2703667,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (32, 4, '{"is":"left","at":1577836821.2703667,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"won a deadlock","bid":12}');
INSERT INTO saga.writes VALUES (33, 0, '{"is":"head","at":1577836821.2790284,"name":"adopts","version":"1","args":"{\"names\":[\"refuses\"]}","format":2}
{"is":"claim","at":1577836821.2790284,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836821.2793243,"position":"0","name":"chain","args":"{\"names\":[\"refuses\"]}","undo":"undo","undo_args":"{\"name\":\"child\"}","function":"tests.formats.depot:Depot.chain","undo_function":"tests.formats.depot:Depot.undo","child":"await"}');
INSERT INTO saga.writes VALUES (33, 3, '{"is":"called","at":1577836821.2806118,"by":"0","id":"child failed#0/0","name":"chain","version":"1","args":"\"await:cbceb4edb3ee1c1aa71b:cbceb4edb3ee1c1aa71b:cbceb4edb3ee1c1aa71b\""}');
INSERT INTO saga.writes VALUES (34, 0, '{"is":"head","at":1577836821.2805216,"name":"chain","version":"1","args":"{\"names\":[\"refuses\"]}","format":2,"called_by":"child failed#0","namespace":"adopts"}
{"is":"claim","at":1577836821.2805216,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836821.2818508,"position":"0","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (34, 3, '{"is":"failed","at":1577836821.2830043,"position":"0","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836821.2830043,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 0)"}
{"is":"end","at":1577836821.2832243,"state":"failed"}');
INSERT INTO saga.writes VALUES (33, 4, '{"is":"heard","at":1577836821.284179,"by":"0","id":"child failed#0/0","state":"failed"}');
INSERT INTO saga.writes VALUES (33, 5, '{"is":"failed","at":1577836821.2853396,"position":"0","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"notes\":[\"Saga chain (''child failed#0/0'') failed in step do (position 0). That saga is undone.\"],\"cause\":{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]},\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836821.2853396,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"notes\":[\"Saga chain (''child failed#0/0'') failed in step do (position 0). That saga is undone.\"],\"cause\":{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]},\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step chain (position 0)"}
{"is":"end","at":1577836821.2856252,"state":"failed"}');
INSERT INTO saga.writes VALUES (35, 0, '{"is":"head","at":1577836821.2889278,"name":"detaches","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836821.2889278,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836821.2891333,"position":"0","name":"chain","args":"{\"names\":[\"a\"]}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.chain","child":"start"}');
INSERT INTO saga.writes VALUES (35, 3, '{"is":"called","at":1577836821.290295,"by":"0","id":"detached#0/0","name":"chain","version":"1","args":"\"start:76b6ce8cff78a2c7af50:76b6ce8cff78a2c7af50:76b6ce8cff78a2c7af50\"","how":"start"}');
INSERT INTO saga.writes VALUES (36, 0, '{"is":"head","at":1577836821.2902303,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"called_by":"detached#0","detached":true,"namespace":"detaches"}
{"is":"claim","at":1577836821.2902303,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836821.2915568,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (35, 4, '{"is":"done","at":1577836821.292491,"position":"0","result":"\"detached#0/0\""}
{"is":"end","at":1577836821.292575,"state":"done","result":"\"detached#0/0\""}');
INSERT INTO saga.writes VALUES (36, 3, '{"is":"done","at":1577836821.2925935,"position":"0","result":"\"did a\""}
{"is":"end","at":1577836821.292656,"state":"done","result":"[\"did a\"]"}');
INSERT INTO saga.writes VALUES (37, 0, '{"is":"head","at":1577836821.299571,"name":"adopts","version":"1","args":"{\"names\":[\"hangs\"]}","format":2,"tags":{"a":"c"}}
{"is":"claim","at":1577836821.299571,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836821.2998285,"position":"0","name":"chain","args":"{\"names\":[\"hangs\"]}","undo":"undo","undo_args":"{\"name\":\"child\"}","function":"tests.formats.depot:Depot.chain","undo_function":"tests.formats.depot:Depot.undo","child":"await"}');
INSERT INTO saga.writes VALUES (37, 3, '{"is":"called","at":1577836821.3012238,"by":"0","id":"child runs#0/0","name":"chain","version":"1","args":"\"await:01ee9b770beb37b5255d:01ee9b770beb37b5255d:01ee9b770beb37b5255d\""}');
INSERT INTO saga.writes VALUES (38, 0, '{"is":"head","at":1577836821.301026,"name":"chain","version":"1","args":"{\"names\":[\"hangs\"]}","format":2,"called_by":"child runs#0","tags":{"a":"c"},"namespace":"adopts"}
{"is":"claim","at":1577836821.301026,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836821.302255,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (39, 0, '{"is":"head","at":1577836821.3062856,"name":"adopts","version":"1","args":"{\"names\":[\"hangs\"]}","format":2}
{"is":"claim","at":1577836821.3062856,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836821.306508,"position":"0","name":"chain","args":"{\"names\":[\"hangs\"]}","undo":"undo","undo_args":"{\"name\":\"child\"}","function":"tests.formats.depot:Depot.chain","undo_function":"tests.formats.depot:Depot.undo","child":"await"}');
INSERT INTO saga.writes VALUES (39, 3, '{"is":"called","at":1577836821.307852,"by":"0","id":"child cancelled#0/0","name":"chain","version":"1","args":"\"await:a2f001aeca5f0be33101:a2f001aeca5f0be33101:a2f001aeca5f0be33101\""}');
INSERT INTO saga.writes VALUES (40, 0, '{"is":"head","at":1577836821.3077495,"name":"chain","version":"1","args":"{\"names\":[\"hangs\"]}","format":2,"called_by":"child cancelled#0","namespace":"adopts"}
{"is":"claim","at":1577836821.3077495,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836821.3097835,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (39, 4, '{"is":"marker","at":1577836821.318009,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (40, 3, '{"is":"marker","at":1577836821.3193176,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (40, 4, '{"is":"awaited","at":1577836821.3206284,"by":"child cancelled#0","wants_report":true}');
INSERT INTO saga.writes VALUES (39, 5, '{"is":"heard","at":1577836821.320623,"by":"0","id":"child cancelled#0/0","state":"stopping"}');
INSERT INTO saga.writes VALUES (32, 5, '{"is":"left","at":1577836821.50101,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"won a deadlock","bid":12}');
INSERT INTO saga.writes VALUES (30, 6, '{"is":"left","at":1577836821.50101,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bid":4}
{"is":"left","at":1577836821.501144,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":13}');
INSERT INTO saga.writes VALUES (29, 16, '{"is":"vacated","at":1577836821.505356,"bids":[4,12]}');
INSERT INTO saga.writes VALUES (31, 18, '{"is":"vacated","at":1577836821.5053794,"bids":[13]}');
INSERT INTO saga.writes VALUES (32, 6, '{"is":"left","at":1577836821.5063393,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (32, 7, '{"is":"left","at":1577836821.7504158,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (31, 19, '{"is":"vacated","at":1577836821.7537918,"bids":[4]}');
INSERT INTO saga.writes VALUES (40, 5, '{"is":"stopped","at":1577836821.8212895,"position":"0","called":true}
{"is":"abort","at":1577836821.8212895}
{"is":"undoing","at":1577836821.8214383,"position":"0"}');
INSERT INTO saga.writes VALUES (40, 8, '{"is":"undone","at":1577836821.823349,"position":"0"}
{"is":"end","at":1577836821.82337,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (39, 6, '{"is":"heard","at":1577836821.8258343,"by":"0","id":"child cancelled#0/0","state":"cancelled"}
{"is":"stopped","at":1577836821.8259127,"position":"0","called":true}
{"is":"abort","at":1577836821.8259127}
{"is":"end","at":1577836821.8260293,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (40, 10, '{"is":"reported","at":1577836821.8269775}');
INSERT INTO saga.writes VALUES (41, 0, '{"is":"head","at":1577836821.8302968,"name":"watches","version":"1","args":"{\"saga_id\":\"holds a lock\"}","format":2}
{"is":"claim","at":1577836821.8302968,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836821.8304691,"position":"0","name":"watch","args":"{\"saga_id\":\"holds a lock\"}","undo_args":"{}","function":"tests.formats.depot:Depot.watch"}');
INSERT INTO saga.writes VALUES (41, 3, '{"is":"called","at":1577836821.8315403,"by":"0","id":"holds a lock","name":"","version":"","args":"\"join:8875cbdd4f72295bd734:\"","how":"join"}');
INSERT INTO saga.writes VALUES (26, 8, '{"is":"awaited","at":1577836821.834,"by":"stopped watching#0","in_its_place":true}');
INSERT INTO saga.writes VALUES (41, 4, '{"is":"marker","at":1577836821.8402517,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (41, 5, '{"is":"heard","at":1577836821.8413696,"by":"0","id":"holds a lock","state":"left","own":false}');
INSERT INTO saga.writes VALUES (38, 3, '{"is":"awaited","at":1577836822.302371,"by":"child runs#0","wants_report":true}');
INSERT INTO saga.writes VALUES (37, 4, '{"is":"heard","at":1577836822.3023655,"by":"0","id":"child runs#0/0","state":"running"}');
INSERT INTO saga.writes VALUES (37, 5, '{"is":"release","at":1577836822.3108406}');
INSERT INTO saga.writes VALUES (41, 6, '{"is":"stopped","at":1577836822.3419833,"position":"0","called":true}
{"is":"abort","at":1577836822.3419833}
{"is":"end","at":1577836822.3421984,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (42, 0, '{"is":"head","at":1577836822.3470657,"name":"fickle","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836822.3470657,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836822.3473263,"position":"0","name":"call_a_child_only_once","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.call_a_child_only_once"}');
INSERT INTO saga.writes VALUES (42, 3, '{"is":"called","at":1577836822.349194,"by":"0","id":"stuck on a child#0/0","name":"chain","version":"1","args":"\"await:9c29d7d696988e3df523:3b5abe228aa666534dc6:3b5abe228aa666534dc6\""}');
INSERT INTO saga.writes VALUES (43, 0, '{"is":"head","at":1577836822.3489628,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"called_by":"stuck on a child#0","awaited":true,"settles":true,"namespace":"fickle"}
{"is":"claim","at":1577836822.3489628,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836822.3505988,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (43, 3, '{"is":"done","at":1577836822.3515337,"position":"0","result":"\"did a\""}
{"is":"end","at":1577836822.3516147,"state":"done","result":"[\"did a\"]"}');
INSERT INTO saga.writes VALUES (42, 4, '{"is":"heard","at":1577836822.3524265,"by":"0","id":"stuck on a child#0/0","state":"done"}');
INSERT INTO saga.writes VALUES (42, 5, '{"is":"erred","at":1577836822.3533947,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577838684.1003897}
{"is":"stuck","at":1577836822.3533947,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (42, 7, '{"is":"retried","at":1577836822.3592415}
{"is":"again","at":1577836822.359283,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (42, 9, '{"is":"erred","at":1577836822.3605244,"position":"0","error":"{\"classes\":[\"saga.errors:DefinitionError\",\"saga.errors:SagaError\",\"builtins:Exception\"],\"message\":\"it returned without calling the saga chain (''stuck on a child#0/0'') as an earlier attempt did, so it may have done that work twice. Have each attempt call the same sagas with the same arguments\",\"args\":[\"it returned without calling the saga chain (''stuck on a child#0/0'') as an earlier attempt did, so it may have done that work twice. Have each attempt call the same sagas with the same arguments\"],\"attributes\":{\"saga_id\":null},\"about\":{\"saga.errors:DefinitionError\":{\"written\":true},\"saga.errors:SagaError\":{\"written\":true}}}"}
{"is":"stuck","at":1577836822.3605244,"cause":"child","why":"\"it returned without calling the saga chain (''stuck on a child#0/0'') as an earlier attempt did, so it may have done that work twice. Have each attempt call the same sagas with the same arguments\"","position":"0"}');
INSERT INTO saga.writes VALUES (44, 0, '{"is":"head","at":1577836822.369077,"name":"circles","version":"1","args":"{\"other\":\"stuck in a circle\"}","format":2}
{"is":"claim","at":1577836822.369077,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836822.3692286,"position":"0","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (42, 11, '{"is":"release","at":1577836822.3737261}');
INSERT INTO saga.writes VALUES (44, 3, '{"is":"release","at":1577836822.373744}');
INSERT INTO saga.writes VALUES (45, 0, '{"is":"head","at":1577836822.3782551,"name":"circles","version":"1","args":"{\"other\":\"in a circle\"}","format":2}
{"is":"claim","at":1577836822.3782551,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836822.3783648,"position":"0","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (45, 3, '{"is":"release","at":1577836822.3826149}');
INSERT INTO saga.writes VALUES (44, 4, '{"is":"signal","at":1577836822.3885179,"name":"first","key":"016f5e673f733f3918112b4a62df7108","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (45, 4, '{"is":"signal","at":1577836822.3926377,"name":"first","key":"016f5e673f75737c9562b3160ed76081","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (44, 5, '{"is":"claim","at":1577836822.396578,"node":"writer/0b371f6112a9","epoch":2}');
INSERT INTO saga.writes VALUES (44, 6, '{"is":"done","at":1577836822.3980095,"position":"0","result":"null","signals":["016f5e673f733f3918112b4a62df7108"]}
{"is":"entered","at":1577836822.3981667,"position":"1","name":"watch","args":"{\"saga_id\":\"stuck in a circle\"}","undo_args":"{}","function":"tests.formats.depot:Depot.watch"}');
INSERT INTO saga.writes VALUES (44, 8, '{"is":"called","at":1577836822.3991954,"by":"1","id":"stuck in a circle","name":"","version":"","args":"\"join:ee89f96a9496e4061e96:\"","how":"join"}');
INSERT INTO saga.writes VALUES (45, 5, '{"is":"claim","at":1577836822.4010289,"node":"writer/0b371f6112a9","epoch":2}
{"is":"awaited","at":1577836822.4010816,"by":"in a circle#1","in_its_place":true}');
INSERT INTO saga.writes VALUES (45, 7, '{"is":"done","at":1577836822.4024236,"position":"0","result":"null","signals":["016f5e673f75737c9562b3160ed76081"]}
{"is":"entered","at":1577836822.4025075,"position":"1","name":"watch","args":"{\"saga_id\":\"in a circle\"}","undo_args":"{}","function":"tests.formats.depot:Depot.watch"}');
INSERT INTO saga.writes VALUES (45, 9, '{"is":"called","at":1577836822.4035265,"by":"1","id":"in a circle","name":"","version":"","args":"\"join:c6f87a1601dc7584db7c:\"","how":"join"}');
INSERT INTO saga.writes VALUES (44, 9, '{"is":"awaited","at":1577836822.40486,"by":"stuck in a circle#1","in_its_place":true}');
INSERT INTO saga.writes VALUES (45, 10, '{"is":"stuck","at":1577836822.4113793,"cause":"waiting","why":"\"it would wait for ever: ''stuck in a circle'' waits for ''in a circle'' waits for ''stuck in a circle''. Cancel one\"","position":"1"}');
INSERT INTO saga.writes VALUES (46, 0, '{"is":"head","at":1577836822.4140272,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo hangs\"]}","format":2}
{"is":"claim","at":1577836822.4140272,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836822.4142723,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (46, 3, '{"is":"done","at":1577836822.4156058,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836822.415774,"position":"1","name":"do","args":"{\"name\":\"undo hangs\"}","undo":"undo","undo_args":"{\"name\":\"undo hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (46, 5, '{"is":"done","at":1577836822.416751,"position":"1","result":"\"did undo hangs\""}
{"is":"end","at":1577836822.4168348,"state":"done","result":"[\"did a\",\"did undo hangs\"]"}');
INSERT INTO saga.writes VALUES (46, 7, '{"is":"reversed","at":1577836822.4294102,"by":"reversed#reversal"}');
INSERT INTO saga.writes VALUES (47, 0, '{"is":"head","at":1577836822.4271472,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo hangs\"]}","format":2}
{"is":"entered","at":1577836822.4142723,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"done","at":1577836822.4156058,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836822.415774,"position":"1","name":"do","args":"{\"name\":\"undo hangs\"}","undo":"undo","undo_args":"{\"name\":\"undo hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"done","at":1577836822.416751,"position":"1","result":"\"did undo hangs\""}
{"is":"reversal","at":1577836822.4271472,"of":"reversed","args":"{}","result":"[]"}');
INSERT INTO saga.writes VALUES (47, 6, '{"is":"claim","at":1577836822.433692,"node":"writer/0b371f6112a9","epoch":1}');
INSERT INTO saga.writes VALUES (47, 7, '{"is":"undoing","at":1577836822.4349988,"position":"1"}');
INSERT INTO saga.writes VALUES (49, 0, '{"is":"carried","at":1577836822.4665167,"length":1,"records":[{"is":"head","at":1577836822.4392626,"name":"rounds","version":"1","args":"{\"left\":2}","format":2},{"is":"claim","at":1577836822.4392626,"node":"writer/0b371f6112a9","epoch":1},{"is":"entered","at":1577836822.439456,"position":"0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"},{"is":"published","at":1577836822.439456,"name":"left","value":"2"},{"is":"done","at":1577836822.439456,"position":"0"},{"is":"entered","at":1577836822.4406476,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"},{"is":"release","at":1577836822.4482987},{"is":"signal","at":1577836822.4575057,"name":"first","key":"mail-1","value":"\"a\""},{"is":"claim","at":1577836822.4639595,"node":"writer/0b371f6112a9","epoch":2},{"is":"done","at":1577836822.4649975,"position":"1","result":"\"a\"","signals":["mail-1"]},{"is":"entered","at":1577836822.4652195,"position":"2","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do"},{"is":"done","at":1577836822.4663951,"position":"2","result":"\"did a\""},{"is":"end","at":1577836822.4665167,"state":"done"}],"round_of":"in round 2"}');
INSERT INTO saga.writes VALUES (48, 13, '{"is":"carried","at":1577836822.4709685,"length":14,"records":[{"is":"head","at":1577836822.4392626,"name":"rounds","version":"1","args":"{\"left\":2}","format":2},{"is":"continued","at":1577836822.4665167,"round":2,"name":"rounds","version":"1","args":"{\"left\":1}"},{"is":"published","at":1577836822.439456,"name":"left","value":"2"}],"epoch":2,"signal_keys":[["first","mail-1",1577836822.4575057]],"passed_over":[]}');
INSERT INTO saga.writes VALUES (50, 0, '{"is":"head","at":1577836822.4751575,"name":"rounds","version":"1","args":"{\"left\":2}","format":2}
{"is":"claim","at":1577836822.4751575,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836822.4753067,"position":"0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"}
{"is":"published","at":1577836822.4753067,"name":"left","value":"2"}
{"is":"done","at":1577836822.4753067,"position":"0"}');
INSERT INTO saga.writes VALUES (50, 5, '{"is":"entered","at":1577836822.47664,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (48, 14, '{"is":"claim","at":1577836822.477193,"node":"writer/0b371f6112a9","epoch":3}');
INSERT INTO saga.writes VALUES (48, 15, '{"is":"entered","at":1577836822.4786997,"position":"2:0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"}
{"is":"published","at":1577836822.4786997,"name":"left","value":"1"}
{"is":"done","at":1577836822.4786997,"position":"2:0"}');
INSERT INTO saga.writes VALUES (48, 18, '{"is":"entered","at":1577836822.4795575,"position":"2:1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (50, 6, '{"is":"release","at":1577836822.4843714}');
INSERT INTO saga.writes VALUES (48, 19, '{"is":"release","at":1577836822.4872963}');
INSERT INTO saga.writes VALUES (50, 7, '{"is":"signal","at":1577836822.4928794,"name":"first","key":"016f5e673fdb8300009d346eecb57cf1","value":"\"hangs\"","drawn":true}');
INSERT INTO saga.writes VALUES (50, 8, '{"is":"claim","at":1577836822.4983544,"node":"writer/0b371f6112a9","epoch":2}');
INSERT INTO saga.writes VALUES (50, 9, '{"is":"done","at":1577836822.499327,"position":"1","result":"\"hangs\"","signals":["016f5e673fdb8300009d346eecb57cf1"]}
{"is":"entered","at":1577836822.4994538,"position":"2","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (50, 11, '{"is":"latecancel","at":1577836822.5054064}');
INSERT INTO saga.writes VALUES (62, 0, '{"is":"head","at":1577836823.273906,"name":"slow","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836823.273906,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836823.2740993,"position":"0","name":"answer_late","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.answer_late"}');
INSERT INTO saga.writes VALUES (51, 0, '{"is":"head","at":1577836822.506429,"name":"races","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836822.506429,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836822.5067286,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836822.5067286,"position":"0.1.0","name":"receive","args":"{}","mode":"builtin","signal":"third"}');
INSERT INTO saga.writes VALUES (51, 4, '{"is":"done","at":1577836822.5077896,"position":"0.0.0","result":"\"did a\""}
{"is":"entered","at":1577836822.5078452,"position":"0.0.1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (51, 6, '{"is":"release","at":1577836822.51507}');
INSERT INTO saga.writes VALUES (51, 7, '{"is":"signal","at":1577836822.5239475,"name":"first","key":"016f5e673ffa9f9329aeb141ac39a7d5","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (51, 8, '{"is":"claim","at":1577836822.530422,"node":"writer/0b371f6112a9","epoch":2}');
INSERT INTO saga.writes VALUES (51, 9, '{"is":"done","at":1577836822.5316863,"position":"0.0.1","result":"\"one\"","signals":["016f5e673ffa9f9329aeb141ac39a7d5"]}');
INSERT INTO saga.writes VALUES (51, 10, '{"is":"entered","at":1577836822.5325778,"position":"0.0.2","name":"receive","args":"{}","mode":"builtin","signal":"second"}');
INSERT INTO saga.writes VALUES (51, 11, '{"is":"release","at":1577836822.544693}');
INSERT INTO saga.writes VALUES (52, 0, '{"is":"head","at":1577836822.5469508,"name":"races","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836822.5469508,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836822.5472312,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836822.5472312,"position":"0.1.0","name":"receive","args":"{}","mode":"builtin","signal":"third"}');
INSERT INTO saga.writes VALUES (52, 4, '{"is":"done","at":1577836822.5481727,"position":"0.0.0","result":"\"did a\""}
{"is":"entered","at":1577836822.548222,"position":"0.0.1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (52, 6, '{"is":"release","at":1577836822.555204}');
INSERT INTO saga.writes VALUES (52, 7, '{"is":"signal","at":1577836822.5637774,"name":"first","key":"016f5e674022faae5c09633bc72d76f0","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (52, 8, '{"is":"claim","at":1577836822.5699162,"node":"writer/0b371f6112a9","epoch":2}');
INSERT INTO saga.writes VALUES (52, 9, '{"is":"done","at":1577836822.5711744,"position":"0.0.1","result":"\"one\"","signals":["016f5e674022faae5c09633bc72d76f0"]}');
INSERT INTO saga.writes VALUES (52, 10, '{"is":"entered","at":1577836822.5721922,"position":"0.0.2","name":"receive","args":"{}","mode":"builtin","signal":"second"}');
INSERT INTO saga.writes VALUES (52, 11, '{"is":"release","at":1577836822.5847118}');
INSERT INTO saga.writes VALUES (52, 12, '{"is":"signal","at":1577836822.5889072,"name":"third","key":"016f5e67403b455e9913ff2087453255","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (52, 13, '{"is":"claim","at":1577836822.5955925,"node":"writer/0b371f6112a9","epoch":3}');
INSERT INTO saga.writes VALUES (52, 14, '{"is":"done","at":1577836822.5970058,"position":"0.1.0","result":"null","signals":["016f5e67403b455e9913ff2087453255"]}');
INSERT INTO saga.writes VALUES (52, 15, '{"is":"stopped","at":1577836822.598021,"position":"0.0.2"}
{"is":"undoing","at":1577836822.5982208,"position":"0.0.0"}');
INSERT INTO saga.writes VALUES (52, 17, '{"is":"undone","at":1577836822.5993304,"position":"0.0.0"}
{"is":"unwound","at":1577836822.5993304,"position":"0.0"}
{"is":"entered","at":1577836822.5993717,"position":"0","name":"first","mode":"builtin"}
{"is":"unread","at":1577836822.5993717,"position":"0.0.1"}
{"is":"done","at":1577836822.5993717,"position":"0","result":"1"}');
INSERT INTO saga.writes VALUES (52, 22, '{"is":"entered","at":1577836822.6004395,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"fourth"}');
INSERT INTO saga.writes VALUES (52, 23, '{"is":"release","at":1577836822.6249437}');
INSERT INTO saga.writes VALUES (53, 0, '{"is":"head","at":1577836822.6281183,"name":"paced","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836822.6281183,"node":"writer/0b371f6112a9","epoch":1}');
INSERT INTO saga.writes VALUES (54, 0, '{"is":"paced","at":1577836822.6317167,"count":1,"until":1577836823.6317167}');
INSERT INTO saga.writes VALUES (53, 2, '{"is":"entered","at":1577836822.632802,"position":"0","name":"do_daily","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.do_daily"}');
INSERT INTO saga.writes VALUES (53, 3, '{"is":"done","at":1577836822.633823,"position":"0","result":"null"}');
INSERT INTO saga.writes VALUES (54, 1, '{"is":"paced","at":1577836822.6348212,"count":1,"line":1578009624.6317167}');
INSERT INTO saga.writes VALUES (53, 4, '{"is":"booked","at":1577836822.635644,"position":"1","name":"do_daily","until":1577923223.6317167,"ledger":"$saga/rates/8bd30c3e44df7e5610da10921f5f62a7","gap":86400.0}');
INSERT INTO saga.writes VALUES (53, 5, '{"is":"release","at":1577836822.6392832,"wake":1577923223.6317167}');
INSERT INTO saga.writes VALUES (55, 0, '{"is":"head","at":1577836822.6392415,"name":"hurried","version":"1","args":"{\"seconds\":0.5}","format":2}
{"is":"claim","at":1577836822.6392415,"node":"writer/0b371f6112a9","epoch":1}
{"is":"deadline","at":1577836822.6393073,"position":"0","due":1577836823.1393073}
{"is":"entered","at":1577836822.6395392,"position":"0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (55, 4, '{"is":"done","at":1577836822.6411722,"position":"0.0","result":"\"did a\""}
{"is":"entered","at":1577836822.6412542,"position":"0.1","name":"sleep","args":"{}","mode":"builtin","wake":1578009622.6412542}');
INSERT INTO saga.writes VALUES (55, 6, '{"is":"expired","at":1577836823.1394732,"position":"0"}
{"is":"stopped","at":1577836823.1394732,"position":"0.1"}
{"is":"undoing","at":1577836823.1397383,"position":"0.0"}');
INSERT INTO saga.writes VALUES (55, 9, '{"is":"undone","at":1577836823.1419895,"position":"0.0"}
{"is":"unwound","at":1577836823.1419895,"position":"0"}
{"is":"end","at":1577836823.1420865,"state":"done","result":"\"too long\""}');
INSERT INTO saga.writes VALUES (56, 0, '{"is":"head","at":1577836823.1477606,"name":"hurried","version":"1","args":"{\"seconds\":86400}","format":2}
{"is":"claim","at":1577836823.1477606,"node":"writer/0b371f6112a9","epoch":1}
{"is":"deadline","at":1577836823.1478267,"position":"0","due":1577923223.1478267}
{"is":"entered","at":1577836823.14809,"position":"0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (56, 4, '{"is":"done","at":1577836823.1492834,"position":"0.0","result":"\"did a\""}
{"is":"entered","at":1577836823.1493433,"position":"0.1","name":"sleep","args":"{}","mode":"builtin","wake":1578009623.1493433}');
INSERT INTO saga.writes VALUES (56, 6, '{"is":"release","at":1577836823.1568255,"wake":1577923223.1478267}');
INSERT INTO saga.writes VALUES (57, 0, '{"is":"head","at":1577836823.164814,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"starts":1577923200.0}');
INSERT INTO saga.writes VALUES (75, 3, '{"is":"done","at":1577836824.049685,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836824.0497568,"position":"1","name":"do","args":"{\"name\":\"pivot\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (58, 0, '{"is":"head","at":1577836823.1676457,"name":"packs","version":"1","args":"{\"crate\":{\"at\":{\"$tuple\":[1,2],\"$fields\":\"x y\",\"$class\":\"Point\"},\"path\":{\"$serialized\":\"/a\",\"$class\":\"PurePosixPath\"},\"recent\":{\"$value\":[1],\"$with\":null,\"$class\":\"deque\"},\"$hidden\":{\"_opened\":true},\"$extra\":{\"colour\":\"red\"},\"$class\":\"Crate\"}}","format":2}
{"is":"claim","at":1577836823.1676457,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836823.1692822,"position":"0","name":"stamp","args":"{\"label\":{\"id\":{\"$uuid\":\"2adfb439-a26e-4fae-8c73-024a4f1a8304\"},\"$class\":\"Label\"},\"resources\":[{\"$resource\":\"type\"}],\"password\":\"**********\",\"$derived\":{\"name\":\"5d8d2fe826efcb2a\"},\"$defaults\":{\"copies\":2}}","undo":"<lambda>","undo_args":"{\"$closure\":{\"name\":\"5d8d2fe826efcb2a\"},\"$literals\":{\"0\":[\"1\"]}}","function":"tests.formats.depot:stamp","undo_function":"tests.formats.depot:Depot.packs.<locals>.<lambda>(undo name self)"}');
INSERT INTO saga.writes VALUES (58, 3, '{"is":"done","at":1577836823.170625,"position":"0","result":"null"}
{"is":"entered","at":1577836823.1710417,"position":"1","name":"decline_for_a_reason","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.decline_for_a_reason"}');
INSERT INTO saga.writes VALUES (58, 5, '{"is":"failed","at":1577836823.1728442,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"no\",\"args\":[\"no\"],\"attributes\":{\"reason\":{\"$error\":{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 5\",\"args\":[\"declined: 5\"],\"attributes\":{\"code\":5,\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"tests.formats.shop:Size\"}}}}},\"about\":{\"saga.errors:Refused\":{\"written\":true},\"tests.formats.shop:Declined\":{\"written\":true},\"tests.formats.shop:Size\":{\"written\":true,\"bases\":[\"enum:Enum\"]}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"entered","at":1577836823.1734836,"position":"2","name":"pack","args":"{\"crate\":{\"at\":{\"$tuple\":[1,2],\"$fields\":\"x y\",\"$class\":\"Point\"},\"path\":{\"$serialized\":\"/a\",\"$class\":\"PurePosixPath\"},\"recent\":{\"$value\":[1],\"$with\":null,\"$class\":\"deque\"},\"$hidden\":{\"_opened\":true},\"$extra\":{\"colour\":\"red\"},\"$class\":\"Crate\"}}","undo_args":"{}","function":"tests.formats.depot:Depot.pack"}');
INSERT INTO saga.writes VALUES (58, 7, '{"is":"done","at":1577836823.1747007,"position":"2","result":"{\"at\":{\"$tuple\":[1,2],\"$fields\":\"x y\",\"$class\":\"Point\"},\"path\":{\"$serialized\":\"/a\",\"$class\":\"PurePosixPath\"},\"recent\":{\"$value\":[1],\"$with\":null,\"$class\":\"deque\"},\"$hidden\":{\"_opened\":true},\"$extra\":{\"colour\":\"red\"},\"$class\":\"Crate\"}"}
{"is":"entered","at":1577836823.1748292,"position":"3","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (58, 9, '{"is":"release","at":1577836823.1853821}');
INSERT INTO saga.writes VALUES (59, 0, '{"is":"head","at":1577836823.1943352,"name":"rounds","version":"1","args":"{\"left\":0}","format":2}
{"is":"claim","at":1577836823.1943352,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836823.1945074,"position":"0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"}
{"is":"published","at":1577836823.1945074,"name":"left","value":"0"}
{"is":"done","at":1577836823.1945074,"position":"0"}');
INSERT INTO saga.writes VALUES (59, 5, '{"is":"entered","at":1577836823.195714,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (59, 6, '{"is":"release","at":1577836823.202683}');
INSERT INTO saga.writes VALUES (59, 7, '{"is":"pause","at":1577836823.2114916,"paused":true}');
INSERT INTO saga.writes VALUES (59, 8, '{"is":"signal","at":1577836823.2152796,"name":"first","key":"016f5e6742ac9f8577f3379f5e187663","value":"\"a\"","drawn":true}');
INSERT INTO saga.writes VALUES (59, 9, '{"is":"claim","at":1577836823.2218149,"node":"writer/0b371f6112a9","epoch":2}');
INSERT INTO saga.writes VALUES (59, 10, '{"is":"done","at":1577836823.2230532,"position":"1","result":"\"a\"","signals":["016f5e6742ac9f8577f3379f5e187663"]}');
INSERT INTO saga.writes VALUES (59, 11, '{"is":"withheld","at":1577836823.2352915,"position":"2","name":"do","value":"{\"is\":\"entered\",\"at\":1577836823.2352915,\"position\":\"2\",\"name\":\"do\",\"args\":\"{\\\"name\\\":\\\"a\\\"}\",\"undo_args\":\"{}\",\"mode\":\"pivot\",\"function\":\"tests.formats.depot:Depot.do\"}","pivot":true}
{"is":"release","at":1577836823.2352915}');
INSERT INTO saga.writes VALUES (60, 0, '{"is":"head","at":1577836823.2391884,"name":"unkeyed","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836823.2391884,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836823.239381,"position":"0","name":"post_with_no_key","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.post_with_no_key"}');
INSERT INTO saga.writes VALUES (60, 3, '{"is":"erred","at":1577836823.2415535,"position":"0","error":"{\"classes\":[\"saga.errors:DefinitionError\",\"saga.errors:SagaError\",\"builtins:Exception\"],\"message\":\"POST shop.test/ carried no key, so its outcome is unknown and a repeat would act again. Give the client event_hooks={\\\"request\\\": [send_key]}, or put request_key() where the API takes its key. If the request only reads, send it with extensions=READ_ONLY.\",\"args\":[\"POST shop.test/ carried no key, so its outcome is unknown and a repeat would act again. Give the client event_hooks={\\\"request\\\": [send_key]}, or put request_key() where the API takes its key. If the request only reads, send it with extensions=READ_ONLY.\"],\"attributes\":{\"saga_id\":null},\"about\":{\"saga.errors:DefinitionError\":{\"written\":true},\"saga.errors:SagaError\":{\"written\":true}}}","until":1577836823.3303466}
{"is":"stuck","at":1577836823.2415535,"cause":"unkeyed","why":"\"DefinitionError: POST shop.test/ carried no key, so its outcome is unknown and a repeat would act again. Give the client event_hooks={\\\"request\\\": [send_key]}, or put request_key() where the API takes its key. If the request only reads, send it with extensions=READ_ONLY.\"","position":"0"}');
INSERT INTO saga.writes VALUES (60, 5, '{"is":"release","at":1577836823.248265}');
INSERT INTO saga.writes VALUES (60, 6, '{"is":"resolve","at":1577836823.249922,"answer":"result","position":"0","result":"[\"no\",\"text\"]"}');
INSERT INTO saga.writes VALUES (60, 7, '{"is":"claim","at":1577836823.2592437,"node":"writer/0b371f6112a9","epoch":2}');
INSERT INTO saga.writes VALUES (60, 8, '{"is":"stuck","at":1577836823.2604222,"cause":"misfit","why":"\"The result that was given by hand does not fit, and was dropped. The result of Depot.post_with_no_key: Input should be a valid string. The expected shape is text\"","position":"0"}');
INSERT INTO saga.writes VALUES (61, 0, '{"is":"head","at":1577836823.2632484,"name":"acts","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836823.2632484,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836823.2634437,"position":"0","name":"act_and_fail","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.act_and_fail"}');
INSERT INTO saga.writes VALUES (61, 3, '{"is":"erred","at":1577836823.2658336,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839616.3335698}
{"is":"stuck","at":1577836823.2658336,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}
{"is":"acted","at":1577836823.2658336,"position":"0"}');
INSERT INTO saga.writes VALUES (60, 9, '{"is":"release","at":1577836823.2720075}');
INSERT INTO saga.writes VALUES (62, 3, '{"is":"erred","at":1577836823.275281,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577838806.7742634}
{"is":"stuck","at":1577836823.275281,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (62, 5, '{"is":"retried","at":1577836823.2830076}
{"is":"again","at":1577836823.2830625,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (62, 7, '{"is":"resolve","at":1577836823.289128,"answer":"refused","position":"0"}');
INSERT INTO saga.writes VALUES (62, 8, '{"is":"late","at":1577836823.2926152,"position":"0","result":"\"late\""}
{"is":"stuck","at":1577836823.2926307,"cause":"disputed","why":"\"it was resolved as refused, but an attempt that was in flight then returned, and no undo can take that back. Retry it to go on with that result, or take its effect back by hand and resolve it as refused with a new note\"","position":"0"}');
INSERT INTO saga.writes VALUES (63, 0, '{"is":"head","at":1577836823.3005502,"name":"naps","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836823.3005502,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836823.3006718,"position":"0","name":"now","args":"{}","mode":"builtin"}');
INSERT INTO saga.writes VALUES (63, 3, '{"is":"done","at":1577836823.301618,"position":"0"}
{"is":"entered","at":1577836823.30167,"position":"1","name":"new_id","args":"{}","mode":"builtin"}');
INSERT INTO saga.writes VALUES (63, 5, '{"is":"done","at":1577836823.3025815,"position":"1","result":"\"ec44d811-9620-408b-bf14-9fd89681c44c\""}
{"is":"entered","at":1577836823.3028345,"position":"2","name":"do","args":"{\"name\":\"ec44d811-9620-408b-bf14-9fd89681c44c\"}","undo":"undo","undo_args":"{\"name\":\"ec44d811-9620-408b-bf14-9fd89681c44c\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (63, 7, '{"is":"done","at":1577836823.3040707,"position":"2","result":"\"did ec44d811-9620-408b-bf14-9fd89681c44c\""}
{"is":"entered","at":1577836823.3041415,"position":"3","name":"sleep","args":"{}","mode":"builtin","wake":1577923223.3041415}');
INSERT INTO saga.writes VALUES (62, 10, '{"is":"release","at":1577836823.304857}');
INSERT INTO saga.writes VALUES (63, 9, '{"is":"release","at":1577836823.3146946,"wake":1577923223.3041415}');
INSERT INTO saga.writes VALUES (64, 0, '{"is":"head","at":1577836823.3189156,"name":"waits","version":"1","args":"{}","deadline":1577923223.3189156,"format":2,"own_deadline":true}
{"is":"claim","at":1577836823.3189156,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836823.3192132,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (64, 3, '{"is":"done","at":1577836823.3204715,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836823.3205311,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (64, 5, '{"is":"release","at":1577836823.3269649}');
INSERT INTO saga.writes VALUES (65, 0, '{"is":"head","at":1577836823.3354993,"name":"waits","version":"1","args":"{}","deadline":4731436823.335499,"format":2,"own_deadline":true}
{"is":"claim","at":1577836823.3354993,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836823.3357267,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (65, 3, '{"is":"done","at":1577836823.3372326,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836823.337295,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (65, 5, '{"is":"release","at":1577836823.3438077}');
INSERT INTO saga.writes VALUES (65, 6, '{"is":"signal","at":1577836823.3471014,"name":"first","key":"mail-1","value":"\"one\""}');
INSERT INTO saga.writes VALUES (65, 7, '{"is":"claim","at":1577836823.3530416,"node":"writer/0b371f6112a9","epoch":2}');
INSERT INTO saga.writes VALUES (65, 8, '{"is":"done","at":1577836823.354245,"position":"1","result":"\"one\"","signals":["mail-1"]}
{"is":"entered","at":1577836823.3543253,"position":"2","name":"receive","args":"{}","mode":"builtin","signal":"second"}');
INSERT INTO saga.writes VALUES (65, 10, '{"is":"release","at":1577836823.365312}');
INSERT INTO saga.writes VALUES (66, 0, '{"is":"head","at":1577836823.3707807,"name":"waits","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836823.3707807,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836823.3709888,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (66, 3, '{"is":"done","at":1577836823.372092,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836823.372148,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (66, 5, '{"is":"release","at":1577836823.378355}');
INSERT INTO saga.writes VALUES (66, 6, '{"is":"signal","at":1577836823.3809445,"name":"first","key":"016f5e674353118c0f339d45136969cb","value":"[\"no\",\"text\"]","drawn":true}');
INSERT INTO saga.writes VALUES (66, 7, '{"is":"claim","at":1577836823.3867598,"node":"writer/0b371f6112a9","epoch":2}');
INSERT INTO saga.writes VALUES (66, 8, '{"is":"stuck","at":1577836823.3879054,"cause":"signal","why":"\"The signal ''first'' cannot be loaded: it does not fit str (string_type). Send a value of the expected type. It waits for one that fits.\"","position":"1"}');
INSERT INTO saga.writes VALUES (67, 0, '{"is":"head","at":1577836823.3921406,"name":"posts","version":"1","args":"{\"parcel\":{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}}","format":2}
{"is":"claim","at":1577836823.3921406,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836823.393078,"position":"0","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (75, 5, '{"is":"done","at":1577836824.0505056,"position":"1","result":"\"did pivot\""}
{"is":"entered","at":1577836824.0505688,"position":"2","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (67, 3, '{"is":"done","at":1577836823.3948138,"position":"0","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836823.3954906,"position":"1","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (67, 5, '{"is":"done","at":1577836823.3973324,"position":"1","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836823.3973796,"position":"2","name":"receive","args":"{}","mode":"builtin","signal":"parcel"}');
INSERT INTO saga.writes VALUES (66, 9, '{"is":"release","at":1577836823.398134}');
INSERT INTO saga.writes VALUES (67, 7, '{"is":"release","at":1577836823.405939}');
INSERT INTO saga.writes VALUES (67, 8, '{"is":"signal","at":1577836823.412828,"name":"parcel","key":"016f5e6743739dd2d07d45d00925b464","value":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","drawn":true}');
INSERT INTO saga.writes VALUES (67, 9, '{"is":"claim","at":1577836823.420542,"node":"writer/0b371f6112a9","epoch":2}');
INSERT INTO saga.writes VALUES (67, 10, '{"is":"done","at":1577836823.42359,"position":"2","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","signals":["016f5e6743739dd2d07d45d00925b464"]}
{"is":"entered","at":1577836823.4245262,"position":"3","name":"receive","args":"{}","mode":"builtin","signal":"send"}');
INSERT INTO saga.writes VALUES (67, 12, '{"is":"release","at":1577836823.4384656}');
INSERT INTO saga.writes VALUES (68, 10, '{"is":"done","at":1577836823.474957,"position":"2","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","signals":["016f5e6743a7ef18a9c765f65d3e5516"]}
{"is":"entered","at":1577836823.4757717,"position":"3","name":"receive","args":"{}","mode":"builtin","signal":"send"}');
INSERT INTO saga.writes VALUES (68, 0, '{"is":"head","at":1577836823.4441447,"name":"posts","version":"1","args":"{\"parcel\":{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}}","format":2}
{"is":"claim","at":1577836823.4441447,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836823.4447994,"position":"0","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (68, 3, '{"is":"done","at":1577836823.4469843,"position":"0","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836823.4475214,"position":"1","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (68, 5, '{"is":"done","at":1577836823.449402,"position":"1","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836823.44946,"position":"2","name":"receive","args":"{}","mode":"builtin","signal":"parcel"}');
INSERT INTO saga.writes VALUES (68, 7, '{"is":"release","at":1577836823.457664}');
INSERT INTO saga.writes VALUES (68, 8, '{"is":"signal","at":1577836823.4653344,"name":"parcel","key":"016f5e6743a7ef18a9c765f65d3e5516","value":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","drawn":true}');
INSERT INTO saga.writes VALUES (68, 9, '{"is":"claim","at":1577836823.472172,"node":"writer/0b371f6112a9","epoch":2}');
INSERT INTO saga.writes VALUES (68, 12, '{"is":"release","at":1577836823.4898303}');
INSERT INTO saga.writes VALUES (69, 0, '{"is":"head","at":1577836823.4933019,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo fails\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836823.4933019,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836823.4935286,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (69, 3, '{"is":"done","at":1577836823.494617,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836823.494734,"position":"1","name":"do","args":"{\"name\":\"undo fails\"}","undo":"undo","undo_args":"{\"name\":\"undo fails\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (69, 5, '{"is":"done","at":1577836823.495573,"position":"1","result":"\"did undo fails\""}
{"is":"entered","at":1577836823.4956803,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (69, 7, '{"is":"failed","at":1577836823.496589,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836823.496589,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 2)"}
{"is":"undoing","at":1577836823.496801,"position":"1"}');
INSERT INTO saga.writes VALUES (69, 10, '{"is":"erred","at":1577836823.4978411,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577840009.2049644}
{"is":"stuck","at":1577836823.4978411,"cause":"undo","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (70, 0, '{"is":"head","at":1577836823.503607,"name":"pivots","version":"1","args":"{\"last\":\"refuses\"}","format":2}
{"is":"claim","at":1577836823.503607,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836823.5038083,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (70, 3, '{"is":"done","at":1577836823.5051756,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836823.505269,"position":"1","name":"do","args":"{\"name\":\"pivot\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (70, 5, '{"is":"done","at":1577836823.5062504,"position":"1","result":"\"did pivot\""}
{"is":"entered","at":1577836823.5063708,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (70, 7, '{"is":"failed","at":1577836823.5073612,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"stuck","at":1577836823.5073612,"cause":"body","why":"\"the pivot has passed, so nothing can be undone, but the body asks for an end by Refused: sold out, which came from step do (position 2). Deploy code that goes on from there, or resolve it.\""}
{"is":"release","at":1577836823.5075903}');
INSERT INTO saga.writes VALUES (71, 0, '{"is":"head","at":1577836823.5144196,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836823.5144196,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836823.5147204,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (71, 3, '{"is":"done","at":1577836823.5160592,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836823.5162413,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (71, 5, '{"is":"erred","at":1577836823.5177877,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839317.87913}
{"is":"stuck","at":1577836823.5177877,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (71, 7, '{"is":"retried","at":1577836823.5250707}
{"is":"again","at":1577836823.525136,"position":"1","attempt":2}');
INSERT INTO saga.writes VALUES (71, 9, '{"is":"erred","at":1577836823.526772,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839848.1437573}');
INSERT INTO saga.writes VALUES (72, 0, '{"is":"head","at":1577836823.528378,"name":"forgotten","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836823.528378,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836823.5285628,"position":"0","name":"do_with_short_memory","args":"{\"name\":\"fails\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do_with_short_memory"}');
INSERT INTO saga.writes VALUES (72, 3, '{"is":"erred","at":1577836823.5303123,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577836824.0285628}
{"is":"stuck","at":1577836823.5303123,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (72, 5, '{"is":"stuck","at":1577836824.029595,"cause":"expired","why":"\"the outcome of do_with_short_memory has been unknown for longer than its key_ttl, so its service may have forgotten the key, and would act twice on a repeat. Its last error was OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (73, 0, '{"is":"head","at":1577836824.0336773,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\",\"c\"]}","format":2}
{"is":"claim","at":1577836824.0336773,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836824.0339136,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (73, 3, '{"is":"done","at":1577836824.034973,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836824.035097,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (72, 6, '{"is":"release","at":1577836824.0379286}');
INSERT INTO saga.writes VALUES (74, 0, '{"is":"head","at":1577836824.0409117,"name":"branches","version":"1","args":"{\"last\":\"hangs\"}","format":2}
{"is":"claim","at":1577836824.0409117,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836824.0413733,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836824.0413733,"position":"0.1.0.0","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836824.0413733,"position":"0.2.0","name":"sleep","args":"{}","mode":"builtin","wake":1577923224.0413733}');
INSERT INTO saga.writes VALUES (74, 5, '{"is":"done","at":1577836824.042396,"position":"0.0.0","result":"\"did a\""}
{"is":"done","at":1577836824.042396,"position":"0.1.0.0","result":"\"did b\""}
{"is":"entered","at":1577836824.0425446,"position":"0.0.1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (75, 0, '{"is":"head","at":1577836824.048446,"name":"pivots","version":"1","args":"{\"last\":\"hangs\"}","format":2}
{"is":"claim","at":1577836824.048446,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836824.048649,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (76, 0, '{"is":"head","at":1577836824.05545,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo hangs\",\"c\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836824.05545,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836824.0556486,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (76, 3, '{"is":"done","at":1577836824.0566106,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836824.0566993,"position":"1","name":"do","args":"{\"name\":\"undo hangs\"}","undo":"undo","undo_args":"{\"name\":\"undo hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (76, 5, '{"is":"done","at":1577836824.0573928,"position":"1","result":"\"did undo hangs\""}
{"is":"entered","at":1577836824.0577192,"position":"2","name":"do","args":"{\"name\":\"c\"}","undo":"undo","undo_args":"{\"name\":\"c\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (76, 7, '{"is":"done","at":1577836824.0584292,"position":"2","result":"\"did c\""}
{"is":"entered","at":1577836824.0585124,"position":"3","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (76, 9, '{"is":"failed","at":1577836824.0593584,"position":"3","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836824.0593584,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 3)"}
{"is":"undoing","at":1577836824.0595644,"position":"2"}');
INSERT INTO saga.writes VALUES (76, 12, '{"is":"undone","at":1577836824.0602918,"position":"2"}
{"is":"undoing","at":1577836824.060313,"position":"1"}');
INSERT INTO saga.writes VALUES (77, 0, '{"is":"head","at":1577836824.0621307,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\"]}","format":2}
{"is":"claim","at":1577836824.0621307,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836824.062287,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (77, 3, '{"is":"done","at":1577836824.0630722,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836824.0631602,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (78, 0, '{"is":"head","at":1577836824.068961,"name":"recovers","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836824.068961,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836824.0692005,"position":"0","name":"do","args":"{\"name\":\"declines\"}","undo":"undo","undo_args":"{\"name\":\"it\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (78, 3, '{"is":"erred","at":1577836824.070638,"position":"0","error":"{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 51\",\"args\":[\"declined: 51\"],\"attributes\":{\"code\":51,\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"tests.formats.shop:Size\"}},\"about\":{\"tests.formats.shop:Declined\":{\"written\":true},\"tests.formats.shop:Size\":{\"written\":true,\"bases\":[\"enum:Enum\"]}}}","until":1577836824.070638}
{"is":"again","at":1577836824.0706758,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (78, 5, '{"is":"failed","at":1577836824.0716407,"position":"0","error":"{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 51\",\"args\":[\"declined: 51\"],\"attributes\":{\"code\":51,\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"tests.formats.shop:Size\"}},\"about\":{\"tests.formats.shop:Declined\":{\"written\":true},\"tests.formats.shop:Size\":{\"written\":true,\"bases\":[\"enum:Enum\"]}}}"}
{"is":"undoing","at":1577836824.071795,"position":"0"}');
INSERT INTO saga.writes VALUES (78, 7, '{"is":"undone","at":1577836824.0725107,"position":"0"}
{"is":"entered","at":1577836824.0726337,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (79, 0, '{"is":"head","at":1577836824.0764527,"name":"forward","version":"1","args":"{}","forward_only":true,"format":2}
{"is":"claim","at":1577836824.0764527,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836824.0765784,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (79, 3, '{"is":"done","at":1577836824.0774739,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836824.0775373,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (80, 0, '{"is":"head","at":1577836824.0834427,"name":"pays","version":"1","args":"{\"postage\":{\"cents\":5,\"$class\":\"tests.formats.shop:Owed\"}}","format":2}
{"is":"claim","at":1577836824.0834427,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836824.0836565,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (81, 0, '{"is":"head","at":1577836824.0897307,"name":"parent","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836824.0897307,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836824.0901272,"position":"0","name":"call_child","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.call_child"}');
INSERT INTO saga.writes VALUES (81, 3, '{"is":"called","at":1577836824.0912442,"by":"0","id":"parent#0/0","name":"chain","version":"1","args":"\"await:2a0876803e44f1a33198:42b74e1d47d1f53b2d18:42b74e1d47d1f53b2d18\""}');
INSERT INTO saga.writes VALUES (82, 0, '{"is":"head","at":1577836824.0910811,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"called_by":"parent#0","awaited":true,"namespace":"parent"}
{"is":"claim","at":1577836824.0910811,"node":"writer/0b371f6112a9","epoch":1}
{"is":"entered","at":1577836824.092153,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (82, 3, '{"is":"done","at":1577836824.0929432,"position":"0","result":"\"did a\""}
{"is":"end","at":1577836824.0930347,"state":"done","result":"[\"did a\"]"}');
INSERT INTO saga.writes VALUES (81, 4, '{"is":"heard","at":1577836824.0938325,"by":"0","id":"parent#0/0","state":"done"}');
INSERT INTO saga.writes VALUES (77, 5, '{"is":"marker","at":1577836824.09871,"reason":"cancel"}');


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


