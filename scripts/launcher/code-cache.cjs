// Compiling takes longer than linting a file, so V8's compiled code is kept from run to run. Node's own compile cache
// is not enough: it is saved before the program runs, and V8 compiles a function only when it is first called.
const {
  closeSync,
  fstatSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} = require('node:fs');
const { enableCompileCache, getCompileCacheDir } = require('node:module');
const { join } = require('node:path');
const { Script } = require('node:vm');

const BUNDLE = join(__dirname, 'subport.cjs');
/** The build puts the bundle's hash here, since V8 itself compares only the length of the source. */
const BUNDLE_HASH = '';
/** Node 20 has no folder for compiled code, so a build made with it leaves this file. */
const SHIPPED_CACHE = join(__dirname, `v8-${process.versions.v8}-${process.platform}-${process.arch}.cache`);
const EXIT_USAGE = 2;
/** A saved file starts with the processor time of the run that saved it, as a double. */
const HEADER_BYTES = 8;
const LONGER_RUN_FACTOR = 1.5;

function runCli() {
  enableCompileCache?.();
  const folder = getCompileCacheDir?.();
  if (folder === undefined) return run(load(SHIPPED_CACHE));
  const [command = '', ...rest] = process.argv.slice(2);
  // Each command calls other functions, and help calls almost none.
  if (!/^[a-z]+$/.test(command) || rest.includes('--help') || rest.includes('-h')) return run();

  const path = join(folder, `subport-${BUNDLE_HASH}-${command}`);
  const [saved, start] = [loadOwn(path), process.cpuUsage()];
  const script = run(saved?.subarray(HEADER_BYTES));
  process.on('exit', (code) => {
    if (code === EXIT_USAGE) return;
    const wasCached = saved !== undefined && !script.cachedDataRejected;
    // Without a cache, compiling alone makes a run look long.
    const time = wasCached ? process.cpuUsage(start).user : 0;
    // A much longer run has probably called more functions, such as those that report findings.
    if (!wasCached || time > saved.readDoubleLE() * LONGER_RUN_FACTOR) save(path, script, headerOf(time));
  });
}

function headerOf(time) {
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeDoubleLE(time);
  return header;
}

function run(cachedData) {
  // The build makes sure that the bundle is ASCII, which is quicker to read as Latin-1.
  const source = `(function (exports, require) {${readFileSync(BUNDLE, 'latin1')}\n})`;
  const script = new Script(source, { filename: BUNDLE, cachedData });
  const bundle = {};
  script.runInThisContext()(bundle, require);
  bundle.cli();
  return script;
}

function load(path) {
  try {
    return readFileSync(path);
  } catch {
    // Without a cache this run is only slower.
  }
}

/** The folder lies in the shared temp folder, and code that another user left there must not run. */
function loadOwn(path) {
  try {
    const descriptor = openSync(path);
    const isOwn = fstatSync(descriptor).uid === (process.getuid?.() ?? 0);
    const data = isOwn ? load(descriptor) : undefined;
    closeSync(descriptor);
    return data;
  } catch {
    // As above.
  }
}

/** V8 does not check what it is given, so no other run may ever see half a file. */
function save(path, script, header = Buffer.alloc(0)) {
  const temporary = `${path}.${process.pid}`;
  try {
    const content = Buffer.concat([header, script.createCachedData()]);
    try {
      writeFileSync(temporary, content, { flag: 'wx', mode: 0o644, flush: true });
      renameSync(temporary, path);
    } finally {
      rmSync(temporary, { force: true });
    }
  } catch {
    // Without a cache the next run is only slower.
  }
}

module.exports = { SHIPPED_CACHE, run, runCli, save };
