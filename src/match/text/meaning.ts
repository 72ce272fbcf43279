import { perText } from '../../portable/memo.js';
import { isSameWord, SHORTEST_STEM, sameText, squash, stateOf, without, wordsOf } from './words.js';

/**
 * What the common verbs of interfaces do. This table only ever refuses: words from two rows are two actions.
 */
const ACTIONS = {
  destroy:
    'delete remove discard erase destroy wipe purge clear reset revoke terminate trash block ban loschen entfernen verwerfen ' +
    'supprimer effacer eliminar borrar quitar elimina rimuovi excluir remover apagar verwijderen usun удалить 删 刪 削 삭제',
  leave:
    'cancel close dismiss abort back previous prev skip decline reject deny refuse no abbrechen schließen zuruck ablehnen ' +
    'annuler fermer retour refuser cancelar cerrar volver rechazar annulla chiudi indietro rifiuta fechar voltar ' +
    'annuleren sluiten terug anuluj отмена отменить закрыть назад 消 閉 闭 戻 취소 닫기',
  proceed:
    'save submit continue next forward confirm apply update accept approve allow agree yes ok done finish speichern ' +
    'weiter bestatigen enregistrer continuer suivant valider guardar continuar siguiente salva continua avanti salvar ' +
    'opslaan volgende zapisz dalej сохранить далее 存 次 저장 다음',
  add: 'add create new insert hinzufugen erstellen ajouter creer anadir agregar crear aggiungi adicionar toevoegen добавить 添 追 추가',
  edit: 'edit modify rename bearbeiten modifier editar modifica bewerken edytuj изменить 编 編 편집',
  pay: 'pay buy purchase bezahlen kaufen payer acheter pagar comprar paga acquista betalen kopen купить оплатить 购 購 결제',
  enter: 'login signin anmelden einloggen connexion iniciar accedi entrar inloggen войти 로그인',
  exit: 'logout signout abmelden ausloggen deconnexion salir esci sair uitloggen выйти 로그아웃',
  register: 'register signup registrieren inscrire inscription registrarse registrati registreren 회원가입',
  // What a page offers when the action is not to be had.
  fallback: 'upgrade retry again notify waitlist wishlist unavailable sold stock wait loading',
  preview: 'preview',
  publish: 'publish',
  archive: 'archive',
  copy: 'copy duplicate clone',
  share: 'share',
  print: 'print',
  refund: 'refund',
};

/** A button that ends a form may say either of two of these, and mean the same. */
const MAY_PROCEED = ['add', 'pay', 'enter', 'register'];

const OPPOSITES = (
  'on/off up/down in/out in/up show/hide open/close start/stop start/end play/pause pause/resume expand/collapse more/less ' +
  'increase/decrease plus/minus min/max minimum/maximum first/last from/to import/export upload/download undo/redo ' +
  'buy/sell deposit/withdraw credit/debit join/leave left/right public/private old/new current/new ascending/descending ' +
  'asc/desc include/exclude success/error success/failure succeeded/failed passed/failed true/false billing/shipping ' +
  'day/week day/month day/year week/month week/year month/year monthly/yearly monthly/annual all/none all/selected ' +
  'now/later ein/aus einschalten/ausschalten'
)
  .split(' ')
  .map((pair) => pair.split('/') as [string, string]);

const NEGATIONS = new Set(
  'not no never don t cannot without nicht kein keine ne pas non sin nao niet geen nie не 不 未'.split(' '),
);
const NEGATING_PREFIX = /^(un|dis|de|des|in|non|ab)$/;
/** Words that make an action another one, when they are added to it. */
const QUALIFIERS = new Set('all draft later permanently everything everyone trial guest'.split(' '));

const ACTION_OF = new Map(
  Object.entries(ACTIONS).flatMap(([action, words]) => words.split(' ').map((word) => [word, action] as const)),
);

export type Conflict = 'opposite' | 'under-way' | 'destroys' | 'other-action' | 'negated' | 'other-reach';

/** Why two names of a control cannot be two wordings of one thing, if they cannot. */
export function conflictBetween(before: string, now: string): Conflict | undefined {
  const old = wordsOf(before);
  const current = wordsOf(now);
  const lost = without(old, current);
  const gained = without(current, old);
  const either = (test: (a: string, b: string) => boolean): boolean =>
    lost.some((a) => gained.some((b) => test(a, b) || test(b, a)));
  if (either(isOpposite)) return 'opposite';
  const [verb = '', newVerb = ''] = [old[0], current[0]];
  if (ACTION_OF.has(verb) && ['ed', 'ing'].some((ending) => newVerb === verb.replace(/e?$/, ending)))
    return 'under-way';
  const oldActions = actionsOf(old);
  const newActions = actionsOf(current);
  const isNew = (action: string): boolean => newActions.includes(action) && !oldActions.includes(action);
  if (oldActions.length > 0 ? isNew('destroy') : isNew('destroy') || isNew('leave')) return 'destroys';
  if (isNew('fallback') || (oldActions.length === 0 && (isNew('enter') || isNew('exit')))) return 'other-action';
  const agree = oldActions.some((a) => newActions.some((b) => isSameAction(a, b)));
  if (oldActions.length > 0 && newActions.length > 0 && (!agree || isNew('leave'))) return 'other-action';
  if (lost.length === old.length) return undefined;
  if (old.some((word) => NEGATIONS.has(word)) !== current.some((word) => NEGATIONS.has(word))) return 'negated';
  return [...lost, ...gained].some((word) => QUALIFIERS.has(word)) ? 'other-reach' : undefined;
}

