import { useEffect } from 'react';
import { t } from '../shared/language/current.js';
import { getSettings } from '../shared/settings.js';

const CHIME_HZ = [660, 880];
const NOTE_SECONDS = 0.12;

/** What lets a page play sound or keep the screen on. iOS sends no click for a tap on the bare felt. */
function onGestures(listener: () => void, signal: AbortSignal): void {
  for (const type of ['click', 'touchend', 'keydown']) addEventListener(type, listener, { signal });
}

let audio: AudioContext | undefined;

/** Browsers allow sound only once the person has touched the page. */
function unlockAudio(): void {
  if (!getSettings().sound) return;
  audio ??= new AudioContext();
  void audio.resume();
}

function chime(): void {
  if (audio?.state !== 'running') return;
  for (const [index, frequency] of CHIME_HZ.entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const end = start + 3 * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, end);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(end);
  }
}

/** Safari on iOS has no notifications in an ordinary tab. */
export function canNotify(): boolean {
  return 'Notification' in window;
}

/** Asks the browser's permission, and says whether it was given. */
export async function allowNotifications(): Promise<boolean> {
  return (await Notification.requestPermission()) === 'granted';
}

function notify(title: string, body: string): Notification | undefined {
  try {
    const notification = new Notification(title, { body, tag: location.pathname });
    notification.onclick = () => window.focus();
    return notification;
  } catch {
    // Phones show notifications only from a service worker. The sound and the title still work.
    return undefined;
  }
}

/** Calls the player to their turn, or to a chair that they waited for, by sound, tab title and notification. */
export function useTurnAlerts(prompt: string | null, chairOffered: boolean, tableName: string): void {
  useEffect(() => {
    const listening = new AbortController();
    onGestures(unlockAudio, listening.signal);
    // For the badge that panels.css puts on a dialog.
    document.documentElement.style.setProperty('--your-turn', `"${CSS.escape(t('felt.yourTurn'))}"`);
    return () => listening.abort();
  }, []);

  useEffect(() => {
    const call = prompt ? t('felt.yourTurn') : chairOffered && t('felt.chairFree');
    document.title = `${call ? `● ${call} · ` : ''}${tableName} · Breakroom`;
    if (!call) return;
    const { sound, notifications } = getSettings();
    if (sound) chime();
    const notification = notifications && !document.hasFocus() ? notify(call, tableName) : undefined;
    return () => notification?.close();
  }, [prompt, chairOffered, tableName]);
}

/**
 * Keeps the screen on. A browser drops the lock whenever the tab is hidden, and Safari grants the first only just
 * after a gesture, so it is asked for at each of those times until it is held.
 */
export function useWakeLock(wanted: boolean): void {
  useEffect(() => {
    if (!wanted || !('wakeLock' in navigator)) return;
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    function take(): void {
      if (document.hidden || lock) return;
      const forget = (): undefined => (lock = undefined);
      lock = navigator.wakeLock.request().then((held) => {
        held.addEventListener('release', forget);
        return held;
      }, forget);
    }
    const listening = new AbortController();
    take();
    onGestures(take, listening.signal);
    document.addEventListener('visibilitychange', take, { signal: listening.signal });
    return () => {
      listening.abort();
      void lock?.then((held) => held?.release());
    };
  }, [wanted]);
}
