import {
  commitmentText,
  sayCard,
  sealText,
  type DealProof,
  type Opening,
} from '../../../../src/protocol/index.js';
import { t } from '../../shared/language/current.js';
import type { Testimony } from './witness.js';

const DECK_SIZE = 52;
const DIGEST = /^[0-9a-f]{64}$/;

export interface Verdict {
  /** `unchecked` is neither of the others: the page lacked something that it needs. */
  outcome: 'passed' | 'failed' | 'unchecked';
  reason: string;
}

const failed = (reason: string): Verdict => ({ outcome: 'failed', reason });
const unchecked = (reason: string): Verdict => ({ outcome: 'unchecked', reason });

async function sha256(text: string): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** Seals are joined without a separator, so any of another length could move the rest along. */
function isWellFormed(proof: unknown): proof is DealProof {
  const { seals, openings } = Object(proof) as Record<string, unknown>;
  return (
    Array.isArray(seals) &&
    seals.length === DECK_SIZE &&
    seals.every((seal) => typeof seal === 'string' && DIGEST.test(seal)) &&
    Array.isArray(openings) &&
    openings.every((opening) => typeof opening === 'object' && opening !== null)
  );
}

async function compare({ commitment, seen }: Testimony, proof: unknown): Promise<Verdict> {
  if (!isWellFormed(proof)) return failed(t('felt.deal.malformed'));
  if ((await sha256(commitmentText(proof.seals))) !== commitment) {
    return failed(t('felt.deal.otherDeck'));
  }
  const fits = async (opening: Opening): Promise<boolean> =>
    (await sha256(sealText(opening))) === proof.seals[opening.position];

  for (const { position, card } of seen) {
    const salt = proof.openings.find((opening) => opening.position === position)?.salt;
    if (salt === undefined) return failed(t('felt.deal.cardLeftOut', { card: sayCard(t, card) }));
    if (!(await fits({ position, card, salt }))) {
      return failed(t('felt.deal.cardDiffers', { card: sayCard(t, card) }));
    }
    if (seen.some((other) => other.card === card && other.position !== position)) {
      return failed(t('felt.deal.cardTwice', { card: sayCard(t, card) }));
    }
  }
  for (const opening of proof.openings) {
    if (!(await fits(opening))) return failed(t('felt.deal.unsealedCard'));
  }
  return {
    outcome: 'passed',
    reason: t('felt.deal.fixed', { count: seen.length }),
  };
}

/** Checks the cards that the page saw against the commitment that it was sent. */
export async function verify(testimony: Testimony, fetchProof: () => Promise<unknown>): Promise<Verdict> {
  if (testimony.commitment === null) return unchecked(t('felt.deal.notWatching'));
  if (testimony.seen.length === 0) return unchecked(t('felt.deal.noCards'));
  if (!('subtle' in crypto)) return unchecked(t('felt.deal.needsHttps'));
  const proof = await fetchProof().catch(() => undefined);
  return proof === undefined ? unchecked(t('felt.deal.noProof')) : compare(testimony, proof);
}
