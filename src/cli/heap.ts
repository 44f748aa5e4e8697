// A run keeps a record of each agent and makes much garbage, so V8 would let the heap grow to several times what is in
// use. Together these settings save over 100 MB on 20,000 agents.

interface HeapSetting {
  /** With fewer files it saves less than it costs. */
  minFiles: number;
  flag: string;
  value: number;
  normal: number;
}

const pending = new Set<HeapSetting>([
  // Node 24 would otherwise let the young generation alone take over 100 MB.
  { minFiles: 500, flag: '--semi-space-growth-factor', value: 1, normal: 2 },
  { minFiles: 2500, flag: '--heap-growing-percent', value: 25, normal: 0 },
  // The lock of 10,000 guarded agents has this many entries.
  { minFiles: 50_000, flag: '--heap-growing-percent', value: 10, normal: 0 },
]);

export function keepHeapSmall(files: number): void {
  for (const setting of pending) {
    if (files < setting.minFiles) continue;
    pending.delete(setting);
    const { setFlagsFromString } = process.getBuiltinModule('node:v8');
    setFlagsFromString(`${setting.flag}=${setting.value}`);
    // The launcher saves compiled code at exit, and V8 would later refuse code that was saved under other flags.
    process.prependOnceListener('exit', () => setFlagsFromString(`${setting.flag}=${setting.normal}`));
  }
}
