import { useState, type ReactNode } from 'react';
import type { LimitSet, Me } from '../../../src/protocol/index.js';
import { api } from '../shared/api.js';
import { t } from '../shared/language/current.js';
import { LimitsForm } from '../shared/office/LimitsForm.js';
import { Office, Section } from '../shared/office/Office.js';
import { UnsettledSeats } from '../shared/office/UnsettledSeats.js';
import { useResource } from '../shared/requests.js';
import { Grants } from './Grants.js';
import { Hands } from './Hands.js';
import { House } from './House.js';
import { Log } from './Log.js';
import { LostPeriods } from './LostPeriods.js';
import { People } from './People.js';
import { Tables } from './Tables.js';

function Admin({ me }: { me: Me }): ReactNode {
  const [version, setVersion] = useState(0);
  const limits = useResource<LimitSet>('/v1/admin/limits');
  const [saved, setSaved] = useState<LimitSet>();
  const changes = { version, onChange: () => setVersion((last) => last + 1) };
  return (
    <>
      <LostPeriods />
      <UnsettledSeats roles={me.roles} {...changes} />
      <Tables {...changes} />
      <Hands {...changes} />
      <Section title={t('admin.limits.title')} about={t('admin.limits.about')} error={limits.error}>
        {limits.value && (
          <LimitsForm
            limits={saved ?? limits.value}
            save={(wanted) =>
              api<LimitSet>('PATCH', '/v1/admin/limits', wanted).then(setSaved).then(changes.onChange)
            }
          >
            {t('admin.limits.whenChangesApply')}
          </LimitsForm>
        )}
      </Section>
      <House onChange={changes.onChange} />
      <People ownId={me.memberId} {...changes} />
      <Grants {...changes} />
      <Log version={version} />
    </>
  );
}

export default function AdminPage(): ReactNode {
  return (
    <Office title={t('office.page.admin')} needs="admin">
      {(me) => <Admin me={me} />}
    </Office>
  );
}
