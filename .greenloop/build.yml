# yaml-language-server: $schema=../docs/build.schema.json
builds:
  types:
    command: npm run typecheck
    watch: ["**/*.{ts,tsx}", "build/*.js", "**/tsconfig*.json"]
  lint:
    command: npm run lint
    fix: npm run format
    needs: types
  # The tables of pure decisions, which take seconds.
  decisions:
    command: npm run test:unit -- electron/autofix electron/builds/graph
    needs: types
    watch: [electron/autofix, electron/builds, shared]
  test:
    command: npm test
    manual: true
    timeout: 20m
scripts:
  bench: npm run bench
