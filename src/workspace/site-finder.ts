import { basename, dirname } from 'node:path';
import type { ScopeChoice } from '../model/options.js';
import type { Provider } from '../providers/provider.js';
import { PROVIDERS } from '../providers/registry.js';
import type { ScanContext } from './agent-file.js';
import { bundleFolder, type Folder, foldersOf } from './folders.js';
import { ancestry, isInside } from './paths.js';
import type { Site } from './site.js';

/** A provider's folders from the working folder. Borrowed ones count only when it is asked for by name. */
export function sitesAround(context: ScanContext, scope: ScopeChoice, named?: Provider): Site[] {
  const { host } = context;
  return (named ? [named] : PROVIDERS).flatMap((provider) => {
    const folders = foldersOf(provider, host, scope).filter((folder) => named || !folder.borrowed);
    const bundle = scope === 'user' ? undefined : bundleFolder(provider, host.cwd, 'project');
    return [{ provider, folders }, ...(bundle ? [{ provider, folders: [bundle] }] : [])];
  });
}

/** Finds the sites that may read files in a directory, giving the same object for the same site. */
export function siteFinder(
  context: ScanContext,
  scope: ScopeChoice,
  named?: Provider,
): (directory: string) => Site[] {
  const sites = new Map<string, Site>();
  const byDirectory = new Map<string, Site[]>();
  const shared = (provider: Provider, key: string, find: () => Folder[]): Site => {
    const site = sites.get(`${provider.id} ${key}`) ?? {
      provider,
      folders: find().filter((folder) => provider === named || !folder.borrowed),
    };
    sites.set(`${provider.id} ${key}`, site);
    return site;
  };
  const sitesOf = (provider: Provider, directory: string): Site[] => {
    const { host, confineTo } = context;
    const above = ancestry(directory);
    const own = foldersOf(provider, host, 'user').filter((folder) => !folder.borrowed);
    if (own.some(({ path }) => isInside(path, directory) || dirname(path) === directory)) {
      return [shared(provider, '', () => foldersOf(provider, host, scope === 'all' ? 'all' : 'user'))];
    }
    const homes = provider.layout.folders.flatMap((folder) =>
      folder.scope === 'project' && (provider === named || !folder.borrowed) ? dirname(folder.path) : [],
    );
    const projects = above
      .filter((path) => homes.includes(basename(path)))
      .slice(0, 1)
      .map((path) => dirname(path));
    const bundles = above
      .filter((path) => basename(path) === 'agents')
      .flatMap((path) => bundleFolder(provider, dirname(path), 'project', confineTo) ?? []);
    return [
      ...projects.map((project) =>
        shared(provider, project, () =>
          foldersOf(provider, host, scope === 'all' ? 'all' : 'project', project),
        ),
      ),
      ...bundles.slice(0, 1).map((bundle) => shared(provider, bundle.path, () => [bundle])),
    ];
  };
  return (directory) => {
    const found = byDirectory.get(directory) ?? PROVIDERS.flatMap((provider) => sitesOf(provider, directory));
    byDirectory.set(directory, found);
    return found;
  };
}
