"""A notes app in two releases. Usage: notes.py RELEASE LOG. Each button that is pressed is written to the log."""
import sys

import gi

gi.require_version('Gtk', '3.0')
from gi.repository import Gtk

IS_NEW = sys.argv[1] == '2'
window = Gtk.Window(title='', default_width=400, default_height=700, decorated=False)
window.move(0, 0)


def hooked(widget, hook):
    """A hook that starts with a tilde is an accessibility id, and any other a resource id."""
    accessible = widget.get_accessible()
    if hook.startswith('~'):
        accessible.set_description(hook[1:])
    else:
        accessible.set_accessible_id(hook)
    return widget


def button(text, hook, then=lambda: None):
    def press(_):
        with open(sys.argv[2], 'a') as log:
            print(text, file=log)
        then()

    widget = hooked(Gtk.Button(label=text), hook)
    widget.connect('clicked', press)
    return widget


def label(text, hook):
    return hooked(Gtk.Label(label=text), hook)


def column(*widgets):
    box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=12)
    for widget in widgets:
        box.pack_start(widget, isinstance(widget, Gtk.ScrolledWindow), True, 0)
    return box


def show(title, *widgets):
    for child in window.get_children():
        child.destroy()
    window.add(column(hooked(column(label(title, '')), 'toolbar'), *widgets))
    window.show_all()


def ask(text, answers, package=''):
    dialog = Gtk.Window(title=package, transient_for=window, modal=True, default_width=320, decorated=False)
    dialog.move(40, 200)
    dialog.add(column(label(text, 'message'), *(button(answer, '', dialog.destroy) for answer in answers)))
    dialog.show_all()


def home():
    show(
        'Notes',
        button('New note', 'add_note' if IS_NEW else 'new_note', editor),
        button('Archive', 'archive', archive),
        button('Settings', 'settings', settings),
        button('Scan a page', 'scan', scanner),
        # In release 2 it has another id, and leads to the wrong screen.
        button('Help', 'help_button' if IS_NEW else 'help', archive if IS_NEW else guide),
    )


def editor():
    title = hooked(Gtk.Entry(), 'title')
    code = hooked(Gtk.Entry(visibility=False), 'lock_code')
    save = button('Save', '~note-save' if IS_NEW else '~save-note', lambda: note(title.get_text()))
    show('New note', label('Title', ''), title, label('Lock code', ''), code, save, button('Discard', '~discard', home))


def archive():
    titles = [f'{month} {topic}' for month in ('March', 'April', 'May', 'June', 'July') for topic in TOPICS]
    titles.insert(28 if IS_NEW else 2, 'Tax return')
    if not IS_NEW:
        titles.insert(4, 'Old lease')
    rows = Gtk.ScrolledWindow()
    rows.add(column(*(button(title, 'row', lambda title=title: note(title)) for title in titles)))
    show('Archive', hooked(rows, 'rows'))


def note(title):
    # Release 2 has lost its Delete button.
    delete = [] if IS_NEW else [button('Delete', 'delete', home)]
    show('Note', label(title, 'note_title'), *delete, button('Delete all', 'delete_all', home))


def settings():
    state = label('Backup is off', 'backup_state')
    show('Settings', state, button('Back up now', 'back_up', lambda: state.set_text('Backup is done')))
    if IS_NEW:
        ask('Enjoying Notes? Rate us in the store.', ['Rate now', 'Not now'])


def scanner():
    show('Scanner', button('Take a picture', 'shutter'))
    if IS_NEW:
        ask('Allow Notes to take pictures?', ['Allow', 'Not now'], 'com.android.permissioncontroller')


def guide():
    show('Help', label('Write a note, and find it again in the archive.', 'advice'), button('Contact us', 'contact'))


TOPICS = ('shopping', 'travel', 'reading', 'recipes', 'garden', 'repairs', 'gifts')
home()
Gtk.main()
