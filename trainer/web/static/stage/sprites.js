// Paints pixel art with sharp edges, and the digits and signs in it in type.

// Of a digit's font, in heights of the pixel glyph that it replaces; and how far its middle is above the baseline.
const TYPE_SIZE = 1.24, DIGIT_MIDDLE = 0.355;
// Signs are strokes, so that they stand level with the digits' middles. Each is x, y, x, y… in halves of its width.
const STROKES = {
  "+": [[-1, 0, 1, 0], [0, -1, 0, 1]],
  "−": [[-1, 0, 1, 0]],
  "=": [[-1, -0.55, 1, -0.55], [-1, 0.55, 1, 0.55]],
  "→": [[-1, 0, 1, 0], [0.3, -0.65, 1, 0, 0.3, 0.65]],
};

const CORNER = 1.5; // its radius, in pixels of the art

export const between = (from, to, part) => from + (to - from) * part;

export class Sprites {
  constructor() {
    this.forget();
  }

  forget() {
    this.known = {};
  }

  /** Each has its pixels, or its letter, or its pieces (a number, x and y for each), or only a colour. */
  learn(sprites) {
    Object.assign(this.known, sprites);
    for (const sprite of Object.values(sprites)) {
      if (sprite.pixels) sprite.image = imageOf(sprite);
      if (sprite.pieces) sprite.cutsOff = this.sticksOut(sprite);
    }
  }

  sticksOut({ width, height, pieces }) {
    return pieces.some((number, index) => {
      if (index % 3) return false;
      const piece = this.known[number], x = pieces[index + 1], y = pieces[index + 2];
      return x < 0 || y < 0 || x + piece.width > width || y + piece.height > height;
    });
  }

  /** Whether one can be the other a moment later: the same picture, or as many pieces on the same ground. */
  areAlike(number, other) {
    const [one, two] = [this.known[number], this.known[other]];
    const pieced = one.pieces && two.pieces && one.pieces.length === two.pieces.length;
    return number === other || (pieced && one.width === two.width && one.height === two.height);
  }

  /** With pixels of size `zoom`, and its pieces `part` of the way to where they are in the sprite `next`. */
  paint(context, number, x, y, zoom, next = number, part = 0) {
    const sprite = this.known[number], left = Math.round(x), top = Math.round(y);
    const width = Math.round(x + sprite.width * zoom) - left, height = Math.round(y + sprite.height * zoom) - top;
    if (sprite.image) return context.drawImage(sprite.image, left, top, width, height);
    if (sprite.letter) return setInType(context, sprite, left + width / 2, top + height / 2, zoom);
    if (!sprite.pieces) return paintPanel(context, sprite.colour, zoom, left, top, width, height);
    const { pieces } = sprite, goals = this.known[next].pieces;
    if (sprite.cutsOff) clip(context, left, top, width, height);
    for (let index = 0; index < pieces.length; index += 3) {
      const moved = pieces[index] === goals[index] ? part : 0;
      const [across, down] = [1, 2].map((axis) => between(pieces[index + axis], goals[index + axis], moved));
      this.paint(context, pieces[index], x + across * zoom, y + down * zoom, zoom);
    }
    if (sprite.cutsOff) context.restore();
  }
}

/** Until `context.restore()`. */
export function clip(context, x, y, width, height) {
  context.save();
  context.beginPath();
  context.rect(x, y, width, height);
  context.clip();
}

export function paintPanel(context, colour, zoom, ...box) {
  context.fillStyle = colour;
  roundedPath(context, zoom, ...box);
  context.fill();
}

export function roundedPath(context, zoom, x, y, width, height) {
  const radius = Math.max(0, Math.min(CORNER * zoom, width / 2, height / 2));
  context.beginPath();
  context.moveTo(x + radius, y);
  context.arcTo(x + width, y, x + width, y + height, radius);
  context.arcTo(x + width, y + height, x, y + height, radius);
  context.arcTo(x, y + height, x, y, radius);
  context.arcTo(x, y, x + width, y, radius);
  context.closePath();
}

/** Clears a canvas, with one of its pixels for each of the screen's. */
export function blankContext(canvas, width, height) {
  const across = Math.round(width * devicePixelRatio), down = Math.round(height * devicePixelRatio);
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const context = canvas.getContext("2d");
  context.clearRect(0, 0, across, down);
  context.imageSmoothingEnabled = false;
  return context;
}

function imageOf({ width, height, colours, pixels }) {
  const image = Object.assign(document.createElement("canvas"), { width, height }), context = image.getContext("2d");
  for (let index = 0; index < pixels.length; index++) {
    if (pixels[index] === ".") continue;
    context.fillStyle = colours[pixels.charCodeAt(index) - "A".charCodeAt(0)];
    context.fillRect(index % width, Math.floor(index / width), 1, 1);
  }
  return image;
}

function setInType(context, { letter, colour, width, height }, x, y, zoom) {
  const size = height * zoom * TYPE_SIZE;
  context.fillStyle = context.strokeStyle = colour;
  if (!STROKES[letter]) {
    Object.assign(context, { font: `700 ${size}px Andika, sans-serif`, textAlign: "center" });
    return context.fillText(letter, x, y + size * DIGIT_MIDDLE);
  }
  const lineWidth = size * 0.11, reach = (Math.min(width, letter === "→" ? width : height * 0.6) * zoom - lineWidth) / 2;
  Object.assign(context, { lineWidth, lineCap: "round", lineJoin: "round" });
  context.beginPath();
  for (const stroke of STROKES[letter]) {
    for (let index = 0; index < stroke.length; index += 2) {
      context[index ? "lineTo" : "moveTo"](x + stroke[index] * reach, y + stroke[index + 1] * reach);
    }
  }
  context.stroke();
}
