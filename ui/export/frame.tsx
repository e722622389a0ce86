import type { Size } from '../backend';
import './frame.css';

/** Marks what will be saved: the largest frame of the picture's shape that the window holds. */
export function Frame({ size: { width, height } }: { size: Size }) {
  return <div class="export-frame on-picture" style={{ '--aspect': width / height }} />;
}
