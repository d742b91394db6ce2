import type { Russian } from '../catalogue.ts';
import type { failures as english } from '../en/failures.ts';
import { configFailures } from './config-failures.ts';
import { hostFailures } from './host-failures.ts';
import { modelFailures } from './model-failures.ts';

export const failures: Russian<typeof english> = {
  ...configFailures,
  ...hostFailures,
  ...modelFailures,

  unexpected: 'Что-то пошло не так: {{detail}}',
  badRequest: 'Некорректный запрос «{{method}}»: {{detail}}',
  notFound: '«{{name}}» больше не существует.',
  notAvailable: '{{feature}}: в этой версии Greenloop такой возможности нет.',

  folderMissing: 'Папки {{path}} не существует. Проверьте путь или выберите другую папку.',
  folderIsFile: '{{path}} — это файл. Откройте папку, в которой он лежит.',
  folderUnreadable: 'Не удаётся прочитать папку {{path}}: {{detail}}',
  folderTooLarge:
    'В папке {{path}} больше {{limit}} файлов, не считая игнорируемых. Откройте папку поменьше или добавьте лишнее в .gitignore.',
  projectHeld: 'Проект {{path}} уже открыт в {{holder}} (процесс {{pid}}). Сначала закройте его там.',
  projectUntrusted: 'Пока вы не доверяете этой папке, в ней ничего не запускается.',
  commandUnconfirmed: 'Команда «{{name}}» новая или изменилась. Сначала подтвердите её.',
  noBuilds: 'В {{path}} не найдено ни одной сборки. Опишите их в .greenloop/build.yml.',
  problemsGone: 'После нового запуска «{{name}}» этих проблем больше нет.',
  dataNewer: 'Файл {{path}} записан более новой версией Greenloop. Чтобы открыть его, обновите Greenloop.',
  dataUnreadable: 'Greenloop не может открыть свои данные в {{path}}: {{detail}}. Там ничего не изменено.',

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

  taskNoProgress: 'Попыток подряд без улучшений: {{attempts}}.',
  taskTooManyProblems:
    'В сборке {{limit}} проблем или больше, и оценить исправление невозможно. Сначала сократите их число.',
  onlyManualBuilds: 'Все сборки в {{path}} запускаются только вручную, поэтому запускать нечего.',
  taskBlocked: 'Модель не справилась: {{detail}}',
  taskAttempts: 'Достигнут лимит попыток на задачу ({{limit}}).',
  taskTokens: 'Достигнут лимит токенов на задачу ({{limit}}).',
  taskMinutes: 'Достигнут лимит времени на задачу ({{limit}} мин).',
  dailyTokens: 'Достигнут дневной лимит токенов ({{limit}}).',
  taskStopped: 'Задача остановлена.',
  taskInterrupted: 'Greenloop закрылся раньше, чем задача завершилась.',
  taskFileSaved: 'Вы сохранили файл {{path}}, который меняла задача.',
  taskSavedMeanwhile: 'Пока шла задача, вы сохранили {{path}}, поэтому новые проблемы могла вызвать не модель.',
  taskGitOperation: 'В репозитории идёт {{operation}}. Сначала завершите эту операцию.',
  taskBuildsChanged: 'Пока шла задача, вы изменили сборки.',
  taskBranchSwitched: 'Вы переключили ветку.',
  taskFlaky: 'При повторном запуске тесты прошли без каких-либо изменений.',
  taskEnvironment: 'Причина не в проекте: {{detail}}',
  taskUndoWaiting: 'В некоторых файлах могут быть ваши правки. Ответьте в чате, отменять ли их.',
};
