#!/usr/bin/env bash
# The commands of ./relation for a stack that Docker Compose runs. They need no JDK, since the image builds the project.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
settings=$RELATION_HOME/docker.env

fail() {
  echo "relation: $2" >&2
  exit "$1"
}

compose() {
  docker compose --file "$root/docker-compose.yml" "$@"
}

# The command line runs in a container that sees the working folder, to read and write the files under it.
cli() {
  compose run --rm --no-deps -T --user "$(id -u)" --volume "$PWD:$PWD" --workdir "$PWD" \
    ${token:+--env RELATION_TOKEN} cli "$@"
}

sign_in() {
  token=$(cli token --scope admin)
  export RELATION_TOKEN=$token
}

secret() {
  od -An -N32 -tx1 /dev/urandom | tr -d ' \n'
}

has() {
  [[ ,$COMPOSE_PROFILES, == *,$1,* ]]
}

load_settings() {
  unset RELATION_KAFKA_ENABLED RELATION_KAFKA_COMMANDS SPRING_KAFKA_BOOTSTRAP_SERVERS RELATION_SEARCH_URL
  set -a
  COMPOSE_PROFILES=
  # shellcheck source=/dev/null
  source "$settings"
  RELATION_KAFKA_PORT=$((RELATION_HTTP_PORT + 20))
  if has kafka; then RELATION_KAFKA_ENABLED=true RELATION_KAFKA_COMMANDS=true SPRING_KAFKA_BOOTSTRAP_SERVERS=kafka:9092; fi
  if has search; then RELATION_SEARCH_URL=http://search:9200; fi
  set +a
  url=http://127.0.0.1:$RELATION_HTTP_PORT
}

# choose_extras WITH WITHOUT, each a list like ",kafka,search": remembers the profiles, and removes those that go.
choose_extras() {
  local extra kept=''
  for extra in kafka search; do
    if [[ $2 == *$extra* ]]; then
      compose --profile "$extra" rm --stop --force --volumes "$extra" >&2
      docker volume rm --force "${COMPOSE_PROJECT_NAME}_$extra" >/dev/null
    elif [[ $1 == *$extra* ]] || has "$extra"; then
      kept+=,$extra
    fi
  done
  (umask 077 && { grep -v '^COMPOSE_PROFILES=' "$settings" && echo "COMPOSE_PROFILES=${kept#,}"; } >"$settings.new")
  mv "$settings.new" "$settings"
  load_settings
}

up() {
  local port='' demo='' with='' without='' extra
  while (($#)); do
    case $1 in
      --docker) ;;
      --demo) demo=yes ;;
      --port) port=${2:-none} && shift $(($# > 1)) ;;
      --port=*) port=${1#*=} ;;
      --with) with+=,${2:-} && shift $(($# > 1)) ;;
      --with=*) with+=,${1#*=} ;;
      --without) without+=,${2:-} && shift $(($# > 1)) ;;
      --without=*) without+=,${1#*=} ;;
      --instances* | --redis* | --replica | --no-graph) fail 2 "$1 needs a stack without Docker: install micromamba" ;;
      *) fail 2 "under Docker, up takes only --port, --with, --without and --demo, not $1" ;;
    esac
    shift
  done
  [[ ${port:-1} =~ ^[1-9][0-9]{0,4}$ ]] || fail 2 "--port takes a number"
  [[ $with$without =~ ^(,kafka|,search)*$ ]] || fail 2 "--with and --without take kafka, search or kafka,search"
  for extra in kafka search; do
    [[ $with != *$extra* || $without != *$extra* ]] || fail 2 "a stack cannot be both with and without $extra"
  done
  [[ ! -e $RELATION_HOME/stack.properties ]] || fail 1 "$RELATION_HOME holds a stack that runs without Docker: purge it first"
  docker info &>/dev/null || fail 1 "no Docker engine answers"
  if [[ ! -e $settings ]]; then
    umask 077
    mkdir -p "$RELATION_HOME"
    printf '%s\n' "COMPOSE_PROJECT_NAME=relation-$(secret | cut -c1-8)" \
      "RELATION_HTTP_PORT=${port:=8080}" "RELATION_GRPC_PORT=$((port + 1))" \
      "RELATION_MYSQL_PASSWORD=$(secret)" "RELATION_MYSQL_ROOT_PASSWORD=$(secret)" "RELATION_REDIS_PASSWORD=$(secret)" \
      "RELATION_NEO4J_PASSWORD=$(secret)" "RELATION_AUTH_SECRET=$(secret)" >"$settings"
  fi
  load_settings
  [[ ! $port || $port == "$RELATION_HTTP_PORT" ]] || fail 1 "this stack's ports are set in $settings"
  choose_extras "$with" "$without"
  compose up --build --wait >&2 || fail 1 "Docker Compose could not start the stack"
  sign_in
  echo "Relation is ready at $url."
  echo "The console, signed in as an admin: $url/#token=$token"
  if [[ $demo ]]; then cli demo; fi
}

token=
[[ $1 == up ]] || load_settings
case "$1 ${2:-}" in
  "up "*) up "${@:2}" ;;
  "down ") compose down >&2 ;;
  "down --purge") compose down --volumes >&2 && rm "$settings" ;;
  "env ")
    sign_in
    echo "export RELATION_URL=$url"
    echo "export RELATION_GRPC=127.0.0.1:$RELATION_GRPC_PORT"
    if has kafka; then echo "export RELATION_KAFKA=127.0.0.1:$RELATION_KAFKA_PORT"; fi
    echo "export RELATION_TOKEN=$token"
    ;;
  "down "* | "env "* | "local "*) fail 2 "'$*' is not available for a stack that Docker runs" ;;
  *)
    [[ "$1 ${2:-}" != "shards add" || $* == *jdbc:* ]] || fail 2 "under Docker, 'shards add' needs the URL of a MySQL server"
    [[ ${RELATION_URL:-$url} == "$url" ]] || fail 2 "RELATION_URL is not this stack's: unset it, or use another RELATION_HOME"
    sign_in
    cli "$@"
    ;;
esac
