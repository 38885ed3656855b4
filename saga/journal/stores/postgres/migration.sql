-- Takes a journal from format 1 to format 2. A Runtime applies it by itself if its role owns the
-- schema's objects. Otherwise stop every saga 0.1 node, and run `saga migrate` as their owner, or:
--
--     psql --single-transaction -v ON_ERROR_STOP=1 -f migration.sql
--
-- It is safe to run again. For another schema, replace each "saga" in double quotes.

SET TRANSACTION ISOLATION LEVEL READ COMMITTED, READ WRITE;
SET LOCAL lock_timeout = '5s';

DO $$ BEGIN
    -- Until the commit, no node can register or renew, and no other migration can begin.
    LOCK TABLE "saga".nodes;
    IF (SELECT format FROM "saga".saga_journal) <> 1 THEN
        RETURN;
    END IF;
    IF EXISTS (SELECT FROM "saga".liveness WHERE alive) THEN
        RAISE object_in_use USING MESSAGE = 'a saga 0.1 node is alive, and must be stopped first';
    END IF;

    -- saga 0.1 can then renew no lease, since it leaves out this column,
    DELETE FROM "saga".nodes;
    DELETE FROM "saga".holders;
    ALTER TABLE "saga".nodes ADD COLUMN format integer NOT NULL;
    -- and write to no saga, since it calls these by their old names.
    ALTER PROCEDURE "saga".append RENAME TO append_v2;
    ALTER FUNCTION "saga".append_within RENAME TO append_within_v2;

    UPDATE "saga".saga_journal SET format = 2;
    PERFORM "saga".be_durable();
END $$;
