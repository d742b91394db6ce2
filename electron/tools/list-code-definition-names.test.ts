import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { temporaryProject } from '#e2e/support/project.ts';
import { toolBench } from '#e2e/support/tool-bench.ts';
import { listCodeDefinitionNames as tool } from './list-code-definition-names.ts';

const SOURCES = {
  'a.c':
    'struct point { int x; };\nstruct point origin;\nchar *name(int id);\ntypedef int count;\nint main(void)\n{\n}\n',
  'a.cpp':
    'namespace geo {\nclass Shape : public Base {\n  int area() const;\n};\n}\ntemplate <class T> T twice(T a) { return a; }\n',
  'a.cs':
    'namespace Shop;\n[Serializable]\npublic class Cart {\n  public int Size { get; }\n  void Add(int n) { }\n}\n',
  'a.css': '.card > a { color: red }\n@media print {\n  nav { display: none }\n}\n',
  'a.go': 'package a\ntype Store interface {\n  Get() int\n}\nfunc (s *Disk) Get() int { return 1 }\n',
  'a.ini': '[server]\nport = 1\n',
  'a.java': 'class Cart {\n  @Override\n  public String toString() { return ""; }\n}\n',
  'a.js':
    'const add = (a, b) => a + b;\nconst limit = 3;\nexports.run = function () {};\nfunction outer() {\n  function inner() {}\n}\n',
  'a.php': '<?php\nclass Cart {\n  public function add($n) {}\n}\n',
  'a.ps1': 'function Get-Size($path) {\n  1\n}\nclass Cart {\n  [void] Add() { }\n}\n',
  'a.py':
    '@cached\nclass Cart(Base):\n    # A note.\n    async def add(\n        self,\n    ) -> None:\n        pass\n',
  'a.rb': 'module Shop\n  class Cart < Base\n    def add(n)\n      n\n    end\n  end\nend\n',
  'a.rs': 'pub struct Cart;\nimpl Show for Cart {\n  fn show(&self) -> u8 { 1 }\n}\n',
  'a.sh': 'build() {\n  make\n}\n',
  'a.ts': 'export type Id = string;\nexport const MAX = 3;\nexport class Cart {\n  #add(n: number): void {}\n}\n',
  'a.tsx': 'export default function App() {\n  return <p>hi</p>;\n}\n',
};

test('every language is listed, with lines, headings and nesting', async () => {
  expect((await toolBench(SOURCES).call(tool, { path: '.' })).output).toMatchInlineSnapshot(`
    "a.c
      1: struct point
      3: char *name(int id)
      4: typedef int count
      5-7: int main(void)
    a.cpp
      1-5: namespace geo
        2-4: class Shape : public Base
          3: int area() const
      6: T twice(T a)
    a.cs
      1: namespace Shop
      3-6: public class Cart
        4: public int Size
        5: void Add(int n)
    a.css
      1: .card > a
      2-4: @media print
        3: nav
    a.go
      2-4: Store interface
        3: Get() int
      5: func (s *Disk) Get() int
    a.ini
      1-2: [server]
    a.java
      1-4: class Cart
        3: public String toString()
    a.js
      1: add = (a, b)
      3: exports.run = function ()
      4-6: function outer()
    a.php
      2-4: class Cart
        3: public function add($n)
    a.ps1
      1-3: function Get-Size($path)
      4-6: class Cart
        5: [void] Add()
    a.py
      2-7: class Cart(Base)
        4-7: async def add(self) -> None
    a.rb
      1-7: module Shop
        2-6: class Cart < Base
          3-5: def add(n)
    a.rs
      1: pub struct Cart
      2-4: impl Show for Cart
        3: fn show(&self) -> u8
    a.sh
      1-3: build()
    a.ts
      1: type Id = string
      2: MAX = 3
      3-5: class Cart
        4: #add(n: number): void
    a.tsx
      1-3: function App()"
  `);
});

test('a file is read as it was saved, and a script by its first line', async () => {
  const { call } = toolBench({
    'мой код.py': Buffer.from('\uFEFF# 😀 Корзина\r\ndef добавить(n):\r\n    pass\r\n(((', 'utf16le'),
    deploy: '#!/usr/bin/env bash\nship() { :; }\n',
  });
  expect((await call(tool, { path: 'мой код.py' })).output).toMatch(/^мой код.py\n {2}2-\d: def добавить\(n\)$/);
  expect((await call(tool, { path: 'deploy' })).output).toBe('deploy\n  2: ship()');
});

test('ignored, protected and linked files are passed over, and naming one is left to the gate', async () => {
  const hidden = 'function hidden() {}';
  const { call, action, root } = toolBench({
    '.gitignore': 'dist\n',
    'dist/a.js': hidden,
    'node_modules/a/a.js': hidden,
    '.aws/a.js': hidden,
    '.env.js': hidden,
    'src/deep/a.js': 'function shown() {}',
  });
  symlinkSync(temporaryProject({ 'a.js': hidden }), path.join(root, 'linked'), 'junction');
  expect((await call(tool, { path: '.' })).output).toBe('src/deep/a.js\n  1: function shown()');
  expect(await action(tool, { path: '.env.js' })).toMatchObject({ kind: 'read', path: { protected: true } });
  expect(await action(tool, { path: 'linked' })).not.toHaveProperty('path.relative', 'linked');
});

test('what cannot be listed is named, and a long list is cut', async () => {
  const { call, mistake } = toolBench({
    'notes.txt': 'hello',
    'binary.js': Buffer.of(1, 0, 0, 0, 2),
    'long.js': `${'['.repeat(20_000)}${']'.repeat(20_000)};\n${'function again() {}\n'.repeat(2000)}`,
  });
  expect(await mistake(tool, { path: 'gone.js' })).toContain('does not exist');
  expect(await mistake(tool, { path: 'notes.txt' })).toContain('none of these languages');
  expect(await mistake(tool, { path: 'binary.js' })).toContain('binary');
  expect((await call(tool, { path: 'long.js' })).output).toMatch(/again\(\)\n\[Cut here\./);
});
