import { useState, type ReactNode } from 'react';
import type { Me, TableList, TableSummary } from '../../../src/protocol/index.js';
import { failedWith, messageOf } from '../shared/api.js';
import { Avatar } from '../shared/components/Avatar.js';
import { Failure } from '../shared/components/Dialog.js';
import { Icon } from '../shared/components/Icon.js';
import { Message, SignedOut } from '../shared/components/Message.js';
import { LanguagePicker } from '../shared/language/LanguagePicker.js';
import { rich, t } from '../shared/language/current.js';
import { useResource, useSubmission } from '../shared/requests.js';
import { AccountLinks } from './AccountLinks.js';
import { HeldChairs } from './HeldChairs.js';
import { Leagues } from './Leagues.js';
import { Ledger } from './Ledger.js';
import { NewTable } from './NewTable.js';
import { PastTable, TableCard } from './TableCard.js';
import { CHAT_FORM_ID, practise } from './start-table.js';
import icon from '../shared/icon.svg';
import './lobby.css';

const REFRESH_MS = 5000;
const PAST_REFRESH_MS = 30_000;

function Lobby({ me }: { me: Me }): ReactNode {
  const { value: list, error } = useResource<TableList>('/v1/tables', REFRESH_MS);
  const past = useResource<TableList>('/v1/me/past-tables', PAST_REFRESH_MS).value?.tables ?? [];
  const isSeated = ({ players }: TableSummary): number =>
    +players.some(({ memberId }) => memberId === me.memberId);
  const tables = [...(list?.tables ?? [])].sort((a, b) => isSeated(b) - isSeated(a));
  const practice = useSubmission();
  const [starting, setStarting] = useState(CHAT_FORM_ID !== null);

  return (
    <div className="lobby">
      <header>
        <img src={icon} alt="" width={30} height={30} />
        <h1>Breakroom</h1>
        <bdi className="truncate">{me.name}</bdi>
        <Avatar memberId={me.memberId} name={me.name} />
        <AccountLinks me={me} />
      </header>
      <main>
        <section className="wallet" aria-labelledby="balance-title">
          <div>
            <h2 id="balance-title">{t('lobby.balance.title')}</h2>
            {me.balance === null ? (
              <p>{t('lobby.balance.unknown')}</p>
            ) : (
              <p>
                {rich('lobby.balance.chips', {
                  balance: me.balance,
                  b: (inside) => <strong>{inside}</strong>,
                })}
              </p>
            )}
          </div>
          <div className="starters">
            <button
              type="button"
              className="button"
              data-starts="practice"
              aria-disabled={practice.busy}
              onClick={() => practice.submit(() => practise(tables, me.memberId))}
            >
              <Icon name="cards" /> {t('lobby.practiceButton')}
            </button>
            <button type="button" className="button" onClick={() => setStarting(true)}>
              <Icon name="plus" /> {t('lobby.startTable')}
            </button>
          </div>
        </section>
        <Failure>{practice.error}</Failure>
        <section aria-labelledby="tables-title">
          <h2 id="tables-title">{t('lobby.tables.title')}</h2>
          <Failure>{error ? messageOf(error) : null}</Failure>
          <HeldChairs tables={tables} memberId={me.memberId} />
          {list?.tables.length === 0 && <p className="empty panel soft">{t('lobby.tables.none')}</p>}
          <ul className="table-cards plain-list">
            {tables.map((table) => (
              <TableCard key={table.tableId} table={table} memberId={me.memberId} />
            ))}
          </ul>
        </section>
        <Leagues />
        {past.length > 0 && (
          <section aria-labelledby="past-title">
            <h2 id="past-title">{t('lobby.past.title')}</h2>
            <ul className="past-tables rows panel plain-list">
              {past.map((table) => (
                <PastTable key={table.tableId} table={table} memberId={me.memberId} />
              ))}
            </ul>
          </section>
        )}
        {/* A new row comes with a new balance. */}
        <Ledger key={me.balance} tables={[...tables, ...past]} />
      </main>
      <footer>
        <LanguagePicker />
      </footer>
      {starting && <NewTable onClose={() => setStarting(false)} />}
    </div>
  );
}

export default function LobbyPage(): ReactNode {
  const { value: me, error } = useResource<Me>('/v1/me', REFRESH_MS);
  if (failedWith(error, 401)) return <SignedOut />;
  if (!me) return <Message title={t('lobby.opening')}>{error !== undefined && messageOf(error)}</Message>;
  return <Lobby me={me} />;
}
