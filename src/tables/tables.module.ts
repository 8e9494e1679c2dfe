import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { EngineModule } from '../dealer/index.js';
import { IdentityModule } from '../identity/index.js';
import { LimitsModule } from '../limits/index.js';
import { Guest } from './access/guest.entity.js';
import { GuestLists } from './access/guest-lists.js';
import { Invitations } from './access/invitations.js';
import { TableAccess } from './access/table-access.js';
import { GameNightController } from './hosting/game-night.controller.js';
import { GameNight } from './hosting/game-night.js';
import { Succession } from './hosting/succession.js';
import { TableLanguages } from './hosting/table-languages.js';
import { Timetable } from './hosting/timetable.js';
import { HouseSweep } from './house/house-sweep.js';
import { HouseController } from './house/house.controller.js';
import { House } from './house/house.js';
import { TablesController } from './lobby/tables.controller.js';
import { Tables } from './lobby/tables.js';
import { PlayerNames } from './player-names.js';
import { ResultStore } from './result-store.js';
import { Sightings } from './sightings.js';
import { TableFrames } from './table-frames.js';
import { TableStore } from './table-store.js';
import { ModerationController } from './talk/moderation.controller.js';
import { Moderation } from './talk/moderation.js';
import { TableTalk } from './talk/table-talk.js';
import { TalkStore } from './talk/talk-store.js';
import { Wakes } from './wakes.js';
import { ActionLog } from './writing/action-log.js';
import { CommitStore } from './writing/commit-store.js';
import { Heartbeat } from './writing/heartbeat.js';
import { JointWriter } from './writing/joint-writer.js';
import { TableFeed } from './writing/table-feed.js';
import { TablePlay } from './writing/table-play.js';
import { TableWriter } from './writing/table-writer.js';
import { WriteMetrics } from './writing/write-metrics.js';

const SHARED = [
  ActionLog,
  GameNight,
  Heartbeat,
  House,
  Invitations,
  JointWriter,
  Moderation,
  PlayerNames,
  ResultStore,
  Sightings,
  TableAccess,
  TableFeed,
  TableFrames,
  TableLanguages,
  TablePlay,
  Tables,
  TableStore,
  TableTalk,
  TableWriter,
  TalkStore,
  Timetable,
  Wakes,
];

@Module({
  imports: [EngineModule, IdentityModule, LimitsModule, TypeOrmModule.forFeature([Guest])],
  controllers: [TablesController, GameNightController, HouseController, ModerationController],
  providers: [...SHARED, CommitStore, GuestLists, HouseSweep, Succession, WriteMetrics],
  exports: SHARED,
})
export class TablesModule {}
