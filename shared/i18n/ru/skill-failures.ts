import type { Russian } from '../catalogue.ts';
import type { skillFailures as english } from '../en/skill-failures.ts';

export const skillFailures: Russian<typeof english> = {
  skillUnreadable: 'Не удалось прочитать {{file}}: нужен текстовый файл размером до 1 МБ.',
  skillFrontMatterMissing:
    'Файл {{file}} должен начинаться с заголовка: name и description между двумя строками «---».',
  skillFrontMatterBroken: 'Не удалось разобрать заголовок файла {{file}}: {{detail}}',
  skillDescriptionMissing: 'В {{file}} нет описания. Добавьте строку «description:» и укажите, когда нужен этот навык.',
  skillLinkRefused:
    '{{file}} — ссылка за пределы проекта или на защищённый файл. Скопируйте навык в проект или храните его среди своих.',
  skillNameTaken: '{{file}} не используется: то же имя уже занято навыком {{other}}.',
  skillGone: 'Для этого чата выбран навык «{{name}}», но загрузить его не удалось. Чат продолжится без него.',
};
