export { eraseOldCards } from './cards/old-cards.js';
export { ChatModule } from './chat.module.js';
export { PokerCommands } from './commands/poker-commands.js';
export { Replies } from './commands/replies.js';
export { TournamentBots } from './commands/tournament-bots.js';
export {
  ChatAdapters,
  ChatRateLimited,
  type CardOutcome,
  type ChatAdapter,
  type CommandRequest,
} from './platforms/adapter.js';
export { GoogleAuth } from './platforms/google-chat/google-auth.js';
export { GoogleChatApi } from './platforms/google-chat/google-chat-api.js';
export { GoogleChatModule } from './platforms/google-chat/google-chat.module.js';
export { GOOGLE_CHAT_SETTINGS } from './platforms/google-chat/settings.js';
export { InHouseAdapter } from './platforms/in-house/in-house-adapter.js';
export { IN_HOUSE_SETTINGS } from './platforms/in-house/settings.js';
export { MattermostApi } from './platforms/mattermost/mattermost-api.js';
export { MattermostModule } from './platforms/mattermost/mattermost.module.js';
export { SLACK_SETTINGS } from './platforms/slack/settings.js';
export { SlackApi, SlackRefusal } from './platforms/slack/slack-api.js';
export { TEAMS_SETTINGS } from './platforms/teams/settings.js';
export { TeamsAuth } from './platforms/teams/teams-auth.js';
export type { ViewPlace, ViewPress, ViewReason, ViewSurface } from './platforms/view-surface.js';
export { ChatPlay } from './play/chat-play.js';
export { SenderWords } from './wording/index.js';
export { OrgMapping } from './workspaces/org-mapping.js';
export { WorkspaceMover, WorkspaceMoverModule } from './workspaces/workspace-mover.js';
