import type { Russian } from '../catalogue.ts';
import type { configFailures as english } from '../en/config-failures.ts';

export const configFailures: Russian<typeof english> = {
  configSyntax: '{{file}}, строка {{line}}: здесь нарушен синтаксис YAML. {{detail}}.',
  configTab: '{{file}}, строка {{line}}: отступ сделан табуляцией, а в YAML допустимы только пробелы.',
  configIndent: '{{file}}, строка {{line}}: отступ не совпадает с отступами строк выше.',
  configColon:
    '{{file}}, строка {{line}}: ожидалась строка вида «ключ: значение». Проверьте двоеточие и отступы, а значение, в котором есть «: », возьмите в кавычки.',
  configUnclosed: '{{file}}, строка {{line}}: знак {{mark}} открыт здесь, но не закрыт.',
  configNeedsQuotes:
    '{{file}}, строка {{line}}: значение, которое начинается со знака вроде *, !, @ или %, нужно взять в кавычки.',
  configBackslash:
    '{{file}}, строка {{line}}: в двойных кавычках обратная косая черта экранирует следующий знак. Используйте одинарные кавычки или прямую косую черту.',
  configSeveralDocuments:
    '{{file}}, строка {{line}}: здесь начинается второй документ YAML, а в файле должен быть только один.',
  configUnknownAnchor:
    '{{file}}, строка {{line}}: выше нет якоря «&{{name}}». Если это просто текст, возьмите его в кавычки.',
  configTooComplex: '{{file}}, строка {{line}}: слишком глубокая вложенность или слишком много ссылок на якоря.',
  configTooMany: '{{file}}, строка {{line}}: число записей в «{{key}}» больше {{limit}}.',
  configTangled: 'Файл {{file}} слишком сложен, чтобы найти в нём сборки. Перечислите их в .greenloop/build.yml.',
  configHeavyGlob: '{{file}}: шаблон «{{value}}» слишком длинный или содержит слишком много звёздочек в одном имени.',
  configDuplicateKey: '{{file}}, строка {{line}}: ключ «{{key}}» уже задан в строке {{first}}.',
  configMisspeltKey: '{{file}}, строка {{line}}: неизвестный ключ «{{key}}». Возможно, имелось в виду «{{meant}}»?',
  configUnknownKey: '{{file}}, строка {{line}}: неизвестный ключ «{{key}}». Здесь допустимы: {{known}}.',
  configExpectedText:
    '{{file}}, строка {{line}}: значением «{{key}}» должен быть текст. Если он начинается со скобки, возьмите его в кавычки.',
  configExpectedList: '{{file}}, строка {{line}}: значением «{{key}}» должен быть текст или список строк.',
  configExpectedMap: '{{file}}, строка {{line}}: в «{{key}}» должны быть строки вида «имя: значение».',
  configExpectedEntry: '{{file}}, строка {{line}}: для «{{key}}» нужна команда или настройки, например «command:».',
  configExpectedFlag: '{{file}}, строка {{line}}: значением «{{key}}» должно быть true или false.',
  configExpectedNumber: '{{file}}, строка {{line}}: значением «{{key}}» должен быть номер группы.',
  configSeverity: '{{file}}, строка {{line}}: значением «{{key}}» должно быть error или warning.',
  configMissingKey: '{{file}}, строка {{line}}: не хватает ключа «{{key}}».',
  configEmpty: '{{file}}, строка {{line}}: значение «{{key}}» пустое.',
  configName: '{{file}}, строка {{line}}: имя должно быть непустым и умещаться в одну строку.',
  configVariable:
    '{{file}}, строка {{line}}: «{{key}}» не может быть переменной окружения. Записывайте их как «ИМЯ: значение».',
  configNoCommand: '{{file}}, строка {{line}}: у «{{key}}» нет команды (command).',
  configCommandAndPrompt: '{{file}}, строка {{line}}: у «{{key}}» заданы и command, и prompt. Оставьте что-то одно.',
  configDuration:
    '{{file}}, строка {{line}}: значением «{{key}}» должна быть длительность вроде 90s, 10m или 1h 30m: больше нуля и не больше недели.',
  configPattern: '{{file}}, строка {{line}}: в «{{key}}» недопустимое регулярное выражение RE2 ({{detail}}).',
  configOutside: '{{file}}, строка {{line}}: путь «{{value}}» в «{{key}}» ведёт за пределы проекта.',
  configUnknownNeed: '{{file}}, строка {{line}}: сборка «{{name}}» зависит от «{{value}}», но такой сборки нет.',
  configMisspeltNeed:
    '{{file}}, строка {{line}}: сборка «{{name}}» зависит от «{{value}}», но такой сборки нет. Возможно, имелась в виду «{{meant}}»?',
  configNeedsPrompt:
    '{{file}}, строка {{line}}: сборка «{{name}}» не может зависеть от «{{value}}»: промпт-сборки запускаются только после обычных.',
  configCycle: '{{file}}, строка {{line}}: зависимости сборок образуют цикл: {{cycle}}.',
  configJson: '{{file}}, строка {{line}}: нарушен синтаксис JSON: в «{{near}}» или прямо перед этим.',
  configJsonEnds: '{{file}}, строка {{line}}: файл обрывается, JSON не закончен.',
  configJsonObject: '{{file}}, строка {{line}}: в файле должен быть объект JSON.',
  configToml: '{{file}}, строка {{line}}: здесь нарушен синтаксис TOML. {{detail}}.',
  parserRule: '{{file}}, строка {{line}}: правило пропущено. {{detail}}',

  configTooLarge: 'Файл {{file}} больше допустимых {{limit}} КБ.',
  configNotText: '{{file}} — не текстовый файл.',
  configUnreadable: 'Не удаётся прочитать {{file}}: {{detail}}',
};
