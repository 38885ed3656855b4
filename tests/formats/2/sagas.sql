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

INSERT INTO saga.holders VALUES ('writer/3f6e9b5b0ace', 20639, '2027-01-02 16:12:26.079224+00');
INSERT INTO saga.holders VALUES ('writer/8cf9ef0a525f', 20651, '2027-01-02 16:12:26.079224+00');
INSERT INTO saga.holders VALUES ('writer/c65b8b434a63', 20663, '2027-01-02 16:12:26.079224+00');
INSERT INTO saga.holders VALUES ('writer/eb3ae1303016', 20698, '2027-01-02 16:12:26.079224+00');


--
-- Data for Name: labels; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.labels VALUES (2, '=web', 'done');
INSERT INTO saga.labels VALUES (37, 'a=c', 'child runs');
INSERT INTO saga.labels VALUES (38, 'a=c', 'child runs#0/0');


--
-- Data for Name: nodes; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.nodes VALUES ('writer/3f6e9b5b0ace', 'writer', '[["deadly","1"]]', 1577836800, 1577836844.4796395, 'ff6436c1-99d0-4144-b6fa-77311bc5156f', 2, 1798906378.382119);
INSERT INTO saga.nodes VALUES ('writer/8cf9ef0a525f', 'writer', '[["deadly","1"]]', 1577836800, 1577836844.7790055, 'e7957b0c-3b39-4ce2-addc-489678a933b7', 2, 1798906378.681458);
INSERT INTO saga.nodes VALUES ('writer/c65b8b434a63', 'writer', '[["deadly","1"]]', 1577836800, 1577836845.1116114, '56ae47aa-700d-431a-ae51-075c61b7f34d', 2, 1798906379.014063);
INSERT INTO saga.nodes VALUES ('writer/eb3ae1303016', 'writer', '[["chain","1"],["settled","1"],["forgotten","1"],["branches","1"],["naps","1"],["waits","1"],["pivots","1"],["forward","1"],["recovers","1"],["posts","1"],["pays","1"],["parent","1"],["secret","sealed"],["brief","1"],["lends","1"],["borrows","1"],["locks","1"],["crosses","1"],["drops_a_lock","1"],["adopts","1"],["detaches","1"],["takes_turns","1"],["watches","1"],["fickle","1"],["rounds","1"],["races","1"],["paced","1"],["hurried","1"],["packs","1"],["unkeyed","1"],["slow","1"],["acts","1"],["circles","1"],["confides","sealed"],["yearly","1"]]', 1577836800, 1577836849.8009295, 'b4e15a3e-4650-494f-b041-e4328a510b77', 2, 1798906383.703367);


--
-- Data for Name: saga_journal; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.saga_journal VALUES (2, 'd7531a45-743c-4ba2-9d21-8ad9e1309004');