/** Whether two words name two things that a page may offer side by side, such as signing in and registering. */
export function areAlternatives(a: string, b: string): boolean {
  // In a name, a side is only where the element is drawn.
  if ([a, b].sort().join() === 'left,right') return false;
  const actions = [ACTION_OF.get(a), ACTION_OF.get(b)].sort().join();
  return (
    isOpposite(a, b) || isOpposite(b, a) || /^(enter,(exit|register)|add,(destroy|edit)|destroy,edit)$/.test(actions)
  );
}

/** Whether a text says that something is not so, or did not work. */
export const isNegative = (text: string): boolean =>
  wordsOf(text).some((word) => NEGATIONS.has(word) || stateOf(word) === 'error' || /^(unable|nothing)$/.test(word));

/** "Remove Amara" and "Remove Dee": the same sentence about someone or something else. */
export function changesProperName(before: string, now: string): boolean {
  const namesIn = (text: string, other: string): boolean => {
    const words = text.split(/\s+/);
    const isNew = (word: string): boolean => without(wordsOf(word), wordsOf(other)).length > 0;
    return words.slice(1).some((word) => /^\W?\p{Lu}\p{Ll}/u.test(word) && isNew(word) && !isCommon(word));
  };
  const first = wordsOf(before)[0];
  const second = wordsOf(now)[0];
  return first === second && namesIn(before, now) && namesIn(now, before);
}

/** "Export as PDF" and "Export as CSV", or "Weight (kg)" and "Weight (lb)": the same words with another code or unit. */
export function changesCode(before: string, now: string): boolean {
  const code = /\b\p{Lu}{3}\b|[([]\s*[\p{L}\p{Sc}°]{1,3}\s*[)\]]/gu;
  const [was, is] = [before, now].map((text) => squash((text.match(code) ?? []).join('')));
  const [rest = '', restNow = ''] = [before, now].map((text) => text.replace(code, ''));
  return Boolean(was && is) && was !== is && /\p{Ll}/u.test(rest) && sameText(rest, restNow);
}

/** Such as "Amara Okafor": every word has a capital, and none is a word of interfaces. */
export const isProperName = (text: string): boolean =>
  /^\p{Lu}\p{Ll}+( \p{Lu}\p{Ll}+){1,2}$/u.test(text) && !text.split(' ').some(isCommon);

export const namesAction = (text: string): boolean => actionsOf(wordsOf(text)).length > 0;

export const namesSameAction = (a: string, b: string): boolean =>
  actionsOf(wordsOf(a)).some((action) => actionsOf(wordsOf(b)).includes(action));

const SENDING = new Set(
  'send post publish order transfer donate senden absenden bestellen envoyer commander enviar invia verzenden отправить 送 发 보내기'.split(
    ' ',
  ),
);

/** Whether new words pay, delete or send, where the old ones did not. */
export function newlyCommits(before: string, now: string): boolean {
  const effectsOf = (text: string): string[] => [
    ...actionsOf(wordsOf(text)).filter((action) => ['pay', 'destroy', 'refund'].includes(action)),
    ...(wordsOf(text).some((word) => SENDING.has(word)) ? ['send'] : []),
    ...(/\p{Sc}/u.test(text) ? ['pay'] : []),
  ];
  return effectsOf(now).some((effect) => !effectsOf(before).includes(effect));
}

export const isDestructive = (text: string): boolean => actionsOf(wordsOf(text)).includes('destroy');

function isOpposite(a: string, b: string): boolean {
  if (a.endsWith(b) && b.length >= SHORTEST_STEM && NEGATING_PREFIX.test(a.slice(0, -b.length))) return true;
  if (a.startsWith('en') && b === `dis${a.slice(2)}`) return true;
  return oppositesOf(a).some((other) => isSameWord(b, other));
}

const oppositesOf = perText((word) => OPPOSITES.flatMap(([one, other]) => (isSameWord(word, one) ? other : [])));

export function actionsOf(words: string[]): string[] {
  const joined = words.map((word, index) => (/^(sign|log)$/.test(word) ? word + (words[index + 1] ?? '') : word));
  return joined.flatMap((word) => ACTION_OF.get(word) ?? []);
}

const isSameAction = (a: string, b: string): boolean =>
  a === b ||
  [a, b].sort().join() === 'add,register' ||
  (a === 'proceed' && MAY_PROCEED.includes(b)) ||
  (b === 'proceed' && MAY_PROCEED.includes(a));

const COMMON = new Set('cart bag basket account profile settings changes now more details order item us in'.split(' '));

/** Whether interfaces use this word, so that it is hardly a part of someone's name. */
export const isCommon = (word: string): boolean =>
  wordsOf(word).every((part) => COMMON.has(part) || ACTION_OF.has(part));
