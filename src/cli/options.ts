import { Option } from 'commander';

export function commaList(value: string, earlier: readonly string[] = []): string[] {
  return [
    ...earlier,
    ...value
      .split(',')
      .map((item) => item.trim())
      .filter((item) => item !== ''),
  ];
}

export function formatOption(...more: string[]): Option {
  return new Option('--format <format>', 'how to print the report')
    .choices(['text', 'json', ...more])
    .default('text');
}

export function scopeOption(...more: 'all'[]): Option {
  return new Option('--scope <scope>', "the project's folders or the user's")
    .choices(['project', 'user', ...more])
    .default('project');
}

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`;
}
