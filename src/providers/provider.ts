import type { ZodMiniType } from 'zod/mini';
import type { Access } from '../model/access.js';
import type { Agent, Tier } from '../model/agent.js';
import type { Artefact } from '../model/artefact.js';
import type { FieldChange } from '../model/change-kinds.js';
import type { DeclaredRestriction } from '../model/restriction.js';
import type { Power, Tool } from '../model/tool.js';
import type { Fields } from '../model/values.js';
import type { KeyPath } from '../syntax/positions.js';
import type { Dependencies } from './dependencies.js';
import type { Guard } from './guard.js';
import type { Host, Layout } from './layout.js';
import type { Plugins } from './plugins.js';
import type { Probe } from './probe.js';
import type { DataFormat, Settings, SettingsFile } from './settings.js';
import type { Findings } from './shared/findings.js';

/** Everything that subport knows about one program. Providers declare; they never touch the disk. */
export interface Provider {
  id: string;
  title: string;
  /** For a program whose behaviour we could not verify: a title that says so in each finding. */
  titleInFindings?: string;
  /** What our knowledge of the program rests on. */
  basis: string;
  format: Format;
  layout: Layout;
  schema(): ZodMiniType;
  tools: Vocabulary;
  models: { tiers?: Record<Tier, string>; owns?: RegExp };
  /** How strongly a file of unknown origin suggests this provider. Zero is not at all. */
  recognise(sample: Sample): number;
  /** Returns the agents that the file declares and records its faults. Never throws on bad input. */
  read(source: Source, findings: Findings, context: ReadContext): Definition[];
  /** `settings` gives those of the place that the file is for, where they are known. */
  write(agent: Agent, settings?: () => readonly SettingsFile[]): WrittenAgent;
  /** Marks a native field that only repeats what the neutral fields say. */
  classify?(key: string, value: unknown): 'redundant' | undefined;
  /** The limits in an agent's native fields that its access cannot express. The fields may be invalid. */
  restrictions?(fields: Fields): DeclaredRestriction[];
  /** By neutral field, the native keys that set it. An override must remove them, or they would win. */
  nativeKeys?: Partial<Record<'prompt' | 'effort' | 'maxTurns', readonly string[]>>;
  /**
   * What else an agent from git needs consent for, each worded to follow "It would". Unlike `disclosures`, these leave
   * a read-only agent read-only.
   */
  privileges?(definition: Definition): string[];
  /** Its files can deny a tool for some commands or paths, and leave it for the rest. */
  deniesPatterns?: true;
  /** The nearest name that the program accepts. */
  adaptName?(name: string): string;
  /** Scores, as `recognise` does, the signs of another provider's format that are valid in this one too. */
  recogniseShared?(sample: Sample): number;
  /** For each role of `subport new`: native fields that enforce more of the role, and their drawback. */
  roleTemplates?: Partial<Record<string, { fields: Fields }>>;
  settings?: Settings;
  plugins?: Plugins;
  dependencies?: Dependencies;
  /** A step that the user must still take before the program offers a project agent. */
  pendingApproval?(question: ApprovalContext): PendingApproval | undefined;
  /** How `--enforce` makes the limits hold that the program would drop. */
  guard?: Guard;
  probe?: Probe;
  /** What an editor completes, where the schema, `tools` and `models` do not say it all. */
  suggestions?(): Suggestions;
}

export interface Suggestions {
  /** The top-level keys that hold a list of tools, a map by tool, and a list of MCP servers. */
  toolLists?: readonly string[];
  toolMaps?: readonly string[];
  serverLists?: readonly string[];
  tools?: readonly string[];
  models?: readonly string[];
}

/** The shape of the program's agent files: how to tell them from other files, and which top-level keys hold what. */
export interface Format {
  syntax: 'frontmatter' | 'toml' | 'json';
  /** Top-level keys, besides `name` and `description`, that suggest an agent. */
  agentKeys: readonly string[];
  /** The key that holds the prompt, where the syntax has no body. */
  promptKey?: string;
  hooksKey?: string;
  serversKey?: string;
  skillsKey?: string;
  /** The keys, besides `tools`, that decide the agent's powers. */
  powerKeys?: readonly string[];
  /** The keys, besides `serversKey`, that can let it act without a confirmation. */
  approvalKeys?: readonly string[];
}

