# How to build for another platform and run the result. scripts/check-platforms and scripts/release source this.
# A platform is `windows` or `aarch64`, and the host is x86-64 Linux.

mkdir -p "${CARGO_TARGET_DIR:-target}"
target=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)
cross=$target/cross

declare -A tuples=([windows]=x86_64-pc-windows-gnu [aarch64]=aarch64-unknown-linux-gnu)
declare -A compilers=([windows]=x86_64-w64-mingw32-gcc [aarch64]=aarch64-linux-gnu-gcc)
declare -A emulators=([windows]=wine [aarch64]=qemu-aarch64)
declare -A packages=(
    [windows]="gcc-mingw-w64-x86-64-win32 wine wine64"
    [aarch64]="gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user"
)
c_flags=(-std=c99 -Wall -Wextra -Wpedantic -Werror)
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=${compilers[aarch64]}

# A Wine of our own, which never offers to download Mono or Gecko and adds nothing to the user's menus.
export WINEPREFIX=$cross/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='

# Usage: prepare PLATFORM [DEBIAN_PACKAGE...]
prepare() {
    local program
    install_packages ${packages[$1]} "${@:2}"
    for program in "${compilers[$1]}" "${emulators[$1]}"; do
        command -v "$program" >/dev/null || { echo "Install $program with your package manager." >&2; exit 2; }
    done
    has_std "$1" || rustup target add "${tuples[$1]}" || copy_toolchain "$1"
    [[ $1 != windows ]] || prepare_wine
}

install_packages() {
    local missing=() package as_root=(env DEBIAN_FRONTEND=noninteractive)
    command -v apt-get >/dev/null || return 0
    for package; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    echo "Installing ${missing[*]}"
    # One unreachable source must not stop an install that the others can serve.
    "${as_root[@]}" apt-get update -qq || true
    "${as_root[@]}" apt-get install -qq -y --no-install-recommends "${missing[@]}"
}

has_std() {
    compgen -G "$(rustc --print target-libdir --target "${tuples[$1]}")/libstd-*.rlib" >/dev/null
}

own_toolchain=$cross/rust-$(rustc --version | cut -d ' ' -f 2)

# Cargo can build the standard library, but looks for its source only inside the toolchain, which is not ours to change.
copy_toolchain() {
    local sysroot object
    if [[ ! -d $own_toolchain ]]; then
        command -v micromamba >/dev/null || { echo "Without that target, this needs micromamba." >&2; exit 2; }
        echo "Taking the source of the standard library from conda-forge instead."
        sysroot=$(rustc --print sysroot)
        rm -rf "$cross/partial"
        micromamba create -q -y -p "$cross/partial" --no-deps --override-channels -c conda-forge "rust-src=${own_toolchain##*-}"
        cp -R "$sysroot/bin" "$sysroot/lib" "$cross/partial"
        mv "$cross/partial" "$own_toolchain"
    fi
    [[ $1 == windows ]] || return 0
    # Every Windows program is linked with these two, and Cargo does not build them.
    local rustlib=$own_toolchain/lib/rustlib
    mkdir -p "$rustlib/${tuples[$1]}/lib"
    for object in rsbegin rsend; do
        RUSTC_BOOTSTRAP=1 "$own_toolchain/bin/rustc" --target "${tuples[$1]}" --emit obj \
            -o "$rustlib/${tuples[$1]}/lib/$object.o" "$rustlib/src/rust/library/rtstartup/$object.rs"
    done
}

# Rust's standard library needs a DLL that Windows has and Wine 8 lacks. Its stand-in goes into Wine, not by the program.
prepare_wine() {
    local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [[ ! -e $library ]] || return 0
    mkdir -p "$WINEPREFIX"
    DISPLAY= wine wineboot --init
    [[ -e $library ]] || "${compilers[windows]}" "${c_flags[@]}" -shared scripts/cross/prng.c -o "$library"
}

# Usage: cargo_for PLATFORM COMMAND [ARGUMENT...]
cargo_for() {
    local arguments=("$2" --locked --target "${tuples[$1]}" --target-dir "$cross" "${@:3}")
    if has_std "$1"; then
        cargo "${arguments[@]}"
    else
        RUSTC_BOOTSTRAP=1 RUSTC=$own_toolchain/bin/rustc "$own_toolchain/bin/cargo" -Zbuild-std "${arguments[@]}"
    fi
}

# Leaves the program and the C library in $cross/TUPLE/release. Built together, the library would get the program's threads.
build_for() {
    cargo_for "$1" build --release -p skirmish
    cargo_for "$1" build --release -p skirmish-capi
}

# Usage: run_on PLATFORM PROGRAM [ARGUMENT...]
run_on() {
    case $1 in
        # Wine reads file names and arguments in the locale's encoding.
        windows) LC_ALL=C.UTF-8 wine "${@:2}" ;;
        aarch64) qemu-aarch64 -L "${QEMU_LD_PREFIX:-/usr/aarch64-linux-gnu}" "${@:2}" ;;
    esac
}

# MinGW can link a program to DLLs of its own, such as libgcc_s_seh-1.dll, which a user would not have.
needs_only_windows() {
    local known='api-ms-win-.*|bcryptprimitives|gdi32|imm32|kernel32|msvcrt|ntdll|ole32|psapi|shell32|shlwapi|user32'
    local needed
    needed=$(x86_64-w64-mingw32-objdump -p "$@" | sed -n 's/.*DLL Name: //p') && [[ $needed ]] || return
    ! grep -ivxE "($known)\.dll" <<<"$needed" | sed 's/$/ is not known to be part of Windows./' >&2
}
