export { unlessAborted } from './abort.js';
export { clock } from './clock.js';
export { addToGroup, fingerprint, groupBy } from './data.js';
export { HotatoError } from './errors.js';
export { confineTo, scratchFolder, unconfined } from './files/boundary.js';
export {
  asRecord,
  type DataPath,
  type Document,
  isRecord,
  readDottedPath,
  refuseDeepNesting,
  refuseTooManyValues,
} from './files/document.js';
export { exists, withFile } from './files/file-errors.js';
export { parseExactJson, parseJson, parseJsonOrLines, readEditedJson, readJson } from './files/json.js';
export { filledLines, lineAt, type TextLine } from './files/lines.js';
export { isFolder, leadsToFolder, listDataFiles, listFolder } from './files/list.js';
export { isInside, portablePath, withForwardSlashes } from './files/paths.js';
export { decodeText, readBytes, readText, readWithUnixLineEnds } from './files/text.js';
export { type Validator, validate } from './files/validate.js';
export { writeChunks, writeFile, writeJson, writeStream } from './files/write.js';
export { type Files, writeFolder } from './files/write-folder.js';
export { parseYaml, readData } from './files/yaml.js';
export { VERSION } from './generated/version.js';
export {
  BOOLEAN,
  BOUND,
  checkOptions,
  checkValue,
  FUNCTION,
  LANGUAGE_TAG,
  numberBetween,
  OBJECT,
  type OptionRule,
  oneOf,
  orNull,
  PASS_RATE,
  parseDecimal,
  TEXT,
  TIME,
  wholeNumberBetween,
} from './options.js';
export { packageFile } from './package-files.js';

export { exitWhenPrinted, REPORTER_ENV } from './process.js';
export { reportProgress, stopProgress, withProgress } from './progress/progress.js';
export {
  cutToFlagName,
  hideAddresses,
  hideEchoes,
  isAddress,
  isLoopback,
  mayHoldSecret,
  quoteRefused,
  withoutSecretParts,
} from './secrets.js';
export {
  estimateRise,
  estimateShare,
  type Interval,
  measureSpread,
  type Proportion,
  percentile,
  type Reliability,
  reliabilityOf,
  rounded,
  type Spread,
  spreadOf,
  sum,
  toReliability,
  wilson,
} from './statistics.js';
export { type ExitCode, type ExitPolicy, exitCodeFor, type Status, type Tally, tally } from './status.js';
export { isMisspeltChoice, measureLikeness, nearestTo, suggest } from './suggest.js';
export {
  asArgument,
  callTime,
  capitalise,
  clipped,
  counted,
  indent,
  joinWithAnd,
  joinWithOr,
  oneLine,
  paragraphs,
  percent,
  quoteCommand,
  seconds,
  section,
  shellPath,
  shellWord,
  snakeCase,
  table,
  withNextStep,
} from './wording.js';
