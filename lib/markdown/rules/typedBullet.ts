import type { Rule } from './rule.js';

export const typedBullet: Rule = {
  example: '• milk',
  nearMiss: 'milk • eggs',
  bullets: '•',
};
