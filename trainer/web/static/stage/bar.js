// The bar along the top: the way back, the title or the players, the child's stars, and saying it again.
import { add, arrange, fillPlate, makePlate, paintPlate, write } from "./elements.js";

const MOST_DOTS = 12; // more of them join into a bar

export class Bar {
  constructor(root, sprites) {
    this.sprites = sprites;
    this.element = add(root, "header", "bar");
    this.before = add(this.element, "div", "controls");
    const middle = add(this.element, "div", "middle");
    this.title = add(middle, "h1", "title");
    this.note = add(middle, "p", "note");
    this.progress = picture(add(middle, "div", "marks"));
    this.seats = add(middle, "ul", "seats");
    this.stars = picture(add(this.element, "div", "stars"));
    this.starCount = add(this.stars, "span", "");
    this.nextStar = add(this.stars, "div", "marks");
    this.after = add(this.element, "div", "controls");
  }

  show({ bar, stars, controls, buttons }) {
    const { title = "", note = "", progress, seats = [] } = bar;
    for (const [element, text] of [[this.title, title], [this.note, note]]) {
      write(element, text);
      element.hidden = !text;
    }
    this.progress.hidden = !progress;
    if (progress) showMarks(this.progress, progress).setAttribute("aria-label", progress.name);
    this.showSeats(seats);
    this.stars.hidden = !stars;
    if (stars) {
      this.stars.setAttribute("aria-label", stars.name);
      write(this.starCount, `★ ${stars.held}`);
      showMarks(this.nextStar, stars);
    }
    const [back, ...others] = controls.map((each) => Object.assign({ shape: `control ${each.key}` }, each));
    this.showPlates(this.before, [back]);
    this.showPlates(this.after, [...others, ...buttons.filter((each) => each.shape === "bar")]);
  }

  showSeats(seats) {
    this.seats.hidden = !seats.length;
    this.element.classList.toggle("crowded", seats.length > 2);
    this.seats.textContent = "";
    for (const seat of seats) {
      const item = add(this.seats, "li", "");
      item.setAttribute("aria-current", seat.has_turn);
      add(item, "bdi", "", seat.name);
      add(item, "b", "", ` ${seat.score}`);
    }
  }

  showPlates(parent, plates) {
    arrange(parent, plates.map((each) => each.key), () => makePlate(parent)).forEach((button, index) => {
      fillPlate(button, plates[index]);
      paintPlate(button, this.sprites, plates[index].picture, Infinity);
    });
  }
}

function picture(element) {
  element.setAttribute("role", "img");
  return element;
}

function showMarks(parent, { done, total }) {
  parent.textContent = "";
  parent.classList.toggle("many", total > MOST_DOTS);
  for (let mark = 0; mark < total; mark++) add(parent, "i", mark < done ? "done" : "");
  return parent;
}
