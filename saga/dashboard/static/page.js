// Signs in, keeps the page up to date, and sends its actions. The server draws everything.

import { morph } from "./morph.js";

const EVERY = 2000;
const SLOWEST = 15000;
const PATIENCE = 10000;
const BATCH = 500;
const BATCH_CHARACTERS = 250000;
const SIGNED_OUT = "The app asks you to sign in again.";

const $ = (id) => document.getElementById(id);
const usesToken = "token" in document.body.dataset;
// Unlike a cookie, local storage belongs to one port.
const tokenKey = `saga-token:${new URL(".", location.href).pathname}`;

// Its count must not change under the button that acts on it.
const isDryRun = () => $("dry-run") !== null;

let offered = null;
let paused = false;
let timer;
let latest = 0;
let heardAt = new Date();

function request(url, { headers = {}, patience = PATIENCE, ...options } = {}) {
  const token = usesToken && (offered ?? localStorage.getItem(tokenKey));
  if (token) headers.Authorization = `Bearer ${token}`;
  const signal = AbortSignal.timeout(patience);
  return fetch(url, { ...options, headers, signal, redirect: "manual" });
}

// Whether an answer that is not the dashboard's own is a redirect to a sign-in, its form or a refusal.
const turnsAway = (response) => [0, 200, 401, 403].includes(response?.status);

// The server would follow a running saga to its next page of steps, away from what is being read.
function address() {
  const url = new URL(location);
  if ($("timeline")) url.searchParams.set("page", $("timeline").dataset.page);
  for (const lane of document.querySelectorAll(".lane[open]")) {
    url.searchParams.append("open", lane.id.replace("step-", ""));
  }
  return url;
}

async function update() {
  clearTimeout(timer);
  if (isDryRun()) return;
  const turn = ++latest;
  const began = performance.now();
  let response, page;
  try {
    const patience = $("sign-in") ? 6 * PATIENCE : PATIENCE;
    response = await request(address(), { patience });
    page = new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    response = null;
  }
  if (turn !== latest) return;
  if (page?.body.id === document.body.id) show(response.status, page);
  else showLost(turnsAway(response) ? SIGNED_OUT : "The server does not answer.");
  if (isDryRun()) return;
  // A page that is slow to draw asks less often, so that watching does not slow the app.
  const wait = Math.min(SLOWEST, Math.max(EVERY, 20 * (performance.now() - began)));
  timer = setTimeout(() => paused || document.hidden || update(), page ? wait : EVERY);
}

function show(status, page) {
  const main = page.getElementById("main");
  const signingIn = $("sign-in");
  if (status === 401) return askForToken(main);
  if (status >= 403 && status !== 404 && !signingIn) {
    return showLost(status === 403 ? SIGNED_OUT : page.getElementById("problem").textContent);
  }
  if (offered) localStorage.setItem(tokenKey, offered);
  offered = null;
  heardAt = new Date();
  signingIn?.remove();
  document.title = page.title;
  morph($("nav"), page.getElementById("nav"));
  morph($("main"), main);
  $("sign-out").hidden = !usesToken;
  showLost(null);
}

function askForToken(main) {
  // The form goes above what is shown, since that may hold a draft.
  if (!$("sign-in")) {
    $("main").prepend(main.firstElementChild);
    showLost("The server no longer takes your token.");
  }
  const form = $("sign-in");
  if (form.hidden) {
    form.hidden = false;
    if (!document.activeElement.matches("textarea, input")) $("token").focus();
  }
  if (offered) form.querySelector(".outcome").textContent = "That is not this dashboard's token.";
  offered = null;
}

function showLost(why) {
  const signedOut = why === SIGNED_OUT;
  const age = `This page is from ${heardAt.toISOString().slice(11, 19)} UTC.`;
  const text = why ? `${why} ${age}${signedOut ? "" : " Trying again…"}` : "";
  if ($("why-lost").textContent !== text) $("why-lost").textContent = text;
  $("sign-in-again").hidden = !signedOut;
  $("lost").hidden = !why;
  const state = signedOut ? "Signed out" : why ? "Offline" : paused ? "Paused" : "Live";
  Object.assign($("live"), { textContent: state, hidden: isDryRun() }).dataset.state = state;
}

