export { createApp } from './app.js';
export { Credentials, TICKET_MINUTES } from './guards/keys.js';
export { listen, toUrlHost } from './listen.js';
export { checkToken, isReadByOthers, keepToken, readToken } from './token.js';
export { VIEWS } from './views/index.js';
