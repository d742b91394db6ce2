import type { Russian } from '../catalogue.ts';
import type { autofix as english } from '../en/autofix.ts';

export const autofix: Russian<typeof english> = {
  status: {
    off: 'Автоисправление выключено',
    green: 'Автоисправление: все сборки зелёные',
    idle: 'Автоисправление: исправлять нечего',
    untrusted: 'Автоисправление: ждёт, пока вы подтвердите команды',
    waitingForBuilds: 'Автоисправление: ждёт окончания сборок',
    waitingForChat: 'Автоисправление: ждёт, пока чат закончит работу',
    waitingForQuiet: 'Автоисправление: вы правите код, начнёт через {{seconds}} с',
    waitingForGit: 'Автоисправление: ждёт завершения {{operation}}',
    preparing: 'Автоисправление: проверяет {{build}}',
    error_one: 'Автоисправление: {{build}}, попытка {{attempt}}, осталось {{left}} из {{count}} ошибки',
    error_few: 'Автоисправление: {{build}}, попытка {{attempt}}, осталось {{left}} из {{count}} ошибок',
    error_many: 'Автоисправление: {{build}}, попытка {{attempt}}, осталось {{left}} из {{count}} ошибок',
    error_other: 'Автоисправление: {{build}}, попытка {{attempt}}, осталось {{left}} из {{count}} ошибок',
    warning_one: 'Автоисправление: {{build}}, попытка {{attempt}}, осталось {{left}} из {{count}} предупреждения',
    warning_few: 'Автоисправление: {{build}}, попытка {{attempt}}, осталось {{left}} из {{count}} предупреждений',
    warning_many: 'Автоисправление: {{build}}, попытка {{attempt}}, осталось {{left}} из {{count}} предупреждений',
    warning_other: 'Автоисправление: {{build}}, попытка {{attempt}}, осталось {{left}} из {{count}} предупреждений',
    checking: 'Автоисправление: {{build}}, сборки проверяют попытку {{attempt}}',
    waitingForAnswer: 'Автоисправление: {{build}} ждёт вашего ответа',
    needsYou: 'Нужна ваша помощь: {{builds}}',
  },
  cheat: {
    greenloopFolder: 'Изменён файл {{subject}}. Исправление не должно затрагивать .greenloop/.',
    buildChanged: 'Команда сборки {{subject}} изменена или удалена.',
    fewerTests: 'Сборка {{subject}} запустила меньше тестов, чем раньше.',
  },
  notice: {
    green: { title: '{{project}}: всё зелёное', body: 'Исправлено автоматически: {{builds}}.' },
    needsYou: { title: '{{project}}: нужна ваша помощь', body: 'Не удалось исправить: {{builds}}.' },
    cardWaiting: { title: '{{project}}: нужна ваша помощь', body: 'Агент ждёт вашего ответа.' },
  },
};
