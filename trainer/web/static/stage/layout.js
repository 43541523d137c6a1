// Where everything goes. A view's places are in pixels of the 80×48 screen, and a layout's boxes in the page's own.
// Both are [left, top, width, height]. A pane shows a part of the screen, enlarged by its zoom, through a window.

// The rows above TOP hold a terminal's top bar and sentence, and those under BOTTOM its footer.
export const WIDTH = 80, TOP = 4, BOTTOM = 46;
const HEIGHT = 48;
export const SMALLEST_TYPE = 16;
// The smallest button, in the page's pixels; and a line's height, in sizes of its type.
const FINGER = 44, LINE = 1.25;
// A button in the picture that is smaller than this is shown again under it, since growing it would cover others.
const TOO_SMALL = 34;
const NARROWEST_LABEL = 100;

const within = (low, value, high) => Math.max(low, Math.min(value, high));
const sum = (numbers) => numbers.reduce((all, each) => all + each, 0);
const holds = ([x, y, width, height], [left, top, across, down]) =>
  x <= left + across / 2 && left + across / 2 <= x + width && y <= top + down / 2 && top + down / 2 <= y + height;
const through = ({ left, top, zoom }, [x, y, width, height]) => [left + x * zoom, top + y * zoom, width * zoom, height * zoom];
const coversAll = ({ place }) => place[2] >= WIDTH && place[3] >= BOTTOM;
/** Equal pixels keep pixel art crisp. */
const evenly = (zoom) => Math.max(1, Math.floor(zoom * devicePixelRatio)) / devicePixelRatio;

/** `looks.measure(sentences, width, type)` gives the height that they need, and `looks.skyAndGround()` a landscape's colours. */
export function layOut(view, width, height, looks) {
  const layout = (height > width ? upright : sideways)(view, width, height, looks);
  const { lifted } = layout, panes = layout.panes.filter((each) => !each.onlyBands);
  const paneOf = (place) => panes.find((pane) => holds(pane.part, place));
  layout.labels = view.labels.map(({ place, text, bold }) => {
    const pane = panes.find((each) => holds(each.part, place) && (!each.isCloseUp || place[2] <= each.part[2]));
    if (!pane) return null;
    // A bold one that has several rows to itself, as on a brick, fills them.
    const box = through(pane, place), filling = bold && place[3] > 2 ? Math.min(box[3] * 0.55, (1.6 * box[2]) / text.length) : 0;
    const type = within(SMALLEST_TYPE, Math.max(pane.zoom * 1.75, filling), 2 * layout.type);
    if (box[3] < type * 1.1) {
      // It grows away from the picture that it names, and stays clear of the label above it.
      const isSecond = view.labels.some((other) => other.place[0] === place[0] && other.place[1] === place[1] - 2);
      [box[1], box[3]] = [box[1] + (type - box[3]) * (isSecond ? 0.75 : -0.25), type * 1.15];
    }
    return { box, type };
  });
  layout.buttons = view.buttons.map((button) => {
    if (lifted.has(button) || button.shape === "bar") return lifted.get(button);
    if (coversAll(button)) return [0, 0, width, layout.height];
    const pane = paneOf(button.place);
    if (!pane) return null;
    return button.name ? forAFinger(through(pane, button.place), width) : overlap(through(pane, button.place), pane.window);
  });
  return layout;
}

/** The left, top and zoom for a flying sprite. It goes with the panes that it is over, with each by how much it covers. */
export function inFlight({ panes, width, height, plateZoom }, place) {
  const [x, y, across] = place, speck = Math.round(plateZoom);
  // Confetti falls through the whole page.
  if (across <= 1) return [x * (width / WIDTH - speck), y * (height / HEIGHT - speck), speck];
  const whole = panes.filter((each) => !each.onlyBands && !each.isCloseUp);
  const shares = whole.map(({ part }) => overlap(part, place).slice(2).reduce((area, side) => area * Math.max(side, 0.001), 1));
  return ["left", "top", "zoom"].map((name) => sum(whole.map((pane, index) => pane[name] * shares[index])) / sum(shares));
}

function forAFinger([x, y, width, height], room) {
  const across = within(FINGER, width, room), down = Math.max(FINGER, height);
  return [within(0, x + (width - across) / 2, room - across), y + (height - down) / 2, across, down];
}

