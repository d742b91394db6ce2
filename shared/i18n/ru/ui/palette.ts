import type { Russian } from '../../catalogue.ts';
import type { palette as english } from '../../en/ui/palette.ts';

export const palette: Russian<typeof english> = {
  title: 'Команды',
  placeholder: 'Команда, чат или файл',
  nothing: 'Ничего не найдено. Сократите запрос.',
  runAll: 'Запустить все сборки',
  run: 'Запустить {{name}}',
  result: 'Показать результат: {{name}}',
  autofixOff: 'Выключить автоисправление',
  autofixOn: 'Включить автоисправление',
  message: 'Перейти к полю сообщения',
  card: 'Перейти к запросу агента',
  history: 'История Git',
  side: { left: 'Показать или скрыть проекты и чаты', right: 'Показать или скрыть сборки и Git' },
  nextTab: 'Следующая вкладка',
  previousTab: 'Предыдущая вкладка',
  stop: 'Остановить агента',
  settings: 'Настройки: {{page}}',
  theme: 'Тема: {{name}}',
  kind: { chat: 'Чат', file: 'Файл', project: 'Проект' },
};
