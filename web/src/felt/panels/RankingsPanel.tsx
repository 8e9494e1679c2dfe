import type { ReactNode } from 'react';
import { Dialog } from '../../shared/components/Dialog.js';
import { t } from '../../shared/language/current.js';
import { useFelt } from '../felt-context.js';
import { InlineCards } from '../table/Card.js';

const RANKINGS = [
  ['straightFlush', '9h 8h 7h 6h 5h'],
  ['quads', 'Qs Qh Qd Qc 4s'],
  ['fullHouse', 'Ks Kh Kc 7d 7s'],
  ['flush', 'Ad Jd 8d 5d 2d'],
  ['straight', 'Tc 9d 8s 7h 6c'],
  ['trips', '8s 8h 8c Kd 3s'],
  ['twoPair', 'Js Jd 5h 5c As'],
  ['pair', 'Ah Ac Ts 6d 2c'],
  ['highCard', 'As Qd 9c 6h 3s'],
] as const;

export function RankingsPanel(): ReactNode {
  const { scene, closePanel } = useFelt();
  return (
    <Dialog title={t('felt.rankings.title')} onClose={closePanel}>
      <p className="soft">
        {scene.view.rules.game === 'omaha' ? t('felt.rankings.omaha') : t('felt.rankings.holdem')}
      </p>
      <ol className="rankings plain-list">
        {RANKINGS.map(([kind, example]) => (
          <li key={kind}>
            <p>
              <strong>{t(`felt.rankings.${kind}`)}</strong>
              <small className="soft">{t(`felt.rankings.${kind}Means`)}</small>
            </p>
            <InlineCards cards={example.split(' ')} />
          </li>
        ))}
      </ol>
      <p className="soft">{t('felt.rankings.ties')}</p>
    </Dialog>
  );
}
