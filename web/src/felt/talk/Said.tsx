import type { ReactNode } from 'react';
import type { TalkLine } from '../../../../src/protocol/index.js';
import { t } from '../../shared/language/current.js';

export function Said({ line }: { line: TalkLine }): ReactNode {
  return (
    <>
      <bdi className="speaker truncate">{line.name}</bdi>{' '}
      {line.railbird && <small>{t('felt.talk.watching')} </small>}
      <bdi className="words">{line.text}</bdi>
    </>
  );
}
