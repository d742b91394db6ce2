import type { Russian } from '../catalogue.ts';
import type { chatFailures as english } from '../en/chat-failures.ts';

export const chatFailures: Russian<typeof english> = {
  imageUnsupported: 'Это не изображение PNG, JPEG, GIF или WebP.',
  imageTooLarge: 'Изображение должно быть не больше {{limit}} МБ.',
  messageEmpty: 'Сообщение пустое.',
  messageGone: 'Это сообщение уже отправлено.',
  answerUnfit: 'Этот ответ не подходит к карточке.',
  documentChanged: 'Агент переписал этот документ после того, как вы его открыли. Ваш текст не сохранён.',
  replyCut: 'Ответ оборван: модель исчерпала лимит вывода.',
  entryUnreadable: 'Одну запись этого чата не удалось прочитать, и она пропущена. Сама запись сохранена.',
};
