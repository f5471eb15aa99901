/** One way in which a user installs hotato. */
export interface Cell {
  readonly source: 'tarball' | 'git';
  /** `npm` is the one on the PATH. Version 12 refuses git URLs and install scripts by default. */
  readonly manager: 'npm' | 'npm@12' | 'pnpm';
  readonly node: string;
  readonly runner: string;
}

const AXES: { readonly [Axis in keyof Cell]: readonly Cell[Axis][] } = {
  source: ['tarball', 'git'],
  manager: ['npm', 'npm@12', 'pnpm'],
  node: ['20', '22', '24'],
  runner: ['vitest@3', 'vitest@4', 'vitest@5', 'jest@29', 'jest@30'],
};

export type Choices = Partial<Record<keyof Cell, readonly string[]>>;

export function cellsOf(choices: Choices): Cell[] {
  const along = <Axis extends keyof Cell>(axis: Axis): Cell[Axis][] => {
    const values = AXES[axis];
    const stray = choices[axis]?.find((choice) => !values.includes(choice as Cell[Axis]));
    if (stray) throw new Error(`--${axis} is one of ${values.join(', ')}, and not ${stray}.`);
    return values.filter((value) => choices[axis]?.includes(value) ?? true);
  };
  return along('source')
    .flatMap((source) => along('manager').map((manager) => ({ source, manager })))
    .flatMap((cell) => along('node').map((node) => ({ ...cell, node })))
    .flatMap((cell) => along('runner').map((runner) => ({ ...cell, runner })))
    .filter(({ manager, node, runner }) => node !== '20' || (runner !== 'vitest@5' && manager !== 'npm@12'));
}
