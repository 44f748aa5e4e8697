import type { Scope } from '../model/options.js';
import type { Fields } from '../model/values.js';
import type { FileRules, Host } from './layout.js';
import type { DataFormat, LayerFormat, SettingsFile } from './settings.js';
import type { Findings } from './shared/findings.js';

/** A manifest or marketplace file, from the root of the plugin or marketplace. */
export interface ManifestPath {
  path: string;
  /** It is another provider's, and this one reads it too. */
  borrowed?: true;
  /** Unrelated software uses the name too, so it counts only beside agents. */
  generic?: true;
}

/** How a program finds the agents of its plugins, which some call extensions. */
export interface Plugins {
  format: DataFormat;
  /** Otherwise a manifest that does not parse keeps the plugin from loading. */
  ignoresBrokenManifest?: true;
  /** The program takes the first that exists. */
  manifests: readonly ManifestPath[];
  /** Paths that show a folder to be a plugin even though it has no manifest. */
  markers?: readonly string[];
  /**
   * Like `markers`, but they count only below a folder named `plugins`, since ordinary collections have these paths too.
   */
  weakMarkers?: readonly string[];
  marketplace?: {
    files: readonly ManifestPath[];
    list(data: unknown): MarketplaceEntry[];
    /** Reports what is wrong with a marketplace file that parses. */
    check?(data: unknown, findings: Findings): void;
  };
  /** The agents folder of a plugin whose manifest names no other. */
  folder: string;
  /** Where they differ from the layout's. */
  files?: Partial<FileRules>;
  /**
   * The files and folders that the program takes agents from, relative to the plugin's root.
   * A finding with the effect `skips` on the manifest means that the plugin does not load.
   */
  agentPaths(plugin: PluginData, findings: Findings): string[];
  /** Files and folders, from a plugin's root, that act as settings of the lowest precedence while it is enabled. */
  settings?: readonly { path: string; layer: LayerFormat }[];
  installed?(question: InstalledPluginsContext): InstalledPlugin[];
  /** A folder from which the program loads each plugin that is put there, with no other step. */
  dropIn?(host: Host): string;
  /** The program installs a plugin that holds agents, but does not offer those agents. */
  offersNoAgents?: true;
  /** How `pack` writes such a plugin. */
  packaging?: Packaging;
}

/** The program's part of a repository that `pack` writes. */
export interface Packaging {
  /** The plugin's folder, from the repository's root. */
  root: string;
  manifests(name: string): Manifest[];
  /** By the name of an artefact's location, its folder in the plugin. */
  locations: Readonly<Record<string, string>>;
  /** The program puts the plugin's name and a colon before each agent's. */
  prefixesNames?: true;
  /** `folder` is quoted for a shell. */
  installCommand(name: string, folder: string): string;
}

/** What every program accepts. It also goes into a hook's command line. */
export const PACKED_PLUGIN_NAME = /^(?=.{1,64}$)[a-z\d]+(?:-[a-z\d]+)*$/;

export interface Manifest {
  /** From the repository's root. */
  path: string;
  /** What it must hold for the install command to work. */
  required: Fields;
  /** What we put beside that, for the author to change. */
  defaults?: Fields;
}

export interface PluginData {
  /** Undefined if the plugin has none. */
  manifest: unknown;
  /** The plugin's entry in a marketplace, if one lists it. */
  entry: unknown;
}

export interface MarketplaceEntry {
  name: string;
  /** The plugin's folder, from the marketplace's root. Plugins that lie elsewhere are left out. */
  source: string;
  data: unknown;
}

export interface InstalledPluginsContext {
  host: Host;
  gitRoot: string | undefined;
  /** Highest precedence first. */
  settings: readonly SettingsFile[];
  /** Parses a JSON file, by default with comments. Undefined if it is missing, or broken, which is then reported. */
  loadJson(path: string, format?: DataFormat): unknown;
  namesIn(folder: string): string[];
}

export interface InstalledPlugin {
  root: string;
  scope: Scope;
  /** For a plugin whose manifest gives none. */
  name?: string;
  /** Its entry in the marketplace that it came from. */
  entry?: unknown;
  /** The file that turns it off, and the command that turns it on. */
  disabled?: { by: string; enableWith: string };
}
