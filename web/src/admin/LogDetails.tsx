import { Fragment, type ReactNode } from 'react';
import { sayHours, type PlayHours, type SecurityLogEntry } from '../../../src/protocol/index.js';
import { rich, t } from '../shared/language/current.js';
import { LIMIT_KINDS } from '../shared/office/LimitsForm.js';
import { InEnglish } from '../shared/office/values.js';

type Value = SecurityLogEntry['details'][string];

const NAMES = [
  'amount',
  'code',
  'differenceId',
  'failed',
  'feltOnly',
  'freeOnly',
  'from',
  'gained',
  'grantId',
  'handNumber',
  'hours',
  'joinedId',
  'kind',
  'leagueId',
  'lineId',
  'lost',
  'maxBigBlind',
  'maxEntry',
  'method',
  'month',
  'omitted',
  'reference',
  'roles',
  'rolesAfter',
  'rolesBefore',
  'route',
  'seatId',
  'status',
  'tableId',
  'to',
  'via',
  'withoutWallet',
  'zone',
] as const;
const WAYS = ['command', 'link', 'oidc', 'retention', 'scim', 'sign_in', 'stomp', 'token'] as const;
const CHAT_ACCOUNTS = ['bot', 'colleague', 'guest', 'outsider'] as const;
const ROLES = ['admin', 'finance'] as const;
const OF_ROLES = ['roles', 'gained', 'lost', 'rolesBefore', 'rolesAfter'];

function isOneOf<Known extends string>(known: readonly Known[], text: string): text is Known {
  return known.includes(text as Known);
}

/** Whatever has no words here is for programs, such as an id, a route or a problem's code, and is shown as it is. */
export function LogDetails({ action, details }: Pick<SecurityLogEntry, 'action' | 'details'>): ReactNode {
  const renamed: Partial<Record<string, string>> =
    action === 'change_roles' ? { from: 'rolesBefore', to: 'rolesAfter' } : {};
  return Object.entries(details).map(([stored, value], index) => {
    const name = renamed[stored] ?? stored;
    return (
      <Fragment key={name}>
        {index > 0 && ' · '}
        {rich('admin.log.detail', { name: labelOf(name), value: valueOf(name, value) })}
      </Fragment>
    );
  });
}

function labelOf(name: string): Exclude<ReactNode, number> {
  if (isOneOf(LIMIT_KINDS, name)) return t(`office.limits.kind.${name}`);
  return isOneOf(NAMES, name) ? t(`admin.log.field.${name}`) : <code>{name}</code>;
}

function valueOf(name: string, value: Value): Exclude<ReactNode, number> {
  if (value === null || value === '') return t('admin.log.value.none');
  if (typeof value === 'boolean') return value ? t('admin.log.value.yes') : t('admin.log.value.no');
  if (typeof value === 'number') return t.number(value, { useGrouping: name !== 'handNumber' });
  if (name === 'reference') return <bdi>{value}</bdi>;
  if (name === 'hours') return hoursOf(value);
  if (name === 'via' && isOneOf(WAYS, value)) return t(`admin.log.via.${value}`);
  if (name === 'kind' && isOneOf(CHAT_ACCOUNTS, value)) return t(`admin.log.chatAccount.${value}`);
  if (!OF_ROLES.includes(name)) return <code>{value}</code>;
  const roles = value
    .split(/[ ,]/)
    .map((role) => (isOneOf(ROLES, role) ? t(`admin.log.role.${role}`) : role));
  return t.list(roles, { type: 'conjunction', style: 'narrow' });
}

/** An entry holds them as JSON, or if it is older, as words. */
function hoursOf(stored: string): Exclude<ReactNode, number> {
  return stored.startsWith('{') ? (
    sayHours(t, JSON.parse(stored) as PlayHours)
  ) : (
    <InEnglish>{stored}</InEnglish>
  );
}
