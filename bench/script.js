const add = (title) => [{ step: ['fill', '#new-todo', title] }, { step: ['press', 'Enter'] }];
const left = (count) => ({ step: ['get', 'text', '#todo-count'], shows: `${count} items left` });

/** 21 commands on TodoMVC, with what each read must show. */
export const todoScript = (url, image) => [
  { step: ['navigate', url] },
  ...add('Buy milk'),
  ...add('Walk the dog'),
  ...add('Write a letter'),
  left(3),
  { step: ['click', '#todo-list li:first-child .toggle'] },
  left(2),
  { step: ['snapshot'], shows: 'Walk the dog' },
  { step: ['click', '#filters a[href="#/completed"]'] },
  { step: ['get', 'text', '#todo-list li:not(.hidden) label'], shows: 'Buy milk' },
  { step: ['click', '#filters a[href="#/"]'] },
  ...add('Water the plants'),
  { step: ['click', '#clear-completed'] },
  left(3),
  { step: ['snapshot'], shows: 'Water the plants' },
  { step: ['screenshot', image] },
  { step: ['get', 'title'], shows: 'TodoMVC' },
];

export const kindOf = ([verb, what]) => (verb === 'get' ? `get ${what}` : verb);

/** The same steps as calls of the Playwright library. */
export function withLibrary(page, [verb, first, second]) {
  if (verb === 'get') return first === 'title' ? page.title() : page.innerText(second);
  if (verb === 'navigate') return page.goto(first);
  if (verb === 'press') return page.keyboard.press(first);
  if (verb === 'snapshot') return page.ariaSnapshot({ mode: 'ai' });
  return verb === 'screenshot' ? page.screenshot({ path: first }) : page[verb](first, second);
}
