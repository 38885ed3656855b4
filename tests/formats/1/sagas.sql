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
-- Name: append(jsonb, integer, text, text, json); Type: PROCEDURE; Schema: saga; Owner: -
--

CREATE PROCEDURE saga.append(IN batch jsonb, IN patience_ms integer, IN channel text, IN sender text, INOUT lost json)
    LANGUAGE plpgsql
    AS $$ BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        COMMIT;
        SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    END IF;
    PERFORM "saga".be_durable();
    lost := to_json("saga".apply(batch, patience_ms));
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
-- Name: append_within(jsonb, uuid, text); Type: FUNCTION; Schema: saga; Owner: -
--

CREATE FUNCTION saga.append_within(packed jsonb, journal uuid, channel text) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
DECLARE
    w record;
BEGIN
    IF NOT EXISTS (SELECT FROM "saga".saga_journal WHERE id = journal) THEN
        RETURN NULL;
    END IF;
    PERFORM "saga".be_durable();
    SELECT * INTO w FROM "saga".unpack(packed);
    IF w.expected = 0 AND w.state IN ('running', 'compensating', 'stuck') THEN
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
        INSERT INTO "saga".writes VALUES (currval('"saga".keys'), 0, w.records);
    ELSIF "saga".apply(jsonb_build_array(packed), 0) <> '{}' THEN
        RETURN false;
    END IF;
    PERFORM pg_notify(channel, '');
    RETURN true;
END $$;


--
-- Name: apply(jsonb, integer); Type: FUNCTION; Schema: saga; Owner: -
--

CREATE FUNCTION saga.apply(batch jsonb, patience_ms integer) RETURNS text[]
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
    PERFORM set_config('lock_timeout', patience_ms::text, true);
    WITH asked AS MATERIALIZED (
        SELECT w.*, w.expected = coalesce(before.length, 0) AS fits,
               before.name AS old_name, before.version AS old_version, before.state AS old_state,
               coalesce(before.key, nextval('"saga".keys')) AS key
        FROM jsonb_array_elements(batch) AS packed
        CROSS JOIN "saga".unpack(packed) AS w
        LEFT JOIN LATERAL (
            SELECT key, length, name, version, state FROM "saga".sagas WHERE id = w.id LIMIT 1
        ) AS before ON true
    ), changed AS (
        INSERT INTO "saga".sagas AS stored (
            key, id, name, version, state, length, last_write, created, updated,
            owner, wake, urgent, mail
        )
        SELECT key, id, name, version, state, length, expected, created, updated,
               owner, wake, urgent, mail
        FROM asked WHERE fits
        ORDER BY id COLLATE "C"  -- Batches that lock rows in one order cannot deadlock.
        ON CONFLICT (id) DO UPDATE SET
            name = excluded.name, version = excluded.version, state = excluded.state,
            length = excluded.length, last_write = excluded.last_write,
            created = excluded.created, updated = excluded.updated, owner = excluded.owner,
            wake = excluded.wake, urgent = excluded.urgent, mail = excluded.mail
        WHERE stored.length = excluded.last_write  -- `fits` was judged before the row was locked.
        RETURNING key
    ), judged AS MATERIALIZED (
        SELECT *, key IN (SELECT key FROM changed) AS won FROM asked
    ), logged AS (
        INSERT INTO "saga".writes SELECT key, expected, records FROM judged WHERE won
    ), purged AS (
        DELETE FROM "saga".writes
        WHERE saga = ANY (ARRAY(SELECT key FROM judged WHERE won AND purge))
    ), tallied AS (
        INSERT INTO "saga".tallies AS tally
        SELECT key / 4096, moved.name, moved.version, moved.state, pg_backend_pid() % 64,
               sum(change), min(moved.created), max(moved.created), min(moved.updated)
        FROM judged, LATERAL (
            VALUES (name, version, state, 1, created, updated),
                   (old_name, old_version, old_state, -1, NULL, NULL)
        ) AS moved (name, version, state, change, created, updated)
        WHERE won AND moved.state NOT IN ('running', 'compensating', 'stuck')
        GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4
        ON CONFLICT (block, name, version, state, slot) DO UPDATE SET
            count = tally.count + excluded.count,
            first_created = least(tally.first_created, excluded.first_created),
            last_created = greatest(tally.last_created, excluded.last_created),
            first_updated = least(tally.first_updated, excluded.first_updated)
    )
    SELECT ARRAY(SELECT id FROM judged WHERE NOT won) INTO lost;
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

CREATE FUNCTION saga.unpack(w jsonb) RETURNS TABLE(id text, name text, version text, state text, length integer, created double precision, updated double precision, owner text, wake double precision, urgent double precision, mail boolean, expected integer, records text, purge boolean)
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT w->>0, w->>1, w->>2, w->>3, (w->4)::integer, (w->5)::float8, (w->6)::float8,
           w->>7, (w->>8)::float8, (w->>9)::float8, (w->10)::boolean, (w->11)::integer, w->>12,
           (w->13)::boolean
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
    free_wake double precision GENERATED ALWAYS AS (
CASE
    WHEN (owner IS NULL) THEN wake
    ELSE NULL::double precision
END) STORED,
    free_urgent double precision GENERATED ALWAYS AS (
CASE
    WHEN (owner IS NULL) THEN urgent
    ELSE NULL::double precision
END) STORED
)
WITH (fillfactor='85', autovacuum_vacuum_scale_factor='0.01', autovacuum_vacuum_threshold='10000', vacuum_truncate='false');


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

INSERT INTO saga.holders VALUES ('writer/d11d5709934c', 18517, '2026-12-31 11:53:25.770498+00');
INSERT INTO saga.holders VALUES ('writer/0f42fb1bf081', 18522, '2026-12-31 11:53:25.770498+00');
INSERT INTO saga.holders VALUES ('writer/fa8f37794cbe', 18527, '2026-12-31 11:53:25.770498+00');
INSERT INTO saga.holders VALUES ('writer/f6fde4381468', 18547, '2026-12-31 11:53:25.770498+00');


