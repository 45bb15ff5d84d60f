// The page follows the system's theme until the button is pressed.

/** Kept with the browser's history entry, so that it survives a reload and stores nothing. */
function remember(values, address) {
  try {
    history.replaceState({ ...history.state, ...values }, "", address);
  } catch {
    // A sandboxed frame refuses, and so does Safari when a key is held down. Nothing else depends on it.
  }
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (document.documentElement.dataset.theme ?? system) === "dark" ? "light" : "dark";
  document.documentElement.dataset.theme = theme;
  remember({ theme });
}

if (history.state?.theme) document.documentElement.dataset.theme = history.state.theme;
document.getElementById("theme").addEventListener("click", switchTheme);
