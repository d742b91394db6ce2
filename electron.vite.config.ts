import path from 'node:path';
import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import manifest from './package.json' with { type: 'json' };

const source = (file: string): string => path.join(import.meta.dirname, file);

export default defineConfig({
  main: {
    build: {
      target: 'node24',
      // Every fix loads these, and Node takes far longer over their hundreds of small files than over a few large ones.
      externalizeDeps: {
        exclude: ['zod', 'yaml', ...Object.keys(manifest.dependencies).filter((name) => name.startsWith('@ai-sdk/'))],
      },
      rolldownOptions: {
        input: {
          index: source('electron/main.ts'),
          cli: source('electron/cli.ts'),
          'checkpoint-worker': source('electron/checkpoints/worker.ts'),
          'parser-worker': source('electron/diagnostics/parser-worker.ts'),
          'cheat-worker': source('electron/cheats/worker.ts'),
          'tool-worker': source('electron/tools/worker.ts'),
        },
        output: {
          // One flat folder, so that any chunk finds the workers beside itself.
          entryFileNames: '[name].js',
          chunkFileNames: '[name]-[hash].js',
          // Electron's `fs` shows any .asar file as a folder, also in the user's project. Each thread has this switch.
          intro: ({ isEntry }) => (isEntry ? 'process.noAsar = true;' : ''),
        },
      },
    },
  },
  preload: {
    // A sandboxed preload is one CommonJS file that can load nothing but `electron`.
    build: {
      target: 'node24',
      externalizeDeps: false,
      rolldownOptions: {
        input: { index: source('electron/preload.ts') },
        output: { format: 'cjs', entryFileNames: '[name].cjs' },
      },
    },
  },
  renderer: {
    root: source('renderer'),
    plugins: [react(), tailwindcss()],
    worker: { format: 'es' },
    build: {
      // `serve` shows the same files in whichever browser the user has.
      target: 'es2023',
      minify: true,
      // The content security policy allows no `data:` fonts.
      assetsInlineLimit: 0,
      // Monaco is large, and loads on first use.
      chunkSizeWarningLimit: 6000,
      rolldownOptions: { input: source('renderer/index.html') },
    },
  },
});
