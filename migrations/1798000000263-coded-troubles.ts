import type { MigrationInterface, QueryRunner } from 'typeorm';

export default class CodedTroubles1798000000263 implements MigrationInterface {
  async up(db: QueryRunner): Promise<void> {
    await db.query('ALTER TABLE holdem_seats ADD last_trouble jsonb');
    await db.query('ALTER TABLE holdem_audit_failure ADD cause jsonb');
  }

  async down(db: QueryRunner): Promise<void> {
    await db.query('ALTER TABLE holdem_audit_failure DROP cause');
    await db.query('ALTER TABLE holdem_seats DROP last_trouble');
  }
}
