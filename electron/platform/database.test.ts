import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import type { DatabaseSync } from 'node:sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryProject } from '#e2e/support/project.ts';
import { DatabaseHeld, openDatabase, transaction } from './database.ts';

const CREATE = 'CREATE TABLE notes (text TEXT)';
const newFile = () => path.join(temporaryProject(), 'data', 'a.db');
const add = (db: DatabaseSync, text: string) => db.prepare('INSERT INTO notes VALUES (?)').run(text);
const failure = (code: string, file: string) =>
  expect.objectContaining({ failure: { code, params: expect.objectContaining({ path: file }) } });

function notes(db: DatabaseSync): unknown[] {
  const rows = db.prepare('SELECT text FROM notes ORDER BY rowid').all();
  return rows.map(({ text }) => text);
}

/** A process that opens the database when told to, adds a note, and answers with how that went. */
async function otherProcess(file: string, exclusive: boolean) {
  const script = `import { DatabaseHeld, openDatabase } from ${JSON.stringify(new URL('database.ts', import.meta.url))};
    process.stdin.on('data', () => {
      try {
        globalThis.db = openDatabase(${JSON.stringify(file)}, ['${CREATE}'], { exclusive: ${exclusive} });
        db.exec("INSERT INTO notes VALUES ('other')");
        console.log('opened');
      } catch (error) { console.log(error instanceof DatabaseHeld ? 'held' : error.message); }
    });
    console.log('ready');`;
  const child = spawn(process.execPath, ['--input-type=module', '-e', script]);
  const exited = once(child, 'exit');
  const kill = async () => {
    child.kill('SIGKILL');
    await exited;
  };
  onTestFinished(kill);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  await lines.next();
  const open = async (): Promise<unknown> => {
    child.stdin.write('\n');
    return (await lines.next()).value;
  };
  return { open, kill };
}

function open(...args: Parameters<typeof openDatabase>): DatabaseSync {
  const db = openDatabase(...args);
  onTestFinished(() => db[Symbol.dispose]());
  return db;
}

test('runs each migration once, in WAL mode', () => {
  const file = newFile();
  const migrations = [CREATE, "INSERT INTO notes VALUES ('second')"];
  open(file, [CREATE]).close();
  open(file, migrations).close();
  const db = open(file, migrations);
  expect(notes(db)).toEqual(['second']);
  expect(db.prepare('PRAGMA journal_mode').get()).toEqual({ journal_mode: 'wal' });
  expect(db.prepare('PRAGMA user_version').get()).toEqual({ user_version: 2 });
});

test.skipIf(process.platform === 'win32')('only the user can enter the folder that it creates', () => {
  const file = newFile();
  open(file, []);
  expect(statSync(path.dirname(file)).mode & 0o777).toBe(0o700);
});

test('a migration that fails leaves no part of itself', () => {
  const file = newFile();
  expect(() => open(file, [CREATE, "INSERT INTO notes VALUES ('half'); NOT SQL"])).toThrow(/syntax error/);
  expect(notes(open(file, [CREATE]))).toEqual([]);
});

test('refuses a newer file and leaves it as it is', () => {
  const file = newFile();
  open(file, [CREATE, 'CREATE TABLE later (a)']).close();
  const bytes = readFileSync(file);
  expect(() => open(file, [CREATE], { exclusive: true })).toThrow(failure('dataNewer', file));
  expect(readFileSync(file).equals(bytes)).toBe(true);
});

test.each<[string, (bytes: Buffer) => Buffer]>([
  ['is no database', () => Buffer.from('some text '.repeat(100))],
  ['is cut short', (bytes) => bytes.subarray(0, 4096)],
  ['has a ruined page', (bytes) => bytes.fill(0xff, 4096, 8192)],
])('refuses a file that %s and leaves it as it is', (_, damage) => {
  const file = newFile();
  open(file, [CREATE]).close();
  const bytes = damage(readFileSync(file));
  writeFileSync(file, bytes);
  expect(() => open(file, [CREATE])).toThrow(failure('dataUnreadable', file));
  expect(readFileSync(file).equals(bytes)).toBe(true);
});

test('refuses a folder that cannot be made', () => {
  const file = path.join(temporaryProject({ data: 'a file' }), 'data', 'a.db');
  expect(() => open(file, [])).toThrow(failure('dataUnreadable', file));
});

test('a nested transaction undoes only its own part, and the outer one undoes all', () => {
  const db = open(newFile(), [CREATE]);
  const failing = () =>
    transaction(db, () => {
      transaction(db, () => add(db, 'lost'));
      throw new Error('no');
    });
  expect(failing).toThrow('no');
  const result = transaction(db, () => {
    add(db, 'before');
    expect(failing).toThrow('no');
    return transaction(db, () => add(db, 'after').changes);
  });
  expect([result, notes(db), db.isTransaction]).toEqual([1, ['before', 'after'], false]);
});

test('a refused opener in the same process does not loosen the hold', async () => {
  const file = newFile();
  open(file, [CREATE]).close();
  const holder = open(file, [CREATE], { exclusive: true });
  expect(() => open(file, [CREATE], { exclusive: true })).toThrow(DatabaseHeld);
  const other = await otherProcess(file, true);
  expect(await other.open()).toBe('held');
  holder.close();
  expect(await other.open()).toBe('opened');
});

test('the hold dies with its process, and what that wrote stays', async () => {
  const file = newFile();
  const other = await otherProcess(file, true);
  expect(await other.open()).toBe('opened');
  expect(() => open(file, [CREATE], { exclusive: true })).toThrow(DatabaseHeld);
  await other.kill();
  await expect.poll(() => notes(open(file, [CREATE], { exclusive: true }))).toEqual(['other']);
});

test.each([
  ['all get a shared database', false, ['opened', 'opened', 'opened', 'opened']],
  ['only one gets an exclusive one', true, ['held', 'held', 'held', 'opened']],
])('of processes that create it at once, %s', async (_, exclusive, expected) => {
  const file = newFile();
  const others = await Promise.all(expected.map(() => otherProcess(file, exclusive)));
  const answers = await Promise.all(others.map((other) => other.open()));
  expect(answers.map(String).sort()).toEqual(expected);
});
