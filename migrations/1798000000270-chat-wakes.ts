import type { MigrationInterface, QueryRunner } from 'typeorm';

const standing = (row: string): string =>
  `(${row}.wanted, ${row}.nonce, ${row}.table_id, ${row}.seen_entered)`;

export default class ChatWakes1798000000270 implements MigrationInterface {
  async up(db: QueryRunner): Promise<void> {
    // A view can be behind only if its table or its game is in `chat_view_wakes`. That has no key, so a commit never
    // waits for it, and a sweep that sees a row also sees the change that made it.
    await db.query(`
      CREATE TABLE chat_view_wakes (table_id uuid NOT NULL);
      CREATE INDEX chat_views_of_game ON chat_views (game_id);
      ALTER TABLE holdem_tables ADD has_views boolean NOT NULL DEFAULT false;
      ALTER TABLE chat_cards ADD resting_seq integer`);

    // Triggers, so that it holds whichever release commits. A move at a table without views does not call them.
    await db.query(`
      CREATE FUNCTION chat_wake_views() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN
        INSERT INTO chat_view_wakes VALUES (NEW.id);
        RETURN NULL;
      END $$`);
    await db.query(`
      CREATE FUNCTION chat_follow_table() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN
        UPDATE holdem_tables SET has_views = true WHERE id = NEW.table_id AND NOT has_views;
        INSERT INTO chat_view_wakes VALUES (NEW.table_id);
        RETURN NULL;
      END $$`);
    await db.query(`
      CREATE TRIGGER wake_views AFTER UPDATE OF action_seq ON holdem_tables FOR EACH ROW
      WHEN (NEW.has_views) EXECUTE FUNCTION chat_wake_views();
      CREATE TRIGGER first_wake AFTER INSERT ON chat_views FOR EACH ROW EXECUTE FUNCTION chat_follow_table();
      CREATE TRIGGER wake_again AFTER UPDATE ON chat_views FOR EACH ROW
      WHEN (${standing('NEW')} <> ${standing('OLD')} OR NEW.seen_seq < OLD.seen_seq)
      EXECUTE FUNCTION chat_follow_table();
      UPDATE holdem_tables SET has_views = true WHERE id IN (SELECT unnest(ARRAY[game_id, table_id]) FROM chat_views);
      INSERT INTO chat_view_wakes SELECT DISTINCT table_id FROM chat_views`);
  }

  async down(db: QueryRunner): Promise<void> {
    await db.query(`
      DROP FUNCTION chat_wake_views, chat_follow_table CASCADE;
      DROP TABLE chat_view_wakes;
      DROP INDEX chat_views_of_game;
      ALTER TABLE holdem_tables DROP has_views;
      ALTER TABLE chat_cards DROP resting_seq`);
  }
}
