#!/usr/bin/env bash
# TodoMVC's Backbone example. Usage: todomvc.sh URL
set -euo pipefail

browsecli navigate "$1"
for title in 'Buy milk' 'Walk the dog' 'Write a letter'; do
  browsecli fill '#new-todo' "$title" --submit
done
browsecli expect count '#todo-list li' 3
browsecli check '#todo-list li:first-child .toggle'
test "$(browsecli get text '#todo-count')" = '2 items left'
browsecli dblclick 'text=Walk the dog'
browsecli fill '.editing .edit' 'Walk the cat' --submit
browsecli click "getByRole('link', { name: 'Active' })"
browsecli expect hidden 'text=Buy milk'
browsecli click '#clear-completed'
browsecli reload
test "$(browsecli get count '#todo-list li')" = 2
browsecli expect text '#todo-list' 'Walk the cat'
browsecli expect no-errors
