import type { Edit } from '../../model/finding.js';
import { codeFences } from '../../syntax/markdown.js';

/** The only names that Gemini CLI fills in. Any other `${word}` stops the agent, and there is no escape. */
export const INPUTS = ['query', 'cliVersion', 'activeModel', 'today'];
export const EXTENSION_INPUTS = [...INPUTS, 'extensionPath', 'workspacePath', 'pathSeparator'];

export interface Placeholder {
  name: string;
  offset: number;
}

export function findPlaceholders(prompt: string, except: readonly string[]): Placeholder[] {
  return Array.from(prompt.matchAll(/\$\{(\w+)\}/g), ({ 1: name = '', index }) => ({
    name,
    offset: index,
  })).filter(({ name }) => !except.includes(name));
}

const SHELL = /^(?:sh|bash|zsh|ksh|shell|shellscript|console|dockerfile|docker|ya?ml|env|dotenv|nginx)$/;
const NEUTRAL = /^(?:|text|txt|plain|plaintext|md|markdown)$/;

/** Edits that respell each placeholder so that it means the same in the language of its code fence. */
export function respellPlaceholders(prompt: string, placeholders: readonly Placeholder[]): Edit[] {
  const fences = placeholders.length > 0 ? codeFences(prompt) : [];
  let next = 0;
  return placeholders.map(({ name, offset }) => {
    while ((fences[next]?.end ?? Infinity) <= offset) next++;
    const fence = fences[next];
    const end = offset + name.length + 3;
    const language = fence && fence.start <= offset ? fence.language : '';
    return { start: offset, end, text: respell(name, language, prompt.charAt(end)) };
  });
}

function respell(name: string, language: string, following: string): string {
  // Outside code, a name in capitals is an environment variable.
  const isShell = SHELL.test(language) || (NEUTRAL.test(language) && name === name.toUpperCase());
  if (isShell) return /[\w[]/.test(following) || /^\d./.test(name) ? `\${${name}:-}` : `$${name}`;
  if (/^make(?:file)?$/.test(language)) return `$(${name})`;
  if (/^(?:powershell|pwsh|ps1)$/.test(language)) return `$($${name})`;
  return language === 'php' ? `{$${name}}` : `\${ ${name} }`;
}
