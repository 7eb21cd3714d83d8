# shellcheck shell=bash
# Set-up that the checks in .ci share. A check that sources it runs in the root of the repository.
set -eu -o pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/common.sh"
cd "$root"

# Slow checks note here what they have passed, by a hash of all their inputs.
passes=${XDG_CACHE_HOME:-$HOME/.cache}/render-blackhole

lint_packages=(clang-format flake8 git shellcheck "${node_packages[@]}")
# Unlike Debian 12's default, clang-tidy 22 skips system headers, which halves its time.
tidy_packages=(clang-tidy-22 clang-tools-22 git jq)
emulation_packages=(g++-aarch64-linux-gnu qemu-user)

install_all_packages() {
  install_packages "${build_packages[@]}" "${test_packages[@]}" "${sanitizer_packages[@]}" "${lint_packages[@]}" \
    "${python_packages[@]}" "${browser_packages[@]}" "${tidy_packages[@]}" "${emulation_packages[@]}"
}

# run_unless_passed KIND FINGERPRINT COMMAND...
# Runs the command unless it has passed before with this fingerprint, a text that covers all it depends on.
run_unless_passed() {
  local stamp
  stamp=$passes/$1/$(sha256sum <<<"$2" | cut -d ' ' -f 1)
  [[ ! -e $stamp ]] || return 0
  "${@:3}" || return
  install -D /dev/null "$stamp"
}

build_sanitized() {
  configure_sanitized build-sanitized address,undefined
  build build-sanitized
}
