/**
 * Agents stay in memory until a run ends, so letting the young generation grow costs over 100 MB for little speed.
 * `lint` goes without: setting the flag would add noticeably to each commit hook.
 */
export function keepHeapSmall(): void {
  process.getBuiltinModule('node:v8').setFlagsFromString('--semi-space-growth-factor=1');
}
