// Downloads and compiles each module of `crates/web` once, for the page and all its workers.

import type { Part } from './protocol';

const compiled = new Map<Part, Promise<WebAssembly.Module>>();

async function compile(file: string): Promise<WebAssembly.Module> {
  try {
    const response = await fetch(file);
    if (!response.ok) throw new Error(response.statusText);
    // A plain file server may not know the type, without which nothing compiles as it arrives.
    const typed = new Response(response.body, { headers: { 'Content-Type': 'application/wasm' } });
    return await WebAssembly.compileStreaming(typed);
  } catch (cause) {
    const isTooOld = cause instanceof WebAssembly.CompileError;
    const message = isTooOld
      ? 'this browser is too old: Cardioid needs WebAssembly with SIMD'
      : 'a part of Cardioid could not be downloaded; check the connection, and load the page again';
    throw new Error(message, { cause });
  }
}

/** A download that has failed is tried again. */
export function moduleOf(part: Part): Promise<WebAssembly.Module> {
  const module = compiled.get(part) ?? compile(MODULE_FILES[part]);
  compiled.set(part, module);
  module.catch(() => compiled.delete(part));
  return module;
}
