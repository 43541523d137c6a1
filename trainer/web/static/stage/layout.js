// Where everything goes. A view's places are in pixels of the 80×48 screen, and a layout's boxes in the page's own.
// Both are [left, top, width, height]. A pane shows a part of the screen, enlarged by its zoom, through a window.

// The rows above TOP hold a terminal's top bar and sentence, and those under BOTTOM its footer.
export const WIDTH = 80, TOP = 4, BOTTOM = 46;
export const SMALLEST_TYPE = 16;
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

/** `measure(sentences, width, type)` gives the height that those sentences need. */
export function layOut(view, width, height, measure) {
  const layout = (height > width ? upright : sideways)(view, width, height, measure);
  const { panes, lifted } = layout;
  const paneOf = (place) => panes.find((pane) => holds(pane.part, place));
  layout.labels = view.labels.map(({ place }) => {
    const pane = panes.find((each) => holds(each.part, place) && (!each.isCloseUp || place[2] <= each.part[2]));
    if (!pane) return null;
    const box = through(pane, place), type = within(SMALLEST_TYPE, pane.zoom * 1.75, 2 * layout.type);
    // It grows mostly downwards, away from the picture that it names.
    if (box[3] < type * 1.1) [box[1], box[3]] = [box[1] - (type * 1.1 - box[3]) / 4, type * 1.2];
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
function sideways(view, width, height, measure) {
  const type = within(18, Math.min(width / 34, height / 22), 44), margin = width / 100;
  const flowing = view.sentences.filter((each) => !each.place), top = view.extent && view.extent[1] < TOP ? TOP / 2 : TOP;
  const strip = Math.max((height > 450 ? 2 : 1) * LINE * type, measure(flowing, width - 2 * margin, type)) + type / 3;
  const fullZoom = (width - 2 * margin) / WIDTH, isRoomy = height - strip >= fullZoom * BOTTOM;
  // Where there is room, the picture stands in the same place with a sentence and without.
  const words = flowing.length || isRoomy ? strip : 0, first = isRoomy ? TOP - 1 : top;
  const zoom = evenly(Math.min(fullZoom, (height - words - 4) / (BOTTOM - first)));
  const pane = paneIn([0, words, width, height - words], [0, first, WIDTH, BOTTOM - first], zoom);
  pane.part = [-WIDTH, 0, 3 * WIDTH, 2 * BOTTOM]; // nothing is left out

  // Plates that are under everything else move down into any spare room, clear of the picture.
  const plates = view.buttons.filter((each) => each.shape && each.shape !== "bar");
  const places = [view.extent, ...view.sentences.map((each) => each.place)].filter(Boolean);
  const foot = Math.max(...places.map((place) => place[1] + place[3]));
  const drop = plates.every(({ place }) => place[1] >= foot) && places.length ? within(0, height - pane.top - (BOTTOM + 1) * zoom, 1.5 * zoom) : 0;
  const lifted = new Map(plates.map((plate) => {
    const [x, y, across, down] = through(pane, plate.place), inset = across > FINGER + 4 && down > FINGER + 4 ? 2 : 0;
    return [plate, forAFinger([x + inset, y + inset + drop, across - 2 * inset, down - 2 * inset], width)];
  }));
  return {
    width, height, type, flowing, lifted, panes: [pane], plateZoom: zoom, plateType: within(SMALLEST_TYPE, zoom * 1.9, 40),
    words: [margin, 0, width - 2 * margin, words],
    sentences: view.sentences.map(({ place }) => place && through(pane, place)),
    field: view.field && forAFinger(through(pane, view.field.place), width),
  };
}

/** From the top: the picture's upper parts, the words, its lower parts, and the buttons. */
function upright(view, width, height, measure) {
  const type = within(18, Math.min(width / 20, height / 32), 32), gap = Math.round(within(6, width / 60, 14)), inner = width - 2 * gap;
  const { upper: named, lower } = view.parts, upper = named.length || lower.length ? named : view.extent ? [[view.extent]] : [];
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
  const words = Math.max(upper.length && threeLines, measure(view.sentences, inner - 2 * gap, type) + 2 * gap);
  const field = view.field ? keyHeight + 2 * gap : 0, room = height - words - field, wanted = wantedBy(upper);
  const kept = tray.tiles.length > 4 ? wanted : Math.max(wanted, upper.length && usual);
  const trayHeight = tray.fitInto(Math.max(room - kept, room * 0.4) - wantedBy(lower)), needed = trayHeight + wantedBy(lower);
  const isTable = lower.length > 0 && !tray.tiles.length; // whose cards must not move when a button comes or goes
  let above = within(wanted / 2, isTable ? usual : Math.max(usual, wanted), room - needed), below = Math.max(needed, room - above), margin = 0;
  // With a text field everything stays near the top, clear of the device's keyboard.
  if (view.field) [above, below] = [Math.min(wanted, height / 6), needed];
  else if (!upper.length) [above, below, margin] = [0, needed, Math.max(0, room - needed) / 2.5];
  // A picture that is the whole screen, such as a map, stands in the middle.
  else if (!needed && wanted > 0.6 * usual && wanted < room) [above, below, margin] = [wanted, 0, (room - wanted) / 2];

  function stack(rows, top, space) {
    // Where room is short, what is enlarged most gives way first.
    const zoomsUpTo = (most) => rows.map((row) => evenly(Math.min(zoomIn(rows, row), most)));
    const heightAt = (zooms) => sum(rows.map((row, index) => row[0][3] * zooms[index]));
    let most = width / 36;
    while (most > 1 && heightAt(zoomsUpTo(most)) > space - gap * (rows.length + 1)) most *= 0.98;
    const zooms = zoomsUpTo(most);
    const spare = (space - heightAt(zooms)) / (rows.length + 1);
    return [].concat(...rows.map((row, index) => {
      const zoom = zooms[index], down = row[0][3] * zoom, widths = row.map((part) => (part[2] >= WIDTH ? width : part[2] * zoom));
      let left = (width - sum(widths) - gap * (row.length + 1)) / 2;
      top += spare + down;
      return row.map((part, place) => paneIn([(left += gap + widths[place]) - widths[place], top - down, widths[place], down], part, zoom));
    }));
  }

  const under = margin + above + words + field, lifted = tray.boxes(gap, under + below - trayHeight);
  const closeUps = taken.filter((each) => !each.shape).map((each) => {
    const window = lifted.get(each), [, , across, down] = each.place;
    const pane = paneIn(window, each.place, Math.min(window[2] / across, window[3] / down, width / 36));
    return Object.assign(pane, { window: through(pane, each.place), isCloseUp: true });
  });
  return {
    width, type, lifted, height: Math.max(height, Math.floor(under + below)), flowing: view.sentences, sentences: [],
    panes: [...closeUps, ...stack(upper, margin, above), ...stack(lower, under, Math.min(below - trayHeight, wantedBy(lower) + keyHeight / 2))],
    words: [2 * gap, margin + above, inner - 2 * gap, words], field: view.field && [gap, above + words, inner, keyHeight],
    plateZoom: width / 44, plateType: Math.max(SMALLEST_TYPE, type * 0.85),
  };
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
      ...this.inRows(keys, keys.length === 3 && !keys.some((each) => each.label) ? 3 : 2, keyHeight, true),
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
