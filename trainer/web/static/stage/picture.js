// Paints a view's marks through the panes of a layout.
import { BOTTOM, TOP, WIDTH } from "./layout.js";
import { between, blankContext, clip, paintPanel, roundedPath } from "./sprites.js";

const FAR = 1000; // beyond any margin, in the screen's pixels
// A landscape's edge is continued if this share of it has one colour.
const PLAIN_EDGE = 0.75;

/** Each mark is `part` of the way to its like in `next`, if it has one. */
export function paintPicture(canvas, sprites, layout, marks, next, part) {
  const context = blankContext(canvas, layout.width, layout.height), ratio = devicePixelRatio;
  const goals = next && next.length === marks.length ? next : marks;
  for (const { colour, box } of layout.washes) SHAPES.fill(context, colour, 1, ...box.map((each) => each * ratio));
  for (const { window, left, top, zoom, onlyBands } of layout.panes) {
    const [x, y, right, bottom] = [window[0], window[1], window[0] + window[2], window[1] + window[3]].map((each) => Math.round(each * ratio));
    const bands = onlyBands && marks.filter(([kind, , , , width]) => kind === "fill" && width >= WIDTH);
    clip(context, x, y, right - x, bottom - y);
    paintMarks(context, sprites, [left * ratio, top * ratio, zoom * ratio], bands || marks, bands || goals, part);
    context.restore();
  }
}

/** The colours of a landscape's first and last rows, each only if that row is plain. */
export function skyAndGround(sprites, { marks, landscape: [, top, , height] }) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: Math.floor(height) });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  paintMarks(context, sprites, [0, -top, 1], marks, marks, 0);
  return [0, canvas.height - 1].map((row) => {
    const { data } = context.getImageData(0, row, WIDTH, 1);
    const colours = Array.from({ length: WIDTH }, (_, x) => data[4 * x + 3] && `rgb(${data.slice(4 * x, 4 * x + 3).join()})`);
    // A colour that reaches neither side is something's that stands there, such as a tray.
    return [colours[0], colours[WIDTH - 1]].find((colour) => colours.filter((other) => other === colour).length >= PLAIN_EDGE * WIDTH);
  });
}

function paintMarks(context, sprites, [x, y, scale], marks, goals, part) {
  marks.forEach(([kind, look, ...place], index) => {
    const [goalKind, goalLook, ...goal] = goals[index];
    const moves = kind === goalKind && (kind === "sprite" ? sprites.areAlike(look, goalLook) : look === goalLook);
    if (moves) place = place.map((each, axis) => between(each, goal[axis], part));
    const [across, down, width, height] = kind === "fill" ? toTheMargins(place) : place;
    const box = [x + across * scale, y + down * scale, width * scale, height * scale];
    if (kind !== "sprite") SHAPES[kind](context, look, scale, ...box);
    else sprites.paint(context, look, box[0], box[1], box[2] / sprites.known[look].width, moves ? goalLook : look, part);
  });
}

function toTheMargins([x, y, width, height]) {
  const whole = x <= 0 && x + width >= WIDTH;
  const left = x <= 0 ? -FAR : x, right = x + width >= WIDTH ? FAR : x + width;
  const top = whole && y <= TOP ? -FAR : y, bottom = whole && y + height >= BOTTOM ? FAR : y + height;
  return [left, top, right - left, bottom - top];
}

const SHAPES = {
  fill(context, colour, scale, x, y, width, height) {
    context.fillStyle = colour;
    context.fillRect(Math.round(x), Math.round(y), Math.round(x + width) - Math.round(x), Math.round(y + height) - Math.round(y));
  },
  panel: paintPanel,
  frame(context, colour, scale, x, y, width, height) {
    Object.assign(context, { strokeStyle: colour, lineWidth: scale * 0.6 });
    roundedPath(context, scale, x + scale / 2, y + scale / 2, width - scale, height - scale);
    context.stroke();
  },
};
