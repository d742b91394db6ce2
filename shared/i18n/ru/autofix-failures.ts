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
  taskUndoWaiting: 'В некоторых файлах могут быть ваши правки. Ответьте в чате, отменять ли их.',
};
