import { basename, dirname, join, resolve } from 'node:path';
import { groupBy } from '../../model/values.js';
import type { MarketplaceEntry, Plugins } from '../../providers/plugins.js';
import type { Provider } from '../../providers/provider.js';
import { PROVIDERS } from '../../providers/registry.js';
import { brokenManifest } from '../../providers/rules/invalid-manifest.js';
import { missingPlugin } from '../../providers/rules/unreadable-file.js';
import type { AgentFile, ScanContext } from '../agent-file.js';
import { type FileSystem, fsOf, targetKind } from '../file-system.js';
import { isInside } from '../paths.js';
import { asManifest, placeOfText, readDataFile, reportDataFault } from './data-file.js';
import { firstExisting, openPlugin, type Plugin } from './plugins.js';

export interface Marketplace {
  provider: Provider;
  borrowed: boolean;
  /** The marketplace file, with what is wrong with it. */
  file: AgentFile;
  /** By the plugin's root. */
  entries: Map<string, MarketplaceEntry[]>;
}

/** Finds the plugins whose sources lie in a repository. Each folder is examined once. */
export class PluginFinder {
  private readonly fs: FileSystem;
  private readonly folders = new Map<string, { marketplaces: Marketplace[]; plugins: Plugin[] }>();
  private readonly byRoot = new Map<string, Plugin[]>();

  constructor(private readonly context: ScanContext) {
    this.fs = fsOf(context.host);
  }

  /** The marketplaces and plugins whose root is this folder or one above it in the same repository, nearest first. */
  around(folder: string): { marketplaces: Marketplace[]; plugins: Plugin[] } {
    const known = this.folders.get(folder);
    if (known) return known;
    // The search stops below the home folder, whose plugins belong to the user scope.
    const isTop =
      [folder, this.context.host.home].includes(dirname(folder)) || this.fs.kindAt(join(folder, '.git'));
    const above = isTop ? { marketplaces: [], plugins: [] } : this.around(dirname(folder));
    const { confineTo } = this.context;
    const mayRead = confineTo === undefined || isInside(confineTo, this.fs.realPath(folder));
    const marketplaces = [...(mayRead ? this.marketplacesAt(folder) : []), ...above.marketplaces];
    const found = {
      marketplaces,
      plugins: [...(mayRead ? this.pluginsAt(folder, marketplaces) : []), ...above.plugins],
    };
    this.folders.set(folder, found);
    return found;
  }

  at(root: string): Plugin[] {
    const found = this.byRoot.get(root) ?? this.around(root).plugins.filter((plugin) => plugin.root === root);
    this.byRoot.set(root, found);
    return found;
  }

  listedIn({ provider, entries }: Marketplace): Plugin[] {
    return [...entries.keys()]
      .filter((root) => this.fs.kindAt(root))
      .flatMap((root) => this.at(root))
      .filter((plugin) => plugin.provider === provider);
  }

  private marketplacesAt(root: string): Marketplace[] {
    return PROVIDERS.flatMap((provider) => {
      const { marketplace, format } = provider.plugins ?? {};
      const found = marketplace && firstExisting(this.fs, root, marketplace.files);
      if (!found || !format) return [];
      const path = join(root, found.path);
      const { data, findings, fault } = readDataFile(this.fs, provider, path, format, this.context.confineTo);
      if (fault)
        reportDataFault(
          findings,
          fault,
          brokenManifest({ problem: fault.problem, outcome: 'marketplace-not-added' }),
        );
      else marketplace.check?.(data, findings);
      const rootOf = ({ source }: MarketplaceEntry): string => resolve(root, source);
      const local = marketplace.list(data).filter((entry) => isInside(root, rootOf(entry)));
      for (const { name, source } of local.filter((entry) => !this.fs.kindAt(rootOf(entry)))) {
        if (findings.isFull(missingPlugin.rule)) break;
        findings.report(missingPlugin({ name, path: source }), placeOfText(findings, source));
      }
      const file = asManifest(provider, path, findings);
      return [{ provider, borrowed: found.borrowed ?? false, file, entries: groupBy(local, rootOf) }];
    });
  }

  private pluginsAt(root: string, marketplaces: readonly Marketplace[]): Plugin[] {
    const found = PROVIDERS.flatMap((provider) => {
      const { plugins } = provider;
      return plugins ? this.declaredAt(root, provider, plugins, marketplaces) : [];
    });
    const isClaimed = found.some(({ plugin, isCertain }) => isCertain && !plugin.borrowed);
    if (found.length > 0)
      return found.map(({ plugin, isCertain }) => ({
        ...plugin,
        borrowed: plugin.borrowed || (isClaimed && !isCertain),
      }));
    // A program's own folder, such as `.github`, holds hooks and agents side by side too.
    if (basename(root).startsWith('.')) return [];
    return PROVIDERS.flatMap((provider) => {
      const { plugins } = provider;
      const { markers = [], weakMarkers = [] } = plugins ?? {};
      const counted = basename(dirname(root)) === 'plugins' ? [...markers, ...weakMarkers] : markers;
      const hasMarker = counted.some((marker) => this.fs.kindAt(join(root, marker)));
      return plugins && hasMarker
        ? [openPlugin(provider, plugins, { root, scope: 'project' }, this.context)]
        : [];
    });
  }

  /** One for each marketplace entry that lists the folder, since entries can pick different agents from it. */
  private declaredAt(
    root: string,
    provider: Provider,
    plugins: Plugins,
    marketplaces: readonly Marketplace[],
  ): { plugin: Plugin; isCertain: boolean }[] {
    const manifest = firstExisting(this.fs, root, plugins.manifests);
    const listing = marketplaces.find((one) => one.provider === provider && one.entries.has(root));
    if (!manifest && !listing) return [];
    const isCertain = listing?.borrowed === false || (manifest !== undefined && !manifest.generic);
    const borrowed = listing?.borrowed !== false && (manifest ? manifest.borrowed === true : true);
    return (listing?.entries.get(root) ?? [undefined]).flatMap((entry) => {
      const source = { root, scope: 'project' as const, name: entry?.name, entry: entry?.data };
      const plugin = { ...openPlugin(provider, plugins, source, this.context), borrowed };
      if (listing && entry && !manifest) reportOnEntry(plugin, entry, listing);
      const hasAgents = [...plugin.folders, plugin.unread?.folder].some(
        (folder) => folder && targetKind(this.fs, folder.path) === 'folder',
      );
      return isCertain || hasAgents ? [{ plugin, isCertain }] : [];
    });
  }
}

/** A plugin with no manifest has no file of its own to report on, so its findings go on its marketplace entry. */
function reportOnEntry({ findings }: Plugin, { name }: MarketplaceEntry, { file }: Marketplace): void {
  for (const { problem } of findings.list) file.findings.report(problem, placeOfText(file.findings, name));
}
