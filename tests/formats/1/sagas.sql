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
-- Name: append(jsonb, text[], text, text, text, json); Type: PROCEDURE; Schema: saga; Owner: -
--

CREATE PROCEDURE saga.append(IN batch jsonb, IN records text[], IN patience_ms text, IN channel text, IN sender text, INOUT lost json)
    LANGUAGE plpgsql
    AS $$ BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        COMMIT;
        SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    END IF;
    PERFORM "saga".be_durable();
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
-- Name: append_within(jsonb, text, uuid, text); Type: FUNCTION; Schema: saga; Owner: -
--

CREATE FUNCTION saga.append_within(batch jsonb, records text, journal uuid, channel text) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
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
    ELSIF "saga".apply(batch, ARRAY[records], '0') IS NOT NULL THEN
        RETURN false;
    END IF;
    PERFORM pg_notify(channel, '');
    RETURN true;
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
    PERFORM set_config('lock_timeout', patience_ms, true);
    WITH asked AS MATERIALIZED (
        SELECT w.*, coalesce(before.length, 0) AS old_length,
               before.name AS old_name, before.version AS old_version, before.state AS old_state,
               coalesce(before.key, nextval('"saga".keys')) AS key
        FROM "saga".unpack(batch) AS w
        LEFT JOIN LATERAL (
            SELECT key, length, name, version, state FROM "saga".sagas WHERE id = w.id LIMIT 1
        ) AS before ON true
    ), changed AS (
        INSERT INTO "saga".sagas AS stored (
            key, id, name, version, state, length, last_write, created, updated,
            owner, wake, urgent, mail
        )
        SELECT key, id, name, version, state, length, old_length, created, updated,
               owner, wake, urgent, mail
        FROM asked WHERE old_length + added = length
        ORDER BY id COLLATE "C"  -- Batches that lock rows in one order cannot deadlock.
        ON CONFLICT (id) DO UPDATE SET
            name = excluded.name, version = excluded.version, state = excluded.state,
            length = excluded.length, last_write = excluded.last_write,
            created = excluded.created, updated = excluded.updated, owner = excluded.owner,
            wake = excluded.wake, urgent = excluded.urgent, mail = excluded.mail
        WHERE stored.length = excluded.last_write  -- It was first read with no lock.
        RETURNING key, name, version, state, created, updated
    ), judged AS MATERIALIZED (
        SELECT key, id, n, purge, old_length, old_name, old_version, old_state,
               key IN (SELECT key FROM changed) AS won
        FROM asked
    ), logged AS (
        INSERT INTO "saga".writes SELECT key, old_length, records[n] FROM judged WHERE won
    ), purged AS (
        DELETE FROM "saga".writes
        WHERE saga = ANY (ARRAY(SELECT key FROM judged WHERE won AND purge))
    ), tallied AS (
        INSERT INTO "saga".tallies AS tally
        SELECT key / 4096, name, version, state, pg_backend_pid() % 64,
               sum(change), min(created), max(created), min(updated)
        FROM (
            SELECT key, name, version, state, created, updated, 1 AS change FROM changed
            UNION ALL
            SELECT key, old_name, old_version, old_state, NULL, NULL, -1 FROM judged WHERE won
        ) AS moved
        WHERE state NOT IN ('running', 'compensating', 'stuck')
        GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4
        ON CONFLICT (block, name, version, state, slot) DO UPDATE SET
            count = tally.count + excluded.count,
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
    IF current_setting('synchronous_commit') = 'off' THEN
        SET LOCAL synchronous_commit = on;
    END IF;
END $$;


--
-- Name: unpack(jsonb); Type: FUNCTION; Schema: saga; Owner: -
--

CREATE FUNCTION saga.unpack(batch jsonb) RETURNS TABLE(id text, name text, version text, state text, length integer, created double precision, updated double precision, owner text, wake double precision, urgent double precision, mail boolean, added integer, purge boolean, n integer)
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT w->>0, w->>1, w->>2, w->>3, (w->4)::integer, (w->5)::float8, (w->6)::float8,
           w->>7, (w->>8)::float8, (w->>9)::float8, (w->10)::boolean, (w->11)::integer,
           (w->12)::boolean, n::integer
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
    urgent double precision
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
-- Name: nodes; Type: TABLE; Schema: saga; Owner: -
--

CREATE TABLE saga.nodes (
    id text NOT NULL,
    name text NOT NULL,
    kinds json NOT NULL,
    started double precision NOT NULL,
    expires double precision NOT NULL,
    term uuid DEFAULT gen_random_uuid() NOT NULL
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
    first_updated double precision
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

INSERT INTO saga.holders VALUES ('writer/5a09840edf1d', 3220, '2026-12-31 14:06:53.660124+00');
INSERT INTO saga.holders VALUES ('writer/0bc14495f6d5', 3225, '2026-12-31 14:06:53.660124+00');
INSERT INTO saga.holders VALUES ('writer/69e5f4808c64', 3230, '2026-12-31 14:06:53.660124+00');
INSERT INTO saga.holders VALUES ('writer/db1e9ed0eb5e', 3251, '2026-12-31 14:06:53.660124+00');


--
-- Data for Name: nodes; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.nodes VALUES ('writer/5a09840edf1d', 'writer', '[["deadly","1"]]', 1577836800, 1577836814.3659096, '24ed2264-e85c-487d-aacb-637a7aacc0ce');
INSERT INTO saga.nodes VALUES ('writer/0bc14495f6d5', 'writer', '[["deadly","1"]]', 1577836800, 1577836814.4192407, '977b91fa-4a87-41f9-884e-eae175c9a1f1');
INSERT INTO saga.nodes VALUES ('writer/69e5f4808c64', 'writer', '[["deadly","1"]]', 1577836800, 1577836814.4732437, '9396eeb3-81c3-410c-9477-9505aec1f0bc');
INSERT INTO saga.nodes VALUES ('writer/db1e9ed0eb5e', 'writer', '[["chain","1"],["settled","1"],["forgotten","1"],["branches","1"],["naps","1"],["waits","1"],["pivots","1"],["forward","1"],["recovers","1"],["posts","1"],["pays","1"],["parent","1"],["secret","sealed"],["brief","1"]]', 1577836800, 1577836814.7850096, '866d348b-63f3-4b38-9c26-03aa2e924242');


--
-- Data for Name: saga_journal; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.saga_journal VALUES (1, '27d8ba49-6275-45c1-95fa-3591cddf28a3');


--
-- Data for Name: sagas; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.sagas VALUES (1, 1577836800.9012306, 1577836800.9160163, 7, 5, false, 'done', 'chain', '1', 'done', NULL, NULL, NULL);
INSERT INTO saga.sagas VALUES (5, 1577836800.9566538, 1577836800.9676518, 17, 15, false, 'undone by hand', 'chain', '1', 'failed', NULL, NULL, NULL);
INSERT INTO saga.sagas VALUES (2, 1577836800.9209404, 1577836800.9247925, 10, 8, false, 'failed', 'chain', '1', 'failed', NULL, NULL, NULL);
INSERT INTO saga.sagas VALUES (6, 1577836800.9660199, 1577836800.9754033, 10, 8, false, 'answered by hand', 'settled', '1', 'done', NULL, NULL, NULL);
INSERT INTO saga.sagas VALUES (3, 1577836800.929418, 1577836800.9357808, 16, 13, false, 'failed in a branch', 'branches', '1', 'failed', NULL, NULL, NULL);
INSERT INTO saga.sagas VALUES (4, 1577836800.9389312, 1577836800.9607787, 13, 11, false, 'cancelled', 'waits', '1', 'cancelled', NULL, NULL, NULL);
INSERT INTO saga.sagas VALUES (7, 1577836800.9751763, 1577836800.9856133, 13, 11, false, 'refused by hand', 'settled', '1', 'failed', NULL, NULL, NULL);
INSERT INTO saga.sagas VALUES (8, 1577836800.9839978, 1577836800.9920359, 9, 7, false, 'ended by hand', 'settled', '1', 'failed', NULL, NULL, NULL);
INSERT INTO saga.sagas VALUES (9, 1577836800.9936447, 1577836804.0020258, 13, 11, false, 'timed out', 'waits', '1', 'cancelled', NULL, NULL, NULL);
INSERT INTO saga.sagas VALUES (10, 1577836804.0131962, 1577836804.0253723, 6, 5, false, 'purged', 'brief', '1', 'purged', NULL, NULL, NULL);
INSERT INTO saga.sagas VALUES (11, 1577836804.0915287, 1577836804.256457, 14, 12, false, 'mended', 'edited', '1', 'done', NULL, NULL, NULL);
INSERT INTO saga.sagas VALUES (12, 1577836804.115246, 1577836804.3366892, 10, 8, false, 'stuck on its code', 'edited', '1', 'stuck', NULL, NULL, NULL);
INSERT INTO saga.sagas VALUES (17, 1577836804.8295848, 1577836804.8370926, 6, 5, false, 'overdue', 'waits', '1', 'running', NULL, NULL, 1577923204.829587);
INSERT INTO saga.sagas VALUES (13, 1577836804.380892, 1577836804.5527096, 10, 8, false, 'stuck on crashes', 'deadly', '1', 'stuck', NULL, 1577836806.8415291, NULL);
INSERT INTO saga.sagas VALUES (14, 1577836804.6399634, 1577836804.6605687, 6, 5, false, 'encrypted', 'secret', 'sealed', 'running', NULL, NULL, NULL);
INSERT INTO saga.sagas VALUES (15, 1577836804.703964, 1577836804.7097964, 6, 0, false, 'held', 'chain', '1', 'stuck', NULL, NULL, NULL);
INSERT INTO saga.sagas VALUES (16, 1577836804.801089, 1577836804.823535, 10, 9, false, 'sleeping', 'naps', '1', 'running', NULL, 1577923204.813326, NULL);
INSERT INTO saga.sagas VALUES (18, 1577836804.8440802, 1577836804.8778095, 11, 10, false, 'waiting', 'waits', '1', 'running', NULL, NULL, 4731436804.844082);
INSERT INTO saga.sagas VALUES (19, 1577836804.8847528, 1577836804.9230874, 10, 9, false, 'stuck on a signal', 'waits', '1', 'stuck', NULL, NULL, NULL);
INSERT INTO saga.sagas VALUES (24, 1577836805.0378373, 1577836805.0481033, 10, 9, false, 'stuck on a step', 'settled', '1', 'stuck', 'writer/db1e9ed0eb5e', 1577836805.0378373, NULL);
INSERT INTO saga.sagas VALUES (20, 1577836804.9211283, 1577836804.9644625, 13, 12, false, 'values to send', 'posts', '1', 'running', NULL, NULL, NULL);
INSERT INTO saga.sagas VALUES (21, 1577836804.9678261, 1577836805.0154097, 13, 12, false, 'values to undo', 'posts', '1', 'running', NULL, NULL, NULL);
INSERT INTO saga.sagas VALUES (22, 1577836805.0216203, 1577836805.026278, 12, 10, false, 'stuck on an undo', 'chain', '1', 'stuck', 'writer/db1e9ed0eb5e', 1577836805.0216203, 1577836805.0216203);
INSERT INTO saga.sagas VALUES (25, 1577836805.0544968, 1577836805.5654907, 7, 6, false, 'stuck on its key', 'forgotten', '1', 'stuck', NULL, NULL, NULL);
INSERT INTO saga.sagas VALUES (23, 1577836805.0296936, 1577836805.0324867, 10, 7, false, 'stuck past its pivot', 'pivots', '1', 'stuck', NULL, NULL, NULL);
INSERT INTO saga.sagas VALUES (26, 1577836805.5670097, 1577836805.5702784, 5, 3, false, 'in mid-step', 'chain', '1', 'running', 'writer/db1e9ed0eb5e', 1577836805.5670097, NULL);
INSERT INTO saga.sagas VALUES (31, 1577836805.6031282, 1577836805.6055443, 9, 7, false, 'in an except branch', 'recovers', '1', 'running', 'writer/db1e9ed0eb5e', 1577836805.6031282, NULL);
INSERT INTO saga.sagas VALUES (27, 1577836805.5761895, 1577836805.5783637, 8, 7, false, 'in branches', 'branches', '1', 'running', 'writer/db1e9ed0eb5e', 1577836805.5761895, NULL);
INSERT INTO saga.sagas VALUES (32, 1577836805.6102931, 1577836805.6111898, 5, 3, false, 'in a pipeline', 'forward', '1', 'running', 'writer/db1e9ed0eb5e', 1577836805.6102931, NULL);
INSERT INTO saga.sagas VALUES (28, 1577836805.5835235, 1577836805.5851207, 7, 5, false, 'past its pivot', 'pivots', '1', 'running', 'writer/db1e9ed0eb5e', 1577836805.5835235, NULL);
INSERT INTO saga.sagas VALUES (29, 1577836805.5899377, 1577836805.5937366, 14, 12, false, 'compensating', 'chain', '1', 'compensating', 'writer/db1e9ed0eb5e', 1577836805.5899377, 1577836805.5899377);
INSERT INTO saga.sagas VALUES (33, 1577836805.6181943, 1577836805.618331, 3, 0, false, 'one of a union', 'pays', '1', 'running', 'writer/db1e9ed0eb5e', 1577836805.6181943, NULL);
INSERT INTO saga.sagas VALUES (34, 1577836805.6190865, 1577836805.6192517, 3, 0, false, 'parent', 'parent', '1', 'running', 'writer/db1e9ed0eb5e', 1577836805.6190865, NULL);
INSERT INTO saga.sagas VALUES (35, 1577836805.619917, 1577836805.6208346, 5, 3, false, 'parent#0/0', 'chain', '1', 'done', NULL, NULL, NULL);
INSERT INTO saga.sagas VALUES (30, 1577836805.5964952, 1577836805.626518, 6, 5, true, 'being cancelled', 'chain', '1', 'compensating', 'writer/db1e9ed0eb5e', 1577836805.5964952, 1577836805.5964952);


--
-- Data for Name: tallies; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'done', 19, 1, 1577836800.9012306, 1577836800.9012306, 1577836800.9160163);
INSERT INTO saga.tallies VALUES (0, 'branches', '1', 'failed', 19, 1, 1577836800.929418, 1577836800.929418, 1577836800.9357808);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'failed', 19, 2, 1577836800.9209404, 1577836800.9566538, 1577836800.9247925);
INSERT INTO saga.tallies VALUES (0, 'settled', '1', 'done', 19, 1, 1577836800.9660199, 1577836800.9660199, 1577836800.9754033);
INSERT INTO saga.tallies VALUES (0, 'settled', '1', 'failed', 19, 2, 1577836800.9751763, 1577836800.9839978, 1577836800.9856133);
INSERT INTO saga.tallies VALUES (0, 'waits', '1', 'cancelled', 19, 2, 1577836800.9389312, 1577836800.9936447, 1577836800.9607787);
INSERT INTO saga.tallies VALUES (0, 'brief', '1', 'done', 19, 0, 1577836804.0131962, 1577836804.0131962, 1577836804.0146646);
INSERT INTO saga.tallies VALUES (0, 'brief', '1', 'purged', 19, 1, 1577836804.0131962, 1577836804.0131962, 1577836804.0253723);
INSERT INTO saga.tallies VALUES (0, 'edited', '1', 'done', 13, 1, 1577836804.0915287, 1577836804.0915287, 1577836804.256457);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'done', 54, 1, 1577836805.619917, 1577836805.619917, 1577836805.6208346);


