#!/bin/sh
# Make sure of a Chromium: the one on PATH, else Debian's if we may install it, else Playwright's.
# Usage: install-browser.sh PYTHON
set -eu
for name in chromium chromium-browser google-chrome; do
  command -v "$name" >/dev/null && exit 0
done
# Ubuntu's package of this name is only a stub for a snap.
if grep -qs '^ID=debian' /etc/os-release; then
  for as_root in "" "sudo -n"; do
    if [ "$($as_root id -u 2>/dev/null)" = 0 ]; then
      $as_root apt-get update -q
      $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qy chromium fonts-liberation
      exit 0
    fi
  done
fi
"$1" -m playwright install chromium
