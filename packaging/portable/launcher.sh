#!/bin/sh
# Starts hws-report with the loader and libraries of its tarball, since a cluster's own are often older.
libraries=$(dirname "$(readlink -f "$0")")/../lib/hws-report
exec "$libraries"/ld-linux*.so.? --argv0 "$0" --library-path "$libraries" "$libraries/hws-report" "$@"
