#!/usr/bin/env bash
# A JupyterLab with no notebooks. Usage: jupyterlab.sh URL
set -euo pipefail
. "$(dirname "${BASH_SOURCE[0]}")/prints.sh"

cell() { echo ".jp-Notebook .jp-Cell >> nth=$1 >> $2"; }

browsecli navigate "$1"
browsecli click '.jp-LauncherCard[data-category=Notebook]' --timeout 60s
browsecli fill "$(cell 0 .cm-content)" $'def double(n):\n    return n * 2\n\nprint(double(21))'
prints $'def double(n):\n    return n * 2\n\nprint(double(21))' get value "$(cell 0 .cm-content)"
browsecli press Shift+Enter
# Python starts in the meantime, which can take longer than a read waits.
browsecli expect text "$(cell 0 .jp-OutputArea-output)" 42 --timeout 60s

browsecli fill "$(cell 1 .cm-content)" 'double(50)'
browsecli press Shift+Enter
prints '[2]:' get text "$(cell 1 .jp-InputPrompt)"
prints 100 get text "$(cell 1 .jp-OutputArea-output)"
prints 3 get count '.jp-Notebook .jp-Cell'
