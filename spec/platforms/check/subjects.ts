import * as channels from '../../../index.js';
import * as discord from '../discord.js';
import * as feishu from '../feishu.js';
import * as googleChat from '../googleChat.js';
import * as matrix from '../matrix.js';
import * as mattermost from '../mattermost.js';
import * as plainText from '../plainText.js';
import * as slack from '../slack.js';
import * as teams from '../teams.js';
import * as telegram from '../telegram.js';
import * as whatsapp from '../whatsapp.js';
import type { Subject } from './checkReply.js';

export const SUBJECTS: readonly Subject[] = [
  { channel: channels.telegram, platform: telegram },
  { channel: channels.discord, platform: discord },
  { channel: channels.feishu, platform: feishu },
  { channel: channels.slack, platform: slack },
  { channel: channels.whatsapp, platform: whatsapp },
  { channel: channels.matrix, platform: matrix },
  { channel: channels.teams, platform: teams },
  { channel: channels.mattermost, platform: mattermost },
  { channel: channels.googleChat, platform: googleChat },
  { channel: channels.plainText, platform: plainText },
];
