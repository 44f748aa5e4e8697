import type { BackgroundWriter } from '../plan/background-writer.js';
import type { Destination } from '../plan/destination.js';
import { isVacant, type ObservationContext } from '../plan/observe.js';
import { asListed, failureToChange, type Outcome } from '../plan/outcome.js';
import type { Failure, NewFile } from '../plan/writer-thread.js';
import type { Conversion } from './conversion.js';
import type { SettledArtefacts } from './settled-artefacts.js';
import type { ConversionTask } from './task.js';

interface Run {
  background: BackgroundWriter;
  context: ObservationContext;
  settled: SettledArtefacts;
}

/**
 * Hands all of one agent's files to the second thread, or returns undefined and hands over none. Only new files that no
 * other agent counts on can wait. They need no plan, and no later plan depends on how they turn out.
 */
export function createInBackground(
  { target: { id: provider }, fileName }: ConversionTask,
  { content, artefacts }: Pick<Conversion, 'content' | 'artefacts'>,
  { background, context, settled }: Run,
  onFailure: (outcome: Outcome) => void,
): Outcome | undefined {
  const { destination } = context.actual;
  const files: NewFile[] = [];
  const shown: string[] = [];
  for (const artefact of artefacts) {
    if (artefact.kind === 'file' && artefact.isForOneAgent) {
      const slot = { provider, place: artefact.location, name: artefact.name };
      if (!isVacant(slot, context)) return undefined;
      const path = destination.pathOf(slot);
      files.push({ path, content: artefact.content, executable: artefact.executable, isSupport: true });
      shown.push(destination.show(path));
    } else {
      const step = settled.stepFor(artefact);
      if (!step) return undefined;
      shown.push(destination.showSlot(step.record));
    }
  }
  const slot = { provider, place: 'agents', name: fileName };
  if (!isVacant(slot, context)) return undefined;
  // The agent comes last, so that it never runs without its limits.
  files.push({ path: destination.pathOf(slot), content, executable: undefined, isSupport: false });
  background.add(files, reporterOf(destination, onFailure));
  return shown.length > 0 ? { status: 'written', artefacts: asListed(shown) } : { status: 'written' };
}

/** Made out here, so that it does not keep an agent's text in memory. */
function reporterOf(
  destination: Destination,
  report: (outcome: Outcome) => void,
): (failure: Failure) => void {
  return ({ path, reason }) => report(failureToChange(destination.show(path), reason));
}
