// Page sources in the forms of UiAutomator2 and XCUITest.

const attributesOf = (attributes) =>
  Object.entries(attributes)
    .map(([name, value]) => ` ${name}="${value}"`)
    .join('');

/** `top` places a widget of the usual height. */
export function android(name, { id, top = 0, ...attributes } = {}, ...children) {
  const type = `android.widget.${name}`;
  const usual = { class: type, package: 'com.shop', bounds: `[0,${top}][400,${top + 50}]`, enabled: true };
  const own = { ...usual, 'resource-id': id ? `com.shop:id/${id}` : '', ...attributes };
  return `<${type}${attributesOf(own)}>${children.join('')}</${type}>`;
}

export const androidScreen = (...children) =>
  `<?xml version="1.0"?><hierarchy>${android('FrameLayout', { bounds: '[0,0][400,800]' }, ...children)}</hierarchy>`;

export const androidWindow = (attributes, ...children) =>
  `<hierarchy>${android('FrameLayout', { bounds: '[40,200][360,500]', ...attributes }, ...children)}</hierarchy>`;

export function ios(name, { top = 0, ...attributes } = {}, ...children) {
  const type = `XCUIElementType${name}`;
  const own = { type, x: 0, y: top, width: 400, height: 50, visible: true, enabled: true, ...attributes };
  return `<${type}${attributesOf(own)}>${children.join('')}</${type}>`;
}

export const iosScreen = (...children) =>
  `<AppiumAUT>${ios('Application', { name: 'Shop', height: 800 }, ...children)}</AppiumAUT>`;
