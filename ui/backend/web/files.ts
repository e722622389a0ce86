// The user's own files, on their way in and out.

import { isMobile } from '../platform';
import { PICKED, volume } from './storage';

/** Each is read whole. */
const MOST_BYTES = 256 << 20;
/** A folder's files are kept, and loaded at every start. */
const MOST_FOLDER_BYTES = 32 << 20;
const DOWNLOAD_MILLISECONDS = 60_000;

function choose(settings: { multiple: true; accept: string } | { webkitdirectory: true }): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', hidden: true }, settings);
  // Safari forgets an input that is not in the document.
  document.body.append(input);
  return new Promise<File[]>((resolve) => {
    for (const type of ['change', 'cancel']) input.addEventListener(type, () => resolve([...(input.files ?? [])]));
    input.click();
  }).finally(() => input.remove());
}

/** Puts files on the volume in place of what `folder` held, and gives their names there. */
async function copy(files: File[], folder: string, mostBytes: number): Promise<string[]> {
  if (files.reduce((sum, { size }) => sum + size, 0) > mostBytes)
    throw new Error(`in a browser, at most ${mostBytes >> 20} MB can be opened at once`);
  const read = async (file: File) => {
    try {
      return { name: folder + (file.webkitRelativePath || file.name), bytes: new Uint8Array(await file.arrayBuffer()) };
    } catch {
      throw new Error(`${file.name} cannot be read as a file`);
    }
  };
  const copies = await Promise.all(files.map(read));
  if (files.length > 0) for (const name of volume.namesStarting(folder)) volume.remove(name);
  for (const { name, bytes } of copies) volume.write(name, bytes);
  return copies.map(({ name }) => name);
}

export const takeIn = (files: File[]): Promise<string[]> => copy(files, PICKED, MOST_BYTES);

/** Phones filter by media type, and know none for these extensions. */
export async function pickFiles(extensions: string): Promise<string[]> {
  return takeIn(await choose({ multiple: true, accept: isMobile ? '' : extensions }));
}

export async function pickFolder(folder: string, extensions: string): Promise<boolean> {
  const files = await choose({ webkitdirectory: true });
  const isWanted = ({ name }: File) => extensions.split(',').some((ending) => name.toLowerCase().endsWith(ending));
  await copy(files.filter(isWanted), `${folder}/`, MOST_FOLDER_BYTES);
  return files.length > 0;
}

export function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  // With no type, some browsers add an extension of their own.
  const href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}
