import type { Russian } from '../catalogue.ts';
import type { hostFailures as english } from '../en/host-failures.ts';

export const hostFailures: Russian<typeof english> = {
  disconnected: 'Связь с Greenloop потеряна.',
  portInUse: 'Порт {{port}} уже занят. Укажите другой через --port или уберите этот флаг, чтобы получить свободный.',
  portUnusable: 'Greenloop не может открыть порт {{port}}: {{detail}}. Укажите другой через --port.',
  uiNotBuilt: 'Интерфейс ещё не собран. Выполните «npm run build» в папке {{path}}.',
  desktopCrashed: 'Приложение неожиданно закрылось: {{detail}}.',
  senderRefused: 'Запросы принимаются только от окна самого Greenloop.',
};
