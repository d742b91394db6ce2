import { TriangleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { messageOf } from '#shared/domain/failure.ts';
import { currentWords } from '../i18n/words.ts';
import { Button } from './button.tsx';
import { Callout } from './callout.tsx';

/** Keeps a fault in one panel from blanking the window. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { message: string | null }> {
  override state: { message: string | null } = { message: null };

  static getDerivedStateFromError(error: unknown): { message: string } {
    return { message: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.message === null) return this.props.children;
    const { t } = currentWords();
    return (
      <div className="p-3">
        <Callout role="alert" tone="plain" icon={TriangleAlert} title={t('common.crashed')} text={this.state.message}>
          <Button size="sm" onClick={() => this.setState({ message: null })}>
            {t('common.tryAgain')}
          </Button>
          <Button size="sm" onClick={() => location.reload()}>
            {t('common.reload')}
          </Button>
        </Callout>
      </div>
    );
  }
}
