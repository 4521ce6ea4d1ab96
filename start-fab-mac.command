#!/bin/sh
# Double-click this to set fab up and open it in your browser.
exec /bin/sh "$(dirname "$0")/install/launch.sh" "$@"
