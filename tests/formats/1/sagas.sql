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
    COMMIT;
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

INSERT INTO saga.holders VALUES ('writer/ed04c0797188', 10400, '2026-12-31 11:47:52.022967+00');
INSERT INTO saga.holders VALUES ('writer/dd2f506a8f16', 10448, '2026-12-31 11:47:52.022967+00');
INSERT INTO saga.holders VALUES ('writer/44657a0858c3', 10491, '2026-12-31 11:47:52.022967+00');
INSERT INTO saga.holders VALUES ('writer/bacfed233493', 10613, '2026-12-31 11:47:52.022967+00');


--
-- Data for Name: nodes; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.nodes VALUES ('writer/ed04c0797188', 'writer', '[["deadly","1"]]', 1577836800, 1577836823.7371666, '36d35f5e-21ae-4293-8a85-5f5268ccc5c8');
INSERT INTO saga.nodes VALUES ('writer/dd2f506a8f16', 'writer', '[["deadly","1"]]', 1577836800, 1577836823.8130367, '0d3d9bb9-ea61-4f77-ab37-1101a19d172f');
INSERT INTO saga.nodes VALUES ('writer/44657a0858c3', 'writer', '[["deadly","1"]]', 1577836800, 1577836823.9061706, '97b6e19d-68ab-48c9-8e6d-08ece8da2ee4');
INSERT INTO saga.nodes VALUES ('writer/bacfed233493', 'writer', '[["chain","1"],["settled","1"],["forgotten","1"],["branches","1"],["naps","1"],["waits","1"],["pivots","1"],["forward","1"],["recovers","1"],["posts","1"],["pays","1"],["parent","1"],["secret","sealed"],["brief","1"]]', 1577836800, 1577836824.2966845, '66c4462a-f130-4849-aa43-201e85b3139e');


--
-- Data for Name: saga_journal; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.saga_journal VALUES (1, 'c4bc0e23-4da0-4f8a-b989-5d89d7d8242b');


