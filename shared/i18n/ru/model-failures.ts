import type { Russian } from '../catalogue.ts';
import type { modelFailures as english } from '../en/model-failures.ts';

export const modelFailures: Russian<typeof english> = {
  modelMissing: 'Модель не выбрана. Выберите её в настройках или укажите через --model или GREENLOOP_MODEL.',
  modelMisspelt:
    '«{{value}}» в {{origin}} — не название модели. Укажите её в виде ПРОВАЙДЕР/ИМЯ; провайдеры: {{providers}}.',
  modelUrlMissing:
    'Для модели openai-compatible нужен базовый URL сервера, например http://localhost:11434/v1. Укажите его в настройках, а если модель задана через --model или GREENLOOP_MODEL — в GREENLOOP_BASE_URL.',
  modelUrlInvalid:
    'Некорректный базовый URL «{{value}}». Он должен начинаться с http:// или https:// и не содержать имени пользователя и пароля.',
  modelServersInvalid:
    '«{{value}}» в GREENLOOP_LOCAL_SERVERS — не адрес. Каждый адрес должен начинаться с http:// или https:// и не содержать имени пользователя и пароля.',

  modelKeyMissing: 'Нет API-ключа для {{address}}. Введите его в настройках или задайте переменную {{variable}}.',
  modelKeyNeeded:
    'Серверу {{address}} нужен свой API-ключ. Введите его в настройках, а если модель задана через --model или GREENLOOP_MODEL — в GREENLOOP_API_KEY.',
  modelKeyMalformed: 'В API-ключе есть перенос строки или недопустимый символ. Скопируйте ключ ещё раз.',
  modelKeyRefused: 'Сервер {{address}} не принял API-ключ (HTTP {{status}}): {{detail}}',
  modelKeyUnreadable:
    'Не удаётся прочитать сохранённый API-ключ. Разблокируйте связку ключей или введите ключ заново. Причина: {{detail}}',
  modelKeyNotStored: 'Не удалось изменить сохранённый API-ключ: {{detail}}',

  modelUnreachable:
    'Не удаётся подключиться к серверу модели {{address}} ({{detail}}). Проверьте адрес и сеть и убедитесь, что сервер запущен.',
  modelNotFound:
    'Модель «{{model}}» не найдена на {{address}}. Проверьте её имя и базовый URL: обычно он оканчивается на /v1. Ответ сервера: {{detail}}',
  modelNotApi:
    'По адресу {{address}} отвечает не API модели (HTTP {{status}}, {{detail}}). Проверьте провайдера и базовый URL: обычно он оканчивается на /v1.',
  modelRedirected:
    '{{address}} перенаправляет на {{location}}. Ключ туда не отправлен: если это нужный сервер, измените базовый URL.',
  modelQuota: 'На {{address}} закончилась квота или средства: {{detail}}',
  modelRateLimit: 'Превышен лимит частоты запросов к {{address}}: {{detail}}',
  modelContextTooLong:
    'Даже в сокращённом виде чат не помещается в контекст модели «{{model}}». Увеличьте длину контекста на её сервере или выберите модель с контекстом побольше. Ответ сервера: {{detail}}',
  modelContextDropped:
    'Ollama прочитала только часть запроса (токенов: {{counted}} примерно из {{sent}}), поэтому её ответ не использован. Увеличьте длину контекста в настройках Ollama или запустите её с OLLAMA_CONTEXT_LENGTH={{suggested}}.',
  modelBlind: 'Модель «{{model}}» не приняла изображения и ответила без них. Ответ сервера: {{detail}}',
  modelMessageCut: 'Сообщение не помещается в контекст модели «{{model}}», поэтому она получила его без середины.',
  modelSummaryFailed: 'Модель не составила сводку прежних сообщений, поэтому продолжит по выдержкам из них.',
  modelListFailed: 'Не удалось получить список моделей с {{address}} ({{detail}}). Введите название модели вручную.',
  modelRejected: 'Сервер {{address}} отклонил запрос (HTTP {{status}}): {{detail}}',
  modelServerError: 'Сбой на сервере модели {{address}} (HTTP {{status}}): {{detail}}',
  modelBrokeOff: 'Ответ от {{address}} оборвался.',
  modelStalled: 'Сервер модели {{address}} ничего не присылал {{seconds}} с.',
  modelOutputSpent: 'Модель исчерпала лимит вывода, так и не дав ответа.',
  replyLooped: 'Модель зациклилась на одном и том же тексте, поэтому её ответ прерван.',
  modelDeclined: 'Провайдер заблокировал ответ ({{detail}}).',
};
