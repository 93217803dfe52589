"use strict";

const data = JSON.parse(document.getElementById("data").textContent);

// Children that are strings become text, never markup.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function button(id, label, action) {
  const made = element("button", "", label);
  made.id = id;
  made.addEventListener("click", action);
  return made;
}

// Each of the hints is a key and what it does.
function layOut(controls, main, hints) {
  const keys = hints.map(([key, meaning]) => element("span", "", element("kbd", "", key), meaning));
  document.body.append(
    element("header", "", element("h1", "", document.title), ...controls),
    main,
    element("footer", "", ...keys));
}

// The browser keeps its own shortcuts, and a focused button keeps its keys.
function bindKeys(actions) {
  document.addEventListener("keydown", (event) => {
    const pressesButton = event.target.tagName === "BUTTON" && [" ", "Enter"].includes(event.key);
    if (event.ctrlKey || event.metaKey || event.altKey || pressesButton || !actions[event.key]) return;
    event.preventDefault();
    actions[event.key]();
  });
}
