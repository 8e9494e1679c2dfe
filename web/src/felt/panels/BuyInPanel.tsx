import { useState, type ReactNode, type SyntheticEvent } from 'react';
import {
  sayPace,
  type BuyInRequest,
  type BuyInTerms,
  type Me,
  type SignInState,
} from '../../../../src/protocol/index.js';
import { readAmount } from '../../shared/amounts.js';
import { Dialog, Failure, Pending } from '../../shared/components/Dialog.js';
import { WayIn } from '../../shared/components/WayIn.js';
import { t } from '../../shared/language/current.js';
import { useResource, useSubmission } from '../../shared/requests.js';
import { AmountSlider } from '../AmountSlider.js';
import { useFelt } from '../felt-context.js';

function SignIn(): ReactNode {
  const { value } = useResource<SignInState>('/v1/sign-in');
  return <WayIn method={value?.method} next={`${location.pathname}?join`} primary={false} />;
}

/** The way on from a refusal, where there is one. */
function Remedy({ code }: { code: string | undefined }): ReactNode {
  if (code === 'not_linked') return <SignIn />;
  if (code !== 'limit_reached' && code !== 'on_break') return null;
  return (
    <a className="button" href="/limits">
      {t('felt.buyIn.limits')}
    </a>
  );
}

function BuyInForm({ terms, balance }: { terms: BuyInTerms; balance: number | null }): ReactNode {
  const { session, scene, seat, closePanel } = useFelt();
  const { busy, error, code, submit } = useSubmission();
  const { tournament, rules } = scene.view;
  // A top-up cashes out the present stack first, so that counts as well.
  const affordable = balance === null ? Infinity : balance + (seat?.stack ?? 0);
  const [text, setText] = useState(t.number(Math.max(terms.min, Math.min(terms.suggested, affordable))));
  const isInHand = scene.view.pot > 0 && seat?.status === 'active';
  const typed = readAmount(text, terms);

  function buyIn(event: SyntheticEvent): void {
    event.preventDefault();
    if (typed.amount === null) return;
    const request: BuyInRequest = { buyIn: typed.amount, replaces: terms.replaces ?? undefined };
    submit(async () => {
      await session.request('POST', 'seats', request);
      closePanel();
    });
  }

  const wallet = balance !== null && t('felt.buyIn.wallet', { balance });
  const stackNeeded = isInHand && balance !== null ? (typed.amount ?? 0) - balance : 0;
  const amount = typed.amount === null ? '…' : t.number(typed.amount);
  const isPractice = rules.mode === 'practice';
  const working = isPractice ? t('felt.buyIn.moment') : t('felt.buyIn.waiting');
  const label = isPractice
    ? t('felt.buyIn.playButton', { amount })
    : tournament
      ? t('felt.buyIn.registerButton', { amount })
      : t('felt.buyIn.button', { amount });
  const range = { min: terms.min, max: terms.max };

  return (
    <form onSubmit={buyIn}>
      {tournament ? (
        <p className="soft">
          {t('felt.buyIn.entry', { entry: tournament.entry, stack: tournament.startingStack })} {wallet}{' '}
          {tournament.stage === 'registering' ? t('felt.buyIn.refundable') : t('felt.buyIn.late')}
        </p>
      ) : (
        <>
          <p className="soft">
            {seat ? t('felt.buyIn.topUpRange', range) : t('felt.buyIn.range', range)} {wallet}{' '}
            {rules.mode === 'cash' ? t('felt.buyIn.cash') : t('felt.buyIn.practice')}{' '}
            {rules.slow && t('felt.buyIn.slow', { pace: sayPace(t, rules) ?? '' })}
          </p>
          <label className="field">
            {t('felt.buyIn.chips')}
            <input
              type="text"
              className="input"
              inputMode="decimal"
              autoComplete="off"
              aria-invalid={typed.amount === null}
              value={text}
              onChange={(event) => setText(event.target.value)}
            />
          </label>
          <AmountSlider
            label={t('felt.sizeSlider')}
            range={terms}
            step={rules.bigBlind}
            amount={typed.amount}
            onChange={(amount) => setText(t.number(amount))}
          />
          {stackNeeded > 0 && stackNeeded <= (seat?.stack ?? 0) && (
            <p className="soft">{t('felt.buyIn.mayLapse', { amount: stackNeeded })}</p>
          )}
        </>
      )}
      <Failure>{typed.error ?? error}</Failure>
      <footer>
        <Remedy code={code} />
        <button className="button primary" autoFocus disabled={typed.amount === null} aria-disabled={busy}>
          {busy ? working : label}
        </button>
      </footer>
    </form>
  );
}

export function BuyInPanel(): ReactNode {
  const { session, scene, seat, closePanel } = useFelt();
  const { mode } = scene.view.rules;
  const terms = useResource<BuyInTerms>(session.path('buy-in'));
  const me = useResource<Me>('/v1/me');
  const [title] = useState(
    mode === 'tournament' ? t('felt.register') : seat ? t('felt.topUp') : t('felt.buyIn.title'),
  );
  return (
    <Dialog title={title} onClose={closePanel}>
      {terms.value && (me.value ?? me.error) ? (
        <BuyInForm terms={terms.value} balance={mode === 'practice' ? null : (me.value?.balance ?? null)} />
      ) : (
        <Pending error={terms.error} />
      )}
    </Dialog>
  );
}
