# shellcheck shell=bash
# Installs what the tests and linters need, and activates the Python environment.
# tests/run and .ci/run source it from the top of the checkout.

source install/environment.sh

# Each entry is a program and the Debian package that has it.
install_programs() {
  local entry missing=() as_root=()
  for entry in "$@"; do
    command -v "${entry%:*}" >/dev/null || missing+=("${entry#*:}")
  done
  if [[ ${#missing[@]} -eq 0 ]]; then
    return
  fi
  require apt-get "these installed for its tests: ${missing[*]}. It can install them on Debian"
  if [[ $EUID -ne 0 ]]; then
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

enter_environment
install_programs gcc:gcc chromium:chromium firefox-esr:firefox-esr shellcheck:shellcheck npm:npm
python -m pip install --quiet --requirement tests/requirements.txt
npm ci --silent --ignore-scripts --no-audit --no-fund
