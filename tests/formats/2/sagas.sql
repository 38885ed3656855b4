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

INSERT INTO saga.holders VALUES ('writer/b4de7eb42bf6', 5107, '2027-01-02 16:18:58.515631+00');
INSERT INTO saga.holders VALUES ('writer/84f82b2e798b', 5124, '2027-01-02 16:18:58.515631+00');
INSERT INTO saga.holders VALUES ('writer/b37d6a685111', 5136, '2027-01-02 16:18:58.515631+00');
INSERT INTO saga.holders VALUES ('writer/9a8d078e1fcd', 5193, '2027-01-02 16:18:58.515631+00');


--
-- Data for Name: labels; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.labels VALUES (2, '=web', 'done');
INSERT INTO saga.labels VALUES (37, 'a=c', 'child runs');
INSERT INTO saga.labels VALUES (38, 'a=c', 'child runs#0/0');


--
-- Data for Name: nodes; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.nodes VALUES ('writer/b4de7eb42bf6', 'writer', '[["deadly","1"]]', 1577836800, 1577836841.3542285, 'db5e5b74-64a7-4761-91db-9a44e417985a', 2, 1798906767.710239);
INSERT INTO saga.nodes VALUES ('writer/84f82b2e798b', 'writer', '[["deadly","1"]]', 1577836800, 1577836841.6785915, '6ccda8a7-f778-4ba0-9baf-3c14b70affba', 2, 1798906768.034602);
INSERT INTO saga.nodes VALUES ('writer/b37d6a685111', 'writer', '[["deadly","1"]]', 1577836800, 1577836841.9774513, '8de873f4-79b4-4c35-abe1-954ec9610026', 2, 1798906768.333463);
INSERT INTO saga.nodes VALUES ('writer/9a8d078e1fcd', 'writer', '[["chain","1"],["settled","1"],["forgotten","1"],["branches","1"],["naps","1"],["waits","1"],["pivots","1"],["forward","1"],["recovers","1"],["posts","1"],["pays","1"],["parent","1"],["secret","sealed"],["brief","1"],["lends","1"],["borrows","1"],["locks","1"],["crosses","1"],["drops_a_lock","1"],["adopts","1"],["detaches","1"],["takes_turns","1"],["watches","1"],["fickle","1"],["rounds","1"],["races","1"],["paced","1"],["hurried","1"],["packs","1"],["unkeyed","1"],["slow","1"],["acts","1"],["circles","1"],["confides","sealed"],["yearly","1"]]', 1577836800, 1577836849.8440783, '0aff870e-edc4-4fbe-a8b0-94c12f56a9c3', 2, 1798906776.200085);


--
-- Data for Name: saga_journal; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.saga_journal VALUES (2, '60e54edc-a354-4f74-b315-b065ece5f9b5');


