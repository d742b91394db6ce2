import { FlaskConical, Folder, FolderOpen, Settings } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSnapshot } from '../../connection/engine.ts';
import { useWords } from '../../i18n/words.ts';
import { openSettings } from '../../layout/overlays.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import logo from '../../ui/logo.svg';
import { chooseFolder, openProject, openSample } from './open-project.ts';

const RECENT_SHOWN = 6;

export function Welcome(): ReactNode {
  const { t, language } = useWords();
  const recent = useSnapshot((snapshot) => snapshot.recent);
  const version = useSnapshot((snapshot) => snapshot.version);
  return (
    <main className="flex min-h-0 flex-1 flex-col overflow-y-auto">
      <div className="flex justify-end p-1.5">
        <IconButton size="md" icon={Settings} label={t('settings.title')} onClick={() => openSettings()} />
      </div>
      <div className="m-auto flex w-full max-w-120 flex-col items-center px-6 pb-10 text-center">
        <img src={logo} alt="" className="size-12 rounded-xl ring-1 ring-line-strong" />
        <h1 className="mt-4 text-xl font-semibold tracking-tight">Greenloop</h1>
        <p className="mt-2 text-prose text-balance text-muted">{t('projects.pitch')}</p>
        <div
          className={classes(
            'mt-7 flex w-full flex-col items-center gap-2.5 rounded-xl border bg-panel px-6 py-7',
            window.greenloop && 'border-dashed border-line-strong',
          )}
        >
          <Button variant="primary" icon={FolderOpen} onClick={chooseFolder}>
            {t('projects.open')}
          </Button>
          <p className="text-sm text-faint">{t(window.greenloop ? 'projects.orDrop' : 'projects.anyFolder')}</p>
        </div>
        <Button variant="ghost" icon={FlaskConical} onClick={openSample} className="mt-2.5">
          {t('projects.sample')}
        </Button>
        {recent.length > 0 && (
          <section aria-label={t('projects.recent')} className="mt-7 w-full text-left">
            <h2 className="mb-1 px-2 text-sm font-semibold text-muted">{t('projects.recent')}</h2>
            {recent.slice(0, RECENT_SHOWN).map(({ root, name, openedAt }) => (
              <button
                key={root}
                type="button"
                title={root}
                onClick={() => void openProject(root)}
                className="flex h-8 w-full items-center gap-2 rounded-md px-2 text-left hover:bg-hover"
              >
                <Folder className="text-faint" />
                <span className="max-w-1/2 shrink-0 truncate font-medium">{name}</span>
                <span className="flex-1 truncate text-sm text-faint">{root}</span>
                <span className="shrink-0 text-sm text-faint">
                  {new Date(openedAt).toLocaleDateString(language, { month: 'short', day: 'numeric' })}
                </span>
              </button>
            ))}
          </section>
        )}
      </div>
      <p className="pb-3 text-center text-xs text-faint">{t('projects.version', { version })}</p>
    </main>
  );
}
