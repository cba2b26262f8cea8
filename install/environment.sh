# shellcheck shell=bash
# Shared by the project's scripts, which source it from the top of the checkout.

require() {
  if ! command -v "$1" >/dev/null; then
    echo "Stackbook needs $2, but there is no $1 on PATH." >&2
    exit 1
  fi
}

# Activates the Python environment in $STACKBOOK_VENV (by default .venv), making it if need be.
enter_environment() {
  require cargo "Rust (https://rustup.rs)"
  require python3 "Python 3.10 or later"
  local environment=${STACKBOOK_VENV:-.venv}
  if [[ ! -x $environment/bin/pip ]]; then
    python3 -m venv "$environment"
  fi
  # shellcheck source=/dev/null
  source "$environment/bin/activate"
  export PIP_DISABLE_PIP_VERSION_CHECK=1
}
