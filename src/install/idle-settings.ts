import { unique } from '../model/values.js';
import { code } from '../model/words.js';
import { matcher } from '../syntax/glob.js';
import type { Config } from '../workspace/config.js';
import type { Preparation } from './prepare.js';

/** Notes on what the config asks for to no effect, as after a typo or a rename in the source. */
export function idleSettings({ sources, wishes }: Preparation, { agents = {} }: Config): string[] {
  if (sources.some(({ problem }) => problem !== undefined)) return [];
  const unmatched = sources.flatMap(({ id, config: { only = [], exclude } }) =>
    only
      .filter((pattern) => !matcher(exclude)(pattern))
      .filter((pattern) => {
        const matches = matcher([pattern]);
        return !wishes.some(({ agent, source }) => source.id === id && matches(agent));
      })
      .map((pattern) => `subport.yaml picks ${code(pattern)} from ${id}, which has no such agent.`),
  );
  const overrides = Object.keys(agents).flatMap((name) => {
    const own = wishes.filter(({ agent }) => agent === name);
    if (own.length === 0)
      return `subport.yaml overrides ${code(name)}, and no agent of that name is installed.`;
    return own
      .filter(({ outcome }) => outcome.status === 'in-place')
      .map(
        ({ target }) =>
          `The override for ${code(name)} does not apply in ${target.title}, which reads the source itself.`,
      );
  });
  return unique([...unmatched, ...overrides]);
}
