import { useState } from 'react';
import { createRoot } from 'react-dom/client';

export const FRUITS = ['Apple', 'Banana', 'Cherry', 'Grape', 'Grapefruit', 'Mango'];
export const CITIES = Array.from({ length: 400 }, (_, at) => `City ${at + 1}`);
export const CARDS = ['Alpha', 'Beta', 'Gamma', 'Delta'];

export const root = document.querySelector('main');

/** A state that the harness can ask for. */
export function useTruth(first) {
  const [value, setValue] = useState(first);
  window.truth = () => value;
  return [value, setValue];
}

export const react = (Widget) => () => createRoot(root).render(<Widget />);

/** Shows the widget that the address names. */
export const show = (widgets) => widgets[location.pathname.split('/').at(-1)]();

export const search = (all, text) =>
  new Promise((resolve) =>
    setTimeout(() => resolve(all.filter((each) => each.toLowerCase().includes(text.toLowerCase())).slice(0, 20)), 300),
  );
