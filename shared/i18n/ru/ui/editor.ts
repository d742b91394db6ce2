import type { Russian } from '../../catalogue.ts';
import type { editor as english } from '../../en/ui/editor.ts';

export const editor: Russian<typeof english> = {
  diff: 'Изменения',
  diffOf: '{{name}}: изменения',
  files: 'Изменённые файлы',
  sideBySide: 'В две колонки',
  inline: 'В одну колонку',
  before: 'До',
  after: 'После',
  openFile: 'Открыть файл',
  openInEditor: 'Открыть в редакторе',
  chooseEditor: 'Выбрать редактор…',
  reload: 'Перечитать файл',
  readOnly: 'Только чтение',
  line: 'строка {{line}}',
  noChanges: {
    title: 'Отличий нет',
    text: 'В сумме эти правки оставили файлы прежними.',
  },
  notText: {
    title: 'Сравнить не получится',
    text: 'Этот файл двоичный или слишком большой. Откройте его в подходящей программе.',
  },
};
