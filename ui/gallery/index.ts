export { bookmark, copyLink, saveParticles } from './actions';
export { OpenDialog } from './open-dialog';
export { openFile, pasteLocation, startGallery } from './opening';
export { GalleryPanel } from './panel';
export { ShareDialog, share } from './share';
