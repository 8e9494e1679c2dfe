import type { MigrationInterface, QueryRunner } from 'typeorm';

export default class Languages1798000000260 implements MigrationInterface {
  async up(db: QueryRunner): Promise<void> {
    await db.query('ALTER TABLE members ADD language text, ADD chat_locale text');
  }

  async down(db: QueryRunner): Promise<void> {
    await db.query('ALTER TABLE members DROP language, DROP chat_locale');
  }
}
