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

INSERT INTO saga.holders VALUES ('writer/d6c588cc4f8b', 32182, '2027-01-02 13:38:15.686744+00');
INSERT INTO saga.holders VALUES ('writer/10a934ea3d48', 32191, '2027-01-02 13:38:15.686744+00');
INSERT INTO saga.holders VALUES ('writer/94fef3eeae57', 32205, '2027-01-02 13:38:15.686744+00');
INSERT INTO saga.holders VALUES ('writer/dd1c1e236f44', 32249, '2027-01-02 13:38:15.686744+00');


--
-- Data for Name: labels; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.labels VALUES (2, '=web', 'done');
INSERT INTO saga.labels VALUES (37, 'a=c', 'child runs');
INSERT INTO saga.labels VALUES (38, 'a=c', 'child runs#0/0');


--
-- Data for Name: nodes; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.nodes VALUES ('writer/d6c588cc4f8b', 'writer', '[["deadly","1"]]', 1577836800, 1577836832.3643548, '7744f543-84fa-4b83-ab2b-b722d371d72d', 2, 1798897116.948668);
INSERT INTO saga.nodes VALUES ('writer/10a934ea3d48', 'writer', '[["deadly","1"]]', 1577836800, 1577836832.5120149, '1037efd0-0b89-46d1-890e-141fc54522a1', 2, 1798897117.09633);
INSERT INTO saga.nodes VALUES ('writer/94fef3eeae57', 'writer', '[["deadly","1"]]', 1577836800, 1577836832.6606889, '4c6f216b-4aed-478c-8623-f61b2e4b05b4', 2, 1798897117.245012);
INSERT INTO saga.nodes VALUES ('writer/dd1c1e236f44', 'writer', '[["chain","1"],["settled","1"],["forgotten","1"],["branches","1"],["naps","1"],["waits","1"],["pivots","1"],["forward","1"],["recovers","1"],["posts","1"],["pays","1"],["parent","1"],["secret","sealed"],["brief","1"],["lends","1"],["borrows","1"],["locks","1"],["crosses","1"],["drops_a_lock","1"],["adopts","1"],["detaches","1"],["takes_turns","1"],["watches","1"],["fickle","1"],["rounds","1"],["races","1"],["paced","1"],["hurried","1"],["packs","1"],["unkeyed","1"],["slow","1"],["acts","1"],["circles","1"],["confides","sealed"],["yearly","1"]]', 1577836800, 1577836836.614836, 'b220d584-8c39-4036-bd26-907e92cd5b23', 2, 1798897121.199162);


--
-- Data for Name: saga_journal; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.saga_journal VALUES (2, 'adaae428-b57d-4e7d-8579-388ef22e3e19');


