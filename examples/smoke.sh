#!/usr/bin/env bash
set -euo pipefail
eval "$(browsecli shell-init bash)" # optional: saves Node's start-up on each command

browsecli navigate "${1:-localhost:3000}"
browsecli click 'text=Sign in'
browsecli fill "getByLabel('Email')" ada@example.com
browsecli fill '#password' --from-env PASSWORD --submit

browsecli expect text h1 'Welcome back'
browsecli expect response /api/orders --status 200
browsecli expect count '#orders tbody tr' 2

orders=$(browsecli download 'text=Export')
test -s "$orders"

browsecli click 'text=Cancel order' --dialog accept
browsecli expect hidden 'text=Two cups'
browsecli expect accessible
browsecli expect no-errors
