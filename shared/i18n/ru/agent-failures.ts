import type { Russian } from '../catalogue.ts';
import type { agentFailures as english } from '../en/agent-failures.ts';

export const agentFailures: Russian<typeof english> = {
  agentUnknown: 'Готовой настройки для агента «{{name}}» нет. Есть такие: {{presets}}.',
  agentMissing:
    'Агент {{agent}} не установлен: в PATH нет программы «{{program}}». Установите его или выберите другого.',
  agentCommandMissing: 'Программа агента «{{program}}» не найдена или не запускается. Проверьте команду и PATH.',
  agentBadSeconds: 'В {{variable}} указано «{{value}}». Нужно число секунд: больше 0 и не больше 86400.',
  agentLogin:
    'Агенту {{agent}} нужен вход или ключ. Запустите его в терминале, настройте доступ и повторите. Ответ агента: {{detail}}{{output}}',
  agentVersion:
    'Агент {{agent}} использует Agent Client Protocol версии {{theirs}}, а Greenloop — версии {{ours}}. Обновите ту программу, у которой версия ниже.{{output}}',
  agentNoProtocol:
    'Агент {{agent}} не отвечает по Agent Client Protocol. Проверьте, не нужен ли ему флаг вроде --acp, или запускайте его как разовую команду.{{output}}',
  agentNoAnswer:
    'Агент {{agent}} не ответил за {{seconds}} с после запуска и был завершён. Проверьте, что команда запускает его в режиме Agent Client Protocol.{{output}}',
  agentStalled: 'Агент {{agent}} молчал {{seconds}} с и был завершён.{{output}}',
  agentOverflow: 'Агент {{agent}} вывел больше {{limit}} МБ за раз и был завершён.{{output}}',
  agentExited: 'Агент {{agent}} завершился, не закончив работу (статус: {{how}}).{{output}}',
  agentError: 'Агент {{agent}} сообщил об ошибке: {{detail}}{{output}}',
  agentDeclined: 'Агент {{agent}} отказался выполнять этот запрос.{{output}}',
  agentIgnoredStop: 'Агент {{agent}} не остановился по запросу и был завершён принудительно.{{output}}',
  agentNoise:
    'Агент {{agent}} вывел в stdout строки, не относящиеся к протоколу. Они пропущены. Первая из них:{{output}}',
  agentNoImages: 'Агент {{agent}} не принимает изображения, поэтому получил только текст.',
  agentNoRigor:
    'Агент {{agent}} запущен как разовая команда и не может отмечать этапы строгого режима, поэтому задачу не завершить. Выключите строгий режим или выберите модель либо другого агента.',
  agentOnlyAlways: 'Агент {{agent}} не дал возможности разрешить вызов только один раз, поэтому вызов отклонён.',
  turnAgentLimit: 'Агент {{agent}} достиг собственного лимита ({{reason}}). Отправьте сообщение, чтобы он продолжил.',
  buildNameUnknown: 'Сборки «{{name}}» нет. Есть такие: {{builds}}.',
  diffNeedsGit: 'Проверка сравнивает файлы с коммитом, а эта папка не входит в git-репозиторий.',
  diffBaseUnknown: 'Не с чем сравнивать: коммита или ветки «{{base}}» нет.',
  diffTooLarge:
    'Изменено файлов: {{files}}, а предел — {{limit}}. Закоммитьте или исключите часть либо укажите более близкий коммит.',
};
