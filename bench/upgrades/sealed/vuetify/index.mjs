import { serveFiles } from '../../serve.mjs';
import { vuePage } from '../../vue-page.mjs';
import { states } from './states.mjs';
import { data, template } from './template.mjs';

const styles = ['@mdi/font/css/materialdesignicons.min.css', 'vuetify/dist/vuetify.min.css'];
const OLD = {
  scripts: ['vue/dist/vue.min.js', 'vuetify/dist/vuetify.min.js'],
  mount: "new Vue({ ...options, vuetify: new Vuetify() }).$mount('#app')",
};
const NEW = {
  scripts: ['vue/dist/vue.global.prod.js', 'vuetify/dist/vuetify.min.js'],
  mount: "Vue.createApp(options).use(Vuetify.createVuetify()).mount('#app')",
};

export const vuetify = {
  name: 'vuetify',
  title: 'Vuetify 2.7.2 to 3.7.19',
  old: { npm: ['vuetify@2.7.2', 'vue@2.7.16', '@mdi/font@7.4.47'] },
  new: { npm: ['vuetify@3.7.19', 'vue@3.5.13', '@mdi/font@7.4.47'] },
  states,
  start: ({ folder, isOld }) =>
    serveFiles(folder, vuePage({ ...(isOld ? OLD : NEW), styles, template: template(isOld), data })),
};
