import { Menu } from '@base-ui/react/menu';
import { Circle, CircleCheck, CircleX, Folder, FolderOpen, Plus, ShieldQuestionMark, Wrench, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSnapshot } from '../../connection/engine.ts';
import { request } from '../../connection/request.ts';
import { useWords } from '../../i18n/words.ts';
import { selectProject } from '../../layout/navigation.ts';
import { IconButton } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { shortcutLabel } from '../../ui/keys.ts';
import { MenuAction, MenuPopup } from '../../ui/menu.tsx';
import { ASKING, type Look, StateIcon, WORKING } from '../../ui/state-icon.tsx';
import { chooseFolder, openProject } from './open-project.ts';
import { useProjectId } from './project-context.tsx';
import { type ProjectState, projectState } from './project-state.ts';

const LOOKS: Record<ProjectState, Look> = {
  untrusted: { icon: ShieldQuestionMark, tone: 'plain' },
  needsYou: ASKING,
  fixing: { icon: Wrench, tone: 'accent' },
  building: WORKING,
  red: { icon: CircleX, tone: 'bad' },
  green: { icon: CircleCheck, tone: 'good' },
  idle: { icon: Circle, tone: 'plain' },
};

function AddProject(): ReactNode {
  const { t } = useWords();
  const projects = useSnapshot((snapshot) => snapshot.projects);
  const recent = useSnapshot((snapshot) => snapshot.recent).filter(
    ({ root }) => !projects.some((open) => open.root === root),
  );
  if (recent.length === 0) {
    return <IconButton icon={Plus} label={t('projects.add')} shortcut={shortcutLabel('O')} onClick={chooseFolder} />;
  }
  return (
    <Menu.Root>
      <Menu.Trigger
        aria-label={t('projects.add')}
        className="grid size-6 place-items-center rounded-md text-muted hover:bg-hover hover:text-ink data-popup-open:bg-hover"
      >
        <Plus />
      </Menu.Trigger>
      <MenuPopup className="w-80">
        <MenuAction icon={FolderOpen} label={t('projects.open')} aside={shortcutLabel('O')} onClick={chooseFolder} />
        <Menu.Group className="mt-1 border-t pt-1">
          <Menu.GroupLabel className="px-2.5 py-1 text-xs font-medium text-faint">
            {t('projects.recent')}
          </Menu.GroupLabel>
          {recent.map(({ root, name }) => (
            <MenuAction key={root} icon={Folder} label={name} aside={root} onClick={() => openProject(root)} />
          ))}
        </Menu.Group>
      </MenuPopup>
    </Menu.Root>
  );
}

export function ProjectList(): ReactNode {
  const { t } = useWords();
  const shownId = useProjectId();
  const projects = useSnapshot((snapshot) => snapshot.projects);
  return (
    <section aria-label={t('projects.title')} className="flex max-h-2/5 shrink-0 flex-col border-b">
      <div className="flex h-10 shrink-0 items-center justify-between pr-3 pl-4">
        <h2 className="text-sm font-semibold text-muted">{t('projects.title')}</h2>
        <AddProject />
      </div>
      <ul className="-mt-1 flex flex-col gap-px overflow-y-auto px-2 pb-2.5">
        {projects.map((project) => {
          const state = projectState(project);
          const shown = project.id === shownId;
          return (
            <li
              key={project.id}
              className={classes('group flex items-center rounded-md pr-1', shown ? 'bg-selected' : 'hover:bg-hover')}
            >
              <button
                type="button"
                title={project.root}
                aria-current={shown}
                onClick={() => selectProject(project.id)}
                className="flex h-7.5 min-w-0 flex-1 items-center gap-2 rounded-md px-2 text-left"
              >
                <StateIcon look={LOOKS[state]} label={t(`projects.state.${state}`)} />
                <span className={classes('truncate', shown ? 'font-medium' : 'text-muted')}>{project.name}</span>
              </button>
              <IconButton
                icon={X}
                label={t('projects.close', { name: project.name })}
                onClick={() => request('project.close', { projectId: project.id })}
                className="on-row-hover"
              />
            </li>
          );
        })}
      </ul>
    </section>
  );
}
