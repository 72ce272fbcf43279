// The moves of `repair`, beyond another locator. Each is a detector's `detect`, which is also given the test's trial.
export { finishAction } from './finish-action.js';
export { listbox } from './listbox.js';
export { needlessStep } from './needless-step.js';
export { newField } from './new-field.js';
export { newName } from './new-name.js';
export { newRoute } from './new-route.js';
export { newWay } from './new-way.js';
export { newWording } from './new-wording.js';
export { openEditor } from './open-editor.js';
export { otherWidget } from './other-widget.js';
