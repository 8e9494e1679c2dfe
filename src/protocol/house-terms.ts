import type { HouseRules } from './http/house-rules.js';

export const NO_HOUSE_RULES: HouseRules = {
  hours: null,
  maxBigBlind: null,
  maxEntry: null,
  freeOnly: false,
  feltOnly: false,
};