function overlap(one, other) {
  const [x, y] = [0, 1].map((axis) => Math.max(one[axis], other[axis]));
  const [right, bottom] = [0, 1].map((axis) => Math.min(one[axis] + one[axis + 2], other[axis] + other[axis + 2]));
  return [x, y, right - x, bottom - y];
}

function paneIn(window, part, zoom) {
  const [x, y, width, height] = window;
  return { window, part, zoom, left: x + width / 2 - (part[0] + part[2] / 2) * zoom, top: y + height / 2 - (part[1] + part[3] / 2) * zoom };
}

/** The screen as it was drawn, under its sentence. */
function sideways(view, width, height, { measure }) {
  const type = within(18, Math.min(width / 34, height / 22), 44), margin = width / 100;
  const flowing = view.sentences.filter((each) => !each.place), top = view.extent && view.extent[1] < TOP ? TOP / 2 : TOP;
  const strip = Math.max((height > 450 ? 2 : 1) * LINE * type, measure(flowing, width - 6 * margin, type)) + type / 3;
  const fullZoom = (width - 2 * margin) / WIDTH, isRoomy = height - strip >= fullZoom * BOTTOM;
  // Where there is room, the picture stands in the same place with a sentence and without.
  const words = flowing.length || isRoomy ? strip : 0, first = isRoomy ? TOP - 1 : top;
  const zoom = evenly(Math.min(fullZoom, (height - words - 4) / (BOTTOM - first)));
  const pane = paneIn([0, words, width, height - words], [0, first, WIDTH, BOTTOM - first], zoom);
  pane.part = [-WIDTH, 0, 3 * WIDTH, 2 * BOTTOM]; // nothing is left out
  if (view.extent) pane.top -= within(0, pane.top + first * zoom - words, 3 * zoom) * 0.7;

  // Sentences and plates that are under the picture move down into the spare room, the lowest furthest.
  const plates = view.buttons.filter((each) => each.shape && each.shape !== "bar");
  const bottomOf = (place) => place[1] + place[3], spare = within(0, height - pane.top - (BOTTOM + 1.5) * zoom, 3.5 * zoom);
  const pictureEnds = view.extent ? bottomOf(view.extent) : Infinity, placed = view.sentences.map((each) => each.place);
  const isUnder = (place) => place[1] >= pictureEnds - 1;
  const drop = plates.every(({ place }) => isUnder(place)) ? spare : 0;
  const dropped = (place) => {
    const [x, y, across, down] = through(pane, place), isAbovePlates = plates.every((each) => each.place[1] >= bottomOf(place) - 1);
    return [x, y + (isUnder(place) ? drop / (isAbovePlates ? 2 : 1) : 0), across, down];
  };
  const lifted = new Map(plates.map((plate) => {
    const [x, y, across, down] = through(pane, plate.place), inset = across > FINGER + 4 && down > FINGER + 4 ? 2 : 0;
    return [plate, forAFinger([x + inset, y + inset + drop, across - 2 * inset, down - 2 * inset], width)];
  }));
  return {
    width, height, type, flowing, lifted, panes: [pane], washes: [], plateZoom: zoom, plateType: within(SMALLEST_TYPE, zoom * 1.9, 40),
    words: [3 * margin, 0, width - 6 * margin, words],
    sentences: placed.map((place) => place && dropped(place)),
    field: view.field && forAFinger(through(pane, view.field.place), width),
  };
}

