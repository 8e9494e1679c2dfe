export { Allowance, type Rate } from './allowance.js';
export { onMessage } from './basics/socket-messages.js';
export { codeOf, reasonOf, UsageError } from './basics/usage-error.js';
export { Batcher } from './batcher.js';
export { boot, bootAside, type BootOptions, type RunningApp } from './boot.js';
export { ENGLISH, wordsIn } from './catalogues.js';
export { Clock } from './clock.js';
export { checkSchema } from './database/check-schema.js';
export { Database, type Transaction } from './database/database.js';
export { DatabaseUnavailable } from './database/errors.js';
export { Gate, ON_HOLD, passHolds, PlayOnHold, type Inquest, type Pass } from './database/gate.js';
export { lockNames } from './database/locks.js';
export { lookupStatement, type Lookup } from './database/lookup.js';
export { migrateServer } from './database/migrate-server.js';
export { Pool } from './database/pool.js';
export { ReportLane } from './database/report-lane.js';
export { DATABASE_SETTINGS, serverPoolOptions } from './database/settings.js';
export { statement, type Queryable, type Statement } from './database/statement.js';
export { Drain } from './drain.js';
export { DataFolder } from './embedded/data-folder.js';
export { EmbeddedDatabase } from './embedded/embedded-database.js';
export { giveWay, inSlices, SLICE_MS } from './giving-way.js';
export { Accepted } from './http/accepted.js';
export { BOM, CSV_TYPE, csvLine, type Cell } from './http/csv.js';
export { sendDownload, Wanted } from './http/leaving.js';
export { Answers } from './http/openapi.js';
export { Pages } from './http/pages.js';
export { monthOf, periodOf, zoneOf, type Month, type Period } from './http/period.js';
export { invalidField, invalidFields, Problem, problemCodeOf, type ToldProblem } from './http/problem.js';
export { acceptedLanguages, chosenLanguage, noteLanguage, wordsForRequest } from './http/request-language.js';
export { RequestLimits } from './http/request-limits.js';
export { SCIM_PATH } from './http/scim-dialect.js';
export { faultsOf } from './http/validation.js';
export { Ids } from './ids.js';
export { Log, type LogFields } from './log.js';
export { Metrics } from './metrics.js';
export { addressReader } from './network/callers-address.js';
export { proxyChoice, useOutboundProxy } from './network/outbound.js';
export { readRetryAfter } from './network/retry-after.js';
export { Peers } from './queues/peers.js';
export { Queues, type JobQueue } from './queues/queues.js';
export { EVICTION_WARNING, RedisConnections } from './queues/redis-connections.js';
export { mendOfRedis } from './queues/redis-settings.js';
export {
  checkSettings,
  declaredGroups,
  readSettings,
  settingsGroup,
  type Environment,
} from './settings/group.js';
export { setting } from './settings/kinds.js';
export { localUrl, needsPublicUrl, PROCESS_SETTINGS, Settings, type DealKey } from './settings/settings.js';
export { SharedWork, tooManyReports } from './shared-work.js';
export { keylessSettings, serveSmallApp, smallApp } from './small-app.js';
export { Ticker } from './ticker.js';
export { causeHeaders, currentCause, keepCause, withCause } from './tracing/cause.js';
export { requestIdOf, routeOf } from './tracing/requests.js';
export { Tracing } from './tracing/tracing.js';
