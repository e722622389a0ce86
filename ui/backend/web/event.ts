// Stands in for `@tauri-apps/api/event`.

type Listener = (event: { payload: unknown }) => void;

const listeners = new Map<string, Set<Listener>>();

export async function listen(name: string, listener: Listener): Promise<() => void> {
  const those = listeners.get(name) ?? new Set();
  listeners.set(name, those.add(listener));
  return () => those.delete(listener);
}

/** Not at once, since the studio may be in the middle of something. */
export async function emit(name: string, payload: unknown = null): Promise<void> {
  await null;
  for (const listener of listeners.get(name) ?? []) listener({ payload });
}
