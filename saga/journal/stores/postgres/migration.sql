-- Takes a journal from format 1 to format 2. A Runtime applies it by itself if its role owns the
-- schema's objects. Otherwise stop every saga 0.1 node, and run `saga migrate` as their owner, or:
--
--     psql --single-transaction -v ON_ERROR_STOP=1 -f migration.sql
--
-- It is safe to run again. For another schema, replace each "saga" in double quotes, here and in
-- the files that this includes.

SET TRANSACTION ISOLATION LEVEL READ COMMITTED, READ WRITE;
SET LOCAL lock_timeout = '5s';
SET LOCAL client_min_messages = warning;

DO $migration$ BEGIN
    -- Until the commit, no node can register or renew, and no other migration can begin.
    LOCK TABLE "saga".nodes;
    IF (SELECT format FROM "saga".saga_journal) > 2 THEN
        RAISE 'the journal has a later format than this migration makes';
    ELSIF (SELECT format FROM "saga".saga_journal) = 2 THEN
        RETURN;
    END IF;
    IF EXISTS (SELECT FROM "saga".liveness WHERE alive) THEN
        RAISE object_in_use USING MESSAGE = 'a saga 0.1 node is alive, and must be stopped first';
    END IF;

    -- saga 0.1 can then renew no lease, since it leaves out this column,
    DELETE FROM "saga".nodes;
    DELETE FROM "saga".holders;
    ALTER TABLE "saga".nodes ADD COLUMN format integer NOT NULL, ADD COLUMN seen float8 NOT NULL;
    -- and write to no saga, since it calls these by their old names.
    DROP PROCEDURE "saga".append;
    DROP FUNCTION "saga".append_within;

    -- A column with a constant default is added without reading or rewriting a row.
    ALTER TABLE "saga".sagas ADD COLUMN unread integer NOT NULL DEFAULT 0;
    ALTER TABLE "saga".tallies ADD COLUMN unread bigint NOT NULL DEFAULT 0;
    DROP FUNCTION "saga".unpack;

    UPDATE "saga".saga_journal SET format = 2;
END $migration$;

\ir labels.sql
\ir routines.sql

DO $$ DECLARE allowed record; runner regrole; BEGIN
    -- Whoever may use the records may use the labels.
    FOR allowed IN
        SELECT privilege_type, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END AS who
        FROM pg_class, aclexplode(coalesce(relacl, acldefault('r', relowner)))
        WHERE oid = '"saga".writes'::regclass
    LOOP
        EXECUTE format('GRANT %s ON "saga".labels TO %s', allowed.privilege_type, allowed.who);
    END LOOP;

    -- Where PUBLIC may not run new routines, whoever was granted the old ones gets these too.
    FOR runner IN
        SELECT grantee FROM pg_proc, aclexplode(proacl)
        WHERE oid = '"saga".be_durable'::regproc AND grantee NOT IN (0, proowner)
    LOOP
        EXECUTE format('GRANT EXECUTE ON ALL ROUTINES IN SCHEMA "saga" TO %s', runner);
    END LOOP;
    PERFORM "saga".be_durable();
END $$;
