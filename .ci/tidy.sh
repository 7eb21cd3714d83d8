# shellcheck shell=bash
# What the two passes of clang-tidy share.
# shellcheck source=.ci/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

install_packages "${tidy_packages[@]}"
# Huge pages save clang-tidy many page faults.
export GLIBC_TUNABLES=glibc.malloc.hugetlb=1

# list_inputs FOLDER
# Writes FOLDER/inputs.tsv. Each line has a file of the compilation database and one of the files that it reads.
list_inputs() {
  clang-scan-deps-22 -compilation-database "$1/compile_commands.json" -format experimental-full |
    jq -r '."translation-units"[].commands[] | "\(."input-file")\t\(."file-deps"[])"' >"$1/inputs.tsv"
}

# compiled_files FOLDER
compiled_files() { jq -r '.[].file' "$1/compile_commands.json" | sort -u; }

# tidy_files FOLDER [OPTION...]
# Runs clang-tidy, on all cores, on the files whose paths are the lines of the standard input.
tidy_files() { xargs -r -d '\n' -n 1 -P "$(nproc)" .ci/tidy-file "$@"; }