--
-- Data for Name: sagas; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.sagas VALUES (1, 1577836810.114998, 1577836810.1338353, 7, 5, false, 'done', 'chain', '1', 'done', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (2, 1577836810.1397603, 1577836810.1429772, 10, 8, false, 'failed', 'chain', '1', 'failed', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (3, 1577836810.1485264, 1577836810.1536648, 16, 13, false, 'failed in a branch', 'branches', '1', 'failed', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (11, 1577836813.3332956, 1577836813.5884917, 14, 12, false, 'mended', 'edited', '1', 'done', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (4, 1577836810.1571105, 1577836810.1762407, 13, 11, false, 'cancelled', 'waits', '1', 'cancelled', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (5, 1577836810.173329, 1577836810.1872447, 17, 15, false, 'undone by hand', 'chain', '1', 'failed', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (6, 1577836810.1849108, 1577836810.1955454, 10, 8, false, 'answered by hand', 'settled', '1', 'done', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (12, 1577836813.3692844, 1577836813.67709, 10, 8, false, 'stuck on its code', 'edited', '1', 'stuck', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (7, 1577836810.1952994, 1577836810.207914, 13, 11, false, 'refused by hand', 'settled', '1', 'failed', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (8, 1577836810.206412, 1577836810.2154372, 9, 7, false, 'ended by hand', 'settled', '1', 'failed', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (9, 1577836810.2180054, 1577836813.2272847, 13, 11, false, 'timed out', 'waits', '1', 'cancelled', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (10, 1577836813.2413573, 1577836813.254656, 6, 5, false, 'purged', 'brief', '1', 'purged', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (13, 1577836813.7650135, 1577836814.0287235, 10, 8, false, 'stuck on crashes', 'deadly', '1', 'stuck', NULL, 1577836818.341596, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (14, 1577836814.1273663, 1577836814.1585221, 6, 5, false, 'encrypted', 'secret', 'sealed', 'running', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (15, 1577836814.1728756, 1577836814.180169, 6, 0, false, 'held', 'chain', '1', 'stuck', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (20, 1577836814.4626641, 1577836814.520857, 13, 12, false, 'values to send', 'posts', '1', 'running', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (16, 1577836814.3200583, 1577836814.3516757, 10, 9, false, 'sleeping', 'naps', '1', 'running', NULL, 1577923214.3416324, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (17, 1577836814.359859, 1577836814.3695135, 6, 5, false, 'overdue', 'waits', '1', 'running', NULL, NULL, 1577923214.3598611, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (18, 1577836814.3773487, 1577836814.414777, 11, 10, false, 'waiting', 'waits', '1', 'running', NULL, NULL, 4731436814.377351, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (19, 1577836814.4230733, 1577836814.465541, 10, 9, false, 'stuck on a signal', 'waits', '1', 'stuck', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (21, 1577836814.5316176, 1577836814.585876, 13, 12, false, 'values to undo', 'posts', '1', 'running', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (22, 1577836814.5920773, 1577836814.5999603, 12, 10, false, 'stuck on an undo', 'chain', '1', 'stuck', 'writer/bacfed233493', 1577836814.5920773, 1577836814.5920773, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (23, 1577836814.6029637, 1577836814.609463, 10, 7, false, 'stuck past its pivot', 'pivots', '1', 'stuck', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (24, 1577836814.6143377, 1577836814.624736, 10, 9, false, 'stuck on a step', 'settled', '1', 'stuck', 'writer/bacfed233493', 1577836814.6143377, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (25, 1577836814.6310062, 1577836815.3516283, 7, 6, false, 'stuck on its key', 'forgotten', '1', 'stuck', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (26, 1577836815.353278, 1577836815.3549595, 5, 3, false, 'in mid-step', 'chain', '1', 'running', 'writer/bacfed233493', 1577836815.353278, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (27, 1577836815.3610342, 1577836815.363882, 8, 7, false, 'in branches', 'branches', '1', 'running', 'writer/bacfed233493', 1577836815.3610342, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (28, 1577836815.3693223, 1577836815.3709297, 7, 5, false, 'past its pivot', 'pivots', '1', 'running', 'writer/bacfed233493', 1577836815.3693223, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (29, 1577836815.3763025, 1577836815.3804083, 14, 12, false, 'compensating', 'chain', '1', 'compensating', 'writer/bacfed233493', 1577836815.3763025, 1577836815.3763025, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (31, 1577836815.3893569, 1577836815.3925507, 9, 7, false, 'in an except branch', 'recovers', '1', 'running', 'writer/bacfed233493', 1577836815.3893569, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (32, 1577836815.3965528, 1577836815.397535, 5, 3, false, 'in a pipeline', 'forward', '1', 'running', 'writer/bacfed233493', 1577836815.3965528, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (33, 1577836815.4034274, 1577836815.4035645, 3, 0, false, 'one of a union', 'pays', '1', 'running', 'writer/bacfed233493', 1577836815.4034274, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (34, 1577836815.4047053, 1577836815.40479, 3, 0, false, 'parent', 'parent', '1', 'running', 'writer/bacfed233493', 1577836815.4047053, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (35, 1577836815.4059184, 1577836815.4071665, 5, 3, false, 'parent#0/0', 'chain', '1', 'done', NULL, NULL, NULL, DEFAULT, DEFAULT);
INSERT INTO saga.sagas VALUES (30, 1577836815.3828154, 1577836815.4122014, 6, 5, true, 'being cancelled', 'chain', '1', 'compensating', 'writer/bacfed233493', 1577836815.3828154, 1577836815.3828154, DEFAULT, DEFAULT);


--
-- Data for Name: tallies; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'done', 30, 1, 1577836810.114998, 1577836810.114998, 1577836810.1338353);
INSERT INTO saga.tallies VALUES (0, 'branches', '1', 'failed', 30, 1, 1577836810.1485264, 1577836810.1485264, 1577836810.1536648);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'failed', 30, 2, 1577836810.1397603, 1577836810.173329, 1577836810.1429772);
INSERT INTO saga.tallies VALUES (0, 'settled', '1', 'done', 30, 1, 1577836810.1849108, 1577836810.1849108, 1577836810.1955454);
INSERT INTO saga.tallies VALUES (0, 'settled', '1', 'failed', 30, 2, 1577836810.1952994, 1577836810.206412, 1577836810.207914);
INSERT INTO saga.tallies VALUES (0, 'waits', '1', 'cancelled', 30, 2, 1577836810.1571105, 1577836810.2180054, 1577836810.1762407);
INSERT INTO saga.tallies VALUES (0, 'brief', '1', 'done', 30, 0, 1577836813.2413573, 1577836813.2413573, 1577836813.2448702);
INSERT INTO saga.tallies VALUES (0, 'brief', '1', 'purged', 30, 1, 1577836813.2413573, 1577836813.2413573, 1577836813.254656);
INSERT INTO saga.tallies VALUES (0, 'edited', '1', 'done', 58, 1, 1577836813.3332956, 1577836813.3332956, 1577836813.5884917);
INSERT INTO saga.tallies VALUES (0, 'chain', '1', 'done', 24, 1, 1577836815.4059184, 1577836815.4059184, 1577836815.4071665);


--
-- Data for Name: writes; Type: TABLE DATA; Schema: saga; Owner: -
--

INSERT INTO saga.writes VALUES (1, 0, '{"is":"head","at":1577836810.114998,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"b\"]}","caller":"web"}
{"is":"claim","at":1577836810.114998,"node":"writer/36b24097d05a","epoch":1}
{"is":"entered","at":1577836810.1151783,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (1, 3, '{"is":"done","at":1577836810.131776,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836810.1320484,"position":"1","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}"}');
INSERT INTO saga.writes VALUES (1, 5, '{"is":"done","at":1577836810.1337192,"position":"1","result":"\"did b\""}
{"is":"end","at":1577836810.1338353,"state":"done","result":"[\"did a\",\"did b\"]"}');
INSERT INTO saga.writes VALUES (2, 0, '{"is":"head","at":1577836810.1397603,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"refuses\"]}"}
{"is":"claim","at":1577836810.1397603,"node":"writer/36b24097d05a","epoch":1}
{"is":"entered","at":1577836810.1399279,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (2, 3, '{"is":"done","at":1577836810.1407738,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836810.1412227,"position":"1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}"}');
INSERT INTO saga.writes VALUES (2, 5, '{"is":"failed","at":1577836810.1420774,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","refused":true}
{"is":"abort","at":1577836810.1422036,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","where":"step do (position 1)"}
{"is":"undoing","at":1577836810.142222,"position":"0"}');
INSERT INTO saga.writes VALUES (2, 8, '{"is":"undone","at":1577836810.142943,"position":"0"}
{"is":"end","at":1577836810.1429772,"state":"failed"}');
INSERT INTO saga.writes VALUES (3, 0, '{"is":"head","at":1577836810.1485264,"name":"branches","version":"1","args":"{\"last\":\"refuses\"}"}
{"is":"claim","at":1577836810.1485264,"node":"writer/36b24097d05a","epoch":1}
{"is":"entered","at":1577836810.1488063,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (3, 3, '{"is":"entered","at":1577836810.149628,"position":"0.1.0.0","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}"}
{"is":"entered","at":1577836810.1496367,"position":"0.2.0","name":"sleep","mode":"builtin","wake":1577923210.1496367}');
INSERT INTO saga.writes VALUES (3, 5, '{"is":"done","at":1577836810.1500378,"position":"0.0.0","result":"\"did a\""}
{"is":"entered","at":1577836810.1508336,"position":"0.0.1","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}"}');
INSERT INTO saga.writes VALUES (3, 7, '{"is":"done","at":1577836810.1512194,"position":"0.1.0.0","result":"\"did b\""}');
INSERT INTO saga.writes VALUES (3, 8, '{"is":"failed","at":1577836810.151623,"position":"0.0.1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","refused":true}
{"is":"stopped","at":1577836810.151718,"position":"0.2.0"}
{"is":"undoing","at":1577836810.1522884,"position":"0.1.0.0"}');
INSERT INTO saga.writes VALUES (3, 11, '{"is":"undone","at":1577836810.1529655,"position":"0.1.0.0"}
{"is":"undoing","at":1577836810.1530063,"position":"0.0.0"}');
INSERT INTO saga.writes VALUES (3, 13, '{"is":"undone","at":1577836810.1535933,"position":"0.0.0"}
{"is":"abort","at":1577836810.153642,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","where":"step do (position 0.0.1)"}
{"is":"end","at":1577836810.1536648,"state":"failed"}');
INSERT INTO saga.writes VALUES (4, 0, '{"is":"head","at":1577836810.1571105,"name":"waits","version":"1","args":"{}"}
{"is":"claim","at":1577836810.1571105,"node":"writer/36b24097d05a","epoch":1}
{"is":"entered","at":1577836810.1572187,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (4, 3, '{"is":"done","at":1577836810.1579342,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836810.1581087,"position":"1","name":"receive","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (4, 5, '{"is":"release","at":1577836810.1643307}');
INSERT INTO saga.writes VALUES (4, 6, '{"is":"marker","at":1577836810.1717095,"reason":"cancel"}');
INSERT INTO saga.writes VALUES (4, 7, '{"is":"claim","at":1577836810.1728315,"node":"writer/36b24097d05a","epoch":2}');
INSERT INTO saga.writes VALUES (5, 0, '{"is":"head","at":1577836810.173329,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo fails\",\"refuses\"]}"}
{"is":"claim","at":1577836810.173329,"node":"writer/36b24097d05a","epoch":1}
{"is":"entered","at":1577836810.1737325,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (5, 3, '{"is":"done","at":1577836810.174524,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836810.1749902,"position":"1","name":"do","args":"{\"name\":\"undo fails\"}","undo":"undo","undo_args":"{\"name\":\"undo fails\"}"}');
INSERT INTO saga.writes VALUES (4, 8, '{"is":"stopped","at":1577836810.174922,"position":"1"}
{"is":"abort","at":1577836810.1750095}
{"is":"undoing","at":1577836810.1750133,"position":"0"}');
INSERT INTO saga.writes VALUES (5, 5, '{"is":"done","at":1577836810.1761074,"position":"1","result":"\"did undo fails\""}
{"is":"entered","at":1577836810.1762238,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}"}');
INSERT INTO saga.writes VALUES (4, 11, '{"is":"undone","at":1577836810.1761782,"position":"0"}
{"is":"end","at":1577836810.1762407,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (5, 7, '{"is":"failed","at":1577836810.1770127,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","refused":true}
{"is":"abort","at":1577836810.1771398,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","where":"step do (position 2)"}
{"is":"undoing","at":1577836810.1771584,"position":"1"}');
INSERT INTO saga.writes VALUES (5, 10, '{"is":"erred","at":1577836810.177904,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"]}"}
{"is":"stuck","at":1577836810.1779625,"cause":"undo","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (5, 12, '{"is":"resolve","at":1577836810.1825662,"answer":"undone","position":"1","note":"\"refunded by phone\""}');
INSERT INTO saga.writes VALUES (5, 13, '{"is":"undone","at":1577836810.1849716,"position":"1"}
{"is":"undoing","at":1577836810.1851563,"position":"0"}');
INSERT INTO saga.writes VALUES (6, 0, '{"is":"head","at":1577836810.1849108,"name":"settled","version":"1","args":"{}"}
{"is":"claim","at":1577836810.1849108,"node":"writer/36b24097d05a","epoch":1}
{"is":"entered","at":1577836810.1851802,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (5, 15, '{"is":"undone","at":1577836810.1865828,"position":"0"}
{"is":"end","at":1577836810.1872447,"state":"failed"}');
INSERT INTO saga.writes VALUES (24, 9, '{"is":"erred","at":1577836814.624736,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"]}"}');
INSERT INTO saga.writes VALUES (6, 3, '{"is":"done","at":1577836810.1866362,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836810.1872642,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled"}');
INSERT INTO saga.writes VALUES (6, 5, '{"is":"erred","at":1577836810.1896782,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"]}"}
{"is":"stuck","at":1577836810.1897628,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (6, 7, '{"is":"resolve","at":1577836810.1938019,"answer":"result","position":"1","result":"\"found it\""}');
INSERT INTO saga.writes VALUES (6, 8, '{"is":"done","at":1577836810.1953743,"position":"1","result":"\"found it\""}
{"is":"end","at":1577836810.1955454,"state":"done","result":"\"found it\""}');
INSERT INTO saga.writes VALUES (7, 0, '{"is":"head","at":1577836810.1952994,"name":"settled","version":"1","args":"{}"}
{"is":"claim","at":1577836810.1952994,"node":"writer/36b24097d05a","epoch":1}
{"is":"entered","at":1577836810.1955678,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (7, 3, '{"is":"done","at":1577836810.1965754,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836810.1972072,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled"}');
INSERT INTO saga.writes VALUES (7, 5, '{"is":"erred","at":1577836810.1980507,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"]}"}
{"is":"stuck","at":1577836810.1981297,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (7, 7, '{"is":"resolve","at":1577836810.2049823,"answer":"refused","position":"1"}');
INSERT INTO saga.writes VALUES (7, 8, '{"is":"failed","at":1577836810.2064886,"position":"1","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"refused by a person\",\"args\":[\"refused by a person\"]}","refused":true}
{"is":"abort","at":1577836810.2066913,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"refused by a person\",\"args\":[\"refused by a person\"]}","where":"step do (position 1)"}
{"is":"undoing","at":1577836810.2067118,"position":"0"}');
INSERT INTO saga.writes VALUES (8, 0, '{"is":"head","at":1577836810.206412,"name":"settled","version":"1","args":"{}"}
{"is":"claim","at":1577836810.206412,"node":"writer/36b24097d05a","epoch":1}
{"is":"entered","at":1577836810.2067323,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (7, 11, '{"is":"undone","at":1577836810.2076406,"position":"0"}
{"is":"end","at":1577836810.207914,"state":"failed"}');
INSERT INTO saga.writes VALUES (8, 3, '{"is":"done","at":1577836810.2076864,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836810.2079303,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled"}');
INSERT INTO saga.writes VALUES (8, 5, '{"is":"erred","at":1577836810.2090344,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"]}"}
{"is":"stuck","at":1577836810.2090993,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (8, 7, '{"is":"resolve","at":1577836810.2154372,"answer":"end"}
{"is":"end","at":1577836810.2154372,"state":"failed"}');
INSERT INTO saga.writes VALUES (9, 0, '{"is":"head","at":1577836810.2180054,"name":"waits","version":"1","args":"{}","deadline":1577836813.2180085}
{"is":"claim","at":1577836810.2180054,"node":"writer/36b24097d05a","epoch":1}
{"is":"entered","at":1577836810.2182748,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (9, 3, '{"is":"done","at":1577836810.2192228,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836810.2199333,"position":"1","name":"receive","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (9, 5, '{"is":"release","at":1577836810.2265842}');
INSERT INTO saga.writes VALUES (9, 6, '{"is":"claim","at":1577836813.2219303,"node":"writer/36b24097d05a","epoch":2}
{"is":"marker","at":1577836813.2219365,"reason":"deadline"}');
INSERT INTO saga.writes VALUES (9, 8, '{"is":"stopped","at":1577836813.2248874,"position":"1"}
{"is":"abort","at":1577836813.2249508}
{"is":"undoing","at":1577836813.2249548,"position":"0"}');
INSERT INTO saga.writes VALUES (9, 11, '{"is":"undone","at":1577836813.2272482,"position":"0"}
{"is":"end","at":1577836813.2272847,"state":"cancelled"}');
INSERT INTO saga.writes VALUES (10, 5, '{"is":"purged","at":1577836813.254656,"name":"brief","version":"1","created":1577836813.2413573,"state":"done","length":6}');
INSERT INTO saga.writes VALUES (11, 0, '{"is":"head","at":1577836813.3332956,"name":"edited","version":"1","args":"{}"}
{"is":"claim","at":1577836813.3332956,"node":"writer/8f2b18fa1208","epoch":1}
{"is":"entered","at":1577836813.3334596,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (11, 3, '{"is":"done","at":1577836813.3523662,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836813.3526773,"position":"1","name":"receive","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (11, 5, '{"is":"release","at":1577836813.3628967}');
INSERT INTO saga.writes VALUES (12, 0, '{"is":"head","at":1577836813.3692844,"name":"edited","version":"1","args":"{}"}
{"is":"claim","at":1577836813.3692844,"node":"writer/8f2b18fa1208","epoch":1}
{"is":"entered","at":1577836813.3697953,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (12, 3, '{"is":"done","at":1577836813.3733523,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836813.3736305,"position":"1","name":"receive","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (12, 5, '{"is":"release","at":1577836813.3800347}');
INSERT INTO saga.writes VALUES (11, 6, '{"is":"signal","at":1577836813.478363,"name":"first","key":"01a2cbedbb8d50f1896aec79536e8769","value":"\"one\""}');
INSERT INTO saga.writes VALUES (11, 7, '{"is":"claim","at":1577836813.5007005,"node":"writer/42adcdf622d2","epoch":2}');
INSERT INTO saga.writes VALUES (11, 8, '{"is":"stuck","at":1577836813.5049324,"cause":"code","why":"\"At position 0 the journal holds do(\\\"name\\\":\\\"a\\\"), but the code asks for do(\\\"name\\\":\\\"z\\\"). Serve the code that it began with, and give new code a new version=.\""}
{"is":"release","at":1577836813.504937}');
INSERT INTO saga.writes VALUES (11, 10, '{"is":"claim","at":1577836813.5691407,"node":"writer/09073302115e","epoch":3}');
INSERT INTO saga.writes VALUES (11, 11, '{"is":"unstuck","at":1577836813.5871518}');
INSERT INTO saga.writes VALUES (11, 12, '{"is":"done","at":1577836813.5883806,"position":"1","result":"\"one\"","signals":["01a2cbedbb8d50f1896aec79536e8769"]}
{"is":"end","at":1577836813.5884917,"state":"done","result":"[\"did a\",\"one\"]"}');
INSERT INTO saga.writes VALUES (12, 6, '{"is":"signal","at":1577836813.6530652,"name":"first","key":"01a2cbedbc3be06989a2c4d1858b0ed5","value":"\"one\""}');
INSERT INTO saga.writes VALUES (12, 7, '{"is":"claim","at":1577836813.6756847,"node":"writer/7702de7e0db4","epoch":2}');
INSERT INTO saga.writes VALUES (12, 8, '{"is":"stuck","at":1577836813.6770854,"cause":"code","why":"\"At position 0 the journal holds do(\\\"name\\\":\\\"a\\\"), but the code asks for do(\\\"name\\\":\\\"z\\\"). Serve the code that it began with, and give new code a new version=.\""}
{"is":"release","at":1577836813.67709}');
INSERT INTO saga.writes VALUES (13, 0, '{"is":"head","at":1577836813.7650135,"name":"deadly","version":"1","args":"{}"}
{"is":"claim","at":1577836813.7650135,"node":"writer/ed04c0797188","epoch":1}
{"is":"entered","at":1577836813.7654185,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}"}');
INSERT INTO saga.writes VALUES (13, 3, '{"is":"claim","at":1577836813.8295097,"node":"writer/dd2f506a8f16","epoch":2}');
INSERT INTO saga.writes VALUES (13, 4, '{"is":"again","at":1577836813.853023,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (13, 5, '{"is":"claim","at":1577836813.9172194,"node":"writer/44657a0858c3","epoch":3}');
INSERT INTO saga.writes VALUES (13, 6, '{"is":"again","at":1577836813.9395444,"position":"0","attempt":3}');
INSERT INTO saga.writes VALUES (13, 7, '{"is":"claim","at":1577836814.0173635,"node":"writer/e7727172edb8","epoch":4}');
INSERT INTO saga.writes VALUES (13, 8, '{"is":"stuck","at":1577836814.0287092,"cause":"crashes","why":"\"its process died 3 times in a row with no progress\""}
{"is":"release","at":1577836814.0287235,"wake":1577836818.341596}');
INSERT INTO saga.writes VALUES (14, 0, '{"is":"head","at":1577836814.1273663,"name":"secret","version":"sealed","args":"!21a6327c:rtkKB1vjR3wRT_vh0Zajct8eu12sCbeR1n5aV6C3gTneBEaGSfd7jCjlqxGzm7-PuQyWDaccKRFH8O-d_LY="}
{"is":"claim","at":1577836814.1273663,"node":"writer/07eb700d5dd6","epoch":1}
{"is":"entered","at":1577836814.1311553,"position":"0","name":"do","args":"!21a6327c:kVmtaYmM55REKgWGmTCvX7zD5KeM2-4vBTssb7sPSnBnAEWZw0wBwPGk-WaaKbHE-Gj9rhIj3bXEySi3Loc=","undo":"undo","undo_args":"!21a6327c:Ily72DSXc-mN_BmF8mV0qONIX1HkygEapdjtbklgQpO1mY7ck89o7WDRABoedO1SYtC_PikRZN5yPNvU-qI="}');
INSERT INTO saga.writes VALUES (14, 3, '{"is":"done","at":1577836814.1485696,"position":"0","result":"!21a6327c:cbT4uXEmy9w2gBKAhCYjCRBb5FJnvMOMDC8CeQUwyhgzh1lMLD_8jvhQCHtbndwQaJAAlJeKs9wj"}
{"is":"entered","at":1577836814.1488757,"position":"1","name":"receive","args":"!21a6327c:8JLdG_WzIs-shY_IlKPG4H1JS_-IxJi0xBMCV06e2L4SYDwbmeKfMwLZ","undo_args":"!21a6327c:ZW8Fw0WjBTH3jcs-h8JOPwXRmx7l47ZHtx_Xj-b9_r9WPLOy7FxaLOqi","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (14, 5, '{"is":"release","at":1577836814.1585221}');
INSERT INTO saga.writes VALUES (15, 0, '{"is":"head","at":1577836814.1728756,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\"]}"}
{"is":"claim","at":1577836814.1728756,"node":"writer/c58949d5d9a4","epoch":1}
{"is":"entered","at":1577836814.1731184,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}
{"is":"done","at":1577836814.173218,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836814.1733222,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}"}
{"is":"hold","at":1577836814.180169,"held":true}');
INSERT INTO saga.writes VALUES (16, 0, '{"is":"head","at":1577836814.3200583,"name":"naps","version":"1","args":"{}"}
{"is":"claim","at":1577836814.3200583,"node":"writer/bacfed233493","epoch":1}
{"is":"entered","at":1577836814.3201704,"position":"0","name":"now","mode":"builtin"}');
INSERT INTO saga.writes VALUES (16, 3, '{"is":"done","at":1577836814.3384037,"position":"0"}
{"is":"entered","at":1577836814.3387,"position":"1","name":"new_id","mode":"builtin"}');
INSERT INTO saga.writes VALUES (16, 5, '{"is":"done","at":1577836814.34069,"position":"1","result":"\"82f07d71-e129-4900-9414-e69860f70f22\""}
{"is":"entered","at":1577836814.3408303,"position":"2","name":"do","args":"{\"name\":\"82f07d71-e129-4900-9414-e69860f70f22\"}","undo":"undo","undo_args":"{\"name\":\"82f07d71-e129-4900-9414-e69860f70f22\"}"}');
INSERT INTO saga.writes VALUES (16, 7, '{"is":"done","at":1577836814.3415747,"position":"2","result":"\"did 82f07d71-e129-4900-9414-e69860f70f22\""}
{"is":"entered","at":1577836814.3416324,"position":"3","name":"sleep","mode":"builtin","wake":1577923214.3416324}');
INSERT INTO saga.writes VALUES (16, 9, '{"is":"release","at":1577836814.3516757,"wake":1577923214.3416324}');
INSERT INTO saga.writes VALUES (17, 0, '{"is":"head","at":1577836814.359859,"name":"waits","version":"1","args":"{}","deadline":1577923214.3598611}
{"is":"claim","at":1577836814.359859,"node":"writer/bacfed233493","epoch":1}
{"is":"entered","at":1577836814.360038,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (17, 3, '{"is":"done","at":1577836814.3610284,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836814.3612163,"position":"1","name":"receive","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (17, 5, '{"is":"release","at":1577836814.3695135}');
INSERT INTO saga.writes VALUES (18, 0, '{"is":"head","at":1577836814.3773487,"name":"waits","version":"1","args":"{}","deadline":4731436814.377351}
{"is":"claim","at":1577836814.3773487,"node":"writer/bacfed233493","epoch":1}
{"is":"entered","at":1577836814.3774996,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (18, 3, '{"is":"done","at":1577836814.378439,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836814.3789525,"position":"1","name":"receive","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (18, 5, '{"is":"release","at":1577836814.3856802}');
INSERT INTO saga.writes VALUES (18, 6, '{"is":"signal","at":1577836814.3934362,"name":"first","key":"mail-1","value":"\"one\""}');
INSERT INTO saga.writes VALUES (18, 7, '{"is":"claim","at":1577836814.3985279,"node":"writer/bacfed233493","epoch":2}');
INSERT INTO saga.writes VALUES (18, 8, '{"is":"done","at":1577836814.4007635,"position":"1","result":"\"one\"","signals":["mail-1"]}
{"is":"entered","at":1577836814.4008207,"position":"2","name":"receive","mode":"builtin","signal":"second"}');
INSERT INTO saga.writes VALUES (18, 10, '{"is":"release","at":1577836814.414777}');
INSERT INTO saga.writes VALUES (19, 0, '{"is":"head","at":1577836814.4230733,"name":"waits","version":"1","args":"{}"}
{"is":"claim","at":1577836814.4230733,"node":"writer/bacfed233493","epoch":1}
{"is":"entered","at":1577836814.4232311,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (19, 3, '{"is":"done","at":1577836814.4269977,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836814.4272227,"position":"1","name":"receive","mode":"builtin","signal":"first"}');
INSERT INTO saga.writes VALUES (19, 5, '{"is":"release","at":1577836814.4372525}');
INSERT INTO saga.writes VALUES (19, 6, '{"is":"signal","at":1577836814.4456377,"name":"first","key":"01a2cbedbf545ae6ce29562e89a6d0ae","value":"[\"no\",\"text\"]"}');
INSERT INTO saga.writes VALUES (19, 7, '{"is":"claim","at":1577836814.4513614,"node":"writer/bacfed233493","epoch":2}');
INSERT INTO saga.writes VALUES (19, 8, '{"is":"stuck","at":1577836814.4542544,"cause":"signal","why":"\"The signal ''first'' cannot be loaded: it does not fit str (string_type). Send a value of the expected type. It waits for one that fits.\"","position":"1"}');
INSERT INTO saga.writes VALUES (24, 3, '{"is":"done","at":1577836814.615326,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836814.6155233,"position":"1","name":"do","args":"{\"name\":\"fails\"}","undo":"undo","undo_args":"{\"name\":\"fails\"}","mode":"settled"}');
INSERT INTO saga.writes VALUES (20, 0, '{"is":"head","at":1577836814.4626641,"name":"posts","version":"1","args":"{\"parcel\":{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}}"}
{"is":"claim","at":1577836814.4626641,"node":"writer/bacfed233493","epoch":1}
{"is":"entered","at":1577836814.463214,"position":"0","name":"wrap","args":"{\"parcel\":{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}}","undo":"take_back","undo_args":"{}","mode":"settled"}');
INSERT INTO saga.writes VALUES (19, 9, '{"is":"release","at":1577836814.465541}');
INSERT INTO saga.writes VALUES (20, 3, '{"is":"done","at":1577836814.4667773,"position":"0","result":"{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}"}
{"is":"entered","at":1577836814.4690113,"position":"1","name":"wrap","args":"{\"parcel\":{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}}","undo":"take_back","undo_args":"{\"parcel\":{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}}"}');
INSERT INTO saga.writes VALUES (20, 5, '{"is":"done","at":1577836814.4716349,"position":"1","result":"{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}"}
{"is":"entered","at":1577836814.471715,"position":"2","name":"receive","mode":"builtin","signal":"parcel"}');
INSERT INTO saga.writes VALUES (20, 7, '{"is":"release","at":1577836814.4815738}');
INSERT INTO saga.writes VALUES (20, 8, '{"is":"signal","at":1577836814.4948156,"name":"parcel","key":"01a2cbedbf85a05b4e59eab8230e0d84","value":"{\"$as\":[\"Parcel\",{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}]}"}');
INSERT INTO saga.writes VALUES (20, 9, '{"is":"claim","at":1577836814.5007262,"node":"writer/bacfed233493","epoch":2}');
INSERT INTO saga.writes VALUES (20, 10, '{"is":"done","at":1577836814.5051112,"position":"2","result":"{\"$as\":[\"Parcel\",{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}]}","signals":["01a2cbedbf85a05b4e59eab8230e0d84"]}
{"is":"entered","at":1577836814.5053303,"position":"3","name":"receive","mode":"builtin","signal":"send"}');
INSERT INTO saga.writes VALUES (20, 12, '{"is":"release","at":1577836814.520857}');
INSERT INTO saga.writes VALUES (21, 0, '{"is":"head","at":1577836814.5316176,"name":"posts","version":"1","args":"{\"parcel\":{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}}"}
{"is":"claim","at":1577836814.5316176,"node":"writer/bacfed233493","epoch":1}
{"is":"entered","at":1577836814.5321565,"position":"0","name":"wrap","args":"{\"parcel\":{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}}","undo":"take_back","undo_args":"{}","mode":"settled"}');
INSERT INTO saga.writes VALUES (21, 3, '{"is":"done","at":1577836814.534666,"position":"0","result":"{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}"}
{"is":"entered","at":1577836814.5355675,"position":"1","name":"wrap","args":"{\"parcel\":{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}}","undo":"take_back","undo_args":"{\"parcel\":{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}}"}');
INSERT INTO saga.writes VALUES (24, 5, '{"is":"erred","at":1577836814.6167324,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"]}"}
{"is":"stuck","at":1577836814.6167974,"cause":"step","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (24, 7, '{"is":"retried","at":1577836814.622503}');
INSERT INTO saga.writes VALUES (24, 8, '{"is":"again","at":1577836814.6237292,"position":"1","attempt":2}');
INSERT INTO saga.writes VALUES (21, 5, '{"is":"done","at":1577836814.539153,"position":"1","result":"{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}"}
{"is":"entered","at":1577836814.5392306,"position":"2","name":"receive","mode":"builtin","signal":"parcel"}');
INSERT INTO saga.writes VALUES (21, 7, '{"is":"release","at":1577836814.5482702}');
INSERT INTO saga.writes VALUES (21, 8, '{"is":"signal","at":1577836814.5590582,"name":"parcel","key":"01a2cbedbfc40fc29a712f2cab478341","value":"{\"$as\":[\"Parcel\",{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}]}"}');
INSERT INTO saga.writes VALUES (21, 9, '{"is":"claim","at":1577836814.564382,"node":"writer/bacfed233493","epoch":2}');
INSERT INTO saga.writes VALUES (21, 10, '{"is":"done","at":1577836814.5696187,"position":"2","result":"{\"$as\":[\"Parcel\",{\"size\":\"large\",\"to\":{\"city\":\"Malmö\",\"floor\":0,\"$unset\":[\"floor\"]},\"contents\":[null,true,7,0.1,\"tab\\t, \\\"quote\\\", \\\\, \\r\\n and 💸\",{\"plain\":[1]},{\"$int\":\"0x200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\"},{\"$float\":\"-inf\"},{\"$str\":\"\\\\udc80\"},{\"$bytes\":\"AP8=\"},{\"$bytearray\":\"YWI=\"},{\"$decimal\":\"9.50\"},{\"$uuid\":\"00000000-0000-0000-0000-000000000001\"},{\"$date\":\"2019-02-03\"},{\"$time\":\"04:05:06.000007\"},{\"$microseconds\":\"-86399999999\"},{\"$datetime\":\"2020-01-01T00:00:00+00:00\"},{\"$datetime\":\"2019-10-27T02:30:00+01:00[fold][Europe/Oslo]\"},{\"$tuple\":[1,\"a\"]},{\"$set\":[1,2]},{\"$frozenset\":[3]},{\"$dict\":[[1,\"a\"],[\"$b\",2]]}]}]}","signals":["01a2cbedbfc40fc29a712f2cab478341"]}
{"is":"entered","at":1577836814.569949,"position":"3","name":"receive","mode":"builtin","signal":"send"}');
INSERT INTO saga.writes VALUES (21, 12, '{"is":"release","at":1577836814.585876}');
INSERT INTO saga.writes VALUES (22, 0, '{"is":"head","at":1577836814.5920773,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo fails\",\"refuses\"]}"}
{"is":"claim","at":1577836814.5920773,"node":"writer/bacfed233493","epoch":1}
{"is":"entered","at":1577836814.5925858,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (22, 3, '{"is":"done","at":1577836814.59429,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836814.5945117,"position":"1","name":"do","args":"{\"name\":\"undo fails\"}","undo":"undo","undo_args":"{\"name\":\"undo fails\"}"}');
INSERT INTO saga.writes VALUES (22, 5, '{"is":"done","at":1577836814.5962918,"position":"1","result":"\"did undo fails\""}
{"is":"entered","at":1577836814.596366,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}"}');
INSERT INTO saga.writes VALUES (22, 7, '{"is":"failed","at":1577836814.5972755,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","refused":true}
{"is":"abort","at":1577836814.5976288,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","where":"step do (position 2)"}
{"is":"undoing","at":1577836814.5976543,"position":"1"}');
INSERT INTO saga.writes VALUES (22, 10, '{"is":"erred","at":1577836814.5987732,"position":"1","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"]}"}
{"is":"stuck","at":1577836814.5999603,"cause":"undo","why":"\"OSError: the service is down\"","position":"1"}');
INSERT INTO saga.writes VALUES (23, 0, '{"is":"head","at":1577836814.6029637,"name":"pivots","version":"1","args":"{\"last\":\"refuses\"}"}
{"is":"claim","at":1577836814.6029637,"node":"writer/bacfed233493","epoch":1}
{"is":"entered","at":1577836814.6030836,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (23, 3, '{"is":"done","at":1577836814.606166,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836814.6063647,"position":"1","name":"do","args":"{\"name\":\"pivot\"}","undo_args":"{}","mode":"pivot"}');
INSERT INTO saga.writes VALUES (23, 5, '{"is":"done","at":1577836814.6084154,"position":"1","result":"\"did pivot\""}
{"is":"entered","at":1577836814.6084752,"position":"2","name":"do","args":"{\"name\":\"refuses\"}","undo_args":"{}","mode":"settled"}');
INSERT INTO saga.writes VALUES (23, 7, '{"is":"failed","at":1577836814.6093225,"position":"2","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","refused":true}
{"is":"stuck","at":1577836814.6094596,"cause":"body","why":"\"the pivot has passed, so nothing can be undone, but the body asks for an end by Refused: sold out from step do (position 2). Deploy code that goes on from there, or resolve it.\""}
{"is":"release","at":1577836814.609463}');
INSERT INTO saga.writes VALUES (24, 0, '{"is":"head","at":1577836814.6143377,"name":"settled","version":"1","args":"{}"}
{"is":"claim","at":1577836814.6143377,"node":"writer/bacfed233493","epoch":1}
{"is":"entered","at":1577836814.6144724,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (25, 0, '{"is":"head","at":1577836814.6310062,"name":"forgotten","version":"1","args":"{}"}
{"is":"claim","at":1577836814.6310062,"node":"writer/bacfed233493","epoch":1}
{"is":"entered","at":1577836814.6312747,"position":"0","name":"do_with_short_memory","args":"{\"name\":\"fails\"}","undo_args":"{}","mode":"settled"}');
INSERT INTO saga.writes VALUES (25, 3, '{"is":"erred","at":1577836814.6323001,"position":"0","error":"{\"classes\":[\"builtins:OSError\",\"builtins:Exception\"],\"message\":\"the service is down\",\"args\":[\"the service is down\"]}"}
{"is":"stuck","at":1577836814.6328366,"cause":"step","why":"\"OSError: the service is down\"","position":"0"}');
INSERT INTO saga.writes VALUES (25, 5, '{"is":"stuck","at":1577836815.3451846,"cause":"expired","why":"\"the outcome of do_with_short_memory has been unknown for longer than its key_ttl, so its service may have forgotten the key, and would act twice on a repeat\"","position":"0"}');
INSERT INTO saga.writes VALUES (25, 6, '{"is":"release","at":1577836815.3516283}');
INSERT INTO saga.writes VALUES (26, 0, '{"is":"head","at":1577836815.353278,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\",\"c\"]}"}
{"is":"claim","at":1577836815.353278,"node":"writer/bacfed233493","epoch":1}
{"is":"entered","at":1577836815.353635,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (26, 3, '{"is":"done","at":1577836815.3547945,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.3549595,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}"}');
INSERT INTO saga.writes VALUES (27, 0, '{"is":"head","at":1577836815.3610342,"name":"branches","version":"1","args":"{\"last\":\"hangs\"}"}
{"is":"claim","at":1577836815.3610342,"node":"writer/bacfed233493","epoch":1}
{"is":"entered","at":1577836815.361297,"position":"0.0.0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (27, 3, '{"is":"entered","at":1577836815.363142,"position":"0.1.0.0","name":"do","args":"{\"name\":\"b\"}","undo":"undo","undo_args":"{\"name\":\"b\"}"}
{"is":"entered","at":1577836815.3631501,"position":"0.2.0","name":"sleep","mode":"builtin","wake":1577923215.3631501}');
INSERT INTO saga.writes VALUES (27, 5, '{"is":"done","at":1577836815.3632672,"position":"0.0.0","result":"\"did a\""}
{"is":"entered","at":1577836815.3637698,"position":"0.0.1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}"}');
INSERT INTO saga.writes VALUES (27, 7, '{"is":"done","at":1577836815.363882,"position":"0.1.0.0","result":"\"did b\""}');
INSERT INTO saga.writes VALUES (28, 0, '{"is":"head","at":1577836815.3693223,"name":"pivots","version":"1","args":"{\"last\":\"hangs\"}"}
{"is":"claim","at":1577836815.3693223,"node":"writer/bacfed233493","epoch":1}
{"is":"entered","at":1577836815.3694217,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (28, 3, '{"is":"done","at":1577836815.3701515,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.3702269,"position":"1","name":"do","args":"{\"name\":\"pivot\"}","undo_args":"{}","mode":"pivot"}');
INSERT INTO saga.writes VALUES (28, 5, '{"is":"done","at":1577836815.3708646,"position":"1","result":"\"did pivot\""}
{"is":"entered","at":1577836815.3709297,"position":"2","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"settled"}');
INSERT INTO saga.writes VALUES (29, 0, '{"is":"head","at":1577836815.3763025,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"undo hangs\",\"c\",\"refuses\"]}"}
{"is":"claim","at":1577836815.3763025,"node":"writer/bacfed233493","epoch":1}
{"is":"entered","at":1577836815.3764145,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (29, 3, '{"is":"done","at":1577836815.3772707,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.3773503,"position":"1","name":"do","args":"{\"name\":\"undo hangs\"}","undo":"undo","undo_args":"{\"name\":\"undo hangs\"}"}');
INSERT INTO saga.writes VALUES (29, 5, '{"is":"done","at":1577836815.3780043,"position":"1","result":"\"did undo hangs\""}
{"is":"entered","at":1577836815.3780587,"position":"2","name":"do","args":"{\"name\":\"c\"}","undo":"undo","undo_args":"{\"name\":\"c\"}"}');
INSERT INTO saga.writes VALUES (29, 7, '{"is":"done","at":1577836815.3786485,"position":"2","result":"\"did c\""}
{"is":"entered","at":1577836815.3787007,"position":"3","name":"do","args":"{\"name\":\"refuses\"}","undo":"undo","undo_args":"{\"name\":\"refuses\"}"}');
INSERT INTO saga.writes VALUES (29, 9, '{"is":"failed","at":1577836815.3793323,"position":"3","error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","refused":true}
{"is":"abort","at":1577836815.3794482,"error":"{\"classes\":[\"saga.errors:Refused\",\"builtins:Exception\"],\"message\":\"sold out\",\"args\":[\"sold out\"]}","where":"step do (position 3)"}
{"is":"undoing","at":1577836815.3794663,"position":"2"}');
INSERT INTO saga.writes VALUES (29, 12, '{"is":"undone","at":1577836815.3803768,"position":"2"}
{"is":"undoing","at":1577836815.3804083,"position":"1"}');
INSERT INTO saga.writes VALUES (30, 0, '{"is":"head","at":1577836815.3828154,"name":"chain","version":"1","args":"{\"names\":[\"a\",\"hangs\"]}"}
{"is":"claim","at":1577836815.3828154,"node":"writer/bacfed233493","epoch":1}
{"is":"entered","at":1577836815.3830695,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (30, 3, '{"is":"done","at":1577836815.3839772,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.3841295,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}"}');
INSERT INTO saga.writes VALUES (31, 0, '{"is":"head","at":1577836815.3893569,"name":"recovers","version":"1","args":"{}"}
{"is":"claim","at":1577836815.3893569,"node":"writer/bacfed233493","epoch":1}
{"is":"entered","at":1577836815.389495,"position":"0","name":"do","args":"{\"name\":\"declines\"}","undo":"undo","undo_args":"{\"name\":\"it\"}"}');
INSERT INTO saga.writes VALUES (31, 3, '{"is":"erred","at":1577836815.3904462,"position":"0","error":"{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 51\",\"attributes\":{\"code\":51,\"size\":{\"$enum\":[\"tests.formats.shop:Size\",\"LARGE\",\"large\"]}},\"args\":[\"declined: 51\"]}"}
{"is":"again","at":1577836815.3905134,"position":"0","attempt":2}');
INSERT INTO saga.writes VALUES (31, 5, '{"is":"failed","at":1577836815.3914292,"position":"0","error":"{\"classes\":[\"tests.formats.shop:Declined\",\"builtins:Exception\"],\"message\":\"declined: 51\",\"attributes\":{\"code\":51,\"size\":{\"$enum\":[\"tests.formats.shop:Size\",\"LARGE\",\"large\"]}},\"args\":[\"declined: 51\"]}"}
{"is":"undoing","at":1577836815.3916695,"position":"0"}');
INSERT INTO saga.writes VALUES (31, 7, '{"is":"undone","at":1577836815.3924646,"position":"0"}
{"is":"entered","at":1577836815.3925507,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}"}');
INSERT INTO saga.writes VALUES (32, 0, '{"is":"head","at":1577836815.3965528,"name":"forward","version":"1","args":"{}","forward_only":true}
{"is":"claim","at":1577836815.3965528,"node":"writer/bacfed233493","epoch":1}
{"is":"entered","at":1577836815.3966768,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo_args":"{}","mode":"settled"}');
INSERT INTO saga.writes VALUES (32, 3, '{"is":"done","at":1577836815.3974545,"position":"0","result":"\"did a\""}
{"is":"entered","at":1577836815.397535,"position":"1","name":"do","args":"{\"name\":\"hangs\"}","undo_args":"{}","mode":"settled"}');
INSERT INTO saga.writes VALUES (33, 0, '{"is":"head","at":1577836815.4034274,"name":"pays","version":"1","args":"{\"postage\":{\"$as\":[\"Owed\",{\"cents\":5}]}}"}
{"is":"claim","at":1577836815.4034274,"node":"writer/bacfed233493","epoch":1}
{"is":"entered","at":1577836815.4035645,"position":"0","name":"do","args":"{\"name\":\"hangs\"}","undo":"undo","undo_args":"{\"name\":\"hangs\"}"}');
INSERT INTO saga.writes VALUES (34, 0, '{"is":"head","at":1577836815.4047053,"name":"parent","version":"1","args":"{}"}
{"is":"claim","at":1577836815.4047053,"node":"writer/bacfed233493","epoch":1}
{"is":"entered","at":1577836815.40479,"position":"0","name":"call_child","args":"{}","undo_args":"{}"}');
INSERT INTO saga.writes VALUES (35, 0, '{"is":"head","at":1577836815.4059184,"name":"chain","version":"1","args":"{\"names\":[\"a\"]}","from_step":true}
{"is":"claim","at":1577836815.4059184,"node":"writer/bacfed233493","epoch":1}
{"is":"entered","at":1577836815.4061904,"position":"0","name":"do","args":"{\"name\":\"a\"}","undo":"undo","undo_args":"{\"name\":\"a\"}"}');
INSERT INTO saga.writes VALUES (35, 3, '{"is":"done","at":1577836815.4070737,"position":"0","result":"\"did a\""}
{"is":"end","at":1577836815.4071665,"state":"done","result":"[\"did a\"]"}');
INSERT INTO saga.writes VALUES (30, 5, '{"is":"marker","at":1577836815.4122014,"reason":"cancel"}');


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


