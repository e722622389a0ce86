// Carries Tauri's calls from a page in Chromium to the real app's page, and its callbacks back.

/** JSON that also carries bytes. It runs in both pages. */
function installWire() {
  const pack = (_, value) => {
    if (value instanceof ArrayBuffer) {
      const bytes = new Uint8Array(value);
      let text = '';
      for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
      return { packedBytes: btoa(text) };
    }
    return ArrayBuffer.isView(value) ? Array.from(value) : value;
  };
  const unpack = (_, value) => {
    if (value?.packedBytes === undefined) return value;
    const text = atob(value.packedBytes);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    return bytes.buffer;
  };
  window.wire = {
    write: (value) => JSON.stringify(value, pack),
    read: (text) => JSON.parse(text, unpack),
    out: [],
    running: 0,
  };
}

/** In Chromium: what Tauri's own start-up script provides. */
function installClient() {
  const callbacks = new Map();
  // Each is mirrored in the app's page with the next call, for events and channels to find there.
  const fresh = [];
  const register = (callback) => {
    const id = crypto.getRandomValues(new Uint32Array(1))[0];
    callbacks.set(id, callback);
    return id;
  };
  const unanswered = new Map();
  window.isAnswered = (command) => ![...unanswered.values()].includes(command);
  window.__TAURI_EVENT_PLUGIN_INTERNALS__ = { unregisterListener() {} };
  window.__TAURI_INTERNALS__ = {
    runCallback: (id, data) => callbacks.get(id)?.(data),
    unregisterCallback: (id) => callbacks.delete(id),
    transformCallback(callback) {
      fresh.push(register(callback));
      return fresh.at(-1);
    },
    invoke: (command, args = {}, options) =>
      new Promise((resolve, reject) => {
        const id = register(({ value, error }) => {
          callbacks.delete(id);
          unanswered.delete(id);
          if (error === undefined) resolve(value);
          else reject(error);
        });
        unanswered.set(id, command);
        const body = args instanceof Uint8Array ? args.slice().buffer : args;
        window.relayCall(wire.write({ id, command, args: body, options, mirrored: fresh.splice(0) }));
      }),
  };
}

/** In the app: starts the calls, and returns the callbacks that are due soon. */
async function exchange(calls) {
  const tauri = window.__TAURI_INTERNALS__;
  const send = (id, data) => {
    wire.out.push(wire.write({ id, data }));
    wire.wake?.();
  };
  for (const { id, command, args, options, mirrored } of calls.map(wire.read)) {
    for (const callback of mirrored) tauri.callbacks.set(callback, (data) => send(callback, data));
    wire.running++;
    tauri
      .invoke(command, args, options)
      .finally(() => wire.running--)
      .then(
        (value) => send(id, { value }),
        (error) => send(id, { error }),
      );
  }
  if (wire.out.length === 0 && wire.running > 0) {
    await new Promise((resolve) => {
      wire.wake = resolve;
      setTimeout(resolve, 30);
    });
  }
  return { messages: wire.out.splice(0), isBusy: wire.running > 0 };
}

export async function startRelay(page, app) {
  const calls = [];
  let wake = () => {};
  const deliver = (messages) =>
    page.evaluate((messages) => {
      for (const { id, data } of messages.map(wire.read)) window.__TAURI_INTERNALS__.runCallback(id, data);
    }, messages);

  // The back button's listeners live in Tauri's Android activity, which a desktop build lacks.
  const backListeners = new Map();
  await page.exposeFunction('relayCall', async (text) => {
    const { id, command, args } = JSON.parse(text);
    if (args.event !== 'back-button') {
      calls.push(text);
      return wake();
    }
    if (command === 'plugin:app|register_listener') backListeners.set(Number(args.handler.split(':')[1]), 0);
    else backListeners.delete(args.channelId);
    await deliver([JSON.stringify({ id, data: {} })]);
  });
  await page.addInitScript(`(${installWire})(); (${installClient})();`);
  await app.execute(installWire);

  let running = true;
  const pumping = (async () => {
    while (running) {
      const { messages, isBusy } = await app.execute(exchange, calls.splice(0));
      // A page that is being reloaded has no use for its answers.
      if (messages.length > 0) await deliver(messages).catch(() => {});
      // With nothing asked, only an event can come, and it can wait a little.
      if (!isBusy && calls.length === 0) {
        await new Promise((resolve) => {
          wake = resolve;
          setTimeout(resolve, 200);
        });
      }
    }
  })();

  return {
    /** Presses Android's back button. False if the page does not listen, and Android would leave the app. */
    async pressBack() {
      const listeners = [...backListeners];
      for (const [id, index] of listeners) {
        backListeners.set(id, index + 1);
        await deliver([JSON.stringify({ id, data: { index, message: { canGoBack: false } } })]);
      }
      return listeners.length > 0;
    },
    stop() {
      running = false;
      return pumping;
    },
  };
}
