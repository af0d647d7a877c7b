#!/usr/bin/env bash
# The React app in orders/. Usage: orders.sh URL
set -euo pipefail
. "$(dirname "${BASH_SOURCE[0]}")/prints.sh"

browsecli navigate "$1"
browsecli fill "getByLabel('User')" ada
browsecli fill "getByLabel('Password')" lovelace --submit
# The server has drawn this button, but nothing listens to it yet.
browsecli click "getByRole('button', { name: 'New order' })"
prints 'New order' get text '[role=dialog] h2'

browsecli fill "getByRole('combobox', { name: 'Customer' })" gr
prints $'Grace Hopper\nMargrethe Holm' get text '[role=listbox]'
browsecli fill "getByRole('combobox', { name: 'Customer' })" al
browsecli click '[role=option] >> nth=0'
prints 'Alan Turing' get value "getByRole('combobox', { name: 'Customer' })"
browsecli fill "getByRole('spinbutton')" 12
browsecli check "getByLabel('Express')"
browsecli click "getByRole('button', { name: 'Save' })"
prints 0 get count '[role=dialog]'
prints 'Saved order 81' get text '[role=alert]'

table=$(browsecli get table '[role=grid]')
diff <(cut -f1 <<<"$table") <(echo Order; seq 81 -1 1)
diff <(sed -n 2p <<<"$table") <(printf '81\tAlan Turing\t12\tExpress\n')

browsecli fill "getByLabel('Search')" turing
prints '17 orders' get text '#count'
browsecli reload
prints '81 orders' get text '#count'
browsecli expect no-errors
browsecli click "getByRole('button', { name: 'Sign out' })"
prints 'Sign in' get text h1
