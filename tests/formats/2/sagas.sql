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

INSERT INTO saga.holders VALUES ('writer/576f05648cc6', 24462, '2027-01-02 20:25:23.926284+00');
INSERT INTO saga.holders VALUES ('writer/0f8146b33ed1', 24467, '2027-01-02 20:25:23.926284+00');
INSERT INTO saga.holders VALUES ('writer/0881f6f9051c', 24472, '2027-01-02 20:25:23.926284+00');
INSERT INTO saga.holders VALUES ('writer/64b860abec44', 24492, '2027-01-02 20:25:23.926284+00');


--
-- Data for Name: labels; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.labels VALUES (2, '=web', 'done');
INSERT INTO saga.labels VALUES (37, 'a=c', 'child runs');
INSERT INTO saga.labels VALUES (38, 'a=c', 'child runs#0/0');


--
-- Data for Name: nodes; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.nodes VALUES ('writer/576f05648cc6', 'writer', '[["deadly","1"]]', 1577836800, 1577836829.1673732, 'd79bb573-bb16-4291-91f0-932f25443559', 2, 1798921542.50037);
INSERT INTO saga.nodes VALUES ('writer/0f8146b33ed1', 'writer', '[["deadly","1"]]', 1577836800, 1577836829.2619014, 'b4daa851-a044-4deb-9bc8-d34cf4516b9b', 2, 1798921542.594905);
INSERT INTO saga.nodes VALUES ('writer/0881f6f9051c', 'writer', '[["deadly","1"]]', 1577836800, 1577836829.3526113, 'f79448ad-7fb7-4107-b335-bc36a640724a', 2, 1798921542.685625);
INSERT INTO saga.nodes VALUES ('writer/64b860abec44', 'writer', '[["chain","1"],["settled","1"],["forgotten","1"],["branches","1"],["naps","1"],["waits","1"],["pivots","1"],["forward","1"],["recovers","1"],["posts","1"],["pays","1"],["parent","1"],["secret","sealed"],["brief","1"],["lends","1"],["borrows","1"],["locks","1"],["crosses","1"],["drops_a_lock","1"],["adopts","1"],["detaches","1"],["takes_turns","1"],["watches","1"],["fickle","1"],["rounds","1"],["races","1"],["paced","1"],["hurried","1"],["packs","1"],["unkeyed","1"],["slow","1"],["acts","1"],["circles","1"],["confides","sealed"],["keeps_a_change","1"],["yearly","1"]]', 1577836800, 1577836833.0743732, 'b7563ab4-636c-42cf-989d-077532684624', 2, 1798921546.407392);


--
-- Data for Name: saga_journal; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.saga_journal VALUES (2, 'ad6f1b31-6296-4433-a939-8303e7c386ef');


