export const intlTelInputApp = {
  name: 'intl-tel-input',
  title: 'Contact numbers',
  old: ['build/css/intlTelInput.css', 'jquery', 'build/js/intlTelInput.min.js'],
  new: ['build/css/intlTelInput.css', 'build/js/intlTelInput.min.js'],
  body: `<div style="display: flex; gap: 80px">
<div class="field" id="mobile-field"><label for="mobile">Mobile</label><input id="mobile" type="tel"></div>
<div class="field" id="office-field"><label for="office">Office</label><input id="office" type="tel"></div>
</div>
<p id="status"></p>`,
  start: (isOld) => {
    const onlyCountries = ['au', 'br', 'ca', 'gb', 'ie', 'ng', 'nz', 'za', isOld ? 'ne' : 'nl'];
    for (const [id, initialCountry] of Object.entries({ mobile: 'gb', office: 'ie' })) {
      const input = document.getElementById(id);
      const options = { onlyCountries, initialCountry, separateDialCode: true };
      if (isOld) $(input).intlTelInput({ ...options, preferredCountries: [] });
      else intlTelInput(input, options);
    }
  },
  states: {
    closed: {
      reach: (page) => page.getByText('+44').first().waitFor(),
      targets: {
        open: ['click', '#mobile-field .selected-flag', '#mobile-field .iti__selected-country'],
        code: ['to.have.text', '#office-field .selected-dial-code', '#office-field .iti__selected-dial-code'],
        number: ['fill', '#office-field .intl-tel-input input', '#office'],
      },
    },
    open: {
      reach: (page, isOld) =>
        page.locator(`#mobile-field ${isOld ? '.selected-flag' : '.iti__selected-country'}`).click(),
      targets: {
        canada: ['click', '#mobile-field li.country[data-country-code="ca"]', '#mobile-field [data-country-code=ca]'],
        brazil: [
          'click',
          '#mobile-field >> text=Brazil (Brasil)',
          '#mobile-field :is([data-country-code=br], [data-country-code=br] .iti__country-name)',
        ],
        nigeria: [
          'click',
          '#mobile-field .country-name:text-is("Nigeria")',
          '#mobile-field :is([data-country-code=ng], [data-country-code=ng] .iti__country-name)',
        ],
        niger: ['click', '#mobile-field li.country[data-country-code="ne"]', null],
        list: ['to.be.visible', '#mobile-field .country-list', '#mobile-field .iti__country-list'],
      },
    },
  },
};
