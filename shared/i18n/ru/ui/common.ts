import type { Russian } from '../../catalogue.ts';
import type { common as english } from '../../en/ui/common.ts';

export const common: Russian<typeof english> = {
  loading: 'Загрузка…',
  close: 'Закрыть',
  closeTab: 'Закрыть вкладку',
  dismiss: 'Скрыть',
  cancel: 'Отмена',
  save: 'Сохранить',
  show: 'Показать',
  copy: 'Копировать',
  copied: 'Скопировано',
  enlarge: 'Увеличить: {{name}}',
  actualSize: 'Исходный размер',
  retry: 'Повторить',
  tryAgain: 'Попробовать ещё раз',
  reload: 'Перезагрузить окно',
  crashed: 'Не удалось показать эту часть окна',
  notLoaded: 'Не удалось загрузить',
  notifications: 'Уведомления',
  tabs: 'Открытые вкладки',
  side: {
    left: 'Проекты и чаты',
    right: 'Сборки и Git',
  },
  moreFiles_one: 'и ещё {{count, number}} файл',
  moreFiles_few: 'и ещё {{count, number}} файла',
  moreFiles_many: 'и ещё {{count, number}} файлов',
  moreFiles_other: 'и ещё {{count, number}} файла',
};
