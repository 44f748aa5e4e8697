import type { Finding } from '../model/finding.js';
import { detachedCopy } from '../model/values.js';
import type { Definition, Provider } from '../providers/provider.js';
import { loadedBy, readSource } from '../providers/read.js';
import { knownTo } from '../workspace/config.js';
import { fileNameIn } from './naming.js';
import type { ConversionPolicy } from './policy.js';
import { failure, type Refusal, refusalFor } from './refusal.js';

export interface ReadBack extends Definition {
  findings: Finding[];
}

/** The agent that a target would find in this text. */
export function readBack(
  text: string,
  name: string,
  target: Provider,
  { config, plugin }: Pick<ConversionPolicy, 'config' | 'plugin'>,
): ReadBack | Refusal {
  const { knownTools, knownModels } = knownTo(target, config);
  const options = { knownTools, knownModels, withoutPositions: true, withoutExcerpts: true };
  const reading = readSource(target, { text, relative: fileNameIn(target, name), plugin }, options);
  const definition = loadedBy(reading)[0];
  const fault = reading.findings.withEffect('halts', 'skips', 'fails', 'ignores-restriction');
  if (fault) return detachedCopy(refusalFor(fault, 'The converted file would not work'));
  if (definition) return Object.assign(definition, { findings: reading.findings.list });
  return failure(`${target.title} would find no agent in the converted file.`);
}
