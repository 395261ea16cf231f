export { redisBudget, type RedisBudgetOptions } from './budget.js';
export type { RedisClient } from './client.js';
export { redisTurns, type RedisTurnsOptions } from './turns.js';
