import type { MessageEntity } from 'grammy/types';
import type { Content } from '../../lib/types.js';
import { LIVE } from './dialect.js';

const ADDRESS_OR_LIVE = new RegExp(String.raw`https?://\S+|${LIVE.source}`, 'gu');

export const entitiesOf = ({ entities = [] }: Content): MessageEntity[] => [...entities] as MessageEntity[];

/** Telegram links mentions and commands even in plain text, unless they are marked as code. */
export const shelterLiveWords = (text: string): MessageEntity[] =>
  Array.from(text.matchAll(ADDRESS_OR_LIVE)).flatMap(({ 1: word, index }) =>
    word ? [{ type: 'code' as const, offset: index, length: word.length }] : [],
  );
