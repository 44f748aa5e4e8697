import { isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';
import { RULE_DOCS } from '../lint/docs/index.js';
import type { LintReport } from '../model/reports.js';
import { RULE_IDS, RULES } from '../model/rules.js';
import { VERSION } from '../model/version.js';

const LEVELS = { error: 'error', warning: 'warning', info: 'note' } as const;

function toUri(path: string): string {
  return isAbsolute(path) ? pathToFileURL(path).href : path.split('/').map(encodeURIComponent).join('/');
}

/** In a SARIF message, `{0}` is a placeholder and `[text](target)` is a link. */
function plainText(message: string): string {
  return message.replace(/[{}]/g, '$&$&').replace(/\[([^[\]]*)\](?=\()/g, '\\[$1\\]');
}

/** A SARIF 2.1.0 log. */
export function sarifLog({ files }: LintReport): object {
  const used = new Set(files.flatMap(({ findings }) => findings.map(({ rule }) => rule)));
  const ids = RULE_IDS.filter((id) => used.has(id));
  const rules = ids.map((id) => ({
    id,
    shortDescription: { text: RULE_DOCS[id].summary },
    fullDescription: { text: RULE_DOCS[id].consequence },
    defaultConfiguration: { level: LEVELS[RULES[id][0]] },
  }));
  const results = files.flatMap(({ path, findings }) =>
    findings.map(({ rule, severity, message, line, column }) => ({
      ruleId: rule,
      ruleIndex: (ids as string[]).indexOf(rule),
      level: LEVELS[severity],
      message: { text: plainText(message) },
      locations: [
        {
          physicalLocation: {
            artifactLocation: { uri: toUri(path) },
            region: { startLine: line, startColumn: column },
          },
        },
      ],
    })),
  );
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'subport', version: VERSION, rules } },
        columnKind: 'utf16CodeUnits',
        results,
      },
    ],
  };
}
