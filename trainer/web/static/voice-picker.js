// Where a grown-up hears this device's voices and picks one for each language, or learns why there is none.
import { chooseVoice, listedVoices, say, speech, usableVoices, voiceFor } from "./voice.js";

function fill(row) {
  const { language, sample } = row.dataset, voices = usableVoices(language);
  const choices = row.querySelector("select"), chosen = voiceFor(language);
  choices.length = 0;
  for (const voice of voices) choices.add(new Option(voice.name, "", false, voice.voiceURI === chosen.voiceURI));
  const hear = (row.querySelector("button").onclick = () => say(sample, language));
  choices.onchange = () => {
    chooseVoice(language, voices[choices.selectedIndex]);
    hear();
  };
  const onlyOnline = listedVoices(language).some((each) => !each.localService);
  const state = chosen ? "some" : onlyOnline ? "online" : speech ? "none" : "mute";
  for (const part of row.querySelectorAll("[data-voices]")) part.hidden = part.dataset.voices !== state;
}

const picker = document.querySelector("#voices");
const refresh = () => picker.querySelectorAll("[data-language]").forEach(fill);
picker.addEventListener("toggle", refresh);
if (speech) speech.onvoiceschanged = refresh;
