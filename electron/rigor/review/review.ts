import { randomInt } from 'node:crypto';
import type { Usage } from '#shared/domain/chat.ts';
import { describeFailure, FailureError } from '#shared/domain/failure.ts';
import type { Opinion, Review, Version, VersionFile } from '#shared/domain/rigor.ts';
import type { Journal } from '../journal/journal.ts';
import { latestReview, standingVersion } from '../journal/task.ts';
import { isPictureName, Studio } from '../pictures/studio.ts';
import type { RigorServices } from '../services.ts';
import { askCritic } from './critic.ts';
import { compileDossier, requirementsOf } from './dossier.ts';
import { labelOf, openFindings } from './findings.ts';
import { buildResults, filesOf, keepContents, readerOf } from './versions.ts';

/** With two versions and two references, a message is full. */
const MOST_PICTURES = 3;

export interface ReviewRequest {
  touched: VersionFile[];
  /** Files to render besides those that the task has written. */
  pages: string[];
  answer?: string;
  signal: AbortSignal;
  spent: (usage: Usage) => void;
}

/** All are rendered now and in the same way, so that their pictures differ only where their files do. */
async function render(
  services: RigorServices,
  journal: Journal,
  versions: Version[],
  request: ReviewRequest,
): Promise<void> {
  const changed = request.touched.filter(({ start }, index) =>
    versions.some(({ files }) => ![start, null].includes(files[index]?.hash ?? null)),
  );
  const names = [...new Set([...request.pages, ...changed.map(({ path }) => path)])].filter(isPictureName);
  const studio = new Studio(services.chatServices, request.signal);
  try {
    for (const version of versions) {
      for (const path of names.slice(0, MOST_PICTURES)) {
        version.pictures.push({ path, picture: await studio.picture(path, readerOf(services, version.files)) });
      }
    }
  } catch (error) {
    if (!(error instanceof FailureError)) throw error;
    for (const version of versions) version.pictures = [];
    const params = { detail: describeFailure(error.failure) };
    journal.chat.log.append({ type: 'note', failure: { code: 'rigorNotRendered', params } });
  } finally {
    await studio.close();
  }
}

/** Has the files judged as they are now, against the version that stands. It changes and records nothing. */
export async function holdReview(services: RigorServices, journal: Journal, request: ReviewRequest): Promise<Review> {
  const { task } = journal;
  const { touched, answer, signal, spent } = request;
  const last = latestReview(task);
  await keepContents(services, touched);
  const version: Version = {
    number: (last?.number ?? 0) + 1,
    files: touched,
    answer,
    builds: buildResults(services.builds.statuses, services.chatServices.mask),
    pictures: [],
  };
  const standing = last && standingVersion(last);
  const rival = standing && { ...standing, files: filesOf(standing, touched), pictures: [] };
  const pair = rival ? [version, rival] : [version];
  await render(services, journal, pair, request);

  const ask = async (versions: Version[]): Promise<Opinion> => {
    const dossier = await compileDossier(services.versions, task, touched, versions);
    const requirements = requirementsOf(task).length;
    return askCritic(services, { worker: journal.chat, versions, dossier, requirements, signal, spent });
  };
  const rivalWins = (opinion: Opinion): boolean =>
    rival !== undefined && opinion.winner === labelOf(opinion, rival.number);
  const order = randomInt(2) === 0 ? pair : pair.toReversed();
  const first = await ask(order);
  // Models favour a position, so one win proves little.
  const opinions = rivalWins(first) ? [first, await ask(order.toReversed())] : [first];
  const restored = opinions.every(rivalWins);
  const stands = restored && rival ? rival : version;
  const findings = openFindings(opinions, stands.number, last?.findings ?? [], restored);
  return { id: first.id, number: version.number, version, rival, opinions, restored, findings };
}
