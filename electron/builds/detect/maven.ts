import { build, type Ecosystem } from './findings.ts';
import { wrapperScript } from './wrapper-script.ts';

export const maven: Ecosystem = {
  name: 'maven',
  files: /^(pom\.xml|mvnw(\.cmd)?)$/,
  async detect(folder) {
    if (!folder.has('pom.xml')) return undefined;
    const mvn = `${(await wrapperScript(folder, 'mvnw')) ?? 'mvn'} --batch-mode`;
    return {
      builds: [
        build(folder, 'build', `${mvn} test-compile`),
        build(folder, 'test', `${mvn} --fail-at-end test`, { needs: ['build'] }),
      ],
    };
  },
};
