import { resolve } from 'node:path';
import { currentVitestTask } from './current-test.js';

/** The parts of a Vitest test that take an attachment. */
interface AnnotatedTask {
  readonly context: {
    annotate(message: string, attachment: { path: string; contentType: string }): Promise<unknown>;
    onTestFinished(hook: () => Promise<void>): void;
  };
  /** If one of these is rejected, Vitest fails the test. */
  promises?: Promise<unknown>[];
}

/** Attaches a page to the test that a matcher is in. Only Vitest can take one, and no failure here reaches the test. */
export function attachToTest(matcherState: object, message: string, path: string): void {
  const { task = currentVitestTask() as AnnotatedTask | undefined } = matcherState as { task?: AnnotatedTask };
  try {
    const attaching = task?.context.annotate(message, { path: resolve(path), contentType: 'text/html' });
    if (!task || !attaching) return;
    task.promises = task.promises?.filter((promise) => promise !== attaching);
    const ignore = (): void => undefined;
    const settled = attaching.then(ignore, ignore);
    task.context.onTestFinished(() => settled);
  } catch {
    // The test has ended, as in an afterEach hook. The message still names the page.
  }
}
