// Preloaded into the CLI to make the file system fail: SABOTAGE is `kill:N`, `full:N` or `no-links`.
const fs = require('node:fs');

const [kind, after] = process.env.SABOTAGE.split(':');
let remaining = Number(after);

function failure(code, reason) {
  return Object.assign(new Error(`${code}: ${reason}, write`), { code, syscall: 'write' });
}

for (const name of ['writeFileSync', 'renameSync', 'symlinkSync', 'unlinkSync']) {
  const original = fs[name];
  fs[name] = (...args) => {
    if (kind === 'no-links' && name === 'symlinkSync') throw failure('EPERM', 'operation not permitted');
    const isDue = (kind === 'kill' || (kind === 'full' && name === 'writeFileSync')) && remaining-- <= 0;
    if (!isDue) return original(...args);
    if (name === 'writeFileSync') original(args[0], String(args[1]).slice(0, 9));
    if (kind === 'kill') process.kill(process.pid, 'SIGKILL');
    throw failure('ENOSPC', 'no space left on device');
  };
}
