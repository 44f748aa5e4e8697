import type { Scope } from '../model/options.js';
import type { Host, Search } from './layout.js';
import type { Declaration, Definition, ReadContext } from './provider.js';
import type { Findings } from './shared/findings.js';

/** How a program parses a settings file or a manifest. */
export interface DataFormat {
  /** `jsonc` allows comments. */
  syntax: 'json' | 'jsonc' | 'jsonc-trailing-commas' | 'toml';
  /** A byte order mark is a syntax error to the program. */
  rejectsBom?: true;
  /** The program refuses bytes that are not UTF-8, where others replace them. */
  requiresUtf8?: true;
  /** An empty file counts as one without settings, and not as a syntax error. */
  allowsEmpty?: true;
}

export interface LayerFormat extends DataFormat {
  /** What the program does about a file that it cannot parse. `unreported` is for a file that is mostly not about agents. */
  whenBroken: 'stops-program' | 'ignores-file' | 'unreported';
  /** The path names a folder, and each file in it with this extension is read. */
  folderOf?: string;
  /** For the provider's own use, to tell one sort of file from another, such as `policy`. */
  kind?: string;
  /** It is one person's and stays out of version control, so what `install` writes must not depend on it. */
  personal?: true;
}

export type SettingsLayer = LayerFormat &
  (
    | {
        scope: 'project';
        /** From a searched folder, highest precedence first. */
        paths: readonly string[];
        /** Default: the working folder alone. */
        search?: Search;
      }
    | { scope: 'user'; path(host: Host): string | undefined }
  );

/** A settings file that exists, as its program parsed it. */
export interface SettingsFile {
  path: string;
  /** The path as messages show it. */
  label: string;
  scope: Scope;
  /** The searched folder that it was found from. Undefined for the user's. */
  project?: string;
  layer: LayerFormat;
  /** It is a link in a folder of settings, where the program takes only plain files. */
  isSkipped?: boolean;
  /** Undefined if the file is broken. */
  data: unknown;
  /** The absolute paths of its `editorFolders`. */
  editorFolders?: string[];
  /** Where `data` now holds the text of a file outside the project. `read` sets it. */
  outsideFiles?: { keyPath: readonly string[]; path: string }[];
}

export interface Settings {
  /** Highest precedence first. */
  layers: readonly SettingsLayer[];
  /** Checks one file that parses, and returns what it defines. Key paths serve as places for findings. */
  read?(file: SettingsFile, findings: Findings, context: SettingsContext): SettingsContent;
  /**
   * Applies the settings to an agent that would load without them, by changing the definition and adding findings to
   * the agent's own file. `granted` is what `list` shows, and `agent` is what a conversion carries.
   */
  apply(definition: Definition, findings: Findings, session: Session): void;
}

export interface SettingsContext extends ReadContext {
  /** A file that the settings name, from their own folder or `~/`. Undefined if it cannot be read. */
  readText(path: string): string | undefined;
  /** Whether such a path leads out of the project, or for the user's settings, out of their folder. */
  leadsOutside(path: string): boolean;
}

/** Where an agent is defined. */
export interface Origin {
  path: string;
  scope: Scope;
  project?: string;
}

export interface SettingsContent {
  /**
   * Agents that are defined here. They outrank the agents folder beside the file. Where the layout `merges`, an agent
   * belongs to its own file if it has one, and `apply` does the merging.
   */
  definitions?: Definition[];
  declarations?: Declaration[];
  /** More agents folders, which only the provider's editor extension reads. Paths start as those of `includes` do. */
  editorFolders?: string[];
  /** More files or folders that this one names. A relative path starts at the project, or else beside this file. */
  includes?: { path: string; layer: LayerFormat }[];
}

export interface Session {
  /** The files that parse, highest precedence first. */
  settings: readonly SettingsFile[];
  /** The file that defines the agent, which may be one of `settings`. */
  file: Origin;
  /** Where the layout `merges`: the agents of this name in agent files of lower precedence, highest first. */
  namesakes: readonly { file: Origin; definition: Definition }[];
  /** Undefined for an agent that belongs to no one project. */
  inGitRepository: boolean | undefined;
}
