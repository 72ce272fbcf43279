import { byLabel } from '../selectors.mjs';

export const tinymceApp = {
  name: 'tinymce',
  title: 'Edit post',
  old: ['tinymce.min.js'],
  new: ['tinymce.min.js'],
  body: '<textarea id="post">Spring release notes</textarea><p><button id="publish">Publish</button></p><pre id="status"></pre>',
  start: (isOld) => {
    tinymce.init({
      selector: '#post',
      height: 260,
      promotion: false,
      plugins: 'link lists code wordcount',
      menubar: 'edit insert format',
      toolbar: `undo redo | bold italic ${isOld ? 'underline' : 'strikethrough'} | alignleft aligncenter | bullist numlist | link code`,
      init_instance_callback: () => document.body.classList.add('ready'),
    });
    document.querySelector('#publish').onclick = () => {
      document.querySelector('#status').textContent = tinymce.activeEditor.getContent();
    };
  },
  states: {
    editor: {
      reach: (page) => page.locator('body.ready').waitFor(),
      targets: {
        bold: ['click', '.mce-btn[aria-label="Bold"]', '[aria-label=Bold]'],
        italic: ['click', 'button:has(.mce-i-italic)', '[aria-label=Italic]'],
        underline: ['click', '.mce-btn[aria-label="Underline"]', null],
        numbers: ['click', '#mceu_8', '[aria-label="Numbered list"]'],
        center: [
          'click',
          '.mce-i-aligncenter',
          '[aria-label="Align center"], [aria-label="Align center"] :is(span, svg)',
        ],
        format: ['click', '.mce-menubtn:has-text("Format")', '.tox-mbtn:has-text("Format")'],
        words: ['to.have.text', '.mce-wordcount', '.tox-statusbar__wordcount'],
      },
    },
    link: {
      reach: (page) => page.locator('body.ready [aria-label="Insert/edit link"]').click(),
      targets: {
        url: ['fill', '.mce-filepicker input', 'input[type=url]'],
        text: ['fill', '#mceu_35', byLabel('Text to display')],
        target: ['click', '.mce-window .mce-listbox', '.tox-listbox'],
        ok: ['click', '.mce-window .mce-primary', '.tox-dialog [title=Save]'],
        cancel: ['click', '.mce-foot button:has-text("Cancel")', '.tox-dialog [title=Cancel]'],
        close: ['click', '.mce-close', '.tox-dialog [title=Close]'],
      },
    },
  },
};
