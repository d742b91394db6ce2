import * as fc from 'fast-check';
import { afterAll } from 'vitest';
import { scrubbedEnvironment } from './environment.ts';
import { createTemporaryFolder, removeFolder } from './folders.ts';

const home = createTemporaryFolder();
const environment = scrubbedEnvironment(home);
for (const name of Object.keys(process.env)) {
  if (!/^(VITEST|NODE_ENV$|GREENLOOP_REQUIRE_TOOLCHAINS$)/.test(name)) delete process.env[name];
}
Object.assign(process.env, environment);
afterAll(() => removeFolder(home));

fc.configureGlobal({ seed: 20_261_225 });
