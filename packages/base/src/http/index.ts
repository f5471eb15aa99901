export { type Deadline, inTime, TIMEOUT } from './deadline.js';
export { egressRefused, resolveEndpoint } from './endpoint.js';
export { explainBadReply, type HttpReply, isBadRequest, post, readJsonReply, unavailable } from './post.js';
export { asSubject, printable, type Service } from './service.js';
