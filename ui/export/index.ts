export { ExportPanel } from './export-panel';
export { ExportNotice, ExportQueue } from './queue';
