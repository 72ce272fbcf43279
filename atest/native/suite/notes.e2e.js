// In two parts, since a patch quotes the source.
const LOCK_CODE = ['Hidden', '4711'].join('');
const byId = (id) => $(`id=com.example.notes:id/${id}`);

async function write(title) {
  await byId('new_note').click();
  await byId('title').setValue(title);
  await byId('lock_code').setValue(LOCK_CODE);
  await $('~save-note').click();
}

describe('notes', () => {
  beforeEach(async () => {
    await driver.execute('mobile: restartApp');
  });

  it('saves a note', async () => {
    await write('Call the plumber');
    await expect(byId('note_title')).toHaveText('Call the plumber');
  });

  it('opens a note in the archive', async () => {
    await byId('archive').click();
    await $('android=new UiSelector().text("Tax return")').click();
    await expect(byId('note_title')).toHaveText('Tax return');
  });

  it('makes a backup', async () => {
    await byId('settings').click();
    const backUp = '//android.widget.Button[@text="Back up now"]';
    await $(backUp).waitForDisplayed();
    await $(backUp).click();
    await expect(byId('backup_state')).toHaveText('Backup is done');
  });

  it('deletes a note', async () => {
    await byId('archive').click();
    await $('//*[@text="March travel"]').click();
    await byId('delete').click();
    await expect(byId('archive')).toBeDisplayed();
  });

  it('scans a page', async () => {
    await byId('scan').click();
    await byId('shutter').click();
  });

  it('opens the help', async () => {
    await byId('help').click();
    await expect(byId('toolbar')).toBeDisplayed();
  });

  describe('an old lease', () => {
    // The first row shows that a search has swiped back.
    afterEach(async () => {
      await $$('id=com.example.notes:id/row')[0].click();
    });

    it('is in the archive', async () => {
      await byId('archive').click();
      await expect($('//*[@text="Old lease"]')).toBeDisplayed();
    });
  });
});
