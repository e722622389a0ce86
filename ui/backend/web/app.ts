// Stands in for `@tauri-apps/api/app`. A browser keeps Android's back button to itself.

export async function onBackButtonPress(): Promise<{ unregister(): void }> {
  return { unregister() {} };
}
