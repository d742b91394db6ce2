import '@xterm/xterm/css/xterm.css';
import { FitAddon } from '@xterm/addon-fit';
import { type ITheme, Terminal as Xterm } from '@xterm/xterm';
import { type ReactNode, use, useEffect, useEffectEvent, useRef } from 'react';
import { openLink } from '../connection/request.ts';
import { loadCodeFont, themeToken, useAppearance } from './appearance.ts';

/** The width of the engine's PTYs. */
const PTY_COLUMNS = 200;
const PIECE_LENGTH = 4096;

export interface Screen {
  write(data: string): void;
  /** Starts afresh with output that was printed earlier. */
  replace(data: string): void;
}

export interface Selection {
  text: string;
  /** Where the pointer let go, within the terminal. */
  x: number;
  y: number;
}

interface Props {
  label: string;
  /** Off: as wide as the PTY, which keeps tables and redrawn lines in shape, and scrolls sideways. */
  wrap: boolean;
  onScreen: (screen: Screen | null) => void;
  /** Absent while nothing runs. */
  onInput?: (data: string) => void;
  onSelect?: (selection: Selection | null) => void;
}

const codeFont = loadCodeFont();

function currentTheme(): ITheme {
  const color = (name: string) => themeToken(`color-${name}`);
  const palette = {
    red: 'bad',
    green: 'good',
    yellow: 'warn',
    blue: 'code-type',
    magenta: 'code-keyword',
    cyan: 'code-string',
  };
  const colors = Object.entries(palette).flatMap(([ansi, name]) => [
    [ansi, color(name)],
    [`bright${ansi.charAt(0).toUpperCase()}${ansi.slice(1)}`, color(name)],
  ]);
  return {
    ...(Object.fromEntries(colors) as ITheme),
    background: color('canvas'),
    foreground: color('ink'),
    brightBlack: color('faint'),
    cursor: color('accent-ink'),
    selectionBackground: color('selection'),
    selectionInactiveBackground: color('selection'),
  };
}

function createTerminal(takesInput: () => boolean): Xterm {
  const terminal = new Xterm({
    fontFamily: themeToken('font-mono'),
    fontSize: 12,
    lineHeight: 1.2,
    scrollback: 20_000,
    minimumContrastRatio: 4.5,
    cursorStyle: 'bar',
    cursorInactiveStyle: 'none',
    reflowCursorLine: true,
    theme: currentTheme(),
    linkHandler: { activate: (_event, url) => openLink(url) },
  });
  terminal.attachCustomKeyEventHandler(({ key, code, ctrlKey }) => {
    // With no program to hear them, the window's shortcuts work here too.
    if (ctrlKey && !takesInput()) return false;
    // These stay the page's: Tab leaves the terminal, and Ctrl+C copies while there is something to copy.
    const copiesOrPastes = ctrlKey && (code === 'KeyV' || (code === 'KeyC' && terminal.hasSelection()));
    return key !== 'Tab' && !copiesOrPastes;
  });
  return terminal;
}

/** The terminal lets the page run only between writes. */
function writeInPieces(terminal: Xterm, data: string): void {
  for (let start = 0; start < data.length; start += PIECE_LENGTH)
    terminal.write(data.slice(start, start + PIECE_LENGTH));
}

export function Terminal({ label, wrap, onScreen, onInput, onSelect }: Props): ReactNode {
  use(codeFont);
  const frame = useRef<HTMLDivElement>(null);
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<{ terminal: Xterm; fit: FitAddon }>(null);
  const sendInput = useEffectEvent((data: string) => onInput?.(data));
  const takesInput = useEffectEvent(() => onInput !== undefined);
  const select = useEffectEvent((selection: Selection | null) => onSelect?.(selection));
  const giveScreen = useEffectEvent(onScreen);

  useEffect(() => {
    const [outer, inner] = [frame.current, host.current];
    if (!outer || !inner) return;
    const terminal = createTerminal(() => takesInput());
    const fit = new FitAddon();
    terminal.loadAddon(fit);
    terminal.open(inner);
    view.current = { terminal, fit };
    const stopTheming = useAppearance.subscribe(() => (terminal.options.theme = currentTheme()));

    // Old output may hold questions to the terminal, and the answers must not reach the program as typing.
    let replays = 0;
    terminal.onData((data) => replays === 0 && sendInput(data));

    let pointer = { x: 0, y: 0 };
    const track = ({ clientX, clientY }: MouseEvent) => {
      const { left, top } = outer.getBoundingClientRect();
      pointer = { x: clientX - left, y: clientY - top };
    };
    window.addEventListener('mouseup', track, true);
    terminal.onSelectionChange(() => {
      const text = terminal.getSelection();
      select(text.trim() ? { text, ...pointer } : null);
    });

    giveScreen({
      write: (data) => writeInPieces(terminal, data),
      replace(data) {
        replays += 1;
        terminal.clearSelection();
        // Unlike `reset()`, the escape sequence waits its turn behind what is still to be drawn.
        writeInPieces(terminal, `\x1bc${data}`);
        terminal.write('', () => (replays -= 1));
      },
    });
    return () => {
      giveScreen(null);
      stopTheming();
      window.removeEventListener('mouseup', track, true);
      terminal.dispose();
    };
  }, []);

  useEffect(() => {
    if (!frame.current || !view.current) return;
    const { terminal, fit } = view.current;
    const resize = () => {
      const room = fit.proposeDimensions();
      if (room && room.rows > 0) terminal.resize(wrap ? Math.min(room.cols, PTY_COLUMNS) : PTY_COLUMNS, room.rows);
    };
    resize();
    const observer = new ResizeObserver(resize);
    observer.observe(frame.current);
    return () => observer.disconnect();
  }, [wrap]);

  useEffect(() => view.current?.terminal.textarea?.setAttribute('aria-label', label), [label]);

  return (
    <div
      ref={frame}
      data-idle={onInput ? undefined : true}
      className="terminal-frame h-full overflow-x-auto overflow-y-hidden bg-canvas py-2 pl-3"
    >
      <div ref={host} className={wrap ? 'h-full' : 'h-full w-[203ch] font-mono text-sm'} />
    </div>
  );
}
