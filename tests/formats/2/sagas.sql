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

INSERT INTO saga.holders VALUES ('writer/3913bba6498d', 26537, '2027-01-02 20:29:32.632849+00');
INSERT INTO saga.holders VALUES ('writer/bceaadd3e199', 26542, '2027-01-02 20:29:32.632849+00');
INSERT INTO saga.holders VALUES ('writer/b8ad7b604714', 26547, '2027-01-02 20:29:32.632849+00');
INSERT INTO saga.holders VALUES ('writer/6cef002ff6c5', 26567, '2027-01-02 20:29:32.632849+00');


--
-- Data for Name: labels; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.labels VALUES (2, '=web', 'done');
INSERT INTO saga.labels VALUES (37, 'a=c', 'child runs');
INSERT INTO saga.labels VALUES (38, 'a=c', 'child runs#0/0');


--
-- Data for Name: nodes; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.nodes VALUES ('writer/3913bba6498d', 'writer', '[["deadly","1"]]', 1577836800, 1577836829.358554, 'ea129b71-1352-4caa-8559-4eea8d3cb26f', 2, 1798921791.36625);
INSERT INTO saga.nodes VALUES ('writer/bceaadd3e199', 'writer', '[["deadly","1"]]', 1577836800, 1577836829.4415019, '9dfead7c-52c8-4f38-b0eb-1c99368b8649', 2, 1798921791.449197);
INSERT INTO saga.nodes VALUES ('writer/b8ad7b604714', 'writer', '[["deadly","1"]]', 1577836800, 1577836829.5250509, '21d42b40-4bd8-4d66-abe5-cdd7da717247', 2, 1798921791.532748);
INSERT INTO saga.nodes VALUES ('writer/6cef002ff6c5', 'writer', '[["chain","1"],["settled","1"],["forgotten","1"],["branches","1"],["naps","1"],["waits","1"],["pivots","1"],["forward","1"],["recovers","1"],["posts","1"],["pays","1"],["parent","1"],["secret","sealed"],["brief","1"],["lends","1"],["borrows","1"],["locks","1"],["crosses","1"],["drops_a_lock","1"],["adopts","1"],["detaches","1"],["takes_turns","1"],["watches","1"],["fickle","1"],["rounds","1"],["races","1"],["paced","1"],["hurried","1"],["packs","1"],["unkeyed","1"],["slow","1"],["acts","1"],["circles","1"],["confides","sealed"],["keeps_a_change","1"],["yearly","1"]]', 1577836800, 1577836833.218819, 'b2dbd124-4c02-443d-974f-d93748a6267e', 2, 1798921795.226531);


--
-- Data for Name: saga_journal; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.saga_journal VALUES (2, '34421be8-b664-49a7-9fd5-1112e87e8c8b');


