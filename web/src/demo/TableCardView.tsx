import type { ReactElement } from 'react';
import {
  pathOf,
  sayButton,
  sayNet,
  sayTimes,
  type CardButton,
  type CardResult,
  type TableCard,
} from '../../../src/protocol/index.js';
import { api } from '../shared/api.js';
import { Avatar } from '../shared/components/Avatar.js';
import { t } from '../shared/language/current.js';
import { useSubmission } from '../shared/requests.js';
import { formatWhen } from '../shared/words.js';

/** The card's own lines are in its table's language. What the page adds is in the reader's, the only one that it loads. */
export function TableCardView({ card, onPressed }: { card: TableCard; onPressed: () => void }): ReactElement {
  const { error, submit } = useSubmission();
  const times = sayTimes(t, card, formatWhen);

  async function enter(button: CardButton): Promise<void> {
    await api('POST', `/v1/demo/cards/${card.tableId}/presses`, { button });
    location.assign(pathOf({ tableId: card.tableId, button: button === 'join' ? 'join' : 'watch' }));
  }

  async function playInChat(): Promise<void> {
    await api('POST', `/v1/demo/cards/${card.tableId}/presses`, { button: 'join', inChat: true });
    onPressed();
  }

  return (
    <div className={`table-card ${card.status}`} role="group" aria-label={card.title}>
      <div className="baize" lang={card.locale}>
        <h3 dir="auto">{card.title}</h3>
        <p>{card.details}</p>
      </div>
      <div className="body">
        <p className="soft" lang={card.locale}>
          {card.standing}
        </p>
        {card.players.length > 0 && (
          <ul className="players plain-list" aria-label={t('demo.card.seatedPlayers')}>
            {card.players.map(({ memberId, name }) => (
              <li key={memberId}>
                <Avatar memberId={memberId} name={name} />
                <bdi className="truncate">{name}</bdi>
              </li>
            ))}
          </ul>
        )}
        {card.results?.[0] &&
          (card.results[0].place ? <Places results={card.results} /> : <Results results={card.results} />)}
        {card.notes.map((note) => (
          <p key={note} lang={card.locale}>
            {note}
          </p>
        ))}
        {times && <p>{times}</p>}
        {card.buttons.length > 0 && (
          <div className="buttons">
            {card.buttons.map((button) => (
              <button
                key={button}
                className={button === 'join' ? 'button primary' : 'button'}
                onClick={() => submit(() => enter(button))}
              >
                {sayButton(t, button)}
              </button>
            ))}
            {card.buttons.includes('join') && (
              <button className="button" onClick={() => submit(playInChat)}>
                {t('demo.card.playInChatButton')}
              </button>
            )}
          </div>
        )}
        {error && (
          <p className="error" role="alert">
            {error}
          </p>
        )}
      </div>
    </div>
  );
}

function Places({ results }: { results: CardResult[] }): ReactElement {
  return (
    <ol className="places plain-list" aria-label={t('demo.card.results')}>
      {results.map(({ memberId, name, cashedOut, place = 0 }, index) => (
        <li key={index}>
          <span className="place">{t('common.ordinal', { place })}</span>
          <Avatar memberId={memberId} name={name} />
          <bdi className="truncate">{name}</bdi>
          {cashedOut > 0 && <strong>{t.number(cashedOut)}</strong>}
        </li>
      ))}
    </ol>
  );
}

function Results({ results }: { results: CardResult[] }): ReactElement {
  return (
    <table className="results" aria-label={t('demo.card.results')}>
      <thead>
        <tr>
          <th scope="col">{t('demo.card.column.player')}</th>
          <th scope="col">{t('demo.card.column.boughtIn')}</th>
          <th scope="col">{t('demo.card.column.cashedOut')}</th>
          <th scope="col">{t('demo.card.column.net')}</th>
        </tr>
      </thead>
      <tbody>
        {results.map(({ memberId, name, boughtIn, cashedOut, net }) => (
          <tr key={memberId}>
            <th scope="row">
              <bdi>{name}</bdi>
            </th>
            <td>{t.number(boughtIn)}</td>
            <td>{t.number(cashedOut)}</td>
            <td className={net < 0 ? 'net error' : 'net'}>{sayNet(t, net)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
