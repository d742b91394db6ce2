import type { Russian } from '../catalogue.ts';
import type { autofixFailures as english } from '../en/autofix-failures.ts';

export const autofixFailures: Russian<typeof english> = {
  taskNoProgress: 'Попыток подряд без улучшений: {{attempts}}.',
  taskTooManyProblems:
    'В сборке {{limit}} проблем или больше, и оценить исправление невозможно. Сначала сократите их число.',
  taskBlocked: 'Модель не справилась: {{detail}}',
  taskAttempts: 'Достигнут лимит попыток на задачу ({{limit}}).',
  taskTokens: 'Достигнут лимит токенов на задачу ({{limit}}).',
  taskMinutes: 'Достигнут лимит времени на задачу ({{limit}} мин).',
  taskStopped: 'Задача остановлена.',
  taskInterrupted: 'Greenloop закрылся раньше, чем задача завершилась.',
  taskFileSaved: 'Вы сохранили файл {{path}}, который меняла задача.',
  taskSavedMeanwhile: 'Пока шла задача, вы сохранили {{path}}, поэтому новые проблемы могла вызвать не модель.',
  taskGitOperation: 'В репозитории идёт {{operation}}. Сначала завершите эту операцию.',
  taskBuildsChanged: 'Пока шла задача, вы изменили сборки.',
  taskBranchSwitched: 'Вы переключили ветку.',
  taskFlaky: 'При повторном запуске тесты прошли без каких-либо изменений.',
  taskEnvironment: 'Причина не в проекте: {{detail}}',
  taskCost: 'Достигнут лимит стоимости на задачу ({{limit}} $).',
  taskNewTest:
    'Новый тест «{{test}}» ещё ни разу не проходил. Автоисправление возьмётся за него, только если вы попросите.',
  taskAlreadyPosted: 'Эти проблемы уже отправлялись в чат, поэтому повторно они не отправлены.',
  taskFindingsLeft: 'Автоисправление уже поработало над замечаниями этой промпт-сборки. Оставшиеся оцените сами.',
  taskAccepted: 'Вы приняли подозрительное изменение.',
  suspectGone: 'Здесь это изменение уже не принять. Примените его заново из чата.',
  promptNeedsGreen: '«{{name}}» запускается только после того, как пройдут все обычные сборки.',
  promptNoReport: 'Модель закончила работу, не сообщив о замечаниях.',
  promptTimeout: 'Промпт-сборке не хватило времени. Увеличьте её «timeout» в build.yml.',
  autofixCommitted: 'Незакоммиченная работа сохранена в коммите {{commit}} в ветке {{branch}}.',
  autofixCommittedWithout:
    'Незакоммиченная работа сохранена в коммите {{commit}} в ветке {{branch}}. Не включены похожие на секреты и слишком большие файлы: {{paths}}.',
  autofixCommitFailed: 'Коммит перед автоисправлением не удался, исправление идёт без него.',
  autofixPushed: 'Коммит {{commit}} отправлен в {{remote}}.',
  autofixPushFailed: 'Коммит {{commit}} не удалось отправить, он остался локальным.',
  taskSuspectCommand:
    'Попытка заглушила проверку, а отменить её без вашего согласия было нельзя, поэтому задача остановлена.',
  taskUndoWaiting: 'В некоторых файлах могут быть ваши правки. Ответьте в чате, отменять ли их.',
};
