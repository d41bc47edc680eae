#!/usr/bin/env bash
# Builds the Dockerfile with buildah, and runs the image against a Discord on loopback. Needs root.
# CI reaches no image registry, so Debian's own Python stands in for the base image.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export BUILDAH_ISOLATION=chroot BUILDAH_FORMAT=docker
buildah=(buildah --storage-driver vfs --root "$work/images" --runroot "$work/run")

mmdebstrap --quiet --variant=extract --include=python3,python3-venv,python-is-python3,dash,coreutils,ca-certificates \
    "$(. /etc/os-release && echo "$VERSION_CODENAME")" "$work/base" /etc/apt/sources.list.d/*.sources
chroot "$work/base" /usr/bin/python3 -c 'import ensurepip'
python3 -m venv "$work/venv"
"$work/venv/bin/pip" wheel --quiet --disable-pip-version-check -c constraints.txt --wheel-dir "$work/base/wheels" \
    hatchling babel . 2>"$work/pip.log" || { cat "$work/pip.log"; exit 1; }
rm "$work"/base/wheels/adut-*
printf '[global]\nno-index = true\nfind-links = /wheels\n' >"$work/base/etc/pip.conf"

base=$("${buildah[@]}" from scratch)
"${buildah[@]}" add --quiet "$base" "$work/base" /
"${buildah[@]}" config --env PATH=/usr/bin:/bin "$base"
"${buildah[@]}" commit --quiet --rm "$base" "docker.io/library/$(awk '/^FROM/ {print $2; exit}' Dockerfile)" >/dev/null

"${buildah[@]}" bud --quiet --pull-never --tag adut . >/dev/null
flock Makefile make .venv/.test .venv/.lint  # .ci/run may still be installing these.
.venv/bin/python -m tests.hosting.image "${buildah[@]}"