--
-- Data for Name: writes; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.writes VALUES (1, 0, '{"is":"head","at":1577836800.9012306,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"b\"]}","caller":"web"}
{"is":"claim","at":1577836800.9012306,"node":"writer/ae1ee1b966ce","epoch":1}
{"is":"entered","at":1577836800.901888,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (1, 3, '{"is":"done","at":1577836800.9134955,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836800.9138803,"position":"1","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}"}');
INSERT INTO saga.writes VALUES (1, 5, '{"is":"done","at":1577836800.9158041,"position":"1","result":"\"did b\""}
{"is":"end","at":1577836800.9160163,"state":"done","result":"[\"did a\",\"did b\"]"}');
INSERT INTO saga.writes VALUES (2, 0, '{"is":"head","at":1577836800.9209404,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"refuses\"]}"}
{"is":"claim","at":1577836800.9209404,"node":"writer/ae1ee1b966ce","epoch":1}
{"is":"entered","at":1577836800.921136,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (2, 3, '{"is":"done","at":1577836800.9219906,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836800.9225512,"position":"1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}"}');
INSERT INTO saga.writes VALUES (2, 5, '{"is":"failed","at":1577836800.923758,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","refused":true}
{"is":"abort","at":1577836800.9240046,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","where":"step do (position 1)"}
{"is":"undoing","at":1577836800.9240355,"position":"0"}');
INSERT INTO saga.writes VALUES (2, 8, '{"is":"undone","at":1577836800.9247422,"position":"0"}
{"is":"end","at":1577836800.9247925,"state":"failed"}');
INSERT INTO saga.writes VALUES (3, 0, '{"is":"head","at":1577836800.929418,"name":"branches","version":"1","args":"{\"last\":\"refuses\"}"}
{"is":"claim","at":1577836800.929418,"node":"writer/ae1ee1b966ce","epoch":1}
{"is":"entered","at":1577836800.9297597,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (3, 3, '{"is":"entered","at":1577836800.930556,"position":"0.1.0.0","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}"}
{"is":"entered","at":1577836800.9305656,"position":"0.2.0","name":"sleep","mode":"builtin","wake":1577923200.9305656}');
INSERT INTO saga.writes VALUES (3, 5, '{"is":"done","at":1577836800.93101,"position":"0.0.0","result":"\"did a\""}
{"is":"entered","at":1577836800.9319673,"position":"0.0.1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}"}');
INSERT INTO saga.writes VALUES (3, 7, '{"is":"done","at":1577836800.9324973,"position":"0.1.0.0","result":"\"did b\""}');
INSERT INTO saga.writes VALUES (3, 8, '{"is":"failed","at":1577836800.9334033,"position":"0.0.1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","refused":true}
{"is":"stopped","at":1577836800.933566,"position":"0.2.0"}
{"is":"undoing","at":1577836800.9339125,"position":"0.1.0.0"}');
INSERT INTO saga.writes VALUES (3, 11, '{"is":"undone","at":1577836800.934737,"position":"0.1.0.0"}
{"is":"undoing","at":1577836800.934802,"position":"0.0.0"}');
INSERT INTO saga.writes VALUES (3, 13, '{"is":"undone","at":1577836800.9356625,"position":"0.0.0"}
{"is":"abort","at":1577836800.9357386,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","where":"step do (position 0.0.1)"}
{"is":"end","at":1577836800.9357808,"state":"failed"}');
INSERT INTO saga.writes VALUES (4, 0, '{"is":"head","at":1577836800.9389312,"name":"waits","version":"1","args":"{}"}
{"is":"claim","at":1577836800.9389312,"node":"writer/ae1ee1b966ce","epoch":1}
{"is":"entered","at":1577836800.939132,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (4, 3, '{"is":"done","at":1577836800.940063,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836800.9406986,"position":"1","name":"receive","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (4, 5, '{"is":"release","at":1577836800.9471397}');
INSERT INTO saga.writes VALUES (4, 6, '{"is":"marker","at":1577836800.9550316,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (4, 7, '{"is":"claim","at":1577836800.9563751,"node":"writer/ae1ee1b966ce","epoch":2}');
INSERT INTO saga.writes VALUES (5, 0, '{"is":"head","at":1577836800.9566538,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo fails\",\"refuses\"]}"}
{"is":"claim","at":1577836800.9566538,"node":"writer/ae1ee1b966ce","epoch":1}
{"is":"entered","at":1577836800.9573834,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (5, 3, '{"is":"done","at":1577836800.9582403,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836800.9587548,"position":"1","name":"do","args":"{\"name\":\"undo fails\"}","undo":"undo","undo_args":"{\"name\":\"undo fails\"}"}');
INSERT INTO saga.writes VALUES (4, 8, '{"is":"stopped","at":1577836800.9586704,"position":"1"}
{"is":"abort","at":1577836800.9587796}
{"is":"undoing","at":1577836800.958785,"position":"0"}');
INSERT INTO saga.writes VALUES (5, 5, '{"is":"done","at":1577836800.9606445,"position":"1","result":"\"did undo fails\""}
{"is":"entered","at":1577836800.960761,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}"}');
INSERT INTO saga.writes VALUES (4, 11, '{"is":"undone","at":1577836800.9607313,"position":"0"}
{"is":"end","at":1577836800.9607787,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (5, 7, '{"is":"failed","at":1577836800.9616785,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","refused":true}
{"is":"abort","at":1577836800.961837,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","where":"step do (position 2)"}
{"is":"undoing","at":1577836800.96186,"position":"1"}');
INSERT INTO saga.writes VALUES (5, 10, '{"is":"erred","at":1577836800.962571,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"]}"}
{"is":"stuck","at":1577836800.9626808,"cause":"undo","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (5, 12, '{"is":"resolve","at":1577836800.9650953,"answer":"undone","position":"1","note":"\"refunded by phone\""}');
INSERT INTO saga.writes VALUES (5, 13, '{"is":"undone","at":1577836800.9660766,"position":"1"}
{"is":"undoing","at":1577836800.9664001,"position":"0"}');
INSERT INTO saga.writes VALUES (6, 0, '{"is":"head","at":1577836800.9660199,"name":"settled","version":"1","args":"{}"}
{"is":"claim","at":1577836800.9660199,"node":"writer/ae1ee1b966ce","epoch":1}
{"is":"entered","at":1577836800.9664176,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (5, 15, '{"is":"undone","at":1577836800.967116,"position":"0"}
{"is":"end","at":1577836800.9676518,"state":"failed"}');
INSERT INTO saga.writes VALUES (6, 3, '{"is":"done","at":1577836800.967172,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836800.9676707,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled"}');
INSERT INTO saga.writes VALUES (6, 5, '{"is":"erred","at":1577836800.9685698,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"]}"}
{"is":"stuck","at":1577836800.9686472,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (6, 7, '{"is":"resolve","at":1577836800.9741898,"answer":"result","position":"1","result":"\"found it\""}');
INSERT INTO saga.writes VALUES (6, 8, '{"is":"done","at":1577836800.9752488,"position":"1","result":"\"found it\""}
{"is":"end","at":1577836800.9754033,"state":"done","result":"\"found it\""}');
INSERT INTO saga.writes VALUES (7, 0, '{"is":"head","at":1577836800.9751763,"name":"settled","version":"1","args":"{}"}
{"is":"claim","at":1577836800.9751763,"node":"writer/ae1ee1b966ce","epoch":1}
{"is":"entered","at":1577836800.9754238,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (7, 3, '{"is":"done","at":1577836800.9761293,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836800.9766233,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled"}');
INSERT INTO saga.writes VALUES (7, 5, '{"is":"erred","at":1577836800.9774556,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"]}"}
{"is":"stuck","at":1577836800.9775376,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (7, 7, '{"is":"resolve","at":1577836800.9830348,"answer":"refused","position":"1"}');
INSERT INTO saga.writes VALUES (7, 8, '{"is":"failed","at":1577836800.9840615,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"refused by a person\",\"args\":[\"refused by a person\"]}","refused":true}
{"is":"abort","at":1577836800.9842978,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"refused by a person\",\"args\":[\"refused by a person\"]}","where":"step do (position 1)"}
{"is":"undoing","at":1577836800.9843192,"position":"0"}');
INSERT INTO saga.writes VALUES (8, 0, '{"is":"head","at":1577836800.9839978,"name":"settled","version":"1","args":"{}"}
{"is":"claim","at":1577836800.9839978,"node":"writer/ae1ee1b966ce","epoch":1}
{"is":"entered","at":1577836800.984339,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (7, 11, '{"is":"undone","at":1577836800.9850667,"position":"0"}
{"is":"end","at":1577836800.9856133,"state":"failed"}');
INSERT INTO saga.writes VALUES (8, 3, '{"is":"done","at":1577836800.9851077,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836800.9856305,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled"}');
INSERT INTO saga.writes VALUES (8, 5, '{"is":"erred","at":1577836800.9865143,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"]}"}
{"is":"stuck","at":1577836800.9865928,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (8, 7, '{"is":"resolve","at":1577836800.9920359,"answer":"end"}
{"is":"end","at":1577836800.9920359,"state":"failed"}');
INSERT INTO saga.writes VALUES (9, 0, '{"is":"head","at":1577836800.9936447,"name":"waits","version":"1","args":"{}","deadline":1577836803.993647}
{"is":"claim","at":1577836800.9936447,"node":"writer/ae1ee1b966ce","epoch":1}
{"is":"entered","at":1577836800.9938416,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (9, 3, '{"is":"done","at":1577836800.9945183,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836800.9949946,"position":"1","name":"receive","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (9, 5, '{"is":"release","at":1577836801.0010405}');
INSERT INTO saga.writes VALUES (9, 6, '{"is":"claim","at":1577836803.996612,"node":"writer/ae1ee1b966ce","epoch":2}
{"is":"marker","at":1577836803.9966161,"reason":"deadline"}');
INSERT INTO saga.writes VALUES (9, 8, '{"is":"stopped","at":1577836803.9986708,"position":"1"}
{"is":"abort","at":1577836803.9987607}
{"is":"undoing","at":1577836803.998766,"position":"0"}');
INSERT INTO saga.writes VALUES (9, 11, '{"is":"undone","at":1577836804.0019777,"position":"0"}
{"is":"end","at":1577836804.0020258,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (10, 5, '{"is":"purged","at":1577836804.0253723,"name":"brief","version":"1","created":1577836804.0131962,"state":"done","length":6}');
INSERT INTO saga.writes VALUES (11, 0, '{"is":"head","at":1577836804.0915287,"name":"edited","version":"1","args":"{}"}
{"is":"claim","at":1577836804.0915287,"node":"writer/53a17dccb015","epoch":1}
{"is":"entered","at":1577836804.0916717,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (11, 3, '{"is":"done","at":1577836804.100717,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836804.1009452,"position":"1","name":"receive","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (11, 5, '{"is":"release","at":1577836804.1078029}');
INSERT INTO saga.writes VALUES (12, 0, '{"is":"head","at":1577836804.115246,"name":"edited","version":"1","args":"{}"}
{"is":"claim","at":1577836804.115246,"node":"writer/53a17dccb015","epoch":1}
{"is":"entered","at":1577836804.1154177,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (12, 3, '{"is":"done","at":1577836804.1163895,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836804.1169238,"position":"1","name":"receive","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (12, 5, '{"is":"release","at":1577836804.1236084}');
INSERT INTO saga.writes VALUES (11, 6, '{"is":"signal","at":1577836804.1849167,"name":"first","key":"01a2cc6ce099ebe3205bb40d3f234c89","value":"\"one\""}');
INSERT INTO saga.writes VALUES (11, 7, '{"is":"claim","at":1577836804.1967072,"node":"writer/986511585254","epoch":2}');
INSERT INTO saga.writes VALUES (11, 8, '{"is":"stuck","at":1577836804.1988275,"cause":"code","why":"\"At position 0 the journal holds do(\\\"name\\\":\\\"a\\\"), but the code asks for do(\\\"name\\\":\\\"z\\\"). Serve the code that it began with, and give new code a new version=.\""}
{"is":"release","at":1577836804.1988328}');
INSERT INTO saga.writes VALUES (11, 10, '{"is":"claim","at":1577836804.2425234,"node":"writer/55e0cb29f59a","epoch":3}');
INSERT INTO saga.writes VALUES (11, 11, '{"is":"unstuck","at":1577836804.2514334}');
INSERT INTO saga.writes VALUES (11, 12, '{"is":"done","at":1577836804.256274,"position":"1","result":"\"one\"","signals":["01a2cc6ce099ebe3205bb40d3f234c89"]}
{"is":"end","at":1577836804.256457,"state":"done","result":"[\"did a\",\"one\"]"}');
INSERT INTO saga.writes VALUES (12, 6, '{"is":"signal","at":1577836804.321571,"name":"first","key":"01a2cc6ce121433f04258300e2fc3df5","value":"\"one\""}');
INSERT INTO saga.writes VALUES (12, 7, '{"is":"claim","at":1577836804.334439,"node":"writer/a4f407913895","epoch":2}');
INSERT INTO saga.writes VALUES (12, 8, '{"is":"stuck","at":1577836804.3366823,"cause":"code","why":"\"At position 0 the journal holds do(\\\"name\\\":\\\"a\\\"), but the code asks for do(\\\"name\\\":\\\"z\\\"). Serve the code that it began with, and give new code a new version=.\""}
{"is":"release","at":1577836804.3366892}');
INSERT INTO saga.writes VALUES (13, 0, '{"is":"head","at":1577836804.380892,"name":"deadly","version":"1","args":"{}"}
{"is":"claim","at":1577836804.380892,"node":"writer/5a09840edf1d","epoch":1}
{"is":"entered","at":1577836804.3810306,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}"}');
INSERT INTO saga.writes VALUES (13, 3, '{"is":"claim","at":1577836804.424519,"node":"writer/0bc14495f6d5","epoch":2}');
INSERT INTO saga.writes VALUES (13, 4, '{"is":"again","at":1577836804.4330356,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (13, 5, '{"is":"claim","at":1577836804.4786885,"node":"writer/69e5f4808c64","epoch":3}');
INSERT INTO saga.writes VALUES (13, 6, '{"is":"again","at":1577836804.4877753,"position":"0","attempt":3}');
INSERT INTO saga.writes VALUES (13, 7, '{"is":"claim","at":1577836804.5424597,"node":"writer/80dc7907aacf","epoch":4}');
INSERT INTO saga.writes VALUES (13, 8, '{"is":"stuck","at":1577836804.5527034,"cause":"crashes","why":"\"its process died 3 times in a row with no progress\""}
{"is":"release","at":1577836804.5527096,"wake":1577836806.8415291}');
INSERT INTO saga.writes VALUES (14, 0, '{"is":"head","at":1577836804.6399634,"name":"secret","version":"sealed","args":"!21a6327c:p29wSchvHhQTFhARHGqKWTaMtiHP2jFeaYZmZcvcVQh-qekavEOYPLKQiFMrOHf2n0MqdHaN0aWv6Lal2EI="}
{"is":"claim","at":1577836804.6399634,"node":"writer/c0c8cab77d2c","epoch":1}
{"is":"entered","at":1577836804.6401117,"position":"0","name":"do","args":"!21a6327c:ekrYatjxh9Y3RsV30DhJZKsIpPkfrcYkUtvgI4WcIgyWUW4POIxzvMjdfLYo7oIMleVPTSmUTIRHvTBau4M=","undo":"undo","undo_args":"!21a6327c:6mmnBnO-Riff-9yCZcxbSWfKFsKRkcUCLfauIbUCY1mN7-DLdplaGpM8kH3C1rqplDhcuNN2PoARX-n1avo="}');
INSERT INTO saga.writes VALUES (14, 3, '{"is":"done","at":1577836804.6529982,"position":"0","result":"!21a6327c:0PQJgo6IJrPvpmKWJqqUbHdfelnhP_jzlwuWZKqWod1oqfXfDsP3NkXZk2aRa4iiujrgb2oEkhR2"}
{"is":"entered","at":1577836804.6532402,"position":"1","name":"receive","args":"!21a6327c:lGjU4v_v0hGm-udeaeY3Kirsamy70x-a5-lJ6wy_-beuZ3hFUmhvXNiY","undo_args":"!21a6327c:Oti-l9ars_APWPgJ9XEFpx7A2sAV7hEBcjr5PR0D6cVihqzertItUMdW","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (14, 5, '{"is":"release","at":1577836804.6605687}');
INSERT INTO saga.writes VALUES (15, 0, '{"is":"head","at":1577836804.703964,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\"]}"}
{"is":"claim","at":1577836804.703964,"node":"writer/3877ef5d16ff","epoch":1}
{"is":"entered","at":1577836804.7043447,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}
{"is":"done","at":1577836804.7044628,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836804.7045693,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}"}
{"is":"hold","at":1577836804.7097964,"held":true}');
INSERT INTO saga.writes VALUES (16, 0, '{"is":"head","at":1577836804.801089,"name":"naps","version":"1","args":"{}"}
{"is":"claim","at":1577836804.801089,"node":"writer/db1e9ed0eb5e","epoch":1}
{"is":"entered","at":1577836804.8012216,"position":"0","name":"now","mode":"builtin"}');
INSERT INTO saga.writes VALUES (16, 3, '{"is":"done","at":1577836804.8105073,"position":"0"}
{"is":"entered","at":1577836804.8107648,"position":"1","name":"new_id","mode":"builtin"}');
INSERT INTO saga.writes VALUES (16, 5, '{"is":"done","at":1577836804.8120735,"position":"1","result":"\"2c4f6412-ba48-4dd4-8710-96d4f6b3c729\""}
{"is":"entered","at":1577836804.8125155,"position":"2","name":"do","args":"{\"name\":\"2c4f6412-ba48-4dd4-8710-96d4f6b3c729\"}","undo":"undo","undo_args":"{\"name\":\"2c4f6412-ba48-4dd4-8710-96d4f6b3c729\"}"}');
INSERT INTO saga.writes VALUES (16, 7, '{"is":"done","at":1577836804.8132546,"position":"2","result":"\"did 2c4f6412-ba48-4dd4-8710-96d4f6b3c729\""}
{"is":"entered","at":1577836804.813326,"position":"3","name":"sleep","mode":"builtin","wake":1577923204.813326}');
INSERT INTO saga.writes VALUES (16, 9, '{"is":"release","at":1577836804.823535,"wake":1577923204.813326}');
INSERT INTO saga.writes VALUES (17, 0, '{"is":"head","at":1577836804.8295848,"name":"waits","version":"1","args":"{}","deadline":1577923204.829587}
{"is":"claim","at":1577836804.8295848,"node":"writer/db1e9ed0eb5e","epoch":1}
{"is":"entered","at":1577836804.8297257,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (17, 3, '{"is":"done","at":1577836804.8305743,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836804.83076,"position":"1","name":"receive","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (17, 5, '{"is":"release","at":1577836804.8370926}');
INSERT INTO saga.writes VALUES (18, 0, '{"is":"head","at":1577836804.8440802,"name":"waits","version":"1","args":"{}","deadline":4731436804.844082}
{"is":"claim","at":1577836804.8440802,"node":"writer/db1e9ed0eb5e","epoch":1}
{"is":"entered","at":1577836804.844244,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (18, 3, '{"is":"done","at":1577836804.8450315,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836804.845248,"position":"1","name":"receive","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (18, 5, '{"is":"release","at":1577836804.8515224}');
INSERT INTO saga.writes VALUES (18, 6, '{"is":"signal","at":1577836804.8587856,"name":"first","key":"mail-1","value":"\"one\""}');
INSERT INTO saga.writes VALUES (18, 7, '{"is":"claim","at":1577836804.8632278,"node":"writer/db1e9ed0eb5e","epoch":2}');
INSERT INTO saga.writes VALUES (18, 8, '{"is":"done","at":1577836804.8654907,"position":"1","result":"\"one\"","signals":["mail-1"]}
{"is":"entered","at":1577836804.8655624,"position":"2","name":"receive","mode":"builtin","signal":"second"}');
INSERT INTO saga.writes VALUES (18, 10, '{"is":"release","at":1577836804.8778095}');
INSERT INTO saga.writes VALUES (19, 0, '{"is":"head","at":1577836804.8847528,"name":"waits","version":"1","args":"{}"}
{"is":"claim","at":1577836804.8847528,"node":"writer/db1e9ed0eb5e","epoch":1}
{"is":"entered","at":1577836804.8849266,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (19, 3, '{"is":"done","at":1577836804.885946,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836804.8865044,"position":"1","name":"receive","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (19, 5, '{"is":"release","at":1577836804.8932106}');
INSERT INTO saga.writes VALUES (19, 6, '{"is":"signal","at":1577836804.9011059,"name":"first","key":"01a2cc6ce365e1e657e5df7bb013f29d","value":"[\"no\",\"text\"]"}');
INSERT INTO saga.writes VALUES (19, 7, '{"is":"claim","at":1577836804.9061232,"node":"writer/db1e9ed0eb5e","epoch":2}');
INSERT INTO saga.writes VALUES (19, 8, '{"is":"stuck","at":1577836804.907516,"cause":"signal","why":"\"The signal ''first'' cannot be loaded: it does not fit str (string_type). Send a value of the expected type. It waits for one that fits.\"","position":"1"}');
INSERT INTO saga.writes VALUES (20, 0, '{"is":"head","at":1577836804.9211283,"name":"posts","version":"1","args":"{\"parcel\":{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}}"}
{"is":"claim","at":1577836804.9211283,"node":"writer/db1e9ed0eb5e","epoch":1}
{"is":"entered","at":1577836804.9220638,"position":"0","name":"wrap","args":"{\"parcel\":{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}}","undo":"take_back","undo_args":"{}","mode":"settled"}');
INSERT INTO saga.writes VALUES (19, 9, '{"is":"release","at":1577836804.9230874}');
INSERT INTO saga.writes VALUES (20, 3, '{"is":"done","at":1577836804.9240394,"position":"0","result":"{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}"}
{"is":"entered","at":1577836804.9253795,"position":"1","name":"wrap","args":"{\"parcel\":{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}}","undo":"take_back","undo_args":"{\"parcel\":{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}}"}');
INSERT INTO saga.writes VALUES (20, 5, '{"is":"done","at":1577836804.9267333,"position":"1","result":"{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}"}
{"is":"entered","at":1577836804.9268095,"position":"2","name":"receive","mode":"builtin","signal":"parcel"}');
INSERT INTO saga.writes VALUES (20, 7, '{"is":"release","at":1577836804.9352503}');
INSERT INTO saga.writes VALUES (20, 8, '{"is":"signal","at":1577836804.9399629,"name":"parcel","key":"01a2cc6ce38b1da0ffe9bdf8cc51eceb","value":"{\"$as\":[\"Parcel\",{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}]}"}');
INSERT INTO saga.writes VALUES (20, 9, '{"is":"claim","at":1577836804.9457653,"node":"writer/db1e9ed0eb5e","epoch":2}');
INSERT INTO saga.writes VALUES (20, 10, '{"is":"done","at":1577836804.9507623,"position":"2","result":"{\"$as\":[\"Parcel\",{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}]}","signals":["01a2cc6ce38b1da0ffe9bdf8cc51eceb"]}
{"is":"entered","at":1577836804.951141,"position":"3","name":"receive","mode":"builtin","signal":"send"}');
INSERT INTO saga.writes VALUES (20, 12, '{"is":"release","at":1577836804.9644625}');
INSERT INTO saga.writes VALUES (21, 0, '{"is":"head","at":1577836804.9678261,"name":"posts","version":"1","args":"{\"parcel\":{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}}"}
{"is":"claim","at":1577836804.9678261,"node":"writer/db1e9ed0eb5e","epoch":1}
{"is":"entered","at":1577836804.9685926,"position":"0","name":"wrap","args":"{\"parcel\":{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}}","undo":"take_back","undo_args":"{}","mode":"settled"}');
INSERT INTO saga.writes VALUES (21, 3, '{"is":"done","at":1577836804.9700348,"position":"0","result":"{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}"}
{"is":"entered","at":1577836804.971337,"position":"1","name":"wrap","args":"{\"parcel\":{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}}","undo":"take_back","undo_args":"{\"parcel\":{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}}"}');
INSERT INTO saga.writes VALUES (21, 5, '{"is":"done","at":1577836804.9733295,"position":"1","result":"{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}"}
{"is":"entered","at":1577836804.9734128,"position":"2","name":"receive","mode":"builtin","signal":"parcel"}');
INSERT INTO saga.writes VALUES (21, 7, '{"is":"release","at":1577836804.9819355}');
INSERT INTO saga.writes VALUES (21, 8, '{"is":"signal","at":1577836804.987606,"name":"parcel","key":"01a2cc6ce3bb3f4edf7f25ddcff77476","value":"{\"$as\":[\"Parcel\",{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}]}"}');
INSERT INTO saga.writes VALUES (21, 9, '{"is":"claim","at":1577836804.994679,"node":"writer/db1e9ed0eb5e","epoch":2}');
INSERT INTO saga.writes VALUES (21, 10, '{"is":"done","at":1577836805.0001538,"position":"2","result":"{\"$as\":[\"Parcel\",{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}]}","signals":["01a2cc6ce3bb3f4edf7f25ddcff77476"]}
{"is":"entered","at":1577836805.0006495,"position":"3","name":"receive","mode":"builtin","signal":"send"}');
INSERT INTO saga.writes VALUES (21, 12, '{"is":"release","at":1577836805.0154097}');
INSERT INTO saga.writes VALUES (22, 0, '{"is":"head","at":1577836805.0216203,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo fails\",\"refuses\"]}"}
{"is":"claim","at":1577836805.0216203,"node":"writer/db1e9ed0eb5e","epoch":1}
{"is":"entered","at":1577836805.0217774,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (22, 3, '{"is":"done","at":1577836805.0226736,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836805.0231822,"position":"1","name":"do","args":"{\"name\":\"undo fails\"}","undo":"undo","undo_args":"{\"name\":\"undo fails\"}"}');
INSERT INTO saga.writes VALUES (22, 5, '{"is":"done","at":1577836805.0247147,"position":"1","result":"\"did undo fails\""}
{"is":"entered","at":1577836805.0247831,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}"}');
INSERT INTO saga.writes VALUES (22, 7, '{"is":"failed","at":1577836805.0253997,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","refused":true}
{"is":"abort","at":1577836805.0255368,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","where":"step do (position 2)"}
{"is":"undoing","at":1577836805.0255563,"position":"1"}');
INSERT INTO saga.writes VALUES (22, 10, '{"is":"erred","at":1577836805.0262024,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"]}"}
{"is":"stuck","at":1577836805.026278,"cause":"undo","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (23, 0, '{"is":"head","at":1577836805.0296936,"name":"pivots","version":"1","args":"{\"last\":\"refuses\"}"}
{"is":"claim","at":1577836805.0296936,"node":"writer/db1e9ed0eb5e","epoch":1}
{"is":"entered","at":1577836805.0298085,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (23, 3, '{"is":"done","at":1577836805.0304985,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836805.0309114,"position":"1","name":"do","args":"{\"name\":\"pivot\"}","undo_args":"{}","mode":"pivot"}');
INSERT INTO saga.writes VALUES (23, 5, '{"is":"done","at":1577836805.0317037,"position":"1","result":"\"did pivot\""}
{"is":"entered","at":1577836805.0317664,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo_args":"{}","mode":"settled"}');
INSERT INTO saga.writes VALUES (23, 7, '{"is":"failed","at":1577836805.032321,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","refused":true}
{"is":"stuck","at":1577836805.032484,"cause":"body","why":"\"the pivot has passed, so nothing can be undone, but the body asks for an end by Refused: sold out from step do (position 2). Deploy code that goes on from there, or resolve it.\""}
{"is":"release","at":1577836805.0324867}');
INSERT INTO saga.writes VALUES (24, 0, '{"is":"head","at":1577836805.0378373,"name":"settled","version":"1","args":"{}"}
{"is":"claim","at":1577836805.0378373,"node":"writer/db1e9ed0eb5e","epoch":1}
{"is":"entered","at":1577836805.0379512,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (24, 3, '{"is":"done","at":1577836805.0386212,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836805.038808,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled"}');
INSERT INTO saga.writes VALUES (24, 5, '{"is":"erred","at":1577836805.0397995,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"]}"}
{"is":"stuck","at":1577836805.0398645,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (24, 7, '{"is":"retried","at":1577836805.0462153}');
INSERT INTO saga.writes VALUES (24, 8, '{"is":"again","at":1577836805.0470622,"position":"1","attempt":2}');
INSERT INTO saga.writes VALUES (24, 9, '{"is":"erred","at":1577836805.0481033,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"]}"}');
INSERT INTO saga.writes VALUES (25, 0, '{"is":"head","at":1577836805.0544968,"name":"forgotten","version":"1","args":"{}"}
{"is":"claim","at":1577836805.0544968,"node":"writer/db1e9ed0eb5e","epoch":1}
{"is":"entered","at":1577836805.0546827,"position":"0","name":"do_with_short_memory","args":"{\"name\":\"fails\"}","undo_args":"{}","mode":"settled"}');
INSERT INTO saga.writes VALUES (25, 3, '{"is":"erred","at":1577836805.0571065,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"]}"}
{"is":"stuck","at":1577836805.0573094,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (25, 5, '{"is":"stuck","at":1577836805.5598965,"cause":"expired","why":"\"the outcome of do_with_short_memory has been unknown for longer than its key_ttl, so its service may have forgotten the key, and would act twice on a repeat\"","position":"0"}');
INSERT INTO saga.writes VALUES (25, 6, '{"is":"release","at":1577836805.5654907}');
INSERT INTO saga.writes VALUES (26, 0, '{"is":"head","at":1577836805.5670097,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\",\"c\"]}"}
{"is":"claim","at":1577836805.5670097,"node":"writer/db1e9ed0eb5e","epoch":1}
{"is":"entered","at":1577836805.5691268,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (26, 3, '{"is":"done","at":1577836805.5701194,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836805.5702784,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}"}');
INSERT INTO saga.writes VALUES (27, 0, '{"is":"head","at":1577836805.5761895,"name":"branches","version":"1","args":"{\"last\":\"hangs\"}"}
{"is":"claim","at":1577836805.5761895,"node":"writer/db1e9ed0eb5e","epoch":1}
{"is":"entered","at":1577836805.5764632,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (27, 3, '{"is":"entered","at":1577836805.5772362,"position":"0.1.0.0","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}"}
{"is":"entered","at":1577836805.5772429,"position":"0.2.0","name":"sleep","mode":"builtin","wake":1577923205.5772429}');
INSERT INTO saga.writes VALUES (27, 5, '{"is":"done","at":1577836805.5776591,"position":"0.0.0","result":"\"did a\""}
{"is":"entered","at":1577836805.5779617,"position":"0.0.1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}"}');
INSERT INTO saga.writes VALUES (27, 7, '{"is":"done","at":1577836805.5783637,"position":"0.1.0.0","result":"\"did b\""}');
INSERT INTO saga.writes VALUES (28, 0, '{"is":"head","at":1577836805.5835235,"name":"pivots","version":"1","args":"{\"last\":\"hangs\"}"}
{"is":"claim","at":1577836805.5835235,"node":"writer/db1e9ed0eb5e","epoch":1}
{"is":"entered","at":1577836805.5836456,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (28, 3, '{"is":"done","at":1577836805.584404,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836805.5844953,"position":"1","name":"do","args":"{\"name\":\"pivot\"}","undo_args":"{}","mode":"pivot"}');
INSERT INTO saga.writes VALUES (28, 5, '{"is":"done","at":1577836805.5850632,"position":"1","result":"\"did pivot\""}
{"is":"entered","at":1577836805.5851207,"position":"2","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"settled"}');
INSERT INTO saga.writes VALUES (29, 0, '{"is":"head","at":1577836805.5899377,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo hangs\",\"c\",\"refuses\"]}"}
{"is":"claim","at":1577836805.5899377,"node":"writer/db1e9ed0eb5e","epoch":1}
{"is":"entered","at":1577836805.590066,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (29, 3, '{"is":"done","at":1577836805.5908275,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836805.5909138,"position":"1","name":"do","args":"{\"name\":\"undo hangs\"}","undo":"undo","undo_args":"{\"name\":\"undo hangs\"}"}');
INSERT INTO saga.writes VALUES (29, 5, '{"is":"done","at":1577836805.5915458,"position":"1","result":"\"did undo hangs\""}
{"is":"entered","at":1577836805.5916016,"position":"2","name":"do","args":"{\"name\":\"c\"}","undo":"undo","undo_args":"{\"name\":\"c\"}"}');
INSERT INTO saga.writes VALUES (29, 7, '{"is":"done","at":1577836805.5921414,"position":"2","result":"\"did c\""}
{"is":"entered","at":1577836805.5922158,"position":"3","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}"}');
INSERT INTO saga.writes VALUES (29, 9, '{"is":"failed","at":1577836805.5927744,"position":"3","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","refused":true}
{"is":"abort","at":1577836805.5929067,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","where":"step do (position 3)"}
{"is":"undoing","at":1577836805.593095,"position":"2"}');
INSERT INTO saga.writes VALUES (29, 12, '{"is":"undone","at":1577836805.5937018,"position":"2"}
{"is":"undoing","at":1577836805.5937366,"position":"1"}');
INSERT INTO saga.writes VALUES (30, 0, '{"is":"head","at":1577836805.5964952,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\"]}"}
{"is":"claim","at":1577836805.5964952,"node":"writer/db1e9ed0eb5e","epoch":1}
{"is":"entered","at":1577836805.5966175,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (30, 3, '{"is":"done","at":1577836805.5973144,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836805.5974004,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}"}');
INSERT INTO saga.writes VALUES (31, 0, '{"is":"head","at":1577836805.6031282,"name":"recovers","version":"1","args":"{}"}
{"is":"claim","at":1577836805.6031282,"node":"writer/db1e9ed0eb5e","epoch":1}
{"is":"entered","at":1577836805.6033046,"position":"0","name":"do","args":"{\"name\":\"declines\"}","undo":"undo","undo_args":"{\"name\":\"it\"}"}');
INSERT INTO saga.writes VALUES (31, 3, '{"is":"erred","at":1577836805.6041267,"position":"0","error":"{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 51\",\"attributes\":{\"code\":51,\"size\":{\"$enum\":[\"tests.formats.shop:Size\",\"LARGE\",\"large\"]}},\"args\":[\"declined: 51\"]}"}
{"is":"again","at":1577836805.6042175,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (31, 5, '{"is":"failed","at":1577836805.6047785,"position":"0","error":"{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 51\",\"attributes\":{\"code\":51,\"size\":{\"$enum\":[\"tests.formats.shop:Size\",\"LARGE\",\"large\"]}},\"args\":[\"declined: 51\"]}"}
{"is":"undoing","at":1577836805.6049333,"position":"0"}');
INSERT INTO saga.writes VALUES (31, 7, '{"is":"undone","at":1577836805.6054826,"position":"0"}
{"is":"entered","at":1577836805.6055443,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}"}');
INSERT INTO saga.writes VALUES (32, 0, '{"is":"head","at":1577836805.6102931,"name":"forward","version":"1","args":"{}","forward_only":true}
{"is":"claim","at":1577836805.6102931,"node":"writer/db1e9ed0eb5e","epoch":1}
{"is":"entered","at":1577836805.6104188,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","mode":"settled"}');
INSERT INTO saga.writes VALUES (32, 3, '{"is":"done","at":1577836805.6110892,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836805.6111898,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"settled"}');
INSERT INTO saga.writes VALUES (33, 0, '{"is":"head","at":1577836805.6181943,"name":"pays","version":"1","args":"{\"postage\":{\"$as\":[\"Owed\",{\"cents\":5}]}}"}
{"is":"claim","at":1577836805.6181943,"node":"writer/db1e9ed0eb5e","epoch":1}
{"is":"entered","at":1577836805.618331,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}"}');
INSERT INTO saga.writes VALUES (34, 0, '{"is":"head","at":1577836805.6190865,"name":"parent","version":"1","args":"{}"}
{"is":"claim","at":1577836805.6190865,"node":"writer/db1e9ed0eb5e","epoch":1}
{"is":"entered","at":1577836805.6192517,"position":"0","name":"call_child","args":"{}","undo_args":"{}"}');
INSERT INTO saga.writes VALUES (35, 0, '{"is":"head","at":1577836805.619917,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","from_step":true}
{"is":"claim","at":1577836805.619917,"node":"writer/db1e9ed0eb5e","epoch":1}
{"is":"entered","at":1577836805.6202223,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (35, 3, '{"is":"done","at":1577836805.620757,"position":"0","result":"\"did a\""}
{"is":"end","at":1577836805.6208346,"state":"done","result":"[\"did a\"]"}');
INSERT INTO saga.writes VALUES (30, 5, '{"is":"marker","at":1577836805.626518,"reason":"cancel"}');


--
-- Name: keys; Type: SEQUENCE SET; Schema: saga; Owner: -
--

SELECT pg_catalog.setval('saga.keys', 35, true);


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


