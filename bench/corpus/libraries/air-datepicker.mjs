export const airDatepickerApp = {
  name: 'air-datepicker',
  title: 'Book a room',
  old: ['dist/css/datepicker.min.css', 'jquery', 'dist/js/datepicker.min.js', 'dist/js/i18n/datepicker.en.js'],
  new: ['air-datepicker.css', 'air-datepicker.js'],
  body: `<div style="display: flex; gap: 40px">
<div class="field" id="arrival-field"><label for="arrival">Arrival</label><input id="arrival"></div>
<div class="field" id="departure-field"><label for="departure">Departure</label><input id="departure"></div>
</div>`,
  start: (isOld) => {
    const months = 'January February March April May June July August September October November December'.split(' ');
    const locale = {
      months,
      monthsShort: months.map((month) => month.slice(0, 3)),
      daysMin: ['Su', 'Mo', 'Tu', 'We', 'Th', 'Fr', 'Sa'],
      today: 'Today',
      clear: 'Clear',
      dateFormat: 'yyyy-MM-dd',
      firstDay: 0,
    };
    const shared = { inline: true, startDate: new Date(2024, 2, 1) };
    for (const id of ['#arrival', '#departure']) {
      if (isOld) $(id).datepicker({ ...shared, language: 'en', dateFormat: 'yyyy-mm-dd', clearButton: true });
      else new AirDatepicker(id, { ...shared, locale, buttons: id === '#arrival' ? ['clear'] : ['today'] });
    }
  },
  states: {
    march: {
      reach: (page) => page.getByText('March').first().waitFor(),
      targets: {
        arrival: ['click', '#arrival-field .datepicker--cell[data-date="12"]', '#arrival-field [data-date="12"]'],
        departure: [
          'click',
          '#departure-field .datepicker--cell-day:text-is("19")',
          '#departure-field [data-date="19"]',
        ],
        april: [
          'click',
          '#departure-field .datepicker--cell[data-month="3"][data-date="2"]',
          '#departure-field [data-month="3"][data-date="2"]',
        ],
        next: [
          'click',
          '#arrival-field .datepicker--nav-action[data-action="next"]',
          '#arrival-field [data-action=next]',
        ],
        previous: ['click', '#departure-field .datepicker--nav-action >> nth=0', '#departure-field [data-action=prev]'],
        title: ['to.have.text', '#arrival-field .datepicker--nav-title', '#arrival-field .air-datepicker-nav--title'],
        'clear-arrival': ['click', '#arrival-field [data-action="clear"]', '#arrival-field button'],
        'clear-departure': ['click', '#departure-field [data-action="clear"]', null],
      },
    },
  },
};
