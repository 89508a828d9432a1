// Keeps the address bar's fragment in step with the app.

/** Safari throws if a page rewrites its address more than 100 times in 30 seconds. */
const THROTTLE_MS = 350;

export interface FragmentWriter {
  /** A `step` is one that the Back button returns from. */
  writeFragment(fragment: string, pushesHistory: boolean): void;
  /** Whether a change has yet to be written. */
  hasPendingWrite(): boolean;
}

export function watchFragment(navigate: (fragment: string) => void, onFlushed: () => void): FragmentWriter {
  let written: string | undefined;
  let pending: string | undefined;
  let isThrottled = false;

  function flushFragment(pushesHistory = false): void {
    if (pending === written) return;
    written = pending;
    try {
      history[pushesHistory ? "pushState" : "replaceState"](null, "", `#${pending}`);
    } catch {
      // A sandboxed frame may not change its address.
    }
    isThrottled = true;
    setTimeout(() => {
      isThrottled = false;
      if (pending === written) return;
      flushFragment();
      onFlushed();
    }, THROTTLE_MS);
  }

  addEventListener("hashchange", () => {
    written = pending = undefined;
    navigate(location.hash.slice(1));
  });

  return {
    writeFragment(fragment, pushesHistory) {
      if (pushesHistory) flushFragment();
      pending = fragment;
      written ??= fragment; // a link stays as it came until the reader changes something
      if (pushesHistory || !isThrottled) flushFragment(pushesHistory);
    },
    hasPendingWrite: () => pending !== written,
  };
}
