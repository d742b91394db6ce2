import type { Russian } from '../catalogue.ts';
import type { mcpFailures as english } from '../en/mcp-failures.ts';

export const mcpFailures: Russian<typeof english> = {
  mcpFileUnreadable: 'Не удалось прочитать {{file}}: нужен текстовый файл размером до 1 МБ.',
  mcpFileSyntax: '{{file}}, строка {{line}}: ошибка в JSON.',
  mcpFileShape: 'В {{file}} серверы должны быть перечислены в объекте «mcpServers».',
  mcpEntryIncomplete: 'Для MCP-сервера «{{name}}» нужно указать «command» или «url».',
  mcpEntryInvalid: 'У MCP-сервера «{{name}}» неверно задано поле «{{field}}». Пример: {{example}}.',
  mcpAddressInvalid: 'В поле «url» MCP-сервера «{{name}}» нужен адрес http или https без имени пользователя и пароля.',
  mcpHeaderInvalid: 'В заголовке «{{header}}» MCP-сервера «{{name}}» есть недопустимый символ.',
  mcpNameTaken: 'У вас уже есть MCP-сервер «{{name}}». Удалите его или выберите другое имя.',
  mcpUnconfirmed: 'Запуск MCP-сервера «{{name}}» ещё не разрешён.',
  mcpCommandMissing:
    'MCP-сервер «{{name}}» не запустился: программа «{{command}}» не найдена. Установите её или укажите полный путь.',
  mcpExited: 'MCP-сервер «{{name}}» завершился ({{status}}).',
  mcpClosed: 'Соединение с MCP-сервером «{{name}}» закрыто.',
  mcpFlooded: 'MCP-сервер «{{name}}» остановлен: он выводит слишком много данных.',
  mcpSilent: 'MCP-сервер «{{name}}» не ответил вовремя.',
  mcpUnauthorized:
    'MCP-сервер «{{name}}» отказал в доступе ({{status}}). Передайте токен в заголовке: вход через браузер не поддерживается.',
  mcpFailed: 'Сбой MCP-сервера «{{name}}»: {{detail}}',
  mcpVariableUnset: 'Переменная {{variable}} не задана, поэтому MCP-сервер «{{name}}» получит эту запись как есть.',
  mcpSseDeprecated:
    'MCP-сервер «{{name}}» использует устаревший тип «sse». Замените его на «http», если сервер это умеет.',
  mcpTooManyTools:
    'Чату доступно не больше {{limit}} инструментов MCP, поэтому часть инструментов «{{name}}» пропущена.',
};
