import type { ReactNode } from 'react';
import { Question } from '../../shared/components/Dialog.js';
import { t } from '../../shared/language/current.js';
import { useFelt, type Felt } from '../felt-context.js';
import { hasHandAtStake } from '../pacing/scene.js';

/** Asks first when leaving costs a hand or a tournament. */
export function leaveTable({ session, scene: { view }, seat, openPanel }: Felt): void {
  const inHand = seat !== undefined && hasHandAtStake(view, seat);
  if (inHand || view.playing || view.tournament?.stage === 'running') openPanel('leave');
  else session.ask('DELETE', 'seats/me');
}

export function LeavePanel(): ReactNode {
  const { session, scene, seat, closePanel } = useFelt();
  const { mode } = scene.view.rules;
  function choose(): void {
    session.ask('DELETE', 'seats/me');
    closePanel();
  }
  if (mode === 'tournament') {
    return (
      <Question
        title={t('felt.leave.tournamentTitle')}
        onClose={closePanel}
        yes={{ text: t('felt.leave.button'), choose }}
      >
        {t('felt.leave.tournamentText')}
      </Question>
    );
  }
  return (
    <Question
      title={t('felt.leave.handTitle')}
      onClose={closePanel}
      yes={{ text: mode === 'cash' ? t('felt.leave.cashOut') : t('felt.leave.button'), choose }}
    >
      {seat?.status === 'allIn' ? t('felt.leave.allIn') : t('felt.leave.inHand')}{' '}
      {mode === 'cash' && t('felt.leave.chipsBack')}
    </Question>
  );
}

export function ClosePanel(): ReactNode {
  const { session, scene, closePanel } = useFelt();
  const { rules, tournament } = scene.view;
  function choose(): void {
    session.ask('POST', 'close');
    closePanel();
  }
  return (
    <Question
      title={t('felt.close.title')}
      onClose={closePanel}
      yes={{ text: t('felt.close.button'), choose }}
    >
      {tournament?.stage === 'registering' ? t('felt.close.refunded') : t(`felt.close.${rules.mode}`)}
    </Question>
  );
}
