// The box's sounds, on the table's page, and on phones where nothing else can end a turn.
// A browser allows sound only once the page has been touched.

const Audio = window.AudioContext || window.webkitAudioContext;
const soundButton = document.getElementById("sound");
const soundChoice = storage("localStorage", "sound");
let audio = null;
let notes = [];

function labelSound() {
  const label = !audio ? "Sound off" : audio.state === "running" ? "Sound on" : "Tap for sound";
  if (soundButton) soundButton.textContent = label;
}

function switchSound(isOn) {
  if (audio && !isOn) audio.close();
  audio = isOn && Audio ? audio || new Audio() : null;
  if (audio) {
    audio.onstatechange = labelSound; // a call suspends it
    audio.resume();
  }
  labelSound();
}

function play(tune) {
  if (!audio) return;
  if (navigator.audioSession) navigator.audioSession.type = "playback"; // or an iPhone's silent switch mutes it
  if (audio.state !== "running") return void audio.resume();
  notes.forEach((note) => note.disconnect());
  let at = audio.currentTime;
  notes = tune.map((each) => {
    const voice = audio.createOscillator();
    const volume = audio.createGain();
    voice.type = "square";
    voice.frequency.value = each[0] / 4; // a buzzer's pitches are piercing from a loudspeaker
    volume.gain.value = each[0] ? 0.12 : 0;
    voice.connect(volume);
    volume.connect(audio.destination);
    voice.start(at);
    voice.stop((at += each[1] / 1000));
    return volume;
  });
}

function setUpSound() {
  const isWantedHere = live.dataset.sound === "1";
  if (soundButton) switchSound(soundChoice.read() === null ? isWantedHere : soundChoice.read());
  document.addEventListener("click", (event) => {
    const toggles = event.target === soundButton && (!audio || audio.state === "running");
    switchSound(toggles ? !audio : soundButton ? Boolean(audio) : isWantedHere);
    if (toggles) soundChoice.write(Boolean(audio));
  });
}
