import { commands, isCancelled, isCommandError } from '../backend';

/** A fault in a drawing loop would otherwise fill the log. */
const MOST_FAILURES = 100;

/** Writes whatever the page fails to handle to the log file. */
export function logFailures() {
  let count = 0;
  const log = (failure: unknown) => {
    if (isCancelled(failure) || ++count > MOST_FAILURES) return;
    const stack = failure instanceof Error ? ` ${failure.stack}` : '';
    commands.logFailure(`${isCommandError(failure) ? failure.message : failure}${stack}`).catch(console.warn);
  };
  addEventListener('error', ({ error, message }) => log(error ?? message));
  addEventListener('unhandledrejection', ({ reason }) => log(reason));
}