export interface Vocabulary {
  nameOf(tool: Tool): string | undefined;
  /** What a name stands for. Empty if it has no meaning outside this provider, or none at all. */
  meaningOf(name: string): Tool[];
}

export interface Sample {
  fileName: string;
  /** Undefined if no keys were found in any syntax. */
  syntax?: Format['syntax'];
  /** The unparsed value of each top-level key. */
  values: ReadonlyMap<string, string>;
}

export interface Source {
  text: string;
  /** The path below the agents folder, with `/` between its parts. */
  relative: string;
  /** Whether decoding had to replace bytes that are not UTF-8. */
  lossy?: boolean;
  /** The name of the plugin or extension that the file belongs to. */
  plugin?: string;
  /** The `kind` that the layout gives to the file's folder. */
  folderKind?: string;
  declaration?: Declaration;
}

/** An agent that a settings file declares, with the rest of its definition in `file`. */
export interface Declaration {
  name: string;
  description: string | undefined;
  file?: string;
  /** Where the settings give `file`. */
  keyPath?: KeyPath;
}

export interface ReadContext {
  /** The other providers, to recognise their tool and model names. */
  peers: readonly Provider[];
  knownTools: readonly string[];
  knownModels: readonly string[];
  /** The agent of this name in a folder of lower precedence. */
  outranked?(name: string): Agent | undefined;
}

/** One agent as its program sees it. */
export interface Definition {
  agent: Agent;
  listedAs: string;
  /** Its key path, if a settings file defines it. */
  keyPath?: KeyPath;
  /** The prompt that the program sends. */
  prompt: string;
  /** The access that the program enforces, which can exceed what `agent` declares. */
  granted: Access;
  /** The powers that the file lets run without a confirmation, or past a denial, that would otherwise apply. */
  approves?: Power[];
  /** The same for the project's shared settings. It is separate because a conversion does not carry it. */
  approvedBySettings?: Power[];
  /** The tool names that the model is offered in a default session, MCP tools aside. */
  offered?: string[];
  /** The model in the request. Undefined means the session's. */
  model?: string;
  /** The file was written with a guard. `granted` does not count it, since it may be missing or unapproved. */
  guarded?: boolean;
  /** The model cannot delegate to it. */
  userOnly?: boolean;
  /** The commands that running the agent would start. */
  commands: string[];
  /** How it reaches or hands over the user's data with no command, each worded to follow "It would". */
  disclosures?: string[];
  /** The files outside the project whose text its fields now hold, as the settings spell them. */
  outsideFiles?: { field: string; path: string }[];
}

export interface WrittenAgent {
  text: string;
  /** What must be written beside the agent's file. */
  artefacts?: Artefact[];
  /** Tools that the program has and that had to be left out. The reason is worded to precede "so",
   * or is a sentence where the agent keeps a part of them. */
  withheld?: { tools: Tool[]; reason: string; isPartial?: true };
  /** Only what reading the text back cannot show. */
  changes?: FieldChange[];
}

/** Where the user's trust and approvals for a project can be looked up. */
export interface UserSetup {
  host: Host;
  project: string;
  gitRoot: string | undefined;
  /** The checkout that `gitRoot` was added from, if it is a linked worktree. */
  mainCheckout: string | undefined;
  /** Parses a file of the user's. A missing one counts as empty. */
  load(path: string, parse: (text: string) => unknown): unknown;
  /** What to tell the user in place of asking for trust, if the file that records it is there and cannot be read. */
  repairStep(path: string, syntax: DataFormat['syntax']): string | undefined;
}

export interface ApprovalContext extends UserSetup {
  text: string;
  definition: Definition;
}

export interface PendingApproval {
  state: 'untrusted folder' | 'not acknowledged';
  step: string;
}
