"use strict";
// Names and messages reach the page only through textContent, so they can never become markup.
const $ = (selector) => document.querySelector(selector);
const results = JSON.parse($("#results").textContent);
const ROLES = ["expected", "actual", "difference"];
const MODES = [...$("#modes").children].map((button) => button.dataset.mode);

const failures = (item) => item.checks.filter((check) => !check.passed).length;
const cases = results.cases.sort((a, b) => (failures(b) > 0) - (failures(a) > 0));

// `zoom` is null while the picture fits the window; `centre` is in the picture's pixels.
const view = { item: null, check: null, mode: "side", zoom: null, centre: null };

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function press(parent, chosen) {
  [...parent.children].forEach((button, i) => button.setAttribute("aria-pressed", i === chosen));
}

function showCommand(box, command) {
  box.hidden = !command;
  box.querySelector("code").textContent = command ?? "";
  box.querySelector("button").onclick = () => {
    getSelection().selectAllChildren(box.querySelector("code"));
    document.execCommand("copy");
  };
}

const pictures = () => view.check.pictures ?? {};
const comparable = () => "difference" in pictures();
const mode = () => (comparable() ? view.mode : "side");
const shownRoles = () =>
  ROLES.filter((role) => role in pictures() &&
    (mode() === "side" || (mode() === "difference") === (role === "difference")));

function extent() {
  const all = Object.values(pictures());
  return ["width", "height"].map((side) => Math.max(...all.map((picture) => picture[side])));
}

// The grid in which the pictures come out largest.
function arrange(count) {
  const [width, height] = extent();
  const { clientWidth, clientHeight } = $("#stage");
  const scale = (columns) =>
    Math.min(clientWidth / columns / width, clientHeight / Math.ceil(count / columns) / height);
  const best = [1, 2, 3].slice(0, count).reduce((a, b) => (scale(b) > scale(a) ? b : a));
  $("#stage").style.gridTemplateColumns = `repeat(${best}, 1fr)`;
}

function placement() {
  const { clientWidth, clientHeight } = $("#" + shownRoles()[0]);
  const [width, height] = extent();
  const fit = Math.min(clientWidth / width, clientHeight / height);
  const zoom = view.zoom ?? (fit >= 2 ? Math.floor(fit) : fit);
  const centre = view.centre ?? [width / 2, height / 2];
  const left = Math.round(clientWidth / 2 - centre[0] * zoom);
  return { zoom, centre, left, top: Math.round(clientHeight / 2 - centre[1] * zoom) };
}

function place(node, left, top, width, height) {
  for (const [key, value] of Object.entries({ left, top, width, height }))
    node.style[key] = value + "px";
}

function draw() {
  const roles = shownRoles();
  $("#stage").hidden = $("#tools").hidden = roles.length === 0;
  if (roles.length === 0) return;
  $("#stage").className = mode();
  $("#stage").style.setProperty("--wipe", $("#wipe").value + "%");
  $("#wipe").hidden = mode() !== "wipe";
  press($("#modes"), MODES.indexOf(mode()));
  for (const role of ROLES) $("#" + role).hidden = !roles.includes(role);
  arrange(mode() === "side" ? roles.length : 1);
  const { zoom, left, top } = placement();
  const box = view.check.box;
  $("#fit").textContent = Math.round(zoom * 100) + "%";
  for (const role of roles) {
    const { width, height } = pictures()[role];
    const outline = $(`#${role} i`);
    place($(`#${role} div`), left, top, width * zoom, height * zoom);
    outline.hidden = !box || !$("#boxed").checked;
    if (box) place(outline, box.x * zoom, box.y * zoom, box.width * zoom, box.height * zoom);
  }
}

function showCheck(index) {
  const check = (view.check = view.item.checks[index]);
  press($("#frames"), index);
  $("#previous").disabled = index === 0;
  $("#next").disabled = index === view.item.checks.length - 1;
  $("#message").textContent = check.message;
  $("#message").className = check.passed ? "passed" : "failed";
  $("#notes").textContent = [
    check.cause,
    view.item.tolerance && "Tolerance: " + view.item.tolerance + ".",
    check.pictures_left_out && "The pictures were left out, to keep this page small.",
  ].filter(Boolean).join(" ");
  showCommand($("#accept"), check.accept);
  for (const button of [...$("#modes").children, $("#worst"), $("#boxed")])
    button.disabled = !comparable();
  for (const [role, picture] of Object.entries(pictures()))
    $(`#${role} img`).src = "data:image/png;base64," + $("#picture-" + picture.id).textContent;
  draw();
}

function showCase(index) {
  Object.assign(view, { item: cases[index], zoom: null, centre: null });
  press($("#cases"), index);
  $("#cases").children[index].scrollIntoView({ block: "nearest" });
  $("#name").textContent = view.item.name;
  $("#frames").replaceChildren(...view.item.checks.map((check, i) => {
    const button = element("button", check.label, check.passed ? "passed" : "failed");
    button.onclick = () => showCheck(i);
    return button;
  }));
  showCheck(Math.max(0, view.item.checks.findIndex((check) => !check.passed)));
}

