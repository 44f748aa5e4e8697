import { defineConfig } from 'vitest/config';

const project = (name: string, testTimeout: number) => ({
  test: { name, include: [`test/${name}/**/*.test.ts`], testTimeout, hookTimeout: testTimeout },
});

export default defineConfig({
  test: {
    globalSetup: 'test/support/build.ts',
    projects: [project('unit', 60_000), project('real', 240_000), project('package', 600_000)],
  },
});
