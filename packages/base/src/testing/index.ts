export { fuzz } from './fuzz.js';
export { mutateBytes, mutateJson, mutateText } from './mutate.js';
