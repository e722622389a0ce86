import { signal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';

export interface Shortcut {
  /** Alternatives such as `b`, `?`, `Shift+ArrowLeft`, `Space` or `Mod+s`, where Mod is Command on Apple devices and Ctrl elsewhere. */
  keys: string[];
  label: string;
  group: string;
  /** Whether holding the key repeats the action. */
  repeats?: boolean;
  /** On a platform that cannot do this. */
  absent?: boolean;
  run: (key: string) => unknown;
}

/** The shortcuts of every mounted component. Of two with one key, the later wins. */
export const shortcuts = signal<Shortcut[]>([]);

export function useShortcut(shortcut: Shortcut) {
  const latest = useRef(shortcut);
  latest.current = shortcut;
  useLayoutEffect(() => {
    if (latest.current.absent) return;
    const entry = { ...latest.current, run: (key: string) => latest.current.run(key) };
    shortcuts.value = [...shortcuts.peek(), entry];
    return () => {
      shortcuts.value = shortcuts.peek().filter((other) => other !== entry);
    };
  }, []);
}

const isApple = /Mac|iPhone|iPad/.test(navigator.userAgent);

const KEY_CAPS: Record<string, string> = {
  Mod: isApple ? '⌘' : 'Ctrl',
  Alt: isApple ? '⌥' : 'Alt',
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  Escape: 'Esc',
  '-': '−',
};

/** The key caps to press together. */
export function describeKey(key: string): string[] {
  return key.split(/\+(?=.)/).map((part) => KEY_CAPS[part] ?? (part.length === 1 ? part.toUpperCase() : part));
}

function keyOf(event: KeyboardEvent): string {
  const isCharacter = event.key.length === 1 && event.key !== ' ';
  // On a keyboard without Latin letters, a letter's shortcut is at its QWERTY place.
  const isForeignLetter = isCharacter && event.key > '\u024f' && event.code.startsWith('Key');
  const character = (isForeignLetter ? event.code.slice(3) : event.key).toLowerCase();
  // Shift and Alt are how many layouts type their symbols, so there they are no modifiers.
  if (isCharacter && !/[a-z]/.test(character) && (event.altKey || !(event.ctrlKey || event.metaKey))) return character;
  const name = isCharacter ? character : event.key.replace(' ', 'Space');
  const modifiers = [
    (isApple ? event.metaKey : event.ctrlKey) && 'Mod',
    event.altKey && 'Alt',
    event.shiftKey && 'Shift',
  ];
  return [...modifiers.filter(Boolean), name].join('+');
}

function belongsToControl(key: string, target: Element): boolean {
  if (target.closest('dialog')) return true;
  if (key === 'Escape' || key === 'F11') return false;
  if (key === 'Mod+c' && getSelection()?.toString()) return true;
  if (target.matches('[type=range], [type=radio], .panel-body')) return /^(Arrow|Page|Home|End|Space)/.test(key);
  if (target.matches('button, summary, a, [type=checkbox], [type=color]')) return key === 'Space' || key === 'Enter';
  return target.matches('input, textarea, select');
}

addEventListener('keydown', (event) => {
  if (event.defaultPrevented || event.isComposing) return;
  const key = keyOf(event);
  if (event.target instanceof Element && belongsToControl(key, event.target)) return;
  const shortcut = shortcuts.peek().findLast(({ keys }) => keys.includes(key));
  if (!shortcut) return;
  event.preventDefault();
  if (!event.repeat || shortcut.repeats) shortcut.run(key);
});
