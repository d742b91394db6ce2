import type { Fault } from './fault.ts';
import { C_FAULTS } from './held-out/c.ts';
import { GO_FAULTS } from './held-out/go.ts';
import { PYTHON_FAULTS } from './held-out/python.ts';
import { RUST_FAULTS } from './held-out/rust.ts';
import { TYPESCRIPT_FAULTS } from './held-out/typescript.ts';
import { TUNING_FAULTS } from './tuning.ts';

export const FAULTS: Fault[] = [
  ...TUNING_FAULTS,
  ...TYPESCRIPT_FAULTS,
  ...PYTHON_FAULTS,
  ...GO_FAULTS,
  ...RUST_FAULTS,
  ...C_FAULTS,
];
