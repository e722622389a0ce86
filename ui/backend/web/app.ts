// Stands in for `@tauri-apps/api/app`. In a browser Android's back button walks the history: see app/address.ts.

export async function onBackButtonPress(): Promise<{ unregister(): void }> {
  return { unregister() {} };
}
