import { Body, Controller, Get, Put } from '@nestjs/common';
import { Caller, RequireRole, type Member } from '../../identity/index.js';
import { Answers } from '../../platform/index.js';
import { HouseRules } from '../../protocol/index.js';
import { SecurityLog } from '../../security-log/index.js';
import { House } from './house.js';

@Controller('v1')
export class HouseController {
  constructor(
    private readonly house: House,
    private readonly log: SecurityLog,
  ) {}

  @Get('house-rules')
  @Answers(
    200,
    HouseRules,
    "The organization's hours of play and highest stakes, and whether it plays in chat",
  )
  read(@Caller() { org }: Member): Promise<HouseRules> {
    return this.house.rulesOf(org);
  }

  @Put('admin/house-rules')
  @RequireRole('admin')
  @Answers(200, HouseRules, 'They hold at once for new games, and within seconds for those that are open')
  async set(@Caller() admin: Member, @Body({ schema: HouseRules }) rules: HouseRules): Promise<HouseRules> {
    const details = { ...rules, hours: rules.hours && JSON.stringify(rules.hours) };
    await this.log.record(admin, 'set_house_rules', details, () => this.house.set(admin.org, rules));
    return rules;
  }
}
