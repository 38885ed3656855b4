-- The layout of a SQLite journal. Its file has application_id 0x53414741 ("SAGA"), and the
-- journal's format is its user_version. Times are seconds since the epoch.

-- name: schema
-- One index row for each saga. Rows are never deleted, so keys follow the order of arrival.
CREATE TABLE sagas (
    key     INTEGER PRIMARY KEY,
    id      TEXT NOT NULL UNIQUE,
    name    TEXT NOT NULL,
    version TEXT NOT NULL,
    state   TEXT NOT NULL,
    length  INTEGER NOT NULL CHECK (length < 1 << 28),
    created REAL NOT NULL,
    updated REAL NOT NULL,
    owner   TEXT,
    wake    REAL,
    urgent  REAL,
    mail    INTEGER NOT NULL,
    unread  INTEGER NOT NULL DEFAULT 0
);

-- Only the first of these holds finished sagas. It has created and id so that a search by them
-- reads no row that it does not return.
CREATE INDEX by_state ON sagas (state, name, version, key, created, id);
CREATE INDEX by_wake ON sagas (owner, name, version, wake)
    WHERE owner IS NOT NULL OR wake IS NOT NULL;
CREATE INDEX by_urgent ON sagas (owner, name, version, urgent) WHERE urgent IS NOT NULL;
CREATE INDEX by_mail ON sagas (owner) WHERE mail;

-- One row for each write, holding its records as lines of JSON.
CREATE TABLE writes (
    place   INTEGER PRIMARY KEY,  -- (sagas.key << 28) + the number of records before these
    records BLOB NOT NULL,
    format  INTEGER  -- of the writer. NULL stands for 1.
);

-- How many sagas each kind has in each state. Queries also walk it to enter the indexes above
-- once for each kind, so that one kind's backlog costs the others nothing.
CREATE TABLE tally (
    state   TEXT NOT NULL,
    name    TEXT NOT NULL,
    version TEXT NOT NULL,
    count   INTEGER NOT NULL,
    PRIMARY KEY (state, name, version)
) WITHOUT ROWID;

CREATE TRIGGER tally_new AFTER INSERT ON sagas BEGIN
    INSERT INTO tally VALUES (new.state, new.name, new.version, 1)
    ON CONFLICT (state, name, version) DO UPDATE SET count = count + 1;
END;

CREATE TRIGGER tally_moved AFTER UPDATE OF state, name, version ON sagas
WHEN (old.state, old.name, old.version) != (new.state, new.name, new.version) BEGIN
    UPDATE tally SET count = count - 1
    WHERE state = old.state AND name = old.name AND version = old.version;
    INSERT INTO tally VALUES (new.state, new.name, new.version, 1)
    ON CONFLICT (state, name, version) DO UPDATE SET count = count + 1;
END;

CREATE TABLE nodes (
    id      TEXT PRIMARY KEY NOT NULL,
    name    TEXT NOT NULL,
    kinds   TEXT NOT NULL,  -- JSON: [[name, version], ...]
    started REAL NOT NULL,
    expires REAL NOT NULL,
    format  INTEGER CONSTRAINT "upgrade saga" CHECK (format IS 2),
    seen    REAL
);

-- name: unread
-- The rest of the schema, which the migration adds too. It sums sagas.unread, as tally counts rows.
CREATE TABLE unread_tally (
    state   TEXT NOT NULL,
    name    TEXT NOT NULL,
    version TEXT NOT NULL,
    signals INTEGER NOT NULL,
    PRIMARY KEY (state, name, version)
) WITHOUT ROWID;

CREATE TRIGGER unread_new AFTER INSERT ON sagas WHEN new.unread BEGIN
    INSERT INTO unread_tally VALUES (new.state, new.name, new.version, new.unread)
    ON CONFLICT (state, name, version) DO UPDATE SET signals = signals + new.unread;
END;

