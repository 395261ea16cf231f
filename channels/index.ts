// The platforms. The package's root, the command line and the playground all take them from here.
export { discord } from './discord/channel.js';
export { feishu } from './feishu/channel.js';
export { googleChat } from './googleChat/channel.js';
export { matrix } from './matrix/channel.js';
export { mattermost } from './mattermost/channel.js';
export { slack } from './slack/channel.js';
export { teams } from './teams/channel.js';
export { telegram } from './telegram/channel.js';
export { whatsapp } from './whatsapp/channel.js';
