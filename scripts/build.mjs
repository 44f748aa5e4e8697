// Bundles the CLI and the library into dist/, so that the package needs no dependency at run time.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const BIN = `#!/usr/bin/env node
require('node:module').enableCompileCache?.();
require('./cli.cjs');
`;
const REQUIRE =
  "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);";

const parsers = new Set();

/** Gives each package that syntax/parsers.ts requires a file of its own, which is read only when it is needed. */
const separateParsers = {
  name: 'separate-parsers',
  setup(bundler) {
    bundler.onResolve({ filter: /^[a-z]/ }, ({ path, kind, importer }) => {
      if (kind !== 'require-call' || !importer.endsWith(join('syntax', 'parsers.ts'))) return undefined;
      parsers.add(path);
      return { path: `./parsers/${path}.cjs`, external: true };
    });
  },
};

/** commander imports node:child_process for a feature that we do not use, and that import is slow. */
const deferChildProcess = {
  name: 'defer-child-process',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      importer.includes(join('node_modules', 'commander')) ? { path, namespace: 'deferred' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'deferred' }, ({ path }) => ({
      contents: `exports.spawn = (...args) => process.getBuiltinModule('${path}').spawn(...args);`,
    }));
  },
};

const common = { bundle: true, platform: 'node', target: 'node20.19', metafile: true, logLevel: 'warning' };
const ours = { ...common, plugins: [separateParsers, deferChildProcess] };

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
const builds = await Promise.all([
  build({
    ...ours,
    entryPoints: ['src/cli/process.ts'],
    outfile: 'dist/cli.cjs',
    format: 'cjs',
    minify: true,
  }),
  build({
    ...ours,
    entryPoints: ['src/index.ts'],
    outfile: 'dist/index.js',
    format: 'esm',
    banner: { js: REQUIRE },
  }),
]);
for (const name of parsers) {
  const stdin = { contents: `module.exports = require('${name}');`, resolveDir: '.' };
  builds.push(
    await build({ ...common, stdin, outfile: `dist/parsers/${name}.cjs`, format: 'cjs', minify: true }),
  );
}
writeFileSync('dist/bin.cjs', BIN, { mode: 0o755 });
writeFileSync('dist/THIRD-PARTY-LICENSES.txt', licences(builds));

if (!process.argv.includes('--no-types')) {
  const flags = [
    '--noEmit',
    'false',
    '--declaration',
    '--emitDeclarationOnly',
    '--rootDir',
    'src',
    '--outDir',
    'dist/types',
  ];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...flags], { stdio: 'inherit' });
  // The public types all live in model/. The rest would only name packages that are not installed.
  for (const name of readdirSync('dist/types').filter(
    (entry) => entry !== 'index.d.ts' && entry !== 'model',
  )) {
    rmSync(join('dist/types', name), { recursive: true });
  }
}

function licences(results) {
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version}\n\n${file ? readFileSync(join(folder, file), 'utf8').trim() : license}\n`;
  });
  return notices.join(`\n${'-'.repeat(72)}\n\n`);
}
