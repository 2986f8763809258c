#!/usr/bin/env bash
# Usage: docker/kubernetes/allocate.sh ROOM [KUBECTL_FLAG...]
#
# Asks Agones for the server of that room, and prints the room's link. Exits with 1 if no server has
# space. It needs kubectl and jq.
set -euo pipefail

if (($# == 0)) || [[ ! $1 =~ [^[:space:]] ]]; then
  echo "Usage: $0 ROOM [KUBECTL_FLAG...]" >&2
  exit 2
fi

# Agones compares names exactly, and a server does not.
read -r room <<<"${1,,}"
request=$(<"$(dirname "${BASH_SOURCE[0]}")/allocation.yaml")
request=${request/'&room main'/"&room $(jq --null-input --arg room "$room" '$room')"}

kubectl create --filename - --output json --validate=false "${@:2}" <<<"$request" |
  jq --raw-output --arg room "$1" '.status |
    if .state != "Allocated" then "no server was allocated: \(.state)\n" | halt_error(1) else . end |
    (if .address | contains(":") then "[\(.address)]" else .address end) as $host |
    "http://\($host):\(.ports[0].port)/play?room=\($room | @uri)"'
