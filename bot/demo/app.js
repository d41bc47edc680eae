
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

{
  document.title = "Adut demo";
  const picker = document.getElementById("viewer-picker");
  picker.ariaLabel = picker.parentElement.firstChild.textContent = "Playing as";
  document.querySelector(".channel-header").append(picker.parentElement);
}

// simcord keeps a menu's value by its place in the message. Like Discord, take it from each edit instead.
{
  const shown = new Map();
  const observe = selections.observe;
  const menusIn = (parts = []) => parts.flatMap((part) => part.max_values ? [part] : menusIn(part.components));
  selections.observe = (snapshot, validated) => {
    for (const [id, message] of Object.entries(snapshot.messages ?? {})) {
      const look = JSON.stringify([message.edited_timestamp, message.components]);
      if (shown.get(id) === look) continue;
      shown.set(id, look);
      for (const { control_key: key, options, default_values: chosen = [] } of menusIn(message.components)) {
        const values = options?.filter((one) => one.default).map((one) => one.value) ?? chosen.map((one) => one.id);
        selections.renderOptions().onReconcileDraft(key, values.map(String));
      }
    }
    observe(snapshot, validated);
  };
}