/** From the top: the picture's upper parts, the words, its lower parts, and the buttons. */
function upright(view, width, height, { measure, skyAndGround }) {
  const type = within(18, Math.min(width / 20, height / 32), 32), gap = Math.round(within(6, width / 52, 14)), inner = width - 2 * gap;
  const { upper, lower } = view.parts, { landscape } = view;
  const [sky, lastRow] = landscape ? skyAndGround() : [];
  // The last row is not continued if it is a strip with a name on it.
  const ground = sky && !view.labels.some(({ place }) => place[1] + place[3] === landscape[1] + landscape[3]) && lastRow;
  const fullZoom = (row) => Math.min((row[0][2] >= WIDTH ? width : inner - gap * (row.length - 1)) / sum(row.map((part) => part[2])), width / 36);
  const zoomIn = (rows, row) => Math.min(...rows.filter((other) => other[0][2] === row[0][2]).map(fullZoom)); // equal parts stay equal
  const fullHeight = (rows) => sum(rows.map((row) => row[0][3] * zoomIn(rows, row)));
  const wantedBy = (rows) => (rows.length ? fullHeight(rows) + gap * (rows.length + 1) : 0);

  const isCramped = ({ place }) => {
    const row = [...upper, ...lower].find((parts) => parts.some((part) => holds(part, place)));
    return !row || Math.min(place[2], place[3]) * fullZoom(row) < TOO_SMALL;
  };
  const taken = view.buttons.filter((each) => (each.shape ? each.shape !== "bar" : each.name && !coversAll(each) && isCramped(each)));
  const keyHeight = within(FINGER + 2, height / 12, 92), tray = new Tray(taken, inner, gap, keyHeight);

  // A picture has the room that a keypad and three lines would leave, so that it stays put from step to step.
  const threeLines = 3 * LINE * type + gap, usual = height - threeLines - 4 * (keyHeight + gap);
  const words = Math.max(upper.length && threeLines, measure(view.sentences, inner - 2 * gap, type) + (upper.length ? 2 : 3.5) * gap);
  const field = view.field ? keyHeight + 2 * gap : 0, room = height - words - field, wanted = wantedBy(upper);
  const kept = tray.tiles.length > 4 ? wanted : Math.max(wanted, upper.length && usual);
  const trayHeight = tray.fitInto(Math.max(room - kept, room * 0.4) - wantedBy(lower)), needed = trayHeight + wantedBy(lower);
  const isTable = lower.length > 0 && !tray.tiles.length; // whose cards must not move when a button comes or goes
  let above = within(wanted / 2, isTable ? usual : Math.max(usual, wanted), room - needed), below = Math.max(needed, room - above), margin = 0;
  // With a text field everything stays near the top, clear of the device's keyboard.
  if (view.field) [above, below] = [Math.min(wanted, height / 6), needed];
  else if (!upper.length) [above, below, margin] = [0, needed, Math.max(0, room - needed) / 2.5];
  else if (ground && !lower.length) [above, below] = [Math.max(above, room - needed), needed];
  // A picture that is the whole screen, such as a map, stands in the middle.
  else if (!needed && wanted > 0.6 * usual && wanted < room) [above, below, margin] = [wanted, 0, (room - wanted) / 2];

  function stack(rows, top, space) {
    const zoomsUpTo = (most) => rows.map((row) => evenly(Math.min(zoomIn(rows, row), most)));
    const { zooms, tall } = fitted(rows, zoomsUpTo, width / 36, space - gap * (rows.length + 1));
    const spare = (space - tall) / (rows.length + 1);
    return [].concat(...rows.map((row, index) => {
      const zoom = zooms[index], down = row[0][3] * zoom, widths = row.map((part) => (part[2] >= WIDTH ? width : part[2] * zoom));
      let left = (width - sum(widths) - gap * (row.length + 1)) / 2;
      top += spare + down;
      return row.map((part, place) => paneIn([(left += gap + widths[place]) - widths[place], top - down, widths[place], down], part, zoom));
    }));
  }

  const picture = landscape ? joined(upper, [0, margin, width, above], sky, ground) : { panes: stack(upper, margin, above), washes: [] };
  const under = margin + above + words + field, lifted = tray.boxes(gap, under + below - trayHeight);
  const closeUps = taken.filter((each) => !each.shape).map((each) => {
    const window = lifted.get(each), [, , across, down] = each.place;
    const pane = paneIn(window, each.place, Math.min(window[2] / across, window[3] / down, width / 36));
    return Object.assign(pane, { window: through(pane, each.place), isCloseUp: true });
  });
  return {
    width, type, lifted, height: Math.max(height, Math.floor(under + below)), flowing: view.sentences, sentences: [],
    washes: picture.washes,
    panes: [...closeUps, ...picture.panes, ...stack(lower, under, Math.min(below - trayHeight, wantedBy(lower) + keyHeight / 2))],
    words: [2 * gap, margin + above, inner - 2 * gap, words], field: view.field && [gap, above + words, inner, keyHeight],
    plateZoom: width / 44, plateType: Math.max(SMALLEST_TYPE, type * 0.85),
  };
}

