import type { Definition } from '../provider.js';

export function privileges({ listedAs, agent }: Definition): string[] {
  const replacesMain = listedAs === 'agent' && agent.native.kimi?.override === true;
  return replacesMain ? ["replace Kimi Code's main agent, in every session"] : [];
}
