export { judgeRubrics } from './judge-rubrics.js';
export type { JudgeAnswer, JudgeFunction, JudgeOptions, JudgeRequest } from './options.js';
export type { JudgeMessage } from './prompt.js';
export { type ChatMessage, type ChatService, parseChatAnswer, withoutThoughts } from './providers/chat.js';
export { askChatModel, type ChatServer, locateChatModel } from './providers/index.js';
export { type RubricResult, rubricExitCode, unjudged } from './result.js';
export { readRubrics } from './rubric.js';
export type { Vote } from './vote.js';