CREATE TRIGGER unread_moved AFTER UPDATE OF state, name, version, unread ON sagas
WHEN old.unread OR new.unread BEGIN
    UPDATE unread_tally SET signals = signals - old.unread
    WHERE state = old.state AND name = old.name AND version = old.version;
    INSERT INTO unread_tally VALUES (new.state, new.name, new.version, new.unread)
    ON CONFLICT (state, name, version) DO UPDATE SET signals = signals + new.unread;
END;

-- What sagas can be found by: name=value for each tag, and =caller.
CREATE TABLE labels (
    label TEXT NOT NULL,
    saga  INTEGER NOT NULL,  -- sagas.key
    PRIMARY KEY (label, saga)
) WITHOUT ROWID;

CREATE INDEX labels_by_saga ON labels (saga);

-- name: migration
-- From format 1. The format columns shut out saga 0.1, which inserts two values into writes, and no
-- format into nodes. Adding a column that has no CHECK reads and rewrites no row.
ALTER TABLE sagas ADD COLUMN unread INTEGER NOT NULL DEFAULT 0;
ALTER TABLE writes ADD COLUMN format INTEGER;
DELETE FROM nodes;
ALTER TABLE nodes ADD COLUMN format INTEGER CONSTRAINT "upgrade saga" CHECK (format IS 2);
ALTER TABLE nodes ADD COLUMN seen REAL;
PRAGMA user_version = 2;

-- name: leased
SELECT id FROM nodes WHERE expires > ? ORDER BY id

-- name: writer
-- Run on each connection that writes.
PRAGMA journal_mode = WAL;
PRAGMA journal_size_limit = 67108864;
PRAGMA cache_size = -16384;
PRAGMA temp_store = MEMORY;

-- Inserting into this view is the compare-and-append. A whole batch is thus one statement that
-- returns no rows, which matters because Python gives up the GIL for each statement and each row.
CREATE TEMP VIEW appends AS
SELECT id, name, version, state, length, created, updated, owner, wake, urgent, mail, unread,
       0 AS expected, x'' AS records
FROM sagas WHERE 0;

-- changes() counts the rows that the statement before it wrote. lost() tells the store of a loser.
-- RAISE(IGNORE) skips the rest for this saga, and the batch goes on. A row of NULLs does nothing.
CREATE TEMP TRIGGER append_first INSTEAD OF INSERT ON appends WHEN new.expected = 0 BEGIN
    INSERT INTO sagas VALUES (
        NULL, new.id, new.name, new.version, new.state, new.length, new.created, new.updated,
        new.owner, new.wake, new.urgent, new.mail, new.unread
    ) ON CONFLICT (id) DO NOTHING;

    SELECT coalesce(lost(new.id), RAISE(IGNORE)) WHERE changes() = 0;

    INSERT INTO writes VALUES (last_insert_rowid() << 28, new.records, 2);
END;

CREATE TEMP TRIGGER append_later INSTEAD OF INSERT ON appends WHEN new.expected != 0 BEGIN
    INSERT INTO writes
    SELECT (key << 28) + length, new.records, 2 FROM sagas
    WHERE id = new.id AND length = new.expected;

    SELECT coalesce(lost(new.id), RAISE(IGNORE)) WHERE changes() = 0;

    -- SQLite rewrites the index entries of every column that is set, changed or not, and most
    -- writes change none of them.
    UPDATE sagas SET length = new.length, updated = new.updated
    WHERE key = last_insert_rowid() >> 28
      AND (name, version, state, created, owner, wake, urgent, mail, unread) IS
          (new.name, new.version, new.state, new.created, new.owner, new.wake, new.urgent, new.mail,
           new.unread);

    SELECT RAISE(IGNORE) WHERE changes() = 1;

    UPDATE sagas SET
        name = new.name, version = new.version, state = new.state, length = new.length,
        created = new.created, updated = new.updated, owner = new.owner, wake = new.wake,
        urgent = new.urgent, mail = new.mail, unread = new.unread
    WHERE key = last_insert_rowid() >> 28;
END;
