import { dirname } from 'node:path';
import type { Relinted } from '../lint/watched-lint.js';
import type { Finding } from '../model/finding.js';
import type { Host } from '../providers/layout.js';
import type { ScanContext } from '../workspace/agent-file.js';
import { disk } from '../workspace/disk.js';
import { readText } from '../workspace/file-system.js';
import { isInside } from '../workspace/paths.js';
import { gitRootOf } from '../workspace/repository.js';
import { Project } from './project.js';

/** The pause in typing after which the findings that span files are worked out again. */
const PAUSE_MS = 250;
const BOM = '\ufeff';

export interface WorkspaceListener {
  /** `findings` is undefined for a file that is not an agent. */
  publish(path: string, findings: Finding[] | undefined): void;
  onError(error: unknown): void;
}

interface OpenFile {
  realPath: string;
  text: string;
  /** Editors hide a byte order mark, but save it again, and some programs trip over it. */
  bomsOnDisk: number;
  /** A summary of all that other files' findings could depend on, as of the last edit. */
  outline?: string;
}

/**
 * Keeps the findings of the open files up to date. An edited agent is linted alone and at once. The rest of its project
 * is judged again after a pause, and only if the edit could matter to it.
 */
export class Workspace {
  private folders: string[] = [];
  private readonly open = new Map<string, OpenFile>();
  private readonly buffers = new Map<string, string>();
  private readonly projects = new Map<string, Project>();
  /** The folder of each open file's project. */
  private readonly roots = new Map<string, string>();
  private readonly stale = new Set<Project>();
  /** Opened or edited files that are not known to be agents. */
  private readonly unclassified = new Set<string>();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly host: Host,
    private readonly listener: WorkspaceListener,
  ) {}

  changeFolders(added: readonly string[], removed: readonly string[]): void {
    this.folders = [...this.folders.filter((folder) => !removed.includes(folder)), ...added];
    this.close();
    for (const path of this.open.keys()) this.unclassified.add(path);
    this.schedule(0);
  }

  setText(path: string, text: string): void {
    const known = this.open.get(path);
    const file = known ?? { realPath: disk.realPath(path), text, bomsOnDisk: bomsIn(readText(disk, path)) };
    this.open.set(path, file);
    file.text = text;
    this.store(file);
    const project = this.projectOf(path);
    const results = project.lint(path);
    const outline = outlineOf(results);
    if (results.length === 0) this.unclassified.add(path);
    else this.listener.publish(path, findingsOf(results));
    const isSettings = results.some(({ file }) => file.isSettings);
    if (results.length > 0 && (!known || isSettings || outline !== file.outline)) this.stale.add(project);
    file.outline = outline;
    this.schedule(known ? PAUSE_MS : 0);
  }

  closeFile(path: string): void {
    const file = this.open.get(path);
    if (!file) return;
    const project = this.projectOf(path);
    const wasEdited = this.buffers.get(file.realPath) !== readText(disk, path);
    this.open.delete(path);
    this.roots.delete(path);
    this.unclassified.delete(path);
    if (![...this.open.values()].some(({ realPath }) => realPath === file.realPath))
      this.buffers.delete(file.realPath);
    if (wasEdited) this.noteEdit(file.realPath);
    this.listener.publish(path, undefined);
    if (![...this.open.keys()].some((other) => this.projectOf(other) === project)) this.drop(project);
    else if (wasEdited) this.markStale(project);
  }

  /** For changes that the client reports. Each project also watches the files that it read. */
  changeFiles(paths: readonly string[]): void {
    for (const project of this.projects.values()) {
      for (const path of paths) project.noteChange(path);
      this.markStale(project);
    }
  }

  /** The file as each program reads it now. Empty if it is not an agent. */
  lint(path: string): { results: Relinted[]; context: ScanContext } {
    if (this.unclassified.has(path)) this.update();
    const project = this.projectOf(path);
    return { results: project.lint(path), context: project.context };
  }

  /**
   * Whether the editor's text starts with a byte order mark. Lint does not count one as a column, but the editor does.
   */
  showsBom(path: string): boolean {
    const file = this.open.get(path);
    return file?.text.startsWith(BOM) === true && !hidesBom(file);
  }

  close(): void {
    clearTimeout(this.timer);
    for (const project of this.projects.values()) project.close();
    this.projects.clear();
    this.roots.clear();
    this.stale.clear();
  }

  /** With no file open, there is no reason to go on watching it. */
  private drop(project: Project): void {
    project.close();
    this.stale.delete(project);
    this.projects.delete(project.context.host.cwd);
    this.listener.publish(project.context.config.path, undefined);
  }

  private markStale(project: Project): void {
    // A steady stream of changes on the disk must not put the refresh off for ever.
    if (this.stale.has(project)) return;
    this.stale.add(project);
    this.schedule(PAUSE_MS);
  }

  private schedule(delay: number): void {
    clearTimeout(this.timer);
    if (this.stale.size + this.unclassified.size > 0) this.timer = setTimeout(() => this.update(), delay);
  }

  private update(): void {
    for (const path of this.unclassified) {
      this.unclassified.delete(path);
      const project = this.projectOf(path);
      this.attempt(() => {
        if (this.stale.has(project) || project.matters(path)) this.stale.add(project);
        else this.listener.publish(path, undefined);
      });
    }
    for (const project of this.stale) {
      this.stale.delete(project);
      this.attempt(() => this.refresh(project));
    }
  }

  private refresh(project: Project): void {
    const files = [...this.open].filter(([path]) => this.projectOf(path) === project);
    for (const [path, file] of files) {
      // It may have been saved in another encoding since it was opened.
      file.bomsOnDisk = bomsIn(readText(disk, path));
      this.store(file);
    }
    project.refresh(files.map(([path]) => path));
    const configPath = project.context.config.path;
    for (const [path, file] of files.filter(([path]) => path !== configPath)) {
      const results = project.lint(path);
      file.outline = outlineOf(results);
      this.listener.publish(path, results.length > 0 ? findingsOf(results) : undefined);
    }
    this.listener.publish(configPath, project.configFindings.length > 0 ? project.configFindings : undefined);
  }

  private store(file: OpenFile): void {
    const text = hidesBom(file) ? BOM + file.text : file.text;
    if (text === this.buffers.get(file.realPath)) return;
    this.buffers.set(file.realPath, text);
    this.noteEdit(file.realPath);
  }

  private noteEdit(path: string): void {
    for (const project of this.projects.values()) project.noteEdit(path);
  }

  private attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.listener.onError(error);
    }
  }

  private projectOf(path: string): Project {
    const root = this.roots.get(path) ?? this.findRoot(path);
    this.roots.set(path, root);
    return this.projectAt(root);
  }

  /** The innermost workspace folder around the file, or one whose programs reach up to it, or else its repository. */
  private findRoot(path: string): string {
    const [innermost] = this.folders
      .filter((folder) => isInside(folder, path))
      .sort((a, b) => b.length - a.length);
    return (
      innermost ??
      this.folders.find((folder) => this.projectAt(folder).reaches(path)) ??
      gitRootOf(disk, dirname(path)) ??
      dirname(path)
    );
  }

  private projectAt(cwd: string): Project {
    const project: Project =
      this.projects.get(cwd) ??
      new Project({ ...this.host, cwd }, this.buffers, {
        onChange: () => this.markStale(project),
        onLimit: this.listener.onError,
      });
    this.projects.set(cwd, project);
    return project;
  }
}

function bomsIn(text = ''): number {
  return /^\ufeff*/.exec(text)?.[0].length ?? 0;
}

function hidesBom({ text, bomsOnDisk }: OpenFile): boolean {
  return bomsOnDisk > bomsIn(text);
}

function findingsOf(results: readonly Relinted[]): Finding[] {
  return results.flatMap(({ report }) => report.findings);
}

/** Everything but the prompts. */
function outlineOf(results: readonly Relinted[]): string {
  const outlines = results.map(({ file, report }) => [
    report.verdict,
    file.findings.withEffect('halts')?.line,
    file.definitions.map(({ listedAs, agent, granted, userOnly }) => [
      listedAs,
      agent.description,
      granted,
      userOnly,
    ]),
  ]);
  return JSON.stringify(outlines);
}
