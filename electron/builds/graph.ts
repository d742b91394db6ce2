import { type BuildState, isPending, isRed } from '#shared/domain/jobs.ts';

export interface BuildNode {
  name: string;
  needs: readonly string[];
  manual: boolean;
  /** The user has said yes to its command. */
  confirmed: boolean;
  /** Names the present state of all that it depends on. */
  inputs: string;
  /** Asked for by name, so it runs even if it has a result for these inputs. */
  demanded: boolean;
  /** Its last run took over a minute. */
  slow: boolean;
  result?: { inputs: string; state: 'passed' | 'warnings' | 'failed' | 'stopped' };
  /** `overtaken`: a change has come in that is worth cancelling the run for. */
  running?: { inputs: string; overtaken: boolean };
}

export interface Conditions {
  limit: number;
  /** False during the debounce, and where builds run only when asked. */
  mayStart: boolean;
  /** False until the saves pause. `now`: someone is waiting for every result. */
  slowMayStart: boolean | 'now';
}

export interface Plan {
  states: Map<string, BuildState>;
  start: string[];
  cancel: string[];
}

function wantedBuilds(nodes: readonly BuildNode[]): Set<string> {
  const wanted = new Set<string>();
  const needed = new Set<string>();
  for (const node of nodes.toReversed()) {
    const stale = node.result?.inputs !== node.inputs;
    if (!node.confirmed || !(node.demanded || (stale && (!node.manual || needed.has(node.name))))) continue;
    wanted.add(node.name);
    for (const need of node.needs) needed.add(need);
  }
  return wanted;
}

function stateOf(node: BuildNode, wanted: boolean, needs: { state: BuildState }[]): BuildState {
  if (node.running) return 'running';
  const result = node.result?.inputs === node.inputs ? node.result.state : undefined;
  if (!wanted && (result === undefined || result === 'stopped')) return 'idle';
  if (needs.some(isRed)) return 'blocked';
  if (!wanted && result !== undefined && result !== 'stopped') return result;
  return needs.some(({ state }) => state === 'idle') ? 'idle' : 'queued';
}

/** What every build's state is, and what to start and cancel. `nodes` come in dependency order. */
export function planBuilds(nodes: readonly BuildNode[], { limit, mayStart, slowMayStart }: Conditions): Plan {
  const wanted = wantedBuilds(nodes);
  const states = new Map<string, BuildState>();
  const needsOf = (node: BuildNode): { state: BuildState }[] =>
    node.needs.map((name) => ({ state: states.get(name) ?? 'idle' }));

  // A quick build that needs a slow one cannot go first.
  const late = new Set<string>();
  for (const node of nodes) {
    states.set(node.name, stateOf(node, wanted.has(node.name), needsOf(node)));
    if (node.slow || node.needs.some((name) => late.has(name))) late.add(node.name);
  }
  const quickOnesPass = [...states].every(
    ([name, state]) => late.has(name) || !(isRed({ state }) || isPending({ state })),
  );
  const slowOnesStart = slowMayStart === 'now' || (slowMayStart && quickOnesPass);

  const free = mayStart ? limit - nodes.filter(({ running }) => running).length : 0;
  const start = nodes
    .filter((node) => states.get(node.name) === 'queued' && !needsOf(node).some(isPending))
    .filter((node) => !node.slow || node.demanded || slowOnesStart)
    .slice(0, Math.max(0, free));
  const cancel = nodes.filter(
    ({ running, inputs, confirmed }) => running && (!confirmed || (running.overtaken && running.inputs !== inputs)),
  );
  return { states, start: start.map(({ name }) => name), cancel: cancel.map(({ name }) => name) };
}
