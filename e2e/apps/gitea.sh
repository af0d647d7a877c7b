#!/usr/bin/env bash
# A Gitea with no users. Usage: gitea.sh URL
set -euo pipefail
. "$(dirname "${BASH_SOURCE[0]}")/prints.sh"

browsecli navigate "$1/user/sign_up"
browsecli fill '#user_name' ada
browsecli fill '#email' ada@example.com
browsecli fill '#password' correct-horse-7
browsecli fill '#retype' correct-horse-7
browsecli click "getByRole('button', { name: 'Register Account' })"
prints 'Account was successfully created. Welcome!' get text .flash-success

browsecli navigate "$1/repo/create"
browsecli fill '#repo_name' notes
browsecli click '.dropdown:has([name=issue_labels])'
browsecli click '.dropdown:has([name=issue_labels]) .item[data-value=Default]'
browsecli check '[name=auto_init]'
browsecli click "getByRole('button', { name: 'Create Repository' })"
prints "$1/ada/notes" get url
prints notes get text '#readme h1'

readme=$'# Field notes\n\n- one (1)\n  - "two"\n'
browsecli click '#repo-files-table >> text=README.md'
browsecli click 'a[href*="/_edit/"]'
browsecli fill .monaco-editor "$readme"
prints "${readme%$'\n'}" get value .monaco-editor
browsecli fill '[name=commit_summary]' 'Rewrite the README'
browsecli click '#commit-button'
prints 'Field notes' get text '.file-view h1'
prints 2 get count '.file-view li'

browsecli click 'a.item[href$="/notes/issues"]'
browsecli click "getByRole('link', { name: 'New Issue' })"
browsecli fill '#issue_title' 'The list is short'
browsecli fill 'textarea[name=content]' 'It has **two** items.'
browsecli click '.issue-sidebar-combo:has([name=label_ids]) .dropdown'
browsecli click '.issue-sidebar-combo .menu .item:has-text("Something is not working")'
browsecli click '#issue_title'
prints bug get text '.labels-list .label'
browsecli click "getByRole('button', { name: 'Create Issue' })"
prints "$1/ada/notes/issues/1" get url
prints two get text '.comment .render-content strong'
prints bug get text '.issue-content-right .labels-list .label'
# Gitea reports a busy machine as an error.
browsecli expect no-errors --ignore 'slow init functions'
