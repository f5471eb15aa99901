// An ES module, which Jest cannot load, so it is bundled. As an export of its own, it is loaded only when text is read.
export { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
