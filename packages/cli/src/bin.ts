#!/usr/bin/env node
import { join } from 'node:path';
import { requireCached } from './compile-cache.js';

// Each command calls other functions, and so has a cache of its own.
const [command = 'other'] = /^[a-z]+$/.exec(process.argv[2] ?? '') ?? [];
requireCached(join(__dirname, 'start.js'), join(__dirname, '../../../node_modules/.cache/compiled', command));
