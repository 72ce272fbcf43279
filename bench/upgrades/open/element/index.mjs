import { serveFiles } from '../../serve.mjs';
import { vuePage } from '../../vue-page.mjs';
import { states } from './states.mjs';
import { data, template } from './template.mjs';

const OLD = {
  styles: ['element-ui/lib/theme-chalk/index.css'],
  scripts: ['vue/dist/vue.min.js', 'element-ui/lib/index.js', 'element-ui/lib/umd/locale/en.js'],
  mount: "ELEMENT.locale(ELEMENT.lang.en); new Vue(options).$mount('#app')",
};
const NEW = {
  styles: ['element-plus/dist/index.css'],
  scripts: ['vue/dist/vue.global.prod.js', 'element-plus/dist/index.full.min.js'],
  mount: "Vue.createApp(options).use(ElementPlus).mount('#app')",
};

export const element = {
  name: 'element',
  title: 'Element UI 2.15.14 to Element Plus 2.9.11',
  old: { npm: ['element-ui@2.15.14', 'vue@2.7.16'] },
  new: { npm: ['element-plus@2.9.11', 'vue@3.5.13'] },
  states,
  start: ({ folder, isOld }) =>
    serveFiles(folder, vuePage({ ...(isOld ? OLD : NEW), template: template(isOld), data })),
};
