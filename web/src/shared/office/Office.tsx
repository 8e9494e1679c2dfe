import { useEffect, useId, type ReactNode } from 'react';
import type { Me, Role } from '../../../../src/protocol/index.js';
import { failedWith, messageOf } from '../api.js';
import { Failure } from '../components/Dialog.js';
import { Message, SignedOut } from '../components/Message.js';
import { LanguagePicker } from '../language/LanguagePicker.js';
import { t } from '../language/current.js';
import { useResource } from '../requests.js';
import icon from '../icon.svg';
import './office.css';

const PLACES = [
  { href: '/lobby', title: 'office.page.lobby' },
  { href: '/your-poker', title: 'office.page.yourPoker' },
  { href: '/your-chips', title: 'office.page.yourChips' },
  { href: '/limits', title: 'office.page.yourLimits' },
  { href: '/finance', title: 'office.page.finance', role: 'finance' },
  { href: '/admin', title: 'office.page.admin', role: 'admin' },
] as const;

interface OfficeProps {
  title: string;
  needs?: Role;
  children: (me: Me) => ReactNode;
}

/** The frame of the finance, admin and limits pages. */
export function Office({ title, needs, children }: OfficeProps): ReactNode {
  const { value: me, error } = useResource<Me>('/v1/me');
  useEffect(() => {
    document.title = `${title} · Breakroom`;
  }, [title]);

  if (failedWith(error, 401)) return <SignedOut />;
  if (!me) return <Message title={t('office.opening')}>{error !== undefined && messageOf(error)}</Message>;
  if (needs && !me.roles.includes(needs)) {
    return (
      <Message
        title={t('office.needsRole.title', { role: needs })}
        link={{ href: '/lobby', text: t('common.goToLobby') }}
      >
        {t('office.needsRole.text')}
      </Message>
    );
  }
  return (
    <div className="office">
      <header>
        <img src={icon} alt="" width={30} height={30} />
        <h1>{title}</h1>
        <nav aria-label={t('office.navigationLabel')}>
          {PLACES.filter((place) => !('role' in place) || me.roles.includes(place.role)).map((place) => (
            <a
              key={place.href}
              className="button quiet"
              href={place.href}
              aria-current={location.pathname.startsWith(place.href) && 'page'}
            >
              {t(place.title)}
            </a>
          ))}
        </nav>
      </header>
      <main>{children(me)}</main>
      <footer>
        <LanguagePicker />
      </footer>
    </div>
  );
}

interface SectionProps {
  title: string;
  about?: string;
  /** Of loading what the section shows. */
  error?: unknown;
  actions?: ReactNode;
  children: ReactNode;
}

export function Section({ title, about, error, actions, children }: SectionProps): ReactNode {
  const titleId = useId();
  return (
    <section aria-labelledby={titleId}>
      <header>
        <div>
          <h2 id={titleId}>{title}</h2>
          {about && <p className="soft">{about}</p>}
        </div>
        {actions}
      </header>
      <Failure>{error ? messageOf(error) : null}</Failure>
      {children}
    </section>
  );
}

export function PersonSearch({
  text,
  onChange,
}: {
  text: string;
  onChange: (text: string) => void;
}): ReactNode {
  return (
    <label className="field">
      {t('office.findPersonField')}
      <input
        type="search"
        className="input"
        value={text}
        onChange={(event) => onChange(event.target.value)}
      />
    </label>
  );
}

/** A column's title. */
type Column = string | { atRight: string };

/** For a column of numbers or buttons. */
export function atRight(title: string): Column {
  return { atRight: title };
}

interface GridProps {
  label: string;
  columns: Column[];
  empty: string;
  /** The rows. Undefined while they load. */
  children: ReactNode[] | undefined;
}

export function Grid({ label, columns, empty, children }: GridProps): ReactNode {
  if (!children) return null;
  if (children.length === 0) return <p className="empty panel soft">{empty}</p>;
  return (
    <div className="grid panel" role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead className="eyebrow">
          <tr>
            {columns.map((column, index) => (
              <th key={index} scope="col" className={typeof column === 'string' ? undefined : 'number'}>
                {typeof column === 'string' ? column : column.atRight}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
