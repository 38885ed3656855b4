-- What the SQLite store asks of the tables in schema.sql. {values} stands for a list of
-- parameters. CROSS JOIN and INDEXED BY fix the plans, which must not depend on statistics.

-- name: append
INSERT INTO appends VALUES {values}

-- name: purge
DELETE FROM writes
WHERE place >= (SELECT key << 28 FROM sagas WHERE id = :id)
  AND place < (SELECT key << 28 FROM sagas WHERE id = :id) + :expected

-- name: drop_labels
DELETE FROM labels WHERE saga = (SELECT key FROM sagas WHERE id = :id)

-- name: add_labels
-- The parameter is JSON: {id: [label, ...], ...}.
INSERT INTO labels
SELECT label.value, sagas.key
FROM json_each(?) AS saga CROSS JOIN sagas ON sagas.id = saga.key, json_each(saga.value) AS label

-- name: read
SELECT id, records
FROM sagas CROSS JOIN writes ON place >= key << 28 AND place < (key + 1) << 28
WHERE id IN ({values})
ORDER BY id, place

-- name: read_from
-- It begins with the write that holds the record :start, or with the first that is kept.
SELECT id, place - (key << 28), records
FROM sagas CROSS JOIN writes ON place < (key + 1) << 28 AND place >= coalesce(
    (SELECT max(place) FROM writes WHERE place BETWEEN key << 28 AND (key << 28) + :start),
    key << 28
)
WHERE id = :id
ORDER BY place

-- name: rows
SELECT sagas.* FROM sagas WHERE id IN ({values})

-- name: key
SELECT key FROM sagas WHERE id = ?

-- name: find_by_state
-- Each kind and state comes in key order, so SQLite leaves it as soon as the page is full.
SELECT sagas.*
FROM tally CROSS JOIN sagas INDEXED BY by_state USING (state, name, version)
WHERE tally.state IN (SELECT value FROM json_each(:states))
  AND (:name IS NULL OR tally.name = :name)
  AND key > :low AND key < :high
  {filters}
ORDER BY key {direction} LIMIT :limit

-- name: find_by_prefix
SELECT sagas.* FROM sagas
WHERE key IN (SELECT key FROM sagas WHERE id >= :prefix AND id < :prefix || x'ff')
  AND state IN (SELECT value FROM json_each(:states))
  AND (:name IS NULL OR name = :name)
  AND key > :low AND key < :high
  {filters}
ORDER BY key {direction} LIMIT :limit

-- name: find_by_label
-- With a LIMIT of its own the inner query keeps its order, and is read only as far as needed.
SELECT sagas.* FROM ({holders} ORDER BY 1 {direction} LIMIT -1) CROSS JOIN sagas ON key = saga
WHERE state IN (SELECT value FROM json_each(:states))
  AND (:name IS NULL OR name = :name)
  {filters}
LIMIT :limit

-- name: holders
SELECT saga FROM labels WHERE label = :label{n} AND saga > :low AND saga < :high

-- name: following_labels
SELECT (SELECT min(label) FROM labels WHERE label >= value) FROM json_each(:texts) ORDER BY key

-- name: holds_ascii
id LIKE :like{n} ESCAPE '\'

-- name: holds_unicode
(id LIKE :sieve{n} ESCAPE '\' AND id GLOB :glob{n})

-- name: rarest_label
SELECT value, (SELECT count(*) FROM (SELECT 1 FROM labels WHERE label = value LIMIT :common))
FROM json_each(:labels) ORDER BY 2 LIMIT 1

-- name: filter_label
AND EXISTS (SELECT 1 FROM labels AS other WHERE other.label = :label{n} AND other.saga = sagas.key)

-- name: filter_prefix
-- No UTF-8 text holds the byte ff, so it sorts after every id that has the prefix.
AND id >= :prefix AND id < :prefix || x'ff'

-- name: filter_created_before
AND created < :created_before

-- name: filter_created_after
AND created > :created_after

-- name: filter_updated_before
AND updated < :updated_before

-- name: prefix_is_common
SELECT 1 FROM sagas WHERE id >= :prefix AND id < :prefix || x'ff' LIMIT 1 OFFSET 20000

-- name: prefix_is_near
SELECT 1 FROM (SELECT id FROM sagas ORDER BY key {direction} LIMIT 5000)
WHERE id >= :prefix AND id < :prefix || x'ff' LIMIT 1

-- name: prefix_span
SELECT min(key) - 1, max(key) + 1 FROM sagas WHERE id >= :prefix AND id < :prefix || x'ff'

-- name: counts
-- The last column is the next query, or 0 in a journal of format 1.
SELECT name, version, state, count,
       CASE WHEN state IN ('running', 'compensating', 'stuck', 'paused') THEN (
           SELECT min(created) FROM sagas INDEXED BY by_state
           WHERE state = tally.state AND name = tally.name AND version = tally.version
       ) END,
       ({unread})
FROM tally WHERE count > 0 AND state != 'purged'
ORDER BY name, version, state

-- name: unread
SELECT coalesce(sum(signals), 0) FROM unread_tally
WHERE state = tally.state AND name = tally.name AND version = tally.version

-- name: due
-- {time} is wake or urgent.
SELECT sagas.*
FROM json_each(:kinds) AS kind CROSS JOIN sagas INDEXED BY by_{time}
WHERE owner IS :owner AND {time} <= :until
  AND name = json_extract(kind.value, '$[0]') AND version = json_extract(kind.value, '$[1]')
ORDER BY {time} LIMIT :limit

-- name: names_due
-- Steps from one name to the next among an owner's rows, so that idle kinds cost nothing.
WITH RECURSIVE found (saga) AS (
    SELECT min(name) FROM sagas INDEXED BY by_{time} WHERE owner IS :owner AND {time} IS NOT NULL
    UNION ALL
    SELECT (SELECT min(name) FROM sagas INDEXED BY by_{time}
            WHERE owner IS :owner AND name > saga AND {time} IS NOT NULL)
    FROM found WHERE saga IS NOT NULL
)
SELECT saga FROM found WHERE saga IS NOT NULL

-- name: next_due
WITH kind AS (
    SELECT DISTINCT name, version FROM tally WHERE count > 0 AND +name IN ({names_due})
)
SELECT min((
    SELECT min({time}) FROM sagas INDEXED BY by_{time}
    WHERE owner IS NULL AND name = kind.name AND version = kind.version AND {time} > :after
)) FROM kind

-- name: mail
SELECT sagas.* FROM sagas INDEXED BY by_mail WHERE mail AND owner = :owner

-- name: owners
-- Steps from one owner to the next, however many sagas each has.
WITH RECURSIVE found (node) AS (
    SELECT min(owner) FROM sagas INDEXED BY by_wake WHERE owner >= ''
    UNION ALL
    SELECT (SELECT min(owner) FROM sagas INDEXED BY by_wake WHERE owner > node)
    FROM found WHERE node IS NOT NULL
)
SELECT node FROM found WHERE node IS NOT NULL

-- name: lease
SELECT expires FROM nodes WHERE id = ?

-- name: renew
INSERT OR REPLACE INTO nodes (id, name, kinds, started, seen, expires, format)
VALUES (?1, ?2, ?3, ?4, ?5, ?5 + ?6, 2)

-- name: forget
DELETE FROM nodes WHERE id = ?

-- name: strike_off
UPDATE nodes SET expires = 0 WHERE id = ?

-- name: nodes
SELECT id, name, kinds, started, expires, {seen} FROM nodes ORDER BY started, id
