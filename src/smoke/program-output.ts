import { stringsIn, valueAt } from '../model/values.js';
import { parseJsonSettings } from '../syntax/json.js';
import type { AgentFile } from '../workspace/agent-file.js';
import type { Exit } from './program.js';

const LONGEST_QUOTE = 400;

function quote(text: string): string {
  const plain = text
    .replace(/\x1b\[[\d;]*m/g, '')
    .replace(/\s+/g, ' ')
    .trim();
  return plain === '' ? '' : `It says: ${plain.slice(0, LONGEST_QUOTE)}`;
}

/** What the program printed about this file, as a JSON event or as text. */
export function complaintAbout({ source }: AgentFile, { stdout, stderr }: Exit): string {
  const mention = `/${source.relative}`;
  const events = stdout.split('\n').filter((line) => line.includes(mention));
  const [event] = stringsIn(events.map((line) => valueAt(parseJsonSettings(line), 'item', 'message')));
  // A message goes on over the following lines, until another names a file.
  const paragraph = stderr.split(/\n(?=\n|.*\.(?:md|toml)\b)/).find((text) => text.includes(mention));
  return quote(event ?? paragraph?.trim().split('\n').slice(0, 2).join(' ') ?? '');
}

export function lastWords({ stdout, stderr }: Exit): string {
  return quote((stderr.trim() || stdout).slice(-LONGEST_QUOTE));
}
