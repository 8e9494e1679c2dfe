import { useState, type ReactNode } from 'react';
import type { LeagueDate } from '../../../src/protocol/index.js';
import { Failure } from '../shared/components/Dialog.js';
import { DownloadButton } from '../shared/components/DownloadButton.js';
import { t } from '../shared/language/current.js';
import { ActionDialog } from '../shared/office/ActionDialog.js';
import { Section } from '../shared/office/Office.js';
import { useSubmission } from '../shared/requests.js';
import type { LeagueProps } from './league-props.js';

const SHOWN_AT_FIRST = 4;
const WHEN = {
  weekday: 'short',
  day: 'numeric',
  month: 'short',
  hour: 'numeric',
  minute: '2-digit',
} as const;

const whenOf = ({ startsAt }: LeagueDate): string => t.date(Date.parse(startsAt), WHEN);

/** As a `datetime-local` field wants it. */
function localText(iso: string): string {
  const at = new Date(iso);
  return new Date(at.getTime() - at.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export function Dates({ league: { dates, you }, path, send }: LeagueProps): ReactNode {
  const [all, setAll] = useState(false);
  const [asked, setAsked] = useState<{ verb: 'skip' | 'move'; day: LeagueDate } | null>(null);
  const { error, submit } = useSubmission();
  const change = ({ date }: LeagueDate, body: object): Promise<void> => send('PUT', `/dates/${date}`, body);
  const button = (verb: 'putBack' | 'move' | 'skip', day: LeagueDate, onClick: () => void): ReactNode => (
    <button
      type="button"
      className="button quiet"
      aria-label={t('league.dates.buttonLabel', {
        button: t(`league.dates.${verb}Button`),
        when: whenOf(day),
      })}
      onClick={onClick}
    >
      {t(`league.dates.${verb}Button`)}
    </button>
  );

  return (
    <Section
      title={t('league.dates.title')}
      about={t('league.dates.about')}
      actions={
        <DownloadButton path={`${path}/calendar.ics`}>{t('league.dates.calendarButton')}</DownloadButton>
      }
    >
      <ul className="dates rows panel plain-list">
        {dates.slice(0, all ? undefined : SHOWN_AT_FIRST).map((day) => (
          <li key={day.date} data-status={day.status}>
            <p>
              <time dateTime={day.startsAt}>{whenOf(day)}</time>
              {day.status !== 'scheduled' && (
                <span className="soft"> {t(`league.dates.status.${day.status}`)}</span>
              )}
              {day.refusal && (
                <span className="error"> {t('league.dates.notOpened', { reason: day.refusal })}</span>
              )}
            </p>
            {you.organizes &&
              day.status !== 'scheduled' &&
              button('putBack', day, () => submit(() => change(day, {})))}
            {you.organizes && day.status !== 'skipped' && (
              <>
                {button('move', day, () => setAsked({ verb: 'move', day }))}
                {button('skip', day, () => setAsked({ verb: 'skip', day }))}
              </>
            )}
          </li>
        ))}
      </ul>
      <Failure>{error}</Failure>
      {!all && (
        <button type="button" className="button more" onClick={() => setAll(true)}>
          {t('league.dates.laterButton')}
        </button>
      )}
      {asked && (
        <ActionDialog
          title={t(`league.dates.${asked.verb}Question`, { when: whenOf(asked.day) })}
          confirm={t(`league.dates.${asked.verb}Confirm`)}
          act={({ at }) =>
            change(asked.day, at ? { startsAt: new Date(at).toISOString() } : { skipped: true })
          }
          onClose={() => setAsked(null)}
        >
          {asked.verb === 'skip' ? (
            <p className="soft">{t('league.dates.skipRefunds')}</p>
          ) : (
            <label className="field">
              {t('league.dates.newStart')}
              <input
                className="input"
                type="datetime-local"
                name="at"
                required
                defaultValue={localText(asked.day.startsAt)}
                data-autofocus
              />
            </label>
          )}
        </ActionDialog>
      )}
    </Section>
  );
}
