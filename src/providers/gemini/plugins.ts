import { join } from 'node:path';
import { stringAt, stringsIn, valueAt } from '../../model/values.js';
import type { Host } from '../layout.js';
import type { InstalledPlugin, InstalledPluginsContext, PluginData, Plugins } from '../plugins.js';
import type { DataFormat } from '../settings.js';
import type { Findings } from '../shared/findings.js';
import { invalidExtensionName, missingManifestKey } from './messages.js';
import { POLICY_FORMAT } from './settings.js';
import { geminiHome } from './trust.js';

const FORMAT: DataFormat = { syntax: 'json', rejectsBom: true };
const MANIFEST = 'gemini-extension.json';

const extensionsFolder = (host: Host): string => join(geminiHome(host), 'extensions');

export const plugins: Plugins = {
  format: FORMAT,
  manifests: [{ path: MANIFEST }],
  folder: 'agents',
  agentPaths,
  settings: [
    { path: MANIFEST, layer: { ...FORMAT, whenBroken: 'ignores-file', kind: 'extension' } },
    { path: 'policies', layer: { ...POLICY_FORMAT, kind: 'extension-policy' } },
  ],
  installed,
  dropIn: extensionsFolder,
  packaging: {
    root: '',
    manifests: (name) => [{ path: MANIFEST, required: { name }, defaults: { version: '1.0.0' } }],
    locations: { policies: 'policies' },
    installCommand: (_, folder) => `gemini extensions install ${folder}`,
  },
};

function agentPaths({ manifest }: PluginData, findings: Findings): string[] {
  for (const key of ['name', 'version'].filter((required) => !valueAt(manifest, required))) {
    findings.report(missingManifestKey({ key }), { key: [key] });
  }
  const name = valueAt(manifest, 'name');
  if (name && !/^[a-zA-Z\d-]+$/.test(String(name)))
    findings.report(invalidExtensionName({ name: String(name) }), { value: ['name'] });
  return ['agents'];
}

function installed({ host, loadJson, namesIn }: InstalledPluginsContext): InstalledPlugin[] {
  const folder = extensionsFolder(host);
  const enablement = loadJson(join(folder, 'extension-enablement.json'), FORMAT);
  return namesIn(folder).flatMap((entry): InstalledPlugin[] => {
    const record = loadJson(join(folder, entry, '.gemini-extension-install.json'), FORMAT);
    const [linked] = valueAt(record, 'type') === 'link' ? stringsIn([valueAt(record, 'source')]) : [];
    const root = linked ?? join(folder, entry);
    const name = stringAt(loadJson(join(root, MANIFEST)), 'name');
    // Opening a manifest that gives no name tells what is wrong with it.
    if (name === undefined) return namesIn(root).includes(MANIFEST) ? [{ root, scope: 'user' }] : [];
    const isOff = isDisabledIn(host.cwd, stringsIn(valueAt(enablement, name, 'overrides')));
    const disabled = { by: 'extension-enablement.json', enableWith: `gemini extensions enable ${name}` };
    return [{ root, scope: 'user', disabled: isOff ? disabled : undefined }];
  });
}

/** Each rule is a folder, with `!` before it to disable and `*` after it to take in its subfolders. The last wins. */
function isDisabledIn(cwd: string, rules: readonly string[]): boolean {
  const enclosed = (path: string): string => `/${path.replaceAll('\\', '/')}/`.replace(/\/+/g, '/');
  const decisive = rules.findLast((rule) => {
    const folder = enclosed(rule.replace(/^!|\*$/g, ''));
    return rule.endsWith('*') ? enclosed(cwd).startsWith(folder) : enclosed(cwd) === folder;
  });
  return decisive?.startsWith('!') ?? false;
}
