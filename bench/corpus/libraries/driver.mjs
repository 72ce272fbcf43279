export const driverApp = {
  name: 'driver',
  title: 'Reports',
  old: ['dist/driver.min.css', 'dist/driver.min.js'],
  new: ['dist/driver.css', 'dist/driver.js.iife.js'],
  body: `<p><button id="tour">Take the tour</button></p>
<p><input id="search" aria-label="Search reports"> <button id="create">New report</button> <a id="help" href="#help">Help</a></p>
<p>Page 1 of 4 <button class="pager-back">Previous</button> <button class="pager-on">Next</button></p>`,
  start: (isOld) => {
    const steps = [
      { element: '#search', popover: { title: 'Find anything', description: 'Search by name or owner.' } },
      { element: '#create', popover: { title: 'Start fresh', description: 'Build a report from a template.' } },
      { element: '#help', popover: { title: 'Get help', description: 'Guides are one click away.' } },
    ];
    document.querySelector('#tour').onclick = (event) => {
      event.stopPropagation();
      if (!isOld) return driver.js.driver({ steps, animate: false }).drive();
      const tour = new Driver({ animate: false });
      tour.defineSteps(steps);
      tour.start();
    };
  },
  states: {
    'second-step': {
      async reach(page, isOld) {
        await page.locator('#tour').click();
        await page.locator(isOld ? '.driver-next-btn' : '.driver-popover-next-btn').click();
        await page.getByText('Start fresh').waitFor();
      },
      targets: {
        next: ['click', '.driver-next-btn', '.driver-popover-next-btn'],
        previous: ['click', '.driver-prev-btn', '.driver-popover-prev-btn'],
        close: ['click', '.driver-close-btn', '.driver-popover-close-btn'],
        title: ['to.have.text', '#driver-popover-item .driver-popover-title', '.driver-popover-title'],
        popover: ['to.be.visible', '#driver-popover-item', '.driver-popover'],
      },
    },
  },
};