--
-- Data for Name: sagas; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.sagas VALUES (5, 1577836815.808165, 1577836818.906222, 15, 14, false, 'cancelled', 'waits', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (2, 1577836815.7750342, 1577836815.7832906, 7, 5, false, 'done', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (1, 1577836815.734295, 1577836819.692226, 2, 1, false, '$saga/standing', '', '', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (3, 1577836815.789567, 1577836815.7936215, 10, 8, false, 'failed', 'chain', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (4, 1577836815.7987397, 1577836815.8031204, 17, 12, false, 'failed in a branch', 'branches', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (6, 1577836815.8314774, 1577836815.8483396, 18, 16, false, 'undone by hand', 'chain', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (7, 1577836815.8472688, 1577836815.8641984, 11, 10, false, 'answered by hand', 'settled', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (8, 1577836815.8661299, 1577836815.8786256, 14, 12, false, 'refused by hand', 'settled', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (9, 1577836815.877854, 1577836815.8876731, 10, 8, false, 'ended by hand', 'settled', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (12, 1577836819.0025313, 1577836819.2130642, 14, 11, false, 'mended', 'edited', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (10, 1577836815.8916857, 1577836818.8958845, 11, 9, false, 'timed out', 'waits', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (11, 1577836818.9117377, 1577836818.9337149, 6, 5, false, 'purged', 'brief', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (13, 1577836819.0306306, 1577836819.310741, 10, 8, false, 'stuck on its code', 'edited', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (14, 1577836819.3696215, 1577836819.623395, 10, 8, false, 'stuck on crashes', 'deadly', '1', 'stuck', NULL, 1577836822.1249611, NULL, 0);
INSERT INTO saga.sagas VALUES (20, 0, 1577836820.0001829, 4, 3, false, '$saga/locks/f7/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (15, 1577836819.735545, 1577836819.747773, 6, 5, false, 'encrypted', 'secret', 'sealed', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (16, 1577836819.755662, 1577836819.759865, 4, 3, false, 'encrypted secret', 'confides', 'sealed', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (17, 1577836819.7704887, 1577836819.776127, 6, 0, false, 'held', 'chain', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (18, 0, 1577836819.8938882, 1, 0, false, '$saga/schedules/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (19, 1577836819.9066195, 1577836820.0036683, 11, 10, false, 'dropped a lock', 'drops_a_lock', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (21, 1577836819.9238017, 1577836820.0036514, 19, 18, false, 'passed a lock on', 'takes_turns', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (24, 0, 1577836819.9627297, 2, 1, false, '$saga/locks/5d/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (27, 0, 1577836820.0004191, 3, 2, false, '$saga/locks/a8/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (22, 0, 1577836820.250864, 9, 8, false, '$saga/locks/2c/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (25, 1577836819.9603627, 1577836820.964428, 8, 7, false, 'lends#1.0.0/0', 'borrows', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (23, 1577836819.9553642, 1577836820.978478, 12, 11, false, 'lends', 'lends', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (28, 1577836819.9944527, 1577836820.9995759, 5, 4, false, 'waits for a lock', 'locks', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (30, 0, 1577836821.5004244, 8, 7, false, '$saga/locks/2d/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (29, 1577836821.007502, 1577836821.5052028, 17, 16, false, 'won a deadlock', 'crosses', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (34, 1577836821.2837, 1577836821.2864113, 6, 3, false, 'child failed#0/0', 'chain', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (33, 1577836821.2818499, 1577836821.2884638, 8, 5, false, 'child failed', 'adopts', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (32, 0, 1577836821.7502933, 8, 7, false, '$saga/locks/a1/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (35, 1577836821.291427, 1577836821.2997956, 6, 4, false, 'detached', 'detaches', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (36, 1577836821.2929156, 1577836821.299847, 5, 3, false, 'detached#0/0', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (31, 1577836821.0254536, 1577836821.7538183, 20, 19, false, 'lost a deadlock', 'crosses', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (26, 1577836819.9771612, 1577836821.8532212, 9, 8, false, 'holds a lock', 'locks', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (37, 1577836821.3071613, 1577836822.3177896, 6, 5, false, 'child runs', 'adopts', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (42, 1577836822.3641212, 1577836822.3787262, 12, 11, false, 'stuck on a child', 'fickle', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (39, 1577836821.3141522, 1577836821.8455598, 12, 9, false, 'child cancelled', 'adopts', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (40, 1577836821.3157048, 1577836821.8436387, 11, 10, false, 'child cancelled#0/0', 'chain', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (38, 1577836821.3082988, 1577836822.3101008, 4, 3, true, 'child runs#0/0', 'chain', '1', 'running', 'writer/6cef002ff6c5', 1577836821.3082988, NULL, 0);
INSERT INTO saga.sagas VALUES (41, 1577836821.8495672, 1577836822.3607936, 9, 6, false, 'stopped watching', 'watches', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (43, 1577836822.365988, 1577836822.3683672, 5, 3, false, 'stuck on a child#0/0', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (44, 1577836822.3839264, 1577836822.4164636, 10, 9, true, 'in a circle', 'circles', '1', 'running', 'writer/6cef002ff6c5', 1577836822.3839264, 1577836822.3839264, 0);
INSERT INTO saga.sagas VALUES (45, 1577836822.3927534, 1577836822.4207509, 11, 10, false, 'stuck in a circle', 'circles', '1', 'stuck', 'writer/6cef002ff6c5', 1577836822.3927534, 1577836822.3927534, 0);
INSERT INTO saga.sagas VALUES (46, 1577836822.4291794, 1577836822.4405608, 8, 7, false, 'reversed', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (47, 1577836822.4393678, 1577836822.443885, 8, 7, false, 'reversed#reversal', 'chain', '1', 'compensating', 'writer/6cef002ff6c5', 1577836822.4393678, 1577836822.4393678, 0);
INSERT INTO saga.sagas VALUES (49, 1577836822.4487536, 1577836822.4725077, 1, 0, false, 'in round 2#round-1', 'rounds', '1', 'round', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (51, 1577836822.505513, 1577836822.5397549, 12, 11, false, 'in a race', 'races', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (62, 1577836823.2708435, 1577836823.2810946, 6, 5, false, 'stuck on its copy', 'keeps_a_change', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (48, 1577836822.4487536, 1577836822.490323, 20, 19, false, 'in round 2', 'rounds', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (50, 1577836822.480999, 1577836822.5047421, 12, 11, false, 'cancelled too late', 'rounds', '1', 'running', 'writer/6cef002ff6c5', 1577836822.480999, NULL, 0);
INSERT INTO saga.sagas VALUES (53, 1577836822.6259682, 1577836822.6395667, 6, 5, false, 'waits for its rate', 'paced', '1', 'running', NULL, 1577923223.6303828, NULL, 0);
INSERT INTO saga.sagas VALUES (55, 1577836822.6370993, 1577836823.1400592, 12, 9, false, 'nested deadline passed', 'hurried', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (52, 1577836822.5447838, 1577836822.6176853, 24, 23, false, 'past a race', 'races', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (59, 1577836823.1925278, 1577836823.2299483, 13, 11, false, 'paused', 'rounds', '1', 'paused', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (54, 0, 1577836822.632688, 2, 1, false, '$saga/rates/8bd30c3e44df7e5610da10921f5f62a7/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (56, 1577836823.1465461, 1577836823.1558967, 7, 6, false, 'nested deadline', 'hurried', '1', 'running', NULL, 1577923223.14661, 1577923223.14661, 0);
INSERT INTO saga.sagas VALUES (57, 1577836823.162695, 1577836823.162695, 1, 0, false, 'starts later', 'chain', '1', 'running', NULL, 1577923200, NULL, 0);
INSERT INTO saga.sagas VALUES (58, 1577836823.1656418, 1577836823.183614, 10, 9, false, 'more values', 'packs', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (61, 1577836823.2577164, 1577836823.2620275, 6, 3, false, 'stuck after an effect', 'acts', '1', 'stuck', 'writer/6cef002ff6c5', 1577836823.2577164, NULL, 0);
INSERT INTO saga.sagas VALUES (60, 1577836823.2343616, 1577836823.2647245, 10, 9, false, 'stuck with no key', 'unkeyed', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (63, 1577836823.2823772, 1577836823.312346, 11, 10, false, 'disputed', 'slow', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (64, 1577836823.308813, 1577836823.3231626, 10, 9, false, 'sleeping', 'naps', '1', 'running', NULL, 1577923223.3128965, NULL, 0);
INSERT INTO saga.sagas VALUES (65, 1577836823.3316913, 1577836823.3396397, 6, 5, false, 'overdue', 'waits', '1', 'running', NULL, NULL, 1577923223.3316913, 0);
INSERT INTO saga.sagas VALUES (73, 1577836823.5456579, 1577836824.0547965, 7, 6, false, 'stuck on its key', 'forgotten', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (66, 1577836823.3477714, 1577836823.3808026, 11, 10, false, 'waiting', 'waits', '1', 'running', NULL, NULL, 4731436823.347772, 0);
INSERT INTO saga.sagas VALUES (69, 1577836823.4605417, 1577836823.5026114, 13, 12, false, 'values to undo', 'posts', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (67, 1577836823.3880088, 1577836823.4201903, 10, 9, false, 'stuck on a signal', 'waits', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (75, 1577836824.058785, 1577836824.0602946, 8, 5, false, 'in branches', 'branches', '1', 'running', 'writer/6cef002ff6c5', 1577836824.058785, NULL, 0);
INSERT INTO saga.sagas VALUES (68, 1577836823.414681, 1577836823.4573526, 13, 12, false, 'values to send', 'posts', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (70, 1577836823.5067022, 1577836823.5116136, 12, 10, false, 'stuck on an undo', 'chain', '1', 'stuck', 'writer/6cef002ff6c5', 1577836823.5067022, 1577836823.5067022, 0);
INSERT INTO saga.sagas VALUES (79, 1577836824.086331, 1577836824.0896497, 9, 7, false, 'in an except branch', 'recovers', '1', 'running', 'writer/6cef002ff6c5', 1577836824.086331, NULL, 0);
INSERT INTO saga.sagas VALUES (71, 1577836823.5158944, 1577836823.5213244, 10, 7, false, 'stuck past its pivot', 'pivots', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (76, 1577836824.0661469, 1577836824.068115, 7, 5, false, 'past its pivot', 'pivots', '1', 'running', 'writer/6cef002ff6c5', 1577836824.0661469, NULL, 0);
INSERT INTO saga.sagas VALUES (72, 1577836823.525237, 1577836823.5445025, 10, 9, false, 'stuck on a step', 'settled', '1', 'stuck', 'writer/6cef002ff6c5', 1577836823.525237, NULL, 0);
INSERT INTO saga.sagas VALUES (74, 1577836824.0515127, 1577836824.0528731, 5, 3, false, 'in mid-step', 'chain', '1', 'running', 'writer/6cef002ff6c5', 1577836824.0515127, NULL, 0);
INSERT INTO saga.sagas VALUES (80, 1577836824.0934873, 1577836824.0945084, 5, 3, false, 'in a pipeline', 'forward', '1', 'running', 'writer/6cef002ff6c5', 1577836824.0934873, NULL, 0);
INSERT INTO saga.sagas VALUES (81, 1577836824.1003742, 1577836824.1005273, 3, 0, false, 'one of a union', 'pays', '1', 'running', 'writer/6cef002ff6c5', 1577836824.1003742, NULL, 0);
INSERT INTO saga.sagas VALUES (77, 1577836824.072973, 1577836824.0777075, 14, 12, false, 'compensating', 'chain', '1', 'compensating', 'writer/6cef002ff6c5', 1577836824.072973, 1577836824.072973, 0);
INSERT INTO saga.sagas VALUES (83, 1577836824.1080945, 1577836824.109788, 5, 3, false, 'parent#0/0', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (82, 1577836824.1065748, 1577836824.1105397, 5, 4, true, 'parent', 'parent', '1', 'running', 'writer/6cef002ff6c5', 1577836824.1065748, NULL, 0);
INSERT INTO saga.sagas VALUES (78, 1577836824.079554, 1577836824.1150117, 6, 5, true, 'being cancelled', 'chain', '1', 'compensating', 'writer/6cef002ff6c5', 1577836824.079554, 1577836824.079554, 0);


--
-- Data for Name: tallies; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.tallies VALUES (0, '', '', 'purged', 16, 1, 1577836815.734295, 1577836815.734295, 1577836815.734295, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'done', 16, 1, 1577836815.7750342, 1577836815.7750342, 1577836815.7832906, 0);
INSERT INTO saga.tallies VALUES (0, 'branches', '1', 'failed', 16, 1, 1577836815.7987397, 1577836815.7987397, 1577836815.8031204, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'failed', 16, 2, 1577836815.789567, 1577836815.8314774, 1577836815.7936215, 0);
INSERT INTO saga.tallies VALUES (0, 'settled', '1', 'done', 16, 1, 1577836815.8472688, 1577836815.8472688, 1577836815.8641984, 0);
INSERT INTO saga.tallies VALUES (0, 'settled', '1', 'failed', 16, 2, 1577836815.8661299, 1577836815.877854, 1577836815.8786256, 0);
INSERT INTO saga.tallies VALUES (0, 'waits', '1', 'cancelled', 16, 2, 1577836815.808165, 1577836815.8916857, 1577836815.8352757, 0);
INSERT INTO saga.tallies VALUES (0, 'brief', '1', 'done', 16, 0, 1577836818.9117377, 1577836818.9117377, 1577836818.9158876, 0);
INSERT INTO saga.tallies VALUES (0, 'brief', '1', 'purged', 16, 1, 1577836818.9117377, 1577836818.9117377, 1577836818.9337149, 0);
INSERT INTO saga.tallies VALUES (0, 'edited', '1', 'done', 33, 1, 1577836819.0025313, 1577836819.0025313, 1577836819.2130642, 0);
INSERT INTO saga.tallies VALUES (0, '', '', 'purged', 61, 0, 1577836815.734295, 1577836815.734295, 1577836819.692226, 0);
INSERT INTO saga.tallies VALUES (0, 'rounds', '1', 'round', 9, 1, 1577836822.4487536, 1577836822.4487536, 1577836822.4725077, 0);
INSERT INTO saga.tallies VALUES (0, '$saga/', '1', 'purged', 9, 8, 0, 0, 1577836819.8938882, 0);
INSERT INTO saga.tallies VALUES (0, 'hurried', '1', 'done', 9, 1, 1577836822.6370993, 1577836822.6370993, 1577836823.1400592, 0);
INSERT INTO saga.tallies VALUES (0, 'rounds', '1', 'paused', 9, 1, 1577836823.1925278, 1577836823.1925278, 1577836823.2090964, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'done', 9, 4, 1577836821.2929156, 1577836824.1080945, 1577836821.299847, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'failed', 9, 1, 1577836821.2837, 1577836821.2837, 1577836821.2864113, 0);
INSERT INTO saga.tallies VALUES (0, 'adopts', '1', 'failed', 9, 1, 1577836821.2818499, 1577836821.2818499, 1577836821.2884638, 0);
INSERT INTO saga.tallies VALUES (0, 'detaches', '1', 'done', 9, 1, 1577836821.291427, 1577836821.291427, 1577836821.2997956, 0);
INSERT INTO saga.tallies VALUES (0, 'crosses', '1', 'done', 9, 1, 1577836821.007502, 1577836821.007502, 1577836821.2716167, 0);
INSERT INTO saga.tallies VALUES (0, 'crosses', '1', 'failed', 9, 1, 1577836821.0254536, 1577836821.0254536, 1577836821.2656531, 0);
INSERT INTO saga.tallies VALUES (0, 'adopts', '1', 'cancelled', 9, 1, 1577836821.3141522, 1577836821.3141522, 1577836821.8455598, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'cancelled', 9, 1, 1577836821.3157048, 1577836821.3157048, 1577836821.8378963, 0);
INSERT INTO saga.tallies VALUES (0, 'watches', '1', 'cancelled', 9, 1, 1577836821.8495672, 1577836821.8495672, 1577836822.3607936, 0);


--
-- Data for Name: writes; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.writes VALUES (2, 0, '{"is":"head","at":1577836815.7750342,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"b\"]}","caller":"web","format":2}
{"is":"claim","at":1577836815.7750342,"node":"writer/1e456183e248","epoch":1,"alerts":true}
{"is":"entered","at":1577836815.779676,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (2, 3, '{"is":"done","at":1577836815.7816331,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.7817068,"position":"1","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (2, 5, '{"is":"done","at":1577836815.7832289,"position":"1","result":"\"did b\""}
{"is":"end","at":1577836815.7832906,"state":"done","result":"[\"did a\",\"did b\"]"}');
INSERT INTO saga.writes VALUES (3, 0, '{"is":"head","at":1577836815.789567,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836815.789567,"node":"writer/1e456183e248","epoch":1,"alerts":true}
{"is":"entered","at":1577836815.7897015,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (3, 3, '{"is":"done","at":1577836815.791077,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.7911413,"position":"1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (3, 5, '{"is":"failed","at":1577836815.7926204,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836815.7926204,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 1)"}
{"is":"undoing","at":1577836815.7928245,"position":"0","key_ways":15}');
INSERT INTO saga.writes VALUES (3, 8, '{"is":"undone","at":1577836815.793598,"position":"0"}
{"is":"end","at":1577836815.7936215,"state":"failed"}');
INSERT INTO saga.writes VALUES (4, 0, '{"is":"head","at":1577836815.7987397,"name":"branches","version":"1","args":"{\"last\":\"refuses\"}","format":2}
{"is":"claim","at":1577836815.7987397,"node":"writer/1e456183e248","epoch":1,"alerts":true}
{"is":"entered","at":1577836815.7990112,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}
{"is":"entered","at":1577836815.7990112,"position":"0.1.0.0","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}
{"is":"entered","at":1577836815.7990112,"position":"0.2.0","name":"sleep","args":"{}","mode":"builtin","wake":1577923215.7990112}');
INSERT INTO saga.writes VALUES (4, 5, '{"is":"done","at":1577836815.800472,"position":"0.0.0","result":"\"did a\""}
{"is":"done","at":1577836815.800472,"position":"0.1.0.0","result":"\"did b\""}
{"is":"entered","at":1577836815.8005857,"position":"0.0.1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (4, 8, '{"is":"failed","at":1577836815.801979,"position":"0.0.1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"stopped","at":1577836815.801979,"position":"0.2.0"}
{"is":"undoing","at":1577836815.8022044,"position":"0.1.0.0","key_ways":15}
{"is":"undoing","at":1577836815.8022044,"position":"0.0.0","key_ways":15}');
INSERT INTO saga.writes VALUES (4, 12, '{"is":"undone","at":1577836815.8029754,"position":"0.1.0.0"}
{"is":"undone","at":1577836815.8029754,"position":"0.0.0"}
{"is":"abort","at":1577836815.8029754,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 0.0.1)"}
{"is":"unwound","at":1577836815.8029754,"position":"0"}
{"is":"end","at":1577836815.8031204,"state":"failed"}');
INSERT INTO saga.writes VALUES (5, 0, '{"is":"head","at":1577836815.808165,"name":"waits","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836815.808165,"node":"writer/1e456183e248","epoch":1,"alerts":true}
{"is":"entered","at":1577836815.8082728,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (5, 3, '{"is":"done","at":1577836815.8095264,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.8095684,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (5, 5, '{"is":"release","at":1577836815.8162823}');
INSERT INTO saga.writes VALUES (5, 6, '{"is":"signal","at":1577836815.824713,"name":"never read","key":"016f5e6725cf04e6f9085b407377494e","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (5, 7, '{"is":"marker","at":1577836815.8285499,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (5, 8, '{"is":"claim","at":1577836815.8311012,"node":"writer/1e456183e248","epoch":2,"alerts":true}');
INSERT INTO saga.writes VALUES (6, 0, '{"is":"head","at":1577836815.8314774,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo fails\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836815.8314774,"node":"writer/1e456183e248","epoch":1,"alerts":true}
{"is":"entered","at":1577836815.8315976,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (5, 9, '{"is":"stopped","at":1577836815.8328526,"position":"1"}
{"is":"abort","at":1577836815.8328526}
{"is":"undoing","at":1577836815.8329291,"position":"0","key_ways":15}');
INSERT INTO saga.writes VALUES (6, 3, '{"is":"done","at":1577836815.8351812,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.835244,"position":"1","name":"do","args":"{\"name\":\"undo fails\"}","undo":"undo","undo_args":"{\"name\":\"undo fails\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (5, 12, '{"is":"undone","at":1577836815.835259,"position":"0"}
{"is":"end","at":1577836815.8352757,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (10, 3, '{"is":"done","at":1577836815.892743,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.8927863,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (6, 5, '{"is":"done","at":1577836815.8372166,"position":"1","result":"\"did undo fails\""}
{"is":"entered","at":1577836815.837275,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (6, 7, '{"is":"failed","at":1577836815.8382595,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836815.8382595,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 2)"}
{"is":"undoing","at":1577836815.8384643,"position":"1","key_ways":15}');
INSERT INTO saga.writes VALUES (6, 10, '{"is":"erred","at":1577836815.8393214,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577838800.7001274}
{"is":"stuck","at":1577836815.8393214,"cause":"undo","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (6, 12, '{"is":"alerted","at":1577836815.8406878}');
INSERT INTO saga.writes VALUES (6, 13, '{"is":"resolve","at":1577836815.8446379,"answer":"undone","position":"1","note":"\"refunded by phone\""}
{"is":"undone","at":1577836815.8459752,"position":"1"}');
INSERT INTO saga.writes VALUES (6, 15, '{"is":"undoing","at":1577836815.8467739,"position":"0","key_ways":15}');
INSERT INTO saga.writes VALUES (7, 0, '{"is":"head","at":1577836815.8472688,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836815.8472688,"node":"writer/1e456183e248","epoch":1,"alerts":true}
{"is":"entered","at":1577836815.847407,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (6, 16, '{"is":"undone","at":1577836815.8483157,"position":"0"}
{"is":"end","at":1577836815.8483396,"state":"failed"}');
INSERT INTO saga.writes VALUES (7, 3, '{"is":"done","at":1577836815.8496845,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.8543906,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (7, 5, '{"is":"erred","at":1577836815.8559377,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839882.1290867}
{"is":"stuck","at":1577836815.8559377,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (7, 7, '{"is":"alerted","at":1577836815.8571727}');
INSERT INTO saga.writes VALUES (7, 8, '{"is":"resolve","at":1577836815.8620226,"answer":"result","position":"1","result":"\"found it\""}
{"is":"done","at":1577836815.8634028,"position":"1","result":"\"found it\"","unsent":true}');
INSERT INTO saga.writes VALUES (7, 10, '{"is":"end","at":1577836815.8641984,"state":"done","result":"\"found it\""}');
INSERT INTO saga.writes VALUES (8, 0, '{"is":"head","at":1577836815.8661299,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836815.8661299,"node":"writer/1e456183e248","epoch":1,"alerts":true}
{"is":"entered","at":1577836815.866246,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (8, 3, '{"is":"done","at":1577836815.8674622,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.8675327,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (8, 5, '{"is":"erred","at":1577836815.868924,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839903.2722414}
{"is":"stuck","at":1577836815.868924,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (8, 7, '{"is":"alerted","at":1577836815.8700135}');
INSERT INTO saga.writes VALUES (8, 8, '{"is":"resolve","at":1577836815.8749614,"answer":"refused","position":"1"}
{"is":"failed","at":1577836815.8762326,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"refused by a person\",\"args\":[\"refused by a person\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}');
INSERT INTO saga.writes VALUES (8, 10, '{"is":"abort","at":1577836815.8771923,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"refused by a person\",\"args\":[\"refused by a person\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 1)"}
{"is":"undoing","at":1577836815.877289,"position":"0","key_ways":15}');
INSERT INTO saga.writes VALUES (9, 0, '{"is":"head","at":1577836815.877854,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836815.877854,"node":"writer/1e456183e248","epoch":1,"alerts":true}
{"is":"entered","at":1577836815.877957,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (8, 12, '{"is":"undone","at":1577836815.878604,"position":"0"}
{"is":"end","at":1577836815.8786256,"state":"failed"}');
INSERT INTO saga.writes VALUES (9, 3, '{"is":"done","at":1577836815.8798332,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.879902,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (9, 5, '{"is":"erred","at":1577836815.8814917,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839905.110931}
{"is":"stuck","at":1577836815.8814917,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (9, 7, '{"is":"alerted","at":1577836815.8826232}');
INSERT INTO saga.writes VALUES (9, 8, '{"is":"resolve","at":1577836815.8876731,"answer":"end"}
{"is":"end","at":1577836815.8876731,"state":"failed"}');
INSERT INTO saga.writes VALUES (10, 0, '{"is":"head","at":1577836815.8916857,"name":"waits","version":"1","args":"{}","deadline":1577836818.8916857,"format":2,"own_deadline":true}
{"is":"claim","at":1577836815.8916857,"node":"writer/1e456183e248","epoch":1,"alerts":true}
{"is":"entered","at":1577836815.8917937,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (10, 5, '{"is":"marker","at":1577836818.8919797,"reason":"deadline"}
{"is":"stopped","at":1577836818.8919797,"position":"1"}
{"is":"abort","at":1577836818.8919797}
{"is":"undoing","at":1577836818.8921332,"position":"0","key_ways":15}');
INSERT INTO saga.writes VALUES (10, 9, '{"is":"undone","at":1577836818.8958478,"position":"0"}
{"is":"end","at":1577836818.8958845,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (5, 14, '{"is":"resolve","at":1577836818.906222,"answer":"signals","note":"\"answered by mail\""}');
INSERT INTO saga.writes VALUES (11, 5, '{"is":"purged","at":1577836818.9337149,"name":"brief","version":"1","created":1577836818.9117377,"state":"done","length":6}');
INSERT INTO saga.writes VALUES (12, 0, '{"is":"head","at":1577836819.0025313,"name":"edited","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836819.0025313,"node":"writer/65d12d2dc4c8","epoch":1}
{"is":"entered","at":1577836819.0027382,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (12, 3, '{"is":"done","at":1577836819.0154045,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836819.015552,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (12, 5, '{"is":"release","at":1577836819.0222619}');
INSERT INTO saga.writes VALUES (13, 0, '{"is":"head","at":1577836819.0306306,"name":"edited","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836819.0306306,"node":"writer/65d12d2dc4c8","epoch":1}
{"is":"entered","at":1577836819.0308082,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (13, 3, '{"is":"done","at":1577836819.0321918,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836819.0322576,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (13, 5, '{"is":"release","at":1577836819.0388286}');
INSERT INTO saga.writes VALUES (12, 6, '{"is":"signal","at":1577836819.1133,"name":"first","key":"016f5e6732a8be35d927b6c12b604ba7","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (12, 7, '{"is":"claim","at":1577836819.131143,"node":"writer/cc588a3768bc","epoch":2}');
INSERT INTO saga.writes VALUES (12, 8, '{"is":"stuck","at":1577836819.1322212,"cause":"code","why":"\"At position 0 the journal holds do, but in its arguments, `name` was ''a'', and is now ''z''. Serve the code that it began with, and give new code a new version=.\""}
{"is":"release","at":1577836819.1334603}');
INSERT INTO saga.writes VALUES (12, 10, '{"is":"claim","at":1577836819.1977696,"node":"writer/0e7ca67080f2","epoch":3}');
INSERT INTO saga.writes VALUES (12, 11, '{"is":"unstuck","at":1577836819.2127004}
{"is":"done","at":1577836819.2129495,"position":"1","result":"\"one\"","signals":["016f5e6732a8be35d927b6c12b604ba7"]}
{"is":"end","at":1577836819.2130642,"state":"done","result":"[\"did a\",\"one\"]"}');
INSERT INTO saga.writes VALUES (13, 6, '{"is":"signal","at":1577836819.2923684,"name":"first","key":"016f5e67335b48eb9005447e9e9e7ca7","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (13, 7, '{"is":"claim","at":1577836819.3090925,"node":"writer/2285cf3a3bc1","epoch":2}');
INSERT INTO saga.writes VALUES (13, 8, '{"is":"stuck","at":1577836819.3101296,"cause":"code","why":"\"At position 0 the journal holds do, but in its arguments, `name` was ''a'', and is now ''z''. Serve the code that it began with, and give new code a new version=.\""}
{"is":"release","at":1577836819.310741}');
INSERT INTO saga.writes VALUES (14, 0, '{"is":"head","at":1577836819.3696215,"name":"deadly","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836819.3696215,"node":"writer/3913bba6498d","epoch":1}
{"is":"entered","at":1577836819.3698068,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (14, 3, '{"is":"claim","at":1577836819.449539,"node":"writer/bceaadd3e199","epoch":2}');
INSERT INTO saga.writes VALUES (14, 4, '{"is":"again","at":1577836819.4610255,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (14, 5, '{"is":"claim","at":1577836819.533396,"node":"writer/b8ad7b604714","epoch":3}');
INSERT INTO saga.writes VALUES (14, 6, '{"is":"again","at":1577836819.5489247,"position":"0","attempt":3}');
INSERT INTO saga.writes VALUES (14, 7, '{"is":"claim","at":1577836819.6121538,"node":"writer/4ece41748d42","epoch":4}');
INSERT INTO saga.writes VALUES (14, 8, '{"is":"stuck","at":1577836819.6232982,"cause":"crashes","why":"\"it lost its node 3 times in a row with no progress. Either a step blocks the event loop for longer than the lease, or the process crashes. A blocked node logs that it lost its lease\""}
{"is":"release","at":1577836819.623395,"wake":1577836822.1249611}');
INSERT INTO saga.writes VALUES (1, 1, '{"length":2,"created":1577836815.734295,"updated":1577836819.692226,"cluster":"16390 7726310179378464598","timeline":"00000001","encrypted":["confides","secret"]}');
INSERT INTO saga.writes VALUES (15, 0, '{"is":"head","at":1577836819.735545,"name":"secret","version":"sealed","args":"!21a6327c:-CRWYJUHkyUvysJ51_8SzMoO3WRcd2sDn3zs40elVwQ7dLYtzEAtOWQciiMxOmbQFOeEhrF1OLurjAwklgg=","format":2}
{"is":"claim","at":1577836819.735545,"node":"writer/82f497c4a292","epoch":1}
{"is":"entered","at":1577836819.7357302,"position":"0","name":"do","args":"!21a6327c:-CRWYJUHkyUvysJ51_8SzMoO3WRcd2sDFWS6i0fxMFXvVfuvz-hGHzR0RNFNy6X-Hmx_7zsb0YM6R3EHlEQ=:1","undo":"undo","undo_args":"!21a6327c:-CRWYJUHkyUvysJ51_8SzMoO3WRcd2sDDDnM4hWfggvqCMqMZ1cvITG9C2E5zCZvs3ojardkN5GU9T5YDEY=:2","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (15, 3, '{"is":"done","at":1577836819.7399263,"position":"0","result":"!21a6327c:XsjGuQL28tV31sTeTjv3zos7GozreDi_R9kf40QeC8GxqS84_xYICm3XAjOpetsT72xw2tleWBP5"}
{"is":"entered","at":1577836819.7399938,"position":"1","name":"receive","args":"!21a6327c:XsjGuQL28tV31sTeTjv3zos7GozreDi_8H31sTb3STM6Q3hLvE4KECIZ:1","undo_args":"!21a6327c:XsjGuQL28tV31sTeTjv3zos7GozreDi_GgzvKZvl0sFxxVGSPRDvkFWP:2","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (15, 5, '{"is":"release","at":1577836819.747773}');
INSERT INTO saga.writes VALUES (16, 0, '{"is":"head","at":1577836819.755662,"name":"confides","version":"sealed","args":"!21a6327c:TgJsHm2alKrNW4LLN_fJL_j4c8HF2llPyxwI1aqmHSLuO-s_GMrcf9snZi7W9y9dF0MY-uc6PFOWPFsYXMI6aZNDCEMciXSXxtTRHMG9TjutCQnSlncu5DnLY1Z18HOzEiFU5zyK3EHrY5xp5pAQrA3CQEoEjQ==","format":2}
{"is":"claim","at":1577836819.755662,"node":"writer/82f497c4a292","epoch":1}
{"is":"entered","at":1577836819.7557924,"position":"0","name":"receive","args":"!21a6327c:TgJsHm2alKrNW4LLN_fJL_j4c8HF2llPeO5lE_w3PqYbSnEf1ar0eB19:1","undo_args":"!21a6327c:TgJsHm2alKrNW4LLN_fJL_j4c8HF2llP_xe6UyfX3ptOSEBwyb8d3Xqv:2","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (16, 3, '{"is":"release","at":1577836819.759865}');
INSERT INTO saga.writes VALUES (25, 4, '{"is":"done","at":1577836819.9634144,"position":"0"}
{"is":"entered","at":1577836819.9634564,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (25, 6, '{"is":"release","at":1577836819.9712229}');
INSERT INTO saga.writes VALUES (39, 3, '{"is":"called","at":1577836821.3157787,"by":"0","id":"child cancelled#0/0","name":"chain","version":"1","args":"\"await:a2f001aeca5f0be33101:a2f001aeca5f0be33101:a2f001aeca5f0be33101\""}');
INSERT INTO saga.writes VALUES (17, 0, '{"is":"head","at":1577836819.7704887,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\"]}","format":2}
{"is":"claim","at":1577836819.7704887,"node":"writer/71f5124da4b5","epoch":1}
{"is":"entered","at":1577836819.77065,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}
{"is":"done","at":1577836819.7708247,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836819.7708867,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}
{"is":"hold","at":1577836819.776127,"held":true}');
INSERT INTO saga.writes VALUES (18, 0, '{"is":"ticked","at":1577836819.8938882,"name":"yearly","schedule":"0 0 1 7 * in UTC","node":"writer/6cef002ff6c5","through":1577836819.8922865}');
INSERT INTO saga.writes VALUES (19, 0, '{"is":"head","at":1577836819.9066195,"name":"drops_a_lock","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836819.9066195,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836819.9067748,"position":"0.0","name":"lock","args":"{\"keys\": [\"ramp\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836819.9067748,"position":"0.0","keys":["f7d9f5a90479d6328a5534fdf3f28a19"]}');
INSERT INTO saga.writes VALUES (20, 1, '{"is":"compacted","at":1577836819.910275,"length":2,"entries":[{"is":"queued","at":0,"key":"f7d9f5a90479d6328a5534fdf3f28a19","saga":"dropped a lock","bid":4,"holds":true}]}');
INSERT INTO saga.writes VALUES (19, 4, '{"is":"done","at":1577836819.9103148,"position":"0.0"}
{"is":"entered","at":1577836819.9104438,"position":"0.1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (19, 6, '{"is":"failed","at":1577836819.911556,"position":"0.1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"unwound","at":1577836819.911556,"position":"0"}
{"is":"entered","at":1577836819.9117315,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (20, 2, '{"is":"left","at":1577836819.9124837,"key":"f7d9f5a90479d6328a5534fdf3f28a19","saga":"dropped a lock","bid":4}');
INSERT INTO saga.writes VALUES (19, 9, '{"is":"release","at":1577836819.9217675}');
INSERT INTO saga.writes VALUES (21, 0, '{"is":"head","at":1577836819.9238017,"name":"takes_turns","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836819.9238017,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836819.923985,"position":"0.0.0","name":"lock","args":"{\"keys\": [\"crane\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836819.923985,"position":"0.0.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"]}
{"is":"bid","at":1577836819.923985,"position":"0.0.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"],"branch":"0.0"}
{"is":"entered","at":1577836819.923985,"position":"0.1.0","name":"lock","args":"{\"keys\": [\"crane\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836819.923985,"position":"0.1.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"]}
{"is":"bid","at":1577836819.923985,"position":"0.1.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"],"branch":"0.1"}');
INSERT INTO saga.writes VALUES (22, 0, '{"is":"queued","at":1577836819.9269736,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on","bid":4}
{"is":"queued","at":1577836819.926994,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on","bid":7}');
INSERT INTO saga.writes VALUES (22, 2, '{"is":"queued","at":1577836819.9279413,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5,"ancestors":["passed a lock on\u00000","passed a lock on"]}
{"is":"queued","at":1577836819.9279683,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.1","bid":8,"ancestors":["passed a lock on\u00000","passed a lock on"]}');
INSERT INTO saga.writes VALUES (21, 8, '{"is":"granted","at":1577836819.9287536,"key":"2c6ac23e4ffdf95f08f369eca6488b58","bids":[4,7]}
{"is":"granted","at":1577836819.9287536,"key":"2c6ac23e4ffdf95f08f369eca6488b58","bids":[5]}
{"is":"done","at":1577836819.9288075,"position":"0.0.0"}
{"is":"entered","at":1577836819.9304981,"position":"0.0.1","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","function":"tests.formats.depot:Depot.do","key_ways":15}');
INSERT INTO saga.writes VALUES (21, 12, '{"is":"done","at":1577836819.9313703,"position":"0.0.1","result":"\"did a\""}
{"is":"passed","at":1577836819.9313703,"branch":"0.0"}');
INSERT INTO saga.writes VALUES (22, 4, '{"is":"left","at":1577836819.9321492,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (21, 14, '{"is":"granted","at":1577836819.9329462,"key":"2c6ac23e4ffdf95f08f369eca6488b58","bids":[8]}
{"is":"done","at":1577836819.9329796,"position":"0.1.0"}
{"is":"entered","at":1577836819.9330502,"position":"0.1.1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (22, 5, '{"is":"left","at":1577836819.9342635,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (21, 17, '{"is":"release","at":1577836819.946855}');
INSERT INTO saga.writes VALUES (23, 0, '{"is":"head","at":1577836819.9553642,"name":"lends","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836819.9553642,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836819.955462,"position":"0","name":"lock","args":"{\"keys\": [\"forklift\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836819.955462,"position":"0","keys":["5d3d318a749ef73cac182950b442b7d1"]}');
INSERT INTO saga.writes VALUES (24, 0, '{"is":"queued","at":1577836819.958377,"key":"5d3d318a749ef73cac182950b442b7d1","saga":"lends","bid":4}');
INSERT INTO saga.writes VALUES (23, 4, '{"is":"done","at":1577836819.9592211,"position":"0"}
{"is":"entered","at":1577836819.9594765,"position":"1.0.0","name":"borrows","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.borrows","child":"await"}
{"is":"entered","at":1577836819.9594765,"position":"1.1.0","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","function":"tests.formats.depot:Depot.do","key_ways":15}');
INSERT INTO saga.writes VALUES (23, 7, '{"is":"called","at":1577836819.9604816,"by":"1.0.0","id":"lends#1.0.0/0","name":"borrows","version":"1","args":"\"await:ce612b0896f7fd5362c9:ce612b0896f7fd5362c9:ce612b0896f7fd5362c9\""}
{"is":"done","at":1577836819.9604914,"position":"1.1.0","result":"\"did a\""}');
INSERT INTO saga.writes VALUES (25, 0, '{"is":"head","at":1577836819.9603627,"name":"borrows","version":"1","args":"{}","format":2,"called_by":"lends#1.0.0","lenders":["lends\u00001.0","lends\u00001","lends"],"under_lock":true,"namespace":"lends"}
{"is":"claim","at":1577836819.9603627,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836819.9612942,"position":"0","name":"lock","args":"{\"keys\": [\"forklift\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836819.9612942,"position":"0","keys":["5d3d318a749ef73cac182950b442b7d1"]}');
INSERT INTO saga.writes VALUES (23, 9, '{"is":"lent","at":1577836819.9620352,"scope":"1.0","keys":["5d3d318a749ef73cac182950b442b7d1"],"is_step":true}');
INSERT INTO saga.writes VALUES (24, 1, '{"is":"queued","at":1577836819.9627297,"key":"5d3d318a749ef73cac182950b442b7d1","saga":"lends#1.0.0/0","bid":4,"ancestors":["lends\u00001.0","lends\u00001","lends"]}');
INSERT INTO saga.writes VALUES (26, 0, '{"is":"head","at":1577836819.9771612,"name":"locks","version":"1","args":"{\"waits\":true}","format":2}
{"is":"claim","at":1577836819.9771612,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836819.9772506,"position":"0","name":"lock","args":"{\"keys\": [\"dock\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836819.9772506,"position":"0","keys":["a864ed013d128c9c908c18a4c1c8e871"]}');
INSERT INTO saga.writes VALUES (27, 0, '{"is":"queued","at":1577836819.980143,"key":"a864ed013d128c9c908c18a4c1c8e871","saga":"holds a lock","bid":4}');
INSERT INTO saga.writes VALUES (26, 4, '{"is":"done","at":1577836819.980963,"position":"0"}
{"is":"entered","at":1577836819.9810061,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (26, 6, '{"is":"release","at":1577836819.9879482}');
INSERT INTO saga.writes VALUES (28, 0, '{"is":"head","at":1577836819.9944527,"name":"locks","version":"1","args":"{\"waits\":false}","format":2}
{"is":"claim","at":1577836819.9944527,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836819.9945414,"position":"0","name":"lock","args":"{\"keys\": [\"dock\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836819.9945414,"position":"0","keys":["a864ed013d128c9c908c18a4c1c8e871"]}');
INSERT INTO saga.writes VALUES (27, 1, '{"is":"queued","at":1577836819.9955173,"key":"a864ed013d128c9c908c18a4c1c8e871","saga":"waits for a lock","bid":4}');
INSERT INTO saga.writes VALUES (26, 7, '{"is":"granted","at":1577836819.9967692,"key":"a864ed013d128c9c908c18a4c1c8e871","bids":[4]}');
INSERT INTO saga.writes VALUES (22, 6, '{"is":"left","at":1577836820.0001345,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (20, 3, '{"is":"left","at":1577836820.0001829,"key":"f7d9f5a90479d6328a5534fdf3f28a19","saga":"dropped a lock","bid":4}');
INSERT INTO saga.writes VALUES (27, 2, '{"is":"told","at":1577836820.0004191,"key":"a864ed013d128c9c908c18a4c1c8e871","saga":"holds a lock","bids":[4]}');
INSERT INTO saga.writes VALUES (22, 7, '{"is":"told","at":1577836820.000432,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.1","bids":[8]}');
INSERT INTO saga.writes VALUES (21, 18, '{"is":"vacated","at":1577836820.0036514,"bids":[5]}');
INSERT INTO saga.writes VALUES (19, 10, '{"is":"vacated","at":1577836820.0036683,"bids":[4]}');
INSERT INTO saga.writes VALUES (22, 8, '{"is":"left","at":1577836820.250864,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (25, 7, '{"is":"awaited","at":1577836820.964428,"by":"lends#1.0.0","wants_report":true}');
INSERT INTO saga.writes VALUES (23, 10, '{"is":"heard","at":1577836820.9644206,"by":"1.0.0","id":"lends#1.0.0/0","state":"running"}');
INSERT INTO saga.writes VALUES (23, 11, '{"is":"release","at":1577836820.978478}');
INSERT INTO saga.writes VALUES (28, 4, '{"is":"release","at":1577836820.9995759}');
INSERT INTO saga.writes VALUES (29, 0, '{"is":"head","at":1577836821.007502,"name":"crosses","version":"1","args":"{\"one\":\"x\",\"other\":\"y\"}","format":2}
{"is":"claim","at":1577836821.007502,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836821.0076149,"position":"0","name":"lock","args":"{\"keys\": [\"x\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836821.0076149,"position":"0","keys":["2d711642b726b04401627ca9fbac32f5"]}');
INSERT INTO saga.writes VALUES (30, 0, '{"is":"queued","at":1577836821.010501,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (29, 4, '{"is":"done","at":1577836821.0112946,"position":"0"}
{"is":"entered","at":1577836821.0113828,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (29, 6, '{"is":"release","at":1577836821.0185184}');
INSERT INTO saga.writes VALUES (31, 0, '{"is":"head","at":1577836821.0254536,"name":"crosses","version":"1","args":"{\"one\":\"y\",\"other\":\"x\"}","format":2}
{"is":"claim","at":1577836821.0254536,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836821.025556,"position":"0","name":"lock","args":"{\"keys\": [\"y\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836821.025556,"position":"0","keys":["a1fce4363854ff888cff4b8e7875d600"]}');
INSERT INTO saga.writes VALUES (32, 0, '{"is":"queued","at":1577836821.0284235,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (31, 4, '{"is":"done","at":1577836821.0292754,"position":"0"}
{"is":"entered","at":1577836821.0293372,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (31, 6, '{"is":"release","at":1577836821.0364156}');
INSERT INTO saga.writes VALUES (29, 7, '{"is":"signal","at":1577836821.044465,"name":"first","key":"016f5e673a331206412f822322652b33","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (31, 7, '{"is":"signal","at":1577836821.0475388,"name":"first","key":"016f5e673a354bbb27ab469be3b1c48b","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (29, 8, '{"is":"claim","at":1577836821.0506644,"node":"writer/6cef002ff6c5","epoch":2}');
INSERT INTO saga.writes VALUES (29, 9, '{"is":"done","at":1577836821.0522747,"position":"1","result":"null","signals":["016f5e673a331206412f822322652b33"]}
{"is":"entered","at":1577836821.0523593,"position":"2","name":"lock","args":"{\"keys\": [\"y\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836821.0523593,"position":"2","keys":["a1fce4363854ff888cff4b8e7875d600"]}');
INSERT INTO saga.writes VALUES (32, 1, '{"is":"queued","at":1577836821.0538516,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"won a deadlock","bid":12}');
INSERT INTO saga.writes VALUES (31, 8, '{"is":"claim","at":1577836821.0561495,"node":"writer/6cef002ff6c5","epoch":2}
{"is":"granted","at":1577836821.0558822,"key":"a1fce4363854ff888cff4b8e7875d600","bids":[4]}');
INSERT INTO saga.writes VALUES (31, 10, '{"is":"done","at":1577836821.057033,"position":"1","result":"null","signals":["016f5e673a354bbb27ab469be3b1c48b"]}
{"is":"entered","at":1577836821.0570912,"position":"2","name":"lock","args":"{\"keys\": [\"x\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836821.0570912,"position":"2","keys":["2d711642b726b04401627ca9fbac32f5"]}');
INSERT INTO saga.writes VALUES (30, 1, '{"is":"queued","at":1577836821.05786,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":13}');
INSERT INTO saga.writes VALUES (29, 12, '{"is":"granted","at":1577836821.0591037,"key":"2d711642b726b04401627ca9fbac32f5","bids":[4]}');
INSERT INTO saga.writes VALUES (30, 2, '{"is":"told","at":1577836821.2503917,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bids":[4]}');
INSERT INTO saga.writes VALUES (32, 2, '{"is":"told","at":1577836821.2504025,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bids":[4]}');
INSERT INTO saga.writes VALUES (31, 13, '{"is":"deadlocked","at":1577836821.2632298,"bid":13,"cycle":["''lost a deadlock''","''won a deadlock''","''lost a deadlock''"]}
{"is":"unwound","at":1577836821.2632694,"position":"2"}
{"is":"failed","at":1577836821.2632694,"position":"2","error":"{\"classes\":[\"builtins:TimeoutError\",\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\",\"args\":[\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\"],\"about\":{}}"}');
INSERT INTO saga.writes VALUES (30, 3, '{"is":"left","at":1577836821.2652621,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":13}');
INSERT INTO saga.writes VALUES (31, 16, '{"is":"abort","at":1577836821.265477,"error":"{\"classes\":[\"builtins:TimeoutError\",\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\",\"args\":[\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\"],\"about\":{},\"near\":[\"builtins:TimeoutError\"]}","where":"lock() (position 2)"}
{"is":"end","at":1577836821.2656531,"state":"failed"}');
INSERT INTO saga.writes VALUES (30, 4, '{"is":"left","at":1577836821.267263,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":13}');
INSERT INTO saga.writes VALUES (32, 3, '{"is":"left","at":1577836821.267263,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (29, 13, '{"is":"granted","at":1577836821.2715087,"key":"a1fce4363854ff888cff4b8e7875d600","bids":[12]}
{"is":"done","at":1577836821.2715535,"position":"2"}
{"is":"end","at":1577836821.2716167,"state":"done","result":"\"y\""}');
INSERT INTO saga.writes VALUES (32, 4, '{"is":"left","at":1577836821.273451,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"won a deadlock","bid":12}');
INSERT INTO saga.writes VALUES (30, 5, '{"is":"left","at":1577836821.273451,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (33, 0, '{"is":"head","at":1577836821.2818499,"name":"adopts","version":"1","args":"{\"names\":[\"refuses\"]}","format":2}
{"is":"claim","at":1577836821.2818499,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836821.282641,"position":"0","name":"chain","args":"{\"names\":[\"refuses\"]}","undo":"undo","undo_args":"{\"name\":\"child\"}","function":"tests.formats.depot:Depot.chain","undo_function":"tests.formats.depot:Depot.undo","child":"await"}');
INSERT INTO saga.writes VALUES (33, 3, '{"is":"called","at":1577836821.2837868,"by":"0","id":"child failed#0/0","name":"chain","version":"1","args":"\"await:cbceb4edb3ee1c1aa71b:cbceb4edb3ee1c1aa71b:cbceb4edb3ee1c1aa71b\""}');
INSERT INTO saga.writes VALUES (34, 0, '{"is":"head","at":1577836821.2837,"name":"chain","version":"1","args":"{\"names\":[\"refuses\"]}","format":2,"called_by":"child failed#0","namespace":"adopts"}
{"is":"claim","at":1577836821.2837,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836821.2853405,"position":"0","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (34, 3, '{"is":"failed","at":1577836821.286202,"position":"0","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836821.286202,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 0)"}
{"is":"end","at":1577836821.2864113,"state":"failed"}');
INSERT INTO saga.writes VALUES (33, 4, '{"is":"heard","at":1577836821.287215,"by":"0","id":"child failed#0/0","state":"failed"}');
INSERT INTO saga.writes VALUES (33, 5, '{"is":"failed","at":1577836821.28821,"position":"0","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"notes\":[\"Saga chain (''child failed#0/0'') failed in step do (position 0). That saga is undone.\"],\"cause\":{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]},\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836821.28821,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"notes\":[\"Saga chain (''child failed#0/0'') failed in step do (position 0). That saga is undone.\"],\"cause\":{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]},\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step chain (position 0)"}
{"is":"end","at":1577836821.2884638,"state":"failed"}');
INSERT INTO saga.writes VALUES (35, 0, '{"is":"head","at":1577836821.291427,"name":"detaches","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836821.291427,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836821.291602,"position":"0","name":"chain","args":"{\"names\":[\"a\"]}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.chain","child":"start"}');
INSERT INTO saga.writes VALUES (35, 3, '{"is":"called","at":1577836821.292986,"by":"0","id":"detached#0/0","name":"chain","version":"1","args":"\"start:76b6ce8cff78a2c7af50:76b6ce8cff78a2c7af50:76b6ce8cff78a2c7af50\"","how":"start"}');
INSERT INTO saga.writes VALUES (36, 0, '{"is":"head","at":1577836821.2929156,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"called_by":"detached#0","detached":true,"namespace":"detaches"}
{"is":"claim","at":1577836821.2929156,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836821.2955914,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (35, 4, '{"is":"done","at":1577836821.2997363,"position":"0","result":"\"detached#0/0\""}
{"is":"end","at":1577836821.2997956,"state":"done","result":"\"detached#0/0\""}');
INSERT INTO saga.writes VALUES (36, 3, '{"is":"done","at":1577836821.299808,"position":"0","result":"\"did a\""}
{"is":"end","at":1577836821.299847,"state":"done","result":"[\"did a\"]"}');
INSERT INTO saga.writes VALUES (37, 0, '{"is":"head","at":1577836821.3071613,"name":"adopts","version":"1","args":"{\"names\":[\"hangs\"]}","format":2,"tags":{"a":"c"}}
{"is":"claim","at":1577836821.3071613,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836821.3073468,"position":"0","name":"chain","args":"{\"names\":[\"hangs\"]}","undo":"undo","undo_args":"{\"name\":\"child\"}","function":"tests.formats.depot:Depot.chain","undo_function":"tests.formats.depot:Depot.undo","child":"await"}');
INSERT INTO saga.writes VALUES (37, 3, '{"is":"called","at":1577836821.308412,"by":"0","id":"child runs#0/0","name":"chain","version":"1","args":"\"await:01ee9b770beb37b5255d:01ee9b770beb37b5255d:01ee9b770beb37b5255d\""}');
INSERT INTO saga.writes VALUES (38, 0, '{"is":"head","at":1577836821.3082988,"name":"chain","version":"1","args":"{\"names\":[\"hangs\"]}","format":2,"called_by":"child runs#0","tags":{"a":"c"},"namespace":"adopts"}
{"is":"claim","at":1577836821.3082988,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836821.3092027,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (39, 0, '{"is":"head","at":1577836821.3141522,"name":"adopts","version":"1","args":"{\"names\":[\"hangs\"]}","format":2}
{"is":"claim","at":1577836821.3141522,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836821.3143363,"position":"0","name":"chain","args":"{\"names\":[\"hangs\"]}","undo":"undo","undo_args":"{\"name\":\"child\"}","function":"tests.formats.depot:Depot.chain","undo_function":"tests.formats.depot:Depot.undo","child":"await"}');
INSERT INTO saga.writes VALUES (40, 0, '{"is":"head","at":1577836821.3157048,"name":"chain","version":"1","args":"{\"names\":[\"hangs\"]}","format":2,"called_by":"child cancelled#0","namespace":"adopts"}
{"is":"claim","at":1577836821.3157048,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836821.319864,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (39, 4, '{"is":"marker","at":1577836821.3286903,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (40, 3, '{"is":"marker","at":1577836821.3320992,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (40, 4, '{"is":"awaited","at":1577836821.3355727,"by":"child cancelled#0","wants_report":true}');
INSERT INTO saga.writes VALUES (39, 5, '{"is":"heard","at":1577836821.3355668,"by":"0","id":"child cancelled#0/0","state":"stopping"}');
INSERT INTO saga.writes VALUES (32, 5, '{"is":"left","at":1577836821.500346,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"won a deadlock","bid":12}');
INSERT INTO saga.writes VALUES (30, 6, '{"is":"left","at":1577836821.500346,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (30, 7, '{"is":"left","at":1577836821.5004244,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":13}');
INSERT INTO saga.writes VALUES (29, 16, '{"is":"vacated","at":1577836821.5052028,"bids":[4,12]}');
INSERT INTO saga.writes VALUES (31, 18, '{"is":"vacated","at":1577836821.506471,"bids":[13]}');
INSERT INTO saga.writes VALUES (32, 6, '{"is":"left","at":1577836821.5071607,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (32, 7, '{"is":"left","at":1577836821.7502933,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (31, 19, '{"is":"vacated","at":1577836821.7538183,"bids":[4]}');
INSERT INTO saga.writes VALUES (40, 5, '{"is":"stopped","at":1577836821.8364315,"position":"0","called":true}
{"is":"abort","at":1577836821.8364315}
{"is":"undoing","at":1577836821.8365705,"position":"0","key_ways":15}');
INSERT INTO saga.writes VALUES (40, 8, '{"is":"undone","at":1577836821.8378754,"position":"0"}
{"is":"end","at":1577836821.8378963,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (39, 6, '{"is":"release","at":1577836821.838752,"wake":1577837121.3355668}');
INSERT INTO saga.writes VALUES (39, 7, '{"is":"heard","at":1577836821.8409867,"by":"0","id":"child cancelled#0/0","state":"cancelled"}');
INSERT INTO saga.writes VALUES (39, 8, '{"is":"claim","at":1577836821.843535,"node":"writer/6cef002ff6c5","epoch":2}');
INSERT INTO saga.writes VALUES (40, 10, '{"is":"reported","at":1577836821.8436387}');
INSERT INTO saga.writes VALUES (39, 9, '{"is":"stopped","at":1577836821.84546,"position":"0","called":true}
{"is":"abort","at":1577836821.84546}
{"is":"end","at":1577836821.8455598,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (41, 0, '{"is":"head","at":1577836821.8495672,"name":"watches","version":"1","args":"{\"saga_id\":\"holds a lock\"}","format":2}
{"is":"claim","at":1577836821.8495672,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836821.8498507,"position":"0","name":"watch","args":"{\"saga_id\":\"holds a lock\"}","undo_args":"{}","function":"tests.formats.depot:Depot.watch"}');
INSERT INTO saga.writes VALUES (41, 3, '{"is":"called","at":1577836821.8508594,"by":"0","id":"holds a lock","name":"","version":"","args":"\"join:8875cbdd4f72295bd734:\"","how":"join"}');
INSERT INTO saga.writes VALUES (26, 8, '{"is":"awaited","at":1577836821.8532212,"by":"stopped watching#0","in_its_place":true}');
INSERT INTO saga.writes VALUES (41, 4, '{"is":"marker","at":1577836821.8592923,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (41, 5, '{"is":"heard","at":1577836821.8602762,"by":"0","id":"holds a lock","state":"left","own":false}');
INSERT INTO saga.writes VALUES (38, 3, '{"is":"awaited","at":1577836822.3101008,"by":"child runs#0","wants_report":true}');
INSERT INTO saga.writes VALUES (37, 4, '{"is":"heard","at":1577836822.3100955,"by":"0","id":"child runs#0/0","state":"running"}');
INSERT INTO saga.writes VALUES (37, 5, '{"is":"release","at":1577836822.3177896}');
INSERT INTO saga.writes VALUES (41, 6, '{"is":"stopped","at":1577836822.3606603,"position":"0","called":true}
{"is":"abort","at":1577836822.3606603}
{"is":"end","at":1577836822.3607936,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (42, 0, '{"is":"head","at":1577836822.3641212,"name":"fickle","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836822.3641212,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836822.3645196,"position":"0","name":"call_a_child_only_once","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.call_a_child_only_once"}');
INSERT INTO saga.writes VALUES (42, 3, '{"is":"called","at":1577836822.3661232,"by":"0","id":"stuck on a child#0/0","name":"chain","version":"1","args":"\"await:9c29d7d696988e3df523:3b5abe228aa666534dc6:3b5abe228aa666534dc6\""}');
INSERT INTO saga.writes VALUES (43, 0, '{"is":"head","at":1577836822.365988,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"called_by":"stuck on a child#0","awaited":true,"settles":true,"namespace":"fickle"}
{"is":"claim","at":1577836822.365988,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836822.3675013,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (43, 3, '{"is":"done","at":1577836822.3682792,"position":"0","result":"\"did a\""}
{"is":"end","at":1577836822.3683672,"state":"done","result":"[\"did a\"]"}');
INSERT INTO saga.writes VALUES (42, 4, '{"is":"heard","at":1577836822.3690968,"by":"0","id":"stuck on a child#0/0","state":"done"}');
INSERT INTO saga.writes VALUES (42, 5, '{"is":"erred","at":1577836822.370054,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839000.5672882}
{"is":"stuck","at":1577836822.370054,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (42, 7, '{"is":"retried","at":1577836822.37396}
{"is":"again","at":1577836822.3739998,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (42, 9, '{"is":"erred","at":1577836822.374923,"position":"0","error":"{\"classes\":[\"saga.errors:DefinitionError\",\"saga.errors:SagaError\",\"builtins:Exception\"],\"message\":\"it returned without calling the saga chain (''stuck on a child#0/0'') as an earlier attempt did, so it may have done that work twice. Have each attempt call the same sagas with the same arguments\",\"args\":[\"it returned without calling the saga chain (''stuck on a child#0/0'') as an earlier attempt did, so it may have done that work twice. Have each attempt call the same sagas with the same arguments\"],\"attributes\":{\"saga_id\":null},\"about\":{\"saga.errors:DefinitionError\":{\"written\":true},\"saga.errors:SagaError\":{\"written\":true}}}"}
{"is":"stuck","at":1577836822.374923,"cause":"child","why":"\"it returned without calling the saga chain (''stuck on a child#0/0'') as an earlier attempt did, so it may have done that work twice. Have each attempt call the same sagas with the same arguments\"","position":"0"}');
INSERT INTO saga.writes VALUES (42, 11, '{"is":"release","at":1577836822.3787262}');
INSERT INTO saga.writes VALUES (65, 3, '{"is":"done","at":1577836823.3330004,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836823.3330543,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (44, 0, '{"is":"head","at":1577836822.3839264,"name":"circles","version":"1","args":"{\"other\":\"stuck in a circle\"}","format":2}
{"is":"claim","at":1577836822.3839264,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836822.3840268,"position":"0","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (44, 3, '{"is":"release","at":1577836822.388929}');
INSERT INTO saga.writes VALUES (45, 0, '{"is":"head","at":1577836822.3927534,"name":"circles","version":"1","args":"{\"other\":\"in a circle\"}","format":2}
{"is":"claim","at":1577836822.3927534,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836822.3928475,"position":"0","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (45, 3, '{"is":"release","at":1577836822.3976824}');
INSERT INTO saga.writes VALUES (44, 4, '{"is":"signal","at":1577836822.401469,"name":"first","key":"016f5e673f80e3d6d759e47f26a44ffd","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (45, 4, '{"is":"signal","at":1577836822.4041255,"name":"first","key":"016f5e673f82c3ff35963de9540edb51","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (44, 5, '{"is":"claim","at":1577836822.406807,"node":"writer/6cef002ff6c5","epoch":2}');
INSERT INTO saga.writes VALUES (44, 6, '{"is":"done","at":1577836822.4080224,"position":"0","result":"null","signals":["016f5e673f80e3d6d759e47f26a44ffd"]}
{"is":"entered","at":1577836822.4081006,"position":"1","name":"watch","args":"{\"saga_id\":\"stuck in a circle\"}","undo_args":"{}","function":"tests.formats.depot:Depot.watch"}');
INSERT INTO saga.writes VALUES (44, 8, '{"is":"called","at":1577836822.4097567,"by":"1","id":"stuck in a circle","name":"","version":"","args":"\"join:ee89f96a9496e4061e96:\"","how":"join"}');
INSERT INTO saga.writes VALUES (45, 5, '{"is":"claim","at":1577836822.4112413,"node":"writer/6cef002ff6c5","epoch":2}
{"is":"awaited","at":1577836822.4112623,"by":"in a circle#1","in_its_place":true}');
INSERT INTO saga.writes VALUES (45, 7, '{"is":"done","at":1577836822.4135082,"position":"0","result":"null","signals":["016f5e673f82c3ff35963de9540edb51"]}
{"is":"entered","at":1577836822.4135792,"position":"1","name":"watch","args":"{\"saga_id\":\"in a circle\"}","undo_args":"{}","function":"tests.formats.depot:Depot.watch"}');
INSERT INTO saga.writes VALUES (45, 9, '{"is":"called","at":1577836822.4151406,"by":"1","id":"in a circle","name":"","version":"","args":"\"join:c6f87a1601dc7584db7c:\"","how":"join"}');
INSERT INTO saga.writes VALUES (44, 9, '{"is":"awaited","at":1577836822.4164636,"by":"stuck in a circle#1","in_its_place":true}');
INSERT INTO saga.writes VALUES (45, 10, '{"is":"stuck","at":1577836822.4207509,"cause":"waiting","why":"\"it would wait for ever: ''stuck in a circle'' waits for ''in a circle'' waits for ''stuck in a circle''. Cancel one\"","position":"1"}');
INSERT INTO saga.writes VALUES (46, 0, '{"is":"head","at":1577836822.4291794,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo hangs\"]}","format":2}
{"is":"claim","at":1577836822.4291794,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836822.4293532,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (46, 3, '{"is":"done","at":1577836822.4306107,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836822.4306788,"position":"1","name":"do","args":"{\"name\":\"undo hangs\"}","undo":"undo","undo_args":"{\"name\":\"undo hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (46, 5, '{"is":"done","at":1577836822.4317873,"position":"1","result":"\"did undo hangs\""}
{"is":"end","at":1577836822.431842,"state":"done","result":"[\"did a\",\"did undo hangs\"]"}');
INSERT INTO saga.writes VALUES (46, 7, '{"is":"reversed","at":1577836822.4405608,"by":"reversed#reversal"}');
INSERT INTO saga.writes VALUES (47, 0, '{"is":"head","at":1577836822.4393678,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo hangs\"]}","format":2}
{"is":"entered","at":1577836822.4293532,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}
{"is":"done","at":1577836822.4306107,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836822.4306788,"position":"1","name":"do","args":"{\"name\":\"undo hangs\"}","undo":"undo","undo_args":"{\"name\":\"undo hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}
{"is":"done","at":1577836822.4317873,"position":"1","result":"\"did undo hangs\""}
{"is":"reversal","at":1577836822.4393678,"of":"reversed","args":"{}"}');
INSERT INTO saga.writes VALUES (47, 6, '{"is":"claim","at":1577836822.4429386,"node":"writer/6cef002ff6c5","epoch":1}');
INSERT INTO saga.writes VALUES (47, 7, '{"is":"undoing","at":1577836822.443885,"position":"1","key_ways":15}');
INSERT INTO saga.writes VALUES (49, 0, '{"is":"carried","at":1577836822.4725077,"length":1,"records":[{"is":"head","at":1577836822.4487536,"name":"rounds","version":"1","args":"{\"left\":2}","format":2},{"is":"claim","at":1577836822.4487536,"node":"writer/6cef002ff6c5","epoch":1},{"is":"entered","at":1577836822.4488668,"position":"0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"},{"is":"published","at":1577836822.4488668,"name":"left","value":"2"},{"is":"done","at":1577836822.4488668,"position":"0"},{"is":"entered","at":1577836822.4496732,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"},{"is":"release","at":1577836822.4570827},{"is":"signal","at":1577836822.465235,"name":"first","key":"mail-1","value":"\"a\""},{"is":"claim","at":1577836822.469013,"node":"writer/6cef002ff6c5","epoch":2},{"is":"done","at":1577836822.4698586,"position":"1","result":"\"a\"","signals":["mail-1"]},{"is":"entered","at":1577836822.4715447,"position":"2","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do","key_ways":15},{"is":"done","at":1577836822.4724166,"position":"2","result":"\"did a\""},{"is":"end","at":1577836822.4725077,"state":"done"}],"round_of":"in round 2"}');
INSERT INTO saga.writes VALUES (48, 13, '{"is":"carried","at":1577836822.4766536,"length":14,"records":[{"is":"head","at":1577836822.4487536,"name":"rounds","version":"1","args":"{\"left\":2}","format":2},{"is":"continued","at":1577836822.4725077,"round":2,"name":"rounds","version":"1","args":"{\"left\":1}"},{"is":"published","at":1577836822.4488668,"name":"left","value":"2"}],"epoch":2,"signal_keys":[["first","mail-1",1577836822.465235]],"passed_over":[]}');
INSERT INTO saga.writes VALUES (48, 14, '{"is":"claim","at":1577836822.48018,"node":"writer/6cef002ff6c5","epoch":3}');
INSERT INTO saga.writes VALUES (50, 0, '{"is":"head","at":1577836822.480999,"name":"rounds","version":"1","args":"{\"left\":2}","format":2}
{"is":"claim","at":1577836822.480999,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836822.4811015,"position":"0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"}
{"is":"published","at":1577836822.4811015,"name":"left","value":"2"}
{"is":"done","at":1577836822.4811015,"position":"0"}');
INSERT INTO saga.writes VALUES (48, 15, '{"is":"entered","at":1577836822.4815102,"position":"2:0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"}
{"is":"published","at":1577836822.4815102,"name":"left","value":"1"}
{"is":"done","at":1577836822.4815102,"position":"2:0"}');
INSERT INTO saga.writes VALUES (50, 5, '{"is":"entered","at":1577836822.4823697,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (48, 18, '{"is":"entered","at":1577836822.4824057,"position":"2:1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (50, 6, '{"is":"release","at":1577836822.4903083}');
INSERT INTO saga.writes VALUES (48, 19, '{"is":"release","at":1577836822.490323}');
INSERT INTO saga.writes VALUES (50, 7, '{"is":"signal","at":1577836822.4981728,"name":"first","key":"016f5e673fe18657f9d8de069f048832","value":"\"hangs\"","drawn":true}');
INSERT INTO saga.writes VALUES (50, 8, '{"is":"claim","at":1577836822.5009854,"node":"writer/6cef002ff6c5","epoch":2}');
INSERT INTO saga.writes VALUES (50, 9, '{"is":"done","at":1577836822.5017915,"position":"1","result":"\"hangs\"","signals":["016f5e673fe18657f9d8de069f048832"]}
{"is":"entered","at":1577836822.501877,"position":"2","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do","key_ways":15}');
INSERT INTO saga.writes VALUES (50, 11, '{"is":"latecancel","at":1577836822.5047421}');
INSERT INTO saga.writes VALUES (51, 0, '{"is":"head","at":1577836822.505513,"name":"races","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836822.505513,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836822.5057454,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}
{"is":"entered","at":1577836822.5057454,"position":"0.1.0","name":"receive","args":"{}","mode":"builtin","signal":"third"}');
INSERT INTO saga.writes VALUES (51, 4, '{"is":"done","at":1577836822.5069406,"position":"0.0.0","result":"\"did a\""}
{"is":"entered","at":1577836822.506998,"position":"0.0.1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (51, 6, '{"is":"release","at":1577836822.5144427}');
INSERT INTO saga.writes VALUES (51, 7, '{"is":"signal","at":1577836822.5221963,"name":"first","key":"016f5e673ff913afc996240c8dda1026","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (51, 8, '{"is":"claim","at":1577836822.5259216,"node":"writer/6cef002ff6c5","epoch":2}');
INSERT INTO saga.writes VALUES (51, 9, '{"is":"done","at":1577836822.5269177,"position":"0.0.1","result":"\"one\"","signals":["016f5e673ff913afc996240c8dda1026"]}');
INSERT INTO saga.writes VALUES (51, 10, '{"is":"entered","at":1577836822.5278468,"position":"0.0.2","name":"receive","args":"{}","mode":"builtin","signal":"second"}');
INSERT INTO saga.writes VALUES (51, 11, '{"is":"release","at":1577836822.5397549}');
INSERT INTO saga.writes VALUES (52, 0, '{"is":"head","at":1577836822.5447838,"name":"races","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836822.5447838,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836822.5450063,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}
{"is":"entered","at":1577836822.5450063,"position":"0.1.0","name":"receive","args":"{}","mode":"builtin","signal":"third"}');
INSERT INTO saga.writes VALUES (52, 4, '{"is":"done","at":1577836822.5460045,"position":"0.0.0","result":"\"did a\""}
{"is":"entered","at":1577836822.5460587,"position":"0.0.1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (52, 6, '{"is":"release","at":1577836822.553536}');
INSERT INTO saga.writes VALUES (52, 7, '{"is":"signal","at":1577836822.5614352,"name":"first","key":"016f5e67402010d99dfa24efddc65535","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (52, 8, '{"is":"claim","at":1577836822.5652525,"node":"writer/6cef002ff6c5","epoch":2}');
INSERT INTO saga.writes VALUES (52, 9, '{"is":"done","at":1577836822.5663397,"position":"0.0.1","result":"\"one\"","signals":["016f5e67402010d99dfa24efddc65535"]}');
INSERT INTO saga.writes VALUES (52, 10, '{"is":"entered","at":1577836822.5672023,"position":"0.0.2","name":"receive","args":"{}","mode":"builtin","signal":"second"}');
INSERT INTO saga.writes VALUES (52, 11, '{"is":"release","at":1577836822.5792208}');
INSERT INTO saga.writes VALUES (52, 12, '{"is":"signal","at":1577836822.584362,"name":"third","key":"016f5e674037c48b4d4bd0bed33f0ebd","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (52, 13, '{"is":"claim","at":1577836822.588214,"node":"writer/6cef002ff6c5","epoch":3}');
INSERT INTO saga.writes VALUES (52, 14, '{"is":"done","at":1577836822.5894048,"position":"0.1.0","result":"null","signals":["016f5e674037c48b4d4bd0bed33f0ebd"]}');
INSERT INTO saga.writes VALUES (52, 15, '{"is":"stopped","at":1577836822.5901077,"position":"0.0.2"}
{"is":"undoing","at":1577836822.5902681,"position":"0.0.0","key_ways":15}');
INSERT INTO saga.writes VALUES (52, 17, '{"is":"undone","at":1577836822.5910084,"position":"0.0.0"}
{"is":"unwound","at":1577836822.5910084,"position":"0.0"}
{"is":"entered","at":1577836822.5910482,"position":"0","name":"first","mode":"builtin"}
{"is":"unread","at":1577836822.5910482,"position":"0.0.1"}
{"is":"done","at":1577836822.5910482,"position":"0","result":"1"}');
INSERT INTO saga.writes VALUES (52, 22, '{"is":"entered","at":1577836822.591927,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"fourth"}');
INSERT INTO saga.writes VALUES (52, 23, '{"is":"release","at":1577836822.6176853}');
INSERT INTO saga.writes VALUES (53, 0, '{"is":"head","at":1577836822.6259682,"name":"paced","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836822.6259682,"node":"writer/6cef002ff6c5","epoch":1}');
INSERT INTO saga.writes VALUES (54, 0, '{"is":"paced","at":1577836822.6303828,"count":1,"until":1577836823.6303828}');
INSERT INTO saga.writes VALUES (53, 2, '{"is":"entered","at":1577836822.6311479,"position":"0","name":"do_daily","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.do_daily","key_ways":15}');
INSERT INTO saga.writes VALUES (53, 3, '{"is":"done","at":1577836822.631939,"position":"0","result":"null"}');
INSERT INTO saga.writes VALUES (54, 1, '{"is":"paced","at":1577836822.632688,"count":1,"line":1578009624.6303828}');
INSERT INTO saga.writes VALUES (53, 4, '{"is":"booked","at":1577836822.633363,"position":"1","name":"do_daily","until":1577923223.6303828,"ledger":"$saga/rates/8bd30c3e44df7e5610da10921f5f62a7","gap":86400.0}');
INSERT INTO saga.writes VALUES (65, 5, '{"is":"release","at":1577836823.3396397}');
INSERT INTO saga.writes VALUES (55, 0, '{"is":"head","at":1577836822.6370993,"name":"hurried","version":"1","args":"{\"seconds\":0.5}","format":2}
{"is":"claim","at":1577836822.6370993,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"deadline","at":1577836822.6371498,"position":"0","due":1577836823.1371498}
{"is":"entered","at":1577836822.6373277,"position":"0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (55, 4, '{"is":"done","at":1577836822.6386538,"position":"0.0","result":"\"did a\""}
{"is":"entered","at":1577836822.6387084,"position":"0.1","name":"sleep","args":"{}","mode":"builtin","wake":1578009622.6387084}');
INSERT INTO saga.writes VALUES (53, 5, '{"is":"release","at":1577836822.6395667,"wake":1577923223.6303828}');
INSERT INTO saga.writes VALUES (55, 6, '{"is":"expired","at":1577836823.1377568,"position":"0"}
{"is":"stopped","at":1577836823.1377568,"position":"0.1"}
{"is":"undoing","at":1577836823.137995,"position":"0.0","key_ways":15}');
INSERT INTO saga.writes VALUES (55, 9, '{"is":"undone","at":1577836823.139981,"position":"0.0"}
{"is":"unwound","at":1577836823.139981,"position":"0"}
{"is":"end","at":1577836823.1400592,"state":"done","result":"\"too long\""}');
INSERT INTO saga.writes VALUES (56, 0, '{"is":"head","at":1577836823.1465461,"name":"hurried","version":"1","args":"{\"seconds\":86400}","format":2}
{"is":"claim","at":1577836823.1465461,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"deadline","at":1577836823.14661,"position":"0","due":1577923223.14661}
{"is":"entered","at":1577836823.1468098,"position":"0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (56, 4, '{"is":"done","at":1577836823.1484005,"position":"0.0","result":"\"did a\""}
{"is":"entered","at":1577836823.1484644,"position":"0.1","name":"sleep","args":"{}","mode":"builtin","wake":1578009623.1484644}');
INSERT INTO saga.writes VALUES (56, 6, '{"is":"release","at":1577836823.1558967,"wake":1577923223.14661}');
INSERT INTO saga.writes VALUES (57, 0, '{"is":"head","at":1577836823.162695,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"starts":1577923200.0}');
INSERT INTO saga.writes VALUES (58, 0, '{"is":"head","at":1577836823.1656418,"name":"packs","version":"1","args":"{\"crate\":{\"at\":{\"$tuple\":[1,2],\"$fields\":\"x y\",\"$class\":\"Point\"},\"path\":{\"$serialized\":\"/a\",\"$class\":\"PurePosixPath\"},\"recent\":{\"$value\":[1],\"$with\":null,\"$class\":\"deque\"},\"$hidden\":{\"_opened\":true},\"$extra\":{\"colour\":\"red\"},\"$class\":\"Crate\"}}","format":2}
{"is":"claim","at":1577836823.1656418,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836823.1672263,"position":"0","name":"stamp","args":"{\"label\":{\"id\":{\"$uuid\":\"2ca8bdbb-4d3a-416f-8fad-47d6967c1c13\"},\"$class\":\"Label\"},\"resources\":[{\"$resource\":\"type\"}],\"password\":\"**********\",\"$derived\":{\"name\":\"5d8d2fe826efcb2a\"},\"$defaults\":{\"copies\":2}}","undo":"<lambda>","undo_args":"{\"$closure\":{\"name\":\"5d8d2fe826efcb2a\"},\"$literals\":{\"0\":[\"1\"]}}","function":"tests.formats.depot:stamp","undo_function":"tests.formats.depot:Depot.packs.<locals>.<lambda>(undo name self)"}');
INSERT INTO saga.writes VALUES (58, 3, '{"is":"done","at":1577836823.1689074,"position":"0","result":"null"}
{"is":"entered","at":1577836823.1694143,"position":"1","name":"decline_for_a_reason","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.decline_for_a_reason"}');
INSERT INTO saga.writes VALUES (58, 5, '{"is":"failed","at":1577836823.1714828,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"no\",\"args\":[\"no\"],\"attributes\":{\"reason\":{\"$error\":{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 5\",\"args\":[\"declined: 5\"],\"attributes\":{\"code\":5,\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"tests.formats.shop:Size\"}}}}},\"about\":{\"saga.errors:Refused\":{\"written\":true},\"tests.formats.shop:Declined\":{\"written\":true},\"tests.formats.shop:Size\":{\"written\":true,\"bases\":[\"enum:Enum\"]}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"entered","at":1577836823.172051,"position":"2","name":"pack","args":"{\"crate\":{\"at\":{\"$tuple\":[1,2],\"$fields\":\"x y\",\"$class\":\"Point\"},\"path\":{\"$serialized\":\"/a\",\"$class\":\"PurePosixPath\"},\"recent\":{\"$value\":[1],\"$with\":null,\"$class\":\"deque\"},\"$hidden\":{\"_opened\":true},\"$extra\":{\"colour\":\"red\"},\"$class\":\"Crate\"}}","undo_args":"{}","function":"tests.formats.depot:Depot.pack"}');
INSERT INTO saga.writes VALUES (58, 7, '{"is":"done","at":1577836823.1731315,"position":"2","result":"{\"at\":{\"$tuple\":[1,2],\"$fields\":\"x y\",\"$class\":\"Point\"},\"path\":{\"$serialized\":\"/a\",\"$class\":\"PurePosixPath\"},\"recent\":{\"$value\":[1],\"$with\":null,\"$class\":\"deque\"},\"$hidden\":{\"_opened\":true},\"$extra\":{\"colour\":\"red\"},\"$class\":\"Crate\"}"}
{"is":"entered","at":1577836823.1732557,"position":"3","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (58, 9, '{"is":"release","at":1577836823.183614}');
INSERT INTO saga.writes VALUES (59, 0, '{"is":"head","at":1577836823.1925278,"name":"rounds","version":"1","args":"{\"left\":0}","format":2}
{"is":"claim","at":1577836823.1925278,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836823.1926675,"position":"0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"}
{"is":"published","at":1577836823.1926675,"name":"left","value":"0"}
{"is":"done","at":1577836823.1926675,"position":"0"}');
INSERT INTO saga.writes VALUES (59, 5, '{"is":"entered","at":1577836823.1935542,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (59, 6, '{"is":"release","at":1577836823.2011664}');
INSERT INTO saga.writes VALUES (59, 7, '{"is":"pause","at":1577836823.2090964,"paused":true}');
INSERT INTO saga.writes VALUES (59, 8, '{"is":"signal","at":1577836823.2119737,"name":"first","key":"016f5e6742a905f63b345e027729f0a2","value":"\"a\"","drawn":true}');
INSERT INTO saga.writes VALUES (59, 9, '{"is":"claim","at":1577836823.216194,"node":"writer/6cef002ff6c5","epoch":2}');
INSERT INTO saga.writes VALUES (59, 10, '{"is":"done","at":1577836823.2170923,"position":"1","result":"\"a\"","signals":["016f5e6742a905f63b345e027729f0a2"]}');
INSERT INTO saga.writes VALUES (59, 11, '{"is":"withheld","at":1577836823.2299483,"position":"2","name":"do","value":"{\"is\":\"entered\",\"at\":1577836823.2299483,\"position\":\"2\",\"name\":\"do\",\"args\":\"{\\\"name\\\":\\\"a\\\"}\",\"undo_args\":\"{}\",\"mode\":\"pivot\",\"function\":\"tests.formats.depot:Depot.do\",\"key_ways\":15}","pivot":true}
{"is":"release","at":1577836823.2299483}');
INSERT INTO saga.writes VALUES (60, 0, '{"is":"head","at":1577836823.2343616,"name":"unkeyed","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836823.2343616,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836823.234777,"position":"0","name":"post_with_no_key","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.post_with_no_key","key_ways":1}');
INSERT INTO saga.writes VALUES (66, 0, '{"is":"head","at":1577836823.3477714,"name":"waits","version":"1","args":"{}","deadline":4731436823.347772,"format":2,"own_deadline":true}
{"is":"claim","at":1577836823.3477714,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836823.347925,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (60, 3, '{"is":"erred","at":1577836823.2369983,"position":"0","error":"{\"classes\":[\"saga.errors:DefinitionError\",\"saga.errors:SagaError\",\"builtins:Exception\"],\"message\":\"POST shop.test/ carried no key, so its outcome is unknown and a repeat would act again. Give the client event_hooks={\\\"request\\\": [send_key]}, or put request_key() where the API takes its key. If the request only reads, send it with extensions=READ_ONLY.\",\"args\":[\"POST shop.test/ carried no key, so its outcome is unknown and a repeat would act again. Give the client event_hooks={\\\"request\\\": [send_key]}, or put request_key() where the API takes its key. If the request only reads, send it with extensions=READ_ONLY.\"],\"attributes\":{\"saga_id\":null},\"about\":{\"saga.errors:DefinitionError\":{\"written\":true},\"saga.errors:SagaError\":{\"written\":true}}}","until":1577836823.3016832,"unsent":true}
{"is":"stuck","at":1577836823.2369983,"cause":"unkeyed","why":"\"DefinitionError: POST shop.test/ carried no key, so its outcome is unknown and a repeat would act again. Give the client event_hooks={\\\"request\\\": [send_key]}, or put request_key() where the API takes its key. If the request only reads, send it with extensions=READ_ONLY.\"","position":"0"}');
INSERT INTO saga.writes VALUES (60, 5, '{"is":"release","at":1577836823.2443252}');
INSERT INTO saga.writes VALUES (60, 6, '{"is":"resolve","at":1577836823.2456245,"answer":"result","position":"0","result":"[\"no\",\"text\"]"}');
INSERT INTO saga.writes VALUES (60, 7, '{"is":"claim","at":1577836823.252226,"node":"writer/6cef002ff6c5","epoch":2}');
INSERT INTO saga.writes VALUES (60, 8, '{"is":"stuck","at":1577836823.2531087,"cause":"misfit","why":"\"The result that was given by hand does not fit, and was dropped. The result of Depot.post_with_no_key: Input should be a valid string. The expected shape is text\"","position":"0"}');
INSERT INTO saga.writes VALUES (61, 0, '{"is":"head","at":1577836823.2577164,"name":"acts","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836823.2577164,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836823.2597082,"position":"0","name":"act_and_fail","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.act_and_fail","key_ways":15}');
INSERT INTO saga.writes VALUES (61, 3, '{"is":"erred","at":1577836823.2620275,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839229.0357444}
{"is":"stuck","at":1577836823.2620275,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}
{"is":"acted","at":1577836823.2620275,"position":"0"}');
INSERT INTO saga.writes VALUES (60, 9, '{"is":"release","at":1577836823.2647245}');
INSERT INTO saga.writes VALUES (62, 0, '{"is":"head","at":1577836823.2708435,"name":"keeps_a_change","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836823.2708435,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836823.272317,"position":"0","name":"mark","args":"{\"parcel\":{\"state\":\"new\"}}","undo":"unmark","undo_args":"{\"parcel\":{\"state\":\"new\"}}","function":"tests.formats.depot:Depot.mark","undo_function":"tests.formats.depot:Depot.unmark"}');
INSERT INTO saga.writes VALUES (62, 3, '{"is":"erred","at":1577836823.274116,"position":"0","error":"{\"classes\":[\"saga.dsl.stale:LostOnTheUndo\",\"saga.errors:DefinitionError\",\"saga.errors:SagaError\",\"builtins:Exception\"],\"message\":\"Depot.mark sets `parcel.state` in its own copy, which its undo reads and would never see. Have the step return the data. To use the step''s result, write `.settle().undo(lambda result: ...)`.\",\"args\":[\"Depot.mark sets `parcel.state` in its own copy, which its undo reads and would never see. Have the step return the data. To use the step''s result, write `.settle().undo(lambda result: ...)`.\"],\"attributes\":{\"saga_id\":null},\"about\":{\"saga.dsl.stale:LostOnTheUndo\":{\"written\":true},\"saga.errors:DefinitionError\":{\"written\":true},\"saga.errors:SagaError\":{\"written\":true}}}","until":1577836823.3529015,"unsent":true}
{"is":"stuck","at":1577836823.274116,"cause":"copy","why":"\"LostOnTheUndo: Depot.mark sets `parcel.state` in its own copy, which its undo reads and would never see. Have the step return the data. To use the step''s result, write `.settle().undo(lambda result: ...)`.\"","position":"0"}');
INSERT INTO saga.writes VALUES (62, 5, '{"is":"release","at":1577836823.2810946}');
INSERT INTO saga.writes VALUES (63, 0, '{"is":"head","at":1577836823.2823772,"name":"slow","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836823.2823772,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836823.2828562,"position":"0","name":"answer_late","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.answer_late"}');
INSERT INTO saga.writes VALUES (63, 3, '{"is":"erred","at":1577836823.284259,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839666.416121,"unsent":true}
{"is":"stuck","at":1577836823.284259,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (63, 5, '{"is":"retried","at":1577836823.2920065}
{"is":"again","at":1577836823.2920463,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (63, 7, '{"is":"resolve","at":1577836823.298046,"answer":"refused","position":"0"}');
INSERT INTO saga.writes VALUES (63, 8, '{"is":"late","at":1577836823.300734,"position":"0","result":"\"late\""}
{"is":"stuck","at":1577836823.3007507,"cause":"disputed","why":"\"it was resolved as refused, but an attempt that was in flight then returned, and no undo can take that back. Retry it to go on with that result, or take its effect back by hand and resolve it as refused with a new note\"","position":"0"}');
INSERT INTO saga.writes VALUES (64, 0, '{"is":"head","at":1577836823.308813,"name":"naps","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836823.308813,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836823.3089335,"position":"0","name":"now","args":"{}","mode":"builtin"}');
INSERT INTO saga.writes VALUES (64, 3, '{"is":"done","at":1577836823.309796,"position":"0"}
{"is":"entered","at":1577836823.3098524,"position":"1","name":"new_id","args":"{}","mode":"builtin"}');
INSERT INTO saga.writes VALUES (64, 5, '{"is":"done","at":1577836823.3114457,"position":"1","result":"\"880e49d4-536b-4238-89f1-3523540f865c\""}
{"is":"entered","at":1577836823.3115778,"position":"2","name":"do","args":"{\"name\":\"880e49d4-536b-4238-89f1-3523540f865c\"}","undo":"undo","undo_args":"{\"name\":\"880e49d4-536b-4238-89f1-3523540f865c\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (63, 10, '{"is":"release","at":1577836823.312346}');
INSERT INTO saga.writes VALUES (64, 7, '{"is":"done","at":1577836823.312845,"position":"2","result":"\"did 880e49d4-536b-4238-89f1-3523540f865c\""}
{"is":"entered","at":1577836823.3128965,"position":"3","name":"sleep","args":"{}","mode":"builtin","wake":1577923223.3128965}');
INSERT INTO saga.writes VALUES (64, 9, '{"is":"release","at":1577836823.3231626,"wake":1577923223.3128965}');
INSERT INTO saga.writes VALUES (65, 0, '{"is":"head","at":1577836823.3316913,"name":"waits","version":"1","args":"{}","deadline":1577923223.3316913,"format":2,"own_deadline":true}
{"is":"claim","at":1577836823.3316913,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836823.3318517,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (66, 3, '{"is":"done","at":1577836823.3492854,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836823.3493392,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (66, 5, '{"is":"release","at":1577836823.3562894}');
INSERT INTO saga.writes VALUES (66, 6, '{"is":"signal","at":1577836823.364833,"name":"first","key":"mail-1","value":"\"one\""}');
INSERT INTO saga.writes VALUES (66, 7, '{"is":"claim","at":1577836823.3687682,"node":"writer/6cef002ff6c5","epoch":2}');
INSERT INTO saga.writes VALUES (66, 8, '{"is":"done","at":1577836823.3697035,"position":"1","result":"\"one\"","signals":["mail-1"]}
{"is":"entered","at":1577836823.3697758,"position":"2","name":"receive","args":"{}","mode":"builtin","signal":"second"}');
INSERT INTO saga.writes VALUES (66, 10, '{"is":"release","at":1577836823.3808026}');
INSERT INTO saga.writes VALUES (67, 0, '{"is":"head","at":1577836823.3880088,"name":"waits","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836823.3880088,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836823.3881795,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (67, 3, '{"is":"done","at":1577836823.3896337,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836823.38969,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (67, 5, '{"is":"release","at":1577836823.3961895}');
INSERT INTO saga.writes VALUES (67, 6, '{"is":"signal","at":1577836823.405,"name":"first","key":"016f5e67436cf7afcc3f9b5e9bf37e57","value":"[\"no\",\"text\"]","drawn":true}');
INSERT INTO saga.writes VALUES (67, 7, '{"is":"claim","at":1577836823.4089186,"node":"writer/6cef002ff6c5","epoch":2}');
INSERT INTO saga.writes VALUES (67, 8, '{"is":"stuck","at":1577836823.4099452,"cause":"signal","why":"\"The signal ''first'' cannot be loaded: it does not fit str (string_type). Send a value of the expected type. It waits for one that fits.\"","position":"1"}');
INSERT INTO saga.writes VALUES (68, 0, '{"is":"head","at":1577836823.414681,"name":"posts","version":"1","args":"{\"parcel\":{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}}","format":2}
{"is":"claim","at":1577836823.414681,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836823.4157908,"position":"0","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (68, 3, '{"is":"done","at":1577836823.4180317,"position":"0","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836823.419329,"position":"1","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (67, 9, '{"is":"release","at":1577836823.4201903}');
INSERT INTO saga.writes VALUES (68, 5, '{"is":"done","at":1577836823.4219525,"position":"1","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836823.421996,"position":"2","name":"receive","args":"{}","mode":"builtin","signal":"parcel"}');
INSERT INTO saga.writes VALUES (68, 7, '{"is":"release","at":1577836823.4310813}');
INSERT INTO saga.writes VALUES (71, 5, '{"is":"done","at":1577836823.5185332,"position":"1","result":"\"did pivot\""}
{"is":"entered","at":1577836823.5201986,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do","key_ways":15}');
INSERT INTO saga.writes VALUES (72, 5, '{"is":"erred","at":1577836823.5367174,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839936.9591587}
{"is":"stuck","at":1577836823.5367174,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (68, 8, '{"is":"signal","at":1577836823.4360728,"name":"parcel","key":"016f5e67438a17e6102cc97108915e80","value":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","drawn":true}');
INSERT INTO saga.writes VALUES (68, 9, '{"is":"claim","at":1577836823.4407663,"node":"writer/6cef002ff6c5","epoch":2}');
INSERT INTO saga.writes VALUES (68, 10, '{"is":"done","at":1577836823.4430583,"position":"2","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","signals":["016f5e67438a17e6102cc97108915e80"]}
{"is":"entered","at":1577836823.4439356,"position":"3","name":"receive","args":"{}","mode":"builtin","signal":"send"}');
INSERT INTO saga.writes VALUES (68, 12, '{"is":"release","at":1577836823.4573526}');
INSERT INTO saga.writes VALUES (69, 0, '{"is":"head","at":1577836823.4605417,"name":"posts","version":"1","args":"{\"parcel\":{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}}","format":2}
{"is":"claim","at":1577836823.4605417,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836823.461084,"position":"0","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (69, 3, '{"is":"done","at":1577836823.4629397,"position":"0","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836823.4634562,"position":"1","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (71, 7, '{"is":"failed","at":1577836823.5210955,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"stuck","at":1577836823.5210955,"cause":"body","why":"\"the pivot has passed, so nothing can be undone, but the body asks for an end by Refused: sold out, which came from step do (position 2). Deploy code that goes on from there, or resolve it.\""}
{"is":"release","at":1577836823.5213244}');
INSERT INTO saga.writes VALUES (72, 0, '{"is":"head","at":1577836823.525237,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836823.525237,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836823.529671,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (72, 3, '{"is":"done","at":1577836823.5309877,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836823.535343,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (69, 5, '{"is":"done","at":1577836823.4655306,"position":"1","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836823.4655688,"position":"2","name":"receive","args":"{}","mode":"builtin","signal":"parcel"}');
INSERT INTO saga.writes VALUES (69, 7, '{"is":"release","at":1577836823.474172}');
INSERT INTO saga.writes VALUES (69, 8, '{"is":"signal","at":1577836823.4803796,"name":"parcel","key":"016f5e6743b6e42c7129809b3c7f07d0","value":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","drawn":true}');
INSERT INTO saga.writes VALUES (69, 9, '{"is":"claim","at":1577836823.485107,"node":"writer/6cef002ff6c5","epoch":2}');
INSERT INTO saga.writes VALUES (69, 10, '{"is":"done","at":1577836823.4875553,"position":"2","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","signals":["016f5e6743b6e42c7129809b3c7f07d0"]}
{"is":"entered","at":1577836823.488341,"position":"3","name":"receive","args":"{}","mode":"builtin","signal":"send"}');
INSERT INTO saga.writes VALUES (69, 12, '{"is":"release","at":1577836823.5026114}');
INSERT INTO saga.writes VALUES (70, 0, '{"is":"head","at":1577836823.5067022,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo fails\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836823.5067022,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836823.5068648,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (70, 3, '{"is":"done","at":1577836823.5082333,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836823.50833,"position":"1","name":"do","args":"{\"name\":\"undo fails\"}","undo":"undo","undo_args":"{\"name\":\"undo fails\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (70, 5, '{"is":"done","at":1577836823.5095806,"position":"1","result":"\"did undo fails\""}
{"is":"entered","at":1577836823.5096495,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (70, 7, '{"is":"failed","at":1577836823.510514,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836823.510514,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 2)"}
{"is":"undoing","at":1577836823.5107152,"position":"1","key_ways":15}');
INSERT INTO saga.writes VALUES (70, 10, '{"is":"erred","at":1577836823.5116136,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577840022.3320155}
{"is":"stuck","at":1577836823.5116136,"cause":"undo","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (71, 0, '{"is":"head","at":1577836823.5158944,"name":"pivots","version":"1","args":"{\"last\":\"refuses\"}","format":2}
{"is":"claim","at":1577836823.5158944,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836823.5160122,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (71, 3, '{"is":"done","at":1577836823.5173085,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836823.517369,"position":"1","name":"do","args":"{\"name\":\"pivot\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do","key_ways":15}');
INSERT INTO saga.writes VALUES (72, 7, '{"is":"retried","at":1577836823.5429387}
{"is":"again","at":1577836823.542974,"position":"1","attempt":2}');
INSERT INTO saga.writes VALUES (72, 9, '{"is":"erred","at":1577836823.5445025,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839132.8607335}');
INSERT INTO saga.writes VALUES (73, 0, '{"is":"head","at":1577836823.5456579,"name":"forgotten","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836823.5456579,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836823.5460382,"position":"0","name":"do_with_short_memory","args":"{\"name\":\"fails\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do_with_short_memory"}');
INSERT INTO saga.writes VALUES (73, 3, '{"is":"erred","at":1577836823.5480025,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577836824.0460382}
{"is":"stuck","at":1577836823.5480025,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (73, 5, '{"is":"stuck","at":1577836824.0465803,"cause":"expired","why":"\"the outcome of do_with_short_memory has been unknown for longer than its key_ttl, so its service may have forgotten the key, and would act twice on a repeat. Its last error was OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (74, 0, '{"is":"head","at":1577836824.0515127,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\",\"c\"]}","format":2}
{"is":"claim","at":1577836824.0515127,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836824.0516963,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (74, 3, '{"is":"done","at":1577836824.0527918,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836824.0528731,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (73, 6, '{"is":"release","at":1577836824.0547965}');
INSERT INTO saga.writes VALUES (75, 0, '{"is":"head","at":1577836824.058785,"name":"branches","version":"1","args":"{\"last\":\"hangs\"}","format":2}
{"is":"claim","at":1577836824.058785,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836824.0591257,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}
{"is":"entered","at":1577836824.0591257,"position":"0.1.0.0","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}
{"is":"entered","at":1577836824.0591257,"position":"0.2.0","name":"sleep","args":"{}","mode":"builtin","wake":1577923224.0591257}');
INSERT INTO saga.writes VALUES (75, 5, '{"is":"done","at":1577836824.060156,"position":"0.0.0","result":"\"did a\""}
{"is":"done","at":1577836824.060156,"position":"0.1.0.0","result":"\"did b\""}
{"is":"entered","at":1577836824.0602946,"position":"0.0.1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (76, 0, '{"is":"head","at":1577836824.0661469,"name":"pivots","version":"1","args":"{\"last\":\"hangs\"}","format":2}
{"is":"claim","at":1577836824.0661469,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836824.0663002,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (76, 3, '{"is":"done","at":1577836824.0672102,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836824.0672896,"position":"1","name":"do","args":"{\"name\":\"pivot\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do","key_ways":15}');
INSERT INTO saga.writes VALUES (76, 5, '{"is":"done","at":1577836824.0680647,"position":"1","result":"\"did pivot\""}
{"is":"entered","at":1577836824.068115,"position":"2","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do","key_ways":15}');
INSERT INTO saga.writes VALUES (77, 0, '{"is":"head","at":1577836824.072973,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo hangs\",\"c\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836824.072973,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836824.073355,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (77, 3, '{"is":"done","at":1577836824.0741727,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836824.0742323,"position":"1","name":"do","args":"{\"name\":\"undo hangs\"}","undo":"undo","undo_args":"{\"name\":\"undo hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (77, 5, '{"is":"done","at":1577836824.0749862,"position":"1","result":"\"did undo hangs\""}
{"is":"entered","at":1577836824.0750446,"position":"2","name":"do","args":"{\"name\":\"c\"}","undo":"undo","undo_args":"{\"name\":\"c\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (77, 7, '{"is":"done","at":1577836824.0758014,"position":"2","result":"\"did c\""}
{"is":"entered","at":1577836824.0758576,"position":"3","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (77, 9, '{"is":"failed","at":1577836824.0767267,"position":"3","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836824.0767267,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 3)"}
{"is":"undoing","at":1577836824.0769317,"position":"2","key_ways":15}');
INSERT INTO saga.writes VALUES (77, 12, '{"is":"undone","at":1577836824.0776875,"position":"2"}
{"is":"undoing","at":1577836824.0777075,"position":"1","key_ways":15}');
INSERT INTO saga.writes VALUES (78, 0, '{"is":"head","at":1577836824.079554,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\"]}","format":2}
{"is":"claim","at":1577836824.079554,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836824.0796824,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (78, 3, '{"is":"done","at":1577836824.0804596,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836824.080518,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (79, 0, '{"is":"head","at":1577836824.086331,"name":"recovers","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836824.086331,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836824.0865061,"position":"0","name":"do","args":"{\"name\":\"declines\"}","undo":"undo","undo_args":"{\"name\":\"it\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (79, 3, '{"is":"erred","at":1577836824.0877104,"position":"0","error":"{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 51\",\"args\":[\"declined: 51\"],\"attributes\":{\"code\":51,\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"tests.formats.shop:Size\"}},\"about\":{\"tests.formats.shop:Declined\":{\"written\":true},\"tests.formats.shop:Size\":{\"written\":true,\"bases\":[\"enum:Enum\"]}}}","until":1577836824.0877104}
{"is":"again","at":1577836824.0877469,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (79, 5, '{"is":"failed","at":1577836824.0886946,"position":"0","error":"{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 51\",\"args\":[\"declined: 51\"],\"attributes\":{\"code\":51,\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"tests.formats.shop:Size\"}},\"about\":{\"tests.formats.shop:Declined\":{\"written\":true},\"tests.formats.shop:Size\":{\"written\":true,\"bases\":[\"enum:Enum\"]}}}"}
{"is":"undoing","at":1577836824.0888488,"position":"0","key_ways":15}');
INSERT INTO saga.writes VALUES (79, 7, '{"is":"undone","at":1577836824.0895743,"position":"0"}
{"is":"entered","at":1577836824.0896497,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (80, 0, '{"is":"head","at":1577836824.0934873,"name":"forward","version":"1","args":"{}","forward_only":true,"format":2}
{"is":"claim","at":1577836824.0934873,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836824.0936007,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do","key_ways":15}');
INSERT INTO saga.writes VALUES (80, 3, '{"is":"done","at":1577836824.0944607,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836824.0945084,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do","key_ways":15}');
INSERT INTO saga.writes VALUES (81, 0, '{"is":"head","at":1577836824.1003742,"name":"pays","version":"1","args":"{\"postage\":{\"cents\":5,\"$class\":\"tests.formats.shop:Owed\"}}","format":2}
{"is":"claim","at":1577836824.1003742,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836824.1005273,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (82, 0, '{"is":"head","at":1577836824.1065748,"name":"parent","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836824.1065748,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836824.107065,"position":"0","name":"call_child","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.call_child"}');
INSERT INTO saga.writes VALUES (82, 3, '{"is":"called","at":1577836824.108226,"by":"0","id":"parent#0/0","name":"chain","version":"1","args":"\"await:2a0876803e44f1a33198:42b74e1d47d1f53b2d18:42b74e1d47d1f53b2d18\""}');
INSERT INTO saga.writes VALUES (83, 0, '{"is":"head","at":1577836824.1080945,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"called_by":"parent#0","awaited":true,"namespace":"parent"}
{"is":"claim","at":1577836824.1080945,"node":"writer/6cef002ff6c5","epoch":1}
{"is":"entered","at":1577836824.1090398,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (83, 3, '{"is":"done","at":1577836824.1097326,"position":"0","result":"\"did a\""}
{"is":"end","at":1577836824.109788,"state":"done","result":"[\"did a\"]"}');
INSERT INTO saga.writes VALUES (82, 4, '{"is":"heard","at":1577836824.1105397,"by":"0","id":"parent#0/0","state":"done"}');
INSERT INTO saga.writes VALUES (78, 5, '{"is":"marker","at":1577836824.1150117,"reason":"cancel"}');


--
-- Name: keys; Type: SEQUENCE SET; Schema: saga; Owner: -
--

SELECT pg_catalog.setval('saga.keys', 83, true);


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


