import { areDistinct, groupBy } from '../model/values.js';
import { code, listOf } from '../model/words.js';
import { collisionKey, distinctNameIn, fileNameIn, plainNameIn, qualifiedName } from './naming.js';
import { conflict } from './refusal.js';
import { type ConversionTask, type Naming, nameAndFile } from './task.js';

export interface CollisionContext<Task> {
  /** How a message names the task's source. */
  labelOf(task: Task): string;
  /** Whether an earlier install gave this agent that file. */
  isInstalledAs?(task: Task, fileName: string): boolean;
}

/** An agent that is renamed to avoid a collision also gets a distinct name in reports and in the lock. */
type Choice = Naming & { agent?: string };

/** Leaves no two agents with one name or one file in a target. */
export function resolveCollisions<Task extends ConversionTask>(
  tasks: readonly Task[],
  context: CollisionContext<Task>,
): Task[] {
  if (!context.isInstalledAs && areAllDistinct(tasks)) return [...tasks];
  const resolved = new Map<Task, Task>();
  for (const group of groupBy(
    tasks.filter(({ declared }) => declared),
    ({ target }) => target,
  ).values()) {
    const duplicates = refuseDuplicates(group, context);
    const others = group.filter((task) => !duplicates.has(task));
    for (const [task, outcome] of [...duplicates, ...assignNames(others, context)])
      resolved.set(task, outcome);
  }
  return tasks.map((task) => resolved.get(task) ?? task);
}

function areAllDistinct(tasks: readonly ConversionTask[]): boolean {
  const keys = [listedName, ({ name }: Naming) => name, ({ fileName }: Naming) => collisionKey(fileName)];
  return keys.every((keyOf) => areDistinct(tasks.map(keyOf)));
}

function refused<Task extends ConversionTask>(task: Task, message: string): Task {
  return { ...task, declared: undefined, refusal: conflict(message) };
}

function listedName({ declared, agent }: ConversionTask): string {
  return declared?.listedAs ?? agent;
}

/** Of the files that define one name, only the one that their program uses is converted. */
function refuseDuplicates<Task extends ConversionTask>(
  tasks: readonly Task[],
  { labelOf }: CollisionContext<Task>,
): Map<Task, Task> {
  const refusals = new Map<Task, Task>();
  for (const [name, namesakes] of groupBy(tasks, listedName)) {
    if (namesakes.length === 1) continue;
    const winner = usedByProgram(namesakes);
    const firstFew = namesakes.slice(0, 4);
    for (const task of namesakes.filter((namesake) => namesake !== winner)) {
      const message = winner
        ? `${labelOf(winner)} also defines ${code(name)}, and ${winner.file.provider.title} uses that file, so this one is not converted. Rename or remove it.`
        : `As ${code(task.name)} it collides with ${listOf(firstFew.filter((other) => other !== task).map(labelOf))}. Rename one of them.`;
      refusals.set(task, refused(task, message));
    }
  }
  return refusals;
}

/**
 * The file that their program uses. Undefined if no single program reads them all, or if it merges them, since
 * converting one part alone could lose a limit.
 */
function usedByProgram<Task extends ConversionTask>(namesakes: readonly [Task, ...Task[]]): Task | undefined {
  const [{ file: first }] = namesakes;
  const { layout } = first.provider;
  if (layout.merges || namesakes.some(({ file }) => file.provider !== first.provider)) return undefined;
  const unshadowed = namesakes.filter(({ declared }) => declared && !declared.isShadowed);
  if (unshadowed.length === 1) return unshadowed[0];
  if (!first.folder || namesakes.some(({ file }) => file.folder?.path !== first.folder?.path))
    return undefined;
  return namesakes.toSorted((a, b) => layout.precedence(a.file.relative, b.file.relative))[0];
}

/**
 * An installed agent keeps its name, and so does an agent whose name no other wants. The rest get names that are
 * derived from their own, so that the result does not depend on the order of the files.
 */
function assignNames<Task extends ConversionTask>(
  tasks: readonly Task[],
  context: CollisionContext<Task>,
): Map<Task, Task> {
  const assigned = new Map<Task, Task>();
  const owners = new Map<string, Task>();
  const ownerOf = (naming: Naming): Task | undefined =>
    keysOf(naming)
      .map((key) => owners.get(key))
      .find((owner) => owner);
  const claim = (task: Task, naming: Choice | undefined): void => {
    if (!naming || assigned.has(task) || ownerOf(naming)) return;
    for (const key of keysOf(naming)) owners.set(key, task);
    assigned.set(task, naming === task ? task : { ...task, ...naming });
  };

  for (const task of tasks) claim(task, installedNaming(task, context));
  const newcomers = tasks.filter((task) => !assigned.has(task));
  const wanted = groupBy(newcomers.flatMap(keysOf), (key) => key);
  for (const task of newcomers) {
    if (keysOf(task).every((key) => wanted.get(key)?.length === 1) || needsNoRenaming(task))
      claim(task, task);
  }
  for (const task of newcomers.filter((newcomer) => !assigned.has(newcomer))) {
    const naming = distinctNaming(task);
    const owner = ownerOf(naming);
    if (!owner) claim(task, naming);
    else
      assigned.set(
        task,
        refused(
          task,
          `As ${code(naming.name)} it collides with ${context.labelOf(owner)}. Rename one of them.`,
        ),
      );
  }
  return assigned;
}

function keysOf({ name, fileName }: Naming): string[] {
  return [`name ${name}`, `file ${collisionKey(fileName)}`];
}

/** Of `Code Reviewer` and `code-reviewer`, the second needs no change at all. */
function needsNoRenaming(task: ConversionTask): boolean {
  return task.name === listedName(task) && task.fileName === collisionKey(task.fileName);
}

function installedNaming<Task extends ConversionTask>(
  task: Task,
  { isInstalledAs }: CollisionContext<Task>,
): Choice | undefined {
  if (!isInstalledAs || !task.declared) return undefined;
  if (isInstalledAs(task, task.fileName)) return task;
  const agents = [task.declared.name, qualifiedName(task.declared)];
  const plain = nameAndFile(plainNameIn(task.target, task.declared), task.file, task.target);
  return [task, plain, distinctNaming(task)].find(({ fileName }) =>
    agents.some((agent) => isInstalledAs({ ...task, agent }, fileName)),
  );
}

function distinctNaming(task: ConversionTask): Choice {
  const { file, target, declared } = task;
  const agent = declared?.name ?? task.agent;
  const name = distinctNameIn(target, agent, listedName(task));
  // In its own provider the name is already distinct, so only the file needs renaming.
  const keepsName = file.provider === target && agent === listedName(task);
  return {
    name: keepsName ? task.name : name,
    fileName: fileNameIn(target, name),
    agent: qualifiedName({ name: agent, listedAs: listedName(task) }),
  };
}
