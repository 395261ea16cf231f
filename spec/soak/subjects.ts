import { subject as discord } from '../fakes/discord.js';
import type { Subject } from '../fakes/fake.js';
import { subject as feishu } from '../fakes/feishu.js';
import { subject as googleChat } from '../fakes/googleChat.js';
import { subject as matrix } from '../fakes/matrix.js';
import { subject as mattermost } from '../fakes/mattermost.js';
import { subject as slack } from '../fakes/slack.js';
import { subject as teams } from '../fakes/teams.js';
import { subject as telegram } from '../fakes/telegram.js';
import { subject as whatsapp } from '../fakes/whatsapp.js';
import { subject as whatsappWeb } from '../fakes/whatsappWeb.js';

export const SUBJECTS: readonly Subject[] = [
  telegram,
  discord,
  slack,
  whatsapp,
  matrix,
  teams,
  feishu,
  mattermost,
  googleChat,
  whatsappWeb,
];

/** `npm run soak` runs the large versions, and any other run the quick ones. */
export const LARGE = process.env['MODE'] === 'soak';
