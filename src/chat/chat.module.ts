import { Module } from '@nestjs/common';
import { FanoutModule } from '../fanout/index.js';
import { IdentityModule } from '../identity/index.js';
import { LeaguesModule } from '../leagues/index.js';
import { SeatsModule } from '../seats/index.js';
import { TablesModule } from '../tables/index.js';
import { TournamentsModule } from '../tournaments/index.js';
import { CardDrawer } from './cards/card-drawer.js';
import { CardStore } from './cards/card-store.js';
import { EditBudgets } from './cards/edit-budgets.js';
import { HandThreads } from './cards/hand-threads.js';
import { LiveCards } from './cards/live-cards.js';
import { PostedCards } from './cards/posted-cards.js';
import { Errands } from './commands/errands.js';
import { GamePoster } from './commands/game-poster.js';
import { LanguageCommand } from './commands/language-command.js';
import { PokerCommands } from './commands/poker-commands.js';
import { Replies } from './commands/replies.js';
import { RequestStore } from './commands/request-store.js';
import { TableFinder } from './commands/table-finder.js';
import { TableStarter } from './commands/table-starter.js';
import { TournamentBots } from './commands/tournament-bots.js';
import { FormsController } from './forms/forms.controller.js';
import { GameForms } from './forms/game-forms.js';
import { LeagueCommands } from './leagues/league-commands.js';
import { LeagueHomes } from './leagues/league-homes.js';
import { LeagueNotes } from './leagues/league-notes.js';
import { LeaguePosts } from './leagues/league-posts.js';
import { Announcements } from './messages/announcements.js';
import { DirectMessages } from './messages/direct-messages.js';
import { NoticeStore } from './messages/notice-store.js';
import { Nudges } from './messages/nudges.js';
import { TournamentNotices } from './messages/tournament-notices.js';
import { ChatAdapters } from './platforms/adapter.js';
import { ChatCalls } from './platforms/chat-calls.js';
import { AnswerStore } from './platforms/in-house/answer-store.js';
import { InHouseAdapter } from './platforms/in-house/in-house-adapter.js';
import { InHouseController } from './platforms/in-house/in-house.controller.js';
import { ChatDesk } from './platforms/shared/chat-desk.js';
import { SLACK_PROVIDERS, SlackController } from './platforms/slack/index.js';
import { TEAMS_PROVIDERS, TeamsController } from './platforms/teams/index.js';
import { ChatPlay, PLAY_PROVIDERS } from './play/index.js';
import { ChatPeople } from './workspaces/chat-people.js';
import { Vouching } from './workspaces/vouching.js';
import { Workspaces } from './workspaces/workspaces.js';

@Module({
  imports: [IdentityModule, TablesModule, TournamentsModule, SeatsModule, LeaguesModule, FanoutModule],
  controllers: [FormsController, InHouseController, SlackController, TeamsController],
  providers: [
    Announcements,
    CardDrawer,
    CardStore,
    ChatAdapters,
    ChatCalls,
    ChatDesk,
    ChatPeople,
    DirectMessages,
    EditBudgets,
    Errands,
    GameForms,
    GamePoster,
    HandThreads,
    LanguageCommand,
    LeagueCommands,
    LeagueHomes,
    LeagueNotes,
    LeaguePosts,
    LiveCards,
    NoticeStore,
    Nudges,
    PokerCommands,
    PostedCards,
    Replies,
    RequestStore,
    TableFinder,
    TableStarter,
    TournamentBots,
    TournamentNotices,
    Vouching,
    Workspaces,
    ...PLAY_PROVIDERS,
    AnswerStore,
    InHouseAdapter,
    ...SLACK_PROVIDERS,
    ...TEAMS_PROVIDERS,
  ],
  exports: [
    CardDrawer,
    ChatAdapters,
    ChatDesk,
    ChatPeople,
    ChatPlay,
    DirectMessages,
    Errands,
    PokerCommands,
    Replies,
    TournamentBots,
    Vouching,
  ],
})
export class ChatModule {}