--
-- Data for Name: nodes; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.nodes VALUES ('writer/d11d5709934c', 'writer', '[["deadly","1"]]', 1577836800, 1577836823.8685691, '6c9e18ed-30de-4fd1-8eb2-cbedbcb95222');
INSERT INTO saga.nodes VALUES ('writer/0f42fb1bf081', 'writer', '[["deadly","1"]]', 1577836800, 1577836823.930824, '31935b7a-9482-4862-9ea2-7863b2c7701d');
INSERT INTO saga.nodes VALUES ('writer/fa8f37794cbe', 'writer', '[["deadly","1"]]', 1577836800, 1577836824.000782, '25db7722-1099-469d-9add-3e15f890841c');
INSERT INTO saga.nodes VALUES ('writer/f6fde4381468', 'writer', '[["chain","1"],["settled","1"],["forgotten","1"],["branches","1"],["naps","1"],["waits","1"],["pivots","1"],["forward","1"],["recovers","1"],["posts","1"],["pays","1"],["parent","1"],["secret","sealed"],["brief","1"]]', 1577836800, 1577836824.289215, '37aa68d4-0c35-4415-b9c3-54f8d9d8f3bb');


--
-- Data for Name: saga_journal; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.saga_journal VALUES (1, '272ec5e4-f447-4d3a-99cc-0745e9d18bda');


