export { rendererFor } from './renderer.js';
