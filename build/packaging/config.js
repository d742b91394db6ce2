/** @type {import('electron-builder').Configuration} */
export default {
  // The same id as in electron/desktop/notifications.ts, or Windows shows no notification.
  appId: 'dev.greenloop.app',
  directories: { output: 'release', buildResources: 'build/packaging' },
  icon: 'build/icons/app.png',
  files: [
    'out/{main,preload,renderer}/**',
    'build/{greenloop,launch,checkout,processes,runtime,electron}.js',
    'build/icons/**',
  ],
  extraResources: [{ from: 'build/packaging/bin', to: 'bin' }],
  // ripgrep and the terminal's helper are programs, which cannot start from inside an archive.
  asar: false,
  // Every native module comes prebuilt for Node-API, so each system packs its own installer.
  npmRebuild: false,
  // `runAsNode` stays on: the command line and node-pty need it.
  electronFuses: { grantFileProtocolExtraPrivileges: false, resetAdHocDarwinSignature: true },
  // The window's class has to match the name of its .desktop file.
  extraMetadata: { desktopName: 'greenloop-desktop.desktop' },
  publish: null,
  mac: {
    target: 'dmg',
    category: 'public.app-category.developer-tools',
    // So that a folder can be dropped on the Dock icon.
    extendInfo: {
      CFBundleDocumentTypes: [
        { CFBundleTypeRole: 'Editor', LSHandlerRank: 'None', LSItemContentTypes: ['public.folder'] },
      ],
    },
  },
  win: { target: 'nsis' },
  nsis: { include: 'build/packaging/path.nsh' },
  linux: {
    target: ['deb', 'AppImage'],
    category: 'Development',
    maintainer: 'Greenloop maintainers',
    // The deb puts this name on the PATH, and `greenloop` has to be the command line.
    executableName: 'greenloop-desktop',
  },
  deb: { fpm: ['build/packaging/deb-command=/usr/bin/greenloop'] },
};
