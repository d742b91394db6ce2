import type { Russian } from '../catalogue.ts';
import type { modelFailures as english } from '../en/model-failures.ts';

export const modelFailures: Russian<typeof english> = {
  modelMissing: 'Модель не выбрана. Выберите её в настройках или укажите через --model или GREENLOOP_MODEL.',
};
