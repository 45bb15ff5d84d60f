// Under `sc serve`: reloads when the server has another run.

const indicator = document.getElementById("live");

async function checkForRun() {
  const answer = await fetch("/", { method: "HEAD" }).catch(() => null);
  const run = answer?.headers.get("Scorecard-Run");
  if (run && run !== indicator.dataset.run) return location.reload();
  showConnection(Boolean(run));
  setTimeout(checkForRun, run ? 1000 : 5000);
}

function showConnection(connected) {
  const words = connected ? "Live" : "Server stopped";
  if (indicator.textContent !== words) indicator.textContent = words;
  indicator.classList.toggle("stopped", !connected);
}

setTimeout(checkForRun, 1000);
