import type { Russian } from '../catalogue.ts';
import type { hostFailures as english } from '../en/host-failures.ts';

export const hostFailures: Russian<typeof english> = {
  disconnected: 'Связь с Greenloop потеряна.',
  portInUse: 'Порт {{port}} уже занят. Укажите другой через --port или уберите этот флаг, чтобы получить свободный.',
  portUnusable: 'Greenloop не может открыть порт {{port}}: {{detail}}. Укажите другой через --port.',
  uiNotBuilt: 'Интерфейс ещё не собран. Выполните «npm run build» в папке {{path}}.',
  desktopCrashed: 'Приложение неожиданно закрылось: {{detail}}.',
  senderRefused: 'Запросы принимаются только от окна самого Greenloop.',
  browserMissing:
    'Браузер не найден. Установите Google Chrome, Microsoft Edge или Chromium либо укажите путь к браузеру в GREENLOOP_BROWSER.',
  browserNotAtPath:
    'В GREENLOOP_BROWSER указано {{path}}, но такой программы нет. Укажите путь к Chrome, Edge или Chromium либо уберите эту переменную.',
  browserFailed: 'Браузер {{path}} не запустился: {{detail}}. Обновите его или укажите другой в GREENLOOP_BROWSER.',
  scanNeedsFolder: '{{path}} — это файл. Укажите папку навыка, чтобы проверить все его файлы.',
};
