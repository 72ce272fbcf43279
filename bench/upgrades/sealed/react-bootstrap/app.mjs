/** Runs in the page. The same screens on both releases, each with the components that its release has for the job. */
export function app(html, B, isOld, view) {
  const look = (name) => (isOld ? { bsStyle: name ?? 'default' } : { variant: name ?? 'secondary' });
  const button = (text, name, key = text) => html`<${B.Button} ...${look(name)} data-key=${key}>${text}<//>`;
  const entry = (text) => html`<${isOld ? B.MenuItem : B.Dropdown.Item} data-key=${text}>${text}<//>`;
  const link = (text) => html`<${isOld ? B.NavItem : B.Nav.Link} href="#">${text}<//>`;
  const group = (label, control) =>
    html`<${B.FormGroup} controlId=${label.toLowerCase()}><${isOld ? B.ControlLabel : B.FormLabel}>${label}<//>${control}<//>`;
  const field = (label) => group(label, html`<${B.FormControl} type="text" />`);
  const choice = (type, label, id) =>
    isOld
      ? html`<${type === 'radio' ? B.Radio : B.Checkbox} name=${type} id=${id}>${label}<//>`
      : html`<${B.FormCheck} type=${type} name=${type} id=${id} label=${label} />`;
  const card = (title, body) =>
    isOld
      ? html`<${B.Panel}><${B.Panel.Heading}>${title}<//><${B.Panel.Body}>${body}<//><//>`
      : html`<${B.Card}><${B.Card.Header}>${title}<//><${B.Card.Body}>${body}<//><//>`;

  const brand = html`<${B.Navbar.Brand}>Town Library<//>`;
  const nav = html`<${B.Nav}>${['Catalogue', 'Members'].map(link)}
    <${B.NavDropdown} id="reports" title="Reports">${['Overdue loans', 'Fines', 'New titles'].map(entry)}<//>
  <//>`;
  const navbar = isOld
    ? html`<${B.Navbar}><${B.Navbar.Header}>${brand}<//>${nav}<//>`
    : html`<${B.Navbar} bg="light"><${B.Container}>${brand}${nav}<//><//>`;

  const loan = ([title, state]) => html`<tr>
    <td>${title}</td>
    <td>${isOld ? html`<${B.Label} bsStyle="info">${state}<//>` : html`<${B.Badge} bg="info">${state}<//>`}</td>
    <td>${button('Renew', undefined, `renew ${title}`)}</td>
  </tr>`;
  const books = Object.entries({ Middlemarch: 'Due soon', Beloved: 'Overdue', Solaris: 'On loan' });
  const loans = html`<div>
    <${B.Alert} ...${look('success')} ...${isOld ? { onDismiss() {} } : { dismissible: true }}>The loan was renewed.<//>
    <${B.Tabs} id="loans" defaultActiveKey="current">
      <${B.Tab} eventKey="current" title="Current" /><${B.Tab} eventKey="returned" title="Returned" />
    <//>
    <${B.Table}><thead><tr><th>Title</th><th>State</th><th /></tr></thead><tbody>${books.map(loan)}</tbody><//>
    <${B.Pagination}>
      <${B.Pagination.Prev} />
      ${[1, 2, 3].map((page) => html`<${B.Pagination.Item} active=${page === 1}>${page}<//>`)}
      <${B.Pagination.Next} />
    <//>
  </div>`;

  const branches = ['Central', 'Harbour'].map((name) => html`<option>${name}</option>`);
  const select = isOld
    ? html`<${B.FormControl} componentClass="select">${branches}<//>`
    : html`<${B.FormSelect}>${branches}<//>`;
  const form = html`<form>
    ${field('Surname')}${field('Postcode')}${group('Branch', select)}
    <${isOld ? B.HelpBlock : B.FormText}>Reserved books are sent there.<//>
    ${choice('radio', 'Adult', 'grown-up')}${choice('radio', 'Child', 'minor')}
    ${choice('checkbox', 'Send reminders', 'notify')}
    ${button('Register', 'primary')} ${button('Clear')}
  </form>`;

  const dialog = html`<${B.Modal} show=${view === 'dialog'} onHide=${() => {}}>
    <${B.Modal.Header} closeButton><${B.Modal.Title}>Report a lost book<//><//>
    <${B.Modal.Body}>${field('Barcode')}<//>
    <${B.Modal.Footer}>${button('Back')}${button('Report', 'danger')}<//>
  <//>`;
  const main = view === 'form' ? card('New member', form) : card('Loans', loans);
  return html`<div>${navbar}<${isOld ? B.Grid : B.Container}>${main}<//>${dialog}</div>`;
}
