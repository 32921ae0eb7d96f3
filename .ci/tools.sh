# Sourced by the other scripts here: moves to the repository's root, and says how to get each tool.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# The Go that go.mod names, also where the machine is set to keep to its own.
GOTOOLCHAIN=$(sed -n 's/^toolchain //p' go.mod)
export GOTOOLCHAIN

cache="${XDG_CACHE_HOME:-$HOME/.cache}/duel-ci"
module=$(go list -m)

# The linter caches each finding with its file's full path, and looks there for the //nolint. So no two checkouts
# may share a cache.
export GOLANGCI_LINT_CACHE="$cache/lint$PWD"

# As in a release, and in the programs that the tests start. One set of settings lets all steps share the build cache.
# Nothing here uses a debugger, and its tables slow the compiler and the linker.
export CGO_ENABLED=0
GOFLAGS="$(go env GOFLAGS) -trimpath -gcflags=all=-dwarf=false -ldflags=-w"
export GOFLAGS

# For code that is compiled only to be checked, and never run.
unoptimised="'-gcflags=all=-N -l -dwarf=false'"

fail() {
	echo "$*" >&2
	exit 1
}

as_root() {
	if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

install_packages() {
	local missing=()
	# The shell alone is lighter, but only Debian packages it.
	if grep -qx ID=debian /etc/os-release; then
		command -v chromium-headless-shell >/dev/null || missing+=(chromium-headless-shell)
	else
		command -v chromium >/dev/null || missing+=(chromium)
	fi
	command -v npm >/dev/null || missing+=(nodejs npm)
	[ -x /usr/games/fairy-stockfish ] || missing+=(fairy-stockfish)
	[ -x /usr/sbin/ip ] && [ -x /usr/sbin/nft ] || missing+=(iproute2 nftables)
	compgen -G "/usr/lib/postgresql/*/bin/initdb" >/dev/null || missing+=(postgresql)
	[ -x /usr/sbin/pgbouncer ] || missing+=(pgbouncer)
	command -v twist3 >/dev/null && [ -d /usr/lib/python3/dist-packages/wormhole_transit_relay ] ||
		missing+=(python3-magic-wormhole-mailbox-server magic-wormhole-transit-relay)
	[ -x /usr/sbin/conntrack ] && command -v tinyproxy >/dev/null || missing+=(conntrack tinyproxy-bin)
	command -v turnserver >/dev/null || missing+=(coturn)
	command -v pebble >/dev/null || missing+=(pebble)
	command -v jq >/dev/null || missing+=(jq)
	command -v gcc >/dev/null || missing+=(gcc libc6-dev) # for the race detector only
	# These would bring much of a desktop with what they recommend.
	local bare=()
	command -v firefox-esr >/dev/null || command -v firefox >/dev/null || bare+=(firefox-esr)
	command -v WebKitWebDriver >/dev/null && command -v Xvfb >/dev/null || bare+=(webkit2gtk-driver xvfb)
	command -v wine >/dev/null || bare+=(wine wine64)
	command -v x86_64-w64-mingw32-ld >/dev/null || bare+=(binutils-mingw-w64-x86-64)
	command -v qemu-aarch64 >/dev/null || bare+=(qemu-user)
	[ $((${#missing[@]} + ${#bare[@]})) -gt 0 ] || return 0
	as_root apt-get update -qq
	local install=(as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq)
	"${install[@]}" "${missing[@]}" >/dev/null
	"${install[@]}" --no-install-recommends "${bare[@]}" >/dev/null
	# The tests start their own STUN server, in a namespace. One that the package has started would serve anyone.
	if [[ " ${missing[*]} " == *" coturn "* ]] && [ -d /run/systemd/system ]; then
		as_root systemctl disable --now coturn
	fi
}

# Unpacked and not installed, so that no service starts and this machine's firewall stays as it is.
need_miniupnpd() {
	local dir="$cache/miniupnpd"
	PATH="$dir/usr/sbin:$PATH"
	[ ! -x "$dir/usr/sbin/miniupnpd" ] || return 0
	mkdir -p "$dir"
	as_root apt-get update -qq
	(cd "$dir" && apt-get download -qq miniupnpd-nftables && dpkg-deb -x miniupnpd-nftables_*.deb .)
}

# need TOOL puts it on the PATH. A package from conda-forge takes seconds, and compiling takes minutes.
need() {
	local version source prebuilt=true
	case $1 in
	golangci-lint) version=2.12.2 source=github.com/golangci/golangci-lint/v2/cmd/golangci-lint ;;
	goreleaser) version=2.11.2 source=github.com/goreleaser/goreleaser/v2 ;; # The workflow names it too.
	actionlint) version=1.7.12 source=github.com/rhysd/actionlint/cmd/actionlint ;;
	govulncheck) version=1.11.0 source=golang.org/x/vuln/cmd/govulncheck prebuilt=false ;;
	esac
	local dir="$cache/$1-$version"
	PATH="$dir/bin:$PATH"
	[ ! -x "$dir/bin/$1" ] || return 0
	if $prebuilt && command -v micromamba >/dev/null && micromamba create -y -q -p "$dir" --override-channels -c conda-forge "$1=$version"; then
		return 0
	fi
	GOBIN="$dir/bin" go install "$source@v$version"
}
