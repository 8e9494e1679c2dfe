import type { MigrationInterface, QueryRunner } from 'typeorm';

// Null is English, so the tables that an earlier release opens need nothing.
export default class TableLanguages1798000000265 implements MigrationInterface {
  async up(db: QueryRunner): Promise<void> {
    await db.query('ALTER TABLE holdem_tables ADD locale text');
    await db.query(`ALTER TABLE holdem_leagues ADD locale text NOT NULL DEFAULT 'en'`);
  }

  async down(db: QueryRunner): Promise<void> {
    await db.query('ALTER TABLE holdem_leagues DROP locale');
    await db.query('ALTER TABLE holdem_tables DROP locale');
  }
}
