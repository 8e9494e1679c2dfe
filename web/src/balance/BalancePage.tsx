import type { ReactNode } from 'react';
import { t } from '../shared/language/current.js';
import { Explanation } from '../shared/office/Explanation.js';
import { Office } from '../shared/office/Office.js';

export default function BalancePage(): ReactNode {
  return <Office title={t('office.page.yourChips')}>{() => <Explanation path="/v1/me/balance" />}</Office>;
}
