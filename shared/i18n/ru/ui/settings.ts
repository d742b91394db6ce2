import type { Russian } from '../../catalogue.ts';
import type { settings as english } from '../../en/ui/settings.ts';

export const settings: Russian<typeof english> = {
  title: 'Настройки',
  search: 'Поиск настроек',
  nothingFound: 'Ничего не найдено. Попробуйте другое слово.',
  ofProject: 'В проекте {{name}}',
  page: {
    plan: 'Режим «План»',
    rigor: 'Строгость',
    skills: 'Навыки',
    mcp: 'MCP-серверы',
    model: 'Модель',
    appearance: 'Внешний вид',
    builds: 'Сборки и редактор',
    automation: 'Автоматизация',
    rules: 'Разрешения',
  },
  theme: {
    label: 'Тема',
    system: 'Системная',
    light: 'Светлая',
    dark: 'Тёмная',
  },
  language: {
    label: 'Язык',
    system: 'Системный',
  },
  parallelBuilds: {
    label: 'Сборок одновременно',
    hint: 'Сколько независимых сборок может идти параллельно.',
  },
  debounceMs: {
    label: 'Задержка после сохранения, мс',
    hint: 'Несколько сохранений подряд запускают сборку один раз.',
  },
  checkpointMegabytes: {
    label: 'Контрольные точки, МБ',
    hint: 'На каждый проект. Сверх этого объёма самые старые ходы уже нельзя будет откатить.',
  },
  editorCommand: {
    label: 'Команда редактора',
    hint: 'Открывает место ошибки в вашем редакторе. Оставьте пустым, чтобы смотреть файлы в Greenloop.',
  },
  notInRange: 'Введите целое число от {{min, number}} до {{max, number}}.',
  tooSmall: 'Введите целое число не меньше {{min, number}}.',
  rules: {
    host: 'Любая страница на этом хосте',
    text: 'Что агент может делать в проекте {{name}} без спроса.',
    none: 'Правил пока нет. Их сохраняет кнопка «Разрешать всегда» в запросе агента.',
    tool: 'Любой вызов этого инструмента',
    command: 'Команды, которые начинаются с этих слов',
    remove: 'Удалить {{rule}}',
  },
};
