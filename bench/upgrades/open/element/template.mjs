export const data = {
  form: {
    name: 'Spring sale',
    owner: '',
    region: '',
    day: '',
    seats: 3,
    online: true,
    tags: [],
    pay: 'Card',
    note: '',
  },
  rows: [
    { number: 'A-1041', customer: 'Ada Okafor', total: 120 },
    { number: 'A-1042', customer: 'Bruno Lind', total: 48 },
    { number: 'A-1043', customer: 'Chen Reyes', total: 310 },
  ],
  tab: 'open',
  search: '',
  isEditing: true,
};

/** The same screens on both releases, with only the changes that the migration guide asks for. */
export function template(isOld) {
  const subMenu = isOld ? 'el-submenu' : 'el-sub-menu';
  const link = isOld ? 'type="text"' : 'link type="primary"';
  const choice = (text) => `${isOld ? 'label' : 'value'}="${text}"`;
  return `<el-container>
  <el-aside width="200px"><el-menu default-active="orders" :default-openeds="['sales']">
    <el-menu-item index="home" data-key="home">Dashboard</el-menu-item>
    <${subMenu} index="sales"><template #title>Sales</template>
      <el-menu-item index="orders" data-key="orders">Orders</el-menu-item>
      <el-menu-item index="events" data-key="events">Events</el-menu-item>
    </${subMenu}>
    <${subMenu} index="admin"><template #title>Administration</template>
      <el-menu-item index="users">Users</el-menu-item>
    </${subMenu}>
  </el-menu></el-aside>
  <el-main v-if="view === 'form'">
    <el-page-header content="New event" />
    <el-form :model="form" label-width="120px" style="max-width: 640px">
      <el-form-item label="Event name"><el-input v-model="form.name" data-key="name" /></el-form-item>
      <el-form-item label="Organiser"><el-input v-model="form.owner" data-key="owner" /></el-form-item>
      <el-form-item label="Region"><el-select v-model="form.region" placeholder="Choose a region">
        <el-option v-for="r in ['North', 'South', 'West']" :key="r" :label="r" :value="r" :data-key="r" />
      </el-select></el-form-item>
      <el-form-item label="Day"><el-date-picker v-model="form.day" placeholder="Pick a day" default-value="2024-03-12" /></el-form-item>
      <el-form-item label="Seats"><el-input-number v-model="form.seats" /></el-form-item>
      <el-form-item label="Online"><el-switch v-model="form.online" data-key="online" /></el-form-item>
      <el-form-item label="Extras"><el-checkbox-group v-model="form.tags">
        <el-checkbox ${choice('Catering')} data-key="catering">Catering</el-checkbox>
        <el-checkbox ${choice('Parking')} data-key="parking">Parking</el-checkbox>
      </el-checkbox-group></el-form-item>
      <el-form-item label="Payment"><el-radio-group v-model="form.pay">
        <el-radio ${choice('Card')} data-key="card">Card</el-radio>
        <el-radio ${choice('Invoice')} data-key="invoice">Invoice</el-radio>
      </el-radio-group></el-form-item>
      <el-form-item label="Notes"><el-input type="textarea" v-model="form.note" data-key="note" /></el-form-item>
      <el-form-item>
        <el-button type="primary" data-key="create">Create</el-button><el-button data-key="reset">Reset</el-button>
      </el-form-item>
    </el-form>
  </el-main>
  <el-main v-else>
    <el-alert title="Two orders await payment" type="warning" />
    <el-tabs v-model="tab"><el-tab-pane label="Open" name="open" /><el-tab-pane label="Shipped" name="shipped" /></el-tabs>
    <el-input v-model="search" placeholder="Search orders" style="width: 240px" data-key="search" />
    <el-tag closable>Unpaid</el-tag>
    <el-dropdown trigger="click"><el-button data-key="more">More actions</el-button>
      <template #dropdown><el-dropdown-menu>
        <el-dropdown-item v-for="a in ['Export', 'Print', 'Archive']" :key="a" :data-key="a">{{ a }}</el-dropdown-item>
      </el-dropdown-menu></template>
    </el-dropdown>
    <el-table :data="rows">
      <el-table-column type="selection" /><el-table-column prop="number" label="Order" />
      <el-table-column prop="customer" label="Customer" /><el-table-column prop="total" label="Total" sortable />
      <el-table-column label="Actions"><template #default="{ row }">
        <el-button ${link} :data-key="'edit' + row.number">Edit</el-button>
        <el-button ${link} :data-key="'delete' + row.number" @click="$confirm('Delete this order?', 'Warning')">Delete</el-button>
      </template></el-table-column>
    </el-table>
    <el-pagination layout="total, sizes, prev, pager, next, jumper" :total="50" />
    <el-dialog v-if="view === 'dialog'" title="Shipping address" ${isOld ? ':visible.sync' : 'v-model'}="isEditing">
      <el-form label-width="100px">
        <el-form-item label="Street"><el-input v-model="form.owner" data-key="street" /></el-form-item>
        <el-form-item label="Town"><el-input v-model="form.note" data-key="town" /></el-form-item>
      </el-form>
      <template #footer>
        <el-button data-key="cancel">Cancel</el-button><el-button type="primary" data-key="save">Save</el-button>
      </template>
    </el-dialog>
  </el-main>
</el-container>`;
}
