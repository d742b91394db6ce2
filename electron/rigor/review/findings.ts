import { type Finding, isSerious, type Label, type Opinion, type Remark, SEVERITIES } from '#shared/domain/rigor.ts';

const FILLERS = new Set('a an the is are of in on to it has and still в и на'.split(' '));
/** Enough to tell words apart, and to drop most endings. */
const STEM_LENGTH = 5;

function stemsOf(title: string): Set<string> {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return new Set(words.filter((word) => !FILLERS.has(word)).map((word) => word.slice(0, STEM_LENGTH)));
}

function readsAlike(a: Remark, b: Remark): boolean {
  const [first, second] = [stemsOf(a.title), stemsOf(b.title)];
  const shared = first.intersection(second).size;
  return shared > first.union(second).size / 2 || (shared > 0 && shared === Math.min(first.size, second.size));
}

/** Each critic starts afresh and words things anew, and telling it of earlier findings would give the older version away. */
function isSameFault(a: Remark, b: Remark): boolean {
  return (a.requirement !== undefined && a.requirement === b.requirement) || readsAlike(a, b);
}

const bySeverity = (a: Remark, b: Remark): number => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);

export function labelOf({ order }: Opinion, version: number): Label {
  return order[0] === version ? 'A' : 'B';
}

/**
 * What is open on the version that stands. Where two critics saw one fault the harsher grade holds, and a version that
 * comes back brings its old findings with it.
 */
export function openFindings(
  opinions: readonly Opinion[],
  standing: number,
  previous: readonly Finding[],
  restored: boolean,
): Finding[] {
  const lists: (readonly Remark[])[] = opinions.map((opinion) =>
    opinion.remarks.filter(({ version }) => version === 'both' || version === labelOf(opinion, standing)),
  );
  const merged: Remark[] = [];
  for (const list of restored ? [...lists, previous] : lists) {
    const unmatched = new Set(merged.keys());
    for (const remark of list) {
      const at = merged.findIndex((other, index) => unmatched.has(index) && readsAlike(other, remark));
      const twin = merged[at];
      unmatched.delete(at);
      if (!twin) merged.push(remark);
      else if (bySeverity(remark, twin) < 0) merged[at] = remark;
    }
  }
  return merged.sort(bySeverity).map((remark, index) => {
    const { severity, title, detail, requirement } = remark;
    const earlier = previous.filter((finding) => isSerious(finding) && isSameFault(finding, remark));
    const rounds = 1 + Math.max(0, ...earlier.map((finding) => finding.rounds));
    return { id: `F${index + 1}`, severity, title, detail, requirement, rounds };
  });
}