--
-- Data for Name: sagas; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.sagas VALUES (1, 1577836825.5218263, 1577836825.5218263, 1, 0, false, '$saga/standing', '', '', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (2, 1577836825.6935844, 1577836825.708662, 7, 5, false, 'done', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (3, 1577836825.7274241, 1577836825.7467268, 10, 8, false, 'failed', 'chain', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (4, 1577836825.7570555, 1577836825.774021, 17, 12, false, 'failed in a branch', 'branches', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (5, 1577836825.7876546, 1577836825.84494, 13, 11, false, 'cancelled', 'waits', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (6, 1577836825.8327022, 1577836825.8967378, 18, 16, false, 'undone by hand', 'chain', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (7, 1577836825.8944433, 1577836825.9339476, 11, 10, false, 'answered by hand', 'settled', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (8, 1577836825.9407513, 1577836825.97582, 14, 12, false, 'refused by hand', 'settled', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (9, 1577836825.9720125, 1577836826.00488, 10, 8, false, 'ended by hand', 'settled', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (10, 1577836826.0280972, 1577836829.0731587, 13, 11, false, 'timed out', 'waits', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (11, 1577836829.1289487, 1577836829.1836624, 6, 5, false, 'purged', 'brief', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (27, 0, 1577836833.7516034, 3, 2, false, '$saga/locks/a8/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (12, 1577836829.5403392, 1577836830.5925412, 14, 11, false, 'mended', 'edited', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (13, 1577836829.6556146, 1577836831.108023, 10, 8, false, 'stuck on its code', 'edited', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (14, 1577836831.4238315, 1577836832.3149033, 10, 8, false, 'stuck on crashes', 'deadly', '1', 'stuck', NULL, 1577836835.8047237, NULL, 0);
INSERT INTO saga.sagas VALUES (15, 1577836832.6595633, 1577836832.7136607, 6, 5, false, 'encrypted', 'secret', 'sealed', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (16, 1577836832.7242825, 1577836832.7409737, 4, 3, false, 'encrypted secret', 'confides', 'sealed', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (17, 1577836832.786792, 1577836832.7958865, 6, 0, false, 'held', 'chain', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (18, 0, 1577836833.1566663, 1, 0, false, '$saga/schedules/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (21, 1577836833.2451482, 1577836833.5270822, 19, 18, false, 'passed a lock on', 'takes_turns', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (20, 0, 1577836833.2525716, 4, 3, false, '$saga/locks/f7/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (19, 1577836833.195207, 1577836833.26424, 11, 10, false, 'dropped a lock', 'drops_a_lock', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (22, 0, 1577836833.7512083, 9, 8, false, '$saga/locks/2c/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (25, 1577836833.347667, 1577836834.3631825, 8, 7, false, 'lends#1.0.0/0', 'borrows', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (23, 1577836833.312137, 1577836834.3970053, 12, 11, false, 'lends', 'lends', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (26, 1577836833.398709, 1577836835.6779282, 9, 8, false, 'holds a lock', 'locks', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (24, 0, 1577836833.3642309, 2, 1, false, '$saga/locks/5d/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (28, 1577836833.501521, 1577836834.5076056, 5, 4, false, 'waits for a lock', 'locks', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (29, 1577836834.5315542, 1577836835.0229063, 17, 16, false, 'won a deadlock', 'crosses', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (32, 0, 1577836835.251457, 8, 7, false, '$saga/locks/a1/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (31, 1577836834.5845685, 1577836835.2622294, 20, 19, false, 'lost a deadlock', 'crosses', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (30, 0, 1577836835.0040696, 7, 5, false, '$saga/locks/2d/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (34, 1577836834.871892, 1577836834.8919115, 6, 3, false, 'child failed#0/0', 'chain', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (33, 1577836834.8605568, 1577836834.9101143, 8, 5, false, 'child failed', 'adopts', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (35, 1577836834.921149, 1577836834.949174, 6, 4, false, 'detached', 'detaches', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (36, 1577836834.9348953, 1577836834.9492643, 5, 3, false, 'detached#0/0', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (38, 1577836834.9719465, 1577836835.9754958, 4, 3, true, 'child runs#0/0', 'chain', '1', 'running', 'writer/9a8d078e1fcd', 1577836834.9719465, NULL, 0);
INSERT INTO saga.sagas VALUES (39, 1577836834.9871895, 1577836835.6286366, 12, 9, false, 'child cancelled', 'adopts', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (40, 1577836834.9969578, 1577836835.6091058, 11, 10, false, 'child cancelled#0/0', 'chain', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (37, 1577836834.9651005, 1577836835.9988825, 6, 5, false, 'child runs', 'adopts', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (41, 1577836835.6489017, 1577836836.2009249, 9, 6, false, 'stopped watching', 'watches', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (43, 1577836836.2291796, 1577836836.2437842, 5, 3, false, 'stuck on a child#0/0', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (42, 1577836836.2219641, 1577836836.3234534, 12, 11, false, 'stuck on a child', 'fickle', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (46, 1577836836.5968263, 1577836836.6422482, 8, 7, false, 'reversed', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (47, 1577836836.6371083, 1577836836.6673927, 8, 7, false, 'reversed#reversal', 'chain', '1', 'compensating', 'writer/9a8d078e1fcd', 1577836836.6371083, 1577836836.6371083, 0);
INSERT INTO saga.sagas VALUES (44, 1577836836.3108265, 1577836836.5415583, 10, 9, true, 'in a circle', 'circles', '1', 'running', 'writer/9a8d078e1fcd', 1577836836.3108265, 1577836836.3108265, 0);
INSERT INTO saga.sagas VALUES (45, 1577836836.350121, 1577836836.5758948, 11, 10, false, 'stuck in a circle', 'circles', '1', 'stuck', 'writer/9a8d078e1fcd', 1577836836.350121, 1577836836.350121, 0);
INSERT INTO saga.sagas VALUES (48, 1577836836.6768918, 1577836836.8475175, 20, 19, false, 'in round 2', 'rounds', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (49, 1577836836.6768918, 1577836836.7558913, 1, 0, false, 'in round 2#round-1', 'rounds', '1', 'round', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (52, 1577836837.0435169, 1577836837.3043056, 24, 23, false, 'past a race', 'races', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (50, 1577836836.7776303, 1577836836.8982751, 12, 11, false, 'cancelled too late', 'rounds', '1', 'running', 'writer/9a8d078e1fcd', 1577836836.7776303, NULL, 0);
INSERT INTO saga.sagas VALUES (51, 1577836836.9074495, 1577836837.0250244, 12, 11, false, 'in a race', 'races', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (54, 0, 1577836837.357516, 2, 1, false, '$saga/rates/8bd30c3e44df7e5610da10921f5f62a7/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (53, 1577836837.3213656, 1577836837.370903, 6, 5, false, 'waits for its rate', 'paced', '1', 'running', NULL, 1577923238.3400965, NULL, 0);
INSERT INTO saga.sagas VALUES (55, 1577836837.3863034, 1577836837.89461, 12, 9, false, 'nested deadline passed', 'hurried', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (59, 1577836838.0579762, 1577836838.1912122, 13, 11, false, 'paused', 'rounds', '1', 'paused', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (56, 1577836837.9155812, 1577836837.9411366, 7, 6, false, 'nested deadline', 'hurried', '1', 'running', NULL, 1577923237.9156857, NULL, 0);
INSERT INTO saga.sagas VALUES (57, 1577836837.9557128, 1577836837.9557128, 1, 0, false, 'starts later', 'chain', '1', 'running', NULL, 1577923200, NULL, 0);
INSERT INTO saga.sagas VALUES (58, 1577836837.9736083, 1577836838.0351942, 10, 9, false, 'more values', 'packs', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (62, 1577836838.3383696, 1577836838.406549, 11, 10, false, 'disputed', 'slow', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (60, 1577836838.2101552, 1577836838.3193674, 10, 9, false, 'stuck with no key', 'unkeyed', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (61, 1577836838.3213253, 1577836838.324404, 6, 3, false, 'stuck after an effect', 'acts', '1', 'stuck', 'writer/9a8d078e1fcd', 1577836838.3213253, NULL, 0);
INSERT INTO saga.sagas VALUES (65, 1577836838.485729, 1577836838.6141107, 11, 10, false, 'waiting', 'waits', '1', 'running', NULL, NULL, 4731436838.485729, 0);
INSERT INTO saga.sagas VALUES (63, 1577836838.40908, 1577836838.4333792, 10, 9, false, 'sleeping', 'naps', '1', 'running', NULL, 1577923238.4224696, NULL, 0);
INSERT INTO saga.sagas VALUES (64, 1577836838.447056, 1577836838.4709885, 6, 5, false, 'overdue', 'waits', '1', 'running', NULL, NULL, 1577923238.447056, 0);
INSERT INTO saga.sagas VALUES (66, 1577836838.637157, 1577836838.728018, 10, 9, false, 'stuck on a signal', 'waits', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (71, 1577836839.1394296, 1577836839.213046, 10, 9, false, 'stuck on a step', 'settled', '1', 'stuck', 'writer/9a8d078e1fcd', 1577836839.1394296, NULL, 0);
INSERT INTO saga.sagas VALUES (68, 1577836838.916262, 1577836839.0443604, 13, 12, false, 'values to undo', 'posts', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (67, 1577836838.7279139, 1577836838.8871586, 13, 12, false, 'values to send', 'posts', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (70, 1577836839.092753, 1577836839.118276, 10, 7, false, 'stuck past its pivot', 'pivots', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (69, 1577836839.0565393, 1577836839.0761535, 12, 10, false, 'stuck on an undo', 'chain', '1', 'stuck', 'writer/9a8d078e1fcd', 1577836839.0565393, 1577836839.0565393, 0);
INSERT INTO saga.sagas VALUES (72, 1577836839.2239492, 1577836839.747571, 7, 6, false, 'stuck on its key', 'forgotten', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (73, 1577836839.751947, 1577836839.765449, 5, 3, false, 'in mid-step', 'chain', '1', 'running', 'writer/9a8d078e1fcd', 1577836839.751947, NULL, 0);
INSERT INTO saga.sagas VALUES (74, 1577836839.7716615, 1577836839.7794323, 8, 5, false, 'in branches', 'branches', '1', 'running', 'writer/9a8d078e1fcd', 1577836839.7716615, NULL, 0);
INSERT INTO saga.sagas VALUES (77, 1577836839.857044, 1577836839.989578, 6, 5, true, 'being cancelled', 'chain', '1', 'compensating', 'writer/9a8d078e1fcd', 1577836839.857044, 1577836839.857044, 0);
INSERT INTO saga.sagas VALUES (75, 1577836839.792911, 1577836839.8065438, 7, 5, false, 'past its pivot', 'pivots', '1', 'running', 'writer/9a8d078e1fcd', 1577836839.792911, NULL, 0);
INSERT INTO saga.sagas VALUES (76, 1577836839.8193078, 1577836839.8441641, 14, 12, false, 'compensating', 'chain', '1', 'compensating', 'writer/9a8d078e1fcd', 1577836839.8193078, 1577836839.8193078, 0);
INSERT INTO saga.sagas VALUES (78, 1577836839.8702648, 1577836839.8905187, 9, 7, false, 'in an except branch', 'recovers', '1', 'running', 'writer/9a8d078e1fcd', 1577836839.8702648, NULL, 0);
INSERT INTO saga.sagas VALUES (79, 1577836839.901264, 1577836839.9157717, 5, 3, false, 'in a pipeline', 'forward', '1', 'running', 'writer/9a8d078e1fcd', 1577836839.901264, NULL, 0);
INSERT INTO saga.sagas VALUES (80, 1577836839.9211214, 1577836839.921417, 3, 0, false, 'one of a union', 'pays', '1', 'running', 'writer/9a8d078e1fcd', 1577836839.9211214, NULL, 0);
INSERT INTO saga.sagas VALUES (82, 1577836839.9448807, 1577836839.9631698, 5, 3, false, 'parent#0/0', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (81, 1577836839.9384162, 1577836839.96914, 5, 4, true, 'parent', 'parent', '1', 'running', 'writer/9a8d078e1fcd', 1577836839.9384162, NULL, 0);


--
-- Data for Name: tallies; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.tallies VALUES (0, '', '', 'purged', 60, 1, 1577836825.5218263, 1577836825.5218263, 1577836825.5218263, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'done', 60, 1, 1577836825.6935844, 1577836825.6935844, 1577836825.708662, 0);
INSERT INTO saga.tallies VALUES (0, 'branches', '1', 'failed', 60, 1, 1577836825.7570555, 1577836825.7570555, 1577836825.774021, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'failed', 60, 2, 1577836825.7274241, 1577836825.8327022, 1577836825.7467268, 0);
INSERT INTO saga.tallies VALUES (0, 'settled', '1', 'done', 60, 1, 1577836825.8944433, 1577836825.8944433, 1577836825.9339476, 0);
INSERT INTO saga.tallies VALUES (0, 'settled', '1', 'failed', 60, 2, 1577836825.9407513, 1577836825.9720125, 1577836825.97582, 0);
INSERT INTO saga.tallies VALUES (0, 'waits', '1', 'cancelled', 60, 2, 1577836825.7876546, 1577836826.0280972, 1577836825.84494, 0);
INSERT INTO saga.tallies VALUES (0, 'brief', '1', 'done', 60, 0, 1577836829.1289487, 1577836829.1289487, 1577836829.1401052, 0);
INSERT INTO saga.tallies VALUES (0, 'brief', '1', 'purged', 60, 1, 1577836829.1289487, 1577836829.1289487, 1577836829.1836624, 0);
INSERT INTO saga.tallies VALUES (0, 'edited', '1', 'done', 12, 1, 1577836829.5403392, 1577836829.5403392, 1577836830.5925412, 0);
INSERT INTO saga.tallies VALUES (0, '$saga/', '1', 'purged', 16, 8, 0, 0, 1577836833.1566663, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'done', 16, 4, 1577836834.9348953, 1577836839.9448807, 1577836834.9492643, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'failed', 16, 1, 1577836834.871892, 1577836834.871892, 1577836834.8919115, 0);
INSERT INTO saga.tallies VALUES (0, 'adopts', '1', 'failed', 16, 1, 1577836834.8605568, 1577836834.8605568, 1577836834.9101143, 0);
INSERT INTO saga.tallies VALUES (0, 'detaches', '1', 'done', 16, 1, 1577836834.921149, 1577836834.921149, 1577836834.949174, 0);
INSERT INTO saga.tallies VALUES (0, 'crosses', '1', 'done', 16, 1, 1577836834.5315542, 1577836834.5315542, 1577836834.83951, 0);
INSERT INTO saga.tallies VALUES (0, 'crosses', '1', 'failed', 16, 1, 1577836834.5845685, 1577836834.5845685, 1577836834.8228076, 0);
INSERT INTO saga.tallies VALUES (0, 'adopts', '1', 'cancelled', 16, 1, 1577836834.9871895, 1577836834.9871895, 1577836835.6286366, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'cancelled', 16, 1, 1577836834.9969578, 1577836834.9969578, 1577836835.5603268, 0);
INSERT INTO saga.tallies VALUES (0, 'watches', '1', 'cancelled', 16, 1, 1577836835.6489017, 1577836835.6489017, 1577836836.2009249, 0);
INSERT INTO saga.tallies VALUES (0, 'rounds', '1', 'round', 16, 1, 1577836836.6768918, 1577836836.6768918, 1577836836.7558913, 0);
INSERT INTO saga.tallies VALUES (0, 'hurried', '1', 'done', 16, 1, 1577836837.3863034, 1577836837.3863034, 1577836837.89461, 0);
INSERT INTO saga.tallies VALUES (0, 'rounds', '1', 'paused', 16, 1, 1577836838.0579762, 1577836838.0579762, 1577836838.1190684, 0);


--
-- Data for Name: writes; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.writes VALUES (1, 0, '{"length":1,"created":1577836825.5218263,"updated":1577836825.5218263,"cluster":"16390 7726245603217030546","timeline":"00000001"}');
INSERT INTO saga.writes VALUES (2, 0, '{"is":"head","at":1577836825.6935844,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"b\"]}","caller":"web","format":2}
{"is":"claim","at":1577836825.6935844,"node":"writer/ea97f24b5526","epoch":1,"alerts":true}
{"is":"entered","at":1577836825.6940358,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (2, 3, '{"is":"done","at":1577836825.7001512,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836825.7006397,"position":"1","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (2, 5, '{"is":"done","at":1577836825.7085552,"position":"1","result":"\"did b\""}
{"is":"end","at":1577836825.708662,"state":"done","result":"[\"did a\",\"did b\"]"}');
INSERT INTO saga.writes VALUES (3, 0, '{"is":"head","at":1577836825.7274241,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836825.7274241,"node":"writer/ea97f24b5526","epoch":1,"alerts":true}
{"is":"entered","at":1577836825.7277389,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (3, 3, '{"is":"done","at":1577836825.7389624,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836825.739208,"position":"1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (3, 5, '{"is":"failed","at":1577836825.7418106,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836825.7418106,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 1)"}
{"is":"undoing","at":1577836825.74211,"position":"0"}');
INSERT INTO saga.writes VALUES (3, 8, '{"is":"undone","at":1577836825.746696,"position":"0"}
{"is":"end","at":1577836825.7467268,"state":"failed"}');
INSERT INTO saga.writes VALUES (4, 0, '{"is":"head","at":1577836825.7570555,"name":"branches","version":"1","args":"{\"last\":\"refuses\"}","format":2}
{"is":"claim","at":1577836825.7570555,"node":"writer/ea97f24b5526","epoch":1,"alerts":true}
{"is":"entered","at":1577836825.7575412,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836825.7575412,"position":"0.1.0.0","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836825.7575412,"position":"0.2.0","name":"sleep","args":"{}","mode":"builtin","wake":1577923225.7575412}');
INSERT INTO saga.writes VALUES (4, 5, '{"is":"done","at":1577836825.764037,"position":"0.0.0","result":"\"did a\""}
{"is":"done","at":1577836825.764037,"position":"0.1.0.0","result":"\"did b\""}
{"is":"entered","at":1577836825.7642539,"position":"0.0.1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (4, 8, '{"is":"failed","at":1577836825.7668996,"position":"0.0.1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"stopped","at":1577836825.7668996,"position":"0.2.0"}
{"is":"undoing","at":1577836825.7706368,"position":"0.1.0.0"}
{"is":"undoing","at":1577836825.7706368,"position":"0.0.0"}');
INSERT INTO saga.writes VALUES (4, 12, '{"is":"undone","at":1577836825.7737803,"position":"0.1.0.0"}
{"is":"undone","at":1577836825.7737803,"position":"0.0.0"}
{"is":"abort","at":1577836825.7737803,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 0.0.1)"}
{"is":"unwound","at":1577836825.7737803,"position":"0"}
{"is":"end","at":1577836825.774021,"state":"failed"}');
INSERT INTO saga.writes VALUES (5, 0, '{"is":"head","at":1577836825.7876546,"name":"waits","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836825.7876546,"node":"writer/ea97f24b5526","epoch":1,"alerts":true}
{"is":"entered","at":1577836825.7878957,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (5, 3, '{"is":"done","at":1577836825.7915642,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836825.7916367,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (5, 5, '{"is":"release","at":1577836825.8010595}');
INSERT INTO saga.writes VALUES (5, 6, '{"is":"marker","at":1577836825.8213763,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (5, 7, '{"is":"claim","at":1577836825.8323839,"node":"writer/ea97f24b5526","epoch":2,"alerts":true}');
INSERT INTO saga.writes VALUES (6, 0, '{"is":"head","at":1577836825.8327022,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo fails\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836825.8327022,"node":"writer/ea97f24b5526","epoch":1,"alerts":true}
{"is":"entered","at":1577836825.8330188,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (5, 8, '{"is":"stopped","at":1577836825.8403065,"position":"1"}
{"is":"abort","at":1577836825.8403065}
{"is":"undoing","at":1577836825.8404136,"position":"0"}');
INSERT INTO saga.writes VALUES (6, 3, '{"is":"done","at":1577836825.8447278,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836825.8448737,"position":"1","name":"do","args":"{\"name\":\"undo fails\"}","undo":"undo","undo_args":"{\"name\":\"undo fails\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (5, 11, '{"is":"undone","at":1577836825.8448973,"position":"0"}
{"is":"end","at":1577836825.84494,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (6, 5, '{"is":"done","at":1577836825.849098,"position":"1","result":"\"did undo fails\""}
{"is":"entered","at":1577836825.8492286,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (10, 8, '{"is":"stopped","at":1577836829.0619655,"position":"1"}
{"is":"abort","at":1577836829.0619655}
{"is":"undoing","at":1577836829.0620825,"position":"0"}');
INSERT INTO saga.writes VALUES (6, 7, '{"is":"failed","at":1577836825.856162,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836825.856162,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 2)"}
{"is":"undoing","at":1577836825.856397,"position":"1"}');
INSERT INTO saga.writes VALUES (6, 10, '{"is":"erred","at":1577836825.8586307,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839517.176616}
{"is":"stuck","at":1577836825.8586307,"cause":"undo","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (6, 12, '{"is":"alerted","at":1577836825.8681636}');
INSERT INTO saga.writes VALUES (6, 13, '{"is":"resolve","at":1577836825.8815727,"answer":"undone","position":"1","note":"\"refunded by phone\""}
{"is":"undone","at":1577836825.889082,"position":"1"}');
INSERT INTO saga.writes VALUES (6, 15, '{"is":"undoing","at":1577836825.8942087,"position":"0"}');
INSERT INTO saga.writes VALUES (7, 0, '{"is":"head","at":1577836825.8944433,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836825.8944433,"node":"writer/ea97f24b5526","epoch":1,"alerts":true}
{"is":"entered","at":1577836825.894662,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (6, 16, '{"is":"undone","at":1577836825.8967063,"position":"0"}
{"is":"end","at":1577836825.8967378,"state":"failed"}');
INSERT INTO saga.writes VALUES (7, 3, '{"is":"done","at":1577836825.9031672,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836825.903427,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (7, 5, '{"is":"erred","at":1577836825.9084475,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839506.4849565}
{"is":"stuck","at":1577836825.9084475,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (7, 7, '{"is":"alerted","at":1577836825.9158964}');
INSERT INTO saga.writes VALUES (7, 8, '{"is":"resolve","at":1577836825.918963,"answer":"result","position":"1","result":"\"found it\""}
{"is":"done","at":1577836825.9299703,"position":"1","result":"\"found it\"","unsent":true}');
INSERT INTO saga.writes VALUES (7, 10, '{"is":"end","at":1577836825.9339476,"state":"done","result":"\"found it\""}');
INSERT INTO saga.writes VALUES (8, 0, '{"is":"head","at":1577836825.9407513,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836825.9407513,"node":"writer/ea97f24b5526","epoch":1,"alerts":true}
{"is":"entered","at":1577836825.9410136,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (8, 3, '{"is":"done","at":1577836825.942793,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836825.9429567,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (8, 5, '{"is":"erred","at":1577836825.9468138,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839052.526369}
{"is":"stuck","at":1577836825.9468138,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (8, 7, '{"is":"alerted","at":1577836825.9507365}');
INSERT INTO saga.writes VALUES (8, 8, '{"is":"resolve","at":1577836825.9577098,"answer":"refused","position":"1"}
{"is":"failed","at":1577836825.9649496,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"refused by a person\",\"args\":[\"refused by a person\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}');
INSERT INTO saga.writes VALUES (8, 10, '{"is":"abort","at":1577836825.971597,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"refused by a person\",\"args\":[\"refused by a person\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 1)"}
{"is":"undoing","at":1577836825.97174,"position":"0"}');
INSERT INTO saga.writes VALUES (9, 0, '{"is":"head","at":1577836825.9720125,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836825.9720125,"node":"writer/ea97f24b5526","epoch":1,"alerts":true}
{"is":"entered","at":1577836825.9737842,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (8, 12, '{"is":"undone","at":1577836825.9757907,"position":"0"}
{"is":"end","at":1577836825.97582,"state":"failed"}');
INSERT INTO saga.writes VALUES (9, 3, '{"is":"done","at":1577836825.9775803,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836825.9777195,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (9, 5, '{"is":"erred","at":1577836825.9859612,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839399.5845644}
{"is":"stuck","at":1577836825.9859612,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (9, 7, '{"is":"alerted","at":1577836825.9929903}');
INSERT INTO saga.writes VALUES (9, 8, '{"is":"resolve","at":1577836826.00488,"answer":"end"}
{"is":"end","at":1577836826.00488,"state":"failed"}');
INSERT INTO saga.writes VALUES (10, 0, '{"is":"head","at":1577836826.0280972,"name":"waits","version":"1","args":"{}","deadline":1577836829.0280972,"format":2,"own_deadline":true}
{"is":"claim","at":1577836826.0280972,"node":"writer/ea97f24b5526","epoch":1,"alerts":true}
{"is":"entered","at":1577836826.0283532,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (10, 3, '{"is":"done","at":1577836826.0329826,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836826.033063,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (10, 5, '{"is":"release","at":1577836826.0487027}');
INSERT INTO saga.writes VALUES (10, 6, '{"is":"claim","at":1577836829.0509248,"node":"writer/ea97f24b5526","epoch":2,"alerts":true}
{"is":"marker","at":1577836829.0509331,"reason":"deadline"}');
INSERT INTO saga.writes VALUES (26, 6, '{"is":"release","at":1577836833.4835677}');
INSERT INTO saga.writes VALUES (10, 11, '{"is":"undone","at":1577836829.0731227,"position":"0"}
{"is":"end","at":1577836829.0731587,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (11, 5, '{"is":"purged","at":1577836829.1836624,"name":"brief","version":"1","created":1577836829.1289487,"state":"done","length":6}');
INSERT INTO saga.writes VALUES (12, 0, '{"is":"head","at":1577836829.5403392,"name":"edited","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836829.5403392,"node":"writer/258b35e1e41c","epoch":1}
{"is":"entered","at":1577836829.5409057,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (12, 3, '{"is":"done","at":1577836829.6089396,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836829.609058,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (12, 5, '{"is":"release","at":1577836829.6220798}');
INSERT INTO saga.writes VALUES (13, 0, '{"is":"head","at":1577836829.6556146,"name":"edited","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836829.6556146,"node":"writer/258b35e1e41c","epoch":1}
{"is":"entered","at":1577836829.6559215,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (13, 3, '{"is":"done","at":1577836829.6717484,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836829.6718576,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (13, 5, '{"is":"release","at":1577836829.691445}');
INSERT INTO saga.writes VALUES (12, 6, '{"is":"signal","at":1577836830.0557797,"name":"first","key":"016f5e675d5ff3173deb2e9adeac869e","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (12, 7, '{"is":"claim","at":1577836830.1807957,"node":"writer/3c62b0c4597f","epoch":2}');
INSERT INTO saga.writes VALUES (12, 8, '{"is":"stuck","at":1577836830.183398,"cause":"code","why":"\"At position 0 the journal holds do, but in its arguments, `name` was ''a'', and is now ''z''. Serve the code that it began with, and give new code a new version=.\""}
{"is":"release","at":1577836830.184633}');
INSERT INTO saga.writes VALUES (12, 10, '{"is":"claim","at":1577836830.5161223,"node":"writer/f5ed50ccb5f1","epoch":3}');
INSERT INTO saga.writes VALUES (12, 11, '{"is":"unstuck","at":1577836830.591923}
{"is":"done","at":1577836830.592376,"position":"1","result":"\"one\"","signals":["016f5e675d5ff3173deb2e9adeac869e"]}
{"is":"end","at":1577836830.5925412,"state":"done","result":"[\"did a\",\"one\"]"}');
INSERT INTO saga.writes VALUES (13, 6, '{"is":"signal","at":1577836830.9958663,"name":"first","key":"016f5e676107ba0a1ef6537b5486d59a","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (13, 7, '{"is":"claim","at":1577836831.0953176,"node":"writer/5198d3b84dfb","epoch":2}');
INSERT INTO saga.writes VALUES (13, 8, '{"is":"stuck","at":1577836831.107572,"cause":"code","why":"\"At position 0 the journal holds do, but in its arguments, `name` was ''a'', and is now ''z''. Serve the code that it began with, and give new code a new version=.\""}
{"is":"release","at":1577836831.108023}');
INSERT INTO saga.writes VALUES (14, 0, '{"is":"head","at":1577836831.4238315,"name":"deadly","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836831.4238315,"node":"writer/b4de7eb42bf6","epoch":1}
{"is":"entered","at":1577836831.4241192,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (14, 3, '{"is":"claim","at":1577836831.7039523,"node":"writer/84f82b2e798b","epoch":2}');
INSERT INTO saga.writes VALUES (14, 4, '{"is":"again","at":1577836831.7473435,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (14, 5, '{"is":"claim","at":1577836832.009867,"node":"writer/b37d6a685111","epoch":3}');
INSERT INTO saga.writes VALUES (14, 6, '{"is":"again","at":1577836832.0598652,"position":"0","attempt":3}');
INSERT INTO saga.writes VALUES (14, 7, '{"is":"claim","at":1577836832.2894564,"node":"writer/d4d809b77115","epoch":4}');
INSERT INTO saga.writes VALUES (14, 8, '{"is":"stuck","at":1577836832.3148353,"cause":"crashes","why":"\"it lost its node 3 times in a row with no progress. Either a step blocks the event loop for longer than the lease, or the process crashes. A blocked node logs that it lost its lease\""}
{"is":"release","at":1577836832.3149033,"wake":1577836835.8047237}');
INSERT INTO saga.writes VALUES (15, 0, '{"is":"head","at":1577836832.6595633,"name":"secret","version":"sealed","args":"!21a6327c:pZDSzgfBykgLli6dW8TXM1WliEuMxhh8Hhh0RQ5KJ3SezBiMid7f7mL404En_ZWTVX8RONO79EH0iTkP_Ds=","format":2}
{"is":"claim","at":1577836832.6595633,"node":"writer/a5589f95188c","epoch":1}
{"is":"entered","at":1577836832.6598864,"position":"0","name":"do","args":"!21a6327c:pZDSzgfBykgLli6dW8TXM1WliEuMxhh8b0q4M5kN4Fd93maAI6095Iq5b0TUfu6FryKX3EHxR7gNBzXlkm0=:1","undo":"undo","undo_args":"!21a6327c:pZDSzgfBykgLli6dW8TXM1WliEuMxhh8hZ1jK-lSweFiLRaeTL6JvXtec18P3SisggAE4ZGplKcV5cMtxkg=:2","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (15, 3, '{"is":"done","at":1577836832.704843,"position":"0","result":"!21a6327c:d4Jw_bAkm_VmmjS4Q0A8eVErrILflTcOI_jmSPEixvjBz9PSTRvsC6jrTvGAR4GSrczXgOlDLOz8"}
{"is":"entered","at":1577836832.7049367,"position":"1","name":"receive","args":"!21a6327c:d4Jw_bAkm_VmmjS4Q0A8eVErrILflTcOxaG3dp88MpBRytp-b9CjJJqB:1","undo_args":"!21a6327c:d4Jw_bAkm_VmmjS4Q0A8eVErrILflTcOAngwiI-fY5sJAN528EY6ZFn0:2","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (15, 5, '{"is":"release","at":1577836832.7136607}');
INSERT INTO saga.writes VALUES (16, 0, '{"is":"head","at":1577836832.7242825,"name":"confides","version":"sealed","args":"!21a6327c:Jk-Tw3ZrJHmpE7N2FfRmZlA8TY3LxQ9M07IU7vwrhcuoiDGIAxWoQshO4aPwAbN8kAQ17nrYM-1HrfjoZ3DPwVhLiD4iZ_KyC9Nx1S0-ATVGPvoP3pEyhvHNtvoGXTaMWag2nMpVVUsvnPASYwDfOvsoFHtfzw==","format":2}
{"is":"claim","at":1577836832.7242825,"node":"writer/a5589f95188c","epoch":1}
{"is":"entered","at":1577836832.7245204,"position":"0","name":"receive","args":"!21a6327c:Jk-Tw3ZrJHmpE7N2FfRmZlA8TY3LxQ9Mf5yqM-l6oC_HCQ6Ex-FLY4gV:1","undo_args":"!21a6327c:Jk-Tw3ZrJHmpE7N2FfRmZlA8TY3LxQ9MtbH4r_-I-dWu-6khB2etcxsQ:2","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (16, 3, '{"is":"release","at":1577836832.7409737}');
INSERT INTO saga.writes VALUES (17, 0, '{"is":"head","at":1577836832.786792,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\"]}","format":2}
{"is":"claim","at":1577836832.786792,"node":"writer/b9a2bb6e0036","epoch":1}
{"is":"entered","at":1577836832.7872198,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"done","at":1577836832.7874966,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836832.7876415,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"hold","at":1577836832.7958865,"held":true}');
INSERT INTO saga.writes VALUES (18, 0, '{"is":"ticked","at":1577836833.1566663,"name":"yearly","schedule":"0 0 1 7 * in UTC","node":"writer/9a8d078e1fcd","through":1577836833.1554983}');
INSERT INTO saga.writes VALUES (26, 4, '{"is":"done","at":1577836833.4675643,"position":"0"}
{"is":"entered","at":1577836833.4676628,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (19, 0, '{"is":"head","at":1577836833.195207,"name":"drops_a_lock","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836833.195207,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836833.1954126,"position":"0.0","name":"lock","args":"{\"keys\": [\"ramp\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836833.1954126,"position":"0.0","keys":["f7d9f5a90479d6328a5534fdf3f28a19"]}');
INSERT INTO saga.writes VALUES (20, 1, '{"is":"compacted","at":1577836833.2084267,"length":2,"entries":[{"is":"queued","at":0,"key":"f7d9f5a90479d6328a5534fdf3f28a19","saga":"dropped a lock","bid":4,"holds":true}]}');
INSERT INTO saga.writes VALUES (19, 4, '{"is":"done","at":1577836833.2084854,"position":"0.0"}
{"is":"entered","at":1577836833.2086928,"position":"0.1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (19, 6, '{"is":"failed","at":1577836833.2121248,"position":"0.1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"unwound","at":1577836833.2121248,"position":"0"}
{"is":"entered","at":1577836833.2123377,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (20, 2, '{"is":"left","at":1577836833.2157214,"key":"f7d9f5a90479d6328a5534fdf3f28a19","saga":"dropped a lock","bid":4}');
INSERT INTO saga.writes VALUES (19, 9, '{"is":"release","at":1577836833.2274191}');
INSERT INTO saga.writes VALUES (21, 0, '{"is":"head","at":1577836833.2451482,"name":"takes_turns","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836833.2451482,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836833.2454162,"position":"0.0.0","name":"lock","args":"{\"keys\": [\"crane\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836833.2454162,"position":"0.0.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"]}
{"is":"bid","at":1577836833.2454162,"position":"0.0.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"],"branch":"0.0"}
{"is":"entered","at":1577836833.2454162,"position":"0.1.0","name":"lock","args":"{\"keys\": [\"crane\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836833.2454162,"position":"0.1.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"]}
{"is":"bid","at":1577836833.2454162,"position":"0.1.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"],"branch":"0.1"}');
INSERT INTO saga.writes VALUES (20, 3, '{"is":"left","at":1577836833.2525716,"key":"f7d9f5a90479d6328a5534fdf3f28a19","saga":"dropped a lock","bid":4}');
INSERT INTO saga.writes VALUES (22, 0, '{"is":"queued","at":1577836833.2612894,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on","bid":4}
{"is":"queued","at":1577836833.261329,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on","bid":7}');
INSERT INTO saga.writes VALUES (19, 10, '{"is":"vacated","at":1577836833.26424,"bids":[4]}');
INSERT INTO saga.writes VALUES (22, 2, '{"is":"queued","at":1577836833.266339,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5,"ancestors":["passed a lock on\u00000","passed a lock on"]}
{"is":"queued","at":1577836833.2663732,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.1","bid":8,"ancestors":["passed a lock on\u00000","passed a lock on"]}');
INSERT INTO saga.writes VALUES (21, 8, '{"is":"granted","at":1577836833.2696872,"key":"2c6ac23e4ffdf95f08f369eca6488b58","bids":[4,7]}
{"is":"granted","at":1577836833.2696872,"key":"2c6ac23e4ffdf95f08f369eca6488b58","bids":[5]}
{"is":"done","at":1577836833.2697897,"position":"0.0.0"}
{"is":"entered","at":1577836833.2700224,"position":"0.0.1","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (21, 12, '{"is":"done","at":1577836833.2717977,"position":"0.0.1","result":"\"did a\""}
{"is":"passed","at":1577836833.2717977,"branch":"0.0"}');
INSERT INTO saga.writes VALUES (22, 4, '{"is":"left","at":1577836833.2798703,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (21, 14, '{"is":"granted","at":1577836833.283406,"key":"2c6ac23e4ffdf95f08f369eca6488b58","bids":[8]}
{"is":"done","at":1577836833.2834578,"position":"0.1.0"}
{"is":"entered","at":1577836833.283592,"position":"0.1.1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (22, 5, '{"is":"left","at":1577836833.284626,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (21, 17, '{"is":"release","at":1577836833.2961247}');
INSERT INTO saga.writes VALUES (23, 0, '{"is":"head","at":1577836833.312137,"name":"lends","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836833.312137,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836833.3123093,"position":"0","name":"lock","args":"{\"keys\": [\"forklift\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836833.3123093,"position":"0","keys":["5d3d318a749ef73cac182950b442b7d1"]}');
INSERT INTO saga.writes VALUES (24, 0, '{"is":"queued","at":1577836833.3388178,"key":"5d3d318a749ef73cac182950b442b7d1","saga":"lends","bid":4}');
INSERT INTO saga.writes VALUES (23, 4, '{"is":"done","at":1577836833.343585,"position":"0"}
{"is":"entered","at":1577836833.344023,"position":"1.0.0","name":"borrows","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.borrows","child":"await"}
{"is":"entered","at":1577836833.344023,"position":"1.1.0","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (23, 7, '{"is":"called","at":1577836833.3478832,"by":"1.0.0","id":"lends#1.0.0/0","name":"borrows","version":"1","args":"\"await:ce612b0896f7fd5362c9:ce612b0896f7fd5362c9:ce612b0896f7fd5362c9\""}
{"is":"done","at":1577836833.3479004,"position":"1.1.0","result":"\"did a\""}');
INSERT INTO saga.writes VALUES (25, 0, '{"is":"head","at":1577836833.347667,"name":"borrows","version":"1","args":"{}","format":2,"called_by":"lends#1.0.0","lenders":["lends\u00001.0","lends\u00001","lends"],"under_lock":true,"namespace":"lends"}
{"is":"claim","at":1577836833.347667,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836833.3540385,"position":"0","name":"lock","args":"{\"keys\": [\"forklift\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836833.3540385,"position":"0","keys":["5d3d318a749ef73cac182950b442b7d1"]}');
INSERT INTO saga.writes VALUES (23, 9, '{"is":"lent","at":1577836833.3582823,"scope":"1.0","keys":["5d3d318a749ef73cac182950b442b7d1"],"is_step":true}');
INSERT INTO saga.writes VALUES (24, 1, '{"is":"queued","at":1577836833.3642309,"key":"5d3d318a749ef73cac182950b442b7d1","saga":"lends#1.0.0/0","bid":4,"ancestors":["lends\u00001.0","lends\u00001","lends"]}');
INSERT INTO saga.writes VALUES (25, 4, '{"is":"done","at":1577836833.3694913,"position":"0"}
{"is":"entered","at":1577836833.3695917,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (25, 6, '{"is":"release","at":1577836833.3806806}');
INSERT INTO saga.writes VALUES (26, 0, '{"is":"head","at":1577836833.398709,"name":"locks","version":"1","args":"{\"waits\":true}","format":2}
{"is":"claim","at":1577836833.398709,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836833.3989031,"position":"0","name":"lock","args":"{\"keys\": [\"dock\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836833.3989031,"position":"0","keys":["a864ed013d128c9c908c18a4c1c8e871"]}');
INSERT INTO saga.writes VALUES (27, 0, '{"is":"queued","at":1577836833.4606068,"key":"a864ed013d128c9c908c18a4c1c8e871","saga":"holds a lock","bid":4}');
INSERT INTO saga.writes VALUES (28, 0, '{"is":"head","at":1577836833.501521,"name":"locks","version":"1","args":"{\"waits\":false}","format":2}
{"is":"claim","at":1577836833.501521,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836833.501809,"position":"0","name":"lock","args":"{\"keys\": [\"dock\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836833.501809,"position":"0","keys":["a864ed013d128c9c908c18a4c1c8e871"]}');
INSERT INTO saga.writes VALUES (22, 6, '{"is":"left","at":1577836833.501608,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (27, 1, '{"is":"queued","at":1577836833.5120473,"key":"a864ed013d128c9c908c18a4c1c8e871","saga":"waits for a lock","bid":4}');
INSERT INTO saga.writes VALUES (22, 7, '{"is":"told","at":1577836833.5021846,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.1","bids":[8]}');
INSERT INTO saga.writes VALUES (21, 18, '{"is":"vacated","at":1577836833.5270822,"bids":[5]}');
INSERT INTO saga.writes VALUES (26, 7, '{"is":"granted","at":1577836833.5232332,"key":"a864ed013d128c9c908c18a4c1c8e871","bids":[4]}');
INSERT INTO saga.writes VALUES (22, 8, '{"is":"left","at":1577836833.7512083,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (27, 2, '{"is":"told","at":1577836833.7516034,"key":"a864ed013d128c9c908c18a4c1c8e871","saga":"holds a lock","bids":[4]}');
INSERT INTO saga.writes VALUES (25, 7, '{"is":"awaited","at":1577836834.3631825,"by":"lends#1.0.0","wants_report":true}');
INSERT INTO saga.writes VALUES (23, 10, '{"is":"heard","at":1577836834.3631716,"by":"1.0.0","id":"lends#1.0.0/0","state":"running"}');
INSERT INTO saga.writes VALUES (23, 11, '{"is":"release","at":1577836834.3970053}');
INSERT INTO saga.writes VALUES (28, 4, '{"is":"release","at":1577836834.5076056}');
INSERT INTO saga.writes VALUES (29, 0, '{"is":"head","at":1577836834.5315542,"name":"crosses","version":"1","args":"{\"one\":\"x\",\"other\":\"y\"}","format":2}
{"is":"claim","at":1577836834.5315542,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836834.5317426,"position":"0","name":"lock","args":"{\"keys\": [\"x\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836834.5317426,"position":"0","keys":["2d711642b726b04401627ca9fbac32f5"]}');
INSERT INTO saga.writes VALUES (30, 0, '{"is":"queued","at":1577836834.5435882,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (29, 4, '{"is":"done","at":1577836834.5493524,"position":"0"}
{"is":"entered","at":1577836834.5494573,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (29, 6, '{"is":"release","at":1577836834.5667121}');
INSERT INTO saga.writes VALUES (31, 0, '{"is":"head","at":1577836834.5845685,"name":"crosses","version":"1","args":"{\"one\":\"y\",\"other\":\"x\"}","format":2}
{"is":"claim","at":1577836834.5845685,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836834.5847523,"position":"0","name":"lock","args":"{\"keys\": [\"y\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836834.5847523,"position":"0","keys":["a1fce4363854ff888cff4b8e7875d600"]}');
INSERT INTO saga.writes VALUES (32, 0, '{"is":"queued","at":1577836834.6035829,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (31, 4, '{"is":"done","at":1577836834.6130679,"position":"0"}
{"is":"entered","at":1577836834.6131694,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (31, 6, '{"is":"release","at":1577836834.6302903}');
INSERT INTO saga.writes VALUES (29, 7, '{"is":"signal","at":1577836834.6425676,"name":"first","key":"016f5e676f4f21127a99ab1da3cc592b","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (31, 7, '{"is":"signal","at":1577836834.6630876,"name":"first","key":"016f5e676f573c4901c199007884e451","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (29, 8, '{"is":"claim","at":1577836834.6736493,"node":"writer/9a8d078e1fcd","epoch":2}');
INSERT INTO saga.writes VALUES (29, 9, '{"is":"done","at":1577836834.6804338,"position":"1","result":"null","signals":["016f5e676f4f21127a99ab1da3cc592b"]}
{"is":"entered","at":1577836834.6805222,"position":"2","name":"lock","args":"{\"keys\": [\"y\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836834.6805222,"position":"2","keys":["a1fce4363854ff888cff4b8e7875d600"]}');
INSERT INTO saga.writes VALUES (32, 1, '{"is":"queued","at":1577836834.689644,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"won a deadlock","bid":12}');
INSERT INTO saga.writes VALUES (31, 8, '{"is":"granted","at":1577836834.6966798,"key":"a1fce4363854ff888cff4b8e7875d600","bids":[4]}');
INSERT INTO saga.writes VALUES (31, 9, '{"is":"claim","at":1577836834.7247639,"node":"writer/9a8d078e1fcd","epoch":2}');
INSERT INTO saga.writes VALUES (31, 10, '{"is":"done","at":1577836834.7366173,"position":"1","result":"null","signals":["016f5e676f573c4901c199007884e451"]}
{"is":"entered","at":1577836834.7367656,"position":"2","name":"lock","args":"{\"keys\": [\"x\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836834.7367656,"position":"2","keys":["2d711642b726b04401627ca9fbac32f5"]}');
INSERT INTO saga.writes VALUES (30, 1, '{"is":"queued","at":1577836834.7458286,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":13}');
INSERT INTO saga.writes VALUES (29, 12, '{"is":"granted","at":1577836834.7555046,"key":"2d711642b726b04401627ca9fbac32f5","bids":[4]}');
INSERT INTO saga.writes VALUES (32, 2, '{"is":"told","at":1577836834.7561626,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bids":[4]}');
INSERT INTO saga.writes VALUES (31, 13, '{"is":"deadlocked","at":1577836834.8116395,"bid":13,"cycle":["''lost a deadlock''","''won a deadlock''","''lost a deadlock''"]}
{"is":"unwound","at":1577836834.8116837,"position":"2"}
{"is":"failed","at":1577836834.8116837,"position":"2","error":"{\"classes\":[\"builtins:TimeoutError\",\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\",\"args\":[\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\"],\"about\":{}}"}');
INSERT INTO saga.writes VALUES (30, 2, '{"is":"left","at":1577836834.8222766,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":13}');
INSERT INTO saga.writes VALUES (31, 16, '{"is":"abort","at":1577836834.8225553,"error":"{\"classes\":[\"builtins:TimeoutError\",\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\",\"args\":[\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\"],\"about\":{},\"near\":[\"builtins:TimeoutError\"]}","where":"lock() (position 2)"}
{"is":"end","at":1577836834.8228076,"state":"failed"}');
INSERT INTO saga.writes VALUES (30, 3, '{"is":"left","at":1577836834.832953,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":13}');
INSERT INTO saga.writes VALUES (32, 3, '{"is":"left","at":1577836834.832953,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (29, 13, '{"is":"granted","at":1577836834.8393009,"key":"a1fce4363854ff888cff4b8e7875d600","bids":[12]}
{"is":"done","at":1577836834.8393924,"position":"2"}
{"is":"end","at":1577836834.83951,"state":"done","result":"\"y\""}');
INSERT INTO saga.writes VALUES (30, 4, '{"is":"left","at":1577836834.8420718,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (32, 4, '{"is":"left","at":1577836834.8420718,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"won a deadlock","bid":12}');
INSERT INTO saga.writes VALUES (33, 0, '{"is":"head","at":1577836834.8605568,"name":"adopts","version":"1","args":"{\"names\":[\"refuses\"]}","format":2}
{"is":"claim","at":1577836834.8605568,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836834.8609478,"position":"0","name":"chain","args":"{\"names\":[\"refuses\"]}","undo":"undo","undo_args":"{\"name\":\"child\"}","function":"tests.formats.depot:Depot.chain","undo_function":"tests.formats.depot:Depot.undo","child":"await"}');
INSERT INTO saga.writes VALUES (33, 3, '{"is":"called","at":1577836834.8720288,"by":"0","id":"child failed#0/0","name":"chain","version":"1","args":"\"await:cbceb4edb3ee1c1aa71b:cbceb4edb3ee1c1aa71b:cbceb4edb3ee1c1aa71b\""}');
INSERT INTO saga.writes VALUES (34, 0, '{"is":"head","at":1577836834.871892,"name":"chain","version":"1","args":"{\"names\":[\"refuses\"]}","format":2,"called_by":"child failed#0","namespace":"adopts"}
{"is":"claim","at":1577836834.871892,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836834.8797917,"position":"0","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (34, 3, '{"is":"failed","at":1577836834.891612,"position":"0","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836834.891612,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 0)"}
{"is":"end","at":1577836834.8919115,"state":"failed"}');
INSERT INTO saga.writes VALUES (33, 4, '{"is":"heard","at":1577836834.896534,"by":"0","id":"child failed#0/0","state":"failed"}');
INSERT INTO saga.writes VALUES (33, 5, '{"is":"failed","at":1577836834.909759,"position":"0","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"notes\":[\"Saga chain (''child failed#0/0'') failed in step do (position 0). That saga is undone.\"],\"cause\":{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]},\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836834.909759,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"notes\":[\"Saga chain (''child failed#0/0'') failed in step do (position 0). That saga is undone.\"],\"cause\":{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]},\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step chain (position 0)"}
{"is":"end","at":1577836834.9101143,"state":"failed"}');
INSERT INTO saga.writes VALUES (35, 0, '{"is":"head","at":1577836834.921149,"name":"detaches","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836834.921149,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836834.921464,"position":"0","name":"chain","args":"{\"names\":[\"a\"]}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.chain","child":"start"}');
INSERT INTO saga.writes VALUES (35, 3, '{"is":"called","at":1577836834.9350905,"by":"0","id":"detached#0/0","name":"chain","version":"1","args":"\"start:76b6ce8cff78a2c7af50:76b6ce8cff78a2c7af50:76b6ce8cff78a2c7af50\"","how":"start"}');
INSERT INTO saga.writes VALUES (36, 0, '{"is":"head","at":1577836834.9348953,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"called_by":"detached#0","detached":true,"namespace":"detaches"}
{"is":"claim","at":1577836834.9348953,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836834.9416192,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (35, 4, '{"is":"done","at":1577836834.9490533,"position":"0","result":"\"detached#0/0\""}
{"is":"end","at":1577836834.949174,"state":"done","result":"\"detached#0/0\""}');
INSERT INTO saga.writes VALUES (36, 3, '{"is":"done","at":1577836834.9491978,"position":"0","result":"\"did a\""}
{"is":"end","at":1577836834.9492643,"state":"done","result":"[\"did a\"]"}');
INSERT INTO saga.writes VALUES (37, 0, '{"is":"head","at":1577836834.9651005,"name":"adopts","version":"1","args":"{\"names\":[\"hangs\"]}","format":2,"tags":{"a":"c"}}
{"is":"claim","at":1577836834.9651005,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836834.9654083,"position":"0","name":"chain","args":"{\"names\":[\"hangs\"]}","undo":"undo","undo_args":"{\"name\":\"child\"}","function":"tests.formats.depot:Depot.chain","undo_function":"tests.formats.depot:Depot.undo","child":"await"}');
INSERT INTO saga.writes VALUES (37, 3, '{"is":"called","at":1577836834.9721084,"by":"0","id":"child runs#0/0","name":"chain","version":"1","args":"\"await:01ee9b770beb37b5255d:01ee9b770beb37b5255d:01ee9b770beb37b5255d\""}');
INSERT INTO saga.writes VALUES (38, 0, '{"is":"head","at":1577836834.9719465,"name":"chain","version":"1","args":"{\"names\":[\"hangs\"]}","format":2,"called_by":"child runs#0","tags":{"a":"c"},"namespace":"adopts"}
{"is":"claim","at":1577836834.9719465,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836834.9752285,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (39, 0, '{"is":"head","at":1577836834.9871895,"name":"adopts","version":"1","args":"{\"names\":[\"hangs\"]}","format":2}
{"is":"claim","at":1577836834.9871895,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836834.9875162,"position":"0","name":"chain","args":"{\"names\":[\"hangs\"]}","undo":"undo","undo_args":"{\"name\":\"child\"}","function":"tests.formats.depot:Depot.chain","undo_function":"tests.formats.depot:Depot.undo","child":"await"}');
INSERT INTO saga.writes VALUES (39, 3, '{"is":"called","at":1577836834.9971266,"by":"0","id":"child cancelled#0/0","name":"chain","version":"1","args":"\"await:a2f001aeca5f0be33101:a2f001aeca5f0be33101:a2f001aeca5f0be33101\""}');
INSERT INTO saga.writes VALUES (32, 5, '{"is":"left","at":1577836835.0039513,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"won a deadlock","bid":12}');
INSERT INTO saga.writes VALUES (30, 5, '{"is":"left","at":1577836835.0039513,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bid":4}
{"is":"left","at":1577836835.0040696,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":13}');
INSERT INTO saga.writes VALUES (40, 0, '{"is":"head","at":1577836834.9969578,"name":"chain","version":"1","args":"{\"names\":[\"hangs\"]}","format":2,"called_by":"child cancelled#0","namespace":"adopts"}
{"is":"claim","at":1577836834.9969578,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836835.0074434,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (29, 16, '{"is":"vacated","at":1577836835.0229063,"bids":[4,12]}');
INSERT INTO saga.writes VALUES (31, 18, '{"is":"vacated","at":1577836835.0229387,"bids":[13]}');
INSERT INTO saga.writes VALUES (39, 4, '{"is":"marker","at":1577836835.0241506,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (32, 6, '{"is":"left","at":1577836835.0353138,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (40, 3, '{"is":"marker","at":1577836835.0441575,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (40, 4, '{"is":"awaited","at":1577836835.0519223,"by":"child cancelled#0","wants_report":true}');
INSERT INTO saga.writes VALUES (39, 5, '{"is":"heard","at":1577836835.0519125,"by":"0","id":"child cancelled#0/0","state":"stopping"}');
INSERT INTO saga.writes VALUES (32, 7, '{"is":"left","at":1577836835.251457,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (31, 19, '{"is":"vacated","at":1577836835.2622294,"bids":[4]}');
INSERT INTO saga.writes VALUES (39, 6, '{"is":"release","at":1577836835.5532742,"wake":1577837135.0519125}');
INSERT INTO saga.writes VALUES (40, 5, '{"is":"stopped","at":1577836835.5543227,"position":"0","called":true}
{"is":"abort","at":1577836835.5543227}
{"is":"undoing","at":1577836835.5545301,"position":"0"}');
INSERT INTO saga.writes VALUES (40, 8, '{"is":"undone","at":1577836835.5602942,"position":"0"}
{"is":"end","at":1577836835.5603268,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (39, 7, '{"is":"heard","at":1577836835.5891976,"by":"0","id":"child cancelled#0/0","state":"cancelled"}');
INSERT INTO saga.writes VALUES (39, 8, '{"is":"claim","at":1577836835.608931,"node":"writer/9a8d078e1fcd","epoch":2}');
INSERT INTO saga.writes VALUES (40, 10, '{"is":"reported","at":1577836835.6091058}');
INSERT INTO saga.writes VALUES (39, 9, '{"is":"stopped","at":1577836835.6284928,"position":"0","called":true}
{"is":"abort","at":1577836835.6284928}
{"is":"end","at":1577836835.6286366,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (41, 0, '{"is":"head","at":1577836835.6489017,"name":"watches","version":"1","args":"{\"saga_id\":\"holds a lock\"}","format":2}
{"is":"claim","at":1577836835.6489017,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836835.6491234,"position":"0","name":"watch","args":"{\"saga_id\":\"holds a lock\"}","undo_args":"{}","function":"tests.formats.depot:Depot.watch"}');
INSERT INTO saga.writes VALUES (41, 3, '{"is":"called","at":1577836835.6598425,"by":"0","id":"holds a lock","name":"","version":"","args":"\"join:8875cbdd4f72295bd734:\"","how":"join"}');
INSERT INTO saga.writes VALUES (26, 8, '{"is":"awaited","at":1577836835.6779282,"by":"stopped watching#0","in_its_place":true}');
INSERT INTO saga.writes VALUES (41, 4, '{"is":"marker","at":1577836835.6926272,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (41, 5, '{"is":"heard","at":1577836835.6998007,"by":"0","id":"holds a lock","state":"left","own":false}');
INSERT INTO saga.writes VALUES (38, 3, '{"is":"awaited","at":1577836835.9754958,"by":"child runs#0","wants_report":true}');
INSERT INTO saga.writes VALUES (37, 4, '{"is":"heard","at":1577836835.9754891,"by":"0","id":"child runs#0/0","state":"running"}');
INSERT INTO saga.writes VALUES (37, 5, '{"is":"release","at":1577836835.9988825}');
INSERT INTO saga.writes VALUES (41, 6, '{"is":"stopped","at":1577836836.2007215,"position":"0","called":true}
{"is":"abort","at":1577836836.2007215}
{"is":"end","at":1577836836.2009249,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (42, 0, '{"is":"head","at":1577836836.2219641,"name":"fickle","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836836.2219641,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836836.222182,"position":"0","name":"call_a_child_only_once","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.call_a_child_only_once"}');
INSERT INTO saga.writes VALUES (42, 3, '{"is":"called","at":1577836836.2293298,"by":"0","id":"stuck on a child#0/0","name":"chain","version":"1","args":"\"await:9c29d7d696988e3df523:3b5abe228aa666534dc6:3b5abe228aa666534dc6\""}');
INSERT INTO saga.writes VALUES (43, 0, '{"is":"head","at":1577836836.2291796,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"called_by":"stuck on a child#0","awaited":true,"settles":true,"namespace":"fickle"}
{"is":"claim","at":1577836836.2291796,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836836.2397838,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (43, 3, '{"is":"done","at":1577836836.2436693,"position":"0","result":"\"did a\""}
{"is":"end","at":1577836836.2437842,"state":"done","result":"[\"did a\"]"}');
INSERT INTO saga.writes VALUES (42, 4, '{"is":"heard","at":1577836836.2537968,"by":"0","id":"stuck on a child#0/0","state":"done"}');
INSERT INTO saga.writes VALUES (42, 5, '{"is":"erred","at":1577836836.265704,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839702.9689538}
{"is":"stuck","at":1577836836.265704,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (42, 7, '{"is":"retried","at":1577836836.2892733}
{"is":"again","at":1577836836.2893555,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (42, 9, '{"is":"erred","at":1577836836.2936354,"position":"0","error":"{\"classes\":[\"saga.errors:DefinitionError\",\"saga.errors:SagaError\",\"builtins:Exception\"],\"message\":\"it returned without calling the saga chain (''stuck on a child#0/0'') as an earlier attempt did, so it may have done that work twice. Have each attempt call the same sagas with the same arguments\",\"args\":[\"it returned without calling the saga chain (''stuck on a child#0/0'') as an earlier attempt did, so it may have done that work twice. Have each attempt call the same sagas with the same arguments\"],\"attributes\":{\"saga_id\":null},\"about\":{\"saga.errors:DefinitionError\":{\"written\":true},\"saga.errors:SagaError\":{\"written\":true}}}"}
{"is":"stuck","at":1577836836.2936354,"cause":"child","why":"\"it returned without calling the saga chain (''stuck on a child#0/0'') as an earlier attempt did, so it may have done that work twice. Have each attempt call the same sagas with the same arguments\"","position":"0"}');
INSERT INTO saga.writes VALUES (44, 0, '{"is":"head","at":1577836836.3108265,"name":"circles","version":"1","args":"{\"other\":\"stuck in a circle\"}","format":2}
{"is":"claim","at":1577836836.3108265,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836836.310994,"position":"0","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (42, 11, '{"is":"release","at":1577836836.3234534}');
INSERT INTO saga.writes VALUES (44, 3, '{"is":"release","at":1577836836.329456}');
INSERT INTO saga.writes VALUES (45, 0, '{"is":"head","at":1577836836.350121,"name":"circles","version":"1","args":"{\"other\":\"in a circle\"}","format":2}
{"is":"claim","at":1577836836.350121,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836836.3502798,"position":"0","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (45, 3, '{"is":"release","at":1577836836.3669267}');
INSERT INTO saga.writes VALUES (44, 4, '{"is":"signal","at":1577836836.3893557,"name":"first","key":"016f5e67761e39ab2a3fc7783b8bb6e8","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (45, 4, '{"is":"signal","at":1577836836.4135897,"name":"first","key":"016f5e67762cb60b5a8c140c39a36411","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (44, 5, '{"is":"claim","at":1577836836.4318938,"node":"writer/9a8d078e1fcd","epoch":2}');
INSERT INTO saga.writes VALUES (44, 6, '{"is":"done","at":1577836836.4372873,"position":"0","result":"null","signals":["016f5e67761e39ab2a3fc7783b8bb6e8"]}
{"is":"entered","at":1577836836.4374046,"position":"1","name":"watch","args":"{\"saga_id\":\"stuck in a circle\"}","undo_args":"{}","function":"tests.formats.depot:Depot.watch"}');
INSERT INTO saga.writes VALUES (44, 8, '{"is":"called","at":1577836836.4411764,"by":"1","id":"stuck in a circle","name":"","version":"","args":"\"join:ee89f96a9496e4061e96:\"","how":"join"}');
INSERT INTO saga.writes VALUES (45, 5, '{"is":"awaited","at":1577836836.4657478,"by":"in a circle#1","in_its_place":true}');
INSERT INTO saga.writes VALUES (45, 6, '{"is":"claim","at":1577836836.5098684,"node":"writer/9a8d078e1fcd","epoch":2}');
INSERT INTO saga.writes VALUES (45, 7, '{"is":"done","at":1577836836.523205,"position":"0","result":"null","signals":["016f5e67762cb60b5a8c140c39a36411"]}
{"is":"entered","at":1577836836.5233374,"position":"1","name":"watch","args":"{\"saga_id\":\"in a circle\"}","undo_args":"{}","function":"tests.formats.depot:Depot.watch"}');
INSERT INTO saga.writes VALUES (45, 9, '{"is":"called","at":1577836836.5312414,"by":"1","id":"in a circle","name":"","version":"","args":"\"join:c6f87a1601dc7584db7c:\"","how":"join"}');
INSERT INTO saga.writes VALUES (44, 9, '{"is":"awaited","at":1577836836.5415583,"by":"stuck in a circle#1","in_its_place":true}');
INSERT INTO saga.writes VALUES (45, 10, '{"is":"stuck","at":1577836836.5758948,"cause":"waiting","why":"\"it would wait for ever: ''stuck in a circle'' waits for ''in a circle'' waits for ''stuck in a circle''. Cancel one\"","position":"1"}');
INSERT INTO saga.writes VALUES (46, 0, '{"is":"head","at":1577836836.5968263,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo hangs\"]}","format":2}
{"is":"claim","at":1577836836.5968263,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836836.597108,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (46, 3, '{"is":"done","at":1577836836.6007044,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836836.6008697,"position":"1","name":"do","args":"{\"name\":\"undo hangs\"}","undo":"undo","undo_args":"{\"name\":\"undo hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (46, 5, '{"is":"done","at":1577836836.608514,"position":"1","result":"\"did undo hangs\""}
{"is":"end","at":1577836836.6086144,"state":"done","result":"[\"did a\",\"did undo hangs\"]"}');
INSERT INTO saga.writes VALUES (46, 7, '{"is":"reversed","at":1577836836.6422482,"by":"reversed#reversal"}');
INSERT INTO saga.writes VALUES (47, 0, '{"is":"head","at":1577836836.6371083,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo hangs\"]}","format":2}
{"is":"entered","at":1577836836.597108,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"done","at":1577836836.6007044,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836836.6008697,"position":"1","name":"do","args":"{\"name\":\"undo hangs\"}","undo":"undo","undo_args":"{\"name\":\"undo hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"done","at":1577836836.608514,"position":"1","result":"\"did undo hangs\""}
{"is":"reversal","at":1577836836.6371083,"of":"reversed","args":"{}","result":"[]"}');
INSERT INTO saga.writes VALUES (47, 6, '{"is":"claim","at":1577836836.6648583,"node":"writer/9a8d078e1fcd","epoch":1}');
INSERT INTO saga.writes VALUES (47, 7, '{"is":"undoing","at":1577836836.6673927,"position":"1"}');
INSERT INTO saga.writes VALUES (49, 0, '{"is":"carried","at":1577836836.7558913,"length":1,"records":[{"is":"head","at":1577836836.6768918,"name":"rounds","version":"1","args":"{\"left\":2}","format":2},{"is":"claim","at":1577836836.6768918,"node":"writer/9a8d078e1fcd","epoch":1},{"is":"entered","at":1577836836.678431,"position":"0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"},{"is":"published","at":1577836836.678431,"name":"left","value":"2"},{"is":"done","at":1577836836.678431,"position":"0"},{"is":"entered","at":1577836836.6862493,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"},{"is":"release","at":1577836836.6953323},{"is":"signal","at":1577836836.7144186,"name":"first","key":"mail-1","value":"\"a\""},{"is":"claim","at":1577836836.7453208,"node":"writer/9a8d078e1fcd","epoch":2},{"is":"done","at":1577836836.7515342,"position":"1","result":"\"a\"","signals":["mail-1"]},{"is":"entered","at":1577836836.7517536,"position":"2","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do"},{"is":"done","at":1577836836.7557523,"position":"2","result":"\"did a\""},{"is":"end","at":1577836836.7558913,"state":"done"}],"round_of":"in round 2"}');
INSERT INTO saga.writes VALUES (50, 0, '{"is":"head","at":1577836836.7776303,"name":"rounds","version":"1","args":"{\"left\":2}","format":2}
{"is":"claim","at":1577836836.7776303,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836836.7891994,"position":"0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"}
{"is":"published","at":1577836836.7891994,"name":"left","value":"2"}
{"is":"done","at":1577836836.7891994,"position":"0"}');
INSERT INTO saga.writes VALUES (50, 5, '{"is":"entered","at":1577836836.795416,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (48, 13, '{"is":"carried","at":1577836836.7966564,"length":14,"records":[{"is":"head","at":1577836836.6768918,"name":"rounds","version":"1","args":"{\"left\":2}","format":2},{"is":"continued","at":1577836836.7558913,"round":2,"name":"rounds","version":"1","args":"{\"left\":1}"},{"is":"published","at":1577836836.678431,"name":"left","value":"2"}],"epoch":2,"signal_keys":[["first","mail-1",1577836836.7144186]],"passed_over":[]}');
INSERT INTO saga.writes VALUES (50, 6, '{"is":"release","at":1577836836.8140907}');
INSERT INTO saga.writes VALUES (48, 14, '{"is":"claim","at":1577836836.8178234,"node":"writer/9a8d078e1fcd","epoch":3}');
INSERT INTO saga.writes VALUES (48, 15, '{"is":"entered","at":1577836836.8281627,"position":"2:0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"}
{"is":"published","at":1577836836.8281627,"name":"left","value":"1"}
{"is":"done","at":1577836836.8281627,"position":"2:0"}');
INSERT INTO saga.writes VALUES (48, 18, '{"is":"entered","at":1577836836.836026,"position":"2:1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (48, 19, '{"is":"release","at":1577836836.8475175}');
INSERT INTO saga.writes VALUES (50, 7, '{"is":"signal","at":1577836836.8475447,"name":"first","key":"016f5e6777dbc1ce213b3cc58cddad4d","value":"\"hangs\"","drawn":true}');
INSERT INTO saga.writes VALUES (50, 8, '{"is":"claim","at":1577836836.8825967,"node":"writer/9a8d078e1fcd","epoch":2}');
INSERT INTO saga.writes VALUES (50, 9, '{"is":"done","at":1577836836.8895166,"position":"1","result":"\"hangs\"","signals":["016f5e6777dbc1ce213b3cc58cddad4d"]}
{"is":"entered","at":1577836836.889716,"position":"2","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (50, 11, '{"is":"latecancel","at":1577836836.8982751}');
INSERT INTO saga.writes VALUES (51, 0, '{"is":"head","at":1577836836.9074495,"name":"races","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836836.9074495,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836836.9079344,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836836.9079344,"position":"0.1.0","name":"receive","args":"{}","mode":"builtin","signal":"third"}');
INSERT INTO saga.writes VALUES (51, 4, '{"is":"done","at":1577836836.9159749,"position":"0.0.0","result":"\"did a\""}
{"is":"entered","at":1577836836.9161026,"position":"0.0.1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (51, 6, '{"is":"release","at":1577836836.9320145}');
INSERT INTO saga.writes VALUES (51, 7, '{"is":"signal","at":1577836836.9485676,"name":"first","key":"016f5e67784c8128132c51066e26f7f5","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (51, 8, '{"is":"claim","at":1577836836.9895616,"node":"writer/9a8d078e1fcd","epoch":2}');
INSERT INTO saga.writes VALUES (51, 9, '{"is":"done","at":1577836836.9920683,"position":"0.0.1","result":"\"one\"","signals":["016f5e67784c8128132c51066e26f7f5"]}');
INSERT INTO saga.writes VALUES (51, 10, '{"is":"entered","at":1577836837.008173,"position":"0.0.2","name":"receive","args":"{}","mode":"builtin","signal":"second"}');
INSERT INTO saga.writes VALUES (51, 11, '{"is":"release","at":1577836837.0250244}');
INSERT INTO saga.writes VALUES (52, 0, '{"is":"head","at":1577836837.0435169,"name":"races","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836837.0435169,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836837.0439754,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836837.0439754,"position":"0.1.0","name":"receive","args":"{}","mode":"builtin","signal":"third"}');
INSERT INTO saga.writes VALUES (52, 4, '{"is":"done","at":1577836837.05323,"position":"0.0.0","result":"\"did a\""}
{"is":"entered","at":1577836837.0533543,"position":"0.0.1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (52, 6, '{"is":"release","at":1577836837.0642333}');
INSERT INTO saga.writes VALUES (52, 7, '{"is":"signal","at":1577836837.0877962,"name":"first","key":"016f5e6778d701960827ccc6d95a02bd","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (52, 8, '{"is":"claim","at":1577836837.118412,"node":"writer/9a8d078e1fcd","epoch":2}');
INSERT INTO saga.writes VALUES (52, 9, '{"is":"done","at":1577836837.1308284,"position":"0.0.1","result":"\"one\"","signals":["016f5e6778d701960827ccc6d95a02bd"]}');
INSERT INTO saga.writes VALUES (52, 10, '{"is":"entered","at":1577836837.142451,"position":"0.0.2","name":"receive","args":"{}","mode":"builtin","signal":"second"}');
INSERT INTO saga.writes VALUES (52, 11, '{"is":"release","at":1577836837.1680636}');
INSERT INTO saga.writes VALUES (52, 12, '{"is":"signal","at":1577836837.1913683,"name":"third","key":"016f5e67793dfea89150d5917e2c3746","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (52, 13, '{"is":"claim","at":1577836837.2405741,"node":"writer/9a8d078e1fcd","epoch":3}');
INSERT INTO saga.writes VALUES (52, 14, '{"is":"done","at":1577836837.250855,"position":"0.1.0","result":"null","signals":["016f5e67793dfea89150d5917e2c3746"]}');
INSERT INTO saga.writes VALUES (52, 15, '{"is":"stopped","at":1577836837.2582006,"position":"0.0.2"}
{"is":"undoing","at":1577836837.2584553,"position":"0.0.0"}');
INSERT INTO saga.writes VALUES (52, 17, '{"is":"undone","at":1577836837.2667415,"position":"0.0.0"}
{"is":"unwound","at":1577836837.2667415,"position":"0.0"}
{"is":"entered","at":1577836837.266806,"position":"0","name":"first","mode":"builtin"}
{"is":"unread","at":1577836837.266806,"position":"0.0.1"}
{"is":"done","at":1577836837.266806,"position":"0","result":"1"}');
INSERT INTO saga.writes VALUES (52, 22, '{"is":"entered","at":1577836837.274113,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"fourth"}');
INSERT INTO saga.writes VALUES (52, 23, '{"is":"release","at":1577836837.3043056}');
INSERT INTO saga.writes VALUES (53, 0, '{"is":"head","at":1577836837.3213656,"name":"paced","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836837.3213656,"node":"writer/9a8d078e1fcd","epoch":1}');
INSERT INTO saga.writes VALUES (54, 0, '{"is":"paced","at":1577836837.3400965,"count":1,"until":1577836838.3400965}');
INSERT INTO saga.writes VALUES (53, 2, '{"is":"entered","at":1577836837.3508313,"position":"0","name":"do_daily","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.do_daily"}');
INSERT INTO saga.writes VALUES (53, 3, '{"is":"done","at":1577836837.3543394,"position":"0","result":"null"}');
INSERT INTO saga.writes VALUES (54, 1, '{"is":"paced","at":1577836837.357516,"count":1,"line":1578009639.3400965}');
INSERT INTO saga.writes VALUES (53, 4, '{"is":"booked","at":1577836837.3605652,"position":"1","name":"do_daily","until":1577923238.3400965,"ledger":"$saga/rates/8bd30c3e44df7e5610da10921f5f62a7","gap":86400.0}');
INSERT INTO saga.writes VALUES (53, 5, '{"is":"release","at":1577836837.370903,"wake":1577923238.3400965}');
INSERT INTO saga.writes VALUES (55, 0, '{"is":"head","at":1577836837.3863034,"name":"hurried","version":"1","args":"{\"seconds\":0.5}","format":2}
{"is":"claim","at":1577836837.3863034,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"deadline","at":1577836837.386379,"position":"0","due":1577836837.886379}
{"is":"entered","at":1577836837.3866827,"position":"0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (55, 4, '{"is":"done","at":1577836837.3946328,"position":"0.0","result":"\"did a\""}
{"is":"entered","at":1577836837.3947446,"position":"0.1","name":"sleep","args":"{}","mode":"builtin","wake":1578009637.3947446}');
INSERT INTO saga.writes VALUES (55, 6, '{"is":"expired","at":1577836837.8914838,"position":"0"}
{"is":"stopped","at":1577836837.8914838,"position":"0.1"}
{"is":"undoing","at":1577836837.8917606,"position":"0.0"}');
INSERT INTO saga.writes VALUES (55, 9, '{"is":"undone","at":1577836837.8945184,"position":"0.0"}
{"is":"unwound","at":1577836837.8945184,"position":"0"}
{"is":"end","at":1577836837.89461,"state":"done","result":"\"too long\""}');
INSERT INTO saga.writes VALUES (56, 0, '{"is":"head","at":1577836837.9155812,"name":"hurried","version":"1","args":"{\"seconds\":86400}","format":2}
{"is":"claim","at":1577836837.9155812,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"deadline","at":1577836837.9156857,"position":"0","due":1577923237.9156857}
{"is":"entered","at":1577836837.9159803,"position":"0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (56, 4, '{"is":"done","at":1577836837.9223132,"position":"0.0","result":"\"did a\""}
{"is":"entered","at":1577836837.9224021,"position":"0.1","name":"sleep","args":"{}","mode":"builtin","wake":1578009637.9224021}');
INSERT INTO saga.writes VALUES (56, 6, '{"is":"release","at":1577836837.9411366,"wake":1577923237.9156857}');
INSERT INTO saga.writes VALUES (57, 0, '{"is":"head","at":1577836837.9557128,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"starts":1577923200.0}');
INSERT INTO saga.writes VALUES (62, 0, '{"is":"head","at":1577836838.3383696,"name":"slow","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836838.3383696,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836838.3386157,"position":"0","name":"answer_late","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.answer_late"}');
INSERT INTO saga.writes VALUES (62, 3, '{"is":"erred","at":1577836838.3427107,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839108.9968653}
{"is":"stuck","at":1577836838.3427107,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (58, 0, '{"is":"head","at":1577836837.9736083,"name":"packs","version":"1","args":"{\"crate\":{\"at\":{\"$tuple\":[1,2],\"$fields\":\"x y\",\"$class\":\"Point\"},\"path\":{\"$serialized\":\"/a\",\"$class\":\"PurePosixPath\"},\"recent\":{\"$value\":[1],\"$with\":null,\"$class\":\"deque\"},\"$hidden\":{\"_opened\":true},\"$extra\":{\"colour\":\"red\"},\"$class\":\"Crate\"}}","format":2}
{"is":"claim","at":1577836837.9736083,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836837.979544,"position":"0","name":"stamp","args":"{\"label\":{\"id\":{\"$uuid\":\"984bca72-2477-45dd-90ff-7df6c3eca6de\"},\"$class\":\"Label\"},\"resources\":[{\"$resource\":\"type\"}],\"password\":\"**********\",\"$derived\":{\"name\":\"5d8d2fe826efcb2a\"},\"$defaults\":{\"copies\":2}}","undo":"<lambda>","undo_args":"{\"$closure\":{\"name\":\"5d8d2fe826efcb2a\"},\"$literals\":{\"0\":[\"1\"]}}","function":"tests.formats.depot:stamp","undo_function":"tests.formats.depot:Depot.packs.<locals>.<lambda>(undo name self)"}');
INSERT INTO saga.writes VALUES (58, 3, '{"is":"done","at":1577836837.9920595,"position":"0","result":"null"}
{"is":"entered","at":1577836837.992687,"position":"1","name":"decline_for_a_reason","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.decline_for_a_reason"}');
INSERT INTO saga.writes VALUES (58, 5, '{"is":"failed","at":1577836838.0042312,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"no\",\"args\":[\"no\"],\"attributes\":{\"reason\":{\"$error\":{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 5\",\"args\":[\"declined: 5\"],\"attributes\":{\"code\":5,\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"tests.formats.shop:Size\"}}}}},\"about\":{\"saga.errors:Refused\":{\"written\":true},\"tests.formats.shop:Declined\":{\"written\":true},\"tests.formats.shop:Size\":{\"written\":true,\"bases\":[\"enum:Enum\"]}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"entered","at":1577836838.0050833,"position":"2","name":"pack","args":"{\"crate\":{\"at\":{\"$tuple\":[1,2],\"$fields\":\"x y\",\"$class\":\"Point\"},\"path\":{\"$serialized\":\"/a\",\"$class\":\"PurePosixPath\"},\"recent\":{\"$value\":[1],\"$with\":null,\"$class\":\"deque\"},\"$hidden\":{\"_opened\":true},\"$extra\":{\"colour\":\"red\"},\"$class\":\"Crate\"}}","undo_args":"{}","function":"tests.formats.depot:Depot.pack"}');
INSERT INTO saga.writes VALUES (58, 7, '{"is":"done","at":1577836838.0118015,"position":"2","result":"{\"at\":{\"$tuple\":[1,2],\"$fields\":\"x y\",\"$class\":\"Point\"},\"path\":{\"$serialized\":\"/a\",\"$class\":\"PurePosixPath\"},\"recent\":{\"$value\":[1],\"$with\":null,\"$class\":\"deque\"},\"$hidden\":{\"_opened\":true},\"$extra\":{\"colour\":\"red\"},\"$class\":\"Crate\"}"}
{"is":"entered","at":1577836838.011988,"position":"3","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (58, 9, '{"is":"release","at":1577836838.0351942}');
INSERT INTO saga.writes VALUES (59, 0, '{"is":"head","at":1577836838.0579762,"name":"rounds","version":"1","args":"{\"left\":0}","format":2}
{"is":"claim","at":1577836838.0579762,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836838.0581954,"position":"0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"}
{"is":"published","at":1577836838.0581954,"name":"left","value":"0"}
{"is":"done","at":1577836838.0581954,"position":"0"}');
INSERT INTO saga.writes VALUES (59, 5, '{"is":"entered","at":1577836838.0714393,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (59, 6, '{"is":"release","at":1577836838.0926805}');
INSERT INTO saga.writes VALUES (59, 7, '{"is":"pause","at":1577836838.1190684,"paused":true}');
INSERT INTO saga.writes VALUES (59, 8, '{"is":"signal","at":1577836838.1364856,"name":"first","key":"016f5e677cea2de1e607b584eb58a257","value":"\"a\"","drawn":true}');
INSERT INTO saga.writes VALUES (59, 9, '{"is":"claim","at":1577836838.170124,"node":"writer/9a8d078e1fcd","epoch":2}');
INSERT INTO saga.writes VALUES (59, 10, '{"is":"done","at":1577836838.1716852,"position":"1","result":"\"a\"","signals":["016f5e677cea2de1e607b584eb58a257"]}');
INSERT INTO saga.writes VALUES (59, 11, '{"is":"withheld","at":1577836838.1912122,"position":"2","name":"do","value":"{\"is\":\"entered\",\"at\":1577836838.1912122,\"position\":\"2\",\"name\":\"do\",\"args\":\"{\\\"name\\\":\\\"a\\\"}\",\"undo_args\":\"{}\",\"mode\":\"pivot\",\"function\":\"tests.formats.depot:Depot.do\"}","pivot":true}
{"is":"release","at":1577836838.1912122}');
INSERT INTO saga.writes VALUES (60, 0, '{"is":"head","at":1577836838.2101552,"name":"unkeyed","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836838.2101552,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836838.21039,"position":"0","name":"post_with_no_key","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.post_with_no_key"}');
INSERT INTO saga.writes VALUES (60, 3, '{"is":"erred","at":1577836838.2272737,"position":"0","error":"{\"classes\":[\"saga.errors:DefinitionError\",\"saga.errors:SagaError\",\"builtins:Exception\"],\"message\":\"POST shop.test/ carried no key, so its outcome is unknown and a repeat would act again. Give the client event_hooks={\\\"request\\\": [send_key]}, or put request_key() where the API takes its key. If the request only reads, send it with extensions=READ_ONLY.\",\"args\":[\"POST shop.test/ carried no key, so its outcome is unknown and a repeat would act again. Give the client event_hooks={\\\"request\\\": [send_key]}, or put request_key() where the API takes its key. If the request only reads, send it with extensions=READ_ONLY.\"],\"attributes\":{\"saga_id\":null},\"about\":{\"saga.errors:DefinitionError\":{\"written\":true},\"saga.errors:SagaError\":{\"written\":true}}}","until":1577836838.3223977}
{"is":"stuck","at":1577836838.2272737,"cause":"unkeyed","why":"\"DefinitionError: POST shop.test/ carried no key, so its outcome is unknown and a repeat would act again. Give the client event_hooks={\\\"request\\\": [send_key]}, or put request_key() where the API takes its key. If the request only reads, send it with extensions=READ_ONLY.\"","position":"0"}');
INSERT INTO saga.writes VALUES (60, 5, '{"is":"release","at":1577836838.2420232}');
INSERT INTO saga.writes VALUES (60, 6, '{"is":"resolve","at":1577836838.2482543,"answer":"result","position":"0","result":"[\"no\",\"text\"]"}');
INSERT INTO saga.writes VALUES (60, 7, '{"is":"claim","at":1577836838.29781,"node":"writer/9a8d078e1fcd","epoch":2}');
INSERT INTO saga.writes VALUES (60, 8, '{"is":"stuck","at":1577836838.3006918,"cause":"misfit","why":"\"The result that was given by hand does not fit, and was dropped. The result of Depot.post_with_no_key: Input should be a valid string. The expected shape is text\"","position":"0"}');
INSERT INTO saga.writes VALUES (60, 9, '{"is":"release","at":1577836838.3193674}');
INSERT INTO saga.writes VALUES (61, 0, '{"is":"head","at":1577836838.3213253,"name":"acts","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836838.3213253,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836838.3215516,"position":"0","name":"act_and_fail","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.act_and_fail"}');
INSERT INTO saga.writes VALUES (61, 3, '{"is":"erred","at":1577836838.324404,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839447.4510314}
{"is":"stuck","at":1577836838.324404,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}
{"is":"acted","at":1577836838.324404,"position":"0"}');
INSERT INTO saga.writes VALUES (62, 5, '{"is":"retried","at":1577836838.365305}
{"is":"again","at":1577836838.365358,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (62, 7, '{"is":"resolve","at":1577836838.376313,"answer":"refused","position":"0"}');
INSERT INTO saga.writes VALUES (62, 8, '{"is":"late","at":1577836838.389239,"position":"0","result":"\"late\""}
{"is":"stuck","at":1577836838.3892634,"cause":"disputed","why":"\"it was resolved as refused, but an attempt that was in flight then returned, and no undo can take that back. Retry it to go on with that result, or take its effect back by hand and resolve it as refused with a new note\"","position":"0"}');
INSERT INTO saga.writes VALUES (62, 10, '{"is":"release","at":1577836838.406549}');
INSERT INTO saga.writes VALUES (63, 0, '{"is":"head","at":1577836838.40908,"name":"naps","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836838.40908,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836838.4092171,"position":"0","name":"now","args":"{}","mode":"builtin"}');
INSERT INTO saga.writes VALUES (63, 3, '{"is":"done","at":1577836838.4152343,"position":"0"}
{"is":"entered","at":1577836838.4153132,"position":"1","name":"new_id","args":"{}","mode":"builtin"}');
INSERT INTO saga.writes VALUES (63, 5, '{"is":"done","at":1577836838.4171102,"position":"1","result":"\"a4f07e4d-b030-40a1-9b7b-2d2f2f4259b4\""}
{"is":"entered","at":1577836838.4173253,"position":"2","name":"do","args":"{\"name\":\"a4f07e4d-b030-40a1-9b7b-2d2f2f4259b4\"}","undo":"undo","undo_args":"{\"name\":\"a4f07e4d-b030-40a1-9b7b-2d2f2f4259b4\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (63, 7, '{"is":"done","at":1577836838.422399,"position":"2","result":"\"did a4f07e4d-b030-40a1-9b7b-2d2f2f4259b4\""}
{"is":"entered","at":1577836838.4224696,"position":"3","name":"sleep","args":"{}","mode":"builtin","wake":1577923238.4224696}');
INSERT INTO saga.writes VALUES (63, 9, '{"is":"release","at":1577836838.4333792,"wake":1577923238.4224696}');
INSERT INTO saga.writes VALUES (64, 0, '{"is":"head","at":1577836838.447056,"name":"waits","version":"1","args":"{}","deadline":1577923238.447056,"format":2,"own_deadline":true}
{"is":"claim","at":1577836838.447056,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836838.4473042,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (64, 3, '{"is":"done","at":1577836838.4585361,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836838.458622,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (64, 5, '{"is":"release","at":1577836838.4709885}');
INSERT INTO saga.writes VALUES (65, 0, '{"is":"head","at":1577836838.485729,"name":"waits","version":"1","args":"{}","deadline":4731436838.485729,"format":2,"own_deadline":true}
{"is":"claim","at":1577836838.485729,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836838.486011,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (65, 3, '{"is":"done","at":1577836838.4897847,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836838.489871,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (65, 5, '{"is":"release","at":1577836838.503256}');
INSERT INTO saga.writes VALUES (65, 6, '{"is":"signal","at":1577836838.5374503,"name":"first","key":"mail-1","value":"\"one\""}');
INSERT INTO saga.writes VALUES (65, 7, '{"is":"claim","at":1577836838.5849504,"node":"writer/9a8d078e1fcd","epoch":2}');
INSERT INTO saga.writes VALUES (65, 8, '{"is":"done","at":1577836838.5916064,"position":"1","result":"\"one\"","signals":["mail-1"]}
{"is":"entered","at":1577836838.5917284,"position":"2","name":"receive","args":"{}","mode":"builtin","signal":"second"}');
INSERT INTO saga.writes VALUES (65, 10, '{"is":"release","at":1577836838.6141107}');
INSERT INTO saga.writes VALUES (66, 0, '{"is":"head","at":1577836838.637157,"name":"waits","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836838.637157,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836838.637456,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (66, 3, '{"is":"done","at":1577836838.6410244,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836838.643158,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (66, 5, '{"is":"release","at":1577836838.6518989}');
INSERT INTO saga.writes VALUES (66, 6, '{"is":"signal","at":1577836838.6669605,"name":"first","key":"016f5e677f07ab5889479831c809839f","value":"[\"no\",\"text\"]","drawn":true}');
INSERT INTO saga.writes VALUES (66, 7, '{"is":"claim","at":1577836838.697202,"node":"writer/9a8d078e1fcd","epoch":2}');
INSERT INTO saga.writes VALUES (66, 8, '{"is":"stuck","at":1577836838.7056477,"cause":"signal","why":"\"The signal ''first'' cannot be loaded: it does not fit str (string_type). Send a value of the expected type. It waits for one that fits.\"","position":"1"}');
INSERT INTO saga.writes VALUES (66, 9, '{"is":"release","at":1577836838.728018}');
INSERT INTO saga.writes VALUES (67, 0, '{"is":"head","at":1577836838.7279139,"name":"posts","version":"1","args":"{\"parcel\":{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}}","format":2}
{"is":"claim","at":1577836838.7279139,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836838.729197,"position":"0","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (69, 7, '{"is":"failed","at":1577836839.0689695,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836839.0689695,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 2)"}
{"is":"undoing","at":1577836839.0692768,"position":"1"}');
INSERT INTO saga.writes VALUES (67, 3, '{"is":"done","at":1577836838.7374513,"position":"0","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836838.7382061,"position":"1","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (67, 5, '{"is":"done","at":1577836838.7459946,"position":"1","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836838.7460709,"position":"2","name":"receive","args":"{}","mode":"builtin","signal":"parcel"}');
INSERT INTO saga.writes VALUES (67, 7, '{"is":"release","at":1577836838.75945}');
INSERT INTO saga.writes VALUES (67, 8, '{"is":"signal","at":1577836838.808345,"name":"parcel","key":"016f5e677f88261cfd521dbef57bd24b","value":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","drawn":true}');
INSERT INTO saga.writes VALUES (67, 9, '{"is":"claim","at":1577836838.8490512,"node":"writer/9a8d078e1fcd","epoch":2}');
INSERT INTO saga.writes VALUES (67, 10, '{"is":"done","at":1577836838.8573353,"position":"2","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","signals":["016f5e677f88261cfd521dbef57bd24b"]}
{"is":"entered","at":1577836838.8584957,"position":"3","name":"receive","args":"{}","mode":"builtin","signal":"send"}');
INSERT INTO saga.writes VALUES (67, 12, '{"is":"release","at":1577836838.8871586}');
INSERT INTO saga.writes VALUES (68, 10, '{"is":"done","at":1577836839.0165987,"position":"2","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","signals":["016f5e67803da6c0cf66835680263156"]}
{"is":"entered","at":1577836839.0175285,"position":"3","name":"receive","args":"{}","mode":"builtin","signal":"send"}');
INSERT INTO saga.writes VALUES (68, 12, '{"is":"release","at":1577836839.0443604}');
INSERT INTO saga.writes VALUES (68, 0, '{"is":"head","at":1577836838.916262,"name":"posts","version":"1","args":"{\"parcel\":{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}}","format":2}
{"is":"claim","at":1577836838.916262,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836838.9170554,"position":"0","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (68, 3, '{"is":"done","at":1577836838.9319177,"position":"0","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836838.9357169,"position":"1","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (68, 5, '{"is":"done","at":1577836838.9449897,"position":"1","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836838.9450767,"position":"2","name":"receive","args":"{}","mode":"builtin","signal":"parcel"}');
INSERT INTO saga.writes VALUES (68, 7, '{"is":"release","at":1577836838.959577}');
INSERT INTO saga.writes VALUES (68, 8, '{"is":"signal","at":1577836838.980601,"name":"parcel","key":"016f5e67803da6c0cf66835680263156","value":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","drawn":true}');
INSERT INTO saga.writes VALUES (68, 9, '{"is":"claim","at":1577836839.0081606,"node":"writer/9a8d078e1fcd","epoch":2}');
INSERT INTO saga.writes VALUES (69, 0, '{"is":"head","at":1577836839.0565393,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo fails\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836839.0565393,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836839.0568726,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (69, 3, '{"is":"done","at":1577836839.0615604,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836839.0617616,"position":"1","name":"do","args":"{\"name\":\"undo fails\"}","undo":"undo","undo_args":"{\"name\":\"undo fails\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (69, 5, '{"is":"done","at":1577836839.0649455,"position":"1","result":"\"did undo fails\""}
{"is":"entered","at":1577836839.0651028,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (69, 10, '{"is":"erred","at":1577836839.0761535,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577838864.0542536}
{"is":"stuck","at":1577836839.0761535,"cause":"undo","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (70, 0, '{"is":"head","at":1577836839.092753,"name":"pivots","version":"1","args":"{\"last\":\"refuses\"}","format":2}
{"is":"claim","at":1577836839.092753,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836839.0930088,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (70, 3, '{"is":"done","at":1577836839.1005394,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836839.1006973,"position":"1","name":"do","args":"{\"name\":\"pivot\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (70, 5, '{"is":"done","at":1577836839.1103773,"position":"1","result":"\"did pivot\""}
{"is":"entered","at":1577836839.110545,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (70, 7, '{"is":"failed","at":1577836839.1140296,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"stuck","at":1577836839.1140296,"cause":"body","why":"\"the pivot has passed, so nothing can be undone, but the body asks for an end by Refused: sold out, which came from step do (position 2). Deploy code that goes on from there, or resolve it.\""}
{"is":"release","at":1577836839.118276}');
INSERT INTO saga.writes VALUES (71, 0, '{"is":"head","at":1577836839.1394296,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836839.1394296,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836839.1418316,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (71, 3, '{"is":"done","at":1577836839.1478765,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836839.1481113,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (71, 5, '{"is":"erred","at":1577836839.1550498,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839376.2237144}
{"is":"stuck","at":1577836839.1550498,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (71, 7, '{"is":"retried","at":1577836839.2077236}
{"is":"again","at":1577836839.2077925,"position":"1","attempt":2}');
INSERT INTO saga.writes VALUES (71, 9, '{"is":"erred","at":1577836839.213046,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577840282.0580664}');
INSERT INTO saga.writes VALUES (72, 0, '{"is":"head","at":1577836839.2239492,"name":"forgotten","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836839.2239492,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836839.2242258,"position":"0","name":"do_with_short_memory","args":"{\"name\":\"fails\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do_with_short_memory"}');
INSERT INTO saga.writes VALUES (72, 3, '{"is":"erred","at":1577836839.2338512,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577836839.7242258}
{"is":"stuck","at":1577836839.2338512,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (72, 5, '{"is":"stuck","at":1577836839.7328172,"cause":"expired","why":"\"the outcome of do_with_short_memory has been unknown for longer than its key_ttl, so its service may have forgotten the key, and would act twice on a repeat. Its last error was OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (72, 6, '{"is":"release","at":1577836839.747571}');
INSERT INTO saga.writes VALUES (73, 0, '{"is":"head","at":1577836839.751947,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\",\"c\"]}","format":2}
{"is":"claim","at":1577836839.751947,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836839.7522352,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (73, 3, '{"is":"done","at":1577836839.7652583,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836839.765449,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (74, 0, '{"is":"head","at":1577836839.7716615,"name":"branches","version":"1","args":"{\"last\":\"hangs\"}","format":2}
{"is":"claim","at":1577836839.7716615,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836839.7721775,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836839.7721775,"position":"0.1.0.0","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836839.7721775,"position":"0.2.0","name":"sleep","args":"{}","mode":"builtin","wake":1577923239.7721775}');
INSERT INTO saga.writes VALUES (74, 5, '{"is":"done","at":1577836839.779176,"position":"0.0.0","result":"\"did a\""}
{"is":"done","at":1577836839.779176,"position":"0.1.0.0","result":"\"did b\""}
{"is":"entered","at":1577836839.7794323,"position":"0.0.1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (75, 0, '{"is":"head","at":1577836839.792911,"name":"pivots","version":"1","args":"{\"last\":\"hangs\"}","format":2}
{"is":"claim","at":1577836839.792911,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836839.7934744,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (75, 3, '{"is":"done","at":1577836839.80206,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836839.8024147,"position":"1","name":"do","args":"{\"name\":\"pivot\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (75, 5, '{"is":"done","at":1577836839.8064065,"position":"1","result":"\"did pivot\""}
{"is":"entered","at":1577836839.8065438,"position":"2","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (76, 0, '{"is":"head","at":1577836839.8193078,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo hangs\",\"c\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836839.8193078,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836839.820026,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (76, 3, '{"is":"done","at":1577836839.8317182,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836839.8319292,"position":"1","name":"do","args":"{\"name\":\"undo hangs\"}","undo":"undo","undo_args":"{\"name\":\"undo hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (76, 5, '{"is":"done","at":1577836839.8332539,"position":"1","result":"\"did undo hangs\""}
{"is":"entered","at":1577836839.833408,"position":"2","name":"do","args":"{\"name\":\"c\"}","undo":"undo","undo_args":"{\"name\":\"c\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (76, 7, '{"is":"done","at":1577836839.837547,"position":"2","result":"\"did c\""}
{"is":"entered","at":1577836839.8377337,"position":"3","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (76, 9, '{"is":"failed","at":1577836839.8392076,"position":"3","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836839.8392076,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 3)"}
{"is":"undoing","at":1577836839.8394482,"position":"2"}');
INSERT INTO saga.writes VALUES (76, 12, '{"is":"undone","at":1577836839.8441324,"position":"2"}
{"is":"undoing","at":1577836839.8441641,"position":"1"}');
INSERT INTO saga.writes VALUES (77, 0, '{"is":"head","at":1577836839.857044,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\"]}","format":2}
{"is":"claim","at":1577836839.857044,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836839.85736,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (77, 3, '{"is":"done","at":1577836839.8623798,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836839.8625567,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (78, 0, '{"is":"head","at":1577836839.8702648,"name":"recovers","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836839.8702648,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836839.8705463,"position":"0","name":"do","args":"{\"name\":\"declines\"}","undo":"undo","undo_args":"{\"name\":\"it\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (78, 3, '{"is":"erred","at":1577836839.8766425,"position":"0","error":"{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 51\",\"args\":[\"declined: 51\"],\"attributes\":{\"code\":51,\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"tests.formats.shop:Size\"}},\"about\":{\"tests.formats.shop:Declined\":{\"written\":true},\"tests.formats.shop:Size\":{\"written\":true,\"bases\":[\"enum:Enum\"]}}}","until":1577836839.8766425}
{"is":"again","at":1577836839.8767104,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (78, 5, '{"is":"failed","at":1577836839.8839803,"position":"0","error":"{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 51\",\"args\":[\"declined: 51\"],\"attributes\":{\"code\":51,\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"tests.formats.shop:Size\"}},\"about\":{\"tests.formats.shop:Declined\":{\"written\":true},\"tests.formats.shop:Size\":{\"written\":true,\"bases\":[\"enum:Enum\"]}}}"}
{"is":"undoing","at":1577836839.8842082,"position":"0"}');
INSERT INTO saga.writes VALUES (78, 7, '{"is":"undone","at":1577836839.890299,"position":"0"}
{"is":"entered","at":1577836839.8905187,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (79, 0, '{"is":"head","at":1577836839.901264,"name":"forward","version":"1","args":"{}","forward_only":true,"format":2}
{"is":"claim","at":1577836839.901264,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836839.9015007,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (79, 3, '{"is":"done","at":1577836839.9155934,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836839.9157717,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (80, 0, '{"is":"head","at":1577836839.9211214,"name":"pays","version":"1","args":"{\"postage\":{\"cents\":5,\"$class\":\"tests.formats.shop:Owed\"}}","format":2}
{"is":"claim","at":1577836839.9211214,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836839.921417,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (81, 0, '{"is":"head","at":1577836839.9384162,"name":"parent","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836839.9384162,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836839.9386995,"position":"0","name":"call_child","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.call_child"}');
INSERT INTO saga.writes VALUES (81, 3, '{"is":"called","at":1577836839.9450784,"by":"0","id":"parent#0/0","name":"chain","version":"1","args":"\"await:2a0876803e44f1a33198:42b74e1d47d1f53b2d18:42b74e1d47d1f53b2d18\""}');
INSERT INTO saga.writes VALUES (82, 0, '{"is":"head","at":1577836839.9448807,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"called_by":"parent#0","awaited":true,"namespace":"parent"}
{"is":"claim","at":1577836839.9448807,"node":"writer/9a8d078e1fcd","epoch":1}
{"is":"entered","at":1577836839.956125,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (82, 3, '{"is":"done","at":1577836839.9630342,"position":"0","result":"\"did a\""}
{"is":"end","at":1577836839.9631698,"state":"done","result":"[\"did a\"]"}');
INSERT INTO saga.writes VALUES (81, 4, '{"is":"heard","at":1577836839.96914,"by":"0","id":"parent#0/0","state":"done"}');
INSERT INTO saga.writes VALUES (77, 5, '{"is":"marker","at":1577836839.989578,"reason":"cancel"}');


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


