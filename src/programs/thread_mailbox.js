// An Emscripten library for the threads build. By default each thread awaits its mailbox with Atomics.waitAsync,
// and that pending promise keeps a closed engine's module alive. Without it, threads are notified by postMessage.

/* global addToLibrary */
addToLibrary({ _emscripten_thread_mailbox_await: () => {} });
