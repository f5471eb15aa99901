import { type DataPath, suggest } from '@hotato/base';
import type { Behavior, ScriptLine } from '@hotato/schema';
import type { Scenario } from './scenario.js';

/** One run of a scenario. */
export interface Variation {
  /** From 0. */
  readonly index: number;
  readonly seed: number;
  readonly locale?: string;
  readonly speakingRate: number;
  readonly noise?: string;
  readonly behavior?: string | Behavior;
  readonly variables: Readonly<Record<string, string | number | boolean>>;
  /** The nodes of `branches` that it passes through. */
  readonly path: readonly string[];
  readonly repetition: number;
  /** With their variables filled in. */
  readonly lines: readonly ScriptLine[];
}

const MAX_RUNS = 10_000;
const PLACEHOLDER = /\{([\p{L}_][\p{L}\d_-]*)\}/gu;

/** `repetitions` applies where the scenario's matrix gives none. */
export function listVariations(scenario: Scenario, repetitions = 1): Variation[] {
  const { variation_matrix: matrix = {}, variables = {}, caller, seed = 0 } = scenario;
  checkPlaceholders(scenario);
  const times = matrix.repetitions ?? repetitions;
  if (times > MAX_RUNS) throw tooMany(scenario);

  let settings: Omit<Variation, 'index' | 'seed' | 'lines'>[] = [
    { speakingRate: caller.behavior?.speaking_rate ?? 1, variables: {}, path: [], repetition: 0 },
  ];
  type Setting = (typeof settings)[number];
  const vary = <T>(
    values: readonly T[] | undefined,
    change: (value: T, setting: Setting) => Partial<Setting>,
  ): void => {
    if (!values) return;
    if (settings.length * values.length > MAX_RUNS) throw tooMany(scenario);
    settings = settings.flatMap((setting) => values.map((value) => ({ ...setting, ...change(value, setting) })));
  };
  vary(matrix.locale, (locale) => ({ locale }));
  vary(matrix.speaking_rate, (speakingRate) => ({ speakingRate }));
  vary(matrix.noise, (noise) => ({ noise }));
  vary(matrix.behavior, (behavior) => ({ behavior }));
  for (const [name, values] of Object.entries(variables))
    vary(values, (value, setting) => ({ variables: { ...setting.variables, [name]: value } }));
  vary(listPaths(scenario), (path) => ({ path }));
  vary([...Array(times).keys()], (repetition) => ({ repetition }));

  return settings.map((setting, index) => ({
    ...setting,
    index,
    seed: seed + index,
    lines: fillLines(scenario, setting),
  }));
}

function fillLines(
  { caller, branches }: Scenario,
  { variables, path }: Pick<Variation, 'variables' | 'path'>,
): ScriptLine[] {
  const branchLines = path.flatMap((id) => branches?.nodes[id]?.say ?? []).map((say) => ({ say }));
  const fill = (placeholder: string, name: string): string =>
    Object.hasOwn(variables, name) ? String(variables[name]) : placeholder;
  return [...caller.script, ...branchLines].map((line) => ({ ...line, say: line.say.replace(PLACEHOLDER, fill) }));
}

function checkPlaceholders({ caller, branches, variables, source }: Scenario): void {
  if (!variables) return;
  const lines: [DataPath, string][] = [
    ...caller.script.map(({ say }, index): [DataPath, string] => [['caller', 'script', index], say]),
    ...Object.entries(branches?.nodes ?? {}).map(([id, { say }]): [DataPath, string] => [
      ['branches', 'nodes', id],
      String(say),
    ]),
  ];
  for (const [key, say] of lines) {
    for (const [, name = ''] of say.matchAll(PLACEHOLDER)) {
      if (!Object.hasOwn(variables, name))
        throw source.fault(key, `there is no variable "${name}". ${suggest(name, Object.keys(variables))}`);
    }
  }
}

function listPaths(scenario: Scenario): string[][] | undefined {
  const { branches, source } = scenario;
  if (!branches) return undefined;
  const paths: string[][] = [];
  const follow = (id: string, before: readonly string[]): void => {
    const key = before.length === 0 ? ['branches', 'root'] : ['branches', 'nodes', before.at(-1) as string, 'next'];
    if (!Object.hasOwn(branches.nodes, id))
      throw source.fault(key, `there is no node "${id}". ${suggest(id, Object.keys(branches.nodes))}`);
    if (before.includes(id))
      throw source.fault(key, `this leads back to "${id}", so the call would never end. Remove it.`);
    const [path, next = []] = [[...before, id], branches.nodes[id]?.next];
    if (next.length === 0 && paths.push(path) > MAX_RUNS) throw tooMany(scenario);
    for (const each of next) follow(each, path);
  };
  follow(branches.root, []);
  return paths;
}

const tooMany = ({ source }: Scenario): Error =>
  source.fault([], `the scenario has more than ${MAX_RUNS} runs. Vary less, or split it into several.`);

/** Such as "refund #4 (rate 1.2, cafe)". */
export function nameRun({ id, variation_matrix }: Scenario, variation: Variation): string {
  const { index, locale, speakingRate, noise, behavior, path } = variation;
  const rate = variation_matrix?.speaking_rate && `rate ${speakingRate}`;
  const traits = [locale, rate, noise, typeof behavior === 'string' && behavior, path.join(' > ')].filter(Boolean);
  return `${id} #${index + 1}${traits.length > 0 ? ` (${traits.join(', ')})` : ''}`;
}