--
-- Data for Name: sagas; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.sagas VALUES (1, 1577836818.225813, 1577836818.225813, 1, 0, false, '$saga/standing', '', '', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (2, 1577836818.312057, 1577836818.3191142, 7, 5, false, 'done', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (3, 1577836818.3248181, 1577836818.3321016, 10, 8, false, 'failed', 'chain', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (7, 1577836818.3983107, 1577836818.4222414, 10, 9, false, 'answered by hand', 'settled', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (4, 1577836818.3373842, 1577836818.3447351, 17, 12, false, 'failed in a branch', 'branches', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (5, 1577836818.3488376, 1577836818.377983, 13, 11, false, 'cancelled', 'waits', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (6, 1577836818.37402, 1577836818.3998187, 17, 15, false, 'undone by hand', 'chain', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (8, 1577836818.4247026, 1577836818.451681, 13, 11, false, 'refused by hand', 'settled', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (9, 1577836818.447953, 1577836818.468239, 9, 7, false, 'ended by hand', 'settled', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (10, 1577836818.477917, 1577836821.4943497, 13, 11, false, 'timed out', 'waits', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (11, 1577836821.516634, 1577836821.5424244, 6, 5, false, 'purged', 'brief', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (47, 1577836826.0989566, 1577836826.1164942, 8, 7, false, 'reversed#reversal', 'chain', '1', 'compensating', 'writer/dd1c1e236f44', 1577836826.0989566, 1577836826.0989566, 0);
INSERT INTO saga.sagas VALUES (12, 1577836821.681848, 1577836822.0730376, 14, 11, false, 'mended', 'edited', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (13, 1577836821.7345908, 1577836822.2594361, 10, 8, false, 'stuck on its code', 'edited', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (14, 1577836822.3850968, 1577836822.8358963, 10, 8, false, 'stuck on crashes', 'deadly', '1', 'stuck', NULL, 1577836826.2725616, NULL, 0);
INSERT INTO saga.sagas VALUES (15, 1577836822.994783, 1577836823.0305834, 6, 5, false, 'encrypted', 'secret', 'sealed', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (16, 1577836823.0404341, 1577836823.0472507, 4, 3, false, 'encrypted secret', 'confides', 'sealed', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (17, 1577836823.0609422, 1577836823.0672004, 6, 0, false, 'held', 'chain', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (18, 0, 1577836823.294875, 1, 0, false, '$saga/schedules/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (49, 1577836826.1237655, 1577836826.1714578, 1, 0, false, 'in round 2#round-1', 'rounds', '1', 'round', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (48, 1577836826.1237655, 1577836826.2189744, 20, 19, false, 'in round 2', 'rounds', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (50, 1577836826.1810272, 1577836826.2356935, 12, 11, false, 'cancelled too late', 'rounds', '1', 'running', 'writer/dd1c1e236f44', 1577836826.1810272, NULL, 0);
INSERT INTO saga.sagas VALUES (20, 0, 1577836823.5004904, 4, 3, false, '$saga/locks/f7/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (27, 0, 1577836823.5009296, 3, 2, false, '$saga/locks/a8/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (21, 1577836823.358934, 1577836823.5071106, 19, 18, false, 'passed a lock on', 'takes_turns', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (19, 1577836823.322523, 1577836823.5105374, 11, 10, false, 'dropped a lock', 'drops_a_lock', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (24, 0, 1577836823.4241962, 2, 1, false, '$saga/locks/5d/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (22, 0, 1577836823.7503228, 9, 8, false, '$saga/locks/2c/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (25, 1577836823.4146304, 1577836824.4213965, 8, 7, false, 'lends#1.0.0/0', 'borrows', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (23, 1577836823.4030733, 1577836824.4413905, 12, 11, false, 'lends', 'lends', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (28, 1577836823.4746122, 1577836824.4798064, 5, 4, false, 'waits for a lock', 'locks', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (30, 0, 1577836825.0010853, 8, 6, false, '$saga/locks/2d/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (34, 1577836824.7984085, 1577836824.8046575, 6, 3, false, 'child failed#0/0', 'chain', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (33, 1577836824.7961583, 1577836824.811547, 8, 5, false, 'child failed', 'adopts', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (35, 1577836824.8194478, 1577836824.8311114, 6, 4, false, 'detached', 'detaches', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (36, 1577836824.824894, 1577836824.8311954, 5, 3, false, 'detached#0/0', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (29, 1577836824.4897025, 1577836825.009142, 17, 16, false, 'won a deadlock', 'crosses', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (32, 0, 1577836825.2508776, 8, 7, false, '$saga/locks/a1/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (31, 1577836824.5243201, 1577836825.2607038, 20, 19, false, 'lost a deadlock', 'crosses', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (26, 1577836823.4474847, 1577836825.4278305, 9, 8, false, 'holds a lock', 'locks', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (37, 1577836824.8417618, 1577836825.8598497, 6, 5, false, 'child runs', 'adopts', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (39, 1577836824.8560886, 1577836825.4038854, 12, 9, false, 'child cancelled', 'adopts', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (40, 1577836824.8586435, 1577836825.4007845, 11, 10, false, 'child cancelled#0/0', 'chain', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (42, 1577836825.946243, 1577836825.9858706, 12, 11, false, 'stuck on a child', 'fickle', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (38, 1577836824.8445501, 1577836825.847596, 4, 3, true, 'child runs#0/0', 'chain', '1', 'running', 'writer/dd1c1e236f44', 1577836824.8445501, NULL, 0);
INSERT INTO saga.sagas VALUES (41, 1577836825.4185646, 1577836825.9407654, 9, 6, false, 'stopped watching', 'watches', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (43, 1577836825.9500582, 1577836825.956206, 5, 3, false, 'stuck on a child#0/0', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (44, 1577836825.9833057, 1577836826.057261, 10, 9, true, 'in a circle', 'circles', '1', 'running', 'writer/dd1c1e236f44', 1577836825.9833057, 1577836825.9833057, 0);
INSERT INTO saga.sagas VALUES (45, 1577836825.9972923, 1577836826.068904, 11, 10, false, 'stuck in a circle', 'circles', '1', 'stuck', 'writer/dd1c1e236f44', 1577836825.9972923, 1577836825.9972923, 0);
INSERT INTO saga.sagas VALUES (46, 1577836826.079135, 1577836826.1020403, 8, 7, false, 'reversed', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (53, 1577836826.4916134, 1577836826.5298054, 6, 5, false, 'waits for its rate', 'paced', '1', 'running', NULL, 1577923227.5039346, NULL, 0);
INSERT INTO saga.sagas VALUES (51, 1577836826.2391713, 1577836826.3053997, 12, 11, false, 'in a race', 'races', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (55, 1577836826.5318465, 1577836827.0366716, 12, 9, false, 'nested deadline passed', 'hurried', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (56, 1577836827.047384, 1577836827.0620074, 7, 6, false, 'nested deadline', 'hurried', '1', 'running', NULL, 1577923227.0475483, NULL, 0);
INSERT INTO saga.sagas VALUES (52, 1577836826.320655, 1577836826.4816418, 24, 23, false, 'past a race', 'races', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (57, 1577836827.0762527, 1577836827.0762527, 1, 0, false, 'starts later', 'chain', '1', 'running', NULL, 1577923200, NULL, 0);
INSERT INTO saga.sagas VALUES (54, 0, 1577836826.5145226, 2, 1, false, '$saga/rates/8bd30c3e44df7e5610da10921f5f62a7/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (60, 1577836827.218571, 1577836827.2812223, 10, 9, false, 'stuck with no key', 'unkeyed', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (61, 1577836827.2941475, 1577836827.3097568, 6, 3, false, 'stuck after an effect', 'acts', '1', 'stuck', 'writer/dd1c1e236f44', 1577836827.2941475, NULL, 0);
INSERT INTO saga.sagas VALUES (58, 1577836827.0846653, 1577836827.1235754, 10, 9, false, 'more values', 'packs', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (59, 1577836827.1337595, 1577836827.2093766, 13, 11, false, 'paused', 'rounds', '1', 'paused', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (62, 1577836827.3279588, 1577836827.3867776, 11, 10, false, 'disputed', 'slow', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (64, 1577836827.4292834, 1577836827.447886, 6, 5, false, 'overdue', 'waits', '1', 'running', NULL, NULL, 1577923227.4292834, 0);
INSERT INTO saga.sagas VALUES (63, 1577836827.3849094, 1577836827.4192827, 10, 9, false, 'sleeping', 'naps', '1', 'running', NULL, 1577923227.3994815, NULL, 0);
INSERT INTO saga.sagas VALUES (66, 1577836827.5395043, 1577836827.5875528, 10, 9, false, 'stuck on a signal', 'waits', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (65, 1577836827.4586618, 1577836827.5348208, 11, 10, false, 'waiting', 'waits', '1', 'running', NULL, NULL, 4731436827.458662, 0);
INSERT INTO saga.sagas VALUES (67, 1577836827.5803065, 1577836827.6533277, 13, 12, false, 'values to send', 'posts', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (68, 1577836827.6639118, 1577836827.7417288, 13, 12, false, 'values to undo', 'posts', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (70, 1577836827.780986, 1577836827.7920659, 10, 7, false, 'stuck past its pivot', 'pivots', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (69, 1577836827.7555227, 1577836827.770917, 12, 10, false, 'stuck on an undo', 'chain', '1', 'stuck', 'writer/dd1c1e236f44', 1577836827.7555227, 1577836827.7555227, 0);
INSERT INTO saga.sagas VALUES (71, 1577836827.7981603, 1577836827.8275242, 10, 9, false, 'stuck on a step', 'settled', '1', 'stuck', 'writer/dd1c1e236f44', 1577836827.7981603, NULL, 0);
INSERT INTO saga.sagas VALUES (72, 1577836827.8300977, 1577836828.3406446, 7, 6, false, 'stuck on its key', 'forgotten', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (73, 1577836828.3398066, 1577836828.3444622, 5, 3, false, 'in mid-step', 'chain', '1', 'running', 'writer/dd1c1e236f44', 1577836828.3398066, NULL, 0);
INSERT INTO saga.sagas VALUES (74, 1577836828.350051, 1577836828.35369, 8, 5, false, 'in branches', 'branches', '1', 'running', 'writer/dd1c1e236f44', 1577836828.350051, NULL, 0);
INSERT INTO saga.sagas VALUES (75, 1577836828.3590338, 1577836828.3676333, 7, 5, false, 'past its pivot', 'pivots', '1', 'running', 'writer/dd1c1e236f44', 1577836828.3590338, NULL, 0);
INSERT INTO saga.sagas VALUES (76, 1577836828.3732047, 1577836828.3938973, 14, 12, false, 'compensating', 'chain', '1', 'compensating', 'writer/dd1c1e236f44', 1577836828.3732047, 1577836828.3732047, 0);
INSERT INTO saga.sagas VALUES (78, 1577836828.4152296, 1577836828.4266577, 9, 7, false, 'in an except branch', 'recovers', '1', 'running', 'writer/dd1c1e236f44', 1577836828.4152296, NULL, 0);
INSERT INTO saga.sagas VALUES (79, 1577836828.4350655, 1577836828.438613, 5, 3, false, 'in a pipeline', 'forward', '1', 'running', 'writer/dd1c1e236f44', 1577836828.4350655, NULL, 0);
INSERT INTO saga.sagas VALUES (80, 1577836828.444316, 1577836828.4452627, 3, 0, false, 'one of a union', 'pays', '1', 'running', 'writer/dd1c1e236f44', 1577836828.444316, NULL, 0);
INSERT INTO saga.sagas VALUES (77, 1577836828.3990095, 1577836828.4751573, 6, 5, true, 'being cancelled', 'chain', '1', 'compensating', 'writer/dd1c1e236f44', 1577836828.3990095, 1577836828.3990095, 0);
INSERT INTO saga.sagas VALUES (82, 1577836828.4593406, 1577836828.465814, 5, 3, false, 'parent#0/0', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (81, 1577836828.4534302, 1577836828.4680903, 5, 4, true, 'parent', 'parent', '1', 'running', 'writer/dd1c1e236f44', 1577836828.4534302, NULL, 0);


--
-- Data for Name: tallies; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.tallies VALUES (0, '', '', 'purged', 38, 1, 1577836818.225813, 1577836818.225813, 1577836818.225813, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'done', 38, 1, 1577836818.312057, 1577836818.312057, 1577836818.3191142, 0);
INSERT INTO saga.tallies VALUES (0, 'branches', '1', 'failed', 38, 1, 1577836818.3373842, 1577836818.3373842, 1577836818.3447351, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'failed', 38, 2, 1577836818.3248181, 1577836818.37402, 1577836818.3321016, 0);
INSERT INTO saga.tallies VALUES (0, 'settled', '1', 'done', 38, 1, 1577836818.3983107, 1577836818.3983107, 1577836818.4222414, 0);
INSERT INTO saga.tallies VALUES (0, 'settled', '1', 'failed', 38, 2, 1577836818.4247026, 1577836818.447953, 1577836818.451681, 0);
INSERT INTO saga.tallies VALUES (0, 'waits', '1', 'cancelled', 38, 2, 1577836818.3488376, 1577836818.477917, 1577836818.377983, 0);
INSERT INTO saga.tallies VALUES (0, 'brief', '1', 'done', 38, 0, 1577836821.516634, 1577836821.516634, 1577836821.5224314, 0);
INSERT INTO saga.tallies VALUES (0, 'brief', '1', 'purged', 38, 1, 1577836821.516634, 1577836821.516634, 1577836821.5424244, 0);
INSERT INTO saga.tallies VALUES (0, 'edited', '1', 'done', 39, 1, 1577836821.681848, 1577836821.681848, 1577836822.0730376, 0);
INSERT INTO saga.tallies VALUES (0, '$saga/', '1', 'purged', 59, 8, 0, 0, 1577836823.294875, 0);
INSERT INTO saga.tallies VALUES (0, 'hurried', '1', 'done', 59, 1, 1577836826.5318465, 1577836826.5318465, 1577836827.0366716, 0);
INSERT INTO saga.tallies VALUES (0, 'rounds', '1', 'paused', 59, 1, 1577836827.1337595, 1577836827.1337595, 1577836827.16413, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'done', 59, 4, 1577836824.824894, 1577836828.4593406, 1577836824.8311954, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'failed', 59, 1, 1577836824.7984085, 1577836824.7984085, 1577836824.8046575, 0);
INSERT INTO saga.tallies VALUES (0, 'adopts', '1', 'failed', 59, 1, 1577836824.7961583, 1577836824.7961583, 1577836824.811547, 0);
INSERT INTO saga.tallies VALUES (0, 'detaches', '1', 'done', 59, 1, 1577836824.8194478, 1577836824.8194478, 1577836824.8311114, 0);
INSERT INTO saga.tallies VALUES (0, 'crosses', '1', 'done', 59, 1, 1577836824.4897025, 1577836824.4897025, 1577836824.7916703, 0);
INSERT INTO saga.tallies VALUES (0, 'crosses', '1', 'failed', 59, 1, 1577836824.5243201, 1577836824.5243201, 1577836824.787654, 0);
INSERT INTO saga.tallies VALUES (0, 'adopts', '1', 'cancelled', 59, 1, 1577836824.8560886, 1577836824.8560886, 1577836825.4038854, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'cancelled', 59, 1, 1577836824.8586435, 1577836824.8586435, 1577836825.3870513, 0);
INSERT INTO saga.tallies VALUES (0, 'watches', '1', 'cancelled', 59, 1, 1577836825.4185646, 1577836825.4185646, 1577836825.9407654, 0);
INSERT INTO saga.tallies VALUES (0, 'rounds', '1', 'round', 59, 1, 1577836826.1237655, 1577836826.1237655, 1577836826.1714578, 0);


--
-- Data for Name: writes; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.writes VALUES (1, 0, '{"length":1,"created":1577836818.225813,"updated":1577836818.225813,"cluster":"16390 7726204190953023647","timeline":"00000001"}');
INSERT INTO saga.writes VALUES (2, 0, '{"is":"head","at":1577836818.312057,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"b\"]}","caller":"web","format":2}
{"is":"claim","at":1577836818.312057,"node":"writer/3f3df144feee","epoch":1}
{"is":"entered","at":1577836818.3124223,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (2, 3, '{"is":"done","at":1577836818.315339,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836818.315491,"position":"1","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (2, 5, '{"is":"done","at":1577836818.3190181,"position":"1","result":"\"did b\""}
{"is":"end","at":1577836818.3191142,"state":"done","result":"[\"did a\",\"did b\"]"}');
INSERT INTO saga.writes VALUES (3, 0, '{"is":"head","at":1577836818.3248181,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836818.3248181,"node":"writer/3f3df144feee","epoch":1}
{"is":"entered","at":1577836818.325071,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (3, 3, '{"is":"done","at":1577836818.3278353,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836818.3279705,"position":"1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (3, 5, '{"is":"failed","at":1577836818.3304608,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836818.3304608,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 1)"}
{"is":"undoing","at":1577836818.330755,"position":"0"}');
INSERT INTO saga.writes VALUES (3, 8, '{"is":"undone","at":1577836818.332072,"position":"0"}
{"is":"end","at":1577836818.3321016,"state":"failed"}');
INSERT INTO saga.writes VALUES (4, 0, '{"is":"head","at":1577836818.3373842,"name":"branches","version":"1","args":"{\"last\":\"refuses\"}","format":2}
{"is":"claim","at":1577836818.3373842,"node":"writer/3f3df144feee","epoch":1}
{"is":"entered","at":1577836818.337853,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836818.337853,"position":"0.1.0.0","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836818.337853,"position":"0.2.0","name":"sleep","args":"{}","mode":"builtin","wake":1577923218.337853}');
INSERT INTO saga.writes VALUES (4, 5, '{"is":"done","at":1577836818.339345,"position":"0.0.0","result":"\"did a\""}
{"is":"done","at":1577836818.339345,"position":"0.1.0.0","result":"\"did b\""}
{"is":"entered","at":1577836818.3395169,"position":"0.0.1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (4, 8, '{"is":"failed","at":1577836818.343158,"position":"0.0.1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"stopped","at":1577836818.343158,"position":"0.2.0"}
{"is":"undoing","at":1577836818.343434,"position":"0.1.0.0"}
{"is":"undoing","at":1577836818.343434,"position":"0.0.0"}');
INSERT INTO saga.writes VALUES (4, 12, '{"is":"undone","at":1577836818.3445292,"position":"0.1.0.0"}
{"is":"undone","at":1577836818.3445292,"position":"0.0.0"}
{"is":"abort","at":1577836818.3445292,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 0.0.1)"}
{"is":"unwound","at":1577836818.3445292,"position":"0"}
{"is":"end","at":1577836818.3447351,"state":"failed"}');
INSERT INTO saga.writes VALUES (5, 0, '{"is":"head","at":1577836818.3488376,"name":"waits","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836818.3488376,"node":"writer/3f3df144feee","epoch":1}
{"is":"entered","at":1577836818.349055,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (5, 3, '{"is":"done","at":1577836818.3509452,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836818.3510032,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (5, 5, '{"is":"release","at":1577836818.3583643}');
INSERT INTO saga.writes VALUES (5, 6, '{"is":"marker","at":1577836818.371983,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (5, 7, '{"is":"claim","at":1577836818.3737035,"node":"writer/3f3df144feee","epoch":2}');
INSERT INTO saga.writes VALUES (6, 0, '{"is":"head","at":1577836818.37402,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo fails\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836818.37402,"node":"writer/3f3df144feee","epoch":1}
{"is":"entered","at":1577836818.3742967,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (5, 8, '{"is":"stopped","at":1577836818.3756232,"position":"1"}
{"is":"abort","at":1577836818.3756232}
{"is":"undoing","at":1577836818.3757374,"position":"0"}');
INSERT INTO saga.writes VALUES (6, 3, '{"is":"done","at":1577836818.3778193,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836818.3779407,"position":"1","name":"do","args":"{\"name\":\"undo fails\"}","undo":"undo","undo_args":"{\"name\":\"undo fails\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (5, 11, '{"is":"undone","at":1577836818.3779624,"position":"0"}
{"is":"end","at":1577836818.377983,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (6, 5, '{"is":"done","at":1577836818.380262,"position":"1","result":"\"did undo fails\""}
{"is":"entered","at":1577836818.380375,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (26, 6, '{"is":"release","at":1577836823.4663627}');
INSERT INTO saga.writes VALUES (30, 6, '{"is":"left","at":1577836825.0010042,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bid":4}
{"is":"left","at":1577836825.0010853,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":13}');
INSERT INTO saga.writes VALUES (6, 7, '{"is":"failed","at":1577836818.381452,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836818.381452,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 2)"}
{"is":"undoing","at":1577836818.3816824,"position":"1"}');
INSERT INTO saga.writes VALUES (6, 10, '{"is":"erred","at":1577836818.383482,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839618.255387}
{"is":"stuck","at":1577836818.383482,"cause":"undo","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (6, 12, '{"is":"resolve","at":1577836818.3939297,"answer":"undone","position":"1","note":"\"refunded by phone\""}
{"is":"undone","at":1577836818.3965023,"position":"1"}');
INSERT INTO saga.writes VALUES (6, 14, '{"is":"undoing","at":1577836818.3980901,"position":"0"}');
INSERT INTO saga.writes VALUES (7, 0, '{"is":"head","at":1577836818.3983107,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836818.3983107,"node":"writer/3f3df144feee","epoch":1}
{"is":"entered","at":1577836818.3985229,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (6, 15, '{"is":"undone","at":1577836818.3997846,"position":"0"}
{"is":"end","at":1577836818.3998187,"state":"failed"}');
INSERT INTO saga.writes VALUES (7, 3, '{"is":"done","at":1577836818.402478,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836818.402686,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (7, 5, '{"is":"erred","at":1577836818.411363,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839539.0137923}
{"is":"stuck","at":1577836818.411363,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (7, 7, '{"is":"resolve","at":1577836818.4178746,"answer":"result","position":"1","result":"\"found it\""}
{"is":"done","at":1577836818.4203377,"position":"1","result":"\"found it\"","unsent":true}');
INSERT INTO saga.writes VALUES (7, 9, '{"is":"end","at":1577836818.4222414,"state":"done","result":"\"found it\""}');
INSERT INTO saga.writes VALUES (8, 0, '{"is":"head","at":1577836818.4247026,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836818.4247026,"node":"writer/3f3df144feee","epoch":1}
{"is":"entered","at":1577836818.4249904,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (8, 3, '{"is":"done","at":1577836818.431404,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836818.431624,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (8, 5, '{"is":"erred","at":1577836818.4329796,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839135.8130167}
{"is":"stuck","at":1577836818.4329796,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (8, 7, '{"is":"resolve","at":1577836818.4409103,"answer":"refused","position":"1"}
{"is":"failed","at":1577836818.4438004,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"refused by a person\",\"args\":[\"refused by a person\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}');
INSERT INTO saga.writes VALUES (8, 9, '{"is":"abort","at":1577836818.447079,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"refused by a person\",\"args\":[\"refused by a person\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 1)"}
{"is":"undoing","at":1577836818.4472127,"position":"0"}');
INSERT INTO saga.writes VALUES (9, 0, '{"is":"head","at":1577836818.447953,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836818.447953,"node":"writer/3f3df144feee","epoch":1}
{"is":"entered","at":1577836818.448218,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (8, 11, '{"is":"undone","at":1577836818.4516432,"position":"0"}
{"is":"end","at":1577836818.451681,"state":"failed"}');
INSERT INTO saga.writes VALUES (9, 3, '{"is":"done","at":1577836818.454426,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836818.4546378,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (9, 5, '{"is":"erred","at":1577836818.4610124,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839590.758639}
{"is":"stuck","at":1577836818.4610124,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (9, 7, '{"is":"resolve","at":1577836818.468239,"answer":"end"}
{"is":"end","at":1577836818.468239,"state":"failed"}');
INSERT INTO saga.writes VALUES (10, 0, '{"is":"head","at":1577836818.477917,"name":"waits","version":"1","args":"{}","deadline":1577836821.477917,"format":2,"own_deadline":true}
{"is":"claim","at":1577836818.477917,"node":"writer/3f3df144feee","epoch":1}
{"is":"entered","at":1577836818.4782054,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (10, 3, '{"is":"done","at":1577836818.480091,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836818.480165,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (10, 5, '{"is":"release","at":1577836818.4876719}');
INSERT INTO saga.writes VALUES (10, 6, '{"is":"claim","at":1577836821.4857528,"node":"writer/3f3df144feee","epoch":2}
{"is":"marker","at":1577836821.4857614,"reason":"deadline"}');
INSERT INTO saga.writes VALUES (10, 8, '{"is":"stopped","at":1577836821.4898977,"position":"1"}
{"is":"abort","at":1577836821.4898977}
{"is":"undoing","at":1577836821.4903586,"position":"0"}');
INSERT INTO saga.writes VALUES (10, 11, '{"is":"undone","at":1577836821.4943087,"position":"0"}
{"is":"end","at":1577836821.4943497,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (29, 16, '{"is":"vacated","at":1577836825.009142,"bids":[4,12]}');
INSERT INTO saga.writes VALUES (31, 18, '{"is":"vacated","at":1577836825.0091739,"bids":[13]}');
INSERT INTO saga.writes VALUES (11, 5, '{"is":"purged","at":1577836821.5424244,"name":"brief","version":"1","created":1577836821.516634,"state":"done","length":6}');
INSERT INTO saga.writes VALUES (12, 0, '{"is":"head","at":1577836821.681848,"name":"edited","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836821.681848,"node":"writer/e5b5f8515ac7","epoch":1}
{"is":"entered","at":1577836821.68226,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (12, 3, '{"is":"done","at":1577836821.7125084,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836821.7126756,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (12, 5, '{"is":"release","at":1577836821.7229533}');
INSERT INTO saga.writes VALUES (13, 0, '{"is":"head","at":1577836821.7345908,"name":"edited","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836821.7345908,"node":"writer/e5b5f8515ac7","epoch":1}
{"is":"entered","at":1577836821.734897,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (13, 3, '{"is":"done","at":1577836821.74034,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836821.74043,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (13, 5, '{"is":"release","at":1577836821.7489476}');
INSERT INTO saga.writes VALUES (12, 6, '{"is":"signal","at":1577836821.8865054,"name":"first","key":"016f5e673d7c1ae83b8cdcd4b05a10be","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (12, 7, '{"is":"claim","at":1577836821.9217162,"node":"writer/f204fed33efb","epoch":2}');
INSERT INTO saga.writes VALUES (12, 8, '{"is":"stuck","at":1577836821.9246926,"cause":"code","why":"\"At position 0 the journal holds do, but in its arguments, `name` was ''a'', and is now ''z''. Serve the code that it began with, and give new code a new version=.\""}
{"is":"release","at":1577836821.9283524}');
INSERT INTO saga.writes VALUES (12, 10, '{"is":"claim","at":1577836822.05096,"node":"writer/66507827ad05","epoch":3}');
INSERT INTO saga.writes VALUES (12, 11, '{"is":"unstuck","at":1577836822.0725193}
{"is":"done","at":1577836822.0728915,"position":"1","result":"\"one\"","signals":["016f5e673d7c1ae83b8cdcd4b05a10be"]}
{"is":"end","at":1577836822.0730376,"state":"done","result":"[\"did a\",\"one\"]"}');
INSERT INTO saga.writes VALUES (13, 6, '{"is":"signal","at":1577836822.2142966,"name":"first","key":"016f5e673ec47423cca4d29ac768ab60","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (13, 7, '{"is":"claim","at":1577836822.2561529,"node":"writer/879cd898754d","epoch":2}');
INSERT INTO saga.writes VALUES (13, 8, '{"is":"stuck","at":1577836822.2586362,"cause":"code","why":"\"At position 0 the journal holds do, but in its arguments, `name` was ''a'', and is now ''z''. Serve the code that it began with, and give new code a new version=.\""}
{"is":"release","at":1577836822.2594361}');
INSERT INTO saga.writes VALUES (14, 0, '{"is":"head","at":1577836822.3850968,"name":"deadly","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836822.3850968,"node":"writer/d6c588cc4f8b","epoch":1}
{"is":"entered","at":1577836822.3853877,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (14, 3, '{"is":"claim","at":1577836822.525279,"node":"writer/10a934ea3d48","epoch":2}');
INSERT INTO saga.writes VALUES (14, 4, '{"is":"again","at":1577836822.5470881,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (14, 5, '{"is":"claim","at":1577836822.6733387,"node":"writer/94fef3eeae57","epoch":3}');
INSERT INTO saga.writes VALUES (14, 6, '{"is":"again","at":1577836822.6997862,"position":"0","attempt":3}');
INSERT INTO saga.writes VALUES (14, 7, '{"is":"claim","at":1577836822.8191576,"node":"writer/ffa63dd242af","epoch":4}');
INSERT INTO saga.writes VALUES (14, 8, '{"is":"stuck","at":1577836822.8358128,"cause":"crashes","why":"\"it lost its node 3 times in a row with no progress. Either a step blocks the event loop for longer than the lease, or the process crashes. A blocked node logs that it lost its lease\""}
{"is":"release","at":1577836822.8358963,"wake":1577836826.2725616}');
INSERT INTO saga.writes VALUES (15, 0, '{"is":"head","at":1577836822.994783,"name":"secret","version":"sealed","args":"!21a6327c:pq7QNdPrzb5_vZFLGXDlSvh2C0ve6tcvRb1vnUM990fYMOBXOZYsdZlzabcfrjhin2rxG7O0MHK2KwP2CSA=","format":2}
{"is":"claim","at":1577836822.994783,"node":"writer/fbea252b1bcf","epoch":1}
{"is":"entered","at":1577836822.995122,"position":"0","name":"do","args":"!21a6327c:Net2RGk9X9B4uKT3prEE4I5xVa9Wd_Aj0nVWGJRuQ5tIchjH1RiS6rtBeypFePVAM7rf4j8XmrpKlHXAWVs=","undo":"undo","undo_args":"!21a6327c:ML0sKIkBE2heZU1MDCA6w3-NCwKVbfxqt0fFb0k8dnlei8svyhYifNFMbdRU670bJymkRcuq2lbGSZrVKJY=","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (15, 3, '{"is":"done","at":1577836823.0203352,"position":"0","result":"!21a6327c:OhRgHlejtwVxGzszs-svWRvBK9UEzYaCLa4U6OIdsXKEQfY5ul-HbFnUml11QUkn78hUvxWQqQBH"}
{"is":"entered","at":1577836823.020459,"position":"1","name":"receive","args":"!21a6327c:cqYWsj6kruqf26mv6lrj_XYjoL0D7d2QVVif5KEx0nmOX6INAiy2g7M3","undo_args":"!21a6327c:K8iEpUL3PIlWQ0JKM0HhpdXXe1oXrDne4vRb4Bi5GcDpdlHZFwc5_FkB","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (15, 5, '{"is":"release","at":1577836823.0305834}');
INSERT INTO saga.writes VALUES (16, 0, '{"is":"head","at":1577836823.0404341,"name":"confides","version":"sealed","args":"!21a6327c:Gls40CdbH6zNptyKFibGzHWqzgDuSsjvB8vnCsRmJu95GaIV5QGcvCQAHYG7FtKPSuaJuJV381P-UD7dmnzJ5Ayt8U4pd_Ftm1HleJFkhvTmI58oSlf3DwUVpA8z57q0kNXXY6CuE71I5I8f047js-e5MXcQug==","format":2}
{"is":"claim","at":1577836823.0404341,"node":"writer/fbea252b1bcf","epoch":1}
{"is":"entered","at":1577836823.0406854,"position":"0","name":"receive","args":"!21a6327c:h9JgKUW_mCvltherCUarBdQxXptygvb86AcFAjQRg8Vmjx8_HINd2pV3","undo_args":"!21a6327c:63SAqMmzf3ufwh6KFYtww2D6DlBG6dpuVrzvYyEZAumQfjY56Dx8dhN1","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (16, 3, '{"is":"release","at":1577836823.0472507}');
INSERT INTO saga.writes VALUES (17, 0, '{"is":"head","at":1577836823.0609422,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\"]}","format":2}
{"is":"claim","at":1577836823.0609422,"node":"writer/ed583f8baf99","epoch":1}
{"is":"entered","at":1577836823.0612545,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"done","at":1577836823.0615008,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836823.06163,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"hold","at":1577836823.0672004,"held":true}');
INSERT INTO saga.writes VALUES (18, 0, '{"is":"ticked","at":1577836823.294875,"name":"yearly","schedule":"0 0 1 7 * in UTC","node":"writer/dd1c1e236f44","through":1577836823.2936418}');
INSERT INTO saga.writes VALUES (29, 13, '{"is":"granted","at":1577836824.7914398,"key":"a1fce4363854ff888cff4b8e7875d600","bids":[12]}
{"is":"done","at":1577836824.791548,"position":"2"}
{"is":"end","at":1577836824.7916703,"state":"done","result":"\"y\""}');
INSERT INTO saga.writes VALUES (30, 5, '{"is":"left","at":1577836824.7938085,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (19, 0, '{"is":"head","at":1577836823.322523,"name":"drops_a_lock","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836823.322523,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836823.322797,"position":"0.0","name":"lock","args":"{\"keys\": [\"ramp\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836823.322797,"position":"0.0","keys":["f7d9f5a90479d6328a5534fdf3f28a19"]}');
INSERT INTO saga.writes VALUES (20, 1, '{"is":"compacted","at":1577836823.3305502,"length":2,"entries":[{"is":"queued","at":0,"key":"f7d9f5a90479d6328a5534fdf3f28a19","saga":"dropped a lock","bid":4,"holds":true}]}');
INSERT INTO saga.writes VALUES (19, 4, '{"is":"done","at":1577836823.3306108,"position":"0.0"}
{"is":"entered","at":1577836823.3308146,"position":"0.1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (19, 6, '{"is":"failed","at":1577836823.3330915,"position":"0.1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"unwound","at":1577836823.3330915,"position":"0"}
{"is":"entered","at":1577836823.333329,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (20, 2, '{"is":"left","at":1577836823.3344529,"key":"f7d9f5a90479d6328a5534fdf3f28a19","saga":"dropped a lock","bid":4}');
INSERT INTO saga.writes VALUES (19, 9, '{"is":"release","at":1577836823.3444288}');
INSERT INTO saga.writes VALUES (21, 0, '{"is":"head","at":1577836823.358934,"name":"takes_turns","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836823.358934,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836823.3592446,"position":"0.0.0","name":"lock","args":"{\"keys\": [\"crane\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836823.3592446,"position":"0.0.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"]}
{"is":"bid","at":1577836823.3592446,"position":"0.0.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"],"branch":"0.0"}
{"is":"entered","at":1577836823.3592446,"position":"0.1.0","name":"lock","args":"{\"keys\": [\"crane\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836823.3592446,"position":"0.1.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"]}
{"is":"bid","at":1577836823.3592446,"position":"0.1.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"],"branch":"0.1"}');
INSERT INTO saga.writes VALUES (22, 0, '{"is":"queued","at":1577836823.3668258,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on","bid":4}
{"is":"queued","at":1577836823.3668723,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on","bid":7}');
INSERT INTO saga.writes VALUES (22, 2, '{"is":"queued","at":1577836823.3686016,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5,"ancestors":["passed a lock on\u00000","passed a lock on"]}
{"is":"queued","at":1577836823.3686357,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.1","bid":8,"ancestors":["passed a lock on\u00000","passed a lock on"]}');
INSERT INTO saga.writes VALUES (21, 8, '{"is":"granted","at":1577836823.3727124,"key":"2c6ac23e4ffdf95f08f369eca6488b58","bids":[4,7]}
{"is":"granted","at":1577836823.3727124,"key":"2c6ac23e4ffdf95f08f369eca6488b58","bids":[5]}
{"is":"done","at":1577836823.3728144,"position":"0.0.0"}
{"is":"entered","at":1577836823.3730211,"position":"0.0.1","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (21, 12, '{"is":"done","at":1577836823.375166,"position":"0.0.1","result":"\"did a\""}
{"is":"passed","at":1577836823.375166,"branch":"0.0"}');
INSERT INTO saga.writes VALUES (22, 4, '{"is":"left","at":1577836823.3768787,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (21, 14, '{"is":"granted","at":1577836823.3802063,"key":"2c6ac23e4ffdf95f08f369eca6488b58","bids":[8]}
{"is":"done","at":1577836823.3802516,"position":"0.1.0"}
{"is":"entered","at":1577836823.380375,"position":"0.1.1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (22, 5, '{"is":"left","at":1577836823.3824477,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (21, 17, '{"is":"release","at":1577836823.391678}');
INSERT INTO saga.writes VALUES (23, 0, '{"is":"head","at":1577836823.4030733,"name":"lends","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836823.4030733,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836823.4032679,"position":"0","name":"lock","args":"{\"keys\": [\"forklift\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836823.4032679,"position":"0","keys":["5d3d318a749ef73cac182950b442b7d1"]}');
INSERT INTO saga.writes VALUES (24, 0, '{"is":"queued","at":1577836823.4088924,"key":"5d3d318a749ef73cac182950b442b7d1","saga":"lends","bid":4}');
INSERT INTO saga.writes VALUES (23, 4, '{"is":"done","at":1577836823.4109268,"position":"0"}
{"is":"entered","at":1577836823.411282,"position":"1.0.0","name":"borrows","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.borrows","child":"await"}
{"is":"entered","at":1577836823.411282,"position":"1.1.0","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (23, 7, '{"is":"called","at":1577836823.4157057,"by":"1.0.0","id":"lends#1.0.0/0","name":"borrows","version":"1","args":"\"await:ce612b0896f7fd5362c9:ce612b0896f7fd5362c9:ce612b0896f7fd5362c9\""}
{"is":"done","at":1577836823.4157207,"position":"1.1.0","result":"\"did a\""}');
INSERT INTO saga.writes VALUES (25, 0, '{"is":"head","at":1577836823.4146304,"name":"borrows","version":"1","args":"{}","format":2,"called_by":"lends#1.0.0","lenders":["lends\u00001.0","lends\u00001","lends"],"under_lock":true,"namespace":"lends"}
{"is":"claim","at":1577836823.4146304,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836823.4175875,"position":"0","name":"lock","args":"{\"keys\": [\"forklift\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836823.4175875,"position":"0","keys":["5d3d318a749ef73cac182950b442b7d1"]}');
INSERT INTO saga.writes VALUES (23, 9, '{"is":"lent","at":1577836823.422848,"scope":"1.0","keys":["5d3d318a749ef73cac182950b442b7d1"],"is_step":true}');
INSERT INTO saga.writes VALUES (24, 1, '{"is":"queued","at":1577836823.4241962,"key":"5d3d318a749ef73cac182950b442b7d1","saga":"lends#1.0.0/0","bid":4,"ancestors":["lends\u00001.0","lends\u00001","lends"]}');
INSERT INTO saga.writes VALUES (25, 4, '{"is":"done","at":1577836823.4272697,"position":"0"}
{"is":"entered","at":1577836823.4273596,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (25, 6, '{"is":"release","at":1577836823.4351463}');
INSERT INTO saga.writes VALUES (26, 0, '{"is":"head","at":1577836823.4474847,"name":"locks","version":"1","args":"{\"waits\":true}","format":2}
{"is":"claim","at":1577836823.4474847,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836823.447717,"position":"0","name":"lock","args":"{\"keys\": [\"dock\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836823.447717,"position":"0","keys":["a864ed013d128c9c908c18a4c1c8e871"]}');
INSERT INTO saga.writes VALUES (27, 0, '{"is":"queued","at":1577836823.4563246,"key":"a864ed013d128c9c908c18a4c1c8e871","saga":"holds a lock","bid":4}');
INSERT INTO saga.writes VALUES (26, 4, '{"is":"done","at":1577836823.45794,"position":"0"}
{"is":"entered","at":1577836823.45804,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (28, 0, '{"is":"head","at":1577836823.4746122,"name":"locks","version":"1","args":"{\"waits\":false}","format":2}
{"is":"claim","at":1577836823.4746122,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836823.4748306,"position":"0","name":"lock","args":"{\"keys\": [\"dock\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836823.4748306,"position":"0","keys":["a864ed013d128c9c908c18a4c1c8e871"]}');
INSERT INTO saga.writes VALUES (27, 1, '{"is":"queued","at":1577836823.4777288,"key":"a864ed013d128c9c908c18a4c1c8e871","saga":"waits for a lock","bid":4}');
INSERT INTO saga.writes VALUES (26, 7, '{"is":"granted","at":1577836823.4797418,"key":"a864ed013d128c9c908c18a4c1c8e871","bids":[4]}');
INSERT INTO saga.writes VALUES (20, 3, '{"is":"left","at":1577836823.5004904,"key":"f7d9f5a90479d6328a5534fdf3f28a19","saga":"dropped a lock","bid":4}');
INSERT INTO saga.writes VALUES (22, 6, '{"is":"left","at":1577836823.5005982,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (27, 2, '{"is":"told","at":1577836823.5009296,"key":"a864ed013d128c9c908c18a4c1c8e871","saga":"holds a lock","bids":[4]}');
INSERT INTO saga.writes VALUES (22, 7, '{"is":"told","at":1577836823.5009468,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.1","bids":[8]}');
INSERT INTO saga.writes VALUES (21, 18, '{"is":"vacated","at":1577836823.5071106,"bids":[5]}');
INSERT INTO saga.writes VALUES (19, 10, '{"is":"vacated","at":1577836823.5105374,"bids":[4]}');
INSERT INTO saga.writes VALUES (22, 8, '{"is":"left","at":1577836823.7503228,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (25, 7, '{"is":"awaited","at":1577836824.4213965,"by":"lends#1.0.0","wants_report":true}');
INSERT INTO saga.writes VALUES (23, 10, '{"is":"heard","at":1577836824.4213853,"by":"1.0.0","id":"lends#1.0.0/0","state":"running"}');
INSERT INTO saga.writes VALUES (23, 11, '{"is":"release","at":1577836824.4413905}');
INSERT INTO saga.writes VALUES (28, 4, '{"is":"release","at":1577836824.4798064}');
INSERT INTO saga.writes VALUES (29, 0, '{"is":"head","at":1577836824.4897025,"name":"crosses","version":"1","args":"{\"one\":\"x\",\"other\":\"y\"}","format":2}
{"is":"claim","at":1577836824.4897025,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836824.4898856,"position":"0","name":"lock","args":"{\"keys\": [\"x\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836824.4898856,"position":"0","keys":["2d711642b726b04401627ca9fbac32f5"]}');
INSERT INTO saga.writes VALUES (30, 0, '{"is":"queued","at":1577836824.5001323,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (29, 4, '{"is":"done","at":1577836824.5020998,"position":"0"}
{"is":"entered","at":1577836824.5022275,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (29, 6, '{"is":"release","at":1577836824.5185628}');
INSERT INTO saga.writes VALUES (31, 0, '{"is":"head","at":1577836824.5243201,"name":"crosses","version":"1","args":"{\"one\":\"y\",\"other\":\"x\"}","format":2}
{"is":"claim","at":1577836824.5243201,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836824.524599,"position":"0","name":"lock","args":"{\"keys\": [\"y\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836824.524599,"position":"0","keys":["a1fce4363854ff888cff4b8e7875d600"]}');
INSERT INTO saga.writes VALUES (32, 0, '{"is":"queued","at":1577836824.532238,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (31, 4, '{"is":"done","at":1577836824.535328,"position":"0"}
{"is":"entered","at":1577836824.5354412,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (31, 6, '{"is":"release","at":1577836824.5448794}');
INSERT INTO saga.writes VALUES (29, 7, '{"is":"signal","at":1577836824.5568645,"name":"first","key":"016f5e6747ea2d6a006b1d30054e8b90","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (31, 7, '{"is":"signal","at":1577836824.5649402,"name":"first","key":"016f5e6747efa4e33dcc0824ffc47678","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (29, 8, '{"is":"claim","at":1577836824.567263,"node":"writer/dd1c1e236f44","epoch":2}');
INSERT INTO saga.writes VALUES (29, 9, '{"is":"done","at":1577836824.570168,"position":"1","result":"null","signals":["016f5e6747ea2d6a006b1d30054e8b90"]}
{"is":"entered","at":1577836824.5702558,"position":"2","name":"lock","args":"{\"keys\": [\"y\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836824.5702558,"position":"2","keys":["a1fce4363854ff888cff4b8e7875d600"]}');
INSERT INTO saga.writes VALUES (32, 1, '{"is":"queued","at":1577836824.5726545,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"won a deadlock","bid":12}');
INSERT INTO saga.writes VALUES (31, 8, '{"is":"granted","at":1577836824.5736547,"key":"a1fce4363854ff888cff4b8e7875d600","bids":[4]}');
INSERT INTO saga.writes VALUES (31, 9, '{"is":"claim","at":1577836824.5831842,"node":"writer/dd1c1e236f44","epoch":2}');
INSERT INTO saga.writes VALUES (31, 10, '{"is":"done","at":1577836824.5882142,"position":"1","result":"null","signals":["016f5e6747efa4e33dcc0824ffc47678"]}
{"is":"entered","at":1577836824.5883038,"position":"2","name":"lock","args":"{\"keys\": [\"x\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836824.5883038,"position":"2","keys":["2d711642b726b04401627ca9fbac32f5"]}');
INSERT INTO saga.writes VALUES (30, 1, '{"is":"queued","at":1577836824.592835,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":13}');
INSERT INTO saga.writes VALUES (29, 12, '{"is":"granted","at":1577836824.5952516,"key":"2d711642b726b04401627ca9fbac32f5","bids":[4]}');
INSERT INTO saga.writes VALUES (32, 2, '{"is":"told","at":1577836824.7508717,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bids":[4]}');
INSERT INTO saga.writes VALUES (30, 2, '{"is":"told","at":1577836824.750891,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bids":[4]}');
INSERT INTO saga.writes VALUES (31, 13, '{"is":"deadlocked","at":1577836824.7826874,"bid":13,"cycle":["''lost a deadlock''","''won a deadlock''","''lost a deadlock''"]}
{"is":"unwound","at":1577836824.783195,"position":"2"}
{"is":"failed","at":1577836824.783195,"position":"2","error":"{\"classes\":[\"builtins:TimeoutError\",\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\",\"args\":[\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\"],\"about\":{}}"}');
INSERT INTO saga.writes VALUES (30, 3, '{"is":"left","at":1577836824.787103,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":13}');
INSERT INTO saga.writes VALUES (31, 16, '{"is":"abort","at":1577836824.787373,"error":"{\"classes\":[\"builtins:TimeoutError\",\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\",\"args\":[\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\"],\"about\":{},\"near\":[\"builtins:TimeoutError\"]}","where":"lock() (position 2)"}
{"is":"end","at":1577836824.787654,"state":"failed"}');
INSERT INTO saga.writes VALUES (30, 4, '{"is":"left","at":1577836824.7898927,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":13}');
INSERT INTO saga.writes VALUES (32, 3, '{"is":"left","at":1577836824.7898927,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (32, 4, '{"is":"left","at":1577836824.7938085,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"won a deadlock","bid":12}');
INSERT INTO saga.writes VALUES (33, 0, '{"is":"head","at":1577836824.7961583,"name":"adopts","version":"1","args":"{\"names\":[\"refuses\"]}","format":2}
{"is":"claim","at":1577836824.7961583,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836824.7967374,"position":"0","name":"chain","args":"{\"names\":[\"refuses\"]}","undo":"undo","undo_args":"{\"name\":\"child\"}","function":"tests.formats.depot:Depot.chain","undo_function":"tests.formats.depot:Depot.undo","child":"await"}');
INSERT INTO saga.writes VALUES (33, 3, '{"is":"called","at":1577836824.798544,"by":"0","id":"child failed#0/0","name":"chain","version":"1","args":"\"await:cbceb4edb3ee1c1aa71b:cbceb4edb3ee1c1aa71b:cbceb4edb3ee1c1aa71b\""}');
INSERT INTO saga.writes VALUES (34, 0, '{"is":"head","at":1577836824.7984085,"name":"chain","version":"1","args":"{\"names\":[\"refuses\"]}","format":2,"called_by":"child failed#0","namespace":"adopts"}
{"is":"claim","at":1577836824.7984085,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836824.8028927,"position":"0","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (34, 3, '{"is":"failed","at":1577836824.8044176,"position":"0","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836824.8044176,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 0)"}
{"is":"end","at":1577836824.8046575,"state":"failed"}');
INSERT INTO saga.writes VALUES (33, 4, '{"is":"heard","at":1577836824.8080175,"by":"0","id":"child failed#0/0","state":"failed"}');
INSERT INTO saga.writes VALUES (33, 5, '{"is":"failed","at":1577836824.8110623,"position":"0","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"notes\":[\"Saga chain (''child failed#0/0'') failed in step do (position 0). That saga is undone.\"],\"cause\":{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]},\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836824.8110623,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"notes\":[\"Saga chain (''child failed#0/0'') failed in step do (position 0). That saga is undone.\"],\"cause\":{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]},\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step chain (position 0)"}
{"is":"end","at":1577836824.811547,"state":"failed"}');
INSERT INTO saga.writes VALUES (35, 0, '{"is":"head","at":1577836824.8194478,"name":"detaches","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836824.8194478,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836824.8199801,"position":"0","name":"chain","args":"{\"names\":[\"a\"]}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.chain","child":"start"}');
INSERT INTO saga.writes VALUES (35, 3, '{"is":"called","at":1577836824.8251095,"by":"0","id":"detached#0/0","name":"chain","version":"1","args":"\"start:76b6ce8cff78a2c7af50:76b6ce8cff78a2c7af50:76b6ce8cff78a2c7af50\"","how":"start"}');
INSERT INTO saga.writes VALUES (36, 0, '{"is":"head","at":1577836824.824894,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"called_by":"detached#0","detached":true,"namespace":"detaches"}
{"is":"claim","at":1577836824.824894,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836824.8283312,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (35, 4, '{"is":"done","at":1577836824.830889,"position":"0","result":"\"detached#0/0\""}
{"is":"end","at":1577836824.8311114,"state":"done","result":"\"detached#0/0\""}');
INSERT INTO saga.writes VALUES (36, 3, '{"is":"done","at":1577836824.8311338,"position":"0","result":"\"did a\""}
{"is":"end","at":1577836824.8311954,"state":"done","result":"[\"did a\"]"}');
INSERT INTO saga.writes VALUES (37, 0, '{"is":"head","at":1577836824.8417618,"name":"adopts","version":"1","args":"{\"names\":[\"hangs\"]}","format":2,"tags":{"a":"c"}}
{"is":"claim","at":1577836824.8417618,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836824.8423448,"position":"0","name":"chain","args":"{\"names\":[\"hangs\"]}","undo":"undo","undo_args":"{\"name\":\"child\"}","function":"tests.formats.depot:Depot.chain","undo_function":"tests.formats.depot:Depot.undo","child":"await"}');
INSERT INTO saga.writes VALUES (37, 3, '{"is":"called","at":1577836824.844696,"by":"0","id":"child runs#0/0","name":"chain","version":"1","args":"\"await:01ee9b770beb37b5255d:01ee9b770beb37b5255d:01ee9b770beb37b5255d\""}');
INSERT INTO saga.writes VALUES (38, 0, '{"is":"head","at":1577836824.8445501,"name":"chain","version":"1","args":"{\"names\":[\"hangs\"]}","format":2,"called_by":"child runs#0","tags":{"a":"c"},"namespace":"adopts"}
{"is":"claim","at":1577836824.8445501,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836824.8468401,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (39, 0, '{"is":"head","at":1577836824.8560886,"name":"adopts","version":"1","args":"{\"names\":[\"hangs\"]}","format":2}
{"is":"claim","at":1577836824.8560886,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836824.856386,"position":"0","name":"chain","args":"{\"names\":[\"hangs\"]}","undo":"undo","undo_args":"{\"name\":\"child\"}","function":"tests.formats.depot:Depot.chain","undo_function":"tests.formats.depot:Depot.undo","child":"await"}');
INSERT INTO saga.writes VALUES (39, 3, '{"is":"called","at":1577836824.8587825,"by":"0","id":"child cancelled#0/0","name":"chain","version":"1","args":"\"await:a2f001aeca5f0be33101:a2f001aeca5f0be33101:a2f001aeca5f0be33101\""}');
INSERT INTO saga.writes VALUES (40, 0, '{"is":"head","at":1577836824.8586435,"name":"chain","version":"1","args":"{\"names\":[\"hangs\"]}","format":2,"called_by":"child cancelled#0","namespace":"adopts"}
{"is":"claim","at":1577836824.8586435,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836824.8625078,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (39, 4, '{"is":"marker","at":1577836824.874111,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (40, 3, '{"is":"marker","at":1577836824.8769238,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (40, 4, '{"is":"awaited","at":1577836824.882104,"by":"child cancelled#0","wants_report":true}');
INSERT INTO saga.writes VALUES (39, 5, '{"is":"heard","at":1577836824.8820946,"by":"0","id":"child cancelled#0/0","state":"stopping"}');
INSERT INTO saga.writes VALUES (32, 5, '{"is":"left","at":1577836825.0010042,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"won a deadlock","bid":12}');
INSERT INTO saga.writes VALUES (32, 6, '{"is":"left","at":1577836825.0127785,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (32, 7, '{"is":"left","at":1577836825.2508776,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (31, 19, '{"is":"vacated","at":1577836825.2607038,"bids":[4]}');
INSERT INTO saga.writes VALUES (40, 5, '{"is":"stopped","at":1577836825.3829095,"position":"0","called":true}
{"is":"abort","at":1577836825.3829095}
{"is":"undoing","at":1577836825.383096,"position":"0"}');
INSERT INTO saga.writes VALUES (39, 6, '{"is":"release","at":1577836825.3844824,"wake":1577837124.8820946}');
INSERT INTO saga.writes VALUES (40, 8, '{"is":"undone","at":1577836825.3870156,"position":"0"}
{"is":"end","at":1577836825.3870513,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (39, 7, '{"is":"heard","at":1577836825.3962064,"by":"0","id":"child cancelled#0/0","state":"cancelled"}');
INSERT INTO saga.writes VALUES (39, 8, '{"is":"claim","at":1577836825.400317,"node":"writer/dd1c1e236f44","epoch":2}');
INSERT INTO saga.writes VALUES (39, 9, '{"is":"stopped","at":1577836825.4037232,"position":"0","called":true}
{"is":"abort","at":1577836825.4037232}
{"is":"end","at":1577836825.4038854,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (40, 10, '{"is":"reported","at":1577836825.4007845}');
INSERT INTO saga.writes VALUES (41, 0, '{"is":"head","at":1577836825.4185646,"name":"watches","version":"1","args":"{\"saga_id\":\"holds a lock\"}","format":2}
{"is":"claim","at":1577836825.4185646,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836825.4192338,"position":"0","name":"watch","args":"{\"saga_id\":\"holds a lock\"}","undo_args":"{}","function":"tests.formats.depot:Depot.watch"}');
INSERT INTO saga.writes VALUES (41, 3, '{"is":"called","at":1577836825.4225643,"by":"0","id":"holds a lock","name":"","version":"","args":"\"join:8875cbdd4f72295bd734:\"","how":"join"}');
INSERT INTO saga.writes VALUES (26, 8, '{"is":"awaited","at":1577836825.4278305,"by":"stopped watching#0","in_its_place":true}');
INSERT INTO saga.writes VALUES (41, 4, '{"is":"marker","at":1577836825.4360635,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (41, 5, '{"is":"heard","at":1577836825.4398174,"by":"0","id":"holds a lock","state":"left","own":false}');
INSERT INTO saga.writes VALUES (38, 3, '{"is":"awaited","at":1577836825.847596,"by":"child runs#0","wants_report":true}');
INSERT INTO saga.writes VALUES (37, 4, '{"is":"heard","at":1577836825.847588,"by":"0","id":"child runs#0/0","state":"running"}');
INSERT INTO saga.writes VALUES (37, 5, '{"is":"release","at":1577836825.8598497}');
INSERT INTO saga.writes VALUES (41, 6, '{"is":"stopped","at":1577836825.9405916,"position":"0","called":true}
{"is":"abort","at":1577836825.9405916}
{"is":"end","at":1577836825.9407654,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (42, 0, '{"is":"head","at":1577836825.946243,"name":"fickle","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836825.946243,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836825.9468613,"position":"0","name":"call_a_child_only_once","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.call_a_child_only_once"}');
INSERT INTO saga.writes VALUES (42, 3, '{"is":"called","at":1577836825.9502406,"by":"0","id":"stuck on a child#0/0","name":"chain","version":"1","args":"\"await:9c29d7d696988e3df523:3b5abe228aa666534dc6:3b5abe228aa666534dc6\""}');
INSERT INTO saga.writes VALUES (43, 0, '{"is":"head","at":1577836825.9500582,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"called_by":"stuck on a child#0","awaited":true,"settles":true,"namespace":"fickle"}
{"is":"claim","at":1577836825.9500582,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836825.9542108,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (43, 3, '{"is":"done","at":1577836825.9561064,"position":"0","result":"\"did a\""}
{"is":"end","at":1577836825.956206,"state":"done","result":"[\"did a\"]"}');
INSERT INTO saga.writes VALUES (42, 4, '{"is":"heard","at":1577836825.9591653,"by":"0","id":"stuck on a child#0/0","state":"done"}');
INSERT INTO saga.writes VALUES (42, 5, '{"is":"erred","at":1577836825.9610765,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577838712.254429}
{"is":"stuck","at":1577836825.9610765,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (42, 7, '{"is":"retried","at":1577836825.9690347}
{"is":"again","at":1577836825.9691055,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (42, 9, '{"is":"erred","at":1577836825.9720068,"position":"0","error":"{\"classes\":[\"saga.errors:DefinitionError\",\"saga.errors:SagaError\",\"builtins:Exception\"],\"message\":\"it returned without calling the saga chain (''stuck on a child#0/0'') as an earlier attempt did, so it may have done that work twice. Have each attempt call the same sagas with the same arguments\",\"args\":[\"it returned without calling the saga chain (''stuck on a child#0/0'') as an earlier attempt did, so it may have done that work twice. Have each attempt call the same sagas with the same arguments\"],\"attributes\":{\"saga_id\":null},\"about\":{\"saga.errors:DefinitionError\":{\"written\":true},\"saga.errors:SagaError\":{\"written\":true}}}"}
{"is":"stuck","at":1577836825.9720068,"cause":"child","why":"\"it returned without calling the saga chain (''stuck on a child#0/0'') as an earlier attempt did, so it may have done that work twice. Have each attempt call the same sagas with the same arguments\"","position":"0"}');
INSERT INTO saga.writes VALUES (44, 0, '{"is":"head","at":1577836825.9833057,"name":"circles","version":"1","args":"{\"other\":\"stuck in a circle\"}","format":2}
{"is":"claim","at":1577836825.9833057,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836825.9835482,"position":"0","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (42, 11, '{"is":"release","at":1577836825.9858706}');
INSERT INTO saga.writes VALUES (44, 3, '{"is":"release","at":1577836825.9898543}');
INSERT INTO saga.writes VALUES (45, 0, '{"is":"head","at":1577836825.9972923,"name":"circles","version":"1","args":"{\"other\":\"in a circle\"}","format":2}
{"is":"claim","at":1577836825.9972923,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836825.9977205,"position":"0","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (45, 3, '{"is":"release","at":1577836826.0038798}');
INSERT INTO saga.writes VALUES (44, 4, '{"is":"signal","at":1577836826.0229847,"name":"first","key":"016f5e674da496acb70dcc5d5733d6dc","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (45, 4, '{"is":"signal","at":1577836826.0325875,"name":"first","key":"016f5e674daaffa19e10554e2509fe71","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (44, 5, '{"is":"claim","at":1577836826.0352166,"node":"writer/dd1c1e236f44","epoch":2}');
INSERT INTO saga.writes VALUES (44, 6, '{"is":"done","at":1577836826.039111,"position":"0","result":"null","signals":["016f5e674da496acb70dcc5d5733d6dc"]}
{"is":"entered","at":1577836826.0392423,"position":"1","name":"watch","args":"{\"saga_id\":\"stuck in a circle\"}","undo_args":"{}","function":"tests.formats.depot:Depot.watch"}');
INSERT INTO saga.writes VALUES (44, 8, '{"is":"called","at":1577836826.0443363,"by":"1","id":"stuck in a circle","name":"","version":"","args":"\"join:ee89f96a9496e4061e96:\"","how":"join"}');
INSERT INTO saga.writes VALUES (45, 5, '{"is":"claim","at":1577836826.049383,"node":"writer/dd1c1e236f44","epoch":2}
{"is":"awaited","at":1577836826.0494142,"by":"in a circle#1","in_its_place":true}');
INSERT INTO saga.writes VALUES (45, 7, '{"is":"done","at":1577836826.0518253,"position":"0","result":"null","signals":["016f5e674daaffa19e10554e2509fe71"]}
{"is":"entered","at":1577836826.0519428,"position":"1","name":"watch","args":"{\"saga_id\":\"in a circle\"}","undo_args":"{}","function":"tests.formats.depot:Depot.watch"}');
INSERT INTO saga.writes VALUES (45, 9, '{"is":"called","at":1577836826.05433,"by":"1","id":"in a circle","name":"","version":"","args":"\"join:c6f87a1601dc7584db7c:\"","how":"join"}');
INSERT INTO saga.writes VALUES (44, 9, '{"is":"awaited","at":1577836826.057261,"by":"stuck in a circle#1","in_its_place":true}');
INSERT INTO saga.writes VALUES (45, 10, '{"is":"stuck","at":1577836826.068904,"cause":"waiting","why":"\"it would wait for ever: ''stuck in a circle'' waits for ''in a circle'' waits for ''stuck in a circle''. Cancel one\"","position":"1"}');
INSERT INTO saga.writes VALUES (46, 0, '{"is":"head","at":1577836826.079135,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo hangs\"]}","format":2}
{"is":"claim","at":1577836826.079135,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836826.0794723,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (46, 3, '{"is":"done","at":1577836826.083007,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836826.0831685,"position":"1","name":"do","args":"{\"name\":\"undo hangs\"}","undo":"undo","undo_args":"{\"name\":\"undo hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (46, 5, '{"is":"done","at":1577836826.0858588,"position":"1","result":"\"did undo hangs\""}
{"is":"end","at":1577836826.0859854,"state":"done","result":"[\"did a\",\"did undo hangs\"]"}');
INSERT INTO saga.writes VALUES (46, 7, '{"is":"reversed","at":1577836826.1020403,"by":"reversed#reversal"}');
INSERT INTO saga.writes VALUES (47, 0, '{"is":"head","at":1577836826.0989566,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo hangs\"]}","format":2}
{"is":"entered","at":1577836826.0794723,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"done","at":1577836826.083007,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836826.0831685,"position":"1","name":"do","args":"{\"name\":\"undo hangs\"}","undo":"undo","undo_args":"{\"name\":\"undo hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"done","at":1577836826.0858588,"position":"1","result":"\"did undo hangs\""}
{"is":"reversal","at":1577836826.0989566,"of":"reversed","args":"{}","result":"[]"}');
INSERT INTO saga.writes VALUES (47, 6, '{"is":"claim","at":1577836826.112514,"node":"writer/dd1c1e236f44","epoch":1}');
INSERT INTO saga.writes VALUES (47, 7, '{"is":"undoing","at":1577836826.1164942,"position":"1"}');
INSERT INTO saga.writes VALUES (49, 0, '{"is":"carried","at":1577836826.1714578,"length":1,"records":[{"is":"head","at":1577836826.1237655,"name":"rounds","version":"1","args":"{\"left\":2}","format":2},{"is":"claim","at":1577836826.1237655,"node":"writer/dd1c1e236f44","epoch":1},{"is":"entered","at":1577836826.1240451,"position":"0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"},{"is":"published","at":1577836826.1240451,"name":"left","value":"2"},{"is":"done","at":1577836826.1240451,"position":"0"},{"is":"entered","at":1577836826.1287696,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"},{"is":"release","at":1577836826.1391218},{"is":"signal","at":1577836826.1503947,"name":"first","key":"mail-1","value":"\"a\""},{"is":"claim","at":1577836826.1632426,"node":"writer/dd1c1e236f44","epoch":2},{"is":"done","at":1577836826.1674604,"position":"1","result":"\"a\"","signals":["mail-1"]},{"is":"entered","at":1577836826.1676474,"position":"2","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do"},{"is":"done","at":1577836826.1712637,"position":"2","result":"\"did a\""},{"is":"end","at":1577836826.1714578,"state":"done"}],"round_of":"in round 2"}');
INSERT INTO saga.writes VALUES (50, 0, '{"is":"head","at":1577836826.1810272,"name":"rounds","version":"1","args":"{\"left\":2}","format":2}
{"is":"claim","at":1577836826.1810272,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836826.1812918,"position":"0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"}
{"is":"published","at":1577836826.1812918,"name":"left","value":"2"}
{"is":"done","at":1577836826.1812918,"position":"0"}');
INSERT INTO saga.writes VALUES (48, 13, '{"is":"carried","at":1577836826.1817093,"length":14,"records":[{"is":"head","at":1577836826.1237655,"name":"rounds","version":"1","args":"{\"left\":2}","format":2},{"is":"continued","at":1577836826.1714578,"round":2,"name":"rounds","version":"1","args":"{\"left\":1}"},{"is":"published","at":1577836826.1240451,"name":"left","value":"2"}],"epoch":2,"signal_keys":[["first","mail-1",1577836826.1503947]],"passed_over":[]}');
INSERT INTO saga.writes VALUES (50, 5, '{"is":"entered","at":1577836826.1837554,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (48, 14, '{"is":"claim","at":1577836826.193331,"node":"writer/dd1c1e236f44","epoch":3}');
INSERT INTO saga.writes VALUES (50, 6, '{"is":"release","at":1577836826.1948018}');
INSERT INTO saga.writes VALUES (48, 15, '{"is":"entered","at":1577836826.1962767,"position":"2:0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"}
{"is":"published","at":1577836826.1962767,"name":"left","value":"1"}
{"is":"done","at":1577836826.1962767,"position":"2:0"}');
INSERT INTO saga.writes VALUES (48, 18, '{"is":"entered","at":1577836826.201062,"position":"2:1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (50, 7, '{"is":"signal","at":1577836826.213726,"name":"first","key":"016f5e674e62a83f4a235e0a7f10fc89","value":"\"hangs\"","drawn":true}');
INSERT INTO saga.writes VALUES (48, 19, '{"is":"release","at":1577836826.2189744}');
INSERT INTO saga.writes VALUES (50, 8, '{"is":"claim","at":1577836826.227061,"node":"writer/dd1c1e236f44","epoch":2}');
INSERT INTO saga.writes VALUES (50, 9, '{"is":"done","at":1577836826.2293239,"position":"1","result":"\"hangs\"","signals":["016f5e674e62a83f4a235e0a7f10fc89"]}
{"is":"entered","at":1577836826.2295396,"position":"2","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (50, 11, '{"is":"latecancel","at":1577836826.2356935}');
INSERT INTO saga.writes VALUES (51, 0, '{"is":"head","at":1577836826.2391713,"name":"races","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836826.2391713,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836826.2398849,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836826.2398849,"position":"0.1.0","name":"receive","args":"{}","mode":"builtin","signal":"third"}');
INSERT INTO saga.writes VALUES (51, 4, '{"is":"done","at":1577836826.243313,"position":"0.0.0","result":"\"did a\""}
{"is":"entered","at":1577836826.2434616,"position":"0.0.1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (51, 6, '{"is":"release","at":1577836826.2552898}');
INSERT INTO saga.writes VALUES (51, 7, '{"is":"signal","at":1577836826.2685494,"name":"first","key":"016f5e674e9abb8f810ef10419e14e65","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (51, 8, '{"is":"claim","at":1577836826.2793236,"node":"writer/dd1c1e236f44","epoch":2}');
INSERT INTO saga.writes VALUES (51, 9, '{"is":"done","at":1577836826.2845018,"position":"0.0.1","result":"\"one\"","signals":["016f5e674e9abb8f810ef10419e14e65"]}');
INSERT INTO saga.writes VALUES (51, 10, '{"is":"entered","at":1577836826.2897239,"position":"0.0.2","name":"receive","args":"{}","mode":"builtin","signal":"second"}');
INSERT INTO saga.writes VALUES (51, 11, '{"is":"release","at":1577836826.3053997}');
INSERT INTO saga.writes VALUES (52, 0, '{"is":"head","at":1577836826.320655,"name":"races","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836826.320655,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836826.321247,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836826.321247,"position":"0.1.0","name":"receive","args":"{}","mode":"builtin","signal":"third"}');
INSERT INTO saga.writes VALUES (52, 4, '{"is":"done","at":1577836826.3276474,"position":"0.0.0","result":"\"did a\""}
{"is":"entered","at":1577836826.327792,"position":"0.0.1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (52, 6, '{"is":"release","at":1577836826.3416104}');
INSERT INTO saga.writes VALUES (52, 7, '{"is":"signal","at":1577836826.359358,"name":"first","key":"016f5e674ef320446460f3d25a0f6a99","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (52, 8, '{"is":"claim","at":1577836826.3718178,"node":"writer/dd1c1e236f44","epoch":2}');
INSERT INTO saga.writes VALUES (52, 9, '{"is":"done","at":1577836826.3749142,"position":"0.0.1","result":"\"one\"","signals":["016f5e674ef320446460f3d25a0f6a99"]}');
INSERT INTO saga.writes VALUES (52, 10, '{"is":"entered","at":1577836826.380332,"position":"0.0.2","name":"receive","args":"{}","mode":"builtin","signal":"second"}');
INSERT INTO saga.writes VALUES (52, 11, '{"is":"release","at":1577836826.397969}');
INSERT INTO saga.writes VALUES (52, 12, '{"is":"signal","at":1577836826.417682,"name":"third","key":"016f5e674f2f83911dcbb47db6288fdc","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (52, 13, '{"is":"claim","at":1577836826.439393,"node":"writer/dd1c1e236f44","epoch":3}');
INSERT INTO saga.writes VALUES (52, 14, '{"is":"done","at":1577836826.4444702,"position":"0.1.0","result":"null","signals":["016f5e674f2f83911dcbb47db6288fdc"]}');
INSERT INTO saga.writes VALUES (52, 15, '{"is":"stopped","at":1577836826.447906,"position":"0.0.2"}
{"is":"undoing","at":1577836826.4482174,"position":"0.0.0"}');
INSERT INTO saga.writes VALUES (52, 17, '{"is":"undone","at":1577836826.4526603,"position":"0.0.0"}
{"is":"unwound","at":1577836826.4526603,"position":"0.0"}
{"is":"entered","at":1577836826.452747,"position":"0","name":"first","mode":"builtin"}
{"is":"unread","at":1577836826.452747,"position":"0.0.1"}
{"is":"done","at":1577836826.452747,"position":"0","result":"1"}');
INSERT INTO saga.writes VALUES (52, 22, '{"is":"entered","at":1577836826.4551587,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"fourth"}');
INSERT INTO saga.writes VALUES (52, 23, '{"is":"release","at":1577836826.4816418}');
INSERT INTO saga.writes VALUES (53, 0, '{"is":"head","at":1577836826.4916134,"name":"paced","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836826.4916134,"node":"writer/dd1c1e236f44","epoch":1}');
INSERT INTO saga.writes VALUES (54, 0, '{"is":"paced","at":1577836826.5039346,"count":1,"until":1577836827.5039346}');
INSERT INTO saga.writes VALUES (53, 2, '{"is":"entered","at":1577836826.5071445,"position":"0","name":"do_daily","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.do_daily"}');
INSERT INTO saga.writes VALUES (53, 3, '{"is":"done","at":1577836826.512498,"position":"0","result":"null"}');
INSERT INTO saga.writes VALUES (54, 1, '{"is":"paced","at":1577836826.5145226,"count":1,"line":1578009628.5039346}');
INSERT INTO saga.writes VALUES (53, 4, '{"is":"booked","at":1577836826.5202496,"position":"1","name":"do_daily","until":1577923227.5039346,"ledger":"$saga/rates/8bd30c3e44df7e5610da10921f5f62a7","gap":86400.0}');
INSERT INTO saga.writes VALUES (53, 5, '{"is":"release","at":1577836826.5298054,"wake":1577923227.5039346}');
INSERT INTO saga.writes VALUES (55, 0, '{"is":"head","at":1577836826.5318465,"name":"hurried","version":"1","args":"{\"seconds\":0.5}","format":2}
{"is":"claim","at":1577836826.5318465,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"deadline","at":1577836826.5319521,"position":"0","due":1577836827.0319521}
{"is":"entered","at":1577836826.5323412,"position":"0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (55, 4, '{"is":"done","at":1577836826.5390315,"position":"0.0","result":"\"did a\""}
{"is":"entered","at":1577836826.5391579,"position":"0.1","name":"sleep","args":"{}","mode":"builtin","wake":1578009626.5391579}');
INSERT INTO saga.writes VALUES (55, 6, '{"is":"expired","at":1577836827.0322943,"position":"0"}
{"is":"stopped","at":1577836827.0322943,"position":"0.1"}
{"is":"undoing","at":1577836827.032675,"position":"0.0"}');
INSERT INTO saga.writes VALUES (55, 9, '{"is":"undone","at":1577836827.0365448,"position":"0.0"}
{"is":"unwound","at":1577836827.0365448,"position":"0"}
{"is":"end","at":1577836827.0366716,"state":"done","result":"\"too long\""}');
INSERT INTO saga.writes VALUES (56, 0, '{"is":"head","at":1577836827.047384,"name":"hurried","version":"1","args":"{\"seconds\":86400}","format":2}
{"is":"claim","at":1577836827.047384,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"deadline","at":1577836827.0475483,"position":"0","due":1577923227.0475483}
{"is":"entered","at":1577836827.047999,"position":"0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (56, 4, '{"is":"done","at":1577836827.051175,"position":"0.0","result":"\"did a\""}
{"is":"entered","at":1577836827.0512865,"position":"0.1","name":"sleep","args":"{}","mode":"builtin","wake":1578009627.0512865}');
INSERT INTO saga.writes VALUES (56, 6, '{"is":"release","at":1577836827.0620074,"wake":1577923227.0475483}');
INSERT INTO saga.writes VALUES (57, 0, '{"is":"head","at":1577836827.0762527,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"starts":1577923200.0}');
INSERT INTO saga.writes VALUES (58, 0, '{"is":"head","at":1577836827.0846653,"name":"packs","version":"1","args":"{\"crate\":{\"at\":{\"$tuple\":[1,2],\"$fields\":\"x y\",\"$class\":\"Point\"},\"path\":{\"$serialized\":\"/a\",\"$class\":\"PurePosixPath\"},\"recent\":{\"$value\":[1],\"$with\":null,\"$class\":\"deque\"},\"$hidden\":{\"_opened\":true},\"$extra\":{\"colour\":\"red\"},\"$class\":\"Crate\"}}","format":2}
{"is":"claim","at":1577836827.0846653,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836827.0879252,"position":"0","name":"stamp","args":"{\"label\":{\"id\":{\"$uuid\":\"ade50b5e-c946-4874-9751-25f6b1582fcf\"},\"$class\":\"Label\"},\"resources\":[{\"$resource\":\"type\"}],\"password\":\"**********\",\"$derived\":{\"name\":\"5d8d2fe826efcb2a\"}}","undo":"<lambda>","undo_args":"{\"$closure\":{\"name\":\"5d8d2fe826efcb2a\"}}","function":"tests.formats.depot:stamp","undo_function":"tests.formats.depot:Depot.packs.<locals>.<lambda>(undo name self)"}');
INSERT INTO saga.writes VALUES (58, 3, '{"is":"done","at":1577836827.0911934,"position":"0","result":"null"}
{"is":"entered","at":1577836827.0919046,"position":"1","name":"decline_for_a_reason","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.decline_for_a_reason"}');
INSERT INTO saga.writes VALUES (58, 5, '{"is":"failed","at":1577836827.0992823,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"no\",\"args\":[\"no\"],\"attributes\":{\"reason\":{\"$error\":{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 5\",\"args\":[\"declined: 5\"],\"attributes\":{\"code\":5,\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"tests.formats.shop:Size\"}}}}},\"about\":{\"saga.errors:Refused\":{\"written\":true},\"tests.formats.shop:Declined\":{\"written\":true},\"tests.formats.shop:Size\":{\"written\":true,\"bases\":[\"enum:Enum\"]}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"entered","at":1577836827.1005719,"position":"2","name":"pack","args":"{\"crate\":{\"at\":{\"$tuple\":[1,2],\"$fields\":\"x y\",\"$class\":\"Point\"},\"path\":{\"$serialized\":\"/a\",\"$class\":\"PurePosixPath\"},\"recent\":{\"$value\":[1],\"$with\":null,\"$class\":\"deque\"},\"$hidden\":{\"_opened\":true},\"$extra\":{\"colour\":\"red\"},\"$class\":\"Crate\"}}","undo_args":"{}","function":"tests.formats.depot:Depot.pack"}');
INSERT INTO saga.writes VALUES (58, 7, '{"is":"done","at":1577836827.1050694,"position":"2","result":"{\"at\":{\"$tuple\":[1,2],\"$fields\":\"x y\",\"$class\":\"Point\"},\"path\":{\"$serialized\":\"/a\",\"$class\":\"PurePosixPath\"},\"recent\":{\"$value\":[1],\"$with\":null,\"$class\":\"deque\"},\"$hidden\":{\"_opened\":true},\"$extra\":{\"colour\":\"red\"},\"$class\":\"Crate\"}"}
{"is":"entered","at":1577836827.1053424,"position":"3","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (58, 9, '{"is":"release","at":1577836827.1235754}');
INSERT INTO saga.writes VALUES (59, 0, '{"is":"head","at":1577836827.1337595,"name":"rounds","version":"1","args":"{\"left\":0}","format":2}
{"is":"claim","at":1577836827.1337595,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836827.134079,"position":"0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"}
{"is":"published","at":1577836827.134079,"name":"left","value":"0"}
{"is":"done","at":1577836827.134079,"position":"0"}');
INSERT INTO saga.writes VALUES (59, 5, '{"is":"entered","at":1577836827.1391277,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (59, 6, '{"is":"release","at":1577836827.1490452}');
INSERT INTO saga.writes VALUES (59, 7, '{"is":"pause","at":1577836827.16413,"paused":true}');
INSERT INTO saga.writes VALUES (59, 8, '{"is":"signal","at":1577836827.1728573,"name":"first","key":"016f5e67521eebf466aee9f332f1fd5a","value":"\"a\"","drawn":true}');
INSERT INTO saga.writes VALUES (59, 9, '{"is":"claim","at":1577836827.187623,"node":"writer/dd1c1e236f44","epoch":2}');
INSERT INTO saga.writes VALUES (59, 10, '{"is":"done","at":1577836827.192754,"position":"1","result":"\"a\"","signals":["016f5e67521eebf466aee9f332f1fd5a"]}');
INSERT INTO saga.writes VALUES (59, 11, '{"is":"withheld","at":1577836827.2093766,"position":"2","name":"do","value":"{\"is\":\"entered\",\"at\":1577836827.2093766,\"position\":\"2\",\"name\":\"do\",\"args\":\"{\\\"name\\\":\\\"a\\\"}\",\"undo_args\":\"{}\",\"mode\":\"pivot\",\"function\":\"tests.formats.depot:Depot.do\"}","pivot":true}
{"is":"release","at":1577836827.2093766}');
INSERT INTO saga.writes VALUES (60, 0, '{"is":"head","at":1577836827.218571,"name":"unkeyed","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836827.218571,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836827.2189455,"position":"0","name":"post_with_no_key","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.post_with_no_key"}');
INSERT INTO saga.writes VALUES (60, 3, '{"is":"erred","at":1577836827.226179,"position":"0","error":"{\"classes\":[\"saga.errors:DefinitionError\",\"saga.errors:SagaError\",\"builtins:Exception\"],\"message\":\"POST shop.test/ carried no key, so its outcome is unknown and a repeat would act again. Give the client event_hooks={\\\"request\\\": [send_key]}, or put request_key() where the API takes its key. If the request only reads, send it with extensions=READ_ONLY.\",\"args\":[\"POST shop.test/ carried no key, so its outcome is unknown and a repeat would act again. Give the client event_hooks={\\\"request\\\": [send_key]}, or put request_key() where the API takes its key. If the request only reads, send it with extensions=READ_ONLY.\"],\"attributes\":{\"saga_id\":null},\"about\":{\"saga.errors:DefinitionError\":{\"written\":true},\"saga.errors:SagaError\":{\"written\":true}}}","until":1577836827.290977}
{"is":"stuck","at":1577836827.226179,"cause":"unkeyed","why":"\"DefinitionError: POST shop.test/ carried no key, so its outcome is unknown and a repeat would act again. Give the client event_hooks={\\\"request\\\": [send_key]}, or put request_key() where the API takes its key. If the request only reads, send it with extensions=READ_ONLY.\"","position":"0"}');
INSERT INTO saga.writes VALUES (60, 5, '{"is":"release","at":1577836827.2368336}');
INSERT INTO saga.writes VALUES (60, 6, '{"is":"resolve","at":1577836827.2407303,"answer":"result","position":"0","result":"[\"no\",\"text\"]"}');
INSERT INTO saga.writes VALUES (60, 7, '{"is":"claim","at":1577836827.2638078,"node":"writer/dd1c1e236f44","epoch":2}');
INSERT INTO saga.writes VALUES (60, 8, '{"is":"stuck","at":1577836827.26638,"cause":"misfit","why":"\"The result that was given by hand does not fit, and was dropped. The result of Depot.post_with_no_key: Input should be a valid string. The expected shape is text\"","position":"0"}');
INSERT INTO saga.writes VALUES (60, 9, '{"is":"release","at":1577836827.2812223}');
INSERT INTO saga.writes VALUES (61, 0, '{"is":"head","at":1577836827.2941475,"name":"acts","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836827.2941475,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836827.2945476,"position":"0","name":"act_and_fail","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.act_and_fail"}');
INSERT INTO saga.writes VALUES (61, 3, '{"is":"erred","at":1577836827.3097568,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577840002.9729097}
{"is":"stuck","at":1577836827.3097568,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}
{"is":"acted","at":1577836827.3097568,"position":"0"}');
INSERT INTO saga.writes VALUES (62, 0, '{"is":"head","at":1577836827.3279588,"name":"slow","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836827.3279588,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836827.3283446,"position":"0","name":"answer_late","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.answer_late"}');
INSERT INTO saga.writes VALUES (62, 3, '{"is":"erred","at":1577836827.3363214,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577838700.5138905}
{"is":"stuck","at":1577836827.3363214,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (62, 5, '{"is":"retried","at":1577836827.3499541}
{"is":"again","at":1577836827.3500502,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (62, 7, '{"is":"resolve","at":1577836827.3608537,"answer":"refused","position":"0"}');
INSERT INTO saga.writes VALUES (62, 8, '{"is":"late","at":1577836827.3717964,"position":"0","result":"\"late\""}
{"is":"stuck","at":1577836827.371842,"cause":"disputed","why":"\"it was resolved as refused, but an attempt that was in flight then returned, and no undo can take that back. Retry it to go on with that result, or take its effect back by hand and resolve it as refused with a new note\"","position":"0"}');
INSERT INTO saga.writes VALUES (63, 0, '{"is":"head","at":1577836827.3849094,"name":"naps","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836827.3849094,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836827.3852022,"position":"0","name":"now","args":"{}","mode":"builtin"}');
INSERT INTO saga.writes VALUES (62, 10, '{"is":"release","at":1577836827.3867776}');
INSERT INTO saga.writes VALUES (63, 3, '{"is":"done","at":1577836827.39029,"position":"0"}
{"is":"entered","at":1577836827.3904681,"position":"1","name":"new_id","args":"{}","mode":"builtin"}');
INSERT INTO saga.writes VALUES (63, 5, '{"is":"done","at":1577836827.3952131,"position":"1","result":"\"dccaf2ec-bfbe-4345-a288-6a1af5a0345a\""}
{"is":"entered","at":1577836827.3956962,"position":"2","name":"do","args":"{\"name\":\"dccaf2ec-bfbe-4345-a288-6a1af5a0345a\"}","undo":"undo","undo_args":"{\"name\":\"dccaf2ec-bfbe-4345-a288-6a1af5a0345a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (63, 7, '{"is":"done","at":1577836827.3993201,"position":"2","result":"\"did dccaf2ec-bfbe-4345-a288-6a1af5a0345a\""}
{"is":"entered","at":1577836827.3994815,"position":"3","name":"sleep","args":"{}","mode":"builtin","wake":1577923227.3994815}');
INSERT INTO saga.writes VALUES (63, 9, '{"is":"release","at":1577836827.4192827,"wake":1577923227.3994815}');
INSERT INTO saga.writes VALUES (64, 0, '{"is":"head","at":1577836827.4292834,"name":"waits","version":"1","args":"{}","deadline":1577923227.4292834,"format":2,"own_deadline":true}
{"is":"claim","at":1577836827.4292834,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836827.4297473,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (64, 3, '{"is":"done","at":1577836827.436151,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836827.4362783,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (64, 5, '{"is":"release","at":1577836827.447886}');
INSERT INTO saga.writes VALUES (65, 0, '{"is":"head","at":1577836827.4586618,"name":"waits","version":"1","args":"{}","deadline":4731436827.458662,"format":2,"own_deadline":true}
{"is":"claim","at":1577836827.4586618,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836827.4591281,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (65, 3, '{"is":"done","at":1577836827.4680688,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836827.4682229,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (65, 5, '{"is":"release","at":1577836827.4789612}');
INSERT INTO saga.writes VALUES (65, 6, '{"is":"signal","at":1577836827.4943564,"name":"first","key":"mail-1","value":"\"one\""}');
INSERT INTO saga.writes VALUES (65, 7, '{"is":"claim","at":1577836827.5152323,"node":"writer/dd1c1e236f44","epoch":2}');
INSERT INTO saga.writes VALUES (65, 8, '{"is":"done","at":1577836827.5190449,"position":"1","result":"\"one\"","signals":["mail-1"]}
{"is":"entered","at":1577836827.5192552,"position":"2","name":"receive","args":"{}","mode":"builtin","signal":"second"}');
INSERT INTO saga.writes VALUES (65, 10, '{"is":"release","at":1577836827.5348208}');
INSERT INTO saga.writes VALUES (66, 0, '{"is":"head","at":1577836827.5395043,"name":"waits","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836827.5395043,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836827.5397813,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (66, 3, '{"is":"done","at":1577836827.543151,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836827.54324,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (66, 5, '{"is":"release","at":1577836827.551067}');
INSERT INTO saga.writes VALUES (66, 6, '{"is":"signal","at":1577836827.5629208,"name":"first","key":"016f5e6753a926e26b44ff100a8e9609","value":"[\"no\",\"text\"]","drawn":true}');
INSERT INTO saga.writes VALUES (66, 7, '{"is":"claim","at":1577836827.5729907,"node":"writer/dd1c1e236f44","epoch":2}');
INSERT INTO saga.writes VALUES (66, 8, '{"is":"stuck","at":1577836827.5750163,"cause":"signal","why":"\"The signal ''first'' cannot be loaded: it does not fit str (string_type). Send a value of the expected type. It waits for one that fits.\"","position":"1"}');
INSERT INTO saga.writes VALUES (67, 0, '{"is":"head","at":1577836827.5803065,"name":"posts","version":"1","args":"{\"parcel\":{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}}","format":2}
{"is":"claim","at":1577836827.5803065,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836827.581441,"position":"0","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (69, 7, '{"is":"failed","at":1577836827.7669508,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836827.7669508,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 2)"}
{"is":"undoing","at":1577836827.7672157,"position":"1"}');
INSERT INTO saga.writes VALUES (69, 10, '{"is":"erred","at":1577836827.770917,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839485.832941}
{"is":"stuck","at":1577836827.770917,"cause":"undo","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (67, 3, '{"is":"done","at":1577836827.5853302,"position":"0","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836827.586066,"position":"1","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (66, 9, '{"is":"release","at":1577836827.5875528}');
INSERT INTO saga.writes VALUES (67, 5, '{"is":"done","at":1577836827.5920205,"position":"1","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836827.5921044,"position":"2","name":"receive","args":"{}","mode":"builtin","signal":"parcel"}');
INSERT INTO saga.writes VALUES (67, 7, '{"is":"release","at":1577836827.6039352}');
INSERT INTO saga.writes VALUES (67, 8, '{"is":"signal","at":1577836827.6221468,"name":"parcel","key":"016f5e6753e32e60d9b23ccb11c55a32","value":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","drawn":true}');
INSERT INTO saga.writes VALUES (67, 9, '{"is":"claim","at":1577836827.6318507,"node":"writer/dd1c1e236f44","epoch":2}');
INSERT INTO saga.writes VALUES (67, 10, '{"is":"done","at":1577836827.6375542,"position":"2","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","signals":["016f5e6753e32e60d9b23ccb11c55a32"]}
{"is":"entered","at":1577836827.6387272,"position":"3","name":"receive","args":"{}","mode":"builtin","signal":"send"}');
INSERT INTO saga.writes VALUES (67, 12, '{"is":"release","at":1577836827.6533277}');
INSERT INTO saga.writes VALUES (68, 10, '{"is":"done","at":1577836827.7238777,"position":"2","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","signals":["016f5e675431b2ef5893d0ec3309daf2"]}
{"is":"entered","at":1577836827.7249455,"position":"3","name":"receive","args":"{}","mode":"builtin","signal":"send"}');
INSERT INTO saga.writes VALUES (68, 0, '{"is":"head","at":1577836827.6639118,"name":"posts","version":"1","args":"{\"parcel\":{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}}","format":2}
{"is":"claim","at":1577836827.6639118,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836827.6649592,"position":"0","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (68, 3, '{"is":"done","at":1577836827.6701388,"position":"0","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836827.6727734,"position":"1","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (68, 5, '{"is":"done","at":1577836827.6766055,"position":"1","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836827.6766925,"position":"2","name":"receive","args":"{}","mode":"builtin","signal":"parcel"}');
INSERT INTO saga.writes VALUES (68, 7, '{"is":"release","at":1577836827.6885803}');
INSERT INTO saga.writes VALUES (68, 8, '{"is":"signal","at":1577836827.7038636,"name":"parcel","key":"016f5e675431b2ef5893d0ec3309daf2","value":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","drawn":true}');
INSERT INTO saga.writes VALUES (68, 9, '{"is":"claim","at":1577836827.716816,"node":"writer/dd1c1e236f44","epoch":2}');
INSERT INTO saga.writes VALUES (68, 12, '{"is":"release","at":1577836827.7417288}');
INSERT INTO saga.writes VALUES (69, 0, '{"is":"head","at":1577836827.7555227,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo fails\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836827.7555227,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836827.7558696,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (69, 3, '{"is":"done","at":1577836827.7603128,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836827.760561,"position":"1","name":"do","args":"{\"name\":\"undo fails\"}","undo":"undo","undo_args":"{\"name\":\"undo fails\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (69, 5, '{"is":"done","at":1577836827.7632003,"position":"1","result":"\"did undo fails\""}
{"is":"entered","at":1577836827.7635515,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (70, 0, '{"is":"head","at":1577836827.780986,"name":"pivots","version":"1","args":"{\"last\":\"refuses\"}","format":2}
{"is":"claim","at":1577836827.780986,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836827.7813213,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (70, 3, '{"is":"done","at":1577836827.786262,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836827.7864542,"position":"1","name":"do","args":"{\"name\":\"pivot\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (70, 5, '{"is":"done","at":1577836827.7891319,"position":"1","result":"\"did pivot\""}
{"is":"entered","at":1577836827.7892857,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (70, 7, '{"is":"failed","at":1577836827.791762,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"stuck","at":1577836827.791762,"cause":"body","why":"\"the pivot has passed, so nothing can be undone, but the body asks for an end by Refused: sold out, which came from step do (position 2). Deploy code that goes on from there, or resolve it.\""}
{"is":"release","at":1577836827.7920659}');
INSERT INTO saga.writes VALUES (71, 0, '{"is":"head","at":1577836827.7981603,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836827.7981603,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836827.7985861,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (71, 3, '{"is":"done","at":1577836827.8037207,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836827.804005,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (71, 5, '{"is":"erred","at":1577836827.811029,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839255.2414474}
{"is":"stuck","at":1577836827.811029,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (71, 7, '{"is":"retried","at":1577836827.820939}
{"is":"again","at":1577836827.8210053,"position":"1","attempt":2}');
INSERT INTO saga.writes VALUES (71, 9, '{"is":"erred","at":1577836827.8275242,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577838754.9885616}');
INSERT INTO saga.writes VALUES (72, 0, '{"is":"head","at":1577836827.8300977,"name":"forgotten","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836827.8300977,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836827.8312492,"position":"0","name":"do_with_short_memory","args":"{\"name\":\"fails\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do_with_short_memory"}');
INSERT INTO saga.writes VALUES (72, 3, '{"is":"erred","at":1577836827.8357294,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577836828.3312492}
{"is":"stuck","at":1577836827.8357294,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (72, 5, '{"is":"stuck","at":1577836828.331981,"cause":"expired","why":"\"the outcome of do_with_short_memory has been unknown for longer than its key_ttl, so its service may have forgotten the key, and would act twice on a repeat. Its last error was OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (73, 0, '{"is":"head","at":1577836828.3398066,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\",\"c\"]}","format":2}
{"is":"claim","at":1577836828.3398066,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836828.3403065,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (72, 6, '{"is":"release","at":1577836828.3406446}');
INSERT INTO saga.writes VALUES (73, 3, '{"is":"done","at":1577836828.34427,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836828.3444622,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (74, 0, '{"is":"head","at":1577836828.350051,"name":"branches","version":"1","args":"{\"last\":\"hangs\"}","format":2}
{"is":"claim","at":1577836828.350051,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836828.3507824,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836828.3507824,"position":"0.1.0.0","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836828.3507824,"position":"0.2.0","name":"sleep","args":"{}","mode":"builtin","wake":1577923228.3507824}');
INSERT INTO saga.writes VALUES (74, 5, '{"is":"done","at":1577836828.3534336,"position":"0.0.0","result":"\"did a\""}
{"is":"done","at":1577836828.3534336,"position":"0.1.0.0","result":"\"did b\""}
{"is":"entered","at":1577836828.35369,"position":"0.0.1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (75, 0, '{"is":"head","at":1577836828.3590338,"name":"pivots","version":"1","args":"{\"last\":\"hangs\"}","format":2}
{"is":"claim","at":1577836828.3590338,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836828.3593526,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (75, 3, '{"is":"done","at":1577836828.361276,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836828.361455,"position":"1","name":"do","args":"{\"name\":\"pivot\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (75, 5, '{"is":"done","at":1577836828.367449,"position":"1","result":"\"did pivot\""}
{"is":"entered","at":1577836828.3676333,"position":"2","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (76, 0, '{"is":"head","at":1577836828.3732047,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo hangs\",\"c\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836828.3732047,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836828.3742273,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (76, 3, '{"is":"done","at":1577836828.3763585,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836828.3765512,"position":"1","name":"do","args":"{\"name\":\"undo hangs\"}","undo":"undo","undo_args":"{\"name\":\"undo hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (76, 5, '{"is":"done","at":1577836828.3780565,"position":"1","result":"\"did undo hangs\""}
{"is":"entered","at":1577836828.37821,"position":"2","name":"do","args":"{\"name\":\"c\"}","undo":"undo","undo_args":"{\"name\":\"c\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (76, 7, '{"is":"done","at":1577836828.3863037,"position":"2","result":"\"did c\""}
{"is":"entered","at":1577836828.3865721,"position":"3","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (76, 9, '{"is":"failed","at":1577836828.391566,"position":"3","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836828.391566,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 3)"}
{"is":"undoing","at":1577836828.3920424,"position":"2"}');
INSERT INTO saga.writes VALUES (76, 12, '{"is":"undone","at":1577836828.3938525,"position":"2"}
{"is":"undoing","at":1577836828.3938973,"position":"1"}');
INSERT INTO saga.writes VALUES (77, 0, '{"is":"head","at":1577836828.3990095,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\"]}","format":2}
{"is":"claim","at":1577836828.3990095,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836828.3994172,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (77, 3, '{"is":"done","at":1577836828.4034417,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836828.403643,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (78, 0, '{"is":"head","at":1577836828.4152296,"name":"recovers","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836828.4152296,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836828.4157453,"position":"0","name":"do","args":"{\"name\":\"declines\"}","undo":"undo","undo_args":"{\"name\":\"it\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (78, 3, '{"is":"erred","at":1577836828.419615,"position":"0","error":"{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 51\",\"args\":[\"declined: 51\"],\"attributes\":{\"code\":51,\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"tests.formats.shop:Size\"}},\"about\":{\"tests.formats.shop:Declined\":{\"written\":true},\"tests.formats.shop:Size\":{\"written\":true,\"bases\":[\"enum:Enum\"]}}}","until":1577836828.419615}
{"is":"again","at":1577836828.419674,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (78, 5, '{"is":"failed","at":1577836828.423693,"position":"0","error":"{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 51\",\"args\":[\"declined: 51\"],\"attributes\":{\"code\":51,\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"tests.formats.shop:Size\"}},\"about\":{\"tests.formats.shop:Declined\":{\"written\":true},\"tests.formats.shop:Size\":{\"written\":true,\"bases\":[\"enum:Enum\"]}}}"}
{"is":"undoing","at":1577836828.4240196,"position":"0"}');
INSERT INTO saga.writes VALUES (78, 7, '{"is":"undone","at":1577836828.4264433,"position":"0"}
{"is":"entered","at":1577836828.4266577,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (79, 0, '{"is":"head","at":1577836828.4350655,"name":"forward","version":"1","args":"{}","forward_only":true,"format":2}
{"is":"claim","at":1577836828.4350655,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836828.4354546,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (79, 3, '{"is":"done","at":1577836828.438477,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836828.438613,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (80, 0, '{"is":"head","at":1577836828.444316,"name":"pays","version":"1","args":"{\"postage\":{\"cents\":5,\"$class\":\"tests.formats.shop:Owed\"}}","format":2}
{"is":"claim","at":1577836828.444316,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836828.4452627,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (81, 0, '{"is":"head","at":1577836828.4534302,"name":"parent","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836828.4534302,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836828.4537811,"position":"0","name":"call_child","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.call_child"}');
INSERT INTO saga.writes VALUES (81, 3, '{"is":"called","at":1577836828.459556,"by":"0","id":"parent#0/0","name":"chain","version":"1","args":"\"await:2a0876803e44f1a33198:42b74e1d47d1f53b2d18:42b74e1d47d1f53b2d18\""}');
INSERT INTO saga.writes VALUES (82, 0, '{"is":"head","at":1577836828.4593406,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"called_by":"parent#0","awaited":true,"namespace":"parent"}
{"is":"claim","at":1577836828.4593406,"node":"writer/dd1c1e236f44","epoch":1}
{"is":"entered","at":1577836828.4628823,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (82, 3, '{"is":"done","at":1577836828.4656668,"position":"0","result":"\"did a\""}
{"is":"end","at":1577836828.465814,"state":"done","result":"[\"did a\"]"}');
INSERT INTO saga.writes VALUES (81, 4, '{"is":"heard","at":1577836828.4680903,"by":"0","id":"parent#0/0","state":"done"}');
INSERT INTO saga.writes VALUES (77, 5, '{"is":"marker","at":1577836828.4751573,"reason":"cancel"}');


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


