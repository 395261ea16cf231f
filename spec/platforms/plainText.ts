// No platform in particular: the text shows as it is, and only the channel limits its length.
import type { Content } from '../../lib/model/messages.js';
import { plain } from './formatting.js';
import type { Run, Terms } from './formatting.js';
import { noEntities, textViolations } from './platform.js';

export const violations = (content: Content): string[] => [...textViolations(content.text), ...noEntities(content)];

export const read = ({ text }: Content): string => text;

export const runs = ({ text }: Content): Run[] => plain(text);

export const terms = (): Terms => ({ must: [] });

export const links = (): string[] => [];
