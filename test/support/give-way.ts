import { constants, getPriority, setPriority } from 'node:os';

// This worker, and every program that it starts, leaves the processor to a call in real time whenever one wants it.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
