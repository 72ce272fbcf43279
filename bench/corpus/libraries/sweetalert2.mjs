import { byRole } from '../selectors.mjs';

export const sweetalert2App = {
  name: 'sweetalert2',
  title: 'Project settings',
  old: ['dist/sweetalert2.min.css', 'dist/sweetalert2.min.js'],
  new: ['dist/sweetalert2.min.css', 'dist/sweetalert2.min.js'],
  body: `<button id="rename">Rename</button> <button id="move">Move</button> <button id="archive">Archive</button>
<p id="status">Ready</p>`,
  start: (isOld) => {
    const dialogs = {
      rename: {
        title: 'Rename project',
        text: 'Links to the old name keep working.',
        input: 'text',
        inputValidator: (value) => {
          if (isOld) return value ? Promise.resolve() : Promise.reject('A name is required');
          return value ? undefined : 'A name is required';
        },
      },
      move: { title: 'Move project', input: 'radio', inputOptions: { eu: 'Europe', us: 'America', ap: 'Asia' } },
      archive: {
        title: 'Archive project?',
        text: 'It becomes read-only.',
        confirmButtonText: isOld ? 'Archive it' : 'Delete it',
      },
    };
    for (const [id, dialog] of Object.entries(dialogs)) {
      const say = (text) => document.querySelector('#status').replaceChildren(`${id}: ${text}`);
      const options = { ...dialog, showCancelButton: true, showCloseButton: true };
      document.getElementById(id).onclick = () => {
        if (isOld) swal(options).then(say, say);
        else Swal.fire(options).then(({ value, dismiss }) => say(value ?? dismiss));
      };
    }
  },
  states: {
    invalid: {
      async reach(page) {
        await page.locator('#rename').click();
        await page.locator('.swal2-confirm').click();
        await page.getByText('A name is required').waitFor();
      },
      targets: {
        error: ['to.have.text', '.swal2-validationerror', '.swal2-validation-message'],
        text: ['to.have.text', '.swal2-content', '.swal2-html-container'],
        confirm: ['click', '.swal2-modal > button.swal2-confirm', '.swal2-confirm'],
        cancel: ['click', 'button.swal2-cancel.styled', '.swal2-cancel'],
        close: ['click', 'span.swal2-close', '.swal2-close'],
      },
    },
    move: {
      reach: (page) => page.locator('#move').click(),
      targets: { america: ['check', '#swal2-radio-1 >> nth=1', 'input[value=us]'] },
    },
    archive: {
      reach: (page) => page.locator('#archive').click(),
      targets: { confirm: ['click', byRole('button', 'Archive it'), null] },
    },
  },
};