--
-- Data for Name: sagas; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.sagas VALUES (5, 1577836815.6021578, 1577836818.704074, 15, 14, false, 'cancelled', 'waits', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (2, 1577836815.5628252, 1577836815.5783987, 7, 5, false, 'done', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (1, 1577836815.4893053, 1577836819.5096583, 2, 1, false, '$saga/standing', '', '', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (3, 1577836815.5831313, 1577836815.5873802, 10, 8, false, 'failed', 'chain', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (4, 1577836815.5924242, 1577836815.5970316, 17, 12, false, 'failed in a branch', 'branches', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (6, 1577836815.6261733, 1577836815.642936, 18, 16, false, 'undone by hand', 'chain', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (7, 1577836815.6417816, 1577836815.6600757, 11, 10, false, 'answered by hand', 'settled', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (8, 1577836815.662083, 1577836815.6756911, 14, 12, false, 'refused by hand', 'settled', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (9, 1577836815.674286, 1577836815.6851542, 10, 8, false, 'ended by hand', 'settled', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (12, 1577836818.798707, 1577836819.0235837, 14, 11, false, 'mended', 'edited', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (10, 1577836815.6896458, 1577836818.6928353, 11, 9, false, 'timed out', 'waits', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (11, 1577836818.7073617, 1577836818.7201905, 6, 5, false, 'purged', 'brief', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (13, 1577836818.8268573, 1577836819.115782, 10, 8, false, 'stuck on its code', 'edited', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (14, 1577836819.1814969, 1577836819.4638643, 10, 8, false, 'stuck on crashes', 'deadly', '1', 'stuck', NULL, 1577836824.5311182, NULL, 0);
INSERT INTO saga.sagas VALUES (20, 0, 1577836820.0002375, 4, 3, false, '$saga/locks/f7/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (15, 1577836819.5778973, 1577836819.5954394, 6, 5, false, 'encrypted', 'secret', 'sealed', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (16, 1577836819.603987, 1577836819.6085577, 4, 3, false, 'encrypted secret', 'confides', 'sealed', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (17, 1577836819.6195197, 1577836819.627027, 6, 0, false, 'held', 'chain', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (18, 0, 1577836819.7511039, 1, 0, false, '$saga/schedules/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (21, 1577836819.7838514, 1577836820.0041528, 19, 18, false, 'passed a lock on', 'takes_turns', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (19, 1577836819.7661297, 1577836820.0070946, 11, 10, false, 'dropped a lock', 'drops_a_lock', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (24, 0, 1577836819.8228462, 2, 1, false, '$saga/locks/5d/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (27, 0, 1577836820.0005434, 3, 2, false, '$saga/locks/a8/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (22, 0, 1577836820.2506392, 9, 8, false, '$saga/locks/2c/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (25, 1577836819.8204145, 1577836820.82297, 8, 7, false, 'lends#1.0.0/0', 'borrows', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (23, 1577836819.8155189, 1577836820.8389785, 12, 11, false, 'lends', 'lends', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (28, 1577836819.856259, 1577836820.861671, 5, 4, false, 'waits for a lock', 'locks', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (29, 1577836820.8665867, 1577836821.2547812, 17, 16, false, 'won a deadlock', 'crosses', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (32, 0, 1577836821.5008352, 8, 7, false, '$saga/locks/a1/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (34, 1577836821.0288186, 1577836821.031482, 6, 3, false, 'child failed#0/0', 'chain', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (33, 1577836821.0265706, 1577836821.0334706, 8, 5, false, 'child failed', 'adopts', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (31, 1577836820.8848, 1577836821.5060344, 20, 19, false, 'lost a deadlock', 'crosses', '1', 'failed', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (35, 1577836821.0363681, 1577836821.0399616, 6, 4, false, 'detached', 'detaches', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (36, 1577836821.0378182, 1577836821.040013, 5, 3, false, 'detached#0/0', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (30, 0, 1577836821.2511518, 8, 6, false, '$saga/locks/2d/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (26, 1577836819.8378158, 1577836821.5888753, 9, 8, false, 'holds a lock', 'locks', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (37, 1577836821.045101, 1577836822.0566144, 6, 5, false, 'child runs', 'adopts', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (42, 1577836822.1033168, 1577836822.1178792, 12, 11, false, 'stuck on a child', 'fickle', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (39, 1577836821.0521858, 1577836821.5792572, 12, 9, false, 'child cancelled', 'adopts', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (40, 1577836821.0541139, 1577836821.577452, 11, 10, false, 'child cancelled#0/0', 'chain', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (38, 1577836821.046315, 1577836822.0480807, 4, 3, true, 'child runs#0/0', 'chain', '1', 'running', 'writer/64b860abec44', 1577836821.046315, NULL, 0);
INSERT INTO saga.sagas VALUES (41, 1577836821.583886, 1577836822.0955958, 9, 6, false, 'stopped watching', 'watches', '1', 'cancelled', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (43, 1577836822.1051686, 1577836822.1076727, 5, 3, false, 'stuck on a child#0/0', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (47, 1577836822.1910877, 1577836822.196607, 8, 7, false, 'reversed#reversal', 'chain', '1', 'compensating', 'writer/64b860abec44', 1577836822.1910877, 1577836822.1910877, 0);
INSERT INTO saga.sagas VALUES (44, 1577836822.1219854, 1577836822.1598616, 10, 9, true, 'in a circle', 'circles', '1', 'running', 'writer/64b860abec44', 1577836822.1219854, 1577836822.1219854, 0);
INSERT INTO saga.sagas VALUES (45, 1577836822.1311657, 1577836822.1639276, 11, 10, false, 'stuck in a circle', 'circles', '1', 'stuck', 'writer/64b860abec44', 1577836822.1311657, 1577836822.1311657, 0);
INSERT INTO saga.sagas VALUES (46, 1577836822.17305, 1577836822.1923873, 8, 7, false, 'reversed', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (49, 1577836822.2014675, 1577836822.2270916, 1, 0, false, 'in round 2#round-1', 'rounds', '1', 'round', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (50, 1577836822.23497, 1577836822.260033, 12, 11, false, 'cancelled too late', 'rounds', '1', 'running', 'writer/64b860abec44', 1577836822.23497, NULL, 0);
INSERT INTO saga.sagas VALUES (48, 1577836822.2014675, 1577836822.2466562, 20, 19, false, 'in round 2', 'rounds', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (51, 1577836822.2609904, 1577836822.2960021, 12, 11, false, 'in a race', 'races', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (53, 1577836822.3839736, 1577836822.3980772, 6, 5, false, 'waits for its rate', 'paced', '1', 'running', NULL, 1577923223.388279, NULL, 0);
INSERT INTO saga.sagas VALUES (52, 1577836822.3004534, 1577836822.3756416, 24, 23, false, 'past a race', 'races', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (54, 0, 1577836822.3907971, 2, 1, false, '$saga/rates/8bd30c3e44df7e5610da10921f5f62a7/0', '$saga/', '1', 'purged', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (55, 1577836822.3952937, 1577836822.8984697, 12, 9, false, 'nested deadline passed', 'hurried', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (61, 1577836823.0120075, 1577836823.0166357, 6, 3, false, 'stuck after an effect', 'acts', '1', 'stuck', 'writer/64b860abec44', 1577836823.0120075, NULL, 0);
INSERT INTO saga.sagas VALUES (56, 1577836822.9017136, 1577836822.910713, 7, 6, false, 'nested deadline', 'hurried', '1', 'running', NULL, 1577923222.9017758, 1577923222.9017758, 0);
INSERT INTO saga.sagas VALUES (57, 1577836822.916926, 1577836822.916926, 1, 0, false, 'starts later', 'chain', '1', 'running', NULL, 1577923200, NULL, 0);
INSERT INTO saga.sagas VALUES (60, 1577836822.9868226, 1577836823.0180528, 10, 9, false, 'stuck with no key', 'unkeyed', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (58, 1577836822.9192832, 1577836822.9369078, 10, 9, false, 'more values', 'packs', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (62, 1577836823.0241134, 1577836823.034637, 6, 5, false, 'stuck on its copy', 'keeps_a_change', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (59, 1577836822.9454565, 1577836822.9827106, 13, 11, false, 'paused', 'rounds', '1', 'paused', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (63, 1577836823.0358205, 1577836823.0660214, 11, 10, false, 'disputed', 'slow', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (64, 1577836823.0620325, 1577836823.0757513, 10, 9, false, 'sleeping', 'naps', '1', 'running', NULL, 1577923223.0653675, NULL, 0);
INSERT INTO saga.sagas VALUES (66, 1577836823.1010077, 1577836823.1338391, 11, 10, false, 'waiting', 'waits', '1', 'running', NULL, NULL, 4731436823.101007, 0);
INSERT INTO saga.sagas VALUES (65, 1577836823.0851786, 1577836823.093624, 6, 5, false, 'overdue', 'waits', '1', 'running', NULL, NULL, 1577923223.0851786, 0);
INSERT INTO saga.sagas VALUES (67, 1577836823.1390138, 1577836823.171582, 10, 9, false, 'stuck on a signal', 'waits', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (68, 1577836823.1660368, 1577836823.2085364, 13, 12, false, 'values to send', 'posts', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (69, 1577836823.2118042, 1577836823.253959, 13, 12, false, 'values to undo', 'posts', '1', 'running', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (70, 1577836823.2639253, 1577836823.2691112, 12, 10, false, 'stuck on an undo', 'chain', '1', 'stuck', 'writer/64b860abec44', 1577836823.2639253, 1577836823.2639253, 0);
INSERT INTO saga.sagas VALUES (77, 1577836823.8330264, 1577836823.8376172, 14, 12, false, 'compensating', 'chain', '1', 'compensating', 'writer/64b860abec44', 1577836823.8330264, 1577836823.8330264, 0);
INSERT INTO saga.sagas VALUES (71, 1577836823.2730825, 1577836823.2783217, 10, 7, false, 'stuck past its pivot', 'pivots', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (72, 1577836823.2825105, 1577836823.3018112, 10, 9, false, 'stuck on a step', 'settled', '1', 'stuck', 'writer/64b860abec44', 1577836823.2825105, NULL, 0);
INSERT INTO saga.sagas VALUES (73, 1577836823.3029375, 1577836823.8126402, 7, 6, false, 'stuck on its key', 'forgotten', '1', 'stuck', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (74, 1577836823.8122942, 1577836823.8141434, 5, 3, false, 'in mid-step', 'chain', '1', 'running', 'writer/64b860abec44', 1577836823.8122942, NULL, 0);
INSERT INTO saga.sagas VALUES (75, 1577836823.8192997, 1577836823.820548, 8, 5, false, 'in branches', 'branches', '1', 'running', 'writer/64b860abec44', 1577836823.8192997, NULL, 0);
INSERT INTO saga.sagas VALUES (76, 1577836823.8263915, 1577836823.828212, 7, 5, false, 'past its pivot', 'pivots', '1', 'running', 'writer/64b860abec44', 1577836823.8263915, NULL, 0);
INSERT INTO saga.sagas VALUES (79, 1577836823.8461492, 1577836823.8493392, 9, 7, false, 'in an except branch', 'recovers', '1', 'running', 'writer/64b860abec44', 1577836823.8461492, NULL, 0);
INSERT INTO saga.sagas VALUES (80, 1577836823.853124, 1577836823.8542306, 5, 3, false, 'in a pipeline', 'forward', '1', 'running', 'writer/64b860abec44', 1577836823.853124, NULL, 0);
INSERT INTO saga.sagas VALUES (81, 1577836823.860107, 1577836823.8602786, 3, 0, false, 'one of a union', 'pays', '1', 'running', 'writer/64b860abec44', 1577836823.860107, NULL, 0);
INSERT INTO saga.sagas VALUES (83, 1577836823.8678844, 1577836823.8695784, 5, 3, false, 'parent#0/0', 'chain', '1', 'done', NULL, NULL, NULL, 0);
INSERT INTO saga.sagas VALUES (82, 1577836823.866309, 1577836823.8703012, 5, 4, true, 'parent', 'parent', '1', 'running', 'writer/64b860abec44', 1577836823.866309, NULL, 0);
INSERT INTO saga.sagas VALUES (78, 1577836823.8394353, 1577836823.8749156, 6, 5, true, 'being cancelled', 'chain', '1', 'compensating', 'writer/64b860abec44', 1577836823.8394353, 1577836823.8394353, 0);


--
-- Data for Name: tallies; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.tallies VALUES (0, '', '', 'purged', 53, 1, 1577836815.4893053, 1577836815.4893053, 1577836815.4893053, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'done', 53, 1, 1577836815.5628252, 1577836815.5628252, 1577836815.5783987, 0);
INSERT INTO saga.tallies VALUES (0, 'branches', '1', 'failed', 53, 1, 1577836815.5924242, 1577836815.5924242, 1577836815.5970316, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'failed', 53, 2, 1577836815.5831313, 1577836815.6261733, 1577836815.5873802, 0);
INSERT INTO saga.tallies VALUES (0, 'settled', '1', 'done', 53, 1, 1577836815.6417816, 1577836815.6417816, 1577836815.6600757, 0);
INSERT INTO saga.tallies VALUES (0, 'settled', '1', 'failed', 53, 2, 1577836815.662083, 1577836815.674286, 1577836815.6756911, 0);
INSERT INTO saga.tallies VALUES (0, 'waits', '1', 'cancelled', 53, 2, 1577836815.6021578, 1577836815.6896458, 1577836815.6306698, 0);
INSERT INTO saga.tallies VALUES (0, 'brief', '1', 'done', 53, 0, 1577836818.7073617, 1577836818.7073617, 1577836818.7086825, 0);
INSERT INTO saga.tallies VALUES (0, 'brief', '1', 'purged', 53, 1, 1577836818.7073617, 1577836818.7073617, 1577836818.7201905, 0);
INSERT INTO saga.tallies VALUES (0, 'edited', '1', 'done', 6, 1, 1577836818.798707, 1577836818.798707, 1577836819.0235837, 0);
INSERT INTO saga.tallies VALUES (0, '', '', 'purged', 34, 0, 1577836815.4893053, 1577836815.4893053, 1577836819.5096583, 0);
INSERT INTO saga.tallies VALUES (0, 'rounds', '1', 'round', 46, 1, 1577836822.2014675, 1577836822.2014675, 1577836822.2270916, 0);
INSERT INTO saga.tallies VALUES (0, '$saga/', '1', 'purged', 46, 8, 0, 0, 1577836819.7511039, 0);
INSERT INTO saga.tallies VALUES (0, 'hurried', '1', 'done', 46, 1, 1577836822.3952937, 1577836822.3952937, 1577836822.8984697, 0);
INSERT INTO saga.tallies VALUES (0, 'rounds', '1', 'paused', 46, 1, 1577836822.9454565, 1577836822.9454565, 1577836822.9624631, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'done', 46, 4, 1577836821.0378182, 1577836823.8678844, 1577836821.040013, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'failed', 46, 1, 1577836821.0288186, 1577836821.0288186, 1577836821.031482, 0);
INSERT INTO saga.tallies VALUES (0, 'adopts', '1', 'failed', 46, 1, 1577836821.0265706, 1577836821.0265706, 1577836821.0334706, 0);
INSERT INTO saga.tallies VALUES (0, 'detaches', '1', 'done', 46, 1, 1577836821.0363681, 1577836821.0363681, 1577836821.0399616, 0);
INSERT INTO saga.tallies VALUES (0, 'crosses', '1', 'done', 46, 1, 1577836820.8665867, 1577836820.8665867, 1577836821.0185513, 0);
INSERT INTO saga.tallies VALUES (0, 'crosses', '1', 'failed', 46, 1, 1577836820.8848, 1577836820.8848, 1577836821.0145822, 0);
INSERT INTO saga.tallies VALUES (0, 'adopts', '1', 'cancelled', 46, 1, 1577836821.0521858, 1577836821.0521858, 1577836821.5792572, 0);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'cancelled', 46, 1, 1577836821.0541139, 1577836821.0541139, 1577836821.5699184, 0);
INSERT INTO saga.tallies VALUES (0, 'watches', '1', 'cancelled', 46, 1, 1577836821.583886, 1577836821.583886, 1577836822.0955958, 0);


--
-- Data for Name: writes; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.writes VALUES (2, 0, '{"is":"head","at":1577836815.5628252,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"b\"]}","caller":"web","format":2}
{"is":"claim","at":1577836815.5628252,"node":"writer/b5d7e7d2bc51","epoch":1,"alerts":true}
{"is":"entered","at":1577836815.5675232,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (2, 3, '{"is":"done","at":1577836815.5748813,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.5749714,"position":"1","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (2, 5, '{"is":"done","at":1577836815.578305,"position":"1","result":"\"did b\""}
{"is":"end","at":1577836815.5783987,"state":"done","result":"[\"did a\",\"did b\"]"}');
INSERT INTO saga.writes VALUES (3, 0, '{"is":"head","at":1577836815.5831313,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836815.5831313,"node":"writer/b5d7e7d2bc51","epoch":1,"alerts":true}
{"is":"entered","at":1577836815.5832827,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (3, 3, '{"is":"done","at":1577836815.5848072,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.5848725,"position":"1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (3, 5, '{"is":"failed","at":1577836815.5862877,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836815.5862877,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 1)"}
{"is":"undoing","at":1577836815.5865192,"position":"0","key_ways":15}');
INSERT INTO saga.writes VALUES (3, 8, '{"is":"undone","at":1577836815.5873408,"position":"0"}
{"is":"end","at":1577836815.5873802,"state":"failed"}');
INSERT INTO saga.writes VALUES (4, 0, '{"is":"head","at":1577836815.5924242,"name":"branches","version":"1","args":"{\"last\":\"refuses\"}","format":2}
{"is":"claim","at":1577836815.5924242,"node":"writer/b5d7e7d2bc51","epoch":1,"alerts":true}
{"is":"entered","at":1577836815.5927167,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}
{"is":"entered","at":1577836815.5927167,"position":"0.1.0.0","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}
{"is":"entered","at":1577836815.5927167,"position":"0.2.0","name":"sleep","args":"{}","mode":"builtin","wake":1577923215.5927167}');
INSERT INTO saga.writes VALUES (4, 5, '{"is":"done","at":1577836815.594266,"position":"0.0.0","result":"\"did a\""}
{"is":"done","at":1577836815.594266,"position":"0.1.0.0","result":"\"did b\""}
{"is":"entered","at":1577836815.5944054,"position":"0.0.1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (4, 8, '{"is":"failed","at":1577836815.5958574,"position":"0.0.1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"stopped","at":1577836815.5958574,"position":"0.2.0"}
{"is":"undoing","at":1577836815.5960855,"position":"0.1.0.0","key_ways":15}
{"is":"undoing","at":1577836815.5960855,"position":"0.0.0","key_ways":15}');
INSERT INTO saga.writes VALUES (4, 12, '{"is":"undone","at":1577836815.5968883,"position":"0.1.0.0"}
{"is":"undone","at":1577836815.5968883,"position":"0.0.0"}
{"is":"abort","at":1577836815.5968883,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 0.0.1)"}
{"is":"unwound","at":1577836815.5968883,"position":"0"}
{"is":"end","at":1577836815.5970316,"state":"failed"}');
INSERT INTO saga.writes VALUES (5, 0, '{"is":"head","at":1577836815.6021578,"name":"waits","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836815.6021578,"node":"writer/b5d7e7d2bc51","epoch":1,"alerts":true}
{"is":"entered","at":1577836815.6022704,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (5, 3, '{"is":"done","at":1577836815.6036384,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.6036801,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (5, 5, '{"is":"release","at":1577836815.6105769}');
INSERT INTO saga.writes VALUES (5, 6, '{"is":"signal","at":1577836815.6190896,"name":"never read","key":"016f5e672502dbf9ddc9d5bd49111acd","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (5, 7, '{"is":"marker","at":1577836815.6232023,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (5, 8, '{"is":"claim","at":1577836815.6259272,"node":"writer/b5d7e7d2bc51","epoch":2,"alerts":true}');
INSERT INTO saga.writes VALUES (6, 0, '{"is":"head","at":1577836815.6261733,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo fails\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836815.6261733,"node":"writer/b5d7e7d2bc51","epoch":1,"alerts":true}
{"is":"entered","at":1577836815.626327,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (5, 9, '{"is":"stopped","at":1577836815.6279926,"position":"1"}
{"is":"abort","at":1577836815.6279926}
{"is":"undoing","at":1577836815.6280878,"position":"0","key_ways":15}');
INSERT INTO saga.writes VALUES (6, 3, '{"is":"done","at":1577836815.6305652,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.6306355,"position":"1","name":"do","args":"{\"name\":\"undo fails\"}","undo":"undo","undo_args":"{\"name\":\"undo fails\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (5, 12, '{"is":"undone","at":1577836815.6306524,"position":"0"}
{"is":"end","at":1577836815.6306698,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (10, 3, '{"is":"done","at":1577836815.6909003,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.6909578,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (6, 5, '{"is":"done","at":1577836815.6322055,"position":"1","result":"\"did undo fails\""}
{"is":"entered","at":1577836815.6322658,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (6, 7, '{"is":"failed","at":1577836815.6334085,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836815.6334085,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 2)"}
{"is":"undoing","at":1577836815.6336136,"position":"1","key_ways":15}');
INSERT INTO saga.writes VALUES (6, 10, '{"is":"erred","at":1577836815.6345313,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577840291.0327652}
{"is":"stuck","at":1577836815.6345313,"cause":"undo","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (6, 12, '{"is":"alerted","at":1577836815.635935}');
INSERT INTO saga.writes VALUES (6, 13, '{"is":"resolve","at":1577836815.6389828,"answer":"undone","position":"1","note":"\"refunded by phone\""}
{"is":"undone","at":1577836815.6403847,"position":"1"}');
INSERT INTO saga.writes VALUES (6, 15, '{"is":"undoing","at":1577836815.6412525,"position":"0","key_ways":15}');
INSERT INTO saga.writes VALUES (7, 0, '{"is":"head","at":1577836815.6417816,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836815.6417816,"node":"writer/b5d7e7d2bc51","epoch":1,"alerts":true}
{"is":"entered","at":1577836815.6419194,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (6, 16, '{"is":"undone","at":1577836815.642911,"position":"0"}
{"is":"end","at":1577836815.642936,"state":"failed"}');
INSERT INTO saga.writes VALUES (7, 3, '{"is":"done","at":1577836815.6442907,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.6491063,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (7, 5, '{"is":"erred","at":1577836815.6509593,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839872.2734053}
{"is":"stuck","at":1577836815.6509593,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (7, 7, '{"is":"alerted","at":1577836815.652249}');
INSERT INTO saga.writes VALUES (7, 8, '{"is":"resolve","at":1577836815.6574667,"answer":"result","position":"1","result":"\"found it\""}
{"is":"done","at":1577836815.6590595,"position":"1","result":"\"found it\"","unsent":true}');
INSERT INTO saga.writes VALUES (7, 10, '{"is":"end","at":1577836815.6600757,"state":"done","result":"\"found it\""}');
INSERT INTO saga.writes VALUES (8, 0, '{"is":"head","at":1577836815.662083,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836815.662083,"node":"writer/b5d7e7d2bc51","epoch":1,"alerts":true}
{"is":"entered","at":1577836815.6622376,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (8, 3, '{"is":"done","at":1577836815.6635833,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.6636584,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (8, 5, '{"is":"erred","at":1577836815.664976,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577838921.2522306}
{"is":"stuck","at":1577836815.664976,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (8, 7, '{"is":"alerted","at":1577836815.6662278}');
INSERT INTO saga.writes VALUES (8, 8, '{"is":"resolve","at":1577836815.6714084,"answer":"refused","position":"1"}
{"is":"failed","at":1577836815.672756,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"refused by a person\",\"args\":[\"refused by a person\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}');
INSERT INTO saga.writes VALUES (8, 10, '{"is":"abort","at":1577836815.6739547,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"refused by a person\",\"args\":[\"refused by a person\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 1)"}
{"is":"undoing","at":1577836815.674098,"position":"0","key_ways":15}');
INSERT INTO saga.writes VALUES (9, 0, '{"is":"head","at":1577836815.674286,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836815.674286,"node":"writer/b5d7e7d2bc51","epoch":1,"alerts":true}
{"is":"entered","at":1577836815.6744382,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (8, 12, '{"is":"undone","at":1577836815.6756673,"position":"0"}
{"is":"end","at":1577836815.6756911,"state":"failed"}');
INSERT INTO saga.writes VALUES (9, 3, '{"is":"done","at":1577836815.6770933,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.6771846,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (9, 5, '{"is":"erred","at":1577836815.6787326,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839042.1047947}
{"is":"stuck","at":1577836815.6787326,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (9, 7, '{"is":"alerted","at":1577836815.6800184}');
INSERT INTO saga.writes VALUES (9, 8, '{"is":"resolve","at":1577836815.6851542,"answer":"end"}
{"is":"end","at":1577836815.6851542,"state":"failed"}');
INSERT INTO saga.writes VALUES (10, 0, '{"is":"head","at":1577836815.6896458,"name":"waits","version":"1","args":"{}","deadline":1577836818.6896458,"format":2,"own_deadline":true}
{"is":"claim","at":1577836815.6896458,"node":"writer/b5d7e7d2bc51","epoch":1,"alerts":true}
{"is":"entered","at":1577836815.6898017,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (10, 5, '{"is":"marker","at":1577836818.6900682,"reason":"deadline"}
{"is":"stopped","at":1577836818.6900682,"position":"1"}
{"is":"abort","at":1577836818.6900682}
{"is":"undoing","at":1577836818.6902208,"position":"0","key_ways":15}');
INSERT INTO saga.writes VALUES (10, 9, '{"is":"undone","at":1577836818.6928134,"position":"0"}
{"is":"end","at":1577836818.6928353,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (5, 14, '{"is":"resolve","at":1577836818.704074,"answer":"signals","note":"\"answered by mail\""}');
INSERT INTO saga.writes VALUES (11, 5, '{"is":"purged","at":1577836818.7201905,"name":"brief","version":"1","created":1577836818.7073617,"state":"done","length":6}');
INSERT INTO saga.writes VALUES (12, 0, '{"is":"head","at":1577836818.798707,"name":"edited","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836818.798707,"node":"writer/7c6daceac244","epoch":1}
{"is":"entered","at":1577836818.798905,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (12, 3, '{"is":"done","at":1577836818.8118255,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836818.8119068,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (12, 5, '{"is":"release","at":1577836818.8188667}');
INSERT INTO saga.writes VALUES (13, 0, '{"is":"head","at":1577836818.8268573,"name":"edited","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836818.8268573,"node":"writer/7c6daceac244","epoch":1}
{"is":"entered","at":1577836818.8270135,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (13, 3, '{"is":"done","at":1577836818.8285334,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836818.8285818,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (13, 5, '{"is":"release","at":1577836818.835054}');
INSERT INTO saga.writes VALUES (12, 6, '{"is":"signal","at":1577836818.9047256,"name":"first","key":"016f5e6731d73fdd284a1b645a0a4ca9","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (12, 7, '{"is":"claim","at":1577836818.934539,"node":"writer/f7bd94e577b3","epoch":2}');
INSERT INTO saga.writes VALUES (12, 8, '{"is":"stuck","at":1577836818.9355636,"cause":"code","why":"\"At position 0 the journal holds do, but in its arguments, `name` was ''a'', and is now ''z''. Serve the code that it began with, and give new code a new version=.\""}
{"is":"release","at":1577836818.9367528}');
INSERT INTO saga.writes VALUES (12, 10, '{"is":"claim","at":1577836819.012341,"node":"writer/b572dd016e82","epoch":3}');
INSERT INTO saga.writes VALUES (12, 11, '{"is":"unstuck","at":1577836819.02318}
{"is":"done","at":1577836819.0234609,"position":"1","result":"\"one\"","signals":["016f5e6731d73fdd284a1b645a0a4ca9"]}
{"is":"end","at":1577836819.0235837,"state":"done","result":"[\"did a\",\"one\"]"}');
INSERT INTO saga.writes VALUES (13, 6, '{"is":"signal","at":1577836819.0971808,"name":"first","key":"016f5e673298b427f6b107a5abd8c1b5","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (13, 7, '{"is":"claim","at":1577836819.1143224,"node":"writer/728358105b8f","epoch":2}');
INSERT INTO saga.writes VALUES (13, 8, '{"is":"stuck","at":1577836819.1152742,"cause":"code","why":"\"At position 0 the journal holds do, but in its arguments, `name` was ''a'', and is now ''z''. Serve the code that it began with, and give new code a new version=.\""}
{"is":"release","at":1577836819.115782}');
INSERT INTO saga.writes VALUES (14, 0, '{"is":"head","at":1577836819.1814969,"name":"deadly","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836819.1814969,"node":"writer/576f05648cc6","epoch":1}
{"is":"entered","at":1577836819.1817243,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (14, 3, '{"is":"claim","at":1577836819.2801447,"node":"writer/0f8146b33ed1","epoch":2}');
INSERT INTO saga.writes VALUES (14, 4, '{"is":"again","at":1577836819.2913713,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (14, 5, '{"is":"claim","at":1577836819.364755,"node":"writer/0881f6f9051c","epoch":3}');
INSERT INTO saga.writes VALUES (14, 6, '{"is":"again","at":1577836819.3767343,"position":"0","attempt":3}');
INSERT INTO saga.writes VALUES (14, 7, '{"is":"claim","at":1577836819.4481359,"node":"writer/e7349d3b89a2","epoch":4}');
INSERT INTO saga.writes VALUES (14, 8, '{"is":"stuck","at":1577836819.4638126,"cause":"crashes","why":"\"it lost its node 3 times in a row with no progress. Either a step blocks the event loop for longer than the lease, or the process crashes. A blocked node logs that it lost its lease\""}
{"is":"release","at":1577836819.4638643,"wake":1577836824.5311182}');
INSERT INTO saga.writes VALUES (1, 1, '{"length":2,"created":1577836815.4893053,"updated":1577836819.5096583,"cluster":"16390 7726309111190245180","timeline":"00000001","encrypted":["confides","secret"]}');
INSERT INTO saga.writes VALUES (15, 0, '{"is":"head","at":1577836819.5778973,"name":"secret","version":"sealed","args":"!21a6327c:YSRN9zsoX8D9TlQ2V8SaYWl2h0VD37EulMwonWxwDTCgEPp6w5HRMp54lC3Fmr8YVeG0AMeFzvUS4q0fyWQ=","format":2}
{"is":"claim","at":1577836819.5778973,"node":"writer/0a528eb7fdba","epoch":1}
{"is":"entered","at":1577836819.5781443,"position":"0","name":"do","args":"!21a6327c:YSRN9zsoX8D9TlQ2V8SaYWl2h0VD37EujD1p_5df-hR33Yd2gaRXvX1jWZRstE2iN93zRpk36e--eaSd55U=:1","undo":"undo","undo_args":"!21a6327c:YSRN9zsoX8D9TlQ2V8SaYWl2h0VD37EumBXRLLmDXwSh0BLOXNX32VGuQDCAdTsoDEkINBah84rLhQ8hB1s=:2","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (15, 3, '{"is":"done","at":1577836819.588607,"position":"0","result":"!21a6327c:N_u8ajYTXea1u51UXHR2djGGtxZ_jCaK8SHwlGfslIMPiljsHmJFzV3vayGCpyhoj4d5jVKrODwx"}
{"is":"entered","at":1577836819.5886803,"position":"1","name":"receive","args":"!21a6327c:N_u8ajYTXea1u51UXHR2djGGtxZ_jCaKHY19etnYN4yfixXOpZQCnjg8:1","undo_args":"!21a6327c:N_u8ajYTXea1u51UXHR2djGGtxZ_jCaKDJOg-_rYeeIPsx2k-gHU65Wn:2","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (15, 5, '{"is":"release","at":1577836819.5954394}');
INSERT INTO saga.writes VALUES (16, 0, '{"is":"head","at":1577836819.603987,"name":"confides","version":"sealed","args":"!21a6327c:BqS4AAecXsqASQNiRKrxdnDJ0RPoZ-GFzOwFYgaS4fTcE3V7VqFxv9Xm5F1QmwTO0KN00LC7VweP5QcUXq33c0NOgCw-GMhtVgAo1CRtFU5fnAXXRAB99us0Uw02ahFokHI7dPboIUXvWK6UL7anHWLq_PWAPQ==","format":2}
{"is":"claim","at":1577836819.603987,"node":"writer/0a528eb7fdba","epoch":1}
{"is":"entered","at":1577836819.604127,"position":"0","name":"receive","args":"!21a6327c:BqS4AAecXsqASQNiRKrxdnDJ0RPoZ-GFRcMvMeAbsIpKhQx3QACQhBT9:1","undo_args":"!21a6327c:BqS4AAecXsqASQNiRKrxdnDJ0RPoZ-GFB1rmnynJJ86Ba1GoULDYTP6t:2","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (16, 3, '{"is":"release","at":1577836819.6085577}');
INSERT INTO saga.writes VALUES (25, 4, '{"is":"done","at":1577836819.8235312,"position":"0"}
{"is":"entered","at":1577836819.8235714,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (25, 6, '{"is":"release","at":1577836819.8306265}');
INSERT INTO saga.writes VALUES (39, 3, '{"is":"called","at":1577836821.054187,"by":"0","id":"child cancelled#0/0","name":"chain","version":"1","args":"\"await:a2f001aeca5f0be33101:a2f001aeca5f0be33101:a2f001aeca5f0be33101\""}');
INSERT INTO saga.writes VALUES (17, 0, '{"is":"head","at":1577836819.6195197,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\"]}","format":2}
{"is":"claim","at":1577836819.6195197,"node":"writer/b3813ffa958a","epoch":1}
{"is":"entered","at":1577836819.619754,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}
{"is":"done","at":1577836819.6199827,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836819.620048,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}
{"is":"hold","at":1577836819.627027,"held":true}');
INSERT INTO saga.writes VALUES (18, 0, '{"is":"ticked","at":1577836819.7511039,"name":"yearly","schedule":"0 0 1 7 * in UTC","node":"writer/64b860abec44","through":1577836819.7491055}');
INSERT INTO saga.writes VALUES (19, 0, '{"is":"head","at":1577836819.7661297,"name":"drops_a_lock","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836819.7661297,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836819.766322,"position":"0.0","name":"lock","args":"{\"keys\": [\"ramp\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836819.766322,"position":"0.0","keys":["f7d9f5a90479d6328a5534fdf3f28a19"]}');
INSERT INTO saga.writes VALUES (20, 1, '{"is":"compacted","at":1577836819.7704597,"length":2,"entries":[{"is":"queued","at":0,"key":"f7d9f5a90479d6328a5534fdf3f28a19","saga":"dropped a lock","bid":4,"holds":true}]}');
INSERT INTO saga.writes VALUES (19, 4, '{"is":"done","at":1577836819.770497,"position":"0.0"}
{"is":"entered","at":1577836819.7705986,"position":"0.1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (19, 6, '{"is":"failed","at":1577836819.7716348,"position":"0.1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"unwound","at":1577836819.7716348,"position":"0"}
{"is":"entered","at":1577836819.771806,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (20, 2, '{"is":"left","at":1577836819.7724605,"key":"f7d9f5a90479d6328a5534fdf3f28a19","saga":"dropped a lock","bid":4}');
INSERT INTO saga.writes VALUES (19, 9, '{"is":"release","at":1577836819.7816975}');
INSERT INTO saga.writes VALUES (21, 0, '{"is":"head","at":1577836819.7838514,"name":"takes_turns","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836819.7838514,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836819.7840412,"position":"0.0.0","name":"lock","args":"{\"keys\": [\"crane\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836819.7840412,"position":"0.0.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"]}
{"is":"bid","at":1577836819.7840412,"position":"0.0.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"],"branch":"0.0"}
{"is":"entered","at":1577836819.7840412,"position":"0.1.0","name":"lock","args":"{\"keys\": [\"crane\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836819.7840412,"position":"0.1.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"]}
{"is":"bid","at":1577836819.7840412,"position":"0.1.0","keys":["2c6ac23e4ffdf95f08f369eca6488b58"],"branch":"0.1"}');
INSERT INTO saga.writes VALUES (22, 0, '{"is":"queued","at":1577836819.7871141,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on","bid":4}
{"is":"queued","at":1577836819.787136,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on","bid":7}');
INSERT INTO saga.writes VALUES (22, 2, '{"is":"queued","at":1577836819.788047,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5,"ancestors":["passed a lock on\u00000","passed a lock on"]}
{"is":"queued","at":1577836819.7880745,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.1","bid":8,"ancestors":["passed a lock on\u00000","passed a lock on"]}');
INSERT INTO saga.writes VALUES (21, 8, '{"is":"granted","at":1577836819.788821,"key":"2c6ac23e4ffdf95f08f369eca6488b58","bids":[4,7]}
{"is":"granted","at":1577836819.788821,"key":"2c6ac23e4ffdf95f08f369eca6488b58","bids":[5]}
{"is":"done","at":1577836819.7888753,"position":"0.0.0"}
{"is":"entered","at":1577836819.7906084,"position":"0.0.1","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","function":"tests.formats.depot:Depot.do","key_ways":15}');
INSERT INTO saga.writes VALUES (21, 12, '{"is":"done","at":1577836819.791499,"position":"0.0.1","result":"\"did a\""}
{"is":"passed","at":1577836819.791499,"branch":"0.0"}');
INSERT INTO saga.writes VALUES (22, 4, '{"is":"left","at":1577836819.7921834,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (21, 14, '{"is":"granted","at":1577836819.792964,"key":"2c6ac23e4ffdf95f08f369eca6488b58","bids":[8]}
{"is":"done","at":1577836819.7929957,"position":"0.1.0"}
{"is":"entered","at":1577836819.7930694,"position":"0.1.1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (22, 5, '{"is":"left","at":1577836819.7945242,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (21, 17, '{"is":"release","at":1577836819.807072}');
INSERT INTO saga.writes VALUES (23, 0, '{"is":"head","at":1577836819.8155189,"name":"lends","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836819.8155189,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836819.8156319,"position":"0","name":"lock","args":"{\"keys\": [\"forklift\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836819.8156319,"position":"0","keys":["5d3d318a749ef73cac182950b442b7d1"]}');
INSERT INTO saga.writes VALUES (24, 0, '{"is":"queued","at":1577836819.8185163,"key":"5d3d318a749ef73cac182950b442b7d1","saga":"lends","bid":4}');
INSERT INTO saga.writes VALUES (23, 4, '{"is":"done","at":1577836819.8193774,"position":"0"}
{"is":"entered","at":1577836819.8196232,"position":"1.0.0","name":"borrows","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.borrows","child":"await"}
{"is":"entered","at":1577836819.8196232,"position":"1.1.0","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","function":"tests.formats.depot:Depot.do","key_ways":15}');
INSERT INTO saga.writes VALUES (23, 7, '{"is":"called","at":1577836819.8205438,"by":"1.0.0","id":"lends#1.0.0/0","name":"borrows","version":"1","args":"\"await:ce612b0896f7fd5362c9:ce612b0896f7fd5362c9:ce612b0896f7fd5362c9\""}
{"is":"done","at":1577836819.8205535,"position":"1.1.0","result":"\"did a\""}');
INSERT INTO saga.writes VALUES (25, 0, '{"is":"head","at":1577836819.8204145,"name":"borrows","version":"1","args":"{}","format":2,"called_by":"lends#1.0.0","lenders":["lends\u00001.0","lends\u00001","lends"],"under_lock":true,"namespace":"lends"}
{"is":"claim","at":1577836819.8204145,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836819.8213687,"position":"0","name":"lock","args":"{\"keys\": [\"forklift\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836819.8213687,"position":"0","keys":["5d3d318a749ef73cac182950b442b7d1"]}');
INSERT INTO saga.writes VALUES (23, 9, '{"is":"lent","at":1577836819.8220985,"scope":"1.0","keys":["5d3d318a749ef73cac182950b442b7d1"],"is_step":true}');
INSERT INTO saga.writes VALUES (24, 1, '{"is":"queued","at":1577836819.8228462,"key":"5d3d318a749ef73cac182950b442b7d1","saga":"lends#1.0.0/0","bid":4,"ancestors":["lends\u00001.0","lends\u00001","lends"]}');
INSERT INTO saga.writes VALUES (26, 0, '{"is":"head","at":1577836819.8378158,"name":"locks","version":"1","args":"{\"waits\":true}","format":2}
{"is":"claim","at":1577836819.8378158,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836819.8379216,"position":"0","name":"lock","args":"{\"keys\": [\"dock\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836819.8379216,"position":"0","keys":["a864ed013d128c9c908c18a4c1c8e871"]}');
INSERT INTO saga.writes VALUES (27, 0, '{"is":"queued","at":1577836819.8409495,"key":"a864ed013d128c9c908c18a4c1c8e871","saga":"holds a lock","bid":4}');
INSERT INTO saga.writes VALUES (26, 4, '{"is":"done","at":1577836819.8418572,"position":"0"}
{"is":"entered","at":1577836819.8419094,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (26, 6, '{"is":"release","at":1577836819.8488195}');
INSERT INTO saga.writes VALUES (28, 0, '{"is":"head","at":1577836819.856259,"name":"locks","version":"1","args":"{\"waits\":false}","format":2}
{"is":"claim","at":1577836819.856259,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836819.8563743,"position":"0","name":"lock","args":"{\"keys\": [\"dock\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836819.8563743,"position":"0","keys":["a864ed013d128c9c908c18a4c1c8e871"]}');
INSERT INTO saga.writes VALUES (27, 1, '{"is":"queued","at":1577836819.857826,"key":"a864ed013d128c9c908c18a4c1c8e871","saga":"waits for a lock","bid":4}');
INSERT INTO saga.writes VALUES (26, 7, '{"is":"granted","at":1577836819.8593528,"key":"a864ed013d128c9c908c18a4c1c8e871","bids":[4]}');
INSERT INTO saga.writes VALUES (22, 6, '{"is":"left","at":1577836820.0001442,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (20, 3, '{"is":"left","at":1577836820.0002375,"key":"f7d9f5a90479d6328a5534fdf3f28a19","saga":"dropped a lock","bid":4}');
INSERT INTO saga.writes VALUES (27, 2, '{"is":"told","at":1577836820.0005434,"key":"a864ed013d128c9c908c18a4c1c8e871","saga":"holds a lock","bids":[4]}');
INSERT INTO saga.writes VALUES (21, 18, '{"is":"vacated","at":1577836820.0041528,"bids":[5]}');
INSERT INTO saga.writes VALUES (22, 7, '{"is":"told","at":1577836820.0027678,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.1","bids":[8]}');
INSERT INTO saga.writes VALUES (19, 10, '{"is":"vacated","at":1577836820.0070946,"bids":[4]}');
INSERT INTO saga.writes VALUES (22, 8, '{"is":"left","at":1577836820.2506392,"key":"2c6ac23e4ffdf95f08f369eca6488b58","saga":"passed a lock on\u00000.0","bid":5}');
INSERT INTO saga.writes VALUES (25, 7, '{"is":"awaited","at":1577836820.82297,"by":"lends#1.0.0","wants_report":true}');
INSERT INTO saga.writes VALUES (23, 10, '{"is":"heard","at":1577836820.8229613,"by":"1.0.0","id":"lends#1.0.0/0","state":"running"}');
INSERT INTO saga.writes VALUES (23, 11, '{"is":"release","at":1577836820.8389785}');
INSERT INTO saga.writes VALUES (28, 4, '{"is":"release","at":1577836820.861671}');
INSERT INTO saga.writes VALUES (29, 0, '{"is":"head","at":1577836820.8665867,"name":"crosses","version":"1","args":"{\"one\":\"x\",\"other\":\"y\"}","format":2}
{"is":"claim","at":1577836820.8665867,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836820.866712,"position":"0","name":"lock","args":"{\"keys\": [\"x\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836820.866712,"position":"0","keys":["2d711642b726b04401627ca9fbac32f5"]}');
INSERT INTO saga.writes VALUES (30, 0, '{"is":"queued","at":1577836820.8697248,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (29, 4, '{"is":"done","at":1577836820.8706386,"position":"0"}
{"is":"entered","at":1577836820.8706915,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (29, 6, '{"is":"release","at":1577836820.8777635}');
INSERT INTO saga.writes VALUES (31, 0, '{"is":"head","at":1577836820.8848,"name":"crosses","version":"1","args":"{\"one\":\"y\",\"other\":\"x\"}","format":2}
{"is":"claim","at":1577836820.8848,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836820.8849018,"position":"0","name":"lock","args":"{\"keys\": [\"y\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836820.8849018,"position":"0","keys":["a1fce4363854ff888cff4b8e7875d600"]}');
INSERT INTO saga.writes VALUES (32, 0, '{"is":"queued","at":1577836820.8877933,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (31, 4, '{"is":"done","at":1577836820.8886716,"position":"0"}
{"is":"entered","at":1577836820.8887155,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (31, 6, '{"is":"release","at":1577836820.895668}');
INSERT INTO saga.writes VALUES (29, 7, '{"is":"signal","at":1577836820.903742,"name":"first","key":"016f5e6739a62e765b6a640258fbf010","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (31, 7, '{"is":"signal","at":1577836820.906667,"name":"first","key":"016f5e6739a89357af37c263eda10a66","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (29, 8, '{"is":"claim","at":1577836820.9107468,"node":"writer/64b860abec44","epoch":2}');
INSERT INTO saga.writes VALUES (29, 9, '{"is":"done","at":1577836820.913224,"position":"1","result":"null","signals":["016f5e6739a62e765b6a640258fbf010"]}
{"is":"entered","at":1577836820.9133034,"position":"2","name":"lock","args":"{\"keys\": [\"y\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836820.9133034,"position":"2","keys":["a1fce4363854ff888cff4b8e7875d600"]}');
INSERT INTO saga.writes VALUES (31, 8, '{"is":"claim","at":1577836820.9147413,"node":"writer/64b860abec44","epoch":2}');
INSERT INTO saga.writes VALUES (32, 1, '{"is":"queued","at":1577836820.9151995,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"won a deadlock","bid":12}');
INSERT INTO saga.writes VALUES (31, 9, '{"is":"done","at":1577836820.9156892,"position":"1","result":"null","signals":["016f5e6739a89357af37c263eda10a66"]}
{"is":"entered","at":1577836820.9157386,"position":"2","name":"lock","args":"{\"keys\": [\"x\"], \"limit\": 1}","mode":"builtin"}
{"is":"bid","at":1577836820.9157386,"position":"2","keys":["2d711642b726b04401627ca9fbac32f5"]}');
INSERT INTO saga.writes VALUES (31, 12, '{"is":"granted","at":1577836820.9165063,"key":"a1fce4363854ff888cff4b8e7875d600","bids":[4]}');
INSERT INTO saga.writes VALUES (30, 1, '{"is":"queued","at":1577836820.9171293,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":12}');
INSERT INTO saga.writes VALUES (29, 12, '{"is":"granted","at":1577836820.9194245,"key":"2d711642b726b04401627ca9fbac32f5","bids":[4]}');
INSERT INTO saga.writes VALUES (30, 2, '{"is":"told","at":1577836821.000223,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bids":[4]}');
INSERT INTO saga.writes VALUES (32, 2, '{"is":"told","at":1577836821.0002322,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bids":[4]}');
INSERT INTO saga.writes VALUES (31, 13, '{"is":"deadlocked","at":1577836821.012808,"bid":12,"cycle":["''lost a deadlock''","''won a deadlock''","''lost a deadlock''"]}
{"is":"unwound","at":1577836821.012844,"position":"2"}
{"is":"failed","at":1577836821.012844,"position":"2","error":"{\"classes\":[\"builtins:TimeoutError\",\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\",\"args\":[\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\"],\"about\":{}}"}');
INSERT INTO saga.writes VALUES (30, 3, '{"is":"left","at":1577836821.014201,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":12}');
INSERT INTO saga.writes VALUES (44, 3, '{"is":"release","at":1577836822.126154}');
INSERT INTO saga.writes VALUES (31, 16, '{"is":"abort","at":1577836821.0144157,"error":"{\"classes\":[\"builtins:TimeoutError\",\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\",\"args\":[\"lock() would wait for ever: ''lost a deadlock'' waits for ''won a deadlock'' waits for ''lost a deadlock''\"],\"about\":{},\"near\":[\"builtins:TimeoutError\"]}","where":"lock() (position 2)"}
{"is":"end","at":1577836821.0145822,"state":"failed"}');
INSERT INTO saga.writes VALUES (30, 4, '{"is":"left","at":1577836821.0167913,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":12}');
INSERT INTO saga.writes VALUES (32, 3, '{"is":"left","at":1577836821.0167913,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (29, 13, '{"is":"granted","at":1577836821.0184584,"key":"a1fce4363854ff888cff4b8e7875d600","bids":[12]}
{"is":"done","at":1577836821.0184958,"position":"2"}
{"is":"end","at":1577836821.0185513,"state":"done","result":"\"y\""}');
INSERT INTO saga.writes VALUES (30, 5, '{"is":"left","at":1577836821.020202,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (32, 4, '{"is":"left","at":1577836821.020202,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"won a deadlock","bid":12}');
INSERT INTO saga.writes VALUES (33, 0, '{"is":"head","at":1577836821.0265706,"name":"adopts","version":"1","args":"{\"names\":[\"refuses\"]}","format":2}
{"is":"claim","at":1577836821.0265706,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836821.0273464,"position":"0","name":"chain","args":"{\"names\":[\"refuses\"]}","undo":"undo","undo_args":"{\"name\":\"child\"}","function":"tests.formats.depot:Depot.chain","undo_function":"tests.formats.depot:Depot.undo","child":"await"}');
INSERT INTO saga.writes VALUES (33, 3, '{"is":"called","at":1577836821.0289128,"by":"0","id":"child failed#0/0","name":"chain","version":"1","args":"\"await:cbceb4edb3ee1c1aa71b:cbceb4edb3ee1c1aa71b:cbceb4edb3ee1c1aa71b\""}');
INSERT INTO saga.writes VALUES (34, 0, '{"is":"head","at":1577836821.0288186,"name":"chain","version":"1","args":"{\"names\":[\"refuses\"]}","format":2,"called_by":"child failed#0","namespace":"adopts"}
{"is":"claim","at":1577836821.0288186,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836821.0303485,"position":"0","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (34, 3, '{"is":"failed","at":1577836821.0313046,"position":"0","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836821.0313046,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 0)"}
{"is":"end","at":1577836821.031482,"state":"failed"}');
INSERT INTO saga.writes VALUES (33, 4, '{"is":"heard","at":1577836821.0323224,"by":"0","id":"child failed#0/0","state":"failed"}');
INSERT INTO saga.writes VALUES (33, 5, '{"is":"failed","at":1577836821.0332286,"position":"0","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"notes\":[\"Saga chain (''child failed#0/0'') failed in step do (position 0). That saga is undone.\"],\"cause\":{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]},\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836821.0332286,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"notes\":[\"Saga chain (''child failed#0/0'') failed in step do (position 0). That saga is undone.\"],\"cause\":{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]},\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step chain (position 0)"}
{"is":"end","at":1577836821.0334706,"state":"failed"}');
INSERT INTO saga.writes VALUES (35, 0, '{"is":"head","at":1577836821.0363681,"name":"detaches","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836821.0363681,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836821.036527,"position":"0","name":"chain","args":"{\"names\":[\"a\"]}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.chain","child":"start"}');
INSERT INTO saga.writes VALUES (35, 3, '{"is":"called","at":1577836821.0378802,"by":"0","id":"detached#0/0","name":"chain","version":"1","args":"\"start:76b6ce8cff78a2c7af50:76b6ce8cff78a2c7af50:76b6ce8cff78a2c7af50\"","how":"start"}');
INSERT INTO saga.writes VALUES (36, 0, '{"is":"head","at":1577836821.0378182,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"called_by":"detached#0","detached":true,"namespace":"detaches"}
{"is":"claim","at":1577836821.0378182,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836821.0391796,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (35, 4, '{"is":"done","at":1577836821.0399072,"position":"0","result":"\"detached#0/0\""}
{"is":"end","at":1577836821.0399616,"state":"done","result":"\"detached#0/0\""}');
INSERT INTO saga.writes VALUES (36, 3, '{"is":"done","at":1577836821.0399735,"position":"0","result":"\"did a\""}
{"is":"end","at":1577836821.040013,"state":"done","result":"[\"did a\"]"}');
INSERT INTO saga.writes VALUES (37, 0, '{"is":"head","at":1577836821.045101,"name":"adopts","version":"1","args":"{\"names\":[\"hangs\"]}","format":2,"tags":{"a":"c"}}
{"is":"claim","at":1577836821.045101,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836821.045269,"position":"0","name":"chain","args":"{\"names\":[\"hangs\"]}","undo":"undo","undo_args":"{\"name\":\"child\"}","function":"tests.formats.depot:Depot.chain","undo_function":"tests.formats.depot:Depot.undo","child":"await"}');
INSERT INTO saga.writes VALUES (37, 3, '{"is":"called","at":1577836821.0463912,"by":"0","id":"child runs#0/0","name":"chain","version":"1","args":"\"await:01ee9b770beb37b5255d:01ee9b770beb37b5255d:01ee9b770beb37b5255d\""}');
INSERT INTO saga.writes VALUES (38, 0, '{"is":"head","at":1577836821.046315,"name":"chain","version":"1","args":"{\"names\":[\"hangs\"]}","format":2,"called_by":"child runs#0","tags":{"a":"c"},"namespace":"adopts"}
{"is":"claim","at":1577836821.046315,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836821.0472167,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (39, 0, '{"is":"head","at":1577836821.0521858,"name":"adopts","version":"1","args":"{\"names\":[\"hangs\"]}","format":2}
{"is":"claim","at":1577836821.0521858,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836821.0523713,"position":"0","name":"chain","args":"{\"names\":[\"hangs\"]}","undo":"undo","undo_args":"{\"name\":\"child\"}","function":"tests.formats.depot:Depot.chain","undo_function":"tests.formats.depot:Depot.undo","child":"await"}');
INSERT INTO saga.writes VALUES (40, 0, '{"is":"head","at":1577836821.0541139,"name":"chain","version":"1","args":"{\"names\":[\"hangs\"]}","format":2,"called_by":"child cancelled#0","namespace":"adopts"}
{"is":"claim","at":1577836821.0541139,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836821.0554824,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (39, 4, '{"is":"marker","at":1577836821.062736,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (40, 3, '{"is":"marker","at":1577836821.0641265,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (40, 4, '{"is":"awaited","at":1577836821.0656269,"by":"child cancelled#0","wants_report":true}');
INSERT INTO saga.writes VALUES (39, 5, '{"is":"heard","at":1577836821.0656223,"by":"0","id":"child cancelled#0/0","state":"stopping"}');
INSERT INTO saga.writes VALUES (32, 5, '{"is":"left","at":1577836821.2510824,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"won a deadlock","bid":12}');
INSERT INTO saga.writes VALUES (30, 6, '{"is":"left","at":1577836821.2510824,"key":"2d711642b726b04401627ca9fbac32f5","saga":"won a deadlock","bid":4}
{"is":"left","at":1577836821.2511518,"key":"2d711642b726b04401627ca9fbac32f5","saga":"lost a deadlock","bid":12}');
INSERT INTO saga.writes VALUES (29, 16, '{"is":"vacated","at":1577836821.2547812,"bids":[4,12]}');
INSERT INTO saga.writes VALUES (31, 18, '{"is":"vacated","at":1577836821.254807,"bids":[12]}');
INSERT INTO saga.writes VALUES (32, 6, '{"is":"left","at":1577836821.2557137,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (32, 7, '{"is":"left","at":1577836821.5008352,"key":"a1fce4363854ff888cff4b8e7875d600","saga":"lost a deadlock","bid":4}');
INSERT INTO saga.writes VALUES (31, 19, '{"is":"vacated","at":1577836821.5060344,"bids":[4]}');
INSERT INTO saga.writes VALUES (40, 5, '{"is":"stopped","at":1577836821.5663638,"position":"0","called":true}
{"is":"abort","at":1577836821.5663638}
{"is":"undoing","at":1577836821.5665672,"position":"0","key_ways":15}');
INSERT INTO saga.writes VALUES (40, 8, '{"is":"undone","at":1577836821.5698934,"position":"0"}
{"is":"end","at":1577836821.5699184,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (39, 6, '{"is":"release","at":1577836821.5711331,"wake":1577837121.0656223}');
INSERT INTO saga.writes VALUES (39, 7, '{"is":"heard","at":1577836821.5733016,"by":"0","id":"child cancelled#0/0","state":"cancelled"}');
INSERT INTO saga.writes VALUES (39, 8, '{"is":"claim","at":1577836821.5769737,"node":"writer/64b860abec44","epoch":2}');
INSERT INTO saga.writes VALUES (40, 10, '{"is":"reported","at":1577836821.577452}');
INSERT INTO saga.writes VALUES (39, 9, '{"is":"stopped","at":1577836821.579139,"position":"0","called":true}
{"is":"abort","at":1577836821.579139}
{"is":"end","at":1577836821.5792572,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (41, 0, '{"is":"head","at":1577836821.583886,"name":"watches","version":"1","args":"{\"saga_id\":\"holds a lock\"}","format":2}
{"is":"claim","at":1577836821.583886,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836821.5843031,"position":"0","name":"watch","args":"{\"saga_id\":\"holds a lock\"}","undo_args":"{}","function":"tests.formats.depot:Depot.watch"}');
INSERT INTO saga.writes VALUES (41, 3, '{"is":"called","at":1577836821.5861835,"by":"0","id":"holds a lock","name":"","version":"","args":"\"join:8875cbdd4f72295bd734:\"","how":"join"}');
INSERT INTO saga.writes VALUES (26, 8, '{"is":"awaited","at":1577836821.5888753,"by":"stopped watching#0","in_its_place":true}');
INSERT INTO saga.writes VALUES (41, 4, '{"is":"marker","at":1577836821.5941422,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (41, 5, '{"is":"heard","at":1577836821.5953498,"by":"0","id":"holds a lock","state":"left","own":false}');
INSERT INTO saga.writes VALUES (38, 3, '{"is":"awaited","at":1577836822.0480807,"by":"child runs#0","wants_report":true}');
INSERT INTO saga.writes VALUES (37, 4, '{"is":"heard","at":1577836822.0480752,"by":"0","id":"child runs#0/0","state":"running"}');
INSERT INTO saga.writes VALUES (37, 5, '{"is":"release","at":1577836822.0566144}');
INSERT INTO saga.writes VALUES (41, 6, '{"is":"stopped","at":1577836822.0954673,"position":"0","called":true}
{"is":"abort","at":1577836822.0954673}
{"is":"end","at":1577836822.0955958,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (42, 0, '{"is":"head","at":1577836822.1033168,"name":"fickle","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836822.1033168,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836822.1036808,"position":"0","name":"call_a_child_only_once","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.call_a_child_only_once"}');
INSERT INTO saga.writes VALUES (42, 3, '{"is":"called","at":1577836822.105326,"by":"0","id":"stuck on a child#0/0","name":"chain","version":"1","args":"\"await:9c29d7d696988e3df523:3b5abe228aa666534dc6:3b5abe228aa666534dc6\""}');
INSERT INTO saga.writes VALUES (43, 0, '{"is":"head","at":1577836822.1051686,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"called_by":"stuck on a child#0","awaited":true,"settles":true,"namespace":"fickle"}
{"is":"claim","at":1577836822.1051686,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836822.1067255,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (43, 3, '{"is":"done","at":1577836822.1076157,"position":"0","result":"\"did a\""}
{"is":"end","at":1577836822.1076727,"state":"done","result":"[\"did a\"]"}');
INSERT INTO saga.writes VALUES (42, 4, '{"is":"heard","at":1577836822.1084144,"by":"0","id":"stuck on a child#0/0","state":"done"}');
INSERT INTO saga.writes VALUES (42, 5, '{"is":"erred","at":1577836822.1096323,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577840065.757637}
{"is":"stuck","at":1577836822.1096323,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (42, 7, '{"is":"retried","at":1577836822.112883}
{"is":"again","at":1577836822.1129196,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (42, 9, '{"is":"erred","at":1577836822.1141925,"position":"0","error":"{\"classes\":[\"saga.errors:DefinitionError\",\"saga.errors:SagaError\",\"builtins:Exception\"],\"message\":\"it returned without calling the saga chain (''stuck on a child#0/0'') as an earlier attempt did, so it may have done that work twice. Have each attempt call the same sagas with the same arguments\",\"args\":[\"it returned without calling the saga chain (''stuck on a child#0/0'') as an earlier attempt did, so it may have done that work twice. Have each attempt call the same sagas with the same arguments\"],\"attributes\":{\"saga_id\":null},\"about\":{\"saga.errors:DefinitionError\":{\"written\":true},\"saga.errors:SagaError\":{\"written\":true}}}"}
{"is":"stuck","at":1577836822.1141925,"cause":"child","why":"\"it returned without calling the saga chain (''stuck on a child#0/0'') as an earlier attempt did, so it may have done that work twice. Have each attempt call the same sagas with the same arguments\"","position":"0"}');
INSERT INTO saga.writes VALUES (42, 11, '{"is":"release","at":1577836822.1178792}');
INSERT INTO saga.writes VALUES (44, 0, '{"is":"head","at":1577836822.1219854,"name":"circles","version":"1","args":"{\"other\":\"stuck in a circle\"}","format":2}
{"is":"claim","at":1577836822.1219854,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836822.1221006,"position":"0","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (45, 0, '{"is":"head","at":1577836822.1311657,"name":"circles","version":"1","args":"{\"other\":\"in a circle\"}","format":2}
{"is":"claim","at":1577836822.1311657,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836822.131268,"position":"0","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (45, 3, '{"is":"release","at":1577836822.1362526}');
INSERT INTO saga.writes VALUES (44, 4, '{"is":"signal","at":1577836822.1413121,"name":"first","key":"016f5e673e7ccd03ffb4f0fd0e131ac1","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (45, 4, '{"is":"signal","at":1577836822.1457677,"name":"first","key":"016f5e673e7f0e58966a4b11d664444f","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (44, 5, '{"is":"claim","at":1577836822.1483388,"node":"writer/64b860abec44","epoch":2}');
INSERT INTO saga.writes VALUES (44, 6, '{"is":"done","at":1577836822.150571,"position":"0","result":"null","signals":["016f5e673e7ccd03ffb4f0fd0e131ac1"]}
{"is":"entered","at":1577836822.150658,"position":"1","name":"watch","args":"{\"saga_id\":\"stuck in a circle\"}","undo_args":"{}","function":"tests.formats.depot:Depot.watch"}');
INSERT INTO saga.writes VALUES (44, 8, '{"is":"called","at":1577836822.1529756,"by":"1","id":"stuck in a circle","name":"","version":"","args":"\"join:ee89f96a9496e4061e96:\"","how":"join"}');
INSERT INTO saga.writes VALUES (45, 5, '{"is":"claim","at":1577836822.1542847,"node":"writer/64b860abec44","epoch":2}');
INSERT INTO saga.writes VALUES (45, 6, '{"is":"awaited","at":1577836822.1551244,"by":"in a circle#1","in_its_place":true}
{"is":"done","at":1577836822.1551418,"position":"0","result":"null","signals":["016f5e673e7f0e58966a4b11d664444f"]}');
INSERT INTO saga.writes VALUES (45, 8, '{"is":"entered","at":1577836822.156762,"position":"1","name":"watch","args":"{\"saga_id\":\"in a circle\"}","undo_args":"{}","function":"tests.formats.depot:Depot.watch"}');
INSERT INTO saga.writes VALUES (45, 9, '{"is":"called","at":1577836822.1582468,"by":"1","id":"in a circle","name":"","version":"","args":"\"join:c6f87a1601dc7584db7c:\"","how":"join"}');
INSERT INTO saga.writes VALUES (44, 9, '{"is":"awaited","at":1577836822.1598616,"by":"stuck in a circle#1","in_its_place":true}');
INSERT INTO saga.writes VALUES (45, 10, '{"is":"stuck","at":1577836822.1639276,"cause":"waiting","why":"\"it would wait for ever: ''stuck in a circle'' waits for ''in a circle'' waits for ''stuck in a circle''. Cancel one\"","position":"1"}');
INSERT INTO saga.writes VALUES (46, 0, '{"is":"head","at":1577836822.17305,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo hangs\"]}","format":2}
{"is":"claim","at":1577836822.17305,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836822.173207,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (46, 3, '{"is":"done","at":1577836822.1784837,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836822.1785657,"position":"1","name":"do","args":"{\"name\":\"undo hangs\"}","undo":"undo","undo_args":"{\"name\":\"undo hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (46, 5, '{"is":"done","at":1577836822.1796486,"position":"1","result":"\"did undo hangs\""}
{"is":"end","at":1577836822.1797075,"state":"done","result":"[\"did a\",\"did undo hangs\"]"}');
INSERT INTO saga.writes VALUES (46, 7, '{"is":"reversed","at":1577836822.1923873,"by":"reversed#reversal"}');
INSERT INTO saga.writes VALUES (47, 0, '{"is":"head","at":1577836822.1910877,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo hangs\"]}","format":2}
{"is":"entered","at":1577836822.173207,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}
{"is":"done","at":1577836822.1784837,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836822.1785657,"position":"1","name":"do","args":"{\"name\":\"undo hangs\"}","undo":"undo","undo_args":"{\"name\":\"undo hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}
{"is":"done","at":1577836822.1796486,"position":"1","result":"\"did undo hangs\""}
{"is":"reversal","at":1577836822.1910877,"of":"reversed","args":"{}"}');
INSERT INTO saga.writes VALUES (47, 6, '{"is":"claim","at":1577836822.1957207,"node":"writer/64b860abec44","epoch":1}');
INSERT INTO saga.writes VALUES (47, 7, '{"is":"undoing","at":1577836822.196607,"position":"1","key_ways":15}');
INSERT INTO saga.writes VALUES (49, 0, '{"is":"carried","at":1577836822.2270916,"length":1,"records":[{"is":"head","at":1577836822.2014675,"name":"rounds","version":"1","args":"{\"left\":2}","format":2},{"is":"claim","at":1577836822.2014675,"node":"writer/64b860abec44","epoch":1},{"is":"entered","at":1577836822.2015915,"position":"0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"},{"is":"published","at":1577836822.2015915,"name":"left","value":"2"},{"is":"done","at":1577836822.2015915,"position":"0"},{"is":"entered","at":1577836822.2023776,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"},{"is":"release","at":1577836822.210263},{"is":"signal","at":1577836822.2181602,"name":"first","key":"mail-1","value":"\"a\""},{"is":"claim","at":1577836822.2223155,"node":"writer/64b860abec44","epoch":2},{"is":"done","at":1577836822.223168,"position":"1","result":"\"a\"","signals":["mail-1"]},{"is":"entered","at":1577836822.2251558,"position":"2","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do","key_ways":15},{"is":"done","at":1577836822.2269998,"position":"2","result":"\"did a\""},{"is":"end","at":1577836822.2270916,"state":"done"}],"round_of":"in round 2"}');
INSERT INTO saga.writes VALUES (65, 3, '{"is":"done","at":1577836823.0867057,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836823.086753,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (65, 5, '{"is":"release","at":1577836823.093624}');
INSERT INTO saga.writes VALUES (66, 0, '{"is":"head","at":1577836823.1010077,"name":"waits","version":"1","args":"{}","deadline":4731436823.101007,"format":2,"own_deadline":true}
{"is":"claim","at":1577836823.1010077,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836823.1011417,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (66, 3, '{"is":"done","at":1577836823.1025229,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836823.102568,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (66, 5, '{"is":"release","at":1577836823.1094549}');
INSERT INTO saga.writes VALUES (66, 6, '{"is":"signal","at":1577836823.1179032,"name":"first","key":"mail-1","value":"\"one\""}');
INSERT INTO saga.writes VALUES (66, 7, '{"is":"claim","at":1577836823.121821,"node":"writer/64b860abec44","epoch":2}');
INSERT INTO saga.writes VALUES (66, 8, '{"is":"done","at":1577836823.122838,"position":"1","result":"\"one\"","signals":["mail-1"]}
{"is":"entered","at":1577836823.1229107,"position":"2","name":"receive","args":"{}","mode":"builtin","signal":"second"}');
INSERT INTO saga.writes VALUES (66, 10, '{"is":"release","at":1577836823.1338391}');
INSERT INTO saga.writes VALUES (48, 13, '{"is":"carried","at":1577836822.2304208,"length":14,"records":[{"is":"head","at":1577836822.2014675,"name":"rounds","version":"1","args":"{\"left\":2}","format":2},{"is":"continued","at":1577836822.2270916,"round":2,"name":"rounds","version":"1","args":"{\"left\":1}"},{"is":"published","at":1577836822.2015915,"name":"left","value":"2"}],"epoch":2,"signal_keys":[["first","mail-1",1577836822.2181602]],"passed_over":[]}');
INSERT INTO saga.writes VALUES (50, 0, '{"is":"head","at":1577836822.23497,"name":"rounds","version":"1","args":"{\"left\":2}","format":2}
{"is":"claim","at":1577836822.23497,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836822.2350867,"position":"0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"}
{"is":"published","at":1577836822.2350867,"name":"left","value":"2"}
{"is":"done","at":1577836822.2350867,"position":"0"}');
INSERT INTO saga.writes VALUES (48, 14, '{"is":"claim","at":1577836822.2360904,"node":"writer/64b860abec44","epoch":3}');
INSERT INTO saga.writes VALUES (50, 5, '{"is":"entered","at":1577836822.236259,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (48, 15, '{"is":"entered","at":1577836822.2384403,"position":"2:0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"}
{"is":"published","at":1577836822.2384403,"name":"left","value":"1"}
{"is":"done","at":1577836822.2384403,"position":"2:0"}');
INSERT INTO saga.writes VALUES (48, 18, '{"is":"entered","at":1577836822.2394164,"position":"2:1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (50, 6, '{"is":"release","at":1577836822.244644}');
INSERT INTO saga.writes VALUES (48, 19, '{"is":"release","at":1577836822.2466562}');
INSERT INTO saga.writes VALUES (50, 7, '{"is":"signal","at":1577836822.252864,"name":"first","key":"016f5e673eeb4a5be939d204c1e15f81","value":"\"hangs\"","drawn":true}');
INSERT INTO saga.writes VALUES (50, 8, '{"is":"claim","at":1577836822.256543,"node":"writer/64b860abec44","epoch":2}');
INSERT INTO saga.writes VALUES (50, 9, '{"is":"done","at":1577836822.2575705,"position":"1","result":"\"hangs\"","signals":["016f5e673eeb4a5be939d204c1e15f81"]}
{"is":"entered","at":1577836822.2577155,"position":"2","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do","key_ways":15}');
INSERT INTO saga.writes VALUES (50, 11, '{"is":"latecancel","at":1577836822.260033}');
INSERT INTO saga.writes VALUES (51, 0, '{"is":"head","at":1577836822.2609904,"name":"races","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836822.2609904,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836822.2612486,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}
{"is":"entered","at":1577836822.2612486,"position":"0.1.0","name":"receive","args":"{}","mode":"builtin","signal":"third"}');
INSERT INTO saga.writes VALUES (51, 4, '{"is":"done","at":1577836822.2625432,"position":"0.0.0","result":"\"did a\""}
{"is":"entered","at":1577836822.2626038,"position":"0.0.1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (51, 6, '{"is":"release","at":1577836822.270198}');
INSERT INTO saga.writes VALUES (51, 7, '{"is":"signal","at":1577836822.278117,"name":"first","key":"016f5e673f05dea2b85c4dee71d99ded","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (51, 8, '{"is":"claim","at":1577836822.2819326,"node":"writer/64b860abec44","epoch":2}');
INSERT INTO saga.writes VALUES (51, 9, '{"is":"done","at":1577836822.2830217,"position":"0.0.1","result":"\"one\"","signals":["016f5e673f05dea2b85c4dee71d99ded"]}');
INSERT INTO saga.writes VALUES (51, 10, '{"is":"entered","at":1577836822.2839072,"position":"0.0.2","name":"receive","args":"{}","mode":"builtin","signal":"second"}');
INSERT INTO saga.writes VALUES (51, 11, '{"is":"release","at":1577836822.2960021}');
INSERT INTO saga.writes VALUES (52, 0, '{"is":"head","at":1577836822.3004534,"name":"races","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836822.3004534,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836822.3007329,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}
{"is":"entered","at":1577836822.3007329,"position":"0.1.0","name":"receive","args":"{}","mode":"builtin","signal":"third"}');
INSERT INTO saga.writes VALUES (52, 4, '{"is":"done","at":1577836822.3024864,"position":"0.0.0","result":"\"did a\""}
{"is":"entered","at":1577836822.3025587,"position":"0.0.1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (52, 6, '{"is":"release","at":1577836822.3104086}');
INSERT INTO saga.writes VALUES (52, 7, '{"is":"signal","at":1577836822.3180573,"name":"first","key":"016f5e673f2c2a1bc49d136b5fce0098","value":"\"one\"","drawn":true}');
INSERT INTO saga.writes VALUES (52, 8, '{"is":"claim","at":1577836822.32264,"node":"writer/64b860abec44","epoch":2}');
INSERT INTO saga.writes VALUES (52, 9, '{"is":"done","at":1577836822.3239937,"position":"0.0.1","result":"\"one\"","signals":["016f5e673f2c2a1bc49d136b5fce0098"]}');
INSERT INTO saga.writes VALUES (52, 10, '{"is":"entered","at":1577836822.3249779,"position":"0.0.2","name":"receive","args":"{}","mode":"builtin","signal":"second"}');
INSERT INTO saga.writes VALUES (52, 11, '{"is":"release","at":1577836822.3372426}');
INSERT INTO saga.writes VALUES (52, 12, '{"is":"signal","at":1577836822.3416238,"name":"third","key":"016f5e673f44f9ca6146b5cc0c165434","value":"null","drawn":true}');
INSERT INTO saga.writes VALUES (52, 13, '{"is":"claim","at":1577836822.3456855,"node":"writer/64b860abec44","epoch":3}');
INSERT INTO saga.writes VALUES (52, 14, '{"is":"done","at":1577836822.3470435,"position":"0.1.0","result":"null","signals":["016f5e673f44f9ca6146b5cc0c165434"]}');
INSERT INTO saga.writes VALUES (52, 15, '{"is":"stopped","at":1577836822.347837,"position":"0.0.2"}
{"is":"undoing","at":1577836822.3479993,"position":"0.0.0","key_ways":15}');
INSERT INTO saga.writes VALUES (52, 17, '{"is":"undone","at":1577836822.3488023,"position":"0.0.0"}
{"is":"unwound","at":1577836822.3488023,"position":"0.0"}
{"is":"entered","at":1577836822.3488395,"position":"0","name":"first","mode":"builtin"}
{"is":"unread","at":1577836822.3488395,"position":"0.0.1"}
{"is":"done","at":1577836822.3488395,"position":"0","result":"1"}');
INSERT INTO saga.writes VALUES (52, 22, '{"is":"entered","at":1577836822.3505702,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"fourth"}');
INSERT INTO saga.writes VALUES (52, 23, '{"is":"release","at":1577836822.3756416}');
INSERT INTO saga.writes VALUES (53, 0, '{"is":"head","at":1577836822.3839736,"name":"paced","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836822.3839736,"node":"writer/64b860abec44","epoch":1}');
INSERT INTO saga.writes VALUES (54, 0, '{"is":"paced","at":1577836822.388279,"count":1,"until":1577836823.388279}');
INSERT INTO saga.writes VALUES (53, 2, '{"is":"entered","at":1577836822.389169,"position":"0","name":"do_daily","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.do_daily","key_ways":15}');
INSERT INTO saga.writes VALUES (53, 3, '{"is":"done","at":1577836822.3899286,"position":"0","result":"null"}');
INSERT INTO saga.writes VALUES (54, 1, '{"is":"paced","at":1577836822.3907971,"count":1,"line":1578009624.388279}');
INSERT INTO saga.writes VALUES (53, 4, '{"is":"booked","at":1577836822.3914945,"position":"1","name":"do_daily","until":1577923223.388279,"ledger":"$saga/rates/8bd30c3e44df7e5610da10921f5f62a7","gap":86400.0}');
INSERT INTO saga.writes VALUES (55, 0, '{"is":"head","at":1577836822.3952937,"name":"hurried","version":"1","args":"{\"seconds\":0.5}","format":2}
{"is":"claim","at":1577836822.3952937,"node":"writer/64b860abec44","epoch":1}
{"is":"deadline","at":1577836822.395343,"position":"0","due":1577836822.895343}
{"is":"entered","at":1577836822.395499,"position":"0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (55, 4, '{"is":"done","at":1577836822.3968513,"position":"0.0","result":"\"did a\""}
{"is":"entered","at":1577836822.3969014,"position":"0.1","name":"sleep","args":"{}","mode":"builtin","wake":1578009622.3969014}');
INSERT INTO saga.writes VALUES (53, 5, '{"is":"release","at":1577836822.3980772,"wake":1577923223.388279}');
INSERT INTO saga.writes VALUES (55, 6, '{"is":"expired","at":1577836822.8963802,"position":"0"}
{"is":"stopped","at":1577836822.8963802,"position":"0.1"}
{"is":"undoing","at":1577836822.896633,"position":"0.0","key_ways":15}');
INSERT INTO saga.writes VALUES (55, 9, '{"is":"undone","at":1577836822.8983934,"position":"0.0"}
{"is":"unwound","at":1577836822.8983934,"position":"0"}
{"is":"end","at":1577836822.8984697,"state":"done","result":"\"too long\""}');
INSERT INTO saga.writes VALUES (56, 0, '{"is":"head","at":1577836822.9017136,"name":"hurried","version":"1","args":"{\"seconds\":86400}","format":2}
{"is":"claim","at":1577836822.9017136,"node":"writer/64b860abec44","epoch":1}
{"is":"deadline","at":1577836822.9017758,"position":"0","due":1577923222.9017758}
{"is":"entered","at":1577836822.901961,"position":"0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (56, 4, '{"is":"done","at":1577836822.903048,"position":"0.0","result":"\"did a\""}
{"is":"entered","at":1577836822.9031029,"position":"0.1","name":"sleep","args":"{}","mode":"builtin","wake":1578009622.9031029}');
INSERT INTO saga.writes VALUES (56, 6, '{"is":"release","at":1577836822.910713,"wake":1577923222.9017758}');
INSERT INTO saga.writes VALUES (57, 0, '{"is":"head","at":1577836822.916926,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"starts":1577923200.0}');
INSERT INTO saga.writes VALUES (58, 0, '{"is":"head","at":1577836822.9192832,"name":"packs","version":"1","args":"{\"crate\":{\"at\":{\"$tuple\":[1,2],\"$fields\":\"x y\",\"$class\":\"Point\"},\"path\":{\"$serialized\":\"/a\",\"$class\":\"PurePosixPath\"},\"recent\":{\"$value\":[1],\"$with\":null,\"$class\":\"deque\"},\"$hidden\":{\"_opened\":true},\"$extra\":{\"colour\":\"red\"},\"$class\":\"Crate\"}}","format":2}
{"is":"claim","at":1577836822.9192832,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836822.920833,"position":"0","name":"stamp","args":"{\"label\":{\"id\":{\"$uuid\":\"2743121d-9162-4f58-8b25-1101e5cf3dc8\"},\"$class\":\"Label\"},\"resources\":[{\"$resource\":\"type\"}],\"password\":\"**********\",\"$derived\":{\"name\":\"5d8d2fe826efcb2a\"},\"$defaults\":{\"copies\":2}}","undo":"<lambda>","undo_args":"{\"$closure\":{\"name\":\"5d8d2fe826efcb2a\"},\"$literals\":{\"0\":[\"1\"]}}","function":"tests.formats.depot:stamp","undo_function":"tests.formats.depot:Depot.packs.<locals>.<lambda>(undo name self)"}');
INSERT INTO saga.writes VALUES (58, 3, '{"is":"done","at":1577836822.922351,"position":"0","result":"null"}
{"is":"entered","at":1577836822.9228306,"position":"1","name":"decline_for_a_reason","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.decline_for_a_reason"}');
INSERT INTO saga.writes VALUES (58, 5, '{"is":"failed","at":1577836822.9248893,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"no\",\"args\":[\"no\"],\"attributes\":{\"reason\":{\"$error\":{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 5\",\"args\":[\"declined: 5\"],\"attributes\":{\"code\":5,\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"tests.formats.shop:Size\"}}}}},\"about\":{\"saga.errors:Refused\":{\"written\":true},\"tests.formats.shop:Declined\":{\"written\":true},\"tests.formats.shop:Size\":{\"written\":true,\"bases\":[\"enum:Enum\"]}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"entered","at":1577836822.9255493,"position":"2","name":"pack","args":"{\"crate\":{\"at\":{\"$tuple\":[1,2],\"$fields\":\"x y\",\"$class\":\"Point\"},\"path\":{\"$serialized\":\"/a\",\"$class\":\"PurePosixPath\"},\"recent\":{\"$value\":[1],\"$with\":null,\"$class\":\"deque\"},\"$hidden\":{\"_opened\":true},\"$extra\":{\"colour\":\"red\"},\"$class\":\"Crate\"}}","undo_args":"{}","function":"tests.formats.depot:Depot.pack"}');
INSERT INTO saga.writes VALUES (58, 7, '{"is":"done","at":1577836822.9265902,"position":"2","result":"{\"at\":{\"$tuple\":[1,2],\"$fields\":\"x y\",\"$class\":\"Point\"},\"path\":{\"$serialized\":\"/a\",\"$class\":\"PurePosixPath\"},\"recent\":{\"$value\":[1],\"$with\":null,\"$class\":\"deque\"},\"$hidden\":{\"_opened\":true},\"$extra\":{\"colour\":\"red\"},\"$class\":\"Crate\"}"}
{"is":"entered","at":1577836822.926727,"position":"3","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (58, 9, '{"is":"release","at":1577836822.9369078}');
INSERT INTO saga.writes VALUES (59, 0, '{"is":"head","at":1577836822.9454565,"name":"rounds","version":"1","args":"{\"left\":0}","format":2}
{"is":"claim","at":1577836822.9454565,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836822.945598,"position":"0","name":"publish","args":"{\"name\": \"left\"}","mode":"builtin"}
{"is":"published","at":1577836822.945598,"name":"left","value":"0"}
{"is":"done","at":1577836822.945598,"position":"0"}');
INSERT INTO saga.writes VALUES (59, 5, '{"is":"entered","at":1577836822.9466248,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (59, 6, '{"is":"release","at":1577836822.9545286}');
INSERT INTO saga.writes VALUES (59, 7, '{"is":"pause","at":1577836822.9624631,"paused":true}');
INSERT INTO saga.writes VALUES (59, 8, '{"is":"signal","at":1577836822.9653726,"name":"first","key":"016f5e6741b3e958aad90b11930acdfc","value":"\"a\"","drawn":true}');
INSERT INTO saga.writes VALUES (59, 9, '{"is":"claim","at":1577836822.9694598,"node":"writer/64b860abec44","epoch":2}');
INSERT INTO saga.writes VALUES (59, 10, '{"is":"done","at":1577836822.9703648,"position":"1","result":"\"a\"","signals":["016f5e6741b3e958aad90b11930acdfc"]}');
INSERT INTO saga.writes VALUES (59, 11, '{"is":"withheld","at":1577836822.9827106,"position":"2","name":"do","value":"{\"is\":\"entered\",\"at\":1577836822.9827106,\"position\":\"2\",\"name\":\"do\",\"args\":\"{\\\"name\\\":\\\"a\\\"}\",\"undo_args\":\"{}\",\"mode\":\"pivot\",\"function\":\"tests.formats.depot:Depot.do\",\"key_ways\":15}","pivot":true}
{"is":"release","at":1577836822.9827106}');
INSERT INTO saga.writes VALUES (60, 0, '{"is":"head","at":1577836822.9868226,"name":"unkeyed","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836822.9868226,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836822.9872465,"position":"0","name":"post_with_no_key","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.post_with_no_key","key_ways":1}');
INSERT INTO saga.writes VALUES (67, 0, '{"is":"head","at":1577836823.1390138,"name":"waits","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836823.1390138,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836823.139145,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (60, 3, '{"is":"erred","at":1577836822.9895105,"position":"0","error":"{\"classes\":[\"saga.errors:DefinitionError\",\"saga.errors:SagaError\",\"builtins:Exception\"],\"message\":\"POST shop.test/ carried no key, so its outcome is unknown and a repeat would act again. Give the client event_hooks={\\\"request\\\": [send_key]}, or put request_key() where the API takes its key. If the request only reads, send it with extensions=READ_ONLY.\",\"args\":[\"POST shop.test/ carried no key, so its outcome is unknown and a repeat would act again. Give the client event_hooks={\\\"request\\\": [send_key]}, or put request_key() where the API takes its key. If the request only reads, send it with extensions=READ_ONLY.\"],\"attributes\":{\"saga_id\":null},\"about\":{\"saga.errors:DefinitionError\":{\"written\":true},\"saga.errors:SagaError\":{\"written\":true}}}","until":1577836823.0794637,"unsent":true}
{"is":"stuck","at":1577836822.9895105,"cause":"unkeyed","why":"\"DefinitionError: POST shop.test/ carried no key, so its outcome is unknown and a repeat would act again. Give the client event_hooks={\\\"request\\\": [send_key]}, or put request_key() where the API takes its key. If the request only reads, send it with extensions=READ_ONLY.\"","position":"0"}');
INSERT INTO saga.writes VALUES (60, 5, '{"is":"release","at":1577836822.9970505}');
INSERT INTO saga.writes VALUES (60, 6, '{"is":"resolve","at":1577836822.9984183,"answer":"result","position":"0","result":"[\"no\",\"text\"]"}');
INSERT INTO saga.writes VALUES (60, 7, '{"is":"claim","at":1577836823.0066323,"node":"writer/64b860abec44","epoch":2}');
INSERT INTO saga.writes VALUES (60, 8, '{"is":"stuck","at":1577836823.0075831,"cause":"misfit","why":"\"The result that was given by hand does not fit, and was dropped. The result of Depot.post_with_no_key: Input should be a valid string. The expected shape is text\"","position":"0"}');
INSERT INTO saga.writes VALUES (61, 0, '{"is":"head","at":1577836823.0120075,"name":"acts","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836823.0120075,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836823.0140524,"position":"0","name":"act_and_fail","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.act_and_fail","key_ways":15}');
INSERT INTO saga.writes VALUES (61, 3, '{"is":"erred","at":1577836823.0166357,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577840368.0699954}
{"is":"stuck","at":1577836823.0166357,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}
{"is":"acted","at":1577836823.0166357,"position":"0"}');
INSERT INTO saga.writes VALUES (60, 9, '{"is":"release","at":1577836823.0180528}');
INSERT INTO saga.writes VALUES (62, 0, '{"is":"head","at":1577836823.0241134,"name":"keeps_a_change","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836823.0241134,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836823.0256004,"position":"0","name":"mark","args":"{\"parcel\":{\"state\":\"new\"}}","undo":"unmark","undo_args":"{\"parcel\":{\"state\":\"new\"}}","function":"tests.formats.depot:Depot.mark","undo_function":"tests.formats.depot:Depot.unmark"}');
INSERT INTO saga.writes VALUES (62, 3, '{"is":"erred","at":1577836823.0275598,"position":"0","error":"{\"classes\":[\"saga.dsl.stale:LostOnTheUndo\",\"saga.errors:DefinitionError\",\"saga.errors:SagaError\",\"builtins:Exception\"],\"message\":\"Depot.mark sets `parcel.state` in its own copy, which its undo reads and would never see. Have the step return the data. To use the step''s result, write `.settle().undo(lambda result: ...)`.\",\"args\":[\"Depot.mark sets `parcel.state` in its own copy, which its undo reads and would never see. Have the step return the data. To use the step''s result, write `.settle().undo(lambda result: ...)`.\"],\"attributes\":{\"saga_id\":null},\"about\":{\"saga.dsl.stale:LostOnTheUndo\":{\"written\":true},\"saga.errors:DefinitionError\":{\"written\":true},\"saga.errors:SagaError\":{\"written\":true}}}","until":1577836823.1033592,"unsent":true}
{"is":"stuck","at":1577836823.0275598,"cause":"copy","why":"\"LostOnTheUndo: Depot.mark sets `parcel.state` in its own copy, which its undo reads and would never see. Have the step return the data. To use the step''s result, write `.settle().undo(lambda result: ...)`.\"","position":"0"}');
INSERT INTO saga.writes VALUES (62, 5, '{"is":"release","at":1577836823.034637}');
INSERT INTO saga.writes VALUES (63, 0, '{"is":"head","at":1577836823.0358205,"name":"slow","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836823.0358205,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836823.0363,"position":"0","name":"answer_late","args":"{}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.answer_late"}');
INSERT INTO saga.writes VALUES (63, 3, '{"is":"erred","at":1577836823.037991,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577838974.076453,"unsent":true}
{"is":"stuck","at":1577836823.037991,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (63, 5, '{"is":"retried","at":1577836823.0454254}
{"is":"again","at":1577836823.0454633,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (63, 7, '{"is":"resolve","at":1577836823.0515985,"answer":"refused","position":"0"}');
INSERT INTO saga.writes VALUES (63, 8, '{"is":"late","at":1577836823.054483,"position":"0","result":"\"late\""}
{"is":"stuck","at":1577836823.0544984,"cause":"disputed","why":"\"it was resolved as refused, but an attempt that was in flight then returned, and no undo can take that back. Retry it to go on with that result, or take its effect back by hand and resolve it as refused with a new note\"","position":"0"}');
INSERT INTO saga.writes VALUES (64, 0, '{"is":"head","at":1577836823.0620325,"name":"naps","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836823.0620325,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836823.0621514,"position":"0","name":"now","args":"{}","mode":"builtin"}');
INSERT INTO saga.writes VALUES (64, 3, '{"is":"done","at":1577836823.0629852,"position":"0"}
{"is":"entered","at":1577836823.0630305,"position":"1","name":"new_id","args":"{}","mode":"builtin"}');
INSERT INTO saga.writes VALUES (64, 5, '{"is":"done","at":1577836823.0644836,"position":"1","result":"\"4757736d-dccc-4663-b01b-8d3977c423a1\""}
{"is":"entered","at":1577836823.0646093,"position":"2","name":"do","args":"{\"name\":\"4757736d-dccc-4663-b01b-8d3977c423a1\"}","undo":"undo","undo_args":"{\"name\":\"4757736d-dccc-4663-b01b-8d3977c423a1\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (64, 7, '{"is":"done","at":1577836823.0653226,"position":"2","result":"\"did 4757736d-dccc-4663-b01b-8d3977c423a1\""}
{"is":"entered","at":1577836823.0653675,"position":"3","name":"sleep","args":"{}","mode":"builtin","wake":1577923223.0653675}');
INSERT INTO saga.writes VALUES (63, 10, '{"is":"release","at":1577836823.0660214}');
INSERT INTO saga.writes VALUES (64, 9, '{"is":"release","at":1577836823.0757513,"wake":1577923223.0653675}');
INSERT INTO saga.writes VALUES (65, 0, '{"is":"head","at":1577836823.0851786,"name":"waits","version":"1","args":"{}","deadline":1577923223.0851786,"format":2,"own_deadline":true}
{"is":"claim","at":1577836823.0851786,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836823.0853481,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (67, 3, '{"is":"done","at":1577836823.1405375,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836823.14058,"position":"1","name":"receive","args":"{}","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (67, 5, '{"is":"release","at":1577836823.1474676}');
INSERT INTO saga.writes VALUES (67, 6, '{"is":"signal","at":1577836823.155998,"name":"first","key":"016f5e674273105047833cbafe182e11","value":"[\"no\",\"text\"]","drawn":true}');
INSERT INTO saga.writes VALUES (67, 7, '{"is":"claim","at":1577836823.1599853,"node":"writer/64b860abec44","epoch":2}');
INSERT INTO saga.writes VALUES (67, 8, '{"is":"stuck","at":1577836823.161041,"cause":"signal","why":"\"The signal ''first'' cannot be loaded: it does not fit str (string_type). Send a value of the expected type. It waits for one that fits.\"","position":"1"}');
INSERT INTO saga.writes VALUES (68, 0, '{"is":"head","at":1577836823.1660368,"name":"posts","version":"1","args":"{\"parcel\":{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}}","format":2}
{"is":"claim","at":1577836823.1660368,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836823.1670675,"position":"0","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (68, 3, '{"is":"done","at":1577836823.1690938,"position":"0","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836823.1703486,"position":"1","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (67, 9, '{"is":"release","at":1577836823.171582}');
INSERT INTO saga.writes VALUES (68, 5, '{"is":"done","at":1577836823.1730115,"position":"1","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836823.1730506,"position":"2","name":"receive","args":"{}","mode":"builtin","signal":"parcel"}');
INSERT INTO saga.writes VALUES (68, 7, '{"is":"release","at":1577836823.1820812}');
INSERT INTO saga.writes VALUES (68, 8, '{"is":"signal","at":1577836823.1870272,"name":"parcel","key":"016f5e674291e9e217681578697893e8","value":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","drawn":true}');
INSERT INTO saga.writes VALUES (68, 9, '{"is":"claim","at":1577836823.1917067,"node":"writer/64b860abec44","epoch":2}');
INSERT INTO saga.writes VALUES (69, 9, '{"is":"claim","at":1577836823.236323,"node":"writer/64b860abec44","epoch":2}');
INSERT INTO saga.writes VALUES (73, 3, '{"is":"erred","at":1577836823.3051922,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577836823.8035765}
{"is":"stuck","at":1577836823.3051922,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (68, 10, '{"is":"done","at":1577836823.1940446,"position":"2","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","signals":["016f5e674291e9e217681578697893e8"]}
{"is":"entered","at":1577836823.1949077,"position":"3","name":"receive","args":"{}","mode":"builtin","signal":"send"}');
INSERT INTO saga.writes VALUES (68, 12, '{"is":"release","at":1577836823.2085364}');
INSERT INTO saga.writes VALUES (69, 0, '{"is":"head","at":1577836823.2118042,"name":"posts","version":"1","args":"{\"parcel\":{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}}","format":2}
{"is":"claim","at":1577836823.2118042,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836823.2123742,"position":"0","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (69, 3, '{"is":"done","at":1577836823.2142975,"position":"0","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836823.214758,"position":"1","name":"wrap","args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","undo":"take_back","undo_args":"{\"parcel\":{\"$same\":[\"\",\"args\",\"parcel\"]}}","function":"tests.formats.depot:Depot.wrap","undo_function":"tests.formats.depot:Depot.take_back"}');
INSERT INTO saga.writes VALUES (69, 5, '{"is":"done","at":1577836823.2168016,"position":"1","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}"}
{"is":"entered","at":1577836823.2168386,"position":"2","name":"receive","args":"{}","mode":"builtin","signal":"parcel"}');
INSERT INTO saga.writes VALUES (69, 7, '{"is":"release","at":1577836823.2255945}');
INSERT INTO saga.writes VALUES (69, 8, '{"is":"signal","at":1577836823.2316337,"name":"parcel","key":"016f5e6742be4eedc52c697a97c4eea9","value":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","drawn":true}');
INSERT INTO saga.writes VALUES (69, 10, '{"is":"done","at":1577836823.2387366,"position":"2","result":"{\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"Size\"},\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":\"floor\",\"$class\":\"Address\"},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}],\"$class\":\"Parcel\"}","signals":["016f5e6742be4eedc52c697a97c4eea9"]}
{"is":"entered","at":1577836823.2395017,"position":"3","name":"receive","args":"{}","mode":"builtin","signal":"send"}');
INSERT INTO saga.writes VALUES (69, 12, '{"is":"release","at":1577836823.253959}');
INSERT INTO saga.writes VALUES (70, 0, '{"is":"head","at":1577836823.2639253,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo fails\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836823.2639253,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836823.2641144,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (70, 3, '{"is":"done","at":1577836823.26582,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836823.2658906,"position":"1","name":"do","args":"{\"name\":\"undo fails\"}","undo":"undo","undo_args":"{\"name\":\"undo fails\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (70, 5, '{"is":"done","at":1577836823.2671473,"position":"1","result":"\"did undo fails\""}
{"is":"entered","at":1577836823.2672236,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (70, 7, '{"is":"failed","at":1577836823.268046,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836823.268046,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 2)"}
{"is":"undoing","at":1577836823.268272,"position":"1","key_ways":15}');
INSERT INTO saga.writes VALUES (70, 10, '{"is":"erred","at":1577836823.2691112,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577838654.1897318}
{"is":"stuck","at":1577836823.2691112,"cause":"undo","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (71, 0, '{"is":"head","at":1577836823.2730825,"name":"pivots","version":"1","args":"{\"last\":\"refuses\"}","format":2}
{"is":"claim","at":1577836823.2730825,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836823.2732148,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (71, 3, '{"is":"done","at":1577836823.2741473,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836823.2742214,"position":"1","name":"do","args":"{\"name\":\"pivot\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do","key_ways":15}');
INSERT INTO saga.writes VALUES (71, 5, '{"is":"done","at":1577836823.2756639,"position":"1","result":"\"did pivot\""}
{"is":"entered","at":1577836823.2772799,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do","key_ways":15}');
INSERT INTO saga.writes VALUES (71, 7, '{"is":"failed","at":1577836823.2781065,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"stuck","at":1577836823.2781065,"cause":"body","why":"\"the pivot has passed, so nothing can be undone, but the body asks for an end by Refused: sold out, which came from step do (position 2). Deploy code that goes on from there, or resolve it.\""}
{"is":"release","at":1577836823.2783217}');
INSERT INTO saga.writes VALUES (72, 0, '{"is":"head","at":1577836823.2825105,"name":"settled","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836823.2825105,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836823.2869182,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (72, 3, '{"is":"done","at":1577836823.2883515,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836823.2925863,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (72, 5, '{"is":"erred","at":1577836823.2943745,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839393.1948771}
{"is":"stuck","at":1577836823.2943745,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (72, 7, '{"is":"retried","at":1577836823.3003173}
{"is":"again","at":1577836823.30035,"position":"1","attempt":2}');
INSERT INTO saga.writes VALUES (72, 9, '{"is":"erred","at":1577836823.3018112,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"],\"about\":{}}","until":1577839700.4501736}');
INSERT INTO saga.writes VALUES (73, 0, '{"is":"head","at":1577836823.3029375,"name":"forgotten","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836823.3029375,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836823.3035765,"position":"0","name":"do_with_short_memory","args":"{\"name\":\"fails\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do_with_short_memory"}');
INSERT INTO saga.writes VALUES (73, 5, '{"is":"stuck","at":1577836823.8041043,"cause":"expired","why":"\"the outcome of do_with_short_memory has been unknown for longer than its key_ttl, so its service may have forgotten the key, and would act twice on a repeat. Its last error was OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (74, 0, '{"is":"head","at":1577836823.8122942,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\",\"c\"]}","format":2}
{"is":"claim","at":1577836823.8122942,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836823.8124902,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (73, 6, '{"is":"release","at":1577836823.8126402}');
INSERT INTO saga.writes VALUES (74, 3, '{"is":"done","at":1577836823.8140743,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836823.8141434,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (75, 0, '{"is":"head","at":1577836823.8192997,"name":"branches","version":"1","args":"{\"last\":\"hangs\"}","format":2}
{"is":"claim","at":1577836823.8192997,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836823.8195722,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}
{"is":"entered","at":1577836823.8195722,"position":"0.1.0.0","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}
{"is":"entered","at":1577836823.8195722,"position":"0.2.0","name":"sleep","args":"{}","mode":"builtin","wake":1577923223.8195722}');
INSERT INTO saga.writes VALUES (75, 5, '{"is":"done","at":1577836823.8204372,"position":"0.0.0","result":"\"did a\""}
{"is":"done","at":1577836823.8204372,"position":"0.1.0.0","result":"\"did b\""}
{"is":"entered","at":1577836823.820548,"position":"0.0.1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (76, 0, '{"is":"head","at":1577836823.8263915,"name":"pivots","version":"1","args":"{\"last\":\"hangs\"}","format":2}
{"is":"claim","at":1577836823.8263915,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836823.826515,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (76, 3, '{"is":"done","at":1577836823.827446,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836823.8275006,"position":"1","name":"do","args":"{\"name\":\"pivot\"}","undo_args":"{}","mode":"pivot","function":"tests.formats.depot:Depot.do","key_ways":15}');
INSERT INTO saga.writes VALUES (76, 5, '{"is":"done","at":1577836823.8281415,"position":"1","result":"\"did pivot\""}
{"is":"entered","at":1577836823.828212,"position":"2","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do","key_ways":15}');
INSERT INTO saga.writes VALUES (77, 0, '{"is":"head","at":1577836823.8330264,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo hangs\",\"c\",\"refuses\"]}","format":2}
{"is":"claim","at":1577836823.8330264,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836823.8331642,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (77, 3, '{"is":"done","at":1577836823.8340883,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836823.834153,"position":"1","name":"do","args":"{\"name\":\"undo hangs\"}","undo":"undo","undo_args":"{\"name\":\"undo hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (77, 5, '{"is":"done","at":1577836823.835093,"position":"1","result":"\"did undo hangs\""}
{"is":"entered","at":1577836823.8351502,"position":"2","name":"do","args":"{\"name\":\"c\"}","undo":"undo","undo_args":"{\"name\":\"c\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (77, 7, '{"is":"done","at":1577836823.8358035,"position":"2","result":"\"did c\""}
{"is":"entered","at":1577836823.8358605,"position":"3","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (77, 9, '{"is":"failed","at":1577836823.8366673,"position":"3","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","refused":true}
{"is":"abort","at":1577836823.8366673,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"],\"about\":{\"saga.errors:Refused\":{\"written\":true}},\"near\":[\"saga.errors:Refused\"]}","where":"step do (position 3)"}
{"is":"undoing","at":1577836823.8368642,"position":"2","key_ways":15}');
INSERT INTO saga.writes VALUES (77, 12, '{"is":"undone","at":1577836823.8375978,"position":"2"}
{"is":"undoing","at":1577836823.8376172,"position":"1","key_ways":15}');
INSERT INTO saga.writes VALUES (78, 0, '{"is":"head","at":1577836823.8394353,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\"]}","format":2}
{"is":"claim","at":1577836823.8394353,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836823.8395526,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (78, 3, '{"is":"done","at":1577836823.8403168,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836823.8403742,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (79, 0, '{"is":"head","at":1577836823.8461492,"name":"recovers","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836823.8461492,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836823.846337,"position":"0","name":"do","args":"{\"name\":\"declines\"}","undo":"undo","undo_args":"{\"name\":\"it\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (79, 3, '{"is":"erred","at":1577836823.8474815,"position":"0","error":"{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 51\",\"args\":[\"declined: 51\"],\"attributes\":{\"code\":51,\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"tests.formats.shop:Size\"}},\"about\":{\"tests.formats.shop:Declined\":{\"written\":true},\"tests.formats.shop:Size\":{\"written\":true,\"bases\":[\"enum:Enum\"]}}}","until":1577836823.8474815}
{"is":"again","at":1577836823.8475184,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (79, 5, '{"is":"failed","at":1577836823.8483825,"position":"0","error":"{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 51\",\"args\":[\"declined: 51\"],\"attributes\":{\"code\":51,\"size\":{\"$value\":\"large\",\"$member\":\"LARGE\",\"$class\":\"tests.formats.shop:Size\"}},\"about\":{\"tests.formats.shop:Declined\":{\"written\":true},\"tests.formats.shop:Size\":{\"written\":true,\"bases\":[\"enum:Enum\"]}}}"}
{"is":"undoing","at":1577836823.8485258,"position":"0","key_ways":15}');
INSERT INTO saga.writes VALUES (79, 7, '{"is":"undone","at":1577836823.8492649,"position":"0"}
{"is":"entered","at":1577836823.8493392,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (80, 0, '{"is":"head","at":1577836823.853124,"name":"forward","version":"1","args":"{}","forward_only":true,"format":2}
{"is":"claim","at":1577836823.853124,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836823.8532555,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do","key_ways":15}');
INSERT INTO saga.writes VALUES (80, 3, '{"is":"done","at":1577836823.8541617,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836823.8542306,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"settled","function":"tests.formats.depot:Depot.do","key_ways":15}');
INSERT INTO saga.writes VALUES (81, 0, '{"is":"head","at":1577836823.860107,"name":"pays","version":"1","args":"{\"postage\":{\"cents\":5,\"$class\":\"tests.formats.shop:Owed\"}}","format":2}
{"is":"claim","at":1577836823.860107,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836823.8602786,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (82, 0, '{"is":"head","at":1577836823.866309,"name":"parent","version":"1","args":"{}","format":2}
{"is":"claim","at":1577836823.866309,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836823.8669772,"position":"0","name":"call_child","args":"{}","undo_args":"{}","function":"tests.formats.depot:Depot.call_child"}');
INSERT INTO saga.writes VALUES (82, 3, '{"is":"called","at":1577836823.8680198,"by":"0","id":"parent#0/0","name":"chain","version":"1","args":"\"await:2a0876803e44f1a33198:42b74e1d47d1f53b2d18:42b74e1d47d1f53b2d18\""}');
INSERT INTO saga.writes VALUES (83, 0, '{"is":"head","at":1577836823.8678844,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","format":2,"called_by":"parent#0","awaited":true,"namespace":"parent"}
{"is":"claim","at":1577836823.8678844,"node":"writer/64b860abec44","epoch":1}
{"is":"entered","at":1577836823.8688412,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}","function":"tests.formats.depot:Depot.do","undo_function":"tests.formats.depot:Depot.undo","key_ways":15}');
INSERT INTO saga.writes VALUES (83, 3, '{"is":"done","at":1577836823.8695257,"position":"0","result":"\"did a\""}
{"is":"end","at":1577836823.8695784,"state":"done","result":"[\"did a\"]"}');
INSERT INTO saga.writes VALUES (82, 4, '{"is":"heard","at":1577836823.8703012,"by":"0","id":"parent#0/0","state":"done"}');
INSERT INTO saga.writes VALUES (78, 5, '{"is":"marker","at":1577836823.8749156,"reason":"cancel"}');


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


