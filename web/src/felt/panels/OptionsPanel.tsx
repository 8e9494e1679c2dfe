import { useState, type ReactNode } from 'react';
import { Dialog, Failure } from '../../shared/components/Dialog.js';
import { Toggle } from '../../shared/components/Toggle.js';
import { LanguagePicker } from '../../shared/language/LanguagePicker.js';
import { t } from '../../shared/language/current.js';
import { changeSettings, useSettings, type Settings } from '../../shared/settings.js';
import { allowNotifications, canNotify } from '../alerts.js';
import { useFelt, type PanelName } from '../felt-context.js';
import { isHosting } from '../pacing/scene.js';

const SEAT_CHOICES = ['sittingOut', 'waitForBigBlind', 'autoMuck', 'straddle', 'runItTwice'] as const;
const DEVICE_CHOICES = [
  'fourColourDeck',
  'dealAnimation',
  'hints',
  'shortcuts',
  'talkAlerts',
  'sound',
] as const;

function SeatChoices(): ReactNode {
  const { session, scene, preferences, link } = useFelt();
  const { allowStraddle, allowRunItTwice, mode } = scene.view.rules;
  const applies = {
    sittingOut: true,
    autoMuck: true,
    straddle: allowStraddle,
    runItTwice: allowRunItTwice,
    waitForBigBlind: mode !== 'tournament',
  };
  return (
    <fieldset disabled={link !== 'live'}>
      <legend className="eyebrow">{t('felt.options.seat')}</legend>
      {SEAT_CHOICES.filter((key) => applies[key]).map((key) => (
        <Toggle
          key={key}
          checked={preferences[key] ?? false}
          onChange={(on) => session.changeSeat({ [key]: on })}
        >
          {t(`felt.options.${key}`)}
        </Toggle>
      ))}
    </fieldset>
  );
}

function DeviceChoices(): ReactNode {
  const settings = useSettings();
  const [blocked, setBlocked] = useState(false);

  async function setNotifications(wanted: boolean): Promise<void> {
    const notifications = wanted && (await allowNotifications());
    setBlocked(wanted && !notifications);
    changeSettings({ notifications });
  }

  return (
    <fieldset>
      <legend className="eyebrow">{t('felt.options.device')}</legend>
      {DEVICE_CHOICES.map((key) => (
        <Toggle key={key} checked={settings[key]} onChange={(on) => changeSettings({ [key]: on })}>
          {t(`felt.options.${key}`)}
        </Toggle>
      ))}
      {canNotify() && (
        <Toggle checked={settings.notifications} onChange={(on) => void setNotifications(on)}>
          {t('felt.options.notify')}
        </Toggle>
      )}
      <Failure>{blocked ? t('felt.options.notifyBlocked') : null}</Failure>
      <label className="theme-choice">
        {t('felt.options.theme')}
        <select
          className="input"
          value={settings.theme}
          onChange={(event) => changeSettings({ theme: event.target.value as Settings['theme'] })}
        >
          <option value="system">{t('felt.options.systemTheme')}</option>
          <option value="light">{t('felt.options.lightTheme')}</option>
          <option value="dark">{t('felt.options.darkTheme')}</option>
        </select>
      </label>
    </fieldset>
  );
}

export function OptionsPanel(): ReactNode {
  const { session, scene, seat, around, openPanel, closePanel } = useFelt();
  const { view } = scene;
  const open = view.status !== 'closed' && !view.closing;
  const links: [PanelName, string, boolean][] = [
    ['buyIn', t('felt.topUp'), open && seat?.leaving === false && view.rules.mode !== 'tournament'],
    ['invite', t('felt.invite.button'), open],
    ['history', t('felt.handHistory'), true],
    ['results', t('felt.results'), view.handNumber > 0 && !around],
    ['host', t('felt.hostControls'), isHosting(view, session.memberId)],
  ];
  return (
    <Dialog title={t('felt.options.title')} onClose={closePanel}>
      <footer>
        {links
          .filter(([, , offered]) => offered)
          .map(([panel, label]) => (
            <button key={panel} type="button" className="button" onClick={() => openPanel(panel)}>
              {label}
            </button>
          ))}
        {around?.openHostControls && (
          <button
            type="button"
            className="button"
            onClick={() => {
              closePanel();
              around.openHostControls?.();
            }}
          >
            {t('felt.hostControls')}
          </button>
        )}
      </footer>
      {seat && <SeatChoices />}
      <DeviceChoices />
      <LanguagePicker />
    </Dialog>
  );
}
