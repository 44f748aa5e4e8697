import { stringsIn, valueAt } from '../../model/values.js';
import { code } from '../../model/words.js';
import { parseJsonSettings } from '../../syntax/json.js';
import type { Settings } from '../provider.js';
import { requestedModel } from './models.js';

export const settings: Settings = {
  fileName: 'settings.json',
  read: (findings) => ({ data: parseJsonSettings(findings.text) }),
  review(definition, findings, session) {
    const setting = (...path: string[]): unknown =>
      session.settings.map((data) => valueAt(data, ...path)).find((value) => value !== undefined);
    const path = ['agents', 'overrides', definition.listedAs];
    const override = code(path.join('.'));
    if (setting('experimental', 'enableAgents') === false) {
      findings.skip(
        'disabled',
        0,
        'settings.json turns all agents off',
        'Remove `experimental.enableAgents: false`.',
      );
    } else if (setting(...path, 'enabled') === false) {
      findings.skip(
        'disabled',
        ['name'],
        'settings.json turns this agent off',
        `Remove \`enabled: false\` from ${override}.`,
      );
    } else if (setting(...path, 'tools') !== undefined) {
      const cause = 'an override of `tools` in settings.json makes the agent fail to register';
      findings.skip(
        'rejected-value',
        ['name'],
        cause,
        `Remove \`tools\` from ${override}, and list the tools in this file.`,
      );
    } else if (setting(...path) !== undefined && definition.agent.mcpServers) {
      const message = `Gemini CLI drops \`mcp_servers\`, because settings.json has an entry ${override}.`;
      findings.add(
        'ignored-key',
        ['mcp_servers'],
        message,
        'Remove that entry, and keep its settings in this file.',
      );
    }
    const model = setting(...path, 'modelConfig', 'model');
    if (typeof model === 'string') definition.model = requestedModel(model);
    const excluded = session.settings.flatMap((data) => stringsIn(valueAt(data, 'tools', 'exclude')));
    definition.offered = definition.offered?.filter((name) => !excluded.includes(name));
  },
};
