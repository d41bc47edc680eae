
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
  // Another person, or another channel, starts there too.
  document.getElementById("viewer-picker").addEventListener("change", follow);
  addEventListener("click", (event) => event.target.closest(".component-button, .rooms, .mention, a") && follow(), true);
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

// A tab for the channel, each of its threads and the DM. A dot marks one with a message that is new to its viewer.
{
  const tabs = Object.assign(document.createElement("nav"), { className: "rooms", ariaLabel: "Channels" });
  document.querySelector(".channel-header").after(tabs);
  const read = new Map();
  let drawn = "";
  const goTo = (id) => dispatch("viewer", { viewer_id: state.viewerId, room_id: id });
  const observe = selections.observe;
  selections.observe = (snapshot, validated) => {
    const rooms = snapshot.rooms.map(({ id, name, newest }) => {
      const key = `${snapshot.viewerId}/${id}`;
      const isOpen = id === snapshot.channelId;
      if (isOpen) read.set(key, BigInt(newest));
      return { id, name, isOpen, isUnread: BigInt(newest) > (read.get(key) ?? 0n) };
    });
    // A tab that was drawn again under a finger would lose its tap.
    if (drawn !== (drawn = JSON.stringify(rooms))) {
      tabs.replaceChildren(...rooms.map(({ id, name, isOpen, isUnread }) => Object.assign(
        document.createElement("button"),
        { textContent: name, ariaCurrent: String(isOpen), className: isUnread ? "unread" : "", onclick: () => goTo(id) },
      )));
    }
    observe(snapshot, validated);
  };
  // The bot's links lead to the real Discord, which knows nothing of these channels.
  addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="https://discord.com/channels/"]');
    const mention = event.target.closest(".mention")?.textContent;
    const id = link?.pathname.split("/")[3] ?? state.snapshot?.rooms.find((one) => one.name === mention)?.id;
    if (!id) return;
    event.preventDefault();
    goTo(id);
  }, true);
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

// simcord drops a tap while another is unanswered. Here it waits, and goes through if its button is still there.
{
  const RETRY_MS = 30;
  const waiting = [];
  const send = actions.dispatch;
  const buttonsIn = (parts = []) => parts.flatMap((part) => part.custom_id ? [part] : buttonsIn(part.components));
  // A card is the same card when others have been picked, or when the turn has come or gone.
  const meaning = (id) => id.replace(/(pick:\S*) .*/, "$1").replace(/.*(?:move|ahead|try):.*(play \w+)$/, "$1");
  const onScreen = () => Object.entries(state.snapshot?.messages ?? {}).flatMap(([id, message]) =>
    buttonsIn(message.components).map((one) => ({ key: one.control_key, is: `${state.viewerId}/${id}/${meaning(one.custom_id)}` })));
  const sendNext = () => {
    if (!actions.admissionBlocked()) {
      const tapped = waiting.shift();
      const button = onScreen().find((one) => one.is === tapped);
      syncActionContext();
      if (button) send("click", { control_key: button.key });
    }
    if (waiting.length) setTimeout(sendNext, RETRY_MS);
  };
  actions.dispatch = (kind, extra, metadata) => {
    if (kind !== "click" || !(waiting.length || actions.admissionBlocked())) return send(kind, extra, metadata);
    const button = onScreen().find((one) => one.key === extra.control_key);
    if (button && waiting.push(button.is) === 1) setTimeout(sendNext, RETRY_MS);
  };
}
