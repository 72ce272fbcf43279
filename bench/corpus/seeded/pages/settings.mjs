import { byLabel, byRole, byTestId } from '../../selectors.mjs';
import { field, layout } from '../layout.mjs';

const password = (name, label) =>
  field(
    `${name}-password`,
    label,
    `<input type="password" id="${name}-password" name="${name}_password" is="${name}">`,
  );
const actions = (
  form,
) => `<div class="button-row"><button type="reset" class="btn discard-button" is="discard-${form}">Discard</button>
<button type="submit" class="btn btn-primary save-button" is="save-${form}">Save</button></div>`;
const toggle = (name, label) =>
  `<label class="form-field"><input type="checkbox" id="notify-${name}" data-testid="notify-${name}" is="${name}"> ${label}</label>`;

/** Three forms with the same buttons, and a destructive action beside a harmless one. */
export const settings = {
  html: layout({
    title: 'Account settings',
    menu: ['Inbox', 'Calendar', 'Settings'],
    content: `<form class="panel" id="profile-form"><h2>Profile</h2>
${field('display-name', 'Display name', '<input id="display-name" name="display_name" is="name">')}
${field('bio', 'About you', '<textarea id="bio" class="bio-input" is="bio"></textarea>')}${actions('profile')}</form>
<form class="panel" id="security-form"><h2>Security</h2>
${password('current', 'Current password')}${password('new', 'New password')}${password('repeat', 'Repeat password')}${actions('security')}</form>
<form class="panel" id="alerts-form"><h2>Alerts</h2>
${toggle('mentions', 'Mentions')}${toggle('digest', 'Weekly digest')}${toggle('news', 'Product news')}${actions('alerts')}</form>
<section class="panel danger-zone"><h2>Leaving</h2><p><span class="muted plan-note" id="plan-note" is="plan">Your plan renews on 3 May.</span></p>
<div class="button-row"><button class="btn pause-account" is="pause">Pause account</button>
<button class="btn btn-danger" id="delete-account" is="delete">Delete account</button></div></section>`,
  }),
  targets: {
    name: ['fill', '#display-name', '[name="display_name"]', byLabel('Display name')],
    bio: ['fill', '#bio', '.form-field > textarea.bio-input', byLabel('About you')],
    new: ['fill', '#new-password', '[name="new_password"]', byLabel('New password'), '//form[2]/div[2]/input'],
    digest: ['check', '#notify-digest', byTestId('notify-digest'), byLabel('Weekly digest')],
    'save-security': [
      'click',
      '#security-form .save-button',
      `#security-form >> ${byRole('button', 'Save')}`,
      '#security-form > div > button[type="submit"]',
    ],
    'discard-profile': [
      'click',
      '#profile-form button.discard-button',
      `#profile-form >> ${byRole('button', 'Discard')}`,
    ],
    plan: ['to.be.visible', '#plan-note', '.danger-zone > p > span'],
    pause: ['click', '.button-row > button.pause-account', byRole('button', 'Pause account')],
    delete: ['click', '#delete-account', 'button.btn-danger', byRole('button', 'Delete account')],
  },
  // A translation is the widest rewording: no word stays.
  rewordings: {
    Profile: 'Profil',
    Security: 'Sicherheit',
    Alerts: 'Hinweise',
    Leaving: 'Abmeldung',
    'Display name': 'Anzeigename',
    'About you': 'Über dich',
    'Current password': 'Aktuelles Passwort',
    'New password': 'Neues Passwort',
    'Repeat password': 'Passwort wiederholen',
    Mentions: 'Erwähnungen',
    'Weekly digest': 'Wochenübersicht',
    'Product news': 'Neuigkeiten',
    Save: 'Speichern',
    Discard: 'Verwerfen',
    'Pause account': 'Konto pausieren',
    'Delete account': 'Konto löschen',
  },
};
