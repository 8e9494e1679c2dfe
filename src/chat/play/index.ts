import { ChatPlay } from './chat-play.js';
import { LiveViews } from './live-views.js';
import { PlayCommands } from './play-commands.js';
import { DueViews } from './store/due-views.js';
import { ViewHolds } from './store/view-holds.js';
import { ViewStore } from './store/view-store.js';
import { Surfaces } from './surfaces.js';
import { TypedMoves } from './typed-moves.js';
import { ViewSender } from './view-sender.js';
import { ViewDrawer } from './view/view-drawer.js';

export { ChatPlay };

export const PLAY_PROVIDERS = [
  ChatPlay,
  DueViews,
  LiveViews,
  PlayCommands,
  Surfaces,
  TypedMoves,
  ViewDrawer,
  ViewHolds,
  ViewSender,
  ViewStore,
];
