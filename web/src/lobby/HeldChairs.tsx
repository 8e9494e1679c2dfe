import type { ReactNode } from 'react';
import { feltPath, type TableSummary } from '../../../src/protocol/index.js';
import { rich, t } from '../shared/language/current.js';
import { gameName, moment } from '../shared/words.js';

/** A held chair is soon given away, so it stands above the list of tables, however long that is. */
export function HeldChairs({ tables, memberId }: { tables: TableSummary[]; memberId: string }): ReactNode {
  const held = tables.flatMap((table) =>
    table.heldChairs.filter((chair) => chair.memberId === memberId).map((chair) => ({ table, ...chair })),
  );
  return (
    held.length > 0 && (
      <div className="held-chairs" role="alert">
        {held.map(({ table, reason, until }) => (
          <div key={table.tableId} className="panel">
            <p>
              {rich('lobby.held.chair', {
                host: <bdi>{table.hostName}</bdi>,
                gameName: <bdi>{gameName(table)}</bdi>,
                b: (inside) => <strong>{inside}</strong>,
              })}
              {until !== null && ` ${t('lobby.held.until', moment(until))}`}
            </p>
            <a
              className="button primary"
              href={feltPath(table.tableId) + (reason === 'waitingList' ? '?join' : '')}
            >
              {t(`lobby.held.${reason}Button`)}
            </a>
          </div>
        ))}
      </div>
    )
  );
}