--
-- Data for Name: sagas; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.sagas VALUES (1, 1577836810.374343, 1577836810.3953207, 7, 5, false, 'done', 'chain', '1', 'done', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (2, 1577836810.4016268, 1577836810.4065773, 10, 8, false, 'failed', 'chain', '1', 'failed', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (19, 1577836814.4013395, 1577836814.43158, 10, 9, false, 'stuck on a signal', 'waits', '1', 'stuck', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (3, 1577836810.4106264, 1577836810.4174442, 16, 13, false, 'failed in a branch', 'branches', '1', 'failed', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (11, 1577836813.5917253, 1577836813.7585955, 14, 12, false, 'mended', 'edited', '1', 'done', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (4, 1577836810.4190745, 1577836810.4426193, 13, 11, false, 'cancelled', 'waits', '1', 'cancelled', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (5, 1577836810.4382002, 1577836810.4509366, 17, 15, false, 'undone by hand', 'chain', '1', 'failed', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (6, 1577836810.449456, 1577836810.4671745, 10, 8, false, 'answered by hand', 'settled', '1', 'done', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (12, 1577836813.6159914, 1577836813.8321218, 10, 8, false, 'stuck on its code', 'edited', '1', 'stuck', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (7, 1577836810.4669104, 1577836810.4810743, 13, 11, false, 'refused by hand', 'settled', '1', 'failed', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (8, 1577836810.477013, 1577836810.4900556, 9, 7, false, 'ended by hand', 'settled', '1', 'failed', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (9, 1577836810.4920545, 1577836813.4998379, 13, 11, false, 'timed out', 'waits', '1', 'cancelled', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (10, 1577836813.506456, 1577836813.5196815, 6, 5, false, 'purged', 'brief', '1', 'purged', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (13, 1577836813.8889222, 1577836814.0854223, 10, 8, false, 'stuck on crashes', 'deadly', '1', 'stuck', NULL, 1577836817.812328, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (14, 1577836814.1563447, 1577836814.1764803, 6, 5, false, 'encrypted', 'secret', 'sealed', 'running', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (15, 1577836814.1881154, 1577836814.1938322, 6, 0, false, 'held', 'chain', '1', 'stuck', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (20, 1577836814.4262938, 1577836814.470275, 13, 12, false, 'values to send', 'posts', '1', 'running', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (16, 1577836814.3098176, 1577836814.3340497, 10, 9, false, 'sleeping', 'naps', '1', 'running', NULL, 1577923214.323016, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (17, 1577836814.3416107, 1577836814.3498476, 6, 5, false, 'overdue', 'waits', '1', 'running', NULL, NULL, 1577923214.341613, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (18, 1577836814.3572834, 1577836814.3991635, 11, 10, false, 'waiting', 'waits', '1', 'running', NULL, NULL, 4731436814.357286, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (21, 1577836814.4803715, 1577836814.5228732, 13, 12, false, 'values to undo', 'posts', '1', 'running', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (22, 1577836814.5310614, 1577836814.535393, 12, 10, false, 'stuck on an undo', 'chain', '1', 'stuck', 'writer/f6fde4381468', 1577836814.5310614, 1577836814.5310614, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (23, 1577836814.5403037, 1577836814.5436425, 10, 7, false, 'stuck past its pivot', 'pivots', '1', 'stuck', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (24, 1577836814.548684, 1577836814.559104, 10, 9, false, 'stuck on a step', 'settled', '1', 'stuck', 'writer/f6fde4381468', 1577836814.548684, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (26, 1577836815.1328948, 1577836815.134284, 5, 3, false, 'in mid-step', 'chain', '1', 'running', 'writer/f6fde4381468', 1577836815.1328948, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (25, 1577836814.5647132, 1577836815.1342635, 7, 6, false, 'stuck on its key', 'forgotten', '1', 'stuck', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (27, 1577836815.1403532, 1577836815.1428876, 8, 7, false, 'in branches', 'branches', '1', 'running', 'writer/f6fde4381468', 1577836815.1403532, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (28, 1577836815.1484213, 1577836815.1502364, 7, 5, false, 'past its pivot', 'pivots', '1', 'running', 'writer/f6fde4381468', 1577836815.1484213, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (29, 1577836815.1551933, 1577836815.1604831, 14, 12, false, 'compensating', 'chain', '1', 'compensating', 'writer/f6fde4381468', 1577836815.1551933, 1577836815.1551933, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (31, 1577836815.1695113, 1577836815.1725385, 9, 7, false, 'in an except branch', 'recovers', '1', 'running', 'writer/f6fde4381468', 1577836815.1695113, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (32, 1577836815.1764557, 1577836815.1775317, 5, 3, false, 'in a pipeline', 'forward', '1', 'running', 'writer/f6fde4381468', 1577836815.1764557, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (33, 1577836815.183637, 1577836815.1838558, 3, 0, false, 'one of a union', 'pays', '1', 'running', 'writer/f6fde4381468', 1577836815.183637, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (34, 1577836815.184983, 1577836815.1851375, 3, 0, false, 'parent', 'parent', '1', 'running', 'writer/f6fde4381468', 1577836815.184983, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (35, 1577836815.1859984, 1577836815.1870449, 5, 3, false, 'parent#0/0', 'chain', '1', 'done', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (30, 1577836815.162675, 1577836815.1925073, 6, 5, true, 'being cancelled', 'chain', '1', 'compensating', 'writer/f6fde4381468', 1577836815.162675, 1577836815.162675, DEFAULT, DEFAULT);


--
-- Data for Name: tallies; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'done', 52, 1, 1577836810.374343, 1577836810.374343, 1577836810.3953207);
INSERT INTO saga.tallies VALUES (0, 'branches', '1', 'failed', 52, 1, 1577836810.4106264, 1577836810.4106264, 1577836810.4174442);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'failed', 52, 2, 1577836810.4016268, 1577836810.4382002, 1577836810.4065773);
INSERT INTO saga.tallies VALUES (0, 'settled', '1', 'done', 52, 1, 1577836810.449456, 1577836810.449456, 1577836810.4671745);
INSERT INTO saga.tallies VALUES (0, 'settled', '1', 'failed', 52, 2, 1577836810.4669104, 1577836810.477013, 1577836810.4810743);
INSERT INTO saga.tallies VALUES (0, 'waits', '1', 'cancelled', 52, 2, 1577836810.4190745, 1577836810.4920545, 1577836810.4426193);
INSERT INTO saga.tallies VALUES (0, 'brief', '1', 'done', 52, 0, 1577836813.506456, 1577836813.506456, 1577836813.5078783);
INSERT INTO saga.tallies VALUES (0, 'brief', '1', 'purged', 52, 1, 1577836813.506456, 1577836813.506456, 1577836813.5196815);
INSERT INTO saga.tallies VALUES (0, 'edited', '1', 'done', 14, 1, 1577836813.5917253, 1577836813.5917253, 1577836813.7585955);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'done', 54, 1, 1577836815.1859984, 1577836815.1859984, 1577836815.1870449);


--
-- Data for Name: writes; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.writes VALUES (1, 0, '{"is":"head","at":1577836810.374343,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"b\"]}","caller":"web"}
{"is":"claim","at":1577836810.374343,"node":"writer/5dd397071a41","epoch":1}
{"is":"entered","at":1577836810.374543,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (1, 3, '{"is":"done","at":1577836810.3932314,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836810.3936088,"position":"1","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}"}');
INSERT INTO saga.writes VALUES (1, 5, '{"is":"done","at":1577836810.3951924,"position":"1","result":"\"did b\""}
{"is":"end","at":1577836810.3953207,"state":"done","result":"[\"did a\",\"did b\"]"}');
INSERT INTO saga.writes VALUES (2, 0, '{"is":"head","at":1577836810.4016268,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"refuses\"]}"}
{"is":"claim","at":1577836810.4016268,"node":"writer/5dd397071a41","epoch":1}
{"is":"entered","at":1577836810.401818,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (2, 3, '{"is":"done","at":1577836810.4027195,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836810.4029794,"position":"1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}"}');
INSERT INTO saga.writes VALUES (2, 5, '{"is":"failed","at":1577836810.4054873,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","refused":true}
{"is":"abort","at":1577836810.405641,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","where":"step do (position 1)"}
{"is":"undoing","at":1577836810.405682,"position":"0"}');
INSERT INTO saga.writes VALUES (2, 8, '{"is":"undone","at":1577836810.4065363,"position":"0"}
{"is":"end","at":1577836810.4065773,"state":"failed"}');
INSERT INTO saga.writes VALUES (3, 0, '{"is":"head","at":1577836810.4106264,"name":"branches","version":"1","args":"{\"last\":\"refuses\"}"}
{"is":"claim","at":1577836810.4106264,"node":"writer/5dd397071a41","epoch":1}
{"is":"entered","at":1577836810.4109223,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (3, 3, '{"is":"entered","at":1577836810.411814,"position":"0.1.0.0","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}"}
{"is":"entered","at":1577836810.4118226,"position":"0.2.0","name":"sleep","mode":"builtin","wake":1577923210.4118226}');
INSERT INTO saga.writes VALUES (3, 5, '{"is":"done","at":1577836810.4119697,"position":"0.0.0","result":"\"did a\""}
{"is":"entered","at":1577836810.4125667,"position":"0.0.1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}"}');
INSERT INTO saga.writes VALUES (3, 7, '{"is":"done","at":1577836810.4127154,"position":"0.1.0.0","result":"\"did b\""}');
INSERT INTO saga.writes VALUES (3, 8, '{"is":"failed","at":1577836810.4136033,"position":"0.0.1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","refused":true}
{"is":"stopped","at":1577836810.413737,"position":"0.2.0"}
{"is":"undoing","at":1577836810.4142752,"position":"0.1.0.0"}');
INSERT INTO saga.writes VALUES (3, 11, '{"is":"undone","at":1577836810.4161484,"position":"0.1.0.0"}
{"is":"undoing","at":1577836810.4161983,"position":"0.0.0"}');
INSERT INTO saga.writes VALUES (3, 13, '{"is":"undone","at":1577836810.4173522,"position":"0.0.0"}
{"is":"abort","at":1577836810.4174118,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","where":"step do (position 0.0.1)"}
{"is":"end","at":1577836810.4174442,"state":"failed"}');
INSERT INTO saga.writes VALUES (4, 0, '{"is":"head","at":1577836810.4190745,"name":"waits","version":"1","args":"{}"}
{"is":"claim","at":1577836810.4190745,"node":"writer/5dd397071a41","epoch":1}
{"is":"entered","at":1577836810.4192,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (4, 3, '{"is":"done","at":1577836810.4204972,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836810.420749,"position":"1","name":"receive","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (4, 5, '{"is":"release","at":1577836810.4276133}');
INSERT INTO saga.writes VALUES (4, 6, '{"is":"marker","at":1577836810.4357095,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (4, 7, '{"is":"claim","at":1577836810.4379363,"node":"writer/5dd397071a41","epoch":2}');
INSERT INTO saga.writes VALUES (5, 0, '{"is":"head","at":1577836810.4382002,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo fails\",\"refuses\"]}"}
{"is":"claim","at":1577836810.4382002,"node":"writer/5dd397071a41","epoch":1}
{"is":"entered","at":1577836810.4396024,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (5, 3, '{"is":"done","at":1577836810.4405758,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836810.4409425,"position":"1","name":"do","args":"{\"name\":\"undo fails\"}","undo":"undo","undo_args":"{\"name\":\"undo fails\"}"}');
INSERT INTO saga.writes VALUES (4, 8, '{"is":"stopped","at":1577836810.440859,"position":"1"}
{"is":"abort","at":1577836810.440964}
{"is":"undoing","at":1577836810.4409676,"position":"0"}');
INSERT INTO saga.writes VALUES (5, 5, '{"is":"done","at":1577836810.4424794,"position":"1","result":"\"did undo fails\""}
{"is":"entered","at":1577836810.4426005,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}"}');
INSERT INTO saga.writes VALUES (4, 11, '{"is":"undone","at":1577836810.442569,"position":"0"}
{"is":"end","at":1577836810.4426193,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (5, 7, '{"is":"failed","at":1577836810.4441967,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","refused":true}
{"is":"abort","at":1577836810.444599,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","where":"step do (position 2)"}
{"is":"undoing","at":1577836810.444624,"position":"1"}');
INSERT INTO saga.writes VALUES (5, 10, '{"is":"erred","at":1577836810.445672,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"]}"}
{"is":"stuck","at":1577836810.445749,"cause":"undo","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (5, 12, '{"is":"resolve","at":1577836810.4478393,"answer":"undone","position":"1","note":"\"refunded by phone\""}');
INSERT INTO saga.writes VALUES (5, 13, '{"is":"undone","at":1577836810.4495065,"position":"1"}
{"is":"undoing","at":1577836810.449604,"position":"0"}');
INSERT INTO saga.writes VALUES (6, 0, '{"is":"head","at":1577836810.449456,"name":"settled","version":"1","args":"{}"}
{"is":"claim","at":1577836810.449456,"node":"writer/5dd397071a41","epoch":1}
{"is":"entered","at":1577836810.4496229,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (5, 15, '{"is":"undone","at":1577836810.4505816,"position":"0"}
{"is":"end","at":1577836810.4509366,"state":"failed"}');
INSERT INTO saga.writes VALUES (24, 9, '{"is":"erred","at":1577836814.559104,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"]}"}');
INSERT INTO saga.writes VALUES (6, 3, '{"is":"done","at":1577836810.4506278,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836810.4509556,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled"}');
INSERT INTO saga.writes VALUES (6, 5, '{"is":"erred","at":1577836810.4566078,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"]}"}
{"is":"stuck","at":1577836810.456713,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (6, 7, '{"is":"resolve","at":1577836810.4652593,"answer":"result","position":"1","result":"\"found it\""}');
INSERT INTO saga.writes VALUES (6, 8, '{"is":"done","at":1577836810.466989,"position":"1","result":"\"found it\""}
{"is":"end","at":1577836810.4671745,"state":"done","result":"\"found it\""}');
INSERT INTO saga.writes VALUES (7, 0, '{"is":"head","at":1577836810.4669104,"name":"settled","version":"1","args":"{}"}
{"is":"claim","at":1577836810.4669104,"node":"writer/5dd397071a41","epoch":1}
{"is":"entered","at":1577836810.4671984,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (7, 3, '{"is":"done","at":1577836810.4687724,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836810.4690688,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled"}');
INSERT INTO saga.writes VALUES (7, 5, '{"is":"erred","at":1577836810.470267,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"]}"}
{"is":"stuck","at":1577836810.4703412,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (7, 7, '{"is":"resolve","at":1577836810.475778,"answer":"refused","position":"1"}');
INSERT INTO saga.writes VALUES (7, 8, '{"is":"failed","at":1577836810.4770725,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"refused by a person\",\"args\":[\"refused by a person\"]}","refused":true}
{"is":"abort","at":1577836810.4772925,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"refused by a person\",\"args\":[\"refused by a person\"]}","where":"step do (position 1)"}
{"is":"undoing","at":1577836810.4773169,"position":"0"}');
INSERT INTO saga.writes VALUES (8, 0, '{"is":"head","at":1577836810.477013,"name":"settled","version":"1","args":"{}"}
{"is":"claim","at":1577836810.477013,"node":"writer/5dd397071a41","epoch":1}
{"is":"entered","at":1577836810.4773383,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (7, 11, '{"is":"undone","at":1577836810.4802861,"position":"0"}
{"is":"end","at":1577836810.4810743,"state":"failed"}');
INSERT INTO saga.writes VALUES (8, 3, '{"is":"done","at":1577836810.4803386,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836810.4810936,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled"}');
INSERT INTO saga.writes VALUES (8, 5, '{"is":"erred","at":1577836810.4827018,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"]}"}
{"is":"stuck","at":1577836810.4827764,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (8, 7, '{"is":"resolve","at":1577836810.4900556,"answer":"end"}
{"is":"end","at":1577836810.4900556,"state":"failed"}');
INSERT INTO saga.writes VALUES (9, 0, '{"is":"head","at":1577836810.4920545,"name":"waits","version":"1","args":"{}","deadline":1577836813.4920566}
{"is":"claim","at":1577836810.4920545,"node":"writer/5dd397071a41","epoch":1}
{"is":"entered","at":1577836810.49227,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (9, 3, '{"is":"done","at":1577836810.493714,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836810.4947624,"position":"1","name":"receive","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (9, 5, '{"is":"release","at":1577836810.502199}');
INSERT INTO saga.writes VALUES (9, 6, '{"is":"claim","at":1577836813.4940236,"node":"writer/5dd397071a41","epoch":2}
{"is":"marker","at":1577836813.49403,"reason":"deadline"}');
INSERT INTO saga.writes VALUES (9, 8, '{"is":"stopped","at":1577836813.4967854,"position":"1"}
{"is":"abort","at":1577836813.4968715}
{"is":"undoing","at":1577836813.4968777,"position":"0"}');
INSERT INTO saga.writes VALUES (9, 11, '{"is":"undone","at":1577836813.4998047,"position":"0"}
{"is":"end","at":1577836813.4998379,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (10, 5, '{"is":"purged","at":1577836813.5196815,"name":"brief","version":"1","created":1577836813.506456,"state":"done","length":6}');
INSERT INTO saga.writes VALUES (11, 0, '{"is":"head","at":1577836813.5917253,"name":"edited","version":"1","args":"{}"}
{"is":"claim","at":1577836813.5917253,"node":"writer/0a863936336b","epoch":1}
{"is":"entered","at":1577836813.5919268,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (11, 3, '{"is":"done","at":1577836813.6022243,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836813.6024985,"position":"1","name":"receive","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (11, 5, '{"is":"release","at":1577836813.609189}');
INSERT INTO saga.writes VALUES (12, 0, '{"is":"head","at":1577836813.6159914,"name":"edited","version":"1","args":"{}"}
{"is":"claim","at":1577836813.6159914,"node":"writer/0a863936336b","epoch":1}
{"is":"entered","at":1577836813.616126,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (12, 3, '{"is":"done","at":1577836813.6172144,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836813.6174016,"position":"1","name":"receive","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (12, 5, '{"is":"release","at":1577836813.6235101}');
INSERT INTO saga.writes VALUES (11, 6, '{"is":"signal","at":1577836813.6803753,"name":"first","key":"01a2cbf2d36a7ae7e4e47c25e70564a5","value":"\"one\""}');
INSERT INTO saga.writes VALUES (11, 7, '{"is":"claim","at":1577836813.6951478,"node":"writer/579ffc721aee","epoch":2}');
INSERT INTO saga.writes VALUES (11, 8, '{"is":"stuck","at":1577836813.6965463,"cause":"code","why":"\"At position 0 the journal holds do(\\\"name\\\":\\\"a\\\"), but the code asks for do(\\\"name\\\":\\\"z\\\"). Serve the code that it began with, and give new code a new version=.\""}
{"is":"release","at":1577836813.6965508}');
INSERT INTO saga.writes VALUES (11, 10, '{"is":"claim","at":1577836813.7449858,"node":"writer/e00924e0d6f6","epoch":3}');
INSERT INTO saga.writes VALUES (11, 11, '{"is":"unstuck","at":1577836813.7559586}');
INSERT INTO saga.writes VALUES (11, 12, '{"is":"done","at":1577836813.7584488,"position":"1","result":"\"one\"","signals":["01a2cbf2d36a7ae7e4e47c25e70564a5"]}
{"is":"end","at":1577836813.7585955,"state":"done","result":"[\"did a\",\"one\"]"}');
INSERT INTO saga.writes VALUES (12, 6, '{"is":"signal","at":1577836813.8171656,"name":"first","key":"01a2cbf2d3f436863e6e752e9c910a1c","value":"\"one\""}');
INSERT INTO saga.writes VALUES (12, 7, '{"is":"claim","at":1577836813.8301563,"node":"writer/f7eb296ae3da","epoch":2}');
INSERT INTO saga.writes VALUES (12, 8, '{"is":"stuck","at":1577836813.832116,"cause":"code","why":"\"At position 0 the journal holds do(\\\"name\\\":\\\"a\\\"), but the code asks for do(\\\"name\\\":\\\"z\\\"). Serve the code that it began with, and give new code a new version=.\""}
{"is":"release","at":1577836813.8321218}');
INSERT INTO saga.writes VALUES (13, 0, '{"is":"head","at":1577836813.8889222,"name":"deadly","version":"1","args":"{}"}
{"is":"claim","at":1577836813.8889222,"node":"writer/d11d5709934c","epoch":1}
{"is":"entered","at":1577836813.8893774,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}"}');
INSERT INTO saga.writes VALUES (13, 3, '{"is":"claim","at":1577836813.9378042,"node":"writer/0f42fb1bf081","epoch":2}');
INSERT INTO saga.writes VALUES (13, 4, '{"is":"again","at":1577836813.9488912,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (13, 5, '{"is":"claim","at":1577836814.0070863,"node":"writer/fa8f37794cbe","epoch":3}');
INSERT INTO saga.writes VALUES (13, 6, '{"is":"again","at":1577836814.0186834,"position":"0","attempt":3}');
INSERT INTO saga.writes VALUES (13, 7, '{"is":"claim","at":1577836814.0737333,"node":"writer/be71ea24dc43","epoch":4}');
INSERT INTO saga.writes VALUES (13, 8, '{"is":"stuck","at":1577836814.0854154,"cause":"crashes","why":"\"its process died 3 times in a row with no progress\""}
{"is":"release","at":1577836814.0854223,"wake":1577836817.812328}');
INSERT INTO saga.writes VALUES (14, 0, '{"is":"head","at":1577836814.1563447,"name":"secret","version":"sealed","args":"!21a6327c:XsTzcb7c7FBgKLT6lVdx2wbyA40mU8YgRZrTHGzeqYZqwZOp4A35Gpj-a8W92jgnPPmaKLFxHdcrgcbrYTo="}
{"is":"claim","at":1577836814.1563447,"node":"writer/9b37263023f9","epoch":1}
{"is":"entered","at":1577836814.1567883,"position":"0","name":"do","args":"!21a6327c:PKBlv6r60rOjwyxZ8KOTmJNg5d-y2YGsdeqsf9QRmV6_GQB72K3mNr6y8hTOXnvqiGLJjh9f563BtVwQVcI=","undo":"undo","undo_args":"!21a6327c:qQFX5zmXV1L1LBzHerbJim145SUP7RqbtrDsUGp9v6PB7sdhCe_bEiTPhEEwNN45hOX8hzpOyYwNAC46vmU="}');
INSERT INTO saga.writes VALUES (14, 3, '{"is":"done","at":1577836814.1693451,"position":"0","result":"!21a6327c:DU3yiG4-q4D7vK-T-4PINv06nHr_OKjYJs4jwHLIkHmCDK3H6stb1dKUs-lT0i0AQwGgaaTwmlqo"}
{"is":"entered","at":1577836814.1696486,"position":"1","name":"receive","args":"!21a6327c:rhc8d36BxJU2VXelL0PwBw-l154VwAkOIOcUeAu2BZvpJLjVNeRXDXQs","undo_args":"!21a6327c:gTAnWdsN3SIsFVbXEw31F88SRneZ6U1peKEdUORNUttMSjcqoAM04A9V","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (14, 5, '{"is":"release","at":1577836814.1764803}');
INSERT INTO saga.writes VALUES (15, 0, '{"is":"head","at":1577836814.1881154,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\"]}"}
{"is":"claim","at":1577836814.1881154,"node":"writer/df25ecef64f3","epoch":1}
{"is":"entered","at":1577836814.1883533,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}
{"is":"done","at":1577836814.1884515,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836814.18856,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}"}
{"is":"hold","at":1577836814.1938322,"held":true}');
INSERT INTO saga.writes VALUES (16, 0, '{"is":"head","at":1577836814.3098176,"name":"naps","version":"1","args":"{}"}
{"is":"claim","at":1577836814.3098176,"node":"writer/f6fde4381468","epoch":1}
{"is":"entered","at":1577836814.3099523,"position":"0","name":"now","mode":"builtin"}');
INSERT INTO saga.writes VALUES (16, 3, '{"is":"done","at":1577836814.3207808,"position":"0"}
{"is":"entered","at":1577836814.3210833,"position":"1","name":"new_id","mode":"builtin"}');
INSERT INTO saga.writes VALUES (16, 5, '{"is":"done","at":1577836814.322016,"position":"1","result":"\"8b5403b6-bbc1-4595-b242-c579f65baed7\""}
{"is":"entered","at":1577836814.3221614,"position":"2","name":"do","args":"{\"name\":\"8b5403b6-bbc1-4595-b242-c579f65baed7\"}","undo":"undo","undo_args":"{\"name\":\"8b5403b6-bbc1-4595-b242-c579f65baed7\"}"}');
INSERT INTO saga.writes VALUES (16, 7, '{"is":"done","at":1577836814.3229473,"position":"2","result":"\"did 8b5403b6-bbc1-4595-b242-c579f65baed7\""}
{"is":"entered","at":1577836814.323016,"position":"3","name":"sleep","mode":"builtin","wake":1577923214.323016}');
INSERT INTO saga.writes VALUES (16, 9, '{"is":"release","at":1577836814.3340497,"wake":1577923214.323016}');
INSERT INTO saga.writes VALUES (17, 0, '{"is":"head","at":1577836814.3416107,"name":"waits","version":"1","args":"{}","deadline":1577923214.341613}
{"is":"claim","at":1577836814.3416107,"node":"writer/f6fde4381468","epoch":1}
{"is":"entered","at":1577836814.3418083,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (17, 3, '{"is":"done","at":1577836814.3430758,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836814.3433216,"position":"1","name":"receive","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (17, 5, '{"is":"release","at":1577836814.3498476}');
INSERT INTO saga.writes VALUES (18, 0, '{"is":"head","at":1577836814.3572834,"name":"waits","version":"1","args":"{}","deadline":4731436814.357286}
{"is":"claim","at":1577836814.3572834,"node":"writer/f6fde4381468","epoch":1}
{"is":"entered","at":1577836814.357452,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (18, 3, '{"is":"done","at":1577836814.3599446,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836814.3602118,"position":"1","name":"receive","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (18, 5, '{"is":"release","at":1577836814.3668966}');
INSERT INTO saga.writes VALUES (18, 6, '{"is":"signal","at":1577836814.3773537,"name":"first","key":"mail-1","value":"\"one\""}');
INSERT INTO saga.writes VALUES (18, 7, '{"is":"claim","at":1577836814.3852203,"node":"writer/f6fde4381468","epoch":2}');
INSERT INTO saga.writes VALUES (18, 8, '{"is":"done","at":1577836814.3868625,"position":"1","result":"\"one\"","signals":["mail-1"]}
{"is":"entered","at":1577836814.3869143,"position":"2","name":"receive","mode":"builtin","signal":"second"}');
INSERT INTO saga.writes VALUES (18, 10, '{"is":"release","at":1577836814.3991635}');
INSERT INTO saga.writes VALUES (19, 0, '{"is":"head","at":1577836814.4013395,"name":"waits","version":"1","args":"{}"}
{"is":"claim","at":1577836814.4013395,"node":"writer/f6fde4381468","epoch":1}
{"is":"entered","at":1577836814.4014945,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (19, 3, '{"is":"done","at":1577836814.4024441,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836814.4027007,"position":"1","name":"receive","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (19, 5, '{"is":"release","at":1577836814.409276}');
INSERT INTO saga.writes VALUES (19, 6, '{"is":"signal","at":1577836814.4172466,"name":"first","key":"01a2cbf2d64d6322939b080499e8eecb","value":"[\"no\",\"text\"]"}');
INSERT INTO saga.writes VALUES (19, 7, '{"is":"claim","at":1577836814.4201179,"node":"writer/f6fde4381468","epoch":2}');
INSERT INTO saga.writes VALUES (19, 8, '{"is":"stuck","at":1577836814.4213264,"cause":"signal","why":"\"The signal ''first'' cannot be loaded: it does not fit str (string_type). Send a value of the expected type. It waits for one that fits.\"","position":"1"}');
INSERT INTO saga.writes VALUES (24, 3, '{"is":"done","at":1577836814.5500112,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836814.5503368,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled"}');
INSERT INTO saga.writes VALUES (20, 0, '{"is":"head","at":1577836814.4262938,"name":"posts","version":"1","args":"{\"parcel\":{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}}"}
{"is":"claim","at":1577836814.4262938,"node":"writer/f6fde4381468","epoch":1}
{"is":"entered","at":1577836814.4269075,"position":"0","name":"wrap","args":"{\"parcel\":{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}}","undo":"take_back","undo_args":"{}","mode":"settled"}');
INSERT INTO saga.writes VALUES (20, 3, '{"is":"done","at":1577836814.4291203,"position":"0","result":"{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}"}
{"is":"entered","at":1577836814.4301705,"position":"1","name":"wrap","args":"{\"parcel\":{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}}","undo":"take_back","undo_args":"{\"parcel\":{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}}"}');
INSERT INTO saga.writes VALUES (19, 9, '{"is":"release","at":1577836814.43158}');
INSERT INTO saga.writes VALUES (20, 5, '{"is":"done","at":1577836814.4326096,"position":"1","result":"{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}"}
{"is":"entered","at":1577836814.4330368,"position":"2","name":"receive","mode":"builtin","signal":"parcel"}');
INSERT INTO saga.writes VALUES (20, 7, '{"is":"release","at":1577836814.441426}');
INSERT INTO saga.writes VALUES (20, 8, '{"is":"signal","at":1577836814.4460876,"name":"parcel","key":"01a2cbf2d66953b6844a167b190226cb","value":"{\"$as\":[\"Parcel\",{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}]}"}');
INSERT INTO saga.writes VALUES (20, 9, '{"is":"claim","at":1577836814.4502347,"node":"writer/f6fde4381468","epoch":2}');
INSERT INTO saga.writes VALUES (20, 10, '{"is":"done","at":1577836814.4543371,"position":"2","result":"{\"$as\":[\"Parcel\",{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}]}","signals":["01a2cbf2d66953b6844a167b190226cb"]}
{"is":"entered","at":1577836814.4545712,"position":"3","name":"receive","mode":"builtin","signal":"send"}');
INSERT INTO saga.writes VALUES (20, 12, '{"is":"release","at":1577836814.470275}');
INSERT INTO saga.writes VALUES (21, 0, '{"is":"head","at":1577836814.4803715,"name":"posts","version":"1","args":"{\"parcel\":{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}}"}
{"is":"claim","at":1577836814.4803715,"node":"writer/f6fde4381468","epoch":1}
{"is":"entered","at":1577836814.4809902,"position":"0","name":"wrap","args":"{\"parcel\":{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}}","undo":"take_back","undo_args":"{}","mode":"settled"}');
INSERT INTO saga.writes VALUES (21, 3, '{"is":"done","at":1577836814.4829907,"position":"0","result":"{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}"}
{"is":"entered","at":1577836814.4841,"position":"1","name":"wrap","args":"{\"parcel\":{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}}","undo":"take_back","undo_args":"{\"parcel\":{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}}"}');
INSERT INTO saga.writes VALUES (24, 5, '{"is":"erred","at":1577836814.5512857,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"]}"}
{"is":"stuck","at":1577836814.5513558,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (24, 7, '{"is":"retried","at":1577836814.5568657}');
INSERT INTO saga.writes VALUES (24, 8, '{"is":"again","at":1577836814.5580614,"position":"1","attempt":2}');
INSERT INTO saga.writes VALUES (21, 5, '{"is":"done","at":1577836814.4859774,"position":"1","result":"{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}"}
{"is":"entered","at":1577836814.486055,"position":"2","name":"receive","mode":"builtin","signal":"parcel"}');
INSERT INTO saga.writes VALUES (21, 7, '{"is":"release","at":1577836814.4944232}');
INSERT INTO saga.writes VALUES (21, 8, '{"is":"signal","at":1577836814.4996345,"name":"parcel","key":"01a2cbf2d69e119e3f3388ac04cac3f6","value":"{\"$as\":[\"Parcel\",{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}]}"}');
INSERT INTO saga.writes VALUES (21, 9, '{"is":"claim","at":1577836814.504147,"node":"writer/f6fde4381468","epoch":2}');
INSERT INTO saga.writes VALUES (21, 10, '{"is":"done","at":1577836814.507883,"position":"2","result":"{\"$as\":[\"Parcel\",{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}]}","signals":["01a2cbf2d69e119e3f3388ac04cac3f6"]}
{"is":"entered","at":1577836814.5080936,"position":"3","name":"receive","mode":"builtin","signal":"send"}');
INSERT INTO saga.writes VALUES (21, 12, '{"is":"release","at":1577836814.5228732}');
INSERT INTO saga.writes VALUES (22, 0, '{"is":"head","at":1577836814.5310614,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo fails\",\"refuses\"]}"}
{"is":"claim","at":1577836814.5310614,"node":"writer/f6fde4381468","epoch":1}
{"is":"entered","at":1577836814.5312648,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (22, 3, '{"is":"done","at":1577836814.5323524,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836814.5326004,"position":"1","name":"do","args":"{\"name\":\"undo fails\"}","undo":"undo","undo_args":"{\"name\":\"undo fails\"}"}');
INSERT INTO saga.writes VALUES (22, 5, '{"is":"done","at":1577836814.5334716,"position":"1","result":"\"did undo fails\""}
{"is":"entered","at":1577836814.533541,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}"}');
INSERT INTO saga.writes VALUES (22, 7, '{"is":"failed","at":1577836814.534356,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","refused":true}
{"is":"abort","at":1577836814.5345137,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","where":"step do (position 2)"}
{"is":"undoing","at":1577836814.5345347,"position":"1"}');
INSERT INTO saga.writes VALUES (22, 10, '{"is":"erred","at":1577836814.5353222,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"]}"}
{"is":"stuck","at":1577836814.535393,"cause":"undo","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (23, 0, '{"is":"head","at":1577836814.5403037,"name":"pivots","version":"1","args":"{\"last\":\"refuses\"}"}
{"is":"claim","at":1577836814.5403037,"node":"writer/f6fde4381468","epoch":1}
{"is":"entered","at":1577836814.540499,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (23, 3, '{"is":"done","at":1577836814.541455,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836814.5416873,"position":"1","name":"do","args":"{\"name\":\"pivot\"}","undo_args":"{}","mode":"pivot"}');
INSERT INTO saga.writes VALUES (23, 5, '{"is":"done","at":1577836814.5427277,"position":"1","result":"\"did pivot\""}
{"is":"entered","at":1577836814.5428157,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo_args":"{}","mode":"settled"}');
INSERT INTO saga.writes VALUES (23, 7, '{"is":"failed","at":1577836814.5434425,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","refused":true}
{"is":"stuck","at":1577836814.54364,"cause":"body","why":"\"the pivot has passed, so nothing can be undone, but the body asks for an end by Refused: sold out from step do (position 2). Deploy code that goes on from there, or resolve it.\""}
{"is":"release","at":1577836814.5436425}');
INSERT INTO saga.writes VALUES (24, 0, '{"is":"head","at":1577836814.548684,"name":"settled","version":"1","args":"{}"}
{"is":"claim","at":1577836814.548684,"node":"writer/f6fde4381468","epoch":1}
{"is":"entered","at":1577836814.5490777,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (25, 0, '{"is":"head","at":1577836814.5647132,"name":"forgotten","version":"1","args":"{}"}
{"is":"claim","at":1577836814.5647132,"node":"writer/f6fde4381468","epoch":1}
{"is":"entered","at":1577836814.5648801,"position":"0","name":"do_with_short_memory","args":"{\"name\":\"fails\"}","undo_args":"{}","mode":"settled"}');
INSERT INTO saga.writes VALUES (25, 3, '{"is":"erred","at":1577836814.5658987,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"]}"}
{"is":"stuck","at":1577836814.566121,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (25, 5, '{"is":"stuck","at":1577836815.1287847,"cause":"expired","why":"\"the outcome of do_with_short_memory has been unknown for longer than its key_ttl, so its service may have forgotten the key, and would act twice on a repeat\"","position":"0"}');
INSERT INTO saga.writes VALUES (26, 0, '{"is":"head","at":1577836815.1328948,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\",\"c\"]}"}
{"is":"claim","at":1577836815.1328948,"node":"writer/f6fde4381468","epoch":1}
{"is":"entered","at":1577836815.133093,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (25, 6, '{"is":"release","at":1577836815.1342635}');
INSERT INTO saga.writes VALUES (26, 3, '{"is":"done","at":1577836815.134154,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.134284,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}"}');
INSERT INTO saga.writes VALUES (27, 0, '{"is":"head","at":1577836815.1403532,"name":"branches","version":"1","args":"{\"last\":\"hangs\"}"}
{"is":"claim","at":1577836815.1403532,"node":"writer/f6fde4381468","epoch":1}
{"is":"entered","at":1577836815.1406736,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (27, 3, '{"is":"entered","at":1577836815.1418602,"position":"0.1.0.0","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}"}
{"is":"entered","at":1577836815.1418695,"position":"0.2.0","name":"sleep","mode":"builtin","wake":1577923215.1418695}');
INSERT INTO saga.writes VALUES (27, 5, '{"is":"done","at":1577836815.1424098,"position":"0.0.0","result":"\"did a\""}
{"is":"entered","at":1577836815.14271,"position":"0.0.1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}"}');
INSERT INTO saga.writes VALUES (27, 7, '{"is":"done","at":1577836815.1428876,"position":"0.1.0.0","result":"\"did b\""}');
INSERT INTO saga.writes VALUES (28, 0, '{"is":"head","at":1577836815.1484213,"name":"pivots","version":"1","args":"{\"last\":\"hangs\"}"}
{"is":"claim","at":1577836815.1484213,"node":"writer/f6fde4381468","epoch":1}
{"is":"entered","at":1577836815.1485488,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (28, 3, '{"is":"done","at":1577836815.149387,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.1494956,"position":"1","name":"do","args":"{\"name\":\"pivot\"}","undo_args":"{}","mode":"pivot"}');
INSERT INTO saga.writes VALUES (28, 5, '{"is":"done","at":1577836815.1501698,"position":"1","result":"\"did pivot\""}
{"is":"entered","at":1577836815.1502364,"position":"2","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"settled"}');
INSERT INTO saga.writes VALUES (29, 0, '{"is":"head","at":1577836815.1551933,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo hangs\",\"c\",\"refuses\"]}"}
{"is":"claim","at":1577836815.1551933,"node":"writer/f6fde4381468","epoch":1}
{"is":"entered","at":1577836815.1553745,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (29, 3, '{"is":"done","at":1577836815.1565125,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.1566162,"position":"1","name":"do","args":"{\"name\":\"undo hangs\"}","undo":"undo","undo_args":"{\"name\":\"undo hangs\"}"}');
INSERT INTO saga.writes VALUES (29, 5, '{"is":"done","at":1577836815.1573572,"position":"1","result":"\"did undo hangs\""}
{"is":"entered","at":1577836815.157419,"position":"2","name":"do","args":"{\"name\":\"c\"}","undo":"undo","undo_args":"{\"name\":\"c\"}"}');
INSERT INTO saga.writes VALUES (29, 7, '{"is":"done","at":1577836815.1580844,"position":"2","result":"\"did c\""}
{"is":"entered","at":1577836815.1581438,"position":"3","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}"}');
INSERT INTO saga.writes VALUES (29, 9, '{"is":"failed","at":1577836815.1592803,"position":"3","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","refused":true}
{"is":"abort","at":1577836815.1594212,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","where":"step do (position 3)"}
{"is":"undoing","at":1577836815.1594434,"position":"2"}');
INSERT INTO saga.writes VALUES (29, 12, '{"is":"undone","at":1577836815.160441,"position":"2"}
{"is":"undoing","at":1577836815.1604831,"position":"1"}');
INSERT INTO saga.writes VALUES (30, 0, '{"is":"head","at":1577836815.162675,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\"]}"}
{"is":"claim","at":1577836815.162675,"node":"writer/f6fde4381468","epoch":1}
{"is":"entered","at":1577836815.1628432,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (30, 3, '{"is":"done","at":1577836815.163921,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.1640227,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}"}');
INSERT INTO saga.writes VALUES (31, 0, '{"is":"head","at":1577836815.1695113,"name":"recovers","version":"1","args":"{}"}
{"is":"claim","at":1577836815.1695113,"node":"writer/f6fde4381468","epoch":1}
{"is":"entered","at":1577836815.1696699,"position":"0","name":"do","args":"{\"name\":\"declines\"}","undo":"undo","undo_args":"{\"name\":\"it\"}"}');
INSERT INTO saga.writes VALUES (31, 3, '{"is":"erred","at":1577836815.1706212,"position":"0","error":"{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 51\",\"attributes\":{\"code\":51,\"size\":{\"$enum\":[\"tests.formats.shop:Size\",\"LARGE\",\"large\"]}},\"args\":[\"declined: 51\"]}"}
{"is":"again","at":1577836815.1707067,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (31, 5, '{"is":"failed","at":1577836815.1714602,"position":"0","error":"{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 51\",\"attributes\":{\"code\":51,\"size\":{\"$enum\":[\"tests.formats.shop:Size\",\"LARGE\",\"large\"]}},\"args\":[\"declined: 51\"]}"}
{"is":"undoing","at":1577836815.1716592,"position":"0"}');
INSERT INTO saga.writes VALUES (31, 7, '{"is":"undone","at":1577836815.1724613,"position":"0"}
{"is":"entered","at":1577836815.1725385,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}"}');
INSERT INTO saga.writes VALUES (32, 0, '{"is":"head","at":1577836815.1764557,"name":"forward","version":"1","args":"{}","forward_only":true}
{"is":"claim","at":1577836815.1764557,"node":"writer/f6fde4381468","epoch":1}
{"is":"entered","at":1577836815.176606,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","mode":"settled"}');
INSERT INTO saga.writes VALUES (32, 3, '{"is":"done","at":1577836815.1774101,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.1775317,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"settled"}');
INSERT INTO saga.writes VALUES (33, 0, '{"is":"head","at":1577836815.183637,"name":"pays","version":"1","args":"{\"postage\":{\"$as\":[\"Owed\",{\"cents\":5}]}}"}
{"is":"claim","at":1577836815.183637,"node":"writer/f6fde4381468","epoch":1}
{"is":"entered","at":1577836815.1838558,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}"}');
INSERT INTO saga.writes VALUES (34, 0, '{"is":"head","at":1577836815.184983,"name":"parent","version":"1","args":"{}"}
{"is":"claim","at":1577836815.184983,"node":"writer/f6fde4381468","epoch":1}
{"is":"entered","at":1577836815.1851375,"position":"0","name":"call_child","args":"{}","undo_args":"{}"}');
INSERT INTO saga.writes VALUES (35, 0, '{"is":"head","at":1577836815.1859984,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","from_step":true}
{"is":"claim","at":1577836815.1859984,"node":"writer/f6fde4381468","epoch":1}
{"is":"entered","at":1577836815.186183,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (35, 3, '{"is":"done","at":1577836815.186911,"position":"0","result":"\"did a\""}
{"is":"end","at":1577836815.1870449,"state":"done","result":"[\"did a\"]"}');
INSERT INTO saga.writes VALUES (30, 5, '{"is":"marker","at":1577836815.1925073,"reason":"cancel"}');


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

CREATE INDEX pressing ON saga.sagas USING btree (name, version, free_urgent) WHERE (free_urgent IS NOT NULL);


--
-- Name: unfinished; Type: INDEX; Schema: saga; Owner: -
--

CREATE INDEX unfinished ON saga.sagas USING btree (state, key) WHERE (state = ANY (ARRAY['running'::text, 'compensating'::text, 'stuck'::text]));


--
-- Name: waking; Type: INDEX; Schema: saga; Owner: -
--

CREATE INDEX waking ON saga.sagas USING btree (name, version, free_wake) WHERE (free_wake IS NOT NULL);


--
-- PostgreSQL database dump complete
--


