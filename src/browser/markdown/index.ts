// What `read` loads, and only when it runs.
export { partOf } from './cut';
export { notesOnGaps } from './gaps';
export { mainContent, sectionOf } from './main-content';
export { outlineOf } from './outline';
export { writeMarkdown } from './write';
