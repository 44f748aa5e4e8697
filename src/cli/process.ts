import { fstatSync, statSync, writeSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { IS_WINDOWS } from '../model/platform.js';
import { disk } from '../workspace/disk.js';
import { keepHeapSmall } from './heap.js';
import { EXIT, type Io } from './io.js';
import { main } from './main.js';

const STDOUT = 1;
const STDERR = 2;
/** The signals that end a process unless it handles them, and that it is safe to handle. */
const INTERRUPTIONS: readonly NodeJS.Signals[] = [
  ...(['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGBREAK', 'SIGABRT', 'SIGALRM', 'SIGVTALRM'] as const),
  ...(['SIGUSR2', 'SIGXCPU', 'SIGIO', 'SIGPWR', 'SIGSTKFLT', 'SIGSYS', 'SIGTRAP'] as const),
];

/** Importing node:tty is slow, so it is asked only about a device that could be one. */
function isTerminal(descriptor: number): boolean {
  const stats = fstatSync(descriptor);
  const isDevice =
    stats.isCharacterDevice() && stats.rdev !== statSync('/dev/null', { throwIfNoEntry: false })?.rdev;
  return isDevice && process.getBuiltinModule('node:tty').isatty(descriptor);
}

let outputFailed = false;

/** Writes straight to the descriptor where it can: setting up Node's streams takes as long as linting a file. */
function writer(descriptor: number, stream: () => NodeJS.WriteStream): (text: string) => void {
  const onError = (error: NodeJS.ErrnoException): void => {
    // A reader such as `head` may leave early, and that is no failure of ours.
    if (error.code === 'EPIPE' || descriptor === STDERR) return;
    outputFailed = true;
    process.exitCode = EXIT.usage;
    process.stderr.write(`subport: The report could not be written: ${error.message}\n`);
  };
  let opened: NodeJS.WriteStream | undefined;
  return (text) => {
    let rest = Buffer.from(text);
    try {
      while (!opened && rest.length > 0 && !isTerminal(descriptor))
        rest = rest.subarray(writeSync(descriptor, rest));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') return onError(error as NodeJS.ErrnoException);
    }
    if (rest.length === 0) return;
    opened ??= stream().on('error', onError);
    opened.write(rest);
  };
}

async function interruptible<T>(job: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const interruption = new AbortController();
  const interrupt = (name: NodeJS.Signals): void => interruption.abort(name);
  for (const name of INTERRUPTIONS) process.on(name, interrupt);
  try {
    return await job(interruption.signal);
  } finally {
    for (const name of INTERRUPTIONS) process.off(name, interrupt);
    // Node cannot send Windows' SIGBREAK or SIGHUP.
    if (interruption.signal.aborted)
      process.kill(process.pid, IS_WINDOWS ? 'SIGINT' : interruption.signal.reason);
  }
}

const { CI, NO_COLOR, TERM } = process.env;

const io: Io = {
  host: { onFilesFound: keepHeapSmall },
  builtFile: (name) => join(dirname(disk.realPath(process.argv[1] ?? '.')), name),
  input: () => process.stdin,
  out: writer(STDOUT, () => process.stdout),
  err: writer(STDERR, () => process.stderr),
  colour: !NO_COLOR && TERM !== 'dumb' && isTerminal(STDOUT),
  columns: () => (isTerminal(STDOUT) ? process.stdout.columns : undefined),
  // Some CI runners give a job a terminal, and keep every state of a line in the log.
  isInteractive: () => !CI && TERM !== 'dumb' && isTerminal(STDERR),
  interruptible,
  exitWith(code) {
    if (!outputFailed) process.exitCode = code;
  },
};

// Exiting at once spares Node collecting and freeing a large heap that the system frees anyway. Output that waits for
// its reader and the language server are active resources, and a run that has any exits once they are done.
void main(process.argv.slice(2), io).then(() => {
  if (process.getActiveResourcesInfo().length === 0) process.exit();
  process.once('beforeExit', () => process.exit());
});
