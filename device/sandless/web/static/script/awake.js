// Keeps the screen on during a game, since a phone that locks has dropped out.
//
// Wake Lock works only on localhost. Elsewhere a playing video does it, which iOS wants visible, unmuted and not
// looping. awake.mp4 is three silent seconds of the background:
//   ffmpeg -f lavfi -i color=c=0x12152b:s=16x16:r=1 -f lavfi -i anullsrc=r=8000:cl=mono -t 3 -c:v libx264
//     -profile:v baseline -pix_fmt yuv420p -c:a aac -movflags +faststart awake.mp4

let wakeLock = null; // a promise of it
let video = null;

function stayAwake() {
  const isNeeded = !document.hidden && Boolean(live.querySelector("[data-stay-awake]"));
  const ignore = () => {}; // it is tried again at the next tap or redraw
  if (navigator.wakeLock) {
    if (wakeLock && !isNeeded) wakeLock.then((lock) => lock && lock.release()).catch(ignore);
    wakeLock = isNeeded ? wakeLock || navigator.wakeLock.request("screen").catch(() => (wakeLock = null)) : null;
  } else if (isNeeded) {
    video = video || makeVideo();
    if (video.paused) Promise.resolve(video.play()).catch(ignore);
  } else if (video) video.pause();
}

function makeVideo() {
  const made = document.body.appendChild(document.createElement("video"));
  const attributes = { id: "awake", src: "/awake.mp4", playsinline: "", "aria-hidden": "true", tabindex: "-1" };
  Object.keys(attributes).forEach((name) => made.setAttribute(name, attributes[name]));
  made.addEventListener("timeupdate", () => made.currentTime > 1.5 && (made.currentTime = 0));
  return made;
}
