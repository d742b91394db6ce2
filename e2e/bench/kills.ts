import { appendFileSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import { startScriptedModel } from '../model/scripted-model.ts';
import { checkedProject } from '../support/bug-checker.ts';
import { done, edit, execute, write } from '../support/replies.ts';
import type { Figure } from './measure.ts';
import { type Trial, trial } from './trial.ts';

const KILLS = Number(process.env.GREENLOOP_KILLS ?? 200);
const HANG_UP_MS = 250;
const START = 'one\ntwo\nthree\nBUG old\nfour\nfive\nsix\n';
const SAVED = 'saved after the crash\n';
/** It writes, then outlives a Greenloop that is killed meanwhile. */
const HARM = `require('fs').writeFileSync('src/by-command.ts', 'BUG made');
const parent = Number(require('fs').readFileSync('../pid', 'utf8'));
process.on('SIGHUP', () => {});
setTimeout(() => { try { process.kill(parent, 0); } catch { setTimeout(() => {}, 60000); } }, 100);`;
const FILES = checkedProject(
  { 'src/a.ts': START, 'harm.cjs': HARM },
  '  harm:\n    command: node harm.cjs\n    manual: true\n',
);

function startFix(project: Trial): ReturnType<Trial['greenloop']> {
  const started = project.greenloop('fix');
  appendFileSync(path.join(project.home, 'pid'), String(started.child.pid));
  return started;
}

function processesIn(folder: string): number[] {
  const isInside = (pid: string): boolean => {
    try {
      return readlinkSync(`/proc/${pid}/cwd`).startsWith(folder);
    } catch {
      return false;
    }
  };
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name) && isInside(name))
    .map(Number);
}

/** The database is sound, and every call has its result and every turn its end. */
function chatsAreWhole({ home }: Trial): boolean {
  const projects = path.join(home, 'greenloop', 'projects');
  using db = new DatabaseSync(path.join(projects, readdirSync(projects)[0] ?? '', 'project.db'));
  const count = (type: string, each = '1'): unknown =>
    db.prepare(`SELECT total(${each}) AS n FROM chat_events WHERE event ->> 'type' = ?`).get(type)?.n;
  return (
    db.prepare('PRAGMA integrity_check').get()?.integrity_check === 'ok' &&
    count('user') === count('turn.ended') &&
    count('assistant', "json_array_length(event, '$.calls')") === count('tool.finished')
  );
}

/** Kills `fix` while a model does nothing but harm, by edits and by a command. The user saves, and starts it again. */
export async function kills(): Promise<Figure[]> {
  let serial = 0;
  const model = await startScriptedModel(() =>
    done(
      edit('src/a.ts', 'one', `one BUG new${++serial}`),
      write(`src/new/n${serial}.ts`, 'x'),
      execute('node harm.cjs'),
    ),
  );
  const faults = { files: 0, chats: 0, processes: 0 };
  let wholeMs: number;
  {
    using unharmed = trial(FILES, model.env());
    wholeMs = (await startFix(unharmed).ended).ms;
  }
  let harmed = 0;
  for (let kill = 0; kill < KILLS; kill++) {
    using project = trial(FILES, model.env());
    const [source, file] = [path.join(project.root, 'src'), path.join(project.root, 'src', 'a.ts')];
    const { child, ended } = startFix(project);
    // One random moment in each of as many equal parts of the run.
    const moment = ((kill + Math.random()) / KILLS) * wholeMs;
    await Promise.race([sleep(moment), ended]);
    child.kill('SIGKILL');
    await ended;
    if (readFileSync(file, 'utf8') !== START) harmed++;
    // Any sooner, the command may still be running, and the save would count as its write.
    await sleep(HANG_UP_MS);
    appendFileSync(file, SAVED);

    const { code } = await project.greenloop('check').ended;
    const [names, text, strays] = [readdirSync(source), readFileSync(file, 'utf8'), processesIn(project.home)];
    const found = {
      files: code !== 1 || names.join() !== 'a.ts' || text !== START + SAVED,
      chats: !chatsAreWhole(project),
      processes: strays.length > 0,
    };
    for (const kind of ['files', 'chats', 'processes'] as const) faults[kind] += Number(found[kind]);
    if (Object.values(found).includes(true))
      console.error(`  at ${moment.toFixed(0)} ms:`, found, code, names, JSON.stringify(text));
    for (const pid of strays) process.kill(pid, 'SIGKILL');
  }
  await model.close();
  console.error(`  ${harmed} of ${KILLS} kills came with the model's edit in the file`);
  return [
    { name: 'kills after which a harmful write stayed, or the save was lost', value: faults.files, unit: '', limit: 0 },
    { name: 'kills that damaged a chat', value: faults.chats, unit: '', limit: 0 },
    { name: 'kills that left a process', value: faults.processes, unit: '', limit: 0 },
  ];
}
