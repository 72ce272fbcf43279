// Words that are known to be harmless. A word that is missing here costs a heal, and never allows one.

/** Words that a caption gains or loses without saying anything else. */
export const FILLER: ReadonlySet<string> = new Set(
  (
    'a an the this my your please now here ' +
    'der die das den bitte jetzt le la les votre maintenant el los las tu ahora il het een nu'
  ).split(' '),
);

/** The same for the label of a field, which also says how to fill it. */
export const FIELD_FILLER: ReadonlySet<string> = new Set([...FILLER, ...'our enter required optional of'.split(' ')]);

/** Each group is one thing that an interface offers, and its first wording stands for the rest. */
export const SYNONYMS: readonly (readonly string[])[] = [
  'login/log in/sign in/signin/log on/sign on',
  'logout/log out/sign out/signout/log off',
  'register/sign up/signup/create account/create an account',
  'checkout/check out',
  'save/save changes',
  'add/new/create/add new/create new',
  'delete/remove',
  'edit/modify',
  'close/dismiss',
  'search/find',
  'buy/purchase',
  'book/reserve',
  'view/show/see',
  'ok/okay',
  'next/continue/next page/next step',
  'previous/prev/back/go back/previous page/previous step',
  'first/first page',
  'last/last page',
  'cart/basket/bag/shopping cart/shopping basket/shopping bag',
  'settings/preferences',
  'email/e mail/email address/e mail address',
  'phone/telephone/phone number/telephone number',
  'postcode/post code/postal code/zip/zip code',
  'surname/last name/family name',
  'forename/first name/given name',
  'username/user name',
  'quantity/qty',
  'anmelden/einloggen',
  'abmelden/ausloggen',
  'loschen/entfernen',
  'weiter/fortfahren',
  'enregistrer/sauvegarder',
  'supprimer/effacer',
  'suivant/continuer',
  'eliminar/borrar',
  'siguiente/continuar',
].map((group) => group.split('/'));
