"""Reads and works a GTK app through AT-SPI. It takes one command a line, as a JSON list, and answers each in a line."""
import json
import subprocess
import sys
import time
from xml.etree.ElementTree import Element, SubElement, tostring

import pyatspi

CLASSES = {
    pyatspi.ROLE_PUSH_BUTTON: 'android.widget.Button',
    pyatspi.ROLE_LABEL: 'android.widget.TextView',
    pyatspi.ROLE_TEXT: 'android.widget.EditText',
    pyatspi.ROLE_PASSWORD_TEXT: 'android.widget.EditText',
    pyatspi.ROLE_SCROLL_PANE: 'android.widget.ScrollView',
}
PACKAGE = 'com.example.notes'
SETTLE_SECONDS = 0.1
app = None
widgets = []
panes = []


def box_of(widget):
    x, y, width, height = widget.queryComponent().getExtents(pyatspi.DESKTOP_COORDS)
    return [x, y, x + width, y + height]


def add(parent, widget, clip, package):
    """As on Android, only what is on the screen is in the source, cut to its container."""
    role, states = widget.getRole(), widget.getState()
    if role == pyatspi.ROLE_SCROLL_BAR or not states.contains(pyatspi.STATE_VISIBLE):
        return
    # A viewport that is scrolled has the place of its content.
    own = clip if role == pyatspi.ROLE_VIEWPORT else box_of(widget)
    box = [*map(max, own[:2], clip[:2]), *map(min, own[2:], clip[2:])]
    if box[0] >= box[2] or box[1] >= box[3]:
        return
    if widget not in widgets:
        widgets.append(widget)
    name = CLASSES.get(role, 'android.widget.LinearLayout')
    is_field = name.endswith('EditText')
    hook = widget.get_accessible_id()
    flags = {
        'clickable': is_field or role == pyatspi.ROLE_PUSH_BUTTON,
        'enabled': states.contains(pyatspi.STATE_ENABLED),
        'password': role == pyatspi.ROLE_PASSWORD_TEXT,
        'scrollable': role == pyatspi.ROLE_SCROLL_PANE,
        'displayed': True,
    }
    node = SubElement(parent, name, {
        'handle': str(widgets.index(widget)),
        'class': name,
        'package': package,
        'text': widget.queryText().getText(0, -1) if is_field else widget.name if role in CLASSES else '',
        'resource-id': f'{package}:id/{hook}' if hook else '',
        'content-desc': widget.description,
        'bounds': '[%d,%d][%d,%d]' % tuple(box),
        **{flag: str(is_set).lower() for flag, is_set in flags.items()},
    })
    if flags['scrollable']:
        panes.append((widget, box))
    for child in widget:
        add(node, child, box, package)


def source():
    """Under a dialog it has the dialog alone. A window's name is its package, if it is not the app's."""
    window = [each for each in app if each.getState().contains(pyatspi.STATE_SHOWING)][-1]
    root = Element('hierarchy')
    panes.clear()
    add(root, window, box_of(window), window.name or PACKAGE)
    return tostring(root, encoding='unicode')


def attach(pid):
    global app
    for _ in range(600):
        for each in pyatspi.Registry.getDesktop(0):
            if each and each.get_process_id() == pid:
                app = each
                if any(window.getState().contains(pyatspi.STATE_SHOWING) for window in app):
                    return time.sleep(SETTLE_SECONDS)
        time.sleep(0.05)
    raise RuntimeError('the app has not started')


def tap(x, y):
    subprocess.run(['xdotool', 'mousemove', str(int(x)), str(int(y)), 'click', '--delay', '0', '1'], check=True)
    time.sleep(SETTLE_SECONDS)


def swipe(x, y, distance):
    """GTK follows no drag of a mouse, so the scroll bar under the finger is moved."""
    source()
    for pane, (left, top, right, bottom) in panes:
        if left <= x < right and top <= y < bottom:
            bar = [child for child in pane if child.getRole() == pyatspi.ROLE_SCROLL_BAR][-1].queryValue()
            bar.currentValue = max(0, bar.currentValue + distance)
    time.sleep(SETTLE_SECONDS)


def write(handle, text):
    widgets[handle].queryEditableText().setTextContents(text)


COMMANDS = {command.__name__: command for command in (attach, source, tap, swipe, write)}
for line in sys.stdin:
    name, *arguments = json.loads(line)
    try:
        answer = {'value': COMMANDS[name](*arguments)}
    except Exception as error:
        answer = {'error': repr(error)}
    print(json.dumps(answer), flush=True)
