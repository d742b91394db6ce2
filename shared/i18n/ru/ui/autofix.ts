import type { Russian } from '../../catalogue.ts';
import type { autofix as english } from '../../en/ui/autofix.ts';

export const autofix: Russian<typeof english> = {
  name: 'Автоисправление',
  chatTitle: 'Автоисправление: {{build}}',
  needsYou: 'Нужна ваша помощь',
  startNow: 'Начать сейчас',
  ask: {
    title: 'Исправлять и предупреждения?',
    text: 'Ошибки исправляются всегда. Предупреждения, включая уже существующие, можно исправлять, когда ошибок не осталось. Если их много, на это уйдут время и токены. Выбор можно изменить в настройках.',
    errorsOnly: 'Только ошибки',
    warningsToo: 'Ошибки и предупреждения',
  },
  attempt: 'Попытка {{number}}',
  fixerAttempt: 'Команда fix',
  attempts: 'Попытки',
  judging: 'Сборки проверяют попытку {{number}}',
  left: 'Осталось в {{build}}: {{left}} из {{total}}',
  added: 'Появилось с начала задачи',
  verdict: {
    fixed: 'Исправлено',
    progress: 'Частично',
    unchanged: 'Без изменений',
    regressed: 'Стало хуже',
    suspect: 'Обход проверки',
  },
  outcome: {
    fixed: 'Сборка «{{build}}» исправлена',
    stuck: 'Не удалось исправить сборку «{{build}}»',
    flaky: 'Тесты сборки «{{build}}» нестабильны',
    environment: 'Сборка «{{build}}» падает не из-за кода',
    cancelled: 'Исправление сборки «{{build}}» отменено',
    skipped: 'Исправление сборки «{{build}}» пропущено',
  },
  kept: {
    fixed: 'Это подтвердил повторный запуск сборок.',
    best: 'Оставлена лучшая попытка.',
    none: 'Ни одна попытка не принята.',
  },
};
