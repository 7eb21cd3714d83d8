// Short messages over the picture, and questions.
import { byId, showText } from "./dom.js";
import { Unreachable } from "./server.js";

let messageTimer = 0;

/** @param {string} text @param {boolean} [isError] An error stays for longer. */
export function showMessage(text, isError = false) {
  const message = byId("message", HTMLElement);
  message.classList.toggle("error", isError);
  showText(message, text);
  clearTimeout(messageTimer);
  messageTimer = setTimeout(() => showText(message, ""), isError ? 12000 : 1500 + 50 * text.length);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
export function showError(error) {
  if (!(error instanceof Unreachable)) showMessage(messageOf(error), true);
}

/**
 * Resolves to whether the user chooses the action.
 * @param {string} question @param {string} action @returns {Promise<boolean>}
 */
export function ask(question, action) {
  const dialog = byId("question", HTMLDialogElement);
  byId("question-text", HTMLElement).textContent = question;
  byId("question-yes", HTMLElement).textContent = action;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }),
  );
}
