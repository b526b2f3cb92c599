// Keeps the screen on: by a wake lock or, as plain HTTP has none, by playing a blank video.

/**
 * Three seconds of black and silence. It is inline since Safari fetches a video only in ranges.
 *
 *     ffmpeg -f lavfi -i color=black:16x16:r=1 -f lavfi -i anullsrc=r=8000:cl=mono -t 3 \
 *       -pix_fmt yuv420p -profile:v baseline -bsf:v filter_units=remove_types=6 -bitexact \
 *       -movflags +faststart blank.mp4
 */
const BLANK_VIDEO =
  "data:video/mp4;base64,AAAAIGZ0eXBpc29tAAACAGlzb21pc28yYXZjMW1wNDEAAAVjbW9vdgAAAGxtdmhkAAAAAAAAAAAAAAAAAAAfQAAAXcAAAQAAAQAAAAAAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAABAAAAAAAAAAAAAAAAAABAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAwAAAmF0cmFrAAAAXHRraGQAAAADAAAAAAAAAAAAAAABAAAAAAAAXcAAAAAAAAAAAAAAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAABAAAAAAAAAAAAAAAAAABAAAAAABAAAAAQAAAAAAAkZWR0cwAAABxlbHN0AAAAAAAAAAEAAF3AAAAAAAABAAAAAAHZbWRpYQAAACBtZGhkAAAAAAAAAAAAAAAAAABAAAAAwABVxAAAAAAALWhkbHIAAAAAAAAAAHZpZGUAAAAAAAAAAAAAAABWaWRlb0hhbmRsZXIAAAABhG1pbmYAAAAUdm1oZAAAAAEAAAAAAAAAAAAAACRkaW5mAAAAHGRyZWYAAAAAAAAAAQAAAAx1cmwgAAAAAQAAAURzdGJsAAAAuHN0c2QAAAAAAAAAAQAAAKhhdmMxAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAAAABAAEABIAAAASAAAAAAAAAABDExhdmMgbGlieDI2NAAAAAAAAAAAAAAAAAAAAAAAAAAAGP//AAAALmF2Y0MBQsAK/+EAFmdCwArZHsBEAAADAAQAAAMACDxImSABAAVoy4PLIAAAABBwYXNwAAAAAQAAAAEAAAAUYnRydAAAAAAAAABlAAAAAAAAABhzdHRzAAAAAAAAAAEAAAADAABAAAAAABRzdHNzAAAAAAAAAAEAAAABAAAAHHN0c2MAAAAAAAAAAQAAAAEAAAABAAAAAQAAACBzdHN6AAAAAAAAAAAAAAADAAAAEgAAAAoAAAAKAAAAHHN0Y28AAAAAAAAAAwAABZcAAAXJAAAF8wAAAlF0cmFrAAAAXHRraGQAAAADAAAAAAAAAAAAAAACAAAAAAAAXcAAAAAAAAAAAAAAAAEBAAAAAAEAAAAAAAAAAAAAAAAAAAABAAAAAAAAAAAAAAAAAABAAAAAAAAAAAAAAAAAAAAkZWR0cwAAABxlbHN0AAAAAAAAAAEAAF3AAAAEAAABAAAAAAHJbWRpYQAAACBtZGhkAAAAAAAAAAAAAAAAAAAfQAAAYcBVxAAAAAAALWhkbHIAAAAAAAAAAHNvdW4AAAAAAAAAAAAAAABTb3VuZEhhbmRsZXIAAAABdG1pbmYAAAAQc21oZAAAAAAAAAAAAAAAJGRpbmYAAAAcZHJlZgAAAAAAAAABAAAADHVybCAAAAABAAABOHN0YmwAAAB+c3RzZAAAAAAAAAABAAAAbm1wNGEAAAAAAAAAAQAAAAAAAAAAAAEAEAAAAAAfQAAAAAAANmVzZHMAAAAAA4CAgCUAAgAEgICAF0AVAAAAAAC7gAAAAP8FgICABRWIVuUABoCAgAECAAAAFGJ0cnQAAAAAAAC7gAAAAP8AAAAgc3R0cwAAAAAAAAACAAAAGAAABAAAAAABAAABwAAAAChzdHNjAAAAAAAAAAIAAAABAAAAAQAAAAEAAAACAAAACAAAAAEAAAAUc3RzegAAAAAAAAAEAAAAGQAAACBzdGNvAAAAAAAAAAQAAAWTAAAFqQAABdMAAAX9AAAAGnNncGQBAAAAcm9sbAAAAAIAAAAB//8AAAAcc2JncAAAAAByb2xsAAAAAQAAABkAAAABAAAAPXVkdGEAAAA1bWV0YQAAAAAAAAAhaGRscgAAAAAAAAAAbWRpcmFwcGwAAAAAAAAAAAAAAAAIaWxzdAAAAAhmcmVlAAAAkm1kYXQBGCAHAAAADmWIhAX///8PRQABV5+AARggBwEYIAcBGCAHARggBwEYIAcBGCAHARggBwEYIAcAAAAGQZo4C3qAARggBwEYIAcBGCAHARggBwEYIAcBGCAHARggBwEYIAcAAAAGQZpUAr6gARggBwEYIAcBGCAHARggBwEYIAcBGCAHARggBwEYIAc=";

/** Safari's. An `ambient` session mixes with the guest's music, and obeys the silent switch. */
const audioSession = Reflect.get(navigator, "audioSession");
if (audioSession) audioSession.type = "ambient";

const way = "wakeLock" in navigator ? byWakeLock() : byVideo();
let wanted = false;
let isAudioAllowed = true;

/**
 * Say whether the screen should stay on, as often as you like. A video may have to wait for a tap.
 * @param {boolean} isWanted
 * @param {{ mayUseAudio?: boolean }} [options] Whether the video's silent audio track may play.
 */
export function stayAwake(isWanted, { mayUseAudio = true } = {}) {
  if (isWanted === wanted && mayUseAudio === isAudioAllowed) return;
  wanted = isWanted;
  isAudioAllowed = mayUseAudio;
  comply();
}

function comply() {
  if (wanted && !document.hidden) way.hold();
  else way.release();
}

function byWakeLock() {
  /** @type {Promise<WakeLockSentinel | null>} */
  let lock = Promise.resolve(null);
  // A phone that is saving its battery refuses.
  const request = () => navigator.wakeLock.request("screen").catch(() => null);
  return {
    hold() {
      lock = lock.then((held) => (held && !held.released ? held : request()));
    },
    release() {
      lock = lock.then((held) => held && held.release().then(() => null));
    },
  };
}

/**
 * Chrome stays awake for a muted video that covers a fifth of the screen. Safari does only for one
 * that is neither muted nor set to `loop`, so there it is unmuted, if that can stop no music.
 */
function byVideo() {
  const video = document.createElement("video");
  video.playsInline = true;
  video.className = "stay-awake";
  video.setAttribute("aria-hidden", "true");
  video.ontimeupdate = () => {
    if (video.currentTime > 1) video.currentTime = 0;
  };
  // A page that stalls misses the rewind.
  video.onended = comply;
  return {
    hold() {
      if (!video.src) video.src = BLANK_VIDEO;
      if (!video.isConnected) document.documentElement.append(video);
      video.muted = !(audioSession && isAudioAllowed);
      // It may be refused until the page has been touched, and so is tried again at each touch.
      if (video.paused) video.play().catch(() => {});
    },
    release() {
      video.pause();
    },
  };
}

for (const event of ["visibilitychange", "touchend", "click", "keydown"]) {
  document.addEventListener(event, comply);
}
