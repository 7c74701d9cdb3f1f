// A vibration and a chime, for a player who has asked to be told of a turn or a blow.
const VIBRATION_MS = [120, 80, 120];
const NOTES_HZ = [660, 880];
const NOTE_SECONDS = 0.18;

/** @type {AudioContext | undefined} */
let audio;

function chime() {
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
  for (const [at, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + at * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.5);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  }
}

/**
 * @param {boolean} vibrates
 * @param {boolean} chimes
 */
export function nudge(vibrates, chimes) {
  // Browsers allow neither before the page has been touched.
  if (navigator.userActivation?.hasBeenActive === false) return;
  if (vibrates) navigator.vibrate?.(VIBRATION_MS);
  if (chimes) chime();
}

// Safari lets sound start only during a tap.
addEventListener("click", () => {
  if (!document.querySelector('[data-when="chimes"][data-on]')) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
});
