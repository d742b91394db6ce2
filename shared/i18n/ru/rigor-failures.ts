import type { Russian } from '../catalogue.ts';
import type { rigorFailures as english } from '../en/rigor-failures.ts';

export const rigorFailures: Russian<typeof english> = {
  rigorStagesLeft: 'Ход закончился, но пройдены не все этапы строгого режима: задача не выполнена.',
  rigorReviewsSpent: 'Лимит рецензий исчерпан ({{limit}}), а работа не принята. Задача не выполнена.',
  rigorReviewUnreadable: 'Рецензию критика не удалось прочитать.',
  rigorReviewTimedOut: 'Критик не уложился в {{seconds}} с.',
  rigorReviewStopped: 'Рецензия остановлена.',
  rigorAwaitsUndo: 'Задача ждёт вашего решения: отменять ли изменения в этих файлах.',
  rigorNotRendered: 'Критик получит исходники без изображений. {{detail}}',
  rigorSourceUnreadable: 'Не удалось прочитать источник: {{detail}}',
  rigorSourceUntrusted: 'Его источник больше не входит в доверенные.',
  rigorFindTooLarge: 'Превышен предел (файлов: {{files}}, МБ: {{megabytes}}), поэтому проверки не было.',
  rigorFindChanged: 'Содержимое изменилось после того, как вам показали строки.',
  rigorServerUnsupported: 'Для задачи можно установить только сервер с веб-адресом или из пакета npm.',
  rigorServerNeedsValue: 'Серверу нужно значение {{name}}. Чтобы им пользоваться, добавьте его в .mcp.json.',
  rigorDownloadFailed: 'Не удалось скачать: {{detail}}',
  rigorNoRules: 'В этой задаче нет выученных правил.',
  rigorChatBusy: 'Сначала остановите ход или дождитесь его конца.',
};
