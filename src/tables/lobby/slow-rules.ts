import { Duration } from 'luxon';
import { say } from '../../language/index.js';
import { invalidField } from '../../platform/index.js';
import { TABLE_DEFAULTS, type CreateTableRequest, type TableRules } from '../../protocol/index.js';

/** Any fewer, and one turn could take weeks. */
const MIN_HOURS_A_DAY = 4;

/** What a slow game has in place of the usual clock, or nothing. */
export function slowRulesOf(
  request: CreateTableRequest,
): Pick<TableRules, 'slow' | 'actionSeconds'> | undefined {
  if (!request.slow) return undefined;
  if (request.mode === 'tournament') throw invalidField('slow', say('refusal.option.slowTournament'));
  if (request.actionSeconds !== undefined)
    throw invalidField('actionSeconds', say('refusal.option.slowSeconds'));
  if (request.timeBankSeconds) throw invalidField('timeBankSeconds', say('refusal.option.slowTimeBank'));
  const usual = TABLE_DEFAULTS.slow;
  const { turnHours = usual.turnHours, from = usual.from, to = usual.to, weekends = false } = request.slow;
  const hours = Duration.fromISOTime(to).minus(Duration.fromISOTime(from)).as('hours') + (to > from ? 0 : 24);
  if (hours < MIN_HOURS_A_DAY)
    throw invalidField('slow', say('refusal.option.slowHours', { hours: MIN_HOURS_A_DAY }));
  const zone = new Intl.DateTimeFormat('en', { timeZone: request.slow.zone }).resolvedOptions().timeZone;
  return { actionSeconds: turnHours * 3600, slow: { zone, from, to, weekends } };
}
