import { useState, type ReactNode } from 'react';
import {
  sayWalletTrouble,
  type Retried,
  type Role,
  type WaitingSeat,
  type WaitingSeats,
} from '../../../../src/protocol/index.js';
import { api } from '../api.js';
import { Failure } from '../components/Dialog.js';
import { t } from '../language/current.js';
import { useResource, useSubmission } from '../requests.js';
import { ActionDialog, ReferenceField } from './ActionDialog.js';
import { atRight, Grid, Section } from './Office.js';
import { formatAge, InEnglish, shortId } from './values.js';

const REFRESH_MS = 5000;

interface Props {
  roles: Role[];
  /** Rises with each change made on the page. */
  version: number;
  onChange: () => void;
}

/** An admin can retry a seat here, and finance can settle one outside the wallet. */
export function UnsettledSeats({ roles, version, onChange }: Props): ReactNode {
  const [isAdmin, isFinance] = [roles.includes('admin'), roles.includes('finance')];
  const path = `/v1/${isFinance ? 'finance' : 'admin'}/unsettled`;
  const { value, error } = useResource<WaitingSeats>(path, REFRESH_MS, version);
  const [settling, setSettling] = useState<WaitingSeat | null>(null);
  const [outcome, setOutcome] = useState('');
  const retrying = useSubmission();

  function retry({ seatId, name }: WaitingSeat): void {
    retrying.submit(async () => {
      const { answered } = await api<Retried>('POST', `/v1/admin/seats/${seatId}/retry`);
      setOutcome(
        answered
          ? t('office.unsettled.retryAnswered', { name })
          : t('office.unsettled.retryUnanswered', { name }),
      );
      onChange();
    });
  }

  const about =
    value && value.count > value.seats.length
      ? t('office.unsettled.aboutSome', { shown: value.seats.length, count: value.count })
      : t('office.unsettled.about');
  return (
    <Section title={t('office.unsettled.title')} about={about} error={error}>
      <Grid
        label={t('office.unsettled.title')}
        columns={[
          t('office.column.person'),
          t('office.unsettled.seatIdColumn'),
          t('office.unsettled.waitsForColumn'),
          atRight(t('office.column.chips')),
          atRight(t('office.unsettled.timeWaitedColumn')),
          t('office.unsettled.lastAttemptColumn'),
          atRight(t('office.column.action')),
        ]}
        empty={t('office.unsettled.empty')}
      >
        {value?.seats.map((seat) => (
          <tr key={seat.seatId}>
            <td>
              <bdi>{seat.name}</bdi>
            </td>
            <td title={seat.seatId}>{shortId(seat.seatId)}</td>
            <td>{t(`office.balance.line.${seat.status === 'reserved' ? 'buy_in' : 'cash_out'}`)}</td>
            <td className="number">{t.number(seat.amount)}</td>
            <td className="number">{formatAge(seat.ageSeconds)}</td>
            <td className="wide">
              {seat.held && <strong className="error">{t('office.unsettled.retriesStopped')} </strong>}
              <LastAttempt seat={seat} />
            </td>
            <td className="number">
              {isAdmin && (
                <button
                  type="button"
                  className="button"
                  aria-disabled={retrying.busy}
                  onClick={() => retry(seat)}
                >
                  {t('office.unsettled.retryButton')}
                </button>
              )}
              {isFinance && (
                <button type="button" className="button" onClick={() => setSettling(seat)}>
                  {t('office.unsettled.settleButton')}
                </button>
              )}
            </td>
          </tr>
        ))}
      </Grid>
      {outcome && <p role="status">{outcome}</p>}
      <Failure>{retrying.error}</Failure>
      {settling && <SettleOutside seat={settling} onDone={onChange} onClose={() => setSettling(null)} />}
    </Section>
  );
}

function LastAttempt({ seat: { lastError, lastTrouble } }: { seat: WaitingSeat }): ReactNode {
  if (lastTrouble) return sayWalletTrouble(t, lastTrouble);
  return lastError === null ? (
    t('office.unsettled.attemptUnderWay')
  ) : (
    <InEnglish>{`The wallet ${lastError}`}</InEnglish>
  );
}

function SettleOutside({
  seat,
  onDone,
  onClose,
}: {
  seat: WaitingSeat;
  onDone: () => void;
  onClose: () => void;
}): ReactNode {
  const { name, amount } = seat;
  return (
    <ActionDialog
      title={t('office.unsettled.settle.title')}
      confirm={t('office.dialog.recordButton')}
      onClose={onClose}
      act={({ reference, withoutWallet }) =>
        api('POST', `/v1/finance/seats/${seat.seatId}/settle-outside`, {
          reference,
          withoutWallet: withoutWallet !== undefined,
        }).finally(onDone)
      }
    >
      <p className="soft">
        {seat.status === 'reserved'
          ? t('office.unsettled.settle.buyIn', { name, amount })
          : t('office.unsettled.settle.cashOut', { name, amount })}{' '}
        {t('office.unsettled.settle.advice')}
      </p>
      <ReferenceField />
      <label className="toggle">
        <input type="checkbox" name="withoutWallet" />
        {t('office.unsettled.settle.withoutWallet')}
      </label>
    </ActionDialog>
  );
}
