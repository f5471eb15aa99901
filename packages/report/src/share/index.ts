export { alignRuns, renderSideBySide } from './benchmark.js';
export { CARD_SIGNATURE, renderShareCard } from './card.js';
export { draftIssue } from './issue.js';
export { draftPullRequest, type PublishedFile, type PullRequestContent, warnOfPublishing } from './pull-request.js';
export { readShareCard } from './read-card.js';