function stepCase(by) {
  const listed = cases.filter((item, i) => !$("#cases").children[i].hidden);
  const item = listed[listed.indexOf(view.item) + by];
  if (item) showCase(cases.indexOf(item));
}

function stepCheck(by) {
  const index = view.item.checks.indexOf(view.check) + by;
  if (view.item.checks[index]) showCheck(index);
}

function change(settings) {
  Object.assign(view, settings);
  draw();
}

// Zooms to the next power of two, keeping the picture's point `fixed` where it is.
function stepZoom(by, fixed) {
  if (shownRoles().length === 0) return;
  const { zoom, centre } = placement();
  const power = by > 0 ? Math.floor(Math.log2(zoom)) + 1 : Math.ceil(Math.log2(zoom)) - 1;
  const next = 2 ** Math.max(-5, Math.min(6, power));
  const anchor = fixed ?? centre;
  change({ zoom: next, centre: centre.map((c, i) => anchor[i] + ((c - anchor[i]) * zoom) / next) });
}

function pointAt(event) {
  const frame = event.target.closest("figure")?.getBoundingClientRect();
  const { zoom, left, top } = placement();
  return frame &&
    [(event.clientX - frame.left - left) / zoom, (event.clientY - frame.top - top) / zoom];
}

const probe = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

function valueAt(role, x, y) {
  const picture = pictures()[role];
  if (!picture || x < 0 || y < 0 || x >= picture.width || y >= picture.height) return "";
  probe.clearRect(0, 0, 1, 1);
  probe.drawImage($(`#${role} img`), -x, -y);
  const rgba = probe.getImageData(0, 0, 1, 1).data;
  // A canvas stores premultiplied colour, which rounds that of a translucent pixel.
  return `   ${role} ${rgba[3] < 255 ? "≈" : ""}${rgba.join(" ")}`;
}

$("#stage").onpointermove = $("#stage").onpointerdown = (event) => {
  if (event.buttons && mode() === "wipe" && !event.shiftKey) {
    const stage = $("#stage").getBoundingClientRect();
    $("#wipe").value = (100 * (event.clientX - stage.left)) / stage.width;
    draw();
  } else if (event.buttons) {
    const { zoom, centre: [x, y] } = placement();
    change({ zoom, centre: [x - event.movementX / zoom, y - event.movementY / zoom] });
  }
  const [x, y] = pointAt(event)?.map(Math.floor) ?? [-1, -1];
  const values = valueAt("expected", x, y) + valueAt("actual", x, y);
  $("#readout").textContent = values && `(${x}, ${y})` + values;
};
$("#stage").onwheel = (event) => {
  event.preventDefault();
  if (event.deltaY) stepZoom(-event.deltaY, pointAt(event));
};

MODES.forEach((name, i) => ($("#modes").children[i].onclick = () => change({ mode: name })));
$("#previous").onclick = () => stepCheck(-1);
$("#next").onclick = () => stepCheck(1);
$("#zoom-out").onclick = () => stepZoom(-1);
$("#zoom-in").onclick = () => stepZoom(1);
$("#fit").onclick = () => change({ zoom: null, centre: null });
$("#worst").onclick = () =>
  change({ zoom: 16, centre: [view.check.worst.x + 0.5, view.check.worst.y + 0.5] });
$("#wipe").oninput = $("#boxed").onchange = window.onresize = draw;
$("#filter").oninput = () => {
  const wanted = $("#filter").value.toLowerCase();
  cases.forEach((item, i) => {
    $("#cases").children[i].hidden = !item.name.toLowerCase().includes(wanted);
  });
};

const BUTTON_KEYS = {
  ArrowLeft: "#previous", ArrowRight: "#next", "-": "#zoom-out", "+": "#zoom-in", "=": "#zoom-in",
  0: "#fit", w: "#worst",
  ...Object.fromEntries(MODES.map((name, i) => [i + 1, `[data-mode=${name}]`])),
};
document.onkeydown = (event) => {
  if (event.target.matches("#filter, #wipe") || event.ctrlKey || event.metaKey || event.altKey)
    return;
  if (event.key === "ArrowUp" || event.key === "ArrowDown")
    stepCase(event.key === "ArrowUp" ? -1 : 1);
  else if (event.key in BUTTON_KEYS) $(BUTTON_KEYS[event.key]).click();
  else return;
  event.preventDefault();
};

document.title = "brazier: " + results.summary;
$("#summary").textContent = results.summary;
$("#summary").className = results.passed ? "passed" : "failed";
showCommand($("#accept-all"), results.accept);
cases.forEach((item, i) => {
  const slash = item.name.lastIndexOf("/");
  const button = Object.assign(element("button", item.name.slice(slash + 1)), { title: item.name });
  const failed = failures(item);
  button.append(failed ? element("span", `✗ ${failed} of ${item.checks.length}`, "failed")
                       : element("span", "✓", "passed"));
  if (slash > 0) button.append(element("small", item.name.slice(0, slash)));
  button.onclick = () => showCase(i);
  $("#cases").append(button);
});
showCase(0);
