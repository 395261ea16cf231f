import { defineChannel } from '../../lib/render/index.js';

/** The reply's Markdown as the model wrote it, for a client that renders CommonMark itself. */
export const markdown = defineChannel({ id: 'markdown', textChunkLimit: 4000 });
