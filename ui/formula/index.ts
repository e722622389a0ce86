export { FormulaPanel } from './panel';
