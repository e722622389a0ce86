export { FormulaMarks, FormulaPanel } from './panel';
