import { readFileSync } from 'node:fs';
import { prepareZXingModule, readBarcodes } from 'zxing-wasm/reader';
import { stillness } from './layout.mjs';

// Left alone, it would download its WebAssembly.
const wasmBinary = readFileSync(new URL(import.meta.resolve('zxing-wasm/reader/zxing_reader.wasm')));
prepareZXingModule({ overrides: { wasmBinary } });

/** What ZXing reads in a screenshot of the whole page, or undefined if it finds no QR code. */
export async function scan(page) {
  await stillness(page);
  const [code] = await readBarcodes(await page.screenshot(), { formats: ['QRCode'], tryInvert: false });
  return code?.text;
}
