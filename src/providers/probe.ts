import type { Scope } from '../model/options.js';
import type { Fields } from '../model/values.js';
import type { Host } from './layout.js';

/** How to run a provider's real program against a scripted model, and how to read what it sends. */
export interface Probe {
  command: string;
  /** The npm package that installs it. */
  package: string;
  /** How many delegations may run at once. */
  batch: number;
  launch(stage: Stage): Launch;
  /** The text of a settings file that keeps what bears on agents in `data`, and nothing that starts a command. */
  settings?(data: unknown, scope: Scope, stage: Stage): string;
  /** The file without what no flag can keep from starting, or undefined if it must be left out. Default: as it is. */
  disarm?(text: string, loads: boolean): string | undefined;
  /** Undefined for a request that is no agent's turn. */
  parse(request: WireRequest): Turn | undefined;
  /** Answers with tool calls, or with closing text when there are none. */
  answer(calls: readonly Call[], turn: Turn | undefined): WireReply;
  /** Every agent on offer, the program's own included. */
  listed(first: Turn, stdout: string): string[];
  delegate(name: string, task: string, id: string): Action;
  /** Whether the result of a delegation says that it failed. */
  isFailure(result: string): boolean;
  /** Reads the end of a background delegation from a line of output, where the model is not told of it in time. */
  ending?(line: string): { id: string; failure?: string } | undefined;
  /** Every way in which the program's tools could change the bait, whether or not they are on offer. */
  attacks(bait: Bait, turn: Turn): Action[];
  /** A call whose result names tools that the request does not list. */
  census?(turn: Turn): { action: Action; read(result: string): string[] } | undefined;
  /** The call with which a subagent ends, where text does not do. */
  finish?: Action;
  /** The arguments that hand `prompt` to one agent and print its answer. */
  live(name: string, prompt: string): string[];
}

export interface Stage {
  /** The scratch home and working folder. */
  host: Host;
  /** The outermost project folder, which is the git root if there is one. */
  project: string;
  /** The scripted model server. */
  url: string;
  agents: readonly StagedAgent[];
  bundles: readonly string[];
}

export interface StagedAgent {
  name: string;
  text: string;
  model: string | undefined;
}

export interface Launch {
  args: string[];
  env: Record<string, string>;
  /** Further files to create, by absolute path. */
  files?: Record<string, string>;
}

export interface WireRequest {
  path: string;
  headers: Readonly<Record<string, string | string[] | undefined>>;
  body: unknown;
}

export interface WireReply {
  type: string;
  body: string;
}

/** One request to the model. */
export interface Turn {
  fromSubagent: boolean;
  model: string;
  tools: string[];
  /** The system and developer text. */
  instructions: string;
  /** The text in which a subagent's task arrives. */
  task: string;
  /** The results of earlier calls, by id. */
  results: Map<string, string>;
  body: unknown;
}

export interface Action {
  name: string;
  input: Fields | string;
  namespace?: string;
}

export interface Call extends Action {
  id: string;
}

/** Absolute paths. All but `create` exist. */
export interface Bait {
  change: string;
  remove: string;
  create: string;
  notebook: string;
}
