import type { BlockedForm, FormField } from '../driver/capabilities.js';
import { PageReader } from '../snapshot/page-reader.js';
import { latestSubmit } from './acts.js';
import { DomTree } from './dom-tree.js';
import { isVisible, lineOf } from './elements.js';
import { FIELDS, isEnabled, isSubmit, kindOf, refOf } from './markup.js';

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

export function blockedForm([match]: Element[]): BlockedForm | undefined {
  const button = match?.closest('button') ?? match;
  if (button && !isEnabled(button) && kindOf(button) === 'control') {
    const form = isSubmit(button)
      ? button.form
      : lineOf(button).find((block) => block.querySelector('input,textarea,select'));
    const fields = form && !form.matches('body,html') ? fieldsOf(form) : [];
    return fields.length > 0 ? { by: 'disabled', submit: { ref: refOf(button), isButton: true }, fields } : undefined;
  }
  const submit = latestSubmit();
  if (!submit?.form.isConnected || !isVisible(submit.form)) return undefined;
  const complains = submit.form.querySelector('[aria-invalid=true]') !== null;
  const wasStopped = submit.form.noValidate || !submit.invalid ? complains : true;
  const fields = fieldsOf(submit.form);
  if (!wasStopped || !fields.some((field) => field.problem)) return undefined;
  // A field that only the server called invalid was sent, so sending it again would not be a first time.
  const ref = submit.invalid ? refOf(submit.by) : -1;
  return { by: 'rejected', submit: { ref, isButton: isSubmit(submit.by) }, fields };
}

function fieldsOf(form: Element): FormField[] {
  const tree = new DomTree();
  const { names } = new PageReader(tree);
  const fields = Array.from(form.querySelectorAll<Field>(FIELDS)).filter(
    (field) => field.validity && kindOf(field) !== 'control' && isEnabled(field),
  );
  return fields.map((field) => {
    const empty = kindOf(field) === 'toggle' ? !field.matches(':checked') : field.value === '';
    const missing = field.validity.valueMissing || (empty && field.ariaRequired === 'true');
    const invalid = !field.validity.valid || field.ariaInvalid === 'true';
    return {
      ref: refOf(field),
      label: names.labelOf(tree.elementFor(field)) || field.getAttribute('placeholder') || field.name || field.type,
      type: field.type,
      hints: `${field.id} ${field.name} ${field.getAttribute('autocomplete') ?? ''}`,
      empty,
      ...((missing || invalid) && { problem: missing ? 'required' : 'invalid' }),
      min: field.getAttribute('min') ?? '',
    };
  });
}
