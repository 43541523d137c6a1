// Paints a view's marks through the panes of a layout.
import { BOTTOM, TOP, WIDTH } from "./layout.js";
import { between, blankContext, clip } from "./sprites.js";

const FAR = 1000; // beyond any margin, in the screen's pixels
const CORNER = 1.4;

/** Each mark is `part` of the way to its like in `next`, if it has one. */
export function paintPicture(canvas, sprites, layout, marks, next, part) {
  const context = blankContext(canvas, layout.width, layout.height);
  const goals = next && next.length === marks.length ? next : marks;
  for (const { window, left, top, zoom } of layout.panes) {
    const [x, y, scale] = [left, top, zoom].map((each) => each * devicePixelRatio);
    clip(context, ...window.map((each) => Math.round(each * devicePixelRatio)));
    marks.forEach(([kind, look, ...place], index) => {
      const [goalKind, goalLook, ...goal] = goals[index];
      const moves = kind === goalKind && (kind === "sprite" ? sprites.areAlike(look, goalLook) : look === goalLook);
      if (moves) place = place.map((each, axis) => between(each, goal[axis], part));
      const [across, down, width, height] = kind === "fill" ? toTheMargins(place) : place;
      const box = [x + across * scale, y + down * scale, width * scale, height * scale];
      if (kind !== "sprite") SHAPES[kind](context, look, scale, ...box);
      else sprites.paint(context, look, box[0], box[1], box[2] / sprites.known[look].width, moves ? goalLook : look, part);
    });
    context.restore();
  }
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
  panel(context, colour, scale, ...box) {
    context.fillStyle = colour;
    roundedPath(context, CORNER * scale, ...box);
    context.fill();
  },
  frame(context, colour, scale, x, y, width, height) {
    Object.assign(context, { strokeStyle: colour, lineWidth: scale * 0.6 });
    roundedPath(context, CORNER * scale, x + scale / 2, y + scale / 2, width - scale, height - scale);
    context.stroke();
  },
};

function roundedPath(context, most, x, y, width, height) {
  const radius = Math.max(0, Math.min(most, width / 2, height / 2));
  context.beginPath();
  context.moveTo(x + radius, y);
  context.arcTo(x + width, y, x + width, y + height, radius);
  context.arcTo(x + width, y + height, x, y + height, radius);
  context.arcTo(x, y + height, x, y, radius);
  context.arcTo(x, y, x + width, y, radius);
  context.closePath();
}