/** The parts of one landscape, with no gaps. Its sky and its ground, where it has them, fill the rest of the box. */
function joined(rows, [, top, width, height], sky, ground) {
  const widthOf = (row) => sum(row.map((part) => part[2]));
  const zoomsUpTo = (most) => rows.map((row) => Math.min(most, width / Math.max(...rows.filter((other) => other[0][2] === row[0][2]).map(widthOf))));
  const { zooms, tall } = fitted(rows, zoomsUpTo, width / 36, height);
  const start = top + (height - tall) * (ground ? 0.6 : sky ? 1 : 0.5), bands = [], panes = [];
  let y = start;
  rows.forEach((row, index) => {
    const zoom = zooms[index], down = row[0][3] * zoom;
    let x = (width - widthOf(row) * zoom) / 2;
    bands.push(Object.assign(paneIn([0, y, width, down], row[0], zoom), { onlyBands: true }));
    for (const part of row) {
      panes.push(paneIn([x, y, part[2] * zoom, down], part, zoom));
      x += part[2] * zoom;
    }
    y += down;
  });
  const washes = [{ colour: sky, box: [0, 0, width, y] }, { colour: ground, box: [0, y, width, top + height - y] }];
  return { panes: [...bands, ...panes], washes: washes.filter((each) => each.colour) };
}

/** The rows' zooms, and how tall they then are. Where room is short, what is enlarged most gives way first. */
function fitted(rows, zoomsUpTo, most, room) {
  for (; ; most *= 0.98) {
    const zooms = zoomsUpTo(most), tall = sum(rows.map((row, index) => row[0][3] * zooms[index]));
    if (tall <= room || most <= 1) return { zooms, tall };
  }
}

/** Labels need half the width. Without them, two rows hold all. */
function keysPerRow(keys) {
  if (keys.some((each) => each.label)) return 2;
  return keys.length === 3 ? 3 : within(2, Math.ceil(keys.length / 2), 4);
}

/** Buttons in rows: tiles as large as there is room for, then digits in fives, then other keys. */
class Tray {
  constructor(buttons, width, gap, keyHeight) {
    Object.assign(this, { width, gap, keyHeight });
    const shaped = (...shapes) => buttons.filter((each) => shapes.includes(each.shape));
    const keys = shaped("key"), closeUps = shaped(undefined);
    this.tiles = shaped("tile");
    this.hasDigits = shaped("digit").length > 0;
    this.rows = [];
    this.keyRows = [
      ...this.inRows(closeUps, closeUps.length > 9 ? 4 : 3, keyHeight),
      ...this.inRows(shaped("digit"), 5, keyHeight),
      ...this.inRows(keys, keysPerRow(keys), keyHeight, true),
    ];
  }

  inRows(buttons, perRow, height, fillsRow) {
    const rows = [];
    for (let start = 0; start < buttons.length; start += perRow) {
      const some = buttons.slice(start, start + perRow);
      rows.push({ buttons: some, height, width: (this.width + this.gap) / (fillsRow ? some.length : perRow) - this.gap });
    }
    return rows;
  }

  heightOf(rows) {
    return sum(rows.map((row) => row.height + this.gap));
  }

  /** Gives the height that it takes, which is more than `room` when the tiles cannot be made small enough. */
  fitInto(room) {
    const { tiles, gap } = this, spare = room - this.heightOf(this.keyRows), ways = [];
    const narrowest = tiles.some((each) => each.label) ? NARROWEST_LABEL : FINGER * 1.5;
    const tallest = (Math.max(...tiles.map((each) => each.place[3])) * this.width) / 42;
    for (let perRow = 1; perRow <= tiles.length; perRow++) {
      const across = (this.width + gap) / perRow - gap, count = Math.ceil(tiles.length / perRow);
      const down = within(this.keyHeight * 1.5, spare / count - gap, Math.min(across * 1.2, tallest));
      const fits = count * (down + gap) <= spare + 1, ragged = perRow * count - tiles.length;
      if (across >= narrowest || perRow === 1) ways.push({ perRow, down, merit: fits ? Math.min(across, down) * (1 - ragged / 4) + perRow : -count });
    }
    // Keys that have the tray to themselves grow into it.
    if (!tiles.length && !this.hasDigits) for (const row of this.keyRows) row.height = within(row.height, room / this.keyRows.length - gap, row.height * 1.5);
    const best = ways.sort((one, other) => other.merit - one.merit)[0];
    this.rows = [...(best ? this.inRows(tiles, best.perRow, best.down) : []), ...this.keyRows];
    return this.heightOf(this.rows);
  }

  boxes(left, top) {
    const boxes = new Map();
    for (const { buttons, width, height } of this.rows) {
      const start = left + (this.width + this.gap - buttons.length * (width + this.gap)) / 2;
      buttons.forEach((button, index) => boxes.set(button, [start + index * (width + this.gap), top, width, height]));
      top += height + this.gap;
    }
    return boxes;
  }
}
