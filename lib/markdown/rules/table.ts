import { alert } from './alert.js';
import { backslash } from './backslash.js';
import { bareAddress } from './bareAddress.js';
import { bareFormula } from './bareFormula.js';
import { cjkEmphasis } from './cjkEmphasis.js';
import { codeOnFence } from './codeOnFence.js';
import { comparison } from './comparison.js';
import { destination } from './destination.js';
import { diff } from './diff.js';
import { displayFormula } from './displayFormula.js';
import { dunderName } from './dunderName.js';
import { element } from './element.js';
import { escapedBacktick } from './escapedBacktick.js';
import { extraCells } from './extraCells.js';
import { formula } from './formula.js';
import { indentedProse } from './indentedProse.js';
import { innerFence } from './innerFence.js';
import { json } from './json.js';
import { keptIndent } from './keptIndent.js';
import { laterNumber } from './laterNumber.js';
import { leadingRule } from './leadingRule.js';
import { lineAfterItem } from './lineAfterItem.js';
import { lineAfterTable } from './lineAfterTable.js';
import { literalMark } from './literalMark.js';
import { localLink } from './localLink.js';
import { loneMarker } from './loneMarker.js';
import { looseBold } from './looseBold.js';
import { looseTable } from './looseTable.js';
import { midLineFence } from './midLineFence.js';
import { oddSpace } from './oddSpace.js';
import { outdentedFence } from './outdentedFence.js';
import { ownAddress } from './ownAddress.js';
import { path } from './path.js';
import { pipedLink } from './pipedLink.js';
import { reference } from './reference.js';
import { ruleAfterText } from './ruleAfterText.js';
import { shallowSublist } from './shallowSublist.js';
import { shortCloser } from './shortCloser.js';
import { sign } from './sign.js';
import { tiedNumbers } from './tiedNumbers.js';
import { trimmedCode } from './trimmedCode.js';
import { typedBullet } from './typedBullet.js';
import { unfencedCode } from './unfencedCode.js';

/** Every departure from CommonMark, by name. Where two have a hook for the same place, the earlier goes first. */
export const RULES = {
  path,
  backslash,
  formula,
  bareFormula,
  json,
  escapedBacktick,
  dunderName,
  cjkEmphasis,
  looseBold,
  literalMark,
  bareAddress,
  pipedLink,
  destination,
  element,
  alert,
  reference,
  ownAddress,
  localLink,
  diff,
  unfencedCode,
  displayFormula,
  sign,
  midLineFence,
  codeOnFence,
  shortCloser,
  innerFence,
  outdentedFence,
  trimmedCode,
  indentedProse,
  keptIndent,
  looseTable,
  lineAfterTable,
  extraCells,
  lineAfterItem,
  ruleAfterText,
  laterNumber,
  shallowSublist,
  tiedNumbers,
  typedBullet,
  oddSpace,
  comparison,
  loneMarker,
  leadingRule,
};

export type RuleName = keyof typeof RULES;
