import { expect } from 'vitest';

const isUpdate = (value) => value?.type === 'message' || value?.type === 'draft';
const withoutOrigin = ({ origin: _origin, cut: _cut, ...rest }) => rest;

// A test that spells out a message means what is sent. Where both sides have an `origin`, that and `cut` are compared too.
expect.addEqualityTesters([
  function ignoreOneOrigin(a, b, testers) {
    if (!isUpdate(a) || !isUpdate(b) || 'origin' in a === 'origin' in b) return undefined;
    return this.equals(withoutOrigin(a), withoutOrigin(b), testers);
  },
]);
