// Reading aloud. Only voices on the device are used: the others would send children's names to a company's server.

const SECONDS_TO_BEGIN = 2;
const RATE = 0.9;
export const speech = window.speechSynthesis;
let current = null; // also keeps the utterance alive: some browsers drop its events once it is collected

// Apple's joke, robot and caricature voices. A name may be translated, so the voice's id is read too.
const NOVELTY = new RegExp(
  "eloquence|(^|\\.)(albert|bad ?news|bahh|bells|boing|bubbles|cellos|deranged|eddy|flo|fred|good ?news|grand[mp]a|" +
    "hysterical|jester|junior|kathy|(pipe )?organ|princess|ralph|reed|rocko|sandy|shelley|superstar|trinoids|" +
    "whisper|wobble|zarvox)( \\(.*)?$",
  "i",
);
// Better than silence, and worse than any other. Firefox on Linux names eSpeak's variants like "Russian+Alex".
const MECHANICAL = /espeak|\w\+\w/i;
const FINE = /premium|enhanced|natural|neural/i;

const isCalled = (pattern, voice) => pattern.test(voice.name) || pattern.test(voice.voiceURI);

/** Android writes "en_US", and Firefox there "eng-US-f000" or "eng-USA". */
function locale(tag) {
  const [language, region = ""] = tag.toLowerCase().split(/[-_]/);
  return { language: /^[a-z]{3}$/.test(language) ? Intl.getCanonicalLocales(language)[0] : language, region: region.slice(0, 2) };
}

/** Every voice that the browser lists for this language, whether or not it may be used. */
export const listedVoices = (language) => (speech ? speech.getVoices() : []).filter((each) => locale(each.lang).language === language);

/** The best first. Safari marks every voice as the default, so that counts last. */
export function usableVoices(language) {
  const accents = navigator.languages.map(locale).filter((own) => own.language === language).map((own) => own.region);
  const faults = (voice, place) => [
    isCalled(MECHANICAL, voice),
    accents.concat(locale(voice.lang).region).indexOf(locale(voice.lang).region),
    !isCalled(FINE, voice),
    !voice.default,
    place,
  ];
  return listedVoices(language)
    .filter((each) => each.localService && !isCalled(NOVELTY, each))
    .map((voice, place) => ({ voice, faults: faults(voice, place) }))
    .sort((one, other) => one.faults.map((fault, index) => fault - other.faults[index]).find(Boolean) || 0)
    .map((each) => each.voice);
}

export const chooseVoice = (language, voice) => localStorage.setItem(`tenpigs voice ${language}`, voice.voiceURI);

export function voiceFor(language) {
  const voices = usableVoices(language), chosen = localStorage.getItem(`tenpigs voice ${language}`);
  return voices.find((each) => each.voiceURI === chosen) || voices[0];
}

/** Cuts short whatever is being said. Resolves when the words are over, or cannot be said. */
export function say(words, language) {
  if (current) speech.cancel();
  current = null;
  const voice = words && voiceFor(language);
  if (!voice) return Promise.resolve();
  return new Promise((over) => {
    current = Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang, rate: RATE });
    // A browser that will not speak before the first touch may not say so either.
    const neverBegan = setTimeout(over, SECONDS_TO_BEGIN * 1000);
    current.onstart = () => clearTimeout(neverBegan);
    current.onend = current.onerror = over;
    speech.speak(current);
  });
}

if (speech) {
  // Asking starts the loading of voices, and Safari speaks later only if it has once been asked to during a touch.
  speech.getVoices();
  const unlock = () => speech.speak(new SpeechSynthesisUtterance(""));
  for (const name of ["touchend", "click"]) addEventListener(name, unlock, { once: true, capture: true });
}
