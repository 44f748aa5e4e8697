// npm runs this after `npm ci`, before `npm pack`, and in its own clone when subport is installed from git.
import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const { env } = process;
const isGlobal = env.npm_config_global === 'true' || env.npm_config_location === 'global';
const isGitClone = /[\\/]git-clone[^\\/]*$/.test(process.cwd());

if (isGlobal && isGitClone && env.npm_config_install_links !== 'true') {
  removeLinksToThisClone();
  console.error(
    'Without --install-links, npm would link subport to a clone that it then deletes. Run this instead:',
  );
  console.error('\n  npm install --global --install-links <the same git URL>\n');
  process.exit(1);
}

// A global install does not give the clone its dev dependencies.
if (!existsSync('node_modules/esbuild')) {
  const flags = [
    '--global=false',
    '--location=project',
    '--prefix',
    process.cwd(),
    '--include=dev',
    '--ignore-scripts',
    '--dry-run=false',
  ];
  execFileSync(process.execPath, [env.npm_execpath, 'ci', ...flags], { stdio: ['ignore', 2, 2] });
}
await import('./build.mjs');

function removeLinksToThisClone() {
  const prefix = env.npm_config_global_prefix ?? '';
  for (const link of [join(prefix, 'lib/node_modules/subport'), join(prefix, 'node_modules/subport')]) {
    const isLink = lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink();
    if (isLink && existsSync(link) && realpathSync(link) === process.cwd()) unlinkSync(link);
  }
}
