const column = (title, key) => ({ title, key, text: title, value: key });

export const data = {
  form: { name: 'Mira Holt', email: '', ward: null, urgent: false, remind: true, visit: 'clinic', note: '' },
  headers: [column('Patient', 'name'), column('Ward', 'ward'), column('Age', 'age'), column('Actions', 'actions')],
  rows: ['Ines Duarte', 'Jon Berg', 'Kofi Mensah', 'Lea Novak', 'Omar Aziz', 'Pia Sandell', 'Raj Patel'].map(
    (name, id) => ({ id, name, ward: id % 2 ? 'Surgery' : 'Cardiology', age: 31 + 6 * id }),
  ),
  tab: 0,
  isOpen: true,
};

/** The same screens on both releases, with only the changes that the upgrade guide asks for. */
export function template(isOld) {
  const [old, flat] = [(text) => (isOld ? text : ''), isOld ? 'text' : 'variant="text"'];
  const activator = isOld ? ['{ on, attrs }', 'v-on="on" v-bind="attrs"'] : ['{ props }', 'v-bind="props"'];
  const item = (text) =>
    `<v-list-item link data-key="${text}"><v-list-item-title>${text}</v-list-item-title></v-list-item>`;
  const panel = isOld ? ['header', 'content'] : ['title', 'text'];
  return `<v-app>
  <v-app-bar ${old('app clipped-left')}>
    <v-app-bar-nav-icon data-key="drawer" /><v-toolbar-title>Riverside Clinic</v-toolbar-title><v-spacer />
    <v-btn icon data-key="alerts"><v-icon>mdi-bell</v-icon></v-btn>
    <v-menu ${old('offset-y')}>
      <template #activator="${activator[0]}"><v-btn ${flat} ${activator[1]} data-key="account">Account</v-btn></template>
      <v-list>${['Profile', 'Preferences', 'Sign out'].map(item).join('')}</v-list>
    </v-menu>
  </v-app-bar>
  <v-navigation-drawer permanent ${old('app clipped')}>
    <v-list>${['Patients', 'Appointments', 'Billing'].map(item).join('')}</v-list>
  </v-navigation-drawer>
  <v-main><v-container v-if="view === 'form'">
    <v-text-field v-model="form.name" label="Full name" clearable />
    <v-text-field v-model="form.email" label="E-mail" error-messages="E-mail is required" />
    <v-select v-model="form.ward" label="Ward" :items="['Cardiology', 'Surgery', 'Maternity']" />
    <v-checkbox v-model="form.urgent" label="Urgent" hide-details />
    <v-switch v-model="form.remind" label="Send a reminder" hide-details />
    <v-radio-group v-model="form.visit" ${isOld ? 'row' : 'inline'}>
      <v-radio label="At the clinic" value="clinic" /><v-radio label="By video" value="video" />
    </v-radio-group>
    <v-textarea v-model="form.note" label="Symptoms" rows="2" />
    <v-btn color="primary" data-key="book">Book</v-btn><v-btn ${flat} data-key="discard">Discard</v-btn>
  </v-container>
  <v-container v-else>
    <v-alert type="info" ${isOld ? 'dismissible' : 'closable'}>The lab is closed on Friday</v-alert>
    <v-tabs v-model="tab"><v-tab data-key="admitted">Admitted</v-tab><v-tab data-key="discharged">Discharged</v-tab></v-tabs>
    <v-chip ${isOld ? 'close' : 'closable'}>Adults</v-chip>
    <v-data-table :headers="headers" :items="rows" :items-per-page="5" show-select>
      <template #item.actions="{ item }">
        <v-btn icon ${isOld ? 'small' : 'size="small" variant="text"'} :data-key="'edit' + item.id"><v-icon>mdi-pencil</v-icon></v-btn>
      </template>
    </v-data-table>
    <v-expansion-panels><v-expansion-panel v-for="p in ['Waiting list', 'Transfers']" :key="p">
      <v-expansion-panel-${panel[0]} :data-key="p">{{ p }}</v-expansion-panel-${panel[0]}>
      <v-expansion-panel-${panel[1]}>Nobody.</v-expansion-panel-${panel[1]}>
    </v-expansion-panel></v-expansion-panels>
    <v-dialog v-if="view === 'dialog'" v-model="isOpen" width="480"><v-card>
      <v-card-title>Discharge patient</v-card-title>
      <v-card-text><v-text-field v-model="form.note" label="Reason" /></v-card-text>
      <v-card-actions><v-spacer />
        <v-btn ${flat} data-key="keep">Not now</v-btn><v-btn ${flat} color="error" data-key="discharge">Discharge</v-btn>
      </v-card-actions>
    </v-card></v-dialog>
  </v-container></v-main>
</v-app>`;
}
