-- The journal's schema, for PostgreSQL 13 or later. A Runtime applies it by itself if it may.
-- To apply it by hand, for a role `app` that may create nothing:
--
--     psql --single-transaction -v ON_ERROR_STOP=1 -f schema.sql
--
--     GRANT USAGE ON SCHEMA "saga" TO app;
--     GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA "saga" TO app;
--     GRANT USAGE ON ALL SEQUENCES IN SCHEMA "saga" TO app;
--     GRANT EXECUTE ON ALL ROUTINES IN SCHEMA "saga" TO app;
--
-- A role that only reads needs USAGE on the schema and SELECT on its tables. For another schema,
-- replace each "saga" in double quotes, here and in the files that this includes, and add ?schema=
-- with that name to the URL. Times are seconds since the epoch.

DO $$ BEGIN
    -- IF NOT EXISTS would demand the right to create schemas even where this one is there.
    IF to_regnamespace('"saga"') IS NULL THEN
        CREATE SCHEMA "saga";
    END IF;
END $$;

CREATE TABLE "saga".saga_journal (
    format integer NOT NULL,
    id     uuid    NOT NULL DEFAULT gen_random_uuid()
);

-- One row for each saga. A step changes no indexed column, so its update stays on the page (HOT).
-- That is why no index holds `length` or `updated`.
CREATE TABLE "saga".sagas (
    key         bigint  NOT NULL,  -- rises in the order in which ids were first seen
    created     float8  NOT NULL,
    updated     float8  NOT NULL,
    length      integer NOT NULL,
    last_write  integer NOT NULL,  -- the length before the latest write
    mail        boolean NOT NULL,
    id          text    COLLATE "C" PRIMARY KEY,
    name        text    COLLATE "C" NOT NULL,
    version     text    COLLATE "C" NOT NULL,
    state       text    COLLATE "C" NOT NULL,
    owner       text    COLLATE "C",
    wake        float8,
    urgent      float8,
    unread      integer NOT NULL DEFAULT 0
) WITH (
    -- Sagas that start together share a page and step together. It needs room for each one twice.
    fillfactor = 45,
    -- The polled indexes fill with dead entries at a rate that owes nothing to the table's size.
    autovacuum_vacuum_scale_factor = 0.01,
    autovacuum_vacuum_threshold = 10000,
    vacuum_truncate = false
);
CREATE SEQUENCE "saga".keys OWNED BY "saga".sagas.key;

-- A paused saga is as still as a finished one, and is indexed and tallied with those.
CREATE INDEX unfinished ON "saga".sagas (state, key)
    WHERE state IN ('running', 'compensating', 'stuck');
CREATE INDEX finished ON "saga".sagas ((key / 4096), name, state, id)
    WHERE state NOT IN ('running', 'compensating', 'stuck');
CREATE INDEX owned ON "saga".sagas (owner) WHERE owner IS NOT NULL;
CREATE INDEX mailed ON "saga".sagas (owner) WHERE mail;
CREATE INDEX waking ON "saga".sagas (name, version, wake)
    WHERE owner IS NULL AND wake IS NOT NULL;
CREATE INDEX pressing ON "saga".sagas (name, version, urgent)
    WHERE owner IS NULL AND urgent IS NOT NULL;

-- One row for each write to a saga's log.
CREATE TABLE "saga".writes (
    saga     bigint  NOT NULL,  -- sagas.key
    position integer NOT NULL,  -- of its first record
    records  text    NOT NULL,  -- one line of JSON each
    PRIMARY KEY (saga, position)
) WITH (vacuum_truncate = false);

\ir labels.sql

-- Sums up the finished and purged sagas in each block of 4096 keys, so that counting reads none of
-- them and a search passes over whole blocks. Only the sum over all slots is a true count. Writers
-- use different slots, since a row that they shared would make each wait for the other's sync.
CREATE TABLE "saga".tallies (
    block         bigint  NOT NULL,
    name          text    COLLATE "C" NOT NULL,
    version       text    COLLATE "C" NOT NULL,
    state         text    COLLATE "C" NOT NULL,
    slot          integer NOT NULL,
    count         bigint  NOT NULL,
    first_created float8,
    last_created  float8,
    first_updated float8,
    unread        bigint  NOT NULL DEFAULT 0,
    PRIMARY KEY (block, name, version, state, slot)
) WITH (fillfactor = 70, vacuum_truncate = false);

CREATE TABLE "saga".nodes (
    id      text   PRIMARY KEY,
    name    text   NOT NULL,
    kinds   json   NOT NULL,
    started float8 NOT NULL,
    expires float8 NOT NULL,
    term    uuid   NOT NULL DEFAULT gen_random_uuid(),  -- new whenever it comes back from the dead
    format  integer NOT NULL,  -- in which it writes
    seen    float8 NOT NULL
);

-- Which session holds the advisory lock that shows a node alive. A restart frees all locks and
-- kills no node, so it voids these rows: a clean one changes `server_start`, and a crash or a
-- failover empties an unlogged table.
CREATE UNLOGGED TABLE "saga".holders (
    node         text        PRIMARY KEY,
    pid          integer     NOT NULL,
    server_start timestamptz NOT NULL
);

CREATE VIEW "saga".liveness AS
SELECT id, name, kinds, started, expires, term,
       expires > extract(epoch FROM clock_timestamp())::float8 AND NOT EXISTS (
    SELECT FROM "saga".holders
    WHERE node = nodes.id AND server_start = pg_postmaster_start_time() AND pid NOT IN (
        SELECT objid::bigint FROM pg_locks
        WHERE locktype = 'advisory' AND classid = '"saga".holders'::regclass AND objsubid = 2
    )
) AS alive
FROM "saga".nodes;

\ir routines.sql

INSERT INTO "saga".saga_journal (format) VALUES (2);
SELECT "saga".be_durable();
