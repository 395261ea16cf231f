/** What every writer shows for a node that its format cannot carry. */
import { addressNode } from '../markdown/document/inlineNodes.js';
import { textOf, type Formula, type InlineNode } from '../model/index.js';

/** A formula as text, or as code where it could not be converted. */
export const formulaAsText = ({ unicode, tex }: Formula): InlineNode =>
  unicode ?? { type: 'code', text: tex.replaceAll('\n', ' ') };

const essenceOf = (address: string): string => address.replace(/^(?:https?:\/\/|mailto:|tel:)?(?:www\.)?|\/$/gi, '');

/** What follows a label that cannot be a link: its address, unless the label already says it. */
export const addressAfter = (label: readonly InlineNode[], url: string): InlineNode[] =>
  url === '' || essenceOf(textOf(label)) === essenceOf(url) ? [] : [' (', addressNode(url), ')'];
