import type { ReactElement, ReactNode } from 'react';
import type { SecurityEvent } from '../../../src/protocol/index.js';
import { rich, t } from '../shared/language/current.js';

/** The events whose words have a place for the person. */
const DONE_TO_SOMEONE = [
  'change_host',
  'change_roles',
  'deactivate',
  'erase',
  'export_person',
  'grant',
  'issue_token',
  'link_accounts',
  'look_at_balance',
  'mute',
  'reactivate',
  'remove_line',
  'unmute',
] as const;

export function deedOf(event: SecurityEvent, person: ReactElement | null): ReactNode {
  if (!person) return t(`admin.log.event.${event}`);
  const doneTo = DONE_TO_SOMEONE.find((each) => each === event);
  return doneTo
    ? rich(`admin.log.eventAbout.${doneTo}`, { person })
    : rich('admin.log.eventAbout.other', { event: t(`admin.log.event.${event}`), person });
}
