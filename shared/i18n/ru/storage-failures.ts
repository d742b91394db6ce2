import type { Russian } from '../catalogue.ts';
import type { storageFailures as english } from '../en/storage-failures.ts';

export const storageFailures: Russian<typeof english> = {
  changesPruned:
    'Эти изменения удалены, чтобы контрольные точки не превысили заданный размер: посмотреть или отменить их уже нельзя. Файлы не тронуты.',
  changesUnrecorded:
    'Файлы могли измениться, но создать после этого контрольную точку не удалось: {{detail}}. Изменения будут записаны, как только это станет возможно.',
  changedAfterCrash:
    'Возможно, эти файлы меняли вы уже после сбоя Greenloop, поэтому они оставлены как есть: {{paths}}',
  undoOutOfReach: 'Эти файлы изменились, но вернуть их нельзя: они слишком велики или игнорируются: {{paths}}',
  undoFailed: 'Эти файлы не удалось записать, и изменения в них не отменены: {{paths}}. {{detail}}',
};
