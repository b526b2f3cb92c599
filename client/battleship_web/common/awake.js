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

const way = "wakeLock" in navigator ? byWakeLock() : byVideo();
let wanted = false;

/**
 * Say whether the screen should stay on, as often as you like. A video may have to wait for a tap.
 * @param {boolean} isWanted
 */
export function stayAwake(isWanted) {
  if (isWanted === wanted) return;
  wanted = isWanted;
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

/** The video is neither muted nor set to `loop`, since Safari lets the screen sleep through either. */
function byVideo() {
  const video = document.createElement("video");
  video.playsInline = true;
  video.ontimeupdate = () => {
    if (video.currentTime > 1) video.currentTime = 0;
  };
  return {
    hold() {
      if (!video.src) video.src = BLANK_VIDEO;
      // Refused until the page has been touched, and so tried again at each touch.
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