function offer(token) {
  // Whatever a header cannot carry is no token either, and is turned down like any wrong one.
  offered = token.trim().replace(/[^!-~]/g, "?");
  update();
}

function takeTokenFromAddress() {
  const token = location.hash.match(/^#token=(.+)/)?.[1];
  if (!token) return false;
  history.replaceState(null, "", location.pathname + location.search);
  offer(token);
  return true;
}

async function post(url, action) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify(action);
  let response;
  try {
    response = await request(url, { method: "POST", headers, body, patience: 6 * PATIENCE });
    const answer = await response.json();
    if (answer.message) return { ...answer, ok: response.ok };
  } catch (error) {
    if (error.name !== "SyntaxError") response = null;
  }
  if (turnsAway(response)) return { message: `${SIGNED_OUT} This was not done.` };
  return { message: "No answer came, so this may or may not be recorded. See the history." };
}

async function act(form) {
  const button = form.querySelector("button");
  const outcome = form.querySelector(".outcome");
  if (button.disabled) return;
  button.disabled = true;
  outcome.textContent = "";
  const { ok, message, pending } = await post(form.action, Object.fromEntries(new FormData(form)));
  // A result that awaits its check stays in the form, to be corrected if it is dropped.
  if (ok && !pending) {
    form.reset();
    form.closest("details")?.removeAttribute("open");
    form.closest(".outdated")?.remove();
    $("main").focus({ preventScroll: true });
  } else if (!ok) {
    outcome.textContent = message;
  }
  await update();
  if (ok || !form.isConnected) say(message);
  button.disabled = form.closest(".outdated") !== null;
}

// The sagas that the page counted are sent back in batches, so that it acts on no others, and no
// request outlasts a proxy's patience. After a failure, the button goes on from where it stopped.
async function actOnMany(form) {
  const [button, progress] = form.querySelectorAll("button, progress");
  const outcome = form.querySelector(".outcome");
  if (button.disabled) return;
  const ids = JSON.parse(form.dataset.ids);
  const stay = (event) => event.preventDefault();
  addEventListener("beforeunload", stay);
  button.disabled = true;
  progress.hidden = false;
  outcome.textContent = "";
  while (progress.value < ids.length && !outcome.textContent) {
    const batch = ids.slice(progress.value, progress.value + BATCH);
    while (batch.length > 1 && JSON.stringify(batch).length > BATCH_CHARACTERS) batch.pop();
    const answer = await post(form.action, { ids: batch, so_far: form.soFar });
    if (answer.ok) {
      form.soFar = answer.so_far;
      form.querySelector(".tally").textContent = answer.message;
      progress.value += batch.length;
    } else {
      outcome.textContent = answer.message;
      button.textContent = `Go on with the other ${(ids.length - progress.value).toLocaleString("en")}`;
    }
  }
  removeEventListener("beforeunload", stay);
  button.disabled = false;
  button.hidden = progress.value === ids.length;
}

function say(message) {
  $("said").textContent = message;
  clearTimeout(say.timer);
  say.timer = setTimeout(() => ($("said").textContent = ""), 8000);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  event.preventDefault();
  if (form.id === "sign-in") offer($("token").value);
  else if (form.id === "bulk") actOnMany(form);
  else act(form);
});

document.addEventListener("keydown", (event) => {
  const search = document.querySelector("input[type=search]");
  if (event.key === "/" && search && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    search.select();
    search.focus();
  }
});

$("live").addEventListener("click", () => {
  paused = !paused;
  update();
});

$("sign-out").addEventListener("click", () => {
  localStorage.removeItem(tokenKey);
  location.reload();
});

document.addEventListener("visibilitychange", () => paused || document.hidden || update());
addEventListener("hashchange", takeTokenFromAddress);

if (!takeTokenFromAddress()) {
  if ($("sign-in")) {
    update();
  } else {
    showLost(null);
    timer = setTimeout(update, EVERY);
  }
}
