// Paints a view's marks through the panes of a layout.
import { BOTTOM, TOP, WIDTH, inFlight } from "./layout.js";
import { between, blankContext, clip, paintPanel, roundedPath } from "./sprites.js";

const FAR = 1000; // beyond any margin, in the screen's pixels
// A landscape's edge is continued if this share of it has one colour.
const PLAIN_EDGE = 0.75;

/** Each mark is `part` of the way to its like in `next`, if it has one. */
export function paintPicture(canvas, sprites, layout, marks, next, part) {
  const context = blankContext(canvas, layout.width, layout.height), ratio = devicePixelRatio;
  const goals = next && next.length === marks.length ? next : marks;
  const moved = marks.map((mark, index) => onItsWay(sprites, mark, goals[index], part));
  const standing = moved.filter(({ kind }) => kind !== "flying"), bands = standing.filter(({ kind, place }) => kind === "fill" && place[2] >= WIDTH);
  for (const { colour, box } of layout.washes) SHAPES.fill(context, colour, 1, ...box.map((each) => each * ratio));
  for (const { window, left, top, zoom, onlyBands } of layout.panes) {
    const [x, y, right, bottom] = [window[0], window[1], window[0] + window[2], window[1] + window[3]].map((each) => Math.round(each * ratio));
    clip(context, x, y, right - x, bottom - y);
    for (const mark of onlyBands ? bands : standing) paintMark(context, sprites, [left * ratio, top * ratio, zoom * ratio], mark);
    context.restore();
  }
  for (const mark of moved.filter(({ kind }) => kind === "flying")) {
    paintMark(context, sprites, inFlight(layout, mark.place).map((each) => each * ratio), mark);
  }
}

/** The colours of a landscape's first and last rows, each only if that row is plain. */
export function skyAndGround(sprites, { marks, landscape: [, top, , height] }) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: Math.floor(height) });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  for (const [kind, look, ...place] of marks) if (kind !== "flying") paintMark(context, sprites, [0, -top, 1], { kind, look, place });
  return [0, canvas.height - 1].map((row) => {
    const { data } = context.getImageData(0, row, WIDTH, 1);
    const colours = Array.from({ length: WIDTH }, (_, x) => data[4 * x + 3] && `rgb(${data.slice(4 * x, 4 * x + 3).join()})`);
    // Only the colours at the two ends are tried. One in the middle alone belongs to a thing, such as a tray.
    return [colours[0], colours[WIDTH - 1]].find((colour) => colours.filter((other) => other === colour).length >= PLAIN_EDGE * WIDTH);
  });
}

function onItsWay(sprites, [kind, look, ...place], [goalKind, goalLook, ...goal], part) {
  const moves = kind === goalKind && (SHAPES[kind] ? look === goalLook : sprites.areAlike(look, goalLook));
  if (!moves) return { kind, look, place };
  return { kind, look, goalLook, part, place: place.map((each, axis) => between(each, goal[axis], part)) };
}

/** The screen's top left corner is at `x` and `y`. */
function paintMark(context, sprites, [x, y, scale], { kind, look, place, goalLook, part }) {
  const [across, down, width, height] = kind === "fill" ? toTheMargins(place) : place;
  const box = [x + across * scale, y + down * scale, width * scale, height * scale];
  if (SHAPES[kind]) SHAPES[kind](context, look, scale, ...box);
  else sprites.paint(context, look, box[0], box[1], box[2] / sprites.known[look].width, goalLook, part);
}

/** A fill that touches an edge of the screen goes on beyond it. */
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
