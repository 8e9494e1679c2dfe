import { useState, type ReactElement, type ReactNode } from 'react';
import {
  sayAuditFailure,
  sayDifferenceCause,
  type CorrectionList,
  type Difference,
  type LastAudit,
} from '../../../src/protocol/index.js';
import { api } from '../shared/api.js';
import { Failure } from '../shared/components/Dialog.js';
import { rich, t } from '../shared/language/current.js';
import { ActionDialog, ReferenceField } from '../shared/office/ActionDialog.js';
import { Grid, Section } from '../shared/office/Office.js';
import { InEnglish, When } from '../shared/office/values.js';
import { useResource, useSubmission } from '../shared/requests.js';

const REFRESH_MS = 3000;

const COMMAS = { type: 'conjunction', style: 'narrow' } as const;

function Finding({ difference: { people, message, cause } }: { difference: Difference }): ReactNode {
  const finding = cause ? sayDifferenceCause(t, cause) : <InEnglish>{message}</InEnglish>;
  if (people.length === 0) return finding;
  const names = (
    <strong
      title={t.list(
        people.map(({ subject }) => subject),
        COMMAS,
      )}
    >
      <bdi>
        {t.list(
          people.map(({ name }) => name),
          COMMAS,
        )}
      </bdi>
    </strong>
  );
  return rich('finance.audit.findingAbout', { names, finding });
}

function Verdict({ audit: { at, differences, failure } }: { audit: LastAudit }): ReactNode {
  const count = differences.length;
  const b = (inside: ReactNode): ReactElement => (
    <strong className={failure || count > 0 ? 'error' : 'good'}>{inside}</strong>
  );
  if (failure) {
    return (
      <>
        {rich('finance.audit.couldNotRun', { b, time: <When at={failure.at} /> })}{' '}
        {failure.cause ? sayAuditFailure(t, failure.cause) : <InEnglish>{failure.reason}</InEnglish>}{' '}
        {at !== null && rich('finance.audit.lastChecked', { count, time: <When at={at} /> })}
      </>
    );
  }
  if (at === null) return t('finance.audit.noneYet');
  return rich('finance.audit.verdict', { b, count, time: <When at={at} /> });
}

function Corrections({ corrections }: CorrectionList): ReactNode {
  if (corrections.length === 0) return null;
  return (
    <Grid
      label={t('finance.audit.correctionsLabel')}
      columns={[
        t('finance.audit.correctedAtColumn'),
        t('office.column.by'),
        t('office.bookkeepingReference'),
        t('finance.audit.differenceColumn'),
      ]}
      empty=""
    >
      {corrections.map(({ at, by, reference, difference }, index) => (
        <tr key={index}>
          <td>
            <When at={at} />
          </td>
          <td>
            <bdi>{by.name}</bdi>
          </td>
          <td>
            <bdi>{reference}</bdi>
          </td>
          <td className="wide">
            <Finding difference={difference} />
          </td>
        </tr>
      ))}
    </Grid>
  );
}

export function AuditResult(): ReactNode {
  const [version, setVersion] = useState(0);
  const { value: audit, error } = useResource<LastAudit>('/v1/finance/audit', REFRESH_MS, version);
  const corrections = useResource<CorrectionList>('/v1/finance/corrections', undefined, version);
  const [askedAfter, setAskedAfter] = useState<string | null>();
  const [correcting, setCorrecting] = useState<Difference | null>(null);
  const asking = useSubmission();
  const lastEnded = audit?.failure?.at ?? audit?.at;
  const run = (): void =>
    asking.submit(() => api('POST', '/v1/finance/audit').then(() => setAskedAfter(lastEnded)));

  return (
    <Section
      title={t('finance.audit.title')}
      about={t('finance.audit.about')}
      error={error ?? corrections.error}
      actions={
        <button type="button" className="button" aria-disabled={asking.busy} onClick={run}>
          {t('finance.audit.runButton')}
        </button>
      }
    >
      <Failure>{asking.error}</Failure>
      {audit && (
        <div className="card panel">
          <p role="status">
            <Verdict audit={audit} />
            {askedAfter === lastEnded && <> {t('finance.audit.askedFor')}</>}
          </p>
          {audit.differences.map((difference, index) => (
            <p key={index}>
              <Finding difference={difference} />{' '}
              {difference.seatIds.length > 0 && (
                <code className="soft">
                  {t('finance.audit.seatIds', { ids: t.list(difference.seatIds, COMMAS) })}
                </code>
              )}{' '}
              <button type="button" className="link" onClick={() => setCorrecting(difference)}>
                {t('finance.audit.correctButton')}
              </button>
            </p>
          ))}
        </div>
      )}
      {corrections.value && <Corrections {...corrections.value} />}
      {correcting && (
        <ActionDialog
          title={t('finance.audit.correct.title')}
          confirm={t('office.dialog.recordButton')}
          onClose={() => setCorrecting(null)}
          act={({ reference }) =>
            api('POST', `/v1/finance/differences/${correcting.id}/correction`, { reference }).finally(() =>
              setVersion(version + 1),
            )
          }
        >
          <p>
            <Finding difference={correcting} />
          </p>
          <p className="soft">{t('finance.audit.correct.text')}</p>
          <ReferenceField />
        </ActionDialog>
      )}
    </Section>
  );
}
