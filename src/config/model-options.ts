import { optionalText } from './option.js';

/** The options of the model tier. With no `model`, none of the others has any effect. */
export const modelOptions = {
  model: optionalText('The model to ask when the rules lack evidence. With none, nothing leaves the machine.'),
};
