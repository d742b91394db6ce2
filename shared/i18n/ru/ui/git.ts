import type { Russian } from '../../catalogue.ts';
import type { git as english } from '../../en/ui/git.ts';

export const git: Russian<typeof english> = {
  none: 'Это не репозиторий git. Сборки и откат работают и без него.',
  untrusted: 'Появится, когда вы разрешите работу с папкой.',
  clean: 'Все изменения закоммичены.',
  detached: 'вне ветки',
  operation: 'Идёт git {{operation}}.',
  ahead_one: 'Впереди на {{count}} коммит',
  ahead_few: 'Впереди на {{count}} коммита',
  ahead_many: 'Впереди на {{count}} коммитов',
  ahead_other: 'Впереди на {{count}} коммита',
  behind_one: 'Позади на {{count}} коммит',
  behind_few: 'Позади на {{count}} коммита',
  behind_many: 'Позади на {{count}} коммитов',
  behind_other: 'Позади на {{count}} коммита',
  status: {
    added: 'Добавлен',
    modified: 'Изменён',
    deleted: 'Удалён',
    renamed: 'Переименован',
    untracked: 'Не отслеживается',
    conflicted: 'Конфликт',
  },
};
