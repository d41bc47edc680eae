
// Added to simcord's own. Like Discord, stay at the foot of the channel while a message grows.
{
  const timeline = document.getElementById("channel-timeline");
  let follows = true;
  let touchedAt = -Infinity;
  for (const gesture of ["wheel", "touchmove", "keydown", "pointerdown", "pointermove"]) {
    addEventListener(gesture, (event) => {
      if (gesture !== "pointermove" || event.buttons) touchedAt = performance.now();
    }, { capture: true, passive: true });
  }
  timeline.addEventListener("scroll", () => {
    if (performance.now() - touchedAt > 1000) return;
    touchedAt = performance.now();
    follows = timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight < 40;
  });
  // The answer to a tap or a command arrives at the foot.
  const follow = () => { follows = true; touchedAt = -Infinity; };
  addEventListener("submit", follow, true);
  addEventListener("click", (event) => event.target.closest(".component-button") && follow(), true);
  new ResizeObserver(() => {
    if (follows) timeline.scrollTop = timeline.scrollHeight;
  }).observe(document.getElementById("channel-message-list"));
}
