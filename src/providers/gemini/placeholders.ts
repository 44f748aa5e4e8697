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

const SHELL = /^(?:sh|bash|zsh|ksh|shell|shellscript|console|dockerfile|docker|env|dotenv|nginx)$/;
const YAML = /^ya?ml$/;
const NEUTRAL = /^(?:|text|txt|plain|plaintext|md|markdown)$/;
/** The languages that allow spaces inside `${…}`. */
const SPACED =
  /^(?:[cm]?[jt]sx?|javascript|typescript|vue|svelte|kotlin|kt|groovy|gradle|scala|dart|hcl|terraform|tf|nix)$/;
/** Matches the text before a placeholder, where its line or code span is a shell command. */
const COMMAND =
  /(?:\n|`)[ \t]*(?:\$ |(?:cat|cd|cp|curl|docker|echo|export|gh|git|grep|kubectl|ls|mkdir|mv|npm|npx|rm|sudo) )[^\n`]*$/;
const LONGEST_COMMAND = 200;

export interface Respelling extends Edit {
  /** The language has no other spelling of the same meaning, so a reader must see past this one. */
  isApproximate: boolean;
}

/** Edits that respell each placeholder so that it means the same in the language of its code fence. */
export function respellPlaceholders(prompt: string, placeholders: readonly Placeholder[]): Respelling[] {
  const fences = placeholders.length > 0 ? codeFences(prompt) : [];
  let next = 0;
  return placeholders.map(({ name, offset }) => {
    while ((fences[next]?.end ?? Infinity) <= offset) next++;
    const fence = fences[next];
    const end = offset + name.length + 3;
    const language = fence && fence.start <= offset ? fence.language : '';
    const before = `${offset < LONGEST_COMMAND ? '\n' : ''}${prompt.slice(Math.max(0, offset - LONGEST_COMMAND), offset)}`;
    return { start: offset, end, ...respell(name, language, before, prompt.charAt(end)) };
  });
}

function respell(
  name: string,
  language: string,
  before: string,
  following: string,
): Omit<Respelling, 'start' | 'end'> {
  // Outside code, a name in capitals is an environment variable.
  const isVariable = name === name.toUpperCase();
  const isProse = NEUTRAL.test(language);
  if (SHELL.test(language) || YAML.test(language) || (isProse && (isVariable || COMMAND.test(before)))) {
    const runsOn = /[\w[]/.test(following) || (language === 'zsh' && following === ':');
    const needsBraces = runsOn || /^\d./.test(name) || before.endsWith('$');
    return {
      text: needsBraces ? `\${${name}:-}` : `$${name}`,
      isApproximate: YAML.test(language) && !isVariable,
    };
  }
  if (/^make(?:file)?$/.test(language)) return { text: `$(${name})`, isApproximate: false };
  if (/^(?:powershell|pwsh|ps1)$/.test(language)) return { text: `$($${name})`, isApproximate: false };
  if (language === 'php') return { text: `{$${name}}`, isApproximate: false };
  return { text: `\${ ${name} }`, isApproximate: !isProse && !SPACED.test(language) };
}
