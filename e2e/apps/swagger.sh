#!/usr/bin/env bash
# Swagger UI, with a local spec. Usage: swagger.sh URL
set -euo pipefail

browsecli navigate "$1"
browsecli expect text '.info .title' 'Pet shop'
browsecli click 'text=Find a pet'
browsecli click 'text=Try it out'
browsecli fill "getByPlaceholder('id')" 7
browsecli click "getByRole('button', { name: 'Execute' })"
browsecli expect response '/pets/7' --status 200
browsecli expect text '.live-responses-table' Rex
browsecli expect no-errors
