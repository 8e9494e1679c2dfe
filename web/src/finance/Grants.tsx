import type { ReactNode } from 'react';
import { DownloadButton } from '../shared/components/DownloadButton.js';
import { t } from '../shared/language/current.js';
import { GrantsSection } from '../shared/office/GrantsSection.js';

interface Props {
  query: string;
  zone: string;
  onPerson: (memberId: string) => void;
}

export function Grants({ query, zone, onPerson }: Props): ReactNode {
  return (
    <GrantsSection
      path={`/v1/finance/grants?${query}`}
      zone={zone}
      actions={
        <DownloadButton path={`/v1/finance/grants.csv?${query}`}>
          {t('finance.grants.downloadButton')}
        </DownloadButton>
      }
      actionFor={({ to }) =>
        to && (
          <button type="button" className="button" onClick={() => onPerson(to.memberId)}>
            {t('finance.grants.showBalanceButton')}
          </button>
        )
      }
    />
  );
}
