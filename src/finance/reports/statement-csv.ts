import type { Words } from '../../language/index.js';
import { BOM, csvLine, inSlices, type Cell, type Month } from '../../platform/index.js';
import { sayAuditFailure, sayDifferenceCause, sayDifference } from '../../protocol/index.js';
import type { Statement } from './statement.js';

export function statementHeading(org: string, { zone, from, to }: Month): string {
  const lines = [
    ['Breakroom statement'],
    ['Organization', org],
    ['Time zone', zone],
    ['From', from.toISOString()],
    ['Up to, not including', to.toISOString()],
  ];
  return BOM + lines.map(csvLine).join('');
}

/**
 * The rest of the sheet, whose sections each have a title and a header line. Every amount is a plain number. Programs
 * go by the titles, headers and reasons, so only the notes are in the reader's language.
 */
export async function statementBody(
  t: Words,
  { tieOut, subjects, items, openSeats, audit, corrections }: Statement,
): Promise<string> {
  const explained = new Map<string, number>();
  for (const { subject, reason, effect } of items) {
    if (reason !== 'unexplained') explained.set(subject, (explained.get(subject) ?? 0) + effect);
  }
  const bySubject = subjects.map(({ subject, name, buyIns, cashOuts, debits, credits }) => {
    const difference = credits - debits - (cashOuts - buyIns);
    const listed = explained.get(subject) ?? 0;
    return {
      subject,
      name,
      sums: [buyIns, cashOuts, debits, credits, difference, listed, difference - listed],
    };
  });
  const sumHeaders = [
    'Buy-ins',
    'Cash-outs',
    'Wallet debits',
    'Wallet credits',
    'Difference',
    'Explained',
    'Unexplained',
  ];
  const totals = sumHeaders.map((_, column) =>
    bySubject.reduce((total, { sums }) => total + (sums[column] ?? 0), 0),
  );

  const { failure } = audit;
  const sections: Cell[][][] = [
    [
      ['Tie-out'],
      ['In play at the start', tieOut.atStart],
      ['Buy-ins', tieOut.buyIns],
      ['Cash-outs', tieOut.cashOuts],
      ['In play at the end', tieOut.atEnd],
      ['Difference', tieOut.difference],
    ],
    [
      ['By wallet subject'],
      ['Subject', 'Name', ...sumHeaders],
      ...bySubject.map(({ subject, name, sums }) => [subject, name, ...sums]),
      ['Total', null, ...totals],
    ],
    [
      ['Cut-off and other differences'],
      ['Subject', 'Reason', 'Difference', 'Key', 'In the ledger at', 'In the wallet at', 'Note'],
      ...items.map((item) => [
        item.subject,
        item.reason,
        item.effect,
        item.key,
        item.ledgerAt,
        item.walletAt,
        item.note(t),
      ]),
    ],
    [
      ['Seats open at the end'],
      ['Subject', 'Name', 'Bought in', 'Seat', 'Table'],
      ...openSeats
        .filter(({ owed }) => owed === null)
        .map((seat) => [seat.subject, seat.name, seat.boughtIn, seat.seatId, seat.tableId]),
    ],
    [
      ['Amounts owed at the end'],
      ['Subject', 'Name', 'Owed', 'Seat', 'Table'],
      ...openSeats
        .filter(({ owed }) => owed !== null)
        .map((seat) => [seat.subject, seat.name, seat.owed, seat.seatId, seat.tableId]),
    ],
    [
      ['Last audit'],
      ['At', audit.at ?? 'never'],
      ['Differences', audit.at === null ? null : audit.differences.length],
      ...(failure
        ? [
            [
              'A later audit could not run',
              failure.at,
              failure.cause ? sayAuditFailure(t, failure.cause) : failure.reason,
            ],
          ]
        : []),
      ...audit.differences.map(({ kind, seatIds, people, ...difference }) => [
        kind,
        sayDifference(t, difference),
        seatIds.join(' '),
        people.map(({ name }) => name).join(', '),
      ]),
    ],
    [
      ['Corrections recorded in the month'],
      ['At', 'Kind', 'Subject', 'Chips', 'Reference', 'Seats', 'Table', 'Note'],
      ...corrections.map(({ at, kind, subject, chips, reference, seatIds, tableId, cause, message }) => [
        at.toISOString(),
        kind,
        subject,
        chips,
        reference,
        seatIds.join(' '),
        tableId,
        cause ? sayDifferenceCause(t, cause) : message,
      ]),
    ],
    [['End of statement']],
  ];
  let text = '';
  for (const lines of sections) {
    text += '\r\n';
    for await (const line of inSlices(lines)) text += csvLine(line);
  }
  return text;
}
