import { build, type Ecosystem } from './findings.ts';
import { wrapperScript } from './wrapper-script.ts';

export const gradle: Ecosystem = {
  name: 'gradle',
  files: /^((build|settings)\.gradle(\.kts)?|gradlew(\.bat)?)$/,
  async detect(folder) {
    if (!folder.has('build.gradle', 'build.gradle.kts', 'settings.gradle', 'settings.gradle.kts')) return undefined;
    const command = `${(await wrapperScript(folder, 'gradlew')) ?? 'gradle'} --console=plain --continue`;
    // These two tasks exist with every language's plugin; `classes` and `test` do not.
    return {
      builds: [
        build(folder, 'build', `${command} assemble`),
        build(folder, 'test', `${command} check`, { needs: ['build'] }),
      ],
    };
  },
};
