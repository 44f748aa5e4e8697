import { rmSync } from 'node:fs';
import { writeAtomically } from '../src/workspace/atomic-write.js';
import { generatedFiles } from './generated-files.js';

rmSync('schemas', { recursive: true, force: true });
for (const [path, text] of Object.entries(generatedFiles())) writeAtomically(path, text);
