import type { Russian } from '../../catalogue.ts';
import type { connection as english } from '../../en/ui/connection.ts';

export const connection: Russian<typeof english> = {
  noToken: {
    title: 'В этом адресе нет токена',
    text: 'Откройте целиком адрес, который эта команда вывела в терминале, вместе с частью «?token=».',
  },
  refused: {
    title: 'Токен не подходит',
    text: 'При каждом запуске Greenloop создаёт новый токен. Откройте последний адрес, который эта команда вывела в терминале.',
  },
  lost: {
    title: 'Greenloop не отвечает',
    text: 'Проверьте, что эта команда ещё работает в терминале. Страница продолжает подключаться.',
  },
  banner:
    'Связь потеряна, данные на экране могли устареть. Подключаемся заново… Если Greenloop остановлен, запустите его снова.',
};
