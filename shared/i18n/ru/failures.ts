import type { Russian } from '../catalogue.ts';
import type { failures as english } from '../en/failures.ts';
import { agentFailures } from './agent-failures.ts';
import { autofixFailures } from './autofix-failures.ts';
import { chatFailures } from './chat-failures.ts';
import { configFailures } from './config-failures.ts';
import { gitFailures } from './git-failures.ts';
import { hostFailures } from './host-failures.ts';
import { mcpFailures } from './mcp-failures.ts';
import { modelFailures } from './model-failures.ts';
import { rigorFailures } from './rigor-failures.ts';
import { skillFailures } from './skill-failures.ts';
import { storageFailures } from './storage-failures.ts';

export const failures: Russian<typeof english> = {
  ...agentFailures,
  ...autofixFailures,
  ...chatFailures,
  ...gitFailures,
  ...mcpFailures,
  ...rigorFailures,
  ...skillFailures,
  ...storageFailures,
  ...configFailures,
  ...hostFailures,
  ...modelFailures,

  unexpected: 'Что-то пошло не так: {{detail}}',
  badRequest: 'Некорректный запрос «{{method}}»: {{detail}}',
  notFound: '«{{name}}» больше не существует.',

  commandNeedsMove: 'Перенесите Greenloop в «Программы» и запустите оттуда, иначе команда перестанет работать.',
  commandInTheWay: 'Мешает файл {{path}}. Удалите его и повторите.',
  commandNotInstalled: 'Не удалось создать {{path}}: {{detail}}',

  folderMissing: 'Папки {{path}} не существует. Проверьте путь или выберите другую папку.',
  folderIsFile: '{{path}} — это файл. Откройте папку, в которой он лежит.',
  folderUnreadable: 'Не удаётся прочитать папку {{path}}: {{detail}}',
  folderTooLarge:
    'В папке {{path}} больше {{limit}} файлов, не считая игнорируемых. Откройте папку поменьше или добавьте лишнее в .gitignore.',
  projectHeld: 'Проект {{path}} уже открыт в {{holder}} (процесс {{pid}}). Сначала закройте его там.',
  projectUntrusted: 'В этой папке ничего не запускается, пока вы не подтвердите, что доверяете ей.',
  commandUnconfirmed: 'Команда «{{name}}» новая или изменилась. Сначала подтвердите её.',
  noBuilds: 'В {{path}} не найдено ни одной сборки. Опишите их в .greenloop/build.yml.',
  problemsGone: 'После нового запуска «{{name}}» этих проблем больше нет.',
  dataNewer: 'Файл {{path}} записан более новой версией Greenloop. Чтобы открыть его, обновите Greenloop.',
  dataUnreadable:
    'Greenloop не может открыть свои данные в {{path}}: {{detail}}. Там ничего не изменено. Если файл повреждён, перенесите его в другое место, и Greenloop создаст пустой.',

  fileMissing: 'Файла {{path}} не существует.',
  fileNotText: 'Файл {{path}} двоичный или слишком большой для просмотра.',
  fileUnreadable: 'Не удаётся прочитать {{path}}: {{detail}}',
  fileOutsideProject: '{{path}} находится за пределами проекта.',
  fileChanged: 'Файл {{path}} изменился перед самой записью, поэтому остался как есть.',
  editorFailed: 'Команда редактора «{{command}}» не запустилась: {{detail}}. Измените её в настройках.',
  checkpointFailed: 'Не удалось создать контрольную точку, поэтому ничего не изменено: {{detail}}',
  leaseHeld: 'Сейчас файлы меняет чат или автоисправление. Дождитесь окончания или остановите работу.',
  cardClosed: 'На эту карточку уже ответили.',

  turnInterrupted: 'Greenloop закрылся раньше, чем агент закончил.',
  turnTooLong: 'Работа остановлена: достигнут лимит запросов к модели ({{limit}}).',
  turnRepeats: 'Работа остановлена: модель повторяла один и тот же вызов.',

  onlyManualBuilds: 'Все сборки в {{path}} запускаются только вручную, поэтому запускать нечего.',
  dailyTokens: 'Достигнут дневной лимит токенов ({{limit}}).',
};
