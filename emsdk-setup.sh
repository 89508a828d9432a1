#!/usr/bin/env bash
# Installs the pinned WebAssembly toolchain and C++ libraries into .toolchain/, and nothing outside it.
# With the argument "lint" it installs the linters and NumPy instead.
# A repeat run with the same pins does nothing and needs no network.
set -euo pipefail
cd "$(dirname "$0")"
root=$PWD/.toolchain

build_packages=(
  emscripten=4.0.9 eigen=5.0 nlohmann_json=3.12 xsimd=14 fast_float=8 gtest=1.18 compiler-rt=21 ninja=1
)
# Emscripten's package depends on Binaryen 117, which fails an optimised link, and on clang 21.
# The later releases of both therefore have separate prefixes. clang-22 supplies clang-tidy with its built-in headers.
binaryen_package=binaryen=121
lint_packages=(clang-tools=22 clang-22 numpy=2 ruff mypy shellcheck)
imgui_tag=v1.92.2b
imgui_commit=45acd5e0e82f4c954432533ae9985ff0e1aad6d5
imgui_debian_sha256=e7bd201d56b5ee90d24d5dac85e5c12f98bdb95410252a62d27b7f89e4566d48

get_conda_platform() {
  case "$(uname -sm)" in
    "Linux x86_64") echo linux-64 ;;
    "Darwin x86_64") echo osx-64 ;;
    "Darwin arm64") echo osx-arm64 ;;
    *)
      echo "Hustings cannot be compiled on $(uname -sm): conda-forge has no Emscripten for it." \
        "Install the built package, which runs wherever Node.js does: run 'npm pack' on x86-64 Linux or macOS," \
        "then 'npm install' the tarball here (docs/library.md)." >&2
      return 1
      ;;
  esac
}

find_or_download_conda_client() {
  command -v micromamba || command -v mamba || command -v conda || {
    curl -fsSL -o "$root/micromamba" \
      "https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-$platform" &&
      chmod +x "$root/micromamba" && echo "$root/micromamba"
  }
}

install_prefix() {
  local prefix=$root/$1 client
  shift
  [ "$(cat "$prefix/.pins" 2>/dev/null)" != "$*" ] || return 0
  echo "Installing $*"
  client=$(find_or_download_conda_client)
  rm -rf "$prefix"
  MAMBA_ROOT_PREFIX=$root/mamba "$client" create -y -q -p "$prefix" --override-channels -c conda-forge "$@" ||
    { echo "Could not install $* from conda-forge." >&2 && return 1; }
  echo "$*" >"$prefix/.pins"
}

# Uses a private apt state, so that the system's is not changed. Fails unless the archive is the pinned one.
fetch_imgui_from_debian() {
  command -v apt-get >/dev/null || return 1
  local apt=$root/apt mirror archive
  # shellcheck disable=SC2016 # apt expands the field name
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 '/debian/$') || return 1
  mkdir -p "$apt/lists/partial" "$apt/cache" "$apt/parts"
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror forky main" >"$apt/sources.list"
  local options=(-qq -o "Dir::Etc::SourceList=$apt/sources.list" -o "Dir::Etc::SourceParts=$apt/parts"
    -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt/cache" -o "APT::Sandbox::User=$(id -un)")
  apt-get "${options[@]}" update || return 1
  (cd "$apt" && apt-get "${options[@]}" source --download-only imgui >/dev/null) || return 1
  archive=$(compgen -G "$apt/imgui_*.orig.tar.*") || return 1
  echo "$imgui_debian_sha256  $archive" | sha256sum --check --status || {
    echo "$(basename "$archive") is not Dear ImGui $imgui_tag: fetching the upstream tag instead."
    return 1
  }
  mkdir "$root/imgui" && tar -xf "$archive" -C "$root/imgui" --strip-components=1
}

fetch_imgui_from_upstream() {
  rm -rf "$root/imgui"
  git clone -q --depth 1 --branch "$imgui_tag" https://github.com/ocornut/imgui "$root/imgui"
  [ "$(git -C "$root/imgui" rev-parse HEAD)" = "$imgui_commit" ] || {
    echo "Dear ImGui's tag $imgui_tag is not the pinned commit $imgui_commit." >&2
    return 1
  }
}

platform=$(get_conda_platform)
mkdir -p "$root"

if [ "${1:-}" = lint ]; then
  install_prefix lint "${lint_packages[@]}"
  exit
fi

install_prefix env "${build_packages[@]}"
install_prefix binaryen "$binaryen_package"

if [ "$(cat "$root/imgui/.pins" 2>/dev/null)" != "$imgui_tag" ]; then
  echo "Fetching Dear ImGui $imgui_tag"
  rm -rf "$root/imgui" "$root/apt"
  fetch_imgui_from_debian || fetch_imgui_from_upstream
  rm -rf "$root/apt"
  echo "$imgui_tag" >"$root/imgui/.pins"
fi

# The prefix also holds the host's own headers, which the WebAssembly build must not include.
mkdir -p "$root/include"
for library in eigen3/Eigen eigen3/unsupported nlohmann xsimd fast_float; do
  ln -sfn "../env/include/$library" "$root/include/$(basename "$library")"
done
