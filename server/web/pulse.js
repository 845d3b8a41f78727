// A worker that keeps time. A hidden tab's own timers slow down, and the server would take it for gone.

setInterval(() => postMessage(null), 100);
