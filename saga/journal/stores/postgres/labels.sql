-- Both schema.sql and migration.sql include this file.

-- What sagas can be found by: name=value for each tag, and =caller. No index is unique, since one
-- statement may drop a label and add it again.
CREATE TABLE IF NOT EXISTS "saga".labels (
    saga  bigint NOT NULL,  -- sagas.key
    label text   COLLATE "C" NOT NULL,
    id    text   COLLATE "C" NOT NULL   -- since no index of sagas leads from a key to its row
) WITH (vacuum_truncate = false);
CREATE INDEX IF NOT EXISTS labelled ON "saga".labels (label, saga);
CREATE INDEX IF NOT EXISTS labels_by_saga ON "saga".labels (saga);