--
-- Data for Name: sagas; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.sagas VALUES (1, 1577836829.0877185, 1577836829.0877185, 1, 0, false, '$saga/standing', '', '', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (2, 1577836829.2821712, 1577836829.3009706, 7, 5, false, 'done', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (3, 1577836829.3186147, 1577836829.352921, 10, 8, false, 'failed', 'chain', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (4, 1577836829.3697734, 1577836829.4012773, 17, 12, false, 'failed in a branch', 'branches', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (5, 1577836829.4084547, 1577836829.4722037, 13, 11, false, 'cancelled', 'waits', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (6, 1577836829.4574661, 1577836829.565696, 18, 16, false, 'undone by hand', 'chain', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (7, 1577836829.552401, 1577836829.6088924, 11, 10, false, 'answered by hand', 'settled', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (8, 1577836829.6158373, 1577836829.6501665, 14, 12, false, 'refused by hand', 'settled', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (9, 1577836829.6455338, 1577836829.6719356, 10, 8, false, 'ended by hand', 'settled', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (10, 1577836829.6898232, 1577836832.7330108, 13, 11, false, 'timed out', 'waits', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (11, 1577836832.793253, 1577836832.8493445, 6, 5, false, 'purged', 'brief', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (12, 1577836833.1156368, 1577836833.903802, 14, 11, false, 'mended', 'edited', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (13, 1577836833.2202096, 1577836834.2894428, 10, 8, false, 'stuck on its code', 'edited', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (14, 1577836834.559844, 1577836835.4850838, 10, 8, false, 'stuck on crashes', 'deadly', '1', 'stuck', NULL, 1577836838.7113853, NULL, 0);
INSERT INTO saga.sagas VALUES (15, 1577836835.850994, 1577836835.9212813, 6, 5, false, 'encrypted', 'secret', 'sealed', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (16, 1577836835.9552486, 1577836835.9691691, 4, 3, false, 'encrypted secret', 'confides', 'sealed', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (17, 1577836836.0050724, 1577836836.0117962, 6, 0, false, 'held', 'chain', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (18, 0, 1577836836.4991558, 1, 0, false, '$saga/schedules/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (38, 1577836838.545396, 1577836839.5618203, 4, 3, true, 'child runs#0/0', 'chain', '1', 'running', 'writer/eb3ae1303016', 1577836838.545396, NULL, 0);
INSERT INTO saga.sagas VALUES (22, 0, 1577836837.005, 9, 8, false, '$saga/locks/2c/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (27, 0, 1577836837.005451, 3, 2, false, '$saga/locks/a8/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (20, 0, 1577836836.7530582, 4, 3, false, '$saga/locks/f7/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (19, 1577836836.5701175, 1577836836.764063, 11, 10, false, 'dropped a lock', 'drops_a_lock', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (21, 1577836836.6545048, 1577836836.761773, 19, 18, false, 'passed a lock on', 'takes_turns', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (25, 1577836836.8054361, 1577836837.836982, 8, 7, false, 'lends#1.0.0/0', 'borrows', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (24, 0, 1577836836.8332644, 2, 1, false, '$saga/locks/5d/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (23, 1577836836.7552497, 1577836837.8642123, 12, 11, false, 'lends', 'lends', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (28, 1577836836.9651015, 1577836837.9741178, 5, 4, false, 'waits for a lock', 'locks', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (34, 1577836838.4013941, 1577836838.4218998, 6, 3, false, 'child failed#0/0', 'chain', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (29, 1577836837.9990351, 1577836838.5449934, 17, 16, false, 'won a deadlock', 'crosses', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (33, 1577836838.3744571, 1577836838.4385436, 8, 5, false, 'child failed', 'adopts', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (35, 1577836838.4580717, 1577836838.500284, 6, 4, false, 'detached', 'detaches', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (36, 1577836838.476269, 1577836838.5003662, 5, 3, false, 'detached#0/0', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (30, 0, 1577836838.5006347, 7, 5, false, '$saga/locks/2d/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (39, 1577836838.5704045, 1577836839.1797411, 12, 9, false, 'child cancelled', 'adopts', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (32, 0, 1577836838.7510164, 8, 7, false, '$saga/locks/a1/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (40, 1577836838.589981, 1577836839.1744432, 11, 10, false, 'child cancelled#0/0', 'chain', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (31, 1577836838.0701373, 1577836838.7689116, 20, 19, false, 'lost a deadlock', 'crosses', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (26, 1577836836.901022, 1577836839.2068677, 9, 8, false, 'holds a lock', 'locks', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (37, 1577836838.525526, 1577836839.5753906, 6, 5, false, 'child runs', 'adopts', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (41, 1577836839.1910899, 1577836839.7201755, 9, 6, false, 'stopped watching', 'watches', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (42, 1577836839.7276845, 1577836839.8003438, 12, 11, false, 'stuck on a child', 'fickle', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (43, 1577836839.7360282, 1577836839.7507443, 5, 3, false, 'stuck on a child#0/0', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (49, 1577836839.9995265, 1577836840.0770335, 1, 0, false, 'in round 2#round-1', 'rounds', '1', 'round', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (44, 1577836839.7905688, 1577836839.9216998, 10, 9, true, 'in a circle', 'circles', '1', 'running', 'writer/eb3ae1303016', 1577836839.7905688, 1577836839.7905688, 0);
INSERT INTO saga.sagas VALUES (45, 1577836839.8089216, 1577836839.941973, 11, 10, false, 'stuck in a circle', 'circles', '1', 'stuck', 'writer/eb3ae1303016', 1577836839.8089216, 1577836839.8089216, 0);
INSERT INTO saga.sagas VALUES (46, 1577836839.9507642, 1577836839.9835093, 8, 7, false, 'reversed', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (47, 1577836839.9736574, 1577836839.9947543, 8, 7, false, 'reversed#reversal', 'chain', '1', 'compensating', 'writer/eb3ae1303016', 1577836839.9736574, 1577836839.9736574, 0);
INSERT INTO saga.sagas VALUES (51, 1577836840.1665869, 1577836840.2619495, 12, 11, false, 'in a race', 'races', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (48, 1577836839.9995265, 1577836840.142067, 20, 19, false, 'in round 2', 'rounds', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (50, 1577836840.0921068, 1577836840.1592283, 12, 11, false, 'cancelled too late', 'rounds', '1', 'running', 'writer/eb3ae1303016', 1577836840.0921068, NULL, 0);
INSERT INTO saga.sagas VALUES (52, 1577836840.2741308, 1577836840.4486442, 24, 23, false, 'past a race', 'races', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (54, 0, 1577836840.4919956, 2, 1, false, '$saga/rates/8bd30c3e44df7e5610da10921f5f62a7/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (53, 1577836840.4617026, 1577836840.503844, 6, 5, false, 'waits for its rate', 'paced', '1', 'running', NULL, 1577923241.4783924, NULL, 0);
INSERT INTO saga.sagas VALUES (55, 1577836840.5010448, 1577836841.0151742, 12, 9, false, 'nested deadline passed', 'hurried', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (56, 1577836841.037224, 1577836841.0592172, 7, 6, false, 'nested deadline', 'hurried', '1', 'running', NULL, 1577923241.0373151, NULL, 0);
INSERT INTO saga.sagas VALUES (57, 1577836841.0733373, 1577836841.0733373, 1, 0, false, 'starts later', 'chain', '1', 'running', NULL, 1577923200, NULL, 0);
INSERT INTO saga.sagas VALUES (58, 1577836841.0833983, 1577836841.12063, 10, 9, false, 'more values', 'packs', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (59, 1577836841.1254296, 1577836841.2049124, 13, 11, false, 'paused', 'rounds', '1', 'paused', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (60, 1577836841.2212746, 1577836841.2783523, 10, 9, false, 'stuck with no key', 'unkeyed', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (61, 1577836841.296166, 1577836841.30524, 6, 3, false, 'stuck after an effect', 'acts', '1', 'stuck', 'writer/eb3ae1303016', 1577836841.296166, NULL, 0);
INSERT INTO saga.sagas VALUES (65, 1577836841.4510276, 1577836841.545284, 11, 10, false, 'waiting', 'waits', '1', 'running', NULL, NULL, 4731436841.451028, 0);
INSERT INTO saga.sagas VALUES (62, 1577836841.320635, 1577836841.369142, 11, 10, false, 'disputed', 'slow', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (68, 1577836841.8896656, 1577836841.998196, 13, 12, false, 'values to undo', 'posts', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (63, 1577836841.3776045, 1577836841.4019976, 10, 9, false, 'sleeping', 'naps', '1', 'running', NULL, 1577923241.3883092, NULL, 0);
INSERT INTO saga.sagas VALUES (64, 1577836841.4143877, 1577836841.436758, 6, 5, false, 'overdue', 'waits', '1', 'running', NULL, NULL, 1577923241.4143877, 0);
INSERT INTO saga.sagas VALUES (66, 1577836841.5675511, 1577836841.713997, 10, 9, false, 'stuck on a signal', 'waits', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (76, 1577836842.6702902, 1577836842.692989, 14, 12, false, 'compensating', 'chain', '1', 'compensating', 'writer/eb3ae1303016', 1577836842.6702902, 1577836842.6702902, 0);
INSERT INTO saga.sagas VALUES (67, 1577836841.7421293, 1577836841.8741324, 13, 12, false, 'values to send', 'posts', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (69, 1577836842.0107453, 1577836842.037598, 12, 10, false, 'stuck on an undo', 'chain', '1', 'stuck', 'writer/eb3ae1303016', 1577836842.0107453, 1577836842.0107453, 0);
INSERT INTO saga.sagas VALUES (72, 1577836842.1096835, 1577836842.6275654, 7, 6, false, 'stuck on its key', 'forgotten', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (73, 1577836842.6240962, 1577836842.628561, 5, 3, false, 'in mid-step', 'chain', '1', 'running', 'writer/eb3ae1303016', 1577836842.6240962, NULL, 0);
INSERT INTO saga.sagas VALUES (70, 1577836842.0459602, 1577836842.057421, 10, 7, false, 'stuck past its pivot', 'pivots', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (74, 1577836842.6391733, 1577836842.6452472, 8, 5, false, 'in branches', 'branches', '1', 'running', 'writer/eb3ae1303016', 1577836842.6391733, NULL, 0);
INSERT INTO saga.sagas VALUES (71, 1577836842.0747018, 1577836842.1081512, 10, 9, false, 'stuck on a step', 'settled', '1', 'stuck', 'writer/eb3ae1303016', 1577836842.0747018, NULL, 0);
INSERT INTO saga.sagas VALUES (75, 1577836842.651165, 1577836842.6611223, 7, 5, false, 'past its pivot', 'pivots', '1', 'running', 'writer/eb3ae1303016', 1577836842.651165, NULL, 0);
INSERT INTO saga.sagas VALUES (78, 1577836842.7177896, 1577836842.7291284, 9, 7, false, 'in an except branch', 'recovers', '1', 'running', 'writer/eb3ae1303016', 1577836842.7177896, NULL, 0);
INSERT INTO saga.sagas VALUES (79, 1577836842.7374377, 1577836842.7411506, 5, 3, false, 'in a pipeline', 'forward', '1', 'running', 'writer/eb3ae1303016', 1577836842.7374377, NULL, 0);
INSERT INTO saga.sagas VALUES (77, 1577836842.7008164, 1577836842.787204, 6, 5, true, 'being cancelled', 'chain', '1', 'compensating', 'writer/eb3ae1303016', 1577836842.7008164, 1577836842.7008164, 0);
INSERT INTO saga.sagas VALUES (80, 1577836842.7472231, 1577836842.7475462, 3, 0, false, 'one of a union', 'pays', '1', 'running', 'writer/eb3ae1303016', 1577836842.7472231, NULL, 0);
INSERT INTO saga.sagas VALUES (82, 1577836842.765455, 1577836842.7731712, 5, 3, false, 'parent#0/0', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (81, 1577836842.7584271, 1577836842.7758584, 5, 4, true, 'parent', 'parent', '1', 'running', 'writer/eb3ae1303016', 1577836842.7584271, NULL, 0);


--
-- Data for Name: tallies; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.tallies VALUES (0, '', '', 'purged', 23, 1, 1577836829.0877185, 1577836829.0877185, 1577836829.0877185, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'done', 23, 1, 1577836829.2821712, 1577836829.2821712, 1577836829.3009706, 0);
INSERT INTO saga.tallies VALUES (0, 'branches', '1', 'failed', 23, 1, 1577836829.3697734, 1577836829.3697734, 1577836829.4012773, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'failed', 23, 2, 1577836829.3186147, 1577836829.4574661, 1577836829.352921, 0);
INSERT INTO saga.tallies VALUES (0, 'settled', '1', 'done', 23, 1, 1577836829.552401, 1577836829.552401, 1577836829.6088924, 0);
INSERT INTO saga.tallies VALUES (0, 'settled', '1', 'failed', 23, 2, 1577836829.6158373, 1577836829.6455338, 1577836829.6501665, 0);
INSERT INTO saga.tallies VALUES (0, 'waits', '1', 'cancelled', 23, 2, 1577836829.4084547, 1577836829.6898232, 1577836829.4722037, 0);
INSERT INTO saga.tallies VALUES (0, 'brief', '1', 'done', 23, 0, 1577836832.793253, 1577836832.793253, 1577836832.8042295, 0);
INSERT INTO saga.tallies VALUES (0, 'brief', '1', 'purged', 23, 1, 1577836832.793253, 1577836832.793253, 1577836832.8493445, 0);
INSERT INTO saga.tallies VALUES (0, 'edited', '1', 'done', 55, 1, 1577836833.1156368, 1577836833.1156368, 1577836833.903802, 0);
INSERT INTO saga.tallies VALUES (0, '$saga/', '1', 'purged', 28, 8, 0, 0, 1577836836.4991558, 0);
INSERT INTO saga.tallies VALUES (0, 'hurried', '1', 'done', 28, 1, 1577836840.5010448, 1577836840.5010448, 1577836841.0151742, 0);
INSERT INTO saga.tallies VALUES (0, 'rounds', '1', 'paused', 28, 1, 1577836841.1254296, 1577836841.1254296, 1577836841.1501245, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'done', 28, 4, 1577836838.476269, 1577836842.765455, 1577836838.5003662, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'failed', 28, 1, 1577836838.4013941, 1577836838.4013941, 1577836838.4218998, 0);
INSERT INTO saga.tallies VALUES (0, 'adopts', '1', 'failed', 28, 1, 1577836838.3744571, 1577836838.3744571, 1577836838.4385436, 0);
INSERT INTO saga.tallies VALUES (0, 'detaches', '1', 'done', 28, 1, 1577836838.4580717, 1577836838.4580717, 1577836838.500284, 0);
INSERT INTO saga.tallies VALUES (0, 'crosses', '1', 'done', 28, 1, 1577836837.9990351, 1577836837.9990351, 1577836838.3549414, 0);
INSERT INTO saga.tallies VALUES (0, 'crosses', '1', 'failed', 28, 1, 1577836838.0701373, 1577836838.0701373, 1577836838.334009, 0);
INSERT INTO saga.tallies VALUES (0, 'adopts', '1', 'cancelled', 28, 1, 1577836838.5704045, 1577836838.5704045, 1577836839.1797411, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'cancelled', 28, 1, 1577836838.589981, 1577836838.589981, 1577836839.1491544, 0);
INSERT INTO saga.tallies VALUES (0, 'watches', '1', 'cancelled', 28, 1, 1577836839.1910899, 1577836839.1910899, 1577836839.7201755, 0);
INSERT INTO saga.tallies VALUES (0, 'rounds', '1', 'round', 28, 1, 1577836839.9995265, 1577836839.9995265, 1577836840.0770335, 0);


--
-- Data for Name: writes; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.writes VALUES (1, 0, '{"length":1,"created":1577836829.0877185,"updated":1577836829.0877185,"cluster":"16390 7726243917420055827","timeline":"00000001"}');
INSERT INTO saga.writes VALUES (2, 0, '{"is":"head","at":1577836829.2821712,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"b\"]}","caller":"web","format":2}
{"is":"claim","at":1577836829.2821712,"node":"writer/d2200445975a","epoch":1,"alerts":true}
{"is":"entered","at":1577836829.2825704,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (2, 3, '{"is":"done","at":1577836829.293286,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836829.2934406,"position":"1","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (2, 5, '{"is":"done","at":1577836829.300875,"position":"1","result":"\"did b\""}
{"is":"end","at":1577836829.3009706,"state":"done","result":"[\"did a\",\"did b\"]"}');
INSERT INTO saga.writes VALUES (3, 0, '{"is":"head","at":1577836829.3186147,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836829.3186147,"node":"writer/d2200445975a","epoch":1,"alerts":true}
{"is":"entered","at":1577836829.3190358,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (3, 3, '{"is":"done","at":1577836829.335089,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836829.3352635,"position":"1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (3, 5, '{"is":"failed","at":1577836829.3429203,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836829.3429203,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 1)"}
{"is":"undoing","at":1577836829.3431487,"position":"0"}');
INSERT INTO saga.writes VALUES (3, 8, '{"is":"undone","at":1577836829.3528926,"position":"0"}
{"is":"end","at":1577836829.352921,"state":"failed"}');
INSERT INTO saga.writes VALUES (4, 0, '{"is":"head","at":1577836829.3697734,"name":"branches","version":"1","args":"{\"last\":\"refuses\"}","format":2}
{"is":"claim","at":1577836829.3697734,"node":"writer/d2200445975a","epoch":1,"alerts":true}
{"is":"entered","at":1577836829.3702781,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836829.3702781,"position":"0.1.0.0","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836829.3702781,"position":"0.2.0","name":"sleep","args":"{}","mode":"builtin","wake":1577923229.3702781}');
INSERT INTO saga.writes VALUES (4, 5, '{"is":"done","at":1577836829.377754,"position":"0.0.0","result":"\"did a\""}
{"is":"done","at":1577836829.377754,"position":"0.1.0.0","result":"\"did b\""}
{"is":"entered","at":1577836829.3779836,"position":"0.0.1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (4, 8, '{"is":"failed","at":1577836829.3810747,"position":"0.0.1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"stopped","at":1577836829.3810747,"position":"0.2.0"}
{"is":"undoing","at":1577836829.3813417,"position":"0.1.0.0"}
{"is":"undoing","at":1577836829.3813417,"position":"0.0.0"}');
INSERT INTO saga.writes VALUES (4, 12, '{"is":"undone","at":1577836829.4010525,"position":"0.1.0.0"}
{"is":"undone","at":1577836829.4010525,"position":"0.0.0"}
{"is":"abort","at":1577836829.4010525,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 0.0.1)"}
{"is":"unwound","at":1577836829.4010525,"position":"0"}
{"is":"end","at":1577836829.4012773,"state":"failed"}');
INSERT INTO saga.writes VALUES (5, 0, '{"is":"head","at":1577836829.4084547,"name":"waits","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836829.4084547,"node":"writer/d2200445975a","epoch":1,"alerts":true}
{"is":"entered","at":1577836829.4087245,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (5, 3, '{"is":"done","at":1577836829.4190674,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836829.419149,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (5, 5, '{"is":"release","at":1577836829.4342346}');
INSERT INTO saga.writes VALUES (5, 6, '{"is":"marker","at":1577836829.4534342,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (5, 7, '{"is":"claim","at":1577836829.4570615,"node":"writer/d2200445975a","epoch":2,"alerts":true}');
INSERT INTO saga.writes VALUES (6, 0, '{"is":"head","at":1577836829.4574661,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo fails\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836829.4574661,"node":"writer/d2200445975a","epoch":1,"alerts":true}
{"is":"entered","at":1577836829.4579096,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (5, 8, '{"is":"stopped","at":1577836829.4611192,"position":"1"}
{"is":"abort","at":1577836829.4611192}
{"is":"undoing","at":1577836829.4612324,"position":"0"}');
INSERT INTO saga.writes VALUES (6, 3, '{"is":"done","at":1577836829.46923,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836829.4694257,"position":"1","name":"do","args":"{\"name\":\"undo fails\"}","undo":"undo","undo_args":"{\"name\":\"undo fails\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (5, 11, '{"is":"undone","at":1577836829.4694607,"position":"0"}
{"is":"end","at":1577836829.4722037,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (6, 5, '{"is":"done","at":1577836829.4774387,"position":"1","result":"\"did undo fails\""}
{"is":"entered","at":1577836829.4776227,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (10, 8, '{"is":"stopped","at":1577836832.7213,"position":"1"}
{"is":"abort","at":1577836832.7213}
{"is":"undoing","at":1577836832.7214115,"position":"0"}');
INSERT INTO saga.writes VALUES (39, 4, '{"is":"marker","at":1577836838.6218464,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (6, 7, '{"is":"failed","at":1577836829.4818354,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836829.4818354,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 2)"}
{"is":"undoing","at":1577836829.4821057,"position":"1"}');
INSERT INTO saga.writes VALUES (6, 10, '{"is":"erred","at":1577836829.4976273,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577840357.0180545}
{"is":"stuck","at":1577836829.4976273,"cause":"undo","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (6, 12, '{"is":"alerted","at":1577836829.5091176}');
INSERT INTO saga.writes VALUES (6, 13, '{"is":"resolve","at":1577836829.531418,"answer":"undone","position":"1","note":"\"refunded by phone\""}
{"is":"undone","at":1577836829.5418127,"position":"1"}');
INSERT INTO saga.writes VALUES (6, 15, '{"is":"undoing","at":1577836829.5519793,"position":"0"}');
INSERT INTO saga.writes VALUES (7, 0, '{"is":"head","at":1577836829.552401,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836829.552401,"node":"writer/d2200445975a","epoch":1,"alerts":true}
{"is":"entered","at":1577836829.5526903,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (6, 16, '{"is":"undone","at":1577836829.5656524,"position":"0"}
{"is":"end","at":1577836829.565696,"state":"failed"}');
INSERT INTO saga.writes VALUES (7, 3, '{"is":"done","at":1577836829.574819,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836829.5750623,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (7, 5, '{"is":"erred","at":1577836829.5835636,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577838905.0153832}
{"is":"stuck","at":1577836829.5835636,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (7, 7, '{"is":"alerted","at":1577836829.5971425}');
INSERT INTO saga.writes VALUES (7, 8, '{"is":"resolve","at":1577836829.599579,"answer":"result","position":"1","result":"\"found it\""}
{"is":"done","at":1577836829.6042676,"position":"1","result":"\"found it\"","unsent":true}');
INSERT INTO saga.writes VALUES (7, 10, '{"is":"end","at":1577836829.6088924,"state":"done","result":"\"found it\""}');
INSERT INTO saga.writes VALUES (8, 0, '{"is":"head","at":1577836829.6158373,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836829.6158373,"node":"writer/d2200445975a","epoch":1,"alerts":true}
{"is":"entered","at":1577836829.616074,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (8, 3, '{"is":"done","at":1577836829.6196995,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836829.6198714,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (8, 5, '{"is":"erred","at":1577836829.6251738,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577838919.1312644}
{"is":"stuck","at":1577836829.6251738,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (8, 7, '{"is":"alerted","at":1577836829.630508}');
INSERT INTO saga.writes VALUES (8, 8, '{"is":"resolve","at":1577836829.6344445,"answer":"refused","position":"1"}
{"is":"failed","at":1577836829.638304,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"refused by a person\",\"args\":[\"refused by a person\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}');
INSERT INTO saga.writes VALUES (8, 10, '{"is":"abort","at":1577836829.645002,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"refused by a person\",\"args\":[\"refused by a person\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 1)"}
{"is":"undoing","at":1577836829.6451945,"position":"0"}');
INSERT INTO saga.writes VALUES (9, 0, '{"is":"head","at":1577836829.6455338,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836829.6455338,"node":"writer/d2200445975a","epoch":1,"alerts":true}
{"is":"entered","at":1577836829.6458392,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (8, 12, '{"is":"undone","at":1577836829.6501274,"position":"0"}
{"is":"end","at":1577836829.6501665,"state":"failed"}');
INSERT INTO saga.writes VALUES (9, 3, '{"is":"done","at":1577836829.6538153,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836829.6539996,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (9, 5, '{"is":"erred","at":1577836829.6644967,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839480.0767672}
{"is":"stuck","at":1577836829.6644967,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (9, 7, '{"is":"alerted","at":1577836829.6664178}');
INSERT INTO saga.writes VALUES (9, 8, '{"is":"resolve","at":1577836829.6719356,"answer":"end"}
{"is":"end","at":1577836829.6719356,"state":"failed"}');
INSERT INTO saga.writes VALUES (10, 0, '{"is":"head","at":1577836829.6898232,"name":"waits","version":"1","args":"{}","deadline":1577836832.6898232,"format":2,"own_deadline":true}
{"is":"claim","at":1577836829.6898232,"node":"writer/d2200445975a","epoch":1,"alerts":true}
{"is":"entered","at":1577836829.6901329,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (10, 3, '{"is":"done","at":1577836829.694009,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836829.6940997,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (10, 5, '{"is":"release","at":1577836829.7028165}');
INSERT INTO saga.writes VALUES (10, 6, '{"is":"claim","at":1577836832.7050416,"node":"writer/d2200445975a","epoch":2,"alerts":true}
{"is":"marker","at":1577836832.705049,"reason":"deadline"}');
INSERT INTO saga.writes VALUES (40, 3, '{"is":"marker","at":1577836838.625237,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (10, 11, '{"is":"undone","at":1577836832.73298,"position":"0"}
{"is":"end","at":1577836832.7330108,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (11, 5, '{"is":"purged","at":1577836832.8493445,"name":"brief","version":"1","created":1577836832.793253,"state":"done","length":6}');
INSERT INTO saga.writes VALUES (12, 0, '{"is":"head","at":1577836833.1156368,"name":"edited","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836833.1156368,"node":"writer/9dcd80643178","epoch":1}
{"is":"entered","at":1577836833.1159513,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (12, 3, '{"is":"done","at":1577836833.161975,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836833.1620696,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (12, 5, '{"is":"release","at":1577836833.189124}');
INSERT INTO saga.writes VALUES (13, 0, '{"is":"head","at":1577836833.2202096,"name":"edited","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836833.2202096,"node":"writer/9dcd80643178","epoch":1}
{"is":"entered","at":1577836833.2204833,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (13, 3, '{"is":"done","at":1577836833.2228074,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836833.222885,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (13, 5, '{"is":"release","at":1577836833.2348688}');
INSERT INTO saga.writes VALUES (12, 6, '{"is":"signal","at":1577836833.5311337,"name":"first","key":"016f5e676af86d9894efc56d4a8f133b","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (12, 7, '{"is":"claim","at":1577836833.6052444,"node":"writer/fd05ef1a0c53","epoch":2}');
INSERT INTO saga.writes VALUES (12, 8, '{"is":"stuck","at":1577836833.6154914,"cause":"code","why":"\"At position 0 the journal holds do, but in its arguments, `name` was ''a'', and is now ''z''. Serve the code that it began with, and give new code a new version=.\""}
{"is":"release","at":1577836833.6167712}');
INSERT INTO saga.writes VALUES (12, 10, '{"is":"claim","at":1577836833.856873,"node":"writer/7229f4af8efa","epoch":3}');
INSERT INTO saga.writes VALUES (12, 11, '{"is":"unstuck","at":1577836833.9032853}
{"is":"done","at":1577836833.9036462,"position":"1","result":"\"one\"","signals":["016f5e676af86d9894efc56d4a8f133b"]}
{"is":"end","at":1577836833.903802,"state":"done","result":"[\"did a\",\"one\"]"}');
INSERT INTO saga.writes VALUES (13, 6, '{"is":"signal","at":1577836834.2092652,"name":"first","key":"016f5e676d935aa9d5b9245e4c0a9353","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (13, 7, '{"is":"claim","at":1577836834.2796407,"node":"writer/754e0f757e77","epoch":2}');
INSERT INTO saga.writes VALUES (13, 8, '{"is":"stuck","at":1577836834.2890682,"cause":"code","why":"\"At position 0 the journal holds do, but in its arguments, `name` was ''a'', and is now ''z''. Serve the code that it began with, and give new code a new version=.\""}
{"is":"release","at":1577836834.2894428}');
INSERT INTO saga.writes VALUES (14, 0, '{"is":"head","at":1577836834.559844,"name":"deadly","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836834.559844,"node":"writer/3f6e9b5b0ace","epoch":1}
{"is":"entered","at":1577836834.5600872,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (14, 3, '{"is":"claim","at":1577836834.8081758,"node":"writer/8cf9ef0a525f","epoch":2}');
INSERT INTO saga.writes VALUES (14, 4, '{"is":"again","at":1577836834.8582344,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (14, 5, '{"is":"claim","at":1577836835.1406198,"node":"writer/c65b8b434a63","epoch":3}');
INSERT INTO saga.writes VALUES (14, 6, '{"is":"again","at":1577836835.1949887,"position":"0","attempt":3}');
INSERT INTO saga.writes VALUES (14, 7, '{"is":"claim","at":1577836835.44179,"node":"writer/8a60dafff0df","epoch":4}');
INSERT INTO saga.writes VALUES (14, 8, '{"is":"stuck","at":1577836835.4850109,"cause":"crashes","why":"\"it lost its node 3 times in a row with no progress. Either a step blocks the event loop for longer than the lease, or the process crashes. A blocked node logs that it lost its lease\""}
{"is":"release","at":1577836835.4850838,"wake":1577836838.7113853}');
INSERT INTO saga.writes VALUES (15, 0, '{"is":"head","at":1577836835.850994,"name":"secret","version":"sealed","args":"!21a6327c:Rfqdfp_ryUnn9uBlaeHK9bijDoxHnBOVYCFzWvxHFCH3Lg8hyPh2--LmfTAR61KF_DLm71ahKed7d-w-SFc=","format":2}
{"is":"claim","at":1577836835.850994,"node":"writer/b27aecd453a7","epoch":1}
{"is":"entered","at":1577836835.851282,"position":"0","name":"do","args":"!21a6327c:r-uhqt_k5kW7-T5KybV6J_76NMSAn3HfBIvWpKVG94FGIg10yL5vFzyjo73b_RFb0KEwmE87ooVXFFyqLms=","undo":"undo","undo_args":"!21a6327c:QM6t3tTM_74hbldGBH2Tkfb8lmvDf_tH8mzkxhmJHiDDUg_oLYNXR0Eha_WndQ2pw9RSoN7UT3eKnxHbh5k=","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (15, 3, '{"is":"done","at":1577836835.893534,"position":"0","result":"!21a6327c:tC5VymCt9VTFRwmZyXZMDExwM-cYGRMvrf4gUFHG583RVc0lZXQo4bblYWn9amQUywrwxNIOAI6O"}
{"is":"entered","at":1577836835.8936245,"position":"1","name":"receive","args":"!21a6327c:4M6xUiKu6974eXnMx39qzIYXPEi_klM_PwLmRsq1PSIDYo20eYIYV6T3","undo_args":"!21a6327c:Iivu_AueyYdZP5EsbyIXJKzvDzXK9k5WHnCHl6-bZuXHOjunoMl9BnE8","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (15, 5, '{"is":"release","at":1577836835.9212813}');
INSERT INTO saga.writes VALUES (16, 0, '{"is":"head","at":1577836835.9552486,"name":"confides","version":"sealed","args":"!21a6327c:2U7Q6fEfr_rKxiUG9G3KCPsMS6dlaF44qYZSEEPnFyWbGBFLyiqTg3s7rM7TtTVX3yeQUqDRZsoBpdjIJdKJqVM5ltXljvNclPWJ_1WGn7l5AchPT7mTjp0iBt2ItEjDqXVitJrfpvW2Dn0ZW7T9f_MK5Ff5xg==","format":2}
{"is":"claim","at":1577836835.9552486,"node":"writer/b27aecd453a7","epoch":1}
{"is":"entered","at":1577836835.9554596,"position":"0","name":"receive","args":"!21a6327c:hb6YbSFOiaOAx3I0BLytzyalC9HO1wRLdI6mvjfQiKzKQ1TsHckO5dQ-","undo_args":"!21a6327c:SLkKJrtT5cf6w1ANOWA29jP-Cq78NCS5PalxAQiN7IpoJuc2F2m9nJoB","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (16, 3, '{"is":"release","at":1577836835.9691691}');
INSERT INTO saga.writes VALUES (17, 0, '{"is":"head","at":1577836836.0050724,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\"]}","format":2}
{"is":"claim","at":1577836836.0050724,"node":"writer/b3871b75d94d","epoch":1}
{"is":"entered","at":1577836836.005361,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"done","at":1577836836.0056117,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836836.0057602,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"hold","at":1577836836.0117962,"held":true}');
INSERT INTO saga.writes VALUES (18, 0, '{"is":"ticked","at":1577836836.4991558,"name":"yearly","schedule":"0 0 1 7 * in UTC","node":"writer/eb3ae1303016","through":1577836836.4976177}');
INSERT INTO saga.writes VALUES (29, 13, '{"is":"granted","at":1577836838.3547602,"key":"a1fce4363854ff888cff4b8e7875d600","bids":[12]}
{"is":"done","at":1577836838.3548367,"position":"2"}
{"is":"end","at":1577836838.3549414,"state":"done","result":"\"y\""}');
INSERT INTO saga.writes VALUES (19, 0, '{"is":"head","at":1577836836.5701175,"name":"drops_a_lock","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836836.5701175,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836836.5703208,"position":"0.0","name":"lock","args":"{\"keys\": [\"ramp\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836836.5703208,"position":"0.0","keys":["f7d9f5a90479d6328a5534fdf3f28a19"]}');
INSERT INTO saga.writes VALUES (20, 1, '{"is":"compacted","at":1577836836.6092215,"length":2,"entries":[{"is":"queued","at":0,"key":"f7d9f5a90479d6328a5534fdf3f28a19","saga":"dropped a lock","bid":4,"holds":true}]}');
INSERT INTO saga.writes VALUES (19, 4, '{"is":"done","at":1577836836.609288,"position":"0.0"}
{"is":"entered","at":1577836836.6095047,"position":"0.1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (19, 6, '{"is":"failed","at":1577836836.613182,"position":"0.1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"unwound","at":1577836836.613182,"position":"0"}
{"is":"entered","at":1577836836.6133983,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (20, 2, '{"is":"left","at":1577836836.6288328,"key":"f7d9f5a90479d6328a5534fdf3f28a19","saga":"dropped a lock","bid":4}');
INSERT INTO saga.writes VALUES (19, 9, '{"is":"release","at":1577836836.6411104}');
INSERT INTO saga.writes VALUES (21, 0, '{"is":"head","at":1577836836.6545048,"name":"takes_turns","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836836.6545048,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836836.654802,"position":"0.0.0","name":"lock","args":"{\"keys\": [\"crane\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836836.654802,"position":"0.0.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"]}
{"is":"bid","at":1577836836.654802,"position":"0.0.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"],"branch":"0.0"}
{"is":"entered","at":1577836836.654802,"position":"0.1.0","name":"lock","args":"{\"keys\": [\"crane\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836836.654802,"position":"0.1.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"]}
{"is":"bid","at":1577836836.654802,"position":"0.1.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"],"branch":"0.1"}');
INSERT INTO saga.writes VALUES (22, 0, '{"is":"queued","at":1577836836.6769273,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on","bid":4}
{"is":"queued","at":1577836836.6769702,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on","bid":7}');
INSERT INTO saga.writes VALUES (22, 2, '{"is":"queued","at":1577836836.6849315,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5,"ancestors":["passed a lock on\u00000","passed a lock on"]}
{"is":"queued","at":1577836836.6849704,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.1","bid":8,"ancestors":["passed a lock on\u00000","passed a lock on"]}');
INSERT INTO saga.writes VALUES (21, 8, '{"is":"granted","at":1577836836.6941893,"key":"2c6ac23e4ffdf95f08f369eca6488b58","bids":[4,7]}
{"is":"granted","at":1577836836.6941893,"key":"2c6ac23e4ffdf95f08f369eca6488b58","bids":[5]}
{"is":"done","at":1577836836.6942863,"position":"0.0.0"}
{"is":"entered","at":1577836836.6945179,"position":"0.0.1","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (21, 12, '{"is":"done","at":1577836836.7017677,"position":"0.0.1","result":"\"did a\""}
{"is":"passed","at":1577836836.7017677,"branch":"0.0"}');
INSERT INTO saga.writes VALUES (22, 4, '{"is":"left","at":1577836836.7080307,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (21, 14, '{"is":"granted","at":1577836836.7130816,"key":"2c6ac23e4ffdf95f08f369eca6488b58","bids":[8]}
{"is":"done","at":1577836836.71314,"position":"0.1.0"}
{"is":"entered","at":1577836836.7132757,"position":"0.1.1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (22, 5, '{"is":"left","at":1577836836.7212348,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (21, 17, '{"is":"release","at":1577836836.7227652}');
INSERT INTO saga.writes VALUES (22, 6, '{"is":"left","at":1577836836.753003,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (20, 3, '{"is":"left","at":1577836836.7530582,"key":"f7d9f5a90479d6328a5534fdf3f28a19","saga":"dropped a lock","bid":4}');
INSERT INTO saga.writes VALUES (23, 0, '{"is":"head","at":1577836836.7552497,"name":"lends","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836836.7552497,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836836.7554047,"position":"0","name":"lock","args":"{\"keys\": [\"forklift\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836836.7554047,"position":"0","keys":["5d3d318a749ef73cac182950b442b7d1"]}');
INSERT INTO saga.writes VALUES (21, 18, '{"is":"vacated","at":1577836836.761773,"bids":[5]}');
INSERT INTO saga.writes VALUES (19, 10, '{"is":"vacated","at":1577836836.764063,"bids":[4]}');
INSERT INTO saga.writes VALUES (22, 7, '{"is":"told","at":1577836836.7533507,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.1","bids":[8]}');
INSERT INTO saga.writes VALUES (24, 0, '{"is":"queued","at":1577836836.7844615,"key":"5d3d318a749ef73cac182950b442b7d1","saga":"lends","bid":4}');
INSERT INTO saga.writes VALUES (23, 4, '{"is":"done","at":1577836836.7975144,"position":"0"}
{"is":"entered","at":1577836836.797949,"position":"1.0.0","name":"borrows","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.borrows","child":"await"}
{"is":"entered","at":1577836836.797949,"position":"1.1.0","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (23, 7, '{"is":"called","at":1577836836.805651,"by":"1.0.0","id":"lends#1.0.0/0","name":"borrows","version":"1","args":"\"await:ce612b0896f7fd5362c9:ce612b0896f7fd5362c9:ce612b0896f7fd5362c9\""}
{"is":"done","at":1577836836.8056655,"position":"1.1.0","result":"\"did a\""}');
INSERT INTO saga.writes VALUES (25, 0, '{"is":"head","at":1577836836.8054361,"name":"borrows","version":"1","args":"{}","format":2,"called_by":"lends#1.0.0","lenders":["lends\u00001.0","lends\u00001","lends"],"under_lock":true,"namespace":"lends"}
{"is":"claim","at":1577836836.8054361,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836836.814084,"position":"0","name":"lock","args":"{\"keys\": [\"forklift\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836836.814084,"position":"0","keys":["5d3d318a749ef73cac182950b442b7d1"]}');
INSERT INTO saga.writes VALUES (23, 9, '{"is":"lent","at":1577836836.8253112,"scope":"1.0","keys":["5d3d318a749ef73cac182950b442b7d1"],"is_step":true}');
INSERT INTO saga.writes VALUES (24, 1, '{"is":"queued","at":1577836836.8332644,"key":"5d3d318a749ef73cac182950b442b7d1","saga":"lends#1.0.0/0","bid":4,"ancestors":["lends\u00001.0","lends\u00001","lends"]}');
INSERT INTO saga.writes VALUES (25, 4, '{"is":"done","at":1577836836.849474,"position":"0"}
{"is":"entered","at":1577836836.8495731,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (25, 6, '{"is":"release","at":1577836836.863348}');
INSERT INTO saga.writes VALUES (30, 4, '{"is":"left","at":1577836838.3687587,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (26, 0, '{"is":"head","at":1577836836.901022,"name":"locks","version":"1","args":"{\"waits\":true}","format":2}
{"is":"claim","at":1577836836.901022,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836836.901195,"position":"0","name":"lock","args":"{\"keys\": [\"dock\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836836.901195,"position":"0","keys":["a864ed013d128c9c908c18a4c1c8e871"]}');
INSERT INTO saga.writes VALUES (27, 0, '{"is":"queued","at":1577836836.9250052,"key":"a864ed013d128c9c908c18a4c1c8e871","saga":"holds a lock","bid":4}');
INSERT INTO saga.writes VALUES (26, 4, '{"is":"done","at":1577836836.929002,"position":"0"}
{"is":"entered","at":1577836836.9291053,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (26, 6, '{"is":"release","at":1577836836.952156}');
INSERT INTO saga.writes VALUES (28, 0, '{"is":"head","at":1577836836.9651015,"name":"locks","version":"1","args":"{\"waits\":false}","format":2}
{"is":"claim","at":1577836836.9651015,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836836.965266,"position":"0","name":"lock","args":"{\"keys\": [\"dock\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836836.965266,"position":"0","keys":["a864ed013d128c9c908c18a4c1c8e871"]}');
INSERT INTO saga.writes VALUES (27, 1, '{"is":"queued","at":1577836836.9720826,"key":"a864ed013d128c9c908c18a4c1c8e871","saga":"waits for a lock","bid":4}');
INSERT INTO saga.writes VALUES (26, 7, '{"is":"granted","at":1577836836.9808311,"key":"a864ed013d128c9c908c18a4c1c8e871","bids":[4]}');
INSERT INTO saga.writes VALUES (22, 8, '{"is":"left","at":1577836837.005,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (27, 2, '{"is":"told","at":1577836837.005451,"key":"a864ed013d128c9c908c18a4c1c8e871","saga":"holds a lock","bids":[4]}');
INSERT INTO saga.writes VALUES (25, 7, '{"is":"awaited","at":1577836837.836982,"by":"lends#1.0.0","wants_report":true}');
INSERT INTO saga.writes VALUES (23, 10, '{"is":"heard","at":1577836837.8369718,"by":"1.0.0","id":"lends#1.0.0/0","state":"running"}');
INSERT INTO saga.writes VALUES (23, 11, '{"is":"release","at":1577836837.8642123}');
INSERT INTO saga.writes VALUES (28, 4, '{"is":"release","at":1577836837.9741178}');
INSERT INTO saga.writes VALUES (29, 0, '{"is":"head","at":1577836837.9990351,"name":"crosses","version":"1","args":"{\"one\":\"x\",\"other\":\"y\"}","format":2}
{"is":"claim","at":1577836837.9990351,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836837.9991927,"position":"0","name":"lock","args":"{\"keys\": [\"x\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836837.9991927,"position":"0","keys":["2d711642b726b04401627ca9fbac32f5"]}');
INSERT INTO saga.writes VALUES (30, 0, '{"is":"queued","at":1577836838.0288591,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (29, 4, '{"is":"done","at":1577836838.0344663,"position":"0"}
{"is":"entered","at":1577836838.034572,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (29, 6, '{"is":"release","at":1577836838.05683}');
INSERT INTO saga.writes VALUES (31, 0, '{"is":"head","at":1577836838.0701373,"name":"crosses","version":"1","args":"{\"one\":\"y\",\"other\":\"x\"}","format":2}
{"is":"claim","at":1577836838.0701373,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836838.0702958,"position":"0","name":"lock","args":"{\"keys\": [\"y\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836838.0702958,"position":"0","keys":["a1fce4363854ff888cff4b8e7875d600"]}');
INSERT INTO saga.writes VALUES (32, 0, '{"is":"queued","at":1577836838.1009004,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (31, 4, '{"is":"done","at":1577836838.117084,"position":"0"}
{"is":"entered","at":1577836838.1171882,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (31, 6, '{"is":"release","at":1577836838.1332693}');
INSERT INTO saga.writes VALUES (29, 7, '{"is":"signal","at":1577836838.1649215,"name":"first","key":"016f5e677d0d585012626a893839d5d7","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (31, 7, '{"is":"signal","at":1577836838.1984303,"name":"first","key":"016f5e677d26b5e6944761e844a4492a","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (29, 8, '{"is":"claim","at":1577836838.206624,"node":"writer/eb3ae1303016","epoch":2}');
INSERT INTO saga.writes VALUES (29, 9, '{"is":"done","at":1577836838.2184765,"position":"1","result":"null","signals":["016f5e677d0d585012626a893839d5d7"]}
{"is":"entered","at":1577836838.218555,"position":"2","name":"lock","args":"{\"keys\": [\"y\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836838.218555,"position":"2","keys":["a1fce4363854ff888cff4b8e7875d600"]}');
INSERT INTO saga.writes VALUES (32, 1, '{"is":"queued","at":1577836838.22923,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"won a deadlock","bid":12}');
INSERT INTO saga.writes VALUES (31, 8, '{"is":"granted","at":1577836838.2342305,"key":"a1fce4363854ff888cff4b8e7875d600","bids":[4]}');
INSERT INTO saga.writes VALUES (31, 9, '{"is":"claim","at":1577836838.2491035,"node":"writer/eb3ae1303016","epoch":2}');
INSERT INTO saga.writes VALUES (31, 10, '{"is":"done","at":1577836838.2569778,"position":"1","result":"null","signals":["016f5e677d26b5e6944761e844a4492a"]}
{"is":"entered","at":1577836838.2570558,"position":"2","name":"lock","args":"{\"keys\": [\"x\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836838.2570558,"position":"2","keys":["2d711642b726b04401627ca9fbac32f5"]}');
INSERT INTO saga.writes VALUES (30, 1, '{"is":"queued","at":1577836838.2691653,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":13}');
INSERT INTO saga.writes VALUES (32, 2, '{"is":"told","at":1577836838.252651,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bids":[4]}');
INSERT INTO saga.writes VALUES (29, 12, '{"is":"granted","at":1577836838.2752025,"key":"2d711642b726b04401627ca9fbac32f5","bids":[4]}');
INSERT INTO saga.writes VALUES (31, 13, '{"is":"deadlocked","at":1577836838.3142896,"bid":13,"cycle":["''lost a deadlock''","''won a deadlock''","''lost a deadlock''"]}
{"is":"unwound","at":1577836838.3143344,"position":"2"}
{"is":"failed","at":1577836838.3143344,"position":"2","error":"{\"classes\":[\"builtins:TimeoutError\",\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\",\"args\":[\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\"],\"about\":{}}"}');
INSERT INTO saga.writes VALUES (30, 2, '{"is":"left","at":1577836838.3333397,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":13}');
INSERT INTO saga.writes VALUES (31, 16, '{"is":"abort","at":1577836838.3336265,"error":"{\"classes\":[\"builtins:TimeoutError\",\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\",\"args\":[\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\"],\"about\":{},\"near\":[\"builtins:TimeoutError\"]}","where":"lock() (position 2)"}
{"is":"end","at":1577836838.334009,"state":"failed"}');
INSERT INTO saga.writes VALUES (30, 3, '{"is":"left","at":1577836838.3483036,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":13}');
INSERT INTO saga.writes VALUES (32, 3, '{"is":"left","at":1577836838.3483036,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (32, 4, '{"is":"left","at":1577836838.3687587,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"won a deadlock","bid":12}');
INSERT INTO saga.writes VALUES (33, 0, '{"is":"head","at":1577836838.3744571,"name":"adopts","version":"1","args":"{\"names\":[\"refuses\"]}","format":2}
{"is":"claim","at":1577836838.3744571,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836838.3748178,"position":"0","name":"chain","args":"{\"names\":[\"refuses\"]}","undo":"undo","undo_args":"{\"name\":\"child\"}","function":"tests.formats.depot:Depot.chain","undo_function":"tests.formats.depot:Depot.undo","child":"await"}');
INSERT INTO saga.writes VALUES (33, 3, '{"is":"called","at":1577836838.4015255,"by":"0","id":"child failed#0/0","name":"chain","version":"1","args":"\"await:cbceb4edb3ee1c1aa71b:cbceb4edb3ee1c1aa71b:cbceb4edb3ee1c1aa71b\""}');
INSERT INTO saga.writes VALUES (34, 0, '{"is":"head","at":1577836838.4013941,"name":"chain","version":"1","args":"{\"names\":[\"refuses\"]}","format":2,"called_by":"child failed#0","namespace":"adopts"}
{"is":"claim","at":1577836838.4013941,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836838.4061046,"position":"0","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (34, 3, '{"is":"failed","at":1577836838.4216578,"position":"0","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836838.4216578,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 0)"}
{"is":"end","at":1577836838.4218998,"state":"failed"}');
INSERT INTO saga.writes VALUES (33, 4, '{"is":"heard","at":1577836838.430065,"by":"0","id":"child failed#0/0","state":"failed"}');
INSERT INTO saga.writes VALUES (33, 5, '{"is":"failed","at":1577836838.4382257,"position":"0","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"notes\":[\"Saga chain (''child failed#0/0'') failed in step do (position 0). That saga is undone.\"],\"cause\":{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]},\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836838.4382257,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"notes\":[\"Saga chain (''child failed#0/0'') failed in step do (position 0). That saga is undone.\"],\"cause\":{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]},\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step chain (position 0)"}
{"is":"end","at":1577836838.4385436,"state":"failed"}');
INSERT INTO saga.writes VALUES (35, 0, '{"is":"head","at":1577836838.4580717,"name":"detaches","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836838.4580717,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836838.4583828,"position":"0","name":"chain","args":"{\"names\":[\"a\"]}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.chain","child":"start"}');
INSERT INTO saga.writes VALUES (35, 3, '{"is":"called","at":1577836838.4764647,"by":"0","id":"detached#0/0","name":"chain","version":"1","args":"\"start:76b6ce8cff78a2c7af50:76b6ce8cff78a2c7af50:76b6ce8cff78a2c7af50\"","how":"start"}');
INSERT INTO saga.writes VALUES (36, 0, '{"is":"head","at":1577836838.476269,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"called_by":"detached#0","detached":true,"namespace":"detaches"}
{"is":"claim","at":1577836838.476269,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836838.4923162,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (35, 4, '{"is":"done","at":1577836838.5001755,"position":"0","result":"\"detached#0/0\""}
{"is":"end","at":1577836838.500284,"state":"done","result":"\"detached#0/0\""}');
INSERT INTO saga.writes VALUES (36, 3, '{"is":"done","at":1577836838.5003045,"position":"0","result":"\"did a\""}
{"is":"end","at":1577836838.5003662,"state":"done","result":"[\"did a\"]"}');
INSERT INTO saga.writes VALUES (30, 5, '{"is":"left","at":1577836838.5004857,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bid":4}
{"is":"left","at":1577836838.5006347,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":13}');
INSERT INTO saga.writes VALUES (32, 5, '{"is":"left","at":1577836838.5004857,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"won a deadlock","bid":12}');
INSERT INTO saga.writes VALUES (37, 0, '{"is":"head","at":1577836838.525526,"name":"adopts","version":"1","args":"{\"names\":[\"hangs\"]}","format":2,"tags":{"a":"c"}}
{"is":"claim","at":1577836838.525526,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836838.5258243,"position":"0","name":"chain","args":"{\"names\":[\"hangs\"]}","undo":"undo","undo_args":"{\"name\":\"child\"}","function":"tests.formats.depot:Depot.chain","undo_function":"tests.formats.depot:Depot.undo","child":"await"}');
INSERT INTO saga.writes VALUES (31, 18, '{"is":"vacated","at":1577836838.5449467,"bids":[13]}');
INSERT INTO saga.writes VALUES (29, 16, '{"is":"vacated","at":1577836838.5449934,"bids":[4,12]}');
INSERT INTO saga.writes VALUES (37, 3, '{"is":"called","at":1577836838.545547,"by":"0","id":"child runs#0/0","name":"chain","version":"1","args":"\"await:01ee9b770beb37b5255d:01ee9b770beb37b5255d:01ee9b770beb37b5255d\""}');
INSERT INTO saga.writes VALUES (32, 6, '{"is":"left","at":1577836838.5498154,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (38, 0, '{"is":"head","at":1577836838.545396,"name":"chain","version":"1","args":"{\"names\":[\"hangs\"]}","format":2,"called_by":"child runs#0","tags":{"a":"c"},"namespace":"adopts"}
{"is":"claim","at":1577836838.545396,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836838.5614064,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (39, 0, '{"is":"head","at":1577836838.5704045,"name":"adopts","version":"1","args":"{\"names\":[\"hangs\"]}","format":2}
{"is":"claim","at":1577836838.5704045,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836838.5707252,"position":"0","name":"chain","args":"{\"names\":[\"hangs\"]}","undo":"undo","undo_args":"{\"name\":\"child\"}","function":"tests.formats.depot:Depot.chain","undo_function":"tests.formats.depot:Depot.undo","child":"await"}');
INSERT INTO saga.writes VALUES (39, 3, '{"is":"called","at":1577836838.5901573,"by":"0","id":"child cancelled#0/0","name":"chain","version":"1","args":"\"await:a2f001aeca5f0be33101:a2f001aeca5f0be33101:a2f001aeca5f0be33101\""}');
INSERT INTO saga.writes VALUES (40, 0, '{"is":"head","at":1577836838.589981,"name":"chain","version":"1","args":"{\"names\":[\"hangs\"]}","format":2,"called_by":"child cancelled#0","namespace":"adopts"}
{"is":"claim","at":1577836838.589981,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836838.6001353,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (40, 4, '{"is":"awaited","at":1577836838.6371987,"by":"child cancelled#0","wants_report":true}');
INSERT INTO saga.writes VALUES (39, 5, '{"is":"heard","at":1577836838.6371915,"by":"0","id":"child cancelled#0/0","state":"stopping"}');
INSERT INTO saga.writes VALUES (32, 7, '{"is":"left","at":1577836838.7510164,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (31, 19, '{"is":"vacated","at":1577836838.7689116,"bids":[4]}');
INSERT INTO saga.writes VALUES (39, 6, '{"is":"release","at":1577836839.1328783,"wake":1577837138.6371915}');
INSERT INTO saga.writes VALUES (40, 5, '{"is":"stopped","at":1577836839.1402931,"position":"0","called":true}
{"is":"abort","at":1577836839.1402931}
{"is":"undoing","at":1577836839.1405337,"position":"0"}');
INSERT INTO saga.writes VALUES (40, 8, '{"is":"undone","at":1577836839.1491222,"position":"0"}
{"is":"end","at":1577836839.1491544,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (39, 7, '{"is":"heard","at":1577836839.1617963,"by":"0","id":"child cancelled#0/0","state":"cancelled"}');
INSERT INTO saga.writes VALUES (39, 8, '{"is":"claim","at":1577836839.1740954,"node":"writer/eb3ae1303016","epoch":2}');
INSERT INTO saga.writes VALUES (39, 9, '{"is":"stopped","at":1577836839.1795862,"position":"0","called":true}
{"is":"abort","at":1577836839.1795862}
{"is":"end","at":1577836839.1797411,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (40, 10, '{"is":"reported","at":1577836839.1744432}');
INSERT INTO saga.writes VALUES (41, 0, '{"is":"head","at":1577836839.1910899,"name":"watches","version":"1","args":"{\"saga_id\":\"holds a lock\"}","format":2}
{"is":"claim","at":1577836839.1910899,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836839.1913006,"position":"0","name":"watch","args":"{\"saga_id\":\"holds a lock\"}","undo_args":"{}","function":"tests.formats.depot:Depot.watch"}');
INSERT INTO saga.writes VALUES (41, 3, '{"is":"called","at":1577836839.1944163,"by":"0","id":"holds a lock","name":"","version":"","args":"\"join:8875cbdd4f72295bd734:\"","how":"join"}');
INSERT INTO saga.writes VALUES (26, 8, '{"is":"awaited","at":1577836839.2068677,"by":"stopped watching#0","in_its_place":true}');
INSERT INTO saga.writes VALUES (41, 4, '{"is":"marker","at":1577836839.215483,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (41, 5, '{"is":"heard","at":1577836839.2199316,"by":"0","id":"holds a lock","state":"left","own":false}');
INSERT INTO saga.writes VALUES (38, 3, '{"is":"awaited","at":1577836839.5618203,"by":"child runs#0","wants_report":true}');
INSERT INTO saga.writes VALUES (37, 4, '{"is":"heard","at":1577836839.5618143,"by":"0","id":"child runs#0/0","state":"running"}');
INSERT INTO saga.writes VALUES (37, 5, '{"is":"release","at":1577836839.5753906}');
INSERT INTO saga.writes VALUES (41, 6, '{"is":"stopped","at":1577836839.7200375,"position":"0","called":true}
{"is":"abort","at":1577836839.7200375}
{"is":"end","at":1577836839.7201755,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (42, 0, '{"is":"head","at":1577836839.7276845,"name":"fickle","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836839.7276845,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836839.7278671,"position":"0","name":"call_a_child_only_once","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.call_a_child_only_once"}');
INSERT INTO saga.writes VALUES (42, 3, '{"is":"called","at":1577836839.736177,"by":"0","id":"stuck on a child#0/0","name":"chain","version":"1","args":"\"await:9c29d7d696988e3df523:3b5abe228aa666534dc6:3b5abe228aa666534dc6\""}');
INSERT INTO saga.writes VALUES (43, 0, '{"is":"head","at":1577836839.7360282,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"called_by":"stuck on a child#0","awaited":true,"settles":true,"namespace":"fickle"}
{"is":"claim","at":1577836839.7360282,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836839.7438576,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (43, 3, '{"is":"done","at":1577836839.7506583,"position":"0","result":"\"did a\""}
{"is":"end","at":1577836839.7507443,"state":"done","result":"[\"did a\"]"}');
INSERT INTO saga.writes VALUES (42, 4, '{"is":"heard","at":1577836839.7571778,"by":"0","id":"stuck on a child#0/0","state":"done"}');
INSERT INTO saga.writes VALUES (42, 5, '{"is":"erred","at":1577836839.7638593,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839297.4510698}
{"is":"stuck","at":1577836839.7638593,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (42, 7, '{"is":"retried","at":1577836839.7783747}
{"is":"again","at":1577836839.778431,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (42, 9, '{"is":"erred","at":1577836839.7812676,"position":"0","error":"{\"classes\":[\"saga.errors:DefinitionError\",\"saga.errors:SagaError\",\"builtins:Exception\"],\"message\":\"it returned without calling the saga chain (''stuck on a child#0/0'') as an earlier attempt did, so it may have done that work twice. Have each attempt call the same sagas with the same arguments\",\"args\":[\"it returned without calling the saga chain (''stuck on a child#0/0'') as an earlier attempt did, so it may have done that work twice. Have each attempt call the same sagas with the same arguments\"],\"attributes\":{\"saga_id\":null},\"about\":{\"saga.errors:DefinitionError\":{\"written\":true},\"saga.errors:SagaError\":{\"written\":true}}}"}
{"is":"stuck","at":1577836839.7812676,"cause":"child","why":"\"it returned without calling the saga chain (''stuck on a child#0/0'') as an earlier attempt did, so it may have done that work twice. Have each attempt call the same sagas with the same arguments\"","position":"0"}');
INSERT INTO saga.writes VALUES (44, 0, '{"is":"head","at":1577836839.7905688,"name":"circles","version":"1","args":"{\"other\":\"stuck in a circle\"}","format":2}
{"is":"claim","at":1577836839.7905688,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836839.7907057,"position":"0","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (44, 3, '{"is":"release","at":1577836839.7971005}');
INSERT INTO saga.writes VALUES (42, 11, '{"is":"release","at":1577836839.8003438}');
INSERT INTO saga.writes VALUES (45, 0, '{"is":"head","at":1577836839.8089216,"name":"circles","version":"1","args":"{\"other\":\"in a circle\"}","format":2}
{"is":"claim","at":1577836839.8089216,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836839.8091457,"position":"0","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (45, 3, '{"is":"release","at":1577836839.8158185}');
INSERT INTO saga.writes VALUES (44, 4, '{"is":"signal","at":1577836839.8344777,"name":"first","key":"016f5e678399346ad311292349dedf55","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (45, 4, '{"is":"signal","at":1577836839.842027,"name":"first","key":"016f5e67839e4a9e361bd7cf4a13a888","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (44, 5, '{"is":"claim","at":1577836839.8568096,"node":"writer/eb3ae1303016","epoch":2}');
INSERT INTO saga.writes VALUES (44, 6, '{"is":"done","at":1577836839.8612452,"position":"0","result":"null","signals":["016f5e678399346ad311292349dedf55"]}
{"is":"entered","at":1577836839.8613524,"position":"1","name":"watch","args":"{\"saga_id\":\"stuck in a circle\"}","undo_args":"{}","function":"tests.formats.depot:Depot.watch"}');
INSERT INTO saga.writes VALUES (44, 8, '{"is":"called","at":1577836839.865091,"by":"1","id":"stuck in a circle","name":"","version":"","args":"\"join:ee89f96a9496e4061e96:\"","how":"join"}');
INSERT INTO saga.writes VALUES (45, 5, '{"is":"awaited","at":1577836839.8758476,"by":"in a circle#1","in_its_place":true}');
INSERT INTO saga.writes VALUES (45, 6, '{"is":"claim","at":1577836839.9015226,"node":"writer/eb3ae1303016","epoch":2}');
INSERT INTO saga.writes VALUES (45, 7, '{"is":"done","at":1577836839.904871,"position":"0","result":"null","signals":["016f5e67839e4a9e361bd7cf4a13a888"]}
{"is":"entered","at":1577836839.904993,"position":"1","name":"watch","args":"{\"saga_id\":\"in a circle\"}","undo_args":"{}","function":"tests.formats.depot:Depot.watch"}');
INSERT INTO saga.writes VALUES (45, 9, '{"is":"called","at":1577836839.9168909,"by":"1","id":"in a circle","name":"","version":"","args":"\"join:c6f87a1601dc7584db7c:\"","how":"join"}');
INSERT INTO saga.writes VALUES (44, 9, '{"is":"awaited","at":1577836839.9216998,"by":"stuck in a circle#1","in_its_place":true}');
INSERT INTO saga.writes VALUES (45, 10, '{"is":"stuck","at":1577836839.941973,"cause":"waiting","why":"\"it would wait for ever: ''stuck in a circle'' waits for ''in a circle'' waits for ''stuck in a circle''. Cancel one\"","position":"1"}');
INSERT INTO saga.writes VALUES (46, 0, '{"is":"head","at":1577836839.9507642,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo hangs\"]}","format":2}
{"is":"claim","at":1577836839.9507642,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836839.951006,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (46, 3, '{"is":"done","at":1577836839.961007,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836839.9612162,"position":"1","name":"do","args":"{\"name\":\"undo hangs\"}","undo":"undo","undo_args":"{\"name\":\"undo hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (46, 5, '{"is":"done","at":1577836839.9649324,"position":"1","result":"\"did undo hangs\""}
{"is":"end","at":1577836839.9650104,"state":"done","result":"[\"did a\",\"did undo hangs\"]"}');
INSERT INTO saga.writes VALUES (46, 7, '{"is":"reversed","at":1577836839.9835093,"by":"reversed#reversal"}');
INSERT INTO saga.writes VALUES (47, 0, '{"is":"head","at":1577836839.9736574,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo hangs\"]}","format":2}
{"is":"entered","at":1577836839.951006,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"done","at":1577836839.961007,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836839.9612162,"position":"1","name":"do","args":"{\"name\":\"undo hangs\"}","undo":"undo","undo_args":"{\"name\":\"undo hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"done","at":1577836839.9649324,"position":"1","result":"\"did undo hangs\""}
{"is":"reversal","at":1577836839.9736574,"of":"reversed","args":"{}","result":"[]"}');
INSERT INTO saga.writes VALUES (47, 6, '{"is":"claim","at":1577836839.993152,"node":"writer/eb3ae1303016","epoch":1}');
INSERT INTO saga.writes VALUES (47, 7, '{"is":"undoing","at":1577836839.9947543,"position":"1"}');
INSERT INTO saga.writes VALUES (49, 0, '{"is":"carried","at":1577836840.0770335,"length":1,"records":[{"is":"head","at":1577836839.9995265,"name":"rounds","version":"1","args":"{\"left\":2}","format":2},{"is":"claim","at":1577836839.9995265,"node":"writer/eb3ae1303016","epoch":1},{"is":"entered","at":1577836839.99972,"position":"0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"},{"is":"published","at":1577836839.99972,"name":"left","value":"2"},{"is":"done","at":1577836839.99972,"position":"0"},{"is":"entered","at":1577836840.0130835,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"},{"is":"release","at":1577836840.0277154},{"is":"signal","at":1577836840.045,"name":"first","key":"mail-1","value":"\"a\""},{"is":"claim","at":1577836840.0619292,"node":"writer/eb3ae1303016","epoch":2},{"is":"done","at":1577836840.0740557,"position":"1","result":"\"a\"","signals":["mail-1"]},{"is":"entered","at":1577836840.0742688,"position":"2","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do"},{"is":"done","at":1577836840.0769022,"position":"2","result":"\"did a\""},{"is":"end","at":1577836840.0770335,"state":"done"}],"round_of":"in round 2"}');
INSERT INTO saga.writes VALUES (50, 0, '{"is":"head","at":1577836840.0921068,"name":"rounds","version":"1","args":"{\"left\":2}","format":2}
{"is":"claim","at":1577836840.0921068,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836840.10132,"position":"0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"}
{"is":"published","at":1577836840.10132,"name":"left","value":"2"}
{"is":"done","at":1577836840.10132,"position":"0"}');
INSERT INTO saga.writes VALUES (50, 5, '{"is":"entered","at":1577836840.1055062,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (48, 13, '{"is":"carried","at":1577836840.1069243,"length":14,"records":[{"is":"head","at":1577836839.9995265,"name":"rounds","version":"1","args":"{\"left\":2}","format":2},{"is":"continued","at":1577836840.0770335,"round":2,"name":"rounds","version":"1","args":"{\"left\":1}"},{"is":"published","at":1577836839.99972,"name":"left","value":"2"}],"epoch":2,"signal_keys":[["first","mail-1",1577836840.045]],"passed_over":[]}');
INSERT INTO saga.writes VALUES (50, 6, '{"is":"release","at":1577836840.1174715}');
INSERT INTO saga.writes VALUES (48, 14, '{"is":"claim","at":1577836840.129947,"node":"writer/eb3ae1303016","epoch":3}');
INSERT INTO saga.writes VALUES (48, 15, '{"is":"entered","at":1577836840.1323533,"position":"2:0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"}
{"is":"published","at":1577836840.1323533,"name":"left","value":"1"}
{"is":"done","at":1577836840.1323533,"position":"2:0"}');
INSERT INTO saga.writes VALUES (50, 7, '{"is":"signal","at":1577836840.1330364,"name":"first","key":"016f5e6784c34d94c34f2a829360d658","value":"\"hangs\"","drawn":true}');
INSERT INTO saga.writes VALUES (48, 18, '{"is":"entered","at":1577836840.1341646,"position":"2:1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (48, 19, '{"is":"release","at":1577836840.142067}');
INSERT INTO saga.writes VALUES (50, 8, '{"is":"claim","at":1577836840.1434016,"node":"writer/eb3ae1303016","epoch":2}');
INSERT INTO saga.writes VALUES (50, 9, '{"is":"done","at":1577836840.1519413,"position":"1","result":"\"hangs\"","signals":["016f5e6784c34d94c34f2a829360d658"]}
{"is":"entered","at":1577836840.1520884,"position":"2","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (50, 11, '{"is":"latecancel","at":1577836840.1592283}');
INSERT INTO saga.writes VALUES (51, 0, '{"is":"head","at":1577836840.1665869,"name":"races","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836840.1665869,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836840.167005,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836840.167005,"position":"0.1.0","name":"receive","args":"{}","mode":"builtin","signal":"third"}');
INSERT INTO saga.writes VALUES (51, 4, '{"is":"done","at":1577836840.1731856,"position":"0.0.0","result":"\"did a\""}
{"is":"entered","at":1577836840.1732926,"position":"0.0.1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (51, 6, '{"is":"release","at":1577836840.1891468}');
INSERT INTO saga.writes VALUES (51, 7, '{"is":"signal","at":1577836840.2156754,"name":"first","key":"016f5e67851068334a230dae73dd157a","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (51, 8, '{"is":"claim","at":1577836840.2326586,"node":"writer/eb3ae1303016","epoch":2}');
INSERT INTO saga.writes VALUES (51, 9, '{"is":"done","at":1577836840.237358,"position":"0.0.1","result":"\"one\"","signals":["016f5e67851068334a230dae73dd157a"]}');
INSERT INTO saga.writes VALUES (51, 10, '{"is":"entered","at":1577836840.2460818,"position":"0.0.2","name":"receive","args":"{}","mode":"builtin","signal":"second"}');
INSERT INTO saga.writes VALUES (51, 11, '{"is":"release","at":1577836840.2619495}');
INSERT INTO saga.writes VALUES (52, 0, '{"is":"head","at":1577836840.2741308,"name":"races","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836840.2741308,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836840.2747555,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836840.2747555,"position":"0.1.0","name":"receive","args":"{}","mode":"builtin","signal":"third"}');
INSERT INTO saga.writes VALUES (52, 4, '{"is":"done","at":1577836840.2764888,"position":"0.0.0","result":"\"did a\""}
{"is":"entered","at":1577836840.277352,"position":"0.0.1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (52, 6, '{"is":"release","at":1577836840.296738}');
INSERT INTO saga.writes VALUES (52, 7, '{"is":"signal","at":1577836840.3188064,"name":"first","key":"016f5e678578772f1faf0ef2f4044ddf","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (52, 8, '{"is":"claim","at":1577836840.3356938,"node":"writer/eb3ae1303016","epoch":2}');
INSERT INTO saga.writes VALUES (52, 9, '{"is":"done","at":1577836840.341437,"position":"0.0.1","result":"\"one\"","signals":["016f5e678578772f1faf0ef2f4044ddf"]}');
INSERT INTO saga.writes VALUES (52, 10, '{"is":"entered","at":1577836840.3492603,"position":"0.0.2","name":"receive","args":"{}","mode":"builtin","signal":"second"}');
INSERT INTO saga.writes VALUES (52, 11, '{"is":"release","at":1577836840.364099}');
INSERT INTO saga.writes VALUES (52, 12, '{"is":"signal","at":1577836840.3903868,"name":"third","key":"016f5e6785c29fdf774c827883747ce2","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (52, 13, '{"is":"claim","at":1577836840.4043815,"node":"writer/eb3ae1303016","epoch":3}');
INSERT INTO saga.writes VALUES (52, 14, '{"is":"done","at":1577836840.4099345,"position":"0.1.0","result":"null","signals":["016f5e6785c29fdf774c827883747ce2"]}');
INSERT INTO saga.writes VALUES (52, 15, '{"is":"stopped","at":1577836840.4141579,"position":"0.0.2"}
{"is":"undoing","at":1577836840.4144511,"position":"0.0.0"}');
INSERT INTO saga.writes VALUES (52, 17, '{"is":"undone","at":1577836840.417192,"position":"0.0.0"}
{"is":"unwound","at":1577836840.417192,"position":"0.0"}
{"is":"entered","at":1577836840.4172409,"position":"0","name":"first","mode":"builtin"}
{"is":"unread","at":1577836840.4172409,"position":"0.0.1"}
{"is":"done","at":1577836840.4172409,"position":"0","result":"1"}');
INSERT INTO saga.writes VALUES (52, 22, '{"is":"entered","at":1577836840.4211745,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"fourth"}');
INSERT INTO saga.writes VALUES (52, 23, '{"is":"release","at":1577836840.4486442}');
INSERT INTO saga.writes VALUES (53, 0, '{"is":"head","at":1577836840.4617026,"name":"paced","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836840.4617026,"node":"writer/eb3ae1303016","epoch":1}');
INSERT INTO saga.writes VALUES (54, 0, '{"is":"paced","at":1577836840.4783924,"count":1,"until":1577836841.4783924}');
INSERT INTO saga.writes VALUES (53, 2, '{"is":"entered","at":1577836840.4851594,"position":"0","name":"do_daily","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.do_daily"}');
INSERT INTO saga.writes VALUES (53, 3, '{"is":"done","at":1577836840.4891891,"position":"0","result":"null"}');
INSERT INTO saga.writes VALUES (54, 1, '{"is":"paced","at":1577836840.4919956,"count":1,"line":1578009642.4783924}');
INSERT INTO saga.writes VALUES (53, 4, '{"is":"booked","at":1577836840.4968581,"position":"1","name":"do_daily","until":1577923241.4783924,"ledger":"$saga/rates/8bd30c3e44df7e5610da10921f5f62a7","gap":86400.0}');
INSERT INTO saga.writes VALUES (55, 0, '{"is":"head","at":1577836840.5010448,"name":"hurried","version":"1","args":"{\"seconds\":0.5}","format":2}
{"is":"claim","at":1577836840.5010448,"node":"writer/eb3ae1303016","epoch":1}
{"is":"deadline","at":1577836840.501136,"position":"0","due":1577836841.001136}
{"is":"entered","at":1577836840.5015035,"position":"0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (53, 5, '{"is":"release","at":1577836840.503844,"wake":1577923241.4783924}');
INSERT INTO saga.writes VALUES (55, 4, '{"is":"done","at":1577836840.5063598,"position":"0.0","result":"\"did a\""}
{"is":"entered","at":1577836840.5064442,"position":"0.1","name":"sleep","args":"{}","mode":"builtin","wake":1578009640.5064442}');
INSERT INTO saga.writes VALUES (55, 6, '{"is":"expired","at":1577836841.002215,"position":"0"}
{"is":"stopped","at":1577836841.002215,"position":"0.1"}
{"is":"undoing","at":1577836841.0025897,"position":"0.0"}');
INSERT INTO saga.writes VALUES (55, 9, '{"is":"undone","at":1577836841.0150669,"position":"0.0"}
{"is":"unwound","at":1577836841.0150669,"position":"0"}
{"is":"end","at":1577836841.0151742,"state":"done","result":"\"too long\""}');
INSERT INTO saga.writes VALUES (56, 0, '{"is":"head","at":1577836841.037224,"name":"hurried","version":"1","args":"{\"seconds\":86400}","format":2}
{"is":"claim","at":1577836841.037224,"node":"writer/eb3ae1303016","epoch":1}
{"is":"deadline","at":1577836841.0373151,"position":"0","due":1577923241.0373151}
{"is":"entered","at":1577836841.037666,"position":"0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (56, 4, '{"is":"done","at":1577836841.047164,"position":"0.0","result":"\"did a\""}
{"is":"entered","at":1577836841.0472522,"position":"0.1","name":"sleep","args":"{}","mode":"builtin","wake":1578009641.0472522}');
INSERT INTO saga.writes VALUES (56, 6, '{"is":"release","at":1577836841.0592172,"wake":1577923241.0373151}');
INSERT INTO saga.writes VALUES (57, 0, '{"is":"head","at":1577836841.0733373,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"starts":1577923200.0}');
INSERT INTO saga.writes VALUES (58, 0, '{"is":"head","at":1577836841.0833983,"name":"packs","version":"1","args":"{\"crate\":{\"at\":{\"$tuple\":[1,2],\"$fields\":\"x y\",\"$class\":\"Point\"},\"path\":{\"$serialized\":\"/a\",\"$class\":\"PurePosixPath\"},\"recent\":{\"$value\":[1],\"$with\":null,\"$class\":\"deque\"},\"$hidden\":{\"_opened\":true},\"$extra\":{\"colour\":\"red\"},\"$class\":\"Crate\"}}","format":2}
{"is":"claim","at":1577836841.0833983,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836841.089952,"position":"0","name":"stamp","args":"{\"label\":{\"id\":{\"$uuid\":\"1ba578ec-e09e-42bf-a1ce-df7fca38c5e9\"},\"$class\":\"Label\"},\"resources\":[{\"$resource\":\"type\"}],\"password\":\"**********\",\"$derived\":{\"name\":\"5d8d2fe826efcb2a\"},\"$defaults\":{\"copies\":2}}","undo":"<lambda>","undo_args":"{\"$closure\":{\"name\":\"5d8d2fe826efcb2a\"},\"$literals\":{\"0\":[\"1\"]}}","function":"tests.formats.depot:stamp","undo_function":"tests.formats.depot:Depot.packs.<locals>.<lambda>(undo name self)"}');
INSERT INTO saga.writes VALUES (58, 3, '{"is":"done","at":1577836841.097436,"position":"0","result":"null"}
{"is":"entered","at":1577836841.0980437,"position":"1","name":"decline_for_a_reason","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.decline_for_a_reason"}');
INSERT INTO saga.writes VALUES (58, 5, '{"is":"failed","at":1577836841.1014411,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"no\",\"args\":[\"no\"],\"attributes\":{\"reason\":{\"$error\":{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 5\",\"args\":[\"declined: 5\"],\"attributes\":{\"code\":5,\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"tests.formats.shop:Size\"}}}}},\"about\":{\"saga.errors:Refused\":{\"written\":true},\"tests.formats.shop:Declined\":{\"written\":true},\"tests.formats.shop:Size\":{\"written\":true,\"bases\":[\"enum:Enum\"]}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"entered","at":1577836841.1022937,"position":"2","name":"pack","args":"{\"crate\":{\"at\":{\"$tuple\":[1,2],\"$fields\":\"x y\",\"$class\":\"Point\"},\"path\":{\"$serialized\":\"/a\",\"$class\":\"PurePosixPath\"},\"recent\":{\"$value\":[1],\"$with\":null,\"$class\":\"deque\"},\"$hidden\":{\"_opened\":true},\"$extra\":{\"colour\":\"red\"},\"$class\":\"Crate\"}}","undo_args":"{}","function":"tests.formats.depot:Depot.pack"}');
INSERT INTO saga.writes VALUES (58, 7, '{"is":"done","at":1577836841.1057355,"position":"2","result":"{\"at\":{\"$tuple\":[1,2],\"$fields\":\"x y\",\"$class\":\"Point\"},\"path\":{\"$serialized\":\"/a\",\"$class\":\"PurePosixPath\"},\"recent\":{\"$value\":[1],\"$with\":null,\"$class\":\"deque\"},\"$hidden\":{\"_opened\":true},\"$extra\":{\"colour\":\"red\"},\"$class\":\"Crate\"}"}
{"is":"entered","at":1577836841.1059086,"position":"3","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (58, 9, '{"is":"release","at":1577836841.12063}');
INSERT INTO saga.writes VALUES (59, 0, '{"is":"head","at":1577836841.1254296,"name":"rounds","version":"1","args":"{\"left\":0}","format":2}
{"is":"claim","at":1577836841.1254296,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836841.1256585,"position":"0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"}
{"is":"published","at":1577836841.1256585,"name":"left","value":"0"}
{"is":"done","at":1577836841.1256585,"position":"0"}');
INSERT INTO saga.writes VALUES (59, 5, '{"is":"entered","at":1577836841.131057,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (59, 6, '{"is":"release","at":1577836841.1409752}');
INSERT INTO saga.writes VALUES (59, 7, '{"is":"pause","at":1577836841.1501245,"paused":true}');
INSERT INTO saga.writes VALUES (59, 8, '{"is":"signal","at":1577836841.164422,"name":"first","key":"016f5e6788c581c3f33d32f3fe87545e","value":"\"a\"","drawn":true}');
INSERT INTO saga.writes VALUES (59, 9, '{"is":"claim","at":1577836841.1824641,"node":"writer/eb3ae1303016","epoch":2}');
INSERT INTO saga.writes VALUES (59, 10, '{"is":"done","at":1577836841.1854115,"position":"1","result":"\"a\"","signals":["016f5e6788c581c3f33d32f3fe87545e"]}');
INSERT INTO saga.writes VALUES (59, 11, '{"is":"withheld","at":1577836841.2049124,"position":"2","name":"do","value":"{\"is\":\"entered\",\"at\":1577836841.2049124,\"position\":\"2\",\"name\":\"do\",\"args\":\"{\\\"name\\\":\\\"a\\\"}\",\"undo_args\":\"{}\",\"mode\":\"pivot\",\"function\":\"tests.formats.depot:Depot.do\"}","pivot":true}
{"is":"release","at":1577836841.2049124}');
INSERT INTO saga.writes VALUES (60, 0, '{"is":"head","at":1577836841.2212746,"name":"unkeyed","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836841.2212746,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836841.2215514,"position":"0","name":"post_with_no_key","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.post_with_no_key"}');
INSERT INTO saga.writes VALUES (60, 3, '{"is":"erred","at":1577836841.22635,"position":"0","error":"{\"classes\":[\"saga.errors:DefinitionError\",\"saga.errors:SagaError\",\"builtins:Exception\"],\"message\":\"POST shop.test/ carried no key, so its outcome is unknown and a repeat would act again. Give the client event_hooks={\\\"request\\\": [send_key]}, or put request_key() where the API takes its key. If the request only reads, send it with extensions=READ_ONLY.\",\"args\":[\"POST shop.test/ carried no key, so its outcome is unknown and a repeat would act again. Give the client event_hooks={\\\"request\\\": [send_key]}, or put request_key() where the API takes its key. If the request only reads, send it with extensions=READ_ONLY.\"],\"attributes\":{\"saga_id\":null},\"about\":{\"saga.errors:DefinitionError\":{\"written\":true},\"saga.errors:SagaError\":{\"written\":true}}}","until":1577836841.2806964}
{"is":"stuck","at":1577836841.22635,"cause":"unkeyed","why":"\"DefinitionError: POST shop.test/ carried no key, so its outcome is unknown and a repeat would act again. Give the client event_hooks={\\\"request\\\": [send_key]}, or put request_key() where the API takes its key. If the request only reads, send it with extensions=READ_ONLY.\"","position":"0"}');
INSERT INTO saga.writes VALUES (60, 5, '{"is":"release","at":1577836841.235455}');
INSERT INTO saga.writes VALUES (60, 6, '{"is":"resolve","at":1577836841.2378643,"answer":"result","position":"0","result":"[\"no\",\"text\"]"}');
INSERT INTO saga.writes VALUES (60, 7, '{"is":"claim","at":1577836841.261094,"node":"writer/eb3ae1303016","epoch":2}');
INSERT INTO saga.writes VALUES (60, 8, '{"is":"stuck","at":1577836841.2657874,"cause":"misfit","why":"\"The result that was given by hand does not fit, and was dropped. The result of Depot.post_with_no_key: Input should be a valid string. The expected shape is text\"","position":"0"}');
INSERT INTO saga.writes VALUES (60, 9, '{"is":"release","at":1577836841.2783523}');
INSERT INTO saga.writes VALUES (61, 0, '{"is":"head","at":1577836841.296166,"name":"acts","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836841.296166,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836841.2964272,"position":"0","name":"act_and_fail","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.act_and_fail"}');
INSERT INTO saga.writes VALUES (61, 3, '{"is":"erred","at":1577836841.30524,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839518.5454068}
{"is":"stuck","at":1577836841.30524,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}
{"is":"acted","at":1577836841.30524,"position":"0"}');
INSERT INTO saga.writes VALUES (62, 0, '{"is":"head","at":1577836841.320635,"name":"slow","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836841.320635,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836841.320882,"position":"0","name":"answer_late","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.answer_late"}');
INSERT INTO saga.writes VALUES (62, 3, '{"is":"erred","at":1577836841.3233669,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839229.7588947}
{"is":"stuck","at":1577836841.3233669,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (62, 5, '{"is":"retried","at":1577836841.3341465}
{"is":"again","at":1577836841.3342013,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (62, 7, '{"is":"resolve","at":1577836841.3421102,"answer":"refused","position":"0"}');
INSERT INTO saga.writes VALUES (62, 8, '{"is":"late","at":1577836841.3554165,"position":"0","result":"\"late\""}
{"is":"stuck","at":1577836841.3554444,"cause":"disputed","why":"\"it was resolved as refused, but an attempt that was in flight then returned, and no undo can take that back. Retry it to go on with that result, or take its effect back by hand and resolve it as refused with a new note\"","position":"0"}');
INSERT INTO saga.writes VALUES (62, 10, '{"is":"release","at":1577836841.369142}');
INSERT INTO saga.writes VALUES (63, 0, '{"is":"head","at":1577836841.3776045,"name":"naps","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836841.3776045,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836841.3777812,"position":"0","name":"now","args":"{}","mode":"builtin"}');
INSERT INTO saga.writes VALUES (63, 3, '{"is":"done","at":1577836841.380862,"position":"0"}
{"is":"entered","at":1577836841.38094,"position":"1","name":"new_id","args":"{}","mode":"builtin"}');
INSERT INTO saga.writes VALUES (63, 5, '{"is":"done","at":1577836841.3850937,"position":"1","result":"\"5abc1313-c4b8-4102-8a03-a18d11244e54\""}
{"is":"entered","at":1577836841.3853304,"position":"2","name":"do","args":"{\"name\":\"5abc1313-c4b8-4102-8a03-a18d11244e54\"}","undo":"undo","undo_args":"{\"name\":\"5abc1313-c4b8-4102-8a03-a18d11244e54\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (63, 7, '{"is":"done","at":1577836841.3882396,"position":"2","result":"\"did 5abc1313-c4b8-4102-8a03-a18d11244e54\""}
{"is":"entered","at":1577836841.3883092,"position":"3","name":"sleep","args":"{}","mode":"builtin","wake":1577923241.3883092}');
INSERT INTO saga.writes VALUES (63, 9, '{"is":"release","at":1577836841.4019976,"wake":1577923241.3883092}');
INSERT INTO saga.writes VALUES (64, 0, '{"is":"head","at":1577836841.4143877,"name":"waits","version":"1","args":"{}","deadline":1577923241.4143877,"format":2,"own_deadline":true}
{"is":"claim","at":1577836841.4143877,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836841.4146807,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (64, 3, '{"is":"done","at":1577836841.4213402,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836841.42142,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (64, 5, '{"is":"release","at":1577836841.436758}');
INSERT INTO saga.writes VALUES (65, 0, '{"is":"head","at":1577836841.4510276,"name":"waits","version":"1","args":"{}","deadline":4731436841.451028,"format":2,"own_deadline":true}
{"is":"claim","at":1577836841.4510276,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836841.4513025,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (65, 3, '{"is":"done","at":1577836841.4562051,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836841.4562829,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (65, 5, '{"is":"release","at":1577836841.4681132}');
INSERT INTO saga.writes VALUES (65, 6, '{"is":"signal","at":1577836841.5015721,"name":"first","key":"mail-1","value":"\"one\""}');
INSERT INTO saga.writes VALUES (65, 7, '{"is":"claim","at":1577836841.5244117,"node":"writer/eb3ae1303016","epoch":2}');
INSERT INTO saga.writes VALUES (65, 8, '{"is":"done","at":1577836841.5293171,"position":"1","result":"\"one\"","signals":["mail-1"]}
{"is":"entered","at":1577836841.5294302,"position":"2","name":"receive","args":"{}","mode":"builtin","signal":"second"}');
INSERT INTO saga.writes VALUES (65, 10, '{"is":"release","at":1577836841.545284}');
INSERT INTO saga.writes VALUES (66, 0, '{"is":"head","at":1577836841.5675511,"name":"waits","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836841.5675511,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836841.5678349,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (66, 3, '{"is":"done","at":1577836841.5814397,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836841.581556,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (66, 5, '{"is":"release","at":1577836841.6047037}');
INSERT INTO saga.writes VALUES (66, 6, '{"is":"signal","at":1577836841.6380894,"name":"first","key":"016f5e678a9a23a1192aefed0d698dfa","value":"[\"no\",\"text\"]","drawn":true}');
INSERT INTO saga.writes VALUES (66, 7, '{"is":"claim","at":1577836841.6789155,"node":"writer/eb3ae1303016","epoch":2}');
INSERT INTO saga.writes VALUES (66, 8, '{"is":"stuck","at":1577836841.6905003,"cause":"signal","why":"\"The signal ''first'' cannot be loaded: it does not fit str (string_type). Send a value of the expected type. It waits for one that fits.\"","position":"1"}');
INSERT INTO saga.writes VALUES (66, 9, '{"is":"release","at":1577836841.713997}');
INSERT INTO saga.writes VALUES (67, 0, '{"is":"head","at":1577836841.7421293,"name":"posts","version":"1","args":"{\"parcel\":{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}}","format":2}
{"is":"claim","at":1577836841.7421293,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836841.7433124,"position":"0","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (69, 7, '{"is":"failed","at":1577836842.029166,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836842.029166,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 2)"}
{"is":"undoing","at":1577836842.0294063,"position":"1"}');
INSERT INTO saga.writes VALUES (67, 3, '{"is":"done","at":1577836841.754287,"position":"0","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836841.7653208,"position":"1","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (67, 5, '{"is":"done","at":1577836841.7779725,"position":"1","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836841.778061,"position":"2","name":"receive","args":"{}","mode":"builtin","signal":"parcel"}');
INSERT INTO saga.writes VALUES (67, 7, '{"is":"release","at":1577836841.7927582}');
INSERT INTO saga.writes VALUES (67, 8, '{"is":"signal","at":1577836841.8127973,"name":"parcel","key":"016f5e678b5199aa077b30c2e962295b","value":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","drawn":true}');
INSERT INTO saga.writes VALUES (67, 9, '{"is":"claim","at":1577836841.8346553,"node":"writer/eb3ae1303016","epoch":2}');
INSERT INTO saga.writes VALUES (67, 10, '{"is":"done","at":1577836841.85213,"position":"2","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","signals":["016f5e678b5199aa077b30c2e962295b"]}
{"is":"entered","at":1577836841.8533664,"position":"3","name":"receive","args":"{}","mode":"builtin","signal":"send"}');
INSERT INTO saga.writes VALUES (67, 12, '{"is":"release","at":1577836841.8741324}');
INSERT INTO saga.writes VALUES (68, 10, '{"is":"done","at":1577836841.9772136,"position":"2","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","signals":["016f5e678bda16c761fdd59dce596a60"]}
{"is":"entered","at":1577836841.9781783,"position":"3","name":"receive","args":"{}","mode":"builtin","signal":"send"}');
INSERT INTO saga.writes VALUES (68, 12, '{"is":"release","at":1577836841.998196}');
INSERT INTO saga.writes VALUES (68, 0, '{"is":"head","at":1577836841.8896656,"name":"posts","version":"1","args":"{\"parcel\":{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}}","format":2}
{"is":"claim","at":1577836841.8896656,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836841.890444,"position":"0","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (68, 3, '{"is":"done","at":1577836841.9016283,"position":"0","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836841.9023209,"position":"1","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (68, 5, '{"is":"done","at":1577836841.909138,"position":"1","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836841.9092205,"position":"2","name":"receive","args":"{}","mode":"builtin","signal":"parcel"}');
INSERT INTO saga.writes VALUES (68, 7, '{"is":"release","at":1577836841.9249475}');
INSERT INTO saga.writes VALUES (68, 8, '{"is":"signal","at":1577836841.9498918,"name":"parcel","key":"016f5e678bda16c761fdd59dce596a60","value":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","drawn":true}');
INSERT INTO saga.writes VALUES (68, 9, '{"is":"claim","at":1577836841.9651973,"node":"writer/eb3ae1303016","epoch":2}');
INSERT INTO saga.writes VALUES (69, 0, '{"is":"head","at":1577836842.0107453,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo fails\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836842.0107453,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836842.0110443,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (69, 3, '{"is":"done","at":1577836842.0172083,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836842.017388,"position":"1","name":"do","args":"{\"name\":\"undo fails\"}","undo":"undo","undo_args":"{\"name\":\"undo fails\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (69, 5, '{"is":"done","at":1577836842.0226986,"position":"1","result":"\"did undo fails\""}
{"is":"entered","at":1577836842.0229025,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (69, 10, '{"is":"erred","at":1577836842.037598,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839251.23603}
{"is":"stuck","at":1577836842.037598,"cause":"undo","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (70, 0, '{"is":"head","at":1577836842.0459602,"name":"pivots","version":"1","args":"{\"last\":\"refuses\"}","format":2}
{"is":"claim","at":1577836842.0459602,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836842.0462065,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (70, 3, '{"is":"done","at":1577836842.0491526,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836842.049275,"position":"1","name":"do","args":"{\"name\":\"pivot\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (70, 5, '{"is":"done","at":1577836842.0535285,"position":"1","result":"\"did pivot\""}
{"is":"entered","at":1577836842.0536919,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (70, 7, '{"is":"failed","at":1577836842.0571034,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"stuck","at":1577836842.0571034,"cause":"body","why":"\"the pivot has passed, so nothing can be undone, but the body asks for an end by Refused: sold out, which came from step do (position 2). Deploy code that goes on from there, or resolve it.\""}
{"is":"release","at":1577836842.057421}');
INSERT INTO saga.writes VALUES (71, 0, '{"is":"head","at":1577836842.0747018,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836842.0747018,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836842.0750852,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (71, 3, '{"is":"done","at":1577836842.0845199,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836842.0847754,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (71, 5, '{"is":"erred","at":1577836842.0906472,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577838738.933309}
{"is":"stuck","at":1577836842.0906472,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (71, 7, '{"is":"retried","at":1577836842.1063757}
{"is":"again","at":1577836842.1064274,"position":"1","attempt":2}');
INSERT INTO saga.writes VALUES (71, 9, '{"is":"erred","at":1577836842.1081512,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577840142.0994244}');
INSERT INTO saga.writes VALUES (72, 0, '{"is":"head","at":1577836842.1096835,"name":"forgotten","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836842.1096835,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836842.1161392,"position":"0","name":"do_with_short_memory","args":"{\"name\":\"fails\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do_with_short_memory"}');
INSERT INTO saga.writes VALUES (72, 3, '{"is":"erred","at":1577836842.1220787,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577836842.6161392}
{"is":"stuck","at":1577836842.1220787,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (72, 5, '{"is":"stuck","at":1577836842.6167953,"cause":"expired","why":"\"the outcome of do_with_short_memory has been unknown for longer than its key_ttl, so its service may have forgotten the key, and would act twice on a repeat. Its last error was OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (73, 0, '{"is":"head","at":1577836842.6240962,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\",\"c\"]}","format":2}
{"is":"claim","at":1577836842.6240962,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836842.6243722,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (72, 6, '{"is":"release","at":1577836842.6275654}');
INSERT INTO saga.writes VALUES (73, 3, '{"is":"done","at":1577836842.6283617,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836842.628561,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (74, 0, '{"is":"head","at":1577836842.6391733,"name":"branches","version":"1","args":"{\"last\":\"hangs\"}","format":2}
{"is":"claim","at":1577836842.6391733,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836842.6397018,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836842.6397018,"position":"0.1.0.0","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}
{"is":"entered","at":1577836842.6397018,"position":"0.2.0","name":"sleep","args":"{}","mode":"builtin","wake":1577923242.6397018}');
INSERT INTO saga.writes VALUES (74, 5, '{"is":"done","at":1577836842.6450417,"position":"0.0.0","result":"\"did a\""}
{"is":"done","at":1577836842.6450417,"position":"0.1.0.0","result":"\"did b\""}
{"is":"entered","at":1577836842.6452472,"position":"0.0.1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (75, 0, '{"is":"head","at":1577836842.651165,"name":"pivots","version":"1","args":"{\"last\":\"hangs\"}","format":2}
{"is":"claim","at":1577836842.651165,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836842.651426,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (75, 3, '{"is":"done","at":1577836842.6571581,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836842.6573226,"position":"1","name":"do","args":"{\"name\":\"pivot\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (75, 5, '{"is":"done","at":1577836842.660996,"position":"1","result":"\"did pivot\""}
{"is":"entered","at":1577836842.6611223,"position":"2","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (76, 0, '{"is":"head","at":1577836842.6702902,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo hangs\",\"c\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836842.6702902,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836842.6709368,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (76, 3, '{"is":"done","at":1577836842.6767404,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836842.6769097,"position":"1","name":"do","args":"{\"name\":\"undo hangs\"}","undo":"undo","undo_args":"{\"name\":\"undo hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (76, 5, '{"is":"done","at":1577836842.6809351,"position":"1","result":"\"did undo hangs\""}
{"is":"entered","at":1577836842.6810994,"position":"2","name":"do","args":"{\"name\":\"c\"}","undo":"undo","undo_args":"{\"name\":\"c\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (76, 7, '{"is":"done","at":1577836842.6826184,"position":"2","result":"\"did c\""}
{"is":"entered","at":1577836842.6827345,"position":"3","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (76, 9, '{"is":"failed","at":1577836842.6895256,"position":"3","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836842.6895256,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 3)"}
{"is":"undoing","at":1577836842.6897616,"position":"2"}');
INSERT INTO saga.writes VALUES (76, 12, '{"is":"undone","at":1577836842.69296,"position":"2"}
{"is":"undoing","at":1577836842.692989,"position":"1"}');
INSERT INTO saga.writes VALUES (77, 0, '{"is":"head","at":1577836842.7008164,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\"]}","format":2}
{"is":"claim","at":1577836842.7008164,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836842.7011228,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (77, 3, '{"is":"done","at":1577836842.706991,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836842.707179,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (78, 0, '{"is":"head","at":1577836842.7177896,"name":"recovers","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836842.7177896,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836842.7180908,"position":"0","name":"do","args":"{\"name\":\"declines\"}","undo":"undo","undo_args":"{\"name\":\"it\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (78, 3, '{"is":"erred","at":1577836842.7213833,"position":"0","error":"{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 51\",\"args\":[\"declined: 51\"],\"attributes\":{\"code\":51,\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"tests.formats.shop:Size\"}},\"about\":{\"tests.formats.shop:Declined\":{\"written\":true},\"tests.formats.shop:Size\":{\"written\":true,\"bases\":[\"enum:Enum\"]}}}","until":1577836842.7213833}
{"is":"again","at":1577836842.7214348,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (78, 5, '{"is":"failed","at":1577836842.7252572,"position":"0","error":"{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 51\",\"args\":[\"declined: 51\"],\"attributes\":{\"code\":51,\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"tests.formats.shop:Size\"}},\"about\":{\"tests.formats.shop:Declined\":{\"written\":true},\"tests.formats.shop:Size\":{\"written\":true,\"bases\":[\"enum:Enum\"]}}}"}
{"is":"undoing","at":1577836842.7254589,"position":"0"}');
INSERT INTO saga.writes VALUES (78, 7, '{"is":"undone","at":1577836842.7289333,"position":"0"}
{"is":"entered","at":1577836842.7291284,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (79, 0, '{"is":"head","at":1577836842.7374377,"name":"forward","version":"1","args":"{}","forward_only":true,"format":2}
{"is":"claim","at":1577836842.7374377,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836842.7376885,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (79, 3, '{"is":"done","at":1577836842.7410238,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836842.7411506,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do"}');
INSERT INTO saga.writes VALUES (80, 0, '{"is":"head","at":1577836842.7472231,"name":"pays","version":"1","args":"{\"postage\":{\"cents\":5,\"$class\":\"tests.formats.shop:Owed\"}}","format":2}
{"is":"claim","at":1577836842.7472231,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836842.7475462,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (81, 0, '{"is":"head","at":1577836842.7584271,"name":"parent","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836842.7584271,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836842.7587092,"position":"0","name":"call_child","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.call_child"}');
INSERT INTO saga.writes VALUES (81, 3, '{"is":"called","at":1577836842.765672,"by":"0","id":"parent#0/0","name":"chain","version":"1","args":"\"await:2a0876803e44f1a33198:42b74e1d47d1f53b2d18:42b74e1d47d1f53b2d18\""}');
INSERT INTO saga.writes VALUES (82, 0, '{"is":"head","at":1577836842.765455,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"called_by":"parent#0","awaited":true,"namespace":"parent"}
{"is":"claim","at":1577836842.765455,"node":"writer/eb3ae1303016","epoch":1}
{"is":"entered","at":1577836842.7673697,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo"}');
INSERT INTO saga.writes VALUES (82, 3, '{"is":"done","at":1577836842.7730627,"position":"0","result":"\"did a\""}
{"is":"end","at":1577836842.7731712,"state":"done","result":"[\"did a\"]"}');
INSERT INTO saga.writes VALUES (81, 4, '{"is":"heard","at":1577836842.7758584,"by":"0","id":"parent#0/0","state":"done"}');
INSERT INTO saga.writes VALUES (77, 5, '{"is":"marker","at":1577836842.787204,"reason":"cancel"}');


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


